//! The large parts of an object, which are read and stored apart from its descriptor.

use serde::{Deserialize, Serialize};

use super::{Access, Code, Form, Kind, ModuleKind, Node, Package, Property, Schema, Support, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Form,
    Schema,
    Rights,
    Help,
    Interface,
    Code,
    Support,
    Package,
}

impl Part {
    /// The name under which it is stored.
    pub fn name(self) -> &'static str {
        match self {
            Part::Form => "form",
            Part::Schema => "schema",
            Part::Rights => "rights",
            Part::Help => "help",
            Part::Interface => "interface",
            Part::Code => "code",
            Part::Support => "support",
            Part::Package => "package",
        }
    }

    /// The parts that `node` may have.
    pub fn of(node: &Node) -> impl Iterator<Item = Part> + use<> {
        let is_schema = node.word(Property::TemplateType) == "DataCompositionSchema";
        [
            (
                Part::Form,
                node.kind.is_form() && node.word(Property::FormType) == "Managed",
            ),
            (Part::Schema, node.kind.is_template() && is_schema),
            (Part::Rights, node.kind == Kind::Role),
            (Part::Help, node.kind.can_have_help()),
            (
                Part::Interface,
                matches!(node.kind, Kind::Subsystem | Kind::Configuration),
            ),
            // An ordinary form's module is inside its binary file.
            (
                Part::Code,
                !ModuleKind::of(node.kind).is_empty() && node.word(Property::FormType) == "Managed",
            ),
            (Part::Support, node.kind == Kind::Configuration),
            (Part::Package, node.kind == Kind::XDTOPackage),
        ]
        .into_iter()
        .filter_map(|(part, is_possible)| is_possible.then_some(part))
    }
}

/// A part's content.
pub trait Body: Serialize + for<'de> Deserialize<'de> {
    const PART: Part;
}

impl Body for Form {
    const PART: Part = Part::Form;
}

impl Body for Schema {
    const PART: Part = Part::Schema;
}

impl Body for Package {
    const PART: Part = Part::Package;
}

impl Body for Rights {
    const PART: Part = Part::Rights;
}

impl Body for Help {
    const PART: Part = Part::Help;
}

impl Body for Interface {
    const PART: Part = Part::Interface;
}

impl Body for Code {
    const PART: Part = Part::Code;
}

impl Body for Support {
    const PART: Part = Part::Support;
}

/// Where a section's commands differ from their defaults. The root's is that of the main section.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Interface {
    pub visibility: Vec<(String, Access)>,
    /// `(command, group)`.
    pub placement: Vec<(String, String)>,
}

/// A help page without its markup.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Help {
    pub text: Text,
}

/// What a role's file lists. A right that it does not list follows the three flags.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rights {
    pub set_for_new_objects: bool,
    pub set_for_attributes_by_default: bool,
    pub independent_rights_of_child_objects: bool,
    /// Sorted by name.
    pub objects: Vec<ObjectRights>,
    /// The names of the restriction templates; their texts are large and repeat from role to role.
    pub templates: Vec<String>,
    pub file: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ObjectRights {
    pub object: String,
    pub rights: Vec<Right>,
    pub line: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Right {
    pub name: String,
    pub is_granted: bool,
    pub restrictions: Vec<Restriction>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Restriction {
    pub fields: Vec<String>,
    pub condition: String,
}
