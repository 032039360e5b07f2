//! The types of expressions, and the fields that their names refer to.

use std::borrow::Cow;

use super::{Bound, Checker};
use crate::language::ast::{CastType, Expression, Name};
use crate::model::name::{nearest, same};
use crate::model::{Kind, Type};
use crate::resolve::members::{Member, Miss, member, names_in};
use crate::resolve::{Column, MetadataExt, Table, Typed};

impl Bound<'_> {
    /// How many of the path's first names stand for this table.
    pub(super) fn qualifies(&self, path: &[Name<'_>]) -> Option<usize> {
        let start = path.get(..self.qualifier.len()).filter(|start| !start.is_empty())?;
        start.iter().zip(&self.qualifier).all(|(name, known)| same(name.text, known)).then_some(start.len())
    }
}

/// The column that a path starts with, and how many names that takes.
enum Start<'m> {
    Column(Column<'m>, usize),
    /// A table whose columns are not all known may have it.
    Possible(usize),
    Ambiguous(Vec<String>),
    Missing,
}

impl<'m> Checker<'m> {
    /// The expression as a column. Only a path gives it a name.
    pub(super) fn value(&mut self, expression: &Expression<'_>) -> Column<'m> {
        let boolean = || Typed::of(Type::Boolean);
        let value = match expression {
            Expression::Path(path) => return self.path(path),
            Expression::Literal(literal) => Typed::of(literal.clone()),
            Expression::Parameter(name) => self.parameter(*name),
            Expression::Logic(operands) => {
                self.values(operands);
                boolean()
            }
            Expression::Comparison(operands) => {
                let values = self.values(operands);
                if let Some(known) = values.iter().find(|value| value.field.is_some()) {
                    operands.iter().for_each(|operand| self.infer(operand, known));
                }
                boolean()
            }
            Expression::Arithmetic { operands, is_only_sum } => {
                let values = self.values(operands);
                self.arithmetic(&values, *is_only_sum)
            }
            Expression::Case { conditions, results } => {
                self.values(conditions);
                Typed { field: None, ..Typed::union(self.values(results)) }
            }
            Expression::Call(name, arguments) => self.call(name, arguments),
            Expression::Cast(value, target) => {
                self.value(value);
                match target {
                    CastType::Primitive(primitive) => Typed::of(primitive.clone()),
                    CastType::Reference(path) => self.reference_type(path),
                }
            }
            Expression::Value(path) => self.constant(path),
            Expression::Type(path) => self.type_literal(path),
            Expression::Refs(value, path) => {
                self.value(value);
                self.reference_type(path);
                boolean()
            }
            Expression::Members(owner, names) => {
                let owner = self.value(owner);
                self.dereference(owner, names).value
            }
            Expression::Tuple(operands) => {
                self.values(operands);
                Typed::default()
            }
            Expression::Query(query) => {
                self.query(query).columns.into_iter().next().map(|column| column.value).unwrap_or_default()
            }
            Expression::Star => Typed::default(),
        };
        Column { value, ..Column::default() }
    }

    pub(super) fn values(&mut self, expressions: &[Expression<'_>]) -> Vec<Typed<'m>> {
        expressions.iter().map(|expression| self.value(expression).value).collect()
    }

    /// `+` joins strings and adds numbers; every other operator takes numbers.
    fn arithmetic(&self, values: &[Typed<'m>], is_only_sum: bool) -> Typed<'m> {
        let only = |is_it: fn(&Type) -> bool| values.iter().any(|value| self.has_only(value, is_it));
        if is_only_sum && only(|one| matches!(one, Type::String { .. })) {
            let length = |value: &Typed<'m>| match self.metadata.expand(value.types.as_deref()?).iter().as_slice() {
                [Type::String { length: length @ 1.., .. }] => Some(*length),
                _ => None,
            };
            Typed::of(Type::String {
                length: values.iter().try_fold(0u32, |sum, value| sum.checked_add(length(value)?)).unwrap_or(0),
                fixed: false,
            })
        } else if !is_only_sum || only(|one| matches!(one, Type::Number { .. })) {
            Typed::of(Type::ANY_NUMBER)
        } else {
            Typed::default()
        }
    }

    /// Whether the value's types are known, and all are such.
    pub(super) fn has_only(&self, value: &Typed<'m>, is_such: fn(&Type) -> bool) -> bool {
        !value.is_partial
            && value.types.as_deref().is_some_and(|types| !types.is_empty() && self.metadata.expand(types).iter().all(is_such))
    }

    pub(super) fn parameter(&mut self, name: Name<'_>) -> Typed<'m> {
        if self.checked.parameters.iter().all(|(known, _)| !same(known, name.text)) {
            self.checked.parameters.push((name.text.to_owned(), Typed::default()));
        }
        let declared = self.declared.iter().find(|parameter| same(&parameter.name, name.text) && !parameter.types.is_empty());
        Typed { types: declared.map(|parameter| Cow::Borrowed(&parameter.types)), ..Typed::default() }
    }

    /// If `expression` is a parameter, notes that it is used as a value like `like`.
    pub(super) fn infer(&mut self, expression: &Expression<'_>, like: &Typed<'m>) {
        let Expression::Parameter(name) = expression else { return };
        self.parameter(*name);
        if let Some((_, value)) =
            self.checked.parameters.iter_mut().find(|(known, value)| same(known, name.text) && value.types.is_none())
        {
            value.types.clone_from(&like.types);
        }
    }

    pub(super) fn path(&mut self, path: &[Name<'_>]) -> Column<'m> {
        let joined = |names: &[Name<'_>]| Cow::Owned(names.iter().map(|name| name.text).collect());
        let (first, used) = match self.start(path) {
            Start::Column(column, used) => (column, used),
            Start::Possible(used) => return Column { name: joined(&path[used - 1..]), ..Column::default() },
            Start::Ambiguous(candidates) => {
                self.report(path[0].at, format!("several tables have the field {}; say which", path[0].text), |_| candidates);
                return Column { name: joined(path), ..Column::default() };
            }
            Start::Missing => {
                let field_at = self.report_missing(path);
                return Column { name: joined(&path[field_at..]), ..Column::default() };
            }
        };
        self.checked.used.extend(first.value.field);
        if used == path.len() {
            return first;
        }
        // The fields of a section's owner are named as if they were the section's own.
        let is_owner = first.value.field.is_some_and(|field| field.kind == Kind::StandardAttribute && field.is_called("Ref"));
        let last = self.dereference(first, &path[used..]);
        if is_owner && used + 1 == path.len() {
            last
        } else {
            Column { name: joined(&path[used - usize::from(!is_owner)..]), other_name: None, ..last }
        }
    }

    fn start(&self, path: &[Name<'_>]) -> Start<'m> {
        let first = path[0].text;
        for scope in self.scopes.iter().rev() {
            let mut qualified = scope
                .sources
                .iter()
                .filter_map(|bound| Some((bound, bound.qualifies(path).filter(|&used| used < path.len())?)))
                .peekable();
            let is_qualified = qualified.peek().is_some();
            for (bound, used) in qualified {
                match bound.table.column(path[used].text) {
                    Some(column) => return Start::Column(column.clone(), used + 1),
                    None if bound.table.is_open => return Start::Possible(used + 1),
                    None => {}
                }
            }
            if let Some(column) = scope.columns.as_ref().and_then(|columns| columns.column(first)) {
                return Start::Column(column.clone(), 1);
            }
            let having: Vec<_> = scope.sources.iter().filter_map(|bound| Some((bound, bound.table.column(first)?))).collect();
            match having[..] {
                [(_, column)] => return Start::Column(column.clone(), 1),
                [] if is_qualified => return Start::Missing,
                [] => {}
                _ => {
                    return Start::Ambiguous(
                        having.iter().map(|(bound, column)| format!("{}.{}", bound.qualifier.join("."), column.name)).collect(),
                    );
                }
            }
        }
        let tables = self.scopes.iter().flat_map(|scope| scope.sources.iter().map(|bound| &bound.table).chain(&scope.columns));
        if tables.into_iter().any(|table| table.is_open) { Start::Possible(1) } else { Start::Missing }
    }

    /// Reports the name at fault, and returns where the field's own names start.
    fn report_missing(&mut self, path: &[Name<'_>]) -> usize {
        let sources = || self.scopes.iter().rev().flat_map(|scope| &scope.sources);
        let qualified = sources().find_map(|bound| Some((bound, bound.qualifies(path).filter(|&used| used < path.len())?)));
        let field_at = qualified.map_or(0, |(_, used)| used);
        if !self.is_reporting() {
            return field_at;
        }
        let wrong = path[field_at];
        let (message, suggestions) = match qualified {
            Some((bound, _)) => {
                (format!("{} has no field {}", bound.label, wrong.text), similar_columns(wrong.text, &bound.table))
            }
            None => {
                let aliases = sources()
                    .filter(|bound| !bound.qualifier.is_empty() && path.len() > 1)
                    .map(|bound| bound.qualifier.join("."));
                let aliases: Vec<_> = aliases.collect();
                let mut suggestions = nearest(wrong.text, aliases.iter().map(|alias| (alias, alias.clone())));
                suggestions.extend(sources().flat_map(|bound| similar_columns(wrong.text, &bound.table)));
                let what = if path.len() > 1 { "table or field" } else { "field" };
                (format!("there is no {what} {} here", wrong.text), if suggestions.is_empty() { aliases } else { suggestions })
            }
        };
        self.report(wrong.at, message, |_| suggestions);
        field_at
    }

    fn dereference(&mut self, mut column: Column<'m>, names: &[Name<'_>]) -> Column<'m> {
        for name in names {
            let in_rows = column.value.rows.as_ref().map(|rows| rows.column(name.text).cloned().ok_or_else(|| rows.clone()));
            column = match in_rows {
                Some(Ok(found)) => found,
                Some(Err(rows)) => {
                    if !rows.is_open {
                        self.report(name.at, format!("{} has no field {}", column.name, name.text), |_| {
                            similar_columns(name.text, &rows)
                        });
                    }
                    return unknown(names);
                }
                None => match member(self.metadata, &column.value, Member::Named(name.text)) {
                    Ok(found) => found,
                    Err(miss) => {
                        self.report_miss(&column, *name, miss);
                        return unknown(names);
                    }
                },
            };
            self.checked.used.extend(column.value.field);
        }
        column
    }

    fn report_miss(&mut self, owner: &Column<'m>, name: Name<'_>, miss: Miss<'m>) {
        let Miss::Absent(objects) = miss else { return };
        let message = match objects[..] {
            [] => format!(
                "{} is not a reference, so it has no field {}",
                if owner.name.is_empty() { "this value" } else { &owner.name },
                name.text
            ),
            [object] => format!("{} has no field {}", object.full_name, name.text),
            _ => format!("none of the {} types of {} has a field {}", objects.len(), owner.name, name.text),
        };
        self.report(name.at, message, |_| nearest(name.text, names_in(&objects).into_iter().map(|known| (known.clone(), known))));
    }
}

fn unknown<'m>(names: &[Name<'_>]) -> Column<'m> {
    Column { name: Cow::Owned(names.last().map_or("", |name| name.text).to_owned()), ..Column::default() }
}

fn similar_columns(name: &str, table: &Table<'_>) -> Vec<String> {
    nearest(name, table.certain().map(|column| (&column.name, column.name.to_string())))
}
