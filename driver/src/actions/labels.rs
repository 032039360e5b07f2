//! Labels and pictures that can be clicked, and the links in their text.

use onecarta_query::validate::is_same_text;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::objects::ElementName;
use super::{Found, contains};
use crate::seam::member::{LABEL, PICTURE};
use crate::seam::{Method, ObjectType, Value};
use crate::session::{
    Action, LIST_OPENING, Screen, Session, Target, Wanted, WindowChange, as_refusal,
};

/// A decoration, or a field that shows a label or a picture.
fn locate(element: &ElementName, session: &mut Session) -> Result<(Screen, Target)> {
    let selector = element.selector()?;
    let screen = session.look()?;
    let found = selector.choose(session, &screen, |node| {
        node.of == ObjectType::Decoration || [LABEL, PICTURE].contains(&&*node.kind)
    })?;
    let wanted = Wanted {
        of: ObjectType::Decoration,
        text: if selector.name.is_empty() {
            &selector.title
        } else {
            &selector.name
        },
        by_title: selector.name.is_empty(),
    };
    found
        .map_or_else(|| session.locate(&screen, wanted), Ok)
        .map(|label| (screen, label))
}

fn links(session: &mut Session, label: &Target) -> Result<Vec<String>> {
    let links = session.ask(
        &label.node,
        Method::GetFormattedStringHyperlinksPresentations,
        [],
    )?;
    let links = links.map_err(|cause| {
        Failure::new(
            Code::Client,
            format!("the client lists no links for {}: {cause}", label.node.name),
        )
    })?;
    crate::session::texts_of(&links)
}

/// By its whole text, else by a part that only one has. With no text, the only one.
pub(super) fn only_link(links: &[String], text: &str) -> Result<usize> {
    let containing: Vec<_> = (0..links.len())
        .filter(|&at| contains(&links[at], text))
        .collect();
    match (
        links.iter().position(|link| is_same_text(link, text)),
        &containing[..],
    ) {
        (Some(at), _) | (_, &[at]) => Ok(at),
        (_, []) => Err(Failure::new(
            Code::InvalidArgument,
            format!("there is no link \"{text}\""),
        )
        .suggesting(links.to_vec())),
        _ => Err(
            Failure::new(Code::Ambiguous, "several links fit; give one's whole text")
                .suggesting(links.to_vec()),
        ),
    }
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Clicked {
    pub found: bool,
    pub clicked: bool,
    pub link: Option<String>,
    #[serde(flatten)]
    pub change: WindowChange,
}

pub(super) fn click(
    session: &mut Session,
    before: &Screen,
    target: &Target,
    method: Method,
    link: Option<(usize, String)>,
) -> Result<Clicked> {
    target.check_reachable()?;
    session.check_may_change(
        &format!("clicking {}", target.node.name),
        "the configuration's code may handle it",
    )?;
    let now = session.act(
        &target.node,
        method,
        Vec::from_iter(link.as_ref().map(|(at, _)| Value::from(*at))),
        "click it",
    )?;
    let now = session.wait_for_screen(now, LIST_OPENING, |now| {
        now.is_other_than(before) || !now.messages.is_empty()
    })?;
    Ok(Clicked {
        found: true,
        clicked: true,
        link: link.map(|(_, text)| text),
        change: WindowChange::new(before, &now),
    })
}

/// List the links in a label's text
#[derive(Deserialize, JsonSchema)]
pub struct DecorationLinks {
    #[serde(flatten)]
    pub element: ElementName,
}

#[derive(Serialize, JsonSchema)]
pub struct Links {
    pub links: Vec<String>,
}

impl Action for DecorationLinks {
    const NAME: &str = "decoration_links";
    const GROUP: &str = "forms";
    type Output = Found<Links>;

    fn run(self, session: &mut Session) -> Result<Found<Links>> {
        Found::of("decoration_not_found", || {
            let (_, label) = locate(&self.element, session)?;
            Ok(Links {
                links: links(session, &label)?,
            })
        })
    }
}

/// Click a link in a label's text
#[derive(Deserialize, JsonSchema)]
pub struct DecorationClickLink {
    #[serde(flatten)]
    pub element: ElementName,
    /// Its text; not needed if there is only one
    #[serde(default)]
    pub presentation: String,
}

impl Action for DecorationClickLink {
    const NAME: &str = "decoration_click_link";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = Clicked;

    fn run(self, session: &mut Session) -> Result<Clicked> {
        let (screen, label) = locate(&self.element, session).map_err(as_refusal)?;
        let mut links = links(session, &label)?;
        let at = only_link(&links, &self.presentation)?;
        click(
            session,
            &screen,
            &label,
            Method::ClickFormattedStringHyperlink,
            Some((at, links.swap_remove(at))),
        )
    }
}

/// Click a label or a picture
#[derive(Deserialize, JsonSchema)]
pub struct DecorationClick {
    #[serde(flatten)]
    pub element: ElementName,
}

impl Action for DecorationClick {
    const NAME: &str = "decoration_click";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = Clicked;

    fn run(self, session: &mut Session) -> Result<Clicked> {
        let (screen, label) = locate(&self.element, session).map_err(as_refusal)?;
        click(session, &screen, &label, Method::Click, None)
    }
}
