//! `fields`.

use onecarta_generator::Format;
use onecarta_query::fields::fields;
use serde_json::{Value, json};

use crate::support::*;

fn ask(base: &Indexed, name: &str, list: Option<&str>) -> Value {
    to_json(fields(&base.snapshot, name, list))
}

/// The fields of a list over the demo that has these settings.
fn list(settings: &str) -> Value {
    let project = Project::demo(Format::Designer);
    let attribute = format!(
        r#"<Attribute name="С">{}<Settings xsi:type="DynamicList">{settings}</Settings></Attribute>"#,
        types("cfg:DynamicList")
    );
    project.write(
        "base/CommonForms/Настройки/Ext/Form.xml",
        format!("<Form><Attributes>{attribute}</Attributes></Form>"),
    );
    ask(&project.index(), "ОбщаяФорма.Настройки", None)
}

fn manual(query: &str, rest: &str) -> Value {
    list(&format!(
        "<ManualQuery>true</ManualQuery><QueryText>{query}</QueryText>{rest}"
    ))
}

#[test]
fn a_manual_list_has_its_query_columns_and_not_its_main_table_fields() {
    let goods = ask(
        &Indexed::demo(),
        "Справочник.Номенклатура.ФормаСписка",
        Some("список"),
    );
    assert_eq!(
        names(&goods["fields"]),
        "Ссылка Код Наименование Артикул ЕдиницаИзмеренияНаименование Цена Остаток ВидНоменклатуры"
    );
    assert_has(
        named(&goods["fields"], "Остаток"),
        json!({"type": ["Число(15,3)"], "select": true, "filter": true, "order": true}),
    );
    assert_has(
        named(&goods["fields"], "ВидНоменклатуры"),
        json!({"title": "Вид", "select": false, "filter": true, "order": false}),
    );
    assert_has(
        &goods["parameters"],
        json!([{"name": "Склад", "type": ["СправочникСсылка.Склады"]}]),
    );
}

#[test]
fn a_plain_list_has_its_table_fields_and_ignores_stale_text() {
    let sales = list(
        "<QueryText>ВЫБРАТЬ 1 КАК \
         Старое</QueryText><MainTable>Document.РеализацияТоваров</MainTable>",
    );
    assert_has(
        &sales,
        json!({"main_table": "Документ.РеализацияТоваров", "manual_query": null}),
    );
    assert_has(
        named(&sales["fields"], "Комментарий"),
        json!({"filter": true, "order": false}),
    );
    assert_eq!(
        named(&named(&sales["fields"], "Товары")["columns"], "Цена")["type"],
        json!(["Число(15,2)"])
    );
    assert!(!names(&sales["fields"]).contains("Старое"));
}

#[test]
fn a_list_over_turnovers_has_the_virtual_table_fields() {
    assert_eq!(
        names(&list("<MainTable>AccumulationRegister.Продажи.Turnovers</MainTable>")["fields"]),
        "Контрагент Номенклатура КоличествоОборот СуммаОборот"
    );
}

#[test]
fn a_field_is_offered_under_its_data_path_and_a_stale_entry_is_not_offered() {
    let entry = |path, column, rest| {
        format!("<Field><dataPath>{path}</dataPath><field>{column}</field>{rest}</Field>")
    };
    let entries = entry(
        "Шифр",
        "Код",
        "<title>Шифр склада</title><useRestriction><order>true</order></useRestriction>",
    ) + &entry("Исчезло", "Исчезло", "");
    let calculated = "<CalculatedField><dataPath>Есть</dataPath><expression>Шифр &lt;&gt; \
                      \"\"</expression></CalculatedField>";
    assert_has(
        &manual(
            "ВЫБРАТЬ Код, Наименование ИЗ Справочник.Склады",
            &(entries + calculated),
        )["fields"],
        json!([{"name": "Шифр", "title": "Шифр склада", "type": ["Строка(9)"], "order": false}, {"name": "Наименование"}, {"name": "Есть", "type": ["Булево"]}]),
    );
}

#[test]
fn without_automatic_filling_only_braces_give_fields() {
    let only = manual(
        "ВЫБРАТЬ Код, Ссылка {ВЫБРАТЬ Ссылка.*} ИЗ Справочник.Склады",
        "<AutoFillAvailableFields>false</AutoFillAvailableFields>",
    );
    assert_has(
        &only["fields"],
        json!([{"name": "Ссылка", "select": true, "filter": false}]),
    );
}

#[test]
fn a_broken_query_is_reported_and_its_fields_are_not_shown_as_none() {
    let broken = manual("ВЫБРАТЬ\nИЗ", "");
    assert_has(&broken["problems"], json!([{"line": 2, "column": 1}]));
    assert!(broken["incomplete"].is_string());
}

#[test]
fn a_report_gives_fields_resources_parameters_and_variants() {
    assert_has(
        &ask(&Indexed::demo(), "Отчет.ОстаткиТоваров", None),
        json!({
            "name": "Отчет.ОстаткиТоваров.Макет.ОсновнаяСхемаКомпоновкиДанных",
            "fields": [{"name": "Склад"}, {"title": "Товар", "type": ["СправочникСсылка.Номенклатура"]}, {"resource": "Сумма(Остаток)", "type": ["Число(15,3)"]}],
            "parameters": [{"name": "Период", "title": "На дату", "type": ["Дата"]}],
            "variants": [{"name": "Основной"}],
        }),
    );
}

#[test]
fn a_union_joins_its_data_sets_and_an_object_set_has_what_it_declares() {
    let query = |name, text| {
        format!(r#"<item xsi:type="DataSetQuery"><name>{name}</name><query>{text}</query></item>"#)
    };
    let schema = format!(
        r#"<DataCompositionSchema><dataSet xsi:type="DataSetUnion"><name>О</name><field><dataPath>Итог.Код</dataPath><field>Код</field></field>{}{}</dataSet>
           <dataSet xsi:type="DataSetObject"><name>В</name><field><dataPath>ИзКода</dataPath><field>ИзКода</field></field></dataSet>
           <calculatedField><dataPath>Чужое</dataPath><expression>Модуль.Функция(ИзКода)</expression></calculatedField></DataCompositionSchema>"#,
        query("А", "ВЫБРАТЬ Код ИЗ Справочник.Склады"),
        query("Б", "ВЫБРАТЬ Код, Нет ИЗ Справочник.ЕдиницыИзмерения")
    );
    let project = Project::demo(Format::Edt);
    project.write(
        "base/src/Reports/ОстаткиТоваров/Templates/ОсновнаяСхемаКомпоновкиДанных/Template.dcs",
        schema,
    );
    assert_has(
        &ask(&project.index(), "ОстаткиТоваров", None),
        json!({
            "fields": [{"name": "Итог.Код", "type": ["Строка(9)", "Число(3,0)"]}, {"name": "Нет"}, {"name": "ИзКода", "type": null, "data_set": "В"}, {"name": "Чужое", "type": null}],
            "problems": [{"data_set": "Б", "column": 14}],
        }),
    );
}

#[test]
fn a_wrong_list_gets_the_right_ones() {
    let demo = Indexed::demo();
    assert_has(
        &ask(&demo, "Справочник.Контрагенты.ФормаСписка", Some("Спсок")),
        json!({"error": {"code": "not_found", "suggestions": ["Список"]}}),
    );
    assert_eq!(
        ask(&demo, "ОбщаяФорма.Настройки", None)["error"]["code"],
        "not_found"
    );
    assert_eq!(
        ask(&demo, "Справочник.Склады.ФормаВыбора", None)["main_table"],
        "Справочник.Склады"
    );
}
