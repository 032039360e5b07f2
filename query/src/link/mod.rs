//! `link`: the navigation links to a thing, or what a link opens.

pub mod address;
mod making;
mod open;
mod routes;

use onecarta_indexer::model::Kind;
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;
use uuid::Uuid;

use self::making::links_through_owner;
pub(crate) use self::making::links_to;
pub use self::making::{Link, LinkKind, links_of};
pub use self::open::Destination;
pub use self::routes::{Route, all_routes};
use crate::lookup::reach;
use crate::view::Viewer;
use crate::{Answer, Code, Failure, Result};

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

/// For a name, `uuid` makes the data link open that row.
pub fn link(snapshot: &Snapshot, name_or_link: &str, uuid: Option<&str>) -> Result<Answer<Linked>> {
    Answer::of(snapshot, || match (address::is_link(name_or_link), uuid) {
        (true, None) => open::destination(snapshot, name_or_link).map(Linked::Opens),
        (true, Some(_)) => Err(Failure::new(
            Code::InvalidArgument,
            "a UUID goes with an object's name; a link already holds its `ref`",
        )),
        (false, _) => links(snapshot, name_or_link, uuid).map(Linked::To),
    })
}

pub(crate) fn links(snapshot: &Snapshot, name: &str, uuid: Option<&str>) -> Result<Links> {
    let found = match reach(snapshot, name, |node| {
        node.kind.is_form() || node.kind == Kind::Command
    }) {
        Ok(reached) => reached.found,
        // A generated form has no links but its owner's.
        Err(failure) => {
            crate::form::open(snapshot, name)
                .map_err(|_| failure)?
                .found
        }
    };
    let mut links = links_to(snapshot.script(), &found);
    if found.node.kind == Kind::Form {
        links.extend(links_through_owner(snapshot, &found)?);
    }
    if let Some(uuid) = uuid {
        let wrong = |message: String| Failure::new(Code::InvalidArgument, message);
        let hyphenated = if uuid.contains('-') {
            Uuid::try_parse(uuid).ok()
        } else {
            None
        };
        let uuid = hyphenated.ok_or_else(|| {
            wrong(format!(
                "{uuid} is not a UUID; write it with hyphens, as УникальныйИдентификатор() gives \
                 it"
            ))
        })?;
        let data = links
            .iter_mut()
            .find(|link| link.kind == LinkKind::Data && found.object.kind.has_ref());
        let data = data.ok_or_else(|| {
            wrong(format!(
                "{} has no rows that a UUID could name",
                found.node.full_name
            ))
        })?;
        data.url = format!("{}?ref={}", data.url, address::to_ref(uuid));
    }
    Ok(Links {
        name: found.node.full_name.clone(),
        links,
        routes: routes::routes(Viewer(snapshot), &found)?,
    })
}
