//! A long answer in pages, each of the same type as the whole.
//!
//! The entries of all of an answer's lists are numbered in one sequence. An entry that is large
//! itself, such as a table with its fields, may be split: it is then on each page that has a part
//! of it.

mod answers;

use schemars::JsonSchema;
use serde::Serialize;

use crate::note::Recalled;
use crate::view::Typing;
pub(crate) use crate::view::bytes;
use crate::{Answer, Code, Failure, Result};

/// A page is full at this many bytes of JSON. With its last entry, that is at most about 4,000
/// tokens in Russian or English.
pub const PAGE_BYTES: usize = 10_500;
const SPLIT_BYTES: usize = 1_800;
/// The two quotes and the comma that `bytes` counts for a text, and that its parts do not repeat.
const BYTES_AROUND_TEXT: usize = 3;
const TYPES_IN_A_PAGE: usize = 8;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Page<T> {
    #[serde(flatten)]
    pub answer: Answer<T>,
    /// Absent if this is the whole answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<Position>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Position {
    pub offset: usize,
    /// The entries of all pages.
    pub total: usize,
    /// Absent on the last page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<usize>,
    pub message: String,
}

pub trait Paged: Serialize {
    /// Passes each of its lists and long texts through `pager`.
    fn cut(&mut self, pager: &mut Pager);

    /// Shortens the lists of types that it only mentions.
    fn abridge(&mut self) {}
}

pub struct Pager {
    offset: usize,
    /// The number of the next entry.
    position: usize,
    kept: usize,
    bytes: usize,
    /// The first entry that did not fit.
    next: Option<usize>,
}

impl Pager {
    /// Counts the next entry, and tells whether it is on this page.
    fn take_next(&mut self) -> bool {
        if self.bytes >= PAGE_BYTES {
            self.next.get_or_insert(self.position);
        }
        self.position += 1;
        let is_admitted = self.position > self.offset && self.next.is_none();
        self.kept += usize::from(is_admitted);
        is_admitted
    }

    fn list<T: Paged>(&mut self, list: &mut Vec<T>) {
        list.retain_mut(|entry| {
            entry.abridge();
            let kept_before = self.kept;
            let bytes_before = self.bytes;
            let mut size = bytes(entry);
            self.take_next();
            if size > SPLIT_BYTES {
                entry.cut(self);
                size = bytes(entry);
            }
            // A split entry is also on the pages that have only some of its parts.
            let is_on_page = self.kept > kept_before;
            self.bytes = if is_on_page {
                bytes_before + size
            } else {
                bytes_before
            };
            is_on_page
        });
    }

    /// Keeps those of `list` that are on this page. A large entry that does not fit starts the next
    /// one.
    pub fn whole_entries<T: Serialize>(&mut self, list: &mut Vec<T>) {
        list.retain(|entry| {
            let size = bytes(entry);
            if self.kept > 0 && self.bytes + size > PAGE_BYTES + SPLIT_BYTES {
                self.next.get_or_insert(self.position);
            }
            let is_admitted = self.take_next();
            self.bytes += if is_admitted { size } else { 0 };
            is_admitted
        });
    }

    /// The notes come whole with the first page, and take from its room.
    fn first_only(&mut self, memory: &mut Recalled) {
        if self.offset > 0 {
            *memory = Recalled::default();
        } else if !memory.is_empty() {
            self.bytes += bytes(memory);
        }
    }

    /// By lines, and a very long line in parts.
    fn text(&mut self, text: &mut String) {
        let mut kept = String::new();
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let longest = rest.floor_char_boundary(SPLIT_BYTES / 4);
            let end = rest[..longest].find('\n').map_or(longest, |end| end + 1);
            let part = &rest[..end];
            rest = &rest[end..];
            if self.take_next() {
                self.bytes += bytes(&part) - BYTES_AROUND_TEXT;
                kept.push_str(part);
            }
        }
        *text = kept;
    }

    fn optional_text(&mut self, text: &mut Option<String>) {
        if let Some(text) = text {
            self.text(text);
        }
        text.take_if(|text| text.is_empty());
    }
}

impl Paged for String {
    fn cut(&mut self, pager: &mut Pager) {
        pager.text(self);
    }
}

impl Typing {
    fn shorten(&mut self) {
        if self.types.len() > TYPES_IN_A_PAGE {
            self.more_types = Some(self.types.len() - TYPES_IN_A_PAGE);
        }
        self.types.truncate(TYPES_IN_A_PAGE);
        if self.declared.len() > TYPES_IN_A_PAGE {
            self.declared.clear();
        }
    }
}

impl<T: Paged> Answer<T> {
    /// The page that starts at the entry `offset`.
    pub fn page(mut self, offset: usize) -> Result<Page<T>> {
        if offset == 0 && bytes(&self) <= PAGE_BYTES + SPLIT_BYTES / 2 {
            return Ok(Page {
                answer: self,
                page: None,
            });
        }
        let mut pager = Pager {
            offset,
            position: 0,
            kept: 0,
            bytes: 0,
            next: None,
        };
        self.result.cut(&mut pager);
        let total = pager.position;
        if offset > 0 && offset >= total {
            return Err(Failure::new(
                Code::InvalidArgument,
                format!("offset {offset} is past the end: this answer has {total} entries"),
            ));
        }
        let rest = pager
            .next
            .map_or("This is the last page.".to_owned(), |next| {
                format!("For the rest, repeat the call with offset: {next}.")
            });
        let message = format!(
            "Entries {} to {} of {total}. {rest}",
            offset + 1,
            pager.next.unwrap_or(total)
        );
        Ok(Page {
            answer: self,
            page: Some(Position {
                offset,
                total,
                next_offset: pager.next,
                message,
            }),
        })
    }
}
