//! Setting the properties of a schema's part.

use onecarta_indexer::model::name::nearest;
use onecarta_indexer::model::{Facet, Kind, Type, TypeSet};
use onecarta_indexer::resolve::MetadataExt;
use onecarta_query::Result;
use uuid::Uuid;

use super::navigation::Part;
use super::values::{Spot, value_tag};
use crate::editing::{Editing, random_id};
use crate::error::invalid;
use crate::settings::{Names, Operator, Setting, entries, flag, parse_type};
use crate::subject::Declared;
use crate::tables::{Content, SchemaClass, SchemaEntry, SchemaShape};
use crate::write::{Dialect, Item, bodies, can_spell, type_tags};
use crate::xml::{Tag, arrange};

pub struct Setter<'a, 's> {
    pub editing: &'a mut Editing<'s>,
    pub template: &'a Declared<'s>,
    /// The platform's, which both formats use for a schema.
    pub dialect: Dialect,
    pub is_in_settings: bool,
    /// The fields that the settings have named so far.
    pub paths: Vec<String>,
}

/// `Type` is short for `ValueType`. A selected field's `Title` is its title in several languages.
pub fn entry_for<'c>(class: &'c SchemaClass, setting: &Setting) -> Option<&'c SchemaEntry> {
    let meant = match &*setting.key.to_lowercase() {
        "type" => class.property("valueType"),
        "title" if quoted(&setting.text).is_none() => class.property("lwsTitle"),
        "value" => class.property("right"),
        _ => None,
    };
    meant.or(class.property(&setting.key))
}

fn quoted(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}

impl Setter<'_, '_> {
    pub fn set_all(&mut self, mut part: Part<'_>, settings: &[Setting]) -> Result<()> {
        for (position, setting) in settings.iter().enumerate() {
            let is_repeated = settings[..position]
                .iter()
                .any(|earlier| earlier.is(&setting.key));
            let mut holder = part.reborrow();
            if entry_for(holder.class, setting).is_none()
                && holder
                    .class
                    .inner()
                    .is_some_and(|(_, inner)| entry_for(inner, setting).is_some())
            {
                holder = holder.inside();
            }
            self.set(
                holder,
                setting,
                is_repeated || setting.operator == Operator::Add,
            )?;
        }
        Ok(())
    }

    fn set(&mut self, part: Part<'_>, setting: &Setting, is_added: bool) -> Result<()> {
        let Some(
            entry @ SchemaEntry {
                content: Content::Property { shape, .. },
                ..
            },
        ) = entry_for(part.class, setting)
        else {
            let keys: Vec<&str> = part.class.properties().map(SchemaEntry::key).collect();
            let message = format!(
                "a {} has no property {}; these can be set: {}",
                part.class.word(),
                setting.key,
                keys.join(", ")
            );
            return Err(invalid(message).suggesting(nearest(
                &setting.key,
                keys.iter().map(|key| (key, (*key).to_owned())),
            )));
        };
        if setting.operator == Operator::Remove {
            return Err(invalid(format!(
                "give {} its whole new value, with `=`",
                setting.key
            )));
        }
        let old: Vec<Tag> = part
            .tag
            .children()
            .iter()
            .filter(|child| child.name == entry.tag)
            .cloned()
            .collect();
        let new = match shape {
            SchemaShape::Text | SchemaShape::Languages => {
                Vec::from_iter(self.text(&entry.tag, *shape, old.first(), setting))
            }
            SchemaShape::Required if setting.text.is_empty() => vec![Tag::new(&entry.tag)],
            _ if setting.text.is_empty() => Vec::new(),
            _ => self.tags(
                entry,
                *shape,
                if is_added { old } else { Vec::new() },
                setting,
                part.depth + 1,
            )?,
        };
        part.tag
            .replace_in_order(&entry.tag, new, &part.class.order());
        Ok(())
    }

    /// Quotes make it a string with no language.
    fn text(
        &self,
        name: &str,
        shape: SchemaShape,
        old: Option<&Tag>,
        setting: &Setting,
    ) -> Option<Tag> {
        if let Some(plain) = quoted(&setting.text)
            .filter(|_| shape == SchemaShape::Text && setting.language.is_none())
        {
            let is_typed = !name.ends_with(":title");
            return Some(if is_typed {
                Tag::leaf(name, plain).typed("xs:string")
            } else {
                Tag::leaf(name, plain)
            });
        }
        let language = setting
            .language
            .as_deref()
            .unwrap_or(&self.dialect.language);
        let known = old.into_iter().flat_map(Tag::children);
        let mut items: Vec<Item> = known
            .map(|item| Item::new(item.text_of("v8:lang"), item.text_of("v8:content")))
            .collect();
        match items.iter_mut().find(|item| item.key == language) {
            Some(item) => item.word.clone_from(&setting.text),
            None => items.push(Item::new(language, &setting.text)),
        }
        items.retain(|item| !item.word.is_empty());
        let tag = bodies::schema_text(name, &items).unless_empty()?;
        Some(if shape == SchemaShape::Text {
            tag
        } else {
            Tag::holding(name, tag.children().to_vec())
        })
    }

    /// `kept` are the tags that the new ones are added to.
    fn tags(
        &mut self,
        entry: &SchemaEntry,
        shape: SchemaShape,
        mut kept: Vec<Tag>,
        setting: &Setting,
        depth: usize,
    ) -> Result<Vec<Tag>> {
        let (name, text) = (&*entry.tag, setting.text.trim());
        let wrong = |expected: &str| {
            invalid(format!(
                "{} cannot be {text}; it is {expected}",
                setting.key
            ))
        };
        let mut names = Names {
            snapshot: Some(self.editing.snapshot),
            holder: &self.template.address,
            layer: self.template.layer(),
            key: &setting.key,
            expected: &mut self.editing.remarks.expected,
        };
        if matches!(shape, SchemaShape::Path | SchemaShape::Field) {
            self.paths.push(text.to_owned());
        }
        let tag = match shape {
            SchemaShape::Flag => Tag::leaf(
                name,
                &flag(text)
                    .ok_or_else(|| wrong("true or false"))?
                    .to_string(),
            ),
            SchemaShape::Word => {
                let known = entry
                    .words()
                    .iter()
                    .find(|word| word.eq_ignore_ascii_case(text));
                Tag::leaf(
                    name,
                    known.ok_or_else(|| wrong(&format!("one of {}", entry.words().join(", "))))?,
                )
            }
            SchemaShape::Id if text == "new" => {
                Tag::leaf(name, &random_id(&self.template.address, "").to_string())
            }
            SchemaShape::Id => Tag::leaf(
                name,
                &Uuid::try_parse(text)
                    .map_err(|_| wrong("`new`, or a uuid"))?
                    .to_string(),
            ),
            SchemaShape::Field => Tag::leaf(name, text).typed("dcscor:Field"),
            SchemaShape::Pairs => pairs(entry, kept.pop(), text).ok_or_else(|| {
                wrong(&format!(
                    "a list of {}",
                    entry.words().join(", ").replace("dcscom:", "")
                ))
            })?,
            SchemaShape::List => {
                kept.push(Tag::leaf(name, text));
                return Ok(kept);
            }
            SchemaShape::Type => {
                let types = entries(text)
                    .into_iter()
                    .map(|one| parse_type(one, &mut names))
                    .collect::<Result<Vec<_>>>()?;
                let mut tags = kept.pop().map_or(Vec::new(), |old| old.children().to_vec());
                tags.extend(self.type_tags(&types.into()));
                Tag::holding(name, arrange(tags, crate::write::type_order(false)))
            }
            SchemaShape::Value => {
                let language = setting
                    .language
                    .as_deref()
                    .unwrap_or(&self.dialect.language);
                let spot = Spot {
                    tag: name,
                    depth,
                    language,
                    script: self.dialect.script,
                    is_in_settings: self.is_in_settings,
                };
                let value = value_tag(&setting.text, &spot, &mut names)?;
                match kept.last_mut().filter(|_| setting.language.is_some()) {
                    Some(translated) => translated
                        .children_mut()
                        .extend_from_slice(value.children()),
                    None => kept.push(value),
                }
                return Ok(kept);
            }
            _ => Tag::leaf(name, &setting.text),
        };
        Ok(vec![tag])
    }

    /// 1C silently drops a defined type from a schema, so its members are written.
    pub fn type_tags(&self, types: &TypeSet) -> Vec<Tag> {
        let mut all = Vec::new();
        for one in types.iter() {
            match one {
                Type::Metadata {
                    kind: Kind::DefinedType,
                    facet: Facet::Value,
                    ..
                } => {
                    all.extend(
                        self.editing
                            .snapshot
                            .expand(&vec![one.clone()].into())
                            .iter()
                            .cloned(),
                    );
                }
                _ => all.push(one.clone()),
            }
        }
        all.retain(can_spell);
        type_tags(&self.dialect, &all, false)
    }
}

/// `None` if a name is not one of the entry's.
fn pairs(entry: &SchemaEntry, old: Option<Tag>, text: &str) -> Option<Tag> {
    let mut tag = old.unwrap_or(Tag::new(&entry.tag));
    for pair in entries(text) {
        let (key, value) = pair.split_once('=').unwrap_or((pair, "true"));
        let name = entry.words().iter().find(|known| {
            known
                .trim_start_matches("dcscom:")
                .eq_ignore_ascii_case(key.trim())
        })?;
        tag.replace_in_order(name, vec![Tag::leaf(*name, value.trim())], entry.words());
    }
    Some(tag)
}
