//! The roles in which an object has a default form.

use onecarta_indexer::model::name::is_either;
use onecarta_indexer::model::{FORM_ALIASES, Kind, Node, Property, Script};

/// What a default form is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormRole {
    Object,
    Folder,
    Record,
    List,
    Choice,
    FolderChoice,
    /// The one form of a report, a processor or a constant, or a journal's list.
    Main,
    Settings,
    Variant,
}

/// In the order of `FORM_ALIASES`.
const ROLES: [FormRole; FORM_ALIASES.len()] = {
    use FormRole::*;
    [
        Object,
        Folder,
        Record,
        List,
        Choice,
        FolderChoice,
        Main,
        Settings,
        Variant,
    ]
};

impl FormRole {
    pub fn property(self) -> Property {
        FORM_ALIASES[self as usize].2
    }

    pub(crate) fn alias(self, script: Script) -> &'static str {
        script.pick(FORM_ALIASES[self as usize].0, FORM_ALIASES[self as usize].1)
    }

    pub fn all_of(owner: &Node) -> impl Iterator<Item = FormRole> {
        ROLES.into_iter().filter(|role| role.exists_for(owner))
    }

    /// The role that `alias` names on this object.
    pub fn named(owner: &Node, alias: &str) -> Option<FormRole> {
        let role = ROLES[FORM_ALIASES
            .iter()
            .position(|(russian, english, _)| is_either(alias, russian, english))?];
        let role = if role == FormRole::List {
            FormRole::list_of(owner)
        } else {
            role
        };
        role.exists_for(owner).then_some(role)
    }

    pub fn list_of(owner: &Node) -> FormRole {
        if matches!(owner.kind, Kind::DocumentJournal | Kind::FilterCriterion) {
            FormRole::Main
        } else {
            FormRole::List
        }
    }

    pub fn exists_for(self, owner: &Node) -> bool {
        owner
            .kind
            .properties()
            .any(|property| property == self.property())
            && match self {
                _ if !owner.word(self.property()).is_empty() => true,
                FormRole::Folder => owner.child(Kind::StandardAttribute, "IsFolder").is_some(),
                FormRole::FolderChoice => owner.flag(Property::Hierarchical),
                FormRole::Record => owner.word(Property::WriteMode) == "Independent",
                _ => true,
            }
    }
}
