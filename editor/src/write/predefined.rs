//! Predefined items. The Configurator keeps them in a file of their own, and EDT in the descriptor.

use onecarta_indexer::model::Kind;
use onecarta_indexer::read::Sidecar;

use super::dialect::{Dialect, NewFile};
use super::properties::all_properties;
use super::thing::{Ids, Thing};
use crate::address::Address;
use crate::xml::{Tag, arrange};

/// EDT's tag for the items inside another.
pub fn nested_tag(owner: Kind) -> &'static str {
    if owner == Kind::ChartOfAccounts {
        "childItems"
    } else {
        "content"
    }
}

/// `tag` is EDT's, which depends on where the item is.
pub fn item(dialect: &Dialect, ids: Ids<'_>, owner: &Address, tag: &str, thing: &Thing) -> Tag {
    let address = owner.child(Kind::Predefined, &thing.name);
    let head = Tag::new(dialect.pick("Item", tag)).attribute("id", ids(&address, ""));
    let Some(class) = address.class() else {
        return head;
    };
    let mut tags = all_properties(dialect, class, &thing.values).own;
    tags.push(Tag::leaf(dialect.pick("Name", "name"), &thing.name));
    let nested = thing
        .children
        .iter()
        .map(|child| item(dialect, ids, owner, nested_tag(owner.kind()), child));
    if dialect.is_edt() {
        tags.extend(nested);
        return head.with(arrange(tags, &class.edt_order()));
    }
    tags.extend(Tag::holding("ChildItems", nested).unless_empty());
    head.with(arrange(tags, &class.designer_order()))
}

pub fn edt_block(dialect: &Dialect, ids: Ids<'_>, address: &Address, owner: &Thing) -> Option<Tag> {
    let items = owner
        .children_of(Kind::Predefined)
        .map(|one| item(dialect, ids, address, "items", one));
    Tag::holding("predefined", items).unless_empty()
}

/// The Configurator's file. It is never written without items, since 1C would drop it.
pub fn file(dialect: &Dialect, ids: Ids<'_>, address: &Address, owner: &Thing) -> Option<NewFile> {
    let items = owner
        .children_of(Kind::Predefined)
        .map(|one| item(dialect, ids, address, "", one));
    file_of_tags(dialect, address, items.collect())
}

pub fn file_of_tags(dialect: &Dialect, address: &Address, items: Vec<Tag>) -> Option<NewFile> {
    let class = match address.kind() {
        Kind::ChartOfCharacteristicTypes => "PlanOfCharacteristicKindPredefinedItems",
        Kind::ChartOfAccounts => "ChartOfAccountsPredefinedItems",
        Kind::ChartOfCalculationTypes => "CalculationTypePredefinedItems",
        _ => "CatalogPredefinedItems",
    };
    let root = dialect
        .root("PredefinedData", "8.3/xcf/predef", "v8 xr xs xsi")
        .typed(class);
    let root = dialect
        .versioned(root)
        .with(items)
        .unless_empty()
        .filter(|_| !dialect.is_edt())?;
    Some(dialect.platform_file(
        address.place(dialect.format).sidecar(Sidecar::Predefined),
        &root,
    ))
}
