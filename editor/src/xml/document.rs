//! A parsed XML file that knows where each element lies in its text.

use std::borrow::Cow;
use std::ops::Range;

use onecarta_indexer::read::MAX_DEPTH;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use super::style::{Style, Tool};
use super::tag::Tag;

#[derive(Debug)]
pub struct Malformed {
    pub line: usize,
    pub cause: String,
}

pub struct Document<'t> {
    pub text: &'t str,
    /// In the order of their start tags. Never empty.
    spans: Vec<Span>,
}

#[derive(Clone)]
struct Span {
    whole: Range<usize>,
    /// Between the tags. For an empty tag it is empty, and lies at the tag's end.
    content: Range<usize>,
    parent: Option<usize>,
    /// The position of the first element that is not inside this one.
    after: usize,
}

impl<'t> Document<'t> {
    pub fn parse(text: &'t str) -> Result<Document<'t>, Malformed> {
        let body = text.trim_start_matches('\u{feff}');
        let shift = text.len() - body.len();
        let malformed = |at: usize, cause: String| Malformed {
            line: 1 + text.bytes().take(at).filter(|byte| *byte == b'\n').count(),
            cause,
        };
        let mut reader = Reader::from_str(body);
        let mut spans: Vec<Span> = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        loop {
            let start = shift + reader.buffer_position() as usize;
            let event = reader.read_event();
            let end = shift + reader.buffer_position() as usize;
            match event.map_err(|error| malformed(start, error.to_string()))? {
                event @ (Event::Start(_) | Event::Empty(_)) => {
                    if open.len() >= MAX_DEPTH as usize {
                        return Err(malformed(start, "it is nested too deeply".to_owned()));
                    }
                    spans.push(Span {
                        whole: start..end,
                        content: end..end,
                        parent: open.last().copied(),
                        after: spans.len() + 1,
                    });
                    if matches!(event, Event::Start(_)) {
                        open.push(spans.len() - 1);
                    }
                }
                Event::End(_) => {
                    let after = spans.len();
                    if let Some(span) = open.pop().map(|position| &mut spans[position]) {
                        span.content.end = start;
                        span.whole.end = end;
                        span.after = after;
                    }
                }
                Event::Eof if open.is_empty() && !spans.is_empty() => {
                    return Ok(Document { text, spans });
                }
                Event::Eof => return Err(malformed(start, "it ends too early".to_owned())),
                _ => {}
            }
        }
    }

    pub fn root(&self) -> Element<'_> {
        Element {
            document: self,
            position: 0,
        }
    }

    /// The innermost element that holds this offset.
    pub fn element_at(&self, offset: usize) -> Element<'_> {
        let started = self
            .spans
            .partition_point(|span| span.whole.start <= offset);
        let last = self.root().at(started.saturating_sub(1));
        let mut around = std::iter::once(last).chain(last.ancestors());
        around
            .find(|one| one.range().contains(&offset))
            .unwrap_or(self.root())
    }

    /// As its root's first child shows it.
    pub fn style(&self) -> Style {
        let root = self.root();
        let is_model = root.full_name().contains(':');
        let tool = if is_model { Tool::Edt } else { Tool::Platform };
        let is_crlf = self
            .text
            .lines()
            .next()
            .is_some_and(|first| self.text[first.len()..].starts_with('\r'));
        let mut style = Style::of(tool, if is_crlf { "\r\n" } else { "\n" });
        if let Some(first) = root.children().next() {
            first.margin().clone_into(&mut style.indent);
            if !first.space_before().contains('\n') {
                style.line_end.clear();
            }
        }
        style
    }
}

#[derive(Clone, Copy)]
pub struct Element<'d> {
    document: &'d Document<'d>,
    position: usize,
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position
    }
}

/// An element's text or an attribute's value, as it is in the file.
#[derive(Clone, Copy)]
pub struct Passage<'d> {
    pub raw: &'d str,
    pub start: usize,
}

impl<'d> Passage<'d> {
    pub fn text(self) -> Cow<'d, str> {
        unescape(self.raw).unwrap_or(Cow::Borrowed(self.raw))
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.raw.len()
    }

    /// Gives the place in the file of each offset in `text`.
    pub fn in_file(self) -> impl Fn(usize) -> usize {
        // For each entity, where it is in the text, and how much longer the file is after it.
        let mut entities = Vec::new();
        let mut longer_by = 0;
        if self.text().len() < self.raw.len() {
            for (at, _) in self.raw.match_indices('&') {
                let in_text = at - longer_by;
                let entity = self.raw[at..]
                    .split_inclusive(';')
                    .next()
                    .unwrap_or_default();
                longer_by += unescape(entity).map_or(0, |letter| entity.len() - letter.len());
                entities.push((in_text, longer_by));
            }
        }
        move |offset| {
            let passed = entities.partition_point(|(in_text, _)| *in_text < offset);
            self.start
                + offset
                + entities[..passed]
                    .last()
                    .map_or(0, |(_, longer_by)| *longer_by)
        }
    }
}

impl<'d> Element<'d> {
    fn span(self) -> &'d Span {
        &self.document.spans[self.position]
    }

    fn at(self, position: usize) -> Element<'d> {
        Element { position, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.span().whole.clone()
    }

    pub(super) fn is_empty_tag(self) -> bool {
        self.span().content.start == self.span().whole.end
    }

    pub(super) fn start_tag(self) -> &'d str {
        &self.document.text[self.span().whole.start..self.span().content.start]
    }

    pub fn full_name(self) -> &'d str {
        let is_after_name = |letter: char| letter.is_ascii_whitespace() || "/>".contains(letter);
        self.start_tag()[1..]
            .split(is_after_name)
            .next()
            .unwrap_or_default()
    }

    /// Without its prefix, which differs between files.
    pub fn name(self) -> &'d str {
        local(self.full_name())
    }

    /// Whether it has this name, with any prefix.
    pub fn is(self, name: &str) -> bool {
        self.name() == local(name)
    }

    pub fn parent(self) -> Option<Element<'d>> {
        self.span().parent.map(|position| self.at(position))
    }

    /// The nearest first.
    pub fn ancestors(self) -> impl Iterator<Item = Element<'d>> {
        std::iter::successors(self.parent(), |one| one.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Element<'d>> {
        let inside =
            move |position: usize| (position < self.span().after).then(|| self.at(position));
        std::iter::successors(inside(self.position + 1), move |one| {
            inside(one.span().after)
        })
    }

    pub fn children_called(self, name: &str) -> impl Iterator<Item = Element<'d>> {
        self.children().filter(move |child| child.is(name))
    }

    pub fn child(self, name: &str) -> Option<Element<'d>> {
        self.children_called(name).next()
    }

    pub fn has_children(self) -> bool {
        self.span().after > self.position + 1
    }

    /// All below it, in the order of the file.
    pub fn descendants(self) -> impl Iterator<Item = Element<'d>> {
        (self.position + 1..self.span().after).map(move |position| self.at(position))
    }

    pub fn content(self) -> Passage<'d> {
        let range = self.span().content.clone();
        Passage {
            start: range.start,
            raw: &self.document.text[range],
        }
    }

    /// Without the spaces around it.
    pub fn text(self) -> String {
        self.content().text().trim().to_owned()
    }

    /// That of its child of this name, or nothing.
    pub fn text_of(self, child: &str) -> String {
        self.child(child).map(Element::text).unwrap_or_default()
    }

    pub fn attributes(self) -> impl Iterator<Item = (&'d str, Passage<'d>)> {
        let tag = self.start_tag();
        let mut at = 1 + self.full_name().len();
        std::iter::from_fn(move || {
            let (key, rest) = tag[at..].split_once('=')?;
            let quoted = rest.trim_start();
            let quote = quoted
                .chars()
                .next()
                .filter(|first| "\"'".contains(*first))?;
            let (raw, _) = quoted[1..].split_once(quote)?;
            let start = tag.len() - quoted.len() + 1;
            at = start + raw.len() + 1;
            let start = self.range().start + start;
            Some((key.trim(), Passage { raw, start }))
        })
    }

    pub fn attribute(self, key: &str) -> Option<Passage<'d>> {
        self.attributes()
            .find(|(known, _)| *known == key)
            .map(|(_, value)| value)
    }

    /// A copy to change, or to write into another file.
    pub fn to_tag(self) -> Tag {
        let tag = if self.has_children() || self.is_empty_tag() {
            Tag::holding(self.full_name(), self.children().map(Element::to_tag))
        } else {
            let raw = self.content().raw.replace("\r\n", "\n");
            Tag::text(
                self.full_name(),
                &unescape(&raw).unwrap_or(Cow::Borrowed(&raw)),
            )
        };
        self.attributes()
            .fold(tag, |tag, (key, value)| tag.attribute(key, value.text()))
    }

    /// Its `xsi:type` without the prefix, or nothing.
    pub fn type_name(self) -> &'d str {
        self.attribute("xsi:type")
            .map_or("", |value| local(value.raw))
    }

    pub(super) fn space_before(self) -> &'d str {
        let before = &self.document.text[..self.range().start];
        &before[before.trim_ascii_end().len()..]
    }

    /// The indent of its line.
    pub(super) fn margin(self) -> &'d str {
        self.space_before().rsplit('\n').next().unwrap_or_default()
    }

    /// The root's is 1.
    pub(super) fn depth(self) -> usize {
        1 + self.ancestors().count()
    }
}

fn local(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, local)| local)
}
