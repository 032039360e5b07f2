//! Typed values and tables of them: what queries, lists and schemas are made of.

use std::borrow::Cow;
use std::rc::Rc;

use crate::model::name::same;
use crate::model::{Node, Type, TypeSet};

/// What is known of a value. The default is a value of which nothing is known.
#[derive(Clone, Debug, Default)]
pub struct Typed<'m> {
    /// As declared. `None` when not known; empty for a value declared to be of any type.
    pub types: Option<Cow<'m, TypeSet>>,
    /// It may also have types that are not known, so a missing field proves nothing.
    pub is_partial: bool,
    /// The one declaration that it comes straight from.
    pub field: Option<&'m Node>,
    /// Its columns, if it is a nested table.
    pub rows: Option<Rc<Table<'m>>>,
}

impl<'m> Typed<'m> {
    pub fn of(types: impl Into<TypeSet>) -> Typed<'m> {
        Typed {
            types: Some(Cow::Owned(types.into())),
            ..Typed::default()
        }
    }

    pub fn of_field(field: &'m Node) -> Typed<'m> {
        Typed {
            types: field.types.as_ref().map(Cow::Borrowed),
            field: Some(field),
            ..Typed::default()
        }
    }

    fn is_nothing(&self) -> bool {
        self.types
            .as_ref()
            .is_some_and(|types| !types.is_empty() && types.iter().all(is_absence))
    }

    /// A value that may come from any of `branches`. `NULL` and `НЕОПРЕДЕЛЕНО` add no type, since
    /// any column may hold them.
    pub fn union(branches: impl IntoIterator<Item = Typed<'m>>) -> Typed<'m> {
        let (nothing, mut branches): (Vec<_>, Vec<_>) =
            branches.into_iter().partition(Typed::is_nothing);
        if branches.len() <= 1 {
            return branches
                .pop()
                .or(nothing.into_iter().next())
                .unwrap_or_default();
        }
        let known = || {
            branches
                .iter()
                .filter_map(|branch| branch.types.as_deref())
                .filter(|types| !types.is_empty())
        };
        let is_same_field = |branch: &Typed<'_>| {
            branch.field.map(|field| &field.full_name)
                == branches[0].field.map(|field| &field.full_name)
        };
        Typed {
            types: known()
                .next()
                .map(|_| Cow::Owned(known().flat_map(TypeSet::iter).cloned().collect())),
            is_partial: known().count() < branches.len()
                || branches.iter().any(|branch| branch.is_partial),
            field: if branches.iter().all(is_same_field) {
                branches[0].field
            } else {
                None
            },
            rows: branches.iter().find_map(|branch| branch.rows.clone()),
        }
    }
}

pub(super) fn is_absence(one: &Type) -> bool {
    matches!(one, Type::Platform(name) if name == "Null" || name == "Undefined")
}

/// How readily a table gives a column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    #[default]
    Stored,
    /// Computed by the platform: there when named, and not part of `*`.
    Virtual,
    /// The platform may or may not have it here, so naming it is no error, and it is never offered.
    Doubtful,
}

#[derive(Clone, Debug, Default)]
pub struct Column<'m> {
    pub name: Cow<'m, str>,
    /// The name in the other script language.
    pub other_name: Option<Cow<'m, str>>,
    pub value: Typed<'m>,
    pub presence: Presence,
}

impl<'m> Column<'m> {
    pub fn is_called(&self, name: &str) -> bool {
        same(&self.name, name)
            || self
                .other_name
                .as_deref()
                .is_some_and(|other| same(other, name))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table<'m> {
    pub columns: Vec<Column<'m>>,
    /// It may have columns that are not known.
    pub is_open: bool,
}

impl<'m> Table<'m> {
    pub fn open() -> Table<'m> {
        Table {
            columns: Vec::new(),
            is_open: true,
        }
    }

    /// A column's own name wins over another's translation.
    pub fn column(&self, name: &str) -> Option<&Column<'m>> {
        self.columns
            .iter()
            .find(|column| column.name == name)
            .or_else(|| self.columns.iter().find(|column| column.is_called(name)))
    }

    /// The columns that may be offered to a user.
    pub fn certain(&self) -> impl Iterator<Item = &Column<'m>> {
        self.columns
            .iter()
            .filter(|column| column.presence != Presence::Doubtful)
    }
}

pub(super) fn nested<'m>(value: Typed<'m>, rows: Table<'m>) -> Typed<'m> {
    Typed {
        rows: Some(Rc::new(rows)),
        ..value
    }
}
