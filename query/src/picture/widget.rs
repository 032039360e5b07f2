//! From a form's elements to the few kinds of things that a wireframe draws.

use crate::form::{Element, FormView};
use crate::validate::truth;
use crate::view::{Properties, PropertyValue};

pub enum Widget {
    Group {
        title: String,
        flow: Flow,
        is_framed: bool,
        children: Vec<Widget>,
    },
    /// Each with its title.
    Pages(Vec<(String, Widget)>),
    Bar {
        buttons: Vec<String>,
        has_more: bool,
    },
    Table {
        columns: Vec<Column>,
    },
    Input(Input),
    /// A check box, or radio buttons after their title.
    Marks {
        title: String,
        labels: Vec<String>,
        is_round: bool,
        marked: Option<usize>,
    },
    Label {
        text: String,
        is_link: bool,
    },
    Button(String),
    Icon,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Vertical,
    Horizontal,
    HorizontalIfPossible,
}

pub struct Column {
    pub title: String,
    pub cells: Vec<String>,
}

pub struct Input {
    pub title: String,
    pub is_title_on_top: bool,
    /// Shown faintly inside: its type.
    pub hint: String,
    /// Shown in its place.
    pub value: Option<String>,
    pub lines: u32,
    /// In letters; `None` for one that stretches.
    pub letters: Option<u32>,
    pub is_required: bool,
    pub is_read_only: bool,
    pub has_choice: bool,
}

/// An element with those inside it.
struct Branch<'a> {
    element: &'a Element,
    children: Vec<Branch<'a>>,
}

fn word<'a>(properties: &'a Properties, name: &str) -> Option<&'a str> {
    if let PropertyValue::Text(word) = properties.get(name)? {
        Some(word)
    } else {
        None
    }
}

impl<'a> Branch<'a> {
    fn all(mut elements: &'a [Element], show_hidden: bool) -> Vec<Branch<'a>> {
        let mut branches = Vec::new();
        while let [element, rest @ ..] = elements {
            let (inside, after) = rest.split_at(
                rest.iter()
                    .position(|next| next.depth <= element.depth)
                    .unwrap_or(rest.len()),
            );
            if show_hidden || !element.hidden {
                branches.push(Branch {
                    element,
                    children: Branch::all(inside, show_hidden),
                });
            }
            elements = after;
        }
        branches
    }

    fn word(&self, name: &str) -> Option<&str> {
        word(&self.element.properties, name)
    }

    fn is(&self, name: &str, flag: bool) -> bool {
        self.element.properties.get(name) == Some(&PropertyValue::Flag(flag))
    }

    fn number(&self, name: &str) -> Option<u32> {
        if let PropertyValue::Number(number) = self.element.properties.get(name)? {
            Some(*number)
        } else {
            None
        }
    }

    fn value(&self) -> Option<&String> {
        self.element.data.shown.as_ref()?.first()
    }

    fn title(&self) -> String {
        without_markup(self.element.title.as_deref().unwrap_or_default())
    }
}

/// A formatted title has tags such as `<b>` and `</>`.
fn without_markup(title: &str) -> String {
    if !title.contains("</>") {
        return title.to_owned();
    }
    title
        .split('<')
        .enumerate()
        .map(|(at, part)| {
            if at == 0 {
                part
            } else {
                part.split_once('>').map_or(part, |(_, text)| text)
            }
        })
        .collect()
}

pub fn of_form(form: &FormView, elements: &[Element], show_hidden: bool) -> Widget {
    let mut children = widgets(&Branch::all(elements, show_hidden));
    let bar = elements
        .first()
        .is_some_and(|first| first.kind == "AutoCommandBar" && first.depth == 0)
        && matches!(children.first(), Some(Widget::Bar { .. }));
    let bar = bar.then(|| children.remove(0));
    let content = Widget::Group {
        title: String::new(),
        flow: flow(word(&form.properties, "Group"), Flow::Vertical),
        is_framed: false,
        children,
    };
    let parts = match word(&form.properties, "CommandBarLocation") {
        Some("None") => [None, Some(content)],
        Some("Bottom") => [Some(content), bar],
        _ => [bar, Some(content)],
    };
    column(parts.into_iter().flatten().collect())
}

fn column(children: Vec<Widget>) -> Widget {
    Widget::Group {
        title: String::new(),
        flow: Flow::Vertical,
        is_framed: false,
        children,
    }
}

fn flow(word: Option<&str>, default: Flow) -> Flow {
    match word {
        Some("Vertical") => Flow::Vertical,
        Some("AlwaysHorizontal") => Flow::Horizontal,
        Some(_) => Flow::HorizontalIfPossible,
        None => default,
    }
}

fn widgets(branches: &[Branch<'_>]) -> Vec<Widget> {
    branches.iter().filter_map(widget).collect()
}

fn widget(branch: &Branch<'_>) -> Option<Widget> {
    let element = branch.element;
    let shown_title = || {
        if branch.word("TitleLocation") == Some("None") {
            String::new()
        } else {
            branch.title()
        }
    };
    Some(match &*element.kind {
        "ContextMenu"
        | "ExtendedTooltip"
        | "ViewStatusAddition"
        | "SearchControlAddition"
        | "SearchStringAddition" => {
            return None;
        }
        "AutoCommandBar" | "CommandBar" | "ButtonGroup" | "Popup" => bar(branch)?,
        "Button" => Widget::Button(branch.title()),
        "Table" => table(branch),
        "Pages" => {
            let pages: Vec<_> = branch
                .children
                .iter()
                .filter_map(|page| Some((page.title(), group(page, Flow::Vertical, false)?)))
                .collect();
            (!pages.is_empty()).then_some(Widget::Pages(pages))?
        }
        "Page" => group(branch, Flow::Vertical, true)?,
        "UsualGroup" | "ColumnGroup" => group(
            branch,
            Flow::HorizontalIfPossible,
            !branch.is("ShowTitle", false),
        )?,
        "LabelDecoration" if branch.title().trim().is_empty() => return None,
        "LabelDecoration" => Widget::Label {
            text: branch.title(),
            is_link: branch.is("Hyperlink", true),
        },
        "PictureDecoration" => Widget::Icon,
        "CheckBoxField" => Widget::Marks {
            title: String::new(),
            labels: vec![shown_title()],
            is_round: false,
            marked: branch.value().and_then(|text| truth(text)?.then_some(0)),
        },
        "RadioButtonField" => {
            let labels = element
                .choices
                .iter()
                .map(|choice| choice.title.clone().unwrap_or_else(|| choice.value.clone()));
            let marked = labels
                .clone()
                .position(|label| Some(&label) == branch.value());
            Widget::Marks {
                title: shown_title(),
                labels: labels.collect(),
                is_round: true,
                marked,
            }
        }
        kind => Widget::Input(input(branch, kind, shown_title())),
    })
}

fn group(branch: &Branch<'_>, default: Flow, shows_title: bool) -> Option<Widget> {
    let children = widgets(&branch.children);
    if children.is_empty() && branch.element.kind != "Page" {
        return None;
    }
    let title = if shows_title {
        branch.title()
    } else {
        String::new()
    };
    Some(Widget::Group {
        is_framed: !title.is_empty(),
        title,
        flow: flow(branch.word("Group"), default),
        children,
    })
}

fn input(branch: &Branch<'_>, kind: &str, title: String) -> Input {
    let element = branch.element;
    let is_document = !matches!(
        kind,
        "InputField" | "LabelField" | "ProgressBarField" | "TrackBarField" | "PictureField"
    );
    let types = &element.typing.types;
    let lines = if is_document {
        6
    } else if branch.is("MultiLine", true) {
        branch.number("Height").unwrap_or(3).clamp(1, 6)
    } else {
        1
    };
    let is_short = element.typing.types.iter().all(|name| {
        ["Число", "Number", "Дата", "Date"]
            .iter()
            .any(|short| name.split('(').next() == Some(short))
    });
    Input {
        title,
        is_title_on_top: is_document || branch.word("TitleLocation") == Some("Top"),
        hint: match (&types[..], &element.path) {
            ([], Some(path)) => path.clone(),
            ([], None) => kind.to_owned(),
            // The object's name says more than the word before it, and a field is narrow.
            _ => types
                .iter()
                .take(8)
                .map(|name| name.split_once('.').map_or(&**name, |(_, object)| object))
                .collect::<Vec<_>>()
                .join(", "),
        },
        value: branch
            .value()
            .filter(|value| !value.trim().is_empty())
            .cloned(),
        lines,
        letters: (is_short && !types.is_empty()).then(|| {
            branch
                .value()
                .map_or(0, |value| value.chars().count() as u32 + 2)
                .clamp(14, 40)
        }),
        is_required: element.required,
        is_read_only: element.read_only,
        has_choice: kind == "InputField"
            && (!element.choices.is_empty()
                || element.typing.types.iter().any(|name| name.contains('.'))),
    }
}

fn bar(branch: &Branch<'_>) -> Option<Widget> {
    fn gather(branches: &[Branch<'_>], buttons: &mut Vec<String>, has_more: &mut bool) {
        for branch in branches {
            match &*branch.element.kind {
                "Button" if branch.word("LocationInCommandBar") == Some("InAdditionalSubmenu") => {
                    *has_more = true
                }
                "Button" => buttons.push(branch.title()),
                "Popup" => buttons.push(format!("{} ▾", branch.title())),
                "ButtonGroup" => gather(&branch.children, buttons, has_more),
                _ => {}
            }
        }
    }
    let mut buttons = Vec::new();
    let mut has_more = false;
    gather(&branch.children, &mut buttons, &mut has_more);
    (has_more || !buttons.is_empty()).then_some(Widget::Bar { buttons, has_more })
}

fn table(branch: &Branch<'_>) -> Widget {
    fn gather(branches: &[Branch<'_>], columns: &mut Vec<Column>) {
        for branch in branches {
            match &*branch.element.kind {
                "ColumnGroup" => gather(&branch.children, columns),
                kind if kind.ends_with("Field") => columns.push(Column {
                    title: branch.title() + if branch.element.required { " *" } else { "" },
                    cells: branch.element.data.shown.clone().unwrap_or_default(),
                }),
                _ => {}
            }
        }
    }
    let mut columns = Vec::new();
    gather(&branch.children, &mut columns);
    let title = branch.word("TitleLocation").map(|_| Widget::Label {
        text: branch.title(),
        is_link: false,
    });
    let own_bar = branch.children.iter().find(|child| {
        child.element.kind == "AutoCommandBar" && branch.word("CommandBarLocation") != Some("None")
    });
    column(
        [
            title,
            own_bar.and_then(bar),
            Some(Widget::Table { columns }),
        ]
        .into_iter()
        .flatten()
        .collect(),
    )
}
