//! Narrowing a description to some of its sections.

use onecarta_indexer::model::name::same;
use onecarta_indexer::model::{Kind, Property};

use super::answer::Description;
use crate::Result;
use crate::choice::choose;
use crate::view::Typing;

/// Each is the key of its part of the answer, except `registers`.
const NAMES: [&str; 19] = [
    "properties",
    "type",
    "fields",
    "tables",
    "values",
    "forms",
    "commands",
    "templates",
    "children",
    "links",
    "registers",
    "virtual_tables",
    "parameters",
    "subscriptions",
    "recorders",
    "writers",
    "rights",
    "modules",
    "help",
];

/// The names of sections, and the tags of single properties. With none, everything is wanted.
pub struct Sections(Vec<&'static str>);

impl Sections {
    pub fn named(words: &[String]) -> Result<Sections> {
        let mut names = Vec::new();
        for word in words {
            let name = match choose(word, &NAMES, "a section, or a property's name") {
                Ok(position) if NAMES[position] == "registers" => Property::RegisterRecords.tag(),
                Ok(position) => NAMES[position],
                Err(failure) => property_tag(word).ok_or(failure)?,
            };
            if !names.contains(&name) {
                names.push(name);
            }
        }
        Ok(Sections(names))
    }

    /// Whether it was asked for by name.
    pub fn names(&self, name: &str) -> bool {
        self.0.contains(&name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.is_empty() || self.names(name)
    }

    pub fn narrow(self, description: &mut Description) {
        if self.0.is_empty() {
            return;
        }
        let own = &mut description.member;
        own.properties
            .retain(|tag, _| self.has("properties") || self.has(tag));
        own.synonyms.clear();
        own.uuid = None;
        if !self.has("type") {
            own.typing = Typing::default();
        }
        self.keep("fields", &mut description.fields);
        self.keep("tables", &mut description.tables);
        self.keep("values", &mut description.values);
        self.keep("forms", &mut description.forms);
        self.keep("commands", &mut description.commands);
        self.keep("templates", &mut description.templates);
        self.keep("children", &mut description.children);
        self.keep("links", &mut description.links);
        self.keep("virtual_tables", &mut description.virtual_tables);
        self.keep("parameters", &mut description.parameters);
        self.keep("recorders", &mut description.recorders);
        self.keep("rights", &mut description.rights);
        self.keep("modules", &mut description.modules);
        self.keep("help", &mut description.help);
        description.sections = self.0;
    }

    fn keep<T: Default>(&self, name: &str, section: &mut T) {
        if !self.has(name) {
            *section = T::default();
        }
    }
}

fn property_tag(word: &str) -> Option<&'static str> {
    let properties = Kind::ALL.iter().flat_map(|kind| kind.properties());
    properties
        .map(Property::tag)
        .find(|tag| same(tag, word.trim()))
}
