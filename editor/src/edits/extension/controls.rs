//! The properties that a stub repeats from the base. 1C applies an extension only while they match.

use onecarta_indexer::model::{Kind, LayerId, Node, Property, Type, TypeSet};
use onecarta_query::Result;

use super::marks::{mark_in_designer, mark_in_edt};
use crate::address::Address;
use crate::editing::Editing;
use crate::edits::changing::{Spot, apply_all, not_listed};
use crate::error::refused;
use crate::locate::{declaration, properties};
use crate::settings::{Change, How};
use crate::subject::Declared;
use crate::tables::{Class, Shape, Slot, words};
use crate::write::{Value, Values, can_spell, widened_type};

/// A stub has only what its extension adds to these.
const ADDED_TO: [&str; 2] = ["Content", "RegisterRecords"];

fn class_of(thing: &Declared<'_>) -> Option<&'static Class> {
    if thing.is_stub() && thing.node.kind == Kind::Configuration {
        return Class::of_metadata("Extension");
    }
    thing.address.class()
}

/// Whether a stub's value of it is a check of the base's.
fn is_controlled(class: &Class, tag: &str) -> bool {
    !ADDED_TO.contains(&tag)
        && (class.controlled.contains(&tag) || words("controllable").contains(&tag))
}

/// Whether an extension may give an adopted thing its own value of it.
fn is_extensible(tag: &str) -> bool {
    ADDED_TO.contains(&tag)
        || words("extensible")
            .iter()
            .any(|ending| tag.ends_with(ending))
            && tag != "DefaultPresentation"
}

/// The thing as one layer declares it.
fn declared_in(
    editing: &Editing<'_>,
    thing: &Declared<'_>,
    layer: LayerId,
) -> Result<Option<Node>> {
    let address = thing.in_layer(layer).address;
    let mut node = editing
        .snapshot
        .declarations(thing.id)?
        .into_iter()
        .find(|one| one.origin == layer);
    for step in &address.steps()[1..] {
        node = node.and_then(|owner| owner.child(step.kind, &step.name).cloned());
    }
    Ok(node)
}

fn types_of(node: Option<Node>) -> Vec<Type> {
    node.and_then(|node| node.types)
        .iter()
        .flat_map(TypeSet::iter)
        .cloned()
        .collect()
}

/// `None` for one that a stub could not repeat exactly.
fn value_in(editing: &mut Editing<'_>, thing: &Declared<'_>, tag: &str) -> Result<Option<Value>> {
    let Some((class, slot)) = class_of(thing).and_then(|class| Some((class, class.slot(tag)?)))
    else {
        return Ok(None);
    };
    match slot.shape() {
        Shape::Type => {
            let types = types_of(declared_in(editing, thing, thing.layer())?);
            return Ok(types.iter().all(can_spell).then_some(Value::Types(types)));
        }
        Shape::References => {
            let node = declared_in(editing, thing, thing.layer())?.filter(|_| tag == "Owners");
            return Ok(node.map(|node| Value::list(node.list(Property::Owners))));
        }
        _ => {}
    }
    let file = editing.descriptor(thing.layer(), &thing.address)?;
    let dialect = editing.dialect(&file)?;
    editing.draft.inspect(&file, |document| {
        let declared = declaration(document.root(), dialect.format, &thing.address)?;
        let present = Spot::of(&dialect, class, declared, tag)
            .map(|spot| spot.present)
            .unwrap_or_default();
        Ok(match (present.first(), slot.property) {
            (Some(element), _) if slot.shape() == Shape::Mode => Some(Value::word(
                element
                    .text()
                    .trim_start_matches("Version")
                    .replace('_', "."),
            )),
            (Some(element), _) => Some(Value::word(element.text())),
            (None, Some(property)) if dialect.is_edt() => {
                Some(Value::word(property.left_out_by_edt()))
            }
            (None, _) => None,
        })
    })
}

/// Those of a new stub of the base's thing.
pub(super) fn stub_values(editing: &mut Editing<'_>, thing: &Declared<'_>) -> Result<Values> {
    let mut values = Values::default();
    let Some(class) = class_of(thing) else {
        return Ok(values);
    };
    let is_primitive = |one: &Type| !matches!(one, Type::Metadata { .. });
    let has_own_type = match thing.node.kind {
        // Its references would bring in half of the base.
        Kind::DefinedType => thing
            .node
            .types
            .iter()
            .flat_map(TypeSet::iter)
            .all(is_primitive),
        Kind::Constant | Kind::SessionParameter => true,
        kind => kind.is_field(),
    };
    for tag in class
        .controlled
        .iter()
        .copied()
        .chain(has_own_type.then_some("Type"))
    {
        if ADDED_TO.contains(&tag) {
            values.set(tag, Value::Items(Vec::new()));
        } else if let Some(value) = value_in(editing, thing, tag)? {
            values.set(tag, value);
        }
    }
    Ok(values)
}

/// A stub has a standard attribute only with the properties that make it.
pub(super) fn control_standard(
    editing: &mut Editing<'_>,
    stub: &Declared<'_>,
    attribute: &str,
) -> Result<()> {
    for tag in words(&format!("makes-{attribute}")) {
        if !has_control(editing, stub, tag)?
            && let Some(value) = value_in(editing, &stub.in_layer(stub.node.origin), tag)?
        {
            write(editing, stub, tag, value)?;
            mark_in_edt(editing, stub, tag, "Checked")?;
        }
    }
    Ok(())
}

fn has_control(editing: &mut Editing<'_>, stub: &Declared<'_>, tag: &str) -> Result<bool> {
    let file = editing.descriptor(stub.layer(), &stub.address)?;
    let format = editing.draft.format(stub.layer());
    editing.draft.inspect(&file, |document| {
        let declared = declaration(document.root(), format, &stub.address)?;
        Ok(match declared.child("extension") {
            Some(marks) => marks
                .children()
                .any(|mark| mark.name().eq_ignore_ascii_case(tag) && mark.text() == "Checked"),
            None => properties(declared)
                .child(tag)
                .is_some_and(|one| one.type_name().is_empty()),
        })
    })
}

fn write(editing: &mut Editing<'_>, stub: &Declared<'_>, tag: &str, value: Value) -> Result<()> {
    let Some((class, slot)) = class_of(stub).and_then(|class| Some((class, class.slot(tag)?)))
    else {
        return Ok(());
    };
    let file = editing.descriptor(stub.layer(), &stub.address)?;
    let dialect = editing.dialect(&file)?;
    let change = Change {
        slot,
        how: How::Replace,
        value,
    };
    apply_all(editing, &file, &dialect, class, vec![change], |root| {
        declaration(root, dialect.format, &stub.address)
    })
}

/// Refuses what an extension cannot change, marks the rest, and takes over the changes of the type.
pub fn prepare_stub(
    editing: &mut Editing<'_>,
    stub: &Declared<'_>,
    changes: &mut Vec<Change>,
) -> Result<()> {
    let Some(class) = class_of(stub) else {
        return Ok(());
    };
    let is_widening = |change: &mut Change| change.slot.tag == "Type" && change.how != How::Replace;
    let widenings: Vec<Change> = changes.extract_if(.., is_widening).collect();
    for Change {
        slot: Slot { tag, .. },
        ..
    } in changes.iter()
    {
        if is_controlled(class, tag)
            || !is_extensible(tag) && !editing.is_forced && stub.node.kind != Kind::Configuration
        {
            let next = if *tag == "Type" {
                "widen it with Type+=…"
            } else {
                "change it in the base"
            };
            return Err(refused(format!(
                "1C would not apply an extension whose {tag} of {} differs from the base's; {next}",
                stub.node.full_name
            )));
        }
        if *tag != "Comment" && !ADDED_TO.contains(tag) {
            mark_in_edt(editing, stub, tag, "Extended")?;
        }
    }
    if widenings.is_empty() {
        return Ok(());
    }
    let mut types = StubTypes::of(editing, stub)?;
    for change in widenings {
        let Value::Types(changed) = change.value else {
            continue;
        };
        for one in changed {
            let is_there = types.added.contains(&one);
            match change.how {
                How::Remove if !is_there => {
                    return Err(not_listed("What the extension adds to Type"));
                }
                How::Remove => types.added.retain(|known| *known != one),
                _ if is_there || types.checked.contains(&one) => {}
                _ => types.added.push(one),
            }
        }
    }
    types.write(editing, stub)
}

struct StubTypes {
    /// Those that the base must have.
    checked: Vec<Type>,
    added: Vec<Type>,
}

impl StubTypes {
    fn of(editing: &mut Editing<'_>, stub: &Declared<'_>) -> Result<StubTypes> {
        let Some(node) = declared_in(editing, stub, stub.layer())? else {
            // This edit has only just adopted it.
            let values = stub_values(editing, &stub.in_layer(stub.node.origin))?;
            let checked = values.types("Type").unwrap_or_default().to_vec();
            return Ok(StubTypes {
                checked,
                added: Vec::new(),
            });
        };
        let added = node
            .stub
            .iter()
            .flat_map(|stub| stub.added_types.iter())
            .cloned()
            .collect();
        Ok(StubTypes {
            checked: types_of(Some(node)),
            added,
        })
    }

    fn write(self, editing: &mut Editing<'_>, stub: &Declared<'_>) -> Result<()> {
        let file = editing.descriptor(stub.layer(), &stub.address)?;
        let dialect = editing.dialect(&file)?;
        let is_widened = !self.added.is_empty();
        let order = class_of(stub)
            .map(Class::designer_order)
            .unwrap_or_default();
        editing.draft.edit(&file, |patch| {
            let declared = declaration(patch.root(), dialect.format, &stub.address)?;
            let holder = declared.child("extension").unwrap_or(properties(declared));
            let old = [
                holder.child("Type"),
                holder.child("typeExtension"),
                declared.child("type"),
            ];
            old.into_iter().flatten().for_each(|old| patch.remove(old));
            if is_widened {
                patch.insert_in_order(
                    holder,
                    &order,
                    &[widened_type(&dialect, &self.checked, &self.added)],
                );
            }
            Ok(())
        })?;
        let is_checked = !is_widened && !self.checked.is_empty();
        if is_checked {
            write(editing, stub, "Type", Value::Types(self.checked))?;
        }
        mark_in_edt(
            editing,
            stub,
            "Type",
            if is_checked { "Checked" } else { "" },
        )?;
        mark_in_designer(
            editing,
            stub,
            "Type",
            if is_widened { "MultiState" } else { "" },
        )
    }
}

/// Gives each property that the stub controls the value that the base has now.
pub fn refresh_controls(editing: &mut Editing<'_>, stub: &Declared<'_>) -> Result<()> {
    let Some(class) = class_of(stub) else {
        return Ok(());
    };
    let mut base = stub.in_layer(stub.node.origin);
    base.address = Address::of(stub.object, stub.node);
    for slot in class
        .slots
        .iter()
        .filter(|slot| is_controlled(class, slot.tag))
    {
        if slot.shape() == Shape::Type {
            let mut types = StubTypes::of(editing, stub)?;
            if let Some(Value::Types(now)) = value_in(editing, &base, slot.tag)?
                && !types.checked.is_empty()
                // EDT writes this in place of references that the extension has not adopted.
                && !types.checked.contains(&Type::platform("AnyRef"))
                && !is_same_set(&types.checked, &now)
            {
                types.added.retain(|one| !now.contains(one));
                StubTypes {
                    checked: now,
                    ..types
                }
                .write(editing, stub)?;
            }
        } else if has_control(editing, stub, slot.tag)?
            && let Some(now) = value_in(editing, &base, slot.tag)?
            && value_in(editing, stub, slot.tag)?.as_ref() != Some(&now)
        {
            write(editing, stub, slot.tag, now)?;
        }
    }
    Ok(())
}

fn is_same_set(left: &[Type], right: &[Type]) -> bool {
    left.len() == right.len() && left.iter().all(|one| right.contains(one))
}
