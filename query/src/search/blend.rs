//! One order from the search by name and the search by meaning.

use onecarta_indexer::model::Kind;
use onecarta_indexer::store::Snapshot;
use onecarta_indexer::text::{Entry, Field, topic};
use rustc_hash::FxHashSet;

use super::intent::Intent;
use super::matching::Matched;
use super::meaning::{self, Meant, Question};
use super::rank::Ranked;
use super::score::is_object;
use super::thesaurus::Sense;
use super::words::Query;
use crate::Result;

/// So many of the best by name may stand among the hits by meaning.
const FIRM_HITS: usize = 5;
/// Of a query. The shares of its words add up to 1 only roughly.
const NEARLY_ALL: f32 = 0.99;

pub enum Found<'r> {
    ByName(&'r Ranked),
    ByMeaning(Box<Meant>),
}

impl Found<'_> {
    pub fn entry(&self) -> Entry {
        match self {
            Found::ByName(ranked) => ranked.entry,
            Found::ByMeaning(meant) => meant.entry,
        }
    }
}

/// A query, with what the search by name has made of it.
pub struct Asked<'a> {
    pub query: &'a Query,
    pub matched: &'a Matched,
    pub kind: Option<Kind>,
    pub senses: &'a [Sense],
}

pub fn blend<'r>(
    snapshot: &Snapshot,
    asked: &Asked<'_>,
    by_name: &'r [Ranked],
) -> Result<Vec<Found<'r>>> {
    let named = by_name.iter().map(Found::ByName);
    let query = asked.query;
    let index = snapshot.text()?;
    let intent = Intent::of(query, |word| {
        index.has(Field::Name, &topic(&word.term)).unwrap_or(false)
    });
    let firm = by_name.first().filter(|best| best.score.is_firm);
    let is_settled = firm.is_some_and(|best| is_object(&best.entry) && intent == Intent::Name);
    let is_from_code = query
        .words
        .iter()
        .all(|word| word.is_piece || !word.kinds.is_empty());
    if is_settled || is_from_code || asked.kind.is_some_and(|kind| !kind.is_top_level()) {
        return Ok(named.collect());
    }
    let senses = asked.senses;
    if senses.is_empty() && intent == Intent::Name {
        return Ok(named.collect());
    }
    let question = Question {
        query,
        senses,
        intent,
    };
    let mut meant = meaning::rank(snapshot, &question, asked.matched)?;
    meant.retain(|one| asked.kind.is_none_or(|kind| kind == one.entry.kind));

    let lead = by_name
        .first()
        .filter(|best| leads(best, intent, meant.first()));
    let mut found = Vec::from_iter(lead.map(Found::ByName));
    found.extend(meant.into_iter().map(|one| Found::ByMeaning(Box::new(one))));
    // The members and methods that the query names take every second place.
    let first = by_name
        .iter()
        .take(FIRM_HITS)
        .skip(usize::from(lead.is_some()));
    let firm_members = first.filter(|one| one.score.is_firm && !is_object(&one.entry));
    for (nth, member) in firm_members.enumerate() {
        found.insert((2 + 2 * nth).min(found.len()), Found::ByName(member));
    }
    found.extend(named);
    let mut seen = FxHashSet::default();
    found.retain(|one| seen.insert(one.entry().object));
    Ok(found)
}

/// Whether what the query names goes ahead of what it may mean.
fn leads(named: &Ranked, intent: Intent, meant: Option<&Meant>) -> bool {
    let is_meaning_clear = meant.is_some_and(|meant| meant.is_complete);
    // Private methods are named after every action that there is.
    let is_private = named.entry.method.is_some() && !named.entry.is_public;
    if !named.score.is_firm {
        let is_name_with_a_slip =
            named.score.is_covered && named.score.explained > NEARLY_ALL && is_object(&named.entry);
        // The words may be quoted from a help page, or be the names of several fields.
        let is_quoted = named.score.is_literal && meant.is_none_or(|meant| meant.lacks_a_word);
        return is_name_with_a_slip && intent == Intent::Name || is_quoted;
    }
    match intent {
        Intent::Name => true,
        _ if !is_meaning_clear => named.score.is_covered || named.entry.method.is_some(),
        Intent::Learn => named.score.is_whole,
        Intent::Act | Intent::Keep => named.score.is_covered && !is_private,
    }
}
