//! The view of a whole configuration that resolving needs.

use std::borrow::Cow;

use uuid::Uuid;

use crate::model::name::{fold, pairs};
use crate::model::{Facet, Kind, Node, Script, Type, TypeSet};

/// The key of a top-level object, whatever its spelling.
pub fn object_key(kind_tag: &str, name: &str) -> String {
    [&kind_tag.to_ascii_lowercase(), ".", &fold(name)].concat()
}

/// Merged and completed objects by name.
pub trait Metadata {
    fn script(&self) -> Script;

    /// The code of the default language.
    fn language(&self) -> &str;

    fn object(&self, kind: Kind, name: &str) -> Option<&Node>;

    /// The names of all objects of a kind.
    fn names(&self, kind: Kind) -> Vec<String>;

    fn type_by_id(&self, id: Uuid) -> Option<Type>;
}

pub trait MetadataExt: Metadata {
    /// The node that a full name such as `Catalog.X.Attribute.Y` refers to.
    fn node(&self, reference: &str) -> Option<&Node> {
        let mut parts = pairs(reference);
        let (word, name) = parts.next()?;
        let object = self.object(Kind::from_word(word)?, name)?;
        parts.try_fold(object, |owner, (word, name)| {
            owner.child(Kind::from_word(word)?, name)
        })
    }

    /// The object that produces a type; `name` holds the names of its owners too.
    fn producer(&self, kind: Kind, name: &str) -> Option<&Node> {
        let owners: &[Kind] = match kind {
            Kind::Table | Kind::Cube => &[Kind::ExternalDataSource],
            Kind::DimensionTable => &[Kind::ExternalDataSource, Kind::Cube],
            Kind::Recalculation => &[Kind::CalculationRegister],
            _ => &[],
        };
        let mut levels = owners.iter().copied().chain([kind]).zip(name.split('.'));
        let (top_kind, top_name) = levels.next()?;
        levels
            .try_fold(self.object(top_kind, top_name)?, |owner, (kind, name)| {
                owner.child(kind, name)
            })
            .filter(|node| node.kind == kind)
    }

    /// `declared` with defined types, characteristics and ids replaced by what they stand for.
    /// One whose content is not known stays as it is.
    fn expand<'t>(&self, declared: &'t TypeSet) -> Cow<'t, TypeSet> {
        let is_indirect = |one: &Type| {
            matches!(
                one,
                Type::Metadata {
                    facet: Facet::Value,
                    ..
                } | Type::Id(_)
            )
        };
        if !declared.iter().any(is_indirect) {
            return Cow::Borrowed(declared);
        }
        let mut pending: Vec<Type> = declared.iter().cloned().collect();
        let mut expanded = Vec::new();
        let mut entered = Vec::new();
        while let Some(one) = pending.pop() {
            let content = match &one {
                _ if !is_indirect(&one) => None,
                // A defined type can include itself.
                _ if entered.contains(&one) => continue,
                Type::Id(id) => self.type_by_id(*id).map(|known| Cow::Owned(known.into())),
                Type::Metadata { kind, name, .. } => self
                    .object(*kind, name)
                    .and_then(|object| object.types.as_ref())
                    .map(Cow::Borrowed),
                _ => None,
            };
            match content {
                Some(content) => {
                    pending.extend(content.iter().cloned());
                    entered.push(one);
                }
                None => expanded.push(one),
            }
        }
        Cow::Owned(expanded.into())
    }
}

impl<M: Metadata + ?Sized> MetadataExt for M {}
