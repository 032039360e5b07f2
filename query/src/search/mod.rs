//! `search`: things by their words, best first, one hit for each top-level object.

mod layout;
mod matching;
mod rank;
mod score;
mod spelling;
mod weights;
mod why;
mod words;

use onecarta_indexer::model::{Kind, Node, name};
use onecarta_indexer::non_empty;
use onecarta_indexer::store::Snapshot;
use onecarta_indexer::text::{Entry, term};
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use self::matching::Alias;
use self::matching::Matched;
pub use self::matching::Way;
use self::rank::Ranked;
pub use self::why::{Place, Reason};
use self::words::Query;
use crate::bound::lacks_base_code;
use crate::code::Modules;
use crate::lookup::reach;
use crate::note::Recalled;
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
        SearchOptions {
            kind: None,
            limit: DEFAULT_LIMIT,
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Hits {
    pub hits: Vec<Hit>,
    /// How many objects matched, of which `hits` are the best.
    pub total: usize,
    /// The query as it was read, if in another keyboard layout or alphabet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub searched_for: Option<String>,
    /// The project's notes that have the words.
    #[serde(skip_serializing_if = "Recalled::is_empty")]
    pub memory: Recalled,
    /// What was not searched.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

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
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub obsolete: bool,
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
            return Err(Failure::new(
                Code::InvalidArgument,
                "the limit must be at least 1",
            ));
        }
        let kind = options.kind.map(kind_named).transpose()?;
        let index = snapshot.text()?;
        let damaged = |error| snapshot.damaged(error);
        let is_alias = |word: &str| {
            aliases
                .iter()
                .any(|alias| name::words(&alias.spelling).any(|own| term(own) == term(word)))
        };
        let familiarity = |word: &str| {
            if is_alias(word) {
                Ok(1.0)
            } else {
                spelling::familiarity(index, word)
            }
        };
        let searched_for = layout::as_meant(text, familiarity).map_err(damaged)?;
        let text = searched_for.as_deref().unwrap_or(text);
        let query = Query::parse(text).ok_or_else(|| {
            Failure::new(
                Code::InvalidArgument,
                "there is nothing to search for; give at least one word",
            )
        })?;
        let matched = Matched::find(index, &query, aliases).map_err(damaged)?;
        let ranking = rank::rank(snapshot, &query, &matched, kind)?;

        // A full name is its own best hit.
        let named = text
            .contains('.')
            .then(|| reach(snapshot, text, |_| false).ok())
            .flatten()
            .map(|reached| reached.found);
        let named = named.filter(|found| {
            kind.is_none_or(|kind| kind == found.node.kind || kind == found.object.kind)
        });
        let mut hits: Vec<Hit> = named
            .iter()
            .map(|found| hit(Viewer(snapshot), found.object, found.node))
            .collect();
        let is_other = |ranked: &&Ranked| {
            named
                .as_ref()
                .is_none_or(|found| found.id != ranked.entry.object)
        };
        let total = hits.len() + ranking.best.iter().filter(is_other).count();
        for ranked in ranking
            .best
            .iter()
            .filter(is_other)
            .take(options.limit - hits.len())
        {
            let also = ranking.runners_up(ranked).into_iter().map(|entry| {
                hit_of(snapshot, entry).map(|other| {
                    other
                        .name
                        .get(other.object.len() + 1..)
                        .unwrap_or_default()
                        .to_owned()
                })
            });
            hits.push(Hit {
                why: why::reasons(&query, ranking.findings(ranked)),
                also: also.collect::<Result<_>>()?,
                obsolete: ranked.entry.is_obsolete,
                ..hit_of(snapshot, ranked.entry)?
            });
        }
        let mut notes = Vec::new();
        if lacks_base_code(snapshot) && kind.is_none_or(|kind| kind == Kind::Method) {
            notes.push(
                "the base's methods were not searched; `onecarta index --code` adds them"
                    .to_owned(),
            );
        }
        Ok(Hits {
            notes,
            hits,
            total,
            searched_for,
            memory: Recalled::default(),
        })
    })
}

fn kind_named(word: &str) -> Result<Kind> {
    Kind::from_word(&word.replace([' ', '_', '-'], "")).ok_or_else(|| {
        let spellings = Kind::ALL
            .iter()
            .flat_map(|kind| [kind.words()[0], kind.tag()])
            .map(|known| (known, known.to_owned()));
        let named = Query::parse(word)
            .into_iter()
            .flat_map(|query| query.words)
            .flat_map(|word| word.kinds);
        let mut near: Vec<String> = named.map(|kind| kind.words()[0].to_owned()).collect();
        near.dedup();
        let near = if near.is_empty() {
            name::nearest(word, spellings)
        } else {
            near
        };
        Failure::new(
            Code::InvalidArgument,
            format!("{word} is not a kind; give one like Справочник, Document or Attribute"),
        )
        .suggesting(if near.is_empty() {
            Kind::ALL.iter().map(|kind| kind.tag().to_owned()).collect()
        } else {
            near
        })
    })
}

fn hit_of(snapshot: &Snapshot, entry: Entry) -> Result<Hit> {
    let object = snapshot.load(entry.object)?;
    let node = object
        .descendants()
        .nth(entry.member as usize)
        .ok_or_else(|| snapshot.damaged("the text index names a missing member"))?;
    match entry.method {
        Some(position) => method_hit(snapshot, entry.object, object, node, position),
        None => Ok(hit(Viewer(snapshot), object, node)),
    }
}

fn hit(viewer: Viewer<'_>, object: &Node, node: &Node) -> Hit {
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

fn method_hit(
    snapshot: &Snapshot,
    id: u32,
    object: &Node,
    owner: &Node,
    position: u32,
) -> Result<Hit> {
    let modules = Modules::of(snapshot, id, owner)?;
    let indexed = modules
        .methods()
        .filter(|located| !located.module.is_excerpt)
        .nth(position as usize);
    let located =
        indexed.ok_or_else(|| snapshot.damaged("the text index names a missing method"))?;
    Ok(Hit {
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
