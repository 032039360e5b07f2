//! Buttons: the standard commands of forms and tables, and the answers to questions.

use onecarta_query::Result;
use onecarta_query::fields::fields;
use onecarta_query::link::address;
use onecarta_query::validate::truth;

use super::data::{
    CODE, Content, DELETION_MARK, Datum, IS_FOLDER, NO, NUMBER, PARENT, POSTED, REF, YES,
};
use super::refusal::{Done, WRONG_STATE, raise};
use super::window::{Purpose, Window};
use super::writing::Posting;
use super::{Client, dialogs};
use crate::seam::member::SPREADSHEET;
use crate::seam::{Method, Value};

impl Client {
    pub(super) fn click(&mut self, place: usize, at: usize) -> Done {
        self.reach(place, at)?;
        self.accept_edit(place);
        let form = self.windows[place].form.clone();
        let purpose = self.windows[place].purpose.clone();
        let button = &form.elements[at];
        let (owner, _) = button
            .command
            .as_deref()
            .and_then(|command| command.split_once(".StandardCommand."))
            .unwrap_or_default();
        let main_list = form.main_list();
        let table = owner.strip_prefix("Form.Item.").map_or(main_list, |name| {
            form.position(name)
                .filter(|&at| form.elements[at].kind == "Table")
        });
        let sheet = owner
            .strip_prefix("Form.Item.")
            .and_then(|name| form.position(name))
            .filter(|&at| form.elements[at].kind == SPREADSHEET);
        let is_handled = match (button.standard_command(), purpose) {
            (None, Purpose::ListSettings(_) | Purpose::Search(_) | Purpose::Output(_)) => {
                self.press_in_list_dialog(place, at)
            }
            (Some("Save" | "SaveAs"), _) if sheet.is_some() => {
                sheet.map_or(Ok(false), |sheet| {
                    self.of_sheet(place, sheet, Method::WriteContentToFile, "")
                        .map(|_| true)
                })?
            }
            (None, Purpose::TypeChoice(_)) if button.name == "OK" => {
                self.choose_row(place, 0).map(|()| true)?
            }
            (
                None,
                purpose @ (Purpose::SaveQuestion(_)
                | Purpose::MarkQuestion(_)
                | Purpose::Notice
                | Purpose::TypeChoice(_)),
            ) => {
                self.windows.remove(place);
                self.answer(&purpose, truth(button.title.as_deref().unwrap_or("?")));
                true
            }
            (Some(name), _) if owner == "Form" && self.run_on_form(place, name) => true,
            (Some(name), _) if owner.starts_with("Form") => {
                table.map_or(Ok(false), |table| self.run_on_table(place, table, name))?
            }
            (Some(name @ ("Create" | "Open" | "OpenList")), _) => {
                let opened = self.follow(&format!("e1cib/command/{owner}.{name}"));
                self.report(opened);
                true
            }
            (None, _) => self.run_inferred(place, at),
            _ => false,
        };
        if !is_handled {
            let what = button.action.target.as_deref().unwrap_or(&button.name);
            let mut text = format!("A rehearsal does not run {what}, so nothing has happened.");
            if button.action.runs_code && !self.snapshot.info().has_base_code {
                text += " With `index --code`, it infers a handler's write or close.";
            }
            self.tell(text);
        }
        Ok(Value::Undefined)
    }

    fn answer(&mut self, question: &Purpose, answer: Option<bool>) {
        match (question, answer) {
            (&Purpose::SaveQuestion(id), Some(saves)) => {
                if let Some(place) = self
                    .position(id)
                    .filter(|&place| !saves || self.write(place, Posting::AsItIs))
                {
                    self.windows.remove(place);
                }
            }
            (&Purpose::MarkQuestion(record), Some(true)) => {
                let is_marked = self.data.field(record, DELETION_MARK) == YES;
                let record = &mut self.data.records[record];
                let has_ref = super::data::node(&self.snapshot, &record.object)
                    .is_some_and(|node| node.kind.has_ref());
                record.is_deleted = !has_ref;
                record.content.fields.insert(
                    DELETION_MARK.to_owned(),
                    if is_marked { NO } else { YES }.into(),
                );
                record.content.fields.remove(POSTED);
            }
            _ => {}
        }
    }

    /// Whether it is one that a rehearsal runs.
    fn run_on_form(&mut self, place: usize, command: &str) -> bool {
        let item = if let Purpose::Item { object, record } = &self.windows[place].purpose {
            Some((object.clone(), *record))
        } else {
            None
        };
        let is_saved = item.is_some() || matches!(self.windows[place].purpose, Purpose::Constants);
        match (command.trim_end_matches("AndClose"), item) {
            ("Close" | "Cancel" | "OK" | "Yes" | "No", _) => self.close(place),
            (writing @ ("Write" | "Start" | "Post" | "UndoPosting"), _) if is_saved => {
                let posting = match writing {
                    "Post" => Posting::Post,
                    "UndoPosting" => Posting::Undo,
                    _ => Posting::AsItIs,
                };
                if self.write(place, posting) && command.ends_with("AndClose") {
                    self.windows.remove(place);
                }
            }
            ("CustomizeForm", _) => self.show(dialogs::dialog(
                "FormCustomization",
                self.data.language.pick("Настройка формы", "Customize form"),
                Vec::new(),
                &dialogs::ok_and_cancel(self.data.language, "OK"),
            )),
            ("Reread", _) => self.reload(place),
            ("Generate", _) => self.generate(place),
            ("SetDeletionMark" | "Delete", Some((_, Some(record)))) => self.ask_to_delete(record),
            ("Copy", Some((object, _))) => {
                let opened =
                    self.create(&object, "ObjectForm", copy_of(self.windows[place].main()));
                self.report(opened);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn run_on_table(&mut self, place: usize, table: usize, command: &str) -> Done<bool> {
        self.refresh(place, table);
        let window = &self.windows[place];
        let record = self.current_record(place, table);
        let row = window.cursor(table).row;
        let count = window.rows(table).len();
        match (command, record) {
            ("Add" | "Create", _) => self.add_row(place, table, Default::default())?,
            ("CreateFolder", _) => {
                let folder = Content {
                    fields: [(IS_FOLDER.to_owned(), YES.into())].into(),
                    ..Content::default()
                };
                self.create_in_list(place, table, "FolderForm", folder)?;
            }
            ("Refresh", _) => {}
            ("LevelUp", _) => drop(self.of_folder(place, table, Method::GoOneLevelUp)?),
            ("LevelDown", _) => drop(self.of_folder(place, table, Method::GoOneLevelDown)?),
            ("Find" | "ListSettings" | "OutputList", _) => {
                self.open_list_dialog(place, table, command)
            }
            ("CancelSearch", _) => self.windows[place].cursor_mut(table).arrangement.search = None,
            ("DynamicListStandardSettings", _) => {
                self.windows[place].cursor_mut(table).arrangement = Default::default()
            }
            (
                "Copy" | "Change" | "Delete" | "Choose" | "SetDeletionMark" | "MoveUp" | "MoveDown",
                _,
            ) if count == 0 => {}
            ("Copy", Some(record)) => {
                self.create_in_list(
                    place,
                    table,
                    "ObjectForm",
                    copy_of(self.data.records[record].content.clone()),
                )?;
            }
            ("Copy", None) => self.add_row(place, table, window.rows(table)[row].clone())?,
            ("Change", _) => self.change_row(place, table)?,
            ("Delete" | "SetDeletionMark", _) => self.delete_row(place, table)?,
            ("Choose", _) => self.choose_row(place, table)?,
            ("MoveUp" | "MoveDown", None) => {
                let window = &mut self.windows[place];
                let other = if command == "MoveUp" {
                    row.saturating_sub(1)
                } else {
                    (row + 1).min(count - 1)
                };
                window.rows_mut(table).swap(row, other);
                window.cursor_mut(table).row = other;
                window.touch(window.path(table).starts_with(&window.main_prefix()));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn ask_to_delete(&mut self, record: usize) {
        let has_ref = super::data::node(&self.snapshot, &self.data.records[record].object)
            .is_some_and(|node| node.kind.has_ref());
        let language = self.data.language;
        let question = match self.data.field(record, DELETION_MARK) {
            _ if !has_ref => language.pick("Удалить запись?", "Do you want to delete the record?"),
            YES => language.pick(
                "Снять с \"%1\" пометку на удаление?",
                "Do you want to clear the deletion mark for \"%1\"?",
            ),
            _ => language.pick(
                "Пометить \"%1\" на удаление?",
                "Do you want to mark \"%1\" for deletion?",
            ),
        };
        let text = question.replace("%1", &self.data.show(&Datum::Link(record)));
        self.show(Window {
            purpose: Purpose::MarkQuestion(record),
            ..dialogs::question(language, &text, 2)
        });
    }

    fn record_form(&self, object: &str, alias: &str) -> String {
        let is_register =
            super::data::node(&self.snapshot, object).is_some_and(|node| node.kind.is_register());
        format!(
            "{object}.{}",
            if is_register { "RecordForm" } else { alias }
        )
    }

    pub(super) fn open_record(&mut self, at: usize) {
        let record = &self.data.records[at];
        let url = format!(
            "e1cib/data/{}?ref={}",
            record.object,
            address::to_ref(record.id)
        );
        if let Some(place) = self.windows.iter().position(|window| window.url == url) {
            return self.windows[place..].rotate_left(1);
        }
        let form = self.record_form(
            &record.object,
            if self.data.field(at, IS_FOLDER) == YES {
                "FolderForm"
            } else {
                "ObjectForm"
            },
        );
        let opened = self.window(&form, Some(at)).map(|window| self.show(window));
        self.report(opened);
    }

    /// Opens a new record's form, with `content` in it.
    pub(super) fn create(&mut self, object: &str, alias: &str, content: Content) -> Result<()> {
        let mut window = self.window(&self.record_form(object, alias), None)?;
        if alias == "FolderForm" && window.title.ends_with(')') {
            window.title.pop();
            window.title += self.data.language.pick(" группы)", " folder)");
        }
        let mut fields = window.main().fields;
        fields.extend(content.fields);
        window.put_main(Content { fields, ..content });
        self.show(window);
        Ok(())
    }

    pub(super) fn create_in_list(
        &mut self,
        place: usize,
        table: usize,
        alias: &str,
        mut content: Content,
    ) -> Done<()> {
        let Some(object) = self.windows[place].listed_object(table).map(str::to_owned) else {
            return raise(WRONG_STATE);
        };
        content.fields.extend(
            self.windows[place]
                .cursor(table)
                .folder
                .map(|folder| (PARENT.to_owned(), Datum::Link(folder))),
        );
        let opened = self.create(&object, alias, content);
        self.report(opened);
        Ok(())
    }

    /// A report gets its heading and its columns, and says why it has no rows.
    fn generate(&mut self, place: usize) {
        let window = &mut self.windows[place];
        let report = super::data::node(&self.snapshot, &window.form.view.name)
            .and_then(|report| fields(&self.snapshot, &report.full_name, None).ok());
        let columns = report
            .into_iter()
            .flat_map(|report| report.result.fields)
            .filter(|field| field.select)
            .map(|field| field.title);
        let rows = vec![
            vec![window.title.clone()],
            columns.collect(),
            vec!["A rehearsal runs no queries.".to_owned()],
        ];
        window.sheets.extend(
            window
                .form
                .elements
                .iter()
                .position(|element| element.kind == SPREADSHEET)
                .map(|sheet| (sheet, rows)),
        );
    }
}

fn copy_of(mut content: Content) -> Content {
    content
        .fields
        .retain(|key, _| ![REF, CODE, NUMBER, POSTED, DELETION_MARK].contains(&key.as_str()));
    content
}
