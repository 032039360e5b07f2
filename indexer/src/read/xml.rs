//! A pull cursor over one XML document. Whatever a caller does not ask for is checked and skipped.

use std::borrow::Cow;

use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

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
    start: BytesStart<'a>,
    /// An empty tag has no level of its own.
    depth: Option<u32>,
}

impl Tag<'_> {
    /// The name without its prefix: prefixes are not stable between files.
    #[inline]
    pub fn name(&self) -> &str {
        let name = self.start.name().0;
        name.bytes()
            .position(|byte| byte == b':')
            .map_or(name, |colon| &name[colon + 1..])
    }

    pub fn attribute(&self, key: &str) -> Option<Cow<'_, str>> {
        if self.start.attributes_raw().len() <= key.len() {
            return None;
        }
        let mut attributes = self.start.attributes();
        let found = attributes
            .with_checks(false)
            .map_while(|attribute| attribute.ok())
            .find(|attribute| attribute.key.0 == key)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    /// Each key with its prefix.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let mut attributes = self.start.attributes();
        attributes.with_checks(false);
        let sound = attributes.map_while(|attribute| attribute.ok());
        sound.filter_map(|one| {
            Some((
                one.key.0,
                one.normalized_value(XmlVersion::Implicit1_0).ok()?,
            ))
        })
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
    reader: Reader<&'a [u8]>,
    source: &'a str,
    depth: u32,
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
        loop {
            match xml
                .reader
                .read_event()
                .map_err(|error| xml.malformed(&error))?
            {
                Event::Eof => return Ok(value),
                Event::Comment(_) | Event::PI(_) => {}
                _ => {
                    return Err(xml.fault(
                        "there is more text after the end of the XML document; restore the file",
                    ));
                }
            }
        }
    }

    /// The cursor and the root element, for a look at the start of a document.
    pub fn open(source: &'a str) -> Result<(Xml<'a>, Tag<'a>)> {
        let source = source.trim_start_matches('\u{feff}');
        let mut reader = Reader::from_str(source);
        reader.config_mut().trim_text_start = true;
        let mut xml = Xml {
            reader,
            source,
            depth: 0,
            counted_to: 0,
            line: 1,
        };
        loop {
            let root = match xml
                .reader
                .read_event()
                .map_err(|error| xml.malformed(&error))?
            {
                Event::Start(start) => xml.enter(start)?,
                Event::Empty(start) => Tag { start, depth: None },
                Event::Decl(_) | Event::Comment(_) | Event::PI(_) => continue,
                Event::DocType(_) => {
                    return Err(xml.fault(
                        "a DOCTYPE is not allowed and its entities are not expanded; remove it",
                    ));
                }
                Event::Eof if source.trim().is_empty() => {
                    return Err(
                        xml.fault_at(0, "the file is blank; restore it or export it again".into())
                    );
                }
                Event::Eof => return Err(xml.cut_off()),
                _ => {
                    return Err(xml.fault_at(
                        0,
                        "the file is not XML; restore it or export it again".into(),
                    ));
                }
            };
            return Ok((xml, root));
        }
    }

    /// The next element directly inside `parent`.
    #[inline]
    pub fn child(&mut self, parent: &Tag<'a>) -> Result<Option<Tag<'a>>> {
        let Some(level) = parent.depth else {
            return Ok(None);
        };
        while self.depth >= level {
            match self.reader.read_event() {
                Ok(Event::Start(start)) => {
                    let tag = self.enter(start)?;
                    if self.depth == level + 1 {
                        return Ok(Some(tag));
                    }
                }
                Ok(Event::Empty(start)) if self.depth == level => {
                    return Ok(Some(Tag { start, depth: None }));
                }
                Ok(Event::End(_)) => self.depth -= 1,
                Ok(Event::Eof) => return Err(self.cut_off()),
                Ok(_) => {}
                Err(error) => return Err(self.malformed(&error)),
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
        // Trimming would eat the spaces next to an entity.
        self.reader.config_mut().trim_text_start = false;
        while self.depth >= level {
            match self.reader.read_event() {
                Ok(Event::Text(part)) if self.depth == level => {
                    append(&mut text, part.into_inner())
                }
                Ok(Event::End(_)) => self.depth -= 1,
                Ok(Event::CData(part)) if self.depth == level => {
                    append(&mut text, part.into_inner())
                }
                Ok(Event::GeneralRef(entity)) if self.depth == level => {
                    text.to_mut().push(self.resolve(&entity)?)
                }
                Ok(Event::Start(start)) => drop(self.enter(start)?),
                Ok(Event::Eof) => return Err(self.cut_off()),
                Ok(_) => {}
                Err(error) => return Err(self.malformed(&error)),
            }
        }
        self.reader.config_mut().trim_text_start = true;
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
        (self.reader.buffer_position() as usize).min(self.source.len())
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

    #[inline]
    fn enter(&mut self, start: BytesStart<'a>) -> Result<Tag<'a>> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.fault(format!(
                "elements are nested more than {MAX_DEPTH} deep, which is the limit; flatten them"
            )));
        }
        Ok(Tag {
            start,
            depth: Some(self.depth),
        })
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
    fn cut_off(&self) -> Box<Fault> {
        self.fault_at(
            self.source.trim_end().len(),
            "the file is cut off before its closing tags; restore it or export it again".into(),
        )
    }

    #[cold]
    fn malformed(&self, error: &quick_xml::Error) -> Box<Fault> {
        let position = self.reader.error_position() as usize;
        let has_no_more_tags = self
            .source
            .as_bytes()
            .get(position..)
            .is_some_and(|rest| !rest.contains(&b'>'));
        if has_no_more_tags {
            return self.cut_off();
        }
        let cause: String = error.to_string().chars().take(200).collect();
        self.fault_at(
            position,
            format!("malformed XML ({cause}); correct the file or export it again"),
        )
    }
}

fn append<'a>(text: &mut Cow<'a, str>, part: Cow<'a, str>) {
    if text.is_empty() {
        *text = part;
    } else {
        text.to_mut().push_str(&part);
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
