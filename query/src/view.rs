//! The pieces that answers are made of, in the configuration's own language.

use std::collections::BTreeMap;

use onecarta_indexer::model::name::{as_title, same, translate};
use onecarta_indexer::model::{
    self, DateParts, Kind, LayerId, Node, ProblemKind, Property, Script, Shape, Text, Type,
    TypeSet, Value,
};
use onecarta_indexer::resolve::{Metadata, MetadataExt};
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

use crate::cause;

fn is_module(file: &str) -> bool {
    file.rsplit('.')
        .next()
        .is_some_and(|end| same(end, "bsl") || same(end, "txt"))
}

pub(crate) fn is_false(flag: &bool) -> bool {
    !flag
}

pub(crate) fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// Where a thing is declared, relative to the root of its `origin`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Source {
    pub file: String,
    pub line: u32,
}

impl Source {
    /// `None` for a computed thing, which has no line.
    pub(crate) fn at(file: &str, line: u32) -> Option<Source> {
        (line > 0).then(|| Source {
            file: file.to_owned(),
            line,
        })
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Problem {
    pub file: String,
    pub line: u32,
    pub message: String,
    /// The thing affected.
    pub name: String,
    pub origin: String,
    /// How many of the answer's problems have the same cause, if many do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alike: Option<usize>,
    /// Equal for those.
    #[serde(skip)]
    pub cause: String,
}

/// What is known of a value's type. All of it is absent when nothing is.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Typing {
    #[serde(rename = "type", skip_serializing_if = "Vec::is_empty")]
    pub types: Vec<String>,
    /// In a paged answer: how many more there are. Asking about the field itself gives them all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more_types: Option<usize>,
    /// The types before defined types and characteristics were expanded, if that changed them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub declared: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub qualifiers: Option<Qualifiers>,
    /// Declared to take a value of any type.
    #[serde(skip_serializing_if = "is_false")]
    pub any_type: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Qualifiers {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<DateParts>,
    #[serde(skip_serializing_if = "is_false")]
    pub fixed_length: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub non_negative: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum PropertyValue {
    Flag(bool),
    Number(u32),
    Text(String),
    List(Vec<String>),
    Access(Access),
}

/// By the Configurator's tags.
pub type Properties = BTreeMap<&'static str, PropertyValue>;

/// A yes or no for everyone, with exceptions by role.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Access {
    pub common: bool,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub roles: BTreeMap<String, bool>,
}

/// Turns parts of the model into parts of answers.
#[derive(Clone, Copy)]
pub(crate) struct Viewer<'s>(pub &'s Snapshot);

/// The languages of an answer. Unlike a `Viewer`, it can be used on any thread.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'s> {
    pub script: Script,
    pub language: &'s str,
}

impl Wording<'_> {
    /// What users call it: its synonym, or else its name in words.
    pub fn title(self, node: &Node) -> String {
        let is_line_number = node.kind == Kind::StandardAttribute && node.is_called("LineNumber");
        match node.synonym.get(self.language) {
            Some(synonym) => synonym.to_owned(),
            None if is_line_number => self.script.pick("N", "#").to_owned(),
            None => as_title(&node.name),
        }
    }

    pub fn type_names(self, types: &TypeSet) -> Vec<String> {
        types.iter().map(|one| one.display(self.script)).collect()
    }

    /// With `defaults`, a complete node also has the flags and words that its file leaves out.
    pub fn property(
        self,
        node: &Node,
        property: Property,
        defaults: bool,
    ) -> Option<PropertyValue> {
        let holds_references = matches!(property.shape(), Shape::Reference | Shape::References);
        match node.properties.get(property) {
            Some(value) if Property::FIELD_VALUES.contains(&property) => self.field_value(value),
            Some(value) => self.value(value, holds_references),
            None if defaults && node.is_whole() => {
                self.value(&property.absent_value()?, holds_references)
            }
            None => None,
        }
    }

    fn access(self, access: &model::Access) -> Option<Access> {
        let roles = access
            .roles
            .iter()
            .map(|(role, value)| (translate(role, self.script), *value));
        (!access.is_open()).then(|| Access {
            common: access.common,
            roles: roles.collect(),
        })
    }

    fn value(self, value: &Value, holds_references: bool) -> Option<PropertyValue> {
        let word = |word: &String| {
            if holds_references {
                translate(word, self.script)
            } else {
                word.clone()
            }
        };
        Some(match value {
            Value::Flag(flag) => PropertyValue::Flag(*flag),
            Value::Number(number) => PropertyValue::Number(*number),
            _ if value.is_blank() => return None,
            Value::Word(one) => PropertyValue::Text(word(one)),
            Value::List(list) => PropertyValue::List(list.iter().map(word).collect()),
            Value::Text(text) => PropertyValue::Text(text.get(self.language)?.to_owned()),
            Value::Type(types) => PropertyValue::List(self.type_names(types)),
            Value::Access(access) => PropertyValue::Access(self.access(access)?),
            Value::Choices(_) => return None,
        })
    }

    /// A value, or a list of `name=value`, with its references in the configuration's language.
    fn field_value(self, value: &Value) -> Option<PropertyValue> {
        let Value::List(entries) = value else {
            return self.value(value, true);
        };
        let mut shown = Vec::new();
        for (name, items) in entries.iter().filter_map(|entry| entry.split_once('=')) {
            let items: Vec<String> = items
                .split(", ")
                .map(|item| translate(item, self.script))
                .collect();
            shown.push(format!("{name}={}", items.join(", ")));
        }
        (!shown.is_empty()).then_some(PropertyValue::List(shown))
    }
}

impl<'s> Viewer<'s> {
    pub fn wording(self) -> Wording<'s> {
        Wording {
            script: self.0.script(),
            language: self.0.language(),
        }
    }

    pub fn text(self, text: &Text) -> Option<String> {
        text.get(self.0.language()).map(str::to_owned)
    }

    pub fn title(self, node: &Node) -> String {
        self.wording().title(node)
    }

    /// Every language of a text, if it has more than the default one.
    pub fn translations(self, text: &Text) -> BTreeMap<String, String> {
        let has_others = text
            .iter()
            .any(|(language, _)| !language.is_empty() && language != self.0.language());
        if !has_others {
            return BTreeMap::new();
        }
        text.iter()
            .map(|(language, text)| (language.to_owned(), text.to_owned()))
            .collect()
    }

    pub fn origin(self, layer: LayerId) -> String {
        self.0.layer_name(layer).to_owned()
    }

    pub fn reference(self, reference: &str) -> String {
        translate(reference, self.0.script())
    }

    pub fn references(self, references: &[String]) -> Vec<String> {
        references
            .iter()
            .map(|reference| self.reference(reference))
            .collect()
    }

    pub fn type_names(self, types: &TypeSet) -> Vec<String> {
        self.wording().type_names(types)
    }

    pub fn typing(self, declared: Option<&TypeSet>) -> Typing {
        let Some(declared) = declared else {
            return Typing::default();
        };
        let expanded = self.0.expand(declared);
        let mut qualifiers = Qualifiers::default();
        for one in expanded.iter() {
            match *one {
                Type::Date(parts) => qualifiers.date = Some(parts),
                Type::String { fixed, .. } | Type::Binary { fixed, .. } => {
                    qualifiers.fixed_length |= fixed
                }
                Type::Number { non_negative, .. } => qualifiers.non_negative = non_negative,
                _ => {}
            }
        }
        Typing {
            types: self.type_names(&expanded),
            more_types: None,
            declared: if *expanded == *declared {
                Vec::new()
            } else {
                self.type_names(declared)
            },
            qualifiers: (qualifiers != Qualifiers::default()).then_some(qualifiers),
            any_type: declared.is_empty(),
        }
    }

    pub fn access(self, access: &model::Access) -> Option<Access> {
        self.wording().access(access)
    }

    /// `None` for a value with nothing to show.
    pub fn value(self, value: &Value, holds_references: bool) -> Option<PropertyValue> {
        self.wording().value(value, holds_references)
    }

    /// With `defaults`, a complete node also shows the flags and words that its file leaves out.
    pub fn properties(self, node: &Node, defaults: bool) -> Properties {
        let wording = self.wording();
        let shown = |property: Property| {
            Some((property.tag(), wording.property(node, property, defaults)?))
        };
        node.kind.properties().filter_map(shown).collect()
    }

    /// A note for an answer that looks through the metadata, and not through code.
    pub fn unread_metadata(self) -> crate::Result<Option<String>> {
        let is_unread = |problem: &&model::Problem| {
            problem.kind == ProblemKind::File && !is_module(&problem.file)
        };
        let unread = self.0.problems()?.iter().filter(is_unread).count();
        Ok((unread > 0).then(|| format!("files that could not be read in full may hold more: {unread}; `onecarta stats` lists them")))
    }

    pub fn schedule_gap(self, kind: Kind) -> Option<String> {
        let gap = "this snapshot was built by an earlier release, which kept no schedules; `onecarta index` builds it anew";
        (kind == Kind::ScheduledJob && !self.0.info().has_schedules).then(|| gap.to_owned())
    }

    pub fn problems(self, keep: impl Fn(&model::Problem) -> bool) -> crate::Result<Vec<Problem>> {
        let view = |problem: &model::Problem| Problem {
            name: self.reference(&problem.subject),
            origin: self.origin(problem.layer),
            file: problem.file.clone(),
            line: problem.line,
            message: problem.message.clone(),
            alike: None,
            cause: cause::of_problem(problem),
        };
        let mut problems: Vec<Problem> = self
            .0
            .problems()?
            .iter()
            .filter(|problem| keep(problem))
            .map(view)
            .collect();
        let counts = cause::alike(
            &problems
                .iter()
                .map(|problem| problem.cause.as_str())
                .collect::<Vec<_>>(),
        );
        for (problem, alike) in problems.iter_mut().zip(counts) {
            problem.alike = alike;
        }
        Ok(problems)
    }

    /// Whether a module of `owner` is there and could not be read in full, so that a method that is
    /// not found proves nothing.
    pub fn has_damaged_module(self, owner: &Node) -> crate::Result<bool> {
        Ok(self.damaged_files(owner)?.into_iter().any(is_module))
    }

    /// The same for its other files: its rights, schema, form, help or predefined items.
    pub fn has_damaged_body(self, owner: &Node) -> crate::Result<bool> {
        let is_descriptor = |file: &str| owner.file.as_deref() == Some(file);
        Ok(self
            .damaged_files(owner)?
            .into_iter()
            .any(|file| !is_module(file) && !is_descriptor(file)))
    }

    fn damaged_files(&self, owner: &Node) -> crate::Result<Vec<&str>> {
        let mut files = Vec::new();
        for problem in self.0.problems()? {
            if problem.kind == ProblemKind::File
                && same(&self.reference(&problem.subject), &owner.full_name)
            {
                files.push(problem.file.as_str());
            }
        }
        Ok(files)
    }
}

/// The size of its JSON, with the comma after it.
pub(crate) fn bytes(value: &impl Serialize) -> usize {
    bytes_up_to(value, usize::MAX).unwrap_or(0)
}

/// Quick for a large value too.
pub(crate) fn is_within(value: &impl Serialize, most_bytes: usize) -> bool {
    bytes_up_to(value, most_bytes).is_some()
}

fn bytes_up_to(value: &impl Serialize, most: usize) -> Option<usize> {
    struct Count {
        bytes: usize,
        most: usize,
    }
    impl std::io::Write for Count {
        fn write(&mut self, part: &[u8]) -> std::io::Result<usize> {
            self.bytes += part.len();
            if self.bytes > self.most {
                return Err(std::io::ErrorKind::FileTooLarge.into());
            }
            Ok(part.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let mut count = Count { bytes: 1, most };
    serde_json::to_writer(&mut count, value).ok()?;
    Some(count.bytes)
}
