//! The tables that a query can read, from the metadata.

mod columns;
mod own;
mod registers;
mod slots;

use std::borrow::Cow;

pub(super) use self::columns::column_of;
use self::columns::section_table;
use self::own::own_table;
pub(super) use self::own::undeclared_columns;
pub use self::registers::{Periodicity, VirtualTable};
pub use self::slots::Slot;
use super::{Column, Metadata, Table, Typed};
use crate::model::name::{is_either, nearest};
use crate::model::{Kind, Node, Script};

/// As in `ВнешнийИсточникДанных.X.Куб.Y.ТаблицаИзмерения.Z`.
pub const MAX_NAME_PARTS: usize = 6;

/// What a table's name refers to.
pub struct Named<'m> {
    /// The object or the tabular section. `None` for the table of all constants.
    pub node: Option<&'m Node>,
    /// The object, when `node` is a section of it.
    pub owner: Option<&'m Node>,
    pub virtual_table: Option<VirtualTable>,
}

/// Which part of a table's name is wrong, and what it may have meant.
pub struct Unknown {
    pub segment: usize,
    pub message: String,
    pub suggestions: Vec<String>,
    /// The object is known only in part, so it may have that table.
    pub is_possible: bool,
}

pub fn has_table(kind: Kind) -> bool {
    (Kind::Catalog..=Kind::ExternalDataSource).contains(&kind)
}

/// The table that `parts` name, such as `Документ`, `X`, `Товары`.
pub fn find<'m>(metadata: &'m dyn Metadata, parts: &[&str]) -> Result<Named<'m>, Unknown> {
    let script = metadata.script();
    let unknown = |segment, message, suggestions| Unknown {
        segment,
        message,
        suggestions,
        is_possible: false,
    };
    let (word, name, mut rest) = match parts {
        [word] if is_either(word, "Константы", "Constants") => {
            return Ok(Named {
                node: None,
                owner: None,
                virtual_table: None,
            });
        }
        [word, name, rest @ ..] => (*word, *name, rest),
        _ => {
            return Err(unknown(
                0,
                format!("there is no table {}", parts.join(".")),
                objects_called(metadata, &parts.join("")),
            ));
        }
    };
    let is_singular =
        |kind: &Kind| has_table(*kind) && is_either(word, kind.word(Script::Russian), kind.tag());
    let Some(kind) = Kind::from_word(word).filter(is_singular) else {
        let mut suggestions = objects_called(metadata, name);
        if suggestions.is_empty() {
            let kinds = Kind::ALL.iter().filter(|kind| has_table(**kind));
            suggestions = nearest(
                word,
                kinds.flat_map(|kind| {
                    kind.words()
                        .map(|spelling| (spelling, kind.word(script).to_owned()))
                }),
            );
            suggestions.dedup();
        }
        return Err(unknown(
            0,
            format!(
                "{word} is not a kind of table; a query takes the singular, such as {}",
                Kind::Catalog.word(script)
            ),
            suggestions,
        ));
    };
    let Some(mut node) = metadata.object(kind, name) else {
        let mut suggestions = objects_called(metadata, name);
        suggestions.extend(nearest(
            name,
            metadata
                .names(kind)
                .into_iter()
                .map(|known| (known.clone(), format!("{}.{known}", kind.word(script)))),
        ));
        return Err(unknown(
            1,
            format!("there is no table {word}.{name}"),
            suggestions,
        ));
    };
    while let [word, name, tail @ ..] = rest
        && let Some(inner) = Kind::from_word(word)
            .filter(|kind| matches!(kind, Kind::Table | Kind::Cube | Kind::DimensionTable))
            .and_then(|kind| node.child(kind, name))
    {
        node = inner;
        rest = tail;
    }
    let inner_tables = || {
        node.children
            .iter()
            .filter(|child| child.kind.is_section() || child.kind == Kind::Recalculation)
    };
    match rest {
        [] if node.kind != Kind::ExternalDataSource => Some(Named {
            node: Some(node),
            owner: None,
            virtual_table: None,
        }),
        [part] => inner_tables()
            .find(|inner| inner.is_called(part))
            .map(|inner| Named {
                node: Some(inner),
                owner: Some(node),
                virtual_table: None,
            })
            .or_else(|| {
                VirtualTable::named(node, part).map(|table| Named {
                    node: Some(node),
                    owner: None,
                    virtual_table: Some(table),
                })
            }),
        _ => None,
    }
    .ok_or_else(|| {
        let part = rest.first().copied().unwrap_or_default();
        let mut known: Vec<String> = inner_tables()
            .map(|inner| inner.name.clone())
            .chain(VirtualTable::all_of(node).map(|table| table.name(script).to_owned()))
            .collect();
        known.extend(
            node.children
                .iter()
                .filter(|child| matches!(child.kind, Kind::Table | Kind::Cube))
                .map(|table| table.name_below_object().to_owned()),
        );
        let near = nearest(part, known.iter().map(|name| (name, name.clone())));
        let message = format!("{} has no table {}", node.full_name, rest.join("."));
        Unknown {
            is_possible: !node.is_whole(),
            ..unknown(
                (parts.len() - rest.len()).min(parts.len() - 1),
                message,
                if near.is_empty() { known } else { near },
            )
        }
    })
}

/// Whether `find` would succeed. Most misses cost no search for suggestions.
pub fn exists(metadata: &dyn Metadata, parts: &[&str]) -> bool {
    match parts {
        [word] => is_either(word, "Константы", "Constants"),
        [word, name, ..] => {
            Kind::from_word(word).is_some_and(|kind| metadata.object(kind, name).is_some())
                && find(metadata, parts).is_ok()
        }
        [] => false,
    }
}

/// The full names of the objects that have a table and this name.
pub fn objects_called(metadata: &dyn Metadata, name: &str) -> Vec<String> {
    Kind::ALL
        .iter()
        .filter(|kind| has_table(**kind))
        .filter_map(|&kind| metadata.object(kind, name))
        .map(|object| object.full_name.clone())
        .collect()
}

impl<'m> Named<'m> {
    /// The arguments that it takes; none unless it is virtual.
    pub fn slots(&self, metadata: &dyn Metadata) -> &'static [Slot] {
        match (self.node, self.virtual_table) {
            (Some(node), Some(table)) => slots::slots(metadata, node, table),
            _ => &[],
        }
    }

    /// A register's resources under their own names.
    pub fn resources(&self) -> impl Iterator<Item = Column<'m>> {
        let resources = self
            .node
            .into_iter()
            .flat_map(|register| register.children_of(Kind::Resource));
        resources.map(|resource| Column {
            name: Cow::Borrowed(&resource.name),
            value: Typed::of_field(resource),
            ..Column::default()
        })
    }

    pub fn table(&self, metadata: &'m dyn Metadata, periodicity: Periodicity) -> Table<'m> {
        let Some(node) = self.node else {
            let constants = metadata
                .names(Kind::Constant)
                .into_iter()
                .filter_map(|name| metadata.object(Kind::Constant, &name));
            return Table {
                columns: constants
                    .map(|constant| column_of(metadata, constant, constant))
                    .collect(),
                is_open: false,
            };
        };
        let mut table = match (self.virtual_table, self.owner) {
            (Some(virtual_table), _) => {
                virtual_table.table(metadata, node, periodicity, || own_table(metadata, node))
            }
            (None, Some(owner)) if node.kind.is_section() => section_table(metadata, owner, node),
            (None, _) => own_table(metadata, node),
        };
        table.is_open |= !node.is_whole() || self.owner.is_some_and(|owner| !owner.is_whole());
        table
    }
}
