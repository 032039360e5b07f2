//! Entering a value that has to be chosen: from a drop-down list, in a choice form, or after its
//! type.

use std::time::Duration;

use onecarta_indexer::model::name::fold;
use onecarta_indexer::non_empty;
use onecarta_query::validate::{ValueType, is_blank, is_same_text, truth};
use onecarta_query::{Code, Failure, Result};

use super::entry::Way;
use super::{
    CLOSING, Editor, Entered, Entry, OPENING, Row, Screen, Session, Table, check, texts_of,
};
use crate::platform;
use crate::seam::{Batch, Method, StepId, Value};

pub(crate) const LIST_OPENING: Duration = Duration::from_secs(2);
const LIST_FORMING_SECONDS: usize = 10;
pub(crate) const SCANNED_ROWS: usize = 500;
const MAX_OFFERED: usize = 20;

/// The open dialog of types.
pub struct TypeChoice {
    screen: Screen,
    table: Table,
    rows: Vec<Row>,
}

impl TypeChoice {
    pub fn table(&self) -> &super::Target {
        &self.table.target
    }

    pub fn titles(&self) -> Vec<String> {
        self.rows.iter().map(|row| row.cells.concat()).collect()
    }

    /// By its whole title, else by a part that only one has.
    pub fn position(&self, wanted: &str) -> Option<usize> {
        let titles = self.titles();
        let containing: Vec<_> = (0..titles.len())
            .filter(|&at| fold(&titles[at]).contains(&fold(wanted.trim())))
            .collect();
        titles
            .iter()
            .position(|title| is_same_text(title, wanted))
            .or(if let [only] = containing[..] {
                Some(only)
            } else {
                None
            })
    }
}

/// An item is meant if it is the text, or has it as its name or its code: `Name (code)`,
/// `Kind number от date`. A longer name is another item's.
fn is_meant(item: &str, text: &str) -> bool {
    let parts = item
        .strip_suffix(')')
        .and_then(|item| item.rsplit_once(" ("));
    let is_number = [" от ", " dated "]
        .iter()
        .any(|word| item.contains(&format!(" {}{word}", text.trim())));
    !platform::is_creation_item(item)
        && (is_number
            || parts
                .is_some_and(|(name, code)| is_same_text(name, text) || is_same_text(code, text)))
}

fn several(text: &str, items: Vec<String>) -> Failure {
    Failure::new(
        Code::Ambiguous,
        format!(
            "{} values are called \"{text}\"; give one's code",
            items.len()
        ),
    )
    .suggesting(items)
}

impl Session {
    /// Sends `batch`, which is to open a list, and gives its items. `None` if none opens.
    pub(crate) fn await_list(
        &mut self,
        editor: Editor<'_>,
        (batch, focused): (Batch, StepId),
        longest: Duration,
    ) -> Result<Option<Vec<String>>> {
        let mut first = Some(batch);
        self.wait(longest, |session| {
            let is_first = first.is_some();
            let mut batch = first.take().unwrap_or_default();
            let live = editor.live(&mut batch);
            let is_open = batch.call(live, Method::DropListIsOpen);
            let replies = session.send(batch)?;
            if is_first {
                check(&replies, focused, "move to the field")?;
            }
            if replies.flag(is_open) != Some(true) {
                return Ok(None);
            }
            let mut batch = Batch::default();
            let live = editor.live(&mut batch);
            let formed = batch.call_with(
                &live,
                Method::WaitForDropListGeneration,
                [LIST_FORMING_SECONDS.into()],
            );
            let items = batch.after(formed, live, Method::GetChoiceListPresentation, []);
            let replies = session.send(batch)?;
            texts_of(replies.value(items).unwrap_or(&Value::Undefined)).map(Some)
        })
    }

    /// Only what the open list has is ever chosen: anything else can hang the client.
    fn choose_item(
        &mut self,
        editor: Editor<'_>,
        items: &[String],
        text: &str,
    ) -> Result<Option<Entered>> {
        let all = |fits: &dyn Fn(&str) -> bool| {
            non_empty(
                (0..items.len())
                    .filter(|&at| fits(&items[at]))
                    .collect::<Vec<_>>(),
            )
        };
        let is_boolean = editor.only_type() == Some(&ValueType::Boolean);
        let position = match all(&|item| is_same_text(item, text))
            .or_else(|| {
                all(&|item| is_boolean && truth(item).is_some() && truth(item) == truth(text))
            })
            .or_else(|| all(&|item| is_meant(item, text)))
            .as_deref()
        {
            None => return Ok(None),
            Some(&[only]) => only,
            Some(found) => {
                self.abandon(editor)?;
                return Err(several(
                    text,
                    found.iter().map(|&at| items[at].clone()).collect(),
                ));
            }
        };
        let mut batch = Batch::default();
        let item = &items[position];
        let live = editor.live(&mut batch);
        let is_open = batch.call(&live, Method::DropListIsOpen);
        let chosen = batch.after(
            is_open,
            live,
            Method::ExecuteChoiceFromChoiceList,
            [item.as_str().into()],
        );
        editor.commit(&mut batch, chosen);
        // The field may show less than the item did, or more.
        let is_right = |shown: &str| {
            editor.shows(text, shown)
                || !is_blank(shown) && (item.starts_with(shown) || shown.starts_with(item.as_str()))
        };
        let entered = self.settle(editor, (batch, is_open), Way::DropList, is_right)?;
        Ok(Some(Entered {
            selected: true,
            list_item_text: Some(item.clone()),
            ..entered
        }))
    }

    /// From the field's own list. `offered` gets the items, if none is the one.
    pub(super) fn pick(
        &mut self,
        editor: Editor<'_>,
        text: &str,
        offered: &mut Vec<String>,
    ) -> Result<Option<Entered>> {
        let (mut batch, focused) = self.open_editor(editor)?;
        editor.act(&mut batch, focused, Method::OpenDropList, []);
        let items = self
            .await_list(editor, (batch, focused), LIST_OPENING)?
            .unwrap_or_default();
        let entered = self.choose_item(editor, &items, text)?;
        if entered.is_none() {
            offer(offered, items);
            self.abandon(editor)?;
        }
        Ok(entered)
    }

    /// Types the text, and takes what the client then offers for it.
    pub(super) fn search(
        &mut self,
        editor: Editor<'_>,
        entry: Entry<'_>,
        offered: &mut Vec<String>,
    ) -> Result<Option<Entered>> {
        let key = (
            editor.field.form_name().to_owned(),
            editor.field.node.name.clone(),
        );
        let (mut batch, focused) = self.open_editor(editor)?;
        editor.act(&mut batch, focused, Method::InputText, [entry.value.into()]);
        let longest = if self.memory.listless.contains(&key) {
            Duration::ZERO
        } else {
            LIST_OPENING
        };
        let Some(items) = self.await_list(editor, (batch, focused), longest)? else {
            let mut batch = Batch::default();
            let live = editor.live(&mut batch);
            let always = batch.describe(live);
            editor.commit(&mut batch, always);
            let entered = self.settle(editor, (batch, always), Way::InputText, |shown| {
                editor.shows(entry.value, shown)
            })?;
            if entered.set && editor.only_type().is_none() {
                self.memory.listless.insert(key);
            }
            return Ok((entered.set || entered.window_opened).then_some(entered));
        };
        if let Some(entered) = self.choose_item(editor, &items, entry.value)? {
            return Ok(Some(entered));
        }
        if let Some(item) = items
            .iter()
            .find(|item| entry.create_if_missing && platform::is_creation_item(item))
        {
            let mut batch = Batch::default();
            let live = editor.live(&mut batch);
            let chosen = batch.call_with(
                live,
                Method::ExecuteChoiceFromChoiceList,
                [item.as_str().into()],
            );
            let (replies, now) = self.observe(batch)?;
            check(&replies, chosen, "create the item")?;
            let now = self.wait_for_screen(now, OPENING, |now| now.is_other_than(editor.screen))?;
            let entered = Entered {
                method: Way::DropList,
                list_item_text: Some(item.clone()),
                ..Entered::default()
            };
            return Ok(Some(Entered {
                reason: Some("creation_form_opened"),
                ..entered.with_window(editor.screen, &now)
            }));
        }
        offer(offered, items);
        self.abandon(editor).map(|_| None)
    }

    /// Never opens a choice form, which on a number would be a calculator that blocks the client.
    pub(super) fn enter_unknown(
        &mut self,
        editor: Editor<'_>,
        entry: Entry<'_>,
        before: &str,
        offered: &mut Vec<String>,
    ) -> Result<Option<Entered>> {
        let searched = self.search(editor, entry, offered)?;
        let entered = if searched.is_some() || !offered.is_empty() {
            searched
        } else {
            self.pick(editor, entry.value, offered)?
        };
        let is_untyped = before.is_empty()
            && editor
                .element()
                .is_some_and(|element| element.types.len() > 1);
        if entered.is_some() || !is_untyped || !offered.is_empty() {
            return Ok(entered);
        }
        let Some(now) = self.start_choosing(editor)? else {
            return Ok(None);
        };
        let Some(choice) = self.type_choice(&now)? else {
            return self.choose_in(editor, entry.value, offered);
        };
        let entered = Entered {
            method: Way::ChoiceForm,
            type_selection_required: true,
            available_types: Some(choice.titles()),
            ..Entered::default()
        };
        Ok(Some(Entered {
            reason: Some("type_selection_required"),
            ..entered.with_window(editor.screen, &now)
        }))
    }

    /// A field keeps its type until it is cleared.
    pub(super) fn enter_as_type(
        &mut self,
        editor: Editor<'_>,
        entry: Entry<'_>,
        offered: &mut Vec<String>,
    ) -> Result<Option<Entered>> {
        let types = editor.element().map_or(&[][..], |element| &element.types);
        if let Some((one, Err(misfit))) = types
            .iter()
            .find(|one| one.is_called(entry.value_type))
            .map(|one| (one, one.read(entry.value)))
            && self.turn.validates
        {
            return Err(Failure::new(
                Code::InvalidArgument,
                format!("\"{}\" is no {}: {misfit}", entry.value, one.word()),
            ));
        }
        let typed = types
            .iter()
            .find(|one| one.is_called(entry.value_type))
            .and_then(|one| one.read(entry.value).ok());
        let entry = Entry {
            value: typed.as_deref().unwrap_or(entry.value),
            ..entry
        };
        let now = self.give_type(editor, entry.value_type)?;
        if now.is_other_than(editor.screen) {
            return self.choose_in(editor, entry.value, offered);
        }
        let searched = self.search(editor, entry, offered)?;
        if searched.is_some() {
            Ok(searched)
        } else {
            self.pick(editor, entry.value, offered)
        }
    }

    /// Gives the screen after it, which for a reference is its choice form.
    pub(crate) fn give_type(&mut self, editor: Editor<'_>, value_type: &str) -> Result<Screen> {
        let (mut batch, focused) = self.open_editor(editor)?;
        editor.act(&mut batch, focused, Method::Clear, []);
        self.send(batch)?;
        let Some(now) = self.start_choosing(editor)? else {
            return self.look();
        };
        let Some(choice) = self.type_choice(&now)? else {
            return Ok(now);
        };
        let Some(position) = choice.position(value_type) else {
            self.leave(&now)?;
            self.abandon(editor)?;
            let message = format!(
                "{} has no type \"{value_type}\", and has been cleared",
                editor.field.node.name
            );
            return Err(Failure::new(Code::NotFound, message).suggesting(choice.titles()));
        };
        let now = self.choose_type(&choice, position)?;
        let is_reference = editor.element().is_none_or(|element| {
            element.types.iter().all(|one| {
                matches!(one, ValueType::Reference { .. })
                    || !one.is_called(&choice.titles()[position])
            })
        });
        self.wait_for_screen(
            now,
            if is_reference {
                LIST_OPENING
            } else {
                Duration::ZERO
            },
            |now| now.is_other_than(editor.screen),
        )
    }

    /// `None` if the screen is not the dialog of types.
    pub(crate) fn type_choice(&mut self, screen: &Screen) -> Result<Option<TypeChoice>> {
        if !platform::is_type_choice(&screen.window.title) {
            return Ok(None);
        }
        let [usual, other] = platform::TYPE_TABLES;
        let (screen, table) = match self.locate_table(usual, "") {
            Err(miss) if miss.code == Code::NotFound => self.locate_table(other, "")?,
            found => found?,
        };
        Ok(Some(TypeChoice {
            rows: self.read_rows(&table, SCANNED_ROWS * 4)?.rows,
            screen,
            table,
        }))
    }

    pub(crate) fn choose_type(&mut self, choice: &TypeChoice, position: usize) -> Result<Screen> {
        self.go_to(&choice.table, &choice.rows[position])?;
        self.choose_row(&choice.screen, &choice.table)
    }

    /// Chooses the current row, and waits for the window to go.
    pub(crate) fn choose_row(&mut self, screen: &Screen, table: &Table) -> Result<Screen> {
        let mut batch = Batch::default();
        let chosen = batch.call(&table.target.node, Method::Choose);
        let (replies, now) = self.observe(batch)?;
        check(&replies, chosen, "choose the row")?;
        self.wait_for_screen(now, LIST_OPENING, |now| now.is_other_than(screen))
    }

    fn leave(&mut self, screen: &Screen) -> Result<()> {
        let mut batch = Batch::default();
        batch.call(&screen.window, Method::Close);
        let now = self.observe(batch)?.1;
        self.wait_for_screen(now, CLOSING, |now| now.is_other_than(screen))
            .map(drop)
    }

    /// The window that opens, which may be late; `None` if none does.
    pub(crate) fn start_choosing(&mut self, editor: Editor<'_>) -> Result<Option<Screen>> {
        let (mut batch, focused) = self.open_editor(editor)?;
        let started = editor.act(&mut batch, focused, Method::StartChoosing, []);
        let (replies, now) = self.observe(batch)?;
        check(&replies, focused, "move to the field")?;
        let longest = if replies.error(started).is_some() {
            Duration::ZERO
        } else {
            OPENING
        };
        Ok(
            Some(self.wait_for_screen(now, longest, |now| now.is_other_than(editor.screen))?)
                .filter(|now| now.is_other_than(editor.screen)),
        )
    }

    pub(super) fn choose_in_form(
        &mut self,
        editor: Editor<'_>,
        text: &str,
        offered: &mut Vec<String>,
    ) -> Result<Option<Entered>> {
        if self.start_choosing(editor)?.is_none() {
            Ok(None)
        } else {
            self.choose_in(editor, text, offered)
        }
    }

    /// In the choice form that is open, which is closed whatever comes of it.
    fn choose_in(
        &mut self,
        editor: Editor<'_>,
        text: &str,
        offered: &mut Vec<String>,
    ) -> Result<Option<Entered>> {
        let (form, table) = match self.locate_table("", "") {
            Err(failure) if failure.code == Code::NotFound => {
                return Ok(Some(
                    Entered::default().with_window(editor.screen, &self.look()?),
                ));
            }
            found => found?,
        };
        let rows = self.read_rows(&table, SCANNED_ROWS)?.rows;
        let label = |row: &Row| {
            row.cells
                .iter()
                .filter(|cell| !cell.is_empty())
                .take(2)
                .cloned()
                .collect::<Vec<_>>()
                .join(", ")
        };
        let naming = table.naming_columns();
        let is_meant = |row: &&Row| naming.iter().any(|&at| is_same_text(&row.cells[at], text));
        let found: Vec<_> = rows.iter().filter(is_meant).collect();
        let [row] = found[..] else {
            self.leave(&form)?;
            if found.is_empty() {
                offer(
                    offered,
                    if offered.iter().all(|item| platform::is_creation_item(item)) {
                        rows.iter().map(label).collect()
                    } else {
                        Vec::new()
                    },
                );
                return Ok(None);
            }
            self.abandon(editor)?;
            return Err(several(text, found.into_iter().map(label).collect()));
        };
        self.go_to(&table, row)?;
        // A folder is entered, not chosen.
        if !self.choose_row(&form, &table)?.is_other_than(&form) {
            return self.leave(&form).map(|()| None);
        }
        let mut batch = Batch::default();
        let always = batch.describe(&editor.field.window);
        editor.commit(&mut batch, always);
        let is_right = |shown: &str| {
            !is_blank(shown)
                && row
                    .cells
                    .iter()
                    .any(|cell| !is_blank(cell) && shown.contains(cell.as_str()))
        };
        Ok(Some(Entered {
            selected: true,
            ..self.settle(editor, (batch, always), Way::ChoiceForm, is_right)?
        }))
    }
}

fn offer(offered: &mut Vec<String>, items: Vec<String>) {
    for item in items {
        if offered.len() < MAX_OFFERED && !offered.contains(&item) {
            offered.push(item);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::is_meant;

    #[test]
    fn a_similar_name_is_another_item() {
        for (item, text, expected) in [
            ("Стол (007)", "стол", true),
            ("Стол (007)", "007", true),
            ("Счет 000012 от 01.02.2026", "000012", true),
            ("Стол письменный (008)", "Стол", false),
            ("Иванова", "Иванов", false),
            ("Стол 2", "2", false),
            ("Создать: (Стол)", "Стол", false),
        ] {
            assert_eq!(is_meant(item, text), expected, "{item}");
        }
    }
}
