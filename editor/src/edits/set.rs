//! `set`: the properties of a thing that exists.

use onecarta_indexer::model::{Facet, Kind, Property, Type};
use onecarta_indexer::read::Sidecar;
use onecarta_indexer::resolve::MetadataExt;
use onecarta_query::Result;

use super::changing::{Spot, apply_all, listed, not_listed, one_by_one};
use super::extension::{in_target, prepare_stub};
use super::predefined::code_types;
use super::{forms, inner, interface, support};
use crate::address::Address;
use crate::editing::{Editing, ensure_unlocked};
use crate::error::{invalid, refused};
use crate::files::SourceFile;
use crate::locate::{declaration, members, owner_declaration, properties};
use crate::settings::{Change, How, Reader, Setting};
use crate::subject::{Declared, Subject};
use crate::tables::{Class, Shape};
use crate::write::{Dialect, Literal, Value, Values, bodies, default_value, item_tag, standard};

/// The content of a form or of a template is in a file of the old sort.
const FIXED: [&str; 2] = ["FormType", "TemplateType"];

pub fn set(editing: &mut Editing<'_>, name: &str, properties: &[String]) -> Result<()> {
    let settings = Setting::parse_all(properties)?;
    if settings.is_empty() {
        return Err(invalid("give at least one KEY=VALUE"));
    }
    if let Some(key) = FIXED
        .iter()
        .find(|key| settings.iter().any(|setting| setting.is(key)))
    {
        return Err(refused(format!(
            "{key} is fixed once a thing is made; remove the thing and add it anew"
        )));
    }
    match Subject::named(editing.snapshot, name)? {
        Subject::Metadata(thing) => set_metadata(editing, &thing, settings),
        Subject::FormPart(part) => forms::set(editing, &part, settings),
        Subject::Inner(part) => inner::set(editing, &part, settings),
        Subject::Method(_) => Err(invalid(format!(
            "{name} is a method; `onecarta edit method` replaces it"
        ))),
    }
}

fn set_metadata<'s>(
    editing: &mut Editing<'s>,
    thing: &Declared<'s>,
    mut settings: Vec<Setting>,
) -> Result<()> {
    support::set(editing, thing, &mut settings)?;
    if settings.is_empty() {
        return Ok(());
    }
    let thing = &in_target(editing, thing)?;
    if !thing.is_stub() {
        thing.ensure_whole()?;
    }
    ensure_unlocked(editing.snapshot, thing)?;
    interface::set(editing, thing, &mut settings)?;
    inner::set_whole(editing, thing, &mut settings)?;
    let address = &thing.address;
    let class =
        if address.kind() != Kind::Configuration || thing.node.is_whole() && !thing.is_stub() {
            address.class()
        } else {
            Class::of_metadata("Extension")
        };
    let class = class.ok_or_else(|| {
        refused(format!(
            "onecarta cannot change a {}; change it in the Configurator or in EDT",
            thing.node.kind_tag()
        ))
    })?;
    if address.kind().is_form() {
        let is_of_content =
            |one: &mut Setting| class.slot(&one.key).is_none() && forms::takes_key(one);
        let of_content: Vec<Setting> = settings.extract_if(.., is_of_content).collect();
        if !of_content.is_empty() {
            forms::set_content(editing, thing, of_content)?;
        }
    }
    let file = editing.descriptor(thing.layer(), address)?;
    let dialect = editing.dialect(&file)?;
    let own_types = thing
        .node
        .types
        .iter()
        .flat_map(|types| types.iter().cloned())
        .collect();
    let reader = Reader {
        snapshot: Some(editing.snapshot),
        remarks: editing.remarks,
        dialect: &dialect,
        class,
        holder: address,
        layer: thing.layer(),
        types: if address.kind() == Kind::Predefined {
            code_types(thing.object)
        } else {
            own_types
        },
    };
    let mut changes = reader.read(&settings)?;
    let is_stub = thing.is_stub() && address.kind() != Kind::Configuration;
    if is_stub {
        thing.ensure_declared()?;
        prepare_stub(editing, thing, &mut changes)?;
    }
    if address.kind() == Kind::StandardAttribute {
        spell_out_standard_attributes(editing, &file, &dialect, thing, class)?;
    }
    if address.kind() == Kind::ExchangePlan && !dialect.is_edt() {
        for change in changes
            .extract_if(.., |change| change.slot.tag == "Content")
            .flat_map(one_by_one)
        {
            change_plan_content(editing, &dialect, thing, change)?;
        }
    }
    if !is_stub {
        changes.extend(input_by_string_without_length(thing, class, &changes));
    }
    changes.extend(fill_value_of_new_type(
        editing, &file, &dialect, thing, class, &changes,
    )?);
    apply_all(editing, &file, &dialect, class, changes, |root| {
        declaration(root, dialect.format, address)
    })
}

/// A descriptor lists none of them until one is changed.
fn spell_out_standard_attributes(
    editing: &mut Editing<'_>,
    file: &SourceFile,
    dialect: &Dialect,
    thing: &Declared<'_>,
    class: &Class,
) -> Result<()> {
    let Some(owner_class) = thing
        .address
        .owner()
        .and_then(|owner| owner.class())
        .filter(|class| !class.standard.is_empty())
    else {
        return Ok(());
    };
    // A register of turnovers has no kind of record.
    let is_left_out = |name: &str| {
        name == "RecordType" && thing.object.word(Property::RegisterType) == "Turnovers"
    };
    editing.draft.edit(file, |patch| {
        let owner = owner_declaration(patch.root(), dialect.format, &thing.address)?;
        if members(owner, None, Kind::StandardAttribute).is_empty() {
            let order = dialect.pick(owner_class.designer_order(), owner_class.edt_order());
            let all = standard::attributes(dialect, owner_class, class, is_left_out);
            match properties(owner).child("StandardAttributes") {
                Some(empty) => patch.replace(empty, &all),
                None => patch.insert_in_order(properties(owner), &order, &all),
            }
        }
        Ok(())
    })
}

fn change_plan_content(
    editing: &mut Editing<'_>,
    dialect: &Dialect,
    plan: &Declared<'_>,
    change: Change,
) -> Result<()> {
    let Value::Items(items) = &change.value else {
        return Ok(());
    };
    let new = bodies::plan_content(dialect, &plan.address, items);
    let path = plan
        .address
        .place(dialect.format)
        .sidecar(Sidecar::PlanContent);
    let Some(file) = editing.draft.find(plan.layer(), &path) else {
        return match change.how {
            How::Remove => Err(not_listed("Content")),
            _ if items.is_empty() => Ok(()),
            _ => editing.draft.create(plan.layer(), new),
        };
    };
    editing.draft.edit(&file, |patch| {
        let root = patch.root();
        let list: Vec<_> = root.children().collect();
        for old in list.iter().filter(|_| change.how == How::Replace) {
            patch.remove(*old);
        }
        for item in items {
            let tag = item_tag(dialect, Shape::Exchange, "", item);
            match (change.how, listed(&list, item, &tag)) {
                (How::Remove, Some(old)) => patch.remove(old),
                (How::Remove, None) => return Err(not_listed("Content")),
                (How::Add, Some(old)) => patch.replace(old, &[tag]),
                _ => patch.append(root, &[tag]),
            }
        }
        Ok(())
    })
}

/// A length of 0 takes the standard attribute away, and 1C refuses a list that still names it.
fn input_by_string_without_length(
    thing: &Declared<'_>,
    class: &'static Class,
    changes: &[Change],
) -> Option<Change> {
    let slot = class
        .slot("InputByString")
        .filter(|slot| changes.iter().all(|change| change.slot.tag != slot.tag))?;
    let emptied = changes
        .iter()
        .filter(|change| change.value == Value::word("0"));
    let fields = emptied.filter_map(|change| change.slot.tag.strip_suffix("Length"));
    let references = fields.map(|field| {
        thing
            .address
            .child(Kind::StandardAttribute, field)
            .reference()
    });
    let gone: Vec<String> = references
        .filter(|one| thing.node.list(Property::InputByString).contains(one))
        .collect();
    (!gone.is_empty()).then(|| Change {
        slot,
        how: How::Remove,
        value: Value::list(gone),
    })
}

/// The Configurator drops a fill value that the new type cannot hold.
fn fill_value_of_new_type(
    editing: &mut Editing<'_>,
    file: &SourceFile,
    dialect: &Dialect,
    thing: &Declared<'_>,
    class: &'static Class,
    changes: &[Change],
) -> Result<Option<Change>> {
    let retyped = changes
        .iter()
        .rfind(|change| change.slot.tag == "Type" && change.how == How::Replace);
    let slot = class
        .slot("FillValue")
        .filter(|slot| changes.iter().all(|change| change.slot.tag != slot.tag));
    let (
        Some(Change {
            value: Value::Types(types),
            ..
        }),
        Some(slot),
    ) = (retyped, slot)
    else {
        return Ok(None);
    };
    let (sort, text) = editing.draft.inspect(file, |document| {
        let spot = Spot::of(
            dialect,
            class,
            declaration(document.root(), dialect.format, &thing.address)?,
            slot.tag,
        );
        let old = spot.and_then(|spot| spot.present.first().copied());
        Ok(old
            .map(|old| {
                (
                    old.type_name().to_lowercase(),
                    old.child("value").unwrap_or(old).text(),
                )
            })
            .unwrap_or_default())
    })?;
    let declared = types.clone().into();
    let holds_it = |one: &Type| match one {
        Type::String { .. } => sort.starts_with("string"),
        Type::Number { .. } => sort == "decimal" || sort == "numbervalue",
        Type::Boolean => sort.starts_with("boolean"),
        Type::Date(_) => sort.starts_with("date"),
        Type::Metadata {
            kind,
            facet: Facet::Ref,
            name,
        } if !name.is_empty() => {
            Address::parse(&text)
                .is_some_and(|value| value.is_within(&Address::object(*kind, name)))
                || text.starts_with(&format!("{}.{name}.", kind.tag()))
        }
        Type::Metadata { .. } => sort.contains("ref"),
        _ => *one == Type::platform("AnyRef") && sort.contains("ref"),
    };
    let is_unset = sort.is_empty() || sort == "undefinedvalue";
    if !is_unset && editing.snapshot.expand(&declared).iter().any(holds_it) {
        return Ok(None);
    }
    if !text.is_empty() {
        editing.note(format!(
            "the fill value of {} is cleared, since the new type cannot hold {text}",
            thing.node.full_name
        ));
    }
    let value = default_value(
        class,
        slot,
        &Values::default().with("Type", Value::Types(types.clone())),
    );
    // A field that stays a string keeps whichever empty value it has.
    let is_string = |one: &Type| matches!(one, Type::String { .. });
    let was_string = thing.node.types.iter().any(|old| old.iter().all(is_string));
    if is_unset && (was_string || value == Value::Literal(Literal::Undefined)) {
        return Ok(None);
    }
    Ok(Some(Change {
        slot,
        how: How::Replace,
        value,
    }))
}
