//! What other objects say about an object, gathered so that it can be completed without them.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::complete::number_type;
use super::{MetadataExt, World};
use crate::model::name::owner;
use crate::model::{Kind, Node, Property, TypeSet};

/// More than any platform allows; a damaged count must not make millions of fields.
const MAX_EXT_DIMENSIONS: u32 = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Links {
    /// The documents that write this register, or the processes that use this task.
    pub users: Vec<String>,
    /// The common attributes that apply, without their content.
    pub common_attributes: Vec<Node>,
    /// For an accounting register: how many ext dimensions, and the chart of their types.
    pub ext_dimensions: Option<(u32, String)>,
    /// A journal's column types, from the attributes that they gather.
    pub column_types: Vec<(String, TypeSet)>,
    pub journal_number: TypeSet,
}

pub struct Linker<'w> {
    world: &'w World,
    users: FxHashMap<u32, Vec<String>>,
    /// Each common attribute, with what its content says of the objects that it names.
    common: Vec<(Node, FxHashMap<u32, bool>)>,
}

impl<'w> Linker<'w> {
    pub fn new(world: &'w World) -> Linker<'w> {
        let id_of = |reference: &str| owner(reference).and_then(|(kind, name)| world.id(kind, name));
        let mut linker = Linker { world, users: FxHashMap::default(), common: Vec::new() };
        for object in &world.objects {
            let used: Vec<u32> = match object.kind {
                Kind::Document => object.list(Property::RegisterRecords).iter().filter_map(|register| id_of(register)).collect(),
                Kind::BusinessProcess => id_of(object.word(Property::Task)).into_iter().collect(),
                _ => Vec::new(),
            };
            for id in used {
                linker.users.entry(id).or_default().push(object.name.clone());
            }
            if object.kind == Kind::CommonAttribute {
                let said = |list, applies| object.list(list).iter().filter_map(move |named| Some((id_of(named)?, applies)));
                let content = said(Property::ExcludedContent, false).chain(said(Property::Content, true)).collect();
                let mut slim = Node { type_ids: Vec::new(), ..object.clone() };
                slim.properties.retain(|property, _| {
                    !matches!(property, Property::Content | Property::ExcludedContent | Property::Comment | Property::ToolTip)
                });
                linker.common.push((slim, content));
            }
        }
        linker
    }

    pub fn links(&self, id: u32) -> Links {
        let object = &self.world.objects[id as usize];
        let mut links = Links { users: self.users.get(&id).cloned().unwrap_or_default(), ..Links::default() };
        let holds_records = object.kind.has_ref() && object.kind != Kind::Enum || object.kind.is_register();
        if holds_records || matches!(object.kind, Kind::DocumentJournal | Kind::Constant) {
            let is_automatic = |attribute: &Node| {
                let is_eligible =
                    holds_records || object.kind == Kind::Constant && attribute.word(Property::DataSeparation) == "Separate";
                // A stub does not show whether the base's content leaves it out.
                is_eligible && object.is_whole() && attribute.is_whole() && attribute.word(Property::AutoUse) == "Use"
            };
            let applying = self
                .common
                .iter()
                .filter(|(attribute, content)| content.get(&id).copied().unwrap_or_else(|| is_automatic(attribute)));
            links.common_attributes = applying.map(|(attribute, _)| attribute.clone()).collect();
        }
        if let Some(chart) = self.world.node(object.word(Property::ChartOfAccounts)) {
            let count = chart.number(Property::MaxExtDimensionCount).min(MAX_EXT_DIMENSIONS);
            links.ext_dimensions = owner(chart.word(Property::ExtDimensionTypes)).map(|(_, types)| (count, types.to_owned()));
        }
        if object.kind == Kind::DocumentJournal {
            self.link_journal(object, &mut links);
        }
        links
    }

    fn link_journal(&self, journal: &Node, links: &mut Links) {
        let documents = journal.list(Property::RegisteredDocuments).iter().filter_map(|document| self.world.node(document));
        links.journal_number =
            documents.filter(|document| document.number(Property::NumberLength) > 0).map(number_type).collect();
        for column in journal.children_of(Kind::Column) {
            let gathered =
                column.list(Property::References).iter().filter_map(|attribute| self.world.node(attribute)?.types.as_ref());
            links.column_types.push((column.name.clone(), gathered.flat_map(TypeSet::iter).cloned().collect()));
        }
    }
}
