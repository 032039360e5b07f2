//! What each object has of a query's meaning: its own words, or what the thesaurus gives for them.

use std::io;

use onecarta_indexer::model::name::fold;
use onecarta_indexer::text::{Entry, Field, TextIndex, is_stop_word, term, topic};
use rustc_hash::FxHashMap;

use super::matching::{Match, Matched, Matches, Way};
use super::score::is_object;
use super::spelling::longer;
use super::thesaurus::Sense;
use super::weights::meaning::credit;
use super::why::Place;
use super::words::{MAX_WORDS, Query};

/// How an object accounts for one word of the query.
#[derive(Clone, Copy)]
pub struct Credit {
    /// 1 for the word itself in the name.
    pub value: f32,
    pub place: Place,
    pub way: Way,
}

impl Credit {
    pub fn of_word(value: f32, place: Place) -> Credit {
        Credit {
            value,
            place,
            way: Way::Word,
        }
    }
}

/// Where an object has a word.
#[derive(Clone, Copy, Default)]
struct Places {
    name: bool,
    title: bool,
    description: bool,
}

impl Places {
    fn is_named(self) -> bool {
        self.name || self.title
    }
}

#[derive(Clone, Default)]
pub struct Evidence {
    /// The object's own entry. `None` if nothing is known but of its members.
    pub entry: Option<Entry>,
    pub credits: [Option<Credit>; MAX_WORDS],
    /// The words of its name and of its title that are accounted for, a bit for each.
    covered_name: u128,
    covered_title: u128,
}

impl Evidence {
    pub fn credit(&mut self, word: usize, credit: Credit) {
        if self.credits[word].is_none_or(|known| known.value < credit.value) {
            self.credits[word] = Some(credit);
        }
    }

    /// The share of its name, or of its title, that is accounted for.
    pub fn coverage(&self, entry: &Entry) -> f32 {
        let share =
            |bits: u128, words: u8| (bits.count_ones() as f32 / f32::from(words.max(1))).min(1.0);
        // A title may be one word that only its section makes clear.
        let title_words = entry.title_words.max(entry.name_words / 2);
        share(self.covered_name, entry.name_words).max(share(self.covered_title, title_words))
    }

    fn cover(&mut self, places: Places, bit: u128) {
        if places.name {
            self.covered_name |= bit;
        }
        if places.title {
            self.covered_title |= bit;
        }
    }

    /// `bits` has one for each word of the query.
    fn add_own_matches(&mut self, matches: &Matches, bits: &[u128]) {
        for (at, &bit) in bits.iter().enumerate() {
            if matches.in_text >> at & 1 == 1 {
                self.credit(at, Credit::of_word(credit::HELP, Place::Text));
            }
            for (found, place) in matches.named[at]
                .into_iter()
                .zip([Place::Name, Place::Title])
            {
                let Some(Match { way, .. }) = found else {
                    continue;
                };
                let value = match way {
                    Way::Word => 1.0,
                    Way::Root | Way::Start => credit::KINDRED,
                    _ => credit::LOOSE,
                };
                self.credit(at, Credit { value, place, way });
                if value > credit::LOOSE {
                    let places = Places {
                        name: place == Place::Name,
                        title: place == Place::Title,
                        description: false,
                    };
                    self.cover(places, bit);
                }
            }
        }
    }

    fn add_member_matches(&mut self, matches: &Matches, words: usize) {
        for (at, named) in matches.named[..words].iter().enumerate() {
            if named.iter().flatten().any(|found| found.way == Way::Word) {
                self.credit(at, Credit::of_word(credit::MEMBER, Place::Member));
            }
        }
    }
}

/// The objects that have a word as a topic.
struct Holders {
    /// What stands for the word among those that an object has covered.
    bit: u128,
    /// By the objects' ids.
    places: FxHashMap<u32, Places>,
}

pub struct Gathering<'a> {
    index: &'a TextIndex,
    query: &'a Query,
    /// By term, or by the start of terms with `*` after it.
    holders: FxHashMap<String, Holders>,
    /// The bit of each term that has been looked up.
    bits: FxHashMap<String, u128>,
    pub objects: FxHashMap<u32, Evidence>,
}

impl<'a> Gathering<'a> {
    pub fn new(index: &'a TextIndex, query: &'a Query) -> Gathering<'a> {
        Gathering {
            index,
            query,
            holders: FxHashMap::default(),
            bits: FxHashMap::default(),
            objects: FxHashMap::default(),
        }
    }

    /// How many objects have the term in a name or a title.
    pub fn named_count(&mut self, term: &str) -> io::Result<usize> {
        self.look_up(term)?;
        Ok(self.holders[term]
            .places
            .values()
            .filter(|places| places.is_named())
            .count())
    }

    fn bit_of(&mut self, term: &str) -> u128 {
        let next = 1_u128.checked_shl(self.bits.len() as u32).unwrap_or(0);
        // `партнер*` and `партнер` are one word of a name.
        let start: String = term.trim_end_matches('*').chars().take(5).collect();
        *self.bits.entry(start).or_insert(next)
    }

    fn look_up(&mut self, key: &str) -> io::Result<()> {
        if self.holders.contains_key(key) {
            return Ok(());
        }
        let mut places: FxHashMap<u32, Places> = FxHashMap::default();
        for field in Field::ALL {
            let terms = match key.strip_suffix('*') {
                Some(start) => {
                    let mut terms = longer(self.index, field, &topic(start))?;
                    // The stem may be shorter than the start.
                    terms.push(topic(&term(start)));
                    terms
                }
                None => vec![topic(key)],
            };
            for term in terms {
                self.index.find(field, &term, |document| {
                    let Some(entry) = self.index.entry(document) else {
                        return;
                    };
                    let own = places.entry(entry.object).or_default();
                    match field {
                        Field::Name => own.name = true,
                        Field::Title => own.title = true,
                        Field::Text => own.description = true,
                    }
                    if field != Field::Text {
                        self.objects.entry(entry.object).or_default().entry = Some(entry);
                    }
                })?;
            }
        }
        let holders = Holders {
            bit: self.bit_of(key),
            places,
        };
        self.holders.insert(key.to_owned(), holders);
        Ok(())
    }

    /// Call it before `add_own_words`, which looks at members only of the objects known by then.
    pub fn add_sense(&mut self, sense: &Sense) -> io::Result<()> {
        let mut words: Vec<usize> = (0..self.query.words.len()).collect();
        words.retain(|&at| sense.said.contains(&self.query.words[at].term));
        let mut value = if sense.said.len() > 1 {
            credit::PHRASE
        } else {
            credit::SYNONYM
        };
        for phrase in &sense.meant {
            // A name from another configuration must not push this one's down.
            if self.add_phrase(phrase, &words, value)? {
                value *= credit::LATER_CHOICE;
            }
        }
        Ok(())
    }

    /// Credits the objects that have all of `phrase` with the query's `words`. Tells whether one
    /// has it in a name or a title.
    fn add_phrase(&mut self, phrase: &str, words: &[usize], value: f32) -> io::Result<bool> {
        let mut keys = Vec::new();
        for word in phrase
            .split([' ', '-'])
            .filter(|word| !word.is_empty() && !is_stop_word(word))
        {
            let key = if word.ends_with('*') {
                fold(word)
            } else {
                term(word)
            };
            self.look_up(&key)?;
            keys.push(key);
        }
        let all: Vec<&Holders> = keys.iter().map(|key| &self.holders[key]).collect();
        let Some(rarest) = all.iter().min_by_key(|holders| holders.places.len()) else {
            return Ok(false);
        };
        let in_name = Credit {
            value: value * (1.0 + credit::LONGER_CHOICE * (all.len() - 1) as f32),
            place: Place::Name,
            way: Way::Meaning,
        };
        let in_description = Credit {
            value: value * credit::CHOICE_IN_DESCRIPTION,
            place: Place::Text,
            ..in_name
        };
        let mut is_any_named = false;
        for object in rarest.places.keys() {
            if !all
                .iter()
                .all(|holders| holders.places.contains_key(object))
            {
                continue;
            }
            let evidence = self.objects.entry(*object).or_default();
            let is_named = all.iter().all(|holders| holders.places[object].is_named());
            for &word in words {
                evidence.credit(word, if is_named { in_name } else { in_description });
            }
            if is_named {
                is_any_named = true;
                for holders in &all {
                    evidence.cover(holders.places[object], holders.bit);
                }
            }
        }
        Ok(is_any_named)
    }

    /// The query's own words: in descriptions, and as the search by name has found them.
    pub fn add_own_words(&mut self, matched: &Matched) -> io::Result<()> {
        let mut bits = Vec::new();
        for (at, word) in self.query.words.iter().enumerate() {
            self.look_up(&word.term)?;
            let holders = &self.holders[&word.term];
            bits.push(holders.bit);
            for (object, _) in holders
                .places
                .iter()
                .filter(|(_, places)| places.description)
            {
                let evidence = self.objects.entry(*object).or_default();
                evidence.credit(at, Credit::of_word(credit::DESCRIPTION, Place::Text));
            }
        }
        for (document, matches) in matched.in_order() {
            let Some(entry) = self.index.entry(document) else {
                continue;
            };
            if is_object(&entry) {
                let evidence = self.objects.entry(entry.object).or_default();
                evidence.entry = Some(entry);
                evidence.add_own_matches(matches, &bits);
            } else if entry.method.is_none()
                && let Some(evidence) = self.objects.get_mut(&entry.object)
            {
                evidence.add_member_matches(matches, bits.len());
            }
        }
        Ok(())
    }
}
