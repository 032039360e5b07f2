//! The tools by which a client chooses among the others: `tool_groups`, and the `compact` profile's catalogue and dispatchers.

use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::render::{Page, Render};
use crate::server::groups;
use crate::server::tool::{Call, Object, Reply, Risk, Shared, Tool};

pub const DESCRIPTIONS: &[(&str, &str)] = &[
    ("index", "Lookups, checks and builds of snapshots"),
    ("memory", "The project's notes: dead ends, decisions, runbooks, the plan"),
    ("core", "UI sessions, windows, fields, tables and buttons; choosing tool groups"),
    ("forms", "Focus, groups, labels, HTML fields, waiting, file dialogs"),
    ("tables", "A table's cursor, selection and row editing"),
    ("lists", "A list's search, filters, order and output"),
    ("commands", "Sections, command bars and context menus"),
    ("metadata", "The session's configuration and extensions; links and UUIDs"),
    ("recording", "Evidence reports, assertions and scenarios"),
    ("diagnostics", "The client's counters, time limit and action log"),
    ("ui_snapshots", "Trees that ui_tree has stored"),
    ("live", "Queries and the event log of a published base"),
    ("credentials", "Saved logins of infobases"),
    ("rag", "Lookups under Answer42's names and result keys"),
];

pub const COMPACT_GROUP: &str = "compact";

pub fn tools() -> Vec<Tool> {
    let compact = |risk| (COMPACT_GROUP, risk, Shared::default());
    vec![
        Tool::new::<_, GroupList, _>("tool_groups", ("core", Risk::Read, Shared::default()), tool_groups),
        Tool::new::<_, Catalog, _>("onecarta_catalog", compact(Risk::Read), catalog),
        Tool::new::<Read, Object, _>(dispatcher(Risk::Read), compact(Risk::Read), |asked, call| {
            dispatch(Risk::Read, &asked.operation, asked.arguments, call)
        }),
        Tool::new::<Write, Object, _>(dispatcher(Risk::Write), compact(Risk::Write), |asked, call| {
            dispatch(Risk::Write, &asked.operation, asked.arguments, call)
        }),
        Tool::new::<LiveRead, Object, _>(dispatcher(Risk::LiveRead), compact(Risk::LiveRead), |asked, call| {
            dispatch(Risk::LiveRead, &asked.operation, asked.arguments, call)
        }),
        Tool::new::<LiveWrite, Object, _>(dispatcher(Risk::LiveWrite), compact(Risk::LiveWrite), |asked, call| {
            dispatch(Risk::LiveWrite, &asked.operation, asked.arguments, call)
        }),
    ]
}

pub fn dispatcher(risk: Risk) -> &'static str {
    match risk {
        Risk::Read => "onecarta_read",
        Risk::Write => "onecarta_write",
        Risk::LiveRead => "onecarta_live_read",
        Risk::LiveWrite => "onecarta_live_write",
    }
}

/// List the tool groups, or show or hide some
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
    groups: Vec<Group>,
    visible_tools: usize,
    scope: &'static str,
}

#[derive(Serialize, JsonSchema)]
struct Group {
    name: &'static str,
    description: &'static str,
    tools: Vec<String>,
    visible: bool,
    available: bool,
}

fn tool_groups(asked: ToolGroups, call: &Call) -> Result<Reply> {
    let (server, offer) = (&call.server, &call.server.offer);
    if asked.action != Action::List {
        let groups = groups::parse(&asked.groups)?;
        let named = |group: &&&str| asked.groups.to_lowercase().split([',', ';', ' ']).any(|name| name == **group);
        if groups.is_empty() || groups.contains(COMPACT_GROUP) {
            return Err(Failure::new(Code::InvalidArgument, "argument `groups`: name at least one group, such as index or rag"));
        }
        if let Some(group) = groups.iter().filter(named).find(|group| offer.is_disabled(group) && asked.action == Action::Enable)
        {
            return Err(Failure::new(Code::Refused, format!("the server's operator has turned the group {group} off")));
        }
        offer.choose(&call.client, &groups, asked.action == Action::Enable);
    }
    let view = offer.view(&call.client);
    let group = |&(name, description): &(&'static str, _)| Group {
        name,
        description,
        tools: server.tools.iter().filter(|tool| tool.group == name).map(|tool| tool.name.clone()).collect(),
        visible: view.shown.contains(name),
        available: !offer.is_disabled(name),
    };
    Ok(Reply::plain(&GroupList {
        groups: DESCRIPTIONS.iter().map(group).collect(),
        visible_tools: server.shown(&call.client).count(),
        scope: call.client.scope,
    }))
}

/// List the operations on a 1C configuration's metadata and UI, or give one's argument schema
#[derive(Deserialize, JsonSchema)]
struct CatalogOf {
    /// The operation whose schema to give
    operation: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Catalog {
    operations: Vec<Operation>,
}

#[derive(Serialize, JsonSchema)]
struct Operation {
    name: String,
    /// The dispatcher that runs it.
    tool: &'static str,
    description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    input_schema: Option<Object>,
}

impl Render for Catalog {
    fn render(&self, page: &mut Page) {
        for operation in &self.operations {
            page.line(format!("{} ({}): {}", operation.name, operation.tool, operation.description));
            operation.input_schema.iter().for_each(|schema| page.line(serde_json::json!(schema).to_string()));
        }
    }
}

fn catalog(asked: CatalogOf, call: &Call) -> Result<Reply> {
    let operation = |tool: &Tool| Operation {
        name: tool.name.clone(),
        tool: dispatcher(tool.risk),
        description: tool.schemas().description.clone(),
        input_schema: asked.operation.as_ref().map(|_| (*tool.schemas().input).clone()),
    };
    let operations = match &asked.operation {
        Some(name) => vec![operation(find(name, call)?)],
        None => call.server.operations(&call.client).map(operation).collect(),
    };
    Ok(Reply::new(&Catalog { operations }))
}

/// Run an operation that only reads; onecarta_catalog gives its arguments
#[derive(Deserialize, JsonSchema)]
struct Read {
    operation: String,
    #[serde(default)]
    arguments: Object,
}

/// Run an operation that writes to the store or to a file; onecarta_catalog gives its arguments
#[derive(Deserialize, JsonSchema)]
struct Write {
    operation: String,
    #[serde(default)]
    arguments: Object,
}

/// Run an operation that looks at a 1C client's UI; onecarta_catalog gives its arguments
#[derive(Deserialize, JsonSchema)]
struct LiveRead {
    operation: String,
    #[serde(default)]
    arguments: Object,
}

/// Run an operation that acts in a 1C client, and may change its data; onecarta_catalog gives its arguments
#[derive(Deserialize, JsonSchema)]
struct LiveWrite {
    operation: String,
    #[serde(default)]
    arguments: Object,
}

fn find<'c>(name: &str, call: &'c Call) -> Result<&'c Tool> {
    let operations = || call.server.operations(&call.client);
    operations().find(|tool| tool.name == name).ok_or_else(|| {
        Failure::new(Code::InvalidArgument, format!("argument `operation`: {name} is not offered"))
            .suggesting(operations().map(|tool| tool.name.clone()).collect())
    })
}

fn dispatch(risk: Risk, operation: &str, arguments: Object, call: &Call) -> Result<Reply> {
    let tool = find(operation, call)?;
    if tool.risk != risk {
        return Err(Failure::new(
            Code::Refused,
            format!("{operation} is run by {}, not by {}", dispatcher(tool.risk), dispatcher(risk)),
        ));
    }
    tool.call(arguments, call.clone())
}
