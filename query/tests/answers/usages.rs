//! `usages`.

use onecarta_query::usages::usages;
use serde_json::{Value, json};

use crate::support::*;

fn ask(base: &Indexed, name: &str) -> Value {
    to_json(usages(&base.snapshot, name))["usages"].clone()
}

/// The users that use it in this way.
fn users(usages: &Value, how: &str) -> String {
    names(
        &usages
            .as_array()
            .unwrap()
            .iter()
            .filter(|usage| usage["how"] == how)
            .cloned()
            .collect(),
    )
}

#[test]
fn a_field_is_used_by_elements_and_queries_through_any_reference() {
    assert_has(
        &ask(&Indexed::demo(), "Справочник.Номенклатура.Артикул"),
        json!([
            {"name": "Справочник.Номенклатура.Форма.ФормаЭлемента", "how": "form_element", "via": ["Артикул"]},
            {"name": "Справочник.Номенклатура.Форма.ФормаСписка", "how": "form_element"},
            {"name": "Документ.РеализацияТоваров.Форма.ФормаДокумента", "via": ["ТоварыАртикул"]},
            {"name": "Обработка.ЗагрузкаЦен.Форма.Форма", "via": ["ТекущийАртикул"]},
            {"name": "Справочник.Номенклатура.Форма.ФормаСписка", "how": "list", "via": ["Список"]},
        ]),
    );
}

#[test]
fn an_object_is_used_in_every_way() {
    let demo = Indexed::demo();
    let partners = ask(&demo, "Справочник.Контрагенты");
    assert_eq!(
        users(&partners, "type"),
        "ОпределяемыйТип.Плательщик Документ.ПоступлениеТоваров Документ.РеализацияТоваров \
         РегистрНакопления.Продажи Справочник.Лояльность_Карты"
    );
    assert_eq!(users(&partners, "owner"), "Справочник.Договоры");
    assert_eq!(users(&partners, "property"), "");
    assert_has(
        named(&partners, "Роль.Менеджер"),
        json!({"rights": ["Read", "Insert", "Update", "View", "Edit"], "all_rights": null}),
    );
    let stock = ask(&demo, "РегистрНакопления.ТоварыНаСкладах");
    assert_eq!(
        users(&stock, "register_records"),
        "Документ.ПоступлениеТоваров Документ.РеализацияТоваров"
    );
    assert_has(
        named(&stock, "Отчет.ОстаткиТоваров"),
        json!({"how": "schema", "members": ["Измерение.Склад", "Измерение.Номенклатура", "Ресурс.Количество"]}),
    );
    assert_eq!(
        users(&ask(&demo, "Документ.ПоступлениеТоваров"), "based_on"),
        "Документ.РеализацияТоваров"
    );
    assert_eq!(
        users(&ask(&demo, "Обработка.ЗагрузкаЦен"), "subsystem"),
        "Подсистема.Продажи.Подсистема.Цены"
    );
    assert_eq!(
        users(&ask(&demo, "Документ.РеализацияТоваров.Склад"), "option"),
        "ФункциональнаяОпция.ИспользоватьСклады"
    );
    assert_has(
        named(
            &ask(&demo, "Документ.РеализацияТоваров"),
            "Роль.ПолныеПрава",
        ),
        json!({"all_rights": true, "denied": ["InteractiveDelete"]}),
    );
}

#[test]
fn a_subscription_reaches_objects_behind_a_defined_type_or_a_whole_kind() {
    let source = |name: &str| {
        types(name)
            .replace("Type>", "Source>")
            .replace("v8:Source", "v8:Type")
            + "<Event>OnWrite</Event><Handler>CommonModule.М.Метод</Handler>"
    };
    let base = Project::new()
        .object("Document.Д", "", "")
        .object("CommonModule.М", "", "")
        .object("DefinedType.Т", &types("cfg:DocumentObject.Д"), "")
        .object(
            "EventSubscription.ЧерезТип",
            &source("cfg:DefinedType.Т"),
            "",
        )
        .object("EventSubscription.Все", &source("cfg:DocumentObject"), "")
        .object("EventSubscription.Другие", &source("cfg:CatalogObject"), "")
        .index();
    assert_eq!(
        users(&ask(&base, "Документ.Д"), "subscription"),
        "ПодпискаНаСобытие.ЧерезТип ПодпискаНаСобытие.Все"
    );
    assert_has(
        &ask(&base, "ОбщийМодуль.М")[0],
        json!({"how": "property", "via": ["Handler"]}),
    );
}

#[test]
fn an_answer_says_when_code_may_hold_more_usages() {
    let demo = Project::demo(onecarta_generator::Format::Designer).index_with_code();
    let notes = |name: &str| to_json(usages(&demo.snapshot, name))["notes"].to_string();
    for name in [
        "Справочник.Номенклатура.Артикул",
        "Ценообразование.ЦенаТовара",
    ] {
        assert!(notes(name).contains("of unknown type"), "{name}");
    }
    for name in ["Справочник.Склады", "Роль.Менеджер"] {
        assert_eq!(notes(name), "null");
    }
}
