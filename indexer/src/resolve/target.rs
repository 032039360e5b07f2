//! Where a data path leads, or why it leads nowhere.

use std::borrow::Cow;

use super::Typed;
use super::builtin::Class;
use super::path::Step;
use crate::model::name::same;
use crate::model::{Facet, FormAttribute, Node, Text, Type, TypeSet};

/// Why a path reaches no declaration.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unresolved {
    #[error("the platform marked this path as broken when it wrote the form")]
    Stale,
    #[error("this is not a data path")]
    Malformed,
    #[error("the form has no attribute {0}")]
    NoAttribute(String),
    #[error("the form has no table {0} that is bound to data")]
    NoTable(String),
    #[error("the tables on this path refer to each other in a loop")]
    Loop,
    #[error("{owner} has no field {member}")]
    NoMember { owner: String, member: String },
    #[error("{0} is not in the snapshot, or not in full")]
    Unknown(String),
    #[error("{0} has no declared type, so its fields are known only at run time")]
    Untyped(String),
    #[error("the fields of the list {list} are not known: {reason}")]
    UnknownList { list: String, reason: String },
    #[error("the path holds the platform's internal number {0}, which has no published meaning")]
    InternalNumber(i32),
}

/// Where the members of a target come from, when its type does not say.
#[derive(Clone, Copy, Default)]
pub(super) enum Inside<'a> {
    #[default]
    Type,
    Builtin(Class),
    /// The record sets of this document.
    Registers(&'a Node),
}

/// What a path leads to.
#[derive(Clone)]
pub struct Target<'a> {
    pub value: Typed<'a>,
    /// The last name on the path, in the configuration's language.
    pub name: Cow<'a, str>,
    /// The form's attribute that the path starts from.
    pub root: &'a FormAttribute,
    /// The form's attribute or column that it ends at.
    pub attribute: Option<&'a FormAttribute>,
    /// The title that a dynamic list gives to the field.
    pub title: Option<&'a Text>,
    /// The metadata fields on the way, the last one too.
    pub passed: Vec<&'a Node>,
    /// Read through a reference or a list, or computed: the form cannot change it.
    pub is_derived: bool,
    /// The path by names, without rows: how additional columns name their table.
    pub trail: String,
    pub(super) inside: Inside<'a>,
}

impl<'a> Target<'a> {
    pub(super) fn of_attribute(attribute: &'a FormAttribute) -> Target<'a> {
        Target {
            value: declared(attribute),
            name: Cow::Borrowed(&attribute.name),
            root: attribute,
            attribute: Some(attribute),
            title: None,
            passed: Vec::new(),
            is_derived: false,
            trail: attribute.name.clone(),
            inside: Inside::Type,
        }
    }

    pub(super) fn then(&self, name: impl Into<Cow<'a, str>>, value: Typed<'a>) -> Target<'a> {
        let name = name.into();
        Target {
            passed: self.passed.iter().copied().chain(value.field).collect(),
            trail: [&self.trail, ".", &name].concat(),
            value,
            name,
            attribute: None,
            title: None,
            inside: Inside::Type,
            ..*self
        }
    }

    pub(super) fn derived(self) -> Target<'a> {
        Target {
            is_derived: true,
            ..self
        }
    }

    /// The columns that the form itself declares here.
    pub(super) fn form_columns(&self) -> impl Iterator<Item = &'a FormAttribute> {
        let own = self
            .attribute
            .into_iter()
            .flat_map(|attribute| &attribute.columns);
        own.chain(
            self.root
                .extra_columns
                .iter()
                .filter(|extra| same(&extra.table, &self.trail))
                .flat_map(|extra| &extra.columns),
        )
    }

    pub(super) fn types(&self) -> &TypeSet {
        self.value.types.as_deref().unwrap_or(TypeSet::NONE)
    }

    pub(super) fn has_facet(&self, facets: &[Facet]) -> bool {
        self.types()
            .iter()
            .any(|one| matches!(one, Type::Metadata { facet, .. } if facets.contains(facet)))
    }

    pub(super) fn has_rows(&self) -> bool {
        let is_collection = ["ValueTable", "ValueTree", "ValueList"]
            .iter()
            .any(|name| self.types().has_platform(name));
        is_collection || self.value.rows.is_some() || self.has_facet(&[Facet::RecordSet])
    }

    pub(super) fn missing(&self, step: Step<'_>) -> Unresolved {
        let member = match step {
            Step::Member(name) => name.to_owned(),
            Step::Uuid(uuid) => format!("with uuid {uuid}"),
            Step::Id(id) => return Unresolved::InternalNumber(id),
            Step::Row => return Unresolved::Malformed,
        };
        Unresolved::NoMember {
            owner: self.trail.clone(),
            member,
        }
    }
}

pub(super) fn declared(attribute: &FormAttribute) -> Typed<'_> {
    Typed {
        types: Some(Cow::Borrowed(&attribute.types)),
        ..Typed::default()
    }
}
