//! A manager or a client that dies, hangs or answers late.

use std::time::Duration;

use onecarta_driver::rehearsal::Manner;
use onecarta_driver::seam::{Method, Property};
use onecarta_driver::session::Settings;
use onecarta_harness::{Accident, Mishap};
use serde_json::json;

use crate::support::*;

fn with(after: Method, accident: Accident) -> Ui {
    let mut ui = Setup {
        is_bridged: true,
        mishap: Some(Mishap { after, accident }),
        ..Setup::on(&DEMO)
    }
    .start();
    ui.open("e1cib/data/Справочник.Склады");
    ui.set("Наименование", "Новый", "Новый");
    ui
}

fn fails(code: &str) -> serde_json::Value {
    json!({"error": {"code": code}})
}

#[test]
fn a_lost_answer_to_a_change_is_in_doubt_and_the_change_is_not_sent_again() {
    let mut ui = with(Method::Click, Accident::Disconnects);
    let changes = ui.counts().changes;
    ui.expect(
        "click_button",
        json!({"name": "ФормаЗаписатьИЗакрыть"}),
        fails("in_doubt"),
    );
    assert_eq!(ui.counts().changes, changes + 1);
    // The manager has called again by itself.
    ui.open("e1cib/list/Справочник.Склады");
    assert_eq!(ui.column("", "Наименование"), ["Основной склад", "Новый"]);
}

#[test]
fn a_manager_that_dies_is_said_to_be_gone() {
    let mut ui = with(Method::CurrentModified, Accident::Dies);
    ui.expect("form_state", json!({}), fails("unavailable"));
    ui.session.settings.timeout = Duration::from_millis(100);
    ui.refuses(
        "save_form",
        json!({}),
        "unavailable",
        "no test manager is connected",
    );
    ui.expect(
        "client_busy_status",
        json!({"probe_timeout": 1}),
        json!({"responsive": false, "busy": "unknown", "reason": "bridge_not_connected"}),
    );
}

#[test]
fn nothing_is_queued_behind_a_late_answer_and_that_answer_is_dropped() {
    let mut ui = with(
        Method::Click,
        Accident::AnswersAfter(Duration::from_secs(5)),
    );
    ui.expect(
        "click_button",
        json!({"name": "ФормаЗаписать", "watchdog_timeout": 1}),
        fails("in_doubt"),
    );
    ui.session.settings.timeout = Duration::from_millis(100);
    ui.refuses("close_form", json!({}), "timeout", "still busy");
    ui.expect(
        "client_busy_status",
        json!({"probe_timeout": 1}),
        json!({"busy": true, "reason": "bridge_probe_timeout"}),
    );
    ui.expect(
        "wait_client_idle",
        json!({"interval": 1}),
        json!({"idle": true, "status": {"active_window": {"title": "Новый (Склады)"}}}),
    );
    ui.session.settings.timeout = Settings::default().timeout;
    ui.expect("form_state", json!({}), json!({"modified": false}));
}

#[test]
fn a_late_answer_to_a_look_is_only_a_timeout() {
    let mut ui = with(
        Method::CurrentModified,
        Accident::AnswersAfter(Duration::from_secs(60)),
    );
    ui.session.settings.timeout = Duration::from_secs(1);
    ui.refuses(
        "form_state",
        json!({}),
        "timeout",
        "did not answer within 1 s",
    );
}

#[test]
fn a_client_that_dies_is_in_doubt_only_under_a_change() {
    let dying = |method| Setup {
        manner: Manner {
            dies_at: Some(method),
            ..Manner::default()
        },
        ..Setup::on(&DEMO)
    };
    dying(Method::Click).everywhere(|ui| {
        ui.open(SALE);
        ui.expect("save_form", json!({}), fails("in_doubt"));
        ui.refuses(
            "active_window",
            json!({}),
            "unavailable",
            "no test client answers at localhost:1538",
        );
    });
    dying(Method::CurrentModified).everywhere(|ui| {
        ui.open(SALE);
        ui.refuses("form_state", json!({}), "unavailable", "has ended");
    });
}

#[test]
fn a_client_that_another_manager_holds_is_reported_at_once() {
    Setup {
        manner: Manner {
            is_held: true,
            ..Manner::default()
        },
        ..Setup::on(&DEMO)
    }
    .everywhere(|ui| {
        ui.refuses(
            "active_window",
            json!({}),
            "unavailable",
            "another test manager holds",
        );
        assert_eq!(ui.counts().calls, 1);
    });
}

#[test]
fn a_client_that_is_slow_to_start_is_waited_for_with_progress() {
    struct Counting(std::sync::atomic::AtomicUsize);
    impl onecarta_driver::session::Caller for Counting {
        fn waiting(&self, _: &str) {
            self.0.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        }
    }
    // At two attempts a second, that is 40 seconds.
    Setup {
        manner: Manner {
            slow_start: 80,
            ..Manner::default()
        },
        ..Setup::on(&DEMO)
    }
    .everywhere(|ui| {
        let caller = std::sync::Arc::new(Counting(0.into()));
        ui.session
            .perform(
                onecarta_driver::actions::forms::FormState {},
                true,
                caller.clone(),
            )
            .unwrap();
        assert_eq!(caller.0.load(std::sync::atomic::Ordering::Relaxed), 80);
    });
}

#[test]
fn an_element_that_will_not_tell_its_state_costs_neither_the_tree_nor_an_action() {
    for method in [
        Method::CurrentVisible,
        Method::CurrentEnable,
        Method::CurrentReadOnly,
        Method::GetCurrentPage,
        Method::GetParent,
    ] {
        Setup {
            manner: Manner {
                refuses: Some(method),
                ..Manner::default()
            },
            ..Setup::on(&LABORATORY)
        }
        .everywhere(|ui| {
            ui.open(LAB);
            ui.set("Имя", "Анна", "Анна");
            ui.expect(
                "ui_tree",
                json!({"name": "Имя", "profile": "data"}),
                json!({"objects": [{"data": "Анна"}]}),
            );
        });
    }
}

#[test]
fn a_property_that_cannot_be_read_costs_only_its_own_element_and_the_tree_says_so() {
    for property in [Property::TitleText, Property::Name] {
        Setup {
            manner: Manner {
                hides: Some(property),
                ..Manner::default()
            },
            ..Setup::on(&LABORATORY)
        }
        .everywhere(|ui| {
            ui.open(LAB);
            ui.expect(
                "ui_tree",
                json!({"name": "Имя"}),
                json!({"objects": [{"name": "Имя", "incomplete": null}]}),
            );
            let tree = ui
                .call("ui_tree", json!({"profile": "diagnostic"}))
                .to_string();
            assert!(tree.contains(r#""incomplete":true"#), "{tree}");
        });
    }
}
