//! A look at the client: its active window, its messages, its last error, and any dialog.

use schemars::JsonSchema;
use serde::Serialize;

use crate::seam::{Node, Value};
use crate::{is_false, platform};

#[derive(Clone, Debug, Default)]
pub struct Screen {
    pub window: Node,
    pub form: Option<Node>,
    pub windows: Vec<Value>,
    /// Those that this look found.
    pub messages: Vec<String>,
}

impl Screen {
    pub fn form_name(&self) -> &str {
        self.form.as_ref().map_or("", |form| &form.form_name)
    }

    pub fn is_dialog(&self) -> bool {
        platform::is_dialog(self.form_name())
    }

    pub fn is_marked_modified(&self) -> bool {
        std::iter::once(&self.window)
            .chain(&self.form)
            .any(|node| node.title.trim_end().ends_with('*'))
    }

    /// A caption proves nothing, since forms rename themselves.
    pub fn is_other_than(&self, before: &Screen) -> bool {
        self.windows.len() != before.windows.len() || self.form_name() != before.form_name()
    }

    /// A question about closing is another window, but one more.
    pub fn has_closed(&self, before: &Screen) -> bool {
        self.is_other_than(before) && self.windows.len() <= before.windows.len()
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct WindowChange {
    pub window_title_before: String,
    pub window_title_after: String,
    pub form_name_before: String,
    pub form_name_after: String,
    pub window_changed: bool,
}

impl WindowChange {
    pub(crate) fn new(before: &Screen, after: &Screen) -> WindowChange {
        WindowChange {
            window_title_before: before.window.title.clone(),
            window_title_after: after.window.title.clone(),
            form_name_before: before.form_name().to_owned(),
            form_name_after: after.form_name().to_owned(),
            window_changed: after.is_other_than(before),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Dialog {
    pub modal_title: String,
    pub modal_form_name: String,
    pub modal_text: String,
    pub modal_texts: Vec<String>,
    pub modal_buttons: Vec<Named>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Named {
    pub name: String,
    pub title: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Message {
    pub text: String,
}

/// A message about the element that the focus has moved to.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ValidationMessage {
    pub name: String,
    pub title: String,
    pub text: String,
}

/// Each message is here once: reading them closes their panel.
#[serde_with::apply(
    bool => #[serde(skip_serializing_if = "is_false")],
    String => #[serde(skip_serializing_if = "String::is_empty")],
    Vec => #[serde(skip_serializing_if = "Vec::is_empty")],
)]
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Diagnostics {
    pub active_window_title: String,
    pub active_form_name: String,
    pub active_window_changed: bool,
    pub user_messages: Vec<Message>,
    pub has_user_messages: bool,
    pub user_messages_cleared: bool,
    pub validation_messages: Vec<ValidationMessage>,
    pub has_validation_messages: bool,
    pub error_info: String,
    pub has_error_info: bool,
    /// Where the error was raised, if a debugger has seen it; the innermost frame is first.
    pub error_stack: Vec<String>,
    pub has_dialog: bool,
    pub modal_opened: bool,
    pub modal_looks_like_dialog: bool,
    pub modal_is_error_window: bool,
    #[serde(flatten)]
    pub dialog: Option<Dialog>,
}

/// What one action has seen.
#[derive(Default)]
pub struct Observed {
    pub(super) first: Option<Screen>,
    /// Until something is changed.
    pub(super) current: Option<Screen>,
    pub(super) dialog: Option<Dialog>,
    pub(super) heard: Diagnostics,
}

impl Observed {
    pub fn outdate(&mut self) {
        self.current = None;
        self.dialog = None;
    }
}
