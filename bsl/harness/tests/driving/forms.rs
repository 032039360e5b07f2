//! The groups `forms`, `commands`, `metadata` and `diagnostics`.

use std::sync::Arc;

use onecarta_driver::actions::waiting::WaitFormClosed;
use onecarta_driver::named::{Visitor, visit_all};
use onecarta_driver::seam::{APPLICATION, Method};
use onecarta_driver::session::{Action, Caller, Settings};
use onecarta_harness::SharedClient;
use serde_json::json;

use crate::support::*;

#[test]
fn every_action_is_called_by_some_test() {
    struct Untested(String, Vec<&'static str>);
    impl Visitor for Untested {
        fn visit<A: Action>(&mut self) {
            if !self.0.contains(&format!("\"{}\",", A::NAME)) {
                self.1.push(A::NAME);
            }
        }
    }
    let files = root().join("bsl/harness/tests/driving").read_dir().unwrap();
    let mut untested = Untested(
        files
            .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
            .collect(),
        Vec::new(),
    );
    visit_all(&mut untested);
    assert_eq!(untested.1, [""; 0]);
}

#[test]
fn the_focus_moves_and_elements_are_found_and_waited_for() {
    Setup::on(&GALLERY).everywhere(|ui| {
        ui.expect("current_element", json!({}), json!({"available": false}));
        ui.open("Обработка.ЗагрузкаЦен");
        ui.expect("activate_field", json!({"field_name": "Первое"}), json!({"activated": true}));
        ui.expect("form_next_element", json!({}), json!({"current_element": {"name": "Второе"}}));
        ui.expect("form_previous_element", json!({}), json!({"current_element": {"name": "Первое"}}));
        ui.expect("focus_object", json!({"name": "Второе"}), json!({"activated": true}));
        ui.expect("current_element", json!({}), json!({"element": {"name": "Второе"}}));
        ui.expect("form_default_button", json!({}), json!({"button": {"name": "Готово"}}));
        ui.expect("wait_object", json!({"title": "нажмите"}), json!({"object": {"name": "Надпись"}}));
        ui.expect("wait_object", json!({"name": "Нет", "timeout": 1}), json!({"reason": "object_not_found"}));

        ui.open("Справочник.Склады");
        ui.expect("get_object", json!({"name": "Втор*", "type": "поле"}), json!({"found": true, "name": "Второе"}));
        ui.expect(
            "get_object",
            json!({"title": "Склады", "type": "window"}),
            json!({"navigation_url": "e1cib/list/Справочник.Склады"}),
        );
        ui.expect("get_object", json!({"name": "Нет"}), json!({"found": false, "name": "Нет"}));
        ui.refuses("get_object", json!({"type": "рычаг"}), "invalid_argument", "no type");
        ui.expect("wait_window", json!({"name": "Обработка.ЗагрузкаЦен.Форма"}), json!({"found": true}));
        ui.expect("wait_window", json!({"title": "Нет", "timeout": 1}), json!({"reason": "window_not_found"}));
        ui.expect(
            "goto_window",
            json!({"action": "back"}),
            json!({"active_window": {"form_name": "Обработка.ЗагрузкаЦен.Форма.Форма"}}),
        );
        ui.expect("goto_window", json!({"action": "next"}), json!({"active_window": {"title": "Склады"}}));
        ui.expect(
            "form_open_settings",
            json!({}),
            json!({"opened": true, "client_diagnostics": {"active_window_title": "Настройка формы"}}),
        );
        ui.click("Отмена");
        ui.expect("goto_window", json!({"action": "home"}), json!({"active_window": {"main": true}}));
    });
}

#[test]
fn a_form_that_closes_meanwhile_ends_the_wait() {
    /// A wait asks it after each look.
    struct Closer(SharedClient, std::sync::atomic::AtomicUsize);
    impl Caller for Closer {
        fn is_cancelled(&self) -> bool {
            if self.1.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == 5 {
                let mut client = self.0.lock();
                let window = client
                    .call(&APPLICATION, Method::GetActiveWindow, &[])
                    .unwrap();
                client.call(&window, Method::Close, &[]).unwrap();
            }
            false
        }
    }
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open("Справочник.Склады");
        ui.expect(
            "wait_form_closed",
            json!({"timeout": 1}),
            json!({"closed": false, "reason": "form_still_open"}),
        );
        let gone = ui
            .session
            .perform(
                WaitFormClosed { timeout: 60 },
                true,
                Arc::new(Closer(ui.client.clone(), 0.into())),
            )
            .unwrap()
            .result;
        assert!(gone.closed && gone.reason.is_none());
    });
}

#[test]
fn groups_collapse_and_labels_and_html_links_are_clicked() {
    Setup::on(&GALLERY).everywhere(|ui| {
        ui.open(LAB);
        ui.expect(
            "group_state",
            json!({"name": "Подробности"}),
            json!({"expanded": false, "вид": "ОбычнаяГруппа"}),
        );
        ui.expect(
            "group_set_expanded",
            json!({"name": "Подробности", "expanded": true}),
            json!({"expanded": true}),
        );
        ui.expect(
            "group_state",
            json!({"name": "Подробности"}),
            json!({"expanded": true}),
        );
        ui.expect(
            "decoration_links",
            json!({"name": "Ссылки"}),
            json!({"links": ["Склады", "справка"]}),
        );
        assert_eq!(
            ui.refuses(
                "decoration_click_link",
                json!({"name": "Ссылки"}),
                "ambiguous",
                "several"
            ),
            json!(["Склады", "справка"])
        );
        ui.expect(
            "decoration_click_link",
            json!({"name": "Ссылки", "presentation": "склад"}),
            json!({"window_title_after": "Склады"}),
        );
        ui.call("close_form", json!({}));
        ui.expect(
            "decoration_click",
            json!({"title": "Нажмите"}),
            json!({"clicked": true, "client_diagnostics": {"has_user_messages": true}}),
        );

        let html = "<p>А &amp; Б</p><a href='x'>первая</a> <a \
                    href='e1cib/list/Справочник.Склады'>вторая</a>";
        ui.expect(
            "html_field_input",
            json!({"field_name": "Страница", "html": html}),
            json!({"set": true}),
        );
        ui.expect(
            "html_field_content",
            json!({"field_name": "Страница", "include_html": true}),
            json!({"text": "А & Б\nпервая вторая", "html": html}),
        );
        ui.expect(
            "html_field_content",
            json!({"field_name": "Страница", "max_chars": 1}),
            json!({"text": "А", "truncated": true}),
        );
        ui.refuses(
            "html_field_click_link",
            json!({"field_name": "Страница", "link_index": 2}),
            "invalid_argument",
            "2 links",
        );
        ui.expect(
            "html_field_click_link",
            json!({"field_name": "Страница", "link": "вторая"}),
            json!({"window_title_after": "Склады"}),
        );
    });
    let mut ui = Setup {
        settings: Settings {
            is_read_only: true,
            ..Settings::default()
        },
        ..Setup::on(&GALLERY)
    }
    .start();
    ui.open(LAB);
    ui.refuses(
        "decoration_click",
        json!({"name": "Надпись"}),
        "refused",
        "read-only",
    );
}

#[test]
fn several_fields_are_set_in_their_order_past_a_failure() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        for values in [
            json!({"Сумма": 5, "Срок": "вчера", "Имя": "Анна"}),
            json!(r#"{"Сумма": 5, "Срок": "вчера", "Имя": "Анна"}"#),
        ] {
            let result = ui.expect(
                "set_form_fields",
                json!({"values": values}),
                json!({"set": false, "count": 3, "failed": [{"field": "Срок"}]}),
            );
            assert_eq!(
                [0, 1].map(|at| &result["results"][at]["verified_value"]),
                ["5,00", "Анна"]
            );
        }
        ui.expect(
            "group_state",
            json!({"name": "Страницы"}),
            json!({"current_page": {"name": "Первая"}, "expanded": null}),
        );
        ui.expect(
            "choose_field_first_row",
            json!({"field_name": "Основание"}),
            json!({"selected": false, "reason": "type_selection_required"}),
        );
        ui.call("close_form", json!({}));
        ui.open(SALE);
        ui.expect(
            "choose_field_first_row",
            json!({"field_name": "Покупатель"}),
            json!({"selected": true, "value": "Ромашка"}),
        );
        ui.open(LAB);

        // The driver never leaves a list open itself.
        let mut client = ui.client.lock();
        let field = client
            .call(
                &APPLICATION,
                Method::FindObject,
                &[Default::default(), Default::default(), "Уровень".into()],
            )
            .unwrap();
        for method in [Method::Activate, Method::OpenDropList] {
            drop(client.call(&field, method, &[]).unwrap());
        }
        drop(client);
        for was_opened in [true, false] {
            ui.expect(
                "field_dropdown_close",
                json!({"field_name": "Уровень"}),
                json!({"closed": true, "was_opened": was_opened}),
            );
        }
    });
}

#[test]
fn a_name_opens_its_list_its_form_or_a_new_item() {
    Setup::on(&DEMO).everywhere(|ui| {
        for (name, open, title) in [
            ("Склады", json!(null), "Склады"),
            ("Catalog.Склады", json!("new"), "Склады (создание)"),
            ("Отчет.ОстаткиТоваров", json!("form"), "Остатки товаров"),
        ] {
            ui.expect(
                "open_navigation_link",
                json!({"navigation_link": name, "open": open}),
                json!({"window_title_after": title}),
            );
        }
        ui.expect(
            "tabular_document_state_display",
            json!({}),
            json!({"state_display": {"visible": true, "text": "Отчет не сформирован."}}),
        );
        ui.click("Сформировать");
        ui.expect(
            "tabular_document_state_display",
            json!({}),
            json!({"state_display": {"visible": false}}),
        );
        ui.refuses(
            "open_navigation_link",
            json!({"navigation_link": "Отчет.ОстаткиТоваров", "open": "new"}),
            "invalid_argument",
            "nothing of that kind",
        );
        ui.open(SALE);
        ui.set("Комментарий", "а", "а");
        ui.expect(
            "close_form",
            json!({"discard": true}),
            json!({"closed": true, "window_title_after": "Остатки товаров"}),
        );
    });
}

#[test]
fn messages_are_dismissed() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open(SALE);
        let mut client = ui.client.lock();
        let button = client
            .call(
                &APPLICATION,
                Method::FindObject,
                &[
                    Default::default(),
                    Default::default(),
                    "ФормаПровести".into(),
                ],
            )
            .unwrap();
        client.call(&button, Method::Click, &[]).unwrap();
        drop(client);
        ui.expect(
            "close_user_messages_panel",
            json!({}),
            json!({"cleared": true}),
        );
        ui.expect(
            "close_user_messages_panel",
            json!({}),
            json!({"closed": true, "cleared": false}),
        );
    });
}

#[test]
fn the_sections_are_read_and_left_closed() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open(SALE);
        ui.expect(
            "window_command_interface",
            json!({}),
            json!({"interface": {"children": [{"children": [{"title": "Продажи"}]}]}}),
        );
        ui.expect(
            "window_command_interface",
            json!({"window_title": "Реализация"}),
            json!({"available": false}),
        );
        ui.expect(
            "command_interface_sections",
            json!({}),
            json!({"sections": [{"title": "Продажи"}, {"title": "Склад"}]}),
        );
        let stock = ui.expect(
            "command_interface_commands",
            json!({"section": "склад"}),
            json!({"commands": [{"path": ["Склад", "Отчеты", "Остатки товаров"]}]}),
        );
        assert!(
            stock["commands"]
                .as_array()
                .unwrap()
                .iter()
                .all(|command| command["path"][0] == "Склад")
        );
        ui.expect(
            "command_interface_commands",
            json!({"section": "Касса"}),
            json!({"reason": "section_not_found", "suggestions": ["Склад"]}),
        );
        let found = ui.call(
            "command_interface_search",
            json!({"query": "остаток товара"}),
        );
        ui.set("Комментарий", "а", "а");
        ui.expect(
            "object_command_panel",
            json!({}),
            json!({"panel": {"children": [{"name": "ФормаПровести"}]}}),
        );
        ui.expect(
            "object_command_panel",
            json!({"name": "Товары", "type": "table"}),
            json!({"panel": {"children": [{"name": "ТоварыДобавить"}]}}),
        );
        ui.expect(
            "object_context_menu",
            json!({"name": "Товары"}),
            json!({"menu": {"children": [{"name": "ТоварыКонтекстноеМенюУдалить"}]}}),
        );
        ui.expect(
            "object_context_menu",
            json!({"name": "Нет"}),
            json!({"reason": "object_not_found"}),
        );
        ui.expect(
            "open_navigation_link",
            json!({"navigation_link": found["matches"][0]["navigation_url"]}),
            json!({"window_title_after": "Остатки товаров"}),
        );
    });
}

#[test]
fn the_metadata_tools_answer_from_the_snapshot() {
    Setup::on(&DEMO).everywhere(|ui| {
        let listed =
            json!({"objects": [{"full_name": "Документ.ПоступлениеТоваров"}], "type_counts": {"Документ": 2}, "truncated": true});
        ui.expect("metadata_objects_from_catalog", json!({"query": "документ.", "max_results": 1}), listed);
        ui.expect("metadata_objects_catalog_cache_clear", json!({}), json!({"cleared": true}));
        ui.expect(
            "configuration_name_version_from_subsystems",
            json!({}),
            json!({"configuration_name": "Торговля", "configuration_version": "1.0.0"}),
        );
        ui.expect(
            "installed_extensions_from_catalog",
            json!({}),
            json!({"extensions": [{"name": "Лояльность"}], "extensions_count": 1}),
        );
        assert_eq!(ui.counts().calls, 0);
    });
    let mut ui = Setup {
        known: None,
        ..Setup::on(&DEMO)
    }
    .start();
    ui.expect(
        "installed_extensions_from_catalog",
        json!({}),
        json!({"found": false, "reason": "metadata_source_unavailable"}),
    );
}

#[test]
fn the_client_s_instruments_keep_their_state() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.expect(
            "action_timeout",
            json!({"seconds": 30}),
            json!({"seconds": 30}),
        );
        ui.expect("action_timeout", json!({}), json!({"seconds": 30}));
        ui.open(SALE);
        let [all, since] = [true, false].map(|clear| {
            ui.call("performance_metrics", json!({"clear": clear}))["metrics"]["КоличествоВызовов"]
                .as_str()
                .unwrap()
                .parse::<usize>()
                .unwrap()
        });
        assert!(0 < since && since < all, "{since} {all}");
        ui.expect(
            "user_action_log",
            json!({"action": "stop"}),
            json!({"error": {"code": "client"}}),
        );
        for action in ["start", "abort", "start", "pause", "resume"] {
            ui.expect(
                "user_action_log",
                json!({"action": action}),
                json!({"performed": true, "xml": null}),
            );
        }
        assert!(
            ui.call("user_action_log", json!({"action": "stop"}))["xml"]
                .as_str()
                .unwrap()
                .starts_with("<uilog")
        );
    });
}
