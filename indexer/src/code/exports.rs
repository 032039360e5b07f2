//! What modules declare, as other code sees it.

use std::cmp::Ordering;

use onecarta_syntax::Contexts;
use serde::{Deserialize, Serialize};

use crate::model::ModuleKind;
use crate::model::name::fold_char;

/// The modules of one top-level object. A module whose file is absent or unread is not here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exports {
    pub modules: Vec<Declarations>,
}

/// The methods and variables of one module, in all its layers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Declarations {
    pub kind: ModuleKind,
    /// It declares nothing else.
    pub is_whole: bool,
    /// Sorted by `order`. Those that are not exported are here too.
    pub signatures: Vec<Signature>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sort {
    #[default]
    Procedure,
    Function,
    Variable,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Signature {
    pub name: String,
    pub sort: Sort,
    pub is_export: bool,
    /// Its heading is damaged, or it has several that differ, so a call of it proves nothing.
    pub is_doubtful: bool,
    /// How many arguments a call must give, counting skipped ones.
    pub required: u16,
    pub parameters: u16,
    /// The bits of the contexts that it can be reached from.
    pub(super) reach: u16,
    /// It belongs to a form's instance.
    pub needs_form: bool,
    /// The type that its doc comment gives to its result.
    pub result: Option<String>,
}

impl Signature {
    pub fn reach(&self) -> Contexts {
        Contexts::from_bits(self.reach)
    }

    pub fn is_variable(&self) -> bool {
        self.sort == Sort::Variable
    }

    pub(super) fn order(&self, name: &str, is_variable: bool) -> Ordering {
        let own = (self.name.len(), self.is_variable());
        own.cmp(&(name.len(), is_variable)).then_with(|| {
            if self.name == name {
                return Ordering::Equal;
            }
            self.name
                .chars()
                .map(fold_char)
                .cmp(name.chars().map(fold_char))
        })
    }
}

impl Declarations {
    pub fn method(&self, name: &str) -> Option<&Signature> {
        self.find(name, false)
    }

    pub fn variable(&self, name: &str) -> Option<&Signature> {
        self.find(name, true)
    }

    fn find(&self, name: &str, is_variable: bool) -> Option<&Signature> {
        let found = self
            .signatures
            .binary_search_by(|known| known.order(name, is_variable));
        self.signatures.get(found.ok()?)
    }
}

impl Exports {
    pub const NONE: &Exports = &Exports {
        modules: Vec::new(),
    };

    pub fn module(&self, kind: ModuleKind) -> Option<&Declarations> {
        self.modules.iter().find(|module| module.kind == kind)
    }

    /// The names that mean something else in `other`; `None` if any name may.
    pub fn differences<'e>(&'e self, other: &'e Exports) -> Option<Vec<&'e str>> {
        if self.modules.len() != other.modules.len() {
            return None;
        }
        let mut names = Vec::new();
        for (ours, theirs) in self.modules.iter().zip(&other.modules) {
            if (ours.kind, ours.is_whole) != (theirs.kind, theirs.is_whole) {
                return None;
            }
            for (one, another) in [(ours, theirs), (theirs, ours)] {
                for signature in &one.signatures {
                    if another.find(&signature.name, signature.is_variable()) != Some(signature) {
                        names.push(signature.name.as_str());
                    }
                }
            }
        }
        Some(names)
    }
}
