//! The fields that the names in an expression refer to.

use std::borrow::Cow;

use super::Checker;
use super::scope::{Bound, Read, Scope};
use crate::language::tree::{Name, is_placeholder};
use crate::model::Kind;
use crate::model::name::{nearest, same};
use crate::resolve::members::{Member, Miss, member, names_in};
use crate::resolve::{Column, Presence, Table};

/// What a path starts with.
enum Start<'m> {
    /// A column of the table at `source`, which the first `used` names stand for.
    Field {
        column: Column<'m>,
        source: usize,
        used: usize,
    },
    /// A column of the select itself.
    Selected(Column<'m>),
    /// A table whose columns are not all known may have it, and this many names stand for it.
    Possible(usize),
    Ambiguous(Vec<String>),
    Missing,
}

impl<'m> Checker<'m> {
    pub(super) fn path(&mut self, path: &[Name<'_>]) -> Column<'m> {
        let joined = |names: &[Name<'_>]| Cow::Owned(names.iter().map(|name| name.text).collect());
        let (depth, start) = self.start(path);
        let (first, source, used) = match start {
            Start::Field {
                column,
                source,
                used,
            } => (column, Some(source), used),
            Start::Selected(column) => {
                self.scopes[depth]
                    .named_columns
                    .push(column.name.to_string());
                (column, None, 1)
            }
            Start::Possible(used) => {
                return Column {
                    name: joined(&path[used - 1..]),
                    ..Column::default()
                };
            }
            Start::Ambiguous(candidates) => {
                self.report(
                    path[0].at,
                    format!("several tables have the field {}; say which", path[0].text),
                    |_| candidates,
                );
                return Column {
                    name: joined(path),
                    ..Column::default()
                };
            }
            Start::Missing => {
                let field_at = self.report_missing(path);
                return Column {
                    name: joined(&path[field_at..]),
                    ..Column::default()
                };
            }
        };
        self.checked.used.extend(first.value.field);
        if source.is_some_and(|source| self.scopes[depth].sources[source].is_of_object) {
            self.note_place(path[used - 1], first.value.field);
        }
        // The fields of a section's owner are named as if they were the section's own.
        let is_owner = first
            .value
            .field
            .is_some_and(|field| field.kind == Kind::StandardAttribute && field.is_called("Ref"));
        let mut names = vec![first.name.to_string()];
        let is_in_section = first.value.rows.is_some();
        let last = self.dereference(first, &path[used..], &mut names);
        if let Some(source) = source {
            let scope = &mut self.scopes[depth];
            let is_aggregated = scope.is_in_aggregate;
            scope.reads.push(Read {
                at: path[0].at,
                source,
                names,
                starts_at_ref: is_owner,
                is_in_section,
                is_aggregated,
            });
        }
        if used == path.len() || is_owner && used + 1 == path.len() {
            last
        } else {
            Column {
                name: joined(&path[used - usize::from(!is_owner)..]),
                other_name: None,
                ..last
            }
        }
    }

    /// Looks from the innermost select outwards, and also returns the position of the scope that
    /// answered.
    fn start(&mut self, path: &[Name<'_>]) -> (usize, Start<'m>) {
        let is_alias = self
            .scopes
            .iter()
            .flat_map(|scope| &scope.sources)
            .any(|bound| bound.qualifies_field(path).is_some());
        if !is_alias {
            self.bring_in_table(path, path.len() - 1);
        }
        for (depth, scope) in self.scopes.iter().enumerate().rev() {
            if let Some(start) = start_in(scope, path) {
                return (depth, start);
            }
            let mut tables = scope
                .sources
                .iter()
                .map(|bound| &bound.table)
                .chain(&scope.columns);
            if !is_alias && tables.any(|table| table.is_open) {
                return (depth, Start::Possible(1));
            }
        }
        (
            0,
            if is_placeholder(path[0].text) {
                Start::Possible(1)
            } else {
                Start::Missing
            },
        )
    }

    /// Reports the name at fault, and returns where the field's own names start.
    fn report_missing(&mut self, path: &[Name<'_>]) -> usize {
        let sources = || self.scopes.iter().rev().flat_map(|scope| &scope.sources);
        let qualified = sources().find_map(|bound| Some((bound, bound.qualifies_field(path)?)));
        let field_at = qualified.map_or(0, |(_, used)| used);
        if !self.is_reporting() {
            return field_at;
        }
        let wrong = path[field_at];
        let is_qualified = qualified.is_some();
        let meant = sources()
            .filter(|bound| qualified.is_none_or(|(named, _)| std::ptr::eq(named, *bound)));
        let withheld = meant
            .flat_map(|bound| &bound.withheld)
            .find(|withheld| withheld.column.is_called(wrong.text));
        let is_last_name = |bound: &Bound<'m>| matches!(&bound.qualifier[..], [_, .., last] if same(last, wrong.text));
        // 1C may take the last part of a table's name for its alias.
        let may_be_alias = qualified.is_none() && path.len() > 1 && sources().any(is_last_name);
        let is_doubtful = may_be_alias || self.is_doubting && withheld.is_none();
        let (message, suggestions) = if let Some(withheld) = withheld {
            (format!("{} {}", wrong.text, withheld.why), Vec::new())
        } else if let Some((bound, _)) = qualified {
            (
                format!("{} has no field {}", bound.label, wrong.text),
                similar_columns(wrong.text, &bound.table),
            )
        } else {
            let named = sources().filter(|bound| !bound.qualifier.is_empty() && path.len() > 1);
            let aliases: Vec<_> = named.map(|bound| bound.qualifier.join(".")).collect();
            let mut suggestions = nearest(
                wrong.text,
                aliases.iter().map(|alias| (alias, alias.clone())),
            );
            suggestions
                .extend(sources().flat_map(|bound| similar_columns(wrong.text, &bound.table)));
            let what = if path.len() > 1 {
                "table or field"
            } else {
                "field"
            };
            (
                format!("there is no {what} {} here", wrong.text),
                if suggestions.is_empty() {
                    aliases
                } else {
                    suggestions
                },
            )
        };
        if is_qualified {
            self.wrong_names.push(wrong.at);
        }
        self.doubting(is_doubtful, |checker| {
            checker.report(wrong.at, message, |_| suggestions)
        });
        field_at
    }

    /// Follows `names` from `column`, and adds the name of each field on the way to `passed`.
    pub(super) fn dereference(
        &mut self,
        mut column: Column<'m>,
        names: &[Name<'_>],
        passed: &mut Vec<String>,
    ) -> Column<'m> {
        for name in names {
            let Some(found) = self.field_of(&column, *name) else {
                let last = names[names.len() - 1];
                return Column {
                    name: Cow::Owned(last.text.to_owned()),
                    ..Column::default()
                };
            };
            column = found;
            passed.push(column.name.to_string());
            self.checked.used.extend(column.value.field);
            self.note_place(*name, column.value.field);
        }
        column
    }

    fn field_of(&mut self, owner: &Column<'m>, name: Name<'_>) -> Option<Column<'m>> {
        if is_placeholder(name.text) {
            return None;
        }
        if let Some(rows) = &owner.value.rows {
            let found = rows.column(name.text).cloned();
            if found.is_none() && !rows.is_open {
                self.report_wrong_name(
                    name.at,
                    format!("{} has no field {}", owner.name, name.text),
                    |_| similar_columns(name.text, rows),
                );
            }
            return found;
        }
        match member(self.metadata, &owner.value, Member::Named(name.text)) {
            Ok(found) => Some(found),
            Err(miss) => {
                self.report_miss(owner, name, miss);
                None
            }
        }
    }

    fn report_miss(&mut self, owner: &Column<'m>, name: Name<'_>, miss: Miss<'m>) {
        let Miss::Absent(objects) = miss else { return };
        let message = match objects[..] {
            [] => format!(
                "{} is not a reference, so it has no field {}",
                if owner.name.is_empty() {
                    "this value"
                } else {
                    &owner.name
                },
                name.text
            ),
            [object] => format!("{} has no field {}", object.full_name, name.text),
            _ => format!(
                "none of the {} types of {} has a field {}",
                objects.len(),
                owner.name,
                name.text
            ),
        };
        if !objects.is_empty() {
            self.wrong_names.push(name.at);
        }
        self.report(name.at, message, |_| {
            nearest(
                name.text,
                names_in(&objects)
                    .into_iter()
                    .map(|known| (known.clone(), known)),
            )
        });
    }
}

/// `None` if this select has nothing of that name.
fn start_in<'m>(scope: &Scope<'m>, path: &[Name<'_>]) -> Option<Start<'m>> {
    let mut is_qualified = false;
    for (source, bound) in scope.sources.iter().enumerate() {
        let Some(used) = bound.qualifies_field(path) else {
            continue;
        };
        is_qualified = true;
        if let Some(column) = bound.table.column(path[used].text) {
            return Some(Start::Field {
                column: column.clone(),
                source,
                used: used + 1,
            });
        }
        if bound.table.is_open || is_placeholder(path[used].text) {
            return Some(Start::Possible(used + 1));
        }
    }
    let first = path[0].text;
    if let Some(column) = scope
        .columns
        .as_ref()
        .and_then(|columns| columns.column(first))
    {
        return Some(Start::Selected(column.clone()));
    }
    let mut having = Vec::new();
    for (source, bound) in scope.sources.iter().enumerate() {
        having.extend(bound.table.column(first).map(|column| (source, column)));
    }
    // A column that the platform may not have here makes no other ambiguous.
    having.sort_by_key(|(_, column)| column.presence == Presence::Doubtful);
    let certain = having
        .iter()
        .filter(|(_, column)| column.presence != Presence::Doubtful)
        .count();
    if certain > 1 && !scope.is_union {
        let spelled = |(source, column): &(usize, &Column<'m>)| {
            format!(
                "{}.{}",
                scope.sources[*source].qualifier.join("."),
                column.name
            )
        };
        return Some(Start::Ambiguous(having.iter().map(spelled).collect()));
    }
    match having.first() {
        Some(&(source, column)) => Some(Start::Field {
            column: column.clone(),
            source,
            used: 1,
        }),
        None => is_qualified.then_some(Start::Missing),
    }
}

fn similar_columns(name: &str, table: &Table<'_>) -> Vec<String> {
    nearest(
        name,
        table
            .certain()
            .map(|column| (&column.name, column.name.to_string())),
    )
}
