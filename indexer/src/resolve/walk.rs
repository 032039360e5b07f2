//! Following one data path from a form's attribute to its declaration.

use std::borrow::Cow;

use super::MetadataExt;
use super::form::FormContext;
use super::path::{self, Root, Step};
use crate::model::name::same;
use crate::model::{Element, ExtraColumns, Facet, FormAttribute, Node, Type, TypeSet};

/// Tables show the current rows of other tables only a few levels deep; a loop goes on.
const MAX_TABLE_HOPS: usize = 16;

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
    #[error("the path holds the platform's internal number {0}, which has no published meaning")]
    InternalNumber(i32),
}

/// What a path leads to.
#[derive(Clone, Default)]
pub struct Target<'a> {
    /// As declared. Empty for a value of any type; `None` when it is not known.
    pub types: Option<Cow<'a, TypeSet>>,
    /// The metadata field, section or constant.
    pub field: Option<&'a Node>,
    /// The form's attribute or column.
    pub attribute: Option<&'a FormAttribute>,
    /// The path so far by names, without rows: how additional columns name their table.
    pub trail: String,
    extra_columns: &'a [ExtraColumns],
}

impl<'a> Target<'a> {
    fn of_attribute(attribute: &'a FormAttribute) -> Target<'a> {
        Target {
            types: Some(Cow::Borrowed(&attribute.types)),
            field: None,
            attribute: Some(attribute),
            trail: attribute.name.clone(),
            extra_columns: &attribute.extra_columns,
        }
    }

    fn then(&self, name: &str, types: Option<Cow<'a, TypeSet>>) -> Target<'a> {
        Target { types, trail: [&self.trail, ".", name].concat(), extra_columns: self.extra_columns, ..Target::default() }
    }

    fn then_field(&self, field: &'a Node) -> Target<'a> {
        Target { field: Some(field), ..self.then(&field.name, field.types.as_ref().map(Cow::Borrowed)) }
    }

    /// The columns that the form itself declares here.
    fn form_columns(&self) -> impl Iterator<Item = &'a FormAttribute> {
        let own = self.attribute.into_iter().flat_map(|attribute| &attribute.columns);
        own.chain(self.extra_columns.iter().filter(|extra| same(&extra.table, &self.trail)).flat_map(|extra| &extra.columns))
    }
}

impl<'a> FormContext<'a> {
    /// Where the element's own data path leads.
    pub(super) fn target_of(&self, element: &Element, hops: usize) -> Option<Result<Target<'a>, Unresolved>> {
        let reached = self.follow(element.path.as_deref()?, hops);
        Some(reached.and_then(|target| if element.is_stale { Err(Unresolved::Stale) } else { Ok(target) }))
    }

    /// Where a data path leads.
    pub fn resolve(&self, path: &str) -> Result<Target<'a>, Unresolved> {
        self.follow(path, 0)
    }

    fn follow(&self, text: &str, hops: usize) -> Result<Target<'a>, Unresolved> {
        let path = path::parse(text).ok_or(Unresolved::Malformed)?;
        let row_of = |is_table: &dyn Fn(&Element) -> bool, name: String| {
            if hops >= MAX_TABLE_HOPS {
                return Err(Unresolved::Loop);
            }
            let table = self.tables.iter().find(|table| is_table(table));
            table.and_then(|table| self.target_of(table, hops + 1)).unwrap_or(Err(Unresolved::NoTable(name)))
        };
        let root = match path.root {
            Root::Attribute(name) => {
                self.form.attribute(name).map(Target::of_attribute).ok_or_else(|| Unresolved::NoAttribute(name.to_owned()))
            }
            Root::AttributeId(id) => {
                let attribute = self.form.attributes.iter().find(|attribute| attribute.id == id);
                attribute.map(Target::of_attribute).ok_or_else(|| Unresolved::NoAttribute(format!("with id {id}")))
            }
            Root::CurrentRow(name) => row_of(&|table| same(&table.name, name), name.to_owned()),
            Root::CurrentRowById(id) => row_of(&|table| table.id == id, format!("with id {id}")),
        };
        path.steps
            .into_iter()
            .try_fold(root?, |target, step| if step == Step::Row { Ok(target) } else { self.step(&target, step) })
    }

    fn step(&self, from: &Target<'a>, step: Step<'_>) -> Result<Target<'a>, Unresolved> {
        let is_column = |column: &&FormAttribute| {
            step == Step::Id(column.id) || matches!(step, Step::Member(name) if same(name, &column.name))
        };
        if let Some(column) = from.form_columns().find(is_column) {
            return Ok(Target { attribute: Some(column), ..from.then(&column.name, Some(Cow::Borrowed(&column.types))) });
        }
        if let Step::Id(id) = step {
            return Err(Unresolved::InternalNumber(id));
        }
        self.metadata_member(from, step)
    }

    /// The member of the section, or of every type of a composite that has one.
    fn metadata_member(&self, from: &Target<'a>, step: Step<'_>) -> Result<Target<'a>, Unresolved> {
        let member_of = |owner: &'a Node| match step {
            Step::Member(name) => owner.data_member(name),
            Step::Uuid(uuid) => owner.children.iter().find(|child| child.has_uuid(uuid)),
            _ => None,
        };
        let types = from.types.as_deref().map(|types| self.metadata.expand(types)).unwrap_or_default();
        let mut unknown = None;
        let owners: Vec<&'a Node> = match from.field.filter(|field| field.kind.is_section()) {
            Some(section) => vec![section],
            None => types.iter().flat_map(|one| self.owners(one, &mut unknown)).collect(),
        };
        let mut members = owners.iter().copied().filter_map(member_of);
        let Some(first) = members.next() else {
            let partial = owners.iter().find(|owner| !owner.is_whole()).map(|owner| owner.full_name.clone());
            let member = match step {
                Step::Member(name) => name.to_owned(),
                Step::Uuid(uuid) => format!("with uuid {uuid}"),
                _ => String::new(),
            };
            return Err(match unknown.or(partial) {
                Some(unknown) => Unresolved::Unknown(unknown),
                None if types.is_empty() && owners.is_empty() => Unresolved::Untyped(from.trail.clone()),
                None => Unresolved::NoMember { owner: from.trail.clone(), member },
            });
        };
        let mut target = from.then_field(first);
        for other in members {
            // No one declaration is the binding of a field that several types have.
            target.field = target.field.filter(|field| field.kind.is_section() || field.full_name == other.full_name);
            if let (Some(types), Some(more)) = (&mut target.types, &other.types) {
                types.to_mut().unite(more);
            }
        }
        Ok(target)
    }

    /// The objects whose fields a value of this type has.
    fn owners(&self, one: &Type, unknown: &mut Option<String>) -> Vec<&'a Node> {
        let Type::Metadata { kind, facet, name } = one else { return Vec::new() };
        // An external file keeps the name that it had when the attribute was typed.
        let is_self = self.object.kind.is_external_file() && *facet == Facet::Object && !kind.has_ref();
        let found = self.metadata.producer(*kind, name).filter(|_| *facet != Facet::Value).or(is_self.then_some(self.object));
        if found.is_none() {
            *unknown = Some(one.display(self.metadata.script()));
        }
        found.into_iter().collect()
    }
}
