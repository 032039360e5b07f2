//! `show` for what is inside a form.

use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::model::{Form, FormAttribute, Kind};
use onecarta_indexer::resolve::{FormContext, Metadata};

use super::answer::{Description, Member, Role};
use super::declared::describe;
use crate::lookup::{Thing, reach};
use crate::view::{Source, Viewer};
use crate::{Code, Failure, Result};

/// A form's attribute or a column of one, named as `form` gives it in `binding`, or by its data
/// path.
pub(super) fn describe_form_attribute(
    viewer: Viewer<'_>,
    found: &Thing<'_>,
    segments: &[&str],
) -> Result<Description> {
    let form: Form = crate::form::stored_content(viewer.0, found)?
        .form
        .unwrap_or_default();
    if let [word, name] = segments
        && (same(word, "Элемент") || same(word, "Element"))
        && form.attribute(word).is_none()
    {
        let message = format!(
            "an element is shown by `onecarta form {} --element {name}`",
            found.node.full_name
        );
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    let is_kind_word = |word: &str| {
        Kind::from_word(word) == Some(Kind::Attribute)
            || same(word, "Колонка")
            || same(word, "Column")
    };
    let is_long = segments.len().is_multiple_of(2)
        && segments.iter().step_by(2).all(|word| is_kind_word(word));
    let path: Vec<&str> = segments
        .iter()
        .copied()
        .skip(usize::from(is_long))
        .step_by(if is_long { 2 } else { 1 })
        .collect();
    let context = FormContext::new(viewer.0, found.object, &form);
    let missing = |reason: String| {
        let attributes = form
            .attributes
            .iter()
            .map(|one| (&one.name, format!("{}.{}", found.node.full_name, one.name)));
        let message = format!(
            "{reason}; `onecarta form {}` lists its attributes and elements",
            found.node.full_name
        );
        Failure::new(Code::NotFound, message).suggesting(if path.len() == 1 {
            nearest(path[0], attributes)
        } else {
            Vec::new()
        })
    };
    let target = context
        .resolve(&path.join("."))
        .map_err(|reason| missing(reason.to_string()))?;
    let name = crate::form::binding(found.node, &target, viewer.0.script())
        .ok_or_else(|| missing("this path has no declaration of its own".to_owned()))?;
    let Some(attribute) = target.attribute else {
        return describe(viewer, &reach(viewer.0, &name, |_| false)?.found);
    };
    let view = |attribute: &FormAttribute, kind: &str| Member {
        name: attribute.name.clone(),
        kind: kind.to_owned(),
        title: viewer.text(&attribute.title),
        synonyms: viewer.translations(&attribute.title),
        typing: viewer.typing(Some(&attribute.types)),
        origin: viewer.origin(attribute.origin),
        source: Source::at(form.file_of(attribute.origin), attribute.line),
        ..Member::default()
    };
    Ok(Description {
        member: Member {
            name,
            ..view(
                attribute,
                if path.len() == 1 {
                    "Attribute"
                } else {
                    "Column"
                },
            )
        },
        object: Some(found.object.full_name.clone()),
        fields: attribute
            .columns
            .iter()
            .map(|column| Member {
                role: Some(Role::Column),
                ..view(column, "Column")
            })
            .collect(),
        ..Description::default()
    })
}
