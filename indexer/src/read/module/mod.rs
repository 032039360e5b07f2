//! Module text into its outline, in one pass. Only what declares a method is parsed; statements are
//! merely scanned.

mod lexer;
mod mentions;
#[cfg(test)]
mod tests;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use self::lexer::{Lexer, Token, is_word};
use self::mentions::{MAX_SEGMENTS, Mentions};
use crate::model::name::{is_either, same};
use crate::model::{Directive, Interception, Method, MethodParameter, Module, Script};

/// What is wrong with a module, and on which line. Its other methods are still read.
pub type Flaw = (u32, String);

/// `is_controlled` picks, by name, the methods whose lines are kept.
pub fn outline(source: &str, is_controlled: &dyn Fn(&str) -> bool) -> (Module, Option<Flaw>) {
    let mut scanner = Scanner {
        lexer: Lexer::new(source),
        is_controlled,
        methods: Vec::new(),
        mentions: Mentions::default(),
        regions: Vec::new(),
        heading: Heading::default(),
        body: None,
        flaw: None,
    };
    scanner.run();
    (
        Module {
            methods: scanner.methods,
            mentions: scanner.mentions.finish(),
            ..Module::default()
        },
        scanner.flaw,
    )
}

/// What stands above a method.
#[derive(Default)]
struct Heading<'a> {
    comments: Vec<&'a str>,
    /// The line of the last comment.
    line: u32,
    is_annotated: bool,
    is_async: bool,
    directive: Option<Directive>,
    intercepts: Option<(Interception, String)>,
}

struct Scanner<'a> {
    lexer: Lexer<'a>,
    is_controlled: &'a dyn Fn(&str) -> bool,
    methods: Vec<Method>,
    mentions: Mentions<'a>,
    regions: Vec<&'a str>,
    heading: Heading<'a>,
    /// Inside the last method: the offset and the line at which its body starts.
    body: Option<(usize, u32)>,
    flaw: Option<Flaw>,
}

fn is_spelled(word: &str, spelling: impl Fn(Script) -> &'static str) -> bool {
    is_either(word, spelling(Script::Russian), spelling(Script::English))
}

fn word(token: Token<'_>) -> Option<&str> {
    if let Token::Word(word) = token {
        Some(word)
    } else {
        None
    }
}

/// The first word of a preprocessor line, and the rest.
fn instruction(line: &str) -> (&str, &str) {
    line.split_at(
        line.find(|letter: char| !letter.is_alphabetic())
            .unwrap_or(line.len()),
    )
}

impl<'a> Scanner<'a> {
    fn run(&mut self) {
        let mut previous = Token::Mark(b';');
        let mut previous_line = 0;
        while let Some(token) = self.lexer.next() {
            let starts_line = self.lexer.line != previous_line;
            match token {
                Token::Comment(text) if self.body.is_none() && starts_line => self.comment(text),
                Token::Comment(_) => {}
                Token::Preprocessor(line) => self.preprocessor(line, starts_line),
                Token::Text(text) => self.mentions.text(text),
                Token::Mark(b'&') if self.body.is_none() => self.annotation(),
                Token::Mark(b'<')
                    if starts_line
                        && self.lexer.source[self.lexer.start..].starts_with("<<<<<<< ") =>
                {
                    self.flaw.get_or_insert((
                        self.lexer.line,
                        "the file holds a merge conflict; resolve it".to_owned(),
                    ));
                }
                Token::Mark(_) => {}
                // A keyword after a dot is a member's name.
                Token::Word(_) if previous == Token::Mark(b'.') => {}
                Token::Word(word) => self.word(word, previous),
            }
            previous_line = self.lexer.line;
            if !matches!(token, Token::Comment(_) | Token::Preprocessor(_)) {
                previous = token;
            }
        }
        self.unclosed(self.lexer.source.len());
    }

    fn comment(&mut self, text: &'a str) {
        if self.heading.is_annotated
            && !self.heading.comments.is_empty()
            && self.lexer.line != self.heading.line + 1
        {
            return;
        }
        self.forget_distant_comments();
        self.heading.line = self.lexer.line;
        let is_for_tools = ["@", "BSLLS", "АПК:", "ACC:", "//"]
            .iter()
            .any(|mark| text.trim_start().starts_with(mark));
        if !is_for_tools {
            self.heading
                .comments
                .push(text.strip_prefix(' ').unwrap_or(text));
        }
    }

    fn forget_distant_comments(&mut self) {
        if !self.heading.is_annotated
            && !self.heading.is_async
            && self.lexer.line > self.heading.line + 1
        {
            self.heading.comments.clear();
        }
    }

    fn preprocessor(&mut self, line: &'a str, starts_line: bool) {
        let (name, rest) = instruction(line);
        if is_either(name, "Область", "Region") && starts_line {
            self.regions
                .push(rest.split("//").next().unwrap_or_default().trim());
        } else if is_either(name, "КонецОбласти", "EndRegion") {
            self.regions.pop();
        }
    }

    fn annotation(&mut self) {
        self.forget_distant_comments();
        self.heading.is_annotated = true;
        let Some(name) = self.lexer.take_if(word) else {
            return;
        };
        let directive = Directive::ALL
            .into_iter()
            .find(|known| is_spelled(name, |script| known.word(script)));
        self.heading.directive = directive.or(self.heading.directive);
        if self.take_mark(b'(')
            && let Some(target) = self.lexer.take_if(|token| {
                if let Token::Text(text) = token {
                    Some(text)
                } else {
                    None
                }
            })
            && let Some(how) = Interception::ALL
                .into_iter()
                .find(|known| is_spelled(name, |script| known.word(script)))
        {
            self.heading.intercepts = Some((how, target.trim().to_owned()));
        }
    }

    fn take_mark(&mut self, mark: u8) -> bool {
        self.lexer
            .take_if(|token| (token == Token::Mark(mark)).then_some(()))
            .is_some()
    }

    fn take_keyword(&mut self, russian: &str, english: &str) -> bool {
        self.lexer
            .take_if(|token| word(token).filter(|word| is_either(word, russian, english)))
            .is_some()
    }

    fn word(&mut self, word: &'a str, previous: Token<'a>) {
        let is = |russian, english| is_either(word, russian, english);
        let follows = |russian, english| matches!(previous, Token::Word(previous) if is_either(previous, russian, english));
        match self.lexer.peek() {
            Some(b'.') => self.chain(),
            // Elsewhere `=` compares, but what is compared is no module or manager either.
            Some(b'=') => self.mentions.variable(word),
            _ if is("КонецПроцедуры", "EndProcedure") || is("КонецФункции", "EndFunction") =>
            {
                return self.end_method(self.lexer.start);
            }
            _ if is("Процедура", "Procedure") => return self.method(false),
            _ if is("Функция", "Function") => return self.method(true),
            _ if self.body.is_none() && is("Асинх", "Async") => {
                self.forget_distant_comments();
                self.heading.is_async = true;
                return;
            }
            _ if is("Перем", "Var") => self.variables(),
            Some(b'[') => self.indexing(word),
            Some(b'(') if is("ОбщийМодуль", "CommonModule") => self.module_lookup(),
            _ if follows("Каждого", "Each") => self.mentions.variable(word),
            _ => {}
        }
        if self.body.is_none() {
            self.heading = Heading::default();
        }
    }

    fn variables(&mut self) {
        while let Some(name) = self.lexer.take_if(word) {
            self.mentions.variable(name);
            self.take_keyword("Экспорт", "Export");
            if !self.take_mark(b',') {
                break;
            }
        }
    }

    /// From a word that a dot follows, to the last name joined to it.
    fn chain(&mut self) {
        let source = self.lexer.source;
        let start = self.lexer.start;
        let mut last = self.lexer.start;
        for _ in 0..=MAX_SEGMENTS {
            let [b'.', rest @ ..] = &source.as_bytes()[self.lexer.at..] else {
                break;
            };
            let length = rest.iter().take_while(|&&byte| is_word(byte)).count();
            if length == 0 {
                break;
            }
            last = self.lexer.at + 1;
            self.lexer.at = last + length;
        }
        let is_called = self.lexer.peek() == Some(b'(');
        self.mentions
            .chain(&source[start..self.lexer.at], is_called);
        if self.lexer.peek() == Some(b'[') {
            self.indexing(&source[start..self.lexer.at]);
        }
        if is_called && is_either(&source[last..self.lexer.at], "ОбщийМодуль", "CommonModule")
        {
            self.module_lookup();
        }
    }

    fn indexing(&mut self, collection: &str) {
        let mut ahead = self.lexer.clone();
        if let (_, Some(Token::Text(name)), Some(Token::Mark(b']'))) =
            (ahead.code(), ahead.code(), ahead.code())
        {
            self.mentions.indexed(collection, name);
        }
    }

    fn module_lookup(&mut self) {
        let mut ahead = self.lexer.clone();
        if let (Some(Token::Mark(b'(')), Some(Token::Text(name))) = (ahead.code(), ahead.code()) {
            self.mentions.module_named(name);
        }
    }

    fn method(&mut self, is_function: bool) {
        let start = self.lexer.start;
        let line = self.lexer.line;
        self.forget_distant_comments();
        let mut ahead = self.lexer.clone();
        let (Some(Token::Word(name)), Some(Token::Mark(b'('))) = (ahead.code(), ahead.code())
        else {
            return;
        };
        // Two branches of `#Если` may each give a heading to one body.
        if self
            .methods
            .last()
            .is_some_and(|open| self.body.is_some() && same(&open.name, name))
        {
            return;
        }
        self.unclosed(start);
        self.lexer = ahead;
        self.mentions.enter(Some(self.methods.len() as u32));
        let Heading {
            comments,
            is_async,
            directive,
            intercepts,
            ..
        } = std::mem::take(&mut self.heading);
        let method = Method {
            name: name.to_owned(),
            is_function,
            is_async,
            parameters: self.parameters(),
            is_export: self.take_keyword("Экспорт", "Export"),
            directive,
            intercepts,
            doc: comments.join("\n").trim().to_owned(),
            region: self.regions.first().copied().unwrap_or_default().to_owned(),
            line,
            ..Method::default()
        };
        self.methods.push(method);
        self.body = Some((self.lexer.at, self.lexer.line));
    }

    fn parameters(&mut self) -> Vec<MethodParameter> {
        let mut parameters = Vec::new();
        loop {
            let is_by_value = self.take_keyword("Знач", "Val");
            let Some(name) = self.lexer.take_if(word) else {
                break;
            };
            self.mentions.variable(name);
            let default = self.take_mark(b'=').then(|| self.default_value());
            parameters.push(MethodParameter {
                name: name.to_owned(),
                is_by_value,
                default,
            });
            if !self.take_mark(b',') {
                break;
            }
        }
        self.take_mark(b')');
        parameters
    }

    fn default_value(&mut self) -> String {
        let mut value = String::new();
        while self
            .lexer
            .take_if(|token| (!matches!(token, Token::Mark(b',' | b')' | b';'))).then_some(()))
            .is_some()
        {
            value.push_str(self.lexer.source[self.lexer.start..self.lexer.at].trim_end());
        }
        value
    }

    fn unclosed(&mut self, at: usize) {
        if let Some(open) = self.methods.last()
            && self.body.is_some()
        {
            self.flaw.get_or_insert((
                open.line,
                format!(
                    "the method {} has no end; restore the file or correct it",
                    open.name
                ),
            ));
            self.end_method(at);
        }
    }

    fn end_method(&mut self, at: usize) {
        let (Some((start, line)), Some(method)) = (self.body.take(), self.methods.last_mut())
        else {
            return;
        };
        let text = &self.lexer.source[start.min(at)..at];
        // What follows the signature on its line, a comment usually, is not part of the body.
        let skipped = usize::from(text.trim_start_matches([' ', '\t']).starts_with("//"));
        let lines = || {
            (line..)
                .zip(text.lines())
                .skip(skipped)
                .map(|(number, text)| (number, text.trim()))
                .filter(|(_, text)| !text.is_empty())
        };
        method.end_line = self.lexer.line;
        method.hash = lines().fold(0, |hash, (_, text)| {
            xxh3_64_with_seed(text.as_bytes(), hash)
        });
        if matches!(
            method.intercepts,
            Some((Interception::ChangeAndValidate, _))
        ) || (self.is_controlled)(&method.name)
        {
            let (original, is_closed) = without_edits(lines());
            method.lines = Some(original);
            if !is_closed {
                self.flaw.get_or_insert((
                    method.line,
                    format!(
                        "an insertion in {} has no end; add its closing marker",
                        method.name
                    ),
                ));
            }
        }
        self.mentions.enter(None);
    }
}

/// The lines that a controlling method expects in the base: without what it inserts, and with what
/// it deletes. Also whether its last insertion is closed.
fn without_edits<'t>(lines: impl Iterator<Item = (u32, &'t str)>) -> (Vec<(u32, String)>, bool) {
    let mut is_inserted = false;
    let is_original = |(_, text): &(u32, &str)| {
        let marker = text
            .strip_prefix('#')
            .map_or("", |rest| instruction(rest.trim_start()).0);
        let is = |russian, english| is_either(marker, russian, english);
        is_inserted |= is("Вставка", "Insert");
        let is_kept =
            !is_inserted && !is("Удаление", "Delete") && !is("КонецУдаления", "EndDelete");
        is_inserted &= !is("КонецВставки", "EndInsert");
        is_kept
    };
    let original = lines
        .filter(is_original)
        .map(|(number, text)| (number, text.to_owned()))
        .collect();
    (original, !is_inserted)
}
