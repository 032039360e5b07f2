//! Noticing the lines of the input that are not JSON. The protocol's library drops them in silence,
//! and the client would wait for ever.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use serde::de::IgnoredAny;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

/// Passes its input on unchanged.
pub struct Watched<R> {
    input: R,
    line: Vec<u8>,
    longest_line: usize,
    faults: UnboundedSender<String>,
}

/// The receiver gets the parser's message for each line that is not JSON. The reader itself answers
/// one over `longest_line`.
pub fn watch<R>(input: R, longest_line: usize) -> (Watched<R>, UnboundedReceiver<String>) {
    let (faults, received) = unbounded_channel();
    (
        Watched {
            input,
            line: Vec::new(),
            longest_line,
            faults,
        },
        received,
    )
}

impl<R> Watched<R> {
    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        let text = line
            .strip_prefix(b"\xef\xbb\xbf")
            .unwrap_or(&line)
            .trim_ascii();
        if text.is_empty() || line.len() > self.longest_line {
            return;
        }
        let fault = match std::str::from_utf8(text) {
            Ok(text) => serde_json::from_str::<IgnoredAny>(text)
                .err()
                .map(|error| error.to_string()),
            Err(_) => Some("it is not UTF-8".to_owned()),
        };
        if let Some(fault) = fault {
            let _ = self.faults.send(fault);
        }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Watched<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let start = buffer.filled().len();
        ready!(Pin::new(&mut self.input).poll_read(context, buffer))?;
        for part in buffer.filled()[start..].split_inclusive(|byte| *byte == b'\n') {
            if self.line.len() <= self.longest_line {
                self.line.extend_from_slice(part);
            }
            if part.ends_with(b"\n") {
                self.end_line();
            }
        }
        Poll::Ready(Ok(()))
    }
}
