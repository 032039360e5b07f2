//! `add`: a new object or member.

use onecarta_indexer::model::name::as_title;
use onecarta_indexer::model::{Kind, LayerId};
use onecarta_indexer::resolve::Metadata;
use onecarta_query::Result;

use super::declaring::declare;
use super::extension::in_target;
use super::forms::wizard::{self, Purpose};
use super::placing::refuse_parent;
use super::{forms, inner, predefined};
use crate::address::Address;
use crate::editing::{Editing, ensure_unlocked};
use crate::error::{invalid, refused};
use crate::locate::{class_of_owner, declaration, properties};
use crate::request::Position;
use crate::settings::{Reader, Setting, take_word, values_of};
use crate::subject::{Declared, NewSubject};
use crate::tables::Class;
use crate::write::{Dialect, Thing, Value, bodies};

/// The tables say exactly what each format has from this one on.
const OLDEST_TABULATED_FORMAT: u32 = 10;

pub fn add(
    editing: &mut Editing<'_>,
    name: &str,
    properties: &[String],
    position: &Position,
) -> Result<()> {
    let settings = Setting::parse_all(properties)?;
    match NewSubject::named(editing.snapshot, name)? {
        NewSubject::Metadata { owner, address } => {
            add_metadata(editing, &owner, &address, settings, position)
        }
        NewSubject::FormPart(part) => forms::add(editing, &part, settings, position),
        NewSubject::Inner(part) => inner::add(editing, &part, settings, position),
    }
}

fn add_metadata<'s>(
    editing: &mut Editing<'s>,
    owner: &Declared<'s>,
    address: &Address,
    mut settings: Vec<Setting>,
    position: &Position,
) -> Result<()> {
    let owner = &in_target(editing, owner)?;
    let address = &owner.address.child(address.kind(), address.name());
    if !owner.is_stub() {
        owner.ensure_whole()?;
    }
    ensure_unlocked(editing.snapshot, owner)?;
    let layer = owner.layer();
    let listing = editing.owner_descriptor(layer, address)?;
    let dialect = editing.dialect(&listing)?;
    let class = class_for(&dialect, owner, address)?;
    editing.ensure_name_is_free(owner, address)?;

    let purpose = address
        .kind()
        .is_form()
        .then(|| take_word(&mut settings, "Purpose"));
    let purpose = purpose
        .map(|word| Purpose::choose(owner.node, address, word.as_deref()))
        .transpose()?;
    let of_content = inner::take_content(address.kind(), &mut settings)?;
    let mut thing = described(editing, &dialect, class, owner, address, &settings)?;
    if address.kind() == Kind::Predefined {
        return predefined::add(editing, &dialect, owner, &mut thing, position);
    }
    refuse_parent(position)?;

    declare(editing, layer, address, &thing, position)?;
    if let Some(file) = bodies::of(&dialect, address, &thing) {
        editing.draft.create(layer, file)?;
    }
    inner::fill(editing, owner, address, of_content)?;
    if dialect.version.minor < OLDEST_TABULATED_FORMAT && !dialect.is_edt() {
        keep_what_a_sibling_has(editing, owner, address, &thing)?;
    }
    match purpose {
        Some(purpose) => wizard::fill(editing, &dialect, owner, address, purpose),
        None => Ok(()),
    }
}

fn class_for(dialect: &Dialect, owner: &Declared<'_>, address: &Address) -> Result<&'static Class> {
    let kind = address.kind();
    let mut possible: Vec<Kind> = class_of_owner(address)
        .map(|class| class.children.clone())
        .unwrap_or_default();
    possible.extend(
        owner
            .node
            .kind
            .has_predefined_items()
            .then_some(Kind::Predefined),
    );
    if !possible.contains(&kind) {
        let tags: Vec<_> = possible.iter().map(|kind| kind.tag()).collect();
        let next = if tags.is_empty() {
            "it has no members".to_owned()
        } else {
            format!("it takes {}", tags.join(", "))
        };
        return Err(invalid(format!(
            "{} cannot have a {}; {next}",
            owner.node.full_name,
            kind.tag()
        )));
    }
    let Some(class) = address.class() else {
        return Err(refused(format!(
            "onecarta cannot write a new {}; add it in the Configurator or in EDT",
            kind.tag()
        )));
    };
    if class.since > dialect.version.minor {
        return Err(refused(format!(
            "{} came with format 2.{}, which is newer than these sources; export them from a newer platform",
            kind.tag(),
            class.since
        )));
    }
    Ok(class)
}

fn described(
    editing: &mut Editing<'_>,
    dialect: &Dialect,
    class: &'static Class,
    owner: &Declared<'_>,
    address: &Address,
    settings: &[Setting],
) -> Result<Thing> {
    let is_item = address.kind() == Kind::Predefined;
    let reader = Reader {
        snapshot: Some(editing.snapshot),
        remarks: editing.remarks,
        dialect,
        class,
        holder: address,
        layer: owner.layer(),
        types: if is_item {
            predefined::code_types(owner.node)
        } else {
            Vec::new()
        },
    };
    let mut values = values_of(reader.read(settings)?);
    let title = as_title(address.name());
    if is_item && values.get("Description").is_none() {
        values.set("Description", Value::word(title));
    } else if !is_item && !title.is_empty() && values.get("Synonym").is_none() {
        values.set("Synonym", Value::text(&dialect.language, &title));
    }
    if values.word("FormType") == "Ordinary" {
        return Err(refused(
            "an ordinary form is a binary file, which only the Configurator writes; add it there",
        ));
    }
    Ok(Thing::new(address.kind(), address.name(), values))
}

/// 1C refuses a tag that is newer than the file's format, and a sibling shows which are not.
fn keep_what_a_sibling_has(
    editing: &mut Editing<'_>,
    owner: &Declared<'_>,
    address: &Address,
    thing: &Thing,
) -> Result<()> {
    let layer: LayerId = owner.layer();
    let names = match address.owner() {
        Some(_) => owner
            .node
            .children_of(thing.kind)
            .map(|one| one.name.clone())
            .collect(),
        None => editing.snapshot.names(thing.kind),
    };
    let Some(sibling) = names.first().map(|name| address.renamed(name)) else {
        return Ok(());
    };
    if Declared::at(editing.snapshot, &sibling)?
        .is_none_or(|one| one.layer() != layer || !one.node.is_whole())
    {
        return Ok(());
    }
    let format = editing.draft.format(layer);
    let known: Vec<String> =
        editing
            .draft
            .inspect(&editing.descriptor(layer, &sibling)?, |document| {
                let all = properties(declaration(document.root(), format, &sibling)?).children();
                Ok(all.map(|one| one.name().to_owned()).collect())
            })?;
    editing
        .draft
        .edit(&editing.descriptor(layer, address)?, |patch| {
            for property in properties(declaration(patch.root(), format, address)?).children() {
                if known.iter().all(|name| name != property.name())
                    && thing.values.get(property.name()).is_none()
                {
                    patch.remove(property);
                }
            }
            Ok(())
        })
}
