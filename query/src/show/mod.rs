//! `show`: an object or a member, with all that it declares.

mod answer;
mod declared;
mod form_attribute;
mod package;
mod related;
mod sections;
mod virtual_table;

use onecarta_indexer::model::Kind;
use onecarta_indexer::store::Snapshot;

pub use self::answer::{
    Description, Member, ObjectRights, Restriction, Role, RoleRights, Subscription, Support,
    SupportStatus, Table, TableParameter, VirtualTable, Writer,
};
use self::declared::describe_code;
pub(crate) use self::declared::{describe, is_listed_in_full};
use self::form_attribute::describe_form_attribute;
use self::sections::Sections;
use crate::code::InCode;
use crate::lookup::{Thing, reach};
use crate::view::Viewer;
use crate::{Answer, Result};

pub fn show(snapshot: &Snapshot, name: &str) -> Result<Answer<Description>> {
    show_sections(snapshot, name, &[])
}

/// Only these sections or properties, by their names. With none, everything.
pub fn show_sections(
    snapshot: &Snapshot,
    name: &str,
    sections: &[String],
) -> Result<Answer<Description>> {
    let viewer = Viewer(snapshot);
    Answer::of(snapshot, || {
        let sections = Sections::named(sections)?;
        if let Some(mut part) = package::describe_part(viewer, name)? {
            sections.narrow(&mut part);
            return Ok(part);
        }
        let in_metadata =
            reach(snapshot, name, |_| false).and_then(|reached| match &reached.inside_form[..] {
                [] => describe_with_related(viewer, &reached.found, &sections),
                inside => describe_form_attribute(viewer, &reached.found, inside),
            });
        let mut description = match in_metadata {
            Ok(description) => description,
            Err(failure) => match virtual_table::describe(viewer, name) {
                Some(table) => table,
                None => describe_code(viewer, &InCode::find(snapshot, name, failure)?)?,
            },
        };
        sections.narrow(&mut description);
        Ok(description)
    })
}

fn describe_with_related(
    viewer: Viewer<'_>,
    found: &Thing<'_>,
    sections: &Sections,
) -> Result<Description> {
    let mut description = describe(viewer, found)?;
    if sections.names("rights") {
        let name = &found.node.full_name;
        description.notes.push(format!(
            "this section is a role's own file; `onecarta rights {name}` gives who may do what, with defaults counted"
        ));
    }
    if description.object.is_some() {
        return Ok(description);
    }
    if found.node.kind == Kind::XDTOPackage {
        package::add_content(viewer, found, &mut description)?;
    }
    description.virtual_tables = virtual_table::all_of(viewer, found.node);
    if sections.has("subscriptions") {
        description.subscriptions = related::subscriptions(viewer.0, found.id)?;
    }
    if found.node.kind.is_register() {
        description.recorders = related::recorders(viewer.0, found.id)?;
        if sections.has("writers") {
            description.writers = related::writers(viewer.0, found.id)?;
            description.notes.push(related::writer_gap(viewer.0));
        }
    }
    description
        .notes
        .extend(viewer.schedule_gap(found.node.kind));
    Ok(description)
}
