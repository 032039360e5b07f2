//! The elements that a form's code may add, and the properties that it may set.

use onecarta_indexer::model::name::{fold, is_either};
use onecarta_indexer::store::Snapshot;
use rustc_hash::FxHashSet;

use super::modules::FormCodes;
use super::pattern::fits_wildcard;
use super::summary::{Call, Fact, Receiver};
use super::walk::{Observer, Visit};
use crate::Result;
use crate::validate::{KnownElement, KnownForm};

/// The platform's methods that take an element or a form, and add nothing to it.
const HARMLESS: [[&str; 2]; 6] = [
    ["Найти", "Find"],
    ["Индекс", "IndexOf"],
    ["Удалить", "Delete"],
    ["Переместить", "Move"],
    ["Свойство", "Property"],
    ["Получить", "Get"],
];

/// How the names of elements' types end in Russian and in English, by the ending of their tags.
const TYPES: [(&str, [&str; 2]); 4] = [
    ("Field", ["полеформы", "formfield"]),
    ("Button", ["кнопкаформы", "formbutton"]),
    ("Table", ["таблицаформы", "formtable"]),
    ("Decoration", ["декорацияформы", "formdecoration"]),
];
const GROUP_TYPE: [&str; 2] = ["группаформы", "formgroup"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Chance {
    No,
    /// Code that was not read, or that builds the name, may do it.
    Maybe,
    /// Code does it to an element of just this name.
    Named,
}

#[derive(PartialEq, Eq, Hash)]
struct Addition {
    name: String,
    kind: String,
}

#[derive(PartialEq, Eq, Hash)]
struct Setting {
    element: String,
    property: String,
    value: String,
}

/// Its texts are folded, with `*` for what only running would tell.
#[derive(Default)]
pub struct FormChanges {
    /// Some of the code is not in the snapshot.
    pub is_unread: bool,
    /// The form goes to code that cannot be followed.
    is_opaque: bool,
    additions: FxHashSet<Addition>,
    settings: FxHashSet<Setting>,
}

fn chance(pattern: &str, folded: &str) -> Chance {
    match pattern {
        _ if pattern == folded => Chance::Named,
        _ if fits_wildcard(pattern, folded) => Chance::Maybe,
        _ => Chance::No,
    }
}

impl FormChanges {
    fn unknown(&self) -> Chance {
        if self.is_unread || self.is_opaque {
            Chance::Maybe
        } else {
            Chance::No
        }
    }

    /// `kind` is the end of the Configurator's tag, such as `Field` or `Group`; empty for any.
    fn additions_of(&self, kind: &str) -> impl Iterator<Item = &Addition> {
        let listed = TYPES.iter().find(|(ending, _)| kind.ends_with(ending));
        let names = listed.map_or(GROUP_TYPE, |(_, names)| *names);
        self.additions.iter().filter(move |one| {
            kind.is_empty() || names.iter().any(|name| fits_wildcard(&one.kind, name))
        })
    }

    fn settings_of(&self, property: [&str; 2]) -> impl Iterator<Item = &Setting> {
        let names = property.map(fold);
        self.settings
            .iter()
            .filter(move |one| names.iter().any(|name| fits_wildcard(&one.property, name)))
    }

    pub fn adds(&self, kind: &str, name: &str) -> Chance {
        let name = fold(name);
        let chances = self.additions_of(kind).map(|one| chance(&one.name, &name));
        chances.fold(self.unknown(), Chance::max)
    }

    /// Whether an element of this kind may have this title: a new one, or one that is retitled.
    pub fn gives_title(&self, kind: &str, title: &str) -> Chance {
        let title = fold(title);
        let given = self
            .settings_of(["Заголовок", "Title"])
            .map(|one| chance(&one.value, &title));
        // A new element may take its title from its data or its command.
        let added = self.additions_of(kind).take(1).map(|_| Chance::Maybe);
        given.chain(added).fold(self.unknown(), Chance::max)
    }

    /// `property` is in Russian and in English.
    pub fn sets(&self, element: &str, property: [&str; 2]) -> Chance {
        let element = fold(element);
        let chances = self
            .settings_of(property)
            .map(|one| chance(&one.element, &element));
        chances.fold(self.unknown(), Chance::max)
    }

    /// Whether the field may take texts that its type and its options rule out. Code that only
    /// might reach it counts where the value is picked from a list.
    pub fn may_offer_more(&self, field: &KnownElement) -> bool {
        let is_picked = field.is_list_only() || !field.choices.is_empty() && !self.is_unread;
        let least = if is_picked {
            Chance::Maybe
        } else {
            Chance::Named
        };
        let properties = [["СписокВыбора", "ChoiceList"], ["ПутьКДанным", "DataPath"]];
        properties
            .iter()
            .any(|property| self.sets(&field.name, *property) >= least)
    }
}

impl Observer for FormChanges {
    const READS_ARGUMENTS: bool = true;

    fn wants_client_code(&self) -> bool {
        false
    }

    fn fact(&mut self, visit: &Visit, fact: &Fact) {
        match fact {
            Fact::Adds { name, kind } => {
                for name in visit.texts(name).wildcards() {
                    for kind in visit.texts(kind).wildcards() {
                        self.additions.insert(Addition {
                            name: name.clone(),
                            kind,
                        });
                    }
                }
            }
            Fact::Sets {
                sources,
                element,
                property,
                value,
            } if visit.has_form(*sources) => {
                let values = visit.texts(value).wildcards();
                for element in visit.texts(element).wildcards() {
                    for property in visit.texts(property).wildcards() {
                        self.settings.extend(values.iter().map(|value| Setting {
                            element: element.clone(),
                            property: property.clone(),
                            value: value.clone(),
                        }));
                    }
                }
            }
            Fact::Opaque => self.is_opaque = true,
            _ => {}
        }
    }

    fn outside_call(&mut self, visit: &Visit, call: &Call) {
        let is_platforms = match call.receiver {
            Receiver::None => true,
            Receiver::Value { sources, .. } if visit.has_form(sources) => true,
            _ => HARMLESS
                .iter()
                .any(|[russian, english]| is_either(&call.name, russian, english)),
        };
        self.is_opaque |= !is_platforms && visit.passes_form(call);
    }

    fn unread(&mut self) {
        self.is_unread = true;
    }
}

impl FormCodes {
    pub fn changes(&mut self, snapshot: &Snapshot, form: &KnownForm) -> Result<FormChanges> {
        let module = self.of_form(snapshot, &form.view)?;
        let mut called = FxHashSet::default();
        for (name, methods) in &module.methods {
            let calls = methods
                .iter()
                .flat_map(|method| &module.summary(method).calls);
            let own =
                calls.filter(|call| matches!(call.receiver, Receiver::None) && call.name != *name);
            called.extend(own.map(|call| &call.name));
        }
        // The others are reached from these, with the arguments that name their elements.
        let mut roots: Vec<String> = module
            .methods
            .keys()
            .filter(|name| !called.contains(name))
            .cloned()
            .collect();
        let of_elements = form.elements.iter().flat_map(|element| &element.handlers);
        let of_commands = form
            .view
            .commands
            .iter()
            .flat_map(|command| &command.handlers);
        let handlers = form
            .view
            .handlers
            .iter()
            .chain(of_elements)
            .chain(of_commands);
        // One that its module is known to lack does nothing.
        roots.extend(
            handlers
                .filter(|one| !one.missing)
                .map(|one| fold(&one.procedure)),
        );
        let mut changes = FormChanges::default();
        self.walk(snapshot, &module, roots, &mut changes)?;
        Ok(changes)
    }
}
