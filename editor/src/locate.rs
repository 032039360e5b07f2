//! Finding things in a parsed descriptor or form, in either format.

use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::same;
use onecarta_indexer::read::Format;
use onecarta_query::{Failure, Result};

use crate::address::Address;
use crate::error::refused;
use crate::subject::{FormPart, PartKind};
use crate::tables::Class;
use crate::xml::Element;

/// The element whose text is the thing's name. A line that only lists a thing is that itself.
pub fn name_element(element: Element<'_>) -> Element<'_> {
    let properties = properties(element);
    properties
        .child("Name")
        .or(properties.child("name"))
        .unwrap_or(element)
}

pub fn name_of(element: Element<'_>) -> String {
    if let Some(name) = element.attribute("name") {
        return name.text().into_owned();
    }
    let text = name_element(element).text();
    text.rsplit('.').next().unwrap_or_default().to_owned()
}

/// The element that holds a declaration's properties.
pub fn properties(declaration: Element<'_>) -> Element<'_> {
    declaration.child("Properties").unwrap_or(declaration)
}

/// Of two that differ only in `ё`, the one that is spelled so.
pub fn called<'d>(
    candidates: impl IntoIterator<Item = Element<'d>>,
    name: &str,
) -> Option<Element<'d>> {
    let alike: Vec<_> = candidates
        .into_iter()
        .filter(|one| same(&name_of(*one), name))
        .collect();
    alike
        .iter()
        .find(|one| name_of(**one) == name)
        .or(alike.first())
        .copied()
}

/// The declarations or listing lines of an owner's members of one kind.
pub fn members<'d>(owner: Element<'d>, class: Option<&Class>, kind: Kind) -> Vec<Element<'d>> {
    if kind == Kind::StandardAttribute {
        return match properties(owner).child("StandardAttributes") {
            Some(all) => all.children().collect(),
            None => owner.children_called("standardAttributes").collect(),
        };
    }
    if kind == Kind::Predefined {
        let all = owner
            .child("predefined")
            .or(owner.is("PredefinedData").then_some(owner));
        return all
            .iter()
            .flat_map(|all| all.descendants())
            .filter(|item| item.attribute("id").is_some())
            .collect();
    }
    match (
        owner.child("ChildObjects"),
        class.and_then(|class| class.edt_list(kind)),
    ) {
        (Some(all), _) => all.children_called(kind.tag()).collect(),
        (None, Some(tag)) => owner.children_called(tag).collect(),
        (None, None) => Vec::new(),
    }
}

pub fn class_of_owner(address: &Address) -> Option<&'static Class> {
    address
        .owner()
        .map_or(Class::of_metadata("Configuration"), |owner| owner.class())
}

/// The element of the thing's owner, in the file that declares the owner.
pub fn owner_declaration<'d>(
    root: Element<'d>,
    format: Format,
    address: &Address,
) -> Result<Element<'d>> {
    match address.owner() {
        _ if root.is("PredefinedData") => Ok(root),
        Some(owner) => declaration(root, format, &owner),
        None => Ok(top(root)),
    }
}

/// What the owner's file has of the thing: its declaration, or a line that lists it.
pub fn entry<'d>(root: Element<'d>, format: Format, address: &Address) -> Result<Element<'d>> {
    let owner = owner_declaration(root, format, address)?;
    called(
        members(owner, class_of_owner(address), address.kind()),
        address.name(),
    )
    .ok_or_else(|| not_in_file(address))
}

/// The thing's element, in the file that declares it.
pub fn declaration<'d>(
    root: Element<'d>,
    format: Format,
    address: &Address,
) -> Result<Element<'d>> {
    if address.has_own_descriptor(format) {
        Ok(top(root))
    } else {
        entry(root, format, address)
    }
}

fn top(root: Element<'_>) -> Element<'_> {
    root.children()
        .next()
        .filter(|_| root.is("MetaDataObject"))
        .unwrap_or(root)
}

fn not_in_file(address: &Address) -> Failure {
    refused(format!(
        "{} is not declared in a file, so it cannot be edited",
        address.reference()
    ))
}

/// A form's elements and their companions. The copy of the base's form is left out.
pub fn form_elements(root: Element<'_>) -> Vec<Element<'_>> {
    const OTHER_PARTS: [&str; 7] = [
        "Attributes",
        "Commands",
        "Parameters",
        "BaseForm",
        "attributes",
        "formCommands",
        "parameters",
    ];
    let holders = root
        .children()
        .filter(|child| !OTHER_PARTS.contains(&child.name()));
    let all = holders.flat_map(|holder| std::iter::once(holder).chain(holder.descendants()));
    let is_named =
        |one: &Element<'_>| one.attribute("name").is_some() && one.attribute("id").is_some();
    all.filter(|one| is_named(one) || one.child("name").is_some() && one.child("id").is_some())
        .collect()
}

pub fn form_attributes(root: Element<'_>) -> Vec<Element<'_>> {
    listed_parts(root, PartKind::Attribute)
}

pub fn form_commands(root: Element<'_>) -> Vec<Element<'_>> {
    listed_parts(root, PartKind::Command)
}

fn listed_parts(holder: Element<'_>, kind: PartKind) -> Vec<Element<'_>> {
    let list = holder.child(&format!("{}s", kind.tag())).unwrap_or(holder);
    list.children()
        .filter(|child| child.is(kind.tag()) || child.is(kind.edt_tag()))
        .collect()
}

/// What has the columns of the table with this path: the attribute, or a group inside it.
pub fn column_holder<'d>(attribute: Element<'d>, table: &str) -> Option<Element<'d>> {
    if !table.contains('.') {
        return Some(attribute);
    }
    let path_of = |group: &Element<'_>| match group.attribute("table") {
        Some(path) => Some(path.text().into_owned()),
        None => Some(group.child("tablePath")?.text_of("segments")),
    };
    let mut groups = attribute.child("Columns").unwrap_or(attribute).children();
    groups.find(|group| path_of(group).is_some_and(|path| same(&path, table)))
}

/// The part, if it is there, and its siblings. All elements count as each other's.
pub fn form_parts<'d>(root: Element<'d>, part: &FormPart<'_>) -> Vec<Element<'d>> {
    match part.kind {
        PartKind::Element => form_elements(root),
        PartKind::Column => {
            let attribute = called(
                form_attributes(root),
                part.table.split('.').next().unwrap_or_default(),
            );
            let holder = attribute.and_then(|attribute| column_holder(attribute, &part.table));
            holder.map_or(Vec::new(), |holder| listed_parts(holder, PartKind::Column))
        }
        kind => listed_parts(root, kind),
    }
}

/// The greatest id of these parts of a form, or 0.
pub fn last_id(parts: &[Element<'_>]) -> i64 {
    let id = |part: &Element<'_>| {
        part.attribute("id")
            .map_or_else(|| part.text_of("id"), |id| id.raw.to_owned())
    };
    parts
        .iter()
        .filter_map(|part| id(part).parse::<i32>().ok())
        .fold(0, i32::max)
        .into()
}

/// The Configurator's tag for an element of a form, or for the form itself.
pub fn element_kind(element: Element<'_>) -> String {
    let sort = element.text_of("type");
    match (element.name(), element.type_name()) {
        ("items", "FormGroup") if sort.is_empty() => "ButtonGroup".to_owned(),
        ("items", "Addition") if sort.is_empty() => "SearchStringAddition".to_owned(),
        ("items", "FormGroup" | "FormField" | "Addition") => {
            sort.replace("Spreadsheet", "SpreadSheet")
        }
        ("items", "Decoration") if sort == "Label" => "LabelDecoration".to_owned(),
        ("items", "Decoration") => "PictureDecoration".to_owned(),
        ("items", class) => class.to_owned(),
        (tag, _) => {
            tag.get(..1).unwrap_or_default().to_uppercase() + tag.get(1..).unwrap_or_default()
        }
    }
}

/// Whether the platform attaches it to another element, as it does a menu.
pub fn is_companion(element: Element<'_>) -> bool {
    !element.is("items")
        && element
            .parent()
            .is_some_and(|parent| !parent.is("ChildItems"))
}
