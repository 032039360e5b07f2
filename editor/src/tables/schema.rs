//! The parts of a data composition schema, from `schema.txt`.

use std::sync::LazyLock;

use super::rows::rows;
use super::words::words;

pub struct SchemaClass {
    /// `Word`, or `Word/Kind`.
    pub name: &'static str,
    pub xsi_type: Option<&'static str>,
    pub entries: Vec<SchemaEntry>,
}

pub struct SchemaEntry {
    /// With its prefix.
    pub tag: String,
    pub content: Content,
}

pub enum Content {
    Unknown,
    Property {
        shape: SchemaShape,
        default: Option<&'static str>,
        is_name: bool,
    },
    Parts(Parts),
    /// The class of a tag whose keys and parts count as its holder's.
    Inner(&'static str),
}

pub struct Parts {
    /// The tag of each, if the entry's own is that of their list.
    pub item: Option<String>,
    pub is_always_written: bool,
    classes: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SchemaShape {
    Plain,
    /// Written even when empty.
    Required,
    /// A name that a part need not have.
    Name,
    /// One tag for each entry.
    List,
    Flag,
    Word,
    /// The id by which a user's own settings refer to the part.
    Id,
    /// In several languages, or a plain string.
    Text,
    Languages,
    /// Tags inside one, as `name` or `name=value`.
    Pairs,
    Type,
    Value,
    /// A field's path, bare or typed as a value.
    Path,
    Field,
}

#[rustfmt::skip]
const SHAPES: [(&str, SchemaShape); 14] = [
    ("plain", SchemaShape::Plain), ("required", SchemaShape::Required), ("name", SchemaShape::Name),
    ("list", SchemaShape::List), ("flag", SchemaShape::Flag), ("word", SchemaShape::Word), ("id", SchemaShape::Id),
    ("text", SchemaShape::Text), ("languages", SchemaShape::Languages), ("pairs", SchemaShape::Pairs),
    ("type", SchemaShape::Type), ("value", SchemaShape::Value), ("path", SchemaShape::Path), ("field", SchemaShape::Field),
];

impl SchemaClass {
    /// For a name that the table itself has. With any other, it is the schema's own class.
    pub fn called(name: &str) -> &'static SchemaClass {
        static ALL: LazyLock<Vec<SchemaClass>> = LazyLock::new(|| {
            rows(include_str!("schema.txt"))
                .iter()
                .map(|row| class(row))
                .collect()
        });
        ALL.iter()
            .find(|class| class.name == name)
            .unwrap_or(&ALL[0])
    }

    pub fn word(&self) -> &'static str {
        self.name.split('/').next().unwrap_or_default()
    }

    pub fn kind(&self) -> &'static str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub fn order(&self) -> Vec<&str> {
        self.entries.iter().map(|entry| &*entry.tag).collect()
    }

    pub fn properties(&self) -> impl Iterator<Item = &SchemaEntry> {
        self.entries
            .iter()
            .filter(|entry| matches!(entry.content, Content::Property { .. }))
    }

    /// In any letter case.
    pub fn property(&self, key: &str) -> Option<&SchemaEntry> {
        self.properties()
            .find(|entry| entry.key().eq_ignore_ascii_case(key))
    }

    /// The property by which a part is called.
    pub fn naming(&self) -> Option<&SchemaEntry> {
        self.entries
            .iter()
            .find(|entry| matches!(entry.content, Content::Property { is_name: true, .. }))
    }

    pub fn inner(&self) -> Option<(&str, &'static SchemaClass)> {
        self.entries.iter().find_map(|entry| match entry.content {
            Content::Inner(class) => Some((&*entry.tag, SchemaClass::called(class))),
            _ => None,
        })
    }

    pub fn lists(&self) -> impl Iterator<Item = (&str, &Parts)> {
        self.entries
            .iter()
            .filter_map(|entry| match &entry.content {
                Content::Parts(parts) => Some((&*entry.tag, parts)),
                _ => None,
            })
    }
}

impl SchemaEntry {
    /// Its tag without the prefix.
    pub fn key(&self) -> &str {
        self.tag.rsplit(':').next().unwrap_or_default()
    }

    pub fn words(&self) -> &'static [&'static str] {
        let key = self.key();
        let list = match key {
            "attributeUseRestriction" => "useRestriction",
            "itemsViewMode" => "viewMode",
            _ if key.starts_with("useIn") => "useIn",
            _ => key,
        };
        words(&format!("schema-{list}"))
    }
}

impl Parts {
    pub fn classes(&self) -> impl Iterator<Item = &'static SchemaClass> + use<> {
        self.classes.split(',').map(SchemaClass::called)
    }
}

fn class(row: &[&'static str]) -> SchemaClass {
    let prefix = Some(row[2]).filter(|prefix| *prefix != "-");
    SchemaClass {
        name: row[0].trim_matches(['[', ']']),
        xsi_type: Some(row[1]).filter(|name| *name != "-"),
        entries: row[3..].iter().map(|word| entry(word, prefix)).collect(),
    }
}

fn entry(word: &'static str, prefix: Option<&str>) -> SchemaEntry {
    let prefixed = |tag: &str| match prefix {
        Some(prefix) if !tag.contains(':') => format!("{prefix}:{tag}"),
        _ => tag.to_owned(),
    };
    let tag = word
        .trim_start_matches(['+', '~'])
        .split(['|', '>', '<'])
        .next()
        .unwrap_or_default();
    let content = if word.starts_with('~') {
        Content::Unknown
    } else if let Some((_, class)) = word.split_once('<') {
        Content::Inner(class)
    } else if let Some((place, classes)) = word.rsplit_once('>') {
        let item = place.split_once(">>").map(|(_, item)| prefixed(item));
        Content::Parts(Parts {
            item,
            is_always_written: word.starts_with('+'),
            classes,
        })
    } else {
        let marked = word.split_once('|').map_or("plain", |(_, marked)| marked);
        let (shape, default) = marked
            .split_once('=')
            .map_or((marked, None), |(shape, default)| (shape, Some(default)));
        let known = SHAPES
            .iter()
            .find(|(name, _)| *name == shape.trim_end_matches('!'));
        match known {
            Some(&(_, known)) => Content::Property {
                shape: known,
                default,
                is_name: shape.ends_with('!'),
            },
            None => Content::Unknown,
        }
    };
    SchemaEntry {
        tag: prefixed(tag),
        content,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_class_shape_and_word_that_the_table_names_exists() {
        for row in rows(include_str!("schema.txt")) {
            for (word, entry) in row[3..].iter().zip(class(&row).entries) {
                match &entry.content {
                    Content::Unknown => assert!(word.starts_with('~'), "{word}"),
                    Content::Inner(name) => assert_eq!(SchemaClass::called(name).name, *name),
                    Content::Parts(parts) => assert!(
                        parts
                            .classes()
                            .map(|class| class.name)
                            .eq(parts.classes.split(',')),
                        "{word}"
                    ),
                    Content::Property {
                        shape: SchemaShape::Word | SchemaShape::Pairs,
                        ..
                    } => assert!(!entry.words().is_empty(), "{word}"),
                    Content::Property { .. } => {}
                }
            }
        }
    }
}
