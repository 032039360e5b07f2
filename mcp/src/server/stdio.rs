//! The stdio transport.

use onecarta_query::{Code, Failure, Result};
use rmcp::model::{ClientRequest, ErrorData, GetMeta, JsonRpcMessage};
use rmcp::service::{RxJsonRpcMessage, ServerInitializeError, TxJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::{AsyncRwTransport, DEFAULT_MAX_LINE_LENGTH};
use rmcp::{RoleServer, ServiceExt};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinHandle;

use super::handler::Handler;
use super::json_lines;
use crate::console::stop_signal;

/// Drops the notifications and responses that come before the client's first real request. rmcp
/// would end the session on one. Answers a line that is not JSON with a parse error.
struct TolerantTransport<T> {
    transport: T,
    has_started: bool,
    unparsed_lines: UnboundedReceiver<String>,
    /// The answer to such a line. It is a task, since rmcp may drop a call of `receive` at any
    /// await.
    answering: Option<JoinHandle<()>>,
}

impl<T: Transport<RoleServer>> TolerantTransport<T> {
    async fn next_message(&mut self) -> Option<RxJsonRpcMessage<RoleServer>> {
        loop {
            if let Some(answering) = &mut self.answering {
                let _ = answering.await;
                self.answering = None;
            }
            tokio::select! {
                biased;
                Some(cause) = self.unparsed_lines.recv() => {
                    let error = ErrorData::parse_error(format!("this line is not JSON ({cause}); send one message a line"), None);
                    let sending = self.transport.send(TxJsonRpcMessage::<RoleServer>::error(error, None));
                    self.answering = Some(tokio::spawn(async move { drop(sending.await) }));
                }
                message = self.transport.receive() => if message.is_some() || self.unparsed_lines.is_empty() {
                    return message;
                },
            }
        }
    }
}

impl<T: Transport<RoleServer>> Transport<RoleServer> for TolerantTransport<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        message: TxJsonRpcMessage<RoleServer>,
    ) -> impl Future<Output = std::result::Result<(), T::Error>> + Send + 'static {
        self.transport.send(message)
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleServer>> {
        loop {
            let message = self.next_message().await?;
            match &message {
                _ if self.has_started => {}
                JsonRpcMessage::Request(asked) => {
                    self.has_started = match &asked.request {
                        ClientRequest::InitializeRequest(_) => true,
                        ClientRequest::PingRequest(_) | ClientRequest::DiscoverRequest(_) => false,
                        other => other.get_meta().protocol_version().is_some(),
                    }
                }
                _ => continue,
            }
            return Some(message);
        }
    }

    fn close(&mut self) -> impl Future<Output = std::result::Result<(), T::Error>> + Send {
        self.transport.close()
    }
}

/// A signal ends it as the end of its input does, so that no client is left running.
pub async fn serve(handler: Handler) -> Result<()> {
    let stopped = stop_signal()?;
    tokio::select! {
        served = converse(handler) => served,
        () = stopped => Ok(()),
    }
}

async fn converse(handler: Handler) -> Result<()> {
    let (input, output) = rmcp::transport::io::stdio_pipes();
    let failed = |error: String| {
        Failure::new(
            Code::InvalidArgument,
            format!("the MCP session failed: {error}"),
        )
    };
    let (input, unparsed_lines) = json_lines::watch(input, DEFAULT_MAX_LINE_LENGTH);
    let transport = AsyncRwTransport::new_server(input, output);
    match handler
        .serve(TolerantTransport {
            transport,
            has_started: false,
            unparsed_lines,
            answering: None,
        })
        .await
    {
        Ok(running) => running
            .waiting()
            .await
            .map(drop)
            .map_err(|error| failed(error.to_string())),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(failed(error.to_string())),
    }
}
