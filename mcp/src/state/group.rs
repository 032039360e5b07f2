//! The groups that tools belong to, and the names by which users choose them.

use std::collections::BTreeSet;
use std::fmt;

use onecarta_query::{Code, Failure, Result};

/// In the order in which tools are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Group {
    Index,
    Memory,
    Core,
    Forms,
    Tables,
    Lists,
    Commands,
    Metadata,
    Recording,
    Diagnostics,
    UiSnapshots,
    Live,
    Credentials,
    Rag,
    Edit,
    Deploy,
    Debug,
    /// It has no tools. It is accepted so that Answer42's profiles carry over.
    Html,
    /// The dispatchers, which stand in for all other tools.
    Compact,
}

pub type Groups = BTreeSet<Group>;

struct Entry {
    group: Group,
    name: &'static str,
    /// Empty for a group that is not listed to clients.
    summary: &'static str,
}

const fn entry(group: Group, name: &'static str, summary: &'static str) -> Entry {
    Entry {
        group,
        name,
        summary,
    }
}

/// In the order of the variants.
#[rustfmt::skip]
const TABLE: &[Entry] = &[
    entry(Group::Index, "index", "Lookups, checks and builds of snapshots"),
    entry(Group::Memory, "memory", "The project's notes: dead ends, decisions, runbooks, the plan"),
    entry(Group::Core, "core", "UI sessions, windows, fields, tables and buttons; choosing tool groups"),
    entry(Group::Forms, "forms", "Focus, groups, labels, HTML fields, waiting, file dialogs"),
    entry(Group::Tables, "tables", "A table's cursor, selection and row editing"),
    entry(Group::Lists, "lists", "A list's search, filters, order and output"),
    entry(Group::Commands, "commands", "Sections, command bars and context menus"),
    entry(Group::Metadata, "metadata", "The session's configuration and extensions; links and UUIDs"),
    entry(Group::Recording, "recording", "Evidence reports, assertions and scenarios"),
    entry(Group::Diagnostics, "diagnostics", "The client's counters, time limit and action log"),
    entry(Group::UiSnapshots, "ui_snapshots", "Trees that ui_tree has stored"),
    entry(Group::Live, "live", "Queries and the event log of a published base"),
    entry(Group::Credentials, "credentials", "Saved logins of infobases"),
    entry(Group::Rag, "rag", "Lookups under Answer42's names and result keys"),
    entry(Group::Edit, "edit", "Checked changes to the sources; needs --allow-edits"),
    entry(Group::Deploy, "deploy", "Deploy, pull, builds and the repository; needs --allow-deploy"),
    entry(Group::Debug, "debug", "Breakpoints, steps and variables; needs --allow-deploy"),
    entry(Group::Html, "html", ""),
    entry(Group::Compact, "compact", ""),
];

const NAMES_FOR_ALL: [&str; 2] = ["full", "all"];
const ALIASES: &[(&str, &[Group])] = &[
    ("ui", &[Group::Forms, Group::Tables, Group::Lists]),
    ("sessions", &[Group::Credentials]),
    ("windows", &[Group::Forms]),
    ("tabular", &[Group::Tables]),
    ("dynamic", &[Group::Lists]),
];

impl Group {
    pub fn name(self) -> &'static str {
        TABLE[self as usize].name
    }

    pub(crate) fn summary(self) -> &'static str {
        TABLE[self as usize].summary
    }

    pub(crate) fn named(name: &str) -> Option<Group> {
        TABLE
            .iter()
            .find(|entry| entry.name == name)
            .map(|entry| entry.group)
    }

    /// Every group but `Compact`.
    pub(crate) fn all() -> Groups {
        let groups = TABLE.iter().map(|entry| entry.group);
        groups.filter(|group| *group != Group::Compact).collect()
    }

    /// The names in a list that has commas, semicolons or spaces between them.
    pub(crate) fn names_in(list: &str) -> Vec<String> {
        let names = list.split([',', ';', ' ']).filter(|name| !name.is_empty());
        names.map(str::to_lowercase).collect()
    }

    pub(crate) fn parse_list(list: &str) -> Result<Groups> {
        let mut groups = Groups::new();
        for name in Group::names_in(list) {
            if let Some(group) = Group::named(&name) {
                groups.insert(group);
            } else if NAMES_FOR_ALL.contains(&name.as_str()) {
                groups.extend(Group::all());
            } else if let Some((_, meant)) = ALIASES.iter().find(|(alias, _)| *alias == name) {
                groups.extend(*meant);
            } else {
                return Err(no_such_group(&name));
            }
        }
        Ok(groups)
    }
}

fn no_such_group(name: &str) -> Failure {
    let mut known: Vec<_> = TABLE.iter().map(|entry| entry.name).collect();
    known.extend(NAMES_FOR_ALL);
    known.extend(ALIASES.iter().map(|(alias, _)| alias));
    let message = format!(
        "there is no tool group {name}; the names are {}",
        known.join(", ")
    );
    Failure::new(Code::InvalidArgument, message)
}

impl fmt::Display for Group {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_each_variant_at_its_own_place() {
        assert_eq!(TABLE.len(), Group::Compact as usize + 1);
        for (place, entry) in TABLE.iter().enumerate() {
            assert_eq!(entry.group as usize, place, "{}", entry.name);
        }
    }
}
