//! Ranking whole objects for a query whose words are not theirs.

use onecarta_indexer::model::name::{fold, words};
use onecarta_indexer::resolve::How;
use onecarta_indexer::store::Snapshot;
use onecarta_indexer::text::{Entry, term};

use super::evidence::{Credit, Evidence, Gathering};
use super::intent::Intent;
use super::matching::{Matched, Way};
use super::thesaurus::Sense;
use super::weights::SERVICE;
use super::weights::meaning::*;
use super::why::Place;
use super::words::{Query, Word};
use crate::Result;

/// Sections and usages are looked at for so many of the best.
const CONTENDERS: usize = 24;
/// Objects that score less than this share of the best are noise.
const LEAST_SHARE_OF_BEST: f32 = 0.3;
/// About as many objects as a large configuration has. A fixed number keeps the weights of words
/// the same in a small one.
const OBJECTS: f32 = 10_000.0;

pub struct Meant {
    pub entry: Entry,
    /// It accounts well for every word that matters.
    pub is_complete: bool,
    /// It has nothing at all for some word that matters.
    pub lacks_a_word: bool,
    evidence: Evidence,
    score: f32,
}

impl Meant {
    /// Where and how each word of the query was found.
    pub fn findings(&self) -> impl Iterator<Item = Option<(Place, Way)>> {
        self.evidence
            .credits
            .iter()
            .map(|credit| credit.map(|credit| (credit.place, credit.way)))
    }
}

pub struct Question<'a> {
    pub query: &'a Query,
    pub senses: &'a [Sense],
    pub intent: Intent,
}

/// In "мы должны банку", "должны банку" tells more than "мы должны", whose other word only frames it.
pub fn drop_vaguer_phrases(senses: &mut Vec<Sense>, query: &Query) {
    let telling = |sense: &Sense| -> Vec<String> {
        let mut terms = sense.said.clone();
        terms.retain(|term| {
            query
                .words
                .iter()
                .any(|word| !word.is_minor && word.term == *term)
        });
        terms
    };
    let all: Vec<Vec<String>> = senses.iter().map(telling).collect();
    senses.retain(|sense| {
        let own = telling(sense);
        let is_framed = !own.is_empty() && own.len() < sense.said.len();
        let is_finer = |other: &Vec<String>| {
            other.len() > own.len() && own.iter().all(|term| other.contains(term))
        };
        !(is_framed && all.iter().any(is_finer))
    });
}

/// The best first.
pub fn rank(snapshot: &Snapshot, question: &Question<'_>, matched: &Matched) -> Result<Vec<Meant>> {
    let damaged = |error| snapshot.damaged(error);
    let mut gathering = Gathering::new(snapshot.text()?, question.query);
    for sense in question.senses {
        gathering.add_sense(sense).map_err(damaged)?;
    }
    gathering.add_own_words(matched).map_err(damaged)?;
    let mut weights = Vec::new();
    for word in &question.query.words {
        let named = gathering.named_count(&word.term).map_err(damaged)?;
        let rarity = (1.0 + OBJECTS / (named as f32 + LEAST_HOLDERS)).ln();
        weights.push(match (word.is_minor, word.has_sense) {
            (true, true) => MINOR_WORD_IN_PHRASE,
            (true, false) => MINOR_WORD,
            (false, true) => rarity,
            (false, false) => rarity * UNKNOWN_WORD,
        });
    }

    let mut ranked = Vec::new();
    for evidence in gathering.objects.into_values() {
        if let Some(entry) = evidence.entry.filter(|entry| !entry.is_obsolete) {
            let score = score(question, &weights, &entry, &evidence);
            let mut least = f32::MAX;
            for (word, credit) in question.query.words.iter().zip(evidence.credits) {
                if !word.is_minor {
                    least = least.min(credit.map_or(0.0, |credit| credit.value));
                }
            }
            ranked.push(Meant {
                entry,
                is_complete: least >= credit::KINDRED,
                lacks_a_word: least == 0.0,
                evidence,
                score,
            });
        }
    }
    let best = ranked.iter().map(|one| one.score).fold(0.0, f32::max);
    ranked.retain(|one| one.score > best * LEAST_SHARE_OF_BEST);
    let place = |one: &Meant| snapshot.info().order_of(one.entry.object);
    let order = |left: &Meant, right: &Meant| {
        right
            .score
            .total_cmp(&left.score)
            .then(place(left).cmp(&place(right)))
    };
    ranked.sort_unstable_by(order);
    let count = ranked.len().min(CONTENDERS);
    for one in &mut ranked[..count] {
        add_sections(snapshot, question.query, one)?;
        one.score =
            score(question, &weights, &one.entry, &one.evidence) * by_use(snapshot, &one.entry)?;
    }
    ranked[..count].sort_unstable_by(order);
    Ok(ranked)
}

fn score(question: &Question<'_>, weights: &[f32], entry: &Entry, evidence: &Evidence) -> f32 {
    let mut explained = 0.0;
    let mut is_kind_named = false;
    for ((word, weight), credit) in question
        .query
        .words
        .iter()
        .zip(weights)
        .zip(evidence.credits)
    {
        explained += weight * credit.map_or(0.0, |credit| credit.value);
        is_kind_named |= word.kinds.contains(&entry.kind);
    }
    let likelihood = if is_kind_named {
        NAMED_KIND
    } else {
        question.intent.likelihood(entry.kind)
    };
    let coverage = evidence.coverage(entry);
    let service = if entry.is_service { SERVICE } else { 1.0 };
    let whole = if coverage >= 1.0 { WHOLE_NAME } else { 0.0 };
    explained * (1.0 + COVERAGE * coverage + whole) * likelihood * service
}

/// A word may name the section that the object is in.
fn add_sections(snapshot: &Snapshot, query: &Query, one: &mut Meant) -> Result<()> {
    let credit = Credit::of_word(credit::SECTION, Place::Section);
    for usage in snapshot.usages(one.entry.object, How::Subsystem)? {
        for own in words(&usage.user).map(fold) {
            let is_same = |word: &Word| own.starts_with(&word.term) && term(&own) == word.term;
            if let Some(position) = query.words.iter().position(is_same) {
                one.evidence.credit(position, credit);
            }
        }
    }
    Ok(())
}

/// Of two objects that fit, the one at the centre of the configuration is meant.
fn by_use(snapshot: &Snapshot, entry: &Entry) -> Result<f32> {
    let mut steps = 0.0;
    for how in [How::Type, How::Subsystem, How::RegisterRecords] {
        steps += (snapshot.usage_count(entry.object, how)? as f32).ln_1p();
    }
    Ok(1.0 + USAGE_STEP * steps)
}
