//! What a read-only session may do: only what the snapshot shows to write nothing and to run no
//! handler.

use onecarta_query::link::{Destination, LinkKind};
use onecarta_query::validate::KnownElement;
use onecarta_query::{Code, Failure, Result};

use super::{Screen, Session, Target};
use crate::platform;

/// Standard commands that only look, open or close.
const LOOKING: &[&str] = &[
    "Close",
    "Cancel",
    "Help",
    "Reread",
    "Refresh",
    "Find",
    "CancelSearch",
    "FindByCurrentValue",
    "SetDateInterval",
    "Generate",
    "Create",
    "CreateFolder",
    "Open",
    "OpenList",
    "ShowInList",
    "ListSettings",
    "DynamicListStandardSettings",
    "CustomizeForm",
    "OutputList",
    "LevelUp",
    "LevelDown",
    "List",
    "Tree",
    "HierarchicalList",
];
/// Those that change a table's rows in the form's memory; on a list they open a form, or write.
const ON_ROWS: &[&str] = &["Add", "Copy", "Change", "Delete", "MoveUp", "MoveDown"];
/// Those that any look at a table sets off.
const CURSOR_EVENTS: &[&str] = &[
    "OnActivateRow",
    "OnActivateCell",
    "OnActivateField",
    "OnGetDataAtServer",
    "Selection",
    "ValueChoice",
];
const CHOICE_EVENTS: &[&str] = &["Selection", "ValueChoice"];
const DECLINING: &[&str] = &["Нет", "Отмена", "No", "Cancel"];

fn refuse(what: &str, why: &str) -> Result<()> {
    Err(Failure::new(
        Code::Refused,
        format!("the server is read-only, and {what} is not known to be harmless: {why}"),
    ))
}

fn handler(element: &KnownElement, counts: impl Fn(&str) -> bool) -> Option<String> {
    let handler = element
        .handlers
        .iter()
        .find(|handler| counts(&handler.event))?;
    Some(format!(
        "{} of {} runs the configuration's code",
        handler.event, element.name
    ))
}

impl Session {
    /// For what is never harmless.
    pub(crate) fn check_may_change(&self, what: &str, why: &str) -> Result<()> {
        if self.settings.is_read_only {
            refuse(what, why)
        } else {
            Ok(())
        }
    }

    /// Of a field, a column or a table.
    pub(crate) fn check_harmless_to_edit(&self, target: &Target) -> Result<()> {
        if !self.settings.is_read_only {
            return Ok(());
        }
        let what = format!("changing {}", target.node.name);
        let Some((form, at)) = &target.known else {
            return refuse(&what, "the snapshot does not have it");
        };
        let table = if form.elements[*at].kind == "Table" {
            Some(*at)
        } else {
            form.table_of(*at)
        };
        let in_table = || {
            table.and_then(|table| {
                handler(&form.elements[table], |event| {
                    !CURSOR_EVENTS.contains(&event)
                })
            })
        };
        let own = handler(&form.elements[*at], |_| table != Some(*at));
        let listed = table
            .filter(|&table| form.is_list(table))
            .map(|_| "its rows are the database's".to_owned());
        match listed.or(own).or_else(in_table) {
            Some(why) => refuse(&what, &why),
            None => Ok(()),
        }
    }

    pub(crate) fn check_harmless_to_press(
        &mut self,
        screen: &Screen,
        button: &Target,
    ) -> Result<()> {
        if !self.settings.is_read_only {
            return Ok(());
        }
        let what = format!("pressing {}", button.node.name);
        if let Some(dialog) = self.dialog(screen)? {
            let declines = platform::is_save_question(&dialog.modal_text)
                && DECLINING.contains(&&*button.node.title);
            let is_harmless = declines
                || screen.form_name() == platform::ERROR_FORM
                    && ["OK", "ОК"].contains(&&*button.node.title);
            return if is_harmless {
                Ok(())
            } else {
                refuse(
                    &what,
                    "code decides what the answer does; close_form dismisses the dialog",
                )
            };
        }
        let Some((form, at)) = &button.known else {
            return refuse(&what, "the snapshot does not have it");
        };
        let element = &form.elements[*at];
        let table = element.command.as_deref().and_then(|command| {
            form.position(command.strip_prefix("Form.Item.")?.split('.').next()?)
        });
        match (element.standard_command(), table) {
            _ if element.action.writes => refuse(&what, "it writes to the database"),
            (None, _) => refuse(&what, "it runs the configuration's code"),
            (Some(command), _) if LOOKING.contains(&command) => Ok(()),
            (Some("Choose"), _)
                if self.memory.harmless_choice.as_deref() == Some(screen.form_name()) =>
            {
                Ok(())
            }
            (Some("Copy" | "Change"), table) if table.is_none_or(|table| form.is_list(table)) => {
                Ok(())
            }
            (Some(command), Some(table)) if ON_ROWS.contains(&command) => self
                .check_harmless_to_edit(&Target {
                    known: Some((form.clone(), table)),
                    ..button.clone()
                }),
            _ => refuse(&what, "it hands a result to the configuration's code"),
        }
    }

    /// Choosing opens the row, or gives it to whoever opened the form.
    pub(crate) fn check_harmless_to_choose(&self, screen: &Screen, table: &Target) -> Result<()> {
        if !self.settings.is_read_only {
            return Ok(());
        }
        let what = format!("choosing in {}", table.node.name);
        match table.element() {
            None if platform::is_type_choice(&screen.window.title)
                && self.memory.harmless_choice.is_some() =>
            {
                Ok(())
            }
            None => refuse(&what, "the snapshot does not have it"),
            Some(element)
                if element.is_set("ChoiceMode", true)
                    && self.memory.harmless_choice.as_deref() != Some(screen.form_name()) =>
            {
                refuse(&what, "code has opened this form, and gets the choice")
            }
            Some(element) => handler(element, |event| CHOICE_EVENTS.contains(&event))
                .map_or(Ok(()), |why| refuse(&what, &why)),
        }
    }

    pub(crate) fn check_harmless_to_open(
        &self,
        link: &str,
        destination: Option<&Destination>,
    ) -> Result<()> {
        if !self.settings.is_read_only {
            return Ok(());
        }
        match destination.map(|destination| destination.link.kind) {
            None => refuse(link, "the snapshot does not know where it leads"),
            Some(LinkKind::Command) => refuse(link, "it runs the configuration's code"),
            Some(_) => Ok(()),
        }
    }

    /// Of a page, whose group may have a handler for the switch.
    pub(crate) fn check_harmless_to_show(&self, page: &Target) -> Result<()> {
        if !self.settings.is_read_only || page.node.kind != "Page" {
            return Ok(());
        }
        let what = format!("showing {}", page.node.name);
        let pages = page
            .known
            .as_ref()
            .and_then(|(form, at)| Some(&form.elements[form.elements[*at].parent?]));
        let Some(pages) = pages else {
            return refuse(&what, "the snapshot does not have it");
        };
        match handler(pages, |_| true) {
            Some(why) => refuse(&what, &why),
            None => Ok(()),
        }
    }
}
