//! What teaches an agent to use the server: its instructions and prompts.

use onecarta_query::{Code, Failure, Result};

use super::tool::Object;

pub const INSTRUCTIONS: &str = "onecarta answers questions about a 1C:Enterprise configuration from its sources, with its extensions merged in. \
It needs no 1C for that.
1. Look up, and never guess a name or a type. metadata_search finds things by words; metadata_show gives fields and types; metadata_form, \
a form's elements; metadata_fields, a list's or a report's fields; metadata_usages, what a change would touch.
2. Act. If `support` says locked, make the change in an extension. Pass every query that you write through metadata_query.
3. Verify. After editing sources, call metadata_check. A watched source is indexed again by itself, any other by metadata_index; \
`stale` in an answer means that the snapshot is behind.
To work the UI: start_session (base_url is a base's address or saved title, and \"rehearsal:\" a model with no 1C; never ask for a password, \
but have the user run `onecarta credentials add`), open_navigation_link, ui_tree, then set_field_value, \
table_set_field and click_button, and read `client_diagnostics` in each result. A wrong action is refused before it is sent. \
After `in_doubt`, look before you repeat anything.
Names work in Russian or English, in any letter case; a wrong one comes back with suggestions. A long reply is a page: repeat the call with \
the `offset` that it gives. `snapshot` picks another snapshot. `background: true` turns long work into a task. \
If onecarta_catalog is listed, these are operations of its dispatchers.";

pub struct Prompt {
    pub name: &'static str,
    pub description: &'static str,
    /// Its one argument, and what that is.
    pub argument: (&'static str, &'static str),
    steps: &'static str,
}

pub const PROMPTS: &[Prompt] = &[
    Prompt {
        name: "change_workflow",
        description: "Change a configuration: look up, act, verify",
        argument: ("task", "What is to be changed"),
        steps: "Make this change in the 1C configuration. First find the objects with metadata_search, read them with metadata_show and \
                metadata_form, and see with metadata_usages what depends on them. Run metadata_check and keep its findings. Then edit the \
                sources; an object whose `support` is locked is changed in an extension. Last, run metadata_check again and mend every \
                finding that is new.",
    },
    Prompt {
        name: "query_workflow",
        description: "Write a 1C query that is checked against the metadata",
        argument: ("question", "What the query is to answer"),
        steps: "Write a 1C query that answers this. Find the tables with metadata_search and take their fields from metadata_show. Pass the \
                text to metadata_query, and correct it until there are no problems. Give the query with its parameters and the types of \
                its columns, and say that it was checked but not run.",
    },
    Prompt {
        name: "extension_review",
        description: "Review an extension against its base",
        argument: ("extension", "The extension's name"),
        steps: "Review this extension. metadata_diff with `extension` lists what it changes, and metadata_check finds what no longer fits \
                the base. Look at each changed form with metadata_form, and at each intercepted method with metadata_show. Report errors \
                first, then what a vendor's update is most likely to break.",
    },
];

impl Prompt {
    pub fn named(name: &str) -> Result<&'static Prompt> {
        let names = || PROMPTS.iter().map(|prompt| prompt.name).collect::<Vec<_>>().join(", ");
        PROMPTS
            .iter()
            .find(|prompt| prompt.name == name)
            .ok_or_else(|| Failure::new(Code::InvalidArgument, format!("there is no prompt {name}; there are {}", names())))
    }

    pub fn text(&self, arguments: &Object) -> Result<String> {
        let (name, _) = self.argument;
        let value = arguments.get(name).and_then(|value| value.as_str()).filter(|_| arguments.len() == 1);
        let value = value
            .ok_or_else(|| Failure::new(Code::InvalidArgument, format!("{} takes one argument, the text `{name}`", self.name)))?;
        Ok(format!("{}\n\nThe {name}: {value}", self.steps))
    }
}
