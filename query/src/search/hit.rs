//! One hit of a search, from its entry in the text index.

use std::collections::hash_map::Entry::{Occupied, Vacant};

use onecarta_indexer::model::{Kind, Node};
use onecarta_indexer::non_empty;
use onecarta_indexer::store::Snapshot;
use onecarta_indexer::text::Entry;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::why::Reason;
use crate::Result;
use crate::code::{Located, Modules};
use crate::view::{Source, Typing, Viewer, is_zero};

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Hit {
    pub name: String,
    /// The top-level owner; the hit itself if it is one.
    pub object: String,
    pub kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(flatten)]
    pub typing: Typing,
    /// For a method.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signature: Option<String>,
    pub origin: String,
    /// For a method.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// Where the query's words were found, and how.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub why: Vec<Reason>,
    /// Other members of the object that fit nearly as well, by their names below it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    /// For a method: how many more have its name and its text.
    #[serde(skip_serializing_if = "is_zero")]
    pub copies: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub obsolete: bool,
}

pub fn hit_of(outlines: &mut Outlines<'_>, entry: Entry) -> Result<Hit> {
    let snapshot = outlines.snapshot;
    let object = snapshot.load(entry.object)?;
    if entry.method.is_none() {
        return Ok(hit(Viewer(snapshot), object, member_of(snapshot, &entry)?));
    }
    outlines.with_method(&entry, |_, modules, located| Hit {
        name: modules.full_name(located.module, &located.method.name),
        object: object.full_name.clone(),
        kind: Kind::Method.tag().to_owned(),
        title: non_empty(located.method.summary()),
        signature: Some(located.method.signature(snapshot.info().script)),
        origin: snapshot.layer_name(located.layer).to_owned(),
        source: located.source(),
        ..Hit::default()
    })
}

pub fn hit(viewer: Viewer<'_>, object: &Node, node: &Node) -> Hit {
    Hit {
        name: node.full_name.clone(),
        object: object.full_name.clone(),
        kind: node.kind_tag().to_owned(),
        title: viewer.text(&node.synonym),
        typing: viewer.typing(if node.kind.is_field() || node.kind == Kind::Constant {
            node.types.as_ref()
        } else {
            None
        }),
        origin: viewer.origin(node.origin),
        ..Hit::default()
    }
}

fn member_of<'s>(snapshot: &'s Snapshot, entry: &Entry) -> Result<&'s Node> {
    let member = snapshot
        .load(entry.object)?
        .descendants()
        .nth(entry.member as usize);
    Ok(member.ok_or_else(|| snapshot.damaged("the text index names a missing member"))?)
}

/// The modules that one search has decoded. Its hits often share one, and a large one is slow.
pub struct Outlines<'s> {
    pub snapshot: &'s Snapshot,
    /// By object and member.
    decoded: FxHashMap<(u32, u32), Modules<'s>>,
}

impl<'s> Outlines<'s> {
    pub fn new(snapshot: &'s Snapshot) -> Outlines<'s> {
        Outlines {
            snapshot,
            decoded: FxHashMap::default(),
        }
    }

    /// `read` gets the method of an entry, with its owner and that one's modules.
    pub fn with_method<T>(
        &mut self,
        entry: &Entry,
        read: impl FnOnce(&Node, &Modules<'_>, Located<'_>) -> T,
    ) -> Result<T> {
        let snapshot = self.snapshot;
        let owner = member_of(snapshot, entry)?;
        let modules = match self.decoded.entry((entry.object, entry.member)) {
            Occupied(known) => known.into_mut(),
            Vacant(slot) => slot.insert(Modules::of(snapshot, entry.object, owner)?),
        };
        let located = modules
            .methods()
            .filter(|located| !located.module.is_excerpt)
            .nth(entry.method.unwrap_or(0) as usize)
            .ok_or_else(|| snapshot.damaged("the text index names a missing method"))?;
        Ok(read(owner, modules, located))
    }
}
