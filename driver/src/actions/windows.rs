//! Windows and links.

use onecarta_indexer::store::Snapshot;
use onecarta_query::link::{Destination, LinkKind, Linked, address, link};
use onecarta_query::validate::is_same_text;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::contains;
use crate::seam::{Batch, Method, ObjectType, Value};
use crate::session::{Action, CLOSING, OPENING, Screen, Session, WindowChange, check};
use crate::shown::node::Shown;
use crate::shown::read::subtree;
use crate::{is_false, platform};

/// Describe the active window
///
/// Use it to learn where an action has left you. Example: `{}`
#[derive(Deserialize, JsonSchema)]
pub struct ActiveWindow {
    #[serde(default)]
    pub include_children: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Active {
    #[serde(flatten)]
    pub window: Shown,
    pub children_count: usize,
    pub source: &'static str,
}

impl Action for ActiveWindow {
    const NAME: &str = "active_window";
    type Output = Active;

    fn run(self, session: &mut Session) -> Result<Active> {
        let (replies, screen, children) = session
            .observe_with(Batch::default(), |batch, window| {
                batch.call(window, Method::GetChildObjects)
            })?;
        let window = if self.include_children {
            subtree(session, &screen)?
        } else {
            Shown::window(&screen)
        };
        Ok(Active {
            window,
            children_count: replies.items(children).len(),
            source: "GetActiveWindow",
        })
    }
}

/// List the client's windows
///
/// Use it when a window may be hidden behind another. Example: `{}`
#[derive(Deserialize, JsonSchema)]
pub struct WindowsList {
    #[serde(default)]
    pub include_children: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Windows {
    pub count: usize,
    pub active_title: String,
    pub active_navigation_link: String,
    pub windows: Vec<Listed>,
}

#[derive(Serialize, JsonSchema)]
pub struct Listed {
    pub index: usize,
    pub active: bool,
    pub navigation_link: String,
    #[serde(flatten)]
    pub window: Shown,
}

/// Each window, as if it were the active one; and the one that is.
pub(super) fn all(session: &mut Session) -> Result<(Vec<Screen>, Screen)> {
    let active = session.look()?;
    let mut batch = Batch::default();
    let ask = |window: &Value| {
        let form = batch.call_with(
            window,
            Method::FindObject,
            [
                Value::Type {
                    of: ObjectType::Form,
                },
                Value::Undefined,
                Value::Undefined,
            ],
        );
        (batch.describe(window), batch.describe(form))
    };
    let steps: Vec<_> = active.windows.iter().map(ask).collect();
    let replies = session.send(batch)?;
    let screen = |(window, form)| {
        Some(Screen {
            window: replies.nodes(window).first()?.clone(),
            form: replies.nodes(form).first().cloned(),
            ..Screen::default()
        })
    };
    Ok((steps.into_iter().filter_map(screen).collect(), active))
}

/// Windows have no identity that the platform tells.
pub(super) fn is_alike(one: &Screen, other: &Screen) -> bool {
    (&one.window.title, &one.window.url, one.form_name())
        == (&other.window.title, &other.window.url, other.form_name())
}

impl Action for WindowsList {
    const NAME: &str = "windows_list";
    type Output = Windows;

    fn run(self, session: &mut Session) -> Result<Windows> {
        let (screens, active) = all(session)?;
        let position = screens.iter().rposition(|screen| is_alike(screen, &active));
        let mut windows = Vec::new();
        for (index, screen) in screens.iter().enumerate() {
            let window = if self.include_children {
                subtree(session, screen)?
            } else {
                Shown::window(screen)
            };
            windows.push(Listed {
                index,
                active: position == Some(index),
                navigation_link: screen.window.url.clone(),
                window,
            });
        }
        Ok(Windows {
            count: windows.len(),
            active_title: active.window.title,
            active_navigation_link: active.window.url,
            windows,
        })
    }
}

/// Switch to a window, by its index in windows_list, its form's name or a part of its title
///
/// Use it to return to a form that is still open. Example: `{"title": "Товары"}`
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub struct ActivateWindow {
    pub index: i64,
    pub title: String,
    pub name: String,
}

impl Default for ActivateWindow {
    fn default() -> ActivateWindow {
        ActivateWindow {
            index: -1,
            title: String::new(),
            name: String::new(),
        }
    }
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Activated {
    pub activated: bool,
    pub index: Option<usize>,
    pub count: usize,
    pub window: Option<Shown>,
    pub active_window: Shown,
    pub reason: Option<&'static str>,
    pub error: Option<String>,
}

impl Action for ActivateWindow {
    const NAME: &str = "activate_window";
    type Output = Activated;

    fn run(self, session: &mut Session) -> Result<Activated> {
        if self.index < 0 && self.title.is_empty() && self.name.is_empty() {
            return Err(Failure::new(
                Code::InvalidArgument,
                "give the window's index, title or name; windows_list has them",
            ));
        }
        let (screens, active) = all(session)?;
        let name = session
            .knowledge
            .form(&self.name)?
            .map_or(self.name.clone(), |known| known.view.name.clone());
        let titles = |screen: &Screen| {
            [
                screen.window.title.clone(),
                screen
                    .form
                    .as_ref()
                    .map(|form| form.title.clone())
                    .unwrap_or_default(),
            ]
        };
        let fits = |&at: &usize| {
            let has_name = name.is_empty() || is_same_text(screens[at].form_name(), &name);
            (self.index < 0 || self.index == at as i64)
                && has_name
                && titles(&screens[at])
                    .iter()
                    .any(|title| contains(title, &self.title))
        };
        let mut found: Vec<usize> = (0..screens.len()).filter(fits).collect();
        let is_exact = |&at: &usize| {
            titles(&screens[at])
                .iter()
                .any(|title| is_same_text(title.trim_end_matches('*'), &self.title))
        };
        if found.iter().any(is_exact) {
            found.retain(is_exact);
        }
        let mut result = Activated {
            activated: false,
            index: None,
            count: screens.len(),
            window: None,
            active_window: Shown::window(&active),
            reason: Some("window_not_found"),
            error: None,
        };
        let index = match found[..] {
            [] => return Ok(result),
            [only] => only,
            _ => {
                let labels = found
                    .iter()
                    .map(|&at| format!("{at}: {}", screens[at].window.title))
                    .collect();
                return Err(
                    Failure::new(Code::Ambiguous, "several windows fit; give one's index")
                        .suggesting(labels),
                );
            }
        };
        let mut batch = Batch::default();
        let step = batch.call(&screens[index].window, Method::Activate);
        let (replies, now) = session.observe(batch)?;
        result.error = replies.error(step).map(platform::cause);
        let longest = if result.error.is_some() {
            Default::default()
        } else {
            OPENING
        };
        let now = session.wait_for_screen(now, longest, |now| is_alike(now, &screens[index]))?;
        let activated = is_alike(&now, &screens[index]);
        let window = Some(Shown::window(&screens[index]));
        let reason = (!activated).then_some("blocked_by_modal_window");
        Ok(Activated {
            activated,
            index: Some(index),
            window,
            active_window: Shown::window(&now),
            reason,
            ..result
        })
    }
}

/// Open an e1cib/ link, or what a metadata name stands for
///
/// Use it to open a list, a report or an item. Example: `{"navigation_link":
/// "e1cib/list/Справочник.Товары"}`
#[derive(Deserialize, JsonSchema)]
pub struct OpenNavigationLink {
    pub navigation_link: String,
    /// For a name: its list, its form, or a new item; the first that it has if left out
    pub open: Option<Opening>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Opening {
    List,
    Form,
    New,
}

impl OpenNavigationLink {
    pub fn destination(&self, snapshot: &Snapshot) -> Result<Destination> {
        let links = match link(snapshot, self.navigation_link.trim(), None)?.result {
            Linked::Opens(destination) => return Ok(destination),
            Linked::To(links) => links,
        };
        let kinds: &[LinkKind] = match self.open {
            Some(Opening::List) => &[LinkKind::List],
            Some(Opening::New) => &[LinkKind::Data],
            Some(Opening::Form) => &[LinkKind::App, LinkKind::Form, LinkKind::Data],
            // A form that is its owner's default one needs the parameters that the owner's link
            // gives it.
            None => &[
                LinkKind::List,
                LinkKind::App,
                LinkKind::Data,
                LinkKind::Form,
                LinkKind::Command,
                LinkKind::Section,
            ],
        };
        let chosen = kinds
            .iter()
            .find_map(|kind| links.links.iter().find(|link| link.kind == *kind));
        match chosen
            .map(|chosen| link(snapshot, &chosen.url, None))
            .transpose()?
            .map(|answer| answer.result)
        {
            Some(Linked::Opens(destination)) => Ok(destination),
            _ => Err(Failure::new(
                Code::InvalidArgument,
                format!("{} has nothing of that kind to open", links.name),
            )
            .suggesting(links.links.into_iter().map(|link| link.url).collect())),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Opened {
    pub opened: bool,
    pub navigation_link: String,
    /// The snapshot did not confirm the link.
    #[serde(skip_serializing_if = "is_false")]
    pub unchecked: bool,
    #[serde(flatten)]
    pub change: WindowChange,
}

impl Action for OpenNavigationLink {
    const NAME: &str = "open_navigation_link";
    const ACTS: bool = true;
    type Output = Opened;

    fn run(self, session: &mut Session) -> Result<Opened> {
        let text = self.navigation_link.trim();
        let linked = session
            .knowledge
            .snapshot()
            .map(|snapshot| self.destination(snapshot));
        let wrong = |message: String, suggestions| {
            Err(Failure::new(Code::InvalidArgument, message).suggesting(suggestions))
        };
        let destination = match linked {
            Some(Ok(destination)) => Some(destination),
            Some(Err(failure)) if !address::is_link(text) => {
                return wrong(failure.message, failure.suggestions);
            }
            Some(Err(failure)) if session.turn.validates => {
                return wrong(
                    format!("{failure}; `validate: false` sends the link all the same"),
                    failure.suggestions,
                );
            }
            _ if address::parse(text).is_none() => {
                return wrong(
                    format!("\"{text}\" is not a navigation link: one starts with e1cib/"),
                    Vec::new(),
                );
            }
            _ => None,
        };
        session.check_harmless_to_open(text, destination.as_ref())?;
        let url = destination
            .as_ref()
            .map_or(text, |destination| &destination.link.url);
        let before = session.look()?;
        if before.is_dialog() {
            return Err(Failure::new(
                Code::InvalidArgument,
                "no window is opened over a dialog",
            ));
        }
        url.clone_into(&mut session.memory.trail.link);
        let now = execute(session, &before, url)?;
        let form = destination
            .as_ref()
            .and_then(|destination| destination.form.as_deref());
        session.memory.trail.expected_form = form.map(str::to_owned);
        let has_come = |now: &Screen| {
            now.is_other_than(&before)
                || now.window.url != before.window.url
                || is_same_text(&now.window.url, url)
        };
        let now = session.wait_for_screen(now, OPENING, |now| {
            has_come(now) || !now.messages.is_empty() || destination.is_some() && form.is_none()
        })?;
        if now.form_name() == platform::ERROR_FORM {
            let text = session
                .dialog(&now)?
                .map(|dialog| dialog.modal_text)
                .unwrap_or_default();
            let mut batch = Batch::default();
            batch.call(&now.window, Method::Close);
            let after = session.observe(batch)?.1;
            session.wait_for_screen(after, CLOSING, |after| after.is_other_than(&now))?;
            return Err(Failure::new(
                Code::Client,
                format!(
                    "the client could not open {url}, and its error window has been closed: {text}"
                ),
            ));
        }
        let opened = has_come(&now)
            || form.is_none_or(|form| is_same_text(form, now.form_name())) && destination.is_some();
        Ok(Opened {
            opened,
            navigation_link: url.to_owned(),
            unchecked: destination.is_none(),
            change: WindowChange::new(&before, &now),
        })
    }
}

/// Some windows refuse a link, and then another is tried. One that has taken it is never asked
/// again.
fn execute(session: &mut Session, before: &Screen, url: &str) -> Result<Screen> {
    let mut window = before.window.object();
    let mut others = before.windows.iter();
    loop {
        let mut batch = Batch::default();
        let step = batch.call_with(window, Method::ExecuteCommand, [url.into()]);
        let (replies, now) = session.observe(batch)?;
        let was_refused = replies.error(step).is_some() && !now.is_other_than(before);
        let next_to_try = if was_refused { others.next() } else { None };
        match next_to_try {
            Some(other) => window = other.clone(),
            None if now.is_other_than(before) => return Ok(now),
            None => {
                return check(
                    &replies,
                    step,
                    "open the link, which a modal window may be blocking",
                )
                .map(|()| now);
            }
        }
    }
}
