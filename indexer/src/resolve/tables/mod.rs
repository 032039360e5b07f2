//! The tables that a query can read, from the metadata.

mod registers;
mod slots;

use std::borrow::Cow;

pub use registers::{Periodicity, VirtualTable};
pub use slots::Slot;

use super::members::nested;
use super::{Column, Metadata, Presence, Table, Typed};
use crate::model::name::{is_either, nearest, owner};
use crate::model::{Facet, Kind, Node, Property, Script, Type, TypeSet};

/// As in `ВнешнийИсточникДанных.X.Куб.Y.ТаблицаИзмерения.Z`.
pub const MAX_NAME_PARTS: usize = 6;

/// What a table's name refers to.
pub struct Named<'m> {
    /// The object or the tabular section. `None` for the table of all constants.
    pub node: Option<&'m Node>,
    /// The object, when `node` is a section of it.
    owner: Option<&'m Node>,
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
    let unknown = |segment, message, suggestions| Unknown { segment, message, suggestions, is_possible: false };
    let (word, name, mut rest) = match parts {
        [word] if is_either(word, "Константы", "Constants") => {
            return Ok(Named { node: None, owner: None, virtual_table: None });
        }
        [word, name, rest @ ..] => (*word, *name, rest),
        _ => return Err(unknown(0, format!("there is no table {}", parts.join(".")), objects_called(metadata, &parts.join("")))),
    };
    let is_singular = |kind: &Kind| has_table(*kind) && is_either(word, kind.word(Script::Russian), kind.tag());
    let Some(kind) = Kind::from_word(word).filter(is_singular) else {
        let mut suggestions = objects_called(metadata, name);
        if suggestions.is_empty() {
            let kinds = Kind::ALL.iter().filter(|kind| has_table(**kind));
            suggestions =
                nearest(word, kinds.flat_map(|kind| kind.words().map(|spelling| (spelling, kind.word(script).to_owned()))));
            suggestions.dedup();
        }
        return Err(unknown(
            0,
            format!("{word} is not a kind of table; a query takes the singular, such as {}", Kind::Catalog.word(script)),
            suggestions,
        ));
    };
    let Some(mut node) = metadata.object(kind, name) else {
        let mut suggestions = objects_called(metadata, name);
        suggestions.extend(nearest(
            name,
            metadata.names(kind).into_iter().map(|known| (known.clone(), format!("{}.{known}", kind.word(script)))),
        ));
        return Err(unknown(1, format!("there is no table {word}.{name}"), suggestions));
    };
    while let [word, name, tail @ ..] = rest
        && let Some(inner) = Kind::from_word(word)
            .filter(|kind| matches!(kind, Kind::Table | Kind::Cube | Kind::DimensionTable))
            .and_then(|kind| node.child(kind, name))
    {
        (node, rest) = (inner, tail);
    }
    let inner_tables = || node.children.iter().filter(|child| child.kind.is_section() || child.kind == Kind::Recalculation);
    match rest {
        [] if node.kind != Kind::ExternalDataSource => Some(Named { node: Some(node), owner: None, virtual_table: None }),
        [part] => inner_tables()
            .find(|inner| inner.is_called(part))
            .map(|inner| Named { node: Some(inner), owner: Some(node), virtual_table: None })
            .or_else(|| {
                VirtualTable::named(node, part).map(|table| Named { node: Some(node), owner: None, virtual_table: Some(table) })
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
            ..unknown((parts.len() - rest.len()).min(parts.len() - 1), message, if near.is_empty() { known } else { near })
        }
    })
}

/// Whether `find` would succeed. Most misses cost no search for suggestions.
pub fn exists(metadata: &dyn Metadata, parts: &[&str]) -> bool {
    match parts {
        [word] => is_either(word, "Константы", "Constants"),
        [word, name, ..] => {
            Kind::from_word(word).is_some_and(|kind| metadata.object(kind, name).is_some()) && find(metadata, parts).is_ok()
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
        let resources = self.node.into_iter().flat_map(|register| register.children_of(Kind::Resource));
        resources.map(|resource| Column {
            name: Cow::Borrowed(&resource.name),
            value: Typed::of_field(resource),
            ..Column::default()
        })
    }

    pub fn table(&self, metadata: &'m dyn Metadata, periodicity: Periodicity) -> Table<'m> {
        let Some(node) = self.node else {
            let constants = metadata.names(Kind::Constant).into_iter().filter_map(|name| metadata.object(Kind::Constant, &name));
            return Table {
                columns: constants.map(|constant| column_of(metadata, constant, constant)).collect(),
                is_open: false,
            };
        };
        let mut table = match (self.virtual_table, self.owner) {
            (Some(virtual_table), _) => virtual_table.table(metadata, node, periodicity),
            (None, Some(owner)) if node.kind.is_section() => section_table(metadata, owner, node),
            (None, _) => own_table(metadata, node),
        };
        table.is_open |= !node.is_whole() || self.owner.is_some_and(|owner| !owner.is_whole());
        table
    }
}

/// A column that the platform provides.
fn provided<'m>(script: Script, russian: &'m str, english: &'m str, value: Typed<'m>, presence: Presence) -> Column<'m> {
    Column { name: script.pick(russian, english).into(), other_name: Some(script.pick(english, russian).into()), value, presence }
}

pub(super) fn column_of<'m>(metadata: &'m dyn Metadata, owner: &'m Node, member: &'m Node) -> Column<'m> {
    let value = Typed::of_field(member);
    Column {
        name: Cow::Borrowed(&member.name),
        other_name: member
            .other_name
            .as_deref()
            .or_else(|| member.adoptions.iter().map(|adoption| &*adoption.name).find(|name| *name != member.name))
            .map(Cow::Borrowed),
        value: if member.kind.is_section() { nested(value, section_table(metadata, owner, member)) } else { value },
        presence: if member.is_hidden_separator() && !std::ptr::eq(owner, member) {
            Presence::Doubtful
        } else {
            Presence::Stored
        },
    }
}

fn section_table<'m>(metadata: &'m dyn Metadata, owner: &'m Node, section: &'m Node) -> Table<'m> {
    let columns = owner.child(Kind::StandardAttribute, "Ref").into_iter().chain(section.fields());
    let separators = owner
        .children_of(Kind::CommonAttribute)
        .map(|attribute| Column { presence: Presence::Doubtful, ..column_of(metadata, owner, attribute) });
    Table {
        columns: columns.map(|column| column_of(metadata, section, column)).chain(separators).collect(),
        is_open: !section.is_whole(),
    }
}

fn own_table<'m>(metadata: &'m dyn Metadata, node: &'m Node) -> Table<'m> {
    let mut columns: Vec<_> = match node.kind {
        Kind::AccountingRegister => registers::accounting_records(metadata, node, false),
        _ => node.fields().chain(node.sections()).map(|member| column_of(metadata, node, member)).collect(),
    };
    let mut undeclared = undeclared_columns(metadata, node);
    undeclared.retain(|extra| columns.iter().all(|column| !column.is_called(&extra.name)));
    columns.append(&mut undeclared);
    Table { columns, is_open: false }
}

/// The columns of an object's table that are no members of the object.
pub(super) fn undeclared_columns<'m>(metadata: &'m dyn Metadata, node: &'m Node) -> Vec<Column<'m>> {
    let script = metadata.script();
    let is_recorded = node.child(Kind::StandardAttribute, "Recorder").is_some();
    let mut columns = Vec::new();
    let mut add = |russian, english, value, presence| columns.push(provided(script, russian, english, value, presence));
    if node.kind.has_ref() && node.kind != Kind::Enum {
        add("ВерсияДанных", "DataVersion", Typed::of(Type::ANY_STRING), Presence::Stored);
    }
    if node.kind.has_ref() || matches!(node.kind, Kind::Table | Kind::DimensionTable) {
        add(
            "Представление",
            "Presentation",
            Typed::of(Type::ANY_STRING),
            if node.kind == Kind::Enum { Presence::Doubtful } else { Presence::Virtual },
        );
    }
    if node.kind == Kind::Document || is_recorded {
        add("МоментВремени", "PointInTime", Typed::of(Type::platform("PointInTime")), Presence::Virtual);
    } else if matches!(node.kind, Kind::DocumentJournal | Kind::Task | Kind::BusinessProcess) {
        add("МоментВремени", "PointInTime", Typed::of(Type::platform("PointInTime")), Presence::Doubtful);
    }
    match node.kind {
        Kind::Constant => add("Значение", "Value", Typed::of_field(node), Presence::Stored),
        Kind::FilterCriterion => {
            let owners = node
                .list(Property::Content)
                .iter()
                .filter_map(|field| owner(field))
                .map(|(kind, name)| Type::reference(kind, name));
            add("Ссылка", "Ref", Typed::of(owners.collect::<TypeSet>()), Presence::Stored);
        }
        Kind::AccountingRegister => columns.extend(registers::accounting_records(metadata, node, false)),
        _ => {}
    }
    columns
}

fn route_point(process: &Node) -> Type {
    Type::Metadata { kind: Kind::BusinessProcess, facet: Facet::RoutePointRef, name: process.name.clone() }
}
