//! Adding to a merged object what no file declares: standard members, common attributes and full
//! names.

use super::Links;
use super::links::{coded_type, number_type};
use crate::model::name::{owner, pairs};
use crate::model::standard::{Condition, StandardAttribute, Typed};
use crate::model::{
    Completeness, Facet, Kind, Node, Property, Script, Type, TypeSet, Value, standard,
};
use crate::non_empty;

pub fn complete(object: &mut Node, links: &Links, script: Script) {
    for (name, types) in &links.column_types {
        if let Some(column) = object
            .children
            .iter_mut()
            .find(|child| child.kind == Kind::Column && child.name == *name)
        {
            column.types = non_empty(types.clone());
        }
    }
    lend_to_recalculations(object);
    let type_name = object.name.clone();
    Completion { links, script }.node(object, "", (object.kind, &type_name));
    let common = links.common_attributes.iter().map(|attribute| Node {
        full_name: format!("{}.{}", Kind::CommonAttribute.word(script), attribute.name),
        ..attribute.clone()
    });
    let after_fields = object
        .children
        .partition_point(|child| child.kind.is_field());
    object.children.splice(after_fields..after_fields, common);
}

/// A recalculation declares neither its dimensions' types nor its chart; both are its register's.
fn lend_to_recalculations(register: &mut Node) {
    if register.kind != Kind::CalculationRegister {
        return;
    }
    let chart = Value::Word(register.word(Property::ChartOfCalculationTypes).to_owned());
    let (recalculations, fields): (Vec<_>, Vec<_>) = register
        .children
        .iter_mut()
        .partition(|child| child.kind == Kind::Recalculation);
    for recalculation in recalculations {
        recalculation
            .properties
            .set(Property::ChartOfCalculationTypes, chart.clone());
        for dimension in &mut recalculation.children {
            let source = pairs(dimension.word(Property::RegisterDimension))
                .last()
                .map(|(_, name)| name);
            dimension.types = fields
                .iter()
                .find(|field| Some(field.name.as_str()) == source)
                .and_then(|field| field.types.clone());
        }
    }
}

struct Completion<'a> {
    links: &'a Links,
    script: Script,
}

impl Completion<'_> {
    /// `producer` is the kind and the dotted name by which types refer to the node.
    fn node(&self, node: &mut Node, owner: &str, producer: (Kind, &str)) {
        let word = node
            .unknown_kind
            .as_deref()
            .unwrap_or(node.kind.word(self.script));
        node.full_name = [
            owner,
            if owner.is_empty() { "" } else { "." },
            word,
            ".",
            &node.name,
        ]
        .concat();
        if node.kind.is_section() {
            node.types = Some(
                Type::Metadata {
                    kind: producer.0,
                    facet: Facet::TabularSection,
                    name: producer.1.to_owned(),
                }
                .into(),
            );
        }
        if !node.kind.is_field()
            && node.kind != Kind::StandardTabularSection
            && node.completeness != Completeness::Unread
        {
            self.add_standard_members(node, producer.1);
        }
        for child in &mut node.children {
            let is_producer = child.kind.is_section()
                || matches!(
                    child.kind,
                    Kind::Table | Kind::Cube | Kind::DimensionTable | Kind::Recalculation
                );
            let name = if is_producer {
                format!("{}.{}", producer.1, child.name)
            } else {
                String::new()
            };
            let kind = if child.kind.is_section() {
                producer.0
            } else {
                child.kind
            };
            self.node(child, &node.full_name, (kind, &name));
        }
    }

    fn add_standard_members(&self, node: &mut Node, type_name: &str) {
        let kind = node.kind;
        let mut rows = standard::ATTRIBUTES
            .iter()
            .filter(|row| row.kinds.contains(&kind))
            .peekable();
        if rows.peek().is_none() {
            return;
        }
        let is_standard = |child: &mut Node| {
            matches!(
                child.kind,
                Kind::StandardAttribute | Kind::StandardTabularSection
            )
        };
        let mut written: Vec<Node> = node.children.extract_if(.., is_standard).collect();
        let has_exchange_date = written
            .iter()
            .any(|member| member.name == standard::EXCHANGE_DATE.english);
        let rows = rows
            .filter(|row| holds(node, row.when))
            .chain(has_exchange_date.then_some(&standard::EXCHANGE_DATE));
        let mut members = self.attributes(node, type_name, rows, &mut written);
        for row in standard::SECTIONS
            .iter()
            .filter(|row| row.kind == kind && holds(node, row.when))
        {
            let mut section = self.member(
                node,
                Kind::StandardTabularSection,
                row.english,
                row.russian,
                &mut written,
            );
            section.children =
                self.attributes(node, type_name, row.columns.iter(), &mut section.children);
            section
                .children
                .extend(node.children_of(Kind::ExtDimensionAccountingFlag).cloned());
            members.push(section);
        }
        node.children.splice(0..0, members);
        node.children.sort_by_key(|child| child.kind);
    }

    fn attributes<'r>(
        &self,
        owner: &Node,
        type_name: &str,
        rows: impl Iterator<Item = &'r StandardAttribute>,
        written: &mut Vec<Node>,
    ) -> Vec<Node> {
        let mut attributes = Vec::new();
        for row in rows {
            let types = non_empty(self.types(owner, type_name, row.typed));
            let mut add = |english: &str, russian: &str, types| {
                attributes.push(Node {
                    types,
                    ..self.member(owner, Kind::StandardAttribute, english, russian, written)
                });
            };
            if matches!(row.typed, Typed::ExtDimension | Typed::ExtDimensionType) {
                for number in 1..=self
                    .links
                    .ext_dimensions
                    .as_ref()
                    .map_or(0, |(count, _)| *count)
                {
                    add(
                        &format!("{}{number}", row.english),
                        &format!("{}{number}", row.russian),
                        types.clone(),
                    );
                }
            } else {
                add(row.english, row.russian, types);
            }
        }
        attributes
    }

    /// A standard member, with whatever the descriptor overrides in it.
    fn member(
        &self,
        owner: &Node,
        kind: Kind,
        english: &str,
        russian: &str,
        written: &mut Vec<Node>,
    ) -> Node {
        let mut member = match written
            .iter()
            .position(|member| member.kind == kind && member.name == english)
        {
            Some(at) => written.swap_remove(at),
            None => {
                let mut member = Node {
                    kind,
                    origin: owner.origin,
                    ..Node::default()
                };
                if standard::is_required_by_default(owner.kind, english) {
                    member
                        .properties
                        .set(Property::FillChecking, Value::Word("ShowError".to_owned()));
                }
                member
            }
        };
        member.name = self.script.pick(russian, english).to_owned();
        member.other_name = Some(self.script.pick(english, russian).to_owned());
        member
    }

    fn types(&self, node: &Node, type_name: &str, typed: Typed) -> TypeSet {
        let of_users = |kind, facet| {
            self.links.users.iter().map(move |name| Type::Metadata {
                kind,
                facet,
                name: name.clone(),
            })
        };
        let ext_dimensions = |facet| {
            let chart = self
                .links
                .ext_dimensions
                .iter()
                .map(|(_, chart)| chart.clone());
            chart
                .map(|name| Type::Metadata {
                    kind: Kind::ChartOfCharacteristicTypes,
                    facet,
                    name,
                })
                .collect()
        };
        match typed {
            Typed::Boolean => Type::Boolean.into(),
            Typed::Date => Type::DATE_TIME.into(),
            Typed::Counter => Type::ANY_NUMBER.into(),
            Typed::AnyString => Type::ANY_STRING.into(),
            Typed::Platform(name) => Type::platform(name).into(),
            Typed::StringOf(length) => Type::String {
                length: node.number(length),
                fixed: false,
            }
            .into(),
            Typed::Code => coded_type(
                node,
                Property::CodeType,
                Property::CodeLength,
                Property::CodeAllowedLength,
            )
            .into(),
            Typed::Number => number_type(node).into(),
            Typed::OwnRef => Type::reference(node.kind, type_name).into(),
            Typed::RefsIn(property) => {
                let named = node
                    .list(property)
                    .iter()
                    .map(String::as_str)
                    .chain(node.properties.word(property));
                named
                    .filter_map(owner)
                    .map(|(kind, name)| Type::reference(kind, name))
                    .collect()
            }
            Typed::Recorders => of_users(Kind::Document, Facet::Ref).collect(),
            Typed::Processes => of_users(Kind::BusinessProcess, Facet::Ref).collect(),
            Typed::RoutePoints => of_users(Kind::BusinessProcess, Facet::RoutePointRef).collect(),
            Typed::CalculationTypes => {
                let bases = node
                    .list(Property::BaseCalculationTypes)
                    .iter()
                    .filter_map(|chart| owner(chart));
                bases
                    .map(|(kind, name)| Type::reference(kind, name))
                    .chain([Type::reference(node.kind, type_name)])
                    .collect()
            }
            Typed::JournalNumber => self.links.journal_number.clone(),
            Typed::ExtDimension => ext_dimensions(Facet::Value),
            Typed::ExtDimensionType => ext_dimensions(Facet::Ref),
        }
    }
}

/// On a stub, a property that is absent decides nothing, so the member is left out.
fn holds(node: &Node, conditions: &[Condition]) -> bool {
    conditions.iter().all(|&condition| {
        let (Condition::Set(property)
        | Condition::Unset(property)
        | Condition::Is(property, _)
        | Condition::IsNot(property, _)) = condition;
        let value = node.properties.get(property);
        (node.is_whole() || value.is_some())
            && match condition {
                Condition::Set(_) => value.is_some_and(|value| !value.is_blank()),
                Condition::Unset(_) => value.is_none_or(Value::is_blank),
                Condition::Is(_, word) => node.word(property) == word,
                Condition::IsNot(_, word) => node.word(property) != word,
            }
    })
}
