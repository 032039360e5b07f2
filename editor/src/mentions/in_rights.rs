//! Mentions in a role's row conditions.

use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::is_either;
use onecarta_indexer::store::Snapshot;

use super::found::Mentions;
use super::in_queries::in_query;
use super::sought::Sought;
use crate::address::Address;
use crate::xml::Element;

/// The thing whose rights this element is a part of. A template has none.
fn restricted_table(element: Element<'_>) -> Option<Address> {
    let block = element.ancestors().find(|one| one.is("object"))?;
    Address::parse(&block.text_of("name"))
}

fn is_own_field(sought: &Sought, element: Element<'_>) -> bool {
    sought.is_data()
        && restricted_table(element).is_some_and(|table| sought.address.is_within(&table))
}

/// The `field` that a condition is limited to.
pub fn in_restricted_field(sought: &Sought, element: Element<'_>, text: &str) -> Mentions {
    let mut found = Mentions::default();
    if is_own_field(sought, element) && text.split('.').count() + 1 == sought.address.steps().len()
    {
        for word in sought.spelling.words(text) {
            found.add_use(word);
        }
    }
    found
}

pub fn in_condition(
    snapshot: &Snapshot,
    sought: &Sought,
    element: Element<'_>,
    text: &str,
) -> Mentions {
    let table = restricted_table(element).map(|table| table.reference());
    let head = query_head(text, table.as_deref().unwrap_or("_"));
    let mut in_whole = in_query(snapshot, sought, &[&head, text].concat());
    in_whole.certain.retain(|one| one.range.start >= head.len());
    in_whole.doubtful.clear();
    // Nothing reads a condition's columns.
    in_whole.aliases.clear();
    let mut found = Mentions::default();
    found.absorb(in_whole, |at| at - head.len());

    let is_parameter = matches!(
        sought.kind(),
        Some(Kind::SessionParameter | Kind::FunctionalOption)
    );
    for word in sought.spelling.words(text) {
        if is_parameter && text[..word.start].ends_with('&') {
            found.add_use(word);
        } else if !found.has(word.start) && is_own_field(sought, element) {
            // A template's argument may name a field, or anything else.
            found.doubtful.push(word.start);
        }
    }
    found
}

/// A condition is the end of a query. It starts with `ГДЕ`, or with its table's alias.
fn query_head(condition: &str, table: &str) -> String {
    let mut words = condition.split_whitespace();
    match (words.next(), words.next()) {
        (Some(first), _) if is_either(first, "ГДЕ", "WHERE") => format!("ВЫБРАТЬ 1 ИЗ {table} "),
        (_, Some(second)) if is_either(second, "ИЗ", "FROM") => "ВЫБРАТЬ 1 КАК ".to_owned(),
        _ => format!("ВЫБРАТЬ 1 ИЗ {table} КАК "),
    }
}
