//! Who uses what: the references in the model, turned round.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Fields, FormContext, Metadata, MetadataExt, Target, Tracked};
use crate::model::name::{owner, pairs};
use crate::model::{
    Element, Facet, Form, Kind, Node, Property, Rights, Shape, Type, TypeSet, Value,
};

macro_rules! hows {
    ($($(#[$doc:meta])* $how:ident $name:literal)*) => {
        /// The way in which something is used. Stored by position: append only.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum How {
            $($(#[$doc])* $how,)*
        }

        impl How {
            pub const ALL: &[How] = &[$(How::$how,)*];

            /// The name under which it is shown.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }
    };
}

hows! {
    Type "type"
    Owner "owner"
    BasedOn "based_on"
    RegisterRecords "register_records"
    /// In a journal, a sequence, an exchange plan, a filter criterion or a common attribute.
    Content "content"
    /// Named by any other property, such as a default form or a handler.
    Property "property"
    FormAttribute "form_attribute"
    FormElement "form_element"
    FormCommand "form_command"
    List "list"
    Schema "schema"
    CommandParameter "command_parameter"
    Subscription "subscription"
    Subsystem "subsystem"
    Option "option"
    Role "role"
    /// Named in module code.
    Code "code"
}

/// One use of a top-level object or of a member of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    /// The full name of the object, nested subsystem or form that uses it.
    pub user: String,
    /// What is used, below its object; empty for the object itself. A method that is called ends
    /// with `()`.
    pub member: String,
    /// The user's field, element, list, template or property that does so; or its methods, with
    /// commas between them.
    pub via: String,
    /// For a role: each right that its file lists, and whether it is granted.
    pub rights: Vec<(String, bool)>,
    /// The id of the user's top-level object.
    pub object: u32,
}

/// Gathers what one node uses.
pub struct Collector<'m> {
    pub metadata: &'m Tracked<'m>,
    pub user: &'m Node,
    /// Each with the position of the object that is used.
    pub usages: &'m mut Vec<(u32, How, Usage)>,
}

impl Collector<'_> {
    fn add(&mut self, used: Option<u32>, how: How, member: &str, via: &str) -> Option<&mut Usage> {
        let used = used?;
        let usage = Usage {
            user: self.user.full_name.clone(),
            member: member.to_owned(),
            via: via.to_owned(),
            ..Usage::default()
        };
        self.usages.push((used, how, usage));
        self.usages.last_mut().map(|(.., usage)| usage)
    }

    fn note(&mut self, used: &Node, how: How, via: &str) -> Option<&mut Usage> {
        self.add(
            self.metadata.owner_of(used),
            how,
            used.name_below_object(),
            via,
        )
    }

    /// What a full name refers to, if all of it exists.
    fn note_exactly(&mut self, reference: &str, how: How, via: &str) -> Option<&mut Usage> {
        if pairs(reference).nth(1).is_some() {
            return self.note(self.metadata.node(reference)?, how, via);
        }
        let (kind, name) = owner(reference)?;
        self.add(self.metadata.position(kind, name), how, "", via)
    }

    /// A reference may go on past the metadata, to a method or a standard command; then it uses
    /// what it got to.
    fn note_reference(&mut self, reference: &str, how: How, via: &str) {
        if let (Some((Kind::CommonModule, name)), Some(method)) =
            (owner(reference), reference.split('.').nth(2))
        {
            self.add(
                self.metadata.position(Kind::CommonModule, name),
                how,
                &[method, "()"].concat(),
                via,
            );
            return;
        }
        let ends: Vec<_> = reference
            .match_indices('.')
            .map(|(at, _)| at)
            .chain([reference.len()])
            .skip(1)
            .step_by(2)
            .collect();
        ends.into_iter()
            .rev()
            .find(|&end| self.note_exactly(&reference[..end], how, via).is_some());
    }

    fn note_types(&mut self, types: &TypeSet, how: How, via: &str) {
        for one in types.iter() {
            let Type::Metadata { kind, name, .. } = one else {
                continue;
            };
            if kind.is_top_level() {
                self.add(
                    self.metadata
                        .position(*kind, name.split('.').next().unwrap_or(name)),
                    how,
                    "",
                    via,
                );
            } else if let Some(used) = self.metadata.producer(*kind, name) {
                self.note(used, how, via);
            }
        }
    }

    /// A subscription and a command apply to every object behind a defined type, and behind a whole
    /// kind.
    fn note_every_type(&mut self, types: &TypeSet, how: How, via: &str) {
        let metadata = self.metadata;
        let expanded = metadata.expand(types);
        let of_kinds = expanded.iter().filter_map(|one| match one {
            Type::Metadata { kind, facet, name } if name.is_empty() && kind.is_top_level() => {
                Some((*kind, *facet))
            }
            _ => None,
        });
        let each = |(kind, facet): (Kind, Facet)| {
            metadata
                .names(kind)
                .into_iter()
                .map(move |name| Type::Metadata { kind, facet, name })
        };
        self.note_types(
            &of_kinds
                .flat_map(each)
                .chain(expanded.iter().chain(types.iter()).cloned())
                .collect(),
            how,
            via,
        );
    }

    /// The types and properties of `node`, which is the user or a member of it.
    pub fn declaration(&mut self, node: &Node) {
        let via = if std::ptr::eq(node, self.user) {
            ""
        } else {
            node.name_below_object()
        };
        // A computed type only repeats a property, which is noted as such.
        if let Some(types) = node.types.as_ref()
            && node.line > 0
            && !node.kind.is_section()
        {
            self.note_types(types, How::Type, via);
        }
        for (property, value) in node.properties.iter() {
            let how = match (node.kind, property) {
                (_, Property::ExcludedContent | Property::AutoRecord) => continue,
                (Kind::Subsystem, Property::Content) => How::Subsystem,
                (Kind::FunctionalOption, Property::Content) => How::Option,
                (Kind::Document, Property::RegisterRecords) => How::RegisterRecords,
                (
                    _,
                    Property::Content
                    | Property::RegisteredDocuments
                    | Property::Documents
                    | Property::RegisterRecords,
                ) => How::Content,
                (_, Property::BasedOn) => How::BasedOn,
                (_, Property::Owners) => How::Owner,
                (_, Property::Source) => How::Subscription,
                (_, Property::CommandParameterType) => How::CommandParameter,
                _ => How::Property,
            };
            let via = match how {
                How::Property => {
                    &[via, if via.is_empty() { "" } else { "." }, property.tag()].concat()
                }
                How::Subscription => node.word(Property::Event),
                _ => via,
            };
            match (property.shape(), value) {
                (Shape::Reference, Value::Word(reference)) => {
                    self.note_reference(reference, how, via)
                }
                (Shape::References, Value::List(references)) => {
                    for reference in references {
                        self.note_reference(reference, how, via);
                    }
                }
                (_, Value::Type(types)) => self.note_every_type(types, how, via),
                _ => {}
            }
        }
    }

    pub fn element(&mut self, element: &Element, target: Option<&Target<'_>>) {
        // A table's own element stands for its section; its columns need not repeat that.
        let passed = target.map_or(&[][..], |target| &target.passed);
        for (at, field) in passed.iter().enumerate() {
            if at + 1 == passed.len() || !field.kind.is_section() {
                self.note(field, How::FormElement, &element.name);
            }
        }
        if let Some(command) = element
            .command
            .as_deref()
            .filter(|command| !command.starts_with("Form."))
        {
            self.note_reference(command, How::FormCommand, &element.name);
        }
    }

    /// All of a form but its elements.
    pub fn form(&mut self, form: &Form, context: &FormContext<'_>) {
        for attribute in form.attributes.iter().chain(&form.parameters) {
            for typed in attribute.all_columns().chain([attribute]) {
                let via = if std::ptr::eq(typed, attribute) {
                    attribute.name.clone()
                } else {
                    format!("{}.{}", attribute.name, typed.name)
                };
                self.note_types(&typed.types, How::FormAttribute, &via);
                self.note_types(&typed.item_types, How::FormAttribute, &via);
                for option in &typed.options {
                    self.note_reference(option, How::FormAttribute, &via);
                }
            }
        }
        for command in &form.commands {
            for option in &command.options {
                self.note_reference(option, How::FormCommand, &command.name);
            }
        }
        for (attribute, fields) in context.lists() {
            self.fields(fields, How::List, &attribute.name);
        }
    }

    pub fn fields(&mut self, fields: &Fields<'_>, how: How, via: &str) {
        let mut seen = FxHashSet::default();
        for used in fields
            .used
            .iter()
            .filter(|used| seen.insert(&used.full_name))
        {
            self.note(used, how, via);
        }
    }

    pub fn rights(&mut self, rights: &Rights) {
        for listed in &rights.objects {
            if let Some(usage) = self.note_exactly(&listed.object, How::Role, "") {
                usage.rights = listed
                    .rights
                    .iter()
                    .map(|right| (right.name.clone(), right.is_granted))
                    .collect();
            }
        }
    }
}
