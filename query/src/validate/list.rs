//! What a dynamic list can be filtered and ordered by.

use onecarta_indexer::model::Node;
use onecarta_indexer::model::name::{nearest, owner, translate_path};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;

use super::{ValueType, is_same_text};
use crate::fields::{Field, fields};
use crate::view::Viewer;
use crate::{Code, Failure, Result};

#[derive(Clone, Debug, Default)]
pub struct KnownList {
    pub fields: Vec<ListField>,
    /// It has no other fields.
    is_complete: bool,
}

#[derive(Clone, Debug, Default)]
pub struct ListField {
    pub name: String,
    /// As the settings show it; through references, with dots.
    pub titles: Vec<String>,
    pub binding: Option<String>,
    /// Empty if they are not known.
    pub types: Vec<ValueType>,
    uses: Vec<Use>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Filter,
    Order,
    Group,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Greater,
    GreaterOrEqual,
    Less,
    LessOrEqual,
    Contains,
    NotContains,
    BeginsWith,
    NotBeginsWith,
    Filled,
    NotFilled,
    InHierarchy,
    NotInHierarchy,
}

/// In the order of the variants: the Russian and the English caption, and a sign.
const COMPARISONS: [(Comparison, [&str; 3]); 14] = {
    use Comparison::*;
    [
        (Equal, ["Равно", "Equal to", "="]),
        (NotEqual, ["Не равно", "Not equal to", "<>"]),
        (Greater, ["Больше", "Greater than", ">"]),
        (
            GreaterOrEqual,
            ["Больше или равно", "Greater than or equal to", ">="],
        ),
        (Less, ["Меньше", "Less than", "<"]),
        (
            LessOrEqual,
            ["Меньше или равно", "Less than or equal to", "<="],
        ),
        (Contains, ["Содержит", "Contains", "~"]),
        (NotContains, ["Не содержит", "Does not contain", "!~"]),
        (BeginsWith, ["Начинается с", "Begins with", "^"]),
        (
            NotBeginsWith,
            ["Не начинается с", "Does not begin with", "!^"],
        ),
        (Filled, ["Заполнено", "Filled", "?"]),
        (NotFilled, ["Не заполнено", "Not filled", "!?"]),
        (InHierarchy, ["В группе", "In group", "in"]),
        (NotInHierarchy, ["Не в группе", "Not in group", "!in"]),
    ]
};

impl Comparison {
    pub fn all() -> impl Iterator<Item = Comparison> {
        COMPARISONS.iter().map(|(comparison, _)| *comparison)
    }

    /// By a caption, a sign, or its name in the platform's language. No text at all is `Equal`.
    pub fn parse(text: &str) -> Option<Comparison> {
        let plain = |text: &str| text.replace([' ', '_'], "").replace("!=", "<>");
        let is_it = |(comparison, words): &&(Comparison, [&str; 3])| {
            words
                .iter()
                .copied()
                .chain([&*format!("{comparison:?}")])
                .any(|word| is_same_text(&plain(word), &plain(text)))
        };
        if text.trim().is_empty() {
            Some(Comparison::Equal)
        } else {
            COMPARISONS
                .iter()
                .find(is_it)
                .map(|(comparison, _)| *comparison)
        }
    }

    pub fn caption(self, is_english: bool) -> &'static str {
        COMPARISONS[self as usize].1[usize::from(is_english)]
    }

    pub fn takes_value(self) -> bool {
        !matches!(self, Comparison::Filled | Comparison::NotFilled)
    }

    fn suits(self, one: &ValueType, snapshot: &Snapshot) -> bool {
        use Comparison::*;
        match (self, one) {
            (Equal | NotEqual | Filled | NotFilled, _) | (_, ValueType::Other(_)) => true,
            (Greater | GreaterOrEqual | Less | LessOrEqual, _) => {
                matches!(
                    one,
                    ValueType::Number { .. } | ValueType::Date(_) | ValueType::Text { .. }
                )
            }
            (Contains | NotContains | BeginsWith | NotBeginsWith, _) => {
                matches!(one, ValueType::Text { .. })
            }
            (InHierarchy | NotInHierarchy, _) => {
                referred(snapshot, one).is_some_and(|object| object.data_member("Parent").is_some())
            }
        }
    }
}

fn referred<'s>(snapshot: &'s Snapshot, one: &ValueType) -> Option<&'s Node> {
    let ValueType::Reference { object, .. } = one else {
        return None;
    };
    owner(object).and_then(|(kind, name)| snapshot.object(kind, name))
}

impl ListField {
    /// One of which only its label is known.
    pub fn titled(label: &str) -> ListField {
        ListField {
            name: label.to_owned(),
            titles: label
                .split('.')
                .map(|title| title.trim().to_owned())
                .collect(),
            ..ListField::default()
        }
    }

    pub fn label(&self) -> String {
        self.titles.join(".")
    }

    pub fn has(&self, wanted: Use) -> bool {
        self.uses.contains(&wanted)
    }

    /// The fields of what it refers to.
    pub fn members(&self, snapshot: &Snapshot) -> Vec<ListField> {
        let member = |field: &Node| ListField {
            name: format!("{}.{}", self.name, field.name),
            titles: self
                .titles
                .iter()
                .cloned()
                .chain([Viewer(snapshot).title(field)])
                .collect(),
            binding: None,
            types: ValueType::of_field(snapshot, field),
            uses: self.uses.clone(),
        };
        self.types
            .iter()
            .filter_map(|one| referred(snapshot, one))
            .flat_map(Node::fields)
            .map(member)
            .collect()
    }

    /// Gives the comparison, and the value as it is to be typed.
    pub fn condition(
        &self,
        snapshot: Option<&Snapshot>,
        comparison: &str,
        value: &str,
    ) -> Result<(Comparison, String)> {
        let wrong = |message: String| Failure::new(Code::InvalidArgument, message);
        let suits = |one: &Comparison| {
            snapshot.is_none_or(|snapshot| {
                self.types.is_empty() || self.types.iter().any(|of| one.suits(of, snapshot))
            })
        };
        let Some(comparison) = Comparison::parse(comparison).filter(suits) else {
            let allowed = Comparison::all()
                .filter(suits)
                .map(|one| one.caption(false).to_owned())
                .collect();
            return Err(wrong(format!(
                "{} cannot be compared by \"{comparison}\"",
                self.name
            ))
            .suggesting(allowed));
        };
        match &self.types[..] {
            [only] if comparison.takes_value() && !value.is_empty() => only
                .read(value)
                .map(|text| (comparison, text))
                .map_err(|misfit| {
                    wrong(format!("\"{value}\" does not fit {}: {misfit}", self.name))
                        .suggesting(only.examples(value))
                }),
            _ => Ok((comparison, value.to_owned())),
        }
    }
}

impl KnownList {
    pub fn of(snapshot: &Snapshot, form: &str, table: &str) -> Result<KnownList> {
        let list = fields(snapshot, form, Some(table))?.result;
        let field = |field: Field| ListField {
            types: ValueType::all(snapshot, &field.data),
            uses: [
                (field.filter, Use::Filter),
                (field.order, Use::Order),
                (field.group, Use::Group),
            ]
            .into_iter()
            .filter_map(|(has, one)| has.then_some(one))
            .collect(),
            name: field.column.name,
            titles: vec![field.title],
            binding: field.column.binding,
        };
        Ok(KnownList {
            is_complete: list.incomplete.is_none(),
            fields: list.fields.into_iter().map(field).collect(),
        })
    }

    /// By name or by title, with dots through references. `None` if the list may have it although
    /// the snapshot does not.
    pub fn field(&self, snapshot: &Snapshot, text: &str, wanted: Use) -> Result<Option<ListField>> {
        let text = text.trim();
        let mut level = self.fields.clone();
        let spellings = |field: &ListField| {
            [
                field.name.clone(),
                translate_path(&field.name),
                field.label(),
            ]
        };
        let called = |level: &[ListField], text: &str| {
            (0..3)
                .find_map(|way| {
                    level.iter().find(|field| {
                        [text, &translate_path(text)]
                            .iter()
                            .any(|text| is_same_text(&spellings(field)[way], text))
                    })
                })
                .cloned()
        };
        let mut is_complete = self.is_complete;
        // A title may have dots of its own.
        for (dot, _) in text.match_indices('.') {
            if let Some(through) = called(&level, &text[..dot])
                && called(&level, text).is_none()
            {
                is_complete = !through.types.is_empty()
                    && !through
                        .types
                        .iter()
                        .any(|one| matches!(one, ValueType::Other(_)));
                level = through.members(snapshot);
            }
        }
        let usable = || level.iter().filter(|field| field.has(wanted));
        let message = match called(&level, text) {
            Some(field) if field.has(wanted) => return Ok(Some(field)),
            None if !is_complete => return Ok(None),
            Some(_) => format!(
                "the list's field {text} cannot be used in its {}",
                format!("{wanted:?}").to_lowercase()
            ),
            None => format!("the list has no field \"{text}\"; metadata_fields lists them"),
        };
        let mut near = nearest(
            text,
            usable().flat_map(|field| {
                [
                    (field.name.clone(), field.name.clone()),
                    (field.label(), field.name.clone()),
                ]
            }),
        );
        near.dedup();
        Err(
            Failure::new(Code::InvalidArgument, message).suggesting(if near.is_empty() {
                usable().map(|field| field.name.clone()).take(20).collect()
            } else {
                near
            }),
        )
    }
}
