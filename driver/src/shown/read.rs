//! From one walk of the client to a tree of shown nodes.

use std::collections::BTreeMap;
use std::sync::Arc;

use onecarta_query::Result;
use onecarta_query::validate::KnownForm;

use super::node::Shown;
use crate::seam::member::live_kind;
use crate::seam::{Batch, Hint, Node, ObjectType, Walk};
use crate::session::{Knowledge, Screen, Session, check, survey};

/// What the platform attaches to every element, and a user never needs in a tree.
const ATTACHED: &[&str] = &[
    "ContextMenu",
    "ExtendedTooltip",
    "ViewStatusAddition",
    "SearchControlAddition",
];

#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub hidden: bool,
    pub data: bool,
    pub bars: bool,
    pub types: bool,
}

/// An element's kind is the snapshot's, and one that shows a label or a computed value is never
/// editable.
fn hints(form: &KnownForm) -> BTreeMap<String, Hint> {
    let mut hints = BTreeMap::new();
    let mut repeated = Vec::new();
    for element in &form.elements {
        let kind = if ATTACHED.contains(&&*element.kind) {
            &element.kind
        } else {
            live_kind(&element.kind)
        };
        if hints
            .insert(
                element.name.clone(),
                Hint {
                    kind: kind.to_owned(),
                    fixed: element.data.is_fixed,
                },
            )
            .is_some()
        {
            repeated.push(&element.name);
        }
    }
    for name in repeated {
        hints.remove(name);
    }
    hints
}

/// One round trip. `other` is a snapshot to use in place of the session's.
pub fn read(
    session: &mut Session,
    screen: &Screen,
    reading: Reading,
    mut other: Option<&mut Knowledge>,
) -> Result<Shown> {
    let known = other
        .as_deref_mut()
        .unwrap_or(&mut session.knowledge)
        .form(screen.form_name())?;
    // A home page has several forms, whose names may clash.
    let known =
        known.filter(|form| !screen.window.home && !screen.window.main && !form.view.generated);
    // A dialog's buttons are all that it has.
    let bars = reading.bars || screen.is_dialog();
    let skip = ATTACHED
        .iter()
        .chain((!bars).then_some(&"CommandBar"))
        .map(|kind| (*kind).to_owned())
        .collect();
    let how = Walk {
        state: true,
        data: reading.data,
        bars,
        hidden: reading.hidden,
        skip,
        known: known.as_deref().map(hints).unwrap_or_default(),
        ..survey()
    };
    let mut batch = Batch::default();
    let step = batch.walk(&screen.window, how);
    let dialog = (screen.is_dialog() && !screen.windows.is_empty())
        .then(|| Session::ask_dialog(&mut batch, screen));
    let replies = session.send(batch)?;
    check(&replies, step, "list the window's elements")?;
    if let Some(dialog) = dialog {
        session.keep_dialog(screen, replies.nodes(dialog));
    }
    let root = replies.nodes(step).first().unwrap_or(&screen.window);
    Converter {
        knowledge: other.unwrap_or(&mut session.knowledge),
        reading,
    }
    .convert(root, None, None, true)
}

struct Converter<'k> {
    knowledge: &'k mut Knowledge,
    reading: Reading,
}

impl Converter<'_> {
    /// `is_in_view` is false below an inactive page.
    fn convert(
        &mut self,
        node: &Node,
        parent: Option<&Node>,
        form: Option<&Arc<KnownForm>>,
        is_in_view: bool,
    ) -> Result<Shown> {
        let own = if node.of == ObjectType::Form && self.reading.types {
            self.knowledge.form(&node.form_name)?
        } else {
            None
        };
        let form = own.as_ref().or(form);
        let mut shown = Shown::of_node(node);
        if let Some(form) = form
            && node.of.is_element()
        {
            let is_it = |one: &&onecarta_query::validate::KnownElement| {
                one.name == node.name && ObjectType::of_kind(&one.kind) == node.of
            };
            shown.enrich(
                form,
                form.elements
                    .iter()
                    .find(is_it)
                    .or_else(|| Some(&form.elements[form.position(&node.name)?])),
            );
        }
        shown.visible = shown.visible.map(|is_visible| is_visible && is_in_view);
        shown.current = match parent.and_then(|pages| pages.page.as_ref()) {
            Some(page) if node.kind == "Page" => Some(*page == node.name),
            _ => None,
        };
        let mut children: Vec<&Node> = node.children.iter().collect();
        // A cell's editor repeats its column.
        children.dedup_by(|later, earlier| {
            later.of == ObjectType::Field
                && later.name == earlier.name
                && later.visible == earlier.visible
        });
        let all = children.len();
        children.retain(|child| self.reading.hidden || child.visible != Some(false));
        shown.incomplete = node.is_incomplete;
        let hidden = node.omitted + all - children.len();
        shown.hidden_children_count = (hidden > 0).then_some(hidden);
        shown.pages = children
            .iter()
            .filter(|child| child.kind == "Page")
            .map(|page| page.name.clone())
            .collect();
        let is_in_view = is_in_view && shown.current != Some(false);
        shown.children = children
            .into_iter()
            .map(|child| self.convert(child, Some(node), form, is_in_view))
            .collect::<Result<_>>()?;
        Ok(shown)
    }
}

/// A window with all that is in it, in the navigation profile.
pub(crate) fn subtree(session: &mut Session, screen: &Screen) -> Result<Shown> {
    let mut root = read(session, screen, Reading::default(), None)?;
    root.for_each(&mut Shown::compact);
    Ok(Shown {
        form_name: screen.form_name().to_owned(),
        ..root
    })
}
