//! Adopting all that an extension's changed files have come to name.

use std::collections::BTreeSet;

use onecarta_indexer::model::kind_words::name_start;
use onecarta_indexer::model::{Kind, LayerId, Type};
use onecarta_indexer::resolve::FormContext;
use onecarta_query::Result;
use onecarta_query::form::merged_form;

use super::adopting::{adopt, can_adopt_items, is_extension};
use crate::address::Address;
use crate::editing::Editing;
use crate::files::SourceFile;
use crate::mentions::{is_prose, path_start};
use crate::subject::Declared;
use crate::xml::{Document, Element};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// A full name, or a type.
    Reference(String),
    /// A form's data path.
    Path(String),
}

/// The snapshot must have the files as they are now. What they named before stays as it is.
pub fn adopt_needed(editing: &mut Editing<'_>, files: &[SourceFile]) -> Result<()> {
    let expected: Vec<_> = editing
        .remarks
        .expected
        .iter()
        .map(|one| (one.layer, one.address.clone()))
        .collect();
    for (layer, address) in expected {
        adopt_if_of_base(editing, layer, &address)?;
    }
    for file in files {
        if !is_extension(editing, file.layer) {
            continue;
        }
        let (before, after) = editing.draft.versions(file);
        let old = needs_in(before.as_deref());
        let mut paths = Vec::new();
        for need in needs_in(after.as_deref()).difference(&old) {
            match need {
                Need::Reference(text) => adopt_reference(editing, file.layer, text)?,
                Need::Path(path) => paths.push(path.clone()),
            }
        }
        adopt_along(editing, file, &paths)?;
    }
    Ok(())
}

/// A file that is not XML has none.
fn needs_in(bytes: Option<&[u8]>) -> BTreeSet<Need> {
    let text = bytes.and_then(|bytes| std::str::from_utf8(bytes).ok());
    let text = text.filter(|text| text.trim_start_matches('\u{feff}').starts_with("<?xml"));
    let Some(document) = text.and_then(|text| Document::parse(text).ok()) else {
        return BTreeSet::new();
    };
    let is_form = document.root().is("Form");
    let mut needs = BTreeSet::new();
    for element in document.root().descendants() {
        let in_attribute = match element.name() {
            "Value" | "Command" | "Subsystem" => element.attribute("name"),
            _ => None,
        };
        let named = in_attribute
            .or(element.attribute("ref"))
            .or(element.attribute("table"));
        needs.extend(
            named.map(|name| need_of(element, &name.text(), element.is("AdditionalColumns"))),
        );
        if element.has_children() || is_prose(element) {
            continue;
        }
        let text = element.text();
        match path_start(element, None).filter(|_| is_form) {
            Some(start) => _ = needs.insert(Need::Path(start + &text)),
            None if text.contains(['.', ':']) && !text.contains(char::is_whitespace) => {
                needs.insert(need_of(element, &text, false));
            }
            None => {}
        }
    }
    needs
}

fn need_of(element: Element<'_>, text: &str, is_path: bool) -> Need {
    if is_path {
        return Need::Path(text.to_owned());
    }
    let of_edt_style = text
        .strip_prefix("Style.")
        .filter(|_| element.is("color") || element.is("font"));
    let is_colored =
        element.type_name() == "Color" && !text.starts_with("web:") && !text.starts_with("win:");
    let of_schema = text
        .split_once(':')
        .filter(|_| is_colored)
        .map(|(_, name)| name);
    let reference = match text.strip_prefix("style:").or(of_edt_style).or(of_schema) {
        Some(item) => format!("StyleItem.{item}"),
        // Outside a value, a Russian word starts the path of a schema's field.
        None if !text.starts_with(|first: char| first.is_ascii())
            && element.type_name() != "DesignTimeValue" =>
        {
            String::new()
        }
        None => text.rsplit(':').next().unwrap_or_default().to_owned(),
    };
    Need::Reference(reference)
}

/// As much of the name as leads to a declared thing.
fn adopt_reference(editing: &mut Editing<'_>, layer: LayerId, text: &str) -> Result<()> {
    let segments: Vec<&str> = text.split('.').collect();
    let [word, name, rest @ ..] = &segments[..] else {
        return Ok(());
    };
    let kind = match (name_start(word), Type::from_english(word)) {
        (Some(start), _) => start.kind,
        (None, Type::Metadata { kind, .. }) => kind,
        _ => return Ok(()),
    };
    let mut address = Address::object(kind, name);
    adopt_if_of_base(editing, layer, &address)?;
    if let [value] = rest {
        let kind = if kind == Kind::Enum {
            Kind::EnumValue
        } else {
            Kind::Predefined
        };
        return adopt_if_of_base(editing, layer, &address.child(kind, value));
    }
    for pair in rest.chunks_exact(2) {
        let Some(kind) = Kind::from_word(pair[0]) else {
            break;
        };
        address = address.child(kind, pair[1]);
        adopt_if_of_base(editing, layer, &address)?;
    }
    Ok(())
}

fn adopt_if_of_base(editing: &mut Editing<'_>, layer: LayerId, address: &Address) -> Result<()> {
    let is_left_out = address.kind() == Kind::Predefined && !can_adopt_items(editing, layer);
    if !is_extension(editing, layer) || is_left_out {
        return Ok(());
    }
    let Some(thing) =
        Declared::at(editing.snapshot, address)?.filter(|thing| thing.node.origin == 0)
    else {
        return Ok(());
    };
    let is_adopted = thing
        .node
        .adoptions
        .iter()
        .any(|adoption| adoption.layer == layer);
    if !is_adopted && thing.object.is_whole() {
        adopt(editing, layer, &thing)?;
    }
    Ok(())
}

/// Every field on each path, in whichever object.
fn adopt_along(editing: &mut Editing<'_>, file: &SourceFile, paths: &[String]) -> Result<()> {
    let snapshot = editing.snapshot;
    let address = Address::of_file(editing.draft.format(file.layer), &file.path);
    let Some(form) = Declared::at(snapshot, &address)?.filter(|_| !paths.is_empty()) else {
        return Ok(());
    };
    let Some(content) = merged_form(snapshot, form.id, form.node)? else {
        return Ok(());
    };
    let context = FormContext::new(snapshot, form.object, &content);
    for target in paths.iter().filter_map(|path| context.resolve(path).ok()) {
        for mut address in target
            .passed
            .iter()
            .filter_map(|field| Address::parse(&field.full_name))
        {
            // A path reaches it through a standard table, and its chart declares it.
            if address.kind() == Kind::ExtDimensionAccountingFlag {
                address = address.top().child(address.kind(), address.name());
            }
            adopt_if_of_base(editing, file.layer, &address)?;
        }
    }
    Ok(())
}
