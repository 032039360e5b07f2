//! A form's attributes.

use onecarta_indexer::model::name::as_title;
use onecarta_query::Result;

use super::form_body::{FormBody, class_of_part};
use super::placing::{Beside, refuse_parent};
use crate::editing::Editing;
use crate::error::refused;
use crate::locate::{form_attributes, last_id};
use crate::request::Position;
use crate::settings::{Setting, values_of};
use crate::subject::FormPart;
use crate::write::{FormAttribute, Value, form_attribute};
use crate::xml::Tag;

pub fn add(
    editing: &mut Editing<'_>,
    part: &FormPart<'_>,
    settings: &[Setting],
    position: &Position,
) -> Result<()> {
    refuse_parent(position)?;
    let body = FormBody::open(editing, &part.form)?;
    if let Some(taken) = body.content.attribute(&part.name) {
        return Err(refused(format!(
            "the form already has an attribute {}; choose another name",
            taken.name
        )));
    }
    let mut values = values_of(body.read(editing, class_of_part("Attribute")?, settings)?);
    if values.word("MainAttribute") == "true"
        && body.content.attributes.iter().any(|one| one.is_main)
    {
        return Err(refused(
            "the form already has a main attribute; leave MainAttribute out",
        ));
    }
    if values.get("Title").is_none() {
        values.set(
            "Title",
            Value::text(&body.dialect.language, &as_title(&part.name)),
        );
    }
    let attribute = FormAttribute {
        name: part.name.clone(),
        values,
        ..FormAttribute::default()
    };
    let form_class = class_of_part("Form")?;
    editing.draft.edit(&body.file, |patch| {
        let root = patch.root();
        let siblings = form_attributes(root);
        let tag = form_attribute(&body.dialect, &attribute, last_id(&siblings) + 1);
        match (
            Beside::asked(position, &siblings)?.or(siblings.last().copied().map(Beside::After)),
            root.child("Attributes"),
        ) {
            (Some(beside), _) => beside.insert(patch, tag),
            (None, Some(list)) => patch.append(list, &[tag]),
            (None, None) if body.dialect.is_edt() => {
                patch.insert_in_order(root, &form_class.edt_order(), &[tag])
            }
            (None, None) => patch.insert_in_order(
                root,
                &form_class.designer_order(),
                &[Tag::holding("Attributes", [tag])],
            ),
        }
        Ok(())
    })
}
