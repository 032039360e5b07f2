//! Ordering: the best entry of each object, by its score, its use and its exact letters.

use std::cmp::Ordering;
use std::ops::Range;

use onecarta_indexer::code::method_member;
use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::{fold, words};
use onecarta_indexer::resolve::How;
use onecarta_indexer::store::{Info, Snapshot};
use onecarta_indexer::text::{Entry, term};

use rustc_hash::FxHashMap;

use super::hit::Outlines;
use super::matching::{Matched, Way};
use super::score::{Candidate, Family, Score, Scorer, is_object};
use super::weights;
use super::why::Place;
use super::words::Query;
use crate::Result;

/// Hits that explain less of the query than this share of what the best one explains are noise.
const LEAST_SHARE_OF_BEST: f32 = 0.4;
const MOST_RUNNERS_UP: usize = 3;
const RUNNER_UP_SHARE: f32 = 0.7;

/// Usages are counted for so many of the best. Roles and code are left out: the first name
/// everything, the second is optional.
const CONTENDERS: usize = 24;
/// The same for callers, which take longer to count.
const METHOD_CONTENDERS: usize = 6;
const TELLING_USAGES: [How; 5] = [
    How::Type,
    How::Owner,
    How::BasedOn,
    How::RegisterRecords,
    How::Subsystem,
];

#[derive(Clone)]
pub struct Ranked {
    pub entry: Entry,
    /// Its position among the candidates, and those of its object.
    at: usize,
    family: Range<usize>,
    pub score: Score,
    /// For a method, how many more have its name and its text.
    pub copies: usize,
}

pub struct Ranking<'a> {
    scorer: Scorer<'a>,
    kind: Option<Kind>,
    /// In the index's order, in which an object's documents stand together.
    candidates: Vec<Candidate<'a>>,
    /// The best entry of each matching object, best first. A search for methods has them all, since
    /// one module has many.
    pub best: Vec<Ranked>,
}

pub fn rank<'a>(
    outlines: &mut Outlines<'_>,
    query: &'a Query,
    matched: &'a Matched,
    kind: Option<Kind>,
) -> Result<Ranking<'a>> {
    let snapshot = outlines.snapshot;
    let index = snapshot.text()?;
    let info = snapshot.info();
    let mut candidates = Vec::with_capacity(matched.count());
    // Unlike a `for` loop, this compiles to plain nested loops over the bits.
    matched.in_order().for_each(|(document, matches)| {
        if let Some(entry) = index.entry(document) {
            candidates.push(Candidate { entry, matches });
        }
    });
    let mut ranking = Ranking {
        scorer: Scorer::new(query, &matched.weights),
        kind,
        candidates,
        best: Vec::new(),
    };
    let order = |left: &Ranked, right: &Ranked| order(info, left, right);

    // From the objects that may explain most, so that the rest need not be scored once they are
    // known to be noise.
    let mut families = Vec::new();
    let mut end = 0;
    for members in ranking
        .candidates
        .chunk_by(|left, right| left.entry.object == right.entry.object)
    {
        families.push((ranking.scorer.ceiling(members), end..end + members.len()));
        end += members.len();
    }
    families.sort_by(|left, right| right.0.total_cmp(&left.0));
    let mut most = 0.0;
    for (ceiling, family) in &families {
        if *ceiling <= most {
            break;
        }
        most = ranking
            .scored(family)
            .map(|one| one.score.explained)
            .fold(most, f32::max);
    }
    let least = most * LEAST_SHARE_OF_BEST;
    let mut best = Vec::new();
    for (_, family) in families.iter().take_while(|(ceiling, _)| *ceiling >= least) {
        let fitting = ranking
            .scored(family)
            .filter(|one| one.score.explained >= least);
        if kind == Some(Kind::Method) {
            best.extend(fitting)
        } else {
            best.extend(fitting.min_by(order))
        }
    }
    best.sort_unstable_by(order);
    fold_copies(&mut best);
    // A bare kind word lists in the configuration's order.
    if query.words.iter().any(|word| word.kinds.is_empty()) {
        let count = best.len().min(CONTENDERS);
        for one in best[..count]
            .iter_mut()
            .filter(|one| one.entry.method.is_none())
        {
            one.score.total *= favour(snapshot, query, &one.entry)?;
        }
        let exported = best[..count].iter_mut().filter(|one| one.entry.is_export);
        for one in exported.take(METHOD_CONTENDERS) {
            one.score.total *= method_favour(outlines, query, &one.entry)?;
        }
        best[..count].sort_unstable_by(order);
    }
    ranking.best = best;
    Ok(ranking)
}

/// Keeps the first of each set of identical methods.
fn fold_copies(ranked: &mut Vec<Ranked>) {
    let mut counts: FxHashMap<u32, usize> = FxHashMap::default();
    ranked.retain(|one| {
        let count = counts.entry(one.entry.copy).or_default();
        *count += 1;
        one.entry.method.is_none() || *count == 1
    });
    for one in ranked.iter_mut().filter(|one| one.entry.method.is_some()) {
        one.copies = counts[&one.entry.copy] - 1;
    }
}

/// What the text index cannot tell of a method: how many modules call it, and how much of its
/// object's name the query has.
fn method_favour(outlines: &mut Outlines<'_>, query: &Query, entry: &Entry) -> Result<f32> {
    let snapshot = outlines.snapshot;
    let callers = outlines.with_method(entry, |owner, _, located| {
        let member = method_member(
            owner,
            located.module.kind,
            &located.method.name,
            snapshot.info().script,
        );
        snapshot.code_uses_of(entry.object, &member)
    })??;
    let terms: Vec<String> = words(&snapshot.load(entry.object)?.name)
        .map(term)
        .collect();
    let asked = terms
        .iter()
        .filter(|own| query.words.iter().any(|word| word.term == **own));
    let covered = asked.count() as f32 / terms.len().max(1) as f32;
    Ok(1.0
        + weights::CALLER_STEP * (callers.len() as f32).ln_1p()
        + weights::MODULE_COVERAGE * covered)
}

/// What the text index cannot tell: how much an object is used, and whether its name has the query
/// letter for letter.
fn favour(snapshot: &Snapshot, query: &Query, entry: &Entry) -> Result<f32> {
    let mut usages = 0;
    for how in TELLING_USAGES {
        usages += snapshot.usage_count(entry.object, how)?;
    }
    let by_use = 1.0 + weights::USAGE_STEP * (usages as f32).ln_1p().min(weights::MOST_USAGE_STEPS);
    let is_quoted = is_object(entry)
        && snapshot
            .name_of(entry.object)?
            .is_some_and(|name| fold(&name).contains(&query.joined));
    let by_letter = if query.words.iter().all(|word| word.is_piece) {
        weights::QUOTED_FROM_CODE
    } else {
        weights::QUOTED
    };
    Ok(if is_quoted {
        by_use * by_letter
    } else {
        by_use
    })
}

fn order(info: &Info, left: &Ranked, right: &Ranked) -> Ordering {
    let place = |one: &Ranked| {
        (
            info.order_of(one.entry.object),
            one.entry.member,
            one.entry.method,
        )
    };
    left.score
        .is_last
        .cmp(&right.score.is_last)
        .then(right.score.total.total_cmp(&left.score.total))
        .then_with(|| place(left).cmp(&place(right)))
}

impl Ranking<'_> {
    fn family(&self, members: &Range<usize>) -> Family {
        self.scorer.family(&self.candidates[members.clone()])
    }

    fn scored(&self, members: &Range<usize>) -> impl Iterator<Item = Ranked> {
        let family = self.family(members);
        let is_wanted = |entry: Entry| {
            self.kind
                .is_none_or(|kind| kind == entry.kind || kind == entry.object_kind)
        };
        members
            .clone()
            .filter(move |&at| is_wanted(self.candidates[at].entry))
            .map(move |at| {
                let candidate = &self.candidates[at];
                Ranked {
                    entry: candidate.entry,
                    at,
                    family: members.clone(),
                    copies: 0,
                    score: self.scorer.score(candidate, &family),
                }
            })
    }

    /// Where and how each word of the query was found.
    pub fn findings(&self, ranked: &Ranked) -> Vec<Option<(Place, Way)>> {
        self.scorer
            .findings(&self.candidates[ranked.at], &self.family(&ranked.family))
    }

    /// The other members of its object that fit nearly as well, or that have a word which it lacks.
    pub fn runners_up(&self, best: &Ranked) -> Vec<Entry> {
        if self.kind == Some(Kind::Method) {
            return Vec::new();
        }
        let findings = self.findings(best);
        let adds = |one: &Ranked| {
            let mut words = findings.iter().zip(&self.candidates[one.at].matches.named);
            words.any(|(found, named)| {
                matches!(found, Some((Place::Member, _))) && named.iter().any(Option::is_some)
            })
        };
        let total = self
            .scorer
            .score(&self.candidates[best.at], &self.family(&best.family))
            .total;
        let is_near =
            |one: &Ranked| !is_object(&best.entry) && one.score.total >= total * RUNNER_UP_SHARE;
        let is_other =
            |one: &Ranked| one.at != best.at && !is_object(&one.entry) && !one.score.is_last;
        let mut others: Vec<_> = self
            .scored(&best.family)
            .filter(|one| is_other(one) && (adds(one) || is_near(one)))
            .collect();
        others.sort_by(|left, right| right.score.total.total_cmp(&left.score.total));
        others
            .into_iter()
            .take(MOST_RUNNERS_UP)
            .map(|one| one.entry)
            .collect()
    }
}
