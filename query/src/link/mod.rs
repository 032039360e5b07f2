//! `link`: the navigation links to a thing, or what a link opens.

pub mod address;
mod open;
mod routes;

use onecarta_indexer::model::{Kind, Node, Property, Script};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;
use uuid::Uuid;

pub use self::routes::{Route, all_routes};
use crate::form::{FormRole, Opened, standard_name};
use crate::lookup::{Found, reach};
use crate::view::{Viewer, is_false};
use crate::{Answer, Code, Failure, Result};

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

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Linked {
    To(Links),
    Opens(Destination),
}

/// The answer for a name.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Links {
    pub name: String,
    pub links: Vec<Link>,
    pub routes: Vec<Route>,
}

/// The answer for a link.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Destination {
    /// The link in the configuration's own spelling, without any infobase address.
    #[serde(flatten)]
    pub link: Link,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The form that it opens, unless manager code substitutes another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form: Option<String>,
    /// That form is one that the platform generates.
    #[serde(skip_serializing_if = "is_false")]
    pub generated: bool,
    /// The database row's, from `ref`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uuid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
    /// The infobase's address, in an external link.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
}

/// For a name, `uuid` makes the data link open that row.
pub fn link(snapshot: &Snapshot, name_or_link: &str, uuid: Option<&str>) -> Result<Answer<Linked>> {
    Answer::of(snapshot, || match (address::is_link(name_or_link), uuid) {
        (true, None) => open::destination(snapshot, name_or_link).map(Linked::Opens),
        (true, Some(_)) => {
            Err(Failure::new(Code::InvalidArgument, "a UUID goes with an object's name; a link already holds its `ref`"))
        }
        (false, _) => links(snapshot, name_or_link, uuid).map(Linked::To),
    })
}

fn links(snapshot: &Snapshot, name: &str, uuid: Option<&str>) -> Result<Links> {
    let found = match reach(snapshot, name, |node| node.kind.is_form() || node.kind == Kind::Command) {
        Ok(reached) => reached.found,
        // A generated form has no links but its owner's.
        Err(failure) => crate::form::open(snapshot, name).map_err(|_| failure)?.found,
    };
    let mut links = links_to(snapshot.script(), &found);
    if found.node.kind == Kind::Form {
        links.extend(links_through_owner(snapshot, &found)?);
    }
    if let Some(uuid) = uuid {
        let wrong = |message: String| Failure::new(Code::InvalidArgument, message);
        let hyphenated = Uuid::try_parse(uuid).ok().filter(|_| uuid.contains('-'));
        let uuid = hyphenated.ok_or_else(|| {
            wrong(format!("{uuid} is not a UUID; write it with hyphens, as УникальныйИдентификатор() gives it"))
        })?;
        let data = links.iter_mut().find(|link| link.kind == LinkKind::Data && found.object.kind.has_ref());
        let data = data.ok_or_else(|| wrong(format!("{} has no rows that a UUID could name", found.node.full_name)))?;
        data.url = format!("{}?ref={}", data.url, address::to_ref(uuid));
    }
    Ok(Links { name: found.node.full_name.clone(), links, routes: routes::routes(Viewer(snapshot), &found)? })
}

/// The owner's links that open this form as their default one.
fn links_through_owner(snapshot: &Snapshot, form: &Found<'_>) -> Result<Vec<Link>> {
    let owner = Found::object(form.id, form.object);
    let mut links = Vec::new();
    for link in links_to(snapshot.script(), &owner) {
        if form_of(snapshot, &owner, link.kind)?.is_some_and(|opened| opened.node().full_name == form.node.full_name) {
            links.push(link);
        }
    }
    Ok(links)
}

fn has_list(node: &Node) -> bool {
    (Kind::Catalog..=Kind::DocumentJournal).contains(&node.kind)
        || matches!(node.kind, Kind::Table | Kind::Cube | Kind::DimensionTable)
}

fn can_create(node: &Node) -> bool {
    node.kind.has_ref() && node.kind != Kind::Enum || node.kind == Kind::InformationRegister && FormRole::Record.exists_for(node)
}

pub fn links_of(snapshot: &Snapshot, object: &Node) -> Vec<Link> {
    links_to(snapshot.script(), &Found::object(0, object))
}

/// The links that name this thing.
pub(crate) fn links_to(script: Script, found: &Found<'_>) -> Vec<Link> {
    let node = found.node;
    let link = |kind, scheme: &str, tail: &str| Link { kind, url: format!("e1cib/{scheme}/{}{tail}", node.full_name) };
    match node.kind {
        _ if found.object.kind.is_external_file() => Vec::new(),
        Kind::Report | Kind::DataProcessor => vec![link(LinkKind::App, "app", "")],
        Kind::Form | Kind::CommonForm => vec![link(LinkKind::Form, "app", "")],
        Kind::Command | Kind::CommonCommand if node.properties.types(Property::CommandParameterType).is_none() => {
            vec![link(LinkKind::Command, "command", "")]
        }
        Kind::EnumValue => {
            vec![Link { kind: LinkKind::List, url: format!("e1cib/list/{}?name={}", found.object.full_name, node.name) }]
        }
        Kind::Subsystem if std::ptr::eq(node, found.object) && node.flag(Property::IncludeInCommandInterface) => {
            vec![Link { kind: LinkKind::Section, url: format!("e1cib/navigationpoint/{}", node.name) }]
        }
        _ => {
            let mut links: Vec<_> = has_list(node).then(|| link(LinkKind::List, "list", "")).into_iter().collect();
            if can_create(node) {
                links.extend([
                    link(LinkKind::Data, "data", ""),
                    link(LinkKind::Create, "command", &format!(".{}", standard_name("Create", script))),
                ]);
            }
            links
        }
    }
}

/// The form that a link of this kind to `found` opens.
fn form_of<'s>(snapshot: &'s Snapshot, found: &Found<'s>, kind: LinkKind) -> Result<Option<Opened<'s>>> {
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
