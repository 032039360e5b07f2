//! Byte offsets into lines and columns.

/// Both count from 1, and a column counts letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Where each line of a text starts.
pub struct Lines<'s> {
    text: &'s str,
    starts: Vec<u32>,
}

impl<'s> Lines<'s> {
    pub fn of(text: &'s str) -> Lines<'s> {
        let bytes = text.as_bytes();
        let first = text.len() - text.trim_start_matches('\u{feff}').len();
        let mut starts = Vec::with_capacity(text.len() / 48 + 1);
        starts.push(first as u32);
        let mut pairs = 0;
        for at in memchr::memchr_iter(b'\n', bytes) {
            pairs += usize::from(at > 0 && bytes[at - 1] == b'\r');
            starts.push(at as u32 + 1);
        }
        // Few texts have a carriage return alone, and counting is far quicker than finding each.
        if memchr::memchr_iter(b'\r', bytes).count() == pairs {
            return Lines { text, starts };
        }
        starts.truncate(1);
        for at in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            if bytes[at] == b'\n' || is_lone_return(bytes, at) {
                starts.push(at as u32 + 1);
            }
        }
        Lines { text, starts }
    }

    /// A final line break starts no line.
    pub fn count(&self) -> u32 {
        let ends_with_break = self.starts.last() == Some(&(self.text.len() as u32));
        self.starts.len() as u32 - u32::from(ends_with_break)
    }

    pub fn line_at(&self, at: u32) -> u32 {
        self.starts.partition_point(|&start| start <= at).max(1) as u32
    }

    pub fn position(&self, at: u32) -> Position {
        let line = self.line_at(at);
        let start = self.starts[line as usize - 1] as usize;
        let before = self.text.get(start..at as usize).unwrap_or_default();
        Position {
            line,
            column: before.chars().count() as u32 + 1,
        }
    }

    /// `None` for a position that the text does not have.
    pub fn offset(&self, position: Position) -> Option<usize> {
        let start = *self.starts.get((position.line as usize).checked_sub(1)?)? as usize;
        let line = self.text_of(position.line);
        let mut columns = line.char_indices().map(|(at, _)| at).chain([line.len()]);
        Some(start + columns.nth((position.column as usize).checked_sub(1)?)?)
    }

    /// Without its line break; empty for a line that the text does not have.
    pub fn text_of(&self, line: u32) -> &'s str {
        let start_of = |line: u32| {
            let start = self.starts.get((line as usize).wrapping_sub(1));
            start.map_or(self.text.len(), |&start| start as usize)
        };
        let whole = self
            .text
            .get(start_of(line)..start_of(line.saturating_add(1)));
        whole.unwrap_or_default().trim_end_matches(['\r', '\n'])
    }
}

/// Whether the `\r` at `at` ends a line by itself. A text that was converted twice has `\r\r\n`.
fn is_lone_return(bytes: &[u8], at: usize) -> bool {
    !matches!(bytes[at + 1..], [b'\n', ..] | [b'\r', b'\n', ..])
}

/// The text without a byte-order mark, and with `\n` ending each line. Positions stay as they were.
pub fn plain_lines(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    let mut plain = String::with_capacity(text.len());
    let mut copied = 0;
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        plain.push_str(&text[copied..at]);
        if is_lone_return(text.as_bytes(), at) {
            plain.push('\n');
        }
        copied = at + 1;
    }
    plain.push_str(&text[copied..]);
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_lines_count_with_every_line_end() {
        for end in ["\n", "\r\n", "\r", "\r\r\n"] {
            let text = ["А", "", "", "Б"].join(end);
            assert_eq!(Lines::of(&text).count(), 4, "{end:?}");
            assert_eq!(plain_lines(&text), "А\n\n\nБ", "{end:?}");
        }
    }
}
