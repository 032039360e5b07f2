//! Scoring: how much of the query a thing explains, how much of its name the query covers, and what
//! it is.

use onecarta_indexer::model::Kind;
use onecarta_indexer::text::Entry;

use super::matching::{Matches, Way, bits};
use super::weights::{self, place, quality, standing};
use super::why::Place;
use super::words::{MAX_WORDS, Query};

/// How the words start with which someone asks for an obsolete thing.
const OBSOLETE_MARKS: [&str; 4] = ["удалить", "delete", "obsolet", "устарел"];

/// The same for a catalog of attached files.
const SERVICE_MARKS: [&str; 2] = ["присоедин", "attached"];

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
    /// Every word that matters is in its own name or title, or its object's, and closely so.
    pub is_firm: bool,
    /// The query has all of its name or of its title.
    pub is_covered: bool,
    /// The query is its name and no more, or the team's own word for it.
    pub is_whole: bool,
    /// Every word that matters is there as typed, if only in its help or in another member.
    pub is_literal: bool,
}

#[derive(Clone, Copy)]
struct Finding {
    /// 0 if the word was not found.
    quality: f32,
    place: Place,
    way: Way,
}

impl Finding {
    const NONE: Finding = Finding {
        quality: 0.0,
        place: Place::Name,
        way: Way::Word,
    };

    fn or(self, quality: f32, place: Place, way: Way) -> Finding {
        if quality > self.quality {
            Finding {
                quality,
                place,
                way,
            }
        } else {
            self
        }
    }

    /// The better of a word's matches in the name and in the title.
    fn named(matches: &Matches, word: usize) -> Finding {
        let fields = matches.named[word]
            .into_iter()
            .zip([(Place::Name, 1.0), (Place::Title, place::TITLE)]);
        let mut best = Finding::NONE;
        for (found, (place, weight)) in fields {
            if let Some(found) = found {
                best = best.or(
                    f32::from(found.quality) * (weight / 100.0),
                    place,
                    found.way,
                );
            }
        }
        best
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
    wants_service: bool,
}

pub fn is_object(entry: &Entry) -> bool {
    entry.member == 0 && entry.method.is_none()
}

impl<'a> Scorer<'a> {
    pub fn new(query: &'a Query, weights: &[f32]) -> Scorer<'a> {
        let whole = weights.iter().sum::<f32>().max(f32::EPSILON);
        let has_any = |marks: &[&str]| {
            let mut words = query.words.iter();
            words.any(|word| marks.iter().any(|mark| word.folded.starts_with(mark)))
        };
        Scorer {
            query,
            shares: weights.iter().map(|weight| weight / whole).collect(),
            kind_words: (0..).zip(&query.words).fold(0, |set, (at, word)| {
                set | u16::from(!word.kinds.is_empty()) << at
            }),
            wants_obsolete: has_any(&OBSOLETE_MARKS),
            wants_service: has_any(&SERVICE_MARKS),
        }
    }

    /// None of these members of one object explains more.
    pub fn ceiling(&self, members: &[Candidate<'_>]) -> f32 {
        if members.iter().any(|one| one.matches.is_whole) {
            return 1.0;
        }
        let words = members
            .iter()
            .fold(self.kind_words, |set, one| set | one.matches.words());
        bits(words).map(|word| self.shares[word]).sum()
    }

    pub fn family(&self, members: &[Candidate<'_>]) -> Family {
        let mut shared = [Finding::NONE; MAX_WORDS];
        for Candidate { entry, matches } in members.iter().filter(|one| one.entry.method.is_none())
        {
            let (weight, place) = if is_object(entry) {
                (place::OBJECT, Place::Object)
            } else {
                (place::OTHER_MEMBER, Place::Member)
            };
            if is_object(entry) || !entry.is_obsolete {
                for word in bits(matches.in_names) {
                    let found = Finding::named(matches, word);
                    shared[word] = shared[word].or(found.quality * weight, place, found.way);
                }
            }
        }
        Family(shared)
    }

    pub fn findings(
        &self,
        candidate: &Candidate<'_>,
        family: &Family,
    ) -> Vec<Option<(Place, Way)>> {
        let each = (0..self.shares.len()).map(|word| self.finding(word, candidate, family));
        // A whole name may be split into other words than the query is.
        each.map(|found| {
            (found.quality > 0.0 || candidate.matches.is_whole).then_some((found.place, found.way))
        })
        .collect()
    }

    #[inline]
    fn finding(
        &self,
        word: usize,
        Candidate { entry, matches }: &Candidate<'_>,
        family: &Family,
    ) -> Finding {
        let mut shared = family.0[word];
        if entry.method.is_some() && shared.place != Place::Object {
            shared = Finding::NONE;
        }
        if (matches.words() | self.kind_words) >> word & 1 == 0 {
            return shared;
        }
        let kinds = &self.query.words[word].kinds;
        let when = |holds: bool, quality: f32| if holds { quality } else { 0.0 };
        Finding::named(matches, word)
            .or(
                when(matches.in_alias >> word & 1 == 1, 1.0),
                Place::Glossary,
                Way::Word,
            )
            .or(
                when(kinds.contains(&entry.kind), 1.0),
                Place::Kind,
                Way::Word,
            )
            .or(
                when(kinds.contains(&entry.object_kind), place::OBJECT),
                Place::Kind,
                Way::Word,
            )
            .or(
                when(matches.in_text >> word & 1 == 1, place::TEXT),
                Place::Text,
                Way::Word,
            )
            .or(shared.quality, shared.place, shared.way)
    }

    pub fn score(&self, candidate: &Candidate<'_>, family: &Family) -> Score {
        let Candidate { entry, matches } = candidate;
        let mut explained = 0.0;
        let mut strength = 0.0;
        let mut is_firm = true;
        let mut is_literal = true;
        // Some thing has the initials of nearly any two words.
        let mut is_spelled_out = false;
        for (word, share) in self.shares.iter().enumerate() {
            let Finding {
                quality,
                place,
                way,
            } = self.finding(word, candidate, family);
            if !self.query.words[word].is_minor {
                is_firm &= quality >= weights::FIRM_FINDING;
                is_literal &= quality > 0.0 && way == Way::Word;
                is_spelled_out |= way != Way::Clipped;
            }
            if quality > 0.0 {
                explained += share
                    * if place == Place::Member {
                        weights::EXPLAINED_BY_OTHER_MEMBER
                    } else {
                        1.0
                    };
                strength += share * quality * quality.sqrt();
            }
        }
        let kind_words = bits(self.kind_words)
            .filter(|&word| self.query.words[word].kinds.contains(&entry.kind))
            .count();
        // The query without its kind words is the whole name only of a thing of that kind.
        let is_whole =
            matches.is_whole && (kind_words > 0 || self.kind_words & !matches.in_names == 0);
        let (explained, strength) = if is_whole {
            (1.0, 1.0)
        } else {
            (explained, strength)
        };
        let covered = covered(candidate);
        let bonuses = u8::from(covered >= 1.0)
            + u8::from(is_whole)
            + kind_words.min(weights::MOST_KIND_WORDS) as u8;
        let exactness =
            1.0 + weights::COVERAGE * covered + weights::EXACTNESS_STEP * f32::from(bonuses);
        // Once the kind is asked for, it no longer matters how often others want it.
        let standing = if kind_words > 0 && is_object(entry) {
            1.0
        } else {
            standing_of(entry, self.query)
        };
        let is_alias = matches.in_alias != 0 && strength >= place::TITLE * explained;
        let merit = if is_alias {
            weights::GLOSSARY
        } else if entry.is_obsolete && !is_whole {
            exactness * standing * weights::OBSOLETE
        } else if entry.is_service && covered < 1.0 && !self.wants_service {
            exactness * standing * weights::SERVICE
        } else {
            exactness * standing
        };
        Score {
            explained,
            total: explained * strength * merit,
            is_firm: is_firm && is_spelled_out || is_whole || is_alias,
            is_covered: covered >= 1.0 || is_whole || is_alias,
            is_whole: is_whole || is_alias,
            is_literal,
            is_last: entry.is_obsolete && !self.wants_obsolete && !is_alias,
        }
    }
}

/// The share of its name, or of its title, that the query has. A loose match counts in part.
fn covered(Candidate { entry, matches }: &Candidate<'_>) -> f32 {
    let share = |field: usize, words: u8| {
        let found = bits(matches.in_names).filter_map(|word| matches.named[word][field]);
        let tenths: u32 = found
            .map(|one| {
                u32::from(one.span)
                    * if one.quality < quality::FIRM {
                        weights::LOOSE_COVER_TENTHS
                    } else {
                        10
                    }
            })
            .sum();
        (tenths as f32 / (10.0 * f32::from(words.max(1)))).min(1.0)
    };
    share(0, entry.name_words).max(share(1, entry.title_words))
}

/// How likely a thing of this kind is what people look for.
fn standing_of(entry: &Entry, query: &Query) -> f32 {
    if entry.method.is_some() {
        let by_reach = match (entry.is_public, entry.is_export) {
            (true, _) if entry.object_kind == Kind::CommonModule => standing::PUBLIC_METHOD,
            (_, true) => standing::EXPORTED_METHOD,
            _ => standing::PRIVATE_METHOD,
        };
        return by_reach
            * if entry.is_documented {
                1.0
            } else {
                standing::UNDOCUMENTED
            };
    }
    let of_object = match entry.object_kind {
        Kind::Catalog | Kind::Document => 1.0,
        Kind::Enum | Kind::Constant | Kind::CommonForm => standing::SETTING,
        Kind::Report
        | Kind::DataProcessor
        | Kind::ExternalReport
        | Kind::ExternalDataProcessor
        | Kind::DocumentJournal => standing::TOOL,
        kind if kind.has_ref() || kind.is_register() => standing::DATA,
        Kind::CommonPicture | Kind::StyleItem | Kind::PaletteColor | Kind::Style => standing::LOOKS,
        Kind::CommonModule | Kind::ScheduledJob | Kind::HTTPService | Kind::WebService => {
            standing::CODE
        }
        _ => standing::AUXILIARY,
    };
    let of_member = match entry.kind {
        kind if entry.member == 0 || kind == Kind::Subsystem => 1.0,
        Kind::Predefined => standing::PREDEFINED_ITEM,
        kind if query.words.len() == 1 || kind == Kind::EnumValue => standing::COMMON_MEMBER,
        _ => standing::MEMBER,
    };
    of_object * of_member
}
