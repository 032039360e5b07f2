//! Adding and moving predefined items, which nest.

use onecarta_indexer::model::{Kind, Node, Type};
use onecarta_query::Result;

use super::placing::{Beside, find};
use crate::address::Address;
use crate::editing::{Editing, random_id};
use crate::error::{invalid, refused};
use crate::locate::{members, name_of, owner_declaration};
use crate::request::Position;
use crate::subject::Declared;
use crate::write::predefined::{edt_block, file, item, nested_tag};
use crate::write::{Dialect, Thing, Value, Values};
use crate::xml::{Element, Patch, Tag};

pub fn code_types(owner: &Node) -> Vec<Type> {
    let code = owner.child(Kind::StandardAttribute, "Code");
    code.and_then(|code| code.types.as_ref())
        .iter()
        .flat_map(|types| types.iter().cloned())
        .collect()
}

pub fn add(
    editing: &mut Editing<'_>,
    dialect: &Dialect,
    owner: &Declared<'_>,
    thing: &mut Thing,
    position: &Position,
) -> Result<()> {
    if owner.node.kind == Kind::ChartOfCharacteristicTypes && thing.values.get("Type").is_none() {
        let is_folder = thing.values.word("IsFolder") == "true";
        let types = owner
            .node
            .types
            .iter()
            .filter(|_| !is_folder)
            .flat_map(|types| types.iter().cloned());
        thing.values.set("Type", Value::Types(types.collect()));
    }
    let address = owner.address.child(Kind::Predefined, &thing.name);
    let with_item = Thing {
        children: vec![thing.clone()],
        ..Thing::new(owner.node.kind, &owner.node.name, Values::default())
    };
    let Ok(existing) = editing.descriptor(owner.layer(), &address) else {
        // With no items yet, any place that is asked for is wrong.
        destination(&[], position)?;
        let new = file(dialect, &random_id, &owner.address, &with_item);
        return new.map_or(Ok(()), |new| editing.draft.create(owner.layer(), new));
    };
    editing.draft.edit(&existing, |patch| {
        let holder = owner_declaration(patch.root(), dialect.format, &address)?;
        let (beside, parent) = destination(&members(holder, None, Kind::Predefined), position)?;
        let tag = if parent.is_some() {
            nested_tag(owner.node.kind)
        } else {
            "items"
        };
        let new = item(dialect, &random_id, &owner.address, tag, thing);
        match (beside, parent, holder.child("predefined")) {
            (Some(beside), ..) => beside.insert(patch, new),
            (None, Some(parent), _) => put_into(patch, dialect, owner.node, parent, new)?,
            (None, None, Some(block)) => patch.append(block, &[new]),
            (None, None, None) if dialect.is_edt() => {
                let order = owner
                    .address
                    .class()
                    .map(|class| class.edt_order())
                    .unwrap_or_default();
                let block =
                    Vec::from_iter(edt_block(dialect, &random_id, &owner.address, &with_item));
                patch.insert_in_order(holder, &order, &block);
            }
            (None, None, None) => patch.append(holder, &[new]),
        }
        Ok(())
    })
}

/// The sibling that is asked for, and the item that the new place is inside.
fn destination<'d>(
    items: &[Element<'d>],
    position: &Position,
) -> Result<(Option<Beside<'d>>, Option<Element<'d>>)> {
    let beside = Beside::asked(position, items)?;
    let asked = position
        .parent
        .as_ref()
        .map(|name| find(items, name, "predefined item"))
        .transpose()?;
    let Some(beside) = beside else {
        return Ok((None, asked));
    };
    let parent = beside.sibling().ancestors().find(|one| items.contains(one));
    if asked.is_some() && asked != parent {
        return Err(invalid(format!(
            "{} is not in that parent; leave --parent out",
            name_of(beside.sibling())
        )));
    }
    Ok((Some(beside), parent))
}

fn put_into<'d>(
    patch: &mut Patch<'d>,
    dialect: &Dialect,
    owner: &Node,
    parent: Element<'d>,
    new: Tag,
) -> Result<()> {
    use onecarta_indexer::model::Property;
    let is_folder = parent.text_of(dialect.pick("IsFolder", "isFolder")) == "true";
    let nests_items = owner.kind == Kind::ChartOfAccounts
        || owner.word(Property::HierarchyType) == "HierarchyOfItems";
    if !is_folder && !nests_items {
        return Err(refused(format!(
            "{} is not a folder; give it IsFolder=true, or choose another parent",
            name_of(parent)
        )));
    }
    match parent.child("ChildItems") {
        Some(list) => patch.append(list, &[new]),
        None if dialect.is_edt() => patch.append(parent, &[new]),
        None => patch.append(parent, &[Tag::holding("ChildItems", [new])]),
    }
    Ok(())
}

/// An empty item holds the new place first, so that the real one moves as a sibling does.
pub fn move_to(editing: &mut Editing<'_>, thing: &Declared<'_>, position: &Position) -> Result<()> {
    let address: &Address = &thing.address;
    let file = editing.descriptor(thing.layer(), address)?;
    let dialect = editing.dialect(&editing.owner_descriptor(thing.layer(), address)?)?;
    let mark = random_id(address, "").to_string();
    editing.draft.edit(&file, |patch| {
        let items = members(
            owner_declaration(patch.root(), dialect.format, address)?,
            None,
            Kind::Predefined,
        );
        let own = find(&items, address.name(), "predefined item")?;
        let (beside, parent) = destination(&items, position)?;
        if parent
            .is_some_and(|parent| parent == own || parent.ancestors().any(|above| above == own))
        {
            return Err(invalid(
                "an item cannot go inside itself; choose another parent",
            ));
        }
        let edt_tag = if parent.is_some() {
            nested_tag(thing.object.kind)
        } else {
            "items"
        };
        let holder = |name: &str| Tag::new(name).attribute("mark", &mark);
        match (beside, parent, own.parent()) {
            (Some(beside), ..) => beside.insert(patch, holder(dialect.pick("Item", edt_tag))),
            (None, Some(parent), _) => put_into(
                patch,
                &dialect,
                thing.object,
                parent,
                holder(dialect.pick("Item", edt_tag)),
            )?,
            (None, None, list) => patch.append(list.unwrap_or(own), &[holder(own.name())]),
        }
        Ok(())
    })?;
    editing.draft.edit(&file, |patch| {
        let items = members(
            owner_declaration(patch.root(), dialect.format, address)?,
            None,
            Kind::Predefined,
        );
        let own = find(&items, address.name(), "predefined item")?;
        patch.move_to_mark(own, &mark, "ChildItems");
        Ok(())
    })
}
