//! The bridge's own thread: it admits managers and moves their messages.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use subtle::ConstantTimeEq;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::server::{
    Callback, ErrorResponse, Request, Response,
};
use tokio_tungstenite::tungstenite::http::StatusCode;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::line::{Answer, Hello, Line, Link, PROTOCOL};
use crate::seam::Fault;

/// The manager sends a message as one frame, however large.
const MAX_MESSAGE_BYTES: usize = 256 << 20;
const GREETING: Duration = Duration::from_secs(30);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

type Socket = WebSocketStream<TcpStream>;

pub fn start(socket: std::net::TcpListener, path: String, line: Arc<Line>) -> io::Result<()> {
    socket.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let listener = {
        let _inside = runtime.enter();
        TcpListener::from_std(socket)?
    };
    let accept = async move {
        loop {
            tokio::select! {
                () = line.closing.notified() => return,
                accepted = listener.accept() => match accepted {
                    Ok((stream, _)) => drop(tokio::spawn(serve(stream, path.clone(), line.clone()))),
                    Err(_) => tokio::time::sleep(ACCEPT_RETRY).await,
                },
            }
        }
    };
    std::thread::Builder::new()
        .name("bridge".to_owned())
        .spawn(move || runtime.block_on(accept))
        .map(drop)
}

struct SecretPath(String);

impl Callback for SecretPath {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        if request
            .uri()
            .path()
            .as_bytes()
            .ct_eq(self.0.as_bytes())
            .into()
        {
            return Ok(response);
        }
        let mut refusal = ErrorResponse::new(None);
        *refusal.status_mut() = StatusCode::NOT_FOUND;
        Err(refusal)
    }
}

/// No pings are sent, since a manager inside a long call may not answer them. `None` once the
/// connection is over.
async fn receive(socket: &mut Socket) -> Option<String> {
    loop {
        let text = match socket.next().await?.ok()? {
            Message::Text(text) => text.as_str().to_owned(),
            Message::Binary(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
            _ => continue,
        };
        return Some(
            text.strip_prefix('\u{feff}')
                .map(str::to_owned)
                .unwrap_or(text),
        );
    }
}

async fn greet(stream: TcpStream, path: String) -> Option<(Socket, String)> {
    stream.set_nodelay(true).ok()?;
    let limits = WebSocketConfig::default()
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let mut socket =
        tokio_tungstenite::accept_hdr_async_with_config(stream, SecretPath(path), Some(limits))
            .await
            .ok()?;
    let hello = receive(&mut socket).await?;
    Some((socket, hello))
}

async fn serve(stream: TcpStream, path: String, line: Arc<Line>) {
    let Ok(Some((mut socket, hello))) = tokio::time::timeout(GREETING, greet(stream, path)).await
    else {
        return;
    };
    let peer = match serde_json::from_str(&hello) {
        Ok(Hello {
            protocol: PROTOCOL,
            peer,
        }) => peer,
        other => {
            let theirs = other.map_or("another protocol".to_owned(), |hello| {
                format!("protocol {}", hello.protocol)
            });
            let refusal = format!(
                "the one that called speaks {theirs}, not {PROTOCOL}; load this release's manager \
                 configuration"
            );
            return line.change(|state| state.refusal = Some(refusal));
        }
    };
    // An earlier link is left open and unused, since closing it would make its manager call again.
    let (outbox, mut questions) = mpsc::unbounded_channel();
    let number = line.change(|state| {
        state.links += 1;
        state.link = Some(Link {
            number: state.links,
            peer,
            outbox,
            pending: None,
        });
        state.refusal = None;
        state.links
    });
    loop {
        tokio::select! {
            Some(text) = questions.recv() => if socket.send(Message::text(text)).await.is_err() {
                break;
            },
            text = receive(&mut socket) => match text {
                Some(text) => deliver(&line, number, &text),
                None => break,
            },
        }
    }
    line.change(|state| state.link.take_if(|link| link.number == number));
}

fn deliver(line: &Line, number: u64, text: &str) {
    let (id, outcomes) = match serde_json::from_str(text) {
        Ok(Answer {
            id,
            outcomes,
            error,
        }) => (
            id,
            outcomes.ok_or_else(|| Fault::Garbled(error.unwrap_or_default())),
        ),
        Err(error) => (None, Err(Fault::Garbled(error.to_string()))),
    };
    line.change(|state| {
        let link = state.link.as_mut().filter(|link| link.number == number);
        if let Some(pending) = link.and_then(|link| {
            link.pending
                .take_if(|pending| id.is_none_or(|id| id == *pending))
        }) {
            state.answer = Some((pending, outcomes));
        }
    });
}
