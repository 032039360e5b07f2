//! A table's current row: editing it, copying it, and marking it for deletion.

use onecarta_query::memory::Occasion;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::cells::{add, check_changeable};
use super::fields::{ChoiceOpened, open_choice};
use super::tables::{ShownRow, TableName};
use crate::seam::{Method, Value, Walk};
use crate::session::{Action, Editor, LIST_OPENING, Session, Table, WindowChange, as_refusal};
use crate::shown::node::Shown;

fn is_editing(session: &mut Session, table: &Table) -> Result<bool> {
    Ok(session.ask(&table.target.node, Method::CurrentModeIsEdit, [])? == Ok(Value::Flag(true)))
}

fn check_has_row(session: &mut Session, table: &Table) -> Result<()> {
    let none = || {
        Failure::new(
            Code::InvalidArgument,
            format!(
                "{} has no rows; add one with table_add_row",
                table.target.node.name
            ),
        )
    };
    session.current_row(table)?.map(drop).ok_or_else(none)
}

/// The call fails in a column that is edited directly, so the state decides.
fn begin(session: &mut Session, table: &Table) -> Result<()> {
    check_changeable(session, table)?;
    check_has_row(session, table)?;
    if is_editing(session, table)? {
        Ok(())
    } else {
        session
            .ask(&table.target.node, Method::ChangeRow, [])
            .map(drop)
    }
}

/// Copy a table's current row; on a list, this opens the copy's form
#[derive(Deserialize, JsonSchema)]
pub struct TableCopyRow {
    #[serde(flatten)]
    pub table: TableName,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Default, Serialize, JsonSchema)]
pub struct Copied {
    pub found: bool,
    pub copied: bool,
    pub table_name: String,
    pub current_row: Option<ShownRow>,
    pub modal_title: Option<String>,
    pub reason: Option<&'static str>,
    pub error: Option<String>,
}

impl Action for TableCopyRow {
    const NAME: &str = "table_copy_row";
    const GROUP: &str = "tables";
    const ACTS: bool = true;
    type Output = Copied;

    fn run(self, session: &mut Session) -> Result<Copied> {
        let (before, table) = self.table.locate(session).map_err(as_refusal)?;
        check_changeable(session, &table)?;
        // A row that is still being edited would pass for the copy.
        let _ = session.ask(&table.target.node, Method::EndEditRow, [Value::Flag(false)])?;
        let row = session.current_row(&table)?;
        let result = Copied {
            found: true,
            table_name: table.target.node.name.clone(),
            ..Copied::default()
        };
        if row.is_none() {
            return Ok(Copied {
                reason: Some("no_current_row"),
                ..result
            });
        }
        let added = add(
            session,
            (&before, &table),
            &row,
            (&table.target.node, Method::CopyRow),
        )?;
        Ok(Copied {
            copied: added.added,
            current_row: added.current_row,
            modal_title: added.modal_title,
            reason: added.reason,
            error: added.error,
            ..result
        })
    }
}

/// Mark a list's current row for deletion, or unmark it; the question is left for click_button
#[derive(Deserialize, JsonSchema)]
pub struct TableToggleDeleteMark {
    #[serde(flatten)]
    pub table: TableName,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Marked {
    pub found: bool,
    /// The client has taken the command; `reason` says if it asks first.
    pub toggled: bool,
    pub table_name: String,
    pub reason: Option<&'static str>,
}

impl Action for TableToggleDeleteMark {
    const NAME: &str = "table_toggle_delete_mark";
    const GROUP: &str = "tables";
    const ACTS: bool = true;
    type Output = Marked;

    fn run(self, session: &mut Session) -> Result<Marked> {
        let (before, table) = self.table.locate(session).map_err(as_refusal)?;
        session.check_may_change("marking a row", "it writes to the database")?;
        check_changeable(session, &table)?;
        let table_name = table.target.node.name.clone();
        if session.current_row(&table)?.is_none() {
            return Ok(Marked {
                found: true,
                toggled: false,
                table_name,
                reason: Some("no_current_row"),
            });
        }
        session.note_occasion(Occasion::Delete, &before);
        let now = session.act(
            &table.target.node,
            Method::SwitchRowDeleteMark,
            [],
            "mark the row",
        )?;
        let asks = session
            .wait_for_screen(now, LIST_OPENING, |now| now.is_other_than(&before))?
            .is_other_than(&before);
        Ok(Marked {
            found: true,
            toggled: true,
            table_name,
            reason: asks.then_some("confirmation_required"),
        })
    }
}

/// Begin or end the editing of a table's current row, or tell whether it is being edited
#[derive(Deserialize, JsonSchema)]
pub struct TableEdit {
    pub action: Editing,
    #[serde(flatten)]
    pub table: TableName,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Editing {
    Begin,
    End,
    State,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Edited {
    pub found: bool,
    pub editing: bool,
    pub was_editing: bool,
    pub finished: Option<bool>,
    pub table_name: String,
    #[serde(flatten)]
    pub change: WindowChange,
}

impl Action for TableEdit {
    const NAME: &str = "table_edit";
    const GROUP: &str = "tables";
    const ACTS: bool = true;
    type Output = Edited;

    fn run(self, session: &mut Session) -> Result<Edited> {
        let (before, table) = self.table.locate(session).map_err(as_refusal)?;
        table.target.check_reachable()?;
        let was_editing = is_editing(session, &table)?;
        match self.action {
            Editing::Begin => begin(session, &table)?,
            Editing::End if was_editing => {
                drop(session.act(
                    &table.target.node,
                    Method::EndEditRow,
                    [Value::Flag(false)],
                    "end the editing",
                )?);
            }
            _ => {}
        }
        let editing = is_editing(session, &table)?;
        let change = WindowChange::new(&before, &session.look()?);
        Ok(Edited {
            found: true,
            editing,
            was_editing,
            finished: (self.action == Editing::End).then_some(!editing),
            table_name: table.target.node.name,
            change,
        })
    }
}

/// Begin editing a table's current cell, and describe its editor
#[derive(Deserialize, JsonSchema)]
pub struct TableEditInfo {
    #[serde(default)]
    pub table: String,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct EditorInfo {
    pub table: String,
    pub current: Option<Shown>,
    pub current_error: Option<&'static str>,
}

impl Action for TableEditInfo {
    const NAME: &str = "table_edit_info";
    const GROUP: &str = "tables";
    const ACTS: bool = true;
    type Output = EditorInfo;

    fn run(self, session: &mut Session) -> Result<EditorInfo> {
        let (_, table) = session
            .locate_table(self.table.trim(), "")
            .map_err(as_refusal)?;
        if crate::platform::is_of_settings(&table.target.node.name) {
            return Err(Failure::new(
                Code::InvalidArgument,
                "a table of settings can hang the client when asked for its editor; use \
                 table_set_field",
            ));
        }
        begin(session, &table)?;
        let current = session.follow(
            &table.target.node,
            Method::GetCurrentItem,
            Walk {
                state: true,
                data: true,
                ..Walk::default()
            },
        )?;
        let current_error = current.is_none().then_some("the client names no editor");
        Ok(EditorInfo {
            table: table.target.node.name,
            current: current.as_ref().map(Shown::of_tree),
            current_error,
        })
    }
}

/// Open the choice form of a cell in a table's current row
#[derive(Deserialize, JsonSchema)]
pub struct TableChooseFieldFromList {
    pub table: String,
    /// The column's name, its field's name or its title
    pub field: String,
    #[serde(default)]
    pub search_by_title: bool,
    /// For a composite column, the type's title
    #[serde(default)]
    pub value_type: String,
}

#[derive(Serialize, JsonSchema)]
pub struct CellChoice {
    pub table: String,
    #[serde(flatten)]
    pub choice: ChoiceOpened,
}

impl Action for TableChooseFieldFromList {
    const NAME: &str = "table_choose_field_from_list";
    const GROUP: &str = "tables";
    const ACTS: bool = true;
    type Output = CellChoice;

    fn run(self, session: &mut Session) -> Result<CellChoice> {
        let (screen, table) = session
            .locate_table(self.table.trim(), "")
            .map_err(as_refusal)?;
        let field = table.column_target(table.column(&self.field, self.search_by_title)?);
        session.note_target(&self.field, &field);
        check_has_row(session, &table)?;
        let choice = open_choice(
            session,
            Editor {
                screen: &screen,
                field: &field,
                table: Some(&table.target),
            },
            &self.value_type,
        )?;
        Ok(CellChoice {
            table: table.target.node.name,
            choice,
        })
    }
}
