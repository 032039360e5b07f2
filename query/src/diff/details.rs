//! How two versions of one thing's facts differ.

use std::collections::{BTreeMap, BTreeSet};

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::answer::Detail;
use super::facts::{Fact, Facts};

/// The objects that were renamed: the kind's word, the old name and the new one.
#[derive(Default)]
pub struct Renames(pub Vec<(String, String, String)>);

impl Renames {
    /// `text` with the new names, so that a rename is one change, and not one for each thing that
    /// refers to the object.
    fn apply(&self, mut text: String) -> String {
        for (word, old, new) in &self.0 {
            let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
            let places: Vec<usize> = text
                .match_indices(&format!(".{old}"))
                .map(|(at, _)| at)
                .collect();
            for at in places.into_iter().rev() {
                let before = text[..at]
                    .rsplit(|letter| !is_name(letter))
                    .next()
                    .unwrap_or_default();
                if before.starts_with(word.as_str())
                    && !text[at + 1 + old.len()..].starts_with(is_name)
                {
                    text.replace_range(at + 1..at + 1 + old.len(), new);
                }
            }
        }
        text
    }

    fn fact(&self, fact: Fact) -> Fact {
        match fact {
            Fact::One(text) => Fact::One(self.apply(text)),
            Fact::Lines(text) => Fact::Lines(self.apply(text)),
            Fact::Many(list) => Fact::Many(list.into_iter().map(|text| self.apply(text)).collect()),
            digest => digest,
        }
    }

    pub fn details(&self, before: Facts<'_>, after: Facts<'_>) -> Vec<Detail> {
        let mut pairs: BTreeMap<String, (Option<Fact>, Option<Fact>)> = BTreeMap::new();
        for (name, fact) in before.all {
            pairs.insert(self.apply(name), (Some(self.fact(fact)), None));
        }
        for (name, fact) in after.all {
            let (_, after) = pairs.entry(name).or_default();
            *after = Some(fact);
        }
        let mut details = Vec::new();
        for (name, (before, after)) in pairs {
            if before != after {
                details.extend(detail(name, before, after));
            }
        }
        details
    }
}

fn detail(property: String, before: Option<Fact>, after: Option<Fact>) -> Option<Detail> {
    let mut detail = Detail {
        property,
        ..Detail::default()
    };
    let entries = |fact: &Option<Fact>| match fact {
        Some(Fact::Many(list)) => list.clone(),
        Some(Fact::Lines(text)) => text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .map(str::to_owned)
            .collect(),
        _ => Vec::new(),
    };
    let old = entries(&before);
    let new = entries(&after);
    match before.as_ref().or(after.as_ref())? {
        Fact::Digest(_) => return (before.is_some() && after.is_some()).then_some(detail),
        Fact::One(_) => {
            let text = |fact| {
                if let Some(Fact::One(text)) = fact {
                    Some(text)
                } else {
                    None
                }
            };
            return Some(Detail {
                before: text(before),
                after: text(after),
                ..detail
            });
        }
        Fact::Many(_) => {
            let old: BTreeSet<_> = old.into_iter().collect();
            let new: BTreeSet<_> = new.into_iter().collect();
            detail.removed = old.difference(&new).cloned().collect();
            detail.added = new.difference(&old).cloned().collect();
        }
        Fact::Lines(_) => {
            for edit in capture_diff_slices(Algorithm::Myers, &old, &new)
                .iter()
                .filter(|edit| !matches!(edit, DiffOp::Equal { .. }))
            {
                detail.removed.extend_from_slice(&old[edit.old_range()]);
                detail.added.extend_from_slice(&new[edit.new_range()]);
            }
        }
    }
    (!detail.removed.is_empty() || !detail.added.is_empty()).then_some(detail)
}
