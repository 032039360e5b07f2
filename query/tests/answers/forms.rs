//! What `form` tells of elements.

use onecarta_query::form::{FormOptions, form};
use serde_json::json;

use crate::support::*;

const SALE: &str = "Документ.РеализацияТоваров.Форма.ФормаДокумента";

#[test]
fn bound_elements_have_a_type_and_a_binding_that_show_accepts() {
    let demo = Indexed::demo();
    let owner = "Документ.РеализацияТоваров";
    for (element, types, binding) in [
        ("Номер", "Строка(9)", format!("{owner}.СтандартныйРеквизит.Номер")),
        ("Склад", "СправочникСсылка.Склады", format!("{owner}.Реквизит.Склад")),
        ("ТоварыЦена", "Число(15,2)", format!("{owner}.ТабличнаяЧасть.Товары.Реквизит.Цена")),
        ("ТоварыАртикул", "Строка(25)", "Справочник.Номенклатура.Реквизит.Артикул".to_owned()),
        ("ТоварыОстаток", "Число(15,3)", format!("{SALE}.Реквизит.Объект.Колонка.Товары.Колонка.Остаток")),
        ("Комментарий", "Строка", "ОбщийРеквизит.Комментарий".to_owned()),
    ] {
        assert_has(named(&demo.form(SALE)["elements"], element), json!({"type": [types], "binding": binding}));
        assert_has(&demo.show(&binding), json!({"name": binding, "type": [types]}));
    }
}

#[test]
fn a_value_table_column_and_a_current_row_resolve() {
    let import = Indexed::demo().form("Обработка.ЗагрузкаЦен.Форма");
    let binding = "Обработка.ЗагрузкаЦен.Форма.Форма.Реквизит.Цены.Колонка.Цена";
    assert_has(named(&import["elements"], "ЦеныЦена"), json!({"parent": "Цены", "type": ["Число(15,2)"], "binding": binding}));
    assert_has(named(&import["elements"], "ТекущийАртикул"), json!({"type": ["Строка(25)"]}));
    assert_has(&import["commands"], json!([{"name": "Загрузить", "handlers": [{"procedure": "Загрузить"}]}]));
}

#[test]
fn empty_companions_come_only_when_asked_for() {
    let demo = Indexed::demo();
    let ask = |element, all| to_json(form(&demo.snapshot, SALE, FormOptions { element, all }));
    assert!(!names(&ask(None, false)["elements"]).contains("РасширеннаяПодсказка"));
    assert!(names(&ask(None, true)["elements"]).contains("Склад СкладКонтекстноеМеню СкладРасширеннаяПодсказка"));
    assert_eq!(names(&ask(Some("группашапка"), false)["elements"]), "ГруппаШапка Номер Дата");
    assert_eq!(names(&ask(Some("ДатаКонтекстноеМеню"), false)["elements"]), "ДатаКонтекстноеМеню");
    assert_has(&ask(Some("Скалд"), false), json!({"error": {"code": "not_found", "suggestions": ["Склад"]}}));
    assert_has(named(&ask(None, false)["elements"], "НадписьДолг"), json!({"visible": false, "title": "У покупателя есть долг"}));
}

#[test]
fn elements_of_any_kind_are_listed_and_buttons_keep_their_menu_as_parent() {
    let button = |name| {
        format!(r#"<ChildItems><Button name="{name}" id="9"><CommandName>Form.Command.К</CommandName></Button></ChildItems>"#)
    };
    let base = Project::new()
        .form(&format!(
            r#"<ChildItems><PeriodField name="П" id="1"/><PlannerField name="П" id="2"/><HologramField name="Г" id="3"/>
               <Table name="Т" id="4"><ContextMenu name="Меню" id="5">{}</ContextMenu><AutoCommandBar name="Панель" id="6">{}</AutoCommandBar></Table>
               </ChildItems>"#,
            button("ВМеню"),
            button("ВПанели")
        ))
        .index();
    assert_has(
        &base.form("ОбщаяФорма.Форма")["elements"],
        json!([
            {"kind": "PeriodField", "parent": null}, {"kind": "PlannerField"}, {"kind": "HologramField"}, {"kind": "Table"},
            {"name": "Меню", "parent": "Т"}, {"name": "ВМеню", "parent": "Меню", "depth": 2, "command": "Form.Command.К"},
            {"name": "Панель"}, {"name": "ВПанели", "parent": "Панель"},
        ]),
    );
}

#[test]
fn an_ordinary_form_is_known_by_name_and_its_content_is_not_shown_as_empty() {
    let base = Project::new().object("CommonForm.Старая", "<FormType>Ordinary</FormType>", "").index();
    assert_has(&base.form("Старая"), json!({"form_type": "Ordinary", "elements": null, "problems": null}));
    assert_has(&base.stats(), json!({"forms": 1, "problems": []}));
}

#[test]
fn asking_for_an_object_offers_its_forms() {
    let suggestions = ["Справочник.Контрагенты.Форма.ФормаЭлемента", "Справочник.Контрагенты.Форма.ФормаСписка"];
    assert_has(
        &Indexed::demo().form("Справочник.Контрагенты"),
        json!({"error": {"code": "not_found", "suggestions": suggestions}}),
    );
}
