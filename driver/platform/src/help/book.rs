//! One book of the syntax help: its contents and its pages.

use std::io::{self, Cursor, Read};
use std::path::Path;

use onecarta_indexer::read::html_text;
use zip::ZipArchive;

use super::container::document;

/// The largest real book has about 40 MB.
const MAX_BOOK_BYTES: u64 = 512 << 20;
const MAX_CONTENTS_BYTES: u64 = 64 << 20;
const MAX_PAGE_BYTES: u64 = 4 << 20;

type Archive = ZipArchive<Cursor<Vec<u8>>>;

pub struct Book {
    pub topics: Vec<Topic>,
    pages: Archive,
}

/// An entry of the contents.
pub struct Topic {
    /// One for each language.
    pub titles: Vec<String>,
    pub page: String,
}

impl Book {
    pub fn open(path: &Path) -> io::Result<Book> {
        if path.metadata()?.len() > MAX_BOOK_BYTES {
            return Err(io::Error::other("it is too large for a book"));
        }
        let file = std::fs::read(path)?;
        let archive = |name| -> io::Result<Archive> {
            let missing = || io::Error::other(format!("it is cut off or has no {name}"));
            Ok(ZipArchive::new(Cursor::new(
                document(&file, name).ok_or_else(missing)?,
            ))?)
        };
        let contents = text(archive("PackBlock")?.by_index(0)?, MAX_CONTENTS_BYTES)?;
        Ok(Book {
            topics: topics(&contents),
            pages: archive("FileStorage")?,
        })
    }

    pub fn page_text(&mut self, path: &str) -> io::Result<String> {
        let page = self.pages.by_name(path.trim_start_matches('/'))?;
        Ok(html_text(&text(page, MAX_PAGE_BYTES)?))
    }
}

fn text(packed: impl Read, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    packed.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// An entry ends with `{…{"ru","Массив"},{"en","Array"}},"/objects/Array.html"}`. Only its strings
/// matter, and what stands before each tells a language from a title, and both from a page.
fn topics(contents: &str) -> Vec<Topic> {
    let mut topics = Vec::new();
    let mut titles: Vec<String> = Vec::new();
    let mut parts = contents.split('"').peekable();
    while let (Some(before), Some(start)) = (parts.next(), parts.next()) {
        let mut string = start.to_owned();
        // A quote inside a string is doubled.
        while parts.next_if(|between| between.is_empty()).is_some() {
            string.extend(["\"", parts.next().unwrap_or_default()]);
        }
        match before.trim() {
            "," => titles.push(string),
            before if before.ends_with('{') => {}
            _ => topics.push(Topic {
                titles: std::mem::take(&mut titles),
                page: string,
            }),
        }
    }
    topics.retain(|topic| !topic.page.is_empty());
    topics
}
