//! `search`.

use onecarta_query::search::{SearchOptions, search};
use serde_json::{Value, json};

use crate::support::*;

fn ask(base: &Indexed, words: &str, kind: Option<&str>, limit: usize) -> Value {
    to_json(search(&base.snapshot, words, SearchOptions { kind, limit }))
}

#[test]
fn the_first_hit_is_the_thing_meant() {
    let demo = Indexed::demo();
    for (words, first) in [
        ("реализации товара", "Документ.РеализацияТоваров"),
        ("ЕдиницыИзм", "Справочник.ЕдиницыИзмерения"),
        ("расходная накладная", "Документ.РеализацияТоваров"),
        ("loyalty card", "Справочник.Лояльность_Карты"),
        ("остаток товаров отчёт", "Отчет.ОстаткиТоваров"),
        ("регистр продаж", "РегистрНакопления.Продажи"),
        ("подсистема продаж", "Подсистема.Продажи"),
        ("ИНН контрагента", "Справочник.Контрагенты.Реквизит.ИНН"),
        ("кантрагенты", "Справочник.Контрагенты"),
        ("покупает и продает", "Справочник.Номенклатура"),
        ("у покупателя долг", "Документ.РеализацияТоваров.Форма.ФормаДокумента"),
        ("Document.РеализацияТоваров.Товары.Цена", "Документ.РеализацияТоваров.ТабличнаяЧасть.Товары.Реквизит.Цена"),
    ] {
        assert_eq!(ask(&demo, words, None, 3)["hits"][0]["name"], first, "{words}");
    }
}

#[test]
fn a_hit_names_its_object_and_each_object_comes_once() {
    let demo = Indexed::demo();
    let first = json!({"object": "Справочник.Номенклатура", "kind": "Attribute", "title": "Артикул", "type": ["Строка(25)"]});
    assert_has(&ask(&demo, "артикул", None, 10), json!({"hits": [first], "total": 1}));
    let hits = ask(&demo, "товары", None, 100);
    let mut objects: Vec<_> = hits["hits"].as_array().unwrap().iter().map(|hit| hit["object"].to_string()).collect();
    objects.sort();
    objects.dedup();
    assert_eq!(hits["total"], objects.len());
    assert_eq!(ask(&demo, "товары", None, 2)["hits"].as_array().unwrap().len(), 2);
}

#[test]
fn a_kind_filters_or_lists() {
    let demo = Indexed::demo();
    assert_eq!(ask(&demo, "склад", Some("accumulation registers"), 10)["hits"][0]["name"], "РегистрНакопления.ТоварыНаСкладах");
    assert_eq!(names(&ask(&demo, "документы", None, 2)["hits"]), "Документ.ПоступлениеТоваров Документ.РеализацияТоваров");
    assert_eq!(ask(&demo, "склад", Some("Справочнек"), 10)["error"]["suggestions"][0], "Справочник");
}

#[test]
fn an_obsolete_object_comes_after_a_living_one() {
    let base = Project::new().object("Catalog.УдалитьСклады", "", "").object("Catalog.СкладыХраненияТоваров", "", "").index();
    assert_eq!(names(&ask(&base, "склады", None, 5)["hits"]), "Справочник.СкладыХраненияТоваров Справочник.УдалитьСклады");
}

#[test]
fn odd_queries_are_answered_or_refused() {
    let demo = Indexed::demo();
    assert_has(&ask(&demo, "жираф", None, 5), json!({"hits": [], "total": 0}));
    assert_has(&ask(&demo, "и на", None, 5), json!({"hits": []}));
    assert_eq!(ask(&demo, "' OR \"склады\"* (; --", None, 1)["hits"][0]["name"], "Справочник.Склады");
    assert!(ask(&demo, &(0..500).map(|number| format!("склад{number} ")).collect::<String>(), None, 5)["hits"].is_array());
    assert_eq!(ask(&demo, " ?! ", None, 5)["error"]["code"], "invalid_argument");
    assert_eq!(ask(&demo, "склад", None, 0)["error"]["code"], "invalid_argument");
}
