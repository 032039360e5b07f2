//! Waiting for an element or a window to come, or for a form to go.

use std::time::Instant;

use onecarta_indexer::non_empty;
use onecarta_query::validate::is_same_text;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::objects::Selector;
use super::{contains, duration, windows};
use crate::seam::{APPLICATION, Batch, Method, ObjectType, Value, Walk};
use crate::session::{Action, Screen, Session, seconds};
use crate::shown::node::Shown;

/// Find an element or a window anywhere in the client; the whole name or title, with * for any part
#[derive(Deserialize, JsonSchema)]
pub struct GetObject {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub title: String,
    /// окно, форма, поле, кнопка, table, group
    #[serde(default, rename = "type")]
    pub of: String,
    #[serde(default)]
    pub timeout: u64,
}

#[derive(Serialize, JsonSchema)]
pub struct Got {
    pub found: bool,
    #[serde(flatten)]
    pub object: Shown,
}

impl Action for GetObject {
    const NAME: &str = "get_object";
    const GROUP: &str = "forms";
    type Output = Got;

    fn run(self, session: &mut Session) -> Result<Got> {
        let is_meant = |of: &&ObjectType| {
            [of.shown(), of.english(), of.noun()]
                .iter()
                .any(|word| contains(&word.replace(' ', ""), &self.of.replace(' ', "")))
        };
        let of = match ObjectType::ALL[1..].iter().find(is_meant) {
            _ if self.of.is_empty() && self.name.is_empty() && self.title.is_empty() => {
                return Err(Failure::new(
                    Code::InvalidArgument,
                    "give a name, a title or a type",
                ));
            }
            _ if self.of.is_empty() => Value::Undefined,
            Some(&of) => Value::Type { of },
            None => {
                let types = ObjectType::ALL[1..]
                    .iter()
                    .map(|of| of.noun().to_owned())
                    .collect();
                return Err(Failure::new(
                    Code::InvalidArgument,
                    format!("argument `type`: there is no type {}", self.of),
                )
                .suggesting(types));
            }
        };
        let filter = |text: &str| non_empty(text).map(Value::from).unwrap_or_default();
        let node = session.wait(seconds(self.timeout), |session| {
            let mut batch = Batch::default();
            let found = batch.call_with(
                APPLICATION,
                Method::FindObject,
                [of.clone(), filter(&self.title), filter(&self.name)],
            );
            let step = batch.walk(
                found,
                Walk {
                    state: true,
                    data: true,
                    ..Walk::default()
                },
            );
            Ok(session
                .observe(batch)?
                .0
                .nodes(step)
                .first()
                .map(Shown::of_tree))
        })?;
        Ok(Got {
            found: node.is_some(),
            object: node.unwrap_or(Shown {
                name: self.name,
                title: self.title,
                of: self.of,
                ..Shown::default()
            }),
        })
    }
}

/// Wait until the active window has a usable element that fits
#[derive(Deserialize, JsonSchema)]
pub struct WaitObject {
    #[serde(flatten)]
    pub selector: Selector,
    #[serde(default = "duration::<15>")]
    pub timeout: u64,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Arrived {
    pub found: bool,
    pub elapsed_seconds: f32,
    pub object: Option<Shown>,
    pub window: Option<Shown>,
    pub reason: Option<&'static str>,
}

impl Action for WaitObject {
    const NAME: &str = "wait_object";
    const GROUP: &str = "forms";
    type Output = Arrived;

    fn run(self, session: &mut Session) -> Result<Arrived> {
        let started = Instant::now();
        let object = session.wait(seconds(self.timeout), |session| {
            let screen = session.look()?;
            Ok(self
                .selector
                .search(session, &screen)?
                .0
                .first()
                .filter(|found| found.obstacle().is_none())
                .map(Shown::of_target))
        })?;
        let reason = object.is_none().then_some("object_not_found");
        Ok(Arrived {
            found: object.is_some(),
            elapsed_seconds: started.elapsed().as_secs_f32(),
            object,
            window: None,
            reason,
        })
    }
}

/// Wait until the client has such a window, active or not
#[derive(Deserialize, JsonSchema)]
pub struct WaitWindow {
    /// A part of its title
    #[serde(default)]
    pub title: String,
    /// Its form's name
    #[serde(default)]
    pub name: String,
    #[serde(default = "duration::<15>")]
    pub timeout: u64,
}

impl Action for WaitWindow {
    const NAME: &str = "wait_window";
    const GROUP: &str = "forms";
    type Output = Arrived;

    fn run(self, session: &mut Session) -> Result<Arrived> {
        if self.title.is_empty() && self.name.is_empty() {
            return Err(Failure::new(
                Code::InvalidArgument,
                "give the window's title, or its form's name",
            ));
        }
        let started = Instant::now();
        let name = session
            .knowledge
            .form(&self.name)?
            .map_or(self.name, |known| known.view.name.clone());
        let fits = |screen: &&Screen| {
            contains(&screen.window.title, &self.title)
                && (name.is_empty() || is_same_text(screen.form_name(), &name))
        };
        let window = session.wait(seconds(self.timeout), |session| {
            Ok(windows::all(session)?
                .0
                .iter()
                .find(fits)
                .map(Shown::window))
        })?;
        let reason = window.is_none().then_some("window_not_found");
        Ok(Arrived {
            found: window.is_some(),
            elapsed_seconds: started.elapsed().as_secs_f32(),
            object: None,
            window,
            reason,
        })
    }
}

/// Wait until the form that is active now has closed
#[derive(Deserialize, JsonSchema)]
pub struct WaitFormClosed {
    #[serde(default = "duration::<15>")]
    pub timeout: u64,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Gone {
    pub closed: bool,
    pub elapsed_seconds: f32,
    pub reason: Option<&'static str>,
}

impl Action for WaitFormClosed {
    const NAME: &str = "wait_form_closed";
    const GROUP: &str = "forms";
    type Output = Gone;

    fn run(self, session: &mut Session) -> Result<Gone> {
        let started = Instant::now();
        let before = session.look()?;
        let is_gone = |now: &Screen| before.form.is_none() || now.has_closed(&before);
        // A question would keep it open for ever.
        let now = session.wait_for_screen(before.clone(), seconds(self.timeout), |now| {
            is_gone(now) || now.is_dialog() && !before.is_dialog()
        })?;
        let reason = if before.form.is_none() {
            Some("no_active_form")
        } else {
            (!is_gone(&now)).then_some("form_still_open")
        };
        Ok(Gone {
            closed: is_gone(&now),
            elapsed_seconds: started.elapsed().as_secs_f32(),
            reason,
        })
    }
}
