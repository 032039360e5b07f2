//! The platform's own windows, with the names that its real ones are reported to have.

use std::sync::Arc;

use onecarta_indexer::model::Script;
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use onecarta_query::form::{Element, FormView};
use onecarta_query::validate::KnownForm;

use super::data::{self, Row};
use super::window::{Purpose, WaitingField, Window};
use crate::platform::{ERROR_FORM, MESSAGE_FORM, TYPE_CHOICE_TITLE, TYPE_TABLES};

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

fn product(language: Script) -> &'static str {
    language.pick("1С:Предприятие", "1C:Enterprise")
}

pub fn ok_and_cancel(language: Script, ok_name: &str) -> [(&str, &str); 2] {
    [
        (ok_name, language.pick("ОК", "OK")),
        ("Cancel", language.pick("Отмена", "Cancel")),
    ]
}

/// With the first so many of Yes, No and Cancel.
pub fn question(language: Script, text: &str, answers: usize) -> Window {
    let buttons = [
        ("Button0", language.pick("Да", "Yes")),
        ("Button1", language.pick("Нет", "No")),
        ("Button2", language.pick("Отмена", "Cancel")),
    ];
    let elements = vec![
        element(
            "PictureDecoration",
            "Picture",
            language.pick("Вопрос", "Question"),
            0,
        ),
        element("LabelDecoration", "Message", text, 0),
    ];
    dialog(
        MESSAGE_FORM,
        product(language),
        elements,
        &buttons[..answers],
    )
}

pub fn error(language: Script, text: &str) -> Window {
    dialog(
        ERROR_FORM,
        product(language),
        vec![element("LabelDecoration", "ErrorInfo", text, 0)],
        &[("OK", "OK")],
    )
}

pub fn calculator(language: Script) -> Window {
    let title = language.pick("Калькулятор", "Calculator");
    dialog("Calculator", title, Vec::new(), &[("OK", "OK")])
}

pub fn type_choice(
    asker: WaitingField,
    titles: Vec<String>,
    language: Script,
    is_contrary: bool,
) -> Window {
    let name = TYPE_TABLES[usize::from(is_contrary)];
    let column = Element {
        path: Some(format!("{name}.Title")),
        ..element("LabelField", &format!("{name}Title"), "", 1)
    };
    let table = Element {
        read_only: true,
        ..element("Table", name, "", 0)
    };
    let mut window = dialog(
        "TypeChooseForm",
        TYPE_CHOICE_TITLE[language as usize],
        vec![table, column],
        &ok_and_cancel(language, "OK"),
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
