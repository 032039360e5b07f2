//! The driver makes the click that reaches the breakpoint.

use serde_json::json;

use super::super::{Machine, expect, message, ok};
use super::{COMMON_FILE, FORM_FILE, place};

const LINK: &str = "e1cib/app/Обработка.ЗагрузкаЦен";

#[test]
#[ignore = "needs Xvfb"]
fn a_click_answers_that_it_has_stopped_outlasts_its_time_limit_and_finishes_after_continue() {
    let machine = Machine::debuggable();
    machine.write(
        "src/base/Ext/ManagedApplicationModule.bsl",
        "Процедура ПриНачалеРаботыСистемы()\n\tА = Ценообразование.Доля(1, 1);\nКонецПроцедуры",
    );
    machine.done("deploy");
    let mut server = machine.serve(&["--allow-deploy"], &[("ONEC_MCP_REQUEST_TIMEOUT", "3")]);
    ok(server.call("debug_start", json!({"base": "dev"})));
    ok(server.call(
        "debug_set_breakpoint",
        json!({"method": "Ценообразование.Доля"}),
    ));
    ok(server.call("debug_stop_on_errors", json!({"mode": "note"})));
    expect(
        server.call("start_session", json!({"base_url": "dev", "debug": true})),
        json!({"target_connection_mode": "/F"}),
    );
    ok(server.call(
        "open_navigation_link",
        json!({"navigation_link": LINK, "open": "new"}),
    ));

    let clicked = server.call("click_button", json!({"name": "Загрузить"}));
    assert_eq!(
        clicked["stopped_at"],
        format!("stopped at ОбщийМодуль.Ценообразование.Доля ({COMMON_FILE}:18)")
    );
    assert_eq!(place(&clicked), "breakpoint Доля:18 Загрузить:14");
    assert!(
        message(&server.call("active_window", json!({}))).contains("call debug_continue first")
    );
    std::thread::sleep(std::time::Duration::from_millis(3300));

    let went_on = server.call("debug_continue", json!({"wait_seconds": 60}));
    assert!(
        went_on["log"][0]
            .as_str()
            .unwrap()
            .contains("the session was still starting"),
        "{went_on}"
    );
    let stack = json!([format!(
        "Обработка.ЗагрузкаЦен.Форма.Форма.Модуль.Загрузить ({FORM_FILE}:14)"
    )]);
    expect(
        went_on,
        json!({"finished": [{"tool": "click_button", "result": {"client_diagnostics": {"modal_text": "Деление на 0", "error_stack": stack}}}]}),
    );
    server.call("stop_session", json!({}));
    server.call("debug_stop", json!({}));

    // A session's own debugger ends with it, even at a stop.
    ok(server.call("start_session", json!({"base_url": "dev", "debug": true})));
    ok(server.call(
        "debug_set_breakpoint",
        json!({"method": "Ценообразование.Итог"}),
    ));
    ok(server.call(
        "open_navigation_link",
        json!({"navigation_link": LINK, "open": "new"}),
    ));
    assert!(server.call("click_button", json!({"name": "Загрузить"}))["stopped_at"].is_string());
    server.call("stop_session", json!({}));
    machine.assert_clean();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_scenario_s_report_has_the_stack_of_an_error() {
    let machine = Machine::debuggable();
    machine.write("a.yaml", &format!("onecarta_scenario: 1\nsteps:\n- open_navigation_link: {{navigation_link: {LINK}, open: new}}\n- click_button: {{name: Загрузить}}"));
    let stack =
        format!("raised in ОбщийМодуль.Ценообразование.Доля ({COMMON_FILE}:18), called from");
    machine.fails("run a.yaml --base dev --debug", &stack);
    let report = machine
        .files("build/recordings/run")
        .into_iter()
        .find(|(name, _)| name.ends_with(".html"))
        .unwrap()
        .1;
    assert!(String::from_utf8(report).unwrap().contains(&stack));
    machine.assert_clean();
}
