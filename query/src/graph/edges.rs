//! The links of one object, in both directions.

use onecarta_indexer::model::name::{owner, pairs};
use onecarta_indexer::model::{Facet, Kind, Node, Property, Type, TypeSet};
use onecarta_indexer::resolve::tables::has_table;
use onecarta_indexer::resolve::{How, MetadataExt, Usage};
use onecarta_indexer::store::Snapshot;

use super::answer::LinkKind;
use crate::Result;

/// A link, as one of its ends sees it.
#[derive(Clone)]
pub struct Edge {
    /// The id of the other end.
    pub other: u32,
    /// The other end's full name.
    pub name: String,
    pub how: LinkKind,
    /// This end declares it.
    pub is_outgoing: bool,
    /// For a type, the declaring end's field: `Склад` or `Товары.Склад`. A constant has none.
    pub field: String,
    /// How many types that field takes. For a link that leads here, it may be more.
    pub breadth: usize,
}

const PROPERTIES: [(LinkKind, Property, How); 3] = [
    (LinkKind::Owner, Property::Owners, How::Owner),
    (
        LinkKind::RegisterRecords,
        Property::RegisterRecords,
        How::RegisterRecords,
    ),
    (LinkKind::BasedOn, Property::BasedOn, How::BasedOn),
];

#[derive(Clone, Copy)]
pub struct Edges<'a> {
    pub snapshot: &'a Snapshot,
    pub hows: &'a [LinkKind],
    /// Fields that take more types than this are left out.
    pub most_types: usize,
}

impl Edges<'_> {
    pub fn outgoing(self, id: u32) -> Result<Vec<Edge>> {
        let object = self.snapshot.load(id)?;
        let mut edges = Vec::new();
        for (how, property, _) in PROPERTIES {
            // A sequence has a property of this name too, and writes nothing.
            if self.hows.contains(&how) && object.kind != Kind::Sequence {
                for (kind, name) in object.list(property).iter().filter_map(|one| owner(one)) {
                    edges.extend(self.edge_to(kind, name, how)?);
                }
            }
        }
        if self.hows.contains(&LinkKind::Type) {
            for field in object.descendants().filter(|node| is_declared_field(node)) {
                self.add_types_of(field, &mut edges)?;
            }
        }
        Ok(edges)
    }

    fn add_types_of(self, field: &Node, edges: &mut Vec<Edge>) -> Result<()> {
        let Some(declared) = &field.types else {
            return Ok(());
        };
        // A characteristic takes nearly any type, which links nothing in particular.
        let is_characteristic = |one: &&Type| {
            matches!(
                one,
                Type::Metadata {
                    kind: Kind::ChartOfCharacteristicTypes,
                    facet: Facet::Value,
                    ..
                }
            )
        };
        let declared: TypeSet = declared
            .iter()
            .filter(|one| !is_characteristic(one))
            .cloned()
            .collect();
        let types = self.snapshot.expand(&declared);
        let breadth = types.iter().count();
        if breadth > self.most_types {
            return Ok(());
        }
        for one in types.iter() {
            if let Type::Metadata {
                kind,
                facet: Facet::Ref,
                name,
            } = one
                && let Some(edge) = self.edge_to(*kind, name, LinkKind::Type)?
            {
                edges.push(Edge {
                    field: short_path(field.name_below_object()),
                    breadth,
                    ..edge
                });
            }
        }
        Ok(())
    }

    fn edge_to(self, kind: Kind, name: &str, how: LinkKind) -> Result<Option<Edge>> {
        let ids = self.snapshot.ids(kind.tag(), name)?;
        Ok(ids.first().map(|&other| Edge {
            other,
            name: [kind.word(self.snapshot.info().script), ".", name].concat(),
            how,
            is_outgoing: true,
            field: String::new(),
            breadth: 1,
        }))
    }

    pub fn incoming(self, id: u32) -> Result<Vec<Edge>> {
        let mut edges = Vec::new();
        for (how, _, usage_kind) in PROPERTIES {
            if self.hows.contains(&how) {
                for usage in self.snapshot.usages(id, usage_kind)? {
                    edges.push(edge_from(usage, how, 1));
                }
            }
        }
        if !self.hows.contains(&LinkKind::Type) {
            return Ok(edges);
        }
        for usage in self.snapshot.usages(id, How::Type)? {
            if kind_of(&usage.user) == Some(Kind::DefinedType) {
                self.add_users_of_defined_type(usage.object, &mut edges)?;
            } else if is_of_data_field(&usage) {
                edges.push(edge_from(usage, LinkKind::Type, 1));
            }
        }
        Ok(edges)
    }

    /// The fields that take a defined type.
    fn add_users_of_defined_type(self, id: u32, edges: &mut Vec<Edge>) -> Result<()> {
        let types = self.snapshot.load(id)?.types.as_ref();
        let breadth = types.map_or(0, |types| types.iter().count());
        if breadth > self.most_types {
            return Ok(());
        }
        for usage in self.snapshot.usages(id, How::Type)? {
            if is_of_data_field(&usage) {
                edges.push(edge_from(usage, LinkKind::Type, breadth));
            }
        }
        Ok(())
    }
}

/// Standard attributes only repeat the properties that link objects.
fn is_declared_field(node: &Node) -> bool {
    node.kind == Kind::Constant
        || node.kind.is_field()
            && !matches!(node.kind, Kind::StandardAttribute | Kind::CommonAttribute)
}

pub fn kind_of(full_name: &str) -> Option<Kind> {
    owner(full_name).map(|(kind, _)| kind)
}

/// A report's attribute, a filter criterion or a chart's values have types too, and store nothing.
fn is_of_data_field(usage: &Usage) -> bool {
    match kind_of(&usage.user) {
        Some(Kind::Constant) => true,
        Some(Kind::DocumentJournal) | None => false,
        Some(kind) => has_table(kind) && !usage.via.is_empty(),
    }
}

fn edge_from(usage: Usage, how: LinkKind, breadth: usize) -> Edge {
    Edge {
        other: usage.object,
        field: short_path(&usage.via),
        name: usage.user,
        how,
        is_outgoing: false,
        breadth,
    }
}

/// `Товары.Склад` for `ТабличнаяЧасть.Товары.Реквизит.Склад`.
fn short_path(below_object: &str) -> String {
    let names: Vec<&str> = pairs(below_object).map(|(_, name)| name).collect();
    names.join(".")
}
