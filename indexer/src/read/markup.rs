//! Cuts XML text into tags and texts, and checks that the tags pair up.
//!
//! It is our own because it is half of a build's work: the text is valid UTF-8 already, and nearly
//! all of it is short tags without attributes, which this reads eight bytes at a time.

use std::borrow::Cow;

const ONES: u64 = u64::from_ne_bytes([0x01; 8]);
const HIGH_BITS: u64 = u64::from_ne_bytes([0x80; 8]);

/// The high bit of the first byte of `word` that is below `limit` is set, and none before it.
#[inline(always)]
fn below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(ONES * u64::from(limit)) & !word & HIGH_BITS
}

#[inline(always)]
fn equal(word: u64, byte: u8) -> u64 {
    below(word ^ (ONES * u64::from(byte)), 1)
}

/// The first position from `at` on that `marks` marks in a word, or else the end.
#[inline(always)]
fn find(bytes: &[u8], mut at: usize, marks: impl Fn(u64) -> u64) -> usize {
    loop {
        let rest = bytes.get(at..).unwrap_or_default();
        let word = match rest.first_chunk::<8>() {
            Some(chunk) => *chunk,
            None if rest.is_empty() => return bytes.len(),
            None => {
                let mut padded = [b'a'; 8];
                padded[..rest.len()].copy_from_slice(rest);
                padded
            }
        };
        let marked = marks(u64::from_le_bytes(word));
        if marked != 0 {
            return at + marked.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
}

#[derive(Clone, Copy)]
pub struct Start<'a> {
    /// Without its prefix.
    pub name: &'a str,
    /// As they are written.
    pub attributes: &'a str,
    pub is_empty: bool,
}

pub enum Piece<'a> {
    Start(Start<'a>),
    End,
    /// The content of a CDATA section.
    Literal(&'a str),
    DocType,
    /// A comment, or an instruction such as the declaration.
    Other,
}

pub enum Flaw {
    CutOff,
    /// At this offset.
    Malformed(usize, String),
}

pub struct Markup<'a> {
    source: &'a str,
    pub at: usize,
    /// The whole names of the open elements.
    open: Vec<&'a [u8]>,
}

impl<'a> Markup<'a> {
    pub fn of(source: &'a str) -> Markup<'a> {
        Markup {
            source,
            at: 0,
            open: Vec::with_capacity(16),
        }
    }

    #[inline]
    pub fn depth(&self) -> u32 {
        self.open.len() as u32
    }

    /// Moves to the next `<` or `&`, and gives it. `None` at the end.
    #[inline(always)]
    pub fn skip_text(&mut self) -> Option<u8> {
        let bytes = self.source.as_bytes();
        self.at = find(bytes, self.at, |word| equal(word, b'<') | equal(word, b'&'));
        bytes.get(self.at).copied()
    }

    /// The name of the entity that the cursor stands at.
    pub fn entity(&mut self) -> Result<&'a str, Flaw> {
        let rest = &self.source[self.at + 1..];
        match memchr::memchr3(b';', b'<', b'&', rest.as_bytes()) {
            Some(end) if rest.as_bytes()[end] == b';' => {
                self.at += end + 2;
                Ok(&rest[..end])
            }
            Some(_) => Err(self.malformed("`&` starts no entity; write it as &amp;")),
            None => Err(Flaw::CutOff),
        }
    }

    /// Reads the markup that the cursor stands at.
    #[inline(always)]
    pub fn piece(&mut self) -> Result<Piece<'a>, Flaw> {
        match self.source.as_bytes().get(self.at + 1) {
            Some(b'/') => self.end_tag(),
            Some(b'!' | b'?') => self.rare_piece(),
            Some(_) => self.start_tag(),
            None => Err(Flaw::CutOff),
        }
    }

    #[inline(always)]
    fn start_tag(&mut self) -> Result<Piece<'a>, Flaw> {
        let bytes = self.source.as_bytes();
        let first = self.at + 1;
        // White space, a quote and `/` are all below `0`, as are `-` and `.`, which names may have.
        let ends_name = |word| below(word, b'0') | equal(word, b'>') | equal(word, b':');
        let mut own = first;
        let mut end = find(bytes, first, ends_name);
        while let Some(&inner @ (b':' | b'-' | b'.')) = bytes.get(end) {
            if inner == b':' && own == first {
                own = end + 1;
            }
            end = find(bytes, end + 1, ends_name);
        }
        let close = match bytes.get(end) {
            Some(b'>') => end,
            _ => self.end_of_attributes(end)?,
        };
        if end == first {
            return Err(self.malformed("a tag has no name"));
        }
        let is_empty = bytes[close - 1] == b'/';
        if !is_empty {
            self.open.push(&bytes[first..end]);
        }
        self.at = close + 1;
        Ok(Piece::Start(Start {
            name: &self.source[own..end],
            attributes: &self.source[end..close - usize::from(is_empty)],
            is_empty,
        }))
    }

    /// The `>` that is outside quotes.
    fn end_of_attributes(&self, mut at: usize) -> Result<usize, Flaw> {
        let bytes = self.source.as_bytes();
        loop {
            at = find(bytes, at, |word| {
                equal(word, b'>') | equal(word, b'"') | equal(word, b'\'')
            });
            match bytes.get(at) {
                Some(b'>') => return Ok(at),
                Some(&quote) => at = find(bytes, at + 1, |word| equal(word, quote)) + 1,
                None => return Err(Flaw::CutOff),
            }
        }
    }

    #[inline(always)]
    fn end_tag(&mut self) -> Result<Piece<'a>, Flaw> {
        let rest = &self.source.as_bytes()[self.at + 2..];
        let name = self.open.last().copied().unwrap_or_default();
        match rest.strip_prefix(name).map(<[u8]>::trim_ascii_start) {
            Some([b'>', after @ ..]) if !name.is_empty() => {
                self.open.pop();
                self.at = self.source.len() - after.len();
                Ok(Piece::End)
            }
            _ => Err(self.wrong_end_tag(name)),
        }
    }

    #[cold]
    fn wrong_end_tag(&self, expected: &[u8]) -> Flaw {
        let Some((found, _)) = self.source[self.at..].split_once('>') else {
            return Flaw::CutOff;
        };
        let expected = String::from_utf8_lossy(expected);
        self.malformed(&format!(
            "expected `</{expected}>`, but `{found}>` was found"
        ))
    }

    #[cold]
    fn rare_piece(&mut self) -> Result<Piece<'a>, Flaw> {
        let rest = &self.source[self.at..];
        let kinds = [
            ("<![CDATA[", "]]>"),
            ("<!--", "-->"),
            ("<?", "?>"),
            ("<!DOCTYPE", ">"),
            ("<!doctype", ">"),
        ];
        let Some((opening, closing)) = kinds
            .into_iter()
            .find(|(opening, _)| rest.starts_with(opening))
        else {
            return Err(if rest.contains('>') {
                self.malformed("`<!` starts no comment")
            } else {
                Flaw::CutOff
            });
        };
        let (content, _) = rest[opening.len()..]
            .split_once(closing)
            .ok_or(Flaw::CutOff)?;
        self.at += opening.len() + content.len() + closing.len();
        Ok(match closing {
            "]]>" => Piece::Literal(content),
            ">" => Piece::DocType,
            _ => Piece::Other,
        })
    }

    #[cold]
    fn malformed(&self, cause: &str) -> Flaw {
        Flaw::Malformed(self.at, cause.chars().take(200).collect())
    }
}

/// Each key with its value as it is written. It ends at the first that is not well formed.
pub fn attributes(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let bytes = rest.as_bytes();
        let sign = find(bytes, 0, |word| equal(word, b'='));
        let quoted = rest.get(sign + 1..)?.trim_ascii_start();
        let quote = *quoted
            .as_bytes()
            .first()
            .filter(|quote| b"\"'".contains(quote))?;
        let end = find(quoted.as_bytes(), 1, |word| equal(word, quote));
        let key = rest[..sign].trim_ascii();
        rest = quoted.get(end + 1..)?;
        Some((key, &quoted[1..end]))
    })
}

/// With entities resolved, and line ends and tabs as spaces. `None` if an entity is not known.
pub fn attribute_value(written: &str) -> Option<Cow<'_, str>> {
    let special = |word| below(word, b' ') | equal(word, b'&');
    if find(written.as_bytes(), 0, special) == written.len() {
        return Some(written.into());
    }
    let spaced = written
        .replace("\r\n", " ")
        .replace(['\t', '\n', '\r'], " ");
    Some(
        quick_xml::escape::unescape(&spaced)
            .ok()?
            .into_owned()
            .into(),
    )
}
