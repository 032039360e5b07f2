//! A form's elements with what they are bound to.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::attribute_index::AttributeIndex;
use super::{Fields, Metadata, Target, Unresolved};
use crate::model::{Element, ElementKind, Form, FormAttribute, Node};

/// How many of some things are resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Tally {
    pub total: u32,
    pub resolved: u32,
}

impl Tally {
    pub fn count(&mut self, is_resolved: bool) {
        self.add(Tally {
            total: 1,
            resolved: is_resolved.into(),
        });
    }

    pub fn add(&mut self, other: Tally) {
        self.total += other.total;
        self.resolved += other.resolved;
    }
}

pub struct BoundElement<'a> {
    pub element: &'a Element,
    pub parent: &'a Element,
    /// `None` for an element without a data path.
    pub target: Option<Result<Target<'a>, Unresolved>>,
}

/// One form, and all that is needed to resolve it.
pub struct FormContext<'a> {
    pub(super) metadata: &'a dyn Metadata,
    /// The top-level object that owns the form.
    pub(super) object: &'a Node,
    form: &'a Form,
    pub(super) tables: Vec<&'a Element>,
    pub(super) attributes: AttributeIndex<'a>,
    /// The own columns of each attribute that has any, by the attribute's address.
    pub(super) columns: FxHashMap<usize, AttributeIndex<'a>>,
    lists: Vec<(&'a FormAttribute, Fields<'a>)>,
}

impl<'a> FormContext<'a> {
    pub fn new(metadata: &'a dyn Metadata, object: &'a Node, form: &'a Form) -> FormContext<'a> {
        let tables = form
            .elements()
            .filter(|element| element.kind == ElementKind::Table && element.path.is_some())
            .collect();
        let lists = form
            .lists()
            .map(|(attribute, list)| (attribute, Fields::of_list(metadata, list)))
            .collect();
        let mut columns = FxHashMap::default();
        for attribute in form
            .attributes
            .iter()
            .filter(|attribute| !attribute.columns.is_empty())
        {
            columns.insert(
                std::ptr::from_ref(attribute).addr(),
                AttributeIndex::new(&attribute.columns),
            );
        }
        FormContext {
            metadata,
            object,
            form,
            tables,
            attributes: AttributeIndex::new(&form.attributes),
            columns,
            lists,
        }
    }

    /// The form's attribute of this name.
    pub fn attribute(&self, name: &str) -> Option<&'a FormAttribute> {
        self.attributes.named(name)
    }

    /// Every element, in document order.
    pub fn elements(&self) -> impl Iterator<Item = BoundElement<'a>> {
        self.form
            .root
            .descendants()
            .map(|(element, parent)| BoundElement {
                element,
                parent,
                target: self.target_of(element, 0),
            })
    }

    /// The dynamic lists, each with its fields.
    pub fn lists(&self) -> impl Iterator<Item = (&'a FormAttribute, &Fields<'a>)> {
        self.lists
            .iter()
            .map(|(attribute, fields)| (*attribute, fields))
    }

    pub fn list(&self, attribute: &FormAttribute) -> Option<&Fields<'a>> {
        self.lists()
            .find(|(known, _)| std::ptr::eq(*known, attribute))
            .map(|(_, fields)| fields)
    }
}
