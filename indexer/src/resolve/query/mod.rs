//! Checking a query against the metadata: its names, the types of its columns, and what it uses.

mod constant;
mod expression;
mod function;
mod select;

use std::rc::Rc;

use super::{Column, Metadata, Table, Typed};
use crate::language::ast::{Name, Purpose, Statement};
use crate::language::{self, SyntaxError};
use crate::model::name::{nearest, same};
use crate::model::{Node, SchemaParameter};

/// Later findings mostly follow from the first ones, and each costs a search for suggestions.
const MAX_FINDINGS: usize = 50;

/// Something that is certainly wrong in a query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// A byte offset in the text.
    pub at: usize,
    pub message: String,
    pub suggestions: Vec<String>,
    /// It is about a temporary table, which a temporary-table manager may hold.
    pub is_temporary_table: bool,
}

#[derive(Default)]
pub struct Checked<'m> {
    /// The result of the last query that has one. `None` if there is none, or the text does not parse.
    pub result: Option<Table<'m>>,
    /// The fields that the last query names in `{...}` blocks.
    pub offers: Vec<(Purpose, Column<'m>)>,
    /// In the order of first use, typed by what each is compared with.
    pub parameters: Vec<(String, Typed<'m>)>,
    pub findings: Vec<Finding>,
    /// The tables and fields that it reads.
    pub used: Vec<&'m Node>,
}

/// `declared` gives the types of parameters.
pub fn check<'m>(metadata: &'m dyn Metadata, text: &str, declared: &'m [SchemaParameter]) -> Checked<'m> {
    let mut checker = Checker::new(metadata, declared);
    match language::parse(text) {
        Ok(statements) => statements.iter().for_each(|statement| checker.statement(statement)),
        Err(error) => {
            let SyntaxError { at, message } = *error;
            checker.checked.findings.push(Finding { at, message, suggestions: Vec::new(), is_temporary_table: false });
        }
    }
    checker.checked.findings.sort_by_key(|finding| finding.at);
    checker.checked.findings.dedup();
    checker.checked
}

/// The type of a data-composition expression over `fields`, as far as it is also a query expression.
pub fn type_of_expression<'m>(
    metadata: &'m dyn Metadata,
    text: &str,
    fields: Table<'m>,
    declared: &'m [SchemaParameter],
) -> Typed<'m> {
    let Ok(expression) = language::parse_expression(text) else { return Typed::default() };
    let mut checker = Checker::new(metadata, declared);
    checker.is_quiet = true;
    checker.scopes.push(Scope::of(Rc::new(fields)));
    checker.value(&expression).value
}

/// A table as one select sees it.
struct Bound<'m> {
    /// Its alias; without one, its whole name.
    qualifier: Vec<String>,
    /// How a message names it.
    label: String,
    table: Rc<Table<'m>>,
}

#[derive(Default)]
struct Scope<'m> {
    sources: Vec<Bound<'m>>,
    /// The select's own columns, in the clauses that may name them.
    columns: Option<Rc<Table<'m>>>,
}

impl<'m> Scope<'m> {
    fn of(table: Rc<Table<'m>>) -> Scope<'m> {
        Scope { sources: vec![Bound { qualifier: Vec::new(), label: "this table".to_owned(), table }], columns: None }
    }
}

struct Checker<'m> {
    metadata: &'m dyn Metadata,
    declared: &'m [SchemaParameter],
    temporary: Vec<(String, Rc<Table<'m>>)>,
    /// The innermost last.
    scopes: Vec<Scope<'m>>,
    /// Set where a name that is not known proves no mistake.
    is_quiet: bool,
    checked: Checked<'m>,
}

impl<'m> Checker<'m> {
    fn new(metadata: &'m dyn Metadata, declared: &'m [SchemaParameter]) -> Checker<'m> {
        Checker { metadata, declared, temporary: Vec::new(), scopes: Vec::new(), is_quiet: false, checked: Checked::default() }
    }

    fn statement(&mut self, statement: &Statement<'_>) {
        let query = match statement {
            Statement::Query(query) => query,
            Statement::Drop(name) => {
                self.temporary_table(*name);
                return self.temporary.retain(|(known, _)| !same(known, name.text));
            }
        };
        let earlier_offers = std::mem::take(&mut self.checked.offers);
        let table = self.query(query);
        if let Some(name) = query.selects[0].into {
            if self.temporary.iter().any(|(known, _)| same(known, name.text)) {
                self.report(
                    name.at,
                    format!("the temporary table {} already exists; drop it first, or choose another name", name.text),
                    |_| Vec::new(),
                );
            }
            self.temporary.push((name.text.to_owned(), Rc::new(table)));
        } else if let Some(name) = query.selects[0].add_to {
            self.temporary_table(name);
        } else {
            self.checked.result = Some(table);
        }
        // A filter that an earlier query of the batch offers is the user's too.
        self.checked.offers.extend(earlier_offers.into_iter().filter(|(purpose, _)| *purpose == Purpose::Filter));
    }

    fn temporary_table(&mut self, name: Name<'_>) -> Rc<Table<'m>> {
        if let Some((_, table)) = self.temporary.iter().rfind(|(known, _)| same(known, name.text)) {
            return table.clone();
        }
        if !name.text.starts_with('#') {
            let message = format!(
                "there is no table {}: no earlier query of this text creates it, and an object's table starts with its kind",
                name.text
            );
            let earlier = self.checked.findings.len();
            self.report(name.at, message, |checker| {
                let mut suggestions = nearest(name.text, checker.temporary.iter().map(|(known, _)| (known, known.clone())));
                suggestions.extend(super::tables::objects_called(checker.metadata, name.text));
                suggestions
            });
            self.checked.findings[earlier..].iter_mut().for_each(|finding| finding.is_temporary_table = true);
        }
        Rc::new(Table::open())
    }

    fn is_reporting(&self) -> bool {
        !self.is_quiet && self.checked.findings.len() < MAX_FINDINGS
    }

    fn report(&mut self, at: usize, message: String, suggest: impl FnOnce(&Self) -> Vec<String>) {
        if self.is_reporting() {
            let suggestions = suggest(self);
            self.checked.findings.push(Finding { at, message, suggestions, is_temporary_table: false });
        }
    }

    fn quietly<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let was_quiet = std::mem::replace(&mut self.is_quiet, true);
        let checked = check(self);
        self.is_quiet = was_quiet;
        checked
    }

    fn within<T>(&mut self, scope: Scope<'m>, check: impl FnOnce(&mut Self) -> T) -> (T, Scope<'m>) {
        self.scopes.push(scope);
        let checked = check(self);
        (checked, self.scopes.pop().unwrap_or_default())
    }
}
