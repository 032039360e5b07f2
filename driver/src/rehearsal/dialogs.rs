//! The platform's own windows, with the names that its real ones are reported to have.

use std::sync::Arc;

use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use onecarta_query::form::{Element, FormView};
use onecarta_query::validate::KnownForm;

use super::data::{self, Row};
use super::window::{Purpose, WaitingField, Window};
use crate::platform::{ERROR_FORM, MESSAGE_FORM, TYPE_CHOICE_TITLE, TYPE_TABLE};

pub fn element(kind: &str, name: &str, title: &str, depth: usize) -> Element {
    Element {
        kind: kind.to_owned(),
        name: name.to_owned(),
        title: Some(title.to_owned()),
        depth,
        visible: true,
        ..Element::default()
    }
}

pub fn dialog(
    name: &str,
    title: &str,
    mut elements: Vec<Element>,
    buttons: &[(&str, &str)],
) -> Window {
    elements.push(element("AutoCommandBar", "FormCommandBar", "", 0));
    elements.extend(
        buttons
            .iter()
            .map(|(name, title)| element("Button", name, title, 1)),
    );
    let form = KnownForm::new(
        FormView {
            name: name.to_owned(),
            ..FormView::default()
        },
        elements,
    );
    Window {
        title: title.to_owned(),
        form: Arc::new(form),
        purpose: Purpose::Notice,
        ..Window::default()
    }
}

pub fn main_window(snapshot: &Snapshot) -> Result<Window> {
    let title = snapshot
        .root()?
        .map(|(_, root)| data::title(snapshot, root, &[]))
        .unwrap_or_default();
    Ok(Window {
        title: format!("{title} (rehearsal)"),
        ..Window::default()
    })
}

pub fn question(text: &str, answers: &[&str]) -> Window {
    let buttons: Vec<_> = ["Button0", "Button1", "Button2"]
        .into_iter()
        .zip(answers.iter().copied())
        .collect();
    let elements = vec![
        element("PictureDecoration", "Picture", "Вопрос", 0),
        element("LabelDecoration", "Message", text, 0),
    ];
    dialog(MESSAGE_FORM, "1С:Предприятие", elements, &buttons)
}

pub fn error(text: &str) -> Window {
    dialog(
        ERROR_FORM,
        "1С:Предприятие",
        vec![element("LabelDecoration", "ErrorInfo", text, 0)],
        &[("OK", "OK")],
    )
}

pub fn calculator() -> Window {
    dialog("Calculator", "Калькулятор", Vec::new(), &[("OK", "OK")])
}

pub fn type_choice(asker: WaitingField, titles: Vec<String>) -> Window {
    let column = Element {
        path: Some(format!("{TYPE_TABLE}.Title")),
        ..element("LabelField", "TypeTreeTitle", "", 1)
    };
    let table = Element {
        read_only: true,
        ..element("Table", TYPE_TABLE, "", 0)
    };
    let mut window = dialog(
        "TypeChooseForm",
        TYPE_CHOICE_TITLE,
        vec![table, column],
        &[("OK", "ОК"), ("Cancel", "Отмена")],
    );
    *window.rows_mut(0) = titles
        .iter()
        .map(|title| Row::from([("title".to_owned(), title.as_str().into())]))
        .collect();
    Window {
        purpose: Purpose::TypeChoice(asker),
        ..window
    }
}
