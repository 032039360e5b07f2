//! Each way of entering a value.

use serde_json::json;

use crate::support::*;

#[test]
fn the_method_follows_from_the_type() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        for (field, value, shown, method) in [
            ("Имя", "Анна", "Анна", "input_text"),
            ("Имя", "АННА", "АННА", "input_text"),
            ("Сумма", "12345.6", "12\u{a0}345,60", "input_text"),
            ("Сумма", "12 345,60", "12\u{a0}345,60", "already_set"),
            (
                "Действует до",
                "2026-02-01",
                "01.02.2026 0:00:00",
                "input_text",
            ),
            ("Время", "9:30", "09:30:00", "input_text"),
            ("Заметка", "раз\nдва", "раз¶два", "input_text"),
            ("Флаг", "true", "Да", "set_check"),
            ("Флаг", "да", "Да", "already_set"),
            ("Ответ", "yes", "Да", "drop_list"),
            ("Режим", "медленно", "Медленно", "select_option"),
            ("Режим", "1", "Обычно", "select_option"),
            ("Уровень", "Высокий", "Высокий", "drop_list"),
            ("Товар", "стол", "Стол", "drop_list"),
            ("Товар", "000000004", "Стол письменный", "drop_list"),
            ("Товар", "A-100", "Стол", "choice_form"),
            ("Товар", "", "", "clear"),
            (
                "ТоварИзФормы",
                "Стол письменный",
                "Стол письменный",
                "choice_form",
            ),
            ("Склад", "Основной склад", "Основной склад", "drop_list"),
            ("Сумма", "", "0,00", "clear"),
        ] {
            assert_eq!(
                ui.set(field, value, shown)["method"],
                method,
                "{field} {value}"
            );
        }
        ui.expect(
            "toggle_field",
            json!({"field_name": "Флаг"}),
            json!({"toggled": true, "actual": false, "verified": true}),
        );
        ui.expect(
            "toggle_field",
            json!({"field_name": "Флаг"}),
            json!({"toggled": false, "verified": true}),
        );
        let secret = ui.set("Пароль", "тайна", "*****");
        assert!(!secret.to_string().contains("тайна"));
    });
}

#[test]
fn a_reference_is_never_guessed_and_a_miss_leaves_the_old_one() {
    let mut setup = Setup::on(&LABORATORY);
    setup.seed["Справочник.Номенклатура"]
        .as_array_mut()
        .unwrap()
        .extend([
            json!({"Наименование": "Шкаф"}),
            json!({"Наименование": "Шкаф"}),
        ]);
    setup.everywhere(|ui| {
        ui.open(LAB);
        ui.set("Товар", "Сборка", "Сборка");
        let miss = json!({"error": {"code": "not_found", "suggestions": ["Стол письменный (000000004)"]}});
        ui.expect("set_field_value", json!({"field_name": "Товар", "value": "Стол пись"}), miss);
        let twins = json!({"error": {"code": "ambiguous", "suggestions": ["Шкаф (000000006)", "Шкаф (000000007)"]}});
        ui.expect("set_field_value", json!({"field_name": "Товар", "value": "Шкаф"}), twins);
        ui.expect(
            "set_field_value",
            json!({"field_name": "Склад", "value": "Дальний"}),
            json!({"error": {"code": "not_found", "suggestions": ["Основной склад"]}}),
        );
        ui.expect(
            "field_info",
            json!({"field_name": "Товар"}),
            json!({"data_text": "Сборка", "client_diagnostics": {"active_form_name": "Обработка.ЗагрузкаЦен.Форма.Форма"}}),
        );
        ui.set("Имя", "Олег", "Олег");
        let created = json!({"set": false, "reason": "creation_form_opened", "modal_title": "Номенклатура (создание)"});
        ui.expect("set_field_value", json!({"field_name": "Товар", "value": "Полка", "create_if_missing": true}), created);
        ui.expect("field_info", json!({"field_name": "Наименование"}), json!({"data_text": "Полка"}));
    });
}

#[test]
fn a_choice_form_is_opened_and_its_folder_entered() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        ui.refuses(
            "choose_field_from_list",
            json!({"field_name": "Склад"}),
            "invalid_argument",
            "drop-down list",
        );
        ui.refuses(
            "choose_field_from_list",
            json!({"field_name": "Сумма"}),
            "invalid_argument",
            "calculator",
        );
        ui.expect(
            "field_dropdown",
            json!({"field_name": "Склад"}),
            json!({"opened": true, "items": [{"text": "Основной склад"}]}),
        );
        ui.expect(
            "field_dropdown",
            json!({"field_name": "Режим"}),
            json!({"count": 3}),
        );
        ui.expect(
            "field_dropdown",
            json!({"field_name": "Имя"}),
            json!({"opened": false, "items": []}),
        );
        ui.expect(
            "choose_field_from_list",
            json!({"field_name": "Товар"}),
            json!({"opened": true, "form_name_after": "Справочник.Номенклатура.ФормаВыбора"}),
        );
        ui.refuses(
            "choose_current_row",
            json!({"expected_text": "Сто"}),
            "ambiguous",
            "2 rows",
        );
        ui.expect(
            "choose_current_row",
            json!({"expected_text": "Услуги"}),
            json!({"selected": false, "entered_group": true}),
        );
        ui.expect(
            "choose_current_row",
            json!({"expected_text": "Сборка"}),
            json!({"selected": true}),
        );
        ui.expect(
            "field_info",
            json!({"field_name": "Товар"}),
            json!({"data_text": "Сборка"}),
        );
    });
}

#[test]
fn a_composite_field_needs_its_type() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        let asked = json!({"set": false, "type_selection_required": true, "available_types": ["Контрагент", "Строка", "Число"]});
        ui.expect("set_field_value", json!({"field_name": "Основание", "value": "письмо"}), asked);
        ui.expect("choose_value_type", json!({"value_type": "дата"}), json!({"dialog_open": true, "error": "type_not_found"}));
        ui.expect("choose_value_type", json!({"value_type": "стро"}), json!({"dialog_open": false, "selected_type": "Строка"}));
        ui.set("Основание", "письмо", "письмо");
        let typed = |value, value_type| json!({"field_name": "Основание", "value": value, "value_type": value_type});
        ui.refuses("set_field_value", typed("много", "Число"), "invalid_argument", "not a number");
        ui.expect("set_field_value", typed("12345", "Число"), json!({"set": true, "verified_value": "12\u{a0}345"}));
        ui.expect(
            "set_field_value",
            typed("Ромашка", "Контрагент"),
            json!({"set": true, "method": "choice_form", "verified_value": "Ромашка"}),
        );
    });
}

#[test]
fn without_a_snapshot_the_client_decides() {
    Setup {
        known: None,
        ..Setup::on(&LABORATORY)
    }
    .everywhere(|ui| {
        ui.expect(
            "open_navigation_link",
            json!({"navigation_link": LAB}),
            json!({"opened": true, "unchecked": true}),
        );
        for (field, value, shown) in [
            ("Сумма", "5,5", "5,50"),
            ("Товар", "Стол", "Стол"),
            ("Уровень", "Низкий", "Низкий"),
            ("Режим", "Обычно", "Обычно"),
            ("Действует до", "1.2.2026", "01.02.2026 0:00:00"),
        ] {
            assert_eq!(ui.set(field, value, shown)["unchecked"], true);
        }
    });
}

#[test]
fn a_plain_field_takes_three_round_trips() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        for (field, value) in [
            ("Имя", "Анна"),
            ("Сумма", "1"),
            ("Действует до", "1.1.2026"),
            ("Флаг", "да"),
        ] {
            assert_eq!(
                ui.trips(
                    "set_field_value",
                    json!({"field_name": field, "value": value})
                ),
                3,
                "{field}"
            );
        }
    });
}

#[test]
fn a_new_record_and_a_new_row_start_with_their_fill_values() {
    let mut ui = Setup::on(&PREFILLED).start();
    ui.open(SALE);
    assert_eq!(
        ui.set("Склад", "Основной склад", "Основной склад")["method"],
        "already_set"
    );
    ui.add_row("Товары");
    ui.expect(
        "table_rows",
        json!({"name": "Товары"}),
        json!({"rows": [{"values": {"Количество": "1,000"}}]}),
    );
}
