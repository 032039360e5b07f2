//! As little of HTTP as it takes: one request on each connection, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use crate::script::Done;

/// The second word of the first line, and the body.
pub fn read(stream: &TcpStream) -> Done<(String, String)> {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = reader
        .by_ref()
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .collect();
    let length = head.iter().find_map(|line| {
        line.to_lowercase()
            .strip_prefix("content-length:")?
            .trim()
            .parse()
            .ok()
    });
    let mut body = String::new();
    reader.take(length.unwrap_or(0)).read_to_string(&mut body)?;
    Ok((
        head.first()
            .and_then(|line| line.split(' ').nth(1))
            .ok_or("no request")?
            .to_owned(),
        body,
    ))
}

pub fn write(mut stream: &TcpStream, first_line: &str, body: &str) -> Done {
    Ok(stream.write_all(
        format!(
            "{first_line}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .as_bytes(),
    )?)
}

/// Gives the answer's body.
pub fn post(url: &str, route: &str, body: &str) -> Done<String> {
    let port = url
        .strip_prefix("http://127.0.0.1:")
        .ok_or("a stand-in calls only 127.0.0.1")?;
    let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port.parse()?))?;
    write(&stream, &format!("POST /stand-in/{route} HTTP/1.1"), body)?;
    Ok(read(&stream)?.1)
}
