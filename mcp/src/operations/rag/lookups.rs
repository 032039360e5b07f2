//! Answer42's lookups, with its parameters and result keys, answered from the merged snapshot.

use onecarta_indexer::store::Snapshot;
use onecarta_query::link::Link;
use onecarta_query::search::{DEFAULT_LIMIT, SearchOptions, search};
use onecarta_query::show::{Description, Member, Role, show};
use onecarta_query::view::{PropertyValue, Typing};
use onecarta_query::{Code, Failure, Result, fields};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::arguments::{IgnoredSession, given};
use crate::operation::{AsJson, Effect, Group, Operation, ToolCall};

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::tool_only(
            "rag_lookup_object",
            Group::Rag,
            Effect::Reads,
            lookup_object,
        ),
        Operation::tool_only("rag_query", Group::Rag, Effect::Reads, query),
        Operation::tool_only(
            "dynamic_list_metadata_available_fields",
            Group::Rag,
            Effect::Reads,
            list_fields,
        ),
    ]
}

/// With no name, it reads the snapshot that the account last defined or built.
fn read<T>(
    call: &ToolCall,
    name: Option<String>,
    read: impl FnOnce(&Snapshot) -> Result<T>,
) -> Result<AsJson<T>> {
    let name = given(name).or_else(|| call.state.rag.bound(call.account()));
    match call.read_named(name.as_deref(), read) {
        Err(mut failure) if failure.code == Code::NoSnapshot => {
            failure.message += "; rag_index_build builds one that is only defined";
            Err(failure)
        }
        result => result.map(AsJson),
    }
}

fn default_limit() -> usize {
    DEFAULT_LIMIT
}

fn type_name(typing: &Typing) -> String {
    typing.types.join(", ")
}

/// Describe an object by its full or short name, with its extensions merged in
#[derive(Deserialize, JsonSchema)]
struct LookupObject {
    object: String,
    snapshot: Option<String>,
    #[serde(flatten)]
    _session: IgnoredSession,
}

#[derive(Serialize, JsonSchema)]
struct Matches {
    query: String,
    snapshot: String,
    /// Why there is no match, with the nearest names.
    rag_diagnostic: Option<Failure>,
    matches: Vec<Match>,
}

#[derive(Serialize, JsonSchema)]
struct Match {
    full_name: String,
    kind: String,
    name: String,
    synonym: Option<String>,
    source_name: String,
    source_kind: &'static str,
    source_path: Option<String>,
    is_hierarchical: bool,
    navigation: Vec<Link>,
    attributes: Vec<Attribute>,
    table_parts: Vec<TablePart>,
    forms: Vec<String>,
    data_composition_fields: Vec<Field>,
}

#[derive(Serialize, JsonSchema)]
struct Attribute {
    name: String,
    type_name: String,
    synonym: Option<String>,
    required: bool,
    role: Option<Role>,
}

#[derive(Serialize, JsonSchema)]
struct TablePart {
    name: String,
    synonym: Option<String>,
    columns: Vec<Attribute>,
}

fn lookup_object(asked: LookupObject, call: &ToolCall) -> Result<AsJson<Matches>> {
    read(call, asked.snapshot, |snapshot| {
        let (found, rag_diagnostic) = match show(snapshot, &asked.object) {
            Ok(answer) => (vec![answer], None),
            Err(failure) if failure.code == Code::Ambiguous => (
                failure
                    .suggestions
                    .iter()
                    .map(|name| show(snapshot, name))
                    .collect::<Result<_>>()?,
                None,
            ),
            Err(failure) if failure.code == Code::NotFound => (Vec::new(), Some(failure)),
            Err(failure) => return Err(failure),
        };
        let matches = found
            .into_iter()
            .map(|answer| matched(snapshot, answer.result))
            .collect();
        Ok(Matches {
            query: asked.object,
            snapshot: snapshot.name().to_owned(),
            rag_diagnostic,
            matches,
        })
    })
}

fn matched(snapshot: &Snapshot, description: Description) -> Match {
    let Description {
        member: own,
        fields: members,
        tables,
        forms,
        links,
        ..
    } = description;
    let attribute = |field: Member| Attribute {
        type_name: type_name(&field.typing),
        required: field.properties.get("FillChecking")
            == Some(&PropertyValue::Text("ShowError".to_owned())),
        name: field.name,
        synonym: field.title,
        role: field.role,
    };
    let table_part = |table: onecarta_query::show::Table| TablePart {
        name: table.member.name,
        synonym: table.member.title,
        columns: table.fields.into_iter().map(attribute).collect(),
    };
    let mut data_composition_fields = Vec::new();
    if own.properties.contains_key("MainDataCompositionSchema")
        && let Ok(schema) = fields::fields(snapshot, &own.name, None)
    {
        data_composition_fields = data_fields(schema.result);
    }
    Match {
        name: own.name.rsplit('.').next().unwrap_or_default().to_owned(),
        source_kind: if own.origin == snapshot.layer_name(0) {
            "base"
        } else {
            "extension"
        },
        is_hierarchical: own.properties.get("Hierarchical") == Some(&PropertyValue::Flag(true)),
        full_name: own.name,
        kind: own.kind,
        synonym: own.title,
        source_name: own.origin,
        source_path: own.source.map(|source| source.file),
        navigation: links,
        attributes: members.into_iter().map(attribute).collect(),
        table_parts: tables.into_iter().map(table_part).collect(),
        forms,
        data_composition_fields,
    }
}

/// Find objects and members by words
#[derive(Deserialize, JsonSchema)]
struct Query {
    query: String,
    snapshot: Option<String>,
    #[serde(default = "default_limit")]
    limit: usize,
    #[serde(flatten)]
    _session: IgnoredSession,
}

#[derive(Serialize, JsonSchema)]
struct Results {
    query: String,
    snapshot: String,
    /// The hits whose own name or title is the query.
    terms: Vec<Hit>,
    /// All hits, best first.
    fts: Vec<Hit>,
    /// Always empty: there is one ranking, in `fts`.
    semantic: Vec<Hit>,
    rag_diagnostic: Option<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct Hit {
    text: String,
    object_full_name: String,
    kind: String,
    source_path: Option<String>,
    /// One over its place in the ranking.
    score: f64,
}

fn query(asked: Query, call: &ToolCall) -> Result<AsJson<Results>> {
    read(call, asked.snapshot, |snapshot| {
        let mut terms = Vec::new();
        let mut fts = Vec::new();
        let options = SearchOptions {
            kind: None,
            limit: asked.limit,
        };
        for (place, found) in (1..).zip(search(snapshot, &asked.query, options)?.result.hits) {
            let is_query =
                |text: &str| onecarta_indexer::model::name::same(text, asked.query.trim());
            let is_term = found
                .name
                .rsplit('.')
                .take(1)
                .chain(found.title.as_deref())
                .chain([&*found.name])
                .any(is_query);
            let hit = Hit {
                source_path: show(snapshot, &found.name)
                    .ok()
                    .and_then(|shown| shown.result.member.source)
                    .map(|source| source.file),
                text: [
                    found.name,
                    found.title.unwrap_or_default(),
                    type_name(&found.typing),
                ]
                .join(" ")
                .trim()
                .to_owned(),
                object_full_name: found.object,
                kind: found.kind,
                score: 1.0 / f64::from(place),
            };
            if is_term {
                terms.push(hit.clone());
            }
            fts.push(hit);
        }
        let rag_diagnostic = fts
            .is_empty()
            .then(|| "nothing matches; try fewer or other words".to_owned());
        Ok(Results {
            query: asked.query,
            snapshot: snapshot.name().to_owned(),
            terms,
            fts,
            semantic: Vec::new(),
            rag_diagnostic,
        })
    })
}

/// List the fields of an object's default list form, or of a named form's list
#[derive(Deserialize, JsonSchema)]
struct ListFieldsOf {
    #[serde(default)]
    object: String,
    rag_snapshot: Option<String>,
    #[serde(flatten)]
    _session: IgnoredSession,
}

#[derive(Serialize, JsonSchema)]
struct ListFields {
    object: String,
    rag_object: String,
    snapshot: String,
    count: usize,
    fields: Vec<Field>,
    /// Why there may be more.
    rag_diagnostic: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Field {
    name: String,
    title: String,
    #[serde(rename = "type")]
    type_name: String,
    /// `field` if it comes straight from one, else `expression`.
    role: &'static str,
    /// That field.
    source: Option<String>,
    /// The form or the template that has it.
    object: String,
    filter_supported: bool,
    order_supported: bool,
}

fn data_fields(list: fields::FieldList) -> Vec<Field> {
    let field = |field: fields::Field| Field {
        type_name: type_name(&field.column.typing),
        role: if field.column.binding.is_some() {
            "field"
        } else {
            "expression"
        },
        name: field.column.name,
        title: field.title,
        source: field.column.binding,
        object: list.name.clone(),
        filter_supported: field.filter,
        order_supported: field.order,
    };
    list.fields.into_iter().map(field).collect()
}

fn list_fields(asked: ListFieldsOf, call: &ToolCall) -> Result<AsJson<ListFields>> {
    if asked.object.trim().is_empty() {
        return Err(Failure::new(
            Code::InvalidArgument,
            "argument `object`: there is no window to take it from; give a name such as \
             Справочник.Товары",
        ));
    }
    read(call, asked.rag_snapshot, |snapshot| {
        let shown = show(snapshot, &asked.object)?.result;
        let name = shown.member.name;
        let is_form = shown.member.kind.ends_with("Form");
        let mut list = fields::fields(
            snapshot,
            &if is_form {
                name.clone()
            } else {
                format!("{name}.ListForm")
            },
            None,
        )?
        .result;
        let rag_diagnostic = list.incomplete.take();
        let fields = data_fields(list);
        Ok(ListFields {
            object: asked.object,
            rag_object: name,
            snapshot: snapshot.name().to_owned(),
            count: fields.len(),
            fields,
            rag_diagnostic,
        })
    })
}
