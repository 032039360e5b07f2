//! Asking for a part of an answer: sections, kinds of usage, an outline, and the overview that names them.

use onecarta_generator::Format;
use onecarta_query::form::{FormOptions, form, outline};
use onecarta_query::show::{show, show_sections};
use onecarta_query::usages::{usages, usages_by};
use serde_json::{Value, json};

use crate::support::*;

const SALE: &str = "Документ.РеализацияТоваров";
const STOCK: &str = "РегистрНакопления.ТоварыНаСкладах";

fn sections(base: &Indexed, name: &str, sections: &[&str]) -> Value {
    to_json(show_sections(&base.snapshot, name, &owned(sections)))
}

#[test]
fn a_section_or_a_property_comes_alone() {
    let demo = Indexed::demo();
    let registers = sections(&demo, SALE, &["registers"]);
    assert_eq!(
        registers["properties"],
        json!({"RegisterRecords": [STOCK, "РегистрНакопления.Продажи"]})
    );
    assert_has(
        &registers,
        json!({"fields": null, "tables": null, "forms": null, "links": null}),
    );
    assert_eq!(sections(&demo, SALE, &["registerrecords"]), registers);
    assert_has(
        &sections(&demo, SALE, &["Forms", "tables"]),
        json!({"forms": demo.show(SALE)["forms"], "tables": [{"name": "Товары"}], "fields": null}),
    );
    assert_eq!(
        sections(&demo, SALE, &["feilds"])["error"]["code"],
        "invalid_argument"
    );
}

#[test]
fn a_register_has_its_virtual_tables_its_recorders_and_the_code_that_writes_it() {
    let demo = Project::demo(Format::Edt).index_with_code();
    assert_has(
        &demo.show(STOCK),
        json!({
            "virtual_tables": [{"parameters": ["Период", "Условие"]}, {}, {}],
            "recorders": ["Документ.ПоступлениеТоваров", SALE],
            "writers": [{"name": format!("{SALE}.МодульОбъекта.ОбработкаПроведения"), "source": {"line": 7}}],
        }),
    );
    let turnovers = demo.show("AccumulationRegister.ТоварыНаСкладах.Turnovers");
    assert_eq!(turnovers["name"], format!("{STOCK}.Обороты"));
    assert_eq!(
        names(&turnovers["parameters"]),
        "НачалоПериода КонецПериода Периодичность Условие"
    );
    assert_eq!(
        named(&turnovers["fields"], "КоличествоПриход")["type"],
        json!(["Число(15,3)"])
    );
    assert_eq!(
        demo.show("РегистрНакопления.Продажи.Остатки")["error"]["code"],
        "not_found"
    );

    let without_code = sections(&Indexed::demo(), STOCK, &["writers"]);
    assert!(
        without_code["notes"][0]
            .as_str()
            .unwrap()
            .contains("--code")
    );
}

#[test]
fn a_subscription_comes_with_its_event_and_handler() {
    let properties = "<Source><v8:TypeSet>cfg:CatalogObject</v8:TypeSet></Source><Event>BeforeWrite</Event><Handler>CommonModule.М.Проверить</Handler>";
    let base = Project::new()
        .object("Catalog.С", "", "")
        .object("CommonModule.М", "", "")
        .object("EventSubscription.П", properties, "")
        .object(
            "Document.Д",
            "",
            &field("Attribute", "Р", "cfg:CatalogRef.С"),
        )
        .index();
    let expected = json!([{"name": "ПодпискаНаСобытие.П", "event": "BeforeWrite", "handler": "ОбщийМодуль.М.Проверить"}]);
    assert_eq!(
        sections(&base, "Справочник.С", &["subscriptions"])["subscriptions"],
        expected
    );
    let by = |how: &str| to_json(usages_by(&base.snapshot, "Справочник.С", &owned(&[how])));
    assert_has(&by("subscription"), json!({"total": 1, "usages": expected}));
    assert_eq!(names(&by("type")["usages"]), "Документ.Д");
    assert_eq!(by("tipe")["error"]["code"], "invalid_argument");
}

#[test]
fn an_outline_names_the_parts_of_a_form_and_counts_the_rest() {
    let demo = Indexed::demo();
    let name = format!("{SALE}.ФормаОбъекта");
    let mut answer = form(&demo.snapshot, &name, FormOptions::default()).unwrap();
    outline(&mut answer.result);
    let answer = json!(answer);
    assert_eq!(
        names(&answer["outline"]["parts"]),
        "ФормаКоманднаяПанель ГруппаШапка Страницы СтраницаТовары Товары"
    );
    let all = demo.form(&name)["elements"].as_array().unwrap().len();
    assert_has(
        &answer,
        json!({"elements": null, "outline": {"elements": all, "commands": 1}}),
    );
}

#[test]
fn the_first_page_of_a_long_answer_counts_each_section_and_tells_how_to_ask_for_it() {
    let fields: String = (0..200)
        .map(|at| field("Attribute", &format!("Поле{at}"), "cfg:CatalogRef.С"))
        .collect();
    let mut project = Project::new()
        .object(
            "Catalog.С",
            "",
            &(fields.clone() + &member("TabularSection", "Т", "", "")),
        )
        .object("Subsystem.П", &references("Content", "Catalog.С"), "");
    for at in 0..5 {
        project = project.object(&format!("Document.Д{at}"), "", &fields);
    }
    let base = project.index();
    let whole = show(&base.snapshot, "Справочник.С").unwrap();
    let first = json!(whole.clone().page(0).unwrap());
    assert_has(
        named(&first["page"]["sections"], "tables"),
        json!({"count": 1, "ask": r#"sections: ["tables"]"#}),
    );
    assert_eq!(
        named(&first["page"]["sections"], "fields")["count"],
        whole.result.fields.len()
    );
    assert_eq!(
        json!(whole.page(5).unwrap())["page"]["sections"],
        Value::Null
    );

    let first = json!(
        usages(&base.snapshot, "Справочник.С")
            .unwrap()
            .page(0)
            .unwrap()
    );
    assert_eq!(
        first["page"]["sections"],
        json!([
            {"name": "type", "count": 6, "ask": r#"how: ["type"]"#},
            {"name": "subsystem", "count": 1, "ask": r#"how: ["subsystem"]"#},
        ])
    );
}
