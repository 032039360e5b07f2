//! The types of a field as entering a value sees them.

use onecarta_indexer::model::name::{fold, same};
use onecarta_indexer::model::{DateParts, Facet, Kind, Node, Property, Type};
use onecarta_indexer::resolve::{Metadata, Typed};
use onecarta_indexer::store::Snapshot;

use super::{Decimal, Moment};
use crate::form::Data;
use crate::view::Viewer;

#[derive(Clone, Debug, PartialEq)]
pub enum ValueType {
    /// Length 0 is unlimited.
    Text {
        length: u32,
    },
    /// 0 digits is any precision.
    Number {
        digits: u32,
        fraction: u32,
        non_negative: bool,
    },
    Date(DateParts),
    Boolean,
    /// Each value's name and title.
    Enum {
        values: Vec<(String, String)>,
    },
    /// To the object of this full name. A quick one has a drop-down list in place of a choice form.
    Reference {
        object: String,
        is_quick: bool,
    },
    /// By the type's name.
    Other(String),
}

/// Yes or no, in the words of either client language or of a program.
pub fn truth(text: &str) -> Option<bool> {
    match &*fold(text.trim()) {
        "да" | "yes" | "истина" | "true" | "1" => Some(true),
        "нет" | "no" | "ложь" | "false" | "0" | "" => Some(false),
        _ => None,
    }
}

/// The state of a check box, whose text may go on after its `Да`. `None` for the third state, `2`.
pub fn shown_truth(shown: &str) -> Option<bool> {
    let first_word = shown
        .trim()
        .split(|letter: char| !letter.is_alphanumeric())
        .next();
    truth(shown).or_else(|| truth(first_word.filter(|word| word.chars().count() > 1)?))
}

/// An empty value shows as nothing, zeros, a date's mask, or a placeholder in angle brackets.
pub fn is_blank(shown: &str) -> bool {
    let shown = shown.trim();
    shown
        .chars()
        .all(|letter| letter.is_whitespace() || "0.,:/".contains(letter))
        || shown.starts_with('<') && shown.ends_with('>')
        || shown.starts_with("01.01.0001")
}

/// Whether two texts differ at most in letter case and in their spaces and line breaks.
pub fn is_same_text(left: &str, right: &str) -> bool {
    let words = |text: &str| {
        fold(
            &text
                .replace('¶', " ")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        )
    };
    left == right || words(left) == words(right)
}

impl ValueType {
    /// Objects are loaded only for a field of one type, since a composite one may name hundreds.
    pub(super) fn all(snapshot: &Snapshot, data: &Data) -> Vec<ValueType> {
        let is_single = data.types.iter().len() == 1;
        let of = |one: &Type| match *one {
            Type::String { length, .. } => ValueType::Text { length },
            Type::Number {
                digits,
                fraction,
                non_negative,
            } => ValueType::Number {
                digits,
                fraction,
                non_negative,
            },
            Type::Date(parts) => ValueType::Date(parts),
            Type::Boolean => ValueType::Boolean,
            Type::Metadata {
                kind,
                facet: Facet::Ref,
                ref name,
            } if !name.is_empty() && kind.is_top_level() => {
                match is_single
                    .then(|| snapshot.object(kind, name))
                    .flatten()
                    .filter(|object| object.is_whole())
                {
                    Some(object) if kind == Kind::Enum => {
                        let values = object.children_of(Kind::EnumValue);
                        ValueType::Enum {
                            values: values
                                .map(|value| (value.name.clone(), Viewer(snapshot).title(value)))
                                .collect(),
                        }
                    }
                    object => ValueType::Reference {
                        object: format!("{}.{name}", kind.word(snapshot.script())),
                        is_quick: kind == Kind::Enum
                            || data.quick_choice.unwrap_or_else(|| {
                                object.is_some_and(|object| object.flag(Property::QuickChoice))
                            }),
                    },
                }
            }
            _ => ValueType::Other(one.display(snapshot.script())),
        };
        data.types.iter().map(of).collect()
    }

    pub fn of_field(snapshot: &Snapshot, field: &Node) -> Vec<ValueType> {
        let value = Typed {
            types: field.types.as_ref().map(std::borrow::Cow::Borrowed),
            field: Some(field),
            ..Typed::default()
        };
        ValueType::all(snapshot, &Data::of(snapshot, &value))
    }

    /// As the Russian client calls a type that is no object's.
    pub fn word(&self) -> &str {
        match self {
            ValueType::Text { .. } => "Строка",
            ValueType::Number { .. } => "Число",
            ValueType::Date(_) => "Дата",
            ValueType::Boolean => "Булево",
            ValueType::Enum { .. } => "Перечисление",
            ValueType::Reference { object: name, .. } | ValueType::Other(name) => name,
        }
    }

    /// As the English client calls it.
    pub fn english_word(&self) -> &str {
        match self {
            ValueType::Text { .. } => "String",
            ValueType::Number { .. } => "Number",
            ValueType::Date(_) => "Date",
            ValueType::Boolean => "Boolean",
            ValueType::Enum { .. } => "Enumeration",
            _ => self.word(),
        }
    }

    /// In either language.
    pub fn is_called(&self, word: &str) -> bool {
        is_same_text(self.word(), word) || is_same_text(self.english_word(), word)
    }

    /// Whether the snapshot tells all of its values.
    pub fn is_closed(&self) -> bool {
        !matches!(self, ValueType::Reference { .. } | ValueType::Other(_))
    }

    /// The value as it is to be typed, or why it is none of this type's.
    pub fn read(&self, value: &str) -> Result<String, String> {
        match *self {
            ValueType::Text { length } => match value.encode_utf16().count() {
                letters if length > 0 && letters > length as usize => {
                    Err(format!("it has {letters} letters, and {length} fit"))
                }
                _ => Ok(value.to_owned()),
            },
            ValueType::Number {
                digits,
                fraction,
                non_negative,
            } => {
                let number = Decimal::parse(value).ok_or("it is not a number")?;
                let whole = digits.saturating_sub(fraction) as usize;
                match number {
                    Decimal {
                        is_negative: true, ..
                    } if non_negative => Err("it may not be negative".to_owned()),
                    _ if digits > 0 && number.whole.len() > whole => {
                        Err(format!("{whole} digits fit before the decimal mark"))
                    }
                    _ if digits > 0 && number.fraction.len() > fraction as usize => {
                        Err(format!("{fraction} digits fit after the decimal mark"))
                    }
                    _ => Ok(number.typed()),
                }
            }
            ValueType::Date(parts) => {
                // Day and month could be either way round.
                let moment = if !value.contains('/') {
                    Moment::parse(value)
                } else {
                    None
                };
                let moment = moment
                    .ok_or("it is not a date that exists, written as 31.12.2026 or 2026-12-31")?;
                match (parts, moment) {
                    (DateParts::Time, Moment { date: Some(_), .. }) => {
                        Err("it holds only a time".to_owned())
                    }
                    (DateParts::Date | DateParts::DateTime, Moment { date: None, .. }) => {
                        Err("it needs a day".to_owned())
                    }
                    (
                        DateParts::Date,
                        Moment {
                            time: Some(time), ..
                        },
                    ) if time != time::Time::MIDNIGHT => Err("it holds no time".to_owned()),
                    (DateParts::Date, _) => Ok(moment.limited_to(parts).typed()),
                    _ => Ok(moment.typed()),
                }
            }
            ValueType::Boolean => Ok(if truth(value).ok_or("it is neither yes nor no")? {
                "Да"
            } else {
                "Нет"
            }
            .to_owned()),
            ValueType::Enum { ref values } => {
                let last = value.trim().rsplit('.').next().unwrap_or(value);
                let by_title = values.iter().find(|(_, title)| is_same_text(title, value));
                let found = by_title.or_else(|| values.iter().find(|(name, _)| same(name, last)));
                Ok(found.ok_or("the enumeration has no such value")?.1.clone())
            }
            ValueType::Reference { .. } | ValueType::Other(_) => Ok(value.to_owned()),
        }
    }

    /// Values that would fit, near the one that does not.
    pub(super) fn examples(&self, wrong: &str) -> Vec<String> {
        match *self {
            ValueType::Text { length } if length as usize <= wrong.chars().count() => {
                vec![wrong.chars().take(length as usize).collect()]
            }
            ValueType::Number {
                digits,
                fraction,
                non_negative,
            } => {
                let Some(mut number) = Decimal::parse(wrong) else {
                    return Vec::new();
                };
                if number.is_negative && non_negative {
                    return vec!["0".to_owned()];
                }
                number = number.rounded(fraction as usize);
                let whole = digits.saturating_sub(fraction).min(38) as usize;
                if number.whole.len() > whole {
                    number.whole = "9".repeat(whole);
                    number.fraction = "9".repeat(fraction.min(38) as usize);
                }
                vec![number.typed()]
            }
            ValueType::Date(parts) => vec![Moment::now().limited_to(parts).typed()],
            ValueType::Boolean => vec!["Да".to_owned(), "Нет".to_owned()],
            ValueType::Enum { ref values } => {
                let mut titles: Vec<_> = values.iter().map(|(_, title)| title.clone()).collect();
                titles.sort_by_cached_key(|title| strsim::osa_distance(&fold(title), &fold(wrong)));
                titles
            }
            _ => Vec::new(),
        }
    }

    /// Whether a field that shows `shown` holds the value that was typed as `typed`. `one` is its
    /// type, if that is known.
    pub fn shows(one: Option<&ValueType>, typed: &str, shown: &str) -> bool {
        let as_number = || Decimal::parse(typed).is_some_and(|number| number.is_shown_as(shown));
        let as_date = || Moment::parse(typed).is_some_and(|moment| moment.is_shown_as(shown));
        let as_flag = || truth(typed).is_some() && truth(typed) == shown_truth(shown);
        is_same_text(typed, shown)
            || match one {
                Some(ValueType::Text { .. }) => false,
                Some(ValueType::Boolean) => as_flag(),
                _ if typed.is_empty() => is_blank(shown),
                Some(ValueType::Number { .. }) => as_number(),
                Some(ValueType::Date(_)) => as_date(),
                Some(ValueType::Enum { .. } | ValueType::Reference { .. }) => false,
                _ => as_number() || as_date() || truth(shown).is_some() && as_flag(),
            }
    }

    /// Whether a field that shows `shown` is not filled in.
    pub fn is_empty(one: Option<&ValueType>, shown: &str) -> bool {
        ValueType::shows(one, "", shown)
    }
}
