//! Pieces of text that many results share.

use onecarta_query::view::{Problem, PropertyValue, Typing};

use super::causes;
use super::page::Page;

/// A longer list of types is cut short in a row; the thing's own page has all of it.
const TYPES_IN_A_ROW: usize = 4;

/// Further names are only counted; JSON has them all.
const NAMES_IN_A_ROW: usize = 4;

/// The parts that are not empty, two spaces apart.
pub fn join(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("  ")
}

pub fn some_of(names: &[String]) -> String {
    let more = mark(
        names.len() > NAMES_IN_A_ROW,
        &format!(" and {} more", names.len().saturating_sub(NAMES_IN_A_ROW)),
    );
    names[..names.len().min(NAMES_IN_A_ROW)].join(", ") + &more
}

pub fn quoted(title: Option<&str>) -> String {
    title
        .map(|title| format!("\"{title}\""))
        .unwrap_or_default()
}

/// `label` if `holds`.
pub fn mark(holds: bool, label: &str) -> String {
    if holds {
        label.to_owned()
    } else {
        String::new()
    }
}

/// Names the layer only where it differs from that of the thing around.
pub fn other_origin(origin: &str, around: &str) -> String {
    mark(origin != around, &format!("[{origin}]"))
}

pub fn short_types(typing: &Typing) -> String {
    let more = typing.more_types.unwrap_or(0);
    let cut = |types: &[String]| match types.split_at_checked(TYPES_IN_A_ROW) {
        Some((shown, [_, _, ..])) if !typing.declared.is_empty() => {
            format!("{} and more", shown.join(", "))
        }
        Some((shown, rest @ [_, _, ..])) => {
            format!("{} and {} more", shown.join(", "), rest.len() + more)
        }
        _ => types.join(", "),
    };
    match &typing.declared[..] {
        _ if typing.any_type => "any type".to_owned(),
        [] => cut(&typing.types),
        declared if typing.types.len() > TYPES_IN_A_ROW => {
            format!("{} ({} types)", cut(declared), typing.types.len() + more)
        }
        declared => format!("{} = {}", cut(declared), cut(&typing.types)),
    }
}

pub fn property_text(value: &PropertyValue) -> String {
    match value {
        PropertyValue::Flag(flag) => flag.to_string(),
        PropertyValue::Number(number) => number.to_string(),
        PropertyValue::Text(text) => text.clone(),
        PropertyValue::List(list) => list.join(", "),
        PropertyValue::Access(access) => {
            let exceptions = access
                .roles
                .iter()
                .map(|(role, value)| format!(", {role}: {value}"));
            std::iter::once(access.common.to_string())
                .chain(exceptions)
                .collect()
        }
    }
}

pub fn problems(page: &mut Page, problems: &[Problem], around: &str) {
    let line = |problem: &Problem| {
        [join([
            format!("{}:{}: {}", problem.file, problem.line, problem.message),
            other_origin(&problem.origin, around),
        ])]
    };
    let mut rows = Vec::new();
    for group in causes::grouped(problems, |problem| (&problem.cause, problem.alike)) {
        rows.extend(group.shown.into_iter().map(line));
        rows.extend(group.summary.map(|summary| [summary]));
    }
    page.section("Problems", rows);
}
