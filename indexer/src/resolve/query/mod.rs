//! Checking a query against the metadata: its names, the types of its columns, and what it uses.

mod columns;
mod constant;
mod expression;
mod function;
mod grouping;
mod in_module;
mod names;
mod operands;
mod scope;
mod select;
mod source;
mod tail;

use std::ops::Range;
use std::rc::Rc;

pub use self::in_module::{Named, named_in};
pub(crate) use self::in_module::{PLACEHOLDER, QueryResult, check_in_module};
use self::scope::{Bound, Clause, Place, Scope};
use super::{Column, Metadata, Table, Typed};
use crate::language;
use crate::language::tree::{Name, Purpose, Source, Statement, is_placeholder};
use crate::language::{Batch, SyntaxError, tree};
use crate::model::name::{nearest, same};
use crate::model::{Node, SchemaParameter};

/// Later findings mostly follow from the first ones, and each costs a search for suggestions.
const MAX_FINDINGS: usize = 50;

/// A column whose name follows from the fields that it reads.
#[derive(Clone, Debug)]
pub struct UnaliasedColumn {
    pub path: Range<usize>,
    pub name: String,
}

/// Something that is wrong in a query.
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
    /// The result of the last query that has one. `None` if there is none, or the text does not
    /// parse.
    pub result: Option<Table<'m>>,
    /// The fields that the last query names in `{...}` blocks.
    pub offers: Vec<(Purpose, Column<'m>)>,
    /// In the order of first use, typed by what each is compared with.
    pub parameters: Vec<(String, Typed<'m>)>,
    /// What is certainly wrong.
    pub findings: Vec<Finding>,
    /// The tables and fields that it reads.
    pub used: Vec<&'m Node>,
    /// What looks wrong, though 1C may accept it.
    pub warnings: Vec<Finding>,
}

/// `declared` gives the types of parameters.
pub fn check<'m>(
    metadata: &'m dyn Metadata,
    text: &str,
    declared: &'m [SchemaParameter],
) -> Checked<'m> {
    let mut checker = Checker::new(metadata, declared);
    match language::read_batch(text) {
        Ok(Batch { statements, doubts }) => {
            for doubt in doubts {
                checker.warn(doubt.at, doubt.message);
            }
            checker.may_lack_kind = may_lack_kind(&statements);
            for statement in &statements {
                checker.statement(statement);
            }
        }
        Err(error) => {
            let SyntaxError { at, message } = *error;
            checker.checked.findings.push(Finding {
                at,
                message,
                suggestions: Vec::new(),
                is_temporary_table: false,
            });
        }
    }
    for findings in [&mut checker.checked.findings, &mut checker.checked.warnings] {
        findings.sort_by_key(|finding| finding.at);
        findings.dedup();
    }
    checker.checked
}

/// The type of a data-composition expression over `fields`, as far as it is also a query
/// expression.
pub fn type_of_expression<'m>(
    metadata: &'m dyn Metadata,
    text: &str,
    fields: Table<'m>,
    declared: &'m [SchemaParameter],
) -> Typed<'m> {
    let Ok(expression) = language::read_expression(text) else {
        return Typed::default();
    };
    let mut checker = Checker::new(metadata, declared);
    checker.is_quiet = true;
    checker.scopes.push(Scope::of(
        Bound::bare("this table".to_owned(), Rc::new(fields)),
        Clause::Composition,
    ));
    checker.value(&expression).value
}

/// Whether a table that is called after an object is more likely that object, less its kind, than a
/// temporary table.
///
/// It is so if it is the text's only table, unless it has its own name for an alias, which the
/// query builder writes.
fn may_lack_kind(statements: &[Statement<'_>]) -> bool {
    let [Statement::Query(query)] = statements else {
        return false;
    };
    let [select] = &query.selects[..] else {
        return false;
    };
    let [
        Source {
            table: tree::Table::Named(path, _),
            alias,
        },
    ] = &select.sources[..]
    else {
        return false;
    };
    select.into.is_none() && alias.is_none_or(|alias| !same(alias.text, path[0].text))
}

struct Checker<'m> {
    metadata: &'m dyn Metadata,
    declared: &'m [SchemaParameter],
    temporary: Vec<(String, Rc<Table<'m>>)>,
    dropped: Vec<String>,
    /// See `may_lack_kind`.
    may_lack_kind: bool,
    /// The innermost last.
    scopes: Vec<Scope<'m>>,
    /// Set where a name that is not known proves no mistake.
    is_quiet: bool,
    /// Working vendor reports name fields that do not exist in `{...}` blocks, so a mistake there
    /// is a warning.
    is_in_braces: bool,
    /// Set where 1C's rule is not confirmed, so a mistake is a warning.
    is_doubting: bool,
    /// The text is from module code, where other texts make temporary tables for it.
    is_in_module: bool,
    /// The tables, fields and values that are named, each with its offset.
    places: Vec<(usize, &'m Node)>,
    unaliased: Vec<UnaliasedColumn>,
    /// The offsets of the findings that are about a missing table, field or value.
    wrong_names: Vec<usize>,
    checked: Checked<'m>,
}

impl<'m> Checker<'m> {
    fn new(metadata: &'m dyn Metadata, declared: &'m [SchemaParameter]) -> Checker<'m> {
        Checker {
            metadata,
            declared,
            temporary: Vec::new(),
            dropped: Vec::new(),
            may_lack_kind: false,
            scopes: Vec::new(),
            is_quiet: false,
            is_in_braces: false,
            is_doubting: false,
            is_in_module: false,
            places: Vec::new(),
            unaliased: Vec::new(),
            wrong_names: Vec::new(),
            checked: Checked::default(),
        }
    }

    fn statement(&mut self, statement: &Statement<'_>) {
        let query = match statement {
            Statement::Query(query) => query,
            Statement::Drop(name) => {
                self.temporary_table(*name);
                self.dropped.push(name.text.to_owned());
                return self.temporary.retain(|(known, _)| !same(known, name.text));
            }
        };
        let earlier_offers = std::mem::take(&mut self.checked.offers);
        let table = self.query(query, Place::Batch);
        if let Some(name) = query.selects[0].into {
            if self
                .temporary
                .iter()
                .any(|(known, _)| same(known, name.text))
            {
                self.error(
                    name.at,
                    format!(
                        "the temporary table {} already exists; drop it first, or choose another \
                         name",
                        name.text
                    ),
                );
            }
            self.temporary.push((name.text.to_owned(), Rc::new(table)));
        } else if let Some(name) = query.selects[0].add_to {
            self.temporary_table(name);
        } else {
            self.checked.result = Some(table);
        }
        // A filter that an earlier query of the batch offers is the user's too.
        self.checked.offers.extend(
            earlier_offers
                .into_iter()
                .filter(|(purpose, _)| *purpose == Purpose::Filter),
        );
    }

    fn temporary_table(&mut self, name: Name<'_>) -> Rc<Table<'m>> {
        if let Some((_, table)) = self
            .temporary
            .iter()
            .rfind(|(known, _)| same(known, name.text))
        {
            return table.clone();
        }
        if !is_placeholder(name.text) && self.is_reporting() && !self.is_in_module {
            self.report_missing_table(name);
        }
        Rc::new(Table::open())
    }

    fn report_missing_table(&mut self, name: Name<'_>) {
        let objects = super::tables::objects_called(self.metadata, name.text);
        let lacks_kind = !objects.is_empty() && self.may_lack_kind && self.scopes.is_empty();
        let (findings, cause) = if self.dropped.iter().any(|dropped| same(dropped, name.text)) {
            (&mut self.checked.findings, "this text has dropped it")
        } else if lacks_kind {
            (
                &mut self.checked.findings,
                "this text creates none, and an object's table starts with its kind",
            )
        } else {
            (
                &mut self.checked.warnings,
                "no earlier query of this text creates it, so a temporary-table manager must hold \
                 it",
            )
        };
        if findings.len() >= MAX_FINDINGS {
            return;
        }
        let mut suggestions = nearest(
            name.text,
            self.temporary
                .iter()
                .map(|(known, _)| (known, known.clone())),
        );
        suggestions.extend(objects);
        let message = format!("there is no table {}: {cause}", name.text);
        findings.push(Finding {
            at: name.at,
            message,
            suggestions,
            is_temporary_table: true,
        });
    }

    fn is_reporting(&self) -> bool {
        let earlier = if self.is_in_braces || self.is_doubting {
            &self.checked.warnings
        } else {
            &self.checked.findings
        };
        !self.is_quiet && earlier.len() < MAX_FINDINGS
    }

    fn report(&mut self, at: usize, message: String, suggest: impl FnOnce(&Self) -> Vec<String>) {
        if self.is_reporting() {
            let suggestions = suggest(self);
            let findings = if self.is_in_braces || self.is_doubting {
                &mut self.checked.warnings
            } else {
                &mut self.checked.findings
            };
            findings.push(Finding {
                at,
                message,
                suggestions,
                is_temporary_table: false,
            });
        }
    }

    fn report_wrong_name(
        &mut self,
        at: usize,
        message: String,
        suggest: impl FnOnce(&Self) -> Vec<String>,
    ) {
        self.wrong_names.push(at);
        self.report(at, message, suggest);
    }

    fn note_place(&mut self, name: Name<'_>, node: Option<&'m Node>) {
        self.places.extend(node.map(|node| (name.at, node)));
    }

    /// For an expression without an alias. Only a path gives its own name to its column.
    fn note_unaliased(&mut self, expression: &tree::Expression<'_>, column: &Column<'m>) {
        let (tree::Form::Path(names) | tree::Form::Members(_, names)) = &expression.form else {
            return;
        };
        if let (Some(first), Some(last)) = (names.first(), names.last()) {
            self.unaliased.push(UnaliasedColumn {
                path: first.at..last.at + last.text.len(),
                name: column.name.to_string(),
            });
        }
    }

    fn error(&mut self, at: usize, message: impl Into<String>) {
        self.report(at, message.into(), |_| Vec::new());
    }

    fn warn(&mut self, at: usize, message: impl Into<String>) {
        if !self.is_quiet && self.checked.warnings.len() < MAX_FINDINGS {
            let finding = Finding {
                at,
                message: message.into(),
                suggestions: Vec::new(),
                is_temporary_table: false,
            };
            self.checked.warnings.push(finding);
        }
    }

    /// The innermost scope.
    fn scope(&mut self) -> &mut Scope<'m> {
        if self.scopes.is_empty() {
            self.scopes.push(Scope::default());
        }
        let last = self.scopes.len() - 1;
        &mut self.scopes[last]
    }

    fn quietly<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let was_quiet = std::mem::replace(&mut self.is_quiet, true);
        let checked = check(self);
        self.is_quiet = was_quiet;
        checked
    }

    fn doubting<T>(&mut self, is_doubting: bool, check: impl FnOnce(&mut Self) -> T) -> T {
        let was_doubting = std::mem::replace(&mut self.is_doubting, is_doubting);
        let checked = check(self);
        self.is_doubting = was_doubting;
        checked
    }

    fn within<T>(
        &mut self,
        scope: Scope<'m>,
        check: impl FnOnce(&mut Self) -> T,
    ) -> (T, Scope<'m>) {
        self.scopes.push(scope);
        let checked = check(self);
        (checked, self.scopes.pop().unwrap_or_default())
    }
}
