//! The group `tables`.

use serde_json::{Value, json};

use crate::support::*;

fn row(key: &str, value: &str) -> Value {
    json!({"pairs": [{"key": key, "value": value}]})
}

#[test]
fn rows_are_filled_copied_walked_and_selected() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open(SALE);
        ui.expect("table_copy_row", json!({"name": "Товары"}), json!({"copied": false, "reason": "no_current_row"}));
        ui.add_row("Товары");
        ui.refuses(
            "table_set_row_values",
            json!({"table": "Товары", "values": {"Количество": 1, "Цена": "дорого"}}),
            "invalid_argument",
            "not a number",
        );
        let set = ui.expect(
            "table_set_row_values",
            json!({"table": "Товары", "values": {"Цена": 5, "Номенклатура": "Стол", "Количество": 2}}),
            json!({"set": true}),
        );
        assert_eq!([0, 1, 2].map(|at| &set["results"][at]["field"]), ["Цена", "Номенклатура", "Количество"]);
        for _ in 0..2 {
            ui.expect(
                "table_copy_row",
                json!({"name": "Товары"}),
                json!({"copied": true, "current_row": row("Номенклатура", "Стол")}),
            );
        }
        ui.expect("table_goto_row", json!({"text": "стол", "occurrence": 2}), json!({"index": 1, "matches": 3}));
        ui.expect("table_cell_text", json!({"cell": 0}), json!({"cell_text": "2"}));
        ui.expect("table_cell_text", json!({"cell": "Количество"}), json!({"cell_text": "2,000"}));
        ui.expect("table_goto_row", json!({"text": "стул"}), json!({"found": false, "rows_checked": 3}));
        ui.expect(
            "table_move_row",
            json!({"direction": "down", "steps": 5}),
            json!({"steps_done": 1, "stopped_reason": "edge", "current_row": row("N", "3")}),
        );
        ui.expect(
            "table_move_row",
            json!({"direction": "previous", "steps": 2}),
            json!({"steps_done": 2, "current_row": row("N", "1")}),
        );
        ui.expect("table_move_row", json!({"direction": "last"}), json!({"current_row": row("N", "3")}));
        ui.expect("table_selection", json!({}), json!({"selected_all": true, "count": 3}));
        ui.expect("table_selected_rows", json!({}), json!({"selected_rows": [row("N", "1"), row("N", "3")]}));
        ui.expect("table_selection", json!({"select": false}), json!({"cleared": true, "current_row": row("N", "3")}));

        ui.expect("table_edit", json!({"action": "begin"}), json!({"editing": true, "was_editing": false}));
        ui.expect(
            "table_edit_info",
            json!({"table": "Товары"}),
            json!({"current": {"name": "ТоварыНоменклатура", "data": "Стол"}}),
        );
        ui.expect("table_cell_text", json!({}), json!({"cell_text": "Стол"}));
        ui.expect("table_edit", json!({"action": "end"}), json!({"finished": true, "was_editing": true}));
        ui.expect("table_edit", json!({"action": "state"}), json!({"editing": false}));
        ui.expect("table_choose_field_from_list", json!({"table": "Товары", "field": "Номенклатура"}), json!({"opened": true}));
        ui.expect("choose_current_row", json!({"expected_text": "Стол письменный"}), json!({"selected": true}));
        assert_eq!(ui.column("Товары", "Номенклатура"), ["Стол", "Стол", "Стол письменный"]);
    });
}

#[test]
fn a_hierarchy_is_walked_and_a_row_is_marked() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open("Справочник.Номенклатура");
        let mut after = |direction: &str| {
            ui.expect("table_move_row", json!({"direction": direction}), json!({"moved": true}));
            ui.column("", "Наименование").join(", ")
        };
        let top = after("first");
        assert_eq!(after("expand"), "Услуги, Доставка заказа, Сборка, Стол, Стол письменный");
        assert_eq!(after("collapse"), top);
        assert_eq!(after("level_down"), "Услуги, Доставка заказа, Сборка");
        assert_eq!(after("level_up"), top);
        ui.expect("table_move_row", json!({"direction": "level_up"}), json!({"moved": false}));
        for question in ["Пометить \"Услуги\" на удаление?", "Снять с \"Услуги\" пометку на удаление?"]
        {
            ui.expect(
                "table_toggle_delete_mark",
                json!({}),
                json!({"reason": "confirmation_required", "client_diagnostics": {"modal_text": question}}),
            );
            ui.click("Да");
        }
    });
}
