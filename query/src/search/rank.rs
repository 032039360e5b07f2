//! Scoring: how much of the query a thing explains, how much of its name the query covers, and what it is.

use std::io;

use onecarta_indexer::model::Kind;
use onecarta_indexer::store::Info;
use onecarta_indexer::text::{Entry, Field, TextIndex};
use rustc_hash::FxHashMap;

use super::Alias;
use super::words::{MAX_WORDS, Query, Word};

const FIELD_WEIGHTS: [(Field, f32); 3] = [(Field::Name, 1.0), (Field::Title, 0.95), (Field::Text, 0.45)];
const PREFIX_WEIGHT: f32 = 0.8;
const TYPO_WEIGHT: f32 = 0.75;
/// A member's hit may take a word from its owner's name: "контрагент ИНН".
const OWNER_WEIGHT: f32 = 0.85;
/// Hits that explain less of the query than this share of what the best one explains are noise.
const LEAST_SHARE_OF_BEST: f32 = 0.4;

/// What one document matched.
#[derive(Clone, Copy, Default)]
struct Matches {
    /// For each word, the weight of its best match.
    quality: [f32; MAX_WORDS],
    /// The words found in the name and in the title, as bits.
    in_name: u16,
    in_title: u16,
    is_whole_name: bool,
    is_alias: bool,
}

/// The documents that match. Common words match tens of thousands, which is too many to hash.
struct Matched {
    /// For each document, its position in `all` plus one.
    slots: Vec<u32>,
    all: Vec<(u32, Matches)>,
}

impl Matched {
    /// A document beyond the index's end, which only damage gives, has none.
    fn of(&mut self, document: u32) -> Option<&mut Matches> {
        let slot = self.slots.get_mut(document as usize)?;
        if *slot == 0 {
            self.all.push((document, Matches::default()));
            *slot = self.all.len() as u32;
        }
        Some(&mut self.all[*slot as usize - 1].1)
    }
}

/// The best entry of each matching object, best first. A search for methods gives them all, since one module has many.
pub fn rank(index: &TextIndex, query: &Query, aliases: &[Alias<'_>], kind: Option<Kind>, info: &Info) -> io::Result<Vec<Entry>> {
    let mut matched = Matched { slots: vec![0; index.end() as usize], all: Vec::new() };
    let weights = query
        .words
        .iter()
        .enumerate()
        .map(|(at, word)| match_word(index, word, at, &mut matched))
        .collect::<io::Result<Vec<_>>>()?;
    index.find(Field::Name, &query.whole_name, |document| {
        matched.of(document).into_iter().for_each(|matches| matches.is_whole_name = true)
    })?;
    for alias in aliases {
        let member = alias.found.object.descendants().position(|node| std::ptr::eq(node, alias.found.node)).unwrap_or(0);
        let spelled = Query::parse(&alias.spelling).map(|spelled| spelled.words).unwrap_or_default();
        index.find(Field::Name, &Field::whole_name(&alias.found.node.name), |document| {
            let is_meant = |entry: Entry| (entry.object, entry.member as usize, entry.method) == (alias.found.id, member, None);
            let Some(matches) = index.entry(document).is_some_and(is_meant).then(|| matched.of(document)).flatten() else {
                return;
            };
            matches.is_alias = true;
            for at in spelled.iter().filter_map(|word| query.words.iter().position(|asked| asked.term == word.term)) {
                (matches.quality[at], matches.in_title) = (1.0, matches.in_title | 1 << at);
            }
        })?;
    }
    if !query.words.is_empty() && query.words.iter().all(|word| !word.kinds.is_empty()) {
        // Nothing but kind words: list that kind.
        let is_listed = |entry: Entry| query.words.iter().all(|word| word.kinds.contains(&entry.kind));
        for document in index.documents().filter(|&document| index.entry(document).is_some_and(is_listed)) {
            matched.of(document);
        }
    }

    let entries: Vec<(Entry, &Matches)> =
        matched.all.iter().filter_map(|(document, matches)| Some((index.entry(*document)?, matches))).collect();
    let owners: FxHashMap<u32, &Matches> =
        entries.iter().filter(|(entry, _)| is_object(entry)).map(|(entry, matches)| (entry.object, *matches)).collect();
    let wanted = entries.iter().filter(|(entry, _)| kind.is_none_or(|kind| kind == entry.kind || kind == entry.object_kind));
    let mut scored: Vec<(Score, Entry)> = wanted
        .map(|(entry, matches)| (score(query, &weights, entry, matches, owners.get(&entry.object).copied()), *entry))
        .collect();

    let best = scored.iter().map(|(score, _)| score.explained).fold(0.0, f32::max);
    scored.retain(|(score, _)| score.explained >= best * LEAST_SHARE_OF_BEST);
    let place = |entry: &Entry| (info.order_of(entry.object), entry.member, entry.method);
    let order = |left: &(Score, Entry), right: &(Score, Entry)| {
        right.0.total.total_cmp(&left.0.total).then_with(|| place(&left.1).cmp(&place(&right.1)))
    };
    if kind != Some(Kind::Method) {
        let mut of_objects: FxHashMap<u32, (Score, Entry)> = FxHashMap::default();
        for one in scored {
            let known = of_objects.entry(one.1.object).or_insert(one);
            *known = std::cmp::min_by(*known, one, order);
        }
        scored = of_objects.into_values().collect();
    }
    scored.sort_unstable_by(order);
    Ok(scored.into_iter().map(|(_, entry)| entry).collect())
}

fn is_object(entry: &Entry) -> bool {
    entry.member == 0 && entry.method.is_none()
}

/// Notes the documents that have the word, and returns its weight: rare words say more.
fn match_word(index: &TextIndex, word: &Word, at: usize, matched: &mut Matched) -> io::Result<f32> {
    let mut note = |field: Field, term: &str, quality: f32| -> io::Result<u32> {
        let mut count = 0;
        index.find(field, term, |document| {
            let Some(matches) = matched.of(document) else { return };
            count += u32::from(matches.quality[at] == 0.0);
            matches.quality[at] = matches.quality[at].max(quality);
            matches.in_name |= u16::from(field == Field::Name) << at;
            matches.in_title |= u16::from(field == Field::Title) << at;
        })?;
        Ok(count)
    };
    let mut documents = 0;
    for (field, weight) in FIELD_WEIGHTS {
        documents += note(field, &word.term, weight)?;
    }
    let letters = word.folded.chars().count();
    for (field, weight) in &FIELD_WEIGHTS[..2] {
        if letters >= 3 {
            for term in index.terms(*field, &word.folded, |term| term != word.term)? {
                documents += note(*field, &term, weight * PREFIX_WEIGHT)?;
            }
        }
    }
    if documents == 0 && letters >= 4 && word.kinds.is_empty() {
        for (field, weight) in &FIELD_WEIGHTS[..2] {
            for term in index.terms(*field, "", |term| is_typo_of(word, term))? {
                documents += note(*field, &term, weight * TYPO_WEIGHT)?;
            }
        }
    }
    // A word that nothing has must not outweigh those that something has.
    Ok(if documents == 0 { 1.0 } else { (1.0 + index.count() as f32 / documents as f32).ln() })
}

fn is_typo_of(word: &Word, term: &str) -> bool {
    let allowed = if word.term.chars().count() >= 8 { 2 } else { 1 };
    let is_near = |typed: &str| typed.len().abs_diff(term.len()) <= 2 * allowed && strsim::osa_distance(typed, term) <= allowed;
    !term.starts_with('=') && (is_near(&word.term) || is_near(&word.folded))
}

#[derive(Clone, Copy)]
struct Score {
    /// The share of the query that the thing accounts for.
    explained: f32,
    total: f32,
}

fn score(query: &Query, weights: &[f32], entry: &Entry, matches: &Matches, owner: Option<&Matches>) -> Score {
    let (mut found, mut strength, mut kind_words) = (0.0, 0.0, 0.0);
    for (at, (word, weight)) in query.words.iter().zip(weights).enumerate() {
        let inherited = owner
            .filter(|owner| (owner.in_name | owner.in_title) >> at & 1 == 1)
            .map_or(0.0, |owner| owner.quality[at] * OWNER_WEIGHT);
        let is_its_kind = word.kinds.contains(&entry.kind);
        let by_kind = if is_its_kind {
            1.0
        } else if word.kinds.contains(&entry.object_kind) {
            OWNER_WEIGHT
        } else {
            0.0
        };
        kind_words += f32::from(u8::from(is_its_kind));
        let quality = matches.quality[at].max(inherited).max(by_kind);
        found += if quality > 0.0 { *weight } else { 0.0 };
        strength += weight * quality * quality.sqrt();
    }
    let ratio = |part: f32, whole: f32| if matches.is_whole_name { 1.0 } else { part / whole.max(f32::EPSILON) };
    let (explained, strength) = (ratio(found, weights.iter().sum()), ratio(strength, found));
    let share = |found: u16, words: u8| (found.count_ones() as f32 / f32::from(words.max(1))).min(1.0);
    let covered = share(matches.in_name, entry.name_words).max(share(matches.in_title, entry.title_words));
    let exactness = 1.0 + 0.7 * covered + if matches.is_whole_name { 0.15 } else { 0.0 } + 0.2 * f32::min(kind_words, 2.0);
    // Once the kind is asked for, it no longer matters how often others want it.
    let standing = if kind_words > 0.0 && is_object(entry) { 1.0 } else { standing(entry) };
    let (exactness, standing) = if matches.is_alias && strength >= 1.0 { (2.3, 1.0) } else { (exactness, standing) };
    Score {
        explained,
        total: explained * explained * strength * exactness * standing * if entry.is_obsolete { 0.5 } else { 1.0 },
    }
}

/// How likely a thing of this kind is what people look for.
fn standing(entry: &Entry) -> f32 {
    if entry.method.is_some() {
        return if entry.is_export { 0.5 } else { 0.42 };
    }
    let of_object = match entry.object_kind {
        Kind::Catalog | Kind::Document => 1.0,
        Kind::Enum | Kind::Constant | Kind::CommonForm => 0.85,
        Kind::Report | Kind::DataProcessor | Kind::ExternalReport | Kind::ExternalDataProcessor | Kind::DocumentJournal => 0.92,
        kind if kind.has_ref() || kind.is_register() => 0.95,
        Kind::CommonPicture | Kind::StyleItem | Kind::PaletteColor | Kind::Style => 0.55,
        Kind::CommonModule | Kind::ScheduledJob | Kind::HTTPService | Kind::WebService => 0.75,
        _ => 0.7,
    };
    if entry.member == 0 || entry.kind == Kind::Subsystem { of_object } else { of_object * 0.65 }
}
