//! What the platform offers to code: its global context and its common types, as tables of facts.
//!
//! A row is a Russian name, an English one (or `?`), a method's parameters, the result, and the
//! contexts unless all have it:
//!
//! ```text
//! СтрНайти StrFind (Строка,ПодстрокаПоиска,НаправлениеПоиска?) Number
//! ПараметрЗапуска LaunchParameter String @thin+web+thick
//! ```
//!
//! `?` after a parameter makes it optional, `...` stands for any more, and `|` parts two ways to
//! call. A result is a type's English name, `-` for none, or `?` if it is not known.
//!
//! The tables are not whole, and each release of the platform adds to it. So what they lack or say
//! may give a warning, and never an error.

use std::sync::LazyLock;

use onecarta_syntax::Contexts;
use onecarta_syntax::letters::Caseless;
use rustc_hash::FxHashMap;

use crate::model::{Facet, Kind};

/// A property or a method.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub russian: &'static str,
    pub english: &'static str,
    /// As the row has them; `None` for a property.
    pub parameters: Option<&'static str>,
    pub result: &'static str,
    pub contexts: Contexts,
    pub least_arguments: usize,
    pub most_arguments: usize,
}

#[derive(Debug, Default)]
pub struct PlatformType {
    pub russian: &'static str,
    pub english: &'static str,
    properties: FxHashMap<Caseless<'static>, Member>,
    methods: FxHashMap<Caseless<'static>, Member>,
}

impl PlatformType {
    pub fn property(&self, name: &str) -> Option<Member> {
        let properties: &FxHashMap<Caseless<'_>, Member> = &self.properties;
        properties.get(&Caseless(name)).copied()
    }

    pub fn method(&self, name: &str) -> Option<Member> {
        let methods: &FxHashMap<Caseless<'_>, Member> = &self.methods;
        methods.get(&Caseless(name)).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.properties.is_empty() && self.methods.is_empty()
    }

    /// In both languages, and in no order.
    pub fn property_names(&self) -> impl Iterator<Item = &'static str> {
        self.properties.keys().map(|name| name.0)
    }

    pub fn method_names(&self) -> impl Iterator<Item = &'static str> {
        self.methods.keys().map(|name| name.0)
    }

    /// Methods and then properties, each by its Russian name.
    pub fn members(&self) -> Vec<Member> {
        let mut members: Vec<Member> = self
            .methods
            .values()
            .chain(self.properties.values())
            .copied()
            .collect();
        members.sort_by_key(|member| (member.parameters.is_none(), member.russian));
        members.dedup_by_key(|member| (member.parameters.is_none(), member.russian));
        members
    }

    fn add(&mut self, member: Member) {
        let members = match member.parameters {
            Some(_) => &mut self.methods,
            None => &mut self.properties,
        };
        members.insert(Caseless(member.russian), member);
        if member.english != "?" {
            members.insert(Caseless(member.english), member);
        }
    }
}

pub fn globals() -> &'static PlatformType {
    static GLOBALS: LazyLock<PlatformType> = LazyLock::new(|| {
        let mut globals = PlatformType::default();
        for table in [
            include_str!("enumerations.txt"),
            include_str!("globals.txt"),
        ] {
            for member in rows(table).filter_map(member) {
                globals.add(member);
            }
        }
        globals
    });
    &GLOBALS
}

/// The type with this name, in either language.
pub fn named(name: &str) -> Option<&'static PlatformType> {
    static BY_NAME: LazyLock<FxHashMap<Caseless<'static>, usize>> = LazyLock::new(|| {
        let mut by_name = FxHashMap::default();
        for (position, known) in TYPES.iter().enumerate() {
            by_name.insert(Caseless(known.russian), position);
            by_name.insert(Caseless(known.english), position);
        }
        by_name
    });
    let by_name: &FxHashMap<Caseless<'_>, usize> = &BY_NAME;
    by_name
        .get(&Caseless(name))
        .map(|&position| &TYPES[position])
}

pub fn types() -> &'static [PlatformType] {
    &TYPES
}

static TYPES: LazyLock<Vec<PlatformType>> = LazyLock::new(|| {
    let mut types: Vec<PlatformType> = Vec::new();
    for row in rows(include_str!("types.txt")).chain(rows(include_str!("forms.txt"))) {
        if let Some((russian, english)) = heading(row).and_then(|names| names.split_once(' ')) {
            types.push(PlatformType {
                russian,
                english,
                ..PlatformType::default()
            });
        } else if let (Some(current), Some(member)) = (types.last_mut(), member(row)) {
            current.add(member);
        }
    }
    types
});

const FACETS: [(&str, Facet); 10] = [
    ("Manager", Facet::Manager),
    ("Ref", Facet::Ref),
    ("Object", Facet::Object),
    ("Selection", Facet::Selection),
    ("RecordSet", Facet::RecordSet),
    ("Record", Facet::Record),
    ("RecordManager", Facet::RecordManager),
    ("ValueManager", Facet::ValueManager),
    ("TabularSection", Facet::TabularSection),
    ("TabularSectionRow", Facet::TabularSectionRow),
];

pub fn facet_named(word: &str) -> Option<Facet> {
    let row = FACETS.iter().find(|(known, _)| *known == word);
    row.map(|(_, facet)| *facet)
}

/// What the platform gives to a type that an object of this kind produces.
pub fn applied(kind: Kind, facet: Facet) -> &'static PlatformType {
    static NONE: LazyLock<PlatformType> = LazyLock::new(PlatformType::default);
    static APPLIED: LazyLock<FxHashMap<(Kind, u8), PlatformType>> = LazyLock::new(read_applied);
    APPLIED.get(&(kind, facet as u8)).unwrap_or(&NONE)
}

/// Every type that objects produce, for which the table has members.
pub fn applied_types() -> Vec<(Kind, Facet, &'static PlatformType)> {
    let mut types = Vec::new();
    for &kind in Kind::ALL {
        for (_, facet) in FACETS {
            types.push((kind, facet, applied(kind, facet)));
        }
    }
    types.retain(|(.., members)| !members.is_empty());
    types
}

/// The kinds whose types the table describes.
pub fn has_applied_types(kind: Kind) -> bool {
    (Kind::Catalog..=Kind::FilterCriterion).contains(&kind)
        || (Kind::Report..=Kind::ExternalReport).contains(&kind)
        || kind == Kind::SettingsStorage
        || kind.is_section()
}

fn read_applied() -> FxHashMap<(Kind, u8), PlatformType> {
    let mut types: FxHashMap<(Kind, u8), PlatformType> = FxHashMap::default();
    let mut owners = Vec::new();
    for row in rows(include_str!("applied.txt")) {
        if let Some(heading) = heading(row) {
            owners = owners_under(heading);
        } else if let Some(member) = member(row) {
            for &(kind, facet) in &owners {
                types.entry((kind, facet as u8)).or_default().add(member);
            }
        }
    }
    types
}

fn owners_under(heading: &str) -> Vec<(Kind, Facet)> {
    let mut words = heading.split(' ');
    let Some(facet) = words.next().and_then(facet_named) else {
        return Vec::new();
    };
    let mut kinds: Vec<Kind> = words.filter_map(Kind::from_tag).collect();
    if kinds.is_empty() {
        kinds = Kind::ALL.to_vec();
        kinds.retain(|kind| {
            has_applied_types(*kind) && kind.is_section() == (facet == Facet::TabularSection)
        });
    }
    kinds.into_iter().map(|kind| (kind, facet)).collect()
}

fn rows(table: &'static str) -> impl Iterator<Item = &'static str> {
    table
        .lines()
        .filter(|row| !row.is_empty() && !row.starts_with('#'))
}

fn heading(row: &'static str) -> Option<&'static str> {
    row.strip_prefix('[')?.strip_suffix(']')
}

fn member(row: &'static str) -> Option<Member> {
    let mut cells = row.split(' ').peekable();
    let russian = cells.next()?;
    let english = cells.next()?;
    let parameters = cells.next_if(|cell| cell.starts_with('('));
    let (least_arguments, most_arguments) = argument_counts(parameters.unwrap_or_default());
    Some(Member {
        russian,
        english,
        parameters,
        result: cells.next()?,
        contexts: cells.next().map_or(Some(Contexts::ALL), contexts)?,
        least_arguments,
        most_arguments,
    })
}

/// The least and the most that any of the ways to call takes.
fn argument_counts(parameters: &str) -> (usize, usize) {
    let mut least = usize::MAX;
    let mut most = 0;
    for way in parameters.split('|') {
        let mut required = 0;
        let names = way.trim_matches(['(', ')']).split_terminator(',');
        for (position, name) in names.enumerate() {
            if name == "..." {
                most = usize::MAX;
            } else if !name.ends_with('?') {
                required = position + 1;
            }
            most = most.max(position + 1);
        }
        least = least.min(required);
    }
    (least, most)
}

/// The tables say nothing of the mobile platforms, so those have everything.
fn contexts(cell: &str) -> Option<Contexts> {
    let mut contexts = Contexts::MOBILE;
    for word in cell.strip_prefix('@')?.split('+') {
        contexts = contexts
            | match word {
                "server" => Contexts::SERVER,
                "thin" => Contexts::THIN_CLIENT,
                "web" => Contexts::WEB_CLIENT,
                "thick" => Contexts::THICK_CLIENTS,
                "external" => Contexts::EXTERNAL_CONNECTION,
                "mobile" => Contexts::MOBILE,
                _ => return None,
            };
    }
    Some(contexts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_every_table_is_read() {
        let tables = [
            include_str!("applied.txt"),
            include_str!("enumerations.txt"),
            include_str!("forms.txt"),
            include_str!("globals.txt"),
            include_str!("types.txt"),
        ];
        for row in tables.into_iter().flat_map(rows) {
            assert!(heading(row).is_some() || member(row).is_some(), "{row}");
        }
        for heading in rows(tables[0]).filter_map(heading) {
            let kinds = heading.split(' ').count() - 1;
            let owners = owners_under(heading).len();
            assert!(owners > 0 && (kinds == 0 || kinds == owners), "{heading}");
        }
    }

    #[test]
    fn a_member_is_found_in_either_language_with_its_counts_and_contexts() {
        let find = globals().method("strfind").unwrap();
        assert_eq!(
            (find.russian, find.least_arguments, find.most_arguments),
            ("СтрНайти", 2, 5)
        );
        let date = globals().method("Дата").unwrap();
        assert_eq!((date.least_arguments, date.most_arguments), (1, 6));
        let catalogs = globals().property("СПРАВОЧНИКИ").unwrap();
        assert!(!catalogs.contexts.overlaps(Contexts::THIN_CLIENT));
        assert!(
            applied(Kind::Catalog, Facet::Manager)
                .method("CreateItem")
                .is_some()
        );
        assert!(
            applied(Kind::Document, Facet::Manager)
                .method("CreateItem")
                .is_none()
        );
    }
}
