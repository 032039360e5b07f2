//! `form`: a form's elements, each with what it is bound to.

mod answer;
mod buttons;
mod command;
mod default;
mod dependence;
mod element;
mod generated;

use onecarta_indexer::merge::{FormConflict, MergedForm, Remark, merge_form};
use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::model::{self, Completeness, Form, FormAttribute, Node, Property, Setting, Values};
use onecarta_indexer::resolve::FormContext;
use onecarta_indexer::store::Snapshot;

pub use self::answer::{Action, Attribute, Choice, Command, Data, Element, FormView, Handler};
pub(crate) use self::command::{resolve as resolve_command, standard_name};
pub(crate) use self::default::{FormRole, Opened, open};
use self::element::Elements;
pub(crate) use self::element::binding;
use crate::code::{Located, Modules};
use crate::lookup::Found;
use crate::view::{Properties, Source, Viewer};
use crate::{Answer, Code, Failure, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct FormOptions<'a> {
    /// Only the elements with this name, and what is inside them.
    pub element: Option<&'a str>,
    /// Also the menus, tooltips and additions that hold nothing of the form's own.
    pub all: bool,
}

pub fn form(snapshot: &Snapshot, name: &str, options: FormOptions<'_>) -> Result<Answer<FormView>> {
    Answer::of(snapshot, || {
        let mut view = describe(Viewer(snapshot), &open(snapshot, name)?, options)?;
        if let Some(wanted) = options.element {
            narrow(&mut view, wanted)?;
        }
        Ok(view)
    })
}

/// A form's content, and what the reader should know of it.
pub(crate) struct Content {
    /// `None` when it is not known.
    pub form: Option<Form>,
    pub notes: Vec<String>,
}

pub(crate) fn stored_content(snapshot: &Snapshot, found: &Found<'_>) -> Result<Content> {
    let bodies = snapshot.bodies::<Form>(found.id, found.node)?;
    let Some(MergedForm { form, conflicts }) = merge_form(bodies.into_iter().map(|(_, form)| form)) else {
        let is_ordinary = found.node.word(Property::FormType) == "Ordinary";
        let reason = if is_ordinary { "an ordinary form is stored in a binary file" } else { "its body was not read" };
        return Ok(Content { form: None, notes: vec![format!("the form's content is not known: {reason}")] });
    };
    let is_copy = form.base.is_some() || !found.node.is_whole() || form.root.origin != found.node.origin;
    let copy = is_copy.then(|| {
        "the base's form is not known, so this is the extension's copy, which lacks most data paths and commands".to_owned()
    });
    let conflicts = conflicts.iter().map(|conflict| conflict_text(snapshot, conflict));
    Ok(Content { notes: copy.into_iter().chain(conflicts).collect(), form: Some(form) })
}

pub(crate) fn conflict_text(snapshot: &Snapshot, conflict: &FormConflict) -> String {
    let (extension, FormConflict { what, name, .. }) = (snapshot.layer_name(conflict.layer), conflict);
    match &conflict.remark {
        Remark::NameTaken(earlier) => {
            format!("{extension} adds the {what} {name}, but {} has one of that name", snapshot.layer_name(*earlier))
        }
        Remark::Gone => format!("{extension} adopts the {what} {name}, which the form no longer has"),
        Remark::ParentGone(parent) => format!("{extension} adds the {what} {name} to {parent}, which the form no longer has"),
    }
}

pub(crate) fn describe(viewer: Viewer<'_>, opened: &Opened<'_>, options: FormOptions<'_>) -> Result<FormView> {
    let (found, node): (_, &Node) = (&opened.found, opened.node());
    let Content { form, notes } = opened.content(viewer.0)?;
    let mut view = FormView {
        name: node.full_name.clone(),
        kind: node.kind_tag().to_owned(),
        title: viewer.text(&node.synonym),
        origin: viewer.origin(node.origin),
        form_type: (node.completeness != Completeness::Unread).then(|| node.word(Property::FormType).to_owned()),
        generated: opened.is_generated(),
        notes,
        problems: viewer.problems(|problem| !opened.is_generated() && found.has(problem))?,
        source: Source::at(found.file, node.line),
        ..FormView::default()
    };
    let Some(mut form) = form else { return Ok(view) };
    buttons::add_generated(viewer.0, &mut form)?;

    let context = FormContext::new(viewer.0, found.object, &form);
    let modules = Modules::of(viewer.0, found.id, found.node)?;
    view.changed_by = form.extension_files.iter().map(|(layer, _)| viewer.origin(*layer)).collect();
    view.elements = Some(Elements::new(viewer, node, &form, &context, &modules).all(options)?);
    view.title = viewer.text(&form.root.title).or(view.title);
    view.attributes = form.attributes.iter().map(|one| attribute(viewer, one)).collect();
    view.parameters = form.parameters.iter().map(|one| attribute(viewer, one)).collect();
    view.commands = form.commands.iter().map(|one| form_command(viewer, &modules, one)).collect();
    view.handlers = handlers(viewer, &modules, &form.root.handlers);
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

fn settings(viewer: Viewer<'_>, settings: &Values<Setting>) -> Properties {
    let shown = settings.iter().filter(|(setting, _)| *setting != Setting::Visible);
    shown.filter_map(|(setting, value)| Some((setting.name(), viewer.value(value, false)?))).collect()
}

fn handlers(viewer: Viewer<'_>, modules: &Modules<'_>, handlers: &[model::Handler]) -> Vec<Handler> {
    let handler = |one: &model::Handler| {
        let declared = modules.declared(one.origin, &one.procedure);
        Handler {
            event: one.event.clone(),
            procedure: one.procedure.clone(),
            call_type: one.call,
            origin: viewer.origin(one.origin),
            method: declared.flatten().map(|located| modules.full_name(located.module, &located.method.name)),
            missing: matches!(declared, Some(None)),
            source: declared.flatten().and_then(Located::source),
        }
    };
    handlers.iter().map(handler).collect()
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

fn form_command(viewer: Viewer<'_>, modules: &Modules<'_>, declared: &model::FormCommand) -> Command {
    Command {
        name: declared.name.clone(),
        title: viewer.text(&declared.title),
        tooltip: viewer.text(&declared.tooltip),
        handlers: handlers(viewer, modules, &declared.actions),
        modifies_data: declared.modifies_data,
        access: viewer.access(&declared.access),
        options: viewer.references(&declared.options),
        origin: viewer.origin(declared.origin),
    }
}
