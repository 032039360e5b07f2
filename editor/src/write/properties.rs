//! One property, or all of a new thing's, as elements.

use onecarta_indexer::model::Type;

use super::dialect::Dialect;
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
        Shape::Bound => Value::Literal(Literal::Undefined),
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
            None if slot.is_optional => continue,
            None => property_tags(dialect, class, slot, &default_value(class, slot, values)),
        };
        let is_detail = dialect.is_edt()
            && class
                .edt_place(slot)
                .is_some_and(|(_, is_detail)| is_detail);
        if is_detail {
            &mut written.details
        } else {
            &mut written.own
        }
        .extend(tags);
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
        "*" => for_every_role(tag.name),
        word => Tag::leaf(tag.name, word),
    })
}

pub(super) fn for_every_role(name: &str) -> Tag {
    Tag::holding(name, [Tag::leaf("common", "true")])
}

/// None, where the format leaves the value out. EDT repeats the tag for each item of a list.
pub fn property_tags(dialect: &Dialect, class: &Class, slot: &Slot, value: &Value) -> Vec<Tag> {
    if dialect.is_edt() {
        return edt_tags(dialect, class, slot, value);
    }
    let is_default = match value {
        Value::Word(word) => word == slot.default,
        Value::Items(items) => items.is_empty(),
        _ => false,
    };
    if class.is_of_form && is_default && !slot.is_always_written {
        return Vec::new();
    }
    vec![designer_tag(dialect, class, slot, value)]
}

fn designer_tag(dialect: &Dialect, class: &Class, slot: &Slot, value: &Value) -> Tag {
    let name = slot.tag;
    let shape = slot
        .property
        .map_or(Shape::Plain, |property| property.shape);
    match (shape, value) {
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
        (Shape::TypeLink, Value::Word(field)) => Tag::holding(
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

fn edt_tags(dialect: &Dialect, class: &Class, slot: &Slot, value: &Value) -> Vec<Tag> {
    let (Some(property), Some((name, _))) = (slot.property, class.edt_place(slot)) else {
        return Vec::new();
    };
    let tag = match (property.shape, value) {
        (_, Value::Literal(literal)) => edt_literal(name, literal),
        (_, Value::Types(types)) if types.is_empty() && name == "source" => return Vec::new(),
        (_, Value::Types(types)) => Tag::holding(name, type_tags(dialect, types, true)),
        (shape, Value::Items(items)) => {
            return items
                .iter()
                .map(|item| item_tag(dialect, shape, name, item))
                .collect();
        }
        (_, Value::Word(word)) if word.is_empty() || property.is_left_out_by_edt(word) => {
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
        (Shape::Color, Value::Word(color)) => {
            Tag::holding(name, [edt_color(color)]).typed("core:ColorValue")
        }
        (Shape::Path, Value::Word(path)) => edt_path(name, path),
        (_, Value::Word(word)) => Tag::leaf(name, word),
    };
    vec![tag]
}

pub(super) fn edt_path(name: &str, path: &str) -> Tag {
    Tag::holding(name, [Tag::leaf("segments", path)]).typed("form:DataPath")
}

/// From `{namespace}name`, or the name of one of XML Schema's own types.
fn xdto_parts(word: &str) -> (&str, &str) {
    word.strip_prefix('{')
        .and_then(|rest| rest.rsplit_once('}'))
        .unwrap_or((XS, word))
}

fn edt_color(color: &str) -> Tag {
    let [_, channels @ ..] = u32::from_str_radix(color.trim_start_matches('#'), 16)
        .unwrap_or_default()
        .to_be_bytes();
    let mut tags = Vec::new();
    for (name, amount) in ["red", "green", "blue"].into_iter().zip(channels) {
        tags.extend((amount > 0).then(|| Tag::leaf(name, &amount.to_string())));
    }
    Tag::holding("value", tags).typed("core:ColorDef")
}

/// One item of the property whose tag, in this format, is `name`.
pub fn item_tag(dialect: &Dialect, shape: Shape, name: &str, item: &Item) -> Tag {
    if dialect.is_edt() {
        edt_item(shape, name, item)
    } else {
        designer_item(shape, item)
    }
}

fn designer_item(
    shape: Shape,
    Item {
        key,
        word,
        literals,
    }: &Item,
) -> Tag {
    match shape {
        Shape::Text | Shape::Formatted => Tag::holding(
            "v8:item",
            [Tag::leaf("v8:lang", key), Tag::leaf("v8:content", word)],
        ),
        Shape::Fields => Tag::leaf("xr:Field", key),
        Shape::Objects => Tag::leaf("xr:Object", key),
        Shape::Purposes => Tag::leaf("v8:Value", key).typed("app:ApplicationUsePurpose"),
        Shape::Usage => Tag::holding(
            "xr:Item",
            [
                Tag::leaf("xr:Metadata", key),
                Tag::leaf("xr:Use", word),
                Tag::new("xr:ConditionalSeparation"),
            ],
        ),
        Shape::Exchange => Tag::holding(
            "Item",
            [Tag::leaf("Metadata", key), Tag::leaf("AutoRecord", word)],
        ),
        Shape::Packages => {
            let class = if key.starts_with("XDTOPackage.") {
                "xr:MDObjectRef"
            } else {
                "xs:string"
            };
            Tag::holding("xr:Item", Tag::leaves("xr:Presentation xr:CheckState=0"))
                .with([Tag::leaf("xr:Value", key).typed(class)])
        }
        Shape::Links => Tag::holding(
            "xr:Link",
            [
                Tag::leaf("xr:Name", key),
                Tag::leaf("xr:DataPath", word).typed("xs:string"),
                Tag::leaf("xr:ValueChange", "Clear"),
            ],
        ),
        Shape::Parameters => {
            let value = match &literals[..] {
                [one] => designer_literal("app:value", one),
                many => Tag::holding(
                    "app:value",
                    many.iter().map(|one| designer_literal("v8:Value", one)),
                )
                .typed("v8:FixedArray"),
            };
            Tag::holding("app:item", [value]).attribute("name", key)
        }
        _ => Tag::leaf("xr:Item", key).typed("xr:MDObjectRef"),
    }
}

fn edt_item(
    shape: Shape,
    name: &str,
    Item {
        key,
        word,
        literals,
    }: &Item,
) -> Tag {
    let pair = |first: &str, second: &str| {
        Tag::holding(name, [Tag::leaf(first, key), Tag::leaf(second, word)])
    };
    match shape {
        Shape::Text | Shape::Formatted => pair("key", "value"),
        Shape::Purposes if key == "PlatformApplication" => Tag::leaf(name, "PersonalComputer"),
        Shape::Purposes => Tag::leaf(name, "MobileDevice"),
        Shape::Usage => pair("metadata", "use"),
        Shape::Exchange if word == "Allow" => pair("mdObject", "autoRecord"),
        Shape::Exchange => Tag::holding(name, [Tag::leaf("mdObject", key)]),
        Shape::Packages if key.starts_with("XDTOPackage.") => {
            edt_literal(name, &Literal::Reference(key.clone()))
        }
        Shape::Packages => edt_literal(name, &Literal::String(key.clone())),
        Shape::Links => pair("name", "field"),
        Shape::Parameters => {
            let value = match &literals[..] {
                [one] => edt_literal("value", one),
                many => Tag::holding("value", many.iter().map(|one| edt_literal("values", one)))
                    .typed("core:FixedArrayValue"),
            };
            Tag::holding(name, [Tag::leaf("name", key), value])
        }
        _ => Tag::leaf(name, key),
    }
}

fn designer_literal(name: &str, literal: &Literal) -> Tag {
    match literal {
        Literal::Undefined => Tag::new(name).attribute("xsi:nil", true),
        Literal::String(text) => Tag::leaf(name, text).typed("xs:string"),
        Literal::Number(number) => Tag::leaf(name, number).typed("xs:decimal"),
        Literal::Boolean(flag) => Tag::leaf(name, &flag.to_string()).typed("xs:boolean"),
        Literal::Date(date) => Tag::leaf(name, date).typed("xs:dateTime"),
        Literal::Reference(value) => Tag::leaf(name, value).typed("xr:DesignTimeRef"),
    }
}

fn edt_literal(name: &str, literal: &Literal) -> Tag {
    let (class, text) = match literal {
        Literal::Undefined => ("core:UndefinedValue", None),
        Literal::String(text) => ("core:StringValue", Some(text.as_str())),
        Literal::Number(number) => ("core:NumberValue", Some(number.as_str())),
        Literal::Boolean(flag) => ("core:BooleanValue", flag.then_some("true")),
        Literal::Date(date) => ("core:DateValue", Some(date.as_str())),
        Literal::Reference(value) => ("core:ReferenceValue", Some(value.as_str())),
    };
    Tag::holding(name, text.map(|text| Tag::text("value", text))).typed(class)
}
