//! What a merge of forms has to report, and the merge of handlers, which may clash.

use crate::model::{Handler, LayerId};

/// Where an extension's edit does not fit the form as it is now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormConflict {
    pub layer: LayerId,
    /// `element`, `attribute` or `command`.
    pub what: &'static str,
    pub name: String,
    /// In the extension's file.
    pub line: u32,
    pub remark: Remark,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// The extension adds it, and this earlier layer has one of that name, which stays.
    NameTaken(LayerId),
    /// The extension adopts or changes it, and the form no longer has it.
    Gone,
    /// The extension adds it to this parent, which the form no longer has. It goes to the end of
    /// the form.
    ParentGone(String),
}

/// Adds the handlers that the extension wrote. Old extensions also hold copies of the base's.
pub(super) fn add_handlers(now: &mut Vec<Handler>, then: &[Handler], edited: &[Handler]) {
    for handler in edited {
        let is_copy = |known: &Handler| {
            handler.call.is_none()
                && known.event == handler.event
                && known.procedure == handler.procedure
        };
        if !then.iter().chain(now.iter()).any(is_copy) {
            now.push(handler.clone());
        }
    }
}
