//! Scoring: how much of the query a thing explains, how much of its name the query covers, what it is and how much it is used.

use std::cmp::Ordering;

use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::fold;
use onecarta_indexer::resolve::How;
use onecarta_indexer::store::{Info, Snapshot};
use onecarta_indexer::text::Entry;
use rustc_hash::FxHashMap;

use super::matching::{Matched, Matches, Way};
use super::why::Place;
use super::words::{MAX_WORDS, Query, Wish};
use crate::Result;

const TITLE_WEIGHT: f32 = 0.97;
const TEXT_WEIGHT: f32 = 0.45;
/// A member's hit may take a word from its object's name, as in "контрагент ИНН", or from another member.
const OBJECT_WEIGHT: f32 = 0.85;
const MEMBER_WEIGHT: f32 = 0.5;
/// Hits that explain less of the query than this share of what the best one explains are noise.
const LEAST_SHARE_OF_BEST: f32 = 0.4;
const MOST_RUNNERS_UP: usize = 3;
const RUNNER_UP_SHARE: f32 = 0.7;

/// Usages are counted for so many of the best. Roles and code are left out: the first name everything, the second is optional.
const CONTENDERS: usize = 24;
const TELLING_USAGES: [How; 5] = [How::Type, How::Owner, How::BasedOn, How::RegisterRecords, How::Subsystem];

/// How the words start with which someone asks for an obsolete thing.
const OBSOLETE_MARKS: [&str; 4] = ["удалить", "delete", "obsolet", "устарел"];

#[derive(Clone, Copy)]
pub struct Ranked {
    pub entry: Entry,
    /// Its position in `Matched::all`.
    at: u32,
    /// The share of the query that it accounts for.
    explained: f32,
    score: f32,
    is_last: bool,
}

#[derive(Clone, Copy)]
struct Finding {
    quality: f32,
    place: Place,
    way: Way,
}

/// What an object and its members have of the query between them.
#[derive(Clone, Copy, Default)]
struct Family {
    /// The object's own position in `Matched::all`.
    head: Option<u32>,
    /// For each word, its best quality in a member's name or title, in hundredths.
    members: [u8; MAX_WORDS],
}

pub struct Ranking<'a> {
    query: &'a Query,
    matched: &'a Matched,
    families: FxHashMap<u32, Family>,
    all: Vec<Ranked>,
    /// The best entry of each matching object, best first. A search for methods has them all, since one module has many.
    pub best: Vec<Ranked>,
}

pub fn rank<'a>(snapshot: &Snapshot, query: &'a Query, matched: &'a Matched, kind: Option<Kind>) -> Result<Ranking<'a>> {
    let (index, info) = (snapshot.text()?, snapshot.info());
    let entries = || (0..).zip(&matched.all).filter_map(|(at, (document, matches))| Some((at, index.entry(*document)?, matches)));
    let mut ranking = Ranking { query, matched, families: FxHashMap::default(), all: Vec::new(), best: Vec::new() };
    for (at, entry, matches) in entries().take(if query.words.len() > 1 { usize::MAX } else { 0 }) {
        let family = ranking.families.entry(entry.object).or_default();
        if is_object(&entry) {
            family.head = Some(at);
        } else if entry.method.is_none() && !entry.is_obsolete {
            for (best, named) in family.members.iter_mut().zip(&matches.named[..query.words.len()]) {
                *best = named.iter().flatten().map(|found| found.quality).fold(*best, u8::max);
            }
        }
    }
    let wants_obsolete = query.words.iter().any(|word| OBSOLETE_MARKS.iter().any(|mark| word.folded.starts_with(mark)));
    let wanted = entries().filter(|(_, entry, _)| kind.is_none_or(|kind| kind == entry.kind || kind == entry.object_kind));
    let mut all: Vec<_> = wanted.map(|(at, entry, _)| ranking.score(at, entry, wants_obsolete)).collect();
    let most = all.iter().map(|one| one.explained).fold(0.0, f32::max);
    all.retain(|one| one.explained >= most * LEAST_SHARE_OF_BEST);

    let order = |left: &Ranked, right: &Ranked| order(info, left, right);
    if kind == Some(Kind::Method) {
        ranking.best = all;
    } else {
        let mut of_objects: FxHashMap<u32, Ranked> = FxHashMap::default();
        for one in &all {
            let known = of_objects.entry(one.entry.object).or_insert(*one);
            *known = std::cmp::min_by(*known, *one, order);
        }
        (ranking.all, ranking.best) = (all, of_objects.into_values().collect());
    }
    ranking.best.sort_unstable_by(order);
    // A bare kind word lists in the configuration's order.
    if query.words.iter().any(|word| word.kinds.is_empty()) {
        let count = ranking.best.len().min(CONTENDERS);
        let contenders = &mut ranking.best[..count];
        for one in contenders.iter_mut().filter(|one| one.entry.method.is_none()) {
            one.score *= favour(snapshot, query, &one.entry)?;
        }
        contenders.sort_unstable_by(order);
    }
    Ok(ranking)
}

/// What the text index cannot tell: how much an object is used, and whether its name has the query letter for letter.
fn favour(snapshot: &Snapshot, query: &Query, entry: &Entry) -> Result<f32> {
    let usages = TELLING_USAGES.iter().map(|&how| snapshot.usage_count(entry.object, how));
    let by_use = 1.0 + 0.025 * (usages.sum::<onecarta_indexer::Result<usize>>()? as f32).ln_1p().min(6.0);
    let is_quoted = is_object(entry) && snapshot.name_of(entry.object)?.is_some_and(|name| fold(&name).contains(&query.joined));
    let by_letter = if query.words.iter().all(|word| word.is_piece) { 1.35 } else { 1.1 };
    Ok(if is_quoted { by_use * by_letter } else { by_use })
}

fn order(info: &Info, left: &Ranked, right: &Ranked) -> Ordering {
    let place = |one: &Ranked| (info.order_of(one.entry.object), one.entry.member, one.entry.method);
    left.is_last.cmp(&right.is_last).then(right.score.total_cmp(&left.score)).then_with(|| place(left).cmp(&place(right)))
}

fn is_object(entry: &Entry) -> bool {
    entry.member == 0 && entry.method.is_none()
}

/// The better of a word's matches in the name and in the title.
fn named(matches: &Matches, word: usize) -> Option<Finding> {
    let found = |field: usize, place, weight: f32| {
        matches.named[word][field].map(|one| Finding { quality: f32::from(one.quality) / 100.0 * weight, place, way: one.way })
    };
    better(found(0, Place::Name, 1.0), found(1, Place::Title, TITLE_WEIGHT))
}

fn better(first: Option<Finding>, second: Option<Finding>) -> Option<Finding> {
    if second.map(|one| one.quality) > first.map(|one| one.quality) { second } else { first }
}

impl Ranking<'_> {
    /// Where and how each word of the query was found.
    pub fn findings(&self, ranked: &Ranked) -> impl Iterator<Item = Option<(Place, Way)>> {
        let family = self.families.get(&ranked.entry.object);
        (0..self.query.words.len())
            .map(move |word| self.finding(word, &ranked.entry, self.matches(ranked.at), family).map(|one| (one.place, one.way)))
    }

    /// The other members of its object that fit nearly as well, or that have a word which it lacks.
    pub fn runners_up(&self, best: &Ranked) -> Vec<Entry> {
        let words = 0..self.query.words.len();
        let borrowed: Vec<_> = self.findings(best).map(|found| matches!(found, Some((Place::Member, _)))).collect();
        let adds = |one: &Ranked| words.clone().any(|word| borrowed[word] && named(self.matches(one.at), word).is_some());
        let fits = |one: &&Ranked| {
            one.entry.object == best.entry.object
                && one.at != best.at
                && !is_object(&one.entry)
                && !one.is_last
                && (adds(one) || !is_object(&best.entry) && one.score >= best.score * RUNNER_UP_SHARE)
        };
        let mut others: Vec<_> = self.all.iter().filter(fits).collect();
        let place = |one: &Ranked| (one.entry.member, one.entry.method);
        others.sort_unstable_by(|left, right| right.score.total_cmp(&left.score).then(place(left).cmp(&place(right))));
        others.into_iter().take(MOST_RUNNERS_UP).map(|one| one.entry).collect()
    }

    fn matches(&self, at: u32) -> &Matches {
        &self.matched.all[at as usize].1
    }

    fn finding(&self, word: usize, entry: &Entry, matches: &Matches, family: Option<&Family>) -> Option<Finding> {
        let plain = |holds: bool, quality, place| holds.then_some(Finding { quality, place, way: Way::Word });
        let kinds = &self.query.words[word].kinds;
        let own = better(plain(matches.in_alias >> word & 1 == 1, 1.0, Place::Glossary), named(matches, word));
        let own = better(own, plain(kinds.contains(&entry.kind), 1.0, Place::Kind));
        if own.is_some_and(|own| own.quality >= OBJECT_WEIGHT) {
            return own;
        }
        let of_object = family.and_then(|family| named(self.matches(family.head?), word));
        let of_member = f32::from(family.map_or(0, |family| family.members[word])) / 100.0;
        let others = [
            of_object.map(|found| Finding { quality: found.quality * OBJECT_WEIGHT, place: Place::Object, ..found }),
            plain(kinds.contains(&entry.object_kind), OBJECT_WEIGHT, Place::Kind),
            plain(matches.in_text >> word & 1 == 1, TEXT_WEIGHT, Place::Text),
            plain(of_member > 0.0 && entry.method.is_none(), of_member * MEMBER_WEIGHT, Place::Member),
        ];
        others.into_iter().fold(own, better)
    }

    fn score(&self, at: u32, entry: Entry, wants_obsolete: bool) -> Ranked {
        let (matches, family) = (self.matches(at), self.families.get(&entry.object));
        let (mut found, mut strength, mut kind_words, mut spans) = (0.0, 0.0, 0.0, [0.0; 2]);
        for (word, weight) in self.matched.weights.iter().enumerate() {
            let Some(finding) = self.finding(word, &entry, matches, family) else { continue };
            found += weight * if finding.place == Place::Member { 0.8 } else { 1.0 };
            strength += weight * finding.quality * finding.quality.sqrt();
            kind_words += f32::from(u8::from(self.query.words[word].kinds.contains(&entry.kind)));
            for (span, one) in spans.iter_mut().zip(matches.named[word]) {
                *span += one.map_or(0.0, |one| f32::from(one.span) * if one.quality < 65 { 0.6 } else { 1.0 });
            }
        }
        let whole = self.matched.weights.iter().sum::<f32>().max(f32::EPSILON);
        // The query without its kind words is the whole name only of a thing of that kind.
        let is_whole = matches.is_whole.contains(&true)
            && (kind_words > 0.0
                || self
                    .query
                    .words
                    .iter()
                    .zip(&matches.named)
                    .all(|(word, named)| word.kinds.is_empty() || named[0].or(named[1]).is_some()));
        let (explained, strength) = if is_whole { (1.0, 1.0) } else { (found / whole, strength / whole) };
        let share = |span: f32, words: u8| (span / f32::from(words.max(1))).min(1.0);
        let covered = share(spans[0], entry.name_words).max(share(spans[1], entry.title_words));
        let bonus = |holds: bool, size: f32| if holds { size } else { 0.0 };
        let exactness =
            1.0 + 0.65 * covered + bonus(covered >= 1.0, 0.2) + bonus(is_whole, 0.2) + 0.2 * f32::min(kind_words, 2.0);
        // Once the kind is asked for, it no longer matters how often others want it.
        let standing = if kind_words > 0.0 && is_object(&entry) { 1.0 } else { standing(&entry, self.query) };
        let is_alias = matches.in_alias != 0 && strength >= 0.97 * explained;
        let merit = if is_alias { 3.3 } else { exactness * standing * if entry.is_obsolete && !is_whole { 0.7 } else { 1.0 } };
        let is_last = entry.is_obsolete && !wants_obsolete && !is_alias;
        Ranked { entry, at, explained, score: explained * strength * merit, is_last }
    }
}

/// How likely a thing of this kind is what people look for.
fn standing(entry: &Entry, query: &Query) -> f32 {
    if entry.method.is_some() {
        return if entry.is_export { 0.5 } else { 0.42 };
    }
    let of_object = match (entry.object_kind, query.wish) {
        (kind, Some(Wish::Data)) if kind.is_register() || matches!(kind, Kind::Catalog | Kind::Constant) => 1.05,
        (Kind::DataProcessor | Kind::Report | Kind::Document, Some(Wish::Tool)) | (Kind::Report, Some(Wish::Figures)) => 1.05,
        (Kind::Catalog | Kind::Document, _) => 1.0,
        (Kind::Enum | Kind::Constant | Kind::CommonForm, _) => 0.85,
        (Kind::Report | Kind::DataProcessor | Kind::ExternalReport | Kind::ExternalDataProcessor | Kind::DocumentJournal, _) => {
            0.92
        }
        (kind, _) if kind.has_ref() || kind.is_register() => 0.95,
        (Kind::CommonPicture | Kind::StyleItem | Kind::PaletteColor | Kind::Style, _) => 0.55,
        (Kind::CommonModule | Kind::ScheduledJob | Kind::HTTPService | Kind::WebService, _) => 0.75,
        _ => 0.7,
    };
    of_object
        * match entry.kind {
            kind if entry.member == 0 || kind == Kind::Subsystem => 1.0,
            // Data more than metadata, and some catalogs repeat every object's name in it.
            Kind::Predefined => 0.48,
            // Scores of fields are called just `Заказ`.
            _ if query.words.len() == 1 => 0.53,
            _ => 0.65,
        }
}
