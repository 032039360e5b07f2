//! Entering a value into a field or a cell, by the method that its type calls for, and reading it
//! back.

use std::time::Duration;

use onecarta_indexer::non_empty;
use onecarta_query::validate::{Fit, KnownElement, ValueType, is_blank};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Screen, Session, Target, check};
use crate::seam::member::{CHECK_BOX, INPUT, RADIO, TEXT_DOCUMENT};
use crate::seam::{Batch, Method, ObjectType, StepId, Value};
use crate::{is_false, platform};

/// Change handlers run after the call that set them off has returned.
const SETTLING: Duration = Duration::from_secs(1);

/// Where a value goes: a form's field, or a column's cell in the current row.
#[derive(Clone, Copy)]
pub struct Editor<'a> {
    pub screen: &'a Screen,
    pub field: &'a Target,
    pub table: Option<&'a Target>,
}

#[derive(Clone, Copy, Default)]
pub struct Entry<'a> {
    pub value: &'a str,
    pub create_if_missing: bool,
    /// For a composite field.
    pub value_type: &'a str,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    #[default]
    AlreadySet,
    InputText,
    Clear,
    DropList,
    ChoiceForm,
    SetCheck,
    SelectOption,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Entered {
    /// The field shows the value.
    pub set: bool,
    pub method: Way,
    /// What the field shows.
    pub verified_value: Option<String>,
    #[serde(skip_serializing_if = "is_false")]
    pub input_skipped: bool,
    /// It was picked from a list or a choice form.
    #[serde(skip_serializing_if = "is_false")]
    pub selected: bool,
    pub list_item_text: Option<String>,
    /// The snapshot could not tell whether the value fits, so the client decided.
    #[serde(skip_serializing_if = "is_false")]
    pub unchecked: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub window_opened: bool,
    pub modal_title: Option<String>,
    pub modal_form_name: Option<String>,
    /// The dialog of types is open; call choose_value_type, and set the value again.
    #[serde(skip_serializing_if = "is_false")]
    pub type_selection_required: bool,
    pub available_types: Option<Vec<String>>,
    /// Why it is not set.
    pub reason: Option<&'static str>,
}

impl Entered {
    pub(super) fn with_window(self, before: &Screen, after: &Screen) -> Entered {
        if !after.is_other_than(before) {
            return self;
        }
        let modal_title = Some(after.window.title.clone());
        let modal_form_name = Some(after.form_name().to_owned());
        Entered {
            window_opened: true,
            modal_title,
            modal_form_name,
            reason: (!self.set).then_some("window_opened"),
            ..self
        }
    }
}

impl Editor<'_> {
    pub(super) fn element(&self) -> Option<&KnownElement> {
        self.field.element()
    }

    pub(super) fn only_type(&self) -> Option<&ValueType> {
        if self.field.node.kind == CHECK_BOX {
            Some(&ValueType::Boolean)
        } else {
            self.element()?.only_type()
        }
    }

    fn is_secret(&self) -> bool {
        self.element()
            .is_some_and(|element| element.is_set("PasswordMode", true))
    }

    /// The field, found anew, since handles go stale after input.
    pub(crate) fn element_now(&self, batch: &mut Batch) -> Value {
        let within = self
            .table
            .map_or(self.field.window.clone(), |table| table.node.object());
        batch
            .find_all(within, ObjectType::Field, Some(&self.field.node.name))
            .item(match self.table {
                None => self.field.item.unwrap_or(0),
                Some(_) => 0,
            })
    }

    /// What takes the input. In a table that is not the column, but its live editor.
    pub(crate) fn live(&self, batch: &mut Batch) -> Value {
        match self.table {
            // There, asking for the current column is reported to hang.
            Some(table) if platform::is_of_settings(&table.node.name) => batch
                .find_all(&table.node, ObjectType::Field, Some(&self.field.node.name))
                .last(),
            Some(table) => batch.call(&table.node, Method::GetCurrentItem).into(),
            None => self.element_now(batch),
        }
    }

    pub(super) fn act(
        &self,
        batch: &mut Batch,
        after: StepId,
        method: Method,
        args: impl Into<Vec<Value>>,
    ) -> StepId {
        let live = self.live(batch);
        batch.after(after, live, method, args)
    }

    /// Typed text is accepted only when the focus leaves it.
    pub(super) fn commit(&self, batch: &mut Batch, after: StepId) {
        match self.table {
            Some(table) => {
                batch.after(after, &table.node, Method::EndEditRow, [Value::Flag(false)])
            }
            None => {
                let form = [
                    Value::Type {
                        of: ObjectType::Form,
                    },
                    Value::Undefined,
                    non_empty(self.field.form_name())
                        .map(Value::from)
                        .unwrap_or_default(),
                ];
                let form = batch.call_with(&self.field.window, Method::FindObject, form);
                batch.after(after, form, Method::GotoNextItem, [])
            }
        };
    }

    fn read(&self, batch: &mut Batch) -> StepId {
        match self.table {
            Some(table) => batch.call_with(
                &table.node,
                Method::GetCellText,
                [self.field.node.name.as_str().into()],
            ),
            None => {
                let field = self.element_now(batch);
                batch.call(field, Method::GetDataPresentation)
            }
        }
    }

    pub(super) fn shows(&self, text: &str, shown: &str) -> bool {
        // A password is shown as asterisks.
        self.is_secret()
            && shown.chars().all(|letter| "*•".contains(letter))
            && shown.is_empty() == text.is_empty()
            || ValueType::shows(self.only_type(), text, shown)
            || self
                .element()
                .is_some_and(|element| element.shows_option(text, shown))
    }
}

impl Session {
    /// Fails if the snapshot shows that the value cannot be right.
    pub(crate) fn fit(&mut self, field: &Target, value: &str) -> Result<Fit> {
        self.memory.trail.secrets.extend(
            field
                .element()
                .filter(|element| element.is_set("PasswordMode", true))
                .map(|_| value.to_owned()),
        );
        let unchecked = Fit {
            text: value.to_owned(),
            is_checked: false,
        };
        match field.element().map(|element| element.fit(value)) {
            Some(Err(_)) if !self.turn.validates || self.may_have_more_options(field)? => {
                Ok(unchecked)
            }
            fit => fit.unwrap_or(Ok(unchecked)),
        }
    }

    /// Code that fills a field's list may give its items any text.
    fn may_have_more_options(&mut self, field: &Target) -> Result<bool> {
        let Some((form, at)) = &field.known else {
            return Ok(false);
        };
        let changes = self.knowledge.changes_by_code(form)?;
        Ok(changes.may_offer_more(&form.elements[*at]))
    }

    /// `shown` is what the field shows now.
    pub(crate) fn enter(
        &mut self,
        editor: Editor<'_>,
        entry: Entry<'_>,
        shown: Option<&str>,
    ) -> Result<Entered> {
        let field = editor.field;
        let Fit { text, is_checked } = self.fit(editor.field, entry.value)?;
        let is_textual =
            matches!(editor.only_type(), None | Some(ValueType::Text { .. })) || editor.is_secret();
        // A value that is filled in by code may be there only in a hidden or read-only field.
        if shown.is_some_and(|shown| {
            if is_textual {
                shown == text && !editor.is_secret()
            } else {
                editor.shows(&text, shown)
            }
        }) && entry.value_type.is_empty()
        {
            return Ok(Entered {
                set: true,
                input_skipped: true,
                verified_value: shown.map(str::to_owned),
                ..Entered::default()
            });
        }
        self.check_editable(editor)?;
        let entered = match &*field.node.kind {
            CHECK_BOX => self.toggle(editor, &text, shown)?,
            RADIO => self.select_option(editor, &text)?,
            TEXT_DOCUMENT => self.type_text(editor, &text)?,
            _ => self.enter_input(
                editor,
                Entry {
                    value: &text,
                    ..entry
                },
                shown.unwrap_or_default(),
            )?,
        };
        let reason = entered
            .reason
            .or((!entered.set).then_some("value_did_not_stay"));
        Ok(Entered {
            unchecked: !is_checked,
            reason,
            ..entered
        })
    }

    pub(crate) fn check_editable(&mut self, editor: Editor<'_>) -> Result<()> {
        let field = editor.field;
        let name = &editor.field.node.name;
        field.check_reachable()?;
        let refusal = |why: String| {
            Err(Failure::new(
                Code::InvalidArgument,
                format!("the field {name} cannot be set: {why}"),
            ))
        };
        if let Some(table) = field.table()
            && editor.table.is_none()
        {
            return refusal(format!(
                "it is a column of {}; use table_set_field",
                table.name
            ));
        }
        if ![INPUT, CHECK_BOX, RADIO, TEXT_DOCUMENT].contains(&&*field.node.kind) {
            return refusal(
                "it is a label, a picture or a document, which takes no value".to_owned(),
            );
        }
        if field.is_read_only() {
            return refusal("it is read-only".to_owned());
        }
        self.check_harmless_to_edit(field)
    }

    /// Gives a batch, and the step after which the editor has the focus. A cell's editor is first
    /// confirmed to be its own.
    pub(crate) fn open_editor(&mut self, editor: Editor<'_>) -> Result<(Batch, StepId)> {
        let mut batch = Batch::default();
        let field = editor.element_now(&mut batch);
        let focused = batch.call(field, Method::Activate);
        let Some(table) = editor.table else {
            return Ok((batch, focused));
        };
        // It fails in a row that is being edited, and in a column that is edited directly.
        batch.after(focused, &table.node, Method::ChangeRow, []);
        let live = editor.live(&mut batch);
        let described = batch.describe(live);
        let (replies, screen) = self.observe(batch)?;
        check(&replies, focused, "move to the column")?;
        let name = &editor.field.node.name;
        if screen.is_other_than(editor.screen) {
            return Err(Failure::new(
                Code::Client,
                format!(
                    "the table edits its rows in another window, \"{}\"; set the value there",
                    screen.window.title
                ),
            ));
        }
        if replies
            .nodes(described)
            .first()
            .is_none_or(|node| node.name != *name)
        {
            return Err(Failure::new(
                Code::Client,
                format!("the client does not edit the cell of {name}; nothing was typed"),
            ));
        }
        let mut batch = Batch::default();
        let ready = batch.call(&table.node, Method::CurrentModeIsEdit);
        Ok((batch, ready))
    }

    /// Sends `batch`, and reads the field until it shows what `is_right` wants. The client may
    /// throw although the value is in.
    pub(super) fn settle(
        &mut self,
        editor: Editor<'_>,
        (batch, focused): (Batch, StepId),
        method: Way,
        is_right: impl Fn(&str) -> bool,
    ) -> Result<Entered> {
        let mut batch = batch;
        let mut is_first = true;
        let mut entered = Entered::default();
        self.wait(SETTLING, |session| {
            let read = editor.read(&mut batch);
            let is_mark = editor.field.node.kind == CHECK_BOX && editor.table.is_none();
            let displayed = is_mark.then(|| {
                let field = editor.element_now(&mut batch);
                batch.call(field, Method::GetDisplayedText)
            });
            let editing = editor
                .table
                .map(|table| batch.call(&table.node, Method::CurrentModeIsEdit));
            let (replies, screen) = session.observe(std::mem::take(&mut batch))?;
            if std::mem::take(&mut is_first) {
                check(&replies, focused, "move to the field")?;
            }
            let mut shown = replies.text(read);
            // A check box may give no data, or a number that is not its third state.
            if matches!(shown.as_deref(), Some("" | "2")) {
                let displayed = displayed.and_then(|step| replies.text(step));
                shown = displayed.filter(|text| !text.is_empty()).or(shown);
            }
            entered = Entered {
                set: shown.as_deref().is_some_and(&is_right),
                method,
                verified_value: shown,
                ..Entered::default()
            }
            .with_window(editor.screen, &screen);
            // An open list keeps a row from being committed, and so the whole table locked.
            let is_locked = editing.is_some_and(|editing| replies.flag(editing) == Some(true))
                && !entered.window_opened;
            if is_locked {
                let live = editor.live(&mut batch);
                batch.call(live, Method::CloseDropList);
                let always = editor.read(&mut batch);
                editor.commit(&mut batch, always);
                entered.set = false;
                entered.reason = Some("row_still_being_edited");
            }
            Ok((entered.set || entered.window_opened).then_some(()))
        })?;
        Ok(entered)
    }

    pub(super) fn type_text(&mut self, editor: Editor<'_>, text: &str) -> Result<Entered> {
        let (mut batch, focused) = self.open_editor(editor)?;
        // No text at all may leave a reference as it was.
        let clears = text.is_empty() && editor.field.node.kind == INPUT;
        if clears {
            editor.act(&mut batch, focused, Method::Clear, [])
        } else {
            editor.act(&mut batch, focused, Method::InputText, [text.into()])
        };
        editor.commit(&mut batch, focused);
        self.settle(
            editor,
            (batch, focused),
            if clears { Way::Clear } else { Way::InputText },
            |shown| editor.shows(text, shown),
        )
    }

    fn enter_input(
        &mut self,
        editor: Editor<'_>,
        entry: Entry<'_>,
        before: &str,
    ) -> Result<Entered> {
        let text = entry.value;
        let element = editor.element();
        let is_typed = element
            .is_none_or(|element| !element.is_list_only() && !element.is_set("TextEdit", false));
        let is_listed = element.is_some_and(|element| {
            element
                .choices
                .iter()
                .any(|choice| choice.title.as_deref() == Some(text))
        });
        let mut offered = Vec::new();
        let entered = match editor.only_type() {
            _ if !entry.value_type.is_empty() && editor.only_type().is_none() => {
                self.enter_as_type(editor, entry, &mut offered)?
            }
            _ if text.is_empty() => Some(self.type_text(editor, text)?),
            Some(ValueType::Reference {
                is_quick: false, ..
            }) if element.is_some_and(|element| !element.is_list_only()) && !is_listed => {
                let found = if is_typed {
                    self.search(editor, entry, &mut offered)?
                } else {
                    None
                };
                found.map_or_else(
                    || self.choose_in_form(editor, text, &mut offered),
                    |found| Ok(Some(found)),
                )?
            }
            Some(ValueType::Reference { .. }) => match self.pick(editor, text, &mut offered)? {
                // A long list reports only some of its items.
                None if is_typed => self.search(editor, entry, &mut offered)?,
                picked => picked,
            },
            Some(ValueType::Enum { .. } | ValueType::Boolean) => {
                self.pick(editor, text, &mut offered)?
            }
            _ if !is_typed || is_listed => self.pick(editor, text, &mut offered)?,
            Some(ValueType::Other(_)) | None => {
                self.enter_unknown(editor, entry, before, &mut offered)?
            }
            Some(_) => Some(self.type_text(editor, text)?),
        };
        if let Some(entered) = entered {
            return Ok(entered);
        }
        let now = self.restore(editor, before)?;
        let state = if now == before {
            "it is unchanged".to_owned()
        } else {
            format!("it now shows \"{now}\"")
        };
        offered.retain(|item| !platform::is_creation_item(item));
        let advice = "give a whole name or a code, or open its list with choose_field_from_list";
        Err(Failure::new(
            Code::NotFound,
            format!(
                "{} offers no \"{text}\", and {state}; {advice}",
                editor.field.node.name
            ),
        )
        .suggesting(offered))
    }

    /// Leaves no open list or editor to break the next action. Gives what the field then shows.
    pub(super) fn abandon(&mut self, editor: Editor<'_>) -> Result<String> {
        let mut batch = Batch::default();
        for method in [Method::CloseDropList, Method::CancelEdit] {
            let live = editor.live(&mut batch);
            batch.call(live, method);
        }
        let always = editor.read(&mut batch);
        editor.commit(&mut batch, always);
        let read = editor.read(&mut batch);
        Ok(self.observe(batch)?.0.text(read).unwrap_or_default())
    }

    fn restore(&mut self, editor: Editor<'_>, before: &str) -> Result<String> {
        let now = self.abandon(editor)?;
        if now == before || is_blank(before) && is_blank(&now) {
            return Ok(before.to_owned());
        }
        Ok(self
            .type_text(editor, if is_blank(before) { "" } else { before })?
            .verified_value
            .unwrap_or(now))
    }
}
