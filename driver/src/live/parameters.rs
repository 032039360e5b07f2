//! From the JSON that an agent gives a query's parameter to the value that its place in the query
//! calls for.

use onecarta_indexer::model::name::{nearest, owner, same};
use onecarta_indexer::model::{Facet, Kind, Node, Script, Type};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_query::link::{Linked, link};
use onecarta_query::validate::{Decimal, Moment, is_same_text, truth};
use onecarta_query::{Code, Failure, Result};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// As it is given, and as the extension takes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a text, a number, a boolean, a list, or an object with `type` and `value`"
)]
pub enum Argument {
    Null,
    Flag(bool),
    Number(serde_json::Number),
    Text(String),
    List(Vec<Argument>),
    Typed {
        #[serde(rename = "type")]
        type_name: String,
        #[serde(default, alias = "uuid")]
        value: String,
        #[serde(default, skip_serializing_if = "crate::is_false")]
        empty: bool,
    },
}

fn typed(type_name: impl Into<String>, value: impl Into<String>) -> Argument {
    Argument::Typed {
        type_name: type_name.into(),
        value: value.into(),
        empty: false,
    }
}

fn wrong<T>(why: impl Into<String>) -> Result<T> {
    Err(Failure::new(Code::InvalidArgument, why))
}

/// As XML has it.
pub(super) fn date(text: &str) -> Result<String> {
    // With slashes, the order of day and month is not certain.
    let moment = if text.contains('/') {
        None
    } else {
        Moment::parse(text)
    };
    match moment {
        Some(Moment {
            date: Some(date),
            time: None,
        }) => Ok(date.to_string()),
        Some(Moment {
            date: Some(date),
            time: Some(time),
        }) => Ok(format!(
            "{date}T{:02}:{:02}:{:02}",
            time.hour(),
            time.minute(),
            time.second()
        )),
        _ => wrong(format!(
            "\"{text}\" is not a date; write 2026-12-31 or 2026-12-31T23:59:59, in the base's \
             time and with no zone"
        )),
    }
}

fn reference(snapshot: &Snapshot, object: &Node, text: &str) -> Result<Argument> {
    let type_name = Type::reference(object.kind, &object.name).display(Script::English);
    if text.is_empty() {
        return Ok(Argument::Typed {
            type_name,
            value: String::new(),
            empty: true,
        });
    }
    if let Some(uuid) = Uuid::try_parse(text).ok()
        && object.kind != Kind::Enum
    {
        return Ok(typed(type_name, uuid.to_string()));
    }
    let values = || {
        object
            .descendants()
            .filter(|node| matches!(node.kind, Kind::EnumValue | Kind::Predefined))
    };
    let is_titled = |node: &&Node| {
        node.synonym
            .get(snapshot.language())
            .is_some_and(|title| is_same_text(title, text))
    };
    match values()
        .find(|node| same(&node.name, text.rsplit('.').next().unwrap_or(text)))
        .or_else(|| values().find(is_titled))
    {
        Some(value) if object.kind == Kind::Enum => Ok(typed(type_name, &value.name)),
        Some(item) => Ok(typed(
            "Predefined",
            format!("{}.{}.{}", object.kind.tag(), object.name, item.name),
        )),
        None if object.kind == Kind::Enum => {
            wrong(format!("{} has no value {text}", object.full_name)).map_err(|failure| {
                failure.suggesting(values().take(30).map(|value| value.name.clone()).collect())
            })
        }
        None => wrong(format!(
            "an item of {} is given by its link, its UUID or its predefined name; to go by a \
             text, compare one of its fields in the query",
            object.full_name
        ))
        .map_err(|failure| {
            failure.suggesting(nearest(
                text,
                values().map(|item| (&item.name, item.name.clone())),
            ))
        }),
    }
}

fn as_type(snapshot: &Snapshot, of: &Type, text: &str) -> Result<Argument> {
    match of {
        Type::Boolean => match truth(text) {
            Some(flag) => Ok(Argument::Flag(flag)),
            None => wrong(format!("\"{text}\" is neither true nor false")),
        },
        Type::Number { .. } => match Decimal::parse(text) {
            Some(number) => Ok(typed("Number", number.typed().replace(',', "."))),
            None => wrong(format!("\"{text}\" is not a number")),
        },
        Type::Date(_) => Ok(typed("Date", date(text)?)),
        Type::Platform(name) if name == "UUID" => match Uuid::try_parse(text) {
            Ok(uuid) => Ok(typed("UUID", uuid.to_string())),
            Err(_) => wrong(format!("\"{text}\" is not a UUID")),
        },
        Type::String { .. } => Ok(Argument::Text(text.to_owned())),
        Type::Metadata {
            kind,
            facet: Facet::Ref,
            name,
        } if let Some(object) = snapshot.object(*kind, name) => reference(snapshot, object, text),
        _ => wrong(format!(
            "a text is no {}; give a link, or write ЗНАЧЕНИЕ(...) in the query",
            of.display(snapshot.script())
        )),
    }
}

/// In either language; an object's name stands for its reference.
fn type_named(snapshot: &Snapshot, name: &str) -> Result<Type> {
    let plain = [
        Type::ANY_STRING,
        Type::ANY_NUMBER,
        Type::DATE_TIME,
        Type::Boolean,
        Type::platform("UUID"),
        Type::platform("Undefined"),
    ];
    let is_called = |one: &Type| {
        [Script::Russian, Script::English]
            .iter()
            .any(|script| same(&one.display(*script), name))
    };
    if let Some(found) = plain.into_iter().find(is_called) {
        return Ok(found);
    }
    let full_name = onecarta_query::show::show(snapshot, name)?
        .result
        .member
        .name;
    let object = owner(&full_name).filter(|(kind, _)| kind.has_ref());
    match object {
        Some((kind, name)) => Ok(Type::reference(kind, name)),
        None => wrong(format!("{full_name} has no references")),
    }
}

fn admits(allowed: &Type, of: &Type) -> bool {
    match (allowed, of) {
        (
            Type::Metadata { kind, name, .. },
            Type::Metadata {
                kind: other,
                name: other_name,
                ..
            },
        ) => kind == other && (name.is_empty() || same(name, other_name)),
        (Type::Platform(name), Type::Metadata { .. }) => name == "AnyRef",
        _ => std::mem::discriminant(allowed) == std::mem::discriminant(of),
    }
}

/// `types` are those that it is compared with; none if that is not known.
pub(super) fn converted(snapshot: &Snapshot, types: &[Type], given: &Argument) -> Result<Argument> {
    let names = || {
        types
            .iter()
            .take(5)
            .map(|one| one.display(snapshot.script()))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let (stated, text) = match given {
        Argument::Null => return Ok(Argument::Null),
        Argument::List(items) => {
            return items
                .iter()
                .map(|item| converted(snapshot, types, item))
                .collect::<Result<_>>()
                .map(Argument::List);
        }
        Argument::Typed { type_name, .. } if type_name == "Predefined" => return Ok(given.clone()),
        Argument::Typed {
            type_name, value, ..
        } => (Some(type_named(snapshot, type_name)?), value.clone()),
        Argument::Flag(flag) => (Some(Type::Boolean), flag.to_string()),
        Argument::Number(number) => (
            (types.len() != 1).then_some(Type::ANY_NUMBER),
            number.to_string(),
        ),
        Argument::Text(text)
            if text.contains("e1cib/data/") && !matches!(types, [Type::String { .. }]) =>
        {
            match &link(snapshot, text, None)?.result {
                Linked::Opens(opened)
                    if let (Some(target), Some(uuid)) = (&opened.target, &opened.uuid) =>
                {
                    (Some(type_named(snapshot, target)?), uuid.clone())
                }
                _ => return wrong("the link opens no stored item; it needs ?ref="),
            }
        }
        Argument::Text(text) => (None, text.clone()),
    };
    match (stated, types) {
        (Some(Type::Platform(name)), _) if name == "Undefined" => Ok(typed(name, "")),
        (Some(of), _) if types.is_empty() || types.iter().any(|allowed| admits(allowed, &of)) => {
            as_type(snapshot, &of, &text)
        }
        (Some(of), _) => wrong(format!(
            "it is {}, and the query compares it with {}",
            of.display(snapshot.script()),
            names()
        )),
        (None, [only]) => as_type(snapshot, only, &text),
        (None, []) => match date(&text) {
            Ok(date) if text.contains('-') => Ok(typed("Date", date)),
            _ => Ok(given.clone()),
        },
        (None, _) => {
            let mut fitting = types
                .iter()
                .filter_map(|of| as_type(snapshot, of, &text).ok());
            match (fitting.next(), fitting.next()) {
                (Some(only), None) => Ok(only),
                _ => wrong(format!(
                    "it may be of several types ({}); give a link, or {{\"type\": ..., \"value\": \
                     ...}}",
                    names()
                )),
            }
        }
    }
}
