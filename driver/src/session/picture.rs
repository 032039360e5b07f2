//! The client's windows as a picture: a real one, or a wireframe of what it reports.

use onecarta_query::Result;
use onecarta_query::form::{Element, FormView};
use onecarta_query::picture::{PictureFormat, labelled_picture};
use onecarta_query::validate::KnownForm;
use onecarta_query::view::PropertyValue;
use rustc_hash::FxHashMap;

use super::{Session, survey};
use crate::seam::{Node, ObjectType, Walk};

/// The live elements, in the snapshot's layout where it has them.
struct Scene<'a> {
    known: Option<&'a KnownForm>,
    /// By column.
    cells: FxHashMap<String, Vec<String>>,
    elements: Vec<Element>,
}

impl Scene<'_> {
    fn add(&mut self, node: &Node, depth: usize) {
        if node.visible == Some(false) {
            return;
        }
        if node.of.is_element() {
            let stored = self
                .known
                .and_then(|form| Some(form.elements[form.position(&node.name)?].element.clone()));
            let kind = match (&*node.kind, node.of) {
                ("CommandBar", _) if stored.is_none() && depth > 0 => "AutoCommandBar",
                ("", ObjectType::Table) => "Table",
                ("", ObjectType::Button) => "Button",
                ("", ObjectType::Addition) => "SearchStringAddition",
                ("", ObjectType::Field) => "Field",
                (kind, _) => kind,
            };
            let mut element = stored.unwrap_or_else(|| Element {
                name: node.name.clone(),
                kind: kind.to_owned(),
                ..Element::default()
            });
            element.depth = depth;
            element.hidden = false;
            element.title = Some(node.title.clone());
            element.read_only = node.read_only == Some(true) || node.enabled == Some(false);
            element.data.shown = self
                .cells
                .remove(&node.name)
                .or(node.data.clone().map(|text| vec![text]));
            if self
                .elements
                .last()
                .is_none_or(|last| last.name != element.name)
            {
                self.elements.push(element);
            }
        }
        for child in &node.children {
            self.add(child, depth + usize::from(node.of.is_element()));
        }
    }
}

pub(crate) fn visible() -> Walk {
    Walk {
        state: true,
        data: true,
        hidden: false,
        ..survey()
    }
}

/// A PNG that is taken without moving anything in the client, so a wireframe of a real one has no
/// rows.
pub(crate) fn frame(session: &mut Session) -> Result<Vec<u8>> {
    match (&session.camera, session.sketch()) {
        (Some(camera), _) => camera.capture().map(|(bytes, _)| bytes),
        (_, Some(view)) => labelled_picture(&view, PictureFormat::Png, label(session)),
        _ => session
            .glance(visible())
            .and_then(|root| draw(session, &root, FxHashMap::default(), PictureFormat::Png)),
    }
}

pub(crate) fn label(session: &Session) -> &'static str {
    if session.is_rehearsal() {
        "Wireframe of a rehearsal, not 1C"
    } else {
        "Wireframe"
    }
}

pub(crate) fn draw(
    session: &mut Session,
    window: &Node,
    cells: FxHashMap<String, Vec<String>>,
    format: PictureFormat,
) -> Result<Vec<u8>> {
    let name = window
        .descendants()
        .find(|node| node.of == ObjectType::Form)
        .map(|form| form.form_name.clone())
        .unwrap_or_default();
    let known = session.knowledge.form(&name)?;
    let mut scene = Scene {
        known: known.as_deref(),
        cells,
        elements: Vec::new(),
    };
    scene.add(window, 0);
    let of_dialog = || {
        crate::platform::is_dialog(&name)
            .then(|| {
                (
                    "CommandBarLocation",
                    PropertyValue::Text("Bottom".to_owned()),
                )
            })
            .into_iter()
            .collect()
    };
    let properties = known
        .as_ref()
        .map_or_else(of_dialog, |form| form.view.properties.clone());
    let view = FormView {
        name,
        title: Some(window.title.clone()),
        properties,
        elements: Some(scene.elements),
        ..FormView::default()
    };
    labelled_picture(&view, format, label(session))
}
