//! Tables, with the faults that users of similar tools report.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn an_empty_table_has_no_row_and_a_missing_one_is_a_failure() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        ui.expect(
            "table_find_row",
            json!({"name": "Теги", "text": ""}),
            json!({"found": false, "rows_checked": 0}),
        );
        ui.expect(
            "table_rows",
            json!({"name": "Теги"}),
            json!({"found": true, "rows": []}),
        );
        ui.expect(
            "table_current_row",
            json!({"name": "Теги"}),
            json!({"current_row": {"available": false}}),
        );
        ui.expect(
            "table_delete_row",
            json!({"name": "Теги"}),
            json!({"deleted": false, "reason": "no_current_row"}),
        );
        ui.refuses(
            "table_set_field",
            json!({"table": "Теги", "field": "Тег", "value": "а"}),
            "invalid_argument",
            "table_add_row",
        );
        assert_eq!(
            ui.refuses(
                "table_find_row",
                json!({"name": "Тег", "text": "а"}),
                "not_found",
                "no table"
            )[0],
            "Теги"
        );
        ui.expect(
            "table_rows",
            json!({"name": "Тег"}),
            json!({"found": false, "reason": "table_not_found"}),
        );
    });
}

#[test]
fn columns_are_found_in_groups_and_by_awkward_titles() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        ui.add_row("Строки");
        // It is edited directly, so the client refuses to begin editing it.
        for (name, value, shown) in [("Цена «опт»", "1", "1,00"), ("цена опт", "2", "2,00"), ("СтрокиЦена", "3", "3,00")]
        {
            ui.set_cell("Строки", name, value, shown);
        }
        assert_eq!(
            ui.refuses(
                "table_set_field",
                json!({"table": "Строки", "field": "Дата", "value": "1.1.2026"}),
                "ambiguous",
                "columns"
            ),
            json!(["СтрокиОт", "СтрокиДо"])
        );
        ui.set_cell("Строки", "Дата (2)", "2.1.2026", "02.01.2026");
        ui.set_cell("Строки", "Готово", "true", "Да");
        assert_eq!(ui.set_cell("Строки", "Товар", "Стол", "Стол")["method"], "choice_form");
        let values = json!({"Цена «опт»": "3,00", "Дата (2)": "02.01.2026", "Готово": "Да", "Товар": "Стол"});
        ui.expect("table_rows", json!({"name": "Строки"}), json!({"rows": [{"values": values}]}));
        ui.expect(
            "table_rows",
            json!({"name": "Строки", "columns": "Готово, До", "compact": false}),
            json!({"rows": [{"pairs": [{"value": "Да"}]}], "columns": [{"name": "СтрокиДо"}]}),
        );
        ui.expect("field_info", json!({"field_name": "СтрокиЦена"}), json!({"data_text": "3,00"}));
        ui.refuses("set_field_value", json!({"field_name": "СтрокиЦена", "value": "5"}), "invalid_argument", "table_set_field");
        ui.expect(
            "table_set_field",
            json!({"table": "Строки", "field": "Товар", "value": "Нет такого"}),
            json!({"error": {"code": "not_found"}}),
        );
        assert_eq!(ui.column("Строки", "Товар"), ["Стол"]);
    });
}

#[test]
fn another_page_is_no_obstacle_and_a_disabled_one_is_named() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        ui.refuses(
            "table_add_row",
            json!({"name": "Архив"}),
            "invalid_argument",
            "the page Закрытая \"Закрытая\", which is disabled",
        );
        ui.set("Дальнее", "а", "а");
        ui.add_row("Теги");
        ui.click("КодыДобавить");
        ui.add_row("Теги");
        assert_eq!(ui.column("Коды", "Код"), [""]);
        ui.expect(
            "group_activate_page",
            json!({"page_title": "Нет"}),
            json!({"reason": "page_not_found", "pages": [{"name": "Вторая"}]}),
        );
        ui.expect(
            "group_activate_page",
            json!({"page_title": "еще"}),
            json!({"activated": true, "group": "Страницы"}),
        );
        ui.add_row("Коды");
    });
}

#[test]
fn buttons_of_one_title_are_listed_with_their_parents() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        let both = json!([
            "СтрокиДобавить (in СтрокиКоманднаяПанель)",
            "ТегиДобавить (in ТегиКоманднаяПанель)"
        ]);
        assert_eq!(
            ui.refuses(
                "click_button",
                json!({"name": "Добавить", "search_by_title": true}),
                "ambiguous",
                "2 elements"
            ),
            both
        );
        ui.expect(
            "search_objects",
            json!({"title": "добав", "type": "кнопка", "limit": 3}),
            json!({"count": 3, "truncated": true, "objects": [{"name": "КодыДобавить"}]}),
        );
        ui.expect(
            "find_object",
            json!({"name": "скрытое"}),
            json!({"found": true, "object": {"visible": false}}),
        );
    });
}

#[test]
fn equal_rows_are_all_returned_and_deleted_one_by_one() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        for tag in ["а", "а", "б", "б"] {
            ui.add_row("Теги");
            ui.set_cell("Теги", "Тег", tag, tag);
        }
        assert_eq!(ui.column("Теги", "Тег"), ["а", "а", "б", "б"]);
        ui.expect(
            "table_current_row",
            json!({"name": "Теги"}),
            json!({"current_row": {"pairs": [{"value": "б"}]}}),
        );
        ui.expect(
            "table_delete_row",
            json!({"name": "Теги"}),
            json!({"deleted": true}),
        );
        assert_eq!(ui.column("Теги", "Тег"), ["а", "а", "б"]);
    });
}

fn contracts(names: impl Iterator<Item = String>) -> Value {
    json!({"Справочник.Договоры": names.map(|name| json!({"Наименование": name})).collect::<Vec<_>>()})
}

#[test]
fn a_long_list_is_read_in_two_round_trips_without_the_rows_that_it_repeats() {
    let names = || (0..130).map(|number| format!("Д{number}"));
    Setup { seed: contracts(names()), ..Setup::on(&DEMO) }.everywhere(|ui| {
        ui.open("e1cib/list/Справочник.Договоры");
        assert_eq!(ui.trips("table_rows", json!({"limit": 1000})), 2);
        assert_eq!(ui.column("Список", "Наименование"), names().collect::<Vec<_>>());
        ui.expect(
            "table_rows",
            json!({"limit": 101}),
            json!({"count": 101, "truncated": true, "rows": [{"values": {"Наименование": "Д100"}}]}),
        );
        ui.expect("table_rows", json!({"limit": 130}), json!({"count": 130, "truncated": null}));
        ui.expect("table_find_row", json!({"text": "Д120", "limit": 20}), json!({"found": false, "truncated": true}));
        ui.expect("choose_current_row", json!({"expected_text": "Д120"}), json!({"window_title_after": "Д120 (Договоры)"}));
        ui.call("close_form", json!({}));
        ui.expect("table_delete_row", json!({}), json!({"deleted": false, "reason": "confirmation_required"}));
    });
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_runs_of_equal_rows_are_read_exactly(runs in prop::collection::vec(1..7_usize, 0..5), limit in 0..25_usize, is_contrary: bool) {
        let names: Vec<String> = runs.iter().enumerate().flat_map(|(at, &length)| vec![(at % 2).to_string(); length]).collect();
        let mut setup = Setup { seed: contracts(names.iter().cloned()), ..Setup::on(&DEMO) };
        setup.manner.is_contrary = is_contrary;
        let mut ui = setup.start();
        ui.open("e1cib/list/Справочник.Договоры");
        let result = ui.call("table_rows", json!({"limit": limit}));
        let read: Vec<_> = result["rows"].as_array().unwrap().iter().map(|row| row["values"]["Наименование"].as_str().unwrap()).collect();
        prop_assert_eq!(read, &names[..limit.min(names.len())]);
        prop_assert_eq!(result["truncated"] == true, names.len() > limit);
    }
}
