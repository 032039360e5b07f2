//! A managed form, as one source file declares it or as its layers make it together.

use serde::{Deserialize, Serialize};

use super::letters::same;
use super::{Access, Element, Handler, LayerId, SchemaField, SchemaParameter, Text, TypeSet};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Form {
    /// Holds the form's own title, settings and handlers, and its elements as children.
    pub root: Element,
    pub attributes: Vec<FormAttribute>,
    pub commands: Vec<FormCommand>,
    pub parameters: Vec<FormAttribute>,
    /// In an extension, the base's form as it was when adopted.
    pub base: Option<Box<Form>>,
    pub file: String,
    /// The global commands that it hides.
    pub hidden_commands: Vec<String>,
    /// In a merged form, the file of each extension that changes it.
    #[serde(skip)]
    pub extension_files: Vec<(LayerId, String)>,
}

impl Form {
    /// The file that declares what comes from `layer`.
    pub fn file_of(&self, layer: LayerId) -> &str {
        self.extension_files
            .iter()
            .find(|(known, _)| *known == layer)
            .map_or(&self.file, |(_, file)| file)
    }

    pub fn attribute(&self, name: &str) -> Option<&FormAttribute> {
        self.attributes
            .iter()
            .find(|attribute| same(&attribute.name, name))
    }

    pub fn command(&self, name: &str) -> Option<&FormCommand> {
        self.commands
            .iter()
            .find(|command| same(&command.name, name))
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.root.descendants().map(|(element, _)| element)
    }

    /// The attributes that are dynamic lists.
    pub fn lists(&self) -> impl Iterator<Item = (&FormAttribute, &DynamicList)> {
        self.attributes
            .iter()
            .filter_map(|attribute| Some((attribute, attribute.list.as_deref()?)))
    }
}

/// A form's attribute or parameter, or a column of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FormAttribute {
    pub name: String,
    pub id: i32,
    pub title: Text,
    pub types: TypeSet,
    /// The main attribute, or a key parameter.
    pub is_main: bool,
    pub is_saved: bool,
    pub is_required: bool,
    pub view: Access,
    pub edit: Access,
    pub options: Vec<String>,
    pub columns: Vec<FormAttribute>,
    pub extra_columns: Vec<ExtraColumns>,
    /// The type of a value list's items.
    pub item_types: TypeSet,
    pub list: Option<Box<DynamicList>>,
    pub origin: LayerId,
    pub line: u32,
}

impl FormAttribute {
    /// Its own columns, and those that the form adds to the tables inside it.
    pub fn all_columns(&self) -> impl Iterator<Item = &FormAttribute> {
        self.columns
            .iter()
            .chain(self.extra_columns.iter().flat_map(|extra| &extra.columns))
    }
}

/// Columns that a form adds to a table of its attribute.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExtraColumns {
    pub table: String,
    pub columns: Vec<FormAttribute>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DynamicList {
    pub main_table: Option<String>,
    /// Present only when the list is set to use it.
    pub query: Option<String>,
    /// Whether the query's columns are fields without being named in braces.
    pub fills_fields: bool,
    /// Overrides of the query's fields, then calculated fields.
    pub fields: Vec<SchemaField>,
    pub parameters: Vec<SchemaParameter>,
    pub key_fields: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FormCommand {
    pub name: String,
    pub id: i32,
    pub title: Text,
    pub tooltip: Text,
    pub actions: Vec<Handler>,
    pub modifies_data: bool,
    pub access: Access,
    pub options: Vec<String>,
    pub origin: LayerId,
    pub line: u32,
}
