//! A made-up configuration of any size. At 20,000 objects it has 10,000 forms, and about 1 GB each of XML and of code, like the largest real ones.

mod forms;
mod modules;
mod objects;
mod words;

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::Path;

use fastrand::Rng;
use rayon::prelude::*;

use self::words::Vocabulary;
use crate::Format;
use crate::spec::Object;

/// Enough for one object of every kind.
pub const LEAST_OBJECTS: usize = 30;
const NAME: &str = "Предприятие";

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
struct Plan {
    seed: u64,
    words: Vocabulary,
    names: BTreeMap<&'static str, Vec<String>>,
}

impl Plan {
    fn new(objects: usize, seed: u64) -> Plan {
        let (words, mut rng) = (Vocabulary::new(), Rng::with_seed(seed));
        let mut counts: Vec<_> = SHARES.iter().map(|&(kind, share)| (kind, (objects * share / 1000).max(1))).collect();
        // The language and the common attribute are objects too.
        counts.push(("CommonModule", objects.saturating_sub(counts.iter().map(|(_, count)| count).sum::<usize>() + 2)));
        let names = counts.into_iter().map(|(kind, count)| (kind, unique_names(&words, &mut rng, count, 3))).collect();
        Plan { seed, words, names }
    }

    /// Each object has its own stream, so the files do not depend on the order in which they are made.
    fn rng(&self, kind: &str, name: &str) -> Rng {
        Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(format!("{kind}.{name}").as_bytes(), self.seed))
    }

    /// A name of this kind. The first few are picked far more often, as a product or a company catalog is.
    fn popular(&self, rng: &mut Rng, kind: &str) -> &str {
        let names = &self.names[kind];
        &names[(rng.f64().powi(3) * names.len() as f64) as usize]
    }

    /// Up to `most` different references to objects of these kinds.
    fn references(&self, rng: &mut Rng, kinds: &[&str], most: usize) -> Vec<String> {
        let count = rng.usize(1..=most);
        let one = |_| {
            let kind = kinds[rng.usize(..kinds.len())];
            format!("{kind}.{}", self.names[kind][rng.usize(..self.names[kind].len())])
        };
        let mut references: Vec<_> = (0..count).map(one).collect();
        references.sort();
        references.dedup();
        references
    }
}

fn unique_names(words: &Vocabulary, rng: &mut Rng, count: usize, most_words: usize) -> Vec<String> {
    let mut seen = HashSet::new();
    std::iter::repeat_with(|| words.name(rng, most_words)).filter(|name| seen.insert(name.clone())).take(count).collect()
}

pub fn write(objects: usize, seed: u64, format: Format, folder: &Path) -> io::Result<()> {
    let plan = Plan::new(objects.max(LEAST_OBJECTS), seed);
    let fixed = [Object::new("Language", "Русский", "Русский").set("LanguageCode=ru"), objects::common_attribute(&plan)];
    let listed: Vec<_> =
        plan.names.iter().flat_map(|(kind, names)| names.iter().map(|name| Object::new(kind, name, ""))).collect();
    listed.par_iter().try_for_each(|listed| {
        let mut object = objects::object(&plan, listed.kind, &listed.name);
        modules::add(&plan, &mut object);
        crate::write_object(&object, NAME, format, folder)
    })?;
    fixed.iter().try_for_each(|object| crate::write_object(object, NAME, format, folder))?;
    let root = Object::new("Configuration", NAME, NAME)
        .set("Version=1.0.0 DefaultLanguage=Language.Русский")
        .holding(fixed)
        .holding(listed);
    crate::write_root(&root, format, folder)
}
