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
        ("р/склад", "Справочник.Склады"),
        ("ИHH", "Справочник.Контрагенты.Реквизит.ИНН"),
        ("кантрагенты", "Справочник.Контрагенты"),
        ("покупает и продает", "Справочник.Номенклатура"),
        (
            "у покупателя долг",
            "Документ.РеализацияТоваров.Форма.ФормаДокумента",
        ),
        (
            "Document.РеализацияТоваров.Товары.Цена",
            "Документ.РеализацияТоваров.ТабличнаяЧасть.Товары.Реквизит.Цена",
        ),
    ] {
        assert_eq!(
            ask(&demo, words, None, 3)["hits"][0]["name"],
            first,
            "{words}"
        );
    }
}

#[test]
fn a_hit_names_its_object_and_each_object_comes_once() {
    let demo = Indexed::demo();
    let first = json!({"object": "Справочник.Номенклатура", "kind": "Attribute", "title": "Артикул", "type": ["Строка(25)"]});
    assert_has(
        &ask(&demo, "артикул", None, 10),
        json!({"hits": [first], "total": 1}),
    );
    let hits = ask(&demo, "товары", None, 100);
    let mut objects: Vec<_> = hits["hits"]
        .as_array()
        .unwrap()
        .iter()
        .map(|hit| hit["object"].to_string())
        .collect();
    objects.sort();
    objects.dedup();
    assert_eq!(hits["total"], objects.len());
    assert_eq!(
        ask(&demo, "товары", None, 2)["hits"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn a_kind_filters_or_lists() {
    let demo = Indexed::demo();
    assert_eq!(
        ask(&demo, "склад", Some("accumulation registers"), 10)["hits"][0]["name"],
        "РегистрНакопления.ТоварыНаСкладах"
    );
    assert_eq!(
        names(&ask(&demo, "документы", None, 2)["hits"]),
        "Документ.ПоступлениеТоваров Документ.РеализацияТоваров"
    );
    assert_eq!(
        ask(&demo, "склад", Some("Справочнек"), 10)["error"]["suggestions"][0],
        "Справочник"
    );
    assert_eq!(
        ask(&demo, "склад", Some("регистр"), 10)["error"]["suggestions"]
            .as_array()
            .unwrap()
            .len(),
        4
    );
}

fn crowded() -> Indexed {
    let names = [
        "Catalog.бит_ЮридическиеЛица",
        "Catalog.ЛицаБезГражданства",
        "Catalog.СтатьиДвиженияДенежныхСредств",
        "Catalog.СтатьиЗатрат",
        "Catalog.ВидыОтчетовКомитенту",
        "Catalog.PaymentMessages",
        "Document.ПриходныйКассовыйОрдер",
        "Document.ПриходныйОрдерНаТовары",
        "Document.ПоступлениеТоваровИУслуг",
        "Document.ПеремещениеТоваров",
        "Document.АрхивацияИБ",
        "Enum.ВидыОперацийПКО",
        "InformationRegister.ПеремещениеТоваров",
        "Report.ВидыКомитентов",
    ];
    names
        .iter()
        .fold(Project::new(), |project, name| project.object(name, "", ""))
        .index()
}

#[test]
fn a_word_is_found_however_it_is_cut_or_mistyped_and_the_hit_says_how() {
    let base = crowded();
    for (words, first, way) in [
        ("ПКО", "Документ.ПриходныйКассовыйОрдер", "initials"),
        ("ПТиУ", "Документ.ПоступлениеТоваровИУслуг", "initials"),
        ("птиу", "Документ.ПоступлениеТоваровИУслуг", "initials"),
        (
            "ДДС статьи",
            "Справочник.СтатьиДвиженияДенежныхСредств",
            "initials",
        ),
        ("ПрихОрдНаТов", "Документ.ПриходныйОрдерНаТовары", "start"),
        ("юрлицо", "Справочник.бит_ЮридическиеЛица", "compound"),
        ("статьизатрат", "Справочник.СтатьиЗатрат", "compound"),
        (
            "информационной базы архивация",
            "Документ.АрхивацияИБ",
            "clipped",
        ),
        ("msgs", "Справочник.PaymentMessages", "contraction"),
        ("затарт", "Справочник.СтатьиЗатрат", "typo"),
        (
            "как переместить товар",
            "Документ.ПеремещениеТоваров",
            "root",
        ),
    ] {
        let found = ask(&base, words, None, 1);
        assert_eq!(
            [&found["hits"][0]["name"], &found["hits"][0]["why"][0]["as"]],
            [first, way],
            "{words}"
        );
    }
}

#[test]
fn a_kind_word_counts_at_the_start_or_in_its_dictionary_form() {
    let base = crowded();
    let why = json!([{"words": ["РС"], "in": "kind"}, {"words": ["перемещение"], "in": "name"}]);
    assert_has(
        &ask(&base, "РС перемещение", None, 1),
        json!({"hits": [{"name": "РегистрСведений.ПеремещениеТоваров", "why": why}]}),
    );
    assert_eq!(
        ask(&base, "виды отчетов комитентов", None, 1)["hits"][0]["name"],
        "Справочник.ВидыОтчетовКомитенту"
    );
    assert_eq!(
        ask(&base, "виды комитентов отчет", None, 1)["hits"][0]["name"],
        "Отчет.ВидыКомитентов"
    );
}

#[test]
fn the_wrong_keyboard_layout_is_read_and_named() {
    let base = crowded();
    for (typed, meant, first) in [
        (
            "ghb[jlysq jhlth yf njdfhs",
            "приходный ордер на товары",
            "Документ.ПриходныйОрдерНаТовары",
        ),
        (
            "Cghfdjxybr/CnfnmbPfnhfn",
            "Справочник.СтатьиЗатрат",
            "Справочник.СтатьиЗатрат",
        ),
        (
            "зфньуте messages",
            "payment messages",
            "Справочник.PaymentMessages",
        ),
    ] {
        assert_has(
            &ask(&base, typed, None, 1),
            json!({"searched_for": meant, "hits": [{"name": first}]}),
        );
    }
    assert_eq!(ask(&base, "payment", None, 1)["searched_for"], Value::Null);
}

#[test]
fn words_of_several_members_find_their_object_and_name_them() {
    let found = ask(&Indexed::demo(), "артикул ставка ндс", None, 1);
    assert_has(
        &found,
        json!({"hits": [{"name": "Справочник.Номенклатура.Реквизит.СтавкаНДС", "also": ["Реквизит.Артикул"]}]}),
    );
}

#[test]
fn of_two_equal_names_the_used_one_comes_first() {
    let owners =
        r#"<Owners><xr:Item xsi:type="xr:MDObjectRef">Catalog.СкладыОпта</xr:Item></Owners>"#;
    let both = || {
        Project::new()
            .object("Catalog.СкладыБрака", "", "")
            .object("Catalog.СкладыОпта", "", "")
    };
    assert_eq!(
        ask(&both().index(), "склады", None, 1)["hits"][0]["name"],
        "Справочник.СкладыБрака"
    );
    assert_eq!(
        ask(
            &both().object("Catalog.Ячейки", owners, "").index(),
            "склады",
            None,
            1
        )["hits"][0]["name"],
        "Справочник.СкладыОпта"
    );
}

#[test]
fn an_obsolete_object_comes_last_unless_it_is_asked_for() {
    let base = Project::new()
        .object("Catalog.УдалитьСклады", "", "")
        .object("CommonPicture.СкладыХраненияТоваров", "", "")
        .index();
    let hits = json!([{"name": "ОбщаяКартинка.СкладыХраненияТоваров"}, {"name": "Справочник.УдалитьСклады", "obsolete": true}]);
    assert_has(&ask(&base, "склады", None, 5), json!({"hits": hits}));
    assert_eq!(
        ask(&base, "УдалитьСклады", None, 5)["hits"][0]["name"],
        "Справочник.УдалитьСклады"
    );
}

#[test]
fn odd_queries_are_answered_or_refused() {
    let demo = Indexed::demo();
    assert_has(
        &ask(&demo, "жираф", None, 5),
        json!({"hits": [], "total": 0}),
    );
    assert_has(&ask(&demo, "и на", None, 5), json!({"hits": []}));
    assert_eq!(
        ask(&demo, "' OR \"склады\"* (; --", None, 1)["hits"][0]["name"],
        "Справочник.Склады"
    );
    assert!(
        ask(
            &demo,
            &(0..500)
                .map(|number| format!("склад{number} "))
                .collect::<String>(),
            None,
            5
        )["hits"]
            .is_array()
    );
    assert_eq!(
        ask(&demo, " ?! ", None, 5)["error"]["code"],
        "invalid_argument"
    );
    assert_eq!(
        ask(&demo, "склад", None, 0)["error"]["code"],
        "invalid_argument"
    );
}
