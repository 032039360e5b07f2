//! MCP requests into the server's own calls. This and the transports are all that knows rmcp.

use std::sync::Arc;
use std::time::{Duration, Instant};

use onecarta_driver::tree;
use onecarta_query::{Code, Failure, Result};
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams, GetPromptResponse,
    GetPromptResult, Implementation, ListPromptsResult, ListResourceTemplatesResult, ListResourcesResult, ListToolsResult,
    PaginatedRequestParams, ProgressNotificationParam, Prompt, PromptArgument, PromptMessage, ProtocolVersion,
    ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult, Resource, ResourceContents, ResourceTemplate, Role,
    ServerCapabilities, ServerConfig, SubscriptionFilter, Tool, ToolAnnotations,
};
use rmcp::service::{RequestContext, SubscriptionContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::json;

use super::groups::Client;
use super::tool::{Call, Reply};
use super::work::Work;
use super::{Server, guidance, resources};
use crate::output::Failed;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
const JSON: &str = "application/json";

type Context = RequestContext<RoleServer>;
type Response<T> = std::result::Result<T, ErrorData>;

#[derive(Clone)]
pub struct Handler(pub Arc<Server>);

/// Stops the work if its request is dropped, as when the client leaves.
struct CancelOnDrop(Arc<Work>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Handler {
    /// Over HTTP, the one that the token check found.
    fn client(&self, context: &Context) -> Client {
        let over_http =
            context.extensions.get::<axum::http::request::Parts>().and_then(|request| request.extensions.get::<Client>());
        over_http.cloned().unwrap_or_else(|| self.0.local_client.clone())
    }

    /// Runs `work` on a thread of its own, with progress and cancellation. A panic there costs only this request.
    async fn run<T: Send + 'static>(
        &self,
        context: &Context,
        work: impl FnOnce(Call) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let call = Call::new(self.0.clone(), self.client(context));
        let (guard, token, mut reported) = (CancelOnDrop(call.work.clone()), context.meta.get_progress_token(), 0);
        let mut running = tokio::task::spawn_blocking(move || work(call));
        loop {
            tokio::select! {
                done = &mut running => return done.unwrap_or_else(|_| Err(super::crashed())),
                () = context.ct.cancelled() => return Err(onecarta_indexer::Error::Cancelled.into()),
                () = tokio::time::sleep(PROGRESS_INTERVAL), if token.is_some() => {}
            }
            if let Some((token, step)) = token.clone().zip(guard.0.headway()).filter(|(_, step)| step.done > reported) {
                reported = step.done;
                let progress = ProgressNotificationParam::new(token, step.done as f64)
                    .with_total(step.total as f64)
                    .with_message(step.message);
                // A client that is gone is noticed by the cancellation.
                let _ = context.peer.notify_progress(progress).await;
            }
        }
    }

    fn has_resources(&self, context: &Context) -> bool {
        self.0.offer.view(&self.client(context)).callable.contains("index")
    }
}

fn protocol_error(failure: Failure) -> ErrorData {
    let data = Some(json!(failure));
    match failure.code {
        Code::NotFound => ErrorData::resource_not_found(failure.message, data),
        Code::InvalidArgument | Code::Ambiguous | Code::Refused => ErrorData::invalid_params(failure.message, data),
        _ => ErrorData::internal_error(failure.message, data),
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        let capabilities =
            ServerCapabilities::builder().enable_tools().enable_tool_list_changed().enable_resources().enable_prompts().build();
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("onecarta", env!("CARGO_PKG_VERSION")))
            .with_instructions(guidance::INSTRUCTIONS)
    }

    async fn list_tools(&self, _: Option<PaginatedRequestParams>, context: Context) -> Response<ListToolsResult> {
        let tools = self.0.shown(&self.client(&context)).map(|tool| {
            let (schemas, is_read) = (tool.schemas(), tool.risk.is_read());
            let annotations = ToolAnnotations::new()
                .read_only(is_read)
                .destructive(!is_read)
                .idempotent(is_read)
                .open_world(tool.risk.is_live());
            Tool::new(tool.name.clone(), schemas.description.clone(), schemas.input.clone())
                .with_raw_output_schema(schemas.output.clone())
                .with_annotations(annotations)
        });
        Ok(ListToolsResult::with_all_items(tools.collect()).with_ttl_ms(0).with_cache_scope(CacheScope::Private))
    }

    async fn call_tool(&self, request: CallToolRequestParams, context: Context) -> Response<CallToolResponse> {
        let (name, client, started) = (request.name.to_string(), self.client(&context), Instant::now());
        let Some(position) = self.0.tools.iter().position(|tool| tool.name == name) else {
            let names = self.0.shown(&client).map(|tool| tool.name.as_str()).collect::<Vec<_>>().join(", ");
            return Err(ErrorData::invalid_params(format!("there is no tool {name}; there are {names}"), None));
        };
        let shown = self.0.offer.view(&client).shown;
        // Taken here, in the order of arrival, and without holding a thread.
        let queue = self.0.queue_of(&self.0.tools[position], request.arguments.as_ref(), &client);
        let turn = match queue {
            Some(queue) => context.ct.run_until_cancelled(queue.lock_owned()).await,
            None => None,
        };
        let is_cancelled = context.ct.is_cancelled();
        let done = self
            .run(&context, move |call| {
                let _turn = turn;
                if is_cancelled {
                    return Err(onecarta_indexer::Error::Cancelled.into());
                }
                let server = call.server.clone();
                server.check_callable(&server.tools[position], &call.client)?;
                server.tools[position].call(request.arguments.unwrap_or_default(), call)
            })
            .await;
        self.0.log.call(&name, &client.account, started.elapsed(), done.as_ref().err().map(|failure| failure.code));
        if self.0.offer.view(&client).shown != shown {
            let _ = self.0.tool_changes.send((client.account, client.key));
            if context.protocol_version().is_none_or(|version| version < ProtocolVersion::V_2026_07_28) {
                let _ = context.peer.notify_tool_list_changed().await;
            }
        }
        let (mut result, reply) = match done {
            Ok(reply) => (CallToolResult::success(Vec::new()), reply),
            Err(failure) => (
                CallToolResult::error(Vec::new()),
                Reply { structure: json!(Failed { error: &failure }), ..Reply::new(&failure) },
            ),
        };
        (result.content, result.structured_content) = (vec![ContentBlock::text(reply.text)], Some(reply.structure));
        Ok(result.into())
    }

    fn accepted_subscription_filter(&self, requested: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        Some(requested.supported_by(&self.get_info().capabilities))
    }

    async fn listen(&self, context: SubscriptionContext) -> Response<()> {
        let (client, mut changes) = (self.client(context.request_context()), self.0.tool_changes.subscribe());
        loop {
            tokio::select! {
                () = context.cancelled() => return Ok(()),
                // Changes that were missed may have been this client's.
                change = changes.recv() => if change.map_or(true, |(account, key)| account == client.account && key == client.key) {
                    let _ = context.sink().notify_tool_list_changed().await;
                },
            }
        }
    }

    async fn list_resources(&self, request: Option<PaginatedRequestParams>, context: Context) -> Response<ListResourcesResult> {
        let first = request.and_then(|request| request.cursor).map_or(Ok(0), |cursor| cursor.parse());
        let first =
            first.map_err(|_| ErrorData::invalid_params("this cursor was not given by the server; list from the start", None))?;
        // Clients list resources as they connect, and must not be held up by a first build.
        let is_ready = self.has_resources(&context) && self.0.library.sources.first().is_none_or(|source| source.has_snapshot());
        let listed = if is_ready {
            self.run(&context, move |call| call.read(|snapshot| resources::list(snapshot, first))).await
        } else {
            Ok(Default::default())
        };
        let (listed, next) = listed.or_else(|failure| {
            if failure.code == Code::NoSnapshot { Ok(Default::default()) } else { Err(protocol_error(failure)) }
        })?;
        let listed = listed.into_iter().map(|listed| Resource::new(listed.uri, listed.name).with_mime_type(JSON)).collect();
        let result =
            ListResourcesResult { next_cursor: next.map(|next| next.to_string()), ..ListResourcesResult::with_all_items(listed) };
        Ok(result.with_ttl_ms(0).with_cache_scope(CacheScope::Private))
    }

    async fn list_resource_templates(
        &self,
        _: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Response<ListResourceTemplatesResult> {
        let templates = resources::TEMPLATES.iter().filter(|_| self.has_resources(&context));
        let templates = templates.map(|(start, name, text)| {
            ResourceTemplate::new(format!("{start}{{name}}"), *name).with_description(*text).with_mime_type(JSON)
        });
        Ok(ListResourceTemplatesResult::with_all_items(templates.collect()).with_ttl_ms(0).with_cache_scope(CacheScope::Private))
    }

    async fn read_resource(&self, request: ReadResourceRequestParams, context: Context) -> Response<ReadResourceResponse> {
        let (uri, is_tree) = (request.uri.clone(), request.uri.starts_with(tree::URI_START));
        let group = if is_tree { tree::stored::GROUP } else { "index" };
        if !self.0.offer.view(&self.client(&context)).callable.contains(group) {
            return Err(protocol_error(Failure::new(
                Code::Refused,
                format!("this resource belongs to the group {group}, which is off"),
            )));
        }
        let read = move |call: Call| {
            if is_tree { call.shelf("").text(&uri, "") } else { call.read(|snapshot| resources::read(snapshot, &uri)) }
        };
        let read = self.run(&context, read).await;
        let text = read.map_err(|failure| ErrorData {
            data: Some(json!({"uri": request.uri, "suggestions": failure.suggestions})),
            ..protocol_error(failure)
        })?;
        let contents = vec![ResourceContents::text(text, request.uri).with_mime_type(JSON)];
        Ok(ReadResourceResult::new(contents).with_ttl_ms(0).with_cache_scope(CacheScope::Private).into())
    }

    async fn list_prompts(&self, _: Option<PaginatedRequestParams>, _: Context) -> Response<ListPromptsResult> {
        let prompts = guidance::PROMPTS.iter().map(|prompt| {
            let argument =
                prompt.argument.map(|(name, text)| vec![PromptArgument::new(name).with_description(text).with_required(true)]);
            Prompt::new(prompt.name, Some(prompt.description), argument)
        });
        Ok(ListPromptsResult::with_all_items(prompts.collect()).with_ttl_ms(0).with_cache_scope(CacheScope::Public))
    }

    async fn get_prompt(&self, request: GetPromptRequestParams, _: Context) -> Response<GetPromptResponse> {
        let prompt = guidance::Prompt::named(&request.name).map_err(protocol_error)?;
        let text = prompt.text(&request.arguments.unwrap_or_default()).map_err(protocol_error)?;
        Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]).with_description(prompt.description).into())
    }
}
