//! A form's settings, handlers, attributes and commands, as answers show them.

use onecarta_indexer::model::{self, FormAttribute, Setting, Values};

use super::answer::{Attribute, Command, Handler};
use crate::code::{Located, Modules};
use crate::view::{Properties, Viewer};

pub(super) fn settings(viewer: Viewer<'_>, settings: &Values<Setting>) -> Properties {
    let shown = settings
        .iter()
        .filter(|(setting, _)| *setting != Setting::Visible);
    shown
        .filter_map(|(setting, value)| Some((setting.name(), viewer.value(value, false)?)))
        .collect()
}

pub(super) fn handlers(
    viewer: Viewer<'_>,
    modules: &Modules<'_>,
    handlers: &[model::Handler],
) -> Vec<Handler> {
    let handler = |one: &model::Handler| {
        let declared = modules.declared(one.origin, &one.procedure);
        Handler {
            event: one.event.clone(),
            procedure: one.procedure.clone(),
            call_type: one.call,
            origin: viewer.origin(one.origin),
            method: declared
                .flatten()
                .map(|located| modules.full_name(located.module, &located.method.name)),
            missing: matches!(declared, Some(None)),
            source: declared.flatten().and_then(Located::source),
        }
    };
    handlers.iter().map(handler).collect()
}

pub(super) fn attribute(viewer: Viewer<'_>, declared: &FormAttribute) -> Attribute {
    let own = declared
        .columns
        .iter()
        .map(|column| attribute(viewer, column));
    let added = declared.extra_columns.iter().flat_map(|extra| {
        extra.columns.iter().map(move |column| Attribute {
            table: Some(extra.table.clone()),
            ..attribute(viewer, column)
        })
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
        main_table: list
            .and_then(|list| list.main_table.as_deref())
            .map(|table| viewer.reference(table)),
        query: list.and_then(|list| list.query.clone()),
        origin: viewer.origin(declared.origin),
    }
}

pub(super) fn form_command(
    viewer: Viewer<'_>,
    modules: &Modules<'_>,
    declared: &model::FormCommand,
) -> Command {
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
