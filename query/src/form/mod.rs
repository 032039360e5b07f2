//! `form`: a form's elements, each with what it is bound to.

mod answer;
mod buttons;
mod captions;
mod command;
mod content;
mod default;
mod dependence;
mod element;
mod generated;
mod outline;
mod parts;

use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::model::{Completeness, Node, Property};
use onecarta_indexer::resolve::FormContext;
use onecarta_indexer::store::Snapshot;

pub use self::answer::{
    Action, Attribute, Choice, Command, Data, Element, FormOptions, FormView, Handler, Outline,
    OutlinePart,
};
pub use self::captions::{captions, client_language};
pub use self::command::standard_commands;
pub(crate) use self::command::{resolve as resolve_command, standard_name};
pub use self::content::merged_form;
pub(crate) use self::content::{Content, conflict_text, stored_content};
pub(crate) use self::default::{Opened, open, open_managed};
use self::element::Elements;
pub(crate) use self::element::binding;
pub use self::outline::outline;
use self::parts::{attribute, form_command, handlers, settings};
use crate::code::Modules;
use crate::view::{Source, Viewer};
use crate::{Answer, Code, Failure, Result};

pub fn form(snapshot: &Snapshot, name: &str, options: FormOptions<'_>) -> Result<Answer<FormView>> {
    Answer::of(snapshot, || {
        let mut view = describe(Viewer(snapshot), &open(snapshot, name)?, options)?;
        if let Some(wanted) = options.element {
            narrow(&mut view, wanted)?;
        }
        Ok(view)
    })
}

pub(crate) fn describe(
    viewer: Viewer<'_>,
    opened: &Opened<'_>,
    options: FormOptions<'_>,
) -> Result<FormView> {
    let found = &opened.found;
    let node: &Node = opened.node();
    let Content { form, notes } = opened.content(viewer.0)?;
    let mut view = FormView {
        name: node.full_name.clone(),
        kind: node.kind_tag().to_owned(),
        title: viewer.text(&node.synonym),
        origin: viewer.origin(node.origin),
        form_type: (node.completeness != Completeness::Unread)
            .then(|| node.word(Property::FormType).to_owned()),
        generated: opened.is_generated(),
        notes,
        problems: viewer
            .problems(|problem| !opened.is_generated() && found.is_affected_by(problem))?,
        source: Source::at(found.file, node.line),
        ..FormView::default()
    };
    let Some(mut form) = form else {
        return Ok(view);
    };
    buttons::add_generated(viewer.0, &mut form)?;

    let context = FormContext::new(viewer.0, found.object, &form);
    let modules = Modules::of(viewer.0, found.id, found.node)?;
    view.changed_by = form
        .extension_files
        .iter()
        .map(|(layer, _)| viewer.origin(*layer))
        .collect();
    view.elements = Some(Elements::new(viewer, node, &form, &context, &modules).all(options)?);
    view.title = viewer.text(&form.root.title).or(view.title);
    view.attributes = form
        .attributes
        .iter()
        .map(|one| attribute(viewer, one))
        .collect();
    view.parameters = form
        .parameters
        .iter()
        .map(|one| attribute(viewer, one))
        .collect();
    view.commands = form
        .commands
        .iter()
        .map(|one| form_command(viewer, &modules, one))
        .collect();
    view.handlers = handlers(viewer, &modules, &form.root.handlers);
    view.properties = settings(viewer, &form.root.settings);
    view.source = Source::at(&form.file, form.root.line);
    Ok(view)
}

fn narrow(view: &mut FormView, wanted: &str) -> Result<()> {
    let Some(elements) = view.elements.take() else {
        return Ok(());
    };
    if !elements.iter().any(|element| same(&element.name, wanted)) {
        let by_title = elements.iter().filter(|element| {
            element
                .title
                .as_deref()
                .is_some_and(|title| same(title, wanted))
        });
        let mut suggestions: Vec<_> = by_title.map(|element| element.name.clone()).collect();
        suggestions.extend(nearest(
            wanted,
            elements
                .iter()
                .map(|element| (&element.name, element.name.clone())),
        ));
        suggestions.dedup();
        return Err(Failure::new(
            Code::NotFound,
            format!(
                "{} has no element {wanted}; module code may add it at run time",
                view.name
            ),
        )
        .suggesting(suggestions));
    }
    let mut inside = None;
    let is_kept = |element: &Element| {
        inside = inside
            .filter(|&depth| element.depth > depth)
            .or_else(|| same(&element.name, wanted).then_some(element.depth));
        inside.is_some()
    };
    view.elements = Some(elements.into_iter().filter(is_kept).collect());
    (
        view.attributes,
        view.commands,
        view.parameters,
        view.handlers,
        view.properties,
    ) = Default::default();
    Ok(())
}
