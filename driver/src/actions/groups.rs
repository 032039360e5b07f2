//! Groups: their state, and collapsing them.

use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Found;
use super::objects::{ElementName, Page};
use crate::seam::member::KINDS;
use crate::seam::{Method, ObjectType, Value, Walk};
use crate::session::{Action, Session, Target, Wanted, as_refusal};

fn locate(element: &ElementName, session: &mut Session) -> Result<Target> {
    let selector = element.selector()?;
    let screen = session.look()?;
    let text = if selector.name.is_empty() {
        &selector.title
    } else {
        &selector.name
    };
    session.locate(
        &screen,
        Wanted {
            of: ObjectType::Group,
            text,
            by_title: selector.name.is_empty(),
        },
    )
}

/// `None` for one that cannot be collapsed.
fn is_expanded(session: &mut Session, group: &Target) -> Result<Option<bool>> {
    Ok(session
        .ask(&group.node, Method::CurrentOpened, [])?
        .ok()
        .map(|value| value == Value::Flag(true)))
}

/// Give a group's state, and its current page
#[derive(Deserialize, JsonSchema)]
pub struct GroupState {
    #[serde(flatten)]
    pub element: ElementName,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Grouped {
    pub name: String,
    pub expanded: Option<bool>,
    pub visible: bool,
    pub available: bool,
    #[serde(rename = "вид")]
    pub russian_kind: Option<&'static str>,
    pub current_page: Option<Page>,
}

impl Action for GroupState {
    const NAME: &str = "group_state";
    const GROUP: &str = "forms";
    type Output = Found<Grouped>;

    fn run(self, session: &mut Session) -> Result<Found<Grouped>> {
        Found::of("group_not_found", || {
            let group = locate(&self.element, session)?;
            let page = if group.node.kind == "Pages" {
                session.follow(&group.node, Method::GetCurrentPage, Walk::default())?
            } else {
                None
            };
            Ok(Grouped {
                expanded: is_expanded(session, &group)?,
                visible: std::iter::once(&group.node)
                    .chain(&group.node.parents)
                    .all(|node| node.visible != Some(false)),
                available: group.obstacle().is_none(),
                russian_kind: KINDS
                    .iter()
                    .find(|(_, tag)| *tag == group.node.kind)
                    .and_then(|(value, _)| value.rsplit('.').next()),
                current_page: page.map(|page| Page {
                    name: page.name,
                    title: page.title,
                }),
                name: group.node.name,
            })
        })
    }
}

/// Expand or collapse a group
#[derive(Deserialize, JsonSchema)]
pub struct GroupSetExpanded {
    pub expanded: bool,
    #[serde(flatten)]
    pub element: ElementName,
}

#[derive(Serialize, JsonSchema)]
pub struct Expanded {
    pub found: bool,
    pub expanded: bool,
    pub collapsed: bool,
}

impl Action for GroupSetExpanded {
    const NAME: &str = "group_set_expanded";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = Expanded;

    fn run(self, session: &mut Session) -> Result<Expanded> {
        let group = locate(&self.element, session).map_err(as_refusal)?;
        group.check_reachable()?;
        if is_expanded(session, &group)? != Some(self.expanded) {
            session.act(
                &group.node,
                if self.expanded {
                    Method::Expand
                } else {
                    Method::Collapse
                },
                [],
                "expand or collapse the group, which may not be collapsible",
            )?;
        }
        if is_expanded(session, &group)? == Some(!self.expanded) {
            return Err(Failure::new(
                Code::Client,
                format!("the group {} has stayed as it was", group.node.name),
            ));
        }
        Ok(Expanded {
            found: true,
            expanded: self.expanded,
            collapsed: !self.expanded,
        })
    }
}
