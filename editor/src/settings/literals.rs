//! Values of a field's own type, such as a fill value.

use onecarta_indexer::model::name::is_either;
use onecarta_indexer::model::{Facet, Kind, Type};
use onecarta_query::Result;

use super::references::Names;
use crate::address::Address;
use crate::error::invalid;
use crate::write::Literal;

pub fn flag(text: &str) -> Option<bool> {
    let is_true = is_either(text, "Истина", "true");
    (is_true || is_either(text, "Ложь", "false")).then_some(is_true)
}

pub fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_whole = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    digits
        .split_once('.')
        .map_or(is_whole(digits), |(whole, fraction)| {
            is_whole(whole) && is_whole(fraction)
        })
}

/// From `2024-01-31` or `2024-01-31T12:00:00`.
fn date(text: &str) -> Option<String> {
    let full = if text.len() == 10 {
        format!("{text}T00:00:00")
    } else {
        text.to_owned()
    };
    let pattern = full.replace(|letter: char| letter.is_ascii_digit(), "0");
    let numbers: Vec<u32> = full
        .split(['-', 'T', ':'])
        .filter_map(|part| part.parse().ok())
        .collect();
    let is_real = matches!(numbers[..], [1..=9999, 1..=12, 1..=31, 0..24, 0..60, 0..60]);
    (pattern == "0000-00-00T00:00:00" && is_real).then_some(full)
}

/// Quotes make it a string, whatever it looks like.
pub fn quotable_literal(typed: &str, types: &[Type], names: &mut Names<'_>) -> Result<Literal> {
    match typed
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        Some(text) => Ok(Literal::String(text.to_owned())),
        None => literal(typed, types, names),
    }
}

/// With no `types`, the text alone tells what it is.
pub fn literal(typed: &str, types: &[Type], names: &mut Names<'_>) -> Result<Literal> {
    let text = typed.trim();
    let allows = |fits: fn(&Type) -> bool| types.is_empty() || types.iter().any(fits);
    if let Some(flag) = flag(text).filter(|_| allows(|one| *one == Type::Boolean)) {
        return Ok(Literal::Boolean(flag));
    }
    if is_number(text) && allows(|one| matches!(one, Type::Number { .. })) {
        return Ok(Literal::Number(text.to_owned()));
    }
    if let Some(date) = date(text).filter(|_| allows(|one| matches!(one, Type::Date(_)))) {
        return Ok(Literal::Date(date));
    }
    if let Some(value) = predefined_value(text, types, names)? {
        return Ok(Literal::Reference(value));
    }
    if allows(|one| matches!(one, Type::String { .. })) {
        return Ok(Literal::String(typed.to_owned()));
    }
    Err(invalid(format!(
        "{}: {text} is not a value of the field's type; write one like 5, true, 2024-01-31 or Enum.X.Value",
        names.key
    )))
}

/// An enumeration's value, a predefined item or an empty reference. With one type, its name will do.
fn predefined_value(text: &str, types: &[Type], names: &mut Names<'_>) -> Result<Option<String>> {
    let segments: Vec<&str> = text.split('.').collect();
    let (owner, value) = match (&segments[..], types) {
        (
            [value],
            [
                Type::Metadata {
                    kind,
                    facet: Facet::Ref,
                    name,
                },
            ],
        ) if !name.is_empty() => (Address::object(*kind, name), value),
        ([word, name, value] | [word, name, _, value], _) => {
            match Kind::from_word(word).filter(|kind| kind.has_ref()) {
                Some(kind) => (Address::object(kind, name), value),
                None => return Ok(None),
            }
        }
        _ => return Ok(None),
    };
    let is_of_owner = |one: &Type| match one {
        Type::Metadata { kind, name, .. } => {
            *kind == owner.kind()
                && (name.is_empty() || owner.is_within(&Address::object(*kind, name)))
        }
        _ => *one == Type::platform("AnyRef"),
    };
    if !types.is_empty() && !types.iter().any(is_of_owner) {
        return Ok(None);
    }
    let owner = names.expect(owner)?;
    Ok(Some(if is_either(value, "ПустаяСсылка", "EmptyRef") {
        format!("{}.EmptyRef", owner.reference())
    } else if owner.kind() == Kind::Enum {
        names
            .expect(owner.child(Kind::EnumValue, value))?
            .reference()
    } else {
        format!(
            "{}.{}",
            owner.reference(),
            names.expect(owner.child(Kind::Predefined, value))?.name()
        )
    }))
}
