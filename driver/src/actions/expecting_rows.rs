//! The assertion on several rows of a table at once.

use onecarta_indexer::model::name::fold;
use onecarta_query::form_code::fits_wildcard;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::expecting::{Held, expect, shows};
use super::{Json, Typed, Values};
use crate::session::{Action, Row, Session, Table, Target};

const MOST_ROWS: usize = 10_000;
const LISTED_ROWS: usize = 10;

/// Cells that a row is to have. `*` in a value stands for any part.
pub(super) struct Cells<'v>(Vec<(usize, Target, &'v str)>);

impl<'v> Cells<'v> {
    pub fn in_table(session: &mut Session, table: &Table, values: &'v Values) -> Result<Cells<'v>> {
        let mut cells = Vec::new();
        for (name, Typed(value)) in values {
            let at = table.column(name, false)?;
            let column = table.column_target(at);
            session.note_target(name, &column);
            cells.push((at, column, value.as_str()));
        }
        Ok(Cells(cells))
    }

    pub fn fit(&self, row: &Row) -> bool {
        self.0.iter().all(|(at, column, value)| {
            let shown = &row.cells[*at];
            shows(column, value, shown) || fits_wildcard(&fold(value), &fold(shown))
        })
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum How {
    #[default]
    Present,
    Absent,
    Exactly,
}

/// Assert that a table has these rows, none of them, or exactly them in this order
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ExpectRows {
    /// The window's first if left out
    pub table: String,
    /// Each one's cells by column; * stands for any part of a cell
    pub rows: Json<Vec<Values>>,
    pub how: How,
}

impl Action for ExpectRows {
    const NAME: &str = "expect_rows";
    const GROUP: &str = "recording";
    type Output = Held;

    fn run(self, session: &mut Session) -> Result<Held> {
        if self.rows.0.is_empty() && self.how != How::Exactly {
            return Err(Failure::new(
                Code::InvalidArgument,
                "give at least one row in `rows`",
            ));
        }
        expect(session, |session| {
            let (_, table) = session.locate_table(&self.table, "")?;
            let name = &table.target.node.name;
            let read = session.read_rows(&table, MOST_ROWS)?;
            if read.is_cut {
                let message = format!("{name} has too many rows to tell; filter it first");
                return Err(Failure::new(Code::Client, message));
            }
            let mismatch = |message: String| {
                let rows = read
                    .rows
                    .iter()
                    .take(LISTED_ROWS)
                    .map(|row| row.cells.join(" | "));
                Ok(Some(
                    Failure::new(Code::Mismatch, message).suggesting(rows.collect()),
                ))
            };
            let (count, expected) = (read.rows.len(), self.rows.0.len());
            if self.how == How::Exactly && count != expected {
                return mismatch(format!("{name} has {count} rows, not {expected}"));
            }
            for (at, values) in self.rows.0.iter().enumerate() {
                let cells = Cells::in_table(session, &table, values)?;
                let is_anywhere = || read.rows.iter().any(|row| cells.fit(row));
                let fault = match self.how {
                    How::Present if !is_anywhere() => "lacks",
                    How::Absent if is_anywhere() => "has",
                    How::Exactly if !cells.fit(&read.rows[at]) => "differs in",
                    _ => continue,
                };
                return mismatch(format!("{name} {fault} the row {} of those given", at + 1));
            }
            Ok(None)
        })
    }
}
