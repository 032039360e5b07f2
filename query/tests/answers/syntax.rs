//! `syntax`, from the built-in tables.

use onecarta_query::syntax::syntax;
use serde_json::{Value, json};

use crate::support::*;

fn ask(name: &str) -> Value {
    to_json(syntax(name, Vec::new(), Vec::new()))
}

#[test]
fn a_function_is_found_as_code_has_it_in_either_language() {
    for name in ["СтрНайти", "strfind", " СтрНайти(Текст, \".\")"] {
        assert_has(
            &ask(name)["entries"],
            json!([{"name": "СтрНайти", "english": "StrFind", "kind": "function", "type": "Число"}]),
        );
    }
    let signature = ask("СтрНайти")["entries"][0]["signatures"][0].clone();
    assert!(
        signature
            .as_str()
            .unwrap()
            .starts_with("СтрНайти(Строка, ПодстрокаПоиска, НаправлениеПоиска?")
    );
}

#[test]
fn a_type_comes_with_its_members_and_a_member_with_its_type() {
    let array = ask("Новый Массив");
    assert_has(
        &array["entries"][0],
        json!({"name": "Массив", "kind": "type"}),
    );
    assert_eq!(
        named(&array["entries"], "Массив.Добавить")["kind"],
        "procedure"
    );
    assert_eq!(names(&ask("Array.Add")["entries"]), "Массив.Добавить");
    assert_eq!(
        names(&ask("СправочникМенеджер.Товары.НайтиПоКоду")["entries"]),
        "СправочникМенеджер.НайтиПоКоду"
    );
    assert_eq!(
        named(
            &ask("НайтиСтроки")["entries"],
            "ТаблицаЗначений.НайтиСтроки"
        )["kind"],
        "function"
    );
}

#[test]
fn a_manager_is_named_as_in_code_and_its_result_is_a_real_type() {
    assert_has(
        &ask("Справочники.Склады.НайтиПоКоду")["entries"],
        json!([{"type": "СправочникСсылка"}]),
    );
    assert_eq!(
        ask("ТабличнаяЧасть.НайтиСтроки")["entries"][0]["type"],
        "Массив"
    );
    assert!(
        ask("Новый Структура")["notes"][0]
            .as_str()
            .unwrap()
            .contains("constructors")
    );
}

#[test]
fn what_is_not_available_everywhere_says_where_it_is() {
    let contexts = ask("НачатьТранзакцию")["entries"][0]["contexts"].clone();
    assert_eq!(
        contexts,
        json!(["server", "thick client", "external connection"])
    );
}

#[test]
fn an_unknown_name_gets_near_ones() {
    assert_has(
        &ask("Массив.Добавит")["error"],
        json!({"code": "not_found", "suggestions": ["Массив.Добавить"]}),
    );
    for name in ["", "Массив.", &"я".repeat(500)] {
        assert_eq!(ask(name)["error"]["code"], "invalid_argument");
    }
}
