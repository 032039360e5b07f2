//! What is refused before it is sent, and what is not.

use onecarta_driver::rehearsal::{Client, Seed};
use onecarta_driver::session::Settings;
use onecarta_harness::sweep::sweep;
use serde_json::json;

use crate::support::*;

#[test]
fn a_value_that_cannot_fit_is_refused_with_one_that_does() {
    Setup::on(&LABORATORY).everywhere(|ui| {
        ui.open(LAB);
        for (field, value, words, suggestion) in [
            ("Имя", "Александр", "9 letters, and 5 fit", "Алекс"),
            ("Сумма", "123456", "5 digits fit before", "99999,99"),
            ("Сумма", "1,234", "2 digits fit after", "1,23"),
            ("Сумма", "99999,999", "2 digits fit after", "99999,99"),
            ("Сумма", "-1", "negative", "0"),
            ("Ответ", "может быть", "neither yes nor no", "Да"),
        ] {
            assert_eq!(
                ui.refuses(
                    "set_field_value",
                    json!({"field_name": field, "value": value}),
                    "invalid_argument",
                    words
                )[0],
                suggestion
            );
        }
        for (field, value, words) in [
            ("Флаг", "2", "neither"),
            ("Автор", "а", "read-only"),
            ("Скрытое", "а", "it is hidden"),
            ("", "а", "name the field"),
        ] {
            ui.refuses(
                "set_field_value",
                json!({"field_name": field, "value": value}),
                "invalid_argument",
                words,
            );
        }
        ui.expect(
            "set_field_value",
            json!({"field_name": "Скрытое", "value": ""}),
            json!({"set": true, "input_skipped": true}),
        );
        ui.expect(
            "set_field_value",
            json!({"field_name": "Имя", "value": "Александр", "validate": false}),
            json!({"set": false, "verified_value": "Алекс", "unchecked": true}),
        );
    });
    let mut ui = Setup::on(&LABORATORY).start();
    ui.open(LAB);
    for (field, value) in [
        ("Срок", "30.02.2026"),
        ("Срок", "1.2.2026 10:00"),
        ("Срок", "01/02/2026"),
        ("Время", "1.2.2026"),
    ] {
        ui.refuses(
            "set_field_value",
            json!({"field_name": field, "value": value}),
            "invalid_argument",
            "does not fit",
        );
    }
}

#[test]
fn a_wrong_name_is_refused_with_the_nearest() {
    Setup::on(&DEMO).everywhere(|ui| {
        for (link, nearest) in [
            (
                "e1cib/list/Справочник.Номенклатуры",
                "e1cib/list/Справочник.Номенклатура",
            ),
            ("Справочник.Номенклатуры", "Справочник.Номенклатура"),
        ] {
            assert_eq!(
                ui.refuses(
                    "open_navigation_link",
                    json!({"navigation_link": link}),
                    "invalid_argument",
                    ""
                )[0],
                nearest
            );
        }
        ui.open("e1cib/list/Справочник.Номенклатура");
        assert_eq!(
            ui.refuses(
                "table_rows",
                json!({"columns": ["Артикл"]}),
                "invalid_argument",
                "no column"
            )[0],
            "Артикул"
        );
        ui.refuses(
            "table_set_field",
            json!({"table": "Список", "field": "Артикул", "value": "1"}),
            "invalid_argument",
            "is a list",
        );
        ui.click("Создать");
        assert_eq!(
            ui.refuses(
                "set_field_value",
                json!({"field_name": "Вид", "value": "Услуги"}),
                "invalid_argument",
                "no such value"
            )[0],
            "Услуга"
        );
        assert_eq!(
            ui.refuses(
                "set_field_value",
                json!({"field_name": "Артикль", "value": "1"}),
                "invalid_argument",
                "has no field"
            )[0],
            "Артикул"
        );
        ui.refuses(
            "set_field_value",
            json!({"field_name": "Арт*", "value": "1"}),
            "invalid_argument",
            "has no field",
        );
        ui.open(SALE);
        ui.add_row("Товары");
        assert_eq!(
            ui.refuses(
                "table_set_field",
                json!({"table": "Товары", "field": "Колличество", "value": "1"}),
                "invalid_argument",
                "no column"
            )[0],
            "ТоварыКоличество"
        );
        ui.refuses(
            "table_set_field",
            json!({"table": "Товары", "field": "Цена", "value": "1,999"}),
            "invalid_argument",
            "2 digits",
        );
        assert_eq!(
            ui.refuses(
                "table_add_row",
                json!({"name": "Товар"}),
                "invalid_argument",
                "no table"
            )[0],
            "Товары"
        );
    });
}

#[test]
fn a_name_that_the_snapshot_lacks_is_looked_for_in_the_live_form() {
    Setup {
        known: Some(&DEMO),
        ..Setup::on(&LABORATORY)
    }
    .everywhere(|ui| {
        ui.open(LAB);
        assert_eq!(ui.set("Имя", "Анна", "Анна")["unchecked"], true);
        assert_eq!(
            ui.set("Действует до", "01.02.2026", "01.02.2026 0:00:00")["field"],
            "Срок"
        );
        ui.expect(
            "ui_tree",
            json!({"name": "Имя", "include_rag_types": true}),
            json!({"objects": [{"added_by_code": true, "metadata": null}]}),
        );
        ui.refuses(
            "set_field_value",
            json!({"field_name": "ПутьКФайлу", "value": "а"}),
            "invalid_argument",
            "a functional option, a right or code",
        );
    });
}

#[test]
fn a_read_only_session_does_only_what_is_known_to_be_harmless() {
    let settings = Settings {
        is_read_only: true,
        ..Settings::default()
    };
    Setup {
        settings: settings.clone(),
        ..Setup::on(&LABORATORY)
    }
    .everywhere(|ui| {
        ui.refuses(
            "open_navigation_link",
            json!({"navigation_link": "e1cib/command/ОбщаяКоманда.ОткрытьНастройки"}),
            "refused",
            "code",
        );
        ui.refuses(
            "open_navigation_link",
            json!({"navigation_link": "e1cib/list/Справочник.Нет", "validate": false}),
            "refused",
            "does not know",
        );
        ui.open("e1cib/list/Справочник.Контрагенты");
        ui.refuses("table_delete_row", json!({}), "refused", "database");
        ui.refuses(
            "click_button",
            json!({"name": "ФормаУстановитьПометкуУдаления"}),
            "refused",
            "writes",
        );
        ui.open(LAB);
        ui.refuses(
            "set_field_value",
            json!({"field_name": "СКодом", "value": "а", "validate": false}),
            "refused",
            "OnChange",
        );
        ui.call("choose_field_from_list", json!({"field_name": "Товар"}));
        ui.expect(
            "choose_current_row",
            json!({"expected_text": "A-101"}),
            json!({"selected": true}),
        );
        ui.open(SALE);
        ui.set("Покупатель", "Ромашка", "Ромашка");
        ui.add_row("Товары");
        ui.refuses(
            "table_set_field",
            json!({"table": "Товары", "field": "Количество", "value": "1"}),
            "refused",
            "OnChange",
        );
        ui.refuses("save_form", json!({}), "refused", "writes");
        ui.refuses(
            "click_button",
            json!({"name": "ФормаЗаполнитьЦены"}),
            "refused",
            "code",
        );
        ui.call("close_form", json!({}));
        ui.refuses("click_button", json!({"name": "Да"}), "refused", "answer");
        ui.click("Нет");
    });
    let mut ui = Setup {
        settings,
        known: Some(&DEMO),
        ..Setup::on(&LABORATORY)
    }
    .start();
    ui.open(LAB);
    ui.refuses(
        "set_field_value",
        json!({"field_name": "Имя", "value": "а"}),
        "refused",
        "does not have it",
    );
}

#[test]
fn every_field_of_our_own_forms_takes_a_legal_value() {
    for base in [&DEMO, &LABORATORY] {
        let swept = sweep(&base.snapshot()).unwrap();
        assert_eq!(swept.faults, [""; 0]);
        assert_eq!(
            (swept.set.values().sum::<usize>(), swept.fields > 40),
            (swept.fields, true),
            "{:?}",
            swept.not_kept
        );
    }
}

#[test]
fn a_wrong_seed_says_what_is_wrong() {
    for (seed, words) in [
        (
            json!({"Справочник.Склад": []}),
            "there is no Справочник.Склад",
        ),
        (json!({"Перечисление.СтавкиНДС": []}), "holds no records"),
        (json!({"Справочник.Склады": [{"Имя": "а"}]}), "has no Имя"),
        (
            json!({"Справочник.Контрагенты": [{"ИНН": "1234567890123"}]}),
            "12 fit",
        ),
        (
            json!({"Справочник.Контрагенты": [{"ИНН": []}]}),
            "tabular section",
        ),
        (
            json!({"Справочник.Договоры": [{"Владелец": "Никто"}]}),
            "no record has that name",
        ),
        (json!([]), "write it as"),
    ] {
        let failure = Seed::parse(&seed.to_string())
            .and_then(|seed| Client::new(DEMO.snapshot(), &seed))
            .err()
            .unwrap();
        assert!(failure.message.contains(words), "{failure}");
    }
}
