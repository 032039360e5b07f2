//! Whole tasks, as an agent does them.

use serde_json::json;

use crate::support::*;

#[test]
fn an_item_is_created_and_then_listed() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open("e1cib/list/Справочник.Номенклатура");
        ui.expect(
            "click_button",
            json!({"name": "Создать"}),
            json!({"matched_name": "ФормаСоздать", "window_title_after": "Номенклатура (создание)"}),
        );
        ui.set("Наименование", "Стул \"Венский\"; Выполнить(1)", "Стул \"Венский\"; Выполнить(1)");
        ui.set("Вид", "товар", "Товар");
        ui.set("Объект.СтавкаНДС", "Перечисление.СтавкиНДС.НДС20", "20%");
        ui.set("ЕдиницаИзмерения", "шт", "шт");
        ui.expect("form_state", json!({}), json!({"modified": true, "modified_source": "form", "empty_required": null}));
        ui.expect("click_button", json!({"name": "Записать и закрыть"}), json!({"form_closed": true, "empty_required": null}));
        assert_eq!(ui.column("Список", "Код"), ["000000001", "000000003", "000000004", "000000006"]);
        let row = json!({"pairs": [{"key": "Наименование", "value": "Стул \"Венский\"; Выполнить(1)"}]});
        ui.expect("table_find_row", json!({"text": "венский"}), json!({"found": true, "index": 3, "row": row}));
    });
}

#[test]
fn a_document_is_filled_and_posted_after_a_validation_message() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open(SALE);
        ui.set("Дата", "2026-03-01 12:00", "01.03.2026 12:00:00");
        let said = json!({
            "user_messages": [{"text": "Поле \"Покупатель\" не заполнено"}, {"text": "Не введено ни одной строки в список \"Товары\""}],
            "validation_messages": [{"name": "Контрагент"}],
        });
        let empty = json!([{"name": "Контрагент"}, {"name": "Склад"}, {"name": "Товары"}]);
        ui.expect("click_button", json!({"name": "ФормаПровестиИЗакрыть"}), json!({"form_closed": false, "empty_required": empty, "client_diagnostics": said}));
        ui.expect("user_messages", json!({}), json!({"message_texts": [], "reason": "user_messages_panel_closed"}));

        ui.set("Покупатель", "Ромашка", "Ромашка");
        ui.set("Склад", "Основной склад", "Основной склад");
        for (product, sum) in [("Стол", "1200.5"), ("Сборка", "300")] {
            ui.add_row("Товары");
            ui.set_cell("Товары", "Номенклатура", product, product);
            ui.expect("table_set_field", json!({"table": "Товары", "field": "Сумма", "value": sum}), json!({"verified": true}));
        }
        ui.set_cell("Товары", "Количество", "1", "1,000");
        let said = json!({"user_messages": [{"text": "Не заполнена колонка \"Количество\" в строке 1 списка \"Товары\""}]});
        ui.expect("click_button", json!({"name": "ФормаПровести"}), json!({"matched_name": "ФормаПровести", "empty_required": [{"name": "ТоварыКоличество", "rows": [1]}], "client_diagnostics": said}));
        ui.expect("table_set_field", json!({"table": "Товары", "field": "Количество", "value": 2, "row": "Стол"}), json!({"verified_value": "2,000"}));
        assert_eq!(ui.column("Товары", "Артикул"), ["A-100", ""]);
        ui.expect("field_info", json!({"field_name": "Всего"}), json!({"data_text": "1\u{a0}500,50", "readonly": true}));
        ui.expect("click_button", json!({"name": "Провести и закрыть"}), json!({"form_closed": true, "client_diagnostics": {"user_messages": null}}));

        ui.open("e1cib/list/Документ.РеализацияТоваров");
        let title = "Реализация товаров 000000001 от 01.03.2026 12:00:00";
        ui.expect("choose_current_row", json!({"expected_text": "Ромашка"}), json!({"selected": true, "window_title_after": title}));
        assert_eq!(ui.column("Товары", "Номенклатура"), ["Стол", "Сборка"]);
    });
}

#[test]
fn the_question_about_saving_is_no_close_and_takes_each_answer() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open("e1cib/list/Справочник.Контрагенты");
        for (answer, name) in [("Нет", "Забытый"), ("Да", "Сохраненный")] {
            ui.click("ФормаСоздать");
            ui.set("Наименование", name, name);
            let question = json!({"modal_text": "Данные были изменены. Сохранить изменения?", "modal_buttons": [{"title": "Да"}, {"title": "Отмена"}]});
            let blocked = json!({"closed": false, "reason": "close_blocked_by_modal_dialog", "client_diagnostics": question});
            ui.expect("close_form", json!({}), blocked.clone());
            ui.refuses("set_field_value", json!({"field_name": "ИНН", "value": "1"}), "invalid_argument", "answer it with click_button: Да, Нет, Отмена");
            ui.refuses("open_navigation_link", json!({"navigation_link": SALE}), "invalid_argument", "A dialog is open");
            ui.expect("activate_window", json!({"index": 1}), json!({"activated": false, "reason": "blocked_by_modal_window"}));
            ui.expect("click_button", json!({"name": "Отмена"}), json!({"window_title_after": "Контрагент (создание) *"}));
            ui.expect("close_form", json!({}), blocked);
            ui.expect("click_button", json!({"name": answer}), json!({"form_name_after": "Справочник.Контрагенты.Форма.ФормаСписка"}));
        }
        assert_eq!(ui.column("", "Наименование"), ["Ромашка", "Ромашка плюс", "Сохраненный"]);
        ui.expect("close_form", json!({}), json!({"closed": true}));
        ui.expect("close_form", json!({}), json!({"closed": false, "reason": "nothing_to_close"}));
    });
}

#[test]
fn pressing_write_is_not_taken_for_saving() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.expect("save_form", json!({}), json!({"saved": false, "reason": "write_button_not_found"}));
        ui.open("e1cib/data/Справочник.Склады");
        ui.expect(
            "save_form",
            json!({}),
            json!({"saved": false, "reason": "form_still_modified", "empty_required": [{"name": "Наименование"}]}),
        );
        ui.set("Description", "Запасной", "Запасной");
        ui.expect("save_form", json!({}), json!({"saved": true, "window_title_after": "Запасной (Склады)", "window_changed": false}));
        let link = ui.call("active_window", json!({}))["navigation_url"].take();
        ui.call("close_form", json!({}));
        ui.open(link.as_str().unwrap());
        ui.expect("field_info", json!({"field_name": "Код"}), json!({"data_text": "000000002", "вид": "ПолеВвода"}));
    });
}

#[test]
fn windows_are_listed_switched_and_waited_for() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open("e1cib/list/Справочник.Номенклатура");
        ui.open(SALE);
        ui.open(SALE);
        let windows = json!([{"index": 0, "main": true}, {"index": 1, "active": false, "navigation_link": "e1cib/list/Справочник.Номенклатура"}, {"index": 3, "active": true}]);
        ui.expect("windows_list", json!({}), json!({"count": 4, "windows": windows}));
        ui.refuses("activate_window", json!({"title": "реализация"}), "ambiguous", "index");
        ui.expect("activate_window", json!({"name": "Справочник.Номенклатура.ФормаСписка"}), json!({"activated": true, "index": 1}));
        ui.expect("wait_form", json!({"form_name": "ФормаСписка", "title": "товары"}), json!({"found": true}));
        ui.expect("wait_form", json!({"form_name": "Списка", "timeout": 1}), json!({"found": false, "reason": "form_not_found"}));
        ui.expect("active_window", json!({"include_children": true}), json!({"children": [{"children": [{"name": "Список"}]}]}));
        ui.open("e1cib/list/Справочник.Номенклатура");
        ui.expect("windows_list", json!({}), json!({"count": 4}));
    });
}

#[test]
fn a_link_that_the_client_cannot_open_leaves_no_error_window() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.expect("current_error_info", json!({}), json!({"has_error": false, "error_info": "no_error"}));
        let absent = json!({"navigation_link": "e1cib/list/Справочник.Нет", "validate": false});
        let error = ui.expect("open_navigation_link", absent, json!({"error": {"code": "client"}}));
        assert!(error.to_string().contains("there is no Справочник.Нет"));
        ui.expect("current_error_info", json!({}), json!({"has_error": true, "reason": "already_reported", "client_diagnostics": {"error_info": null, "has_dialog": null}}));
    });
}

#[test]
fn a_command_with_code_says_that_it_did_not_run() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open(SALE);
        let result = ui.expect(
            "click_button",
            json!({"name": "цены"}),
            json!({"match": "contains", "matched_name": "ФормаЗаполнитьЦены"}),
        );
        assert!(
            result["client_diagnostics"]["user_messages"][0]["text"]
                .as_str()
                .unwrap()
                .contains("rehearsal does not run")
        );
        ui.refuses(
            "click_button",
            json!({"name": "Пров"}),
            "invalid_argument",
            "has no button",
        );
        ui.refuses(
            "click_button",
            json!({"name": "Контрагент"}),
            "invalid_argument",
            "is a field, not a button",
        );
    });
}

#[test]
fn a_spreadsheet_is_read_and_saved() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open("e1cib/app/Отчет.ОстаткиТоваров");
        ui.click("Сформировать");
        ui.expect(
            "tabular_documents",
            json!({}),
            json!({"count": 1, "items": [{"name": "Результат", "rows": 3, "columns": 3}]}),
        );
        let range = json!({"name": "Результат", "row_start": 2, "max_rows": 1, "column_start": 2});
        ui.expect(
            "tabular_documents",
            range,
            json!({"text": "Товар\tОстаток", "address": "R2C2:R2C3"}),
        );
        ui.expect(
            "tabular_documents",
            json!({"name": "Нет"}),
            json!({"found": false, "suggestions": ["Результат"]}),
        );
        let file = ui.folder.path().join("new/отчет.txt");
        ui.expect(
            "tabular_document_save",
            json!({"path": file}),
            json!({"saved": true, "format": "txt", "attempts": 1}),
        );
        ui.expect(
            "tabular_document_save",
            json!({"path": file, "format": "pdf"}),
            json!({"saved": false, "attempts": 30}),
        );
        assert!(
            std::fs::read_to_string(&file)
                .unwrap()
                .contains("Склад\tТовар")
        );
        assert_eq!(file.parent().unwrap().read_dir().unwrap().count(), 1);
    });
}

#[test]
fn a_screenshot_is_a_labelled_wireframe_with_the_values() {
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open("e1cib/list/Документ.ПоступлениеТоваров");
        ui.expect("choose_current_row", json!({}), json!({"selected": true}));
        let file = ui.folder.path().join("a.svg");
        ui.expect(
            "screenshot",
            json!({"path": file}),
            json!({"fallback": "wireframe"}),
        );
        let picture = std::fs::read_to_string(file).unwrap();
        for text in ["rehearsal, not 1C", "Ромашка плюс", ">Стол<", "200,50"] {
            assert!(picture.contains(text), "{text}");
        }
    });
}

#[test]
fn the_database_refuses_a_taken_code_and_a_taken_key() {
    let refused = |ui: &mut Ui, words: &str| {
        let result = ui.expect("save_form", json!({}), json!({"saved": false}));
        assert!(
            result["client_diagnostics"].to_string().contains(words),
            "{result}"
        );
        ui.click("OK");
    };
    Setup::on(&DEMO).everywhere(|ui| {
        ui.open("e1cib/data/Справочник.Контрагенты");
        ui.set("Наименование", "Лютик", "Лютик");
        ui.set("Код", "000000001", "000000001");
        refused(ui, "не уникально");
        ui.set("Код", "7", "7");
        ui.expect("save_form", json!({}), json!({"saved": true}));

        for is_first in [true, false] {
            ui.open("e1cib/list/РегистрСведений.ЦеныНоменклатуры");
            ui.click("Создать");
            ui.set("Период", "2026-03-01", "01.03.2026 00:00:00");
            ui.set("Номенклатура", "Стол", "Стол");
            ui.expect(
                "set_field_value",
                json!({"field_name": "Цена", "value": 5}),
                json!({"set": true}),
            );
            if is_first {
                drop(ui.click("Записать и закрыть"));
            } else {
                refused(ui, "ключевыми полями");
            }
        }
    });
}

#[test]
fn a_marked_document_is_not_posted() {
    let mut setup = Setup::on(&DEMO);
    setup.seed["Документ.ПоступлениеТоваров"][0]["ПометкаУдаления"] = json!(true);
    setup.everywhere(|ui| {
        ui.open("e1cib/list/Документ.ПоступлениеТоваров");
        ui.expect("choose_current_row", json!({}), json!({"selected": true}));
        assert!(
            ui.click("ФормаПровести")["client_diagnostics"]
                .to_string()
                .contains("помеченный на удаление")
        );
    });
}

#[test]
fn a_row_is_not_chosen_by_its_unit() {
    let mut setup = Setup::on(&DEMO);
    setup.seed["Справочник.Номенклатура"][0]["ЕдиницаИзмерения"] = json!("кг");
    setup.everywhere(|ui| {
        ui.open(SALE);
        ui.add_row("Товары");
        let cell = json!({"table": "Товары", "field": "Номенклатура", "value": "кг"});
        ui.expect(
            "table_set_field",
            cell,
            json!({"error": {"code": "not_found"}}),
        );
    });
}

#[test]
fn a_stored_tree_does_not_act_on_another_record_of_its_form() {
    Setup::on(&DEMO).everywhere(|ui| {
        let open = |ui: &mut Ui, name: &str| {
            ui.open("e1cib/list/Справочник.ЕдиницыИзмерения");
            ui.expect(
                "choose_current_row",
                json!({"expected_text": name}),
                json!({"selected": true}),
            );
        };
        open(ui, "шт");
        let id = ui.call("ui_tree", json!({"delivery": "resource"}))["snapshot_id"].take();
        let path = ui.call(
            "ui_tree_resource_search",
            json!({"snapshot_id": id, "name": "Наименование"}),
        )["objects"][0]["index_path"]
            .take();
        let read = json!({"snapshot_id": id, "index_path": path, "action": "field_value_text"});
        ui.expect(
            "ui_tree_resource_action",
            read.clone(),
            json!({"value_text": "шт"}),
        );
        open(ui, "кг");
        ui.refuses(
            "ui_tree_resource_action",
            read,
            "invalid_argument",
            "no longer the active one",
        );
    });
}
