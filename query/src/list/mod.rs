//! `list`: the things of a kind that meet some conditions, with chosen columns.

mod area;
mod condition;
mod key;
mod narrowing;
mod spelling;
mod unmet;

use onecarta_indexer::model::{Kind, Node};
use onecarta_indexer::store::{Extent, Snapshot};
use schemars::JsonSchema;
use serde::Serialize;

use self::area::Area;
use self::condition::Condition;
use self::key::{Key, Reader};
use self::unmet::Survey;
use crate::code_name::is_within;
use crate::search::kind_named;
use crate::view::{Properties, PropertyValue, Viewer};
use crate::{Answer, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct ListOptions<'a> {
    /// A kind word. Without one, an object's members are listed, or else objects.
    pub kind: Option<&'a str>,
    /// An object, a member, a subsystem or an extension.
    pub within: Option<&'a str>,
    /// Each is `KEY=VALUE` or `KEY!=VALUE`, and all must hold.
    pub conditions: &'a [String],
    /// The keys whose values are given.
    pub columns: &'a [String],
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Listed {
    /// How many items there are, on all pages.
    pub total: usize,
    /// In the order of the root files.
    pub items: Vec<Item>,
    /// What is not known.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Item {
    pub name: String,
    pub kind: String,
    /// Its synonym, or else its name in words.
    pub title: String,
    /// The chosen columns, and the members that a condition has found.
    #[serde(skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
}

/// A list that is being made. It has no snapshot, so that all cores can use it.
struct Selection<'s> {
    kind: Option<Kind>,
    area: Area,
    conditions: Vec<Condition>,
    columns: Vec<Key>,
    reader: Reader<'s>,
}

/// What one object gives to the list.
#[derive(Default)]
struct Share {
    items: Vec<Item>,
    /// Its files do not tell all, so it may have more.
    is_incomplete: bool,
}

pub fn list(snapshot: &Snapshot, options: ListOptions<'_>) -> Result<Answer<Listed>> {
    Answer::of(snapshot, || {
        let selection = Selection::of(snapshot, options)?;
        let mut items = Vec::new();
        let mut incomplete = 0;
        let mut ids = selection.objects(snapshot)?;
        for condition in &selection.conditions {
            if let Some(possible) =
                narrowing::possible_objects(snapshot, condition, selection.kind)?
            {
                ids.retain(|id| possible.contains(id));
            }
        }
        for mut share in snapshot.scan(&ids, selection.extent(), |object| {
            selection.share_of(&object)
        })? {
            items.append(&mut share.items);
            incomplete += usize::from(share.is_incomplete);
        }
        let mut notes = selection.notes(snapshot, incomplete)?;
        for condition in &selection.conditions {
            if condition.is_negated || items.is_empty() {
                notes.extend(selection.doubt(snapshot, condition)?);
            }
        }
        Ok(Listed {
            total: items.len(),
            items,
            notes,
        })
    })
}

impl<'s> Selection<'s> {
    fn of(snapshot: &'s Snapshot, options: ListOptions<'_>) -> Result<Selection<'s>> {
        let kind = options.kind.map(kind_named).transpose()?;
        let mut kinds = Kind::ALL.to_vec();
        kinds.retain(|other| kind.is_none_or(|kind| stands_for(kind, *other)));
        let mut conditions = Vec::new();
        for text in options.conditions {
            conditions.push(Condition::parse(snapshot, text, &kinds)?);
        }
        let mut columns = Vec::new();
        for word in options.columns {
            columns.push(Key::named(word, &kinds)?);
        }
        Ok(Selection {
            kind,
            area: Area::named(snapshot, options.within, kind)?,
            conditions,
            columns,
            reader: Reader {
                wording: Viewer(snapshot).wording(),
                layers: &snapshot.info().layers,
            },
        })
    }

    /// The ids of the objects that may hold an item, in order.
    fn objects(&self, snapshot: &Snapshot) -> Result<Vec<u32>> {
        let mut ids = match (&self.area, self.kind) {
            (Area::Inside { id, .. }, _) => return Ok(vec![*id]),
            (_, Some(kind)) if kind.is_top_level() => snapshot.ids_of_kind(kind.tag())?,
            _ => snapshot.ids_in_order()?,
        };
        match &self.area {
            Area::Objects(content) => ids.retain(|id| content.contains(id)),
            Area::Layer(layer) => {
                let mut own = snapshot.ids_in(*layer)?;
                own.sort_unstable();
                ids.retain(|id| own.binary_search(id).is_ok());
            }
            Area::Everywhere | Area::Inside { .. } => {}
        }
        Ok(ids)
    }

    fn extent(&self) -> Extent {
        let mut keys = self
            .conditions
            .iter()
            .map(|condition| &condition.key)
            .chain(&self.columns);
        if self.lists_members() || keys.any(|key| matches!(key, Key::Members(_))) {
            Extent::WithMembers
        } else {
            Extent::Own
        }
    }

    fn lists_members(&self) -> bool {
        match self.kind {
            Some(kind) => !kind.is_top_level() || kind == Kind::Subsystem,
            None => matches!(self.area, Area::Inside { .. }),
        }
    }

    fn share_of(&self, object: &Node) -> Share {
        let lists_members = self.lists_members();
        let mut share = Share {
            is_incomplete: !object.is_whole() && (lists_members || !self.conditions.is_empty()),
            ..Share::default()
        };
        for node in self.candidates(object) {
            if self
                .conditions
                .iter()
                .all(|condition| condition.holds(node, self.reader))
            {
                share.items.push(self.item(node));
            }
        }
        share
    }

    fn candidates<'n>(&self, object: &'n Node) -> impl Iterator<Item = &'n Node> {
        let most = if self.lists_members() { usize::MAX } else { 1 };
        let nodes = object.descendants().take(most);
        nodes.filter(move |node| self.is_candidate(object, node))
    }

    /// A misspelled value would give nothing, or with `!=` everything, as if that were the answer.
    fn doubt(&self, snapshot: &Snapshot, condition: &Condition) -> Result<Option<String>> {
        let may_be_misspelled = match condition.key {
            Key::Type => condition.named_kind.is_none() || !self.lists_members(),
            // An object that exists is spelled right.
            Key::Property(_) => condition.named_kind.is_none() || !condition.value.contains('.'),
            Key::Origin => true,
            Key::Name | Key::Title | Key::Members(_) => false,
        };
        if !may_be_misspelled || condition.value.is_empty() {
            return Ok(None);
        }
        let surveys = snapshot.scan(&self.objects(snapshot)?, self.extent(), |object| {
            let mut survey = Survey::default();
            for node in self.candidates(&object) {
                survey.add(condition, node, self.reader);
            }
            survey
        })?;
        let mut whole = Survey::default();
        for survey in surveys {
            whole.join(survey);
        }
        Ok(whole.note(condition))
    }

    fn is_candidate(&self, object: &Node, node: &Node) -> bool {
        // A common attribute is among the fields of many objects, but is an object of its own.
        if node.kind == Kind::CommonAttribute && !std::ptr::eq(object, node) {
            return false;
        }
        let is_of_kind = match self.kind {
            Some(kind) => stands_for(kind, node.kind),
            None => node.kind != Kind::Configuration,
        };
        is_of_kind
            && match &self.area {
                Area::Inside { full_name, .. } => {
                    node.full_name != *full_name && is_within(&node.full_name, full_name)
                }
                Area::Layer(layer) => {
                    node.origin == *layer
                        || node
                            .adoptions
                            .iter()
                            .any(|adoption| adoption.layer == *layer)
                }
                Area::Everywhere | Area::Objects(_) => true,
            }
    }

    fn item(&self, node: &Node) -> Item {
        let mut properties = Properties::new();
        for condition in self
            .conditions
            .iter()
            .filter(|condition| !condition.is_negated)
        {
            if let Key::Members(kind) = condition.key
                && !condition.value.is_empty()
            {
                let mut found = condition.members_of(node, kind);
                if let Some(PropertyValue::List(mut earlier)) = properties.remove(kind.tag()) {
                    earlier.append(&mut found);
                    found = earlier;
                }
                properties.insert(kind.tag(), PropertyValue::List(found));
            }
        }
        for key in &self.columns {
            properties.extend(key.value(node, self.reader).map(|value| (key.tag(), value)));
        }
        Item {
            name: node.full_name.clone(),
            kind: node.kind_tag().to_owned(),
            title: self.reader.wording.title(node),
            properties,
        }
    }

    fn notes(&self, snapshot: &Snapshot, incomplete: usize) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        if incomplete > 0 {
            notes.push(format!(
                "objects that are known only in part, and so may be listed wrongly or not at all: {incomplete}; `onecarta stats` gives the causes"
            ));
        } else {
            notes.extend(Viewer(snapshot).unread_metadata()?);
        }
        if self.kind == Some(Kind::Method) {
            let other = "these are the methods of HTTP services; `onecarta show --section modules` lists those of modules";
            notes.push(other.to_owned());
        }
        notes.extend(
            self.kind
                .and_then(|kind| Viewer(snapshot).schedule_gap(kind)),
        );
        Ok(notes)
    }
}

/// `Field` stands for every field that an object declares.
fn stands_for(asked: Kind, kind: Kind) -> bool {
    let is_declared = !matches!(kind, Kind::StandardAttribute | Kind::CommonAttribute);
    asked == kind || asked == Kind::Field && kind.is_field() && is_declared
}
