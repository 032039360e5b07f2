//! Finding a schema's part by the steps of its long name.

use onecarta_indexer::model::name::{is_either, nearest, same};
use onecarta_query::{Code, Failure, Result};

use crate::error::invalid;
use crate::tables::{Parts, SchemaClass};
use crate::xml::Tag;

/// The Russian words of the parts that have one.
#[rustfmt::skip]
const RUSSIAN: [(&str, &str); 19] = [
    ("DataSet", "НаборДанных"), ("Field", "Поле"), ("Link", "Связь"), ("CalculatedField", "ВычисляемоеПоле"),
    ("Resource", "Ресурс"), ("Parameter", "Параметр"), ("Variant", "Вариант"), ("Selection", "Выбор"), ("Filter", "Отбор"),
    ("Order", "Порядок"), ("Group", "Группировка"), ("Table", "Таблица"), ("Chart", "Диаграмма"), ("Row", "Строка"),
    ("Column", "Колонка"), ("DataParameter", "ПараметрДанных"), ("OutputParameter", "ПараметрВывода"),
    ("ConditionalAppearance", "УсловноеОформление"), ("Appearance", "Оформление"),
];

pub struct Part<'t> {
    pub tag: &'t mut Tag,
    pub class: &'static SchemaClass,
    /// The root's is 1. The platform names some prefixes by it.
    pub depth: usize,
}

/// The parts of one sort in their holder.
pub struct List<'t> {
    holder: Part<'t>,
    tag: &'static str,
    parts: &'static Parts,
    /// Those that the step's word means.
    pub classes: Vec<&'static SchemaClass>,
}

pub fn is_details(name: &str) -> bool {
    is_either(name, "Детали", "Details")
}

pub fn is_auto(name: &str) -> bool {
    is_either(name, "Авто", "Auto")
}

impl<'t> Part<'t> {
    pub fn root(tag: &'t mut Tag) -> Part<'t> {
        Part {
            tag,
            class: SchemaClass::called("Schema"),
            depth: 1,
        }
    }

    pub fn reborrow(&mut self) -> Part<'_> {
        Part {
            tag: self.tag,
            class: self.class,
            depth: self.depth,
        }
    }

    pub fn follow(mut self, steps: &[(String, String)]) -> Result<Part<'t>> {
        for (word, name) in steps {
            let list = self.list(word)?;
            let position = list.find(name)?;
            self = list.into_part(position);
        }
        Ok(self)
    }

    /// A variant's settings, or else the part itself.
    pub fn inside(self) -> Part<'t> {
        let Some((name, class)) = self.class.inner() else {
            return self;
        };
        Part {
            tag: self.tag.child_or_new(name, &self.class.order()),
            class,
            depth: self.depth + 1,
        }
    }

    pub fn list(self, word: &str) -> Result<List<'t>> {
        let holder = self.inside();
        let english = RUSSIAN
            .iter()
            .find(|(_, russian)| same(russian, word))
            .map_or(word, |(english, _)| english);
        for (tag, parts) in holder.class.lists() {
            let classes: Vec<_> = parts
                .classes()
                .filter(|class| class.word().eq_ignore_ascii_case(english))
                .collect();
            if !classes.is_empty() {
                return Ok(List {
                    holder,
                    tag,
                    parts,
                    classes,
                });
            }
        }
        let mut known: Vec<&str> = holder
            .class
            .lists()
            .flat_map(|(_, parts)| parts.classes())
            .map(SchemaClass::word)
            .collect();
        known.dedup();
        let next = if known.is_empty() {
            "it has no parts".to_owned()
        } else {
            format!("it takes {}", known.join(", "))
        };
        Err(invalid(format!(
            "a {} has no {word}; {next}",
            holder.class.word()
        )))
    }
}

impl<'t> List<'t> {
    pub fn item_tag(&self) -> &'static str {
        self.parts.item.as_deref().unwrap_or(self.tag)
    }

    pub fn item_depth(&self) -> usize {
        self.holder.depth + 1 + usize::from(self.parts.item.is_some())
    }

    pub fn items(&self) -> Vec<&Tag> {
        let around = if self.parts.item.is_some() {
            self.holder.tag.child(self.tag)
        } else {
            Some(&*self.holder.tag)
        };
        around
            .into_iter()
            .flat_map(Tag::children)
            .filter(|item| item.name == self.item_tag())
            .collect()
    }

    fn class_of(&self, item: &Tag) -> Option<&'static SchemaClass> {
        let typed = item.attribute_of("xsi:type");
        self.classes
            .iter()
            .copied()
            .find(|class| class.xsi_type == typed || typed.is_none() && self.classes.len() == 1)
    }

    /// What the item may be called by.
    fn names_of(&self, item: &Tag) -> Vec<String> {
        let Some(class) = self.class_of(item) else {
            return Vec::new();
        };
        let own = class
            .naming()
            .or(class.property("name"))
            .map(|entry| item.text_of(&entry.tag).to_owned());
        let mut names = Vec::from_iter(own.filter(|name| !name.is_empty()));
        if class.lists().any(|(tag, _)| tag == "dcsset:groupItems") {
            let items = item
                .child("dcsset:groupItems")
                .into_iter()
                .flat_map(Tag::children);
            let fields: Vec<&str> = items.map(|one| one.text_of("dcsset:field")).collect();
            names.push(if fields.is_empty() {
                "Details".to_owned()
            } else {
                fields.join(",")
            });
        } else if names.is_empty() {
            names.push(class.kind().to_owned());
        }
        names
    }

    /// The first of this name, or the one with this number.
    pub fn position_of(&self, name: &str) -> Option<usize> {
        let items = self.items();
        if let Ok(number) = name.parse::<usize>() {
            return number.checked_sub(1).filter(|at| {
                items
                    .get(*at)
                    .is_some_and(|item| self.class_of(item).is_some())
            });
        }
        let is_meant = |known: &String| {
            same(known, name)
                || is_details(known) && is_details(name)
                || is_auto(known) && is_auto(name)
        };
        items
            .iter()
            .position(|item| self.names_of(item).iter().any(is_meant))
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        self.position_of(name.trim()).ok_or_else(|| {
            let names: Vec<String> = self
                .items()
                .iter()
                .flat_map(|item| self.names_of(item))
                .collect();
            let message = format!("there is no {} {name} here", self.classes[0].word());
            Failure::new(Code::NotFound, message)
                .suggesting(nearest(name, names.iter().map(|name| (name, name.clone()))))
        })
    }

    fn siblings(&mut self) -> &mut Vec<Tag> {
        match self.parts.item {
            Some(_) => self
                .holder
                .tag
                .child_or_new(self.tag, &self.holder.class.order())
                .children_mut(),
            None => self.holder.tag.children_mut(),
        }
    }

    /// Where each item is among all the children around it.
    fn places(&mut self) -> Vec<usize> {
        let name = self.item_tag();
        let siblings = self.siblings();
        (0..siblings.len())
            .filter(|at| siblings[*at].name == name)
            .collect()
    }

    /// `position` is one that `find` or `insert` has had.
    pub fn into_part(mut self, position: usize) -> Part<'t> {
        let class = self
            .class_of(self.items()[position])
            .unwrap_or(self.classes[0]);
        let (place, depth) = (self.places()[position], self.item_depth());
        let around = match self.parts.item {
            Some(_) => self.holder.tag.child_or_new(self.tag, &[]),
            None => self.holder.tag,
        };
        Part {
            tag: &mut around.children_mut()[place],
            class,
            depth,
        }
    }

    pub fn insert(&mut self, position: usize, item: Tag) {
        let places = self.places();
        match (
            places
                .get(position)
                .copied()
                .or(places.last().map(|last| last + 1)),
            &self.parts.item,
        ) {
            (Some(place), _) => self.siblings().insert(place, item),
            (None, Some(_)) => self.siblings().insert(0, item),
            (None, None) => self.holder.tag.replace_in_order(
                &item.name.clone(),
                vec![item],
                &self.holder.class.order(),
            ),
        }
    }

    pub fn take(&mut self, position: usize) -> Tag {
        let place = self.places()[position];
        let item = self.siblings().remove(place);
        if self.parts.item.is_some() && self.siblings().is_empty() && !self.parts.is_always_written
        {
            self.holder.tag.replace_in_order(self.tag, Vec::new(), &[]);
        }
        item
    }
}
