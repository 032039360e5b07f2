//! Scoring: how much of the query a thing explains, how much of its name the query covers, and what it is.

use onecarta_indexer::model::Kind;
use onecarta_indexer::text::Entry;

use super::matching::{Matches, Way};
use super::why::Place;
use super::words::{KindWanted, MAX_WORDS, Query};

const TITLE_WEIGHT: f32 = 0.97;
const TEXT_WEIGHT: f32 = 0.45;
/// A member's hit may take a word from its object's name, as in "контрагент ИНН", or from another member.
const OBJECT_WEIGHT: f32 = 0.85;
const MEMBER_WEIGHT: f32 = 0.5;

/// How the words start with which someone asks for an obsolete thing.
const OBSOLETE_MARKS: [&str; 4] = ["удалить", "delete", "obsolet", "устарел"];

pub struct Candidate<'a> {
    pub entry: Entry,
    pub matches: &'a Matches,
}

#[derive(Clone, Copy)]
pub struct Score {
    /// The share of the query that the thing accounts for.
    pub explained: f32,
    pub total: f32,
    pub is_last: bool,
}

#[derive(Clone, Copy)]
struct Finding {
    /// 0 if the word was not found.
    quality: f32,
    place: Place,
    way: Way,
}

impl Finding {
    const NONE: Finding = Finding { quality: 0.0, place: Place::Name, way: Way::Word };

    fn or(self, quality: f32, place: Place, way: Way) -> Finding {
        if quality > self.quality { Finding { quality, place, way } } else { self }
    }

    /// The better of a word's matches in the name and in the title.
    fn named(matches: &Matches, word: usize) -> Finding {
        let fields = matches.named[word].into_iter().zip([(Place::Name, 1.0), (Place::Title, TITLE_WEIGHT)]);
        fields.fold(Finding::NONE, |best, (found, (place, weight))| {
            found.map_or(best, |found| best.or(f32::from(found.quality) * (weight / 100.0), place, found.way))
        })
    }
}

/// For each word, what any member can take from its object or from another member.
pub struct Family([Finding; MAX_WORDS]);

pub struct Scorer<'a> {
    query: &'a Query,
    /// Each word's share of the query.
    shares: Vec<f32>,
    /// The words that name a kind, as bits.
    kind_words: u16,
    wants_obsolete: bool,
}

pub fn is_object(entry: &Entry) -> bool {
    entry.member == 0 && entry.method.is_none()
}

fn bits(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl<'a> Scorer<'a> {
    pub fn new(query: &'a Query, weights: &[f32]) -> Scorer<'a> {
        let whole = weights.iter().sum::<f32>().max(f32::EPSILON);
        Scorer {
            query,
            shares: weights.iter().map(|weight| weight / whole).collect(),
            kind_words: (0..).zip(&query.words).fold(0, |set, (at, word)| set | u16::from(!word.kinds.is_empty()) << at),
            wants_obsolete: query.words.iter().any(|word| OBSOLETE_MARKS.iter().any(|mark| word.folded.starts_with(mark))),
        }
    }

    /// None of these members of one object explains more.
    pub fn ceiling(&self, members: &[Candidate<'_>]) -> f32 {
        if members.iter().any(|one| one.matches.is_whole) {
            return 1.0;
        }
        let words = members.iter().fold(self.kind_words, |set, one| set | one.matches.words());
        bits(words).map(|word| self.shares[word]).sum()
    }

    pub fn family(&self, members: &[Candidate<'_>]) -> Family {
        let mut shared = [Finding::NONE; MAX_WORDS];
        for Candidate { entry, matches } in members.iter().filter(|one| one.entry.method.is_none()) {
            let (weight, place) = if is_object(entry) { (OBJECT_WEIGHT, Place::Object) } else { (MEMBER_WEIGHT, Place::Member) };
            for word in bits(matches.in_names).filter(|_| is_object(entry) || !entry.is_obsolete) {
                let found = Finding::named(matches, word);
                shared[word] = shared[word].or(found.quality * weight, place, found.way);
            }
        }
        Family(shared)
    }

    pub fn findings(&self, candidate: &Candidate<'_>, family: &Family) -> Vec<Option<(Place, Way)>> {
        let each = (0..self.shares.len()).map(|word| self.finding(word, candidate, family));
        // A whole name may be split into other words than the query is.
        each.map(|found| (found.quality > 0.0 || candidate.matches.is_whole).then_some((found.place, found.way))).collect()
    }

    #[inline]
    fn finding(&self, word: usize, Candidate { entry, matches }: &Candidate<'_>, family: &Family) -> Finding {
        let shared = Some(family.0[word]).filter(|shared| entry.method.is_none() || shared.place == Place::Object);
        let shared = shared.unwrap_or(Finding::NONE);
        if (matches.words() | self.kind_words) >> word & 1 == 0 {
            return shared;
        }
        let (kinds, when) = (&self.query.words[word].kinds, |holds: bool, quality: f32| if holds { quality } else { 0.0 });
        Finding::named(matches, word)
            .or(when(matches.in_alias >> word & 1 == 1, 1.0), Place::Glossary, Way::Word)
            .or(when(kinds.contains(&entry.kind), 1.0), Place::Kind, Way::Word)
            .or(when(kinds.contains(&entry.object_kind), OBJECT_WEIGHT), Place::Kind, Way::Word)
            .or(when(matches.in_text >> word & 1 == 1, TEXT_WEIGHT), Place::Text, Way::Word)
            .or(shared.quality, shared.place, shared.way)
    }

    pub fn score(&self, candidate: &Candidate<'_>, family: &Family) -> Score {
        let (Candidate { entry, matches }, mut explained, mut strength) = (candidate, 0.0, 0.0);
        for (word, share) in self.shares.iter().enumerate() {
            let Finding { quality, place, .. } = self.finding(word, candidate, family);
            if quality > 0.0 {
                explained += share * if place == Place::Member { 0.8 } else { 1.0 };
                strength += share * quality * quality.sqrt();
            }
        }
        let kind_words = bits(self.kind_words).filter(|&word| self.query.words[word].kinds.contains(&entry.kind)).count();
        // The query without its kind words is the whole name only of a thing of that kind.
        let is_whole = matches.is_whole && (kind_words > 0 || self.kind_words & !matches.in_names == 0);
        let (explained, strength) = if is_whole { (1.0, 1.0) } else { (explained, strength) };
        let covered = covered(candidate);
        let bonuses = u8::from(covered >= 1.0) + u8::from(is_whole) + kind_words.min(2) as u8;
        let exactness = 1.0 + 0.65 * covered + 0.2 * f32::from(bonuses);
        // Once the kind is asked for, it no longer matters how often others want it.
        let standing = if kind_words > 0 && is_object(entry) { 1.0 } else { standing(entry, self.query) };
        let is_alias = matches.in_alias != 0 && strength >= 0.97 * explained;
        let merit = if is_alias { 3.3 } else { exactness * standing * if entry.is_obsolete && !is_whole { 0.7 } else { 1.0 } };
        Score { explained, total: explained * strength * merit, is_last: entry.is_obsolete && !self.wants_obsolete && !is_alias }
    }
}

/// The share of its name, or of its title, that the query has. A loose match counts in part.
fn covered(Candidate { entry, matches }: &Candidate<'_>) -> f32 {
    let share = |field: usize, words: u8| {
        let found = bits(matches.in_names).filter_map(|word| matches.named[word][field]);
        let tenths: u32 = found.map(|one| u32::from(one.span) * if one.quality < 65 { 6 } else { 10 }).sum();
        (tenths as f32 / (10.0 * f32::from(words.max(1)))).min(1.0)
    };
    share(0, entry.name_words).max(share(1, entry.title_words))
}

/// How likely a thing of this kind is what people look for.
fn standing(entry: &Entry, query: &Query) -> f32 {
    if entry.method.is_some() {
        return if entry.is_export { 0.5 } else { 0.42 };
    }
    let of_object = match (entry.object_kind, query.kind_wanted) {
        (kind, Some(KindWanted::Data)) if kind.is_register() || matches!(kind, Kind::Catalog | Kind::Constant) => 1.05,
        (Kind::DataProcessor | Kind::Report | Kind::Document, Some(KindWanted::Tool))
        | (Kind::Report, Some(KindWanted::Figures)) => 1.05,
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
            // Scores of fields and values are called just `Заказ`.
            kind if query.words.len() == 1 || kind == Kind::EnumValue => 0.53,
            _ => 0.65,
        }
}
