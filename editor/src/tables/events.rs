//! Events and the signatures of their handlers, from `events.txt`.

use std::sync::LazyLock;

use onecarta_indexer::model::name::is_either;
use onecarta_indexer::model::{Directive, Script};
use rustc_hash::FxHashMap;

use super::rows::rows;

pub struct Event {
    owners: Vec<&'static str>,
    pub english: &'static str,
    pub russian: &'static str,
    /// EDT keeps its handlers inside `extInfo`.
    pub is_detail: bool,
    pub directive: Option<Directive>,
    /// Each in Russian and in English.
    parameters: Vec<(&'static str, &'static str)>,
}

impl Event {
    /// `owner` is an element's tag, `Form`, `Command`, or a module's tag with or without its kind.
    pub fn all_of(owner: &str) -> impl Iterator<Item = &'static Event> {
        static ALL: LazyLock<Vec<Event>> = LazyLock::new(read);
        ALL.iter()
            .filter(move |event| event.owners.contains(&owner))
    }

    pub fn named(owner: &str, name: &str) -> Option<&'static Event> {
        Event::all_of(owner).find(|event| is_either(name, event.russian, event.english))
    }

    pub fn name(&self, script: Script) -> &'static str {
        script.pick(self.russian, self.english)
    }

    /// With commas between them.
    pub fn parameters(&self, script: Script) -> String {
        let names: Vec<&str> = self
            .parameters
            .iter()
            .map(|(russian, english)| script.pick(*russian, *english))
            .collect();
        names.join(", ")
    }
}

fn read() -> Vec<Event> {
    let mut translations = FxHashMap::default();
    let mut owners = Vec::new();
    let mut events = Vec::new();
    for row in rows(include_str!("events.txt")) {
        match row[..] {
            ["=", ref pairs @ ..] => {
                translations.extend(pairs.iter().filter_map(|pair| pair.split_once('=')))
            }
            [first, ..] if first.starts_with('[') => {
                owners = row
                    .iter()
                    .map(|word| word.trim_matches(['[', ']']))
                    .collect()
            }
            [english, russian, side, ref parameters @ ..] => events.push(Event {
                owners: owners.clone(),
                english: english.trim_end_matches('*'),
                russian,
                is_detail: english.ends_with('*'),
                directive: match side {
                    "client" => Some(Directive::AtClient),
                    "server" => Some(Directive::AtServer),
                    "no-context" => Some(Directive::AtServerNoContext),
                    _ => None,
                },
                parameters: parameters
                    .iter()
                    .map(|name| (*name, *translations.get(name).unwrap_or(name)))
                    .collect(),
            }),
            _ => {}
        }
    }
    events
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_parameter_has_an_english_name() {
        for event in read() {
            assert!(
                event.parameters(Script::English).is_ascii(),
                "{}",
                event.english
            );
        }
    }
}
