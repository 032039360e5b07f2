//! Each edit, planned as changes to the draft. The transaction checks and writes them.

mod add;
mod changing;
mod declaring;
mod extension;
mod forms;
mod inner;
mod intercept;
mod interface;
mod method;
mod moving;
mod package;
mod placing;
mod predefined;
mod refresh;
mod registrations;
mod remove;
mod rename;
mod rights;
mod schema;
mod set;
mod support;

use onecarta_query::Result;

pub use self::extension::adopt_needed;
pub use self::support::is_support_file;
use crate::editing::Editing;
use crate::request::Edit;

pub fn plan(editing: &mut Editing<'_>, edit: &Edit) -> Result<()> {
    match edit {
        Edit::Add {
            name,
            properties,
            position,
        } => add::add(editing, name, properties, position),
        Edit::Set { name, properties } => set::set(editing, name, properties),
        Edit::Remove { name } => remove::remove(editing, name),
        Edit::Rename { name, new_name } => rename::rename(editing, name, new_name.trim()),
        Edit::Move { name, position } => moving::move_to(editing, name, position),
        Edit::Grant { role, name, rights } => rights::grant(editing, role, name, rights),
        Edit::Revoke { role, name, rights } => rights::revoke(editing, role, name, rights),
        Edit::Method {
            name,
            text,
            position,
        } => method::put(editing, name, text, position),
        Edit::Adopt { name } => extension::adopt_named(editing, name),
        Edit::Intercept { name, way } => intercept::intercept(editing, name, way.interception()),
        Edit::Refresh => refresh::refresh(editing),
        Edit::In { edit, .. } => plan(editing, edit),
    }
}
