//! `query`: a query's text, checked against the snapshot.

use onecarta_indexer::language::position;
use onecarta_indexer::resolve::query::{Finding, check};
use onecarta_indexer::resolve::{self, Typed};
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

use crate::view::{Typing, Viewer, is_false};
use crate::{Answer, Code, Failure, Result};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CheckedQuery {
    /// Those of the last query that returns rows. Absent if there is none, or the text does not
    /// parse.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<Vec<Column>>,
    /// A `*` over a table that is not known may add columns.
    #[serde(skip_serializing_if = "is_false")]
    pub more_columns: bool,
    /// Each typed by what it is compared with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parameters: Vec<Column>,
    /// What is certainly wrong.
    pub problems: Vec<QueryProblem>,
    /// What looks wrong, though 1C may accept it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<QueryProblem>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Column {
    pub name: String,
    #[serde(flatten)]
    pub typing: Typing,
    /// It may also have types that are not known.
    #[serde(skip_serializing_if = "is_false")]
    pub partial_type: bool,
    /// The field that it comes straight from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub binding: Option<String>,
    /// Those of a nested table.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct QueryProblem {
    /// In the query's text, from 1, in letters.
    pub line: u32,
    pub column: u32,
    pub message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suggestions: Vec<String>,
    /// For a schema's query, whose it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_set: Option<String>,
    /// It is about a temporary table that the text does not create.
    #[serde(rename = "temporary_table", skip_serializing_if = "is_false")]
    pub is_temporary_table: bool,
}

impl QueryProblem {
    pub(crate) fn new(text: &str, finding: Finding) -> QueryProblem {
        let (line, column) = position(text, finding.at);
        let Finding {
            message,
            suggestions,
            is_temporary_table,
            ..
        } = finding;
        QueryProblem {
            line,
            column,
            message,
            suggestions,
            data_set: None,
            is_temporary_table,
        }
    }
}

pub fn query(snapshot: &Snapshot, text: &str) -> Result<Answer<CheckedQuery>> {
    Answer::of(snapshot, || {
        if text.trim().is_empty() {
            return Err(Failure::new(
                Code::InvalidArgument,
                "the query is empty; give its text, or `-` to read it from standard input",
            ));
        }
        let viewer = Viewer(snapshot);
        let checked = check(snapshot, text, &[]);
        Ok(CheckedQuery {
            columns: checked.result.as_ref().map(|table| columns(viewer, table)),
            more_columns: checked.result.is_some_and(|table| table.is_open),
            parameters: checked
                .parameters
                .iter()
                .map(|(name, value)| column(viewer, name, value))
                .collect(),
            problems: checked
                .findings
                .into_iter()
                .map(|finding| QueryProblem::new(text, finding))
                .collect(),
            warnings: checked
                .warnings
                .into_iter()
                .map(|finding| QueryProblem::new(text, finding))
                .collect(),
        })
    })
}

fn columns(viewer: Viewer<'_>, table: &resolve::Table<'_>) -> Vec<Column> {
    table
        .certain()
        .map(|one| column(viewer, &one.name, &one.value))
        .collect()
}

pub(crate) fn column(viewer: Viewer<'_>, name: &str, value: &Typed<'_>) -> Column {
    Column {
        name: name.to_owned(),
        typing: viewer.typing(value.types.as_deref()),
        partial_type: value.is_partial && value.types.is_some(),
        binding: value.field.map(|field| field.full_name.clone()),
        columns: value
            .rows
            .as_deref()
            .map(|rows| columns(viewer, rows))
            .unwrap_or_default(),
    }
}
