//! Lines and aligned rows of text, and the trait that writes a result as those.

/// A wider cell does not widen its column.
const MAX_COLUMN: usize = 44;

/// How a result is shown to a person.
pub trait Render {
    fn render(&self, page: &mut Page);

    /// Whether the command exits with 1: it has found nothing, or has found something wrong.
    fn has_findings(&self) -> bool {
        false
    }

    fn to_text(&self) -> String {
        let mut page = Page::default();
        self.render(&mut page);
        page.text
    }
}

#[derive(Default)]
pub struct Page {
    text: String,
}

impl Page {
    /// Text from the sources cannot break the line or steer the terminal.
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend(
            line.as_ref()
                .trim_end()
                .chars()
                .map(|letter| if letter.is_control() { ' ' } else { letter }),
        );
        self.text.push('\n');
    }

    /// Like `line`, but tabs stay.
    pub fn code_line(&mut self, line: &str) {
        let is_shown = |letter: char| letter == '\t' || !letter.is_control();
        self.text.extend(
            line.chars()
                .map(|letter| if is_shown(letter) { letter } else { ' ' }),
        );
        self.text.push('\n');
    }

    /// In bytes so far.
    pub(crate) fn len(&self) -> usize {
        self.text.len()
    }

    pub fn lines(&mut self, text: &str) {
        for line in text.lines() {
            self.line(line);
        }
    }

    /// A line `Label: text.` for each text.
    pub fn remarks(&mut self, label: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        for text in texts {
            self.line(format!("{label}: {}.", text.as_ref()));
        }
    }

    /// Indented rows under a heading; nothing if there are no rows.
    pub fn section<const N: usize>(
        &mut self,
        heading: &str,
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let mut rows = rows.into_iter().peekable();
        if rows.peek().is_some() {
            self.line("");
            self.line(heading);
            self.rows(rows);
        }
    }

    pub fn rows<const N: usize>(&mut self, rows: impl IntoIterator<Item = [String; N]>) {
        let rows: Vec<_> = rows.into_iter().collect();
        let width = |column: usize| {
            rows.iter()
                .map(|row| row[column].chars().count())
                .filter(|&width| width <= MAX_COLUMN)
                .max()
                .unwrap_or(0)
        };
        let widths: [usize; N] = std::array::from_fn(width);
        for row in &rows {
            let cells = row
                .iter()
                .zip(widths)
                .filter(|(cell, width)| *width > 0 || !cell.is_empty());
            self.line(
                cells
                    .map(|(cell, width)| format!("  {cell:width$}"))
                    .collect::<String>(),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_align_by_letters_and_control_characters_are_dropped() {
        let mut page = Page::default();
        page.rows(
            [["Имя", "", "a\u{1b}[2J"], ["Id", "", "b\nc"]].map(|row| row.map(str::to_owned)),
        );
        assert_eq!(page.text, "  Имя  a [2J\n  Id   b c\n");
    }
}
