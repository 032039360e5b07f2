//! Messages are written for the command line. Over MCP, each command in one becomes its tool.

use serde_json::Value;

use super::toolbox::Toolbox;
use crate::operation::Tool;
use crate::outcome::Reply;

const COMMAND_START: &str = "`onecarta ";
/// The keys that hold our own words. Others may hold a user's, which must stay as they are.
const MESSAGE_KEYS: [&str; 6] = ["message", "notes", "differences", "stale", "error", "hint"];

/// Changes the reply's own messages, in its structure and in its text.
pub fn name_tools_in_reply(reply: &mut Reply, toolbox: &Toolbox) {
    let mut changes = Vec::new();
    name_tools_under_keys(&mut reply.structure, toolbox, &mut changes);
    for (before, after) in changes {
        // A text may be the structure's JSON.
        let is_json = reply.text.starts_with('{');
        let spelled = |text: String| {
            if is_json {
                Value::from(text).to_string()
            } else {
                text
            }
        };
        reply.text = reply.text.replace(&spelled(before), &spelled(after));
    }
}

fn name_tools_under_keys(
    value: &mut Value,
    toolbox: &Toolbox,
    changes: &mut Vec<(String, String)>,
) {
    match value {
        Value::String(text) if text.contains(COMMAND_START) => {
            let named = name_tools(text, toolbox);
            changes.push((std::mem::replace(text, named.clone()), named));
        }
        Value::Array(entries) => {
            for entry in entries {
                name_tools_under_keys(entry, toolbox, changes);
            }
        }
        Value::Object(object) => {
            for (_, inner) in object
                .iter_mut()
                .filter(|(key, _)| MESSAGE_KEYS.contains(&key.as_str()))
            {
                name_tools_under_keys(inner, toolbox, changes);
            }
        }
        _ => {}
    }
}

/// A command that has no tool stays, since it is one for the user to run.
pub fn name_tools(message: &str, toolbox: &Toolbox) -> String {
    let mut parts = message.split(COMMAND_START);
    let mut named = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let as_tool = part
            .split_once('`')
            .and_then(|(command, rest)| Some(as_tool(command, toolbox)? + rest));
        named += &as_tool.unwrap_or_else(|| [COMMAND_START, part].concat());
    }
    named
}

/// `form X --element Y` gives `metadata_form with name: X, element: Y`.
fn as_tool(command: &str, toolbox: &Toolbox) -> Option<String> {
    if command.contains('>') {
        return None;
    }
    let mut words = command.split(' ').peekable();
    let first = words.next()?;
    let tool = match toolbox.named(&format!("metadata_{first}")) {
        Some(tool) => tool,
        None if first == "memory" => toolbox.named(&format!("memory_{}", words.next()?))?,
        None => return None,
    };
    let mut arguments = Vec::new();
    while let Some(word) = words.next() {
        arguments.push(match word.strip_prefix("--") {
            Some(flag) => {
                let value = words
                    .next_if(|value| !value.starts_with("--"))
                    .unwrap_or("true");
                format!("{}: {value}", argument_for(tool, flag)?)
            }
            None => format!("{}: {word}", tool.schemas().argument_names().first()?),
        });
    }
    Some(if arguments.is_empty() {
        tool.name.clone()
    } else {
        format!("{} with {}", tool.name, arguments.join(", "))
    })
}

/// A flag that may be repeated is an argument in the plural.
fn argument_for<'t>(tool: &'t Tool, flag: &str) -> Option<&'t str> {
    let mut names = tool.schemas().argument_names().into_iter();
    names.find(|name| *name == flag || name.strip_suffix('s') == Some(flag))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_command_becomes_its_tool_only_in_our_own_words() {
        let toolbox = Toolbox::new(crate::operations::all());
        for (written, sent) in [
            (
                "see `onecarta form Ф --element Э`.",
                "see metadata_form with name: Ф, element: Э.",
            ),
            (
                "`onecarta check --rule code` or `onecarta stats`",
                "metadata_check with rules: code or metadata_stats",
            ),
            ("`onecarta memory list --all`", "memory_list with all: true"),
            (
                "run `onecarta credentials add`",
                "run `onecarta credentials add`",
            ),
            ("`onecarta show", "`onecarta show"),
        ] {
            assert_eq!(name_tools(written, &toolbox), sent);
        }
        let mut reply = Reply {
            structure: json!({"notes": ["use `onecarta grep`"], "text": "// `onecarta stats`"}),
            text: "// `onecarta stats`\nNote: use `onecarta grep`.".to_owned(),
        };
        name_tools_in_reply(&mut reply, &toolbox);
        assert_eq!(
            reply.structure,
            json!({"notes": ["use metadata_grep"], "text": "// `onecarta stats`"})
        );
        assert_eq!(reply.text, "// `onecarta stats`\nNote: use metadata_grep.");
    }
}
