//! An operation as an MCP tool: how a call's JSON becomes a reply.

use std::sync::OnceLock;

use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::effect::Effect;
use super::json_pages;
use super::schema::{MakeSchema, Schemas, SharedArguments};
use super::tool_call::ToolCall;
use crate::outcome::{JsonObject, Outcome, Reply, Sendable};
use crate::state::{CallKey, Group};

/// An operation with its arguments, ready to run.
type Prepared = Box<dyn FnOnce(&ToolCall) -> Result<Box<dyn Outcome>> + Send>;

pub struct Tool {
    pub name: String,
    pub group: Group,
    pub effect: Effect,
    /// It waits until the earlier calls of its UI session have ended.
    pub waits_its_turn: bool,
    pub(super) keeps_pages: bool,
    pub(super) shared: SharedArguments,
    /// In place of the doc comment of its arguments.
    pub(super) summary: Option<String>,
    prepare: Box<dyn Fn(JsonObject) -> Result<Prepared> + Send + Sync>,
    argument_schema: MakeSchema,
    result_schema: MakeSchema,
    /// Made on demand, since a command needs none.
    schemas: OnceLock<Schemas>,
}

impl Tool {
    pub(super) fn new<A, R>(
        name: String,
        group: Group,
        effect: Effect,
        run: impl Fn(A, &ToolCall) -> Result<R> + Clone + Send + Sync + 'static,
    ) -> Tool
    where
        A: DeserializeOwned + JsonSchema + Send + 'static,
        R: Sendable,
    {
        let prepare = move |arguments: JsonObject| -> Result<Prepared> {
            let asked: A = parse(Value::Object(arguments), "")?;
            let run = run.clone();
            Ok(Box::new(move |call| Ok(run(asked, call)?.into_outcome())))
        };
        // The next page comes from running again, which only a reading tool may do.
        let offset = R::IS_PAGED && effect.only_reads();
        Tool {
            name,
            group,
            effect,
            waits_its_turn: false,
            keeps_pages: false,
            shared: SharedArguments {
                offset,
                ..SharedArguments::default()
            },
            summary: None,
            prepare: Box::new(prepare),
            argument_schema: A::json_schema,
            result_schema: R::Shape::json_schema,
            schemas: OnceLock::new(),
        }
    }

    /// Whether all that it does is to read a snapshot.
    pub fn is_lookup(&self) -> bool {
        self.effect == Effect::Reads && self.shared.snapshot
    }

    pub fn schemas(&self) -> &Schemas {
        self.schemas.get_or_init(|| {
            let mut schemas = Schemas::new(self.argument_schema, self.result_schema, self.shared);
            if let Some(summary) = &self.summary {
                schemas.summary.clone_from(summary);
                schemas.description.clone_from(summary);
            }
            schemas
        })
    }

    /// Blocks until the tool is done, unless it is asked to run in the background.
    pub fn call(&self, mut arguments: JsonObject, mut call: ToolCall) -> Result<Reply> {
        if call.state.is_read_only && self.effect.is_refused_when_read_only() {
            let effect = self.effect.describe();
            let message = format!("the server is read-only, and {} {effect}", self.name);
            return Err(Failure::new(Code::Refused, message));
        }
        self.refuse_unknown(&arguments)?;
        // Many clients send null for what they leave out.
        arguments.retain(|_, value| !value.is_null());

        if call.state.has_later_defaults {
            add_later_defaults(&self.name, &mut arguments);
        }

        let shared = self.shared;
        let snapshot: Option<String> = take(&mut arguments, shared.snapshot, "snapshot")?;
        call.call.snapshot = snapshot.filter(|name| !name.is_empty());
        let offset = take(&mut arguments, shared.offset, "offset")?;
        call.offset = offset.unwrap_or(0);
        call.session_id = take(&mut arguments, shared.session_id, "session_id")?;
        call.validates = take(&mut arguments, shared.validate, "validate")?.unwrap_or(true);
        let in_background = take(&mut arguments, shared.background, "background")?.unwrap_or(false);
        if shared.session_id {
            call.arguments = arguments.clone();
        }

        if self.keeps_pages && (offset.is_some() || call.state.is_brief) {
            return self.call_for_page(arguments, &call);
        }
        let run = (self.prepare)(arguments)?;
        if !in_background {
            return run(&call)?.into_reply(call.offset);
        }
        let own = call.clone();
        let task = move |work| run(&own.with_work(work));
        Ok(Reply::new(&call.state.tasks.start(
            &self.name,
            call.account(),
            task,
        )?))
    }

    fn call_for_page(&self, arguments: JsonObject, call: &ToolCall) -> Result<Reply> {
        let key = CallKey {
            account: call.account().to_owned(),
            tool: self.name.clone(),
            arguments: json!([arguments, call.snapshot, call.ui_session_id().ok()]),
        };
        let kept = &call.state.long_replies;
        if call.offset > 0 {
            let message = "no long answer to this call is kept; repeat it with offset: 0, and then change only the offset";
            let whole = kept
                .find(&key)
                .ok_or_else(|| Failure::new(Code::InvalidArgument, message))?;
            return json_pages::page(&whole, call.offset);
        }
        let reply = (self.prepare)(arguments)?(call)?.into_reply(0)?;
        if !json_pages::is_long(&reply.structure) {
            return Ok(reply);
        }
        let first = json_pages::page(&reply.structure, 0);
        kept.keep(key, reply.structure);
        first
    }

    /// Whether these would be taken, without running anything.
    #[cfg(test)]
    pub fn check_arguments(&self, mut arguments: JsonObject) -> Result<()> {
        self.refuse_unknown(&arguments)?;
        arguments.shift_remove("offset");
        (self.prepare)(arguments).map(drop)
    }

    fn refuse_unknown(&self, arguments: &JsonObject) -> Result<()> {
        let known = self.schemas().argument_names();
        let Some(unknown) = arguments
            .keys()
            .find(|name| !known.contains(&name.as_str()))
        else {
            return Ok(());
        };
        let known = if known.is_empty() {
            "none".to_owned()
        } else {
            known.join(", ")
        };
        let message = format!(
            "{} has no argument `{unknown}`; it takes: {known}",
            self.name
        );
        Err(Failure::new(Code::InvalidArgument, message))
    }
}

/// Removes a shared argument. A tool that does not share it may have its own of that name.
fn take<T: DeserializeOwned>(
    arguments: &mut JsonObject,
    is_shared: bool,
    name: &str,
) -> Result<Option<T>> {
    if !is_shared {
        return Ok(None);
    }
    arguments
        .shift_remove(name)
        .map(|value| parse(value, name))
        .transpose()
}

fn parse<T: DeserializeOwned>(value: Value, name: &str) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| wrong_argument(error, name))
}

fn wrong_argument(error: serde_path_to_error::Error<serde_json::Error>, name: &str) -> Failure {
    let has_path = error.path().iter().next().is_some();
    let name = if has_path {
        error.path().to_string()
    } else {
        name.to_owned()
    };
    let mut cause = error.into_inner().to_string();
    // A text in the wrong place may be a whole set of arguments, with a password in it.
    if cause.starts_with("invalid type: string")
        && let Some((_, expected)) = cause.rsplit_once("\", expected")
    {
        cause = format!("invalid type: string, expected{expected}");
    }
    let cause = cause
        .replace("missing field", "missing argument")
        .replace("usize", "a whole number, 0 or more")
        .replace("u64", "a whole number, 0 or more");
    let message = if name.is_empty() {
        cause
    } else {
        format!("argument `{name}`: {cause}")
    };
    Failure::new(Code::InvalidArgument, message)
}

/// Those that Answer42 changed in 0.9.
fn add_later_defaults(tool: &str, arguments: &mut JsonObject) {
    let (key, value) = match tool {
        "ui_tree" => ("format", json!("outline")),
        "table_rows" => ("arrays", json!(true)),
        _ => return,
    };
    arguments.entry(key).or_insert(value);
}
