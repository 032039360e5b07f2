//! When the project's notes come with a result: once as a form opens, and with each posting or
//! deletion.

use onecarta_query::memory::Occasion;

use super::Screen;

#[derive(Default)]
pub(super) struct Reminders {
    /// The forms that are open, the active one last, and whether the notes on each have been given.
    pub(super) forms: Vec<(String, bool)>,
    /// What has been done since the last result, and in which form.
    pub(super) occasion: Option<(Occasion, String)>,
}

impl Reminders {
    /// A return to an earlier form is taken to have closed those after it.
    pub fn see(&mut self, screen: &Screen) {
        match self
            .forms
            .iter()
            .position(|(name, _)| name == screen.form_name())
        {
            Some(at) => self.forms.truncate(at + 1),
            None => self.forms.push((screen.form_name().to_owned(), false)),
        }
    }
}
