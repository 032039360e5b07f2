//! Finding elements, and moving the focus among them.

use std::time::Instant;

use onecarta_indexer::model::name::same;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{contains, number};
use crate::seam::{Batch, Method, Node, ObjectType};
use crate::session::{Action, Screen, Session, Target, Wanted, as_refusal, check, is_titled};
use crate::shown::node::Shown;

/// The most elements whose state one search reads.
const MAX_TRACED: usize = 500;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Selector {
    /// The whole name
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// A part of the title
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// A part of the type or the kind: поле, кнопка, table, Page
    #[serde(rename = "type", skip_serializing_if = "String::is_empty")]
    pub of: String,
}

impl Selector {
    pub fn is_empty(&self) -> bool {
        self.name.is_empty() && self.title.is_empty() && self.of.is_empty()
    }

    /// `types` are the ways to call its type.
    pub fn fits(&self, name: &str, title: &str, types: &[&str]) -> bool {
        let is_type = |known: &&str| contains(&known.replace(' ', ""), &self.of.replace(' ', ""));
        (self.name.is_empty() || same(name, self.name.trim()))
            && contains(title, &self.title)
            && types.iter().any(is_type)
    }

    fn fits_node(&self, node: &Node) -> bool {
        self.fits(
            &node.name,
            &node.title,
            &[node.of.shown(), node.of.english(), &node.kind],
        )
    }

    /// The one that is meant, where a whole title beats a part of one.
    pub(crate) fn choose(
        &self,
        session: &mut Session,
        screen: &Screen,
        fits: impl Fn(&Node) -> bool,
    ) -> Result<Option<Target>> {
        let mut found = self.search(session, screen)?.0;
        found.retain(|one| fits(&one.node));
        let is_exact = |one: &Target| is_titled(&one.node.title, &self.title);
        if found.iter().any(is_exact) {
            found.retain(is_exact);
        }
        crate::session::choose(found, &[&*self.name, &self.title, &self.of].concat())
    }

    /// Those that a user could use first, and how many elements were looked at.
    pub(crate) fn search(
        &self,
        session: &mut Session,
        screen: &Screen,
    ) -> Result<(Vec<Target>, usize)> {
        if self.is_empty() {
            return Err(Failure::new(
                Code::InvalidArgument,
                "give a name, a title or a type; ui_tree lists everything",
            ));
        }
        let mut found = Vec::new();
        if !self.name.is_empty() {
            let mut batch = Batch::default();
            let step = Session::ask_by_name(
                &mut batch,
                screen.window.object(),
                ObjectType::Other,
                Some(self.name.trim()),
            );
            let replies = session.send(batch)?;
            found = session.targets(screen, &replies, step, Some(self.name.trim()))?;
            found.retain(|one| self.fits_node(&one.node));
        }
        let mut visited = found.len();
        if found.is_empty() {
            let root = session.survey(screen)?;
            let left = std::cell::Cell::new(MAX_TRACED);
            found = session.trace_matches(screen, &root, |node| {
                self.fits_node(node) && left.replace(left.get().saturating_sub(1)) > 0
            })?;
            visited = root.descendants().count();
        }
        found.dedup_by(|later, earlier| {
            later.node.name == earlier.node.name && later.table().is_some()
        });
        found.sort_by_cached_key(|one| {
            (
                one.obstacle().is_some(),
                !is_titled(&one.node.title, &self.title),
                one.is_on_other_page(),
            )
        });
        Ok((found, visited))
    }
}

/// Find the first element of the active window that fits; a usable one comes before a hidden one
///
/// Use it to check that one element is there. Example: `{"title": "Провести"}`
#[derive(Deserialize, JsonSchema)]
pub struct FindObject {
    #[serde(flatten)]
    pub selector: Selector,
}

#[derive(Serialize, JsonSchema)]
pub struct FoundObject {
    pub found: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<Shown>,
    pub name: String,
    pub title: String,
    #[serde(flatten)]
    pub cost: Cost,
}

#[derive(Serialize, JsonSchema)]
pub struct Cost {
    pub search_ms: u64,
    pub nodes_visited: usize,
    pub search_stats: SearchStats,
}

#[derive(Serialize, JsonSchema)]
pub struct SearchStats {
    pub round_trips: usize,
}

fn timed(session: &mut Session, selector: &Selector) -> Result<(Vec<Target>, Cost)> {
    let started = Instant::now();
    let trips = session.round_trips;
    let screen = session.look()?;
    let (found, nodes_visited) = selector.search(session, &screen)?;
    let search_stats = SearchStats {
        round_trips: session.round_trips - trips,
    };
    Ok((
        found,
        Cost {
            search_ms: started.elapsed().as_millis() as u64,
            nodes_visited,
            search_stats,
        },
    ))
}

impl Action for FindObject {
    const NAME: &str = "find_object";
    type Output = FoundObject;

    fn run(self, session: &mut Session) -> Result<FoundObject> {
        let (found, cost) = timed(session, &self.selector)?;
        let object = found.first().map(Shown::of_target);
        let Selector { name, title, .. } = self.selector;
        let (name, title) = object.as_ref().map_or((name, title), |object| {
            (object.name.clone(), object.title.clone())
        });
        Ok(FoundObject {
            found: object.is_some(),
            object,
            name,
            title,
            cost,
        })
    }
}

/// Find all elements of the active window that fit
///
/// Use it when several elements may share a title. Example: `{"title": "Дата"}`
#[derive(Deserialize, JsonSchema)]
pub struct SearchObjects {
    #[serde(flatten)]
    pub selector: Selector,
    #[serde(default = "number::<50>")]
    pub limit: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct FoundObjects {
    pub found: bool,
    pub count: usize,
    pub limit: usize,
    /// There are more than `limit`.
    pub truncated: bool,
    pub objects: Vec<Shown>,
    #[serde(flatten)]
    pub cost: Cost,
}

impl Action for SearchObjects {
    const NAME: &str = "search_objects";
    type Output = FoundObjects;

    fn run(self, session: &mut Session) -> Result<FoundObjects> {
        let (found, cost) = timed(session, &self.selector)?;
        let objects: Vec<_> = found
            .iter()
            .take(self.limit)
            .map(Shown::of_target)
            .collect();
        let truncated = found.len() > self.limit || found.len() == MAX_TRACED;
        Ok(FoundObjects {
            found: !found.is_empty(),
            count: objects.len(),
            limit: self.limit,
            truncated,
            objects,
            cost,
        })
    }
}

fn activate(session: &mut Session, target: &Target) -> Result<()> {
    // A page is reached by its tab, so only the pages around its group must be the current ones.
    target.check_reachable()?;
    session.check_harmless_to_show(target)?;
    let mut batch = Batch::default();
    let step = batch.call(&target.node, Method::Activate);
    check(&session.observe(batch)?.0, step, "move the focus")
}

/// Give the focus to any element, a page too
#[derive(Deserialize, JsonSchema)]
pub struct FocusObject {
    #[serde(flatten)]
    pub selector: Selector,
}

#[derive(Serialize, JsonSchema)]
pub struct Focused {
    pub found: bool,
    pub activated: bool,
}

impl Action for FocusObject {
    const NAME: &str = "focus_object";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = Focused;

    fn run(self, session: &mut Session) -> Result<Focused> {
        let screen = session.look()?;
        let target = self.selector.choose(session, &screen, |_| true)?;
        target
            .as_ref()
            .map(|target| activate(session, target))
            .transpose()?;
        Ok(Focused {
            found: target.is_some(),
            activated: target.is_some(),
        })
    }
}

/// Give the focus to a field
#[derive(Deserialize, JsonSchema)]
pub struct ActivateField {
    #[serde(flatten)]
    pub field: super::fields::FieldName,
}

#[derive(Serialize, JsonSchema)]
pub struct FieldActivated {
    pub activated: bool,
    pub field: String,
}

impl Action for ActivateField {
    const NAME: &str = "activate_field";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = FieldActivated;

    fn run(self, session: &mut Session) -> Result<FieldActivated> {
        let (_, field) = self.field.locate(session).map_err(as_refusal)?;
        activate(session, &field).map(|()| FieldActivated {
            activated: true,
            field: field.node.name,
        })
    }
}

/// Switch to a page, by its whole name or title
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct GroupActivatePage {
    /// The group of pages, if several have such a page
    pub name: String,
    pub title: String,
    pub page_name: String,
    pub page_title: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Page {
    pub name: String,
    pub title: String,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct PageActivated {
    pub activated: bool,
    pub page: Option<Page>,
    pub group: Option<String>,
    pub reason: Option<&'static str>,
    /// Those that there are, if it is not among them.
    pub pages: Option<Vec<Page>>,
}

impl Action for GroupActivatePage {
    const NAME: &str = "group_activate_page";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = PageActivated;

    fn run(self, session: &mut Session) -> Result<PageActivated> {
        let wanted = Wanted {
            of: ObjectType::Group,
            text: if self.page_name.is_empty() {
                &self.page_title
            } else {
                &self.page_name
            },
            by_title: self.page_name.is_empty(),
        };
        if wanted.text.is_empty() {
            return Err(Failure::new(
                Code::InvalidArgument,
                "give page_name or page_title",
            ));
        }
        let screen = session.look()?;
        let group = Selector {
            name: self.name.clone(),
            title: self.title.clone(),
            of: String::new(),
        };
        let root = session.survey(&screen)?;
        let groups: Vec<&Node> = root
            .descendants()
            .filter(|node| node.kind == "Pages" && group.fits_node(node))
            .collect();
        let pages = || {
            groups
                .iter()
                .flat_map(|group| &group.children)
                .filter(|page| page.kind == "Page")
        };
        let fits = |node: &Node| {
            pages().any(|page| std::ptr::eq(page, node))
                && (is_titled(&node.title, wanted.text)
                    || !wanted.by_title && same(&node.name, wanted.text))
        };
        let page = |node: &Node| Page {
            name: node.name.clone(),
            title: node.title.clone(),
        };
        let Some(target) =
            crate::session::choose(session.trace_matches(&screen, &root, fits)?, wanted.text)?
        else {
            let reason = Some(if groups.is_empty() {
                "group_not_found"
            } else {
                "page_not_found"
            });
            return Ok(PageActivated {
                activated: false,
                page: None,
                group: None,
                reason,
                pages: Some(pages().map(page).collect()),
            });
        };
        activate(session, &target)?;
        let group = target.node.parents.first().map(|group| group.name.clone());
        let is_current = |session: &mut Session| {
            let mut batch = Batch::default();
            let found = batch.find_all(&screen.window, ObjectType::Group, group.as_deref());
            let step = batch.describe(found);
            Ok(session
                .send(batch)?
                .nodes(step)
                .iter()
                .any(|group| group.page.as_ref() == Some(&target.node.name))
                .then_some(()))
        };
        let activated = session
            .wait(crate::session::LIST_OPENING, is_current)?
            .is_some();
        Ok(PageActivated {
            activated,
            page: Some(page(&target.node)),
            group,
            reason: (!activated).then_some("page_did_not_switch"),
            pages: None,
        })
    }
}

/// An element, by its whole name or by its title.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ElementName {
    pub name: String,
    pub title: String,
}

impl ElementName {
    pub(super) fn selector(&self) -> Result<Selector> {
        let selector = Selector {
            name: self.name.clone(),
            title: self.title.clone(),
            of: String::new(),
        };
        if selector.is_empty() {
            Err(onecarta_query::Failure::new(
                Code::InvalidArgument,
                "give a name or a title; ui_tree lists them",
            ))
        } else {
            Ok(selector)
        }
    }
}
