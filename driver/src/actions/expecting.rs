//! Assertions. One that cannot be evaluated fails, as one that does not hold does.

use std::time::Duration;

use onecarta_query::validate::{KnownElement, ValueType, is_same_text};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fields::FieldName;
use super::tables::MAX_ROWS;
use super::{Json, Typed, Values, contains};
use crate::seam::member::CHECK_BOX;
use crate::session::{Action, Row, Session, Target};

/// Handlers and lists finish a little after the action that set them off.
const PATIENCE: Duration = Duration::from_secs(3);
const LISTED_ROWS: usize = 10;

#[derive(Serialize, JsonSchema)]
pub struct Held {
    pub passed: bool,
}

/// Looks until `look` finds no fault, or the time is up.
pub(super) fn expect(
    session: &mut Session,
    mut look: impl FnMut(&mut Session) -> Result<Option<Failure>>,
) -> Result<Held> {
    let mut fault = None;
    session.wait(PATIENCE, |session| {
        fault = look(session)?;
        Ok(fault.is_none().then_some(()))
    })?;
    fault.map_or(Ok(Held { passed: true }), Err)
}

fn mismatch(message: String) -> Failure {
    Failure::new(Code::Mismatch, message)
}

/// A number, a date or a mark may be written in any of the ways that setting it takes.
pub(super) fn shows(field: &Target, expected: &str, shown: &str) -> bool {
    let of = if field.node.kind == CHECK_BOX {
        Some(&ValueType::Boolean)
    } else {
        field.element().and_then(KnownElement::only_type)
    };
    let typed = field
        .element()
        .and_then(|element| element.fit(expected).ok());
    let typed = typed.as_ref().map_or(expected, |fit| &fit.text);
    is_same_text(expected, shown)
        || ValueType::shows(of, typed, shown)
        || field
            .element()
            .is_some_and(|element| element.shows_option(typed, shown))
}

/// Assert that a field shows a value
#[derive(Deserialize, JsonSchema)]
pub struct ExpectValue {
    #[serde(flatten)]
    pub field: FieldName,
    pub value: Typed,
}

impl Action for ExpectValue {
    const NAME: &str = "expect_value";
    const GROUP: &str = "recording";
    type Output = Held;

    fn run(self, session: &mut Session) -> Result<Held> {
        expect(session, |session| {
            let (_, field) = self.field.locate(session)?;
            let Typed(expected) = &self.value;
            let name = &field.node.name;
            let unread = || {
                Failure::new(
                    Code::Client,
                    format!(
                        "the client gives no value for {}; for a column, use expect_row",
                        field.node.name
                    ),
                )
            };
            if field.table().is_some() {
                return Err(unread());
            }
            let shown = field.node.data.as_ref().ok_or_else(unread)?;
            Ok((!shows(&field, expected, shown))
                .then(|| mismatch(format!("{name} shows \"{shown}\", not \"{expected}\""))))
        })
    }
}

/// Assert that a table has a row, or has none such; with neither `values` nor `text`, any row
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ExpectRow {
    /// The window's first if left out
    pub table: String,
    /// Whole cells, by column
    pub values: Json<Values>,
    /// A part of some cell
    pub text: String,
    pub absent: bool,
}

impl Action for ExpectRow {
    const NAME: &str = "expect_row";
    const GROUP: &str = "recording";
    type Output = Held;

    fn run(self, session: &mut Session) -> Result<Held> {
        expect(session, |session| {
            let (_, table) = session.locate_table(&self.table, "")?;
            let mut cells = Vec::new();
            for (name, Typed(value)) in &self.values.0 {
                let at = table.column(name, false)?;
                session.note_target(
                    name,
                    &cells.push_mut((at, table.column_target(at), value)).1,
                );
                // No cell could show a value that its column cannot hold, so its absence would
                // prove nothing.
                if self.absent
                    && let Some(column) = table.column_target(at).element()
                {
                    column.fit(value)?;
                }
            }
            let has_text = |cell: &String| {
                contains(cell, &self.text)
                    || contains(&cell.replace(char::is_whitespace, ""), &self.text)
            };
            let fits = |row: &Row| {
                cells
                    .iter()
                    .all(|(at, column, value)| shows(column, value, &row.cells[*at]))
                    && (self.text.is_empty() || row.cells.iter().any(has_text))
            };
            // Each cell is a call, so a long list is read further only if it must be.
            let mut read = session.read_rows(&table, LISTED_ROWS * 10)?;
            if read.is_cut && !read.rows.iter().any(fits) {
                read = session.read_rows(&table, MAX_ROWS / 10)?;
            }
            let name = &table.target.node.name;
            let label = |row: &Row| row.cells.join(" | ");
            Ok(
                match (read.rows.iter().find(|row| fits(row)), self.absent) {
                    (None, _) if read.is_cut => {
                        return Err(Failure::new(
                            Code::Client,
                            format!("{name} has too many rows to tell; filter it first"),
                        ));
                    }
                    (Some(row), true) => {
                        Some(mismatch(format!("{name} has such a row: {}", label(row))))
                    }
                    (None, false) => Some(
                        mismatch(format!(
                            "none of the {} rows of {name} fits",
                            read.rows.len()
                        ))
                        .suggesting(read.rows.iter().take(LISTED_ROWS).map(label).collect()),
                    ),
                    _ => None,
                },
            )
        })
    }
}

/// Assert that the last action brought a message or a dialog with this text, or none such
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ExpectMessage {
    /// A part of it; any if left out
    pub text: String,
    pub absent: bool,
}

impl Action for ExpectMessage {
    const NAME: &str = "expect_message";
    const GROUP: &str = "recording";
    type Output = Held;

    fn run(self, session: &mut Session) -> Result<Held> {
        expect(session, |session| {
            let screen = session.look()?;
            let said: Vec<_> = session
                .dialog(&screen)?
                .map(|dialog| dialog.modal_text)
                .into_iter()
                .chain(session.memory.messages.clone())
                .collect();
            Ok(
                match (
                    said.iter().find(|text| contains(text, &self.text)),
                    self.absent,
                ) {
                    (Some(text), true) => {
                        Some(mismatch(format!("there is the message \"{text}\"")))
                    }
                    (None, false) => Some(
                        mismatch(format!("there is no message with \"{}\"", self.text))
                            .suggesting(said),
                    ),
                    _ => None,
                },
            )
        })
    }
}

/// Assert which window is active
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ExpectWindow {
    /// Its form's full name
    pub form: String,
    /// A part of its title
    pub title: String,
}

impl Action for ExpectWindow {
    const NAME: &str = "expect_window";
    const GROUP: &str = "recording";
    type Output = Held;

    fn run(self, session: &mut Session) -> Result<Held> {
        if self.form.is_empty() && self.title.is_empty() {
            return Err(Failure::new(
                Code::InvalidArgument,
                "give the window's `form` or `title`",
            ));
        }
        let form = session
            .knowledge
            .form(&self.form)?
            .map_or(self.form, |known| known.view.name.clone());
        expect(session, |session| {
            let now = session.look()?;
            let holds = (form.is_empty() || is_same_text(now.form_name(), &form))
                && contains(&now.window.title, &self.title);
            Ok((!holds).then(|| {
                mismatch(format!(
                    "the active window is \"{}\" ({}), not \"{}\" ({form})",
                    now.window.title,
                    now.form_name(),
                    self.title
                ))
            }))
        })
    }
}

/// Assert that no question, warning or error of the platform's is open
#[derive(Default, Deserialize, JsonSchema)]
pub struct ExpectNoDialog {}

impl Action for ExpectNoDialog {
    const NAME: &str = "expect_no_dialog";
    const GROUP: &str = "recording";
    type Output = Held;

    fn run(self, session: &mut Session) -> Result<Held> {
        let screen = session.look()?;
        match session.dialog(&screen)? {
            Some(dialog) => Err(mismatch(format!("a dialog is open: {}", dialog.modal_text))),
            None => Ok(Held { passed: true }),
        }
    }
}
