//! Mentions in a form's data paths.

use onecarta_indexer::model::name::same;
use onecarta_indexer::resolve::FormContext;

use super::found::Mentions;
use super::sought::Sought;
use super::words::word_around;
use crate::locate::name_of;
use crate::xml::Element;

/// For an element that holds a data path, what the path lacks at its start: the name of its list
/// and a dot, or nothing. `settings_of` is the list, if the whole file is its settings.
pub fn path_start(element: Element<'_>, settings_of: Option<&str>) -> Option<String> {
    let name = element.name();
    let is_in = |tags: &[&str]| {
        element
            .parent()
            .is_some_and(|parent| tags.contains(&parent.name()))
    };
    if name.ends_with("DataPath")
        || name == "segments"
        || name == "Field" && is_in(&["UseAlways", "Save"])
    {
        return Some(String::new());
    }
    let is_field = element.type_name() == "Field";
    let names_column = is_field || ["field", "dataPath", "KeyField", "keyField"].contains(&name);
    let is_list =
        |one: &Element<'_>| ["DynamicList", "DynamicListExtInfo"].contains(&one.type_name());
    let list = element
        .ancestors()
        .find(is_list)
        .and_then(Element::parent)
        .map(name_of);
    match list.as_deref().or(settings_of) {
        Some(list) => names_column.then(|| format!("{list}.")),
        // The form's own conditional appearance.
        None => is_field.then(String::new),
    }
}

pub fn in_path(form: &FormContext<'_>, sought: &Sought, start: &str, text: &str) -> Mentions {
    let mut found = Mentions::default();
    for hit in sought.spelling.hits(text) {
        let word = word_around(text, &hit);
        let before = [start, text[..word.start].trim_start()].concat();
        let Ok(target) = form.resolve(&[&before, &text[word.clone()]].concat()) else {
            continue;
        };
        if !target.value.field.is_some_and(|field| sought.is(field)) {
            continue;
        }
        let query = target
            .root
            .list
            .as_ref()
            .and_then(|list| list.query.as_deref());
        let is_column = target.trail.split('.').count() == 2;
        let is_named_by_query =
            is_column && query.is_some_and(|query| sought.spelling.is_in(query.as_bytes()));
        // A footer's total is the one longer word that follows its field.
        let prefix = &text[word.start..hit.start];
        let is_spelled_so = hit.end == word.end
            && ["", "Total", "Итог"]
                .iter()
                .any(|known| same(prefix, known));
        let is_virtual_field =
            is_column && query.is_none() && prefix.is_empty() && target.root.list.is_some();
        if !is_named_by_query && (is_spelled_so || is_virtual_field) {
            found.add_use(hit);
        }
    }
    found
}

/// The data path of the form's element that this one is a property of.
pub fn path_of_holder(element: Element<'_>) -> Option<String> {
    let mut holders = element
        .ancestors()
        .filter(|one| one.attribute("id").is_some() || one.is("items"));
    let holder = holders.next()?;
    let in_edt = holder
        .child("dataPath")
        .and_then(|path| path.child("segments"));
    holder.child("DataPath").or(in_edt).map(Element::text)
}

pub fn is_handler(element: Element<'_>) -> bool {
    let is_in_edt = element
        .parent()
        .is_some_and(|parent| parent.is("handlers") || parent.is("handler"));
    element.is("Event") || element.is("Action") || element.is("name") && is_in_edt
}
