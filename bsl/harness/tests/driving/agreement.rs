//! Where the real client is known to differ from the obvious guess.

use std::sync::LazyLock;

use serde_json::json;

use crate::support::*;

/// The demo as an English client shows it: its texts stay, under another language code.
static ENGLISH: LazyLock<Base> = LazyLock::new(|| {
    Base::new("english", |folder| {
        let sources = folder.join("sources");
        let demo = onecarta_generator::demo::base();
        onecarta_generator::write(&demo, onecarta_generator::Format::Designer, &sources).unwrap();
        for (file, from, to) in [
            (
                "Configuration.xml",
                "<ScriptVariant>Russian<",
                "<ScriptVariant>English<",
            ),
            (
                "Languages/Русский.xml",
                "<LanguageCode>ru<",
                "<LanguageCode>en<",
            ),
        ] {
            let text = std::fs::read_to_string(sources.join(file)).unwrap();
            assert!(text.contains(from), "{file}");
            std::fs::write(sources.join(file), text.replace(from, to)).unwrap();
        }
        sources
    })
});

#[test]
fn a_switch_reads_as_its_value_and_is_asserted_by_its_title() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        ui.set("Режим", "Медленно", "Медленно");
        ui.expect(
            "field_info",
            json!({"field_name": "Режим"}),
            json!({"data_text": "2"}),
        );
        ui.expect(
            "expect_value",
            json!({"field_name": "Режим", "value": "Медленно"}),
            json!({"passed": true}),
        );
        ui.refuses(
            "expect_value",
            json!({"field_name": "Режим", "value": "Быстро"}),
            "mismatch",
            "shows \"2\"",
        );
        ui.expect(
            "field_dropdown",
            json!({"field_name": "Уровень"}),
            json!({"count": 2}),
        );
    });
}

#[test]
fn a_marks_text_may_go_on_and_its_third_state_is_neither() {
    let states = [
        "Да",
        "Да, отправлять",
        "Yes (default)",
        "Нет",
        "",
        "2",
        "Данные",
    ]
    .map(onecarta_query::validate::shown_truth);
    assert_eq!(
        states,
        [
            Some(true),
            Some(true),
            Some(true),
            Some(false),
            Some(false),
            None,
            None
        ]
    );
}

#[test]
fn an_english_client_has_its_own_captions_titles_messages_and_settings() {
    let setup = Setup {
        seed: json!({}),
        ..Setup::on(&ENGLISH)
    };
    setup.everywhere(|ui| {
        ui.open("e1cib/data/Catalog.Контрагенты");
        ui.expect("expect_window", json!({"title": "(create)"}), json!({"passed": true}));
        ui.set("Поставщик", "true", "Yes");
        ui.click("Save");
        ui.expect("expect_message", json!({"text": "\"Description\" is a required field."}), json!({"passed": true}));
        ui.set("Description", "Acme", "Acme");
        ui.expect("expect_no_dialog", json!({}), json!({"passed": true}));
        ui.expect("close_form", json!({}), json!({"confirmation_required": true}));
        ui.refuses("expect_no_dialog", json!({}), "mismatch", "Data has been changed");
        ui.click("Yes");

        ui.open("e1cib/list/Catalog.Контрагенты");
        ui.expect("expect_rows", json!({"rows": [{"Description": "Ac*"}], "how": "exactly"}), json!({"passed": true}));
        ui.refuses("expect_rows", json!({"rows": [{"Description": "Acme"}], "how": "absent"}), "mismatch", "has the row 1");
        ui.expect(
            "dynamic_list_set_settings",
            json!({"filters": [{"field": "Description", "value": "Other"}], "orders": [{"field": "Description", "direction": "desc"}]}),
            json!({"applied": true, "items": [{"comparison": "Equal to"}, {"direction": "Descending"}]}),
        );
        ui.refuses("expect_rows", json!({"rows": [{"Description": "Acme"}]}), "mismatch", "lacks the row 1");
    });
}

#[test]
fn rows_come_as_arrays_on_request() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open("e1cib/list/Справочник.Контрагенты");
        let asked = json!({"arrays": true, "columns": "Наименование, Цвет", "max_cell_chars": 7});
        let result = ui.expect(
            "table_rows",
            asked,
            json!({"unknown_columns": ["Цвет"], "truncated_cells": 1}),
        );
        assert_eq!(result["rows"], json!([["Ромашка"], ["Ромашка…"]]));
        assert!(
            result["other_columns"]
                .as_array()
                .unwrap()
                .contains(&json!("ИНН"))
        );
    });
}
