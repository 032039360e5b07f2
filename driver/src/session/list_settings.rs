//! Working one page of a list's settings: its offered fields, and its entries.

use onecarta_indexer::model::name::nearest;
use onecarta_query::validate::{ValueType, is_same_text};
use onecarta_query::{Code, Failure, Result};

use super::{Editor, Entry, LIST_OPENING, Row, SCANNED_ROWS, Screen, Session, Table, is_titled};
use crate::platform::{
    self, AVAILABLE_FIELDS, COMPARISON_COLUMN, DATE_COLUMN, DIRECTION_COLUMN, VALUE_COLUMN,
};
use crate::seam::member::CHECK_BOX;
use crate::seam::{Method, Node, ObjectType, Value};

pub struct SettingsPage<'s> {
    dialog: &'s Screen,
    pub title: String,
    offered: Option<String>,
    entries: String,
    /// The button that adds the offered field that is current.
    choose: Option<String>,
}

fn changed() -> Failure {
    Failure::new(
        Code::Client,
        "the settings' rows changed while they were read; try again",
    )
}

fn title_of(row: &Row) -> String {
    row.cells.concat()
}

impl<'s> SettingsPage<'s> {
    /// Only the structure is read, since the state of this form takes minutes.
    pub fn show(
        session: &mut Session,
        dialog: &'s Screen,
        number: usize,
    ) -> Result<SettingsPage<'s>> {
        let root = session.survey(dialog)?;
        let names = platform::settings_page(number);
        let absent = || {
            Failure::new(
                Code::Client,
                format!(
                    "the window \"{}\" has no page {} with a table; the list may not offer \
                     that setting",
                    dialog.window.title,
                    names.join(" or ")
                ),
            )
        };
        let page = root
            .descendants()
            .find(|node| names.contains(&node.name))
            .ok_or_else(absent)?;
        let named = |fits: &dyn Fn(&Node) -> bool| {
            page.descendants()
                .find(|node| fits(node))
                .map(|node| node.name.clone())
        };
        let table = |is_offered| {
            named(&|node| {
                node.of == ObjectType::Table
                    && platform::ends_with(&node.name, AVAILABLE_FIELDS) == is_offered
            })
        };
        let choose = named(&|node| {
            node.of == ObjectType::Button
                && ["Выбрать", "Select"]
                    .iter()
                    .any(|title| is_titled(&node.title, title))
        });
        session.act(page, Method::Activate, [], "show the page")?;
        Ok(SettingsPage {
            dialog,
            title: page.title.clone(),
            offered: table(true),
            entries: table(false).ok_or_else(absent)?,
            choose,
        })
    }

    pub fn offered(&self, session: &mut Session) -> Result<Table> {
        let none = || {
            Failure::new(
                Code::Client,
                format!("the page \"{}\" offers no fields", self.title),
            )
        };
        Ok(session
            .locate_table(self.offered.as_ref().ok_or_else(none)?, "")?
            .1)
    }

    pub fn entries(&self, session: &mut Session) -> Result<(Table, Vec<Row>)> {
        let (_, table) = session.locate_table(&self.entries, "")?;
        session
            .read_rows(&table, SCANNED_ROWS)
            .map(|read| (table, read.rows))
    }

    /// Expands the row `at` of `rows`, and gives all rows after that with the places of its
    /// members. `None` if it has none.
    fn expand(
        session: &mut Session,
        table: &Table,
        rows: &[Row],
        at: usize,
    ) -> Result<Option<(Vec<Row>, std::ops::Range<usize>)>> {
        session
            .step_to(table, &rows[at])?
            .then_some(())
            .ok_or_else(changed)?;
        if session.ask(&table.target.node, Method::CanBeExpanded, [])? != Ok(Value::Flag(true)) {
            return Ok(None);
        }
        let count =
            if session.ask(&table.target.node, Method::Expanded, [])? == Ok(Value::Flag(true)) {
                session.act(
                    &table.target.node,
                    Method::Collapse,
                    [],
                    "collapse the field",
                )?;
                let count = session.read_rows(table, usize::MAX)?.rows.len();
                session.step_to(table, &rows[at]).map(|_| count)?
            } else {
                rows.len()
            };
        session.act(&table.target.node, Method::Expand, [], "expand the field")?;
        let all = session.read_rows(table, usize::MAX)?.rows;
        let members = at + 1..at + 1 + all.len().saturating_sub(count);
        Ok(Some((all, members)))
    }

    fn collapse(session: &mut Session, table: &Table, row: &Row) -> Result<()> {
        session
            .step_to(table, row)?
            .then_some(())
            .ok_or_else(changed)?;
        session
            .act(
                &table.target.node,
                Method::Collapse,
                [],
                "collapse the field",
            )
            .map(drop)
    }

    /// Their labels; with `expands`, those of references' members too, one level down.
    pub fn offered_fields(
        &self,
        session: &mut Session,
        expands: bool,
        limit: usize,
    ) -> Result<Vec<String>> {
        let table = self.offered(session)?;
        let rows = session.read_rows(&table, usize::MAX)?.rows;
        let mut labels = Vec::new();
        for (at, row) in rows.iter().enumerate() {
            labels.push(title_of(row));
            if labels.len() > limit {
                break;
            }
            if let Some((all, members)) = expands
                .then(|| SettingsPage::expand(session, &table, &rows, at))
                .transpose()?
                .flatten()
            {
                labels.extend(
                    all[members]
                        .iter()
                        .map(|member| format!("{}.{}", title_of(row), title_of(member))),
                );
                SettingsPage::collapse(session, &table, row)?;
            }
        }
        Ok(labels)
    }

    /// Adds an entry for the field of these titles, and gives its position.
    pub fn add(&self, session: &mut Session, titles: &[String]) -> Result<usize> {
        let before = self.entries(session)?.1;
        let table = self.offered(session)?;
        let mut rows = session.read_rows(&table, usize::MAX)?.rows;
        let mut level = 0..rows.len();
        let mut opened = Vec::new();
        for (depth, title) in titles.iter().enumerate() {
            let Some(at) = level
                .clone()
                .find(|&at| is_same_text(&title_of(&rows[at]), title))
            else {
                let near = nearest(
                    title,
                    rows[level].iter().map(|row| (title_of(row), title_of(row))),
                );
                return Err(Failure::new(
                    Code::NotFound,
                    format!(
                        "the settings do not offer \"{title}\"; an option or a right may hide it"
                    ),
                )
                .suggesting(near));
            };
            if depth + 1 == titles.len() {
                session
                    .step_to(&table, &rows[at])?
                    .then_some(())
                    .ok_or_else(changed)?;
            } else {
                opened.push(rows[at].clone());
                (rows, level) =
                    SettingsPage::expand(session, &table, &rows, at)?.unwrap_or_default();
            }
        }
        let button = self
            .choose
            .as_ref()
            .map(|name| {
                session.locate(
                    self.dialog,
                    super::Wanted {
                        of: ObjectType::Button,
                        text: name,
                        by_title: false,
                    },
                )
            })
            .transpose()?;
        let (on, method) = button
            .as_ref()
            .map_or((&table.target.node, Method::Choose), |button| {
                (&button.node, Method::Click)
            });
        session.act(on, method, [], "add the field")?;
        opened
            .first()
            .map(|row| SettingsPage::collapse(session, &table, row))
            .transpose()?;
        // The new row is not always the current one.
        let position = session.wait(LIST_OPENING, |session| {
            let after = self.entries(session)?.1;
            Ok((after.len() > before.len()).then(|| {
                after
                    .iter()
                    .zip(&before)
                    .take_while(|(now, was)| now.cells == was.cells)
                    .count()
            }))
        })?;
        position.ok_or_else(|| {
            Failure::new(
                Code::Client,
                format!("no entry was added for \"{}\"", titles.join(".")),
            )
        })
    }

    pub fn clear(&self, session: &mut Session) -> Result<()> {
        let (table, rows) = self.entries(session)?;
        for _ in &rows {
            session.act(&table.target.node, Method::DeleteRow, [], "delete an entry")?;
        }
        Ok(())
    }

    /// Sets the cell of the entry `at` whose column's name has this ending, in either language.
    pub fn set(
        &self,
        session: &mut Session,
        at: usize,
        ending: &str,
        value: &str,
        types: Vec<ValueType>,
    ) -> Result<()> {
        let known = [
            COMPARISON_COLUMN,
            VALUE_COLUMN,
            DATE_COLUMN,
            DIRECTION_COLUMN,
        ];
        let translated = known.into_iter().find(|both| both.contains(&ending));
        let has_ending = |name: &str| match translated {
            Some(both) => platform::ends_with(name, both),
            None => name.ends_with(ending),
        };
        let (table, rows) = self.entries(session)?;
        let column = table
            .columns
            .iter()
            .position(|column| has_ending(&column.name) && column.kind != CHECK_BOX);
        let column = column.ok_or_else(|| {
            Failure::new(
                Code::Client,
                format!("the page \"{}\" has no column {ending}", self.title),
            )
        })?;
        let row = rows.get(at).ok_or_else(changed)?;
        session
            .step_to(&table, row)?
            .then_some(())
            .ok_or_else(changed)?;
        let field = table.column_target(column).taking(types);
        let editor = Editor {
            screen: self.dialog,
            field: &field,
            table: Some(&table.target),
        };
        let entered = session.enter(
            editor,
            Entry {
                value,
                ..Entry::default()
            },
            Some(&row.cells[column]),
        )?;
        let shown = entered.verified_value.unwrap_or_default();
        if entered.set {
            Ok(())
        } else {
            Err(Failure::new(
                Code::Client,
                format!("the setting did not keep \"{value}\", and shows \"{shown}\""),
            ))
        }
    }
}
