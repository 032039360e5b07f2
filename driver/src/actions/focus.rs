//! The focus within a form, and its default button.

use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Found;
use crate::seam::{Method, Node, Walk};
use crate::session::{Action, Screen, Session};
use crate::shown::node::Shown;

fn form_of(screen: &Screen) -> Result<&Node> {
    screen.form.as_ref().ok_or_else(|| {
        Failure::new(
            Code::InvalidArgument,
            "the active window has no form; open one",
        )
    })
}

fn focused(session: &mut Session, screen: &Screen) -> Result<Option<Shown>> {
    let Some(form) = &screen.form else {
        return Ok(None);
    };
    Ok(session
        .follow(
            form,
            Method::GetCurrentItem,
            Walk {
                state: true,
                data: true,
                ..Walk::default()
            },
        )?
        .as_ref()
        .map(Shown::of_tree))
}

/// Describe the element that has the focus
#[derive(Deserialize, JsonSchema)]
pub struct CurrentElement {}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Focus {
    pub available: bool,
    pub element: Option<Shown>,
    pub window: Shown,
    pub reason: Option<&'static str>,
}

impl Action for CurrentElement {
    const NAME: &str = "current_element";
    const GROUP: &str = "forms";
    type Output = Focus;

    fn run(self, session: &mut Session) -> Result<Focus> {
        let screen = session.look()?;
        let element = focused(session, &screen)?;
        Ok(Focus {
            available: element.is_some(),
            reason: element.is_none().then_some("no_current_element"),
            element,
            window: Shown::window(&screen),
        })
    }
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct FocusMoved {
    pub performed: bool,
    pub current_element: Option<Shown>,
}

fn move_focus(session: &mut Session, method: Method) -> Result<FocusMoved> {
    let screen = session.look()?;
    let now = session.act(form_of(&screen)?, method, [], "move the focus")?;
    Ok(FocusMoved {
        performed: true,
        current_element: focused(session, &now)?,
    })
}

/// Move the focus to the next element
#[derive(Deserialize, JsonSchema)]
pub struct FormNextElement {}

impl Action for FormNextElement {
    const NAME: &str = "form_next_element";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = FocusMoved;

    fn run(self, session: &mut Session) -> Result<FocusMoved> {
        move_focus(session, Method::GotoNextItem)
    }
}

/// Move the focus to the previous element
#[derive(Deserialize, JsonSchema)]
pub struct FormPreviousElement {}

impl Action for FormPreviousElement {
    const NAME: &str = "form_previous_element";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = FocusMoved;

    fn run(self, session: &mut Session) -> Result<FocusMoved> {
        move_focus(session, Method::GotoPreviousItem)
    }
}

/// Describe the form's default button
#[derive(Deserialize, JsonSchema)]
pub struct FormDefaultButton {}

#[derive(Serialize, JsonSchema)]
pub struct DefaultButton {
    pub button: Shown,
}

impl Action for FormDefaultButton {
    const NAME: &str = "form_default_button";
    const GROUP: &str = "forms";
    type Output = Found<DefaultButton>;

    fn run(self, session: &mut Session) -> Result<Found<DefaultButton>> {
        Found::of("default_button_not_found", || {
            let screen = session.look()?;
            let button = session.follow(
                form_of(&screen)?,
                Method::FindDefaultButton,
                Walk {
                    state: true,
                    ..Walk::default()
                },
            )?;
            Ok(DefaultButton {
                button: Shown::of_tree(&button.ok_or_else(|| {
                    Failure::new(Code::NotFound, "the form has no default button")
                })?),
            })
        })
    }
}
