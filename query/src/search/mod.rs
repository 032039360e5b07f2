//! `search`: things by their words, best first, one hit for each top-level object.

mod blend;
mod evidence;
mod hit;
mod intent;
mod layout;
mod matching;
mod meaning;
mod rank;
mod score;
mod spelling;
mod thesaurus;
mod weights;
mod why;
mod words;

use onecarta_indexer::model::{Kind, name};
use onecarta_indexer::store::Snapshot;
use onecarta_indexer::text::term;
use schemars::JsonSchema;
use serde::Serialize;

use self::blend::{Asked, Found, blend};
pub use self::hit::Hit;
use self::hit::{Outlines, hit, hit_of};
pub(crate) use self::matching::Alias;
use self::matching::Matched;
pub use self::matching::Way;
use self::rank::Ranking;
pub use self::why::{Place, Reason};
use self::words::Query;
use crate::bound::lacks_base_code;
use crate::lookup::reach;
use crate::note::Recalled;
use crate::view::Viewer;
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

/// What the project's own terms add to a search.
#[derive(Default)]
pub(crate) struct Glossary<'s> {
    pub aliases: Vec<Alias<'s>>,
    /// Groups of phrases that mean the same.
    pub synonyms: Vec<Vec<String>>,
}

pub fn search(snapshot: &Snapshot, text: &str, options: SearchOptions<'_>) -> Result<Answer<Hits>> {
    search_with(snapshot, text, options, &Glossary::default())
}

pub(crate) fn search_with(
    snapshot: &Snapshot,
    text: &str,
    options: SearchOptions<'_>,
    glossary: &Glossary<'_>,
) -> Result<Answer<Hits>> {
    Answer::of(snapshot, || {
        if options.limit == 0 {
            return Err(Failure::new(
                Code::InvalidArgument,
                "the limit must be at least 1",
            ));
        }
        let aliases = &glossary.aliases;
        let kind = options.kind.map(kind_named).transpose()?;
        let index = snapshot.text()?;
        let damaged = |error| snapshot.damaged(error);
        let is_alias = |word: &str| {
            let spellings = aliases
                .iter()
                .map(|alias| &alias.spelling)
                .chain(glossary.synonyms.iter().flatten());
            spellings
                .flat_map(|spelling| name::words(spelling))
                .any(|own| term(own) == term(word))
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
        let mut query = Query::parse(text).ok_or_else(|| {
            Failure::new(
                Code::InvalidArgument,
                "there is nothing to search for; give at least one word",
            )
        })?;
        let mut senses = thesaurus::senses(text, &glossary.synonyms);
        meaning::drop_vaguer_phrases(&mut senses, &query);
        for word in &mut query.words {
            word.has_sense = senses.iter().any(|sense| sense.said.contains(&word.term));
        }
        let matched = Matched::find(index, &query, aliases).map_err(damaged)?;
        let mut outlines = Outlines::new(snapshot);
        let ranking = rank::rank(&mut outlines, &query, &matched, kind)?;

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
        let asked = Asked {
            query: &query,
            matched: &matched,
            kind,
            senses: &senses,
        };
        let mut others = blend(snapshot, &asked, &ranking.best)?;
        others.retain(|other| {
            named
                .as_ref()
                .is_none_or(|found| found.id != other.entry().object)
        });
        let total = hits.len() + others.len();
        for other in others.iter().take(options.limit - hits.len()) {
            hits.push(explained_hit(&mut outlines, &query, &ranking, other)?);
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

fn explained_hit(
    outlines: &mut Outlines<'_>,
    query: &Query,
    ranking: &Ranking<'_>,
    found: &Found<'_>,
) -> Result<Hit> {
    let mut hit = hit_of(outlines, found.entry())?;
    hit.obsolete = found.entry().is_obsolete;
    match found {
        Found::ByMeaning(meant) => hit.why = why::reasons(query, meant.findings()),
        Found::ByName(ranked) => {
            hit.why = why::reasons(query, ranking.findings(ranked));
            hit.copies = ranked.copies;
            for entry in ranking.runners_up(ranked) {
                let other = hit_of(outlines, entry)?;
                let below_object = other.name.get(other.object.len() + 1..);
                hit.also.push(below_object.unwrap_or_default().to_owned());
            }
        }
    }
    Ok(hit)
}

pub(crate) fn kind_named(word: &str) -> Result<Kind> {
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
