//! Assertions, evidence, and the scenario of a recording.

use std::path::Path;
use std::sync::Arc;

use onecarta_driver::evidence::write_reports;
use onecarta_driver::scenario::Scenario;
use onecarta_driver::session::Caller;
use serde_json::{Value, json};

use crate::support::*;

fn text(file: &Value) -> String {
    std::fs::read_to_string(file.as_str().unwrap()).unwrap()
}

#[test]
fn an_assertion_fails_when_it_does_not_hold_and_when_it_cannot_be_evaluated() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open(SALE);
        ui.set("Дата", "2026-03-01 12:00", "01.03.2026 12:00:00");
        ui.click("ФормаПровести");
        for (tool, arguments, code) in [
            ("expect_message", json!({"text": "покупатель"}), ""),
            (
                "expect_message",
                json!({"text": "Покупатель", "absent": true}),
                "mismatch",
            ),
            ("expect_message", json!({"text": "Проведен"}), "mismatch"),
            (
                "expect_value",
                json!({"field_name": "Дата", "value": "2026-03-01 12:00"}),
                "",
            ),
            (
                "expect_value",
                json!({"field_name": "Дата", "value": "2026-03-02"}),
                "mismatch",
            ),
            (
                "expect_value",
                json!({"field_name": "Нет", "value": ""}),
                "not_found",
            ),
            ("expect_row", json!({"table": "Товары"}), "mismatch"),
            ("expect_row", json!({"table": "Товары", "absent": true}), ""),
            (
                "expect_row",
                json!({"table": "Услуги", "absent": true}),
                "not_found",
            ),
            (
                "expect_row",
                json!({"values": {"Цвет": "а"}, "absent": true}),
                "invalid_argument",
            ),
            (
                "expect_window",
                json!({"form": "Документ.РеализацияТоваров.ФормаОбъекта", "title": "создание"}),
                "",
            ),
            ("expect_window", json!({"title": "Склады"}), "mismatch"),
        ] {
            ui.expect(
                tool,
                arguments,
                if code.is_empty() {
                    json!({"passed": true})
                } else {
                    json!({"error": {"code": code}})
                },
            );
        }
        ui.add_row("Товары");
        ui.set_cell(
            "Товары",
            "Номенклатура",
            "Стол письменный",
            "Стол письменный",
        );
        ui.set_cell("Товары", "Цена", "1200.5", "1\u{a0}200,50");
        ui.expect(
            "expect_row",
            json!({"values": {"Цена": 1200.5, "Номенклатура": "стол письменный"}}),
            json!({"passed": true}),
        );
        ui.expect(
            "expect_row",
            json!({"values": {"Номенклатура": "Стол"}}),
            json!({"error": {"code": "mismatch"}}),
        );
        ui.expect(
            "expect_message",
            json!({"absent": true}),
            json!({"passed": true}),
        );
    });
}

#[test]
fn a_recording_through_the_bridge_gives_reports_and_a_scenario_that_replays_there() {
    let setup = Setup {
        is_bridged: true,
        ..Setup::on(&DEMO)
    };
    let mut ui = setup.clone().start();
    let folder = ui.folder.path().join("out");
    ui.expect(
        "recording_capture",
        json!({"action": "рано"}),
        json!({"active": false}),
    );
    ui.expect(
        "recording_start",
        json!({"output_dir": folder, "title": "Продажа <b>"}),
        json!({"active": true}),
    );
    ui.open("e1cib/list/Документ.РеализацияТоваров");
    ui.click("Создать");
    ui.call("click_button", json!({"name": "Провести и закрыть"}));
    ui.call("set_field_value", json!({"field_name": "Нет", "value": 1}));
    ui.call(
        "set_form_fields",
        json!({"values": r#"{"Покупатель": "Ромашка", "Склад": "Основной склад"}"#}),
    );
    ui.set(
        "Комментарий",
        "<script>alert(1)</script>",
        "<script>alert(1)</script>",
    );
    ui.add_row("Товары");
    ui.expect(
        "table_edit",
        json!({"action": "state"}),
        json!({"editing": true}),
    );
    ui.call(
        "table_set_row_values",
        json!({"table": "Товары", "values": {"Номенклатура": "Стол", "Количество": "007"}}),
    );
    ui.call("field_info", json!({"field_name": "Покупатель"}));
    ui.expect(
        "recording_capture",
        json!({"action": "../вид", "note": "Перед проведением"}),
        json!({"index": 11, "frame": "frames/011_.png"}),
    );
    ui.click("Провести и закрыть");
    ui.call("table_find_row", json!({"text": "Ромашка"}));

    // What a crash would leave.
    let crashed = ui.folder.path().join("crashed");
    std::fs::create_dir(&crashed).unwrap();
    std::fs::write(
        crashed.join("journal.jsonl"),
        std::fs::read_to_string(folder.join("journal.jsonl")).unwrap() + "{\"event\": {\"ind",
    )
    .unwrap();
    assert_eq!(write_reports(&crashed).unwrap().events, 13);

    let files = ui.expect(
        "recording_stop",
        json!({}),
        json!({"active": false, "events": 13, "failures": 2}),
    );
    let manifest: Value = serde_json::from_str(&text(&files["manifest"])).unwrap();
    let failed = json!({"index": 3, "failed": true, "messages": ["Поле \"Покупатель\" не заполнено"], "frame": "frames/003_click_button.png"});
    assert!(
        has(
            &manifest,
            &json!({"meta": {"rehearsal": true}, "events": [failed, {"index": 4, "failed": true}]})
        ),
        "{manifest}"
    );
    let html = text(&files["html"]);
    assert!(
        !html.contains("<script")
            && !html.contains("<b>")
            && html.matches("data:image/png").count() == 13
            && html.matches("Rehearsal: a model").count() > 13
    );
    assert!(
        std::fs::read(files["pdf"].as_str().unwrap())
            .unwrap()
            .starts_with(b"%PDF")
    );

    let yaml = text(&files["scenario"]);
    for line in [
        "- click_button: ФормаСоздать",
        "{Контрагент: Ромашка, Склад: Основной склад}",
        "ТоварыКоличество: 007}",
        "fails: true",
        "- expect_value: {field_name: Контрагент,",
    ] {
        assert!(yaml.contains(line), "{yaml}\nlacks {line}");
    }
    let scenario = Scenario::read(Path::new(files["scenario"].as_str().unwrap())).unwrap();
    let caller: Arc<dyn Caller> = Arc::new(());
    let checked = scenario.check(&DEMO.snapshot());
    assert!(
        checked.findings.is_empty() && checked.unchecked.is_empty(),
        "{:?} {:?}",
        checked.findings,
        checked.unchecked
    );
    assert_eq!(
        scenario
            .replay(&mut setup.clone().start().session, &caller)
            .map(|finding| finding.message),
        None
    );
    let finding = scenario
        .replay(
            &mut Setup {
                seed: json!({}),
                ..setup
            }
            .start()
            .session,
            &caller,
        )
        .unwrap();
    assert!(
        finding.tool == "set_form_fields" && finding.message.contains("Ромашка"),
        "{finding:?}"
    );

    ui.expect(
        "recording_start",
        json!({"output_dir": folder}),
        json!({"output_dir": folder.join("2")}),
    );
    assert_eq!(text(&files["scenario"]), yaml);
}

#[test]
fn no_password_is_recorded() {
    let mut ui = Setup::on(&LABORATORY).start();
    let folder = ui.folder.path().join("out");
    ui.call("recording_start", json!({"output_dir": folder}));
    ui.open(LAB);
    ui.set("Пароль", "hunter2", "*******");
    ui.call(
        "set_field_value",
        json!({"field_name": "Новый пароль", "value": 987654}),
    );
    ui.call(
        "set_form_fields",
        json!({"values": r#"{"Пароль": "swordfish"}"#}),
    );
    let files = ui.call("recording_stop", json!({}));
    let all = ["manifest", "html", "scenario"]
        .map(|key| text(&files[key]))
        .concat()
        + &text(&json!(folder.join("journal.jsonl")));
    assert!(
        ["hunter2", "987654", "swordfish"]
            .iter()
            .all(|secret| !all.contains(secret))
            && all.contains("${ONECARTA_SECRET_1}")
    );
    let missing = Scenario::read(&folder.join("scenario.yaml"))
        .unwrap()
        .missing_secret()
        .unwrap();
    assert!(missing.step == 2 && missing.message.contains("ONECARTA_SECRET_1"));
}
