//! What a form's module sees: attributes, elements, commands, and the data behind them.

use std::sync::LazyLock;

use onecarta_syntax::letters::Caseless;

use super::members::{Lookup, names_of};
use super::reporting::Grounds;
use super::state::Binder;
use super::value::{FormData, FormShape, Value};
use crate::code::platform::{self, PlatformType};
use crate::model::name::{is_either, same};
use crate::model::{Element, ElementKind, Facet, FormAttribute, Kind, Type};

static NO_TYPE: LazyLock<PlatformType> = LazyLock::new(PlatformType::default);

pub fn form_type() -> &'static PlatformType {
    platform::named("ClientApplicationForm").unwrap_or(&NO_TYPE)
}

pub fn form_data_type(shape: FormShape) -> &'static PlatformType {
    let name = match shape {
        FormShape::Structure => "FormDataStructure",
        FormShape::Collection => "FormDataCollection",
        FormShape::Row => "FormDataCollectionItem",
    };
    platform::named(name).unwrap_or(&NO_TYPE)
}

/// The columns that the form itself declares for these rows.
fn form_columns<'a>(data: FormData<'a>) -> impl Iterator<Item = &'a FormAttribute> {
    let section = data.node.filter(|node| node.kind.is_section());
    let own: &[FormAttribute] = if section.is_none() {
        &data.attribute.columns
    } else {
        &[]
    };
    let added = data.attribute.extra_columns.iter().filter(move |extra| {
        let last = extra.table.rsplit('.').next().unwrap_or_default();
        section.is_none_or(|section| section.is_called(last))
    });
    own.iter().chain(added.flat_map(|extra| &extra.columns))
}

impl<'a> Binder<'a> {
    pub fn find_in_form(&self, name: &str) -> Lookup<'a> {
        if let Some(attribute) = self.site.form.and_then(|form| form.attribute(name)) {
            return Lookup::value(self.value_of_attribute(attribute));
        }
        if let Some(property) = form_type().property(name) {
            return Lookup::value(self.result_of(property.result, &Value::Form));
        }
        if self.is_form_whole() {
            Lookup::Missing(Grounds::Likely)
        } else {
            Lookup::Unknown
        }
    }

    fn is_form_whole(&self) -> bool {
        let owner = self.site.owner;
        owner.is_whole()
            && self
                .site
                .form
                .is_some_and(|form| form.root.origin == owner.origin)
    }

    fn value_of_attribute(&self, attribute: &'a FormAttribute) -> Value<'a> {
        let data = |shape, node| {
            Value::FormData(FormData {
                shape,
                attribute,
                node,
            })
        };
        match attribute.types.iter().as_slice() {
            [Type::Platform(name)] if name == "ValueTable" || name == "ValueTree" => {
                data(FormShape::Collection, None)
            }
            [Type::Metadata { kind, facet, name }] if *facet != Facet::Ref => {
                let shape = match facet {
                    Facet::Object | Facet::RecordManager => FormShape::Structure,
                    Facet::RecordSet => FormShape::Collection,
                    _ => return Value::Unknown,
                };
                // An external file keeps the name that it had when its attribute was typed.
                let object = if kind.is_external_file() {
                    Some(self.site.object).filter(|object| object.kind == *kind)
                } else {
                    self.library.object(*kind, name)
                };
                object.map_or(Value::Unknown, |object| data(shape, Some(object)))
            }
            _ => self.value_of_types(Some(&attribute.types)),
        }
    }

    pub fn find_in_form_data(&self, data: FormData<'a>, name: &str) -> Lookup<'a> {
        if data.shape != FormShape::Collection {
            if let Some(member) = data.node.and_then(|node| node.data_member(name)) {
                let mut value = self.value_of_member(member);
                if member.kind.is_section() {
                    value = Value::FormData(FormData {
                        shape: FormShape::Collection,
                        node: Some(member),
                        ..data
                    });
                }
                return Lookup::node(member, value);
            }
            if let Some(register) = data
                .node
                .filter(|node| node.kind == Kind::AccountingRegister)
            {
                return match self.find_in_applied(register, Facet::Record, name) {
                    Lookup::Missing(_) => Lookup::Unknown,
                    found => found,
                };
            }
            if let Some(column) = form_columns(data).find(|column| same(&column.name, name)) {
                return Lookup::value(self.value_of_attribute(column));
            }
        }
        let is_described = data.node.is_none_or(|node| {
            !matches!(
                self.find_in_applied(node, Facet::Record, name),
                Lookup::Unknown
            )
        });
        let has_columns = data.node.is_some() || !data.attribute.columns.is_empty();
        if form_data_type(data.shape).property(name).is_some()
            || !is_described
            || !has_columns
            || !self.is_form_whole()
        {
            return Lookup::Unknown;
        }
        // Code adds columns to a form's tables as it runs.
        Lookup::Missing(Grounds::unless(data.shape != FormShape::Structure))
    }

    pub fn find_element(&self, name: &'a str) -> Lookup<'a> {
        let elements = self.elements.get_or_init(|| {
            let all = self.site.form.into_iter().flat_map(|form| form.elements());
            all.map(|element| (Caseless(element.name.as_str()), element))
                .collect()
        });
        match elements.get(&Caseless(name)) {
            Some(element) => Lookup::value(Value::Element(element)),
            // Code adds elements as it runs, and so does the platform.
            None if self.is_form_whole() => Lookup::Missing(Grounds::Likely),
            None => Lookup::Unknown,
        }
    }

    pub fn find_command(&self, name: &str) -> Lookup<'a> {
        match self.site.form {
            Some(form) if form.command(name).is_none() && self.is_form_whole() => {
                Lookup::Missing(Grounds::Likely)
            }
            _ => Lookup::Unknown,
        }
    }

    pub fn find_in_element(&self, element: &'a Element, name: &str) -> Lookup<'a> {
        if is_either(name, "ТекущиеДанные", "CurrentData") {
            return Lookup::value(self.row_of_table(element));
        }
        Lookup::Unknown
    }

    /// A row of what a table on the form shows.
    pub fn row_of_table(&self, table: &'a Element) -> Value<'a> {
        let (ElementKind::Table, Some(path)) = (&table.kind, &table.path) else {
            return Value::Unknown;
        };
        let mut value = Value::Form;
        for name in path.split('.') {
            let next = match value {
                Value::Form => self.find_in_form(name),
                Value::FormData(data) => self.find_in_form_data(data, name),
                _ => Lookup::Unknown,
            };
            let Lookup::Found { value: reached, .. } = next else {
                return Value::Unknown;
            };
            value = reached;
        }
        match value {
            Value::FormData(_) => self.item_of(&value),
            _ => Value::Unknown,
        }
    }

    /// What `РеквизитФормыВЗначение` gives for this attribute.
    pub fn object_behind(&self, attribute: &str) -> Value<'a> {
        let Lookup::Found {
            value:
                Value::FormData(FormData {
                    shape,
                    node: Some(node),
                    ..
                }),
            ..
        } = self.find_in_form(attribute)
        else {
            return Value::Unknown;
        };
        let facet = match shape {
            FormShape::Collection => Facet::RecordSet,
            _ if node.kind.is_register() => Facet::RecordManager,
            _ => Facet::Object,
        };
        Value::Applied(node, facet)
    }

    /// The results of the tables' rows that are relative to a form.
    pub fn form_result(&self, relative: &str, owner: &Value<'a>) -> Value<'a> {
        let reshaped = |shape| match owner {
            Value::FormData(data) => Value::FormData(FormData { shape, ..*data }),
            _ => Value::Unknown,
        };
        match relative {
            "Form" => Value::Form,
            "Elements" => Value::Elements,
            "Commands" => Value::Commands,
            "FormRow" => reshaped(FormShape::Row),
            "FormRows" => reshaped(FormShape::Collection),
            _ => Value::Unknown,
        }
    }

    pub fn names_in_form(&self, owner: &Value<'a>) -> Vec<String> {
        let Some(form) = self.site.form else {
            return Vec::new();
        };
        match owner {
            Value::Form => {
                let attributes = form
                    .attributes
                    .iter()
                    .map(|attribute| attribute.name.as_str());
                attributes
                    .map(str::to_owned)
                    .chain(form_type().property_names().map(str::to_owned))
                    .collect()
            }
            Value::Elements => form
                .elements()
                .map(|element| element.name.clone())
                .collect(),
            Value::Commands => form
                .commands
                .iter()
                .map(|command| command.name.clone())
                .collect(),
            Value::FormData(data) => {
                let mut names = names_of(
                    data.node
                        .into_iter()
                        .flat_map(|node| node.fields().chain(node.sections())),
                );
                names.extend(form_columns(*data).map(|column| column.name.clone()));
                names
            }
            _ => Vec::new(),
        }
    }
}
