//! The properties of values: fields, sections, predefined items, managers and descriptions.

use onecarta_syntax::tree::Name;

use super::reporting::Grounds;
use super::state::Binder;
use super::value::{Known, Value};
use crate::code::outcome::{CodeRule, Use};
use crate::code::platform::{self, facet_named, has_applied_types};
use crate::model::kind_words::{kind_of_plural, name_start};
use crate::model::name::{is_either, owner, same};
use crate::model::{Facet, Kind, ModuleKind, Node, Property, Type, TypeSet, standard};

pub enum Lookup<'a> {
    Found {
        value: Value<'a>,
        /// The object or member that the name is a usage of.
        node: Option<&'a Node>,
    },
    Missing(Grounds),
    Unknown,
}

impl<'a> Lookup<'a> {
    pub fn value(value: Value<'a>) -> Lookup<'a> {
        Lookup::Found { value, node: None }
    }

    pub fn node(node: &'a Node, value: Value<'a>) -> Lookup<'a> {
        Lookup::Found {
            value,
            node: Some(node),
        }
    }
}

/// The module that adds its exports to a type.
pub fn module_of(facet: Facet) -> Option<ModuleKind> {
    match facet {
        Facet::Manager => Some(ModuleKind::ManagerModule),
        Facet::Object => Some(ModuleKind::ObjectModule),
        Facet::RecordSet => Some(ModuleKind::RecordSetModule),
        Facet::ValueManager => Some(ModuleKind::ValueManagerModule),
        _ => None,
    }
}

fn has_fields(facet: Facet) -> bool {
    !matches!(
        facet,
        Facet::Manager | Facet::RecordSet | Facet::TabularSection
    )
}

/// An accounting record has each field that is not in the balance twice: `ВалютаДт`, `ВалютаКт`.
fn field_of_one_side<'n>(register: &'n Node, name: &str) -> Option<&'n Node> {
    if register.kind != Kind::AccountingRegister {
        return None;
    }
    let (last_two, _) = name.char_indices().nth_back(1)?;
    let (field, side) = name.split_at(last_two);
    let is_side = is_either(side, "Дт", "Dr") || is_either(side, "Кт", "Cr");
    register.data_member(field).filter(|_| is_side)
}

fn predefined(node: &Node) -> impl Iterator<Item = &Node> {
    node.children
        .iter()
        .filter(|child| matches!(child.kind, Kind::EnumValue | Kind::Predefined))
}

pub fn names_of<'n>(nodes: impl Iterator<Item = &'n Node>) -> Vec<String> {
    nodes.map(|node| node.name.clone()).collect()
}

impl<'a> Binder<'a> {
    /// `owner.name`.
    pub fn member(&mut self, owner: &Known<'a>, name: Name<'a>, how: Use) -> Known<'a> {
        match self.find_member(&owner.value, name.text) {
            Lookup::Found { value, node } => {
                if let Some(node) = node {
                    self.refer_to_member(owner, node, how, name.at);
                }
                return owner.then(value);
            }
            Lookup::Missing(grounds) => self.report_missing_member(owner, name, grounds),
            Lookup::Unknown => {}
        }
        Known::default()
    }

    fn refer_to_member(&mut self, owner: &Known<'a>, node: &'a Node, how: Use, at: u32) {
        self.refer_to_node(node, how, at);
        if matches!(owner.value, Value::Rows(..)) {
            self.bound.column_reads.push(at);
        }
    }

    /// The same for a name in a string, which code often uses for what may be missing.
    pub fn quoted_member(&mut self, owner: &Known<'a>, name: Name<'a>, how: Use) -> Known<'a> {
        let Lookup::Found { value, node } = self.find_member(&owner.value, name.text) else {
            return Known::default();
        };
        if let Some(node) = node {
            self.refer_to_member(owner, node, how, name.at);
        }
        owner.then(value)
    }

    pub fn write_member(&mut self, owner: &Known<'a>, name: Name<'a>, value: &Known<'a>) {
        if let Value::Query(query) = &owner.value
            && self.set_query_property(query, name, value)
        {
            return;
        }
        value.value.escape();
        self.member(owner, name, Use::Write);
    }

    fn find_member(&self, owner: &Value<'a>, name: &'a str) -> Lookup<'a> {
        match owner {
            Value::Managers(kind) => self.find_manager(*kind, name),
            Value::Applied(node, facet) => match self.find_in_applied(node, *facet, name) {
                Lookup::Missing(grounds) => {
                    self.find_exported_variable(node, *facet, name, grounds)
                }
                found => found,
            },
            Value::Registers(document) => self.find_register(document, name),
            Value::Filter(register) => match register.data_member(name) {
                Some(field) => Lookup::node(field, Value::Unknown),
                None if register.is_whole() => Lookup::Missing(Grounds::Likely),
                None => Lookup::Unknown,
            },
            Value::Metadata => match kind_of_plural(name) {
                Some(kind) if kind.is_top_level() => Lookup::value(Value::Descriptions(None, kind)),
                _ => Lookup::Unknown,
            },
            Value::Description(node) => match kind_of_plural(name) {
                Some(kind) if is_listed_in_full(kind) => {
                    Lookup::value(Value::Descriptions(Some(node), kind))
                }
                _ => Lookup::Unknown,
            },
            Value::Descriptions(owner, kind) => self.find_description(*owner, *kind, name),
            // Code adds attributes to a form as it runs, and reaches those only in this way.
            Value::Form => match self.find_in_form(name) {
                Lookup::Missing(_) => Lookup::Unknown,
                found => found,
            },
            Value::Elements => self.find_element(name),
            Value::Element(element) => self.find_in_element(element, name),
            Value::Commands => self.find_command(name),
            Value::FormData(data) => self.find_in_form_data(*data, name),
            Value::Query(query) => Lookup::value(self.query_property(query, name)),
            Value::Rows(rows, shape) => self.find_column(rows, *shape, name),
            _ => Lookup::Unknown,
        }
    }

    fn find_manager(&self, kind: Kind, name: &str) -> Lookup<'a> {
        match self.library.object(kind, name) {
            Some(object) if has_applied_types(kind) => {
                Lookup::node(object, Value::Applied(object, Facet::Manager))
            }
            Some(object) => Lookup::node(object, self.value_of_types(object.types.as_ref())),
            // The platform has pictures and styles of its own.
            None if matches!(kind, Kind::CommonPicture | Kind::StyleItem) => Lookup::Unknown,
            None => self.missing_object(),
        }
    }

    fn missing_object(&self) -> Lookup<'a> {
        if self.library.facts().has_base {
            Lookup::Missing(Grounds::Sources)
        } else {
            Lookup::Unknown
        }
    }

    fn find_description(&self, owner: Option<&'a Node>, kind: Kind, name: &str) -> Lookup<'a> {
        let found = match owner {
            Some(owner) => owner.child(kind, name),
            None => self.library.object(kind, name),
        };
        match (found, owner) {
            (Some(node), _) => Lookup::node(node, Value::Description(node)),
            (None, Some(owner)) if owner.is_whole() => Lookup::Missing(Grounds::Sources),
            (None, Some(_)) => Lookup::Unknown,
            (None, None) => self.missing_object(),
        }
    }

    /// Leaves out the variables that the type's module exports.
    pub fn find_in_applied(&self, node: &'a Node, facet: Facet, name: &str) -> Lookup<'a> {
        if has_fields(facet)
            && let Some(member) = node
                .data_member(name)
                .or_else(|| field_of_one_side(node, name))
        {
            return Lookup::node(member, self.value_of_member(member));
        }
        if facet == Facet::Manager
            && let Some(item) = predefined(node).find(|item| item.is_called(name))
        {
            return Lookup::node(item, Value::Applied(node, Facet::Ref));
        }
        if let Some(property) = platform::applied(node.kind, facet).property(name) {
            return Lookup::value(self.result_of(property.result, &Value::Applied(node, facet)));
        }
        if !node.is_whole() || node.has_unread_items || !has_applied_types(node.kind) {
            return Lookup::Unknown;
        }
        // A standard attribute that its settings switch off is still there, and empty.
        let mut standard = standard::ATTRIBUTES.iter();
        let is_standard = standard
            .any(|row| row.kinds.contains(&node.kind) && is_either(name, row.russian, row.english));
        if is_standard && has_fields(facet) {
            return Lookup::Unknown;
        }
        let has_own_properties = matches!(
            facet,
            Facet::RecordSet | Facet::ValueManager | Facet::Selection
        ) || facet == Facet::Manager
            && node.kind != Kind::Enum
            && !node.kind.has_predefined_items();
        Lookup::Missing(Grounds::unless(has_own_properties))
    }

    fn find_exported_variable(
        &self,
        node: &'a Node,
        facet: Facet,
        name: &str,
        grounds: Grounds,
    ) -> Lookup<'a> {
        let Some(kind) = module_of(facet).filter(|kind| *kind != ModuleKind::ManagerModule) else {
            return Lookup::Missing(grounds);
        };
        match self.library.exports(node, Some(name)).module(kind) {
            Some(module) if module.variable(name).is_some() => Lookup::Unknown,
            Some(module) if module.is_whole => Lookup::Missing(grounds),
            _ => Lookup::Missing(Grounds::Likely),
        }
    }

    fn find_register(&self, document: &'a Node, name: &str) -> Lookup<'a> {
        let mut registers = document
            .list(Property::RegisterRecords)
            .iter()
            .filter_map(|register| owner(register));
        let listed = registers.find(|(_, known)| same(known, name));
        match listed.map(|(kind, name)| self.library.object(kind, name)) {
            Some(Some(register)) => {
                Lookup::node(register, Value::Applied(register, Facet::RecordSet))
            }
            None if document.is_whole() => Lookup::Missing(Grounds::Sources),
            _ => Lookup::Unknown,
        }
    }

    pub fn value_of_member(&self, member: &'a Node) -> Value<'a> {
        if member.kind.is_section() {
            return Value::Applied(member, Facet::TabularSection);
        }
        self.value_of_types(member.types.as_ref())
    }

    /// Only a reference of one type is followed.
    pub fn value_of_types(&self, types: Option<&TypeSet>) -> Value<'a> {
        match types.map(|types| types.iter().as_slice()) {
            Some(
                [
                    Type::Metadata {
                        kind,
                        facet: Facet::Ref,
                        name,
                    },
                ],
            ) if kind.has_ref() && !name.is_empty() => {
                let object = self.library.object(*kind, name);
                object.map_or(Value::Unknown, |object| Value::Applied(object, Facet::Ref))
            }
            _ => Value::Unknown,
        }
    }

    /// For a name such as `СправочникСсылка.Валюты`.
    pub fn value_of_type(&self, type_name: &str) -> Value<'a> {
        let produced = || {
            let (word, name) = type_name.split_once('.')?;
            let start = name_start(word).filter(|start| has_applied_types(start.kind))?;
            let facet = start.facet?;
            let is_followed = !platform::applied(start.kind, facet).is_empty();
            let object = self
                .library
                .object(start.kind, name)
                .filter(|_| is_followed)?;
            Some(Value::Applied(object, facet))
        };
        produced().unwrap_or_default()
    }

    /// What a member of the platform's tables gives. `result` is as its row has it.
    pub fn result_of(&self, result: &str, owner: &Value<'a>) -> Value<'a> {
        let Some(relative) = result.strip_prefix('=') else {
            return platform::named(result).map_or(Value::Unknown, Value::Platform);
        };
        match (relative, owner) {
            ("Rows", _) => Value::ArrayOf(self.item_of(owner).into()),
            ("Metadata", Value::Applied(node, _)) => Value::Description(node),
            ("Registers", Value::Applied(node, _)) => Value::Registers(node),
            ("Filter", Value::Applied(node, _)) => Value::Filter(node),
            (_, Value::Applied(node, _)) => {
                facet_named(relative).map_or(Value::Unknown, |facet| Value::Applied(node, facet))
            }
            _ => self.form_result(relative, owner),
        }
    }

    fn report_missing_member(&mut self, owner: &Known<'a>, name: Name<'a>, grounds: Grounds) {
        let script = self.library.script();
        let wanted = name.text;
        let (rule, message) = match &owner.value {
            Value::Managers(kind) | Value::Descriptions(None, kind) => (
                CodeRule::Metadata,
                format!("there is no {}.{wanted}", kind.word(script)),
            ),
            Value::Descriptions(Some(node), kind) => (
                CodeRule::Metadata,
                format!("{} has no {}.{wanted}", node.full_name, kind.word(script)),
            ),
            Value::Applied(node, Facet::Manager) => (
                CodeRule::Metadata,
                format!("{} has no value {wanted}", node.full_name),
            ),
            Value::Registers(document) => (
                CodeRule::Metadata,
                format!(
                    "{} does not write to a register {wanted}",
                    document.full_name
                ),
            ),
            Value::Applied(node, Facet::RecordSet | Facet::TabularSection) => (
                CodeRule::Member,
                format!(
                    "{} has no property {wanted}; its fields belong to its rows",
                    node.full_name
                ),
            ),
            Value::Applied(node, _) | Value::Filter(node) => (
                CodeRule::Member,
                format!("{} has no field {wanted}", node.full_name),
            ),
            Value::Elements => (
                CodeRule::Member,
                format!("the form has no element {wanted}"),
            ),
            Value::Commands => (
                CodeRule::Member,
                format!("the form has no command {wanted}"),
            ),
            Value::FormData(data) => {
                let holder = data
                    .node
                    .map_or(&data.attribute.name, |node| &node.full_name);
                (CodeRule::Member, format!("{holder} has no field {wanted}"))
            }
            _ => (
                CodeRule::Member,
                format!("the query has no column {wanted}"),
            ),
        };
        let is_quoted = rule == CodeRule::Member && self.is_quoted(wanted);
        let is_doubtful = owner.is_guess || grounds == Grounds::Likely;
        if is_quoted && is_doubtful {
            return;
        }
        let grounds = Grounds::unless(is_doubtful || is_quoted);
        self.report_with(rule, grounds, name, message, |binder| {
            binder.member_names(&owner.value)
        });
    }

    /// The names that a wrong one may have stood for.
    pub fn member_names(&self, owner: &Value<'a>) -> Vec<String> {
        match owner {
            Value::Managers(kind) | Value::Descriptions(None, kind) => self.library.names(*kind),
            Value::Descriptions(Some(node), kind) => names_of(node.children_of(*kind)),
            Value::Applied(node, Facet::Manager) => names_of(predefined(node)),
            Value::Applied(node, facet) => {
                let mut names = names_of(node.fields().chain(node.sections()));
                let properties = platform::applied(node.kind, *facet).property_names();
                names.extend(properties.map(str::to_owned));
                names
            }
            Value::Filter(register) => names_of(register.fields()),
            Value::Registers(document) => {
                let registers = document.list(Property::RegisterRecords).iter();
                registers
                    .filter_map(|register| Some(owner_name(register)?.to_owned()))
                    .collect()
            }
            Value::Rows(rows, _) => self.column_names(rows),
            _ => self.names_in_form(owner),
        }
    }
}

fn owner_name(reference: &str) -> Option<&str> {
    owner(reference).map(|(_, name)| name)
}

/// Whether an object's description has a collection of just the members of this kind that its
/// file lists.
fn is_listed_in_full(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Attribute
            | Dimension
            | Resource
            | AddressingAttribute
            | AccountingFlag
            | TabularSection
            | EnumValue
            | Form
            | Command
            | Template
            | Subsystem
            | Column
            | Recalculation
            | Operation
    )
}
