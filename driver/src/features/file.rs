//! Reading a feature file into scenarios and steps. It knows no step's meaning.

use std::ops::Range;

use onecarta_indexer::model::Script;
use onecarta_indexer::model::name::fold;

use super::shapes::PARAMETER;

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "дано", "когда", "тогда", "и", "затем", "допустим", "пусть", "но", "а", "также", "то",
    "given", "when", "then", "and", "but",
];

/// How the steps start under which others may run, or may not.
#[rustfmt::skip]
const GUARDS: &[&str] = &[
    "если", "иначеесли", "иначе", "попытка", "исключение", "пока", "для",
    "if", "elseif", "elsif", "else", "try", "except", "while", "for",
];

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Description,
    Background,
    Scenario,
    Examples,
}

#[rustfmt::skip]
const SECTIONS: &[(&[&str], Section)] = &[
    (&["функционал", "функциональность", "функция", "свойство", "feature", "functionality", "переменные", "variables"], Section::Description),
    (&["контекст", "предыстория", "background"], Section::Background),
    (&["сценарий", "структура сценария", "scenario", "scenario outline", "scenario template"], Section::Scenario),
    (&["примеры", "examples", "scenarios"], Section::Examples),
];

/// A quoted text, a number or a cell.
#[derive(Clone, Debug, Default)]
pub struct Parameter {
    /// Without its quotes and escapes.
    pub text: String,
    /// The position of its file among those that were read.
    pub file: usize,
    pub line: u32,
    pub column: u32,
    /// In the file's text, inside the quotes. Empty for one that was put together from several.
    pub span: Range<usize>,
    /// It holds a variable or an expression, whose value only a run tells.
    pub is_computed: bool,
}

pub type Row = Vec<Parameter>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Step,
    Guard,
    /// A group's title, which is not run.
    Heading,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub file: usize,
    pub number: u32,
    pub column: u32,
    pub indent: usize,
    pub role: Role,
    pub text: String,
    /// Its words, folded and without the keyword or punctuation.
    pub shape: String,
    pub parameters: Vec<Parameter>,
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub struct Block {
    /// For an exported scenario, this is the step that runs it.
    pub name: Line,
    pub steps: Vec<Line>,
    /// Each table has its heading first.
    pub examples: Vec<Vec<Row>>,
}

#[derive(Default)]
pub struct Feature {
    pub language: Script,
    pub is_exported: bool,
    pub background: Vec<Line>,
    pub scenarios: Vec<Block>,
}

/// How many of the lines after the first are indented under it.
pub fn nested_in(lines: &[Line]) -> usize {
    let inner = lines.iter().skip(1);
    inner
        .take_while(|line| line.indent > lines[0].indent)
        .count()
}

/// A part of one line of a file.
#[derive(Clone, Copy)]
struct Source<'t> {
    file: usize,
    number: u32,
    whole: &'t str,
    /// Of the line, in the file.
    offset: usize,
}

impl Source<'_> {
    fn column(self, at: usize) -> u32 {
        self.whole[..at].chars().count() as u32 + 1
    }

    fn parameter(self, span: Range<usize>) -> Parameter {
        let raw = &self.whole[span.clone()];
        let has_expression = raw.matches('{').count() > raw.matches("\\{").count();
        Parameter {
            text: unescape(raw),
            is_computed: has_expression || raw.matches('$').count() > 1,
            file: self.file,
            line: self.number,
            column: self.column(span.start),
            span: self.offset + span.start..self.offset + span.end,
        }
    }

    /// The first `mark` from `start` on that no backslash escapes.
    fn find(self, start: usize, mark: u8) -> Option<usize> {
        let bytes = self.whole.as_bytes();
        let mut at = start;
        while *bytes.get(at)? != mark {
            at += if bytes[at] == b'\\' { 2 } else { 1 };
        }
        Some(at)
    }

    fn row(self, start: usize) -> Row {
        let mut cells = Vec::new();
        let mut from = start + 1;
        while let Some(bar) = self.find(from, b'|') {
            let raw = &self.whole[from..bar];
            let mut span = from + raw.len() - raw.trim_start().len()..from + raw.trim_end().len();
            span.end = span.end.max(span.start);
            let cell = &self.whole[span.clone()];
            if cell.len() > 1
                && ['\'', '"']
                    .iter()
                    .any(|&quote| cell.starts_with(quote) && cell.ends_with(quote))
            {
                span = span.start + 1..span.end - 1;
            }
            cells.push(self.parameter(span));
            from = bar + 1;
        }
        cells
    }

    fn line(self, start: usize) -> Line {
        let mut words: Vec<String> = Vec::new();
        let mut parameters = Vec::new();
        let mut at = start;
        while let Some(first) = self.whole[at..].chars().next() {
            let rest = &self.whole[at..];
            if first.is_whitespace() || ":,.".contains(first) {
                at += first.len_utf8();
            } else if rest.starts_with("//") {
                break;
            } else if let '"' | '\'' = first
                && let Some(end) = self.find(at + 1, first as u8)
            {
                parameters.push(self.parameter(at + 1..end));
                words.push(PARAMETER.to_owned());
                at = end + 1;
            } else {
                let word = rest.split(char::is_whitespace).next().unwrap_or(rest);
                let bare = word.trim_end_matches([':', ',', '.']);
                if is_bare_parameter(bare) {
                    parameters.push(self.parameter(at..at + bare.len()));
                    words.push(PARAMETER.to_owned());
                } else {
                    words.push(fold(&bare.replace([':', ','], "")));
                }
                at += word.len();
            }
        }
        let has_keyword = words.len() > 1 && KEYWORDS.contains(&words[0].as_str());
        let words = &words[usize::from(has_keyword)..];
        let role = match words.first().map_or("", String::as_str) {
            first if GUARDS.contains(&first) => Role::Guard,
            _ if has_keyword => Role::Step,
            _ => Role::Heading,
        };
        Line {
            file: self.file,
            number: self.number,
            column: self.column(start),
            indent: self.whole[..start]
                .chars()
                .map(|space| if space == '\t' { 4 } else { 1 })
                .sum(),
            role,
            text: self.whole[start..].trim().to_owned(),
            shape: words.join(" "),
            parameters,
            rows: Vec::new(),
        }
    }
}

/// A number, a date, or the place of an example's or a variable's value.
fn is_bare_parameter(word: &str) -> bool {
    let is_number = word.contains(|letter: char| letter.is_ascii_digit())
        && word
            .chars()
            .all(|letter| letter.is_ascii_digit() || "-.,".contains(letter));
    let is_enclosed =
        |(open, close)| word.len() > 2 && word.starts_with(open) && word.ends_with(close);
    is_number
        || [('<', '>'), ('[', ']'), ('$', '$')]
            .into_iter()
            .any(is_enclosed)
}

fn unescape(raw: &str) -> String {
    let mut text = String::with_capacity(raw.len());
    let mut letters = raw.chars();
    while let Some(letter) = letters.next() {
        match (letter == '\\').then(|| letters.next()) {
            None => text.push(letter),
            Some(Some('n')) => text.push('\n'),
            Some(Some(escaped @ ('"' | '\'' | '|' | '{' | '}' | '\\'))) => text.push(escaped),
            Some(other) => text.extend(['\\'].into_iter().chain(other)),
        }
    }
    text
}

fn section_of(trimmed: &str) -> Option<(Section, &str, bool)> {
    let (word, rest) = trimmed
        .split_once(':')
        .filter(|(word, _)| word.len() < 50)?;
    let word = fold(word.trim());
    let (_, section) = SECTIONS
        .iter()
        .find(|(words, _)| words.contains(&word.as_str()))?;
    Some((*section, rest, word.is_ascii()))
}

impl Feature {
    /// `file` goes into its lines and parameters.
    pub fn parse(text: &str, file: usize) -> Feature {
        let mut feature = Feature::default();
        let mut section = Section::Description;
        let mut is_in_long_text = false;
        let mut offset = 0;
        // Some editors end a line with a carriage return alone.
        let separator = if text.contains('\n') { '\n' } else { '\r' };
        for (number, whole) in (1..).zip(text.split(separator)) {
            let source = Source {
                file,
                number,
                whole,
                offset,
            };
            offset += whole.len() + 1;
            let from_start = whole
                .trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
            let start = whole.len() - from_start.len();
            let trimmed = from_start.trim_end();
            if trimmed.starts_with("\"\"\"") || trimmed.starts_with("```") {
                is_in_long_text = !is_in_long_text;
            } else if is_in_long_text
                || trimmed.is_empty()
                || trimmed.starts_with('#')
                || trimmed.starts_with("//")
            {
                continue;
            } else if trimmed.starts_with('@') {
                feature.is_exported |= fold(trimmed).contains("@exportscenarios");
            } else if trimmed.starts_with('|') {
                feature.add_row(section, source.row(start));
            } else if let Some((next, rest, is_english)) = section_of(trimmed) {
                section = next;
                feature.language = if is_english {
                    Script::English
                } else {
                    Script::Russian
                };
                feature.begin(section, source.line(start + trimmed.len() - rest.len()));
            } else if let Some(steps) = feature.steps_of(section) {
                steps.push(source.line(start));
            }
        }
        feature
    }

    fn begin(&mut self, section: Section, name: Line) {
        match (section, self.scenarios.last_mut()) {
            (Section::Examples, Some(last)) => last.examples.push(Vec::new()),
            (Section::Scenario, _) => self.scenarios.push(Block {
                name,
                ..Block::default()
            }),
            _ => {}
        }
    }

    fn steps_of(&mut self, section: Section) -> Option<&mut Vec<Line>> {
        match section {
            Section::Background => Some(&mut self.background),
            Section::Scenario => Some(&mut self.scenarios.last_mut()?.steps),
            _ => None,
        }
    }

    fn add_row(&mut self, section: Section, row: Row) {
        let rows = match section {
            Section::Examples => self
                .scenarios
                .last_mut()
                .and_then(|last| last.examples.last_mut()),
            _ => self
                .steps_of(section)
                .and_then(|steps| steps.last_mut())
                .map(|last| &mut last.rows),
        };
        if let Some(rows) = rows {
            rows.push(row);
        }
    }
}
