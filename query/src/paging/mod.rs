//! A long answer in pages, each of the same type as the whole.
//!
//! The entries of all of an answer's lists are numbered in one sequence. An entry that is large
//! itself, such as a table with its fields, may be split: it is then on each page that has a part
//! of it.

mod answers;

use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use crate::view::bytes;
use crate::view::{Typing, is_within};
use crate::{Answer, Code, Failure, Result};

/// A page is full at this many bytes of JSON. With its last entry, that is at most about 4,000
/// tokens in Russian or English.
pub const PAGE_BYTES: usize = 10_500;
const SPLIT_BYTES: usize = 1_800;
/// The two quotes and the comma that `bytes` counts for a text, and that its parts do not repeat.
const BYTES_AROUND_TEXT: usize = 3;
/// The first page leaves this much room for the overview.
const OVERVIEW_BYTES: usize = 1_400;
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
    /// On the first page: what all the pages hold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<Section>,
}

impl Position {
    pub fn new(offset: usize, next_offset: Option<usize>, total: usize) -> Position {
        let rest = match next_offset {
            Some(next) => format!("For the rest, repeat the call with offset: {next}."),
            None => "This is the last page.".to_owned(),
        };
        let last = next_offset.unwrap_or(total);
        Position {
            offset,
            total,
            next_offset,
            message: format!("Entries {} to {last} of {total}. {rest}", offset + 1),
            sections: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Section {
    pub name: String,
    /// Its entries, or a text's lines.
    pub count: usize,
    /// The arguments to add to the call in order to get it.
    pub ask: String,
}

pub trait Paged: Serialize {
    /// Passes each of its lists and long texts through `pager`.
    fn cut(&mut self, pager: &mut Pager);

    /// Shortens the lists of types that it only mentions.
    fn abridge(&mut self) {}

    /// The arguments that ask for just this section, if there are any.
    fn arguments_for(&self, _section: &str) -> Option<String> {
        None
    }
}

pub struct Pager {
    offset: usize,
    /// The number of the next entry.
    position: usize,
    kept: usize,
    bytes: usize,
    /// The first entry that did not fit.
    next: Option<usize>,
    /// How many split entries are around the next one.
    depth: usize,
    sections: Vec<Section>,
}

impl Pager {
    /// Notes that a section starts at the next entry. A list inside an entry is no section.
    fn begin_section(&mut self, name: &str, count: usize) {
        if self.depth > 0 || count == 0 {
            return;
        }
        match self.sections.iter_mut().find(|known| known.name == name) {
            Some(known) => known.count += count,
            None => self.sections.push(Section {
                name: name.to_owned(),
                count,
                ask: format!("offset: {}", self.position),
            }),
        }
    }

    fn section<T: Paged>(&mut self, name: &str, list: &mut Vec<T>) {
        self.begin_section(name, list.len());
        self.list(list);
    }

    /// A section for each run of entries that `name_of` calls the same.
    fn runs<T: Paged>(&mut self, list: &mut Vec<T>, name_of: impl Fn(&T) -> String) {
        for mut run in split_runs(list, &name_of) {
            self.section(&name_of(&run[0]), &mut run);
            list.append(&mut run);
        }
    }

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
                self.depth += 1;
                entry.cut(self);
                self.depth -= 1;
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

    /// It comes whole with the first page, and takes from its room.
    fn first_only<T: Default + Serialize>(&mut self, part: &mut T) {
        if self.offset > 0 {
            *part = T::default();
        } else {
            self.bytes += bytes(part);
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

/// Empties `list` into its runs of entries with equal keys.
fn split_runs<T, K: PartialEq>(list: &mut Vec<T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut runs: Vec<Vec<T>> = Vec::new();
    for entry in list.drain(..) {
        match runs.last_mut() {
            Some(run) if key(&run[0]) == key(&entry) => run.push(entry),
            _ => runs.push(vec![entry]),
        }
    }
    runs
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
        if offset == 0 && is_within(&self, PAGE_BYTES + SPLIT_BYTES / 2) {
            return Ok(Page {
                answer: self,
                page: None,
            });
        }
        let mut pager = Pager {
            offset,
            position: 0,
            kept: 0,
            bytes: if offset == 0 { OVERVIEW_BYTES } else { 0 },
            next: None,
            depth: 0,
            sections: Vec::new(),
        };
        self.result.cut(&mut pager);
        let total = pager.position;
        if offset > 0 && offset >= total {
            return Err(Failure::new(
                Code::InvalidArgument,
                format!("offset {offset} is past the end: this answer has {total} entries"),
            ));
        }
        let mut sections = pager.sections;
        if offset > 0 {
            sections.clear();
        }
        for section in &mut sections {
            if let Some(arguments) = self.result.arguments_for(&section.name) {
                section.ask = arguments;
            }
        }
        Ok(Page {
            answer: self,
            page: Some(Position {
                sections,
                ..Position::new(offset, pager.next, total)
            }),
        })
    }
}
