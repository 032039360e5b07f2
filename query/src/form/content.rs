//! A stored form's content, with its extensions merged in.

use onecarta_indexer::merge::{FormConflict, MergedForm, Remark, merge_form};
use onecarta_indexer::model::{Form, Node, Property};
use onecarta_indexer::store::Snapshot;

use crate::Result;
use crate::lookup::Thing;

/// A form's content, and what the reader should know of it.
pub(crate) struct Content {
    /// `None` when it is not known.
    pub form: Option<Form>,
    pub notes: Vec<String>,
}

/// `None` if the form's content is not known.
pub fn merged_form(snapshot: &Snapshot, id: u32, form: &Node) -> Result<Option<Form>> {
    let bodies = snapshot.bodies::<Form>(id, form)?;
    Ok(merge_form(bodies.into_iter().map(|(_, form)| form)).map(|merged| merged.form))
}

pub(crate) fn stored_content(snapshot: &Snapshot, found: &Thing<'_>) -> Result<Content> {
    let bodies = snapshot.bodies::<Form>(found.id, found.node)?;
    let Some(MergedForm { form, conflicts }) = merge_form(bodies.into_iter().map(|(_, form)| form))
    else {
        let is_ordinary = found.node.word(Property::FormType) == "Ordinary";
        let reason = if is_ordinary {
            "an ordinary form is stored in a binary file"
        } else {
            "its body was not read"
        };
        return Ok(Content {
            form: None,
            notes: vec![format!("the form's content is not known: {reason}")],
        });
    };
    let is_copy =
        form.base.is_some() || !found.node.is_whole() || form.root.origin != found.node.origin;
    let copy = is_copy.then(|| {
        "the base's form is not known, so this is the extension's copy, which lacks most data \
         paths and commands"
            .to_owned()
    });
    let conflicts = conflicts
        .iter()
        .map(|conflict| conflict_text(snapshot, conflict));
    Ok(Content {
        notes: copy.into_iter().chain(conflicts).collect(),
        form: Some(form),
    })
}

pub(crate) fn conflict_text(snapshot: &Snapshot, conflict: &FormConflict) -> String {
    let extension = snapshot.layer_name(conflict.layer);
    let FormConflict { what, name, .. } = conflict;
    match &conflict.remark {
        Remark::NameTaken(earlier) => {
            format!(
                "{extension} adds the {what} {name}, but {} has one of that name",
                snapshot.layer_name(*earlier)
            )
        }
        Remark::Gone => {
            format!("{extension} adopts the {what} {name}, which the form no longer has")
        }
        Remark::ParentGone(parent) => {
            format!("{extension} adds the {what} {name} to {parent}, which the form no longer has")
        }
    }
}
