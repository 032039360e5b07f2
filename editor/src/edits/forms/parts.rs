//! The verbs, for any part of a form.

use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::same;
use onecarta_query::Result;

use super::body::{FormBody, bind_path, class_of_part, types_of};
use super::handlers::{bind, take_bindings};
use super::{data, elements};
use crate::editing::Editing;
use crate::edits::changing::apply_all;
use crate::edits::placing::{find, move_among, refuse_parent};
use crate::error::{invalid, refused};
use crate::locate::{element_kind, form_elements, form_parts};
use crate::request::Position;
use crate::settings::Setting;
use crate::subject::{Declared, FormPart, PartKind};
use crate::tables::{Class, Event};
use crate::xml::Element;

pub fn add<'s>(
    editing: &mut Editing<'s>,
    part: &FormPart<'s>,
    settings: Vec<Setting>,
    position: &Position,
) -> Result<()> {
    let body = FormBody::open(editing, &part.form)?;
    if part.kind == PartKind::Element {
        return elements::add(editing, &body, &part.name, settings, position);
    }
    refuse_parent(position)?;
    data::add(editing, &body, part, settings, position)
}

fn locate<'d>(root: Element<'d>, part: &FormPart<'_>) -> Result<Element<'d>> {
    find(
        &form_parts(root, part),
        &part.name,
        &part.kind.tag().to_lowercase(),
    )
}

/// Whether it is a property of a form's content, or one of its events.
pub fn takes_key(setting: &Setting) -> bool {
    let is_property =
        Class::of_form_part("Form").is_some_and(|class| class.slot(&setting.key).is_some());
    is_property || Event::named("Form", &setting.key).is_some()
}

pub fn set_content<'s>(
    editing: &mut Editing<'s>,
    form: &Declared<'s>,
    mut settings: Vec<Setting>,
) -> Result<()> {
    let body = FormBody::open(editing, form)?;
    let bindings = take_bindings("Form", &mut settings)?;
    let class = class_of_part("Form")?;
    let changes = body.read(editing, class, Vec::new(), &settings)?;
    body.ensure_commands_exist(editing, "Form", &changes)?;
    apply_all(editing, &body.file, &body.dialect, class, changes, |root| {
        Ok(root)
    })?;
    bindings
        .iter()
        .try_for_each(|binding| bind(editing, &body, "", binding))
}

pub fn set<'s>(
    editing: &mut Editing<'s>,
    part: &FormPart<'s>,
    mut settings: Vec<Setting>,
) -> Result<()> {
    let body = FormBody::open(editing, &part.form)?;
    body.adopt(editing, part.kind, &part.name)?;
    let kind = editing.draft.inspect(&body.file, |document| {
        let found = locate(document.root(), part)?;
        Ok(if part.kind == PartKind::Element {
            element_kind(found)
        } else {
            part.kind.tag().to_owned()
        })
    })?;
    let bindings = take_bindings(&kind, &mut settings)?;
    if part.kind == PartKind::Attribute {
        set_list(
            editing,
            &body,
            part,
            data::take_list_settings(&mut settings)?,
        )?;
    }

    let context = body.context(editing);
    let old_path = body
        .content
        .elements()
        .find(|one| same(&one.name, &part.name))
        .and_then(|one| one.path.as_deref());
    let target =
        bind_path(&context, editing, &mut settings)?.or_else(|| context.resolve(old_path?).ok());
    let class = class_of_part(&kind)?;
    let changes = body.read(editing, class, types_of(target.as_ref()), &settings)?;
    body.ensure_commands_exist(
        editing,
        elements::commands_owner(&kind, target.as_ref()),
        &changes,
    )?;
    apply_all(editing, &body.file, &body.dialect, class, changes, |root| {
        locate(root, part)
    })?;
    bindings
        .iter()
        .try_for_each(|binding| bind(editing, &body, &part.name, binding))
}

fn set_list(
    editing: &mut Editing<'_>,
    body: &FormBody<'_>,
    part: &FormPart<'_>,
    mut settings: Vec<Setting>,
) -> Result<()> {
    let Some(first) = settings.first() else {
        return Ok(());
    };
    if body
        .content
        .attribute(&part.name)
        .is_none_or(|attribute| attribute.list.is_none())
    {
        return Err(invalid(format!(
            "{} is for a dynamic list, and {} is not one",
            first.key, part.name
        )));
    }
    if let Some(query) = settings.iter().rfind(|setting| setting.is("QueryText")) {
        let is_manual = !query.text.trim().is_empty();
        settings.splice(
            ..0,
            Setting::parse_all(&[format!("ManualQuery={is_manual}")])?,
        );
    }
    let class = class_of_part("DynamicList")?;
    let changes = body.read(editing, class, Vec::new(), &settings)?;
    apply_all(editing, &body.file, &body.dialect, class, changes, |root| {
        let holder = locate(root, part)?.child(body.dialect.pick("Settings", "extInfo"));
        holder.ok_or_else(|| {
            refused(format!(
                "the list {} has no settings in its file; save the form in 1C first",
                part.name
            ))
        })
    })
}

pub fn move_to<'s>(
    editing: &mut Editing<'s>,
    part: &FormPart<'s>,
    position: &Position,
) -> Result<()> {
    let body = FormBody::open(editing, &part.form)?;
    if part.kind == PartKind::Element {
        return elements::move_to(editing, &body, &part.name, position);
    }
    editing.draft.edit(&body.file, |patch| {
        move_among(patch, &form_parts(patch.root(), part), &part.name, position)
    })
}

pub fn remove<'s>(editing: &mut Editing<'s>, part: &FormPart<'s>) -> Result<()> {
    let body = FormBody::open(editing, &part.form)?;
    if body.form.is_stub() && is_of_base(&body, part) {
        return Err(refused(format!(
            "{} is the base's, and an extension cannot remove it; hide it with Visible=false",
            part.name
        )));
    }
    editing.draft.edit(&body.file, |patch| {
        let mut gone = match part.kind {
            PartKind::Element => elements::own_element(&form_elements(patch.root()), &part.name)?,
            _ => locate(patch.root(), part)?,
        };
        // These lists are written only while they have something.
        let is_left_empty = |list: &Element<'_>| {
            let is_list = [
                "ChildItems",
                "Commands",
                "Parameters",
                "Columns",
                "AdditionalColumns",
                "additionalColumns",
            ]
            .contains(&list.name());
            is_list
                && list
                    .children()
                    .filter(|child| !child.is("tablePath"))
                    .count()
                    == 1
        };
        while let Some(list) = gone.parent().filter(is_left_empty) {
            gone = list;
        }
        patch.remove(gone);
        Ok(())
    })?;
    if part.kind == PartKind::Attribute && body.dialect.is_edt() {
        let settings = body
            .form
            .address
            .place(body.dialect.format)
            .child(Kind::Attribute, &part.name);
        for file in editing.draft.files_of(body.file.layer, &settings) {
            editing.draft.put(&file, None)?;
        }
    }
    // Code may add parts to a form, so the check only warns of a missing one.
    editing.remarks.refuses_warnings = true;
    Ok(())
}

pub(super) fn is_of_base(body: &FormBody<'_>, part: &FormPart<'_>) -> bool {
    let form = &body.content;
    let origin = match part.kind {
        PartKind::Element => form
            .elements()
            .find(|one| same(&one.name, &part.name))
            .map(|one| one.origin),
        PartKind::Attribute => form.attribute(&part.name).map(|one| one.origin),
        PartKind::Command => form.command(&part.name).map(|one| one.origin),
        PartKind::Column | PartKind::Parameter => None,
    };
    origin.is_some_and(|origin| origin != body.file.layer)
}
