//! Changing a table's rows and cells.

use indexmap::IndexMap;
use onecarta_query::memory::Occasion;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::tables::{ShownRow, TableName, Texts, only_row};
use super::{Typed, number};
use crate::seam::{Batch, Method, Node, ObjectType};
use crate::session::{
    Action, Editor, Entered, Entry, LIST_OPENING, Screen, Session, Table, Target, as_refusal,
    check, is_titled,
};
use crate::{is_false, platform};

/// In a longer table, a deletion is confirmed only by the current row.
const COUNTED_ROWS: usize = 50;

/// Values by their columns' titles.
pub type Cells = IndexMap<String, String>;

fn changed_cells(table: &Table, before: &[String], after: &[String]) -> Cells {
    let mut changed = Cells::new();
    for (position, (key, value)) in table.keys().into_iter().zip(after).enumerate() {
        if before.get(position).map_or("", String::as_str) != value {
            changed.insert(key, value.clone());
        }
    }
    changed
}

pub(super) fn check_changeable(session: &Session, table: &Table) -> Result<()> {
    table.target.check_reachable()?;
    if table.target.is_read_only() {
        return Err(Failure::new(
            Code::InvalidArgument,
            format!("the table {} is read-only", table.target.node.name),
        ));
    }
    session.check_harmless_to_edit(&table.target)
}

/// Add a row to a table and make it the current one; on a list, this opens a new item's form
///
/// Use it before table_set_field. Example: `{"name": "Товары"}`
#[derive(Deserialize, JsonSchema)]
pub struct TableAddRow {
    #[serde(flatten)]
    pub table: TableName,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Added {
    pub found: bool,
    pub added: bool,
    /// `add_row`, or `button`.
    pub method: &'static str,
    pub editing: bool,
    /// The new row's cells that are not empty.
    #[serde(skip_serializing_if = "Cells::is_empty")]
    pub changed: Cells,
    pub current_row: Option<ShownRow>,
    pub button_name: Option<String>,
    #[serde(skip_serializing_if = "is_false")]
    pub modal_opened: bool,
    pub modal_title: Option<String>,
    pub reason: Option<&'static str>,
    pub error: Option<String>,
}

/// Sends the call that adds a row, and waits for any sign of one.
pub(super) fn add(
    session: &mut Session,
    (before, table): (&Screen, &Table),
    was: &Option<Vec<String>>,
    (on, method): (&Node, Method),
) -> Result<Added> {
    let mut batch = Batch::default();
    batch.call(&table.target.node, Method::Activate);
    let step = batch.call(on, method);
    let mut first = Some(batch);
    let mut added = None::<Added>;
    session.wait(LIST_OPENING, |session| {
        let is_first = first.is_some();
        let mut batch = first.take().unwrap_or_default();
        let editing = batch.call(&table.target.node, Method::CurrentModeIsEdit);
        let row = table.ask_current(&mut batch);
        let (replies, now) = session.observe(batch)?;
        let error = if is_first {
            replies.error(step).map(platform::cause)
        } else {
            added.take().and_then(|added| added.error)
        };
        let current = Table::current(&replies, &row);
        let editing = replies.flag(editing) == Some(true);
        let modal_opened = now.is_other_than(before);
        let has_row =
            !modal_opened && error.is_none() && current.is_some() && (editing || current != *was);
        let reason = match (has_row, modal_opened, &error) {
            (true, ..) => None,
            (_, true, _) => Some("row_form_opened"),
            (.., Some(_)) => Some("api_add_row_failed"),
            _ => Some("api_add_row_no_effect"),
        };
        let is_over = has_row || modal_opened || error.is_some() || !now.messages.is_empty();
        let new_row = current.as_deref().filter(|_| has_row);
        let changed = changed_cells(table, &[], new_row.unwrap_or_default());
        let current_row = new_row
            .filter(|_| session.settings.gives_edited_rows)
            .map(|row| ShownRow::raw(table, Some(row)));
        let modal_title = modal_opened.then_some(now.window.title);
        added = Some(Added {
            found: true,
            added: has_row,
            method: "add_row",
            editing,
            changed,
            current_row,
            button_name: None,
            modal_opened,
            modal_title,
            reason,
            error,
        });
        Ok(is_over.then_some(()))
    })?;
    added.ok_or_else(|| Failure::new(Code::Internal, "the wait ended before it began"))
}

impl Action for TableAddRow {
    const NAME: &str = "table_add_row";
    const ACTS: bool = true;
    type Output = Added;

    fn run(self, session: &mut Session) -> Result<Added> {
        let (before, table) = self.table.locate(session).map_err(as_refusal)?;
        check_changeable(session, &table)?;
        // An earlier row that is still being edited would pass for the new one.
        let mut batch = Batch::default();
        batch.call_with(
            &table.target.node,
            Method::EndEditRow,
            [crate::seam::Value::Flag(false)],
        );
        let row = table.ask_current(&mut batch);
        let was = Table::current(&session.send(batch)?, &row);
        let added = add(
            session,
            (&before, &table),
            &was,
            (&table.target.node, Method::AddRow),
        )?;
        // Only a refusal proves that there is no new row, so only then is the button tried.
        if added.error.is_none() || session.settings.is_read_only {
            return Ok(added);
        }
        let root = session.survey(&before)?;
        let name = &table.target.node.name;
        let is_add = |node: &Node| {
            node.of == ObjectType::Button
                && node.name.starts_with(name)
                && ["Добавить", "Add"]
                    .iter()
                    .any(|title| is_titled(&node.title, title))
        };
        match session
            .trace_matches(&before, &root, is_add)?
            .into_iter()
            .find(|button| button.obstacle().is_none())
        {
            Some(Target { node, .. }) => Ok(Added {
                method: "button",
                button_name: Some(node.name.clone()),
                ..add(session, (&before, &table), &was, (&node, Method::Click))?
            }),
            None => Ok(added),
        }
    }
}

/// Set one cell, commit its row and read it back; the value is checked against the snapshot first
///
/// Use it for a cell; `changed` has every cell that the edit has changed. Example: `{"table":
/// "Товары", "field": "Количество", "value": "3"}`
#[derive(Deserialize, JsonSchema)]
pub struct TableSetField {
    pub table: String,
    /// The column's name, its field's name or its title
    pub field: String,
    pub value: Typed,
    #[serde(default)]
    pub search_by_title: bool,
    #[serde(default)]
    pub create_if_missing: bool,
    /// A text in some cell of the row, or a JSON list of such; the current row if left out
    #[serde(default)]
    pub row: Texts,
    #[serde(default = "number::<2000>")]
    pub search_limit: usize,
    /// For a composite column, the type's title
    #[serde(default)]
    pub value_type: String,
}

#[derive(Serialize, JsonSchema)]
pub struct CellSet {
    pub table: String,
    pub field: String,
    pub value: String,
    pub editor_field: String,
    pub verified: bool,
    pub verified_key: String,
    /// `current_row`, or `found_by_text`.
    pub row_positioning: &'static str,
    /// The cells that differ now, with those that the form's code has computed.
    #[serde(skip_serializing_if = "Cells::is_empty")]
    pub changed: Cells,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current_row: Option<ShownRow>,
    #[serde(flatten)]
    pub entered: Entered,
}

impl Action for TableSetField {
    const NAME: &str = "table_set_field";
    const ACTS: bool = true;
    type Output = CellSet;

    fn run(self, session: &mut Session) -> Result<CellSet> {
        let (screen, table) = session
            .locate_table(self.table.trim(), "")
            .map_err(as_refusal)?;
        table.target.check_reachable()?;
        let at = table.column(&self.field, self.search_by_title)?;
        let name = &table.target.node.name;
        let field = table.column_target(at);
        if session.turn.validates && table.is_list() {
            return Err(Failure::new(
                Code::InvalidArgument,
                format!(
                    "{name} is a list, whose cells cannot be typed into; open the row with \
                     choose_current_row"
                ),
            ));
        }
        session.note_target(&self.field, &field);
        session.fit(&field, &self.value.0)?;
        if !self.row.all.is_empty() {
            let rows = session.read_rows(&table, self.search_limit)?.rows;
            session.go_to(&table, only_row(&table, &rows, &self.row.all)?)?;
        }
        let no_row = || {
            Failure::new(
                Code::InvalidArgument,
                format!("{name} has no rows; add one with table_add_row"),
            )
        };
        let before = session.current_row(&table)?.ok_or_else(no_row)?;
        let entry = Entry {
            value: &self.value.0,
            create_if_missing: self.create_if_missing,
            value_type: &self.value_type,
        };
        let entered = session.enter(
            Editor {
                screen: &screen,
                field: &field,
                table: Some(&table.target),
            },
            entry,
            Some(&before[at]),
        )?;
        if !entered.set && !entered.window_opened {
            let shown = entered.verified_value.unwrap_or_default();
            return Err(Failure::new(
                Code::Client,
                format!(
                    "the cell of {} did not keep the value, and shows \"{shown}\"",
                    field.node.name
                ),
            ));
        }
        let mut changed = Cells::new();
        let mut current_row = None;
        if !entered.window_opened {
            let after = session.current_row(&table)?;
            changed = changed_cells(&table, &before, after.as_deref().unwrap_or_default());
            if session.settings.gives_edited_rows {
                current_row = Some(ShownRow::raw(&table, after.as_deref()));
            }
        }
        Ok(CellSet {
            table: name.clone(),
            field: self.field,
            value: super::fields::echo(&field, self.value.0),
            editor_field: field.node.name,
            verified: entered.set,
            verified_key: table.keys().swap_remove(at),
            row_positioning: if self.row.all.is_empty() {
                "current_row"
            } else {
                "found_by_text"
            },
            changed,
            current_row,
            entered,
        })
    }
}

/// Delete a table's current row; a list asks first, and its question is left open
///
/// Use it once the cursor is on that row. Example: `{"name": "Товары"}`
#[derive(Deserialize, JsonSchema)]
pub struct TableDeleteRow {
    #[serde(flatten)]
    pub table: TableName,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Deleted {
    pub found: bool,
    pub deleted: bool,
    pub table_name: String,
    /// The row that was current.
    pub row: Option<ShownRow>,
    pub reason: Option<&'static str>,
}

impl Action for TableDeleteRow {
    const NAME: &str = "table_delete_row";
    const ACTS: bool = true;
    type Output = Deleted;

    fn run(self, session: &mut Session) -> Result<Deleted> {
        let (before, table) = self.table.locate(session).map_err(as_refusal)?;
        check_changeable(session, &table)?;
        let table_name = table.target.node.name.clone();
        let Some(row) = session.current_row(&table)? else {
            return Ok(Deleted {
                found: true,
                deleted: false,
                table_name,
                row: None,
                reason: Some("no_current_row"),
            });
        };
        // Code may refuse in silence, and the next row may read the same, so the rows are counted.
        let count = |session: &mut Session| {
            let read = session.read_rows(&table, COUNTED_ROWS)?;
            Ok::<_, Failure>((!read.is_cut).then_some(read.rows.len()))
        };
        let is_list = table.is_list();
        let was = if is_list { None } else { count(session)? };
        if session.current_row(&table)?.as_ref() != Some(&row) {
            return Err(Failure::new(
                Code::Client,
                format!(
                    "the cursor of {table_name} could not be kept on its row, so nothing was \
                     deleted; if several rows are selected, go to one first"
                ),
            ));
        }
        if is_list {
            session.note_occasion(Occasion::Delete, &before);
        }
        let mut batch = Batch::default();
        let step = batch.call(&table.target.node, Method::DeleteRow);
        let (replies, now) = session.observe(batch)?;
        check(&replies, step, "delete the row")?;
        let now = session.wait_for_screen(
            now,
            if is_list {
                LIST_OPENING
            } else {
                Default::default()
            },
            |now| now.is_other_than(&before),
        )?;
        let reason = match was {
            _ if now.is_other_than(&before) => Some("confirmation_required"),
            _ if session.current_row(&table)?.as_ref() != Some(&row) => None,
            Some(was) if count(session)? != Some(was) => None,
            _ => Some("row_is_still_there"),
        };
        Ok(Deleted {
            found: true,
            deleted: reason.is_none(),
            table_name,
            row: Some(ShownRow::raw(&table, Some(&row))),
            reason,
        })
    }
}
