//! When the project's notes come with a result: once as a form opens, and with each posting or
//! deletion.

use onecarta_query::memory::Occasion;

use super::Screen;

#[derive(Default)]
pub(super) struct Reminders {
    /// The forms that are open, the active one last.
    pub(super) forms: Vec<OpenForm>,
    /// What has been done since the last result, and in which form.
    pub(super) occasion: Option<(Occasion, String)>,
}

pub(super) struct OpenForm {
    pub name: String,
    pub are_notes_given: bool,
}

impl Reminders {
    /// A return to an earlier form is taken to have closed those after it.
    pub fn see(&mut self, screen: &Screen) {
        match self
            .forms
            .iter()
            .position(|form| form.name == screen.form_name())
        {
            Some(at) => self.forms.truncate(at + 1),
            None => self.forms.push(OpenForm {
                name: screen.form_name().to_owned(),
                are_notes_given: false,
            }),
        }
    }
}
