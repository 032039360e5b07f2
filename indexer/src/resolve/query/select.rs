//! Selects, their sources, and the names of their columns.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Bound, Checker, Scope};
use crate::language::ast::{self, Argument, Content, Expression, Item, Name, Offer, Query, Select};
use crate::model::name::{fold, is_either, same};
use crate::model::{Kind, Type};
use crate::resolve::members::nested;
use crate::resolve::tables::{self, Named, Periodicity, VirtualTable};
use crate::resolve::{Column, Presence, Table, Typed};

/// A select of `*` over many tables, again and again, could otherwise grow without bound.
const MAX_COLUMNS: usize = 10_000;

impl<'m> Checker<'m> {
    /// Names come from the first branch of a union, and types from all of them.
    pub(super) fn query(&mut self, query: &Query<'_>) -> Table<'m> {
        let (mut result, mut scope) = self.select(&query.selects[0], true);
        if query.selects.len() > 1 {
            let mut branches: Vec<Vec<Typed<'m>>> = result.columns.iter().map(|column| vec![column.value.clone()]).collect();
            for select in &query.selects[1..] {
                let (branch, branch_scope) = self.select(select, false);
                if branch.columns.len() != result.columns.len() && !branch.is_open && !result.is_open {
                    let message = format!(
                        "this branch of the union has {} columns and the first has {}",
                        branch.columns.len(),
                        result.columns.len()
                    );
                    self.report(select.at, message, |_| Vec::new());
                }
                branches.iter_mut().zip(branch.columns).for_each(|(values, column)| values.push(column.value));
                scope.sources.extend(branch_scope.sources);
            }
            result.columns.iter_mut().zip(branches).for_each(|(column, values)| column.value = Typed::union(values));
        }
        if !query.ordering.is_empty() {
            scope.columns = Some(Rc::new(result.clone()));
            self.within(scope, |checker| query.ordering.iter().for_each(|expression| drop(checker.value(expression))));
        }
        result
    }

    fn select(&mut self, select: &Select<'_>, gives_names: bool) -> (Table<'m>, Scope<'m>) {
        let mut scope = Scope::default();
        for source in &select.sources {
            if let Some(alias) = source.alias.filter(|alias| {
                scope.sources.iter().any(|bound| matches!(&bound.qualifier[..], [known] if same(known, alias.text)))
            }) {
                self.report(alias.at, format!("two tables are called {}; give one another alias", alias.text), |_| Vec::new());
            }
            let bound = self.source(source);
            scope.sources.push(bound);
        }
        self.within(scope, |checker| {
            let result = checker.items(&select.items, gives_names);
            select.conditions.iter().for_each(|condition| drop(checker.value(condition)));
            if !select.grouping.is_empty() || !select.offers.is_empty() {
                checker.see_columns(Some(Rc::new(result.clone())));
                select.grouping.iter().for_each(|expression| drop(checker.value(expression)));
                checker.offer(&select.offers);
            }
            result
        })
    }

    fn see_columns(&mut self, columns: Option<Rc<Table<'m>>>) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.columns = columns;
        }
    }

    fn offer(&mut self, offers: &[Offer<'_>]) {
        for Offer { purpose, expression, alias } in offers {
            let column = self.value(expression);
            let column = self.aliased(column, *alias);
            if !column.name.is_empty() {
                self.checked.offers.push((*purpose, column));
            }
        }
    }

    fn source(&mut self, source: &ast::Source<'_>) -> Bound<'m> {
        let (name, table): (Vec<&str>, _) = match &source.table {
            ast::Table::Query(query) => (Vec::new(), Rc::new(self.query(query))),
            ast::Table::Parameter(name) => {
                self.parameter(*name);
                (vec![name.text], Rc::new(Table::open()))
            }
            ast::Table::Named(path, arguments) => {
                (path.iter().map(|name| name.text).collect(), self.named_table(path, arguments))
            }
        };
        let label =
            if name.is_empty() { source.alias.map_or("the nested query", |alias| alias.text).to_owned() } else { name.join(".") };
        Bound {
            qualifier: source.alias.map_or(name, |alias| vec![alias.text]).into_iter().map(str::to_owned).collect(),
            label,
            table,
        }
    }

    fn named_table(&mut self, path: &[Name<'_>], arguments: &[Argument<'_>]) -> Rc<Table<'m>> {
        if let [name] = path
            && !is_either(name.text, "Константы", "Constants")
        {
            return self.temporary_table(*name);
        }
        let Some(named) = self.find_table(path) else { return Rc::new(Table::open()) };
        if named.virtual_table.is_none()
            && !arguments.is_empty()
            && named.node.is_none_or(|node| node.kind != Kind::FilterCriterion)
        {
            self.report(
                path[path.len() - 1].at,
                "only a virtual table takes arguments; move the condition to ГДЕ (WHERE)".to_owned(),
                |_| Vec::new(),
            );
        }
        let position = named.virtual_table.and_then(VirtualTable::periodicity_argument);
        let periodicity =
            position.and_then(|at| arguments.get(at)).map(|argument| self.periodicity(argument)).unwrap_or_default();
        let table = Rc::new(named.table(self.metadata, periodicity));
        let label = path.iter().map(|name| name.text).collect::<Vec<_>>().join(".");
        let scope = Scope { sources: vec![Bound { qualifier: Vec::new(), label, table: table.clone() }], columns: None };
        self.within(scope, |checker| {
            arguments
                .iter()
                .enumerate()
                .filter(|(at, _)| Some(*at) != position)
                .for_each(|(at, argument)| checker.argument(&named, at, argument))
        });
        table
    }

    pub(super) fn find_table(&mut self, path: &[Name<'_>]) -> Option<Named<'m>> {
        // A search for suggestions that nobody will see is not worth its time.
        if self.checked.findings.len() >= super::MAX_FINDINGS {
            return None;
        }
        match tables::find(self.metadata, &path.iter().map(|name| name.text).collect::<Vec<_>>()) {
            Ok(named) => {
                self.checked.used.extend(named.node);
                return Some(named);
            }
            Err(unknown) if unknown.is_possible => {}
            Err(unknown) => self.report(path[unknown.segment].at, unknown.message, |_| unknown.suggestions),
        }
        None
    }

    fn periodicity(&mut self, argument: &Argument<'_>) -> Periodicity {
        self.quietly(|checker| argument.offers.iter().for_each(|offer| drop(checker.value(&offer.expression))));
        match &argument.expression {
            Some(Expression::Path(path)) => Periodicity::named(path[0].text).unwrap_or_else(|| {
                let message = format!(
                    "{} is no periodicity; the third argument is Период, Регистратор, Запись, Авто, День, Месяц or the like",
                    path[0].text
                );
                self.report(path[0].at, message, |_| Vec::new());
                Periodicity::Auto
            }),
            Some(other) => {
                self.quietly(|checker| checker.value(other));
                Periodicity::Auto
            }
            None if argument.offers.is_empty() => Periodicity::Whole,
            None => Periodicity::Auto,
        }
    }

    fn argument(&mut self, named: &Named<'m>, position: usize, argument: &Argument<'_>) {
        let is_period = named.virtual_table.is_some_and(|table| position < table.period_arguments());
        for expression in
            argument.expression.iter().chain(argument.offers.iter().map(|offer| &offer.expression)).filter(|_| is_period)
        {
            self.infer(expression, &Typed::of(Type::DATE_TIME));
        }
        // This one is a word that says how periods are filled in, and no field.
        let is_fill_method = named.virtual_table == Some(VirtualTable::BalanceAndTurnovers) && position == 3;
        // The conditions of accounting and calculation tables may name fields that their results do not have.
        let is_loose = is_fill_method
            || named.node.is_some_and(|node| matches!(node.kind, Kind::AccountingRegister | Kind::CalculationRegister));
        let check = |checker: &mut Self| {
            argument.expression.iter().for_each(|expression| drop(checker.value(expression)));
            checker.offer(&argument.offers);
        };
        if is_loose { self.quietly(check) } else { check(self) }
    }

    fn items(&mut self, items: &[Item<'_>], gives_names: bool) -> Table<'m> {
        let mut result = Table::default();
        let mut aliases = FxHashSet::default();
        for alias in items.iter().filter_map(|item| item.alias) {
            if !aliases.insert(fold(alias.text)) && gives_names {
                self.report(alias.at, format!("two columns are called {}; give one another alias", alias.text), |_| Vec::new());
            }
        }
        let mut names = ColumnNames {
            taken: aliases,
            unnamed: self.metadata.script().pick("Поле", "Field"),
            last_number: Default::default(),
        };
        for item in items {
            for column in self.item(item, &mut result.is_open) {
                if result.columns.len() >= MAX_COLUMNS {
                    result.is_open = true;
                    return result;
                }
                result.columns.push(if item.alias.is_some() { self.aliased(column, item.alias) } else { names.unique(column) });
            }
        }
        result
    }

    fn item(&mut self, item: &Item<'_>, is_open: &mut bool) -> Vec<Column<'m>> {
        let stored = |table: &Table<'m>| {
            table.columns.iter().filter(|column| column.presence == Presence::Stored).cloned().collect::<Vec<_>>()
        };
        let column = match &item.content {
            Content::Expression(expression) => self.value(expression),
            Content::EmptyTable(names) => {
                let columns =
                    names.iter().map(|name| Column { name: Cow::Owned(name.text.to_owned()), ..Column::default() }).collect();
                Column { value: nested(Typed::default(), Table { columns, is_open: false }), ..Column::default() }
            }
            Content::Star(path, at) => {
                let is_meant = |bound: &&Bound<'m>| path.as_ref().is_none_or(|path| bound.qualifies(path) == Some(path.len()));
                let tables: Vec<_> = self
                    .scopes
                    .last()
                    .into_iter()
                    .flat_map(|scope| &scope.sources)
                    .filter(is_meant)
                    .map(|bound| bound.table.clone())
                    .collect();
                match path {
                    Some(path) if tables.is_empty() => self.section(path).0,
                    _ => {
                        if tables.is_empty() {
                            self.report(*at, "`*` needs a table; add ИЗ (FROM)".to_owned(), |_| Vec::new());
                        }
                        *is_open |= tables.iter().any(|table| table.is_open);
                        return tables.iter().flat_map(|table| stored(table)).take(MAX_COLUMNS + 1).collect();
                    }
                }
            }
            Content::Nested(path, items) => {
                let (section, rows) = self.section(path);
                let (rows, _) = self.within(Scope::of(rows), |checker| checker.items(items, true));
                Column { value: nested(section.value, rows), ..section }
            }
        };
        vec![Column { presence: Presence::Stored, ..column }]
    }

    fn section(&mut self, path: &[Name<'_>]) -> (Column<'m>, Rc<Table<'m>>) {
        let section = self.path(path);
        let last = path[path.len() - 1];
        if section.value.rows.is_none() && section.value.types.is_some() {
            self.report(
                last.at,
                format!("{} is not a table or a tabular section; name its fields one by one", last.text),
                |_| Vec::new(),
            );
        }
        let rows = section.value.rows.clone().unwrap_or_else(|| Rc::new(Table::open()));
        (section, rows)
    }

    /// A standard field under its own name keeps its translation, which data paths may use.
    fn aliased(&self, column: Column<'m>, alias: Option<Name<'_>>) -> Column<'m> {
        let Some(alias) = alias else { return column };
        let other_name =
            if same(&column.name, alias.text) { column.other_name } else { column.is_called(alias.text).then_some(column.name) };
        Column { name: Cow::Owned(alias.text.to_owned()), other_name, ..column }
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
        let stem = if column.name.is_empty() { self.unnamed } else { &column.name };
        let number = self.last_number.entry(fold(stem)).or_default();
        loop {
            *number += 1;
            let name = format!("{stem}{number}");
            if self.taken.insert(fold(&name)) {
                return Column { name: Cow::Owned(name), other_name: None, ..column };
            }
        }
    }
}
