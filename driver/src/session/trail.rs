//! What an action has met on its way, for a recording of it.

use super::Screen;

#[derive(Default)]
pub struct Trail {
    /// What the user called each element that the snapshot has, its name, and the field that it is
    /// bound to.
    pub elements: Vec<(String, String, Option<String>)>,
    /// The snapshot has the form, and lacks an element that was used.
    pub has_unknown: bool,
    /// One of the elements is a password field.
    pub has_password: bool,
    /// What was typed into password fields.
    pub secrets: Vec<String>,
    /// The form that was active at the start, or that a link was to open; and the last one seen.
    pub expected_form: Option<String>,
    pub form: String,
    /// The link that it has sent.
    pub link: String,
}

impl Trail {
    pub(super) fn see(&mut self, screen: &Screen) {
        screen.form_name().clone_into(&mut self.form);
        self.expected_form.get_or_insert_with(|| self.form.clone());
    }
}
