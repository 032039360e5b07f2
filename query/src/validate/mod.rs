//! What a form's elements take, and whether a text fits: certainly not, certainly, or not known.

mod decimal;
mod list;
mod moment;
mod value;

use std::ops::Deref;

use onecarta_indexer::model::name::same;
use onecarta_indexer::store::Snapshot;

pub use self::decimal::Decimal;
pub use self::list::{Comparison, KnownList, ListField, Use};
pub use self::moment::Moment;
pub use self::value::{ValueType, is_blank, is_same_text, shown_truth, truth};
use crate::form::{Choice, Element, FormOptions, FormView, describe, open_managed};
use crate::view::{PropertyValue, Viewer};
use crate::{Answer, Code, Failure, Result};

/// Handlers that can turn any typed text into a value.
const TEXT_EVENTS: [&str; 2] = ["TextEditEnd", "AutoComplete"];

/// A form with all of its elements, as the snapshot has it.
#[derive(Clone, Debug, Default)]
pub struct KnownForm {
    /// Without its elements.
    pub view: FormView,
    /// In document order.
    pub elements: Vec<KnownElement>,
}

#[derive(Clone, Debug, Default)]
pub struct KnownElement {
    pub element: Element,
    pub parent: Option<usize>,
    /// Empty if it takes any value, or if that is not known.
    pub types: Vec<ValueType>,
}

/// A value that may be tried.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    /// As a user of the Russian client would type or pick it.
    pub text: String,
    /// The snapshot shows that the field takes it. Whether a reference exists, it never knows.
    pub is_checked: bool,
}

impl Deref for KnownElement {
    type Target = Element;

    fn deref(&self) -> &Element {
        &self.element
    }
}

impl KnownForm {
    /// `None` for a form whose content is not known.
    pub fn of(snapshot: &Snapshot, name: &str) -> Result<Option<KnownForm>> {
        let options = FormOptions {
            all: true,
            ..FormOptions::default()
        };
        let described = || describe(Viewer(snapshot), &open_managed(snapshot, name)?, options);
        let mut view = Answer::of(snapshot, described)?.result;
        let Some(elements) = view.elements.take() else {
            return Ok(None);
        };
        let mut known = KnownForm::new(view, elements);
        for one in &mut known.elements {
            one.types = ValueType::all(snapshot, &one.element.data);
        }
        Ok(Some(known))
    }

    /// Of elements whose types are not known.
    pub fn new(view: FormView, elements: Vec<Element>) -> KnownForm {
        let mut ancestors = Vec::new();
        let known = |(at, element): (usize, Element)| {
            ancestors.truncate(element.depth);
            let parent = ancestors.last().copied();
            ancestors.push(at);
            KnownElement {
                element,
                parent,
                types: Vec::new(),
            }
        };
        KnownForm {
            view,
            elements: elements.into_iter().enumerate().map(known).collect(),
        }
    }

    /// The table that shows the form's main list.
    pub fn main_list(&self) -> Option<usize> {
        let main = self
            .view
            .attributes
            .iter()
            .find(|attribute| attribute.main)?;
        let shows_it = |element: &KnownElement| {
            element.kind == "Table"
                && element
                    .path
                    .as_ref()
                    .is_some_and(|path| same(path, &main.name))
        };
        self.elements
            .iter()
            .position(shows_it)
            .filter(|&table| self.is_list(table))
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let exact = self
            .elements
            .iter()
            .position(|element| element.name == name);
        exact.or_else(|| {
            self.elements
                .iter()
                .position(|element| same(&element.name, name))
        })
    }

    /// Nearest first.
    pub fn ancestors(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.elements[at].parent, |&above| {
            self.elements[above].parent
        })
    }

    /// The positions of everything inside an element.
    pub fn inside(&self, at: usize) -> std::ops::Range<usize> {
        at + 1
            ..at + 1
                + self.elements[at + 1..]
                    .iter()
                    .take_while(|next| next.depth > self.elements[at].depth)
                    .count()
    }

    pub fn table_of(&self, at: usize) -> Option<usize> {
        self.ancestors(at)
            .find(|&above| self.elements[above].kind == "Table")
    }

    /// Whether it is on one of several pages without tabs, between which only code switches.
    pub fn is_on_alternative_page(&self, at: usize) -> bool {
        self.ancestors(at).any(|above| {
            let pages = &self.elements[above];
            let is_its_page = |&inner: &usize| {
                self.elements[inner].kind == "Page" && self.elements[inner].parent == Some(above)
            };
            pages.kind == "Pages"
                && pages.word("PagesRepresentation") == "None"
                && self.inside(above).filter(is_its_page).count() > 1
        })
    }

    /// Whether a table shows rows of the database and not of the form's own memory.
    pub fn is_list(&self, table: usize) -> bool {
        let path = self.elements[table].path.as_deref().unwrap_or_default();
        self.view
            .attributes
            .iter()
            .any(|one| same(&one.name, path) && (one.main_table.is_some() || one.query.is_some()))
    }
}

impl KnownElement {
    /// Whether a setting that the form states has this value.
    pub fn is_set(&self, setting: &str, flag: bool) -> bool {
        self.properties.get(setting) == Some(&PropertyValue::Flag(flag))
    }

    pub fn word(&self, setting: &str) -> &str {
        if let Some(PropertyValue::Text(word)) = self.properties.get(setting) {
            word
        } else {
            ""
        }
    }

    /// The name of the standard command that it runs.
    pub fn standard_command(&self) -> Option<&str> {
        self.command
            .as_deref()?
            .split_once(".StandardCommand.")?
            .1
            .split('.')
            .next()
    }

    /// Its value can only be picked from its list.
    pub fn is_list_only(&self) -> bool {
        self.kind == "RadioButtonField" || self.is_set("ListChoiceMode", true)
    }

    pub fn only_type(&self) -> Option<&ValueType> {
        if let [only] = &self.types[..] {
            Some(only)
        } else {
            None
        }
    }

    /// What the client gives as the field's data while this option is chosen: the value itself, and
    /// not the option's title.
    pub fn data_of(&self, choice: &Choice) -> String {
        let Some(one @ (ValueType::Enum { .. } | ValueType::Boolean)) = self.only_type() else {
            let is_reference = matches!(self.only_type(), Some(ValueType::Reference { .. }));
            let title = choice.title.as_ref().filter(|_| is_reference);
            return title.unwrap_or(&choice.value).clone();
        };
        one.read(&choice.value).unwrap_or_default()
    }

    /// The option with this title.
    pub fn option(&self, title: &str) -> Option<&Choice> {
        self.choices
            .iter()
            .find(|choice| is_same_text(choice.title.as_ref().unwrap_or(&choice.value), title))
    }

    /// Whether `shown` is the data of the option with this title.
    pub fn shows_option(&self, title: &str, shown: &str) -> bool {
        self.option(title)
            .is_some_and(|choice| ValueType::shows(self.only_type(), &self.data_of(choice), shown))
    }

    /// Fails only if the value is certainly wrong.
    pub fn fit(&self, value: &str) -> Result<Fit> {
        let checked = |text: &str| {
            Ok(Fit {
                text: text.to_owned(),
                is_checked: true,
            })
        };
        let is_meant = |name: &str| {
            same(name, value.trim())
                || name
                    .rsplit('.')
                    .next()
                    .is_some_and(|last| same(last, value.trim()))
        };
        let by_title = self.choices.iter().find(|choice| {
            choice
                .title
                .as_deref()
                .is_some_and(|title| is_same_text(title, value))
        });
        let is_picked =
            self.is_list_only() || matches!(self.only_type(), Some(ValueType::Enum { .. }));
        if let Some(choice) = by_title.or_else(|| {
            self.choices
                .iter()
                .find(|choice| is_picked && is_meant(&choice.value))
        }) {
            return checked(choice.title.as_deref().unwrap_or(&choice.value));
        }
        if self.kind == "CheckBoxField" {
            return checked(
                &ValueType::Boolean
                    .read(value)
                    .map_err(|misfit| self.refusal(value, &misfit))?,
            );
        }
        if value.trim().is_empty() {
            return checked("");
        }
        let readings: Vec<_> = self
            .types
            .iter()
            .map(|one| (one, one.read(value)))
            .collect();
        let mut fitting = readings
            .iter()
            .filter_map(|(one, text)| Some((one, text.as_ref().ok()?)));
        match (fitting.next(), &readings[..]) {
            (Some((one, text)), [_]) => Ok(Fit {
                text: text.clone(),
                is_checked: one.is_closed() && !self.is_list_only(),
            }),
            (None, [_, ..]) if !self.is_up_to_code() => {
                let misfits: Vec<_> = readings
                    .into_iter()
                    .filter_map(|(_, text)| text.err())
                    .collect();
                Err(self.refusal(value, &misfits.join("; or ")))
            }
            _ => Ok(Fit {
                text: value.to_owned(),
                is_checked: false,
            }),
        }
    }

    /// Code may fill its list with items of any text, or read what is typed in its own way.
    fn is_up_to_code(&self) -> bool {
        let is_enum = matches!(self.only_type(), Some(ValueType::Enum { .. }));
        self.is_list_only() && !is_enum
            || self
                .handlers
                .iter()
                .any(|handler| TEXT_EVENTS.contains(&handler.event.as_str()))
    }

    fn refusal(&self, value: &str, misfit: &str) -> Failure {
        let shown: String = value.chars().take(60).collect();
        let value = if self.is_set("PasswordMode", true) {
            "the value".to_owned()
        } else {
            format!("\"{shown}\"")
        };
        let message = format!(
            "{value} does not fit {}, of the type {}: {misfit}",
            self.name,
            self.typing.types.join(", ")
        );
        let suggestions = self
            .types
            .iter()
            .flat_map(|one| one.examples(&shown))
            .take(20)
            .collect();
        Failure::new(Code::InvalidArgument, message).suggesting(suggestions)
    }
}
