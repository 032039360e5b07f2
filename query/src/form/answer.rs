//! The result of `form`.

use std::collections::BTreeMap;

use onecarta_indexer::model::{CallType, Property, TypeSet};
use onecarta_indexer::resolve::{Metadata, MetadataExt, Typed};
use schemars::JsonSchema;
use serde::Serialize;

use crate::note::Recalled;
use crate::view::{Access, Problem, Properties, Source, Typing, is_false};

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct FormView {
    pub name: String,
    pub kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub origin: String,
    /// The extensions whose edits are merged into it, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changed_by: Vec<String>,
    /// `Managed`, or `Ordinary`, whose content only the platform can read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form_type: Option<String>,
    /// The object has no such form, so the platform makes one; this is our best picture of it.
    #[serde(skip_serializing_if = "is_false")]
    pub generated: bool,
    /// Absent when the form's content is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elements: Option<Vec<Element>>,
    /// In place of the lists below, if only the outline was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outline: Option<Outline>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<Attribute>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Command>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parameters: Vec<Attribute>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub handlers: Vec<Handler>,
    #[serde(skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    /// What this answer leaves out, and why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<Problem>,
    /// The project's notes on it.
    #[serde(skip_serializing_if = "Recalled::is_empty")]
    pub memory: Recalled,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Element {
    pub name: String,
    pub kind: String,
    /// Absent at the top level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// 0 at the top level. Names can repeat, so this is what places an element in the tree.
    pub depth: usize,
    /// Its own, or else that of what it is bound to, as the user sees it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Its own title by language code, when there is another language than the default one.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub titles: BTreeMap<String, String>,
    /// Its own flag, whatever its parents' are.
    pub visible: bool,
    /// Not shown when the form opens, because of itself, a parent or its attribute. Module code may
    /// change any of these flags.
    #[serde(skip_serializing_if = "is_false")]
    pub hidden: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub disabled: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub read_only: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub required: bool,
    /// Added by the platform at run time.
    #[serde(skip_serializing_if = "is_false")]
    pub generated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(flatten)]
    pub typing: Typing,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub binding: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unresolved: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    #[serde(flatten)]
    pub action: Action,
    /// Its choice list, or else the values of its enumeration.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
    /// The functional options that it depends on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// The roles that treat it, its attribute, its field or its command specially.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub handlers: Vec<Handler>,
    /// Those that differ from their default.
    #[serde(skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    pub origin: String,
    /// The extensions that move it or change its properties.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changed_by: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(skip)]
    pub data: Data,
}

/// A form's large parts, and how many entries each of its lists has.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Outline {
    pub parts: Vec<OutlinePart>,
    pub elements: usize,
    pub attributes: usize,
    pub commands: usize,
    pub parameters: usize,
    pub handlers: usize,
}

/// A page, a table, or a group that is large or at the top.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct OutlinePart {
    pub name: String,
    pub kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// How many of the outline's parts are around it.
    pub depth: usize,
    /// How many elements are inside it, at any depth.
    pub elements: usize,
}

/// What entering and drawing a value need of an element.
#[derive(Clone, Debug, Default)]
pub struct Data {
    /// Expanded. Empty unless all of them are known.
    pub types: TypeSet,
    /// What the element or its field says; else the referred object decides.
    pub quick_choice: Option<bool>,
    /// It shows a label or a computed value, so no code can make it editable.
    pub is_fixed: bool,
    /// In a picture of a live form: a field's value, or a column's cells.
    pub shown: Option<Vec<String>>,
}

impl Data {
    pub(crate) fn of(metadata: &dyn Metadata, value: &Typed<'_>) -> Data {
        let types = match value.types.as_deref() {
            Some(types) if !value.is_partial => Some(metadata.expand(types).into_owned()),
            _ => None,
        };
        let quick_choice = value
            .field
            .map(|field| field.word(Property::FieldQuickChoice))
            .filter(|word| *word != "Auto");
        Data {
            types: types.unwrap_or_default(),
            quick_choice: quick_choice.map(|word| word == "Use"),
            ..Data::default()
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Handler {
    /// Absent for a command's action.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub event: String,
    pub procedure: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_type: Option<CallType>,
    pub origin: String,
    /// The procedure's full name, if its module is indexed. `source` is the procedure's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    /// Its module is indexed, and has no such procedure.
    #[serde(skip_serializing_if = "is_false")]
    pub missing: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Attribute {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(flatten)]
    pub typing: Typing,
    /// The main attribute, or a key parameter.
    #[serde(skip_serializing_if = "is_false")]
    pub main: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub saved: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub required: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<Access>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edit: Option<Access>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// For a column that the form adds to an object's table, that table's path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<Attribute>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub main_table: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<String>,
    pub origin: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Command {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tooltip: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub handlers: Vec<Handler>,
    #[serde(skip_serializing_if = "is_false")]
    pub modifies_data: bool,
    #[serde(rename = "use", skip_serializing_if = "Option::is_none")]
    pub access: Option<Access>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    pub origin: String,
}

/// What pressing a button does.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Action {
    /// The full name of the command, or the standard command's name in the configuration's
    /// language.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    #[serde(skip_serializing_if = "is_false")]
    pub writes: bool,
    /// Posts, or undoes posting.
    #[serde(skip_serializing_if = "is_false")]
    pub posts: bool,
    /// Deletes from the database, or marks for deletion.
    #[serde(skip_serializing_if = "is_false")]
    pub deletes: bool,
    /// The configuration's code decides what it does, so the three flags say nothing.
    #[serde(skip_serializing_if = "is_false")]
    pub runs_code: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Choice {
    pub value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FormOptions<'a> {
    /// Only the elements with this name, and what is inside them.
    pub element: Option<&'a str>,
    /// Also the menus, tooltips and additions that hold nothing of the form's own.
    pub all: bool,
}
