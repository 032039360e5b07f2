//! The active form as a whole: its state, waiting for it, and closing it.

use std::time::Instant;

use onecarta_query::validate::is_same_text;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::buttons::is_modified;
use super::required::{Unfilled, unfilled};
use super::{Found, contains, duration};
use crate::platform;
use crate::seam::{Batch, Method, is_answering};
use crate::session::{Action, CLOSING, Dialog, Screen, Session, WindowChange, seconds};
use crate::shown::node::Shown;

/// Tell whether the active form is modified or read-only, and which required fields are empty
///
/// Use it before you save. Example: `{}`
#[derive(Deserialize, JsonSchema)]
pub struct FormState {}

#[derive(Serialize, JsonSchema)]
pub struct State {
    pub form_name: String,
    pub available: bool,
    pub modified: bool,
    /// `form`, or `caption` if only its asterisk tells.
    pub modified_source: &'static str,
    pub read_only: bool,
    /// Without those of tables.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub empty_required: Vec<Unfilled>,
}

impl Action for FormState {
    const NAME: &str = "form_state";
    type Output = Found<State>;

    fn run(self, session: &mut Session) -> Result<Found<State>> {
        Found::of("form_not_found", || {
            let screen = session.look()?;
            let form = screen
                .form
                .as_ref()
                .ok_or_else(|| Failure::new(Code::NotFound, "the active window has no form"))?;
            let mut batch = Batch::default();
            let enabled = batch.call(form, Method::CurrentEnable);
            let read_only = batch.call(form, Method::CurrentReadOnly);
            let replies = session.send(batch)?;
            let (modified, modified_source) = is_modified(session, &screen)?;
            Ok(State {
                form_name: form.form_name.clone(),
                available: replies.flag(enabled) != Some(false),
                modified,
                modified_source,
                read_only: replies.flag(read_only) == Some(true),
                empty_required: unfilled(session, &screen, false)?,
            })
        })
    }
}

/// Wait until the active window has a form of this name or title
///
/// Use it when a form opens some time after an action. Example: `{"title": "Подбор", "timeout":
/// 10}`
#[derive(Deserialize, JsonSchema)]
pub struct WaitForm {
    /// Its full name or the end of it
    #[serde(default)]
    pub form_name: String,
    /// A part of its title
    #[serde(default)]
    pub title: String,
    #[serde(default = "duration::<15>")]
    pub timeout: u64,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Awaited {
    pub found: bool,
    pub elapsed_seconds: f32,
    pub form: Option<Shown>,
    pub reason: Option<&'static str>,
}

impl Action for WaitForm {
    const NAME: &str = "wait_form";
    type Output = Awaited;

    fn run(self, session: &mut Session) -> Result<Awaited> {
        let started = Instant::now();
        let now = session.look()?;
        let name = session
            .knowledge
            .form(&self.form_name)?
            .map_or(self.form_name, |known| known.view.name.clone());
        let fits = |screen: &Screen| {
            let ends = std::iter::successors(Some(screen.form_name()), |name| {
                Some(name.split_once('.')?.1)
            });
            let has_name = name.is_empty() || ends.into_iter().any(|end| is_same_text(end, &name));
            screen.form.as_ref().is_some_and(|form| {
                has_name
                    && (contains(&form.title, &self.title)
                        || contains(&screen.window.title, &self.title))
            })
        };
        // What is waited for will not come from behind a dialog.
        let now = session.wait_for_screen(now, seconds(self.timeout), |now| {
            fits(now) || now.is_dialog()
        })?;
        let form = match &now.form {
            Some(form) if fits(&now) => Some(Shown::of_node(form)),
            _ => None,
        };
        let reason = form.is_none().then_some("form_not_found");
        Ok(Awaited {
            found: form.is_some(),
            elapsed_seconds: started.elapsed().as_secs_f32(),
            form,
            reason,
        })
    }
}

/// Close the active window; a question about saving is left for click_button to answer
///
/// Use it when you are done with a form. Example: `{"discard": true}`
#[derive(Default, Deserialize, JsonSchema)]
pub struct CloseForm {
    /// Answer No to that question
    #[serde(default)]
    pub discard: bool,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Closed {
    pub closed: bool,
    pub reason: &'static str,
    pub warning: Option<&'static str>,
    pub close_error: Option<String>,
    /// A question has come up.
    #[serde(skip_serializing_if = "crate::is_false")]
    pub confirmation_required: bool,
    #[serde(flatten)]
    pub dialog: Option<Dialog>,
    #[serde(flatten)]
    pub change: WindowChange,
}

impl Action for CloseForm {
    const NAME: &str = "close_form";
    const ACTS: bool = true;
    type Output = Closed;

    fn run(self, session: &mut Session) -> Result<Closed> {
        let before = session.look()?;
        let mut now = before.clone();
        let mut close_error = None;
        let is_closable = !before.window.home && (!before.window.main || before.form.is_some());
        if is_closable {
            let mut batch = Batch::default();
            let step = batch.call(&before.window, Method::Close);
            let (replies, after) = session.observe(batch)?;
            close_error = replies.error(step).map(platform::cause);
            let longest = if close_error.is_some() {
                Default::default()
            } else {
                CLOSING
            };
            now = session.wait_for_screen(after, longest, |now| {
                now.is_other_than(&before) || !now.messages.is_empty()
            })?;
        }
        if self.discard
            && session
                .dialog(&now)?
                .is_some_and(|dialog| platform::is_save_question(&dialog.modal_text))
        {
            let no = super::standard::titled(session, &now, &["Нет", "No"])?;
            let after = session.act(&no.node, Method::Click, [], "decline to save")?;
            now = session.wait_for_screen(after, CLOSING, |now| now.has_closed(&before))?;
        }
        let closed = now.has_closed(&before);
        let dialog = session.dialog(&now)?;
        let is_asked = !closed && now.is_other_than(&before);
        let reason = match (closed, &close_error) {
            (true, None) => "closed_or_window_changed",
            (true, Some(_)) => "closed_or_window_changed_after_exception",
            _ if !is_closable => "nothing_to_close",
            _ if is_asked => "close_blocked_by_modal_dialog",
            _ => "close_failed",
        };
        let warning = is_asked
            .then_some("the form is still open behind a question; answer it with click_button");
        Ok(Closed {
            closed,
            reason,
            warning,
            close_error,
            confirmation_required: is_asked,
            dialog,
            change: WindowChange::new(&before, &now),
        })
    }
}

impl Session {
    /// After a failure in a dialog that the action has opened itself, that is closed again, with
    /// nothing applied.
    pub(crate) fn tidy<T>(&mut self, dialog: &Screen, done: Result<T>) -> Result<T> {
        if done.as_ref().is_err_and(is_answering) && !self.look()?.is_other_than(dialog) {
            CloseForm { discard: true }.run(self)?;
        }
        done
    }
}
