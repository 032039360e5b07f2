//! Adding a form's attributes, their columns, its commands and its parameters.

use onecarta_indexer::model::Type;
use onecarta_indexer::model::name::{as_title, same};
use onecarta_query::Result;

use super::body::{FormBody, class_of_part};
use super::handlers::{Binding, bind, take_bindings};
use crate::editing::Editing;
use crate::edits::placing::{Beside, find};
use crate::error::{invalid, refused};
use crate::locate::{called, column_holder, form_attributes, form_parts, last_id};
use crate::request::Position;
use crate::settings::{Setting, values_of};
use crate::subject::{FormPart, PartKind};
use crate::tables::Event;
use crate::write::{
    FIRST_ID_IN_EXTENSION, FormAttribute, FormCommand, Value, Values, attribute_called,
    extra_columns, form_command, form_parameter, list_settings_file,
};
use crate::xml::{Element, Patch, Tag};

/// Takes the properties of a dynamic list out of an attribute's.
pub fn take_list_settings(settings: &mut Vec<Setting>) -> Result<Vec<Setting>> {
    let class = class_of_part("DynamicList")?;
    for setting in settings.iter_mut().filter(|setting| setting.is("Query")) {
        "QueryText".clone_into(&mut setting.key);
    }
    Ok(settings
        .extract_if(.., |setting| class.slot(&setting.key).is_some())
        .collect())
}

pub fn add(
    editing: &mut Editing<'_>,
    body: &FormBody<'_>,
    part: &FormPart<'_>,
    mut settings: Vec<Setting>,
    position: &Position,
) -> Result<()> {
    ensure_name_is_free(body, part)?;
    let dialect = &body.dialect;
    let mut bindings = Vec::new();
    let mut of_list = Vec::new();
    match part.kind {
        PartKind::Command => bindings = take_bindings("Command", &mut settings)?,
        PartKind::Attribute => of_list = take_list_settings(&mut settings)?,
        PartKind::Column => body.adopt_root_of(editing, &part.table)?,
        _ => {}
    }
    let mut values = values_of(body.read(
        editing,
        class_of_part(part.kind.tag())?,
        Vec::new(),
        &settings,
    )?);
    values = values.or(usual_values(body, part, !of_list.is_empty()));
    if values.word("MainAttribute") == "true"
        && body.content.attributes.iter().any(|one| one.is_main)
    {
        return Err(refused(
            "the form already has a main attribute; leave MainAttribute out",
        ));
    }
    let list = list_values(editing, body, &values, &of_list)?;
    if list.is_some() && dialect.is_edt() {
        let place = body.form.address.place(dialect.format);
        editing.draft.create(
            body.file.layer,
            list_settings_file(dialect, &place, &part.name),
        )?;
    }

    editing.draft.edit(&body.file, |patch| {
        let siblings = form_parts(patch.root(), part);
        if called(siblings.iter().copied(), &part.name).is_some() {
            return Err(taken(part));
        }
        let first_id = if body.is_adopted() && part.kind != PartKind::Column {
            FIRST_ID_IN_EXTENSION
        } else {
            1
        };
        let id = first_id.max(last_id(&siblings) + 1);
        let name = part.name.clone();
        let tag = match part.kind {
            PartKind::Parameter => form_parameter(dialect, &name, &values),
            PartKind::Command => form_command(
                dialect,
                &FormCommand {
                    name,
                    values,
                    action: String::new(),
                },
                id,
            ),
            kind => {
                let attribute = FormAttribute {
                    name,
                    values,
                    list,
                    ..FormAttribute::default()
                };
                attribute_called(
                    dialect,
                    dialect.pick(kind.tag(), kind.edt_tag()),
                    &attribute,
                    id,
                )
            }
        };
        match Beside::asked(position, &siblings)?.or(siblings.last().copied().map(Beside::After)) {
            Some(beside) => beside.insert(patch, tag),
            None if part.kind == PartKind::Column => put_first_column(patch, body, part, tag)?,
            None => put_first(patch, body, part.kind, tag)?,
        }
        Ok(())
    })?;

    if part.kind == PartKind::Command && bindings.is_empty() {
        bindings.extend(Event::named("Command", "Action").map(|event| Binding::usual(event, None)));
    }
    bindings
        .iter()
        .try_for_each(|binding| bind(editing, body, &part.name, binding))
}

fn taken(part: &FormPart<'_>) -> onecarta_query::Failure {
    refused(format!(
        "the form already has the {} {}; choose another name",
        part.kind.tag().to_lowercase(),
        part.name
    ))
}

/// An extension's copy of a form lacks the base's, which count too.
fn ensure_name_is_free(body: &FormBody<'_>, part: &FormPart<'_>) -> Result<()> {
    let is_taken = match part.kind {
        PartKind::Attribute => body.content.attribute(&part.name).is_some(),
        PartKind::Command => body.content.command(&part.name).is_some(),
        PartKind::Parameter => body
            .content
            .parameters
            .iter()
            .any(|one| same(&one.name, &part.name)),
        _ => false,
    };
    if is_taken { Err(taken(part)) } else { Ok(()) }
}

fn usual_values(body: &FormBody<'_>, part: &FormPart<'_>, is_list: bool) -> Values {
    let title = Value::text(&body.dialect.language, &as_title(&part.name));
    let mut values = Values::default().with("Title", title.clone());
    if part.kind == PartKind::Command {
        values.set("ToolTip", title);
    }
    if is_list {
        values.set("Type", Value::Types(vec![Type::platform("DynamicList")]));
    }
    values
}

fn list_values(
    editing: &mut Editing<'_>,
    body: &FormBody<'_>,
    own: &Values,
    settings: &[Setting],
) -> Result<Option<Values>> {
    if own.types("Type") != Some(&[Type::platform("DynamicList")]) {
        return match settings.first() {
            Some(setting) => Err(invalid(format!(
                "{} is for a dynamic list; give Type=DynamicList",
                setting.key
            ))),
            None => Ok(None),
        };
    }
    let values =
        values_of(body.read(editing, class_of_part("DynamicList")?, Vec::new(), settings)?);
    if values.word("MainTable").is_empty() && values.word("QueryText").is_empty() {
        return Err(invalid(
            "a dynamic list needs MainTable=…, QueryText=… or both",
        ));
    }
    Ok(Some(values))
}

fn put_first(patch: &mut Patch<'_>, body: &FormBody<'_>, kind: PartKind, tag: Tag) -> Result<()> {
    let (root, class) = (patch.root(), class_of_part("Form")?);
    let list = format!("{}s", kind.tag());
    match root.child(&list) {
        _ if body.dialect.is_edt() => patch.insert_in_order(root, &class.edt_order(), &[tag]),
        Some(list) => patch.insert_in_order(list, &[kind.tag(), "ConditionalAppearance"], &[tag]),
        None => patch.insert_in_order(root, &class.designer_order(), &[Tag::holding(list, [tag])]),
    }
    Ok(())
}

fn put_first_column(
    patch: &mut Patch<'_>,
    body: &FormBody<'_>,
    part: &FormPart<'_>,
    mut tag: Tag,
) -> Result<()> {
    let name = part.table.split('.').next().unwrap_or_default();
    let attribute: Element<'_> = find(&form_attributes(patch.root()), name, "attribute")?;
    let is_own = !part.table.contains('.');
    if is_own {
        let has_rows = |types: &onecarta_indexer::model::TypeSet| {
            types.has_platform("ValueTable") || types.has_platform("ValueTree")
        };
        if !body
            .content
            .attribute(name)
            .is_some_and(|known| has_rows(&known.types))
        {
            return Err(refused(format!(
                "{name} is no value table or tree, so it has no columns of its own"
            )));
        }
    } else if let Some(group) = column_holder(attribute, &part.table) {
        patch.append(group, &[tag]);
        return Ok(());
    } else {
        tag = extra_columns(&body.dialect, &part.table, vec![tag]);
    }
    let class = class_of_part("Attribute")?;
    match attribute.child("Columns") {
        _ if body.dialect.is_edt() => patch.insert_in_order(attribute, &class.edt_order(), &[tag]),
        Some(list) => patch.insert_in_order(list, &["Column", "AdditionalColumns"], &[tag]),
        None => patch.insert_in_order(
            attribute,
            &class.designer_order(),
            &[Tag::holding("Columns", [tag])],
        ),
    }
    Ok(())
}
