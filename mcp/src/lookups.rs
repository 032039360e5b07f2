//! The operations that read one snapshot. Each is defined once, here: its command, its tool and its schemas come from this.

use std::path::PathBuf;

use clap::Args;
use onecarta_indexer::model::Kind;
use onecarta_indexer::store::Snapshot;
use onecarta_query::memory::Notes;
use onecarta_query::paging::Paged;
use onecarta_query::search::{DEFAULT_LIMIT, SearchOptions};
use onecarta_query::{Answer, Result, fields, form, link, query, search, show, stats, usages};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

pub trait Lookup: Args + DeserializeOwned + JsonSchema + 'static {
    /// The command's name. The tool's has `metadata_` before it.
    const NAME: &str;
    type Found: Paged + JsonSchema + Clone + Send + Sync + 'static;

    fn run(&self, snapshot: &Snapshot, notes: &dyn Fn() -> Notes) -> Result<Answer<Self::Found>>;

    /// Whether the command exits with 1.
    fn has_findings(_found: &Self::Found) -> bool {
        false
    }
}

/// Find objects, members, methods and notes by words, in any word form
#[derive(Args, Deserialize, JsonSchema)]
pub struct Search {
    /// Words of a name, a synonym or a description
    #[arg(required = true, value_name = "WORDS")]
    #[serde(deserialize_with = "one_text")]
    #[schemars(with = "String")]
    pub query: Vec<String>,

    /// Only things of this kind; Russian and plural words work too
    #[arg(long)]
    #[serde(default)]
    #[schemars(schema_with = "kinds")]
    pub kind: Option<String>,

    /// The most hits to give
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT)]
    #[serde(default = "default_limit")]
    pub limit: usize,
}

fn one_text<'de, D: Deserializer<'de>>(text: D) -> std::result::Result<Vec<String>, D::Error> {
    String::deserialize(text).map(|text| vec![text])
}

pub fn default_limit() -> usize {
    DEFAULT_LIMIT
}

fn kinds(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": "string", "enum": Kind::ALL.iter().map(|kind| kind.tag()).collect::<Vec<_>>()})
}

impl Lookup for Search {
    const NAME: &str = "search";
    type Found = search::Hits;

    fn run(&self, snapshot: &Snapshot, notes: &dyn Fn() -> Notes) -> Result<Answer<search::Hits>> {
        notes().search(snapshot, &self.query.join(" "), SearchOptions { kind: self.kind.as_deref(), limit: self.limit })
    }

    fn has_findings(found: &search::Hits) -> bool {
        found.hits.is_empty() && found.memory.notes.is_empty()
    }
}

/// Describe an object, a member or a method: fields, types, forms, vendor support
#[derive(Args, Deserialize, JsonSchema)]
pub struct Show {
    /// Such as Справочник.Товары, Document.Sale.Customer, or a bare name
    pub name: String,
}

impl Lookup for Show {
    const NAME: &str = "show";
    type Found = show::Description;

    fn run(&self, snapshot: &Snapshot, notes: &dyn Fn() -> Notes) -> Result<Answer<show::Description>> {
        let mut answer = show::show(snapshot, &self.name)?;
        answer.result.memory = notes().on_thing(snapshot, &answer.result);
        Ok(answer)
    }
}

/// List a form's elements with their types, bindings and commands, extensions merged
#[derive(Args, Deserialize, JsonSchema)]
pub struct Form {
    /// A form's full name, or an alias such as Документ.Продажа.ФормаОбъекта
    #[arg(value_name = "FORM")]
    pub name: String,

    /// Only this element and what is inside it
    #[arg(long, value_name = "NAME")]
    pub element: Option<String>,

    /// Also the menus and tooltips that hold nothing
    #[arg(long)]
    #[serde(default)]
    pub all: bool,

    /// Draw a wireframe into this .svg or .png file; with --all, hidden elements too
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    pub picture: Option<PathBuf>,
}

impl Lookup for Form {
    const NAME: &str = "form";
    type Found = form::FormView;

    fn run(&self, snapshot: &Snapshot, notes: &dyn Fn() -> Notes) -> Result<Answer<form::FormView>> {
        let mut answer = form::form(snapshot, &self.name, form::FormOptions { element: self.element.as_deref(), all: self.all })?;
        answer.result.memory = notes().on_form(snapshot, &answer.result);
        Ok(answer)
    }
}

/// List the fields of a dynamic list or of a report's data-composition schema
#[derive(Args, Deserialize, JsonSchema)]
pub struct Fields {
    /// A form, a report, or a schema's template
    #[arg(value_name = "FORM|REPORT")]
    pub name: String,

    /// Which list, if the form has several; or a report's other schema
    pub list: Option<String>,
}

impl Lookup for Fields {
    const NAME: &str = "fields";
    type Found = fields::FieldList;

    fn run(&self, snapshot: &Snapshot, _: &dyn Fn() -> Notes) -> Result<Answer<fields::FieldList>> {
        fields::fields(snapshot, &self.name, self.list.as_deref())
    }
}

/// Give the navigation links to a thing, or say what a link opens
#[derive(Args, Deserialize, JsonSchema)]
pub struct Link {
    /// An object, a form, a command, or an e1cib/ link
    #[arg(value_name = "NAME|LINK")]
    pub name: String,

    /// Make the data link open the row with this UUID
    #[arg(long)]
    pub uuid: Option<String>,
}

impl Lookup for Link {
    const NAME: &str = "link";
    type Found = link::Linked;

    fn run(&self, snapshot: &Snapshot, _: &dyn Fn() -> Notes) -> Result<Answer<link::Linked>> {
        link::link(snapshot, &self.name, self.uuid.as_deref())
    }

    fn has_findings(found: &link::Linked) -> bool {
        matches!(found, link::Linked::To(to) if to.links.is_empty() && to.routes.is_empty())
    }
}

/// List what uses an object, a field or a method
#[derive(Args, Deserialize, JsonSchema)]
pub struct Usages {
    /// Such as Справочник.Товары.Артикул
    pub name: String,
}

impl Lookup for Usages {
    const NAME: &str = "usages";
    type Found = usages::Usages;

    fn run(&self, snapshot: &Snapshot, _: &dyn Fn() -> Notes) -> Result<Answer<usages::Usages>> {
        usages::usages(snapshot, &self.name)
    }

    fn has_findings(found: &usages::Usages) -> bool {
        found.usages.is_empty()
    }
}

/// Check a 1C query against the metadata, and type its columns; it is not run
#[derive(Args, Deserialize, JsonSchema)]
pub struct Query {
    /// The query's text
    #[arg(help = "The query's text, or - to read it from standard input")]
    pub text: String,
}

impl Lookup for Query {
    const NAME: &str = "query";
    type Found = query::CheckedQuery;

    fn run(&self, snapshot: &Snapshot, _: &dyn Fn() -> Notes) -> Result<Answer<query::CheckedQuery>> {
        query::query(snapshot, &self.text)
    }

    fn has_findings(found: &query::CheckedQuery) -> bool {
        !found.problems.is_empty()
    }
}

/// Count what a snapshot holds, and list its layers and problems
#[derive(Args, Deserialize, JsonSchema)]
pub struct Stats {}

impl Lookup for Stats {
    const NAME: &str = "stats";
    type Found = stats::Stats;

    fn run(&self, snapshot: &Snapshot, _: &dyn Fn() -> Notes) -> Result<Answer<stats::Stats>> {
        stats::stats(snapshot)
    }
}
