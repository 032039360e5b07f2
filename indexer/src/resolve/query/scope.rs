//! What one select can see, and what it has read so far.

use std::rc::Rc;

use crate::language::tree::Name;
use crate::model::name::same;
use crate::resolve::{Column, Table};

/// A table as one select sees it.
#[derive(Clone)]
pub struct Bound<'m> {
    /// Its alias; without one, its whole name.
    pub qualifier: Vec<String>,
    /// How a message names it.
    pub label: String,
    pub table: Rc<Table<'m>>,
    pub withheld: Vec<UnavailableColumn<'m>>,
    /// Its columns are an object's own fields, and not a query's aliases for them.
    pub is_of_object: bool,
}

/// A column that a virtual table has elsewhere, or with other arguments.
#[derive(Clone)]
pub struct UnavailableColumn<'m> {
    pub column: Column<'m>,
    /// Goes on from the column's name.
    pub why: &'static str,
}

impl<'m> Bound<'m> {
    /// A table whose fields are named without a qualifier.
    pub fn bare(label: String, table: Rc<Table<'m>>) -> Bound<'m> {
        Bound {
            qualifier: Vec::new(),
            label,
            table,
            withheld: Vec::new(),
            is_of_object: false,
        }
    }

    /// How many of the path's first names stand for this table.
    pub fn qualifies(&self, path: &[Name<'_>]) -> Option<usize> {
        let start = path
            .get(..self.qualifier.len())
            .filter(|start| !start.is_empty())?;
        start
            .iter()
            .zip(&self.qualifier)
            .all(|(name, known)| same(name.text, known))
            .then_some(start.len())
    }

    /// The same, for a path that goes on to a field.
    pub fn qualifies_field(&self, path: &[Name<'_>]) -> Option<usize> {
        self.qualifies(path).filter(|&used| used < path.len())
    }
}

/// The part of a select that is being checked.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Clause {
    Columns,
    /// The columns of a select that fills a temporary table.
    StoredColumns,
    Join,
    Where,
    GroupBy,
    Having,
    Order,
    Index,
    Totals,
    /// An argument of a virtual table.
    Argument,
    /// A `{...}` block or a calculated field, which data composition rewrites before the query
    /// runs.
    #[default]
    Composition,
}

impl Clause {
    /// What to say of an aggregate here, if none may stand here.
    pub fn refusal_of_aggregates(self) -> Option<&'static str> {
        match self {
            Clause::Where => {
                Some("cannot stand in ГДЕ (WHERE); move the condition to ИМЕЮЩИЕ (HAVING)")
            }
            Clause::Join => {
                Some("cannot stand in a join's condition; compute it in a nested query")
            }
            Clause::GroupBy => Some(
                "cannot stand in СГРУППИРОВАТЬ ПО (GROUP BY); list only what is not aggregated",
            ),
            Clause::Argument => {
                Some("cannot stand in an argument of a virtual table; compute it in a nested query")
            }
            _ => None,
        }
    }
}

/// A place where a select names a field of one of its own tables.
#[derive(Clone)]
pub struct Read {
    pub at: usize,
    /// The table's position among the sources.
    pub source: usize,
    /// The table's column, and the fields after it, each under its own name.
    pub names: Vec<String>,
    /// The column is the table's `Ссылка`.
    pub starts_at_ref: bool,
    /// It is, or goes through, a tabular section.
    pub is_in_section: bool,
    pub is_aggregated: bool,
}

impl Read {
    /// Whether `self` has one value wherever `key` has one.
    pub fn follows_from(&self, key: &Read) -> bool {
        let is_row_key = key.starts_at_ref && key.names.len() == 1;
        self.source == key.source && (is_row_key || self.names.starts_with(&key.names))
    }
}

#[derive(Default)]
pub struct Scope<'m> {
    pub sources: Vec<Bound<'m>>,
    /// The select's own columns, in the clauses that may name them.
    pub columns: Option<Rc<Table<'m>>>,
    /// Without `ИЗ`, a field's full name brings its table in.
    pub takes_tables_from_fields: bool,
    /// The sources are those of all branches of a union, so several may have a field.
    pub is_union: bool,
    pub clause: Clause,
    pub is_in_aggregate: bool,
    pub has_aggregate: bool,
    pub reads: Vec<Read>,
    /// The select's own columns that were named.
    pub named_columns: Vec<String>,
}

impl<'m> Scope<'m> {
    pub fn of(source: Bound<'m>, clause: Clause) -> Scope<'m> {
        Scope {
            sources: vec![source],
            clause,
            ..Scope::default()
        }
    }
}

/// Where a query stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Batch,
    Nested,
}
