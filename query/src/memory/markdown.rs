//! The format of a file of notes. Reading only points into the text, so that an edit can leave
//! every other byte alone.

use std::collections::BTreeMap;
use std::ops::Range;

use time::{Date, Month};
use xxhash_rust::xxh3::xxh3_64;

use super::anchor::Anchor;
use crate::note::{Label, Note, NoteKind, NoteProblem, Occasion};
use crate::view::Source;

const BOM: char = '\u{feff}';

/// A `##` heading and all up to the next one.
pub(super) struct Entry<'t> {
    pub kind: NoteKind,
    pub line: u32,
    pub span: Range<usize>,
    pub title: &'t str,
    pub fields: Vec<Field<'t>>,
    /// Where a further field goes.
    pub fields_end: usize,
    /// The lines that are no field's.
    prose: Vec<&'t str>,
}

pub(super) struct Field<'t> {
    pub label: Label,
    pub line: u32,
    /// Whole lines.
    pub span: Range<usize>,
    /// From the colon on, with the indents of its further lines.
    raw: &'t str,
    indent: usize,
}

#[derive(Default)]
pub(super) struct Parsed<'t> {
    pub entries: Vec<Entry<'t>>,
    pub problems: Vec<NoteProblem>,
    /// The line of the first merge conflict.
    pub conflict: Option<u32>,
}

impl Field<'_> {
    pub fn value(&self) -> String {
        let dedent = |line: &'_ str| {
            line[indent_of(line).min(self.indent + 2)..]
                .trim_end()
                .to_owned()
        };
        self.raw
            .lines()
            .map(dedent)
            .collect::<Vec<_>>()
            .join("\n")
            .trim()
            .to_owned()
    }
}

impl<'t> Entry<'t> {
    pub fn all(&self, label: Label) -> impl Iterator<Item = &Field<'t>> {
        self.fields.iter().filter(move |field| field.label == label)
    }

    pub fn first(&self, label: Label) -> Option<&'t str> {
        self.all(label).next().map(|field| field.raw.trim())
    }

    /// One written by hand needs none, and then has one that lasts as long as its title.
    pub fn id(&self) -> String {
        match self.first(Label::Id).filter(|id| !id.is_empty()) {
            Some(id) => id.to_owned(),
            None => format!(
                "{:08x}",
                xxh3_64([self.kind.name(), self.title].concat().as_bytes()) as u32
            ),
        }
    }

    pub fn date(&self) -> Option<Date> {
        self.first(Label::Date).and_then(date)
    }

    /// Superseded, or a plan that is done: kept, and shown only on request.
    pub fn is_past(&self) -> bool {
        self.first(Label::SupersededBy).is_some()
            || self.kind == NoteKind::Plan && self.first(Label::Closed).is_some()
    }

    /// Sorts the latest last. A journal has its newest entry on top.
    pub fn recency(&self) -> (Option<Date>, i64) {
        (
            self.date(),
            if self.kind == NoteKind::Journal {
                -i64::from(self.line)
            } else {
                i64::from(self.line)
            },
        )
    }

    /// Each with its line.
    pub fn anchors(&self) -> impl Iterator<Item = (Anchor<'t>, u32)> {
        self.all(Label::Anchor)
            .flat_map(|field| Anchor::all_in(field.raw).map(|anchor| (anchor, field.line)))
    }

    /// The author's words besides the title.
    pub fn texts(&self) -> impl Iterator<Item = (Label, &'t str)> {
        let fields = self
            .fields
            .iter()
            .filter(|field| field.label.is_prose())
            .map(|field| (field.label, field.raw));
        fields.chain(self.prose.iter().map(|line| (Label::Details, *line)))
    }

    pub fn note(&self) -> Note {
        let mut parts = BTreeMap::<Label, String>::new();
        let prose = self
            .prose
            .iter()
            .map(|line| line.trim_end())
            .collect::<Vec<_>>()
            .join("\n")
            .trim()
            .to_owned();
        let values = self
            .fields
            .iter()
            .filter(|field| field.label > Label::Anchor)
            .map(|field| (field.label, field.value()));
        for (label, value) in values
            .chain([(Label::Details, prose)])
            .filter(|(_, value)| !value.is_empty())
        {
            parts
                .entry(label)
                .and_modify(|known| *known = format!("{known}\n{value}"))
                .or_insert(value);
        }
        Note {
            id: self.id(),
            kind: self.kind,
            title: self.title.to_owned(),
            date: self.date().map(|date| date.to_string()),
            anchors: self
                .anchors()
                .map(|(anchor, _)| anchor.name.to_owned())
                .collect(),
            parts,
            stale: Vec::new(),
            cut: false,
            source: Source::at(self.kind.file(), self.line),
        }
    }

    fn fault_of(&self, field: &Field<'_>) -> Option<String> {
        let label = field.label.name();
        let value = field.raw.trim();
        match field.label {
            Label::Id | Label::Date
                if self
                    .all(field.label)
                    .next()
                    .is_some_and(|first| first.line != field.line) =>
            {
                Some(format!(
                    "a second {label} in one note; a new note starts with a `## ` heading"
                ))
            }
            Label::Date if date(value).is_none() => Some(format!(
                "\"{value}\" is not a date; write it like 2026-03-31"
            )),
            Label::Anchor if Anchor::all_in(value).next().is_none() => {
                Some("the anchor has no name; give one".to_owned())
            }
            Label::Before if Occasion::all_in(value).is_none() => {
                Some("Before takes post, delete, or both with a comma".to_owned())
            }
            _ => None,
        }
    }
}

/// As ISO has it, or as Russians write it.
fn date(text: &str) -> Option<Date> {
    let mut parts = text.split(['-', '.']).map(|part| part.parse::<u16>().ok());
    let (first, month, last, None) = (parts.next()??, parts.next()??, parts.next()??, parts.next())
    else {
        return None;
    };
    let (year, day) = if text.contains('.') {
        (last, first)
    } else {
        (first, last)
    };
    let month = Month::try_from(u8::try_from(month).ok()?).ok()?;
    if year < 1000 {
        return None;
    }
    Date::from_calendar_date(year.into(), month, day.try_into().ok()?).ok()
}

fn indent_of(line: &str) -> usize {
    line.bytes()
        .take_while(|byte| matches!(byte, b' ' | b'\t'))
        .count()
}

/// The label of a `- Label: value` line, which may be in bold, and what follows it.
fn labelled(line: &str) -> Option<(Label, &str)> {
    let (word, value) = line.strip_prefix(['-', '*', '+'])?.split_once(':')?;
    let is_bold_to_colon = word.trim_start().starts_with("**") && !word.ends_with("**");
    let value = if is_bold_to_colon {
        value.strip_prefix("**").unwrap_or(value)
    } else {
        value
    };
    Some((Label::named(word.trim().trim_matches('*'))?, value))
}

/// How many lines of `rest` a code block takes, with its closing one. It never runs into a note
/// that has an id.
fn block_lines(fence: &str, rest: &str) -> Option<usize> {
    rest.lines()
        .take_while(|line| !line.starts_with("- Id: "))
        .position(|line| line.trim() == fence)
        .map(|at| at + 1)
}

struct Reader<'t> {
    kind: NoteKind,
    text: &'t str,
    parsed: Parsed<'t>,
    entry: Option<Entry<'t>>,
    /// Where the value of the last field starts, while indented lines continue it.
    open_value: Option<usize>,
    is_in_conflict: bool,
    code_lines: usize,
}

pub(super) fn parse(kind: NoteKind, text: &str) -> Parsed<'_> {
    let mut reader = Reader {
        kind,
        text,
        parsed: Parsed::default(),
        entry: None,
        open_value: None,
        is_in_conflict: false,
        code_lines: 0,
    };
    let mut start = text.len() - text.trim_start_matches(BOM).len();
    for (number, line) in (1..).zip(text[start..].split_inclusive('\n')) {
        reader.read(number, start..start + line.len());
        start += line.len();
    }
    reader.end_entry(start);
    reader.parsed.problems.sort_by_key(|problem| problem.line);
    reader.parsed
}

impl<'t> Reader<'t> {
    fn report(&mut self, line: u32, message: impl Into<String>) {
        self.parsed.problems.push(NoteProblem {
            file: self.kind.file(),
            line,
            message: message.into(),
        });
    }

    fn end_entry(&mut self, end: usize) {
        let Some(mut entry) = self.entry.take() else {
            return;
        };
        entry.span.end = end;
        for field in &entry.fields {
            if let Some(fault) = entry.fault_of(field) {
                self.report(field.line, fault);
            }
        }
        if entry.title.is_empty() {
            self.report(
                entry.line,
                "the note has no title, so it is not used; write one after ##",
            );
        } else {
            self.parsed.entries.push(entry);
        }
    }

    fn keep_prose(&mut self, line: &'t str) {
        for entry in self
            .entry
            .iter_mut()
            .filter(|entry| !entry.prose.is_empty() || !line.is_empty())
        {
            entry.prose.push(line);
        }
    }

    /// Both sides of a conflict are read, since each is usually a note of its own.
    fn is_conflict_marker(&mut self, number: u32, line: &str) -> bool {
        let is_edge = |marker: &str| {
            line.strip_prefix(marker)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
        };
        if is_edge("<<<<<<<") || is_edge(">>>>>>>") {
            if !self.is_in_conflict {
                self.report(
                    number,
                    "a merge conflict; keep the notes of both sides, and delete the marker lines",
                );
            }
            self.parsed.conflict.get_or_insert(number);
            self.is_in_conflict = line.starts_with('<');
            return true;
        }
        self.is_in_conflict && (line == "=======" || is_edge("|||||||"))
    }

    fn read(&mut self, number: u32, span: Range<usize>) {
        let line = self.text[span.clone()].trim_end();
        let indent = indent_of(line);
        let content = line.trim_start();
        if self.is_conflict_marker(number, line) {
            self.open_value = None;
        } else if self.code_lines > 0 || line.is_empty() {
            self.code_lines = self.code_lines.saturating_sub(1);
            self.keep_prose(line);
        } else if let (Some(start), Some(entry)) = (self.open_value, &mut self.entry)
            && let Some(field) = entry
                .fields
                .last_mut()
                .filter(|field| indent > field.indent)
        {
            field.raw = &self.text[start..span.start + line.len()];
            field.span.end = span.end;
            entry.fields_end = span.end;
        } else if let Some((label, raw)) = labelled(content) {
            let Some(entry) = &mut self.entry else {
                return self.report(
                    number,
                    format!(
                        "{} stands outside a note; a note starts with a `## ` heading",
                        label.name()
                    ),
                );
            };
            self.open_value = Some(span.start + line.len() - raw.len());
            entry.fields_end = span.end;
            entry.fields.push(Field {
                label,
                line: number,
                span,
                raw,
                indent,
            });
        } else {
            self.open_value = None;
            self.read_block(number, span, line);
        }
    }

    fn read_block(&mut self, number: u32, span: Range<usize>, line: &'t str) {
        let content = line.trim_start();
        let title = content.trim_start_matches('#');
        match content.len() - title.len() {
            1 if title.starts_with(' ') => self.end_entry(span.start),
            2 => {
                self.end_entry(span.start);
                let kind = self.kind;
                let title = title.trim();
                let fields_end = span.end;
                self.entry = Some(Entry {
                    kind,
                    line: number,
                    span,
                    title,
                    fields: Vec::new(),
                    fields_end,
                    prose: Vec::new(),
                });
            }
            _ => {
                let fence = &content[..content
                    .bytes()
                    .take_while(|byte| matches!(byte, b'`' | b'~'))
                    .count()];
                if fence.len() >= 3 && !content[fence.len()..].contains('`') {
                    self.code_lines = block_lines(fence, &self.text[span.end..]).unwrap_or(0);
                    if self.code_lines == 0 {
                        self.report(
                            number,
                            format!("the code block is not closed; end it with {fence}"),
                        );
                    }
                }
                self.keep_prose(line);
            }
        }
    }
}

/// A value's further lines are indented, so that nothing in them is ever taken for structure.
pub(super) fn field_text(label: Label, value: &str) -> String {
    if !value.contains('\n') {
        return format!("- {}: {value}\n", label.name());
    }
    let lines = value.lines().map(|line| {
        if line.trim().is_empty() {
            "\n".to_owned()
        } else {
            format!("  {line}\n")
        }
    });
    format!("- {}:\n{}", label.name(), lines.collect::<String>())
}

/// `text` with `lines` in place of `span`, in its own line ends, and after at least `gap` of them.
pub(super) fn spliced(text: &str, span: Range<usize>, lines: &str, gap: usize) -> String {
    let is_crlf = text
        .split_once('\n')
        .is_some_and(|(first, _)| first.ends_with('\r'));
    let before = &text[..span.start];
    let after = &text[span.end..];
    let present = before
        .bytes()
        .rev()
        .take_while(|byte| matches!(byte, b'\r' | b'\n'))
        .filter(|byte| *byte == b'\n')
        .count();
    let missing = if before.trim_start_matches(BOM).is_empty() {
        0
    } else {
        gap.saturating_sub(present)
    };
    let added = "\n".repeat(missing) + lines;
    [
        before,
        &if is_crlf {
            added.replace('\n', "\r\n")
        } else {
            added
        },
        after,
    ]
    .concat()
}
