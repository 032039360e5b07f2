//! A new form and its parts, in no format. Their properties go by the Configurator's tags.

use onecarta_indexer::model::CallType;

use super::value::Values;

#[derive(Clone, Debug, Default)]
pub struct Form {
    pub values: Values,
    pub role: Role,
    /// The buttons of its own command bar.
    pub bar: Vec<FormElement>,
    pub elements: Vec<FormElement>,
    pub attributes: Vec<FormAttribute>,
    pub commands: Vec<FormCommand>,
    pub handlers: Vec<Handler>,
    /// In an extension, the base's form as it was when adopted.
    pub base: Option<Box<Form>>,
}

/// What a form of a hierarchical object edits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Items,
    Folders,
}

/// What a table shows, which decides the settings that it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rows {
    #[default]
    Plain,
    /// Those of a tabular section, a value table or a record set.
    Filtered,
    /// A dynamic list, with what it lets a user choose.
    List(Role),
}

#[derive(Clone, Debug, Default)]
pub struct FormElement {
    /// The Configurator's tag.
    pub kind: &'static str,
    pub name: String,
    pub values: Values,
    pub rows: Rows,
    /// The properties of a table's own command bar.
    pub bar: Values,
    pub handlers: Vec<Handler>,
    pub children: Vec<FormElement>,
}

impl FormElement {
    pub fn new(kind: &'static str, name: &str, values: Values) -> FormElement {
        FormElement {
            kind,
            name: name.to_owned(),
            values,
            ..FormElement::default()
        }
    }
}

/// An attribute, or a column of one.
#[derive(Clone, Debug, Default)]
pub struct FormAttribute {
    pub name: String,
    pub values: Values,
    pub columns: Vec<FormAttribute>,
    /// Each table's path, with the columns that the form adds to it.
    pub extra_columns: Vec<(String, Vec<FormAttribute>)>,
    /// The properties of a dynamic list.
    pub list: Option<Values>,
}

#[derive(Clone, Debug, Default)]
pub struct FormCommand {
    pub name: String,
    pub values: Values,
    /// The name of its handler, or nothing.
    pub action: String,
}

#[derive(Clone, Debug)]
pub struct Handler {
    pub event: String,
    pub procedure: String,
    /// In an adopted form.
    pub call: Option<CallType>,
}
