//! One item of a list, and one value of a field's own type.

use super::dialect::Dialect;
use super::value::{Item, Literal};
use crate::tables::Shape;
use crate::xml::Tag;

/// One item of the property whose tag, in this format, is `name`.
pub fn item_tag(dialect: &Dialect, shape: Shape, name: &str, item: &Item) -> Tag {
    if dialect.is_edt() {
        edt_item(shape, name, item)
    } else {
        designer_item(shape, item)
    }
}

pub(super) fn designer_item(
    shape: Shape,
    Item {
        key,
        word,
        literals,
        titles,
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
        Shape::Paths => Tag::leaf("Field", key),
        Shape::Commands => Tag::leaf("ExcludedCommand", key),
        Shape::Options => Tag::leaf("Item", key),
        Shape::Choices => Tag::holding("xr:Item", Tag::leaves("xr:Presentation xr:CheckState=0"))
            .with([designer_choice("xr:Value", titles, literals)]),
        Shape::FormParameters => {
            Tag::holding("app:item", [designer_choice("app:value", &[], literals)])
                .attribute("name", key)
        }
        Shape::Links | Shape::FormLinks => Tag::holding(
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
        titles,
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
        Shape::FormLinks => {
            Tag::holding(name, [Tag::leaf("name", key), edt_path("datapath", word)])
        }
        Shape::Paths => edt_path(name, key),
        Shape::Choices => edt_choice(name, titles, literals),
        Shape::FormParameters => {
            let value = edt_choice("value", &[], literals).typed("form:FormChoiceListDesTimeValue");
            Tag::holding(name, [Tag::leaf("name", key), value])
        }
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

pub(super) fn designer_literal(name: &str, literal: &Literal) -> Tag {
    match literal {
        Literal::Undefined => Tag::new(name).attribute("xsi:nil", true),
        Literal::String(text) => Tag::leaf(name, text).typed("xs:string"),
        Literal::Number(number) => Tag::leaf(name, number).typed("xs:decimal"),
        Literal::Boolean(flag) => Tag::leaf(name, &flag.to_string()).typed("xs:boolean"),
        Literal::Date(date) => Tag::leaf(name, date).typed("xs:dateTime"),
        Literal::Reference(value) => Tag::leaf(name, value).typed("xr:DesignTimeRef"),
    }
}

pub(super) fn edt_literal(name: &str, literal: &Literal) -> Tag {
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

pub(super) fn edt_path(name: &str, path: &str) -> Tag {
    Tag::holding(name, [Tag::leaf("segments", path)]).typed("form:DataPath")
}

/// A form keeps a value together with its title. Several values are an array of such pairs.
fn designer_choice(name: &str, titles: &[Item], literals: &[Literal]) -> Tag {
    let value = match literals {
        [one] => designer_literal("Value", one),
        many => Tag::holding(
            "Value",
            many.chunks(1)
                .map(|one| designer_choice("v8:Value", &[], one)),
        )
        .typed("v8:FixedArray"),
    };
    let titles = titles.iter().map(|title| designer_item(Shape::Text, title));
    Tag::holding(name, [Tag::holding("Presentation", titles), value])
        .typed("FormChoiceListDesTimeValue")
}

fn edt_choice(name: &str, titles: &[Item], literals: &[Literal]) -> Tag {
    let entry =
        |one: &[Literal]| edt_choice("values", &[], one).typed("form:FormChoiceListDesTimeValue");
    let value = match literals {
        [one] => edt_literal("value", one),
        many => Tag::holding("value", many.chunks(1).map(entry)).typed("core:FixedArrayValue"),
    };
    let titles = titles
        .iter()
        .map(|title| edt_item(Shape::Text, "presentation", title));
    Tag::holding(name, titles).with([value])
}
