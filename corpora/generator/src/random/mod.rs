//! A made-up configuration of any size. At 20,000 objects it has 10,000 forms, and about 1 GB each
//! of XML and of code, like the largest real ones.

mod forms;
mod modules;
mod objects;
mod plan;
mod words;

use std::io;
use std::path::Path;

use rayon::prelude::*;

use self::plan::Plan;
use crate::output::Format;
use crate::spec::Object;

/// Enough for one object of every kind.
pub const LEAST_OBJECTS: usize = 30;
const NAME: &str = "Предприятие";

pub fn write(objects: usize, seed: u64, format: Format, folder: &Path) -> io::Result<()> {
    let plan = Plan::new(objects.max(LEAST_OBJECTS), seed);
    let fixed = [
        Object::new("Language", "Русский", "Русский").set("LanguageCode=ru"),
        objects::common_attribute(&plan),
    ];
    let listed: Vec<_> = plan
        .names
        .iter()
        .flat_map(|(kind, names)| names.iter().map(|name| Object::new(kind, name, "")))
        .collect();
    listed.par_iter().try_for_each(|listed| {
        let mut object = objects::object(&plan, listed.kind, &listed.name);
        modules::add(&plan, &mut object);
        crate::output::write_object(&object, NAME, format, folder)
    })?;
    for object in &fixed {
        crate::output::write_object(object, NAME, format, folder)?;
    }
    let root = Object::new("Configuration", NAME, NAME)
        .set("Version=1.0.0 DefaultLanguage=Language.Русский")
        .holding(fixed)
        .holding(listed);
    crate::output::write_root(&root, format, folder)
}
