//! What `show` tells of each kind of object.

use serde_json::json;

use crate::support::*;

#[test]
fn a_catalog_has_only_the_standard_attributes_that_its_properties_give() {
    let demo = Indexed::demo();
    let always = "ПометкаУдаления Предопределенный ИмяПредопределенныхДанных";
    assert_eq!(
        names(&demo.show("Справочник.Склады")["fields"]),
        format!("Ссылка Код Наименование {always}")
    );
    assert_eq!(
        names(&demo.show("Справочник.Договоры")["fields"]),
        format!("Ссылка Наименование Владелец {always} ДействуетДо")
    );
    assert!(names(&demo.show("Справочник.Номенклатура")["fields"]).contains("Родитель ЭтоГруппа"));
    assert_has(
        &demo.show("Справочник.Договоры.Владелец"),
        json!({"type": ["СправочникСсылка.Контрагенты"], "role": "standard", "source": null}),
    );
    assert_has(
        &demo.show("Справочник.ЕдиницыИзмерения.Code"),
        json!({"type": ["Число(3,0)"], "qualifiers": {"non_negative": true}}),
    );
}

#[test]
fn a_document_shows_its_fields_tables_forms_and_source() {
    let sale = Indexed::demo().show("Документ.РеализацияТоваров");
    assert_has(
        &sale,
        json!({
            "snapshot": "Торговля", "kind": "Document", "title": "Реализация товаров", "synonyms": {"en": "Goods sale"}, "origin": "Торговля",
            "source": {"file": "Documents/РеализацияТоваров.xml", "line": 3},
            "properties": {"Posting": "Allow", "RegisterRecords": ["РегистрНакопления.ТоварыНаСкладах", "РегистрНакопления.Продажи"]},
            "forms": ["Документ.РеализацияТоваров.Форма.ФормаДокумента", "Документ.РеализацияТоваров.Форма.ФормаСписка"],
            "commands": [{"name": "Печать", "properties": {"CommandParameterType": ["ДокументСсылка.РеализацияТоваров"]}}],
        }),
    );
    assert_has(
        named(&sale["fields"], "Комментарий"),
        json!({"role": "common_attribute", "type": ["Строка"]}),
    );
    assert_has(
        named(&sale["tables"][0]["fields"], "Цена"),
        json!({"type": ["Число(15,2)"], "declared": ["ОпределяемыйТип.ДенежнаяСумма"]}),
    );
}

#[test]
fn a_recorder_is_any_document_that_writes_the_register() {
    let demo = Indexed::demo();
    let stock = demo.show("РегистрНакопления.ТоварыНаСкладах");
    assert_eq!(
        names(&stock["fields"]),
        "Период Регистратор НомерСтроки Активность ВидДвижения Склад Номенклатура Количество"
    );
    assert_eq!(
        stock["fields"][1]["type"],
        json!([
            "ДокументСсылка.ПоступлениеТоваров",
            "ДокументСсылка.РеализацияТоваров"
        ])
    );
    assert!(!names(&demo.show("РегистрНакопления.Продажи")["fields"]).contains("ВидДвижения"));
    assert_eq!(
        names(&demo.show("РегистрСведений.ЦеныНоменклатуры")["fields"]),
        "Период Номенклатура Цена"
    );
}

#[test]
fn predefined_items_help_rights_and_nested_subsystems_are_read() {
    let demo = Indexed::demo();
    assert_has(
        &demo.show("Справочник.Номенклатура"),
        json!({
            "values": [{"name": "Услуги", "properties": {"IsFolder": true}}, {"name": "Доставка", "properties": {"Parent": "Услуги", "Code": "000000002"}}],
            "help": "Всё, что компания покупает и продаёт.\nЦены задаются отдельно, на каждый день.",
        }),
    );
    let sale = named(
        &demo.show("Роль.Менеджер")["rights"][0]["objects"],
        "Документ.РеализацияТоваров",
    )
    .clone();
    assert_has(
        &sale,
        json!({"restrictions": [{"right": "Read", "condition": "ГДЕ НЕ ПометкаУдаления И Дата >= &НачалоУчета"}]}),
    );
    assert_has(
        &demo.show("Роль.ПолныеПрава")["rights"][0],
        json!({"set_for_new_objects": true, "objects": [{"denied": ["InteractiveDelete"]}]}),
    );
    assert_eq!(
        demo.show("Подсистема.Продажи")["children"],
        json!(["Подсистема.Продажи.Подсистема.Цены"])
    );
    assert_eq!(
        demo.show("Подсистема.Продажи.Цены")["properties"]["Content"][1],
        "Обработка.ЗагрузкаЦен"
    );
}

#[test]
fn a_job_gives_its_method_a_module_its_flags_and_a_dimension_its_indexing() {
    let base = Project::new()
        .object(
            "ScheduledJob.Обмен",
            "<MethodName>CommonModule.Обмен.Выполнить</MethodName><Use>true</Use>",
            "",
        )
        .object(
            "CommonModule.Обмен",
            "<Server>true</Server><Global>false</Global>",
            "",
        )
        .object(
            "InformationRegister.Очередь",
            "",
            &member("Dimension", "Ключ", "<Indexing>Index</Indexing>", ""),
        )
        .index();
    assert_has(
        &base.show("РегламентноеЗадание.Обмен")["properties"],
        json!({"MethodName": "ОбщийМодуль.Обмен.Выполнить", "Use": true}),
    );
    assert_has(
        &base.show("ОбщийМодуль.Обмен")["properties"],
        json!({"Server": true, "Global": false, "ReturnValuesReuse": "DontUse"}),
    );
    assert_eq!(
        base.show("РегистрСведений.Очередь")["fields"][0]["properties"]["Indexing"],
        "Index"
    );
}

#[test]
fn a_defined_type_that_includes_itself_gives_its_other_types() {
    let base = Project::new()
        .object(
            "DefinedType.А",
            &types("cfg:DefinedType.А cfg:DefinedType.Б xs:boolean"),
            "",
        )
        .object("DefinedType.Б", &types("cfg:DefinedType.А xs:string"), "")
        .object(
            "Constant.К",
            &types("cfg:DefinedType.А cfg:DefinedType.Нет"),
            "",
        )
        .index();
    assert_eq!(
        base.show("Константа.К")["type"],
        json!(["ОпределяемыйТип.Нет", "Булево", "Строка"])
    );
}

#[test]
fn rare_types_are_typed_and_no_type_is_told_from_an_unknown_one() {
    let id = "41dbb66b-ff77-4b8f-aaf8-0ca2012d3a6f";
    let binary = "<Type><v8:Type>xs:base64Binary</v8:Type><v8:BinaryDataQualifiers><v8:Length>16</\
                  v8:Length><v8:AllowedLength>Fixed</v8:AllowedLength></v8:BinaryDataQualifiers></\
                  Type>";
    let fields = [
        member("Attribute", "Хеш", binary, ""),
        field(
            "Attribute",
            "Внешний",
            "cfg:ExternalDataSourceTableRef.Источник.Таблица",
        ),
        member(
            "Attribute",
            "ПоИду",
            &format!("<Type><v8:TypeId>{id}</v8:TypeId></Type>"),
            "",
        ),
        field("Attribute", "Любой", ""),
    ];
    let project = Project::new()
        .object("DataProcessor.О", "", &fields.concat())
        .object("Catalog.С", "", "");
    let produced = format!(
        r#"<InternalInfo><xr:GeneratedType category="Ref"><xr:TypeId>{id}</xr:TypeId></xr:GeneratedType></InternalInfo><Properties>"#
    );
    project.edit("base/Catalogs/С.xml", "<Properties>", &produced);
    assert_has(
        &project.index().show("Обработка.О")["fields"],
        json!([
            {"type": ["ДвоичныеДанные(16)"], "qualifiers": {"fixed_length": true}},
            {"type": ["ВнешнийИсточникДанныхТаблицаСсылка.Источник.Таблица"]},
            {"type": ["СправочникСсылка.С"]},
            {"type": null, "any_type": true},
        ]),
    );
}

#[test]
fn a_common_attribute_follows_its_content_and_then_its_auto_use() {
    let entry = |object, usage| {
        format!("<xr:Item><xr:Metadata>{object}</xr:Metadata><xr:Use>{usage}</xr:Use></xr:Item>")
    };
    let content = format!(
        "<Content>{}{}</Content>",
        entry("Catalog.Без", "DontUse"),
        entry("Catalog.Авто", "Auto")
    );
    let base = Project::new()
        .object(
            "CommonAttribute.Область",
            &format!("{content}<AutoUse>Use</AutoUse><DataSeparation>Separate</DataSeparation>"),
            "",
        )
        .object("Catalog.Без", "", "")
        .object("Catalog.Авто", "", "")
        .object("Enum.П", "", "")
        .index();
    assert_eq!(
        named(&base.show("Справочник.Авто")["fields"], "Область")["role"],
        "separator"
    );
    assert!(!names(&base.show("Справочник.Без")["fields"]).contains("Область"));
    assert_eq!(
        names(&base.show("Перечисление.П")["fields"]),
        "Ссылка Порядок"
    );
}

#[test]
fn accounting_gets_its_accounts_and_ext_dimensions_from_the_chart() {
    let chart = "<ExtDimensionTypes>ChartOfCharacteristicTypes.Виды</\
                 ExtDimensionTypes><MaxExtDimensionCount>1</MaxExtDimensionCount><CodeLength>5</\
                 CodeLength>";
    let base = Project::new()
        .object("ChartOfCharacteristicTypes.Виды", &types("xs:boolean"), "")
        .object(
            "ChartOfAccounts.Счета",
            chart,
            &field("ExtDimensionAccountingFlag", "Суммовой", "xs:boolean"),
        )
        .object(
            "AccountingRegister.Журнал",
            "<ChartOfAccounts>ChartOfAccounts.Счета</ChartOfAccounts><Correspondence>true</\
             Correspondence>",
            "",
        )
        .index();
    let register = base.show("РегистрБухгалтерии.Журнал");
    assert!(
        names(&register["fields"])
            .ends_with("СчетДт СубконтоДт1 ВидСубконтоДт1 СчетКт СубконтоКт1 ВидСубконтоКт1"),
        "{register}"
    );
    assert_has(
        named(&register["fields"], "СубконтоКт1"),
        json!({"type": ["Булево"], "declared": ["Характеристика.Виды"]}),
    );
    let accounts = base.show("ПланСчетов.Счета");
    assert_eq!(
        named(&accounts["fields"], "Код")["type"],
        json!(["Строка(5)"])
    );
    assert_eq!(
        names(&named(&accounts["tables"], "ВидыСубконто")["fields"]),
        "НомерСтроки ВидСубконто ТолькоОбороты Предопределенный Суммовой"
    );
}

#[test]
fn a_journal_column_has_the_types_of_the_attributes_that_it_gathers() {
    let column = member(
        "Column",
        "Кто",
        &references(
            "References",
            "Document.А.Attribute.Кто Document.Б.Attribute.Кому",
        ),
        "",
    );
    let base = Project::new()
        .object("Document.А", "", &field("Attribute", "Кто", "xs:boolean"))
        .object("Document.Б", "", &field("Attribute", "Кому", "xs:string"))
        .object(
            "DocumentJournal.Ж",
            &references("RegisteredDocuments", "Document.А Document.Б"),
            &column,
        )
        .index();
    assert_eq!(
        base.show("ЖурналДокументов.Ж.Кто")["type"],
        json!(["Булево", "Строка"])
    );
    assert_eq!(
        base.show("ЖурналДокументов.Ж.Ссылка")["type"],
        json!(["ДокументСсылка.А", "ДокументСсылка.Б"])
    );
}

#[test]
fn a_rights_file_may_repeat_fields_and_restrictions() {
    let restriction = "<restrictionByCondition><field>А</field><field>Б</field><condition>ЛОЖЬ</\
                       condition></restrictionByCondition>";
    let project = Project::new()
        .object("Role.Р", "", "")
        .object("Role.БезФайла", "", "");
    let right =
        format!("<right><name>Read</name><value>true</value>{restriction}{restriction}</right>");
    project.write(
        "base/Roles/Р/Ext/Rights.xml",
        format!("<Rights><object><name>Catalog.С</name>{right}</object></Rights>"),
    );
    let base = project.index();
    assert_has(
        &base.show("Роль.Р")["rights"][0]["objects"][0],
        json!({"restrictions": [{"fields": ["А", "Б"]}, {"condition": "ЛОЖЬ"}]}),
    );
    assert_has(
        &base.show("Роль.БезФайла"),
        json!({"rights": null, "problems": null}),
    );
}

#[test]
fn an_english_configuration_answers_in_english() {
    let project = Project::new().object(
        "Catalog.Items",
        "<CodeLength>4</CodeLength><CodeType>String</CodeType>",
        "",
    );
    project.edit("base/Configuration.xml", "Russian", "English");
    let items = project.index().show("справочник.items");
    assert_has(&items, json!({"name": "Catalog.Items"}));
    assert_eq!(
        (
            &items["fields"][0]["type"],
            &named(&items["fields"], "Code")["type"]
        ),
        (&json!(["CatalogRef.Items"]), &json!(["String(4)"]))
    );
}

#[test]
fn titles_are_in_the_default_language() {
    let project = Project::demo(onecarta_generator::Format::Designer);
    project.edit(
        "base/Configuration.xml",
        "Language.Русский",
        "Language.English",
    );
    assert_has(
        &project.index().show("Справочник.Склады"),
        json!({"title": "Warehouses", "synonyms": {"ru": "Склады"}}),
    );
}
