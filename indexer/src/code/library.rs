//! The view of a whole configuration that binding needs.

use serde::{Deserialize, Serialize};

use super::exports::Exports;
use crate::model::Node;
use crate::resolve::Metadata;

/// What is true of all the code in a snapshot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CodeFacts {
    /// Without a base, whatever is not found may be the base's.
    pub has_base: bool,
    /// In an ordinary application a thick client may run any module, so no side is certain.
    pub is_ordinary_application: bool,
    /// The common modules whose methods are called without their name, or whose flags are not known.
    pub global_modules: Vec<String>,
}

impl CodeFacts {
    pub const NONE: &CodeFacts = &CodeFacts {
        has_base: false,
        is_ordinary_application: false,
        global_modules: Vec::new(),
    };
}

pub trait Library: Metadata {
    fn facts(&self) -> &CodeFacts;

    /// What a top-level object's modules declare. The caller relies only on what is called `name`;
    /// with `None`, on all of it.
    fn exports(&self, object: &Node, name: Option<&str>) -> &Exports;

    /// The root and the global modules, whose exports need no prefix.
    fn global_exports(&self) -> Vec<(&Node, &Exports)>;
}
