//! Today's commands, flags, tools, JSON keys and routes, against those of every release.
//!
//! `tests/released/VERSION` holds what a release offered, a fact to a line. Never edit those files.
//! To record a release, run these tests on it with `RECORD_RELEASE` set to its version.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::stdio::Session;
use crate::{Scratch, demo, http};

type Facts = BTreeSet<String>;

#[track_caller]
pub fn assert_keeps_released(file: &str, today: &Facts) {
    let releases = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    if let Some(version) = std::env::var_os("RECORD_RELEASE") {
        let text: String = today.iter().map(|fact| format!("{fact}\n")).collect();
        std::fs::create_dir_all(releases.join(&version)).unwrap();
        std::fs::write(releases.join(version).join(file), text).unwrap();
    }
    let mut compared = 0;
    for release in releases.read_dir().unwrap() {
        let released = std::fs::read_to_string(release.unwrap().path().join(file)).unwrap();
        let lost: Vec<_> = released
            .lines()
            .filter(|fact| !today.contains(*fact))
            .collect();
        assert!(
            lost.is_empty(),
            "released, and now gone or changed:\n{}",
            lost.join("\n")
        );
        compared += released.lines().count();
    }
    assert!(compared > 0);
}

#[test]
fn released_commands_and_flags_stay() {
    let mut facts = Facts::new();
    add_command(&Scratch::new(), &[], &mut facts);
    assert_keeps_released("commands.txt", &facts);
}

/// Goes by the command's short help, where each argument has one line.
fn add_command(scratch: &Scratch, words: &[&str], facts: &mut Facts) {
    let help = scratch.run(&[words, &["-h"]].concat()).stdout;
    let name = [&["onecarta"], words].concat().join(" ");
    facts.insert(name.clone());
    let mut section = "";
    let mut position = 0;
    for line in help.lines() {
        let Some(entry) = line.strip_prefix("  ").map(str::trim) else {
            section = line;
            continue;
        };
        let spelling = entry.split("  ").next().unwrap();
        if section == "Commands:" {
            if spelling != "help" {
                add_command(scratch, &[words, &[spelling]].concat(), facts);
            }
            continue;
        }
        let mut argument = format!("{name} {spelling}");
        if section == "Arguments:" {
            position += 1;
            argument += &format!(" at {position}");
        }
        for note in entry.split('[').skip(1) {
            let note = note.split(']').next().unwrap();
            if let Some(variable) = note.strip_prefix("env: ") {
                facts.insert(format!(
                    "{argument} from {}",
                    variable.split('=').next().unwrap()
                ));
            }
            for value in note
                .strip_prefix("possible values: ")
                .into_iter()
                .flat_map(|all| all.split(", "))
            {
                facts.insert(format!("{argument} may be {value}"));
            }
        }
        facts.insert(argument);
    }
}

#[test]
fn released_tools_keep_their_groups_arguments_and_keys() {
    let scratch = Scratch::new();
    let mut facts = Facts::new();
    for profile in ["full", "compact"] {
        let mut server = Session::start(&scratch, &["--tool-profile", profile, "--full-schemas"]);
        for tool in server.ask("tools/list", json!({}))["result"]["tools"]
            .as_array()
            .unwrap()
        {
            add_tool(tool, &mut facts);
        }
    }
    let mut server = Session::start(&scratch, &[]);
    for group in server.call("tool_groups", json!({}))["groups"]
        .as_array()
        .unwrap()
    {
        for tool in group["tools"].as_array().unwrap() {
            facts.insert(format!("{} is in {}", text(tool), text(&group["name"])));
        }
    }
    for prompt in server.ask("prompts/list", json!({}))["result"]["prompts"]
        .as_array()
        .unwrap()
    {
        facts.insert(format!("prompt {}", text(&prompt["name"])));
    }
    for template in server.ask("resources/templates/list", json!({}))["result"]["resourceTemplates"]
        .as_array()
        .unwrap()
    {
        facts.insert(format!("resource {}", text(&template["uriTemplate"])));
    }
    assert_keeps_released("tools.txt", &facts);
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn add_tool(tool: &Value, facts: &mut Facts) {
    let name = text(&tool["name"]);
    let input = &tool["inputSchema"];
    let hints = &tool["annotations"];
    facts.insert(format!(
        "{name} only reads: {}, reaches 1C: {}",
        hints["readOnlyHint"], hints["openWorldHint"]
    ));
    facts.insert(format!("{name} requires {}", input["required"]));
    for (argument, schema) in input["properties"].as_object().unwrap() {
        facts.insert(format!(
            "{name} takes {argument}: {} = {}",
            schema["type"], schema["default"]
        ));
        for value in schema["enum"].as_array().into_iter().flatten() {
            facts.insert(format!("{name} takes {argument} {value}"));
        }
    }
    let output = &tool["outputSchema"];
    let mut keys = ResultKeys {
        tool: name,
        definitions: &output["$defs"],
        seen: BTreeSet::new(),
        facts,
    };
    // The other shapes are a failure and a task's status.
    keys.add(&output["anyOf"][0], "");
    if name == "metadata_index" {
        keys.add(&output["anyOf"], "");
    }
}

struct ResultKeys<'a> {
    tool: &'a str,
    definitions: &'a Value,
    /// Types may hold themselves, so each is entered once under each key.
    seen: BTreeSet<(String, String)>,
    facts: &'a mut Facts,
}

impl ResultKeys<'_> {
    /// `owner` is the key that `schema` is under.
    fn add(&mut self, schema: &Value, owner: &str) {
        if let Some(reference) = schema["$ref"].as_str()
            && self.seen.insert((reference.to_owned(), owner.to_owned()))
        {
            let definitions = self.definitions;
            self.add(
                &definitions[reference.trim_start_matches("#/$defs/")],
                owner,
            );
        }
        for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
            // Every action has these two, so one of them stands for all.
            let is_common = ["client_diagnostics", "memory"].contains(&key.as_str());
            self.facts
                .insert(format!("{} gives {owner}.{key}", self.tool));
            if !is_common || self.tool == "click_button" {
                self.add(inner, key);
            }
        }
        for shape in schema.as_array().into_iter().flatten() {
            self.add(shape, owner);
        }
        for keyword in ["anyOf", "oneOf", "allOf", "items", "additionalProperties"] {
            if let Some(inner) = schema.get(keyword) {
                self.add(inner, owner);
            }
        }
    }
}

/// A command that is also a tool has that tool's keys.
#[test]
fn released_keys_of_the_commands_without_a_tool_stay() {
    let scratch = Scratch::with_demo();
    scratch.write(
        "one.yaml",
        "onecarta_scenario: 1\nsteps:\n  - open_navigation_link: e1cib/list/Справочник.Склады\n",
    );
    let source = demo("designer");
    let mut facts = Facts::new();
    for words in [
        &["doctor"][..],
        &["setup", "cursor", "--source", &source],
        &["credentials", "list"],
        &["memory", "init"],
        &["live", "export", "extension"],
        &["run", "one.yaml"],
    ] {
        let result = scratch.run(&[words, &["--json"]].concat()).json();
        add_keys(&result, &format!("{} gives ", words[0]), &mut facts);
    }
    assert_keeps_released("command-keys.txt", &facts);
}

fn add_keys(value: &Value, path: &str, facts: &mut Facts) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        facts.insert(format!("{path}.{key}"));
        add_keys(inner, &format!("{path}.{key}"), facts);
    }
    for item in value.as_array().into_iter().flatten() {
        add_keys(item, path, facts);
    }
}

#[test]
fn released_routes_stay() {
    let scratch = Scratch::new();
    let server = http::Server::start(&scratch, &[]);
    let mut facts = Facts::new();
    for line in [
        "GET /health",
        "POST /mcp",
        "GET /_answer42/screenshots/x",
        "HEAD /_answer42/screenshots/x",
    ] {
        let (status, response) = server.request(line, &[("Authorization", "")], "");
        facts.insert(format!(
            "{line} without a token gives {status}, JSON: {}",
            response.contains("application/json")
        ));
    }
    assert_keeps_released("routes.txt", &facts);
}
