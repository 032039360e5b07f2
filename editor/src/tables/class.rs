//! What one kind of thing has, from `metadata.txt` and `forms.txt`.

use std::sync::LazyLock;

use onecarta_indexer::model::Kind;

use super::property::{Property, Shape};
use super::rows::rows;

#[derive(Debug, Default)]
pub struct Class {
    patterns: Vec<&'static str>,
    /// The Configurator leaves its defaults out, as EDT does.
    pub is_of_form: bool,
    /// In the Configurator's order.
    pub slots: Vec<Slot>,
    pub edt: Vec<EdtTag>,
    /// Those inside EDT's `extInfo`.
    pub details: Vec<EdtTag>,
    /// The `xsi:type` of a form element in EDT, then that of its `extInfo`.
    pub edt_classes: Vec<&'static str>,
    /// Empty if the Configurator writes no `ChildObjects`.
    pub children: Vec<Kind>,
    pub types: Vec<GeneratedType>,
    edt_types: Vec<&'static str>,
    /// Its standard attributes, with the marks that `metadata.txt` explains.
    pub standard: Vec<&'static str>,
    /// The properties that an extension controls in its stub.
    pub controlled: Vec<&'static str>,
    /// The first format version that has it.
    pub since: u32,
}

/// A property's place in a class.
#[derive(Debug)]
pub struct Slot {
    pub tag: &'static str,
    /// `None` for one that cannot be set.
    pub property: Option<&'static Property>,
    pub default: &'static str,
    pub since: u32,
    /// A new thing does not have it.
    pub is_optional: bool,
    /// A form has it even with its default.
    pub is_always_written: bool,
    /// The Configurator writes it as an attribute.
    pub is_attribute: bool,
}

impl Slot {
    pub fn shape(&self) -> Shape {
        self.property
            .map_or(Shape::Plain, |property| property.shape)
    }

    /// One tag of the Configurator's holds either a value list's type or a dynamic list's settings.
    pub fn designer_tag(&self) -> &'static str {
        if self.tag == "ItemType" {
            "Settings"
        } else {
            self.tag
        }
    }
}

#[derive(Debug)]
pub struct EdtTag {
    pub name: &'static str,
    /// What every new thing has here, whatever its properties.
    pub fixed: Option<&'static str>,
}

#[derive(Debug)]
pub struct GeneratedType {
    pub category: &'static str,
    /// The start of its name, where that is not its owners' kinds and the category.
    pub word: Option<&'static str>,
}

impl Class {
    /// `kinds` is a path such as `Catalog.TabularSection.Attribute`.
    pub fn of_metadata(kinds: &str) -> Option<&'static Class> {
        static ALL: LazyLock<Vec<Class>> =
            LazyLock::new(|| read(include_str!("metadata.txt"), false));
        ALL.iter().find(|class| class.fits(kinds))
    }

    /// By the Configurator's tag.
    pub fn of_form_part(tag: &str) -> Option<&'static Class> {
        Class::form_parts().iter().find(|class| class.fits(tag))
    }

    /// The tags of the elements that can be added.
    pub fn element_kinds() -> impl Iterator<Item = &'static str> {
        let elements = Class::form_parts()
            .iter()
            .filter(|class| class.edt_classes.first().is_some_and(|own| *own != "-"));
        elements.map(|class| class.patterns[0])
    }

    fn form_parts() -> &'static [Class] {
        static ALL: LazyLock<Vec<Class>> = LazyLock::new(|| read(include_str!("forms.txt"), true));
        &ALL
    }

    fn fits(&self, kinds: &str) -> bool {
        self.patterns
            .iter()
            .any(|pattern| match pattern.strip_prefix('*') {
                Some(ending) => kinds.ends_with(ending),
                None => *pattern == kinds,
            })
    }

    /// In any letter case.
    pub fn slot(&self, tag: &str) -> Option<&Slot> {
        self.slots
            .iter()
            .find(|slot| slot.tag.eq_ignore_ascii_case(tag))
    }

    pub fn designer_order(&self) -> Vec<&'static str> {
        let mut order = vec!["Name"];
        for slot in &self.slots {
            order.push(slot.tag);
            order.extend((slot.tag == "Comment").then_some("ExtendedConfigurationObject"));
        }
        order
    }

    pub fn edt_order(&self) -> Vec<&'static str> {
        let mut order: Vec<_> = self.edt.iter().map(|tag| tag.name).collect();
        if !order.contains(&"name") {
            order.splice(0..0, ["producedTypes", "name"]);
        }
        order
    }

    pub fn details_order(&self) -> Vec<&'static str> {
        self.details.iter().map(|tag| tag.name).collect()
    }

    /// EDT's tag for the property, and whether that is inside `extInfo`.
    pub fn edt_place(&self, slot: &Slot) -> Option<(&'static str, bool)> {
        let wanted = slot.property?.edt_name;
        let among = |tags: &[EdtTag]| {
            let mut names = tags.iter().map(|tag| tag.name);
            names.find(|name| name.eq_ignore_ascii_case(wanted))
        };
        let own = among(&self.edt).map(|name| (name, false));
        own.or_else(|| among(&self.details).map(|name| (name, true)))
    }

    /// EDT's tag for members of this kind.
    pub fn edt_list(&self, kind: Kind) -> Option<&'static str> {
        let mut names = self.edt.iter().map(|tag| tag.name);
        names.rfind(|name| {
            name.eq_ignore_ascii_case(kind.plural())
                || kind == Kind::Field && *name == "tableFields"
        })
    }

    /// Each with its category, in EDT's order.
    pub fn edt_types(&self) -> Vec<(String, &'static str)> {
        if self.edt_types.is_empty() {
            let tag =
                |category: &str| format!("{}{}Type", category[..1].to_lowercase(), &category[1..]);
            return self
                .types
                .iter()
                .map(|one| (tag(one.category), one.category))
                .collect();
        }
        let mut types = Vec::new();
        for entry in &self.edt_types {
            let (tag, meant) = entry
                .split_once('=')
                .unwrap_or((entry, entry.trim_end_matches("Type")));
            let mut categories = self.types.iter().map(|one| one.category);
            let category = categories.find(|category| category.eq_ignore_ascii_case(meant));
            types.extend(category.map(|category| (tag.to_owned(), category)));
        }
        types
    }
}

fn read(table: &'static str, is_of_form: bool) -> Vec<Class> {
    let mut classes: Vec<Class> = Vec::new();
    for row in rows(table) {
        if row[0].starts_with('[') {
            classes.push(Class {
                patterns: row
                    .iter()
                    .map(|word| word.trim_matches(['[', ']']))
                    .collect(),
                is_of_form,
                ..Class::default()
            });
        }
        let Some(class) = classes.last_mut() else {
            continue;
        };
        let words = row[1..].iter().copied();
        match row[0] {
            "designer" => class.slots = words.map(|entry| slot(entry, is_of_form)).collect(),
            "edt" => class.edt = words.map(edt_tag).collect(),
            "details" => class.details = words.map(edt_tag).collect(),
            "edt-class" => class.edt_classes = words.collect(),
            "children" => class.children = words.filter_map(Kind::from_tag).collect(),
            "types" => class.types = words.map(generated_type).collect(),
            "edt-types" => class.edt_types = words.collect(),
            "controlled" => class.controlled = words.collect(),
            "standard" => class.standard = words.collect(),
            "since" => class.since = words.filter_map(|word| word.parse::<u32>().ok()).sum(),
            _ => {}
        }
    }
    classes
}

fn slot(entry: &'static str, is_of_form: bool) -> Slot {
    let (rest, since) = entry.split_once('@').unwrap_or((entry, "0"));
    let (marked, default) = split(rest);
    let id = marked.trim_matches(['?', '+', '^']);
    let property = Property::called(id, is_of_form);
    let usual = property
        .filter(|_| is_of_form)
        .map(Property::left_out_by_edt);
    Slot {
        tag: id.split('/').next().unwrap_or(id),
        property,
        default: default.or(usual).unwrap_or_default(),
        since: since.parse().unwrap_or_default(),
        is_optional: marked.ends_with('?'),
        is_always_written: marked.starts_with('+'),
        is_attribute: marked.starts_with('^'),
    }
}

fn edt_tag(entry: &'static str) -> EdtTag {
    let (name, fixed) = split(entry);
    EdtTag { name, fixed }
}

fn generated_type(entry: &'static str) -> GeneratedType {
    let (category, word) = split(entry);
    GeneratedType { category, word }
}

fn split(entry: &'static str) -> (&'static str, Option<&'static str>) {
    entry
        .split_once('=')
        .map_or((entry, None), |(name, value)| (name, Some(value)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all() -> Vec<Class> {
        let mut all = read(include_str!("metadata.txt"), false);
        all.append(&mut read(include_str!("forms.txt"), true));
        all
    }

    #[test]
    fn every_default_is_a_value_of_its_property() {
        for class in all() {
            for slot in class.slots.iter().filter(|slot| !slot.is_optional) {
                let at = format!("{} of {}", slot.tag, class.patterns[0]);
                assert!(!slot.tag.starts_with('$'), "{at}");
                let Some(property) = slot.property else {
                    continue;
                };
                match property.shape {
                    Shape::Flag => assert!(["true", "false"].contains(&slot.default), "{at}"),
                    Shape::Number => assert!(slot.default.parse::<u32>().is_ok(), "{at}"),
                    Shape::Word => {
                        assert!(property.words().any(|word| word == slot.default), "{at}")
                    }
                    _ => {}
                }
            }
        }
    }

    #[test]
    fn both_formats_have_every_generated_type_and_every_kind_of_member() {
        for class in all() {
            assert_eq!(
                class.edt_types().len(),
                class.types.len(),
                "{}",
                class.patterns[0]
            );
            // No EDT project with a palette's color has been seen.
            for &kind in class
                .children
                .iter()
                .filter(|kind| **kind != Kind::PaletteColor)
            {
                assert!(
                    class.edt_list(kind).is_some(),
                    "{kind:?} of {}",
                    class.patterns[0]
                );
            }
        }
    }
}
