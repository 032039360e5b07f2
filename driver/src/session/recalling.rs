//! Adding the project's notes to an action's result.

use onecarta_query::memory::{Occasion, Recalled};

use super::reminders::Reminders;
use super::{Screen, Session};

impl Session {
    pub(crate) fn note_occasion(&mut self, occasion: Occasion, screen: &Screen) {
        self.memory.reminders.occasion = Some((occasion, screen.form_name().to_owned()));
    }

    pub(super) fn recall(&mut self) -> Recalled {
        let Reminders { forms, occasion } = &mut self.memory.reminders;
        let (Some(notebook), Some(snapshot)) = (&self.settings.notebook, self.knowledge.snapshot())
        else {
            return Recalled::default();
        };
        let runbooks = occasion
            .take()
            .map(|(occasion, form)| notebook.read().before(snapshot, occasion, &form))
            .unwrap_or_default();
        // With runbooks to give, the form's notes wait for the next result.
        if runbooks.notes.is_empty()
            && let Some(form) = forms.last_mut()
            && !form.are_notes_given
        {
            form.are_notes_given = true;
            return notebook.read().on_opening(snapshot, &form.name);
        }
        runbooks
    }
}
