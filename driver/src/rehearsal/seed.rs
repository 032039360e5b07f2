//! The data that a rehearsal starts with: for each object's name, its records.

use std::collections::BTreeMap;
use std::path::Path;

use onecarta_indexer::disk::read_text;
use onecarta_indexer::model::name::nearest;
use onecarta_indexer::model::{Kind, Node};
use onecarta_indexer::store::Snapshot;
use onecarta_query::validate::{ValueType, is_same_text};
use onecarta_query::{Code, Failure, Result, show};
use serde::Deserialize;

use super::data;
use super::data::{CODE, Content, Data, Datum, NUMBER, Row, key};
use super::typing::accept;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Seed(BTreeMap<String, Vec<Fields>>);

type Fields = BTreeMap<String, Given>;

#[derive(Clone, Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "a text, a number, true or false, or a list of rows"
)]
enum Given {
    Flag(bool),
    Number(serde_json::Number),
    Text(String),
    Rows(Vec<Fields>),
}

fn wrong(message: String) -> Failure {
    Failure::new(
        Code::InvalidArgument,
        format!("the seed is wrong: {message}"),
    )
}

impl Seed {
    pub fn parse(text: &str) -> Result<Seed> {
        let example = r#"write it as {"Справочник.Склады": [{"Наименование": "Главный"}]}"#;
        serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| wrong(format!("{error}; {example}")))
    }

    pub fn read(file: &Path) -> Result<Seed> {
        let text = read_text(file).map_err(|error| {
            Failure::of_file(
                &error,
                format!(
                    "cannot read the seed {}: {error}; give a JSON file in UTF-8",
                    file.display()
                ),
            )
        })?;
        Seed::parse(&text)
    }

    /// References are filled in once all records are there, so that their order does not matter.
    pub(super) fn load_into(&self, snapshot: &Snapshot, data: &mut Data) -> Result<()> {
        let mut added = Vec::new();
        for (name, records) in &self.0 {
            let shown = show::show(snapshot, name)
                .map_err(|failure| wrong(failure.message).suggesting(failure.suggestions))?
                .result;
            let object = if shown.object.is_none() {
                data::node(snapshot, &shown.member.name)
            } else {
                None
            };
            let object = object.filter(|object| {
                object.kind != Kind::Enum && (object.kind.has_ref() || object.kind.is_register())
            });
            let object =
                object.ok_or_else(|| wrong(format!("{name} holds no records of its own")))?;
            for fields in records {
                let content = SeedLoader {
                    snapshot,
                    data,
                    links: false,
                }
                .content(object, fields)?;
                added.push((
                    data.add(snapshot, &object.full_name, content),
                    object,
                    fields,
                ));
            }
        }
        for (at, object, fields) in added {
            let content = SeedLoader {
                snapshot,
                data,
                links: true,
            }
            .content(object, fields)?;
            data.records[at].content.fields.extend(content.fields);
            data.records[at].content.tables = content.tables;
        }
        Ok(())
    }
}

struct SeedLoader<'a> {
    snapshot: &'a Snapshot,
    data: &'a mut Data,
    links: bool,
}

impl SeedLoader<'_> {
    fn content(&mut self, holder: &Node, fields: &Fields) -> Result<Content> {
        let mut content = Content::default();
        for (name, given) in fields {
            let Some(member) = holder.data_member(name) else {
                let near = nearest(
                    name,
                    holder
                        .fields()
                        .chain(holder.sections())
                        .map(|member| (&member.name, member.name.clone())),
                );
                return Err(wrong(format!("{} has no {name}", holder.full_name)).suggesting(near));
            };
            let text = match (given, member.kind.is_section()) {
                (Given::Rows(rows), true) => {
                    let rows = rows.iter().map(|row| Ok(self.content(member, row)?.fields));
                    content
                        .tables
                        .insert(key(&member.name), rows.collect::<Result<Vec<Row>>>()?);
                    continue;
                }
                (Given::Flag(flag), false) => flag.to_string(),
                (Given::Number(number), false) => number.to_string(),
                (Given::Text(text), false) => text.clone(),
                _ => {
                    return Err(wrong(format!(
                        "{} takes a list of rows only if it is a tabular section",
                        member.full_name
                    )));
                }
            };
            content.fields.extend(
                self.datum(member, &text)?
                    .map(|datum| (key(&member.name), datum)),
            );
        }
        Ok(content)
    }

    fn datum(&mut self, field: &Node, text: &str) -> Result<Option<Datum>> {
        let types = ValueType::of_field(self.snapshot, field);
        let mut misfit = "it takes no value".to_owned();
        for one in &types {
            match (one, one.read(text)) {
                (ValueType::Reference { .. }, _) if !self.links || text.is_empty() => {
                    return Ok(None);
                }
                (ValueType::Reference { object, .. }, _) => {
                    let records = self.data.of(self.snapshot, object);
                    let data = &*self.data;
                    let is_meant = |&at: &usize| {
                        is_same_text(&data.show(&Datum::Link(at)), text)
                            || [CODE, NUMBER].iter().any(|key| data.field(at, key) == text)
                    };
                    if let Some(at) = records.into_iter().find(is_meant) {
                        return Ok(Some(Datum::Link(at)));
                    }
                    misfit = "no record has that name, code or number".to_owned();
                }
                (_, Ok(typed)) => return Ok(accept(Some(one), &typed)),
                (_, Err(cause)) => misfit = cause,
            }
        }
        if types.is_empty() {
            Ok(Some(text.into()))
        } else {
            Err(wrong(format!(
                "\"{text}\" does not fit {}: {misfit}",
                field.full_name
            )))
        }
    }
}
