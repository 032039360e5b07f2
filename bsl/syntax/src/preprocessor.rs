//! The lines that start with `#`: conditions, regions and the markers of extensions.

use crate::Contexts;
use crate::keyword::Keyword;
use crate::letters::is_either;
use crate::tree::{MAX_NESTING, Mistake};

#[rustfmt::skip]
const SYMBOLS: &[(&str, &str, Contexts)] = &[
    ("Сервер", "Server", Contexts::SERVERS),
    ("НаСервере", "AtServer", Contexts::SERVERS),
    ("Клиент", "Client", Contexts::CLIENTS),
    ("НаКлиенте", "AtClient", Contexts::CLIENTS),
    ("ТонкийКлиент", "ThinClient", Contexts::THIN_CLIENT),
    ("ВебКлиент", "WebClient", Contexts::WEB_CLIENT),
    ("ТолстыйКлиентУправляемоеПриложение", "ThickClientManagedApplication", Contexts::THICK_MANAGED_CLIENT),
    ("ТолстыйКлиентОбычноеПриложение", "ThickClientOrdinaryApplication", Contexts::THICK_ORDINARY_CLIENT),
    ("ВнешнееСоединение", "ExternalConnection", Contexts::EXTERNAL_CONNECTION),
    ("МобильныйКлиент", "MobileClient", Contexts::MOBILE_CLIENT),
    ("МобильноеПриложениеКлиент", "MobileAppClient", Contexts::MOBILE_APP_CLIENT),
    ("МобильноеПриложениеСервер", "MobileAppServer", Contexts::MOBILE_APP_SERVER),
    ("МобильныйАвтономныйСервер", "MobileStandaloneServer", Contexts::MOBILE_STANDALONE_SERVER),
];

/// How an extension marks its changes in a copy of the base's method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Insert,
    EndInsert,
    Delete,
    EndDelete,
}

impl Marker {
    pub fn of_line(line: &str) -> Option<Marker> {
        let instruction = line.trim_start().strip_prefix('#')?;
        Marker::of_word(split_word(instruction).0)
    }

    fn of_word(word: &str) -> Option<Marker> {
        let rows = [
            (Marker::Insert, "Вставка", "Insert"),
            (Marker::EndInsert, "КонецВставки", "EndInsert"),
            (Marker::Delete, "Удаление", "Delete"),
            (Marker::EndDelete, "КонецУдаления", "EndDelete"),
        ];
        for (marker, russian, english) in rows {
            if is_either(word, russian, english) {
                return Some(marker);
            }
        }
        None
    }
}

/// An outermost region.
pub struct Region<'s> {
    pub name: &'s str,
    pub start: u32,
    pub end: u32,
}

/// An `#Если` that is not closed yet.
struct Condition {
    at: u32,
    outer: Contexts,
    /// Those that an earlier branch has taken.
    taken: Contexts,
}

pub struct Preprocessor<'s> {
    /// Where the text at the current place is compiled.
    pub contexts: Contexts,
    pub regions: Vec<Region<'s>>,
    pub mistakes: Vec<Mistake>,
    conditions: Vec<Condition>,
    open_regions: usize,
    deletion: Option<u32>,
}

impl<'s> Preprocessor<'s> {
    pub fn new() -> Preprocessor<'s> {
        Preprocessor {
            contexts: Contexts::ALL,
            regions: Vec::new(),
            mistakes: Vec::new(),
            conditions: Vec::new(),
            open_regions: 0,
            deletion: None,
        }
    }

    pub fn is_deleting(&self) -> bool {
        self.deletion.is_some()
    }

    /// `line` is what follows the `#` at `at`. Returns the end of it that is ordinary code.
    pub fn obey(&mut self, at: u32, line: &'s str) -> &'s str {
        let (word, rest) = split_word(line);
        match Marker::of_word(word) {
            Some(Marker::Delete) => self.deletion = Some(at),
            Some(Marker::EndDelete) => self.deletion = None,
            Some(Marker::Insert | Marker::EndInsert) => {}
            None if self.is_deleting() => {}
            None => return self.instruction(at, word, rest),
        }
        ""
    }

    fn instruction(&mut self, at: u32, word: &str, rest: &'s str) -> &'s str {
        match Keyword::of(word) {
            Some(Keyword::If) => {
                self.conditions.push(Condition {
                    at,
                    outer: self.contexts,
                    taken: Contexts::NONE,
                });
                return self.conditional_branch(at, rest);
            }
            Some(Keyword::ElsIf) => return self.conditional_branch(at, rest),
            Some(Keyword::Else) => self.enter_branch(at, Contexts::ALL),
            Some(Keyword::EndIf) => match self.conditions.pop() {
                Some(closed) => self.contexts = closed.outer,
                None => self.report(at, "this #КонецЕсли (#EndIf) closes no #Если (#If)", true),
            },
            _ if is_either(word, "Область", "Region") => self.open_region(at, rest),
            _ if is_either(word, "КонецОбласти", "EndRegion") => self.close_region(at),
            _ => self.report(at, &format!("#{word} is no known instruction"), false),
        }
        ""
    }

    fn conditional_branch(&mut self, at: u32, text: &'s str) -> &'s str {
        let mut reader = ConditionReader {
            rest: text,
            unknown: None,
        };
        let holds = reader.any(0).filter(|_| reader.eat(Keyword::Then));
        if holds.is_none() {
            let message = "this condition cannot be read; write it as #Если Сервер Тогда";
            self.report(at, message, false);
        } else if let Some(symbol) = reader.unknown {
            let message = format!("{symbol} is no known symbol of the preprocessor");
            self.report(at, &message, false);
        }
        self.enter_branch(at, holds.unwrap_or(Contexts::NONE));
        if holds.is_some() { reader.rest } else { "" }
    }

    fn enter_branch(&mut self, at: u32, holds: Contexts) {
        let Some(condition) = self.conditions.last_mut() else {
            return self.report(at, "this branch has no #Если (#If) before it", true);
        };
        self.contexts = condition.outer & holds & !condition.taken;
        condition.taken = condition.taken | holds;
    }

    fn open_region(&mut self, at: u32, rest: &'s str) {
        if self.open_regions == 0 {
            self.regions.push(Region {
                name: rest.split("//").next().unwrap_or_default().trim(),
                start: at,
                end: u32::MAX,
            });
        }
        self.open_regions += 1;
    }

    fn close_region(&mut self, at: u32) {
        if self.open_regions == 0 {
            return self.report(
                at,
                "this #КонецОбласти (#EndRegion) closes no region",
                false,
            );
        }
        self.open_regions -= 1;
        if self.open_regions == 0
            && let Some(outermost) = self.regions.last_mut()
        {
            outermost.end = at;
        }
    }

    /// Reports what is still open at the end of the text.
    pub fn finish(&mut self) {
        if let Some(open) = self.conditions.last() {
            self.report(open.at, "this #Если (#If) has no #КонецЕсли (#EndIf)", true);
        }
        if let Some(at) = self.deletion {
            self.report(
                at,
                "this #Удаление (#Delete) has no #КонецУдаления (#EndDelete)",
                true,
            );
        }
        if self.open_regions > 0
            && let Some(open) = self.regions.last()
        {
            let message = "this region, or one inside it, has no #КонецОбласти (#EndRegion)";
            self.report(open.start, message, false);
        }
    }

    fn report(&mut self, at: u32, message: &str, is_certain: bool) {
        self.mistakes.push(Mistake {
            at,
            message: message.to_owned(),
            contexts: Contexts::ALL,
            is_certain,
        });
    }
}

/// The first word, which may be empty, and what follows it.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let length = text.find(|letter: char| !letter.is_alphanumeric());
    text.split_at(length.unwrap_or(text.len()))
}

/// Computes the contexts in which a condition holds. `None` means that it is malformed.
struct ConditionReader<'s> {
    rest: &'s str,
    unknown: Option<&'s str>,
}

impl ConditionReader<'_> {
    fn any(&mut self, depth: usize) -> Option<Contexts> {
        let mut holds = self.all(depth)?;
        while self.eat(Keyword::Or) {
            holds = holds | self.all(depth)?;
        }
        Some(holds)
    }

    fn all(&mut self, depth: usize) -> Option<Contexts> {
        let mut holds = self.operand(depth)?;
        while self.eat(Keyword::And) {
            holds = holds & self.operand(depth)?;
        }
        Some(holds)
    }

    fn operand(&mut self, depth: usize) -> Option<Contexts> {
        if depth > MAX_NESTING {
            return None;
        }
        if self.eat(Keyword::Not) {
            return Some(!self.operand(depth + 1)?);
        }
        if let Some(inside) = self.rest.trim_start().strip_prefix('(') {
            self.rest = inside;
            let holds = self.any(depth + 1)?;
            self.rest = self.rest.trim_start().strip_prefix(')')?;
            return Some(holds);
        }
        let (word, rest) = split_word(self.rest);
        if word.is_empty() {
            return None;
        }
        self.rest = rest;
        for &(russian, english, contexts) in SYMBOLS {
            if is_either(word, russian, english) {
                return Some(contexts);
            }
        }
        self.unknown = Some(word);
        Some(Contexts::NONE)
    }

    fn eat(&mut self, keyword: Keyword) -> bool {
        let (word, rest) = split_word(self.rest);
        let is_there = Keyword::of(word) == Some(keyword);
        if is_there {
            self.rest = rest;
        }
        is_there
    }
}
