//! The comment above a method.

use crate::tree::Method;

/// Comments that start so are for linters, or are a rule of slashes.
const NOT_FOR_PEOPLE: [&str; 6] = ["@", "BSLLS", "АПК:", "ACC:", "onecarta:", "//"];

impl Method<'_> {
    /// Where its doc comment starts or, without one, where the method does.
    pub fn doc_start(&self, source: &str) -> u32 {
        let line_start = |end: usize| source[..end].rfind('\n').map_or(0, |newline| newline + 1);
        let mut start = line_start(self.span.start as usize);
        if !is_blank(&source[start..self.span.start as usize]) {
            return self.span.start;
        }
        while start > 0 && comment(&source[line_start(start - 1)..start]).is_some() {
            start = line_start(start - 1);
        }
        start as u32
    }

    /// The unbroken run of comments above it and among its annotations, without the slashes.
    pub fn doc<'s>(&self, source: &'s str) -> Vec<&'s str> {
        let heading = &source[self.doc_start(source) as usize..self.span.keyword as usize];
        let mut lines = Vec::new();
        let mut has_run_ended = false;
        for line in heading.lines() {
            let Some(text) = comment(line) else {
                has_run_ended = !lines.is_empty();
                continue;
            };
            let is_for_tools = NOT_FOR_PEOPLE
                .iter()
                .any(|mark| text.trim_start().starts_with(mark));
            if !has_run_ended && !is_for_tools {
                lines.push(text.strip_prefix(' ').unwrap_or(text));
            }
        }
        lines
    }
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

fn is_blank(text: &str) -> bool {
    text.chars().all(is_space)
}

fn comment(line: &str) -> Option<&str> {
    Some(
        line.trim_start_matches(is_space)
            .strip_prefix("//")?
            .trim_end(),
    )
}
