//! Messages on a stream: a `Content-Length` header, a blank line, and JSON.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

const MOST_HEADER_BYTES: u64 = 1 << 10;
const MOST_BODY_BYTES: usize = 16 << 20;

/// `None` at the end of the stream.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = String::new();
        if input
            .by_ref()
            .take(MOST_HEADER_BYTES)
            .read_line(&mut line)?
            == 0
        {
            return Ok(None);
        }
        match (line.trim().split_once(':'), length) {
            (Some((name, value)), _) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse().ok()
            }
            (Some(_), _) => {}
            (None, Some(length @ ..=MOST_BODY_BYTES)) => {
                let mut body = vec![0; length];
                input.read_exact(&mut body)?;
                return Ok(Some(body));
            }
            (None, _) => {
                return Err(io::Error::other(
                    "a message needs a Content-Length of up to 16 MiB; this command is for an editor to run",
                ));
            }
        }
    }
}

pub fn write(output: &mut dyn Write, message: &Value) -> io::Result<()> {
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
