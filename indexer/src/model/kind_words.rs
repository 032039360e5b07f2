//! The words by which code names kinds of metadata and their types.

use std::sync::LazyLock;

use onecarta_syntax::letters::Caseless;
use rustc_hash::FxHashMap;

use super::{Facet, Kind, Script, Type};

/// What a full name in a string starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NameStart {
    pub kind: Kind,
    /// `None` for the kind's own word, as in `Справочник.Валюты`.
    pub facet: Option<Facet>,
}

struct Table<T>(FxHashMap<Caseless<'static>, T>);

impl<T: Copy> Table<T> {
    fn get(&self, word: &str) -> Option<T> {
        let table: &FxHashMap<Caseless<'_>, T> = &self.0;
        table.get(&Caseless(word)).copied()
    }
}

/// The kind that `Справочники` or `Attributes` holds.
pub fn kind_of_plural(word: &str) -> Option<Kind> {
    static PLURALS: LazyLock<Table<Kind>> = LazyLock::new(|| {
        let mut table = FxHashMap::default();
        for &kind in Kind::ALL {
            let [_, russian, _, english] = kind.words();
            table.insert(Caseless(russian), kind);
            table.insert(Caseless(english), kind);
        }
        Table(table)
    });
    PLURALS.get(word)
}

/// The kind of a top-level object that `Справочник` or `CatalogRef` stands for.
pub fn name_start(word: &str) -> Option<NameStart> {
    static SPELLINGS: LazyLock<Vec<(String, NameStart)>> = LazyLock::new(spellings);
    static STARTS: LazyLock<Table<NameStart>> = LazyLock::new(|| {
        Table(
            SPELLINGS
                .iter()
                .map(|(word, start)| (Caseless(word), *start))
                .collect(),
        )
    });
    STARTS.get(word)
}

fn spellings() -> Vec<(String, NameStart)> {
    use Facet::*;
    let facets = [
        Ref,
        Object,
        List,
        Selection,
        Manager,
        Record,
        RecordSet,
        RecordKey,
        RecordManager,
        ValueManager,
        TabularSection,
        TabularSectionRow,
    ];
    let mut spellings = Vec::new();
    for &kind in Kind::ALL {
        if !kind.is_top_level() || kind.is_external_file() {
            continue;
        }
        for script in [Script::Russian, Script::English] {
            spellings.push((
                kind.word(script).to_owned(),
                NameStart { kind, facet: None },
            ));
            if kind > Kind::DataProcessor {
                continue;
            }
            for facet in facets {
                let produced = Type::Metadata {
                    kind,
                    facet,
                    name: String::new(),
                };
                let start = NameStart {
                    kind,
                    facet: Some(facet),
                };
                spellings.push((produced.display(script), start));
            }
        }
    }
    spellings
}
