//! `form`: a form's elements, each with what it is bound to.

use std::collections::BTreeMap;

use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::model::{self, CallType, Form, FormAttribute, Kind, Node, Property, Script, Setting, Values};
use onecarta_indexer::resolve::{BoundElement, FormContext, Metadata, Target};
use onecarta_indexer::store::Snapshot;
use serde::Serialize;

use crate::lookup::{Found, reach};
use crate::view::{Access, Problem, Properties, Source, Typing, Viewer, is_false};
use crate::{Answer, Code, Failure, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct FormOptions<'a> {
    /// Only the elements with this name, and what is inside them.
    pub element: Option<&'a str>,
    /// Also the menus, tooltips and additions that hold nothing.
    pub all: bool,
}

#[derive(Debug, Default, Serialize)]
pub struct FormView {
    pub name: String,
    pub kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub origin: String,
    /// `Managed`, or `Ordinary`, whose content only the platform can read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form_type: Option<String>,
    /// Absent when the form's content is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elements: Option<Vec<Element>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<Attribute>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Command>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parameters: Vec<Attribute>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub handlers: Vec<Handler>,
    #[serde(skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    /// What this answer leaves out, and why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<Problem>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

#[derive(Debug, Serialize)]
pub struct Element {
    pub name: String,
    pub kind: String,
    /// Absent at the top level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// 0 at the top level. Names can repeat, so this is what places an element in the tree.
    pub depth: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub titles: BTreeMap<String, String>,
    /// Its own flag, whatever its parents' are.
    pub visible: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(flatten)]
    pub typing: Typing,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub binding: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unresolved: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub handlers: Vec<Handler>,
    /// Those that differ from their default.
    #[serde(skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    pub origin: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

#[derive(Debug, Serialize)]
pub struct Handler {
    /// Absent for a command's action.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub event: String,
    pub procedure: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_type: Option<CallType>,
}

#[derive(Debug, Serialize)]
pub struct Attribute {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(flatten)]
    pub typing: Typing,
    /// The main attribute, or a key parameter.
    #[serde(skip_serializing_if = "is_false")]
    pub main: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub saved: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub required: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<Access>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edit: Option<Access>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// For a column that the form adds to an object's table, that table's path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<Attribute>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub main_table: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<String>,
    pub origin: String,
}

#[derive(Debug, Serialize)]
pub struct Command {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tooltip: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub handlers: Vec<Handler>,
    #[serde(skip_serializing_if = "is_false")]
    pub modifies_data: bool,
    #[serde(rename = "use", skip_serializing_if = "Option::is_none")]
    pub access: Option<Access>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    pub origin: String,
}

pub fn form(snapshot: &Snapshot, name: &str, options: FormOptions<'_>) -> Result<Answer<FormView>> {
    Answer::of(snapshot, || {
        let found = find_form(snapshot, name)?;
        let mut view = describe(Viewer(snapshot), &found, options)?;
        if let Some(wanted) = options.element {
            narrow(&mut view, wanted)?;
        }
        Ok(view)
    })
}

fn find_form<'s>(snapshot: &'s Snapshot, name: &str) -> Result<Found<'s>> {
    let reached = reach(snapshot, name, |node| node.kind.is_form())?;
    let node = reached.found.node;
    if let [element, ..] = reached.inside_form[..] {
        let message = format!("{} is the form; ask for one element with --element {element}", node.full_name);
        return Err(Failure::new(Code::NotFound, message).suggesting(vec![node.full_name.clone()]));
    }
    if !node.kind.is_form() {
        let forms: Vec<_> = reached
            .found
            .object
            .descendants()
            .filter(|member| member.kind.is_form())
            .map(|form| form.full_name.clone())
            .collect();
        let advice = if forms.is_empty() { "and it has none" } else { "name one of its forms" };
        return Err(Failure::new(Code::NotFound, format!("{} is not a form; {advice}", node.full_name)).suggesting(forms));
    }
    Ok(reached.found)
}

/// The form of the first layer that has a body for it.
pub(crate) fn merged(snapshot: &Snapshot, found: &Found<'_>) -> Result<Option<Form>> {
    Ok(snapshot.bodies(found.id, found.node)?.into_iter().next().map(|(_, form)| form))
}

pub(crate) fn describe(viewer: Viewer<'_>, found: &Found<'_>, options: FormOptions<'_>) -> Result<FormView> {
    let node = found.node;
    let mut view = FormView {
        name: node.full_name.clone(),
        kind: node.kind_tag().to_owned(),
        title: viewer.text(&node.synonym),
        origin: viewer.origin(node.origin),
        form_type: (node.completeness != model::Completeness::Unread).then(|| node.word(Property::FormType).to_owned()),
        problems: viewer.problems(|problem| found.has(problem))?,
        source: Source::at(found.file, node.line),
        ..FormView::default()
    };
    let mut layers = viewer.0.bodies::<Form>(found.id, node)?.into_iter();
    let Some((_, form)) = layers.next() else {
        let reason = if node.word(Property::FormType) == "Ordinary" {
            "an ordinary form is stored in a binary file"
        } else {
            "its body was not read"
        };
        view.notes.push(format!("the form's content is not known: {reason}"));
        return Ok(view);
    };
    view.notes
        .extend(layers.map(|(layer, _)| {
            format!("the extension {} changes this form, and its changes are not shown", viewer.origin(layer))
        }));

    let context = FormContext::new(viewer.0, found.object, &form);
    let mut ancestors: Vec<&model::Element> = Vec::new();
    let is_shown = |element: &model::Element| {
        let is_asked_for = |element: &model::Element| options.element.is_some_and(|wanted| same(wanted, &element.name));
        options.all
            || !element.is_empty_companion()
            || is_asked_for(element)
            || element.descendants().any(|(inner, _)| is_asked_for(inner))
    };
    let elements = context.elements().filter(|bound| is_shown(bound.element)).map(|bound| {
        ancestors.truncate(ancestors.iter().rposition(|known| std::ptr::eq(*known, bound.parent)).map_or(0, |at| at + 1));
        ancestors.push(bound.element);
        element(viewer, node, &form, bound, ancestors.len() - 1)
    });
    view.elements = Some(elements.collect());
    view.title = viewer.text(&form.root.title).or(view.title);
    view.attributes = form.attributes.iter().map(|one| attribute(viewer, one)).collect();
    view.parameters = form.parameters.iter().map(|one| attribute(viewer, one)).collect();
    view.commands = form.commands.iter().map(|one| command(viewer, one)).collect();
    view.handlers = handlers(&form.root.handlers);
    view.properties = settings(viewer, &form.root.settings);
    view.source = Source::at(&form.file, form.root.line);
    Ok(view)
}

fn narrow(view: &mut FormView, wanted: &str) -> Result<()> {
    let Some(elements) = view.elements.take() else { return Ok(()) };
    if !elements.iter().any(|element| same(&element.name, wanted)) {
        let by_title = elements.iter().filter(|element| element.title.as_deref().is_some_and(|title| same(title, wanted)));
        let mut suggestions: Vec<_> = by_title.map(|element| element.name.clone()).collect();
        suggestions.extend(nearest(wanted, elements.iter().map(|element| (&element.name, element.name.clone()))));
        suggestions.dedup();
        return Err(Failure::new(
            Code::NotFound,
            format!("{} has no element {wanted}; module code may add it at run time", view.name),
        )
        .suggesting(suggestions));
    }
    let mut inside = None;
    let is_kept = |element: &Element| {
        inside = inside.filter(|&depth| element.depth > depth).or_else(|| same(&element.name, wanted).then_some(element.depth));
        inside.is_some()
    };
    view.elements = Some(elements.into_iter().filter(is_kept).collect());
    (view.attributes, view.commands, view.parameters, view.handlers, view.properties) = Default::default();
    Ok(())
}

fn element(viewer: Viewer<'_>, node: &Node, form: &Form, bound: BoundElement<'_>, depth: usize) -> Element {
    let BoundElement { element, parent, target } = bound;
    let (target, unresolved) = match target {
        Some(Ok(target)) => (Some(target), None),
        Some(Err(reason)) => (None, Some(reason.to_string())),
        None => (None, None),
    };
    Element {
        name: element.name.clone(),
        kind: element.kind.tag().to_owned(),
        parent: (depth > 0).then(|| parent.name.clone()),
        depth,
        title: viewer.text(&element.title),
        titles: viewer.translations(&element.title),
        visible: element.flag(Setting::Visible),
        path: element.path.clone(),
        typing: viewer.typing(target.as_ref().and_then(|target| target.types.as_deref())),
        binding: target.as_ref().and_then(|target| binding(node, target, viewer.0.script())),
        unresolved,
        command: element.command.clone(),
        handlers: handlers(&element.handlers),
        properties: settings(viewer, &element.settings),
        origin: viewer.origin(element.origin),
        source: Source::at(&form.file, element.line),
    }
}

/// The full name of what a path leads to: a metadata field, or else the form's own attribute or column.
pub(crate) fn binding(form: &Node, target: &Target<'_>, script: Script) -> Option<String> {
    let words = std::iter::once(Kind::Attribute.word(script)).chain(std::iter::repeat(script.pick("Колонка", "Column")));
    let in_form =
        |_| words.zip(target.trail.split('.')).fold(form.full_name.clone(), |name, (word, part)| format!("{name}.{word}.{part}"));
    target.field.map(|field| field.full_name.clone()).or_else(|| target.attribute.map(in_form))
}

fn settings(viewer: Viewer<'_>, settings: &Values<Setting>) -> Properties {
    let shown = settings.iter().filter(|(setting, _)| *setting != Setting::Visible);
    shown.filter_map(|(setting, value)| Some((setting.name(), viewer.value(value, false)?))).collect()
}

fn handlers(handlers: &[model::Handler]) -> Vec<Handler> {
    handlers
        .iter()
        .map(|one| Handler { event: one.event.clone(), procedure: one.procedure.clone(), call_type: one.call })
        .collect()
}

fn attribute(viewer: Viewer<'_>, declared: &FormAttribute) -> Attribute {
    let own = declared.columns.iter().map(|column| attribute(viewer, column));
    let added = declared.extra_columns.iter().flat_map(|extra| {
        extra.columns.iter().map(move |column| Attribute { table: Some(extra.table.clone()), ..attribute(viewer, column) })
    });
    let list = declared.list.as_deref();
    Attribute {
        name: declared.name.clone(),
        title: viewer.text(&declared.title),
        typing: viewer.typing(Some(&declared.types)),
        main: declared.is_main,
        saved: declared.is_saved,
        required: declared.is_required,
        view: viewer.access(&declared.view),
        edit: viewer.access(&declared.edit),
        options: viewer.references(&declared.options),
        table: None,
        columns: own.chain(added).collect(),
        main_table: list.and_then(|list| list.main_table.as_deref()).map(|table| viewer.reference(table)),
        query: list.and_then(|list| list.query.clone()),
        origin: viewer.origin(declared.origin),
    }
}

fn command(viewer: Viewer<'_>, declared: &model::FormCommand) -> Command {
    Command {
        name: declared.name.clone(),
        title: viewer.text(&declared.title),
        tooltip: viewer.text(&declared.tooltip),
        handlers: handlers(&declared.actions),
        modifies_data: declared.modifies_data,
        access: viewer.access(&declared.access),
        options: viewer.references(&declared.options),
        origin: viewer.origin(declared.origin),
    }
}
