//! What other objects say about an object, gathered so that it can be completed without them.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{MetadataExt, World};
use crate::codec::encode;
use crate::model::name::owner;
use crate::model::{Kind, Node, Property, Type, TypeSet};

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
    world: &'w World<'w>,
    /// Sorted.
    users: FxHashMap<u32, Vec<&'w str>>,
    common: Vec<Common>,
}

struct Common {
    attribute: Node,
    digest: u64,
    /// What its content says of the objects that it names.
    content: FxHashMap<u32, bool>,
}

impl Links {
    /// The references by which `object` makes itself one of another's `users`.
    pub(crate) fn claims(object: &Node) -> Vec<String> {
        match object.kind {
            Kind::Document => object.list(Property::RegisterRecords).to_vec(),
            Kind::BusinessProcess => vec![object.word(Property::Task).to_owned()],
            _ => Vec::new(),
        }
    }

    /// Whether an object of this kind also takes its links from what it refers to itself.
    pub(crate) fn follow_references(kind: Kind) -> bool {
        matches!(kind, Kind::DocumentJournal | Kind::AccountingRegister)
    }
}

impl<'w> Linker<'w> {
    /// `claims` has each object's name with its `Links::claims`.
    pub fn new(
        world: &'w World<'w>,
        claims: impl Iterator<Item = (&'w str, &'w [String])>,
    ) -> Linker<'w> {
        let position_of = |reference: &str| {
            owner(reference).and_then(|(kind, name)| world.directory.position(kind, name))
        };
        let mut users: FxHashMap<u32, Vec<&str>> = FxHashMap::default();
        for (user, references) in claims {
            for used in references.iter().filter_map(|used| position_of(used)) {
                users.entry(used).or_default().push(user);
            }
        }
        for users in users.values_mut() {
            users.sort_unstable();
        }
        let common = world.of_kind(Kind::CommonAttribute).map(|object| {
            let said = |list, applies| {
                object
                    .list(list)
                    .iter()
                    .filter_map(move |named| Some((position_of(named)?, applies)))
            };
            let content = said(Property::ExcludedContent, false)
                .chain(said(Property::Content, true))
                .collect();
            let mut attribute = Node {
                type_ids: Vec::new(),
                adoptions: Vec::new(),
                ..object.clone()
            };
            attribute.properties.retain(|property, _| {
                !matches!(
                    property,
                    Property::Content
                        | Property::ExcludedContent
                        | Property::Comment
                        | Property::ToolTip
                )
            });
            Common {
                digest: xxh3_64(&encode(&attribute)),
                attribute,
                content,
            }
        });
        Linker {
            world,
            users,
            common: common.collect(),
        }
    }

    fn common_of(
        &self,
        position: u32,
        kind: Kind,
        is_whole: bool,
    ) -> impl Iterator<Item = &Common> {
        let holds_records = kind.has_ref() && kind != Kind::Enum || kind.is_register();
        let is_automatic = move |attribute: &Node| {
            let is_eligible = holds_records
                || kind == Kind::Constant && attribute.word(Property::DataSeparation) == "Separate";
            // A stub does not show whether the base's content leaves it out.
            is_eligible
                && is_whole
                && attribute.is_whole()
                && attribute.word(Property::AutoUse) == "Use"
        };
        let candidates = if holds_records || matches!(kind, Kind::DocumentJournal | Kind::Constant)
        {
            &self.common[..]
        } else {
            &[]
        };
        candidates.iter().filter(move |common| {
            common
                .content
                .get(&position)
                .copied()
                .unwrap_or_else(|| is_automatic(&common.attribute))
        })
    }

    /// Of the links that others give to an object. It needs no more of the object than its heading.
    pub fn digest(&self, position: u32, kind: Kind, is_whole: bool) -> u64 {
        let users = self
            .users
            .get(&position)
            .into_iter()
            .flatten()
            .fold(0, |digest, user| xxh3_64_with_seed(user.as_bytes(), digest));
        self.common_of(position, kind, is_whole)
            .fold(users, |digest, common| {
                xxh3_64_with_seed(&common.digest.to_le_bytes(), digest)
            })
    }

    pub fn links(&self, position: u32) -> Links {
        let object = self.world.at(position);
        let mut links = Links {
            users: self
                .users
                .get(&position)
                .into_iter()
                .flatten()
                .map(|&user| user.to_owned())
                .collect(),
            common_attributes: self
                .common_of(position, object.kind, object.is_whole())
                .map(|common| common.attribute.clone())
                .collect(),
            ..Links::default()
        };
        if let Some(chart) = self.world.node(object.word(Property::ChartOfAccounts)) {
            let count = chart
                .number(Property::MaxExtDimensionCount)
                .min(MAX_EXT_DIMENSIONS);
            links.ext_dimensions = owner(chart.word(Property::ExtDimensionTypes))
                .map(|(_, types)| (count, types.to_owned()));
        }
        if object.kind == Kind::DocumentJournal {
            self.link_journal(object, &mut links);
        }
        links
    }

    fn link_journal(&self, journal: &Node, links: &mut Links) {
        let documents = journal
            .list(Property::RegisteredDocuments)
            .iter()
            .filter_map(|document| self.world.node(document));
        links.journal_number = documents
            .filter(|document| document.number(Property::NumberLength) > 0)
            .map(number_type)
            .collect();
        for column in journal.children_of(Kind::Column) {
            let gathered = column
                .list(Property::References)
                .iter()
                .filter_map(|attribute| self.world.node(attribute)?.types.as_ref());
            links.column_types.push((
                column.name.clone(),
                gathered.flat_map(TypeSet::iter).cloned().collect(),
            ));
        }
    }
}

pub(super) fn number_type(node: &Node) -> Type {
    coded_type(
        node,
        Property::NumberType,
        Property::NumberLength,
        Property::NumberAllowedLength,
    )
}

/// A kind that offers no choice of type or of allowed length has a variable string.
pub(super) fn coded_type(
    node: &Node,
    type_property: Property,
    length: Property,
    allowed_length: Property,
) -> Type {
    let is = |property, word| {
        let is_known = node.is_whole() || node.properties.get(property).is_some();
        is_known
            && node.word(property) == word
            && node.kind.properties().any(|offered| offered == property)
    };
    if is(type_property, "Number") {
        Type::Number {
            digits: node.number(length),
            fraction: 0,
            non_negative: true,
        }
    } else {
        Type::String {
            length: node.number(length),
            fixed: is(allowed_length, "Fixed"),
        }
    }
}
