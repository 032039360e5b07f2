//! `search`: things by their words, best first, one hit for each top-level object.

mod rank;
mod words;

use onecarta_indexer::model::{Kind, Node, name};
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

use self::words::Query;
use crate::code::Modules;
use crate::lookup::{Found, reach};
use crate::memory::Recalled;
use crate::view::{Source, Typing, Viewer};
use crate::{Answer, Code, Failure, Result};

pub const DEFAULT_LIMIT: usize = 10;

#[derive(Clone, Copy, Debug)]
pub struct SearchOptions<'a> {
    /// A kind word: only things of that kind, and their members.
    pub kind: Option<&'a str>,
    pub limit: usize,
}

impl Default for SearchOptions<'_> {
    fn default() -> Self {
        SearchOptions { kind: None, limit: DEFAULT_LIMIT }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Hits {
    pub hits: Vec<Hit>,
    /// How many objects matched, of which `hits` are the best.
    pub total: usize,
    /// The project's notes that have the words.
    #[serde(skip_serializing_if = "Recalled::is_empty")]
    pub memory: Recalled,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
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
}

/// What the project's glossary calls a thing. The query has all of its words.
pub(crate) struct Alias<'s> {
    pub spelling: String,
    pub found: Found<'s>,
}

pub fn search(snapshot: &Snapshot, text: &str, options: SearchOptions<'_>) -> Result<Answer<Hits>> {
    search_with(snapshot, text, options, &[])
}

pub(crate) fn search_with(
    snapshot: &Snapshot,
    text: &str,
    options: SearchOptions<'_>,
    aliases: &[Alias<'_>],
) -> Result<Answer<Hits>> {
    Answer::of(snapshot, || {
        if options.limit == 0 {
            return Err(Failure::new(Code::InvalidArgument, "the limit must be at least 1"));
        }
        let kind = options.kind.map(kind_named).transpose()?;
        let query = Query::parse(text)
            .ok_or_else(|| Failure::new(Code::InvalidArgument, "there is nothing to search for; give at least one word"))?;
        let ranked =
            rank::rank(snapshot.text()?, &query, aliases, kind, snapshot.info()).map_err(|error| snapshot.damaged(error))?;

        // A full name is its own best hit.
        let named = text.contains('.').then(|| reach(snapshot, text, |_| false).ok()).flatten().map(|reached| reached.found);
        let named = named.filter(|found| kind.is_none_or(|kind| kind == found.node.kind || kind == found.object.kind));
        let mut hits: Vec<Hit> = named.iter().map(|found| hit(Viewer(snapshot), found.object, found.node)).collect();
        let others: Vec<_> = ranked.iter().filter(|entry| named.as_ref().is_none_or(|found| found.id != entry.object)).collect();
        let total = hits.len() + others.len();
        for entry in others.into_iter().take(options.limit - hits.len()) {
            let object = snapshot.load(entry.object)?;
            let node = object
                .descendants()
                .nth(entry.member as usize)
                .ok_or_else(|| snapshot.damaged("the text index names a missing member"))?;
            hits.push(match entry.method {
                Some(position) => method_hit(snapshot, entry.object, object, node, position)?,
                None => hit(Viewer(snapshot), object, node),
            });
        }
        Ok(Hits { hits, total, memory: Recalled::default() })
    })
}

fn kind_named(word: &str) -> Result<Kind> {
    Kind::from_word(&word.replace([' ', '_', '-'], "")).ok_or_else(|| {
        let spellings = Kind::ALL.iter().flat_map(|kind| [kind.words()[0], kind.tag()]).map(|known| (known, known.to_owned()));
        let near = name::nearest(word, spellings);
        Failure::new(Code::InvalidArgument, format!("{word} is not a kind; give one like Справочник, Document or Attribute"))
            .suggesting(if near.is_empty() { Kind::ALL.iter().map(|kind| kind.tag().to_owned()).collect() } else { near })
    })
}

fn hit(viewer: Viewer<'_>, object: &Node, node: &Node) -> Hit {
    Hit {
        name: node.full_name.clone(),
        object: object.full_name.clone(),
        kind: node.kind_tag().to_owned(),
        title: viewer.text(&node.synonym),
        typing: viewer.typing(node.types.as_ref().filter(|_| node.kind.is_field() || node.kind == Kind::Constant)),
        signature: None,
        origin: viewer.origin(node.origin),
        source: None,
    }
}

fn method_hit(snapshot: &Snapshot, id: u32, object: &Node, owner: &Node, position: u32) -> Result<Hit> {
    let modules = Modules::of(snapshot, id, owner)?;
    let indexed = modules.methods().filter(|located| !located.module.is_excerpt).nth(position as usize);
    let located = indexed.ok_or_else(|| snapshot.damaged("the text index names a missing method"))?;
    Ok(Hit {
        name: modules.full_name(located.module, &located.method.name),
        object: object.full_name.clone(),
        kind: Kind::Method.tag().to_owned(),
        title: Some(located.method.summary()).filter(|summary| !summary.is_empty()),
        typing: Typing::default(),
        signature: Some(located.method.signature(snapshot.info().script)),
        origin: snapshot.layer_name(located.layer).to_owned(),
        source: located.source(),
    })
}
