//! Which objects there are, and which of them others tend to refer to.

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;

use super::words::Vocabulary;
use crate::spec::{Type, named};

/// Objects of each kind in a thousand. Common modules make up the rest.
const SHARES: &[(&str, usize)] = &[
    ("Subsystem", 3),
    ("Role", 70),
    ("FunctionalOption", 50),
    ("DefinedType", 30),
    ("CommonCommand", 35),
    ("Constant", 75),
    ("CommonForm", 25),
    ("Catalog", 60),
    ("Document", 40),
    ("Enum", 85),
    ("Report", 55),
    ("DataProcessor", 25),
    ("InformationRegister", 100),
    ("AccumulationRegister", 15),
];

/// The names of all objects, so that each can be made alone and still refer to the others.
pub(super) struct Plan {
    seed: u64,
    pub(super) words: Vocabulary,
    pub(super) names: BTreeMap<&'static str, Vec<String>>,
}

impl Plan {
    pub(super) fn new(objects: usize, seed: u64) -> Plan {
        let words = Vocabulary::new();
        let mut rng = Rng::with_seed(seed);
        let mut counts: Vec<_> = SHARES
            .iter()
            .map(|&(kind, share)| (kind, (objects * share / 1000).max(1)))
            .collect();
        // The language and the common attribute are objects too.
        counts.push((
            "CommonModule",
            objects.saturating_sub(counts.iter().map(|(_, count)| count).sum::<usize>() + 2),
        ));
        let names = counts
            .into_iter()
            .map(|(kind, count)| (kind, unique_names(&words, &mut rng, count, 3)))
            .collect();
        Plan { seed, words, names }
    }

    /// Each object has its own stream, so the files do not depend on the order in which they are
    /// made.
    pub(super) fn rng(&self, kind: &str, name: &str) -> Rng {
        Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(
            format!("{kind}.{name}").as_bytes(),
            self.seed,
        ))
    }

    /// A name of this kind. The first few are picked far more often, as a product or a company
    /// catalog is.
    pub(super) fn popular(&self, rng: &mut Rng, kind: &str) -> &str {
        let names = &self.names[kind];
        &names[(rng.f64().powi(3) * names.len() as f64) as usize]
    }

    /// Up to `most` different references to objects of these kinds.
    pub(super) fn references(&self, rng: &mut Rng, kinds: &[&str], most: usize) -> Vec<String> {
        let count = rng.usize(1..=most);
        let one = |_| {
            let kind = kinds[rng.usize(..kinds.len())];
            format!(
                "{kind}.{}",
                self.names[kind][rng.usize(..self.names[kind].len())]
            )
        };
        let mut references: Vec<_> = (0..count).map(one).collect();
        references.sort();
        references.dedup();
        references
    }
}

pub(super) fn unique_names(
    words: &Vocabulary,
    rng: &mut Rng,
    count: usize,
    most_words: usize,
) -> Vec<String> {
    let mut seen = HashSet::new();
    std::iter::repeat_with(|| words.name(rng, most_words))
        .filter(|name| seen.insert(name.clone()))
        .take(count)
        .collect()
}

pub(super) fn names(
    plan: &Plan,
    rng: &mut Rng,
    count: std::ops::RangeInclusive<usize>,
) -> Vec<String> {
    let count = rng.usize(count);
    unique_names(&plan.words, rng, count, 2)
}

pub(super) fn any_type(plan: &Plan, rng: &mut Rng) -> Vec<Type> {
    let reference = |rng: &mut Rng, kind| named(&format!("{kind}Ref.{}", plan.popular(rng, kind)));
    match rng.u8(..20) {
        0..6 => vec![reference(rng, "Catalog")],
        6..8 => vec![reference(rng, "Enum")],
        8 => vec![reference(rng, "Catalog"), reference(rng, "Document")],
        9 => vec![named(&format!(
            "DefinedType.{}",
            plan.popular(rng, "DefinedType")
        ))],
        10..13 => vec![Type::String(rng.u32(..6) * 25)],
        13..16 => vec![Type::Number(15, rng.u32(..4))],
        16..19 => vec![Type::Boolean],
        _ => vec![Type::Date],
    }
}
