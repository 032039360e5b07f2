//! Tests that hold the tools to their budgets and to their page in the manual.

use std::fmt::Write;

use serde_json::{Value, json};

use super::{COMPACT_GROUP, all};
use crate::server::tool::Tool;

const HEAD: &str = "# Tools

Generated from the tools' definitions by `UPDATE_DOCS=1 cargo test reference`. [server.md](server.md) explains groups, and
the arguments that many tools share: `snapshot`, `offset` and `background`; [driver.md](driver.md), `session_id` and `validate`.
A `metadata_` tool's result is its command's, as
[commands.md](commands.md) and [ci.md](ci.md) give it. Required arguments are bold.
";

fn arguments(tool: &Tool) -> String {
    let input = &tool.schemas().input;
    let argument = |(name, schema): (&String, &Value)| {
        let is_required = input.get("required").and_then(Value::as_array).is_some_and(|required| required.contains(&json!(name)));
        let values = schema["enum"].as_array().filter(|values| values.len() < 10).map(|values| format!(" {}", json!(values)));
        let default = schema.get("default").map(|default| format!(" = {default}"));
        let text = schema["description"].as_str().map(|text| format!(": {text}"));
        let mark = if is_required { "**" } else { "" };
        let facts = [values, default].into_iter().flatten().collect::<String>();
        format!(
            "{mark}`{name}`{mark} ({}{facts}){}",
            schema["anyOf"]
                .as_array()
                .map_or(std::slice::from_ref(schema), Vec::as_slice)
                .iter()
                .filter_map(|one| one["type"].as_str())
                .collect::<Vec<_>>()
                .join(" or "),
            text.unwrap_or_default()
        )
    };
    input["properties"].as_object().unwrap().iter().map(argument).collect::<Vec<_>>().join("<br>")
}

#[test]
fn the_reference_page_is_current() {
    let mut page = HEAD.to_owned();
    for group in all().chunk_by(|left, right| left.group == right.group) {
        writeln!(page, "\n## {}\n\n| Tool | Does | Arguments |\n|---|---|---|", group[0].group).unwrap();
        for tool in group {
            let risk = if tool.risk.is_read() { "" } else { " (writes)" };
            writeln!(page, "| `{}`{risk} | {} | {} |", tool.name, tool.schemas().description, arguments(tool)).unwrap();
        }
    }
    let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/tools.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&file, &page).unwrap();
    }
    assert!(std::fs::read_to_string(file).unwrap().replace("\r\n", "\n") == page, "run UPDATE_DOCS=1 cargo test reference");
}

#[test]
fn definitions_stay_within_their_budgets() {
    for (group, most_bytes) in [("index", 8000), (COMPACT_GROUP, 6000)] {
        let definition = |tool: &Tool| json!({"name": tool.name, "description": tool.schemas().description, "inputSchema": *tool.schemas().input});
        let bytes = Value::from_iter(all().iter().filter(|tool| tool.group == group).map(definition)).to_string().len();
        assert!(bytes < most_bytes, "{group}: {bytes}");
    }
}
