//! Tables: the cursor, rows and their editing; and lists over the rehearsal's records.

use onecarta_indexer::resolve::MetadataExt;
use onecarta_query::validate::ValueType;

use super::Client;
use super::data::{Datum, IS_FOLDER, REF, Row, YES};
use super::defaults::fill_values;
use super::refusal::{Done, NO_SUCH_VALUE, NOT_HERE, UNAVAILABLE, WRONG_STATE, raise};
use super::window::{Editing, Purpose};
use crate::seam::{Method, Value};

/// A list loads its rows in portions, and loses so many moves at the end of the first.
const PORTION: usize = 100;
const LOST_MOVES: u8 = 2;

impl Client {
    pub(super) fn of_table(
        &mut self,
        place: usize,
        table: usize,
        method: Method,
        args: &[Value],
    ) -> Done {
        self.reach(place, table)?;
        self.refresh(place, table);
        let window = &self.windows[place];
        let is_contrary = self.manner.is_contrary;
        let cursor = window.cursor(table);
        let count = window.rows(table).len();
        let is_list = window.form.is_list(table);
        match method {
            Method::Activate => return self.focus(place, table),
            Method::CurrentModeIsEdit => return Ok(Value::Flag(cursor.editing.is_some())),
            Method::GetSelectedRows => {
                let rows = if cursor.is_all_selected {
                    0..count
                } else {
                    cursor.row..count.min(cursor.row + 1)
                };
                return Ok(Value::List(
                    rows.map(|row| self.by_caption(place, table, row)).collect(),
                ));
            }
            Method::AddRow => self.add_row(place, table, Row::new())?,
            Method::EndEditRow => {
                self.end_edit(place, table, args.first() == Some(&Value::Flag(true)))?
            }
            Method::SetOrder if is_list => {
                self.sort_by_column(
                    place,
                    table,
                    args.first().and_then(Value::text).unwrap_or_default(),
                )?;
            }
            // It is reported to say nothing.
            Method::CopyRow if count == 0 => {}
            _ if count == 0 => return raise(WRONG_STATE),
            Method::CopyRow => drop(self.run_on_table(place, table, "Copy")?),
            Method::SwitchRowDeleteMark if is_list => self.delete_row(place, table)?,
            Method::GotoLastRow => self.go(place, table, count - 1),
            Method::GotoPreviousRow if cursor.row == 0 && is_list == is_contrary => {
                return raise(WRONG_STATE);
            }
            Method::GotoPreviousRow => self.go(place, table, cursor.row.saturating_sub(1)),
            Method::Expand | Method::Collapse | Method::Expanded | Method::CanBeExpanded
                if !is_list =>
            {
                return self.of_available_field(place, table, method);
            }
            Method::Expand
            | Method::Collapse
            | Method::Expanded
            | Method::CanBeExpanded
            | Method::GoOneLevelDown
            | Method::GoOneLevelUp => return self.of_folder(place, table, method),
            Method::GetCellText => {
                let is_asked = |&at: &usize| {
                    args.first()
                        .and_then(Value::text)
                        .map_or(cursor.column == Some(at), |name| {
                            window.form.elements[at].name == name
                        })
                };
                let Some(column) = window.columns(table).into_iter().find(is_asked) else {
                    return raise(NO_SUCH_VALUE);
                };
                return Ok(Value::Text(window.shown(&self.data, column, None)));
            }
            Method::SelectAllRows => self.windows[place].cursor_mut(table).is_all_selected = true,
            Method::GotoFirstRow => {
                self.go(place, table, 0);
                self.windows[place].cursor_mut(table).stalls = 0;
            }
            // Past the end a list stays and a table throws, or the other way round.
            Method::GotoNextRow if cursor.row + 1 == count && is_list == is_contrary => {
                return raise(WRONG_STATE);
            }
            Method::GotoNextRow
                if is_list && cursor.row + 1 == PORTION && cursor.stalls < LOST_MOVES =>
            {
                self.windows[place].cursor_mut(table).stalls += 1;
            }
            Method::GotoNextRow => self.go(place, table, (cursor.row + 1).min(count - 1)),
            Method::GotoRow if is_contrary => return raise(NOT_HERE),
            Method::GotoRow => {
                let wanted = args.first().map_or(&[][..], Value::pairs);
                let fits = |&row: &usize| {
                    let cells = self.by_caption(place, table, row);
                    wanted.iter().all(|pair| cells.pairs().contains(pair))
                };
                let found = (cursor.row..count).find(fits);
                if let Some(row) = found {
                    self.go(place, table, row);
                }
                return Ok(Value::Flag(found.is_some()));
            }
            Method::ChangeRow => self.change_row(place, table)?,
            Method::DeleteRow => self.delete_row(place, table)?,
            Method::Choose => self.choose_row(place, table)?,
            _ => return raise(NOT_HERE),
        }
        Ok(Value::Undefined)
    }

    /// A list shows the way to its folder, and then that folder's records.
    pub(super) fn refresh(&mut self, place: usize, table: usize) {
        let window = &mut self.windows[place];
        if let Some(object) = window.listed_object(table) {
            let all = self.data.of(&self.snapshot, object);
            let records = super::lists::shown(&self.data, all, &window.cursor(table));
            *window.rows_mut(table) = records
                .into_iter()
                .map(|at| Row::from([(REF.to_owned(), Datum::Link(at))]))
                .collect();
        }
        let last = window.rows(table).len().saturating_sub(1);
        let cursor = window.cursor_mut(table);
        cursor.row = cursor.row.min(last);
    }

    pub(super) fn current_record(&self, place: usize, table: usize) -> Option<usize> {
        let window = &self.windows[place];
        if !window.form.is_list(table) {
            return None;
        }
        let row = window.rows(table).get(window.cursor(table).row)?;
        if let Datum::Link(record) = row.get(REF)? {
            Some(*record)
        } else {
            None
        }
    }

    /// In no order that a caller could rely on; of equal captions, one is left.
    fn by_caption(&self, place: usize, table: usize, row: usize) -> Value {
        let window = &self.windows[place];
        let cell = |at: usize| {
            (
                window.form.elements[at].title.clone().unwrap_or_default(),
                Value::Text(window.shown(&self.data, at, Some(row))),
            )
        };
        let cells: std::collections::BTreeMap<_, _> =
            window.columns(table).into_iter().map(cell).collect();
        Value::Pairs {
            pairs: cells.into_iter().collect(),
        }
    }

    fn go(&mut self, place: usize, table: usize, row: usize) {
        self.accept_edit(place);
        let cursor = self.windows[place].cursor_mut(table);
        cursor.row = row;
        cursor.editing = None;
        cursor.is_all_selected = false;
    }

    fn check_rows_change(&self, place: usize, table: usize) -> Done<()> {
        let element = &self.windows[place].form.elements[table];
        if element.read_only || element.is_set("ChangeRowSet", false) {
            raise(UNAVAILABLE)
        } else {
            Ok(())
        }
    }

    pub(super) fn add_row(&mut self, place: usize, table: usize, mut row: Row) -> Done<()> {
        self.check_rows_change(place, table)?;
        if self.windows[place].form.is_list(table) {
            return self.create_in_list(place, table, "ObjectForm", Default::default());
        }
        self.focus(place, table)?;
        self.go(place, table, self.windows[place].rows(table).len());
        let window = &mut self.windows[place];
        let section = window.form.elements[table]
            .binding
            .as_deref()
            .and_then(|name| self.snapshot.node(name));
        if let Some(section) = section.filter(|section| section.kind.is_section() && row.is_empty())
        {
            row = fill_values(&self.snapshot, &mut self.data, section);
        }
        window.rows_mut(table).push(row);
        let column = window
            .columns(table)
            .into_iter()
            .find(|&at| !window.form.elements[at].read_only);
        let cursor = window.cursor_mut(table);
        cursor.editing = Some(Editing::New);
        cursor.column = column;
        window.touch(window.path(table).starts_with(&window.main_prefix()));
        Ok(())
    }

    pub(super) fn change_row(&mut self, place: usize, table: usize) -> Done<()> {
        if let Some(record) = self.current_record(place, table) {
            self.open_record(record);
            return Ok(());
        }
        let window = &mut self.windows[place];
        let cursor = window.cursor(table);
        let Some(column) = cursor
            .column
            .or_else(|| window.columns(table).first().copied())
        else {
            return raise(WRONG_STATE);
        };
        let (element, Some(row)) = (
            &window.form.elements[column],
            window.rows(table).get(cursor.row).cloned(),
        ) else {
            return raise(WRONG_STATE);
        };
        if element.read_only {
            return raise(UNAVAILABLE);
        }
        // Such a column is edited at once, and the call that is not needed fails.
        let is_direct = element.word("EditMode") == "Directly";
        *window.cursor_mut(table) = super::window::Cursor {
            column: Some(column),
            editing: cursor.editing.clone().or(Some(Editing::Old(row))),
            ..cursor
        };
        window.touch(false);
        if is_direct || cursor.editing.is_some() {
            raise(WRONG_STATE)
        } else {
            Ok(())
        }
    }

    fn end_edit(&mut self, place: usize, table: usize, cancels: bool) -> Done<()> {
        let window = &mut self.windows[place];
        let has_open_list = window.edit.as_ref().is_some_and(|edit| edit.list.is_some());
        let row = window.cursor(table).row;
        match window.cursor(table).editing {
            None => return raise(WRONG_STATE),
            // An open list keeps the table locked, without a word.
            Some(_) if has_open_list && !cancels => return Ok(()),
            Some(Editing::New) if cancels => drop(window.rows_mut(table).remove(row)),
            Some(Editing::Old(old)) if cancels => window.rows_mut(table)[row] = old,
            Some(_) => {}
        }
        window.edit.take_if(|_| cancels);
        self.go(place, table, row);
        self.windows[place].touch(false);
        Ok(())
    }

    pub(super) fn delete_row(&mut self, place: usize, table: usize) -> Done<()> {
        self.check_rows_change(place, table)?;
        if let Some(record) = self.current_record(place, table) {
            self.ask_to_delete(record);
            return Ok(());
        }
        let row = self.windows[place].cursor(table).row;
        self.go(place, table, row);
        let window = &mut self.windows[place];
        if row < window.rows(table).len() {
            window.rows_mut(table).remove(row);
            window.touch(window.path(table).starts_with(&window.main_prefix()));
        }
        Ok(())
    }

    /// A folder is entered or left; any other row is chosen, opened or edited.
    pub(super) fn choose_row(&mut self, place: usize, table: usize) -> Done<()> {
        let record = self.current_record(place, table);
        let window = &self.windows[place];
        let asker = if let Purpose::Choice(asker) | Purpose::TypeChoice(asker) = window.purpose {
            Some(asker)
        } else {
            None
        };
        let asker = asker.and_then(|asker| Some((self.position(asker.window)?, asker.field)));
        match (&window.purpose, asker, record) {
            (Purpose::ListSettings(_), ..) => {
                self.windows[place].add_setting(table, self.data.language)
            }
            (Purpose::TypeChoice(_), Some((owner, field)), _) => {
                let chosen = window.cursor(table).row;
                self.windows.remove(place);
                self.windows[owner].chosen_types.insert(field, chosen);
                if matches!(
                    self.windows[owner].value_type(field),
                    Some(ValueType::Reference {
                        is_quick: false,
                        ..
                    })
                ) {
                    self.start_choosing(owner, field)?;
                }
            }
            (_, Some((owner, field)), Some(record)) if self.takes(owner, field, record) => {
                self.windows.remove(place);
                self.windows[owner].set(field, Some(Datum::Link(record)));
            }
            (_, _, Some(record)) if self.data.field(record, IS_FOLDER) == YES => {
                let is_above = std::iter::successors(window.cursor(table).folder, |&inner| {
                    self.data.parent(inner)
                })
                .take(window.rows(table).len())
                .any(|at| at == record);
                let cursor = self.windows[place].cursor_mut(table);
                cursor.folder = if is_above {
                    self.data.parent(record)
                } else {
                    Some(record)
                };
                cursor.row = 0;
            }
            (_, Some(_), _) => {}
            _ => return self.change_row(place, table),
        }
        Ok(())
    }
}
