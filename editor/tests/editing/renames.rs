//! Renaming through all layers.

use onecarta_generator::Format;

use crate::support::*;

/// Each has a name that nothing else in the demo has, but for titles and elements.
const RENAMED: &[(&str, &str)] = &[
    ("Catalog", "Контрагенты"),
    ("Catalog", "Склады"),
    ("Document", "РеализацияТоваров"),
    ("AccumulationRegister", "ТоварыНаСкладах"),
    ("InformationRegister", "ЦеныНоменклатуры"),
    ("Enum", "СтавкиНДС"),
    ("DefinedType", "ДенежнаяСумма"),
    ("CommonModule", "Ценообразование"),
    ("CommonModule.Ценообразование", "СуммаСтроки"),
    ("CommonAttribute", "Комментарий"),
    ("Constant", "ИспользоватьСклады"),
    ("Role", "ПолныеПрава"),
    ("Subsystem", "Продажи"),
    ("Subsystem.Продажи.Subsystem", "Цены"),
    ("Catalog", "Лояльность_Карты"),
    ("Catalog.Лояльность_Карты.Attribute", "Держатель"),
    ("Catalog.Контрагенты.TabularSection", "КонтактныеЛица"),
    ("Catalog.Номенклатура.Predefined", "Доставка"),
    ("Document.РеализацияТоваров.Form", "ФормаДокумента"),
    ("Document.РеализацияТоваров.Command", "Печать"),
    ("Document.РеализацияТоваров.TabularSection", "Товары"),
    (
        "Document.РеализацияТоваров.TabularSection.Товары.Attribute",
        "Сумма",
    ),
    (
        "Document.РеализацияТоваров.Form.ФормаДокумента",
        "ТоварыКоличествоПриИзменении",
    ),
    (
        "Report.ОстаткиТоваров.Template",
        "ОсновнаяСхемаКомпоновкиДанных",
    ),
];

#[test]
fn a_rename_breaks_nothing_and_renaming_back_restores_every_byte() {
    for format in ALL {
        let project = Project::demo(format);
        let before = project.files();
        for (owner, name) in RENAMED {
            let outcome = project.edit(&format!("rename {owner}.{name} Иное"));
            assert!(
                outcome.applied && outcome.findings.is_empty(),
                "{name}: {:?}",
                outcome.findings
            );
            project.edit(&format!("rename {owner}.Иное {name}"));
            assert_same(&before, &project.files());
        }
    }
}

#[test]
fn a_renamed_object_leaves_its_old_name_only_in_titles() {
    for format in BOTH {
        let project = Project::demo(format);
        project.edit(
            "rename Document.РеализацияТоваров Продажа; rename CommonModule.Ценообразование Прайс",
        );
        for (path, bytes) in project.files() {
            let text = format!("{path}\n{}", String::from_utf8_lossy(&bytes));
            let left = text.lines().filter(|line| {
                line.contains("РеализацияТоваров") || line.contains("Ценообразование")
            });
            for line in left {
                assert!(
                    line.contains("<v8:content>") || line.contains("<value>"),
                    "{path}: {line}"
                );
            }
        }
        assert_eq!(project.findings(), [""; 0]);
    }
}

#[test]
fn a_query_keeps_the_names_of_its_columns() {
    let project = Project::base(Format::Designer);
    let module = "base/Catalogs/Склады/Ext/ManagerModule.bsl";
    let text = |column: &str| {
        format!(
            "Процедура П()\n\tЗапрос = Новый Запрос(\"ВЫБРАТЬ Т.{column} ПОМЕСТИТЬ В1 ИЗ Справочник.Контрагенты КАК Т;\n\t\
             |ВЫБРАТЬ В1.ИНН ИЗ В1 КАК В1\");\n\tВыборка = Запрос.Выполнить().Выбрать();\n\t\
             Сообщить(Выборка.ИНН);\nКонецПроцедуры\n"
        )
    };
    project.write(module, &text("ИНН"));
    project.edit("rename Catalog.Контрагенты.ИНН Налоговый");
    assert_eq!(project.read(module), text("Налоговый КАК ИНН"));

    let outcome = project.edit("rename AccumulationRegister.ТоварыНаСкладах.Количество Штук");
    let added: Vec<_> = changed_lines(&outcome)
        .into_iter()
        .filter(|line| line.contains("ШтукОстаток"))
        .collect();
    assert_eq!(
        added,
        [
            "+ЕСТЬNULL(Остатки.ШтукОстаток, 0) КАК Остаток",
            "+Остатки.ШтукОстаток КАК Остаток"
        ]
    );
}

#[test]
fn what_only_might_be_a_reference_is_reported_and_left() {
    let project = Project::base(Format::Designer);
    let module = "base/Catalogs/Склады/Ext/ManagerModule.bsl";
    let text =
        "Процедура П(Что)\n\tСообщить(Что.ИНН);\n\tА = Новый Структура(\"ИНН\");\nКонецПроцедуры\n";
    project.write(module, text);
    let outcome = project.edit("rename Catalog.Контрагенты.ИНН Налоговый");
    assert_eq!(project.read(module), text);
    let lines: Vec<u32> = outcome.uncertain.iter().map(|place| place.line).collect();
    assert_eq!(lines, [2, 3]);
}

#[test]
fn a_field_is_renamed_in_a_row_condition_and_in_its_forms_paths_only() {
    for format in BOTH {
        let project = Project::base(format);
        let rights = project.file(
            "Roles/Менеджер/Ext/Rights.xml",
            "Roles/Менеджер/Rights.rights",
        );
        project.replace(&rights, "НЕ ПометкаУдаления", "Склад.ПометкаУдаления");
        let outcome = project.edit("rename Document.РеализацияТоваров.Склад Место");
        assert!(project.read(&rights).contains("ГДЕ Место.ПометкаУдаления"));
        assert!(
            outcome
                .files
                .iter()
                .all(|one| !one.file.contains("ПоступлениеТоваров"))
        );
        assert!(
            changed_lines(&outcome)
                .iter()
                .all(|line| !line.contains("КонтекстноеМеню"))
        );
    }
}

#[test]
fn a_name_may_change_only_its_letter_case() {
    for format in ALL {
        let project = Project::base(format);
        project.edit("rename Catalog.Номенклатура НОМЕНКЛАТУРА");
        assert!(
            project
                .files()
                .keys()
                .all(|path| !path.contains("Номенклатура"))
        );
        assert_eq!(project.findings(), [""; 0]);
    }
}

#[test]
fn a_comment_follows_a_type_and_not_a_method() {
    let project = Project::base(Format::Designer);
    let module = "base/Catalogs/Склады/Ext/ManagerModule.bsl";
    let text = |catalog: &str| {
        format!("// СправочникСсылка.{catalog}\n// Ценообразование.СуммаСтроки(1, 2);\n")
    };
    project.write(module, &text("Договоры"));
    project.edit("rename Catalog.Договоры Контракты");
    let outcome = project.edit("rename CommonModule.Ценообразование.СуммаСтроки Итог");
    assert_eq!(project.read(module), text("Контракты"));
    assert_eq!(outcome.uncertain.len(), 1);
}
