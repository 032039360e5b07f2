//! Pressing buttons, and saving.

use std::time::{Duration, Instant};

use onecarta_indexer::model::name::{fold, same};
use onecarta_query::memory::Occasion;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::duration;
use super::objects::SearchStats;
use super::required::{Unfilled, unfilled};
use crate::seam::{Batch, Method, ObjectType};
use crate::session::{
    Action, CLOSING, OPENING, Screen, Session, Target, Wanted, WindowChange, as_refusal, check,
    is_titled, seconds,
};
use crate::{is_false, platform};

const UNWATCHED: Duration = Duration::from_secs(300);
/// The standard commands that check required fields, and those that open a window on a form or a
/// list.
const CHECKING: &[&str] = &[
    "Write",
    "WriteAndClose",
    "Post",
    "PostAndClose",
    "Start",
    "StartAndClose",
];
const WRITING_WORDS: [&str; 5] = ["записать", "провести", "write", "save", "post"];
const OPENERS: &[&str] = &[
    "Create",
    "CreateFolder",
    "CreateBasedOn",
    "Open",
    "OpenList",
    "ListSettings",
    "OutputList",
    "CustomizeForm",
    "Find",
];

/// Press a button, by its name or its title; also answers a dialog
///
/// Use it for any command of a form, and read client_diagnostics after it. Example: `{"name":
/// "ФормаПровестиИЗакрыть"}`
#[derive(Deserialize, JsonSchema)]
pub struct ClickButton {
    pub name: String,
    #[serde(default)]
    pub search_by_title: bool,
    /// Seconds to wait for the client; 0 is 300. The action is not stopped when they are over
    #[serde(default = "duration::<120>")]
    pub watchdog_timeout: u64,
}

#[derive(Serialize, JsonSchema)]
pub struct Pressed {
    pub pressed: bool,
    pub name: String,
    /// `exact`, or `contains` for some of the title's words.
    #[serde(rename = "match")]
    pub how: &'static str,
    pub matched_name: String,
    pub matched_title: String,
    pub search_ms: u64,
    pub press_ms: u64,
    pub search_stats: SearchStats,
    #[serde(flatten)]
    pub press: Press,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Press {
    /// The snapshot does not have the button.
    #[serde(skip_serializing_if = "is_false")]
    pub unchecked: bool,
    /// What was required and empty just before a write or a posting.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub empty_required: Vec<Unfilled>,
    #[serde(flatten)]
    pub change: WindowChange,
    /// Present if the button is to close its form.
    pub form_closed: Option<bool>,
    pub action_confirmed: Option<bool>,
    pub warning: Option<&'static str>,
}

pub(super) fn press(
    session: &mut Session,
    before: &Screen,
    button: &Target,
    timeout: Duration,
) -> Result<(Press, Screen)> {
    button.check_reachable()?;
    session.check_harmless_to_press(before, button)?;
    let command = button
        .element()
        .and_then(|element| element.standard_command());
    let words = fold(&[&*button.node.name, &button.node.title].concat());
    let mut writes = command.is_some_and(|command| CHECKING.contains(&command));
    // Reading a handler's code takes time, so only one that is named like a write is read.
    if let Some((form, at)) = &button.known
        && WRITING_WORDS.iter().any(|word| words.contains(word))
        && let Some(effects) = session.knowledge.effects(form, *at)?
    {
        writes = effects.writes.is_some();
    }
    let is_checked = session.turn.validates && writes;
    let empty_required = if is_checked {
        unfilled(session, before, true)?
    } else {
        Vec::new()
    };

    match button.element().map(|element| &element.action) {
        Some(action) if action.posts => session.note_occasion(Occasion::Post, before),
        Some(action) if action.deletes => session.note_occasion(Occasion::Delete, before),
        _ => {}
    }
    let mut batch = Batch::default();
    // Reading the tables may have ended an edit, after which the handle is stale.
    let fresh = is_checked.then(|| {
        batch
            .find_all(&before.window, ObjectType::Button, Some(&button.node.name))
            .item(button.item.unwrap_or(0))
    });
    let click = batch.call(fresh.unwrap_or(button.node.object()), Method::Click);
    session.turn.timeout = Some(timeout);
    let (replies, now) = session.observe(batch)?;
    session.turn.timeout = None;
    if replies.error(click).is_some_and(platform::is_out_of_reach) {
        // A button does not know its parents, so what is in its way is found only now.
        session
            .locate_by_survey(
                &now,
                Wanted {
                    of: ObjectType::Button,
                    text: &button.node.name,
                    by_title: false,
                },
            )
            .map_or(Ok(()), |found| found.check_reachable())?;
    }
    check(&replies, click, &format!("press {}", button.node.name))?;

    let closes = command.map_or(
        before.is_dialog() || words.contains("закрыть") || words.contains("close"),
        |command| command.ends_with("Close"),
    );
    let longest = match command {
        _ if before.is_dialog() => crate::session::LIST_OPENING,
        _ if closes => CLOSING,
        Some(command) if OPENERS.contains(&command) => OPENING,
        _ => Duration::ZERO,
    };
    let now = session.wait_for_screen(now, longest, |now| {
        now.is_other_than(before) || !now.messages.is_empty()
    })?;
    let closed = closes.then(|| now.has_closed(before));
    let warning = (closed == Some(false))
        .then_some("the form is still open; client_diagnostics has any messages or dialog");
    let change = WindowChange::new(before, &now);
    Ok((
        Press {
            unchecked: button.known.is_none() && !before.is_dialog(),
            empty_required,
            change,
            form_closed: closed,
            action_confirmed: closed,
            warning,
        },
        now,
    ))
}

impl Action for ClickButton {
    const NAME: &str = "click_button";
    const ACTS: bool = true;
    type Output = Pressed;

    fn run(self, session: &mut Session) -> Result<Pressed> {
        let started = Instant::now();
        let trips = session.round_trips;
        let before = session.look()?;
        let button = session
            .locate(
                &before,
                Wanted {
                    of: ObjectType::Button,
                    text: &self.name,
                    by_title: self.search_by_title,
                },
            )
            .map_err(as_refusal)?;
        let searched = started.elapsed();
        let search_stats = SearchStats {
            round_trips: session.round_trips - trips,
        };
        let (press, _) = press(
            session,
            &before,
            &button,
            if self.watchdog_timeout == 0 {
                UNWATCHED
            } else {
                seconds(self.watchdog_timeout)
            },
        )?;
        let is_exact =
            same(&button.node.name, &self.name) || is_titled(&button.node.title, &self.name);
        Ok(Pressed {
            pressed: true,
            name: self.name,
            how: if is_exact { "exact" } else { "contains" },
            matched_name: button.node.name,
            matched_title: button.node.title,
            search_ms: searched.as_millis() as u64,
            press_ms: (started.elapsed() - searched).as_millis() as u64,
            search_stats,
            press,
        })
    }
}

/// Write the active form's object, and confirm that it is no longer modified
///
/// Use it to save without posting or closing. Example: `{}`
#[derive(Deserialize, JsonSchema)]
pub struct SaveForm {}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Saved {
    pub saved: bool,
    /// The button's name.
    pub method: Option<String>,
    pub reason: Option<&'static str>,
    #[serde(flatten)]
    pub press: Option<Press>,
}

fn write_button(session: &mut Session, screen: &Screen) -> Result<Option<Target>> {
    let known = session.knowledge.form(screen.form_name())?;
    let writes = known
        .iter()
        .flat_map(|form| &form.elements)
        .filter(|one| one.command.as_deref() == Some("Form.StandardCommand.Write"));
    let mut batch = Batch::default();
    let names: Vec<&str> = writes
        .map(|one| one.name.as_str())
        .chain(["ФормаЗаписать", "FormWrite"])
        .collect();
    let steps: Vec<_> = names
        .iter()
        .map(|name| {
            Session::ask_by_name(
                &mut batch,
                screen.window.object(),
                ObjectType::Button,
                Some(name),
            )
        })
        .collect();
    let replies = session.send(batch)?;
    let mut found = Vec::new();
    for (name, step) in names.into_iter().zip(steps) {
        found.extend(session.targets(screen, &replies, step, Some(name))?);
    }
    if found.iter().all(|one| one.obstacle().is_some()) {
        let root = session.survey(screen)?;
        let is_write = |node: &crate::seam::Node| {
            node.of == ObjectType::Button
                && ["Записать", "Save"]
                    .iter()
                    .any(|title| is_titled(&node.title, title))
        };
        found.extend(session.trace_matches(screen, &root, is_write)?);
    }
    Ok(found
        .iter()
        .find(|one| one.obstacle().is_none())
        .or(found.first())
        .cloned())
}

impl Action for SaveForm {
    const NAME: &str = "save_form";
    const ACTS: bool = true;
    type Output = Saved;

    fn run(self, session: &mut Session) -> Result<Saved> {
        let before = session.look()?;
        if before.is_dialog() {
            return Err(Failure::new(
                Code::InvalidArgument,
                "a dialog cannot be saved",
            ));
        }
        let Some(button) = write_button(session, &before)? else {
            return Ok(Saved {
                saved: false,
                method: None,
                reason: Some("write_button_not_found"),
                press: None,
            });
        };
        let (press, now) = press(session, &before, &button, session.settings.timeout)?;
        let is_over = |now: &Screen| {
            !now.is_marked_modified() || now.is_other_than(&before) || !now.messages.is_empty()
        };
        let now = session.wait_for_screen(now, crate::session::LIST_OPENING, is_over)?;
        // A new object that was never changed has no mark to lose, and keeps its caption until it
        // is written.
        let is_unsaved = platform::is_creation_title(&now.window.title)
            || super::buttons::is_modified(session, &now)?.0;
        let reason = match now.is_other_than(&before) {
            true => (!now.has_closed(&before)).then_some("dialog_opened"),
            false => is_unsaved.then_some("form_still_modified"),
        };
        let press = Press {
            change: WindowChange::new(&before, &now),
            ..press
        };
        Ok(Saved {
            saved: reason.is_none(),
            method: Some(button.node.name),
            reason,
            press: Some(press),
        })
    }
}

pub(crate) fn is_modified(session: &mut Session, screen: &Screen) -> Result<(bool, &'static str)> {
    let Some(form) = &screen.form else {
        return Ok((false, "caption"));
    };
    let mut batch = Batch::default();
    let step = batch.call(form, Method::CurrentModified);
    Ok(session
        .send(batch)?
        .flag(step)
        .map_or((screen.is_marked_modified(), "caption"), |flag| {
            (flag, "form")
        }))
}
