//! What the text index holds of one object or member.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::analyzer::{is_stop_word, push_distinct, push_terms};
use super::topic::{TopicSources, push_topics};
use crate::model::name::{fold, fold_char, strip_prefix, words};
use crate::model::{Code, Form, Kind, Node, Property, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The words of the name, the whole name after `=`, and an object's initials after `^`.
    Name,
    /// Synonyms and presentations, in every language. An object's synonyms are here whole and as
    /// initials too.
    Title,
    /// Comments, explanations, tooltips, help, and the titles on a form.
    Text,
}

impl Field {
    pub const ALL: [Field; 3] = [Field::Name, Field::Title, Field::Text];

    /// The longest run of words that is found by its first letters.
    pub const MOST_INITIALS: usize = 5;

    /// The term of a run of words with these first letters, which are folded.
    pub fn initials(letters: &str) -> String {
        ["^", letters].concat()
    }

    /// The term under which a whole name is indexed.
    pub fn whole_name(name: &str) -> String {
        ["=", &fold(name)].concat()
    }
}

/// What ranking needs to know of a document, without loading its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub object: u32,
    /// The position among the object's descendants; 0 is the object itself.
    pub member: u32,
    pub kind: Kind,
    pub object_kind: Kind,
    pub name_words: u8,
    pub title_words: u8,
    /// Named `Удалить…` or titled `(не используется)`, which by convention marks what is kept only
    /// for an upgrade.
    pub is_obsolete: bool,
    /// For a method, its position among `Code::indexed` of the member.
    pub method: Option<u32>,
    /// For a method, whether it is exported.
    pub is_export: bool,
    /// For a method, whether it is in its module's public interface.
    pub is_public: bool,
    /// For a method, whether a comment describes it.
    pub is_documented: bool,
    /// Equal for the methods that have one name and one text; 0 for anything else.
    pub copy: u32,
    /// Its object only serves another one, as a catalog of attached files does.
    pub is_service: bool,
}

impl Entry {
    pub(super) fn pack(self) -> [u64; 3] {
        let [low, middle, high, _] = self.method.map_or(0, |method| method + 1).to_le_bytes();
        let flags = u8::from(self.is_obsolete)
            | u8::from(self.is_export) << 1
            | u8::from(self.is_public) << 2
            | u8::from(self.is_documented) << 3
            | u8::from(self.is_service) << 4;
        let traits = [
            self.kind as u8,
            self.object_kind as u8,
            self.name_words,
            self.title_words,
            flags,
            low,
            middle,
            high,
        ];
        [
            u64::from(self.member) << 32 | u64::from(self.object),
            u64::from_le_bytes(traits),
            u64::from(self.copy),
        ]
    }

    pub(super) fn unpack([place, traits, copy]: [u64; 3]) -> Entry {
        let [
            kind,
            object_kind,
            name_words,
            title_words,
            flags,
            low,
            middle,
            high,
        ] = traits.to_le_bytes();
        let kind_at = |at: u8| Kind::ALL.get(usize::from(at)).copied().unwrap_or_default();
        Entry {
            object: place as u32,
            member: (place >> 32) as u32,
            kind: kind_at(kind),
            object_kind: kind_at(object_kind),
            name_words,
            title_words,
            is_obsolete: flags & 1 != 0,
            method: u32::from_le_bytes([low, middle, high, 0]).checked_sub(1),
            is_export: flags & 2 != 0,
            is_public: flags & 4 != 0,
            is_documented: flags & 8 != 0,
            is_service: flags & 16 != 0,
            copy: copy as u32,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Document {
    pub(super) entry: Entry,
    /// Space-separated terms for each of `Field::ALL`.
    pub(super) terms: [String; 3],
}

impl Document {
    /// `None` for a member that would only repeat what thousands of others say.
    pub fn of(
        id: u32,
        object: &Node,
        member: usize,
        node: &Node,
        forms: &[Form],
        sources: TopicSources<'_>,
    ) -> Option<Document> {
        let is_computed = matches!(
            node.kind,
            Kind::StandardAttribute | Kind::StandardTabularSection
        ) && node.synonym.is_empty();
        if is_computed || node.kind == Kind::CommonAttribute && member > 0 {
            return None;
        }
        let [mut name, mut title, mut text] = <[String; 3]>::default();
        let name_words = push_name(
            &node.name,
            without_prefix(&node.name),
            member == 0,
            &mut name,
        );
        let push_title =
            |synonym| push_name(synonym, without_label(synonym), member == 0, &mut title);
        let mut title_words = node.synonym.texts().map(push_title).max().unwrap_or(0);
        name.push_str(&Field::whole_name(&node.name));
        for (property, value) in node.properties.iter() {
            match (property, value) {
                (
                    Property::ToolTip | Property::Explanation | Property::BriefInformation,
                    Value::Text(prose),
                ) => {
                    push_all(prose.texts(), &mut text);
                }
                (_, Value::Text(presentation)) => push_all(presentation.texts(), &mut title),
                (Property::Description, Value::Word(description)) => {
                    title_words = title_words.max(push_terms(description, &mut title));
                }
                (
                    Property::Comment
                    | Property::MethodName
                    | Property::Handler
                    | Property::RootURL
                    | Property::Template,
                    Value::Word(words),
                ) => {
                    push_terms(words, &mut text);
                }
                _ => {}
            }
        }
        // People call a register by its virtual tables.
        if node.kind == Kind::AccumulationRegister {
            let has_balance = node.word(Property::RegisterType) != "Turnovers";
            push_terms(
                if has_balance {
                    "остатки обороты balance turnovers"
                } else {
                    "обороты turnovers"
                },
                &mut text,
            );
        }
        let mut prose: Vec<&str> = Vec::new();
        for form in forms {
            push_all(form.root.title.texts(), &mut title);
            let own = form.elements().filter(|element| !element.is_companion);
            prose.extend(own.flat_map(|element| element.title.texts()));
            prose.extend(
                form.attributes
                    .iter()
                    .flat_map(|attribute| attribute.title.texts()),
            );
            prose.extend(
                form.commands
                    .iter()
                    .flat_map(|command| command.title.texts()),
            );
        }
        prose.extend(sources.helps.iter().flat_map(|help| help.text.texts()));
        push_distinct(prose.into_iter(), &mut text);
        push_topics(object, node, sources, [&mut name, &mut title, &mut text]);
        let entry = Entry {
            object: id,
            member: member as u32,
            kind: node.kind,
            object_kind: object.kind,
            name_words: count(name_words),
            title_words: count(title_words),
            is_obsolete: is_obsolete(object) || is_obsolete(node),
            method: None,
            is_export: false,
            is_public: false,
            is_documented: false,
            copy: 0,
            is_service: is_service(object),
        };
        Some(Document {
            entry,
            terms: [name, title, text],
        })
    }

    pub fn of_methods<'c>(
        id: u32,
        object: &'c Node,
        member: usize,
        layers: &'c [Code],
    ) -> impl Iterator<Item = Document> + 'c {
        (0..)
            .zip(layers.iter().flat_map(Code::indexed))
            .map(move |(position, (_, method))| {
                let [mut name, mut title, mut text] = <[String; 3]>::default();
                let name_words = count(push_terms(&method.name, &mut name));
                name.push_str(&Field::whole_name(&method.name));
                let summary = method.summary();
                // The first sentence about a public method is what others know it by.
                let mut title_words = 0;
                if method.is_public() {
                    let sentence = summary
                        .split_once(". ")
                        .map_or(&*summary, |(first, _)| first);
                    title_words = count(push_terms(sentence, &mut title));
                }
                push_distinct([&*summary].into_iter(), &mut text);
                push_all(
                    method.intercepts.iter().map(|(_, target)| &**target),
                    &mut text,
                );
                let entry = Entry {
                    object: id,
                    member: member as u32,
                    kind: Kind::Method,
                    object_kind: object.kind,
                    name_words,
                    title_words,
                    is_obsolete: is_obsolete(object)
                        || ["Устарела", "Deprecated"]
                            .iter()
                            .any(|mark| strip_prefix(&method.doc, mark).is_some()),
                    method: Some(position),
                    is_export: method.is_export,
                    is_public: method.is_public(),
                    is_documented: !summary.is_empty(),
                    copy: xxh3_64_with_seed(method.name.as_bytes(), method.hash) as u32,
                    is_service: false,
                };
                Document {
                    entry,
                    terms: [name, title, text],
                }
            })
    }
}

/// A name without its vendor's mark: `бит_Заявки`, `R1002T_Returns`, `_ДемоСклады`.
fn without_prefix(name: &str) -> &str {
    let rest = match name.strip_prefix('_') {
        Some(marked) => words(marked)
            .next()
            .and_then(|mark| marked.strip_prefix(mark)),
        None => name
            .split_once('_')
            .filter(|(mark, _)| {
                words(mark)
                    .filter(|word| word.chars().count() > 1 && !word.starts_with(char::is_numeric))
                    .count()
                    <= 1
            })
            .map(|(_, rest)| rest),
    };
    rest.filter(|rest| rest.contains(char::is_alphabetic))
        .unwrap_or(name)
}

/// A title without its vendor's mark: `Демо: Склады`.
fn without_label(title: &str) -> &str {
    title
        .split_once(": ")
        .filter(|(mark, rest)| !mark.contains(' ') && !rest.is_empty())
        .map_or(title, |(_, rest)| rest)
}

/// Appends the terms of a name or a title, and counts those of its `core`, which is its end.
fn push_name(all: &str, core: &str, is_object: bool, terms: &mut String) -> usize {
    push_terms(&all[..all.len() - core.len()], terms);
    let count = push_terms(core, terms);
    if is_object {
        let mut push = |term: String| terms.extend([&term, " "]);
        push(Field::whole_name(&words(core).collect::<String>()));
        let initials = |holds: &dyn Fn(&&str) -> bool| -> Vec<char> {
            words(core)
                .filter(holds)
                .filter_map(|word| word.chars().next())
                .map(fold_char)
                .collect()
        };
        let mut both = vec![initials(&|_| true), initials(&|word| !is_stop_word(word))];
        both.dedup();
        for run in both.iter().flat_map(|letters| {
            (2..=Field::MOST_INITIALS).flat_map(|length| letters.windows(length))
        }) {
            push(Field::initials(&String::from_iter(run)));
        }
    }
    count
}

fn count(words: usize) -> u8 {
    u8::try_from(words).unwrap_or(u8::MAX)
}

fn push_all<'t>(texts: impl Iterator<Item = &'t str>, terms: &mut String) {
    for text in texts {
        push_terms(text, terms);
    }
}

fn is_service(object: &Node) -> bool {
    const ENDINGS: [&str; 2] = ["ПрисоединенныеФайлы", "AttachedFiles"];
    let serves = |ending: &&str| object.name.len() > ending.len() && object.name.ends_with(ending);
    object.kind == Kind::Catalog && ENDINGS.iter().any(serves)
}

/// For a command the word is a verb, not a mark.
fn is_obsolete(node: &Node) -> bool {
    let marked = ["Удалить", "Delete", "Obsolete"]
        .iter()
        .find_map(|mark| strip_prefix(&node.name, mark));
    let is_named_so = !matches!(
        node.kind,
        Kind::Command | Kind::CommonCommand | Kind::CommonPicture | Kind::EnumValue
    ) && marked
        .is_some_and(|rest| rest.starts_with(|next: char| next.is_uppercase() || next == '_'));
    let is_labelled = |title| {
        ["(не используется)", "(not used)"]
            .iter()
            .any(|label| strip_prefix(title, label).is_some())
    };
    is_named_so || node.synonym.texts().any(is_labelled)
}
