//! A query that a module's strings spell. It may be only a part of one.

use super::{Checker, Finding, UnaliasedColumn};
use crate::language::tree::{Content, Form, Statement};
use crate::language::{self, Batch, parts::parts};
use crate::model::Node;
use crate::resolve::{Metadata, Table};

/// Stands for a part of the text that code computes. It reads as any name.
pub const PLACEHOLDER: &str = "#_";

/// What a query's text names, by byte offset.
pub struct Named<'m> {
    /// All of the text reads as a batch of queries.
    pub is_parsed: bool,
    /// Each table, field and value. An alias is none of these.
    pub places: Vec<(usize, &'m Node)>,
    pub unaliased: Vec<UnaliasedColumn>,
}

/// Of a text that does not parse, those of its parts that do.
pub fn named_in<'m>(metadata: &'m dyn Metadata, text: &str) -> Named<'m> {
    let checked = check_in_module(metadata, text);
    Named {
        is_parsed: checked.is_parsed,
        places: checked.places,
        unaliased: checked.unaliased,
    }
}

#[derive(Default)]
pub struct InModule<'m> {
    /// All of the text reads as a batch of queries.
    pub is_parsed: bool,
    /// Each table, field and value that it names, by byte offset. An alias is none of these.
    pub places: Vec<(usize, &'m Node)>,
    pub unaliased: Vec<UnaliasedColumn>,
    /// One for each statement of a text that is parsed.
    pub results: Vec<Option<QueryResult<'m>>>,
    pub findings: Vec<ModuleFinding>,
}

pub struct QueryResult<'m> {
    pub table: Table<'m>,
    /// The columns that have their field's own name, and no alias.
    pub unaliased: Vec<&'m str>,
    pub has_only_aliases: bool,
}

pub struct ModuleFinding {
    pub finding: Finding,
    /// If the text runs as it stands.
    pub is_certain: bool,
    /// A table, a field or a value is missing, whatever else the text may get.
    pub is_of_name: bool,
}

pub fn check_in_module<'m>(metadata: &'m dyn Metadata, text: &str) -> InModule<'m> {
    let mut checked = InModule::default();
    let error = match language::read_batch(text) {
        Ok(batch) => {
            checked.is_parsed = true;
            checked.results = checked.add(metadata, &batch, 0);
            return checked;
        }
        Err(error) => error,
    };
    for part in parts(text) {
        let start = part.range.start;
        let whole = &text[part.range];
        // What code computes may as well be a clause, or nothing.
        let blanked = whole.replace(PLACEHOLDER, &" ".repeat(PLACEHOLDER.len()));
        let read = language::read_batch(whole).or_else(|_| language::read_batch(&blanked));
        let read = read.or_else(|error| {
            let clause = part.clauses.iter().rfind(|&&at| at <= start + error.at);
            let end = clause.ok_or(error)? - start;
            language::read_batch(&whole[..end]).or_else(|_| language::read_batch(&blanked[..end]))
        });
        if let Ok(batch) = read {
            checked.add(metadata, &batch, start);
        }
    }
    checked.findings.retain(|found| found.is_of_name);
    checked.findings.push(ModuleFinding {
        finding: Finding {
            at: error.at,
            message: error.message,
            suggestions: Vec::new(),
            is_temporary_table: false,
        },
        is_certain: true,
        is_of_name: false,
    });
    checked
}

impl<'m> InModule<'m> {
    /// `start` is where the batch is in the whole text.
    fn add(
        &mut self,
        metadata: &'m dyn Metadata,
        batch: &Batch<'_>,
        start: usize,
    ) -> Vec<Option<QueryResult<'m>>> {
        let mut checker = Checker::new(metadata, &[]);
        checker.is_in_module = true;
        let mut results = Vec::new();
        for statement in &batch.statements {
            let earlier_places = checker.places.len();
            checker.statement(statement);
            let table = checker.checked.result.take();
            results.push(
                table.map(|table| result(statement, table, &checker.places[earlier_places..])),
            );
        }
        self.places
            .extend(checker.places.iter().map(|&(at, node)| (start + at, node)));
        for UnaliasedColumn { path, name } in checker.unaliased {
            let path = start + path.start..start + path.end;
            self.unaliased.push(UnaliasedColumn { path, name });
        }
        let certain = checker
            .checked
            .findings
            .into_iter()
            .map(|finding| (finding, true));
        let doubtful = checker
            .checked
            .warnings
            .into_iter()
            .map(|finding| (finding, false));
        for (mut finding, is_certain) in certain.chain(doubtful) {
            let is_of_name = checker.wrong_names.contains(&finding.at);
            finding.at += start;
            self.findings.push(ModuleFinding {
                finding,
                is_certain,
                is_of_name,
            });
        }
        results
    }
}

fn result<'m>(
    statement: &Statement<'_>,
    table: Table<'m>,
    places: &[(usize, &'m Node)],
) -> QueryResult<'m> {
    let mut result = QueryResult {
        table,
        unaliased: Vec::new(),
        has_only_aliases: true,
    };
    let Statement::Query(query) = statement else {
        return result;
    };
    for item in query.selects[0]
        .items
        .iter()
        .filter(|item| item.alias.is_none())
    {
        result.has_only_aliases = false;
        if let Content::Expression(expression) = &item.content
            && let Form::Path(path) = &expression.form
            && let Some(last) = path.last()
            && let Some((_, field)) = places.iter().find(|(at, _)| *at == last.at)
        {
            result.unaliased.push(&field.name);
        }
    }
    result
}
