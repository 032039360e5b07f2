//! Each kind of thing as named values, which is the form in which two versions of it are compared.

use std::collections::BTreeMap;

use onecarta_indexer::model::{
    self, DataSet, Element, FormAttribute, FormCommand, Handler, Kind, Method, Node, Rights,
    Schema, SchemaField, Shape, Text, Type, TypeSet, Value,
};
use onecarta_indexer::resolve::Metadata;

use crate::view::Viewer;

#[derive(Debug, PartialEq)]
pub enum Fact {
    One(String),
    /// Compared as a set.
    Many(Vec<String>),
    /// Compared line by line.
    Lines(String),
    /// Known to differ or not, and nothing more.
    Digest(u64),
}

/// A value that is empty, false or the default is left out.
pub struct Facts<'s> {
    viewer: Viewer<'s>,
    pub all: BTreeMap<String, Fact>,
}

impl<'s> Facts<'s> {
    pub fn new(viewer: Viewer<'s>) -> Facts<'s> {
        Facts {
            viewer,
            all: BTreeMap::new(),
        }
    }

    fn put(&mut self, name: &str, fact: Fact) {
        if !matches!(&fact, Fact::One(text) | Fact::Lines(text) if text.is_empty())
            && fact != Fact::Many(Vec::new())
        {
            self.all.insert(name.to_owned(), fact);
        }
    }

    fn one(&mut self, name: &str, text: impl ToString) {
        self.put(name, Fact::One(text.to_string()));
    }

    fn flag(&mut self, name: &str, flag: bool) {
        self.one(name, if flag { "true" } else { "" });
    }

    fn text(&mut self, name: &str, text: &Text) {
        for (language, text) in text.iter() {
            let is_default = language.is_empty() || language == self.viewer.0.language();
            self.one(
                &if is_default {
                    name.to_owned()
                } else {
                    format!("{name} ({language})")
                },
                text,
            );
        }
    }

    fn types(&mut self, name: &str, types: &TypeSet) {
        let qualified = |one: &Type| {
            let qualifier = match one {
                Type::Date(parts) => &format!(" {parts:?}"),
                Type::String { fixed: true, .. } | Type::Binary { fixed: true, .. } => {
                    " fixed_length"
                }
                Type::Number {
                    non_negative: true, ..
                } => " non_negative",
                _ => "",
            };
            one.display(self.viewer.0.script()) + qualifier
        };
        self.put(name, Fact::Many(types.iter().map(qualified).collect()));
    }

    fn access(&mut self, name: &str, access: &model::Access) {
        let roles = access
            .roles
            .iter()
            .map(|(role, value)| format!("{}: {value}", self.viewer.reference(role)));
        self.put(
            name,
            Fact::Many(
                (!access.common)
                    .then(|| "common: false".to_owned())
                    .into_iter()
                    .chain(roles)
                    .collect(),
            ),
        );
    }

    fn value(&mut self, name: &str, value: &Value, holds_references: bool) {
        let viewer = self.viewer;
        let word = |word: &String| {
            if holds_references {
                viewer.reference(word)
            } else {
                word.clone()
            }
        };
        match value {
            Value::Flag(flag) => self.one(name, flag),
            Value::Number(number) => self.one(name, number),
            Value::Word(one) => self.one(name, word(one)),
            Value::List(list) => self.put(name, Fact::Many(list.iter().map(word).collect())),
            Value::Text(text) => self.text(name, text),
            Value::Type(types) => self.types(name, types),
            Value::Access(access) => self.access(name, access),
            Value::Choices(choices) => {
                self.put(
                    name,
                    Fact::Many(
                        choices
                            .iter()
                            .map(|choice| viewer.reference(&choice.value))
                            .collect(),
                    ),
                );
            }
        }
    }

    fn handlers(&mut self, handlers: &[Handler]) {
        let text = |handler: &Handler| {
            let call = handler
                .call
                .map(|call| format!(" ({call:?})"))
                .unwrap_or_default();
            format!(
                "{}{}{}{call}",
                handler.event,
                if handler.event.is_empty() { "" } else { ": " },
                handler.procedure
            )
        };
        self.put("Handlers", Fact::Many(handlers.iter().map(text).collect()));
    }

    pub fn node(mut self, node: &Node) -> Facts<'s> {
        self.text("Synonym", &node.synonym);
        // A section's type only repeats its name.
        if let Some(types) = node.types.as_ref()
            && !node.kind.is_section()
        {
            self.types("Type", types);
        }
        for property in node.kind.properties() {
            let absent = if node.is_whole() {
                property.absent_value()
            } else {
                None
            };
            if let Some(value) = node.properties.get(property).or(absent.as_ref()) {
                self.value(
                    property.tag(),
                    value,
                    matches!(property.shape(), Shape::Reference | Shape::References),
                );
            }
        }
        if node.kind != Kind::Configuration {
            let common = node
                .children_of(Kind::CommonAttribute)
                .map(|attribute| attribute.full_name.clone());
            self.put("CommonAttributes", Fact::Many(common.collect()));
        }
        self
    }

    pub fn help(&mut self, text: &Text) {
        for (language, text) in text.iter() {
            self.put(&format!("Help ({language})"), Fact::Lines(text.to_owned()));
        }
    }

    /// What the layers grant together, and which rights are restricted by record.
    pub fn rights(&mut self, layers: &[Rights]) {
        self.flag(
            "SetForNewObjects",
            layers.iter().any(|rights| rights.set_for_new_objects),
        );
        self.flag(
            "SetForAttributesByDefault",
            layers
                .iter()
                .any(|rights| rights.set_for_attributes_by_default),
        );
        let mut by_object: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for object in layers.iter().flat_map(|rights| &rights.objects) {
            let name = self.viewer.reference(&object.object);
            for right in &object.rights {
                by_object
                    .entry(name.clone())
                    .or_default()
                    .push(if right.is_granted {
                        right.name.clone()
                    } else {
                        format!("{} denied", right.name)
                    });
                let conditions: Vec<_> = right
                    .restrictions
                    .iter()
                    .map(|restriction| restriction.condition.as_str())
                    .collect();
                self.put(
                    &format!("Restriction of {} on {name}", right.name),
                    Fact::Lines(conditions.join("\n")),
                );
            }
        }
        for (name, rights) in by_object {
            self.put(&format!("Rights on {name}"), Fact::Many(rights));
        }
    }

    pub fn interface(&mut self, interface: &model::Interface) {
        // The Configurator keeps the ids of commands that are gone, and EDT drops them.
        let is_named = |command: &str| !command.starts_with(|first: char| first.is_ascii_digit());
        for (command, access) in interface
            .visibility
            .iter()
            .filter(|(command, _)| is_named(command))
        {
            self.access(
                &format!("Visibility of {}", self.viewer.reference(command)),
                access,
            );
        }
        for (command, group) in interface
            .placement
            .iter()
            .filter(|(command, _)| is_named(command))
        {
            self.one(
                &format!("Group of {}", self.viewer.reference(command)),
                self.viewer.reference(group),
            );
        }
    }

    pub fn schema(&mut self, schema: &Schema) {
        let mut pending: Vec<&DataSet> = schema.data_sets.iter().collect();
        let mut fields: Vec<&SchemaField> = schema.calculated.iter().collect();
        while let Some(data_set) = pending.pop() {
            self.put(
                &format!("Query of {}", data_set.name),
                Fact::Lines(data_set.query.clone()),
            );
            fields.extend(&data_set.fields);
            pending.extend(&data_set.members);
        }
        let field = |field: &SchemaField| {
            field
                .expression
                .as_ref()
                .map_or(field.path.clone(), |expression| {
                    format!("{} = {expression}", field.path)
                })
        };
        self.put(
            "Fields",
            Fact::Many(fields.into_iter().map(field).collect()),
        );
        self.put(
            "Resources",
            Fact::Many(
                schema
                    .totals
                    .iter()
                    .map(|total| format!("{} = {}", total.path, total.expression))
                    .collect(),
            ),
        );
        self.put(
            "Parameters",
            Fact::Many(
                schema
                    .parameters
                    .iter()
                    .map(|parameter| parameter.name.clone())
                    .collect(),
            ),
        );
        self.put(
            "Variants",
            Fact::Many(
                schema
                    .variants
                    .iter()
                    .map(|variant| variant.name.clone())
                    .collect(),
            ),
        );
    }

    pub fn element(&mut self, element: &Element, parent: Option<&Element>) {
        self.one("Kind", parent.map_or("", |_| element.kind.tag()));
        self.one("Parent", parent.map_or("", |parent| &parent.name));
        self.text("Title", &element.title);
        self.one("DataPath", element.path.as_deref().unwrap_or_default());
        self.one(
            "Command",
            self.viewer
                .reference(element.command.as_deref().unwrap_or_default()),
        );
        self.handlers(&element.handlers);
        for (setting, value) in element.settings.iter() {
            self.value(setting.name(), value, false);
        }
    }

    pub fn attribute(mut self, attribute: &FormAttribute) -> Facts<'s> {
        self.text("Title", &attribute.title);
        self.types("Type", &attribute.types);
        self.flag("Main", attribute.is_main);
        self.flag("Saved", attribute.is_saved);
        self.flag("Required", attribute.is_required);
        self.access("View", &attribute.view);
        self.access("Edit", &attribute.edit);
        self.put(
            "FunctionalOptions",
            Fact::Many(self.viewer.references(&attribute.options)),
        );
        let added = attribute.extra_columns.iter().flat_map(|extra| {
            extra
                .columns
                .iter()
                .map(|column| (format!("{}.", extra.table), column))
        });
        for (table, column) in attribute
            .columns
            .iter()
            .map(|column| (String::new(), column))
            .chain(added)
        {
            self.one(
                &format!("Column {table}{}", column.name),
                format!("[{}]", self.viewer.type_names(&column.types).join(", ")),
            );
        }
        if let Some(list) = &attribute.list {
            self.one(
                "MainTable",
                self.viewer
                    .reference(list.main_table.as_deref().unwrap_or_default()),
            );
            self.put("Query", Fact::Lines(list.query.clone().unwrap_or_default()));
        }
        self
    }

    pub fn package_part(mut self, part: &model::PackagePart) -> Facts<'s> {
        for (key, mut values) in crate::package::facts(part) {
            let is_list = ["Pattern", "Enumeration"].contains(&key);
            self.put(
                key,
                if is_list {
                    Fact::Many(values)
                } else {
                    Fact::One(values.remove(0))
                },
            );
        }
        self
    }

    pub fn command(mut self, command: &FormCommand) -> Facts<'s> {
        self.text("Title", &command.title);
        self.text("ToolTip", &command.tooltip);
        self.handlers(&command.actions);
        self.flag("ModifiesData", command.modifies_data);
        self.access("Use", &command.access);
        self.put(
            "FunctionalOptions",
            Fact::Many(self.viewer.references(&command.options)),
        );
        self
    }

    pub fn method(mut self, method: &Method) -> Facts<'s> {
        let script = self.viewer.0.script();
        self.one("Signature", method.signature(script));
        self.one(
            "Directive",
            method
                .directive
                .map_or("", |directive| directive.word(script)),
        );
        self.one(
            "Intercepts",
            method
                .intercepts
                .as_ref()
                .map(|(how, target)| format!("&{}(\"{target}\")", how.word(script)))
                .unwrap_or_default(),
        );
        self.put("Body", Fact::Digest(method.hash));
        self
    }
}
