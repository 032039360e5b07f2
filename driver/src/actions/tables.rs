//! Reading tables, and choosing their rows.

use std::collections::BTreeMap;

use onecarta_indexer::non_empty;
use onecarta_query::validate::is_same_text;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Found, contains, number};
use crate::is_false;
use crate::seam::{Batch, Method};
use crate::session::{
    Action, LIST_OPENING, Row, SCANNED_ROWS, Screen, Session, Table, WindowChange, as_refusal,
    check,
};

/// The most rows that one call reads.
pub(super) const MAX_ROWS: usize = 100_000;
const MAX_LISTED: usize = 10;

/// With neither, the first table of the window.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TableName {
    /// The table's name or data path; the window's first if left out
    pub name: String,
    pub title: String,
}

impl TableName {
    pub(super) fn locate(&self, session: &mut Session) -> Result<(Screen, Table)> {
        session.locate_table(self.name.trim(), &self.title)
    }
}

/// A row, by its columns' captions.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum ShownRow {
    Compact {
        values: BTreeMap<String, String>,
    },
    Raw {
        available: bool,
        pairs: Vec<Pair>,
    },
    /// In the order of `columns`.
    Cells(Vec<String>),
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Pair {
    pub key: String,
    pub value: String,
}

impl ShownRow {
    /// `None` is the row of an empty table.
    pub(super) fn raw(table: &Table, cells: Option<&[String]>) -> ShownRow {
        let pairs = table
            .keys()
            .into_iter()
            .zip(cells.unwrap_or_default())
            .map(|(key, value)| Pair {
                key,
                value: value.clone(),
            });
        ShownRow::Raw {
            available: cells.is_some(),
            pairs: pairs.collect(),
        }
    }
}

/// Texts, as a JSON list, or as one text.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(from = "GivenTexts")]
#[schemars(with = "String", inline)]
pub struct Texts {
    pub all: Vec<String>,
    /// It was one plain text.
    is_plain: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a text, or a list of texts")]
enum GivenTexts {
    One(String),
    Many(Vec<String>),
    /// As in `{"code": "007", "name": "Стол"}`.
    Named(BTreeMap<String, GivenTexts>),
}

impl From<GivenTexts> for Texts {
    fn from(given: GivenTexts) -> Texts {
        let mut texts = match given {
            // Answer42 takes JSON inside a string.
            GivenTexts::One(text) => match serde_json::from_str::<GivenTexts>(&text) {
                Ok(inner @ (GivenTexts::Many(_) | GivenTexts::Named(_))) => inner.into(),
                _ => Texts {
                    all: vec![text],
                    is_plain: true,
                },
            },
            GivenTexts::Many(all) => Texts {
                all,
                is_plain: false,
            },
            GivenTexts::Named(named) => Texts {
                all: named
                    .into_values()
                    .flat_map(|one| Texts::from(one).all)
                    .collect(),
                is_plain: false,
            },
        };
        texts.all.retain(|text| !text.trim().is_empty());
        texts
    }
}

/// The one row that has each text in some cell. Whole cells beat parts of them, and of equal rows
/// the first will do.
pub(super) fn only_row<'r>(table: &Table, rows: &'r [Row], texts: &[String]) -> Result<&'r Row> {
    let all = |fits: fn(&str, &str) -> bool| {
        let found: Vec<_> = rows
            .iter()
            .filter(|row| {
                texts
                    .iter()
                    .all(|text| row.cells.iter().any(|cell| fits(cell, text)))
            })
            .collect();
        non_empty(found)
    };
    let label = |row: &Row| {
        row.cells
            .iter()
            .filter(|cell| !cell.is_empty())
            .cloned()
            .collect::<Vec<_>>()
            .join(" | ")
    };
    let name = &table.target.node.name;
    let wanted = texts.join("\", \"");
    match all(is_same_text).or_else(|| all(contains)) {
        Some(found) if found.iter().all(|row| row.cells == found[0].cells) => Ok(found[0]),
        Some(found) => {
            let message = format!(
                "{} rows of {name} have \"{wanted}\"; give more of one's cells",
                found.len()
            );
            Err(Failure::new(Code::Ambiguous, message)
                .suggesting(found.into_iter().take(MAX_LISTED).map(label).collect()))
        }
        None => {
            let message = format!(
                "none of the {} rows read from {name} has \"{wanted}\"",
                rows.len()
            );
            Err(Failure::new(Code::NotFound, message)
                .suggesting(rows.iter().take(MAX_LISTED).map(label).collect()))
        }
    }
}

/// Read a table's rows from the top; its cursor is put back
///
/// Use it to see a list or a tabular section; name the columns that you need. Example: `{"name":
/// "Товары", "limit": 20, "offset": 0}`
#[derive(Deserialize, JsonSchema)]
pub struct TableRows {
    #[serde(flatten)]
    pub table: TableName,
    #[serde(default = "number::<50>")]
    pub limit: usize,
    pub compact: Option<bool>,
    /// Only these, by name or title, with commas between them
    #[serde(default)]
    pub columns: Texts,
    /// Each row as a list of cells, which takes the fewest tokens
    #[serde(default)]
    pub arrays: bool,
    /// Cut longer cells; 0 cuts none
    #[serde(default)]
    pub max_cell_chars: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Rows {
    pub name: String,
    pub title: String,
    pub count: usize,
    pub rows_count: usize,
    /// There are more than `limit`.
    #[serde(skip_serializing_if = "is_false")]
    pub truncated: bool,
    /// In their order, each with the key that rows have it under.
    pub columns: Vec<Column>,
    pub rows: Vec<ShownRow>,
    /// The titles of those that were not asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_columns: Vec<String>,
    /// With `arrays`: those that were asked for and are not there.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown_columns: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub truncated_cells: Option<usize>,
}

/// Gives how many cells were cut.
fn cut_cells(rows: &mut [Row], most_letters: usize) -> usize {
    let mut count = 0;
    for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
        if let Some((end, _)) = cell.char_indices().nth(most_letters) {
            cell.replace_range(end.., "…");
            count += 1;
        }
    }
    count
}

#[derive(Serialize, JsonSchema)]
pub struct Column {
    pub name: String,
    pub title: String,
}

impl Action for TableRows {
    const NAME: &str = "table_rows";
    type Output = Found<Rows>;

    fn run(self, session: &mut Session) -> Result<Found<Rows>> {
        Found::of("table_not_found", || {
            let (_, mut table) = self.table.locate(session)?;
            table.target.check_reachable()?;
            // A title may have a comma in it.
            let names = match &self.columns.all[..] {
                [text] if self.columns.is_plain && table.column(text, false).is_err() => {
                    text.split(',').map(str::trim).collect()
                }
                all => all.iter().map(String::as_str).collect::<Vec<_>>(),
            };
            let mut asked = Vec::new();
            let mut unknown_columns = Vec::new();
            for name in names {
                match table.column(name, false) {
                    Err(miss) if self.arrays && miss.code != Code::Ambiguous => {
                        unknown_columns.push(name.to_owned())
                    }
                    found => asked.push(found?),
                }
            }
            let mut other_columns = Vec::new();
            if !asked.is_empty() {
                let others = table
                    .keys()
                    .into_iter()
                    .enumerate()
                    .filter(|(at, _)| !asked.contains(at));
                other_columns = others.map(|(_, title)| title).collect();
                table = table.narrowed(asked);
            }
            let mut read = session.read_rows(&table, self.limit.min(MAX_ROWS))?;
            let truncated_cells =
                (self.max_cell_chars > 0).then(|| cut_cells(&mut read.rows, self.max_cell_chars));
            let keys = table.keys();
            let shown = |row: Row| match self.compact.unwrap_or(session.settings.is_compact) {
                _ if self.arrays => ShownRow::Cells(row.cells),
                true => ShownRow::Compact {
                    values: keys.iter().cloned().zip(row.cells).collect(),
                },
                false => ShownRow::raw(&table, Some(&row.cells)),
            };
            let rows: Vec<_> = read.rows.into_iter().map(shown).collect();
            let columns = table
                .columns
                .into_iter()
                .zip(keys)
                .map(|(column, title)| Column {
                    name: column.name,
                    title,
                })
                .collect();
            let name = table.target.node.name;
            let title = table.target.node.title;
            Ok(Rows {
                name,
                title,
                count: rows.len(),
                rows_count: rows.len(),
                truncated: read.is_cut,
                columns,
                rows,
                other_columns,
                unknown_columns,
                truncated_cells,
            })
        })
    }
}

/// Find the first row that has a text in some cell; it is not selected
///
/// Use it to check that a row exists. Example: `{"name": "Список", "text": "Стол"}`
#[derive(Deserialize, JsonSchema)]
pub struct TableFindRow {
    pub text: String,
    #[serde(flatten)]
    pub table: TableName,
    #[serde(default = "number::<200>")]
    pub limit: usize,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct FoundRow {
    pub found: bool,
    /// From 0.
    pub index: Option<usize>,
    pub row: Option<ShownRow>,
    pub rows_checked: usize,
    /// There are rows past `limit`, so a miss proves nothing.
    #[serde(skip_serializing_if = "is_false")]
    pub truncated: bool,
}

impl Action for TableFindRow {
    const NAME: &str = "table_find_row";
    type Output = FoundRow;

    /// A table that is not there is a failure, so that "it has no such row" never passes for that
    /// reason.
    fn run(self, session: &mut Session) -> Result<FoundRow> {
        let (_, table) = self.table.locate(session)?;
        let read = session.read_rows(&table, self.limit.min(MAX_ROWS))?;
        let index = read
            .rows
            .iter()
            .position(|row| row.cells.iter().any(|cell| contains(cell, &self.text)));
        let row = index.map(|at| ShownRow::raw(&table, Some(&read.rows[at].cells)));
        Ok(FoundRow {
            found: index.is_some(),
            index,
            row,
            rows_checked: index.map_or(read.rows.len(), |at| at + 1),
            truncated: read.is_cut && index.is_none(),
        })
    }
}

/// Read a table's current row
///
/// Use it to see the whole row after an edit. Example: `{"name": "Товары"}`
#[derive(Deserialize, JsonSchema)]
pub struct TableCurrentRow {
    #[serde(flatten)]
    pub table: TableName,
}

#[derive(Serialize, JsonSchema)]
pub struct Current {
    pub current_row: ShownRow,
}

impl Action for TableCurrentRow {
    const NAME: &str = "table_current_row";
    type Output = Found<Current>;

    fn run(self, session: &mut Session) -> Result<Found<Current>> {
        Found::of("table_not_found", || {
            let (_, table) = self.table.locate(session)?;
            Ok(Current {
                current_row: ShownRow::raw(&table, session.current_row(&table)?.as_deref()),
            })
        })
    }
}

/// Choose a list's row: in a choice form it is picked, and elsewhere opened; a folder is entered
///
/// Use it to pick or open an item. Example: `{"expected_text": "Основной"}`
#[derive(Deserialize, JsonSchema)]
pub struct ChooseCurrentRow {
    #[serde(default = "list")]
    pub name: String,
    /// First move to the row that has this text
    #[serde(default)]
    pub expected_text: String,
}

pub(super) fn list() -> String {
    "Список".to_owned()
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Chosen {
    pub selected: bool,
    pub table: String,
    pub expected_text: String,
    pub current_row: ShownRow,
    /// `current_row`, or `found_by_text`.
    pub positioning: &'static str,
    /// The window has changed.
    pub selection_confirmed: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub entered_group: bool,
    pub hint: Option<&'static str>,
    pub reason: Option<&'static str>,
    #[serde(flatten)]
    pub change: WindowChange,
}

impl Action for ChooseCurrentRow {
    const NAME: &str = "choose_current_row";
    const ACTS: bool = true;
    type Output = Chosen;

    fn run(self, session: &mut Session) -> Result<Chosen> {
        let (before, table) = match session.locate_table(&self.name, "") {
            // The default name is only the usual one.
            Err(failure) if failure.code == Code::NotFound && self.name == list() => {
                session.locate_table("", "")
            }
            found => found,
        }
        .map_err(as_refusal)?;
        session.check_harmless_to_choose(&before, &table.target)?;
        let is_searched = !self.expected_text.trim().is_empty();
        let limit = if is_searched {
            SCANNED_ROWS
        } else {
            MAX_LISTED
        };
        let rows = session.read_rows(&table, limit)?.rows;
        if is_searched {
            session.go_to(
                &table,
                only_row(&table, &rows, std::slice::from_ref(&self.expected_text))?,
            )?;
        }
        let empty = || {
            Failure::new(
                Code::NotFound,
                format!("{} has no row to choose", table.target.node.name),
            )
        };
        let current = session.current_row(&table)?.ok_or_else(empty)?;

        let mut batch = Batch::default();
        let step = batch.call(&table.target.node, Method::Choose);
        let (replies, now) = session.observe(batch)?;
        check(&replies, step, "choose the row")?;
        let now = session.wait_for_screen(now, LIST_OPENING, |now| now.is_other_than(&before))?;
        let selected = now.is_other_than(&before);
        // Rows do not tell whether they are folders: entering one leaves the window, and changes
        // its rows.
        let entered_group = !selected
            && session
                .read_rows(&table, MAX_LISTED)?
                .rows
                .iter()
                .map(|row| &row.cells)
                .ne(rows.iter().take(MAX_LISTED).map(|row| &row.cells));
        session.memory.harmless_choice.take_if(|_| selected);
        Ok(Chosen {
            selected,
            table: table.target.node.name.clone(),
            expected_text: self.expected_text,
            current_row: ShownRow::raw(&table, Some(&current)),
            positioning: if is_searched {
                "found_by_text"
            } else {
                "current_row"
            },
            selection_confirmed: selected,
            entered_group,
            hint: entered_group.then_some(
                "the list has gone into a folder, or back out of it; read the rows again",
            ),
            reason: (!selected && !entered_group).then_some("window_did_not_change"),
            change: WindowChange::new(&before, &now),
        })
    }
}
