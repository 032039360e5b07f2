//! A pull cursor over one XML document. Whatever a caller does not ask for is checked and skipped.

use std::borrow::Cow;

use quick_xml::events::BytesRef;

use super::markup::{Flaw, Markup, Piece, Start, attribute_value, attributes};

/// Readers recurse once per level. The deepest real form has under 40.
pub const MAX_DEPTH: u32 = 128;

#[derive(Debug)]
pub struct Fault {
    pub line: u32,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Box<Fault>>;

/// An element whose start tag was just read.
pub struct Tag<'a> {
    start: Start<'a>,
    /// An empty tag has no level of its own.
    depth: Option<u32>,
}

impl Tag<'_> {
    /// The name without its prefix: prefixes are not stable between files.
    #[inline]
    pub fn name(&self) -> &str {
        self.start.name
    }

    #[inline]
    pub fn attribute(&self, key: &str) -> Option<Cow<'_, str>> {
        if self.start.attributes.len() <= key.len() {
            return None;
        }
        let (_, value) = attributes(self.start.attributes).find(|(own, _)| *own == key)?;
        attribute_value(value)
    }

    /// Each key with its prefix.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        attributes(self.start.attributes)
            .filter_map(|(key, value)| Some((key, attribute_value(value)?)))
    }

    pub fn owned_attribute(&self, key: &str) -> String {
        self.attribute(key).unwrap_or_default().into_owned()
    }

    pub fn uuid(&self, key: &str) -> Option<uuid::Uuid> {
        uuid::Uuid::try_parse(&self.attribute(key)?).ok()
    }

    /// Whether the `xsi:type` ends with `name`.
    pub fn is_typed(&self, name: &str) -> bool {
        self.attribute("xsi:type")
            .is_some_and(|declared| declared.ends_with(name))
    }
}

pub struct Xml<'a> {
    markup: Markup<'a>,
    source: &'a str,
    counted_to: usize,
    line: u32,
}

impl<'a> Xml<'a> {
    /// Runs `read` on the root element of `source`, then checks that the document ends properly.
    pub fn document<T>(
        source: &'a str,
        read: impl FnOnce(&mut Xml<'a>, &Tag<'a>) -> Result<T>,
    ) -> Result<T> {
        // Markers can pass for tags and text, and then one side of the conflict would be read in
        // silence.
        if let Some(marker) = memchr::memmem::find(source.as_bytes(), b"<<<<<<< ") {
            let message = "the file has an unresolved merge conflict; resolve it".to_owned();
            return Err(Box::new(Fault {
                line: 1 + count_lines(&source.as_bytes()[..marker]),
                message,
            }));
        }
        let (mut xml, root) = Xml::open(source)?;
        let value = read(&mut xml, &root)?;
        while xml.child(&root)?.is_some() {}
        while let Some(next) = xml.skip_white_space() {
            let is_comment = next == b'<' && matches!(xml.piece()?, Piece::Other);
            if !is_comment {
                return Err(xml.fault(
                    "there is more text after the end of the XML document; restore the file",
                ));
            }
        }
        Ok(value)
    }

    /// The cursor and the root element, for a look at the start of a document.
    pub fn open(source: &'a str) -> Result<(Xml<'a>, Tag<'a>)> {
        let source = source.trim_start_matches('\u{feff}');
        let mut xml = Xml {
            markup: Markup::of(source),
            source,
            counted_to: 0,
            line: 1,
        };
        let whole_file = |message: &str| {
            Box::new(Fault {
                line: 1,
                message: message.to_owned(),
            })
        };
        let not_xml = || whole_file("the file is not XML; restore it or export it again");
        loop {
            match xml.skip_white_space() {
                Some(b'<') => {}
                Some(_) => return Err(not_xml()),
                None if source.trim().is_empty() => {
                    return Err(whole_file(
                        "the file is blank; restore it or export it again",
                    ));
                }
                None => return Err(xml.flawed(Flaw::CutOff)),
            }
            match xml.piece()? {
                Piece::Start(start) => {
                    let root = xml.tag(start)?;
                    return Ok((xml, root));
                }
                Piece::Other => {}
                Piece::DocType => {
                    return Err(xml.fault(
                        "a DOCTYPE is not allowed and its entities are not expanded; remove it",
                    ));
                }
                Piece::End | Piece::Literal(_) => return Err(not_xml()),
            }
        }
    }

    /// Gives the byte after it.
    fn skip_white_space(&mut self) -> Option<u8> {
        let rest = self.source.as_bytes()[self.markup.at..].trim_ascii_start();
        self.markup.at = self.source.len() - rest.len();
        rest.first().copied()
    }

    #[inline(always)]
    fn piece(&mut self) -> Result<Piece<'a>> {
        self.markup.piece().map_err(|flaw| self.flawed(flaw))
    }

    fn entity(&mut self) -> Result<&'a str> {
        self.markup.entity().map_err(|flaw| self.flawed(flaw))
    }

    /// The next element directly inside `parent`.
    pub fn child(&mut self, parent: &Tag<'a>) -> Result<Option<Tag<'a>>> {
        let Some(level) = parent.depth else {
            return Ok(None);
        };
        while self.markup.depth() >= level {
            let is_direct = self.markup.depth() == level;
            match self.markup.skip_text() {
                Some(b'<') => {
                    if let Piece::Start(start) = self.piece()? {
                        let tag = self.tag(start)?;
                        if is_direct {
                            return Ok(Some(tag));
                        }
                    }
                }
                Some(_) => drop(self.entity()?),
                None => return Err(self.flawed(Flaw::CutOff)),
            }
        }
        Ok(None)
    }

    /// The text directly inside `tag`, with entities resolved and line ends as `\n`.
    pub fn text(&mut self, tag: &Tag<'a>) -> Result<Cow<'a, str>> {
        let mut text = Cow::Borrowed("");
        let Some(level) = tag.depth else {
            return Ok(text);
        };
        while self.markup.depth() >= level {
            let is_direct = self.markup.depth() == level;
            let start = self.markup.at;
            let next = self.markup.skip_text();
            if is_direct {
                append(&mut text, &self.source[start..self.markup.at]);
            }
            match next {
                Some(b'<') => match self.piece()? {
                    Piece::Literal(part) if is_direct => append(&mut text, part),
                    Piece::Start(start) => _ = self.tag(start)?,
                    _ => {}
                },
                Some(_) => {
                    let entity = self.entity()?;
                    if is_direct {
                        text.to_mut().push(self.resolve(&BytesRef::new(entity))?);
                    }
                }
                None => return Err(self.flawed(Flaw::CutOff)),
            }
        }
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            // A line end that was escaped as `&#xD;` can have been doubled by a checkout on
            // Windows.
            text = text
                .replace("\r\r\n", "\n")
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .into();
        }
        Ok(text)
    }

    pub fn string(&mut self, tag: &Tag<'a>) -> Result<String> {
        Ok(self.text(tag)?.into_owned())
    }

    /// Text that holds a name or a keyword, where white space around it means nothing.
    pub fn word(&mut self, tag: &Tag<'a>) -> Result<Cow<'a, str>> {
        Ok(match self.text(tag)? {
            Cow::Borrowed(text) => text.trim_ascii().into(),
            Cow::Owned(text) => text.trim_ascii().to_owned().into(),
        })
    }

    pub fn name(&mut self, tag: &Tag<'a>) -> Result<String> {
        Ok(self.word(tag)?.into_owned())
    }

    pub fn flag(&mut self, tag: &Tag<'a>) -> Result<bool> {
        Ok(self.word(tag)? == "true")
    }

    pub fn number<T: std::str::FromStr + Default>(&mut self, tag: &Tag<'a>) -> Result<T> {
        match &*self.word(tag)? {
            "" => Ok(T::default()),
            digits => digits.parse().map_err(|_| {
                self.fault(format!(
                    "<{}> must hold a whole number; correct it",
                    tag.name()
                ))
            }),
        }
    }

    /// The non-empty words of `tag`'s children.
    pub fn names(&mut self, tag: &Tag<'a>) -> Result<Vec<String>> {
        let mut names = Vec::new();
        while let Some(item) = self.child(tag)? {
            let name = self.name(&item)?;
            if !name.is_empty() {
                names.push(name);
            }
        }
        Ok(names)
    }

    /// Moves to the first child of `parent` called `name`.
    pub fn find(&mut self, parent: &Tag<'a>, name: &str) -> Result<Option<Tag<'a>>> {
        while let Some(child) = self.child(parent)? {
            if child.name() == name {
                return Ok(Some(child));
            }
        }
        Ok(None)
    }

    /// Whether the tag that was just read starts with an element, and not with text.
    pub fn has_children(&self, tag: &Tag<'a>) -> bool {
        let rest = self
            .source
            .as_bytes()
            .get(self.position()..)
            .unwrap_or_default()
            .trim_ascii_start();
        tag.depth.is_some() && matches!(rest, [b'<', next, ..] if !matches!(next, b'/' | b'!'))
    }

    fn position(&self) -> usize {
        self.markup.at
    }

    /// The line that the cursor stands on.
    pub fn line(&mut self) -> u32 {
        let position = self.position().max(self.counted_to);
        self.line += count_lines(&self.source.as_bytes()[self.counted_to..position]);
        self.counted_to = position;
        self.line
    }

    #[cold]
    pub fn fault(&self, message: impl Into<String>) -> Box<Fault> {
        self.fault_at(self.position(), message.into())
    }

    #[cold]
    fn fault_at(&self, position: usize, message: String) -> Box<Fault> {
        let bytes = self.source.as_bytes();
        Box::new(Fault {
            line: 1 + count_lines(&bytes[..position.min(bytes.len())]),
            message,
        })
    }

    #[inline(always)]
    fn tag(&mut self, start: Start<'a>) -> Result<Tag<'a>> {
        let depth = self.markup.depth();
        if depth > MAX_DEPTH {
            return Err(self.too_deep());
        }
        Ok(Tag {
            start,
            depth: (!start.is_empty).then_some(depth),
        })
    }

    #[cold]
    fn too_deep(&self) -> Box<Fault> {
        self.fault(format!(
            "elements are nested more than {MAX_DEPTH} deep, which is the limit; flatten them"
        ))
    }

    fn resolve(&self, entity: &BytesRef<'_>) -> Result<char> {
        let predefined = || {
            quick_xml::escape::resolve_xml_entity(entity)?
                .chars()
                .next()
        };
        let resolved = entity.resolve_char_ref().ok().flatten().or_else(predefined);
        resolved.ok_or_else(|| {
            self.fault(format!(
                "the entity &{}; is not defined and is not expanded; write the text itself",
                &**entity
            ))
        })
    }

    #[cold]
    fn flawed(&self, flaw: Flaw) -> Box<Fault> {
        match flaw {
            Flaw::CutOff => self.fault_at(
                self.source.trim_end().len(),
                "the file is cut off before its closing tags; restore it or export it again".into(),
            ),
            Flaw::Malformed(position, cause) => self.fault_at(
                position,
                format!("malformed XML ({cause}); correct the file or export it again"),
            ),
        }
    }
}

#[inline]
fn append<'a>(text: &mut Cow<'a, str>, part: &'a str) {
    if text.is_empty() {
        *text = part.into();
    } else if !part.is_empty() {
        text.to_mut().push_str(part);
    }
}

/// An XML file's text, in the encoding that it declares. Russian agencies publish their schemas in
/// windows-1251.
pub fn decode_xml(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let declared = match quick_xml::Reader::from_reader(bytes).read_event() {
        Ok(quick_xml::events::Event::Decl(declaration)) => {
            declaration.encoding().and_then(|label| {
                encoding_rs::Encoding::for_label_no_replacement(label.ok()?.as_bytes())
            })
        }
        _ => None,
    };
    let (text, _, is_malformed) = declared
        .map_or(encoding_rs::UTF_8, |declared| declared.output_encoding())
        .decode(bytes);
    (!is_malformed).then_some(text)
}

pub fn count_lines(bytes: &[u8]) -> u32 {
    memchr::memchr_iter(b'\n', bytes).count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text_of(source: &str) -> Result<String> {
        Xml::document(source, |xml, root| xml.string(root))
    }

    #[track_caller]
    fn assert_fault(source: &str, line: u32, words: &str) {
        let fault = text_of(source).unwrap_err();
        assert!(fault.message.contains(words), "{fault:?}");
        assert_eq!(fault.line, line, "{fault:?}");
    }

    #[test]
    fn entities_keep_the_spaces_around_them() {
        assert_eq!(
            text_of("\u{feff}<a> А = &amp;Б &#1071;\r\n<![CDATA[<x>]]></a>").unwrap(),
            " А = &Б Я\n<x>"
        );
    }

    #[test]
    fn faults_name_their_line_and_cause() {
        assert_fault("<a>\n<b>text", 2, "cut off");
        assert_fault("<a>\n<b>\n<c na", 3, "cut off");
        assert_fault("<a>\n<b>\n</c>\n</a>", 3, "malformed");
        assert_fault(" \n", 1, "blank");
        assert_fault("<a/>\n<b/>", 2, "more text");
        assert_fault("<a>\n&bomb;</a>", 2, "not expanded");
        assert_fault("<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>", 1, "DOCTYPE");
        assert_fault(
            "<a>\n<b/>\n<<<<<<< HEAD\n<c/>\n=======\n>>>>>>> other\n</a>",
            3,
            "merge conflict",
        );
        assert_fault(&"<a>".repeat(MAX_DEPTH as usize + 1), 1, "nested");
    }

    /// Each element's name and attributes.
    type Listed = Vec<(String, Vec<(String, String)>)>;

    fn listed_by_us(source: &str) -> Option<Listed> {
        fn list<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, all: &mut Listed) -> Result<()> {
            let attributes = tag
                .attributes()
                .map(|(key, value)| (key.to_owned(), value.into_owned()));
            all.push((tag.name().to_owned(), attributes.collect()));
            while let Some(child) = xml.child(tag)? {
                list(xml, &child, all)?;
            }
            Ok(())
        }
        let mut all = Vec::new();
        Xml::document(source, |xml, root| list(xml, root, &mut all)).ok()?;
        Some(all)
    }

    fn text_of_root(source: &str) -> Option<String> {
        Xml::document(source, |xml, root| Ok(xml.text(root)?.into_owned())).ok()
    }

    fn listed_by_quick_xml(source: &str) -> Listed {
        use quick_xml::events::Event;
        let mut reader = quick_xml::Reader::from_str(source);
        let mut all = Vec::new();
        loop {
            match reader.read_event().unwrap() {
                Event::Start(tag) | Event::Empty(tag) => {
                    let attributes = tag.attributes().map(|one| {
                        let one = one.unwrap();
                        let value = one
                            .normalized_value(quick_xml::XmlVersion::Implicit1_0)
                            .unwrap();
                        (one.key.0.to_owned(), value.into_owned())
                    });
                    all.push((
                        tag.local_name().into_inner().to_owned(),
                        attributes.collect(),
                    ));
                }
                Event::Eof => return all,
                _ => {}
            }
        }
    }

    #[test]
    fn a_document_reads_as_another_parser_reads_it_and_no_part_of_it_passes() {
        let source = "<?xml version='1.0'?><!-- <x> --><v8:Корень-1.a xmlns:v8=\"u\" b = 'c>d \"e\"'\r\n\tf=\"&lt;&#1071;\r\n/\">\
                      а &amp; б<a/><long.name.of.a.tag /><![CDATA[<y>]]><p:q r=''>я</p:q\n><?pi <z>?></v8:Корень-1.a>";
        assert_eq!(listed_by_us(source), Some(listed_by_quick_xml(source)));
        for (end, _) in source.char_indices() {
            assert_eq!(listed_by_us(&source[..end]), None, "{}", &source[..end]);
        }
        // No damage to one letter may panic.
        for (at, letter) in source.char_indices() {
            for other in ["", "<", ">", "&", "/", "\"", ":", "я", " "] {
                let damaged = [&source[..at], other, &source[at + letter.len_utf8()..]].concat();
                listed_by_us(&damaged);
                text_of_root(&damaged);
            }
        }
        assert_eq!(text_of_root(source).unwrap(), "а & б<y>");
    }

    #[test]
    fn children_that_are_not_read_are_skipped() {
        let names = Xml::document(
            "<a><b><x><y/></x></b><p:c>text</p:c><d> <e/></d></a>",
            |xml, root| {
                let mut names = Vec::new();
                while let Some(child) = xml.child(root)? {
                    names.push(format!("{}:{}", child.name(), xml.has_children(&child)));
                }
                Ok(names)
            },
        );
        assert_eq!(names.unwrap(), ["b:true", "c:false", "d:true"]);
    }
}
