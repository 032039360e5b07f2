//! A rehearsal's database: predefined items, the seed, and what was saved.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use onecarta_indexer::model::name::{as_title, fold, owner, same, translate_path};
use onecarta_indexer::model::{Kind, Node, Property, Script};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_query::validate::{Moment, is_blank};
use rustc_hash::FxHashMap;
use uuid::Uuid;

pub const REF: &str = "ссылка";
pub const CODE: &str = "код";
pub const DESCRIPTION: &str = "наименование";
pub const NUMBER: &str = "номер";
pub const DATE: &str = "дата";
pub const PARENT: &str = "родитель";
pub const IS_FOLDER: &str = "этогруппа";
pub const POSTED: &str = "проведен";
pub const DELETION_MARK: &str = "пометкаудаления";
pub const LINE_NUMBER: &str = "номерстроки";
pub const YES: &str = "Да";
pub const NO: &str = "Нет";

/// A value. All but a reference are kept as they are shown.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Text(String),
    /// A record's position.
    Link(usize),
}

impl From<&str> for Datum {
    fn from(text: &str) -> Datum {
        Datum::Text(text.to_owned())
    }
}

/// By `key`.
pub type Row = BTreeMap<String, Datum>;

#[derive(Clone, Debug, Default)]
pub struct Content {
    pub fields: Row,
    pub tables: BTreeMap<String, Vec<Row>>,
}

pub struct Record {
    /// The full name of its object.
    pub object: String,
    pub id: Uuid,
    pub content: Content,
    pub is_deleted: bool,
}

#[derive(Default)]
pub struct Data {
    /// Of the platform's own texts.
    pub language: Script,
    pub records: Vec<Record>,
    pub constants: Row,
    by_object: FxHashMap<String, Table>,
}

#[derive(Default)]
struct Table {
    title: String,
    is_by_code: bool,
    records: Vec<usize>,
}

/// One spelling for a data path, whichever language names its standard attributes.
pub fn key(path: &str) -> String {
    fold(&translate_path(path))
}

pub fn node<'s>(snapshot: &'s Snapshot, object: &str) -> Option<&'s Node> {
    owner(object).and_then(|(kind, name)| snapshot.object(kind, name))
}

/// By the first of these properties that it has.
pub fn title(snapshot: &Snapshot, node: &Node, presentations: &[Property]) -> String {
    let presentation = |property: &Property| match node.properties.get(*property)? {
        onecarta_indexer::model::Value::Text(text) => text.get(snapshot.language()),
        _ => None,
    };
    let title = presentations
        .iter()
        .find_map(presentation)
        .or_else(|| node.synonym.get(snapshot.language()));
    title.map_or_else(|| as_title(&node.name), str::to_owned)
}

/// What one record of an object is called, as in the dialog of types.
pub fn type_title(snapshot: &Snapshot, object: &Node) -> String {
    title(snapshot, object, &[Property::ObjectPresentation])
}

impl Data {
    /// The records of an object, oldest first. Its predefined items are made when it is first asked
    /// for.
    pub fn of(&mut self, snapshot: &Snapshot, object: &str) -> Vec<usize> {
        if let Entry::Vacant(vacant) = self.by_object.entry(fold(object)) {
            vacant.insert(Table::default());
            if let Some(node) = node(snapshot, object) {
                self.predefine(snapshot, node);
            }
        }
        self.by_object[&fold(object)]
            .records
            .iter()
            .copied()
            .filter(|&at| !self.records[at].is_deleted)
            .collect()
    }

    fn predefine(&mut self, snapshot: &Snapshot, object: &Node) {
        let table = self.by_object.entry(fold(&object.full_name)).or_default();
        table.title = type_title(snapshot, object);
        table.is_by_code = object.kind == Kind::ChartOfAccounts;
        let mut made: Vec<(&str, usize)> = Vec::new();
        for item in object
            .children
            .iter()
            .filter(|child| matches!(child.kind, Kind::Predefined | Kind::EnumValue))
        {
            let description = match item.word(Property::Description) {
                "" => title(snapshot, item, &[]),
                description => description.to_owned(),
            };
            let mut fields = Row::from([(DESCRIPTION.to_owned(), Datum::Text(description))]);
            fields.insert(CODE.to_owned(), item.word(Property::Code).into());
            fields.insert(
                IS_FOLDER.to_owned(),
                if item.flag(Property::IsFolder) {
                    YES
                } else {
                    NO
                }
                .into(),
            );
            let parent = made
                .iter()
                .find(|(name, _)| same(name, item.word(Property::Parent)));
            fields.extend(parent.map(|(_, at)| (PARENT.to_owned(), Datum::Link(*at))));
            made.push((
                &item.name,
                self.push(
                    &object.full_name,
                    Content {
                        fields,
                        ..Content::default()
                    },
                ),
            ));
        }
    }

    fn push(&mut self, object: &str, mut content: Content) -> usize {
        let at = self.records.len();
        content.fields.insert(REF.to_owned(), Datum::Link(at));
        // The same rehearsal gives the same links.
        self.records.push(Record {
            object: object.to_owned(),
            id: Uuid::from_u128(at as u128 + 1),
            content,
            is_deleted: false,
        });
        self.by_object
            .entry(fold(object))
            .or_default()
            .records
            .push(at);
        at
    }

    /// Gives it the next code or number, if it has none.
    pub fn add(&mut self, snapshot: &Snapshot, object: &str, mut content: Content) -> usize {
        let others = self.of(snapshot, object);
        let numbered = node(snapshot, object).filter(|node| node.flag(Property::Autonumbering));
        for (field, length, kind) in [
            (CODE, Property::CodeLength, Property::CodeType),
            (NUMBER, Property::NumberLength, Property::NumberType),
        ] {
            let Some(node) = numbered.filter(|node| {
                node.number(length) > 0 && is_blank(&self.text(&content.fields, field))
            }) else {
                continue;
            };
            let taken = others
                .iter()
                .filter_map(|&other| self.field(other, field).parse::<u64>().ok());
            let width = if node.word(kind) == "String" {
                node.number(length).min(50) as usize
            } else {
                0
            };
            content.fields.insert(
                field.to_owned(),
                Datum::Text(format!(
                    "{:0width$}",
                    taken.max().unwrap_or(0).saturating_add(1)
                )),
            );
        }
        if node(snapshot, object)
            .is_some_and(|node| node.child(Kind::StandardAttribute, "Date").is_some())
        {
            content
                .fields
                .entry(DATE.to_owned())
                .or_insert_with(|| Datum::Text(Moment::now().typed()));
        }
        self.push(object, content)
    }

    /// Yes and no are kept in Russian, and shown in the client's language.
    pub fn yes_or_no<'t>(&self, text: &'t str) -> &'t str {
        match text {
            YES => self.language.pick(YES, "Yes"),
            NO => self.language.pick(NO, "No"),
            other => other,
        }
    }

    /// The value at a path, which may go on through references.
    pub fn get<'d>(&'d self, row: &'d Row, key: &str) -> Option<&'d Datum> {
        let through = |(dot, _): (usize, &str)| match row.get(&key[..dot])? {
            Datum::Link(record) => self.get(&self.records[*record].content.fields, &key[dot + 1..]),
            Datum::Text(_) => None,
        };
        row.get(key)
            .or_else(|| key.match_indices('.').find_map(through))
    }

    pub fn text(&self, row: &Row, key: &str) -> String {
        self.get(row, key)
            .map(|datum| self.show(datum))
            .unwrap_or_default()
    }

    /// A record's own text; empty for a reference.
    pub fn field(&self, record: usize, key: &str) -> &str {
        if let Some(Datum::Text(text)) = self.records[record].content.fields.get(key) {
            text
        } else {
            ""
        }
    }

    pub fn parent(&self, record: usize) -> Option<usize> {
        if let Datum::Link(parent) = self.records[record].content.fields.get(PARENT)? {
            Some(*parent)
        } else {
            None
        }
    }

    pub fn show(&self, datum: &Datum) -> String {
        let at = match *datum {
            Datum::Text(ref text) => return text.clone(),
            Datum::Link(at) => at,
        };
        let Some(table) = self.by_object.get(&fold(&self.records[at].object)) else {
            return String::new();
        };
        match (
            self.field(at, DESCRIPTION),
            self.field(at, CODE),
            self.field(at, NUMBER),
        ) {
            ("", "", "") => table.title.clone(),
            ("", "", number) => {
                let dated = self.language.pick("от", "dated");
                format!("{} {number} {dated} {}", table.title, self.field(at, DATE))
            }
            (description, code, _)
                if description.is_empty() || table.is_by_code && !code.is_empty() =>
            {
                code.to_owned()
            }
            (description, ..) => description.to_owned(),
        }
    }
}
