//! The group `lists`.

use serde_json::{Value, json};

use crate::support::*;

fn names(ui: &mut Ui) -> String {
    ui.column("", "Наименование").join(", ")
}

#[track_caller]
fn arrange(ui: &mut Ui, arguments: Value) -> String {
    ui.expect(
        "dynamic_list_set_settings",
        arguments,
        json!({"applied": true}),
    );
    names(ui)
}

#[test]
fn filters_and_orders_change_the_rows_until_they_are_cleared() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open("Справочник.Номенклатура");
        let standard = names(ui);
        let filter = json!({"field": "Наименование", "comparison": "Содержит", "value": "стол"});
        assert_eq!(arrange(ui, json!({"filters": filter, "orders": r#"[{"field": "Артикул", "direction": "desc"}]"#})), "Стол письменный, Стол");
        assert_eq!(arrange(ui, json!({"filters": [{"field": "Description", "comparison": "<>", "value": "Стол"}]})), "Стол письменный");
        let entries = json!({"count": 2, "items": [{"pairs": [{"key": "Вид сравнения", "value": "Не равно"}, {"key": "Значение", "value": "Стол"}]}]});
        ui.expect("dynamic_list_current_settings", json!({}), entries);
        ui.expect("dynamic_list_current_settings", json!({"section": "сортировка"}), json!({"count": 1, "section_title": "Сортировка"}));
        ui.expect("dynamic_list_clear_settings", json!({}), json!({"cleared": true}));
        assert_eq!(names(ui), standard);
        for (filter, expected) in [
            (json!({"field": "Артикул", "comparison": "filled"}), "Стол, Стол письменный"),
            (json!({"field": "Ссылка.ВидНоменклатуры", "value": "Услуга"}), "Сборка"),
            (json!({"field": "Ссылка.ЕдиницаИзмерения.Наименование", "value": "шт"}), "Стол, Стол письменный"),
            (json!({"field": "Ссылка.ЭтоГруппа", "value": true}), "Услуги"),
            (json!({"field": "Ссылка", "value": "Стол"}), "Стол"),
        ] {
            assert_eq!(arrange(ui, json!({"filters": filter, "clear_first": true})), expected);
        }

        ui.open("Документ.ПоступлениеТоваров");
        for (day, count) in [("2026-01-15", 1), ("2026-02-01", 0)] {
            ui.expect("dynamic_list_set_settings", json!({"filters": {"field": "Дата", "comparison": ">=", "value": day}}), json!({"applied": true}));
            ui.expect("table_rows", json!({}), json!({"count": count}));
        }
    });
}

#[test]
fn a_wrong_setting_is_refused_before_the_dialog_opens_or_else_nothing_is_applied() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open("Справочник.Номенклатура");
        let mut refuses = |arguments, words| {
            ui.refuses(
                "dynamic_list_set_settings",
                arguments,
                "invalid_argument",
                words,
            )
        };
        assert_eq!(
            refuses(
                json!({"filters": {"field": "Артикль", "value": "1"}}),
                "no field"
            )[0],
            "Артикул"
        );
        assert!(has(
            &refuses(
                json!({"filters": {"field": "Ссылка", "comparison": "Содержит"}}),
                "cannot be compared"
            ),
            &json!(["В группе"])
        ));
        refuses(
            json!({"filters": {"field": "Ссылка.ВидНоменклатуры", "value": "Работа"}}),
            "does not fit",
        );
        refuses(
            json!({"orders": {"field": "Артикул", "direction": "вбок"}}),
            "no direction",
        );
        let standard = names(ui);
        for (wrong, validate) in [
            (json!({"field": "Ссылка", "value": "Шкаф"}), true),
            (json!({"field": "Цвет"}), false),
        ] {
            let filters = json!([{"field": "Артикул", "value": "A-100"}, wrong]);
            ui.expect(
                "dynamic_list_set_settings",
                json!({"filters": filters, "validate": validate}),
                json!({"error": {"code": "not_found"}}),
            );
            assert_eq!(names(ui), standard);
        }
    });
}

#[test]
fn a_list_is_filtered_without_a_snapshot() {
    Setup {
        known: None,
        ..Setup::on(&DEMO)
    }
    .everywhere(|ui| {
        ui.open("e1cib/list/Справочник.Номенклатура");
        assert_eq!(
            arrange(
                ui,
                json!({"filters": {"field": "Артикул", "value": "A-101"}})
            ),
            "Стол письменный"
        );
    });
}

#[test]
fn the_settings_offer_the_list_s_fields() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open("Справочник.Номенклатура");
        ui.expect(
            "dynamic_list_open_settings",
            json!({}),
            json!({"opened": true, "client_diagnostics": {"active_window_title": "Настройка списка"}}),
        );
        ui.expect("dynamic_list_settings_available_fields", json!({"limit": 1}), json!({"count": 1, "truncated": true}));
        let all =
            json!({"fields": ["Артикул", "Ссылка.Артикул"], "client_diagnostics": {"active_window_title": "Товары и услуги"}});
        ui.expect("dynamic_list_settings_available_fields", json!({"section": "order", "expand_tree": true, "close": true}), all);
    });
}

#[test]
fn a_list_is_searched_sorted_and_output_to_a_file() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open("Справочник.Номенклатура");
        ui.refuses("dynamic_list_find", json!({"text": "а", "field": "Цвет"}), "invalid_argument", "no column");
        ui.expect(
            "dynamic_list_find",
            json!({"text": "исьмен", "field": "Наименование", "compare_type": "start"}),
            json!({"matched": false, "match_reason": "no_rows"}),
        );
        ui.expect("dynamic_list_find", json!({"text": "A-10", "field": "Артикул"}), json!({"matched": true}));
        for expected in ["Стол, Стол письменный", "Стол письменный, Стол"] {
            ui.expect("dynamic_list_sort_by_column", json!({"column_title": "Артикул"}), json!({"ordered": true}));
            assert_eq!(names(ui), expected);
        }
        ui.expect(
            "dynamic_list_output",
            json!({}),
            json!({"executed": true, "tabular_documents": {"items": [{"rows": 3, "cells": [["Артикул"], ["A-101"]]}]}}),
        );

        let [dropped, kept] = ["dropped.txt", "kept.txt"].map(|name| ui.folder.path().join(name));
        ui.expect("set_file_dialog_result", json!({"paths": dropped}), json!({"set": true}));
        ui.expect("clear_file_dialog_result", json!({}), json!({"cleared": true}));
        ui.expect("set_file_dialog_result", json!({"paths": [kept, dropped]}), json!({"set": true}));
        ui.click("Сохранить");
        assert!(std::fs::read_to_string(kept).unwrap().contains("Стол письменный") && !dropped.exists());
    });
}
