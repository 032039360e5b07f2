//! New forms, and their elements.

use onecarta_query::form::{FormOptions, form};
use serde_json::{Value, json};

use crate::support::*;

const ITEM: &str = "Catalog.Контрагенты.Form.ФормаЭлемента";

fn elements(project: &Project, name: &str) -> Vec<Value> {
    let shown = json!(
        form(&project.snapshot(), name, FormOptions::default())
            .unwrap()
            .result
    );
    shown["elements"].as_array().unwrap().clone()
}

fn paths(project: &Project, name: &str) -> Vec<String> {
    let all = elements(project, name);
    all.iter()
        .filter_map(|one| one["path"].as_str().map(str::to_owned))
        .collect()
}

#[test]
fn a_new_form_shows_its_owners_fields_and_becomes_the_default() {
    for format in BOTH {
        let project = Project::base(format);
        project.edit("add Catalog.Договоры.Form.Карточка Purpose=Object; add Document.ПоступлениеТоваров.Form.ФормаСписка");
        assert_eq!(
            paths(&project, "Catalog.Договоры.ФормаОбъекта"),
            ["Объект.Description", "Объект.Owner", "Объект.ДействуетДо"]
        );
        assert_eq!(
            paths(&project, "Document.ПоступлениеТоваров.Form.ФормаСписка"),
            [
                "Список",
                "Список.Date",
                "Список.Number",
                "Список.Контрагент",
                "Список.Договор",
                "Список.Склад"
            ]
        );
        assert_eq!(project.findings(), [""; 0]);
    }
}

#[test]
fn an_elements_kind_and_place_follow_from_its_data() {
    for format in BOTH {
        let project = Project::base(format);
        project.edit(&format!(
            "add Catalog.Контрагенты.Attribute.Важный Type=Boolean; add {ITEM}.Element.Важный DataPath=объект.важный; \
             add Catalog.Контрагенты.КонтактныеЛица.Attribute.Почта; \
             add {ITEM}.Element.Почта DataPath=Объект.КонтактныеЛица.Почта"
        ));
        let all = elements(&project, ITEM);
        let named = |name: &str| all.iter().find(|one| one["name"] == name).unwrap();
        assert_eq!(named("Важный")["kind"], "CheckBoxField");
        assert_eq!(named("Почта")["parent"], "КонтактныеЛица");
    }
}

#[test]
fn elements_move_and_go_without_a_trace() {
    for format in BOTH {
        let project = Project::base(format);
        let before = project.files();
        project.edit(&format!(
            "add {ITEM}.Element.Группа Kind=UsualGroup; move {ITEM}.Element.ИНН --parent Группа; \
             add {ITEM}.Attribute.Итог Type=Number(10,2); add {ITEM}.Element.Итог DataPath=Итог --before ИНН; \
             set {ITEM}.Element.Поставщик Title=Да ReadOnly=true"
        ));
        project.refuses(&format!("remove {ITEM}.Attribute.Итог"), "Итог");
        project.refuses(
            &format!("move {ITEM}.Element.Группа --parent Группа"),
            "inside itself",
        );
        project.edit(&format!(
            "move {ITEM}.Element.ИНН --before Поставщик; remove {ITEM}.Element.Группа; remove {ITEM}.Attribute.Итог; \
             set {ITEM}.Element.Поставщик Title= ReadOnly=false"
        ));
        assert_same(&before, &project.files());
    }
}

#[test]
fn an_element_that_code_names_stays() {
    for format in BOTH {
        Project::base(format).refuses(
            "remove Document.РеализацияТоваров.Form.ФормаДокумента.Element.НадписьДолг",
            "НадписьДолг",
        );
    }
}
