//! Each element as the user meets it: with what it inherits from its parents, its data and its
//! command.

use onecarta_indexer::model::name::{as_title, pairs, same};
use onecarta_indexer::model::{
    self, ElementKind, Facet, Form, Kind, Node, Property, Script, Setting, Type,
};
use onecarta_indexer::resolve::{BoundElement, FormContext, Metadata, MetadataExt, Target};

use super::answer::FormOptions;
use super::captions::{captions, client_language};
use super::dependence::Dependences;
use super::parts::{handlers, settings};
use super::{Choice, Data, Element, command};
use crate::Result;
use crate::code::Modules;
use crate::view::{Source, Viewer};

/// What an element passes on to those inside it.
#[derive(Clone, Copy, Default)]
struct State {
    hidden: bool,
    disabled: bool,
    read_only: bool,
}

pub struct Elements<'a> {
    viewer: Viewer<'a>,
    node: &'a Node,
    form: &'a Form,
    context: &'a FormContext<'a>,
    modules: &'a Modules<'a>,
    dependences: Dependences<'a>,
}

impl<'a> Elements<'a> {
    pub fn new(
        viewer: Viewer<'a>,
        node: &'a Node,
        form: &'a Form,
        context: &'a FormContext<'a>,
        modules: &'a Modules<'a>,
    ) -> Elements<'a> {
        Elements {
            viewer,
            node,
            form,
            context,
            modules,
            dependences: Dependences::new(viewer),
        }
    }

    pub fn all(mut self, options: FormOptions<'_>) -> Result<Vec<Element>> {
        let root = &self.form.root;
        let mut ancestors = vec![(
            root,
            State {
                disabled: !root.flag(Setting::Enabled),
                ..State::default()
            },
        )];
        let mut elements = Vec::new();
        for bound in self.context.elements() {
            // Its parent was left out, or it is.
            let Some(depth) = ancestors
                .iter()
                .rposition(|(known, _)| std::ptr::eq(*known, bound.parent))
            else {
                continue;
            };
            if !is_shown(bound.element, options) {
                continue;
            }
            ancestors.truncate(depth + 1);
            let source = bound.element;
            let (element, state) = self.element(bound, depth, ancestors[depth].1)?;
            elements.push(element);
            ancestors.push((source, state));
        }
        Ok(elements)
    }

    fn element(
        &mut self,
        bound: BoundElement<'_>,
        depth: usize,
        around: State,
    ) -> Result<(Element, State)> {
        let BoundElement {
            element,
            parent,
            target,
        } = bound;
        let viewer = self.viewer;
        let script = self.viewer.0.script();
        let command = match element.command.as_deref() {
            Some(command) => command::resolve(viewer.0, self.form, command),
            None => Ok(None),
        };
        let unresolved = target
            .as_ref()
            .and_then(|target| target.as_ref().err())
            .map(ToString::to_string)
            .or_else(|| command.as_ref().err().cloned());
        let target = target.and_then(std::result::Result::ok);
        let command = command.ok().flatten();
        let target = target.as_ref();
        let command = command.as_ref();

        let attributes = || {
            target
                .into_iter()
                .flat_map(|target| [target.root].into_iter().chain(target.attribute))
        };
        let is_barred =
            matches!(command, Some(command::Target::Form(command)) if !command.access.common);
        let state = State {
            hidden: around.hidden
                || !element.flag(Setting::Visible)
                || element.user_visible().is_some_and(|access| !access.common)
                || attributes().any(|attribute| !attribute.view.common)
                || is_barred,
            disabled: around.disabled || !element.flag(Setting::Enabled),
            read_only: around.read_only
                || element.flag(Setting::ReadOnly)
                || attributes().any(|attribute| !attribute.edit.common),
        };
        let holds_value = element.kind.is_field() || element.kind == ElementKind::Table;
        let dependence = self
            .dependences
            .of(element.user_visible(), target, command)?;
        let data = target
            .map(|target| Data::of(viewer.0, &target.value))
            .unwrap_or_default();
        let is_fixed = holds_value
            && (element.kind == ElementKind::LabelField || target.is_some_and(is_computed));
        let shown = Element {
            name: element.name.clone(),
            kind: element.kind.tag().to_owned(),
            parent: (depth > 0).then(|| parent.name.clone()),
            depth,
            title: self.title(element, target, command),
            titles: viewer.translations(&element.title),
            visible: element.flag(Setting::Visible),
            hidden: state.hidden,
            disabled: state.disabled,
            read_only: holds_value && state.read_only || is_fixed,
            required: holds_value && target.is_some_and(is_required),
            generated: element.is_generated,
            path: element.path.clone(),
            typing: viewer.typing(target.and_then(|target| target.value.types.as_deref())),
            binding: target.and_then(|target| binding(self.node, target, script)),
            unresolved,
            command: element.command.clone(),
            action: command
                .map(|command| command.action(self.node, script))
                .unwrap_or_default(),
            choices: self.choices(element, target),
            options: dependence.options,
            roles: dependence.roles,
            handlers: handlers(viewer, self.modules, &element.handlers),
            properties: settings(viewer, &element.settings),
            origin: viewer.origin(element.origin),
            changed_by: element
                .changed_by
                .iter()
                .map(|&layer| viewer.origin(layer))
                .collect(),
            source: Source::at(self.form.file_of(element.origin), element.line),
            data: Data {
                quick_choice: element
                    .settings
                    .flag(Setting::QuickChoice)
                    .or(data.quick_choice),
                is_fixed,
                ..data
            },
        };
        Ok((shown, state))
    }

    fn title(
        &self,
        element: &model::Element,
        target: Option<&Target<'_>>,
        command: Option<&command::Target<'_>>,
    ) -> Option<String> {
        let viewer = self.viewer;
        let of_data = |target: &Target<'_>| {
            let declared = target
                .title
                .or(target.attribute.map(|attribute| &attribute.title))
                .and_then(|title| viewer.text(title));
            // A query column that renames its field does not take that field's title.
            let field = target
                .value
                .field
                .filter(|field| field.is_called(&target.name));
            declared
                .or_else(|| field.map(|field| viewer.title(field)))
                .unwrap_or_else(|| as_title(&target.name))
        };
        let is_named = element.kind.is_field()
            || matches!(
                element.kind,
                ElementKind::Table | ElementKind::Button | ElementKind::Page | ElementKind::Popup
            );
        let of_command = |command: &command::Target<'_>| match command {
            command::Target::Standard { name, .. } => {
                captions(name, client_language(viewer.0)).into_iter().next()
            }
            own => own.title(viewer),
        };
        let inherited = || {
            command
                .and_then(of_command)
                .or_else(|| target.map(of_data))
                .unwrap_or_else(|| as_title(&element.name))
        };
        viewer
            .text(&element.title)
            .or_else(|| is_named.then(inherited))
    }

    fn choices(&self, element: &model::Element, target: Option<&Target<'_>>) -> Vec<Choice> {
        let viewer = self.viewer;
        let of_value = |value: &Node| Choice {
            value: value.full_name.clone(),
            title: Some(viewer.title(value)),
        };
        let listed = element.choices().iter().map(|choice| {
            let value = pairs(&choice.value)
                .nth(1)
                .and_then(|_| viewer.0.node(&choice.value))
                .map(of_value);
            let value = value.unwrap_or_else(|| Choice {
                value: choice.value.clone(),
                title: None,
            });
            Choice {
                title: viewer.text(&choice.title).or(value.title),
                ..value
            }
        });
        let is_plain_input =
            element.choices().is_empty() && element.kind == ElementKind::InputField;
        let types = match target {
            Some(target) if is_plain_input => target.value.types.as_deref(),
            _ => None,
        };
        let enumeration = types.and_then(|types| match viewer.0.expand(types).iter().as_slice() {
            [
                Type::Metadata {
                    kind: Kind::Enum,
                    facet: Facet::Ref,
                    name,
                },
            ] => viewer.0.object(Kind::Enum, name),
            _ => None,
        });
        listed
            .chain(
                enumeration
                    .into_iter()
                    .flat_map(|enumeration| enumeration.children_of(Kind::EnumValue))
                    .map(of_value),
            )
            .collect()
    }
}

/// A table's context menu with nothing but generated buttons only repeats its bar, so it counts as
/// empty.
fn is_shown(element: &model::Element, options: FormOptions<'_>) -> bool {
    let is_plain_menu = element.kind == ElementKind::ContextMenu
        && element.children.iter().all(|child| child.is_generated);
    let is_asked_for = |element: &model::Element| {
        options
            .element
            .is_some_and(|wanted| same(wanted, &element.name))
    };
    options.all
        || !(element.is_empty_companion() || is_plain_menu)
        || is_asked_for(element)
        || element.descendants().any(|(inner, _)| is_asked_for(inner))
}

fn is_computed(target: &Target<'_>) -> bool {
    let is_fixed = |field: &Node| {
        field.kind == Kind::StandardAttribute
            && ["Ref", "LineNumber", "Predefined", "IsFolder"]
                .iter()
                .any(|name| field.is_called(name))
    };
    target.is_derived || target.value.field.is_some_and(is_fixed)
}

fn is_required(target: &Target<'_>) -> bool {
    let is_checked = |field: &Node| {
        field.word(Property::FillChecking) == "ShowError"
            || field.flag(Property::DenyIncompleteValues)
    };
    !target.is_derived
        && (target
            .attribute
            .is_some_and(|attribute| attribute.is_required)
            || target.value.field.is_some_and(is_checked))
}

/// The full name of what a path leads to: a metadata field, or else the form's own attribute or
/// column.
pub fn binding(form: &Node, target: &Target<'_>, script: Script) -> Option<String> {
    let words = std::iter::once(Kind::Attribute.word(script))
        .chain(std::iter::repeat(script.pick("Колонка", "Column")));
    let in_form = |_| {
        words
            .zip(target.trail.split('.'))
            .fold(form.full_name.clone(), |name, (word, part)| {
                format!("{name}.{word}.{part}")
            })
    };
    target
        .value
        .field
        .map(|field| field.full_name.clone())
        .or_else(|| target.attribute.map(in_form))
}
