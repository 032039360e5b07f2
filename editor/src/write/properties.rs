//! One property, or all of a new thing's, as elements.

use onecarta_indexer::model::Type;

use super::dialect::Dialect;
use super::items::{designer_literal, edt_literal, edt_path, item_tag};
use super::looks::{
    designer_access, designer_border, designer_font, edt_access, edt_border, edt_color, edt_font,
};
use super::types::type_tags;
use super::value::{Item, Literal, Value, Values};
use crate::tables::{Class, EdtTag, Shape, Slot};
use crate::xml::Tag;

const XS: &str = "http://www.w3.org/2001/XMLSchema";
const CORE: &str = "http://v8.1c.ru/8.1/data/core";

/// What the table gives a new thing. `values` are the properties that it is given.
pub fn default_value(class: &Class, slot: &Slot, values: &Values) -> Value {
    let Some(property) = slot.property else {
        return Value::word(slot.default);
    };
    match property.shape {
        Shape::Type => Value::Types(match slot.default {
            "String" => vec![Type::String {
                length: 10,
                fixed: false,
            }],
            "Number" => vec![Type::Number {
                digits: 10,
                fraction: 0,
                non_negative: false,
            }],
            "Boolean" => vec![Type::Boolean],
            _ => Vec::new(),
        }),
        Shape::Literal => {
            let by_default = class
                .slot("Type")
                .map(|typed| default_value(class, typed, values));
            match values.get("Type").or(by_default.as_ref()) {
                Some(Value::Types(types)) if matches!(types[..], [Type::String { .. }]) => {
                    Value::Literal(Literal::String(String::new()))
                }
                _ => Value::Literal(Literal::Undefined),
            }
        }
        Shape::Roles => Value::Items(vec![Item::new("", slot.default)]),
        Shape::Bound | Shape::Limit => Value::Literal(Literal::Undefined),
        Shape::Code => Value::Literal(Literal::String(String::new())),
        Shape::Purposes => Value::list(slot.default.split(',').filter(|word| !word.is_empty())),
        shape if shape.has_items() => Value::Items(Vec::new()),
        _ => Value::word(slot.default),
    }
}

/// A new thing's properties, in no order.
#[derive(Default)]
pub(super) struct Written {
    pub own: Vec<Tag>,
    /// Those that go inside EDT's `extInfo`.
    pub details: Vec<Tag>,
    /// Those that the Configurator writes as attributes.
    pub attributes: Vec<Tag>,
}

pub(super) fn all_properties(dialect: &Dialect, class: &Class, values: &Values) -> Written {
    let mut written = Written::default();
    for slot in class
        .slots
        .iter()
        .filter(|slot| slot.since <= dialect.version.minor)
    {
        let tags = match values.get(slot.tag) {
            Some(value) => property_tags(dialect, class, slot, value),
            None if slot.is_optional || is_automatic_when_absent(dialect, class, slot) => continue,
            None => property_tags(dialect, class, slot, &default_value(class, slot, values)),
        };
        let is_detail = dialect.is_edt()
            && class
                .edt_place(slot)
                .is_some_and(|(_, is_detail)| is_detail);
        if is_detail {
            written.details.extend(tags);
        } else if slot.is_attribute && !dialect.is_edt() {
            written.attributes.extend(tags);
        } else {
            written.own.extend(tags);
        }
    }
    if dialect.is_edt() {
        written.own.extend(class.edt.iter().filter_map(fixed_tag));
        written
            .details
            .extend(class.details.iter().filter_map(fixed_tag));
    }
    written
}

fn fixed_tag(tag: &EdtTag) -> Option<Tag> {
    Some(match tag.fixed? {
        "*" => edt_access(tag.name, &[Item::new("", "true")]),
        word => Tag::leaf(tag.name, word),
    })
}

/// None, where the format leaves the value out. EDT repeats the tag for each item of a list.
pub fn property_tags(dialect: &Dialect, class: &Class, slot: &Slot, value: &Value) -> Vec<Tag> {
    if dialect.is_edt() {
        return edt_tags(dialect, class, slot, value);
    }
    let is_left_out = match value {
        Value::Word(word) if is_automatic_when_absent(dialect, class, slot) => word == "Auto",
        _ if !class.is_of_form || slot.is_always_written => false,
        Value::Types(types) => types.is_empty() && slot.tag == "AvailableTypes",
        _ => *value == default_value(class, slot, &Values::default()),
    };
    if is_left_out {
        return Vec::new();
    }
    vec![designer_tag(dialect, class, slot, value)]
}

/// From format 2.21, the platform chooses these itself, so their former defaults are spelled out.
fn is_automatic_when_absent(dialect: &Dialect, class: &Class, slot: &Slot) -> bool {
    let is_listed = [
        "Group",
        "RowSelectionMode",
        "ScrollOnCompress",
        "CheckBoxType",
    ]
    .contains(&slot.tag)
        || slot.default == "WeakSeparation";
    is_listed && class.is_of_form && !dialect.is_edt() && dialect.version.minor >= 21
}

fn designer_tag(dialect: &Dialect, class: &Class, slot: &Slot, value: &Value) -> Tag {
    let (name, shape) = (slot.designer_tag(), slot.shape());
    match (shape, value) {
        (Shape::Roles, Value::Items(items)) => designer_access(name, items),
        (Shape::Font, Value::Items(parts)) => designer_font(Tag::new(name), parts),
        (Shape::Border, Value::Items(items)) if !items.is_empty() => {
            designer_border(name, &items[0])
        }
        (_, Value::Types(types)) if name == "Settings" => {
            Tag::holding(name, type_tags(dialect, types, true)).typed("v8:TypeDescription")
        }
        (Shape::Code, Value::Literal(Literal::String(code))) => Tag::leaf(name, code),
        (_, Value::Literal(literal)) => designer_literal(name, literal),
        // Only the file of predefined items has these, and it lacks the prefix.
        (_, Value::Types(types)) => Tag::holding(
            name,
            type_tags(dialect, types, class.slot("IsFolder").is_none()),
        ),
        (_, Value::Items(items)) => {
            let list = Tag::holding(
                name,
                items
                    .iter()
                    .map(|item| item_tag(dialect, shape, name, item)),
            );
            if shape == Shape::Formatted {
                list.attribute("formatted", false)
            } else {
                list
            }
        }
        (_, Value::Word(word)) if word.is_empty() => Tag::new(name),
        (Shape::Mode, Value::Word(mode)) if mode.contains('.') => {
            Tag::leaf(name, &format!("Version{}", mode.replace('.', "_")))
        }
        (Shape::Object, Value::Word(reference)) => {
            Tag::leaf(name, reference).typed("xr:MDObjectRef")
        }
        (Shape::Element, Value::Word(element)) => Tag::leaf(name, element).typed("xs:string"),
        (Shape::Source, Value::Word(table)) => Tag::holding(
            name,
            [
                Tag::leaf("Item", table),
                Tag::leaf("Type", addition_type(class)),
            ],
        ),
        (Shape::TypeLink | Shape::FormTypeLink, Value::Word(field)) => Tag::holding(
            name,
            [
                Tag::leaf("xr:DataPath", field),
                Tag::leaf("xr:LinkItem", "0"),
            ],
        ),
        (Shape::Picture, Value::Word(picture)) => {
            let is_standard = picture.starts_with("StdPicture.").to_string();
            Tag::holding(
                name,
                [
                    Tag::leaf("xr:Ref", picture),
                    Tag::leaf("xr:LoadTransparent", &is_standard),
                ],
            )
        }
        (Shape::XdtoType, Value::Word(word)) => match xdto_parts(word) {
            (XS, local) => Tag::leaf(name, &format!("xs:{local}")),
            (CORE, local) => Tag::leaf(name, &format!("v8:{local}")),
            (namespace, local) => Tag::qualified(name, namespace, local),
        },
        (Shape::Color, Value::Word(color)) if name == "Value" => {
            Tag::leaf(name, color).typed("v8ui:Color")
        }
        (_, Value::Word(word)) => Tag::leaf(name, word),
    }
}

fn addition_type(class: &Class) -> &'static str {
    match class.edt_classes.last() {
        Some(&"SearchStringAdditionExtInfo") => "SearchStringRepresentation",
        Some(&"ViewStatusAdditionExtInfo") => "ViewStatusRepresentation",
        _ => "SearchControl",
    }
}

fn edt_tags(dialect: &Dialect, class: &Class, slot: &Slot, value: &Value) -> Vec<Tag> {
    let (Some(property), Some((name, _))) = (slot.property, class.edt_place(slot)) else {
        return Vec::new();
    };
    let tag = match (property.shape, value) {
        (Shape::Limit, Value::Literal(Literal::Undefined)) => return Vec::new(),
        (Shape::Roles, Value::Items(items)) => edt_access(name, items),
        (Shape::Font, Value::Items(parts)) => edt_font(name, parts),
        (Shape::Border, Value::Items(items)) if !items.is_empty() => edt_border(name, &items[0]),
        (_, Value::Literal(literal)) => edt_literal(name, literal),
        (_, Value::Types(types))
            if types.is_empty() && ["source", "availableTypes"].contains(&name) =>
        {
            return Vec::new();
        }
        (_, Value::Types(types)) => Tag::holding(name, type_tags(dialect, types, true)),
        (shape, Value::Items(items)) => {
            return items
                .iter()
                .map(|item| item_tag(dialect, shape, name, item))
                .collect();
        }
        (_, Value::Word(word)) if word.is_empty() || word == property.left_out_by_edt() => {
            return Vec::new();
        }
        // Here EDT's default is the Configurator's, and not zero.
        (_, Value::Word(word)) if name == "lineNumberLength" && word == slot.default => {
            return Vec::new();
        }
        (Shape::TypeLink, Value::Word(field)) => Tag::holding(name, [Tag::leaf("field", field)]),
        (Shape::Picture, Value::Word(picture)) => {
            Tag::holding(name, [Tag::leaf("picture", picture)]).typed("core:PictureRef")
        }
        (Shape::XdtoType, Value::Word(word)) => {
            let (namespace, local) = xdto_parts(word);
            Tag::holding(
                name,
                [Tag::leaf("name", local), Tag::leaf("nsUri", namespace)],
            )
        }
        (Shape::Color, Value::Word(color)) if class.is_of_form => edt_color(name, color),
        (Shape::Color, Value::Word(color)) => {
            Tag::holding(name, [edt_color("value", color)]).typed("core:ColorValue")
        }
        (Shape::Object, Value::Word(reference)) => {
            edt_literal(name, &Literal::Reference(reference.clone()))
        }
        (Shape::Element, Value::Word(element)) => {
            edt_literal(name, &Literal::String(element.clone()))
        }
        (Shape::FormTypeLink, Value::Word(path)) => {
            Tag::holding(name, [edt_path("datapath", path)])
        }
        (Shape::Word, Value::Word(word)) => Tag::leaf(name, property.edt_word(word)),
        (Shape::Path, Value::Word(path)) => edt_path(name, path),
        (_, Value::Word(word)) => Tag::leaf(name, word),
    };
    vec![tag]
}

/// From `{namespace}name`, or the name of one of XML Schema's own types.
fn xdto_parts(word: &str) -> (&str, &str) {
    word.strip_prefix('{')
        .and_then(|rest| rest.rsplit_once('}'))
        .unwrap_or((XS, word))
}
