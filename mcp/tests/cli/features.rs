//! Feature files, and what a form's code means for checks and rehearsals.

use serde_json::{Value, json};

use crate::stdio::Session;
use crate::{Scratch, demo};

const FORM: &str = "Документ.РеализацияТоваров.Форма.ФормаДокумента";
const MODULE: &str =
    "src/base/Documents/РеализацияТоваров/Forms/ФормаДокумента/Ext/Form/Module.bsl";

const SALE: &str = r#"#language: ru
@tree

Функционал: Продажа

Контекст:
	И я закрываю все окна клиентского приложения

Структура сценария: Продажа проводится
	* Шапка
		Дано я открываю навигационную ссылку "e1cib/data/Документ.РеализацияТоваров"
		И я выбираю покупателя "Ромашка"
		И из выпадающего списка с именем 'Склад' я выбираю по строке 'Основной склад'
	* Товары
		И в таблице "Товары" я нажимаю на кнопку "Добавить"
		И в таблице "Товары" из выпадающего списка "Номенклатура" я выбираю по строке "<Товар>"
		И в таблице "Товары" в поле с именем 'ТоварыКоличество' я ввожу текст '2'
		И в таблице "Товары" я завершаю редактирование строки
	Тогда таблица "Товары" стала равной:
		| 'N' | 'Номенклатура' | 'Количество' |
		| '1' | '<Товар>'      | '2*'         |
	И я нажимаю на кнопку 'Провести и закрыть'
	Если появилось предупреждение, тогда
		И я вызываю исключение "Не провелось"

	Примеры:
		| Товар  |
		| Стол   |
		| Сборка |
"#;

const SHARED: &str = r#"@ExportScenarios
Feature: Shared

Scenario: я выбираю покупателя "Имя"
	When I click Select button of "Покупатель" field
	And I go to line in "Список" table
		| 'Наименование' |
		| '[Имя]'        |
	And I select current line in "Список" table
"#;

fn indexed() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy_demo();
    scratch.run(&["index", "src", "--code"]);
    scratch.write("tests/sale.feature", SALE);
    scratch.write("tests/lib/shared.feature", SHARED);
    scratch
}

fn edit(scratch: &Scratch, arguments: &[&str]) {
    let run = scratch.run(&[&["edit"], arguments].concat());
    assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
}

fn feature(steps: &str) -> String {
    format!("Функционал: Ф\nСценарий: С\n{steps}\n")
}

/// Each as its line, rule and severity.
fn findings(report: &Value) -> Vec<String> {
    let brief = |one: &Value| {
        format!(
            "{} {} {}",
            one["line"],
            one["rule"].as_str().unwrap(),
            one["severity"].as_str().unwrap()
        )
    };
    report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(brief)
        .collect()
}

fn checked(scratch: &Scratch, path: &str) -> Value {
    serde_json::from_str(&scratch.run(&["features", "check", path, "--json"]).stdout).unwrap()
}

#[test]
fn a_sound_suite_is_checked_and_played_however_it_was_saved() {
    let scratch = indexed();
    let clean = checked(&scratch, "tests");
    assert_eq!(
        clean["steps"],
        json!({"total": 15, "checked": 11, "without_names": 4, "unfollowed": 0, "unknown": 0})
    );
    assert_eq!(findings(&clean), [""; 0]);

    let windows = format!("\u{feff}{}", SALE.replace('\n', " \r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spaced = SALE.replace('\t', "    ").replace("И я", "и  Я");
    for bytes in [
        windows.as_bytes(),
        &utf16,
        spaced.trim_end().as_bytes(),
        SALE.replace('\n', "\r").as_bytes(),
    ] {
        std::fs::write(scratch.path("tests/sale.feature"), bytes).unwrap();
        assert_eq!(checked(&scratch, "tests"), clean);
    }

    let run = scratch.run(&["run", "tests", "--seed", &demo("../demo-seed.json")]);
    assert!(
        run.stdout.contains("2 passed, 0 failed"),
        "{}{}",
        run.stdout,
        run.stderr
    );

    std::fs::write(
        scratch.path("tests/old.feature"),
        b"\xd1\xf6\xe5\xed\xe0\xf0\xe8\xe9: x",
    )
    .unwrap();
    let report = checked(&scratch, "tests");
    assert_eq!(findings(&report), ["1 feature-file error"]);
    assert!(
        report["findings"][0]["message"]
            .as_str()
            .unwrap()
            .contains("save it as UTF-8")
    );
}

#[test]
fn what_the_sources_lack_is_found_and_what_cannot_be_followed_is_counted() {
    let scratch = indexed();
    let steps = r#"И я открываю навигационную ссылку "e1cib/list/Справочник.Товары"
И я нажимаю на кнопку с именем "ВНеизвестнойФорме"
И я открываю навигационную ссылку "e1cib/data/Документ.РеализацияТоваров"
И в поле с именем "Коментарий" я ввожу текст "а"
И в таблице "Товары" я перехожу к строке:
  | "Цена" | "Скидка" |
  | "1"    | "2"      |
И я нажимаю на кнопку "Да"
И я нажимаю на кнопку с именем "ФормаСправка"
И в поле с именем "$Поле$" я ввожу текст "а"
И я открываю навигационную ссылку "e1cib/data/Справочник.Номенклатура"
И из выпадающего списка с именем "ВидНоменклатуры" я выбираю точное значение "Работа"
И я делаю что-то своё
И в поле с именем "ПослеНеизвестного" я ввожу текст "а"
Если элемент "Вес" присутствует на форме Тогда
  И в поле "Вес" я ввожу текст "1""#;
    scratch.write("broken.feature", &feature(steps));
    let report = checked(&scratch, "broken.feature");
    assert_eq!(
        findings(&report),
        [
            "3 feature-link error",
            "6 feature-element error",
            "8 feature-column error",
            "14 feature-value error"
        ]
    );
    assert_eq!(report["findings"][1]["details"][0], "Комментарий");
    assert_eq!(
        report["steps"],
        json!({"total": 14, "checked": 6, "without_names": 1, "unfollowed": 6, "unknown": 1})
    );

    for (format, part) in [
        ("sarif", "\"startLine\": 6"),
        ("gitlab", "feature-column"),
        ("junit", "<failure"),
        ("text", "broken.feature:14: error"),
    ] {
        let run = scratch.run(&["features", "check", "broken.feature", "--format", format]);
        assert!(
            run.status == 1 && run.stdout.contains(part),
            "{}",
            run.stdout
        );
    }
    scratch.write("baseline.json", &report.to_string());
    assert_eq!(
        scratch
            .run(&[
                "features",
                "check",
                "broken.feature",
                "--baseline",
                "baseline.json"
            ])
            .status,
        0
    );

    let run = scratch.run(&["run", "broken.feature"]);
    assert!(
        run.status == 2
            && run
                .stderr
                .contains("broken.feature:12:1: `run` has no variables"),
        "{}",
        run.stderr
    );
    scratch.write("own.feature", &feature("И я делаю что-то своё"));
    let run = scratch.run(&["run", "own.feature"]);
    assert!(
        run.stderr
            .contains("own.feature:3:1: `run` does not know this step"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_rename_changes_the_tests_too_and_one_undo_takes_all_back() {
    let scratch = indexed();
    let own = "onecarta_scenario: 1\nsteps:\n  - open_navigation_link: e1cib/data/Документ.РеализацияТоваров\n  - set_field_value: {field_name: Склад, value: Склад}\n";
    scratch.write("tests/own.yaml", own);
    scratch.write(
        "tests/lost.feature",
        &format!(
            "\u{feff}{}",
            feature("И в поле с именем \"Склад\" я ввожу текст \"а\"")
        ),
    );
    let read = |file: &str| std::fs::read_to_string(scratch.path(file)).unwrap();

    // A form that an extension adopts keeps its elements' names.
    std::fs::remove_dir_all(scratch.path("src/extension")).unwrap();
    scratch.run(&["index", "src", "--code"]);

    let usages = scratch.run(&[
        "usages",
        "Документ.РеализацияТоваров.Склад",
        "--tests",
        "tests",
        "--how",
        "test",
        "--json",
    ]);
    let usages: Value = serde_json::from_str(&usages.stdout).unwrap();
    let lines: Vec<_> = usages["usages"]
        .as_array()
        .unwrap()
        .iter()
        .map(|usage| &usage["places"][0]["line"])
        .collect();
    assert_eq!(lines, [13, 4]);

    let element = format!("{FORM}.Элемент.Склад");
    let renamed = scratch.run(&[
        "edit",
        "rename",
        &element,
        "Откуда",
        "--tests",
        "tests",
        "--json",
    ]);
    assert_eq!(renamed.status, 0, "{}", renamed.stdout);
    let renamed: Value = renamed.json();
    assert_eq!(
        read("tests/sale.feature"),
        SALE.replace("'Склад'", "'Откуда'")
    );
    assert_eq!(
        read("tests/own.yaml"),
        own.replace("name: Склад", "name: Откуда")
    );
    let mut uncertain = renamed["uncertain"].as_array().unwrap().iter();
    assert!(uncertain.any(|place| place["file"] == "tests/lost.feature" && place["line"] == 3));

    edit(
        &scratch,
        &[
            "rename",
            "Документ.РеализацияТоваров",
            "Продажа",
            "--tests",
            "tests",
        ],
    );
    assert!(read("tests/sale.feature").contains("\"e1cib/data/Документ.Продажа\""));
    assert!(read("tests/own.yaml").contains("e1cib/data/Документ.Продажа\n"));
    assert_eq!(findings(&checked(&scratch, "tests")), [""; 0]);

    edit(&scratch, &["undo"]);
    edit(&scratch, &["undo"]);
    assert_eq!(
        [read("tests/sale.feature"), read("tests/own.yaml")],
        [SALE, own]
    );
}

#[test]
fn a_recording_is_a_feature_file_that_uses_names_and_passes() {
    let scratch = indexed();
    let seed = demo("../demo-seed.json");
    let mut server = Session::start(&scratch, &["--later-defaults"]);
    let comment = "\"а\" | {б}\\";
    for (tool, arguments) in [
        (
            "start_session",
            json!({"base_url": format!("rehearsal:{seed}"), "client_mode": "thin"}),
        ),
        ("recording_start", json!({"output_dir": "recorded"})),
        (
            "open_navigation_link",
            json!({"navigation_link": "РеализацияТоваров", "open": "new"}),
        ),
        (
            "set_form_fields",
            json!({"values": {"Покупатель": "Ромашка", "Склад": "Основной склад", "Комментарий": comment}}),
        ),
        (
            "expect_value",
            json!({"field_name": "Комментарий", "value": comment}),
        ),
        ("table_add_row", json!({"name": "Товары"})),
        (
            "table_set_row_values",
            json!({"table": "Товары", "values": {"Номенклатура": "Стол", "Количество": 2}}),
        ),
        (
            "expect_row",
            json!({"table": "Товары", "values": {"Количество": 2}}),
        ),
        ("click_button", json!({"name": "Провести"})),
    ] {
        assert!(server.call(tool, arguments)["error"].is_null(), "{tool}");
    }
    assert!(server.call("table_rows", json!({"name": "Товары"}))["rows"][0].is_array());
    assert_eq!(server.call("ui_tree", json!({}))["format"], "outline");
    let file = server.call("recording_stop", json!({}))["feature"]
        .as_str()
        .unwrap()
        .to_owned();
    let text = std::fs::read_to_string(scratch.path(&file)).unwrap();
    assert!(
        text.contains(
            "И из выпадающего списка с именем \"Контрагент\" я выбираю по строке \"Ромашка\""
        ),
        "{text}"
    );
    let report = checked(&scratch, &file);
    assert_eq!(findings(&report), [""; 0]);
    assert_eq!(
        report["steps"]["checked"], report["steps"]["total"],
        "{text}"
    );
    let run = scratch.run(&["run", &file, "--seed", &seed]);
    assert!(
        run.stdout.contains("1 passed"),
        "{}{}{text}",
        run.stdout,
        run.stderr
    );
}

const ADDING: &str = r#"
&НаСервере
Процедура Достроить()
	Ценообразование.ДобавитьПоле(ЭтотОбъект, "Скидка");
	Для Номер = 1 По 3 Цикл
		Элементы.Добавить("Печать" + Номер, Тип("КнопкаФормы"));
	КонецЦикла;
	Элементы.НадписьДолг.Видимость = Истина;
	Элементы.Всего.СписокВыбора.Добавить(0, "Даром");
КонецПроцедуры
"#;

const HELPER: &str = r#"Процедура ДобавитьПоле(Форма, Имя) Экспорт
	Поле = Форма.Элементы.Добавить("Поле" + Имя, Тип("ПолеФормы"));
КонецПроцедуры
"#;

#[test]
fn what_code_may_add_is_a_warning_and_what_it_names_is_known() {
    let scratch = indexed();
    scratch.write("helper.bsl", HELPER);
    edit(
        &scratch,
        &[
            "method",
            "ОбщийМодуль.Ценообразование.ДобавитьПоле",
            "helper.bsl",
        ],
    );
    let module = std::fs::read_to_string(scratch.path(MODULE)).unwrap();
    scratch.write(MODULE, &(module + ADDING));
    scratch.run(&["index", "src", "--code"]);
    let outcome = |step: &str| {
        let start = "onecarta_scenario: 1\nsteps:\n- open_navigation_link: e1cib/data/Документ.РеализацияТоваров";
        scratch.write("one.yaml", &format!("{start}\n- {step}\n"));
        let run = scratch.run(&["run", "one.yaml", "--check", "--json"]);
        let results: Value = serde_json::from_str(&run.stdout).unwrap();
        let count = |key: &str| results["scenarios"][0][key].as_array().map_or(0, Vec::len);
        (count("findings"), count("warnings"))
    };
    assert_eq!(
        outcome("set_field_value: {field_name: ПолеСкидка, value: 1}"),
        (0, 0)
    );
    assert_eq!(
        outcome("set_field_value: {field_name: ПолеНаценка, value: 1}"),
        (1, 0)
    );
    assert_eq!(outcome("click_button: {name: Печать2}"), (0, 1));
    assert_eq!(
        outcome("click_button: {name: ФормаЗаполнитьСкидки}"),
        (1, 0)
    );
    assert_eq!(
        outcome("set_field_value: {field_name: Всего, value: Даром}"),
        (0, 2)
    );
    assert_eq!(
        outcome("table_set_field: {table: Товары, field: Цена, value: Даром}"),
        (1, 0)
    );
    assert_eq!(outcome("decoration_click: {name: НадписьДолг}"), (0, 0));
    let run = scratch.run(&["run", "one.yaml"]);
    assert!(!run.stdout.contains("hidden"), "{}", run.stdout);

    // Without the base's modules, nothing is certain of a form that has handlers.
    std::fs::remove_dir_all(scratch.path(".onecarta")).unwrap();
    scratch.run(&["index", "src"]);
    assert_eq!(
        outcome("set_field_value: {field_name: ПолеНаценка, value: 1}"),
        (0, 1)
    );
}

#[test]
fn a_handlers_plain_posting_and_close_are_rehearsed_and_a_conditional_write_is_not() {
    let scratch = indexed();
    let posting = "П = Новый Структура(\"РежимЗаписи\", РежимЗаписиДокумента.Проведение);\nЕсли Записать(П) Тогда Закрыть(); КонецЕсли;";
    for (command, body) in [
        ("Готово", posting),
        (
            "НаПочту",
            "Если Модифицированность Тогда Записать(); КонецЕсли;",
        ),
    ] {
        edit(
            &scratch,
            &[
                "add",
                &format!("{FORM}.Команда.{command}"),
                &format!("Action={command}"),
            ],
        );
        edit(
            &scratch,
            &[
                "add",
                &format!("{FORM}.Элемент.{command}"),
                &format!("CommandName={command}"),
            ],
        );
        scratch.write(
            "method.bsl",
            &format!("&НаКлиенте\nПроцедура {command}(Команда)\n{body}\nКонецПроцедуры\n"),
        );
        edit(
            &scratch,
            &["method", &format!("{FORM}.{command}"), "method.bsl"],
        );
    }
    let steps = "- open_navigation_link: e1cib/data/Документ.РеализацияТоваров
- click_button: НаПочту
- expect_message: nothing has happened
- click_button: Готово
- expect_message: Поле \"Покупатель\" не заполнено
- set_form_fields: {values: {Контрагент: Ромашка, Склад: Основной склад, Комментарий: Наша}}
- table_add_row: Товары
- table_set_row_values: {table: Товары, values: {Номенклатура: Стол, Количество: 2}}
- click_button: Готово
- expect_message: it has inferred a posting and a close
- expect_window: {title: rehearsal}";
    scratch.write(
        "one.yaml",
        &format!("onecarta_scenario: 1\nsteps:\n{steps}\n"),
    );
    let run = scratch.run(&["run", "one.yaml", "--seed", &demo("../demo-seed.json")]);
    assert!(
        run.stdout.contains("1 passed"),
        "{}{}",
        run.stdout,
        run.stderr
    );
}
