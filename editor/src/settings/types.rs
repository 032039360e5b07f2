//! Types as a user writes them: `String(50)`, `Число(15,2)`, `CatalogRef.X`.

use onecarta_indexer::model::kind_words::name_start;
use onecarta_indexer::model::name::is_either;
use onecarta_indexer::model::{DateParts, Facet, Kind, Type};
use onecarta_query::Result;

use super::references::Names;
use crate::address::Address;
use crate::error::invalid;
use crate::write::can_spell;

const MAX_STRING_LENGTH: u32 = 1024;
const MAX_DIGITS: u32 = 38;

pub fn parse_type(text: &str, names: &mut Names<'_>) -> Result<Type> {
    let (word, qualifiers) = match text.split_once('(') {
        Some((word, rest)) => {
            let inside = rest
                .strip_suffix(')')
                .ok_or_else(|| invalid(format!("the type {text} lacks its `)`")))?;
            (word.trim(), inside.split(',').map(str::trim).collect())
        }
        None => (text, Vec::new()),
    };
    if is_either(word, "Строка", "String") {
        return string(text, &qualifiers);
    }
    if is_either(word, "Число", "Number") {
        return number(text, &qualifiers);
    }
    if !qualifiers.is_empty() {
        return Err(invalid(format!(
            "only String and Number take parentheses; write {word}"
        )));
    }
    let simple = [
        ("Булево", "Boolean", Type::Boolean),
        ("Дата", "Date", Type::Date(DateParts::Date)),
        ("Время", "Time", Type::Date(DateParts::Time)),
        ("ДатаВремя", "DateTime", Type::DATE_TIME),
    ];
    let simple = simple
        .into_iter()
        .find(|(russian, english, _)| is_either(word, russian, english));
    match simple
        .map(|(.., one)| one)
        .or_else(|| Type::platform_named(word))
        .or_else(|| Some(Type::platform(word)).filter(can_spell))
    {
        Some(one) if can_spell(&one) => Ok(one),
        Some(_) => Err(invalid(format!(
            "onecarta cannot write the type {word}; set it in the Configurator or in EDT"
        ))),
        None => of_metadata(word, names),
    }
}

fn string(text: &str, qualifiers: &[&str]) -> Result<Type> {
    let wrong = || {
        invalid(format!(
            "{text} is not a type; write String, String(50) or String(9,fixed)"
        ))
    };
    let (length, fixed) = match qualifiers {
        [] => ("0", false),
        [length] => (*length, false),
        [length, word] if is_either(word, "фиксированная", "fixed") => (*length, true),
        _ => return Err(wrong()),
    };
    let length: u32 = length.parse().map_err(|_| wrong())?;
    if length > MAX_STRING_LENGTH {
        return Err(invalid(format!(
            "1C allows a string at most {MAX_STRING_LENGTH} letters; write String, without a length, for an unlimited one"
        )));
    }
    Ok(Type::String { length, fixed })
}

fn number(text: &str, qualifiers: &[&str]) -> Result<Type> {
    let wrong = || {
        invalid(format!(
            "{text} is not a type; write Number(15,2) or Number(10,0,nonneg)"
        ))
    };
    let (digits, fraction, non_negative) = match qualifiers {
        [] => ("10", "0", false),
        [digits] => (*digits, "0", false),
        [digits, fraction] => (*digits, *fraction, false),
        [digits, fraction, word] if is_either(word, "неотрицательное", "nonneg") => {
            (*digits, *fraction, true)
        }
        _ => return Err(wrong()),
    };
    let digits: u32 = digits.parse().map_err(|_| wrong())?;
    let fraction: u32 = fraction.parse().map_err(|_| wrong())?;
    if digits > MAX_DIGITS || fraction > digits {
        return Err(invalid(format!(
            "1C allows a number at most {MAX_DIGITS} digits, those of its fraction among them; change {text}"
        )));
    }
    Ok(Type::Number {
        digits,
        fraction,
        non_negative,
    })
}

fn of_metadata(text: &str, names: &mut Names<'_>) -> Result<Type> {
    let (word, name) = text.split_once('.').unwrap_or((text, ""));
    let start = name_start(word);
    let (kind, facet) = match (
        start.map(|start| (start.kind, start.facet)),
        Type::from_english(word),
    ) {
        (Some((kind, Some(facet))), _) => (kind, facet),
        (Some((Kind::DefinedType, None)), _) => (Kind::DefinedType, Facet::Value),
        (Some((kind, None)), _) if kind.has_ref() => {
            return Err(invalid(format!(
                "{text} is an object; its type is {}Ref.{name}",
                kind.tag()
            )));
        }
        _ if is_either(word, "Характеристика", "Characteristic") => {
            (Kind::ChartOfCharacteristicTypes, Facet::Value)
        }
        (_, Type::Metadata { kind, facet, .. }) => (kind, facet),
        _ => {
            return Err(invalid(format!(
                "{text} is not a type; write one like String(50), Number(15,2), Boolean, Date, CatalogRef.X or DefinedType.X"
            )));
        }
    };
    if kind.is_external_file() && !names.holder.top().kind().is_external_file() {
        return Err(invalid(format!(
            "1C does not load the type {text} in a configuration; use that of its own processor or report"
        )));
    }
    let address = match (kind, name.split_once('.')) {
        (Kind::Table, Some((source, table))) => {
            Address::object(Kind::ExternalDataSource, source).child(kind, table)
        }
        _ => Address::object(kind, name),
    };
    let category = format!("{facet:?}");
    let is_produced = address
        .class()
        .is_some_and(|class| class.types.iter().any(|one| one.category == category));
    if !is_produced && (facet != Facet::Value || name.is_empty()) {
        return Err(invalid(format!("1C has no type {text}")));
    }
    let name = if name.is_empty() {
        String::new()
    } else {
        names.expect(address)?.names()
    };
    Ok(Type::Metadata { kind, facet, name })
}

/// Whether a database table can hold a value of it.
pub fn is_storable(one: &Type) -> bool {
    match one {
        Type::Metadata { facet, .. } => {
            matches!(facet, Facet::Ref | Facet::RoutePointRef | Facet::Value)
        }
        Type::Platform(name) => ["UUID", "ValueStorage", "AnyRef"].contains(&name.as_str()),
        _ => true,
    }
}
