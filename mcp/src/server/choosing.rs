//! The tools by which a client chooses among the others: `tool_groups`, and the catalogue and the
//! dispatchers of the `compact` profile.

use std::sync::{Arc, Weak};

use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::toolbox::{CHOOSER, Toolbox};
use crate::operation::{
    AsJson, Dispatcher, Effect, Group, Operation, Page, Render, Tool, ToolCall, Whole,
};
use crate::outcome::{JsonObject, Reply, Sendable};
use crate::state::crashed;

/// The tools of `operations`, and those that choose among them.
pub fn toolbox(mut operations: Vec<Operation>) -> Arc<Toolbox> {
    Arc::new_cyclic(|toolbox| {
        operations.extend([
            chooser(toolbox, CHOOSER, Group::Core, Effect::Reads, tool_groups),
            chooser(
                toolbox,
                "onecarta_catalog",
                Group::Compact,
                Effect::Reads,
                catalog,
            ),
            dispatcher(toolbox, Effect::Reads, "only reads"),
            dispatcher(
                toolbox,
                Effect::WritesStore,
                "writes to the store, to a file or to the sources",
            ),
            dispatcher(toolbox, Effect::ReadsBase, "looks at a 1C client's UI"),
            dispatcher(
                toolbox,
                Effect::DrivesClient,
                "acts in a 1C client, and may change its data",
            ),
        ]);
        Toolbox::new(operations)
    })
}

/// A tool that is also given the toolbox that it is in.
fn chooser<A: DeserializeOwned + JsonSchema + Send + 'static, R: Sendable>(
    toolbox: &Weak<Toolbox>,
    name: &str,
    group: Group,
    effect: Effect,
    run: impl Fn(A, &Toolbox, &ToolCall) -> Result<R> + Clone + Send + Sync + 'static,
) -> Operation {
    let toolbox = toolbox.clone();
    Operation::tool_only(name, group, effect, move |asked, call| {
        let toolbox = toolbox.upgrade().ok_or_else(crashed)?;
        run(asked, &toolbox, call)
    })
}

/// List the tool groups, or show or hide some
///
/// Use it when you need a tool that is not listed, such as those for lists or live data. Example:
/// `{"action": "enable", "groups": "live"}`
#[derive(Deserialize, JsonSchema)]
struct ToolGroups {
    #[serde(default)]
    action: Action,
    /// Names with commas between them
    #[serde(default)]
    groups: String,
}

#[derive(Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    #[default]
    List,
    Enable,
    Disable,
}

#[derive(Serialize, JsonSchema)]
struct GroupList {
    groups: Vec<GroupEntry>,
    visible_tools: usize,
    scope: &'static str,
}

#[derive(Serialize, JsonSchema)]
struct GroupEntry {
    name: &'static str,
    description: &'static str,
    tools: Vec<String>,
    visible: bool,
    available: bool,
}

fn tool_groups(asked: ToolGroups, toolbox: &Toolbox, call: &ToolCall) -> Result<AsJson<GroupList>> {
    if asked.action != Action::List {
        choose(&asked, call)?;
    }
    let offer = &call.state.offer;
    let view = offer.view(&call.client);
    let mut groups = Vec::new();
    for group in Group::all() {
        let tools: Vec<_> = toolbox
            .of_group(group)
            .map(|tool| tool.name.clone())
            .collect();
        if !tools.is_empty() {
            groups.push(GroupEntry {
                name: group.name(),
                description: group.summary(),
                tools,
                visible: view.shown.contains(&group),
                available: !offer.is_disabled(group),
            });
        }
    }
    let visible_tools = toolbox.shown(offer, &call.client).len();
    Ok(AsJson(GroupList {
        groups,
        visible_tools,
        scope: call.client.scope.name(),
    }))
}

fn choose(asked: &ToolGroups, call: &ToolCall) -> Result<()> {
    let offer = &call.state.offer;
    let groups = Group::parse_list(&asked.groups)?;
    if groups.is_empty() || groups.contains(&Group::Compact) {
        let message = "argument `groups`: name at least one group, such as index or rag";
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    let enables = asked.action == Action::Enable;
    // An alias such as `all` may include a disabled group, which then stays off.
    for name in Group::names_in(&asked.groups) {
        if enables && Group::named(&name).is_some_and(|group| offer.is_disabled(group)) {
            let message = format!("the server's operator has turned the group {name} off");
            return Err(Failure::new(Code::Refused, message));
        }
    }
    offer.choose(&call.client, &groups, enables);
    Ok(())
}

/// List the operations on a 1C configuration's metadata and UI, or give one's argument schema
#[derive(Deserialize, JsonSchema)]
struct CatalogOf {
    /// The operation whose schema to give
    operation: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Catalog {
    operations: Vec<CatalogEntry>,
}

#[derive(Serialize, JsonSchema)]
struct CatalogEntry {
    name: String,
    /// The dispatcher that runs it.
    tool: &'static str,
    description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    input_schema: Option<JsonObject>,
}

impl Render for Catalog {
    fn render(&self, page: &mut Page) {
        for operation in &self.operations {
            page.line(format!(
                "{} ({}): {}",
                operation.name, operation.tool, operation.description
            ));
            if let Some(schema) = &operation.input_schema {
                page.line(serde_json::json!(schema).to_string());
            }
        }
    }
}

fn catalog(asked: CatalogOf, toolbox: &Toolbox, call: &ToolCall) -> Result<Whole<Catalog>> {
    let tools = match &asked.operation {
        Some(name) => vec![find(name, toolbox, call)?],
        None => toolbox.dispatchable(&call.state.offer, &call.client),
    };
    let mut operations = Vec::new();
    for tool in tools {
        let schemas = tool.schemas();
        operations.push(CatalogEntry {
            name: tool.name.clone(),
            tool: tool.effect.dispatcher().name(),
            description: match asked.operation {
                Some(_) => schemas.description.clone(),
                None => schemas.summary.clone(),
            },
            input_schema: asked.operation.is_some().then(|| (*schemas.input).clone()),
        });
    }
    Ok(Whole(Catalog { operations }))
}

#[derive(Deserialize, JsonSchema)]
struct Dispatched {
    operation: String,
    #[serde(default)]
    arguments: JsonObject,
}

/// The dispatcher for `effect` and for the effects like it.
fn dispatcher(toolbox: &Weak<Toolbox>, effect: Effect, runs: &str) -> Operation {
    let own = effect.dispatcher();
    let run = move |asked, toolbox: &Toolbox, call: &ToolCall| dispatch(own, asked, toolbox, call);
    let summary = format!("Run an operation that {runs}; onecarta_catalog gives its arguments");
    chooser(toolbox, own.name(), Group::Compact, effect, run).with_tool_summary(summary)
}

fn dispatch(
    own: Dispatcher,
    asked: Dispatched,
    toolbox: &Toolbox,
    call: &ToolCall,
) -> Result<Reply> {
    let tool = find(&asked.operation, toolbox, call)?;
    let right = tool.effect.dispatcher();
    if right != own {
        let message = format!(
            "{} is run by {}, not by {}",
            tool.name,
            right.name(),
            own.name()
        );
        return Err(Failure::new(Code::Refused, message));
    }
    tool.call(asked.arguments, call.clone())
}

fn find<'t>(name: &str, toolbox: &'t Toolbox, call: &ToolCall) -> Result<&'t Tool> {
    let offered = toolbox.dispatchable(&call.state.offer, &call.client);
    if let Some(tool) = offered.iter().find(|tool| tool.name == name) {
        return Ok(tool);
    }
    let names = offered.iter().map(|tool| tool.name.clone()).collect();
    let message = format!("argument `operation`: {name} is not offered");
    Err(Failure::new(Code::InvalidArgument, message).suggesting(names))
}
