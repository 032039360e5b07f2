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
