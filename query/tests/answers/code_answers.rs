//! `calls`, `code`, `grep`, and the places in `usages`.

use onecarta_generator::Format;
use onecarta_indexer::Silent;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Store, Work};
use onecarta_query::calls::{Direction, calls, follow_calls};
use onecarta_query::diff::diff;
use onecarta_query::grep::{GrepOptions, grep};
use onecarta_query::module_text::module_text;
use onecarta_query::usages::usages;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::modules::*;
use crate::support::*;

const CALLERS: Direction<'_> = Direction::Callers { depth: 1 };

fn ask(base: &Indexed, method: &str, direction: Direction<'_>) -> Value {
    to_json(calls(&base.snapshot, method, direction))
}

/// These keys of each entry, with spaces between them.
fn rows(list: &Value, keys: &[&str]) -> Vec<String> {
    let row = |entry: &Value| {
        let cells: Vec<_> = keys
            .iter()
            .map(|key| entry[key].to_string().replace('"', ""))
            .collect();
        cells.join(" ")
    };
    list.as_array().into_iter().flatten().map(row).collect()
}

fn places(base: &Indexed, name: &str) -> Vec<String> {
    let answer = to_json(usages(&base.snapshot, name));
    let usages = answer["usages"].as_array().unwrap().iter();
    usages
        .flat_map(|usage| rows(&usage["places"], &["line", "column", "access"]))
        .collect()
}

#[test]
fn callers_are_certain_or_possible_and_each_says_how() {
    let body = r#"Цены.Сбросить();
Любое.Сбросить();
Любое.Сбросить(1, 2);
Любое.Обработчик = "Цены.Сбросить";
А = Новый ОписаниеОповещения("Сбросить", Цены);
Любое.ОбщийМодуль("Цены").сбросить();
// Цены.Сбросить();"#;
    let base = shop().with_file(SERVER, &in_method(body)).index_with_code();
    let answer = ask(&base, "Цены.Сбросить", CALLERS);
    assert_eq!(
        rows(&answer["calls"], &["how", "line"])[1..],
        ["call 2", "string 5", "callback 6", "call 7"]
    );
    assert_has(
        &answer["calls"][0],
        json!({"how": "job", "from": "РегламентноеЗадание.Сброс"}),
    );
    assert_has(
        &answer["possible"],
        json!([{"from": "ОбщийМодуль.Сервер.П", "to": "ОбщийМодуль.Цены.Сбросить", "line": 3, "column": 7}]),
    );
}

#[test]
fn calls_are_followed_either_way_and_between_two_methods() {
    let base = shop()
        .with_file(
            SERVER,
            &in_method("Цены.Цена(Справочники.Товары.ПустаяСсылка());\nВезде();"),
        )
        .with_file(
            FORM,
            "&НаСервере\nПроцедура ПриОткрытии(Отказ)\nСервер.П(1);\nКонецПроцедуры",
        )
        .index_with_code();
    let handler = "ОбщаяФорма.Форма.ПриОткрытии";
    let upward = ask(&base, "Цены.Скрытая", Direction::Callers { depth: 5 });
    assert_eq!(
        rows(&upward["calls"], &["depth", "how", "from"]),
        [
            "1 call ОбщийМодуль.Цены.Цена",
            "2 call ОбщийМодуль.Сервер.П",
            "3 call ОбщаяФорма.Форма.Модуль.ПриОткрытии",
            "4 handler ОбщаяФорма.Форма"
        ]
    );
    let downward = ask(&base, "Сервер.П", Direction::Callees { depth: 2 });
    assert_eq!(
        rows(&downward["calls"], &["to"]),
        [
            "ОбщийМодуль.Цены.Цена",
            "ОбщийМодуль.Глобальный.Везде",
            "ОбщийМодуль.Цены.Скрытая"
        ]
    );
    let chain = ask(&base, handler, Direction::ChainTo("Цены.Скрытая"));
    assert_eq!(rows(&chain["calls"], &["line"]), ["3", "2", "6"]);
    assert_eq!(
        ask(&base, "Цены.Скрытая", Direction::ChainTo(handler))["calls"],
        chain["calls"]
    );
    assert_eq!(
        ask(&base, "Цены.Товар", Direction::ChainTo(handler))["total"],
        0
    );
    assert_eq!(
        ask(&base, "ОбщийМодуль.Цены", CALLERS)["error"]["code"],
        "invalid_argument"
    );
}

#[test]
fn a_field_is_used_where_its_type_is_known_and_a_querys_alias_is_not_the_field() {
    let body = r#"Т = Справочники.Товары.СоздатьЭлемент();
Т.Артикул = Любое.Артикул;
ЗаполнитьЗначенияСвойств(Т, Любое, "Код, Артикул");
Запрос = Новый Запрос("ВЫБРАТЬ ""а"", Т.Артикул КАК Артикул ПОМЕСТИТЬ ВТ ИЗ Справочник.Товары КАК Т;
|ВЫБРАТЬ ВТ.Артикул КАК Артикул ИЗ ВТ КАК ВТ;
|ВЫБРАТЬ Т.Артикул ИЗ Справочник.Товары КАК Т");
Итоги = Запрос.ВыполнитьПакет();
А = Итоги[1].Выбрать().Артикул;
А = Итоги[2].Выбрать().Артикул;
А = ПолучитьФункциональнуюОпцию("Скидки") И РольДоступна("Кассир");"#;
    let base = shop().with_file(SERVER, &in_method(body)).index_with_code();
    assert_eq!(
        places(&base, "Справочник.Товары.Артикул"),
        [
            "3 3 write",
            "4 42 write",
            "5 41 read",
            "7 12 read",
            "10 24 read"
        ]
    );
    assert_eq!(places(&base, "ФункциональнаяОпция.Скидки"), ["11 34 read"]);
    assert_eq!(places(&base, "Роль.Кассир"), ["11 59 read"]);
}

#[test]
fn code_gives_a_method_with_its_comment_and_with_what_intercepts_it() {
    let base = shop().index_with_code();
    let text = |base: &Indexed, name, lines: Option<&str>| {
        to_json(module_text(
            &base.snapshot,
            name,
            lines.map(|lines| lines.parse().unwrap()),
        ))
    };
    let first_four: String = PRICES_TEXT.split_inclusive('\n').take(4).collect();
    assert_has(
        &text(&base, "Цены.товар", None),
        json!({"text": first_four, "source": {"line": 1}, "last_line": 4}),
    );
    assert_eq!(text(&base, "ОбщийМодуль.Цены", None)["text"], PRICES_TEXT);
    assert_eq!(
        text(&base, "Цены.Цена", Some("6-6"))["text"],
        "\tВозврат Скрытая();\n"
    );
    assert_eq!(
        text(&base, "Цены.Цена", Some("20-"))["error"]["code"],
        "invalid_argument"
    );
    assert_eq!(
        text(&base, "Справочник.Товары", None)["error"]["code"],
        "ambiguous"
    );
    assert_eq!(
        text(&base, "ОбщийМодуль.БезФайла", None)["error"]["code"],
        "not_found"
    );

    let demo = Project::demo(Format::Edt).index_with_code();
    let method = "Ценообразование.СуммаСтроки";
    assert_has(
        &text(&demo, method, None)["intercepted_by"],
        json!([{"how": "ChangeAndValidate", "origin": "Лояльность"}]),
    );
    let callees = ask(&demo, method, Direction::Callees { depth: 1 });
    assert_eq!(
        rows(&callees["calls"], &["how", "to"]),
        ["interceptor ОбщийМодуль.Ценообразование.Лояльность_СуммаСтроки"]
    );
    let refusal = text(&Indexed::demo(), method, None);
    assert!(
        refusal["error"]["message"]
            .as_str()
            .unwrap()
            .contains("--code"),
        "{refusal}"
    );
}

#[test]
fn grep_finds_text_or_an_expression_in_any_case_and_names_the_method() {
    let base = shop()
        .with_file(SERVER, &in_method("А = \"Счёт (1)\"; // счет (1)"))
        .index_with_code();
    let find = |pattern, is_regex, within| {
        to_json(grep(
            &base.snapshot,
            pattern,
            GrepOptions { is_regex, within },
        ))
    };
    assert_has(
        &find("СЧЕТ (1)", false, None)["hits"],
        json!([{"name": "ОбщийМодуль.Сервер.П", "line": 2}]),
    );
    assert_eq!(
        rows(
            &find(r"^функция \w+\(\)", true, Some("ОбщийМодуль.Цены"))["hits"],
            &["line"]
        ),
        ["3", "10"]
    );
    assert_eq!(
        rows(
            &find("Скрытая", false, Some("Цены.Цена"))["hits"],
            &["line"]
        ),
        ["6"]
    );
    assert_eq!(
        names(&find("Кэш", false, None)["hits"]),
        "Справочник.Товары.МодульОбъекта"
    );
    assert_eq!(find("(", true, None)["error"]["code"], "invalid_argument");
    let without_code = to_json(grep(
        &Indexed::demo().snapshot,
        "Цена",
        GrepOptions::default(),
    ));
    assert!(
        without_code["notes"][0]
            .as_str()
            .unwrap()
            .contains("--code")
    );
}

#[test]
fn a_change_reaches_the_objects_whose_code_calls_it() {
    let caller = || {
        shop()
            .with_file(SALE, &in_method("Цены.Цена(1);"))
            .with_file(CLIENT, &in_method(""))
    };
    let before = caller().index_with_code();
    let changed = PRICES_TEXT.replace("Функция Скрытая()\n", "Функция Скрытая()\nВозврат 1;\n");
    let after = caller().with_file(PRICES, &changed).index_with_code();
    let mut changes = diff(&before.snapshot, &after.snapshot, &Silent)
        .unwrap()
        .result;
    follow_calls(&after.snapshot, &mut changes).unwrap();
    assert_eq!(
        names(&json!(changes.changes)),
        "ОбщийМодуль.Цены.Скрытая Документ.Продажа ОбщийМодуль.Цены"
    );
}

const FILES: [&str; 7] = [SERVER, CLIENT, GLOBAL, PRICES, OBJECT, MANAGER, SALE];
const HEADINGS: [&str; 6] = [
    "Функция Цена(А) Экспорт",
    "Функция Цена(А, Б) Экспорт",
    "Функция Цена(А)",
    "Функция Везде() Экспорт",
    "// Возвращаемое значение:\n// СправочникСсылка.Товары\nФункция Товар() Экспорт",
    "Функция Первый(",
];
const LINES: [&str; 8] = [
    "Цены.Цена(1);",
    "Везде();",
    "Цена(1);",
    "А = Цены.Товар().Артикул;",
    "Справочники.Товары.Первый();",
    "Справочники.Товары.СоздатьЭлемент().Цена(1);",
    "Х = Глобальный; Х = Х.Поле; Х.Цена(1);",
    "Сервер.Везде(1);",
];

/// `None` deletes the file.
fn module_texts() -> impl Strategy<Value = Option<String>> {
    let method = (
        prop::sample::select(&HEADINGS[..]),
        prop::sample::subsequence(&LINES[..], 0..5),
    );
    let method = method
        .prop_map(|(heading, lines)| format!("{heading}\n{}\nКонецФункции\n", lines.join("\n")));
    prop::option::weighted(
        0.9,
        prop::collection::vec(method, 0..3).prop_map(|methods| methods.concat()),
    )
}

fn all_about_code(base: &Indexed) -> Vec<Value> {
    let mut answers = code_findings(base);
    for method in [
        "Цены.Цена",
        "Глобальный.Везде",
        "Справочник.Товары.Первый",
        "Справочник.Товары.МодульОбъекта.Цена",
    ] {
        answers.push(ask(base, method, CALLERS));
    }
    for name in ["Справочник.Товары", "ОбщийМодуль.Цены"] {
        answers.push(to_json(usages(&base.snapshot, name)));
    }
    answers
}

proptest! {
    #![proptest_config(seeded(std::env::var("PROPTEST_CASES").map_or(6, |cases| cases.parse().unwrap())))]

    #[test]
    fn saving_modules_one_by_one_equals_a_full_build(saves in prop::collection::vec((0..FILES.len(), module_texts()), 8)) {
        let project = shop().with_file(SALE, &in_method(&LINES.join("\n")));
        let paths = SourcePaths { code: true, ..SourcePaths::of(project.path("")) };
        let store = project.store();
        let apart = Store::at(store.folder().with_file_name("full"));
        store.index(&paths, None, &Silent).unwrap();
        for (file, text) in saves {
            match text {
                Some(text) => project.write(FILES[file], text),
                None => drop(std::fs::remove_file(project.path(FILES[file]))),
            }
            let (updated, work) = store.update(&paths, None, &Silent).unwrap();
            let full = apart.rebuild(&paths, None, &Silent).unwrap();
            let [updated, full] = [updated, full].map(|snapshot| Indexed { snapshot, project: Project::new() });
            prop_assert_ne!(work, Work::Full);
            prop_assert_eq!(all_about_code(&updated), all_about_code(&full));
            prop_assert_eq!(updated.snapshot.content_hash().unwrap(), full.snapshot.content_hash().unwrap());
        }
    }
}

#[test]
fn a_new_method_binds_only_its_callers_again_and_a_pack_keeps_the_result() {
    let before = shop()
        .with_file(SERVER, &in_method("Цены.Новая();"))
        .with_file(SALE, &in_method("Цены.Цена(1);"))
        .index_with_code();
    assert_eq!(code_findings(&before).len(), 1);
    let project = before.project;
    project.write(
        PRICES,
        format!("{PRICES_TEXT}Процедура Новая() Экспорт\nКонецПроцедуры"),
    );
    let paths = SourcePaths {
        code: true,
        ..SourcePaths::of(project.path(""))
    };
    let store = project.store();
    let (snapshot, work) = store.update(&paths, None, &Silent).unwrap();
    assert_eq!(
        work,
        Work::Update {
            files: 1,
            objects: 2
        }
    );
    let file = store.folder().with_file_name("shop.pack");
    snapshot.pack(&file, &Silent).unwrap();
    let updated = Indexed { snapshot, project };
    assert_eq!(code_findings(&updated).len(), 0);
    let packed = Indexed {
        snapshot: onecarta_query::snapshots::open(&store, file.to_str()).unwrap(),
        project: Project::new(),
    };
    assert_eq!(
        ask(&packed, "Цены.Новая", CALLERS)["calls"],
        ask(&updated, "Цены.Новая", CALLERS)["calls"]
    );
    assert_eq!(places(&packed, "Цены.Цена"), ["2 6 call"]);
}
