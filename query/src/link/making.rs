//! The navigation links that lead to a thing.

use onecarta_indexer::model::{Kind, Node, Property, Script};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

use crate::Result;
use crate::form::{Opened, standard_name};
use crate::form_role::FormRole;
use crate::lookup::Thing;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LinkKind {
    List,
    /// An existing object, once `?ref=` names it.
    Data,
    Create,
    /// A report's or a processor's default form.
    App,
    Form,
    Command,
    Section,
    /// Temporary storage, help, or the home page: nothing in the metadata.
    Platform,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Link {
    pub kind: LinkKind,
    pub url: String,
}

/// The owner's links that open this form as their default one.
pub(super) fn links_through_owner(snapshot: &Snapshot, form: &Thing<'_>) -> Result<Vec<Link>> {
    let owner = Thing::object(form.id, form.object);
    let mut links = Vec::new();
    for link in links_to(snapshot.script(), &owner) {
        if form_of(snapshot, &owner, link.kind)?
            .is_some_and(|opened| opened.node().full_name == form.node.full_name)
        {
            links.push(link);
        }
    }
    Ok(links)
}

pub(super) fn has_list(node: &Node) -> bool {
    (Kind::Catalog..=Kind::DocumentJournal).contains(&node.kind)
        || matches!(node.kind, Kind::Table | Kind::Cube | Kind::DimensionTable)
}

pub(super) fn can_create(node: &Node) -> bool {
    node.kind.has_ref() && node.kind != Kind::Enum
        || node.kind == Kind::InformationRegister && FormRole::Record.exists_for(node)
}

pub fn links_of(snapshot: &Snapshot, object: &Node) -> Vec<Link> {
    links_to(snapshot.script(), &Thing::object(0, object))
}

/// The links that name this thing.
pub(crate) fn links_to(script: Script, found: &Thing<'_>) -> Vec<Link> {
    let node = found.node;
    let link = |kind, scheme: &str, tail: &str| Link {
        kind,
        url: format!("e1cib/{scheme}/{}{tail}", node.full_name),
    };
    match node.kind {
        _ if found.object.kind.is_external_file() => Vec::new(),
        Kind::Report | Kind::DataProcessor => vec![link(LinkKind::App, "app", "")],
        Kind::Form | Kind::CommonForm => vec![link(LinkKind::Form, "app", "")],
        Kind::Command | Kind::CommonCommand
            if node
                .properties
                .types(Property::CommandParameterType)
                .is_none() =>
        {
            vec![link(LinkKind::Command, "command", "")]
        }
        Kind::EnumValue => {
            vec![Link {
                kind: LinkKind::List,
                url: format!("e1cib/list/{}?name={}", found.object.full_name, node.name),
            }]
        }
        Kind::Subsystem
            if std::ptr::eq(node, found.object)
                && node.flag(Property::IncludeInCommandInterface) =>
        {
            vec![Link {
                kind: LinkKind::Section,
                url: format!("e1cib/navigationpoint/{}", node.name),
            }]
        }
        _ => {
            let mut links: Vec<_> = has_list(node)
                .then(|| link(LinkKind::List, "list", ""))
                .into_iter()
                .collect();
            if can_create(node) {
                links.extend([
                    link(LinkKind::Data, "data", ""),
                    link(
                        LinkKind::Create,
                        "command",
                        &format!(".{}", standard_name("Create", script)),
                    ),
                ]);
            }
            links
        }
    }
}

/// The form that a link of this kind to `found` opens.
pub(super) fn form_of<'s>(
    snapshot: &'s Snapshot,
    found: &Thing<'s>,
    kind: LinkKind,
) -> Result<Option<Opened<'s>>> {
    let role = match kind {
        _ if found.node.kind.is_form() => return Ok(Some(Opened::stored(found.clone()))),
        LinkKind::List => FormRole::list_of(found.node),
        LinkKind::Data | LinkKind::Create if found.node.kind.is_register() => FormRole::Record,
        LinkKind::Data | LinkKind::Create => FormRole::Object,
        LinkKind::App => FormRole::Main,
        _ => return Ok(None),
    };
    Opened::default(snapshot, found, role)
}
