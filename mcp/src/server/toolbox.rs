//! All tools, and which of them a client sees and may call.

use std::sync::Arc;

use onecarta_query::{Code, Failure, Result};
use serde_json::Value;

use crate::operation::{Operation, Tool};
use crate::outcome::JsonObject;
use crate::state::{Client, Group, Offer, Queue, Sessions};

/// The tool by which a client shows and hides groups.
pub const CHOOSER: &str = "tool_groups";

pub struct Toolbox {
    /// Sorted by group.
    tools: Vec<Arc<Tool>>,
}

impl Toolbox {
    pub fn new(operations: Vec<Operation>) -> Toolbox {
        let tools = operations
            .into_iter()
            .filter_map(|operation| operation.tool);
        let mut tools: Vec<_> = tools.map(Arc::new).collect();
        tools.sort_by_key(|tool| tool.group);
        Toolbox { tools }
    }

    fn all(&self) -> impl Iterator<Item = &Tool> {
        self.tools.iter().map(Arc::as_ref)
    }

    pub fn of_group(&self, group: Group) -> impl Iterator<Item = &Tool> {
        self.all().filter(move |tool| tool.group == group)
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Tool>> {
        self.tools.iter().find(|tool| tool.name == name)
    }

    /// What `tools/list` gives this client.
    pub fn shown(&self, offer: &Offer, client: &Client) -> Vec<&Tool> {
        let view = offer.view(client);
        if view.is_compact {
            return self.of_group(Group::Compact).collect();
        }
        let mut shown: Vec<_> = self
            .all()
            .filter(|tool| view.shown.contains(&tool.group))
            .collect();
        if !offer.is_adjustable {
            shown.retain(|tool| tool.name != CHOOSER);
        }
        shown
    }

    /// What the dispatchers of the `compact` profile can run for this client.
    pub fn dispatchable(&self, offer: &Offer, client: &Client) -> Vec<&Tool> {
        let mut groups = offer.view(client).shown;
        groups.remove(&Group::Compact);
        self.all()
            .filter(|tool| groups.contains(&tool.group) && tool.name != CHOOSER)
            .collect()
    }

    pub fn check_callable(&self, tool: &Tool, offer: &Offer, client: &Client) -> Result<()> {
        let Tool { name, group, .. } = tool;
        let is_among = |tools: Vec<&Tool>| tools.iter().any(|other| other.name == *name);
        let view = offer.view(client);
        let may_be_hidden =
            !view.is_compact && *group != Group::Core && view.callable.contains(group);
        if may_be_hidden || is_among(self.shown(offer, client)) {
            return Ok(());
        }
        let message = if *group == Group::Compact {
            format!("{name} belongs to the compact profile, which is not in use")
        } else if *group == Group::Edit && offer.is_disabled(*group) {
            format!("{name} is off; the server's operator can turn it on with --allow-edits")
        } else if matches!(group, Group::Deploy | Group::Debug) && offer.is_disabled(*group) {
            format!("{name} is off; the server's operator can turn it on with --allow-deploy")
        } else if is_among(self.dispatchable(offer, client)) {
            format!(
                "{name} is an operation of {}",
                tool.effect.dispatcher().name()
            )
        } else if offer.is_adjustable && !view.is_compact && !offer.is_disabled(*group) {
            format!("{name} is in the group {group}, which is off; tool_groups can enable it")
        } else {
            format!("the server's operator has turned {name} off")
        };
        Err(Failure::new(Code::Refused, message))
    }

    /// Whether the call only reads a snapshot, directly or through a dispatcher.
    pub fn is_lookup(&self, tool: &Tool, arguments: &JsonObject) -> bool {
        if tool.group != Group::Compact {
            return tool.is_lookup();
        }
        let name = arguments.get("operation").and_then(Value::as_str);
        name.and_then(|name| self.named(name))
            .is_some_and(|tool| tool.is_lookup())
    }

    /// The queue of the UI session that a call is for, if the call is to wait its turn there.
    pub fn queue_of(
        &self,
        tool: &Tool,
        arguments: &JsonObject,
        sessions: &Sessions,
        client: &Client,
    ) -> Option<Arc<Queue>> {
        let mut tool = tool;
        let mut session_id = arguments.get("session_id");
        if tool.group == Group::Compact {
            tool = self.named(arguments.get("operation")?.as_str()?)?;
            session_id = arguments
                .get("arguments")
                .and_then(|inner| inner.get("session_id"));
        }
        if !tool.waits_its_turn {
            return None;
        }
        let id = sessions
            .id(session_id.and_then(Value::as_str), client)
            .ok()?;
        Some(sessions.queue(&client.account, &id))
    }
}
