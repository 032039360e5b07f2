//! The list of a select: its columns and their names.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Checker;
use super::scope::{Bound, Clause, Read, Scope};
use crate::language::tree::{Content, Expression, Form, Item, Name};
use crate::model::Type;
use crate::model::name::{fold, same};
use crate::resolve::column::nested;
use crate::resolve::{Column, Presence, Table, Typed};

/// A select of `*` over many tables, again and again, could otherwise grow without bound.
const MAX_COLUMNS: usize = 10_000;

/// The result of one select.
pub struct Selected<'m> {
    pub table: Table<'m>,
    /// One for each item that is an expression, and for each column of a `*`.
    pub origins: Vec<Origin>,
    /// It has a `*`, which may stand for more than `origins` tell.
    pub has_star: bool,
    /// False where a table is not known, or module code may put several columns in the place of
    /// one.
    pub has_known_width: bool,
}

/// Where a column comes from.
pub struct Origin {
    pub at: usize,
    /// Its position in the table.
    pub column: usize,
    pub is_bare_field: bool,
    pub reads: Vec<Read>,
}

impl<'m> Checker<'m> {
    pub(super) fn columns(&mut self, items: &[Item<'_>], gives_names: bool) -> Selected<'m> {
        let mut aliases = FxHashSet::default();
        for alias in items.iter().filter_map(|item| item.alias) {
            if !aliases.insert(fold(alias.text)) && gives_names {
                self.error(
                    alias.at,
                    format!(
                        "two columns are called {}; give one another alias",
                        alias.text
                    ),
                );
            }
        }
        let unnamed = self.metadata.script().pick("Поле", "Field");
        let mut names = ColumnNames {
            taken: aliases,
            unnamed,
            last_number: FxHashMap::default(),
        };
        let mut selected = Selected {
            table: Table::default(),
            origins: Vec::new(),
            has_star: false,
            has_known_width: true,
        };
        for item in items {
            let columns = self.item(item, &mut selected);
            for column in columns {
                if selected.table.columns.len() >= MAX_COLUMNS {
                    selected.table.is_open = true;
                    break;
                }
                let column = if item.alias.is_some() {
                    aliased(column, item.alias)
                } else {
                    names.unique(column)
                };
                if let (None, Content::Expression(expression)) = (item.alias, &item.content)
                    && gives_names
                {
                    self.note_unaliased(expression, &column);
                }
                selected.table.columns.push(column);
            }
        }
        selected
            .origins
            .retain(|origin| origin.column < MAX_COLUMNS);
        selected.has_known_width =
            !selected.table.is_open && !items.iter().any(Item::may_be_several);
        selected
    }

    fn item(&mut self, item: &Item<'_>, selected: &mut Selected<'m>) -> Vec<Column<'m>> {
        self.scope().reads.clear();
        let column = match &item.content {
            Content::Expression(expression) => {
                let column = self.value(expression);
                selected.origins.push(Origin {
                    at: item.at,
                    column: selected.table.columns.len(),
                    is_bare_field: matches!(expression.form, Form::Path(_)),
                    reads: std::mem::take(&mut self.scope().reads),
                });
                column
            }
            Content::EmptyTable(names) => {
                let named = |name: &Name<'_>| Column {
                    name: Cow::Owned(name.text.to_owned()),
                    ..Column::default()
                };
                let rows = Table {
                    columns: names.iter().map(named).collect(),
                    is_open: false,
                };
                Column {
                    value: nested(Typed::default(), rows),
                    ..Column::default()
                }
            }
            Content::Star(owner) => {
                selected.has_star = true;
                let sources = self.starred_sources(owner.as_ref());
                match owner {
                    Some(section) if sources.is_empty() => self.section(section).0,
                    _ => return self.all_columns(item.at, &sources, selected),
                }
            }
            Content::Nested(section, items) => {
                let (section, rows) = self.section(section);
                let table = Bound {
                    is_of_object: section.value.field.is_some(),
                    ..Bound::bare("this table".to_owned(), rows)
                };
                let scope = Scope::of(table, Clause::Columns);
                let (rows, _) = self.within(scope, |checker| checker.columns(items, true));
                Column {
                    value: nested(section.value, rows.table),
                    ..section
                }
            }
        };
        if column.value.rows.is_some() && self.scope().clause == Clause::StoredColumns {
            self.error(
                item.at,
                "a temporary table cannot hold a nested table; read the tabular section as a \
                 table of its own",
            );
        }
        vec![Column {
            presence: Presence::Stored,
            ..column
        }]
    }

    /// The positions of the tables that `*` or `T.*` stands for.
    fn starred_sources(&mut self, owner: Option<&Expression<'_>>) -> Vec<usize> {
        let path = match owner {
            None => return (0..self.scope().sources.len()).collect(),
            Some(Expression {
                form: Form::Path(path),
                ..
            }) => path,
            Some(_) => return Vec::new(),
        };
        self.bring_in_table(path, path.len());
        let sources = &self.scope().sources;
        (0..sources.len())
            .filter(|&source| sources[source].qualifies(path) == Some(path.len()))
            .collect()
    }

    fn all_columns(
        &mut self,
        at: usize,
        sources: &[usize],
        selected: &mut Selected<'m>,
    ) -> Vec<Column<'m>> {
        if sources.is_empty() {
            self.error(at, "`*` needs a table; add ИЗ (FROM)");
        }
        let mut columns = Vec::new();
        for &source in sources {
            let table = self.scope().sources[source].table.clone();
            selected.table.is_open |= table.is_open;
            for column in table
                .columns
                .iter()
                .filter(|column| column.presence == Presence::Stored)
            {
                let position = selected.table.columns.len() + columns.len();
                if position > MAX_COLUMNS {
                    return columns;
                }
                let read = Read {
                    at,
                    source,
                    names: vec![column.name.to_string()],
                    starts_at_ref: column.is_called("Ref"),
                    is_in_section: column.value.rows.is_some(),
                    is_aggregated: false,
                };
                selected.origins.push(Origin {
                    at,
                    column: position,
                    is_bare_field: true,
                    reads: vec![read],
                });
                columns.push(column.clone());
            }
        }
        columns
    }

    fn section(&mut self, expression: &Expression<'_>) -> (Column<'m>, Rc<Table<'m>>) {
        let (Form::Path(path) | Form::Members(_, path)) = &expression.form else {
            return (Column::default(), Rc::new(Table::open()));
        };
        let last = path[path.len() - 1];
        let mut section = self.value(expression);
        if section.name.is_empty() {
            section.name = Cow::Owned(last.text.to_owned());
        }
        if section.value.rows.is_none() && section.value.types.is_some() {
            // 1C may open a reference so too.
            let is_reference = |one: &Type| matches!(one, Type::Metadata { .. });
            let may_open = section
                .value
                .types
                .as_deref()
                .is_some_and(|types| types.iter().any(is_reference));
            let message = format!(
                "{} is not a table or a tabular section; name its fields one by one",
                last.text
            );
            self.doubting(may_open || self.is_doubting, |checker| {
                checker.error(last.at, message)
            });
        }
        let rows = section
            .value
            .rows
            .clone()
            .unwrap_or_else(|| Rc::new(Table::open()));
        (section, rows)
    }
}

/// A standard field under its own name keeps its translation, which data paths may use.
pub fn aliased<'m>(column: Column<'m>, alias: Option<Name<'_>>) -> Column<'m> {
    let Some(alias) = alias else { return column };
    let other_name = if same(&column.name, alias.text) {
        column.other_name
    } else {
        column.is_called(alias.text).then_some(column.name)
    };
    Column {
        name: Cow::Owned(alias.text.to_owned()),
        other_name,
        ..column
    }
}

/// Names the columns that have no alias.
struct ColumnNames {
    taken: FxHashSet<String>,
    unnamed: &'static str,
    last_number: FxHashMap<String, u32>,
}

impl ColumnNames {
    fn unique<'m>(&mut self, column: Column<'m>) -> Column<'m> {
        if !column.name.is_empty() && self.taken.insert(fold(&column.name)) {
            return column;
        }
        let stem = if column.name.is_empty() {
            self.unnamed
        } else {
            &column.name
        };
        let number = self.last_number.entry(fold(stem)).or_default();
        loop {
            *number += 1;
            let name = format!("{stem}{number}");
            if self.taken.insert(fold(&name)) {
                return Column {
                    name: Cow::Owned(name),
                    other_name: None,
                    ..column
                };
            }
        }
    }
}
