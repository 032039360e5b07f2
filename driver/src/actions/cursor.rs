//! A table's cursor and its selection.

use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::expecting_rows::Cells;
use super::tables::{MAX_ROWS, Pair, ShownRow, TableName};
use super::{Found, Typed, contains, number};
use super::{Json, Values};
use crate::seam::{Method, Value};
use crate::session::{Action, SCANNED_ROWS, Session, Table, as_refusal};

const MAX_STEPS: usize = 1000;

fn current(session: &mut Session, table: &Table) -> Result<ShownRow> {
    Ok(ShownRow::raw(table, session.current_row(table)?.as_deref()))
}

/// Move to the row that has a text in some cell
#[derive(Deserialize, JsonSchema)]
pub struct TableGotoRow {
    pub text: String,
    /// Whole cells that it has too, by column; * stands for any part
    #[serde(default)]
    pub values: Json<Values>,
    #[serde(flatten)]
    pub table: TableName,
    #[serde(default = "number::<200>")]
    pub limit: usize,
    /// Which of those that have it, from 1
    #[serde(default = "number::<1>")]
    pub occurrence: usize,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct AtRow {
    pub found: bool,
    pub row: Option<ShownRow>,
    /// From 0.
    pub index: Option<usize>,
    pub occurrence: usize,
    pub matches: usize,
    pub rows_checked: usize,
}

impl Action for TableGotoRow {
    const NAME: &str = "table_goto_row";
    const GROUP: &str = "tables";
    const ACTS: bool = true;
    type Output = AtRow;

    fn run(self, session: &mut Session) -> Result<AtRow> {
        let (_, table) = self.table.locate(session).map_err(as_refusal)?;
        let cells = Cells::in_table(session, &table, &self.values.0)?;
        let rows = session.read_rows(&table, self.limit.min(MAX_ROWS))?.rows;
        let matches: Vec<_> = (0..rows.len())
            .filter(|&at| cells.fit(&rows[at]))
            .filter(|&at| rows[at].cells.iter().any(|cell| contains(cell, &self.text)))
            .collect();
        let index = matches.get(self.occurrence.saturating_sub(1)).copied();
        // By position, since an equal row may come before it.
        if index
            .map(|at| session.step_to(&table, &rows[at]))
            .transpose()?
            == Some(false)
        {
            return Err(Failure::new(
                Code::Client,
                "the rows changed while they were read; try again",
            ));
        }
        let row = index.map(|at| ShownRow::raw(&table, Some(&rows[at].cells)));
        Ok(AtRow {
            found: index.is_some(),
            row,
            index,
            occurrence: self.occurrence,
            matches: matches.len(),
            rows_checked: rows.len(),
        })
    }
}

/// Move a table's cursor, or walk a hierarchy
#[derive(Deserialize, JsonSchema)]
pub struct TableMoveRow {
    #[serde(default)]
    pub direction: Direction,
    #[serde(default = "number::<1>")]
    pub steps: usize,
    #[serde(flatten)]
    pub table: TableName,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[serde(alias = "первая")]
    First,
    #[serde(alias = "последняя")]
    Last,
    #[default]
    #[serde(alias = "down", alias = "следующая")]
    Next,
    #[serde(alias = "prev", alias = "up", alias = "предыдущая")]
    Previous,
    Expand,
    Collapse,
    LevelDown,
    LevelUp,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Moved {
    pub found: bool,
    pub moved: bool,
    pub direction: Direction,
    pub steps: usize,
    /// A step onto a row that reads the same is not counted, since the client does not tell it from
    /// the end.
    pub steps_done: usize,
    pub current_row: ShownRow,
    pub stopped_reason: Option<String>,
}

impl Action for TableMoveRow {
    const NAME: &str = "table_move_row";
    const GROUP: &str = "tables";
    const ACTS: bool = true;
    type Output = Moved;

    fn run(self, session: &mut Session) -> Result<Moved> {
        use Method::*;
        let (_, table) = self.table.locate(session).map_err(as_refusal)?;
        let method = [
            GotoFirstRow,
            GotoLastRow,
            GotoNextRow,
            GotoPreviousRow,
            Expand,
            Collapse,
            GoOneLevelDown,
            GoOneLevelUp,
        ][self.direction as usize];
        let is_step = [Direction::Next, Direction::Previous].contains(&self.direction);
        let steps = if is_step || self.direction == Direction::LevelUp {
            self.steps.clamp(1, MAX_STEPS)
        } else {
            1
        };
        let mut row = session.current_row(&table)?;
        let mut steps_done = 0;
        let mut refusal = None;
        for _ in 0..steps {
            refusal = session.ask(&table.target.node, method, [])?.err();
            let before = std::mem::replace(&mut row, session.current_row(&table)?);
            if refusal.is_some() {
                break;
            }
            steps_done += usize::from(!is_step || row != before);
        }
        let stopped_reason = match refusal {
            _ if steps_done >= steps => None,
            Some(refusal) if !is_step => Some(refusal),
            _ => Some("edge".to_owned()),
        };
        Ok(Moved {
            found: true,
            moved: steps_done > 0,
            direction: self.direction,
            steps,
            steps_done,
            current_row: ShownRow::raw(&table, row.as_deref()),
            stopped_reason,
        })
    }
}

/// Read one cell of a table's current row
#[derive(Deserialize, JsonSchema)]
pub struct TableCellText {
    /// The column's name, title or index from 0; the current one if left out
    #[serde(default)]
    pub cell: Typed,
    #[serde(flatten)]
    pub table: TableName,
}

#[derive(Serialize, JsonSchema)]
pub struct Cell {
    pub cell_text: String,
    pub cell_param: String,
    pub current_row: ShownRow,
}

impl Action for TableCellText {
    const NAME: &str = "table_cell_text";
    const GROUP: &str = "tables";
    type Output = Found<Cell>;

    fn run(self, session: &mut Session) -> Result<Found<Cell>> {
        Found::of("cell_not_found", || {
            let (_, table) = self.table.locate(session)?;
            let Typed(cell) = self.cell;
            let by_index = |failure| {
                cell.parse()
                    .ok()
                    .filter(|&at: &usize| at < table.columns.len())
                    .ok_or(failure)
            };
            let column = (!cell.is_empty())
                .then(|| table.column(&cell, false).or_else(by_index))
                .transpose()?;
            let row = session
                .current_row(&table)?
                .ok_or_else(|| Failure::new(Code::NotFound, "the table has no rows"))?;
            let cell_text = match column {
                Some(at) => row[at].clone(),
                None => {
                    let text =
                        session.ask(&table.target.node, Method::GetCellText, [Value::Undefined])?;
                    text.map_err(|_| {
                        Failure::new(Code::NotFound, "no cell is current; name its column")
                    })?
                    .text()
                    .unwrap_or_default()
                    .to_owned()
                }
            };
            Ok(Cell {
                cell_text,
                cell_param: cell,
                current_row: ShownRow::raw(&table, Some(&row)),
            })
        })
    }
}

/// Read a table's selected rows
#[derive(Deserialize, JsonSchema)]
pub struct TableSelectedRows {
    #[serde(flatten)]
    pub table: TableName,
}

#[derive(Serialize, JsonSchema)]
pub struct Selected {
    pub count: usize,
    /// The first 500.
    pub selected_rows: Vec<ShownRow>,
}

fn selected(session: &mut Session, table: &Table) -> Result<Selected> {
    table.target.check_reachable()?;
    let rows = session.ask(&table.target.node, Method::GetSelectedRows, [])?;
    let rows = rows.map_err(|cause| {
        Failure::new(
            Code::Client,
            format!("the client refused to give the selection: {cause}"),
        )
    })?;
    // The platform gives cells in no order.
    let shown = |row: &Value| {
        let mut pairs: Vec<_> = row
            .pairs()
            .iter()
            .map(|(key, value)| Pair {
                key: key.clone(),
                value: value.text().unwrap_or_default().to_owned(),
            })
            .collect();
        pairs.sort_by_key(|pair| {
            (
                table
                    .columns
                    .iter()
                    .position(|column| column.title == pair.key),
                pair.key.clone(),
            )
        });
        ShownRow::Raw {
            available: true,
            pairs,
        }
    };
    Ok(Selected {
        count: rows.items().len(),
        selected_rows: rows.items().iter().take(SCANNED_ROWS).map(shown).collect(),
    })
}

impl Action for TableSelectedRows {
    const NAME: &str = "table_selected_rows";
    const GROUP: &str = "tables";
    type Output = Found<Selected>;

    fn run(self, session: &mut Session) -> Result<Found<Selected>> {
        Found::of("table_not_found", || {
            let (_, table) = self.table.locate(session)?;
            selected(session, &table)
        })
    }
}

/// Select all of a table's rows, or only the current one
#[derive(Deserialize, JsonSchema)]
pub struct TableSelection {
    #[serde(default = "super::yes")]
    pub select: bool,
    #[serde(flatten)]
    pub table: TableName,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Selection {
    pub found: bool,
    pub selected_all: Option<bool>,
    pub cleared: Option<bool>,
    pub table_name: String,
    pub count: usize,
    pub current_row: ShownRow,
}

impl Action for TableSelection {
    const NAME: &str = "table_selection";
    const GROUP: &str = "tables";
    const ACTS: bool = true;
    type Output = Selection;

    fn run(self, session: &mut Session) -> Result<Selection> {
        let (_, table) = self.table.locate(session).map_err(as_refusal)?;
        let node = &table.target.node;
        let row = session.current_row(&table)?;
        if self.select && row.is_some() {
            session.act(node, Method::SelectAllRows, [], "select the rows")?;
        } else if row.is_some() {
            // The platform has no call for it before 8.5, but a move drops the selection.
            for (away, back) in [
                (Method::GotoNextRow, Method::GotoPreviousRow),
                (Method::GotoPreviousRow, Method::GotoNextRow),
            ] {
                if session.ask(node, away, [])?.is_ok() && session.current_row(&table)? != row {
                    session.act(node, back, [], "move back")?;
                    break;
                }
            }
        }
        let count = selected(session, &table)?.count;
        let selected_all = self.select.then_some(true);
        let cleared = (!self.select).then_some(count <= 1);
        Ok(Selection {
            found: true,
            selected_all,
            cleared,
            count,
            current_row: current(session, &table)?,
            table_name: table.target.node.name,
        })
    }
}
