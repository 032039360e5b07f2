//! An object's own table.

use super::columns::{column_of, provided};
use super::registers;
use crate::model::name::owner;
use crate::model::{Kind, Node, Property, Type, TypeSet};
use crate::resolve::{Column, Metadata, Presence, Table, Typed};

pub(super) fn own_table<'m>(metadata: &'m dyn Metadata, node: &'m Node) -> Table<'m> {
    let mut columns: Vec<_> = match node.kind {
        Kind::AccountingRegister => registers::accounting_records(metadata, node, false),
        _ => node
            .fields()
            .chain(node.sections())
            .map(|member| column_of(metadata, node, member))
            .collect(),
    };
    let mut undeclared = undeclared_columns(metadata, node);
    undeclared.retain(|extra| columns.iter().all(|column| !column.is_called(&extra.name)));
    columns.append(&mut undeclared);
    Table {
        columns,
        is_open: false,
    }
}

/// The columns of an object's table that are no members of the object.
pub(crate) fn undeclared_columns<'m>(
    metadata: &'m dyn Metadata,
    node: &'m Node,
) -> Vec<Column<'m>> {
    let script = metadata.script();
    let is_recorded = node.child(Kind::StandardAttribute, "Recorder").is_some();
    let mut columns = Vec::new();
    let mut add = |russian, english, value, presence| {
        columns.push(provided(script, russian, english, value, presence))
    };
    if node.kind.has_ref() && node.kind != Kind::Enum {
        add(
            "ВерсияДанных",
            "DataVersion",
            Typed::of(Type::ANY_STRING),
            Presence::Stored,
        );
    }
    if node.kind.has_ref() || matches!(node.kind, Kind::Table | Kind::DimensionTable) {
        add(
            "Представление",
            "Presentation",
            Typed::of(Type::ANY_STRING),
            if node.kind == Kind::Enum {
                Presence::Doubtful
            } else {
                Presence::Virtual
            },
        );
    }
    if node.kind == Kind::Document || is_recorded {
        add(
            "МоментВремени",
            "PointInTime",
            Typed::of(Type::platform("PointInTime")),
            Presence::Virtual,
        );
    } else if matches!(
        node.kind,
        Kind::DocumentJournal | Kind::Task | Kind::BusinessProcess
    ) {
        add(
            "МоментВремени",
            "PointInTime",
            Typed::of(Type::platform("PointInTime")),
            Presence::Doubtful,
        );
    }
    match node.kind {
        Kind::Constant => add("Значение", "Value", Typed::of_field(node), Presence::Stored),
        Kind::FilterCriterion => {
            let owners = node
                .list(Property::Content)
                .iter()
                .filter_map(|field| owner(field))
                .map(|(kind, name)| Type::reference(kind, name));
            add(
                "Ссылка",
                "Ref",
                Typed::of(owners.collect::<TypeSet>()),
                Presence::Stored,
            );
        }
        Kind::AccountingRegister => {
            columns.extend(registers::accounting_records(metadata, node, false))
        }
        _ => {}
    }
    columns
}
