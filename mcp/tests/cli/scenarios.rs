//! `run` and `smoke`.

use serde_json::json;

use crate::stdio::Session;
use crate::{Scratch, demo};

const ITEM: &str = "src/base/Catalogs/Контрагенты.xml";
const FORM: &str = "src/base/Catalogs/Контрагенты/Forms/ФормаЭлемента/Ext/Form.xml";

fn scenario(steps: &str) -> String {
    format!("onecarta_scenario: 1\nsteps:\n{steps}\n")
}

#[test]
fn a_recording_replays_and_a_renamed_field_fails_its_step_with_the_new_name() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    scratch.run(&["index", "src"]);
    scratch.run(&["pack", "before.pack"]);
    let mut server = Session::start(&scratch, &[]);
    for (tool, arguments) in [
        (
            "start_session",
            json!({"base_url": format!("rehearsal:{}", demo("../demo-seed.json"))}),
        ),
        ("recording_start", json!({"output_dir": "tests"})),
        (
            "open_navigation_link",
            json!({"navigation_link": "Контрагенты", "open": "new"}),
        ),
        (
            "set_field_value",
            json!({"field_name": "Наименование", "value": "Ромашка"}),
        ),
        (
            "set_field_value",
            json!({"field_name": "ИНН", "value": "0077"}),
        ),
        ("click_button", json!({"name": "Записать и закрыть"})),
        (
            "open_navigation_link",
            json!({"navigation_link": "Контрагенты"}),
        ),
        (
            "expect_row",
            json!({"values": {"Наименование": "Ромашка плюс"}}),
        ),
        // It ends the recording too.
        ("stop_session", json!({})),
    ] {
        assert!(server.call(tool, arguments)["error"].is_null(), "{tool}");
    }
    scratch.write(
        "tests/other.yml",
        &scenario("- open_navigation_link: Склады\n- expect_row: {text: Основной}"),
    );
    let run = scratch.run(&["run", "tests"]);
    assert!(
        run.status == 0
            && run
                .stdout
                .contains("2 passed, 0 failed, 0 skipped, in a rehearsal"),
        "{}{}",
        run.stdout,
        run.stderr
    );
    assert!(
        scratch.path("build/recordings/run/recording.pdf").is_file()
            && scratch.path("build/recordings/run/junit.xml").is_file()
    );

    let check = || {
        scratch
            .run(&[
                "run",
                "tests",
                "--check",
                "--source",
                "src",
                "--changed-since",
                "before.pack",
                "--json",
            ])
            .json()
    };
    assert_eq!(check()["skipped"], 2);
    scratch.edit(ITEM, "<Name>ИНН</Name>", "<Name>НалоговыйНомер</Name>");
    let finding = json!({"step": 3, "line": 7, "column": 5, "suggestions": ["НалоговыйНомер"]});
    let expected = json!({"failed": 1, "skipped": 1, "scenarios": [{"findings": [finding]}]});
    assert!(
        onecarta_driver::named::has(&check(), &expected),
        "{}",
        check()
    );
    scratch.edit(FORM, "Объект.ИНН", "Объект.НалоговыйНомер");
    assert_eq!(check()["passed"], 1);
    scratch.edit(FORM, r#"name="ИНН""#, r#"name="НалоговыйНомер""#);
    scratch.edit(ITEM, "<v8:content>ИНН<", "<v8:content>Налоговый номер<");
    assert!(
        onecarta_driver::named::has(&check(), &expected),
        "{}",
        check()
    );
    let run = scratch.run(&["run", "tests/scenario.yaml", "--junit", "out/junit.xml"]);
    assert!(
        run.status == 1
            && run.stdout.contains("scenario.yaml:7:5: step 3")
            && !scratch.path("build/recordings/run/2").exists(),
        "{}",
        run.stdout
    );
    assert!(
        std::fs::read_to_string(scratch.path("out/junit.xml"))
            .unwrap()
            .contains(r#"tests="1" failures="1""#)
    );
}

#[test]
fn a_wrong_scenario_is_refused_with_its_place_before_anything_runs() {
    let scratch = Scratch::with_demo();
    scratch.write("good.yaml", &scenario("- open_navigation_link: Склады"));
    for (text, place, words) in [
        (
            scenario("- save_form\n- clik_button: Да"),
            "4:3",
            "click_button",
        ),
        (
            scenario("- set_field_value: {field_nam: А, value: 1}"),
            "3:21",
            "field_name",
        ),
        (
            scenario("- set_field_value: А"),
            "3:3",
            "missing field `value`",
        ),
        (
            scenario("- table_rows: {limit: много}"),
            "3:23",
            "whole number",
        ),
        (
            scenario("- set_field_value:\n  value: 1"),
            "4:3",
            "further in",
        ),
        (
            scenario("- {save_form: , close_form: }"),
            "3:17",
            "one tool",
        ),
        (
            scenario("- expect_message: {text: а, text: б}"),
            "3:29",
            "twice",
        ),
        (scenario("- expect_message: [а"), "3:19", "not YAML"),
        (scenario("  []"), "1:1", "no steps"),
        ("onecarta_scenario: 2".to_owned(), "1:20", "update onecarta"),
    ] {
        scratch.write("wrong.yaml", &text);
        let run = scratch.run(&["run", "good.yaml", "wrong.yaml"]);
        assert!(
            run.status == 2
                && run.stderr.contains(&format!("wrong.yaml:{place}: "))
                && run.stderr.contains(words),
            "{text}{}",
            run.stderr
        );
    }
    assert!(!scratch.path("build").exists());
}

#[test]
fn a_failing_step_is_reported_and_an_editor_s_encoding_changes_nothing() {
    let scratch = Scratch::with_demo();
    scratch.write("out/mine.txt", "mine");
    let steps = "- open_navigation_link: {navigation_link: Склады, open: new} # новый\n\
                 - save_form:\n  fails: true\n- expect_message: Наименование\n- save_form";
    let text = format!("\u{feff}{}", scenario(steps).replace('\n', "\r\n"));
    for bytes in [
        text.clone().into_bytes(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        std::fs::write(scratch.path("a.yaml"), bytes).unwrap();
        let run = scratch.run(&["run", "a.yaml", "--output", "out"]);
        assert!(
            run.status == 1
                && run
                    .stdout
                    .contains("a.yaml:7:3: step 4, save_form: `saved` is false"),
            "{}{}",
            run.stdout,
            run.stderr
        );
    }
    assert!(
        ["mine.txt", "2/recording.html", "3/manifest.json"]
            .iter()
            .all(|file| scratch.path("out").join(file).is_file())
    );
    std::fs::remove_file(scratch.path("out/2/recording.html")).unwrap();
    assert_eq!(
        scratch.run(&["report", "out/2", "--json"]).json()["failures"],
        1
    );
}

#[test]
fn smoke_opens_what_is_asked_for() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    let smoke = |arguments: &[&str]| {
        scratch
            .run(&[&["smoke", "--source", "src", "--json"], arguments].concat())
            .json()
    };
    let names = |arguments: &[&str]| -> Vec<String> {
        smoke(arguments)["scenarios"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| case["name"].as_str().unwrap().to_owned())
            .collect()
    };
    let all = smoke(&[]);
    let stock = names(&["--subsystem", "Склад"]);
    assert!(
        all["failed"] == 0 && all["passed"].as_u64() > Some(stock.len() as u64),
        "{all}"
    );
    assert!(stock.contains(&"e1cib/app/Отчет.ОстаткиТоваров".to_owned()));
    smoke(&["--save", "smoke.yaml"]);
    assert_eq!(scratch.run(&["run", "smoke.yaml", "--check"]).status, 0);
    scratch.edit(ITEM, "<v8:content>ИНН<", "<v8:content>Номер<");
    assert_eq!(
        names(&["--changed-since", &demo("designer")]),
        [
            "e1cib/list/Справочник.Контрагенты",
            "e1cib/data/Справочник.Контрагенты"
        ]
    );
}

const NEW_SALE: &str =
    "open_navigation_link: {navigation_link: Документ.РеализацияТоваров, open: new}";

fn write_steps(scratch: &Scratch, steps: &[&str]) {
    let steps: String = steps.iter().map(|step| format!("  - {step}\n")).collect();
    scratch.write("s.yaml", &format!("onecarta_scenario: 1\nsteps:\n{steps}"));
}

#[test]
fn a_step_that_proves_nothing_does_not_pass() {
    let scratch = Scratch::with_demo();
    let row = [
        NEW_SALE,
        "table_add_row: Товары",
        "table_set_field: {table: Товары, field: Цена, value: 1200.5}",
    ];
    for (start, last, status) in [
        (&row[..], "expect_row: {text: 1200}", 0),
        (&row, "expect_row: {text: 1200, absent: true}", 1),
        (
            &row,
            "expect_row: {values: {Количество: abc}, absent: true}",
            1,
        ),
        (&row, "expect_row: {values: }", 2),
        (
            &["open_navigation_link: Документ.РеализацияТоваров"],
            "table_toggle_delete_mark: {}",
            1,
        ),
    ] {
        write_steps(&scratch, &[start, &[last]].concat());
        assert_eq!(scratch.run(&["run", "s.yaml"]).status, status, "{last}");
    }
    write_steps(&scratch, &["expect_window: {}"]);
    assert_eq!(scratch.run(&["run", "s.yaml", "--check"]).status, 1);
    assert_eq!(
        scratch.run(&["run", "s.yaml", "--junit", "s.yaml"]).status,
        2
    );
}

#[test]
fn a_secret_is_masked_when_it_is_cut_and_in_later_steps() {
    let scratch = Scratch::with_demo();
    let open = "open_navigation_link: {navigation_link: Справочник.Контрагенты, open: new}";
    for field in ["ИНН", "Наименование"] {
        let set =
            format!("set_field_value: {{field_name: {field}, value: \"${{ONECARTA_SECRET_A}}\"}}");
        write_steps(
            &scratch,
            &[
                open,
                &set,
                "expect_value: {field_name: Наименование, value: x}",
            ],
        );
        let run = crate::Run::of(
            scratch
                .command(&["run", "s.yaml", "--output", field])
                .env("ONECARTA_SECRET_A", "Hunter2SecretLong"),
        );
        let journal = std::fs::read_to_string(scratch.path(field).join("journal.jsonl")).unwrap();
        assert!(run.status == 1 && !(run.stdout + &journal).contains("Hunter2"));
    }
}

#[test]
fn calls_that_failed_halfway_are_recorded_so_that_the_rest_replays() {
    let scratch = Scratch::with_demo();
    let mut server = Session::start(&scratch, &[]);
    for (tool, arguments) in [
        ("start_session", json!({"base_url": "rehearsal:"})),
        ("recording_start", json!({"output_dir": "r"})),
        (
            "open_navigation_link",
            json!({"navigation_link": "Документ.РеализацияТоваров", "open": "new"}),
        ),
        (
            "set_form_fields",
            json!({"values": {"Склад": "Основной склад", "Нет": "1"}}),
        ),
        ("choose_field_first_row", json!({"field_name": "Договор"})),
        ("close_form", json!({})),
        ("table_add_row", json!({"name": "Товары"})),
        (
            "table_set_row_values",
            json!({"table": "Товары", "values": {"Количество": 3, "Номенклатура": "Стул"}}),
        ),
        (
            "expect_row",
            json!({"table": "Товары", "values": {"Количество": 3}}),
        ),
        ("recording_stop", json!({})),
    ] {
        server.call(tool, arguments);
    }
    let run = scratch.run(&["run", "r/scenario.yaml"]);
    let scenario = std::fs::read_to_string(scratch.path("r/scenario.yaml")).unwrap();
    assert!(
        run.status == 0 && scenario.matches("fails: true").count() >= 3,
        "{}{}{scenario}",
        run.stdout,
        run.stderr
    );
}
