//! The loyalty extension: an object of its own, added fields, a widened type, an adopted form and
//! interceptors.

use super::base::{NAME, sale_form};
use super::modules::{LOYALTY_PRICING, LOYALTY_SALE, LOYALTY_SALE_FORM};
use crate::spec::{Attribute, Body, Form, Item, Object, Rights, Type, named};
use crate::wizard::{CATALOG, object_form};

const CARDS: &str = "CatalogRef.Лояльность_Карты";

pub fn extension() -> Object {
    let adopted = |kind, name| Object::adopted(kind, name, NAME);
    let discount = |name| {
        Object::field(
            "Attribute",
            name,
            "Скидка, %|Discount, %",
            Type::Number(5, 2),
        )
    };
    let cards = Object::new(
        "Catalog",
        "Лояльность_Карты",
        "Карты лояльности|Loyalty cards",
    )
    .holding([
        Object::field(
            "Attribute",
            "Держатель",
            "Держатель|Holder",
            named("CatalogRef.Контрагенты"),
        )
        .set("FillChecking=ShowError"),
        discount("Скидка"),
    ]);
    let card_form = object_form(&cards, CATALOG);
    let rights = Rights {
        objects: vec![(
            "Catalog.Лояльность_Карты".to_owned(),
            vec!["Read", "Insert", "Update", "View", "Edit"],
            None,
        )],
        ..Rights::default()
    };

    Object {
        title: "Лояльность|Loyalty".to_owned(),
        ..adopted("Configuration", "Лояльность")
    }
    .set("NamePrefix=Лояльность_ Vendor=onecarta Version=1.0.0 DefaultLanguage=Language.Русский")
    .holding([
        adopted("Language", "Русский").set("LanguageCode=ru"),
        adopted("Subsystem", "Продажи").refer("Content", ["Catalog.Лояльность_Карты"]),
        Object {
            body: Body::Rights(rights),
            ..Object::new(
                "Role",
                "Лояльность_Карты",
                "Работа с картами лояльности|Loyalty cards",
            )
        },
        adopted("CommonModule", "Ценообразование").module("Module", LOYALTY_PRICING),
        Object {
            types: vec![named(CARDS)],
            ..adopted("DefinedType", "Плательщик")
        },
        adopted("Catalog", "Контрагенты").holding([Object::field(
            "Attribute",
            "Лояльность_Баллы",
            "Бонусные баллы|Bonus points",
            Type::Number(10, 0),
        )]),
        cards.with_default(
            "DefaultObjectForm",
            Object::form("ФормаЭлемента", "Форма элемента|Item form", card_form),
        ),
        adopted("Document", "РеализацияТоваров")
            .module("ObjectModule", LOYALTY_SALE)
            .holding([
                Object::field(
                    "Attribute",
                    "Лояльность_Карта",
                    "Карта лояльности|Loyalty card",
                    named(CARDS),
                ),
                Object {
                    body: Body::Form(adopted_sale_form()),
                    ..adopted("Form", "ФормаДокумента")
                }
                .module("Module", LOYALTY_SALE_FORM),
                adopted("TabularSection", "Товары").holding([discount("Лояльность_Скидка")]),
            ]),
    ])
}

fn adopted_sale_form() -> Form {
    let mut base = Form {
        bar: sale_form().bar,
        items: sale_form().items,
        ..Form::default()
    };
    for item in base.bar.iter_mut().chain(&mut base.items) {
        strip(item);
    }
    let mut form = Form {
        attributes: vec![Attribute::new(
            "Объект",
            "",
            named("DocumentObject.РеализацияТоваров"),
        )],
        has_main: true,
        base: Some(Box::new(base.clone())),
        ..base
    };
    // At the end, so that the elements before it keep the ids that they have in the base's copy.
    form.items.push(
        Item::bound("InputField", "Лояльность_Карта", "Объект.Лояльность_Карта")
            .on("OnChange", "Лояльность_КартаПриИзмененииПосле"),
    );
    form
}

/// Adoption keeps an element, but not what ties it to the base's data and code.
fn strip(item: &mut Item) {
    item.target = if item.kind == "Button" { "0" } else { "" }.to_owned();
    item.handlers.clear();
    for child in &mut item.children {
        strip(child);
    }
}
