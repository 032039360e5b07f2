//! The ways to write a name, and what a wrong one gets.

use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

#[test]
fn every_spelling_finds_the_same_field() {
    let demo = Indexed::demo();
    for name in [
        "Документ.РеализацияТоваров.ТабличнаяЧасть.Товары.Реквизит.Цена",
        "Document.РеализацияТоваров.TabularSection.Товары.Attribute.Цена",
        "documents.реализациятоваров.товары.ЦЁНА",
        "Документы.РеализацияТоваров.ТабличныеЧасти.Товары.Цена",
        "ДокументСсылка.РеализацияТоваров.Товары.Цена",
        " РеализацияТоваров.Товары.Цена ",
    ] {
        assert_eq!(
            demo.show(name)["name"],
            "Документ.РеализацияТоваров.ТабличнаяЧасть.Товары.Реквизит.Цена",
            "{name}"
        );
    }
    assert_eq!(demo.show("Configuration")["properties"]["Version"], "1.0.0");
}

#[test]
fn a_wrong_name_gets_the_nearest_real_ones() {
    let demo = Indexed::demo();
    for (name, nearest) in [
        ("Справочник.Контрагент", "Справочник.Контрагенты"),
        ("Документ.Контрагенты", "Справочник.Контрагенты"),
        ("Справочнек.Склады", "Справочник.Склады"),
        ("Наменклатура", "Справочник.Номенклатура"),
        (
            "Справочник.Номенклатура.Артикл",
            "Справочник.Номенклатура.Реквизит.Артикул",
        ),
        (
            "Обработка.ЗагрузкаЦен.Форма.Нет",
            "Обработка.ЗагрузкаЦен.Форма.Форма",
        ),
        ("Подсистема.Цены", "Подсистема.Продажи.Подсистема.Цены"),
    ] {
        let error = &demo.show(name)["error"];
        assert_eq!(
            (&error["code"], &error["suggestions"][0]),
            (&json!("not_found"), &json!(nearest)),
            "{name}"
        );
    }
    assert_eq!(
        demo.show("Справочник..Склады")["error"]["code"],
        "invalid_argument"
    );
}

#[test]
fn a_bare_name_that_fits_several_things_lists_them() {
    let expected = json!({"error": {"code": "ambiguous", "suggestions": ["Подсистема.Продажи", "РегистрНакопления.Продажи"]}});
    assert_has(&Indexed::demo().show("продажи"), expected);
}

#[test]
fn names_that_differ_only_in_yo_stay_apart() {
    let base = Project::new()
        .object("Catalog.Счета", "", "")
        .object("Catalog.Счёта", "", "")
        .index();
    assert_has(&base.stats(), json!({"objects": 2, "problems": []}));
    for name in ["Справочник.Счета", "Справочник.Счёта"] {
        assert_eq!(base.show(name)["name"], name);
    }
}

#[test]
fn any_text_gets_an_answer_or_an_error_and_a_found_name_finds_itself() {
    let demo = Indexed::demo();
    let part = prop::sample::select(vec![
        "Документ",
        "catalogs",
        "РеализацияТоваров",
        "Номенклатура",
        "Форма",
        "ФормаДокумента",
        "Реквизит",
        "Объект",
        "Колонка",
        "Остаток",
        "Товары",
        "Ref",
        "Конфигурация",
        "",
        " ",
        "ё",
        "\u{306}",
        "İ",
        "Ссылка",
    ]);
    let name = prop_oneof![4 => prop::collection::vec(part, 1..8).prop_map(|parts| parts.join(".")), 1 => ".{0,12}"];
    proptest!(seeded(600), |(name in name)| {
            let shown = demo.show(&name);
    let _ = demo.form(&name);
            match shown["name"].as_str() {
                Some(full_name) => prop_assert_eq!(&demo.show(full_name)["name"], full_name),
                None => prop_assert_ne!(&shown["error"]["code"], "store"),
            }
        });
}
