//! The manual's reference pages, made from the operations. A test keeps the files current.

use clap::Arg;
use serde_json::Value;

use super::parser::{commands, parser};
use crate::operation::{Command, Group, Operation, Tool};
use crate::server::toolbox;

const COMMANDS_START: &str = "# Command reference

This page is generated from the commands' definitions by `UPDATE_DOCS=1 cargo test manual`.
The [guide](guide.md) shows the commands at work, and [commands.md](commands.md) explains their results.

## Flags of every command

";

const TOOLS_START: &str = "# Tool reference

This page is generated from the tools' definitions by `UPDATE_DOCS=1 cargo test manual`. Required arguments are bold.

[server.md](server.md) explains groups and the arguments `snapshot`, `offset` and `background`.
[driver.md](driver.md) explains `session_id` and `validate`.
A `metadata_` tool gives the same result as its command; see [commands.md](commands.md) and [ci.md](ci.md).
";

/// `docs/command-reference.md`.
pub fn commands_page(operations: &[Operation]) -> String {
    let root = parser(operations);
    let mut page = COMMANDS_START.to_owned() + &argument_list(&root);
    for command in root.get_subcommands() {
        add_command(
            &mut page,
            command,
            command.get_name(),
            &commands(operations),
        );
    }
    page
}

fn add_command(page: &mut String, command: &clap::Command, name: &str, all: &[&Command]) {
    let summary = command
        .get_about()
        .map(ToString::to_string)
        .unwrap_or_default();
    *page += &format!("\n## onecarta {name}\n\n{summary}.");
    if let Some(own) = all.iter().find(|own| own.name == name)
        && !command.is_subcommand_required_set()
    {
        *page += &format!(" Effect: {}.", own.effect.describe());
    }
    *page += "\n";
    let arguments = argument_list(command);
    if !arguments.is_empty() {
        *page += &format!("\n{arguments}");
    }
    for inner in command.get_subcommands() {
        add_command(page, inner, &format!("{name} {}", inner.get_name()), all);
    }
}

fn argument_list(command: &clap::Command) -> String {
    let mut list = String::new();
    for argument in command.get_arguments() {
        list += &format!("- `{}`", spelling(argument));
        let facts = facts(argument);
        if !facts.is_empty() {
            list += &format!(": {}.", facts.join(". "));
        }
        list += "\n";
    }
    list
}

fn spelling(argument: &Arg) -> String {
    let value = match argument.get_value_names() {
        Some([name, ..]) => name.to_string(),
        _ => argument.get_id().as_str().to_uppercase(),
    };
    match argument.get_long() {
        Some(flag) if argument.get_action().takes_values() => format!("--{flag} {value}"),
        Some(flag) => format!("--{flag}"),
        None if argument.is_required_set() => value,
        None => format!("[{value}]"),
    }
}

fn facts(argument: &Arg) -> Vec<String> {
    let mut facts = Vec::from_iter(argument.get_help().map(ToString::to_string));
    if argument.get_action().takes_values() && !argument.is_hide_possible_values_set() {
        let values = argument.get_possible_values();
        let names: Vec<_> = values.iter().map(|value| value.get_name()).collect();
        if !names.is_empty() {
            facts.push(format!("One of {}", names.join(", ")));
        }
    }
    if let [default] = argument.get_default_values()
        && !default.is_empty()
    {
        facts.push(format!("Default: `{}`", default.display()));
    }
    if let Some(variable) = argument.get_env() {
        facts.push(format!("Variable: `{}`", variable.display()));
    }
    facts
}

/// `docs/tools.md`.
pub fn tools_page(operations: Vec<Operation>) -> String {
    let toolbox = toolbox(operations);
    let mut page = TOOLS_START.to_owned();
    for group in Group::all().into_iter().chain([Group::Compact]) {
        let rows: String = toolbox.of_group(group).map(tool_row).collect();
        if !rows.is_empty() {
            page += &format!(
                "\n## {group}\n\n| Tool | Does | Effect | Arguments |\n|---|---|---|---|\n{rows}"
            );
        }
    }
    page
}

fn tool_row(tool: &Tool) -> String {
    let schemas = tool.schemas();
    let required = schemas.input.get("required").and_then(Value::as_array);
    let mut arguments = Vec::new();
    for name in schemas.argument_names() {
        let is_required = required.is_some_and(|names| names.iter().any(|one| one == name));
        let mark = if is_required { "**" } else { "" };
        arguments.push(format!(
            "{mark}`{name}`{mark} {}",
            tool_argument(&schemas.input["properties"][name])
        ));
    }
    let effect = tool.effect.describe();
    format!(
        "| `{}` | {} | {effect} | {} |\n",
        tool.name,
        schemas.summary,
        arguments.join("<br>")
    )
}

/// A longer list of values would drown the row.
const MOST_VALUES: usize = 9;

fn tool_argument(schema: &Value) -> String {
    let shapes = match schema["anyOf"].as_array() {
        Some(shapes) => shapes.as_slice(),
        None => std::slice::from_ref(schema),
    };
    let types: Vec<_> = shapes
        .iter()
        .filter_map(|shape| shape["type"].as_str())
        .collect();
    let mut facts = types.join(" or ");
    if schema["enum"]
        .as_array()
        .is_some_and(|values| values.len() <= MOST_VALUES)
    {
        facts += &format!(" {}", schema["enum"]);
    }
    if let Some(default) = schema.get("default") {
        facts += &format!(" = {default}");
    }
    match schema["description"].as_str() {
        Some(description) => format!("({facts}): {description}"),
        None => format!("({facts})"),
    }
}
