//! Looking at the client, and noting what it has said meanwhile.

use std::time::Duration;

use onecarta_query::{Failure, Result};

use super::screen::{Diagnostics, Dialog, Message, Named, Observed, Screen, ValidationMessage};
use super::{Session, check};
use crate::platform;
use crate::seam::{APPLICATION, Batch, Method, Node, ObjectType, Replies, StepId, Value, Walk};

const MAX_DIALOG_TEXTS: usize = 30;

impl Session {
    /// Sends `batch` and then looks, in one round trip.
    pub(crate) fn observe(&mut self, batch: Batch) -> Result<(Replies, Screen)> {
        self.observe_with(batch, |_, _| ())
            .map(|(replies, screen, ())| (replies, screen))
    }

    pub(crate) fn look(&mut self) -> Result<Screen> {
        Ok(self.observe(Batch::default())?.1)
    }

    /// One call, which must succeed, and the screen after it.
    pub(crate) fn act(
        &mut self,
        on: impl Into<Value>,
        method: Method,
        args: impl Into<Vec<Value>>,
        doing: &str,
    ) -> Result<Screen> {
        let mut batch = Batch::default();
        let step = batch.call_with(on, method, args);
        let (replies, now) = self.observe(batch)?;
        check(&replies, step, doing).map(|()| now)
    }

    /// One call's value, or the words in which the client refuses it.
    pub(crate) fn ask(
        &mut self,
        on: impl Into<Value>,
        method: Method,
        args: impl Into<Vec<Value>>,
    ) -> Result<std::result::Result<Value, String>> {
        let mut batch = Batch::default();
        let step = batch.call_with(on, method, args);
        let replies = self.send(batch)?;
        Ok(replies
            .value(step)
            .cloned()
            .ok_or_else(|| platform::cause(replies.error(step).unwrap_or_default())))
    }

    /// The object that a call gives, with what is in it. `None` if there is none, or the client
    /// refuses.
    pub(crate) fn follow(
        &mut self,
        on: impl Into<Value>,
        method: Method,
        how: Walk,
    ) -> Result<Option<Node>> {
        let mut batch = Batch::default();
        let given = batch.call(on, method);
        let step = batch.walk(given, how);
        Ok(self.send(batch)?.nodes(step).first().cloned())
    }

    /// `more` adds steps on the active window, which it is given.
    pub(crate) fn observe_with<T>(
        &mut self,
        mut batch: Batch,
        more: impl FnOnce(&mut Batch, StepId) -> T,
    ) -> Result<(Replies, Screen, T)> {
        let active = batch.call(APPLICATION, Method::GetActiveWindow);
        let window = batch.describe(active);
        let found = batch.call_with(
            active,
            Method::FindObject,
            [
                Value::Type {
                    of: ObjectType::Form,
                },
                Value::Undefined,
                Value::Undefined,
            ],
        );
        let form = batch.describe(found);
        let windows = batch.call(APPLICATION, Method::GetChildObjects);
        let error = batch.call(APPLICATION, Method::GetCurrentErrorInfo);
        // It throws when the panel is closed, which means that there are none.
        let messages = batch.call(active, Method::GetUserMessageTexts);
        let cleared = batch.after(messages, active, Method::CloseUserMessagesPanel, []);
        let focus = batch.after(messages, found, Method::GetCurrentItem, []);
        let focused = batch.describe(focus);
        let added = more(&mut batch, active);

        let replies = self.send(batch)?;
        check(&replies, active, "name its active window")?;
        let screen = Screen {
            window: replies.nodes(window).first().cloned().unwrap_or_default(),
            form: replies.nodes(form).first().cloned(),
            windows: replies.items(windows).to_vec(),
            messages: replies.items(messages).iter().map(message_text).collect(),
        };
        let Observed {
            first,
            current,
            dialog,
            heard,
        } = &mut self.turn.observed;
        // A panel that would not close is read again by each look.
        let is_new = |text: &&String| {
            replies.value(cleared).is_some()
                || heard.user_messages.iter().all(|known| known.text != **text)
        };
        for text in screen
            .messages
            .iter()
            .filter(is_new)
            .cloned()
            .collect::<Vec<_>>()
        {
            let about = replies
                .nodes(focused)
                .first()
                .filter(|node| !node.title.is_empty() && text.contains(&node.title));
            heard
                .validation_messages
                .extend(about.map(|node| ValidationMessage {
                    name: node.name.clone(),
                    title: node.title.clone(),
                    text: text.clone(),
                }));
            self.memory.messages.push(text.clone());
            heard.user_messages.push(Message { text });
            heard.user_messages_cleared = replies.value(cleared).is_some();
        }
        let error = replies.text(error).filter(|error| !error.is_empty());
        if error.is_some()
            && (error != self.memory.last_error || screen.form_name() == platform::ERROR_FORM)
        {
            heard.error_info = error.clone().unwrap_or_default();
        }
        self.memory.last_error = error;
        self.memory.trail.see(&screen);
        self.memory.reminders.see(&screen);
        first.get_or_insert_with(|| screen.clone());
        *current = Some(screen.clone());
        *dialog = None;
        Ok((replies, screen, added))
    }

    /// `now` if it is already what is waited for, else the last look.
    pub(crate) fn wait_for_screen(
        &mut self,
        mut now: Screen,
        longest: Duration,
        is_due: impl Fn(&Screen) -> bool,
    ) -> Result<Screen> {
        if !is_due(&now) {
            self.wait(longest, |session| {
                now = session.look()?;
                Ok(is_due(&now).then_some(()))
            })?;
        }
        Ok(now)
    }

    /// The step whose result `keep_dialog` takes.
    pub(crate) fn ask_dialog(batch: &mut Batch, screen: &Screen) -> StepId {
        batch.walk(
            &screen.window,
            Walk {
                depth: 12,
                state: true,
                data: true,
                bars: true,
                skip: vec!["ContextMenu".to_owned()],
                ..Walk::default()
            },
        )
    }

    pub(crate) fn keep_dialog(&mut self, screen: &Screen, nodes: &[Node]) -> Dialog {
        let shown = || {
            nodes
                .iter()
                .flat_map(Node::descendants)
                .filter(|node| node.visible != Some(false))
        };
        // The captions of groups and pictures say nothing.
        let text = |node: &Node| {
            if node.kind == "LabelDecoration" {
                Some(node.title.clone())
            } else if node.kind == "CheckBoxField" || node.kind == "PictureField" {
                None
            } else {
                node.data.clone()
            }
        };
        let texts: Vec<String> = shown()
            .filter_map(text)
            .filter(|text| !text.trim().is_empty())
            .take(MAX_DIALOG_TEXTS)
            .collect();
        let buttons = shown().filter(|node| node.of == ObjectType::Button);
        let dialog = Dialog {
            modal_title: screen.window.title.clone(),
            modal_form_name: screen.form_name().to_owned(),
            modal_text: texts.join("\n"),
            modal_texts: texts,
            modal_buttons: buttons
                .map(|node| Named {
                    name: node.name.clone(),
                    title: node.title.clone(),
                })
                .collect(),
        };
        self.turn.observed.dialog.insert(dialog).clone()
    }

    /// What the screen says, if it is a dialog.
    pub(crate) fn dialog(&mut self, screen: &Screen) -> Result<Option<Dialog>> {
        if !screen.is_dialog() || self.turn.observed.dialog.is_some() {
            let known = &self.turn.observed.dialog;
            return Ok(if screen.is_dialog() {
                known.clone()
            } else {
                None
            });
        }
        let mut batch = Batch::default();
        let step = Session::ask_dialog(&mut batch, screen);
        let replies = self.send(batch)?;
        Ok(Some(self.keep_dialog(screen, replies.nodes(step))))
    }

    pub(crate) fn heard(&self) -> &Diagnostics {
        &self.turn.observed.heard
    }

    pub(super) fn diagnostics(&mut self) -> Result<Diagnostics> {
        let screen = self
            .turn
            .observed
            .current
            .clone()
            .map_or_else(|| self.look(), Ok)?;
        let dialog = self.dialog(&screen)?;
        let Observed { first, heard, .. } = std::mem::take(&mut self.turn.observed);
        let has_changed = first.is_some_and(|first| screen.is_other_than(&first));
        let has_error = !heard.error_info.is_empty() || screen.form_name() == platform::ERROR_FORM;
        Ok(Diagnostics {
            error_stack: if has_error {
                self.error_stack()
            } else {
                Vec::new()
            },
            active_window_title: screen.window.title.clone(),
            active_form_name: screen.form_name().to_owned(),
            active_window_changed: has_changed,
            has_user_messages: !heard.user_messages.is_empty(),
            has_validation_messages: !heard.validation_messages.is_empty(),
            has_error_info: !heard.error_info.is_empty(),
            has_dialog: dialog.is_some(),
            modal_opened: dialog.is_some() && has_changed,
            modal_looks_like_dialog: dialog.is_some(),
            modal_is_error_window: screen.form_name() == platform::ERROR_FORM,
            dialog,
            ..heard
        })
    }

    /// Adds what the client has said, which would else be lost, and the dialog that is likely the
    /// cause.
    pub(super) fn explained(&mut self, mut failure: Failure) -> Failure {
        let screen = if crate::seam::is_answering(&failure) {
            self.turn.observed.current.clone()
        } else {
            None
        };
        if let Some(dialog) = screen.and_then(|screen| self.dialog(&screen).ok()?) {
            let buttons: Vec<_> = dialog
                .modal_buttons
                .iter()
                .map(|button| button.title.as_str())
                .collect();
            let text = &dialog.modal_text;
            let buttons = buttons.join(", ");
            failure.message +=
                &format!(". A dialog is open: \"{text}\"; answer it with click_button: {buttons}");
        }
        for message in &self.heard().user_messages {
            failure.message += &format!(". The client said: \"{}\"", message.text);
        }
        let stack = self.error_stack();
        if !stack.is_empty() {
            failure.message += &format!(
                ". The last error in code was raised in {}",
                stack.join(", called from ")
            );
        }
        failure.message += if self.is_rehearsal() {
            " (rehearsal)"
        } else {
            ""
        };
        failure
    }
}

/// One that is no text is given as it came, so that it is not lost.
fn message_text(message: &Value) -> String {
    match message.text() {
        Some(text) => text.to_owned(),
        None => serde_json::json!(message).to_string(),
    }
}
