//! What teaches an agent to use the server: its instructions and prompts.

use onecarta_query::{Code, Failure, Result};

use crate::outcome::JsonObject;

pub const INSTRUCTIONS: &str =
    "onecarta answers questions about a 1C:Enterprise configuration from its sources, with its extensions merged in. It needs no 1C for that.
1. Look up, and never guess a name or a type. metadata_search finds things by words; metadata_show gives fields and types; metadata_form, a form's elements; metadata_fields, a list's or a report's fields; metadata_list, all things with some property; metadata_usages, what a change would touch; metadata_rights, who may do what; metadata_graph, links and joins; metadata_code, metadata_calls and metadata_grep, module code; metadata_syntax, the platform's own functions.
2. Act. If the edit_ tools are listed, change the sources only through them. If `support` says locked, make the change in an extension. Pass every query that you write through metadata_query, and every module through metadata_check as a `draft`.
3. Verify. After editing sources, call metadata_check. A watched source is indexed again by itself, any other by metadata_index; `stale` in an answer means that the snapshot is behind.
Begin with memory_brief. `memory` in an answer is the team's notes on that thing: do not repeat a dead end, and follow a runbook. Save what failed and what was decided with memory_add.
To work the UI: start_session (base_url is a base's address or saved title, and \"rehearsal:\" a model with no 1C; never ask for a password, but have the user run `onecarta credentials add`), open_navigation_link, ui_tree, then set_field_value, table_set_field and click_button, and read `client_diagnostics` in each result. A wrong action is refused before it is sent. After `in_doubt`, look before you repeat anything.
For a published base's data and event log, enable the group `live` with tool_groups.
Names work in Russian or English, in any letter case; a wrong one comes back with suggestions. A long reply opens with its sections: ask for the one that you need, not for every page. Give `offset: 0` to a UI or data tool that may read much. `snapshot` picks another snapshot. `background: true` turns long work into a task. If onecarta_catalog is listed, these are operations of its dispatchers.";

pub struct Prompt {
    pub name: &'static str,
    pub description: &'static str,
    /// Its one argument, and what that is.
    pub argument: Option<(&'static str, &'static str)>,
    steps: &'static str,
}

pub const PROMPTS: &[Prompt] = &[
    Prompt {
        name: "change_workflow",
        description: "Change a configuration: look up, act, verify",
        argument: Some(("task", "What is to be changed")),
        steps: "Make this change in the 1C configuration. First find the objects with \
                metadata_search, read them with metadata_show and metadata_form, and see with \
                metadata_usages what depends on them. Run metadata_check and keep its findings. \
                Then edit the sources; an object whose `support` is locked is changed in an \
                extension. Last, run metadata_check again and mend every finding that is new.",
    },
    Prompt {
        name: "query_workflow",
        description: "Write a 1C query that is checked against the metadata",
        argument: Some(("question", "What the query is to answer")),
        steps: "Write a 1C query that answers this. Find the tables with metadata_search and take \
                their fields from metadata_show. Pass the text to metadata_query, and correct it \
                until there are no problems. Give the query with its parameters and the types of \
                its columns, and say that it was checked but not run.",
    },
    Prompt {
        name: "extension_review",
        description: "Review an extension against its base",
        argument: Some(("extension", "The extension's name")),
        steps: "Review this extension. metadata_diff with `extension` and `summary` lists what it \
                changes by risk, and metadata_check with `in` finds what is wrong in it. Read each \
                replaced or changed method with metadata_code. Report errors \
                first, then what a vendor's update is most likely to break.",
    },
    Prompt {
        name: "end_of_conversation",
        description: "Save what this conversation has learned in the project's memory",
        argument: None,
        steps: "Before we stop, save with memory_add what the next conversation would otherwise \
                have to learn again, each note anchored to its objects, fields or forms. One \
                journal entry: the symptom in the user's own words, the cause, the fix, the \
                pitfalls and what is still open. A dead-end for each thing that was tried and \
                failed: why, which obvious workaround fails too, what works instead. A decision \
                for each choice, with its reason and the alternative that was rejected; name the \
                one that it supersedes. A term for each word that the user had for an object. \
                Close what is done with memory_update, and add the next steps as plans. Leave out \
                what the sources already say, and every password, token and person's data. Then \
                tell the user to commit the notes.",
    },
    Prompt {
        name: "universal_report_workflow",
        description: "Get data out of a base with the Standard Subsystems Library's universal \
                      report",
        argument: None,
        steps: "Use the universal report to answer the user. Find the object and its fields with \
                metadata_search and metadata_show, then open Отчет.УниверсальныйОтчет with \
                open_navigation_link. Read the form with ui_tree before you change it: it \
                remembers the user's last settings. Set the period, the kind of object, the \
                object and its table, in that order, since each refills the next. Press \
                Сформировать, and call tabular_document_state_display until no notice is visible. \
                Read the first rows of ОтчетТабличныйДокумент with tabular_documents; for more \
                than a few hundred cells, use tabular_document_save. Say which period and filters \
                the figures have.",
    },
    Prompt {
        name: "event_log_workflow",
        description: "Look into the event log through the Standard Subsystems Library's form",
        argument: None,
        steps: "Open Обработка.ЖурналРегистрации with open_navigation_link, and read the form \
                with ui_tree. A long period takes minutes, so narrow it first, and then filter by \
                level, user, event or object. When the form has finished, read the table Журнал \
                with table_rows, and open a row with choose_current_row for its whole comment. \
                The form shows only so many events: say so if that many came. The log names \
                people and their data, so ask the user before you save it to a file or quote more \
                than the question needs.",
    },
];

impl Prompt {
    pub fn named(name: &str) -> Result<&'static Prompt> {
        let names = || {
            PROMPTS
                .iter()
                .map(|prompt| prompt.name)
                .collect::<Vec<_>>()
                .join(", ")
        };
        PROMPTS
            .iter()
            .find(|prompt| prompt.name == name)
            .ok_or_else(|| {
                Failure::new(
                    Code::InvalidArgument,
                    format!("there is no prompt {name}; there are {}", names()),
                )
            })
    }

    pub fn text(&self, arguments: &JsonObject) -> Result<String> {
        let Some((name, _)) = self.argument else {
            return Ok(self.steps.to_owned());
        };
        let value = match arguments.get(name) {
            Some(value) if arguments.len() == 1 => value.as_str(),
            _ => None,
        };
        let value = value.ok_or_else(|| {
            Failure::new(
                Code::InvalidArgument,
                format!("{} takes one argument, the text `{name}`", self.name),
            )
        })?;
        Ok(format!("{}\n\nThe {name}: {value}", self.steps))
    }
}
