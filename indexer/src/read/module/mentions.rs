//! The places where code names metadata: managers, common modules, and full names inside strings.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::is_word;
use crate::model::name::{fold_char, is_either};
use crate::model::{Kind, Mention, Script};

/// Enough for `X.Реквизиты.Y` and `X.ТабличныеЧасти.T.Реквизиты.Y`.
pub const MAX_SEGMENTS: usize = 7;

/// Words by their folded spelling. Most words are turned down by their length alone.
struct Words {
    kinds: FxHashMap<String, Option<Kind>>,
    lengths: u128,
}

impl Words {
    fn new(words: impl Iterator<Item = (String, Option<Kind>)>) -> Words {
        let kinds: FxHashMap<String, _> = words
            .map(|(word, kind)| (word.chars().map(fold_char).collect(), kind))
            .collect();
        Words {
            lengths: kinds
                .keys()
                .fold(0, |lengths, word| lengths | 1 << word.len()),
            kinds,
        }
    }

    fn get(&self, word: &str, folded: &mut String) -> Option<Option<Kind>> {
        if word.len() >= 128 || self.lengths >> word.len() & 1 == 0 {
            return None;
        }
        folded.clear();
        folded.extend(word.chars().map(fold_char));
        self.kinds.get(folded.as_str()).copied()
    }
}

fn top_level_kinds() -> impl Iterator<Item = Kind> {
    Kind::ALL
        .iter()
        .copied()
        .filter(|kind| kind.is_top_level() && !kind.is_external_file())
}

/// What a manager or a collection of `Метаданные` is called.
static COLLECTIONS: LazyLock<Words> = LazyLock::new(|| {
    let plurals =
        top_level_kinds().flat_map(|kind| [1, 3].map(|at| (kind.words()[at], Some(kind))));
    let pictures =
        ["БиблиотекаКартинок", "PictureLib"].map(|word| (word, Some(Kind::CommonPicture)));
    let records = ["Движения", "RegisterRecords"].map(|word| (word, None));
    Words::new(
        plurals
            .chain(pictures)
            .chain(records)
            .map(|(word, kind)| (word.to_owned(), kind)),
    )
});

/// What a table, a form, a value or a type starts with inside a string.
static FULL_NAME_STARTS: LazyLock<Words> = LazyLock::new(|| {
    const SUFFIXES: [(&str, &str); 7] = [
        ("", ""),
        ("Ссылка", "Ref"),
        ("Объект", "Object"),
        ("Менеджер", "Manager"),
        ("НаборЗаписей", "RecordSet"),
        ("КлючЗаписи", "RecordKey"),
        ("МенеджерЗаписи", "RecordManager"),
    ];
    Words::new(top_level_kinds().flat_map(|kind| {
        let spellings = move |(russian, english)| {
            [
                [kind.word(Script::Russian), russian].concat(),
                [kind.tag(), english].concat(),
            ]
        };
        SUFFIXES
            .into_iter()
            .flat_map(spellings)
            .map(move |word| (word, Some(kind)))
    }))
});

/// A mention's kind, its path as it stands in the text, and whether it is called.
type Key<'a> = (Option<Kind>, &'a str, bool);

#[derive(Default)]
pub struct Mentions<'a> {
    found: FxHashMap<Key<'a>, Vec<u32>>,
    /// The position of the method being read.
    method: Option<u32>,
    /// A variable hides the module or the manager of its name.
    locals: FxHashSet<&'a str>,
    globals: FxHashSet<&'a str>,
    folded: String,
}

impl<'a> Mentions<'a> {
    pub fn enter(&mut self, method: Option<u32>) {
        self.method = method;
        self.locals.clear();
    }

    pub fn variable(&mut self, name: &'a str) {
        if self.method.is_some() {
            &mut self.locals
        } else {
            &mut self.globals
        }
        .insert(name);
    }

    fn add(&mut self, key: Key<'a>) {
        let methods = self.found.entry(key).or_default();
        methods.extend(self.method.filter(|method| methods.last() != Some(method)));
    }

    /// Names joined by dots in code.
    pub fn chain(&mut self, chain: &'a str, is_called: bool) {
        let Some((first, rest)) = chain.split_once('.') else {
            return;
        };
        if self.locals.contains(first) || self.globals.contains(first) {
            return;
        }
        let is_holder = is_either(first, "Метаданные", "Metadata")
            || is_either(first, "ЭтотОбъект", "ThisObject");
        let (collection, path) = match rest.split_once('.') {
            Some(parts) if is_holder => parts,
            _ => (first, rest),
        };
        match COLLECTIONS.get(collection, &mut self.folded) {
            // `Справочники.ТипВсеСсылки()` is a method of the collection.
            Some(_) if is_called && !path.contains('.') => {}
            Some(kind) => self.add((kind, path, is_called)),
            None if is_called && !rest.contains('.') => {
                self.add((Some(Kind::CommonModule), chain, true))
            }
            None => {}
        }
    }

    /// `Справочники["X"]`, also through `Метаданные`.
    pub fn indexed(&mut self, collection: &str, name: &'a str) {
        let (first, last) = collection
            .split_once('.')
            .unwrap_or((collection, collection));
        let is_hidden = self.locals.contains(first) || self.globals.contains(first);
        if (first == collection || is_either(first, "Метаданные", "Metadata"))
            && let Some(kind) = COLLECTIONS.get(last, &mut self.folded)
            && !is_hidden
            && !name.is_empty()
        {
            self.add((kind, name, false));
        }
    }

    /// A common module that code looks up by its name.
    pub fn module_named(&mut self, name: &'a str) {
        if !name.is_empty() && name.bytes().all(is_word) {
            self.add((Some(Kind::CommonModule), name, false));
        }
    }

    /// One line of a string.
    pub fn text(&mut self, text: &'a str) {
        let bytes = text.as_bytes();
        let mut from = 0;
        while let Some(dot) = memchr::memchr(b'.', &bytes[from..]).map(|at| from + at) {
            let start = bytes[..dot]
                .iter()
                .rposition(|&byte| !is_word(byte))
                .map_or(0, |before| before + 1);
            from = dot
                + 1
                + bytes[dot + 1..]
                    .iter()
                    .take_while(|&&byte| is_word(byte) || byte == b'.')
                    .count();
            let path = text[dot + 1..from].trim_end_matches('.');
            // After a sign such as `«`, the word starts one byte later.
            let word = text
                .get(start..dot)
                .or_else(|| text.get(start + 1..dot))
                .unwrap_or_default();
            if let Some(kind) = FULL_NAME_STARTS.get(word, &mut self.folded)
                && !path.is_empty()
                && !text[..dot].trim_start().starts_with("//")
            {
                self.add((
                    kind,
                    path.match_indices('.')
                        .nth(MAX_SEGMENTS - 1)
                        .map_or(path, |(end, _)| &path[..end]),
                    false,
                ));
            }
        }
    }

    pub fn finish(self) -> Vec<Mention> {
        let mention = |((kind, path, is_called), methods): (Key<'_>, _)| Mention {
            kind,
            path: [path, if is_called { "()" } else { "" }].concat(),
            methods,
        };
        let mut mentions: Vec<Mention> = self.found.into_iter().map(mention).collect();
        mentions.sort_unstable();
        mentions
    }
}
