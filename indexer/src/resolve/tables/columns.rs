//! The columns that a table has from its object's fields.

use std::borrow::Cow;

use crate::model::{Facet, Kind, Node, Script, Type};
use crate::resolve::column::nested;
use crate::resolve::{Column, Metadata, Presence, Table, Typed};

/// A column that the platform provides.
pub(super) fn provided<'m>(
    script: Script,
    russian: &'m str,
    english: &'m str,
    value: Typed<'m>,
    presence: Presence,
) -> Column<'m> {
    Column {
        name: script.pick(russian, english).into(),
        other_name: Some(script.pick(english, russian).into()),
        value,
        presence,
    }
}

pub(crate) fn column_of<'m>(
    metadata: &'m dyn Metadata,
    owner: &'m Node,
    member: &'m Node,
) -> Column<'m> {
    let value = Typed::of_field(member);
    Column {
        name: Cow::Borrowed(&member.name),
        other_name: member
            .other_name
            .as_deref()
            .or_else(|| {
                member
                    .adoptions
                    .iter()
                    .map(|adoption| &*adoption.name)
                    .find(|name| *name != member.name)
            })
            .map(Cow::Borrowed),
        value: if member.kind.is_section() {
            nested(value, section_table(metadata, owner, member))
        } else {
            value
        },
        presence: if member.is_hidden_separator() && !std::ptr::eq(owner, member) {
            Presence::Doubtful
        } else {
            Presence::Stored
        },
    }
}

pub(super) fn section_table<'m>(
    metadata: &'m dyn Metadata,
    owner: &'m Node,
    section: &'m Node,
) -> Table<'m> {
    let columns = owner
        .child(Kind::StandardAttribute, "Ref")
        .into_iter()
        .chain(section.fields());
    let separators = owner
        .children_of(Kind::CommonAttribute)
        .map(|attribute| Column {
            presence: Presence::Doubtful,
            ..column_of(metadata, owner, attribute)
        });
    Table {
        columns: columns
            .map(|column| column_of(metadata, section, column))
            .chain(separators)
            .collect(),
        is_open: !section.is_whole(),
    }
}

pub(super) fn route_point(process: &Node) -> Type {
    Type::Metadata {
        kind: Kind::BusinessProcess,
        facet: Facet::RoutePointRef,
        name: process.name.clone(),
    }
}
