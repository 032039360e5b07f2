//! MCP requests into the server's own calls. This and the transports are all that knows rmcp.

use std::sync::Arc;
use std::time::{Duration, Instant};

use onecarta_driver::tree;
use onecarta_indexer::Error;
use onecarta_query::{Code, Failure, Result};
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock,
    GetPromptRequestParams, GetPromptResponse, GetPromptResult, Implementation, ListPromptsResult,
    ListResourceTemplatesResult, ListResourcesResult, ListToolsResult, PaginatedRequestParams,
    ProgressNotificationParam, Prompt, PromptArgument, PromptMessage, ProtocolVersion,
    ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult, Resource,
    ResourceContents, ResourceTemplate, Role, ServerCapabilities, ServerConfig, SubscriptionFilter,
    Tool, ToolAnnotations,
};
use rmcp::service::{RequestContext, SubscriptionContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::json;
use tokio::sync::{Semaphore, broadcast};

use super::tool_names::{name_tools, name_tools_in_reply};
use super::toolbox::Toolbox;
use super::{guidance, resources};
use crate::console::Failed;
use crate::operation::{self, ToolCall};
use crate::outcome::{JsonObject, Reply};
use crate::render::Render;
use crate::state::{Client, Group, READERS, State, Work, crashed};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
const CHANGES_KEPT: usize = 64;
const JSON: &str = "application/json";

type Context = RequestContext<RoleServer>;
type Response<T> = std::result::Result<T, ErrorData>;

#[derive(Clone)]
pub struct Handler {
    pub state: Arc<State>,
    toolbox: Arc<Toolbox>,
    /// The one client of stdio.
    local_client: Client,
    /// Each client whose list of tools has changed.
    tool_changes: broadcast::Sender<Client>,
    /// Lookups wait here for a reader, without a thread. Each thread that has run one keeps memory
    /// of its own, so a thread for each client would multiply that.
    lookups: Arc<Semaphore>,
}

/// Stops the work if its request is dropped, as when the client leaves.
struct CancelOnDrop(Arc<Work>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Handler {
    pub fn new(state: Arc<State>, toolbox: Arc<Toolbox>, local_client: Client) -> Handler {
        Handler {
            state,
            toolbox,
            local_client,
            tool_changes: broadcast::Sender::new(CHANGES_KEPT),
            lookups: Arc::new(Semaphore::new(READERS)),
        }
    }

    /// Over HTTP, it is the one that the token check has found.
    fn client(&self, context: &Context) -> Client {
        let request = context.extensions.get::<axum::http::request::Parts>();
        let over_http = request.and_then(|request| request.extensions.get::<Client>());
        over_http.unwrap_or(&self.local_client).clone()
    }

    /// Runs `job` on a thread of its own, with progress and cancellation.
    /// A panic there costs only this request.
    async fn run<T: Send + 'static>(
        &self,
        context: &Context,
        job: impl FnOnce(ToolCall) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let call = ToolCall::new(self.state.clone(), self.client(context));
        let work = call.work.clone();
        let _cancels = CancelOnDrop(work.clone());
        let token = context.meta.get_progress_token();
        let mut reported = 0;
        let mut running = tokio::task::spawn_blocking(move || job(call));
        loop {
            tokio::select! {
                done = &mut running => return done.unwrap_or_else(|_| Err(crashed())),
                () = context.ct.cancelled() => return Err(Error::Cancelled.into()),
                () = tokio::time::sleep(PROGRESS_INTERVAL), if token.is_some() => {}
            }
            if let Some(token) = &token
                && let Some(step) = work.progress()
                && step.done > reported
            {
                reported = step.done;
                let progress = ProgressNotificationParam::new(token.clone(), step.done as f64)
                    .with_total(step.total as f64)
                    .with_message(step.message);
                // A client that is gone is noticed by the cancellation.
                let _ = context.peer.notify_progress(progress).await;
            }
        }
    }

    async fn run_tool(
        &self,
        tool: Arc<operation::Tool>,
        arguments: JsonObject,
        context: &Context,
    ) -> Result<Reply> {
        // The turn is taken here, in the order of arrival, and without holding a thread.
        let queue = self.toolbox.queue_of(
            &tool,
            &arguments,
            &self.state.sessions,
            &self.client(context),
        );
        let mut turn = None;
        if let Some(queue) = queue {
            turn = context.ct.run_until_cancelled(queue.lock_owned()).await;
        }
        // During a first build each call waits by itself, with that build's progress and time limit.
        let mut _permit = None;
        if self.toolbox.is_lookup(&tool, &arguments) && !self.state.library.is_in_first_build() {
            _permit = context.ct.run_until_cancelled(self.lookups.acquire()).await;
        }
        if context.ct.is_cancelled() {
            return Err(Error::Cancelled.into());
        }
        let toolbox = self.toolbox.clone();
        let job = move |call: ToolCall| {
            let _turn = turn;
            toolbox.check_callable(&tool, &call.state.offer, &call.client)?;
            tool.call(arguments, call)
        };
        self.run(context, job).await
    }

    async fn announce_tool_change(&self, client: Client, context: &Context) {
        let _ = self.tool_changes.send(client);
        // Clients of the later protocols subscribe instead.
        if context
            .protocol_version()
            .is_none_or(|version| version < ProtocolVersion::V_2026_07_28)
        {
            let _ = context.peer.notify_tool_list_changed().await;
        }
    }

    fn has_resources(&self, context: &Context) -> bool {
        self.state
            .offer
            .can_call(&self.client(context), Group::Index)
    }
}

fn definition(tool: &operation::Tool, state: &State) -> Tool {
    let schemas = tool.schemas();
    let output = if state.has_full_schemas {
        &schemas.output
    } else {
        &schemas.short_output
    };
    let only_reads = tool.effect.only_reads();
    let annotations = ToolAnnotations::new()
        .read_only(only_reads)
        .destructive(!only_reads)
        .idempotent(only_reads)
        .open_world(tool.effect.reaches_1c());
    Tool::new(
        tool.name.clone(),
        schemas.description.clone(),
        schemas.input.clone(),
    )
    .with_raw_output_schema(output.clone())
    .with_annotations(annotations)
}

fn tool_result(done: Result<Reply>, toolbox: &Toolbox) -> CallToolResult {
    match done {
        Ok(mut reply) => {
            name_tools_in_reply(&mut reply, toolbox);
            let mut result = CallToolResult::success(vec![ContentBlock::text(reply.text)]);
            result.structured_content = Some(reply.structure);
            result
        }
        Err(mut failure) => {
            failure.message = name_tools(&failure.message, toolbox);
            let mut result = CallToolResult::error(vec![ContentBlock::text(failure.to_text())]);
            result.structured_content = Some(json!(Failed { error: &failure }));
            result
        }
    }
}

fn protocol_error(failure: Failure) -> ErrorData {
    let data = Some(json!(failure));
    match failure.code {
        Code::NotFound => ErrorData::resource_not_found(failure.message, data),
        Code::InvalidArgument | Code::Ambiguous | Code::Refused => {
            ErrorData::invalid_params(failure.message, data)
        }
        _ => ErrorData::internal_error(failure.message, data),
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder()
            .enable_tools()
            .enable_tool_list_changed()
            .enable_resources()
            .enable_prompts()
            .build();
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("onecarta", env!("CARGO_PKG_VERSION")))
            .with_instructions(guidance::INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Response<ListToolsResult> {
        let shown = self
            .toolbox
            .shown(&self.state.offer, &self.client(&context));
        let tools = shown
            .into_iter()
            .map(|tool| definition(tool, &self.state))
            .collect();
        Ok(ListToolsResult::with_all_items(tools)
            .with_ttl_ms(0)
            .with_cache_scope(CacheScope::Private))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: Context,
    ) -> Response<CallToolResponse> {
        let started = Instant::now();
        let client = self.client(&context);
        let offer = &self.state.offer;
        let name = &request.name;
        let Some(tool) = self.toolbox.named(name) else {
            let shown = self.toolbox.shown(offer, &client);
            let names: Vec<_> = shown.iter().map(|tool| tool.name.as_str()).collect();
            let message = format!("there is no tool {name}; there are {}", names.join(", "));
            return Err(ErrorData::invalid_params(message, None));
        };
        let shown_before = offer.view(&client).shown;
        let done = self
            .run_tool(
                tool.clone(),
                request.arguments.unwrap_or_default(),
                &context,
            )
            .await;
        let error = done.as_ref().err().map(|failure| failure.code);
        self.state
            .log
            .call(name, &client.account, started.elapsed(), error);
        if offer.view(&client).shown != shown_before {
            self.announce_tool_change(client, &context).await;
        }
        Ok(tool_result(done, &self.toolbox).into())
    }

    fn accepted_subscription_filter(
        &self,
        requested: &SubscriptionFilter,
    ) -> Option<SubscriptionFilter> {
        Some(requested.supported_by(&self.get_info().capabilities))
    }

    async fn listen(&self, context: SubscriptionContext) -> Response<()> {
        let client = self.client(context.request_context());
        let mut changes = self.tool_changes.subscribe();
        loop {
            let change = tokio::select! {
                () = context.cancelled() => return Ok(()),
                change = changes.recv() => change,
            };
            // Changes that were missed may have been this client's.
            let is_anothers = change.is_ok_and(|changed| !changed.shares_choices_with(&client));
            if !is_anothers {
                let _ = context.sink().notify_tool_list_changed().await;
            }
        }
    }

    async fn list_resources(
        &self,
        request: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Response<ListResourcesResult> {
        let mut first = 0;
        if let Some(cursor) = request.and_then(|request| request.cursor) {
            let message = "this cursor was not given by the server; list from the start";
            first = cursor
                .parse()
                .map_err(|_| ErrorData::invalid_params(message, None))?;
        }
        let mut page = resources::Page::default();
        // Clients list resources as they connect, and must not be held up by a first build.
        if self.has_resources(&context) && !self.state.library.is_in_first_build() {
            let list = move |call: ToolCall| call.read(|snapshot| resources::list(snapshot, first));
            match self.run(&context, list).await {
                Ok(listed) => page = listed,
                Err(failure) if failure.code == Code::NoSnapshot => {}
                Err(failure) => return Err(protocol_error(failure)),
            }
        }
        let listed = page
            .listed
            .into_iter()
            .map(|one| Resource::new(one.uri, one.name).with_mime_type(JSON));
        let mut result = ListResourcesResult::with_all_items(listed.collect());
        result.next_cursor = page.next.map(|next| next.to_string());
        Ok(result.with_ttl_ms(0).with_cache_scope(CacheScope::Private))
    }

    async fn list_resource_templates(
        &self,
        _: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Response<ListResourceTemplatesResult> {
        let mut templates = Vec::new();
        if self.has_resources(&context) {
            for resources::Template {
                uri_start,
                name,
                description,
            } in resources::TEMPLATES
            {
                let template = ResourceTemplate::new(format!("{uri_start}{{name}}"), name);
                templates.push(template.with_description(description).with_mime_type(JSON));
            }
        }
        Ok(ListResourceTemplatesResult::with_all_items(templates)
            .with_ttl_ms(0)
            .with_cache_scope(CacheScope::Private))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: Context,
    ) -> Response<ReadResourceResponse> {
        let uri = request.uri.clone();
        let is_tree = request.uri.starts_with(tree::URI_START);
        let group = if is_tree {
            Group::UiSnapshots
        } else {
            Group::Index
        };
        if !self.state.offer.can_call(&self.client(&context), group) {
            return Err(protocol_error(Failure::new(
                Code::Refused,
                format!("this resource belongs to the group {group}, which is off"),
            )));
        }
        let read = move |call: ToolCall| {
            if is_tree {
                call.shelf("").text(&uri, "")
            } else {
                call.read(|snapshot| resources::read(snapshot, &uri))
            }
        };
        let read = self.run(&context, read).await;
        let text = read.map_err(|failure| ErrorData {
            data: Some(json!({"uri": request.uri, "suggestions": failure.suggestions})),
            ..protocol_error(failure)
        })?;
        let contents = vec![ResourceContents::text(text, request.uri).with_mime_type(JSON)];
        Ok(ReadResourceResult::new(contents)
            .with_ttl_ms(0)
            .with_cache_scope(CacheScope::Private)
            .into())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Response<ListPromptsResult> {
        let prompts = guidance::PROMPTS.iter().map(|prompt| {
            let argument = prompt.argument.map(|(name, text)| {
                vec![
                    PromptArgument::new(name)
                        .with_description(text)
                        .with_required(true),
                ]
            });
            Prompt::new(prompt.name, Some(prompt.description), argument)
        });
        Ok(ListPromptsResult::with_all_items(prompts.collect())
            .with_ttl_ms(0)
            .with_cache_scope(CacheScope::Public))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: Context,
    ) -> Response<GetPromptResponse> {
        let prompt = guidance::Prompt::named(&request.name).map_err(protocol_error)?;
        let text = prompt
            .text(&request.arguments.unwrap_or_default())
            .map_err(protocol_error)?;
        Ok(
            GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)])
                .with_description(prompt.description)
                .into(),
        )
    }
}
