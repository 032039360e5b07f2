//! Adding, changing, moving and removing objects and members.

use onecarta_editor::Options;
use onecarta_generator::Format;
use onecarta_indexer::read::SourcePaths;

use crate::support::*;

/// One of each kind that can stand alone, or with what the lines before it add.
const EVERY_KIND: &[&str] = &[
    "add Language.Deutsch LanguageCode=de",
    "add Subsystem.Сервис Content=Catalog.Склады",
    "add Subsystem.Сервис.Subsystem.Ремонт",
    "add StyleItem.Внимание Value=#FF8000",
    "add Style.Темный",
    "add CommonPicture.Значок",
    "add SessionParameter.Автор Type=CatalogRef.Контрагенты",
    "add Role.Кладовщик",
    "add CommonTemplate.Бланк",
    "add FilterCriterion.ПоСкладу Type=CatalogRef.Склады Content=Document.ПоступлениеТоваров.Attribute.Склад",
    "add CommonModule.Запасы",
    "add CommonAttribute.Область Type=Number(7) Content=Catalog.Склады",
    "add ExchangePlan.Филиалы Content=Catalog.Склады Content=Catalog.Договоры=Deny",
    "add XDTOPackage.Обмен Namespace=urn:exchange",
    "add WebService.Связь Namespace=urn:link",
    "add HTTPService.Сайт RootURL=site",
    "add HTTPService.Сайт.URLTemplate.Заказы Template=/orders",
    "add WSReference.Банк",
    "add WebSocketClient.Лента",
    "add ScheduledJob.Пересчет MethodName=Ценообразование.ЦенаТовара",
    "add SettingsStorage.Варианты",
    "add Constant.Наценка Type=Number(5,2)",
    "add FunctionalOption.Опт Location=Constant.ИспользоватьСклады Content=Catalog.Договоры",
    "add FunctionalOptionsParameter.Склад Use=Catalog.Склады",
    "add DefinedType.Владелец Type=CatalogRef.Склады Type=CatalogRef.Контрагенты",
    "add Bot.Помощник",
    "add CommandGroup.Сервис",
    "add CommonCommand.Обновить Group=CommandGroup.Сервис",
    "add CommonForm.Вопрос",
    "add Catalog.Марки Hierarchical=true",
    "add Catalog.Марки.Attribute.Страна Type=String(40)",
    "add Catalog.Марки.TabularSection.Модели",
    "add Catalog.Марки.TabularSection.Модели.Attribute.Год Type=Number(4,0,nonneg)",
    "add Catalog.Марки.Predefined.Свои IsFolder=true",
    "add Catalog.Марки.Predefined.Первая --parent Свои",
    "add Catalog.Марки.Command.Сверить",
    "add Catalog.Марки.Template.Текст TemplateType=TextDocument",
    "add Catalog.Марки.Form.ФормаЭлемента",
    "add Catalog.Марки.Form.ФормаСписка",
    "add DocumentNumerator.Общий",
    "add Document.Заказ",
    "add Document.Заказ.Attribute.Склад Type=CatalogRef.Склады",
    "add Sequence.Партии Documents=Document.Заказ",
    "add DocumentJournal.Заказы RegisteredDocuments=Document.Заказ",
    "add DocumentJournal.Заказы.Column.Склад References=Document.Заказ.Attribute.Склад",
    "add Enum.Статусы",
    "add Enum.Статусы.EnumValue.Новый",
    "add Report.Сводка",
    "add Report.Сводка.Template.Схема TemplateType=DataCompositionSchema",
    "add DataProcessor.Помощник",
    "add InformationRegister.Лимиты; add InformationRegister.Лимиты.Dimension.Склад Type=CatalogRef.Склады",
    "add AccumulationRegister.Резервы; add AccumulationRegister.Резервы.Resource.Количество; \
     set Document.Заказ RegisterRecords+=AccumulationRegister.Резервы",
    "add ChartOfCharacteristicTypes.Свойства Type=String(20) Type=Boolean",
    "add ChartOfCharacteristicTypes.Свойства.Predefined.Цвет Type=String(20)",
    "add ChartOfAccounts.Основной",
    "add ChartOfAccounts.Основной.AccountingFlag.Валютный",
    "add ChartOfAccounts.Основной.Predefined.Касса Code=50",
    "add AccountingRegister.Журнал ChartOfAccounts=Основной; add AccountingRegister.Журнал.Resource.Сумма; \
     set Document.Заказ RegisterRecords+=AccountingRegister.Журнал",
    "add ChartOfCalculationTypes.Начисления",
    "add CalculationRegister.Зарплата ChartOfCalculationTypes=Начисления; \
     add CalculationRegister.Зарплата.Resource.Сумма; set Document.Заказ RegisterRecords+=CalculationRegister.Зарплата",
    "add CalculationRegister.Зарплата.Recalculation.Доплата",
    "add Task.Поручение",
    "add Task.Поручение.AddressingAttribute.Исполнитель",
    "add BusinessProcess.Согласование Task=Поручение",
    "add ExternalDataSource.Касса",
    "add ExternalDataSource.Касса.Table.Чеки",
    "add ExternalDataSource.Касса.Table.Чеки.Field.Номер",
    "add IntegrationService.Шина",
];

#[test]
fn every_kind_is_added_alike_in_every_format() {
    let [designer, flat, edt] = ALL.map(|format| {
        let project = Project::base(format);
        let outcome = project.edit(&EVERY_KIND.join(";"));
        let errors = outcome
            .findings
            .iter()
            .filter(|one| one.severity.name() == "error");
        assert_eq!(errors.count(), 0);
        assert_eq!(
            exported(project.snapshot()),
            exported(project.full_build()),
            "{format:?}"
        );
        exported(project.snapshot())
    });
    assert_alike(&designer, &flat, "flat");
    assert_alike(&designer, &edt, "EDT");
}

#[test]
fn removing_what_was_added_leaves_every_byte_as_it_was() {
    for format in ALL {
        let project = Project::base(format);
        let before = project.files();
        project.edit(&EVERY_KIND.join(";"));
        let mut removals = vec!["set Document.Заказ RegisterRecords=".to_owned()];
        for line in EVERY_KIND.iter().rev() {
            let name = line.split([' ', ';']).nth(1).unwrap();
            if name.matches('.').count() == 1 {
                removals.push(format!("remove {name}"));
            }
        }
        project.edit(&removals.join(";"));
        assert_same(&before, &project.files());
    }
}

#[test]
fn a_changed_property_is_one_line_of_the_diff() {
    for format in BOTH {
        let project = Project::base(format);
        let outcome = project.edit("set Справочник.Склады CodeLength=11");
        let expected = project.pick(
            [
                "-<CodeLength>9</CodeLength>",
                "+<CodeLength>11</CodeLength>",
            ],
            [
                "-<codeLength>9</codeLength>",
                "+<codeLength>11</codeLength>",
            ],
        );
        assert_eq!(changed_lines(&outcome), expected);
        assert_eq!(outcome.changes[0].name, "Справочник.Склады");
    }
}

#[test]
fn each_change_has_a_way_back_to_the_same_bytes() {
    let pairs = [
        (
            "set Catalog.Склады Synonym.en=",
            "set Catalog.Склады Synonym.en=Warehouses",
        ),
        (
            "set Catalog.Склады Comment=a",
            "set Catalog.Склады Comment=",
        ),
        (
            "set Catalog.Склады Owners+=Catalog.Контрагенты",
            "set Catalog.Склады Owners-=Catalog.Контрагенты",
        ),
        (
            "set Catalog.Договоры.ДействуетДо Type+=Boolean",
            "set Catalog.Договоры.ДействуетДо Type-=Boolean",
        ),
        (
            "set Catalog.Контрагенты.ИНН Type=Number(12)",
            "set Catalog.Контрагенты.ИНН Type=String(12)",
        ),
        (
            "set Catalog.Номенклатура.СтавкаНДС FillValue=НДС20",
            "set Catalog.Номенклатура.СтавкаНДС FillValue=",
        ),
        (
            "set Subsystem.Склад Content+=Catalog.Договоры",
            "set Subsystem.Склад Content-=Catalog.Договоры",
        ),
        (
            "move Catalog.Контрагенты.ИНН --after Поставщик",
            "move Catalog.Контрагенты.ИНН --before Поставщик",
        ),
        (
            "move Catalog.Номенклатура",
            "move Catalog.Номенклатура --before Контрагенты",
        ),
        (
            "move Catalog.Номенклатура.Predefined.Доставка --after Услуги",
            "move Catalog.Номенклатура.Predefined.Доставка --parent Услуги",
        ),
        (
            "add Catalog.Договоры.Predefined.Типовой",
            "remove Catalog.Договоры.Predefined.Типовой",
        ),
        (
            "add Catalog.Склады.Attribute.Адрес",
            "remove Catalog.Склады.Attribute.Адрес",
        ),
        (
            "add Catalog.Склады.Form.ФормаСписка",
            "remove Catalog.Склады.Form.ФормаСписка",
        ),
    ];
    for format in ALL {
        let project = Project::base(format);
        let before = project.files();
        for (there, back) in pairs {
            assert!(project.edit(there).applied, "{there}");
            project.edit(back);
            assert_same(&before, &project.files());
        }
    }
}

#[test]
fn a_file_keeps_its_own_line_ends_mark_and_unknown_tags() {
    let project = Project::base(Format::Designer);
    let file = project.descriptor("Catalogs/Склады");
    let own = project
        .read(&file)
        .replace("\r\n", "\n")
        .replace('\u{feff}', "")
        .replace(
            "<Owners/>",
            "<Owners /><!-- мой --><Future a='1'>x</Future>",
        );
    project.write(&file, &own);
    project.edit("add Catalog.Склады.Attribute.Адрес");
    assert!(!project.read(&file).contains(['\r', '\u{feff}']));
    project.edit("remove Catalog.Склады.Attribute.Адрес");
    assert_eq!(project.read(&file), own);
}

#[test]
fn an_object_goes_in_order_only_into_a_sorted_list() {
    let project = Project::base(Format::Designer);
    project.edit("add Enum.Группы; add Catalog.Ааа");
    let root = project.read("base/Configuration.xml");
    let place = |name: &str| root.find(&format!(">{name}<")).unwrap();
    assert!(place("ВидыНоменклатуры") < place("Группы") && place("Группы") < place("СтавкиНДС"));
    assert!(place("ЕдиницыИзмерения") < place("Ааа"));
}

#[test]
fn a_users_text_stays_text() {
    let text = "<a>&amp;\"'</Comment>]]>";
    for format in BOTH {
        let project = Project::base(format);
        let properties = vec![format!("Synonym={text}\nдва"), format!("Comment={text}")];
        let edit = onecarta_editor::Edit::Set {
            name: "Catalog.Склады".to_owned(),
            properties,
        };
        project.try_edits(&[edit], &Options::default()).unwrap();
        let shown = project.show("Catalog.Склады");
        assert_eq!(shown["title"], format!("{text}\nдва"), "{shown}");
        assert_eq!(project.findings(), [""; 0]);
    }
}

#[test]
fn removing_takes_along_what_only_registers_the_thing() {
    for format in BOTH {
        let project = Project::base(format);
        let before = project.files();
        project.edit(
            "add Catalog.Марки; set Subsystem.Склад Content+=Catalog.Марки; grant Менеджер Catalog.Марки @edit; \
             set FunctionalOption.ИспользоватьСклады Content+=Catalog.Марки; \
             set CommonAttribute.Комментарий Content+=Catalog.Марки",
        );
        project.edit("remove Catalog.Марки");
        assert_same(&before, &project.files());
    }
}

#[test]
fn a_new_configuration_of_each_version_is_whole_and_takes_edits() {
    let versions = (10..=21).map(|minor| format!("FormatVersion=2.{minor}"));
    for choice in versions.chain(["Format=edt".to_owned(), "ScriptVariant=English".to_owned()]) {
        let project = Project::empty(Format::Designer);
        let mut sources = project.sources();
        sources.paths = SourcePaths::of(project.path(""));
        let properties = ["Name=Shop".to_owned(), choice.clone()];
        onecarta_editor::new_configuration(&sources, &properties, &Options::default()).unwrap();
        project.edit("add Catalog.Goods; add Catalog.Goods.TabularSection.Parts; add Catalog.Goods.Form.Item");
        assert_eq!(project.findings(), [""; 0], "{choice}");
        if let Some(version) = choice.strip_prefix("FormatVersion=") {
            let text = project.read("Catalogs/Goods.xml");
            assert!(text.contains(&format!("version=\"{version}\"")));
            assert_eq!(text.contains("LineNumberLength"), version >= "2.20");
        }
        let again = onecarta_editor::new_configuration(&sources, &properties, &Options::default());
        assert!(again.unwrap_err().message.contains("not empty"));
    }
}

#[test]
fn an_extensions_own_thing_is_edited_in_the_extension() {
    for format in BOTH {
        let project = Project::demo(format);
        let outcome = project.edit("add Catalog.Лояльность_Карты.Attribute.Номер Type=String(16)");
        assert_eq!(outcome.files.len(), 1);
        assert_eq!(outcome.files[0].origin, "Лояльность");
        project.refuses(
            "add Catalog.Склады.Attribute.Карта Type=CatalogRef.Лояльность_Карты",
            "the base cannot use it",
        );
    }
}
