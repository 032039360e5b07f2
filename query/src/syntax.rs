//! `syntax`: a function, a type or a member of the platform, from the tables that code is checked
//! against.

use onecarta_indexer::code::platform::{self, Member, PlatformType};
use onecarta_indexer::model::name::{is_either, nearest};
use onecarta_indexer::model::{Facet, Kind, Script, Type};
use onecarta_syntax::Contexts;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Answer, Code, Failure, Result};

const MAX_NAME_BYTES: usize = 400;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Syntax {
    /// As it was asked for.
    pub name: String,
    /// What has this name. For a type, the type and then its members.
    pub entries: Vec<SyntaxEntry>,
    /// From the installed platform's own help.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub help: Vec<HelpPage>,
    /// What is left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SyntaxEntry {
    /// In Russian; a member's follows its type's.
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub english: Option<String>,
    pub kind: SyntaxKind,
    /// Each way to call it. `?` marks an optional parameter, and `...` any more.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub signatures: Vec<String>,
    /// Of its result or its value, if that is known.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
    /// Where it is available, if not everywhere. The mobile platforms are not known.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub contexts: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SyntaxKind {
    Type,
    Function,
    Procedure,
    Property,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct HelpPage {
    pub title: String,
    pub text: String,
}

/// `СтрНайти`, `Массив` or `Массив.Добавить`.
#[derive(Clone, Copy, Debug)]
pub struct SyntaxName<'a> {
    pub owner: Option<&'a str>,
    pub last: &'a str,
}

impl<'a> SyntaxName<'a> {
    /// Also as code has it: `Новый Массив`, `СтрНайти()`, `СправочникМенеджер.Товары.НайтиПоКоду`.
    pub fn parse(text: &'a str) -> Result<SyntaxName<'a>> {
        let name = text.split('(').next().unwrap_or_default().trim();
        let name = match name.split_once(' ') {
            Some((word, rest)) if is_either(word, "Новый", "New") => rest.trim(),
            _ => name,
        };
        let parts: Vec<&str> = name.split('.').map(str::trim).collect();
        match parts[..] {
            _ if parts.contains(&"") || text.len() > MAX_NAME_BYTES => {
                let message = "give a name such as СтрНайти, ТаблицаЗначений or Array.Add";
                Err(Failure::new(Code::InvalidArgument, message))
            }
            [owner, .., last] => Ok(SyntaxName {
                owner: Some(owner),
                last,
            }),
            _ => Ok(SyntaxName {
                owner: None,
                last: name,
            }),
        }
    }
}

/// A type of the tables. Those that objects produce are named as `СправочникМенеджер` is.
struct Owner {
    russian: String,
    english: String,
    /// Of the objects that produce it.
    kind: Option<Kind>,
    members: &'static PlatformType,
}

/// `help` has the installed platform's pages for the name, and `notes` says why it may have none.
pub fn syntax(text: &str, help: Vec<HelpPage>, mut notes: Vec<String>) -> Result<Answer<Syntax>> {
    let name = SyntaxName::parse(text)?;
    let owners = owners();
    let entries = entries(name, &owners);
    if help.is_empty()
        && entries
            .first()
            .is_none_or(|first| first.signatures.is_empty())
    {
        notes.insert(
            0,
            "the built-in table has no constructors, events or values of system enumerations"
                .to_owned(),
        );
    }
    if entries.is_empty() && help.is_empty() {
        let mut causes = vec![format!(
            "{} is not known, though the platform may have it",
            text.trim()
        )];
        causes.extend(notes);
        return Err(
            Failure::new(Code::NotFound, causes.join("; ")).suggesting(suggestions(name, &owners))
        );
    }
    Ok(Answer {
        snapshot: String::new(),
        result: Syntax {
            name: text.trim().to_owned(),
            entries,
            help,
            notes,
        },
        stale: None,
    })
}

fn owners() -> Vec<Owner> {
    let mut owners = Vec::new();
    for members in platform::types() {
        owners.push(Owner {
            russian: members.russian.to_owned(),
            english: members.english.to_owned(),
            kind: None,
            members,
        });
    }
    for (kind, facet, members) in platform::applied_types() {
        let produced = Type::Metadata {
            kind,
            facet,
            name: String::new(),
        };
        let name = |script| match kind {
            Kind::TabularSection => kind.word(script).to_owned(),
            _ => produced.display(script),
        };
        if kind != Kind::StandardTabularSection && facet != Facet::TabularSectionRow {
            owners.push(Owner {
                russian: name(Script::Russian),
                english: name(Script::English),
                kind: Some(kind),
                members,
            });
        }
    }
    owners
}

fn owner_named<'o>(owners: &'o [Owner], name: &str) -> Option<&'o Owner> {
    let find = |name: &str| {
        owners
            .iter()
            .find(|owner| is_either(name, &owner.russian, &owner.english))
    };
    // In code, `Справочники.Товары` is a manager.
    find(name).or_else(|| find(&format!("{}Manager", Kind::from_word(name)?.tag())))
}

fn entries(name: SyntaxName<'_>, owners: &[Owner]) -> Vec<SyntaxEntry> {
    let called = |members: &PlatformType, owner: Option<&Owner>| -> Vec<SyntaxEntry> {
        let found = [members.method(name.last), members.property(name.last)];
        found
            .into_iter()
            .flatten()
            .map(|member| entry(member, owner))
            .collect()
    };
    if let Some(owner) = name.owner {
        return owner_named(owners, owner)
            .map_or(Vec::new(), |owner| called(owner.members, Some(owner)));
    }
    let mut entries = called(platform::globals(), None);
    if let Some(owner) = owner_named(owners, name.last) {
        entries.push(SyntaxEntry {
            name: owner.russian.clone(),
            english: Some(owner.english.clone()),
            kind: SyntaxKind::Type,
            signatures: Vec::new(),
            result: None,
            contexts: Vec::new(),
        });
        entries.extend(
            owner
                .members
                .members()
                .into_iter()
                .map(|member| entry(member, Some(owner))),
        );
    }
    if entries.is_empty() {
        for owner in owners {
            entries.append(&mut called(owner.members, Some(owner)));
        }
    }
    entries
}

fn entry(member: Member, owner: Option<&Owner>) -> SyntaxEntry {
    let below = |owner: Option<&String>, name: &str| {
        owner.map_or(name.to_owned(), |owner| format!("{owner}.{name}"))
    };
    let ways = member
        .parameters
        .into_iter()
        .flat_map(|ways| ways.split('|'));
    let signature = |way: &str| {
        format!(
            "{}({})",
            member.russian,
            way.trim_matches(['(', ')']).replace(',', ", ")
        )
    };
    SyntaxEntry {
        name: below(owner.map(|owner| &owner.russian), member.russian),
        english: (member.english != "?")
            .then(|| below(owner.map(|owner| &owner.english), member.english)),
        kind: match (member.parameters, member.result) {
            (None, _) => SyntaxKind::Property,
            (_, "-") => SyntaxKind::Procedure,
            _ => SyntaxKind::Function,
        },
        signatures: ways.map(signature).collect(),
        result: result_name(member.result, owner.and_then(|owner| owner.kind)),
        contexts: contexts(member.contexts),
    }
}

fn result_name(cell: &str, owner: Option<Kind>) -> Option<String> {
    match (cell, platform::named(cell)) {
        ("-" | "?", _) => None,
        ("=Rows", _) => Some("Массив".to_owned()),
        _ if cell.starts_with('=') => {
            let produced = Type::Metadata {
                kind: owner.filter(|kind| kind.is_top_level())?,
                facet: platform::facet_named(&cell[1..])?,
                name: String::new(),
            };
            Some(produced.display(Script::Russian))
        }
        (_, Some(known)) => Some(known.russian.to_owned()),
        (_, None) => Some(Type::from_english(cell).display(Script::Russian)),
    }
}

fn contexts(available: Contexts) -> Vec<&'static str> {
    let all = [
        (Contexts::SERVER, "server"),
        (Contexts::THIN_CLIENT, "thin client"),
        (Contexts::WEB_CLIENT, "web client"),
        (Contexts::THICK_CLIENTS, "thick client"),
        (Contexts::EXTERNAL_CONNECTION, "external connection"),
    ];
    let mut names = Vec::new();
    for (context, name) in all {
        if available.overlaps(context) {
            names.push(name);
        }
    }
    match names.len() {
        0 => vec!["mobile"],
        count if count == all.len() => Vec::new(),
        _ => names,
    }
}

fn suggestions(name: SyntaxName<'_>, owners: &[Owner]) -> Vec<String> {
    let names_in = |members: &PlatformType| {
        let both = members
            .members()
            .into_iter()
            .flat_map(|member| [member.russian, member.english]);
        both.map(str::to_owned).collect::<Vec<_>>()
    };
    let near = |wanted: &str, known: &[String]| {
        nearest(wanted, known.iter().map(|one| (one, one.clone())))
    };
    let types: Vec<String> = owners
        .iter()
        .flat_map(|owner| [owner.russian.clone(), owner.english.clone()])
        .collect();
    let Some(word) = name.owner else {
        return near(name.last, &[names_in(platform::globals()), types].concat());
    };
    match owner_named(owners, word) {
        Some(owner) => near(name.last, &names_in(owner.members))
            .iter()
            .map(|member| format!("{word}.{member}"))
            .collect(),
        None => near(word, &types),
    }
}
