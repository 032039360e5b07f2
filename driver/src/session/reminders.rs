//! When the project's notes come with a result: once as a form opens, and with each posting or deletion.

use onecarta_query::memory::{Deed, Recalled};

use super::{Screen, Session};

#[derive(Default)]
pub(super) struct Reminders {
    /// The forms that are open, the active one last, and whether the notes on each have been given.
    forms: Vec<(String, bool)>,
    /// What has been done since the last result, and in which form.
    deed: Option<(Deed, String)>,
}

impl Reminders {
    /// A return to an earlier form is taken to have closed those after it.
    pub fn see(&mut self, screen: &Screen) {
        match self.forms.iter().position(|(name, _)| name == screen.form_name()) {
            Some(at) => self.forms.truncate(at + 1),
            None => self.forms.push((screen.form_name().to_owned(), false)),
        }
    }
}

impl Session {
    pub(crate) fn note_deed(&mut self, deed: Deed, screen: &Screen) {
        self.memory.reminders.deed = Some((deed, screen.form_name().to_owned()));
    }

    pub(super) fn recall(&mut self) -> Recalled {
        let Reminders { forms, deed } = &mut self.memory.reminders;
        let (Some(notebook), Some(snapshot)) = (&self.settings.notebook, self.knowledge.snapshot()) else {
            return Recalled::default();
        };
        let runbooks = deed.take().map(|(deed, form)| notebook.read().before(snapshot, deed, &form)).unwrap_or_default();
        match forms.last_mut() {
            // Otherwise the form's notes wait for the next result.
            Some((form, are_given @ false)) if runbooks.notes.is_empty() => {
                *are_given = true;
                notebook.read().on_opening(snapshot, form)
            }
            _ => runbooks,
        }
    }
}
