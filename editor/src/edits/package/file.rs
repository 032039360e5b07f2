//! Writing a changed package. A type that is as it was keeps its bytes.

use onecarta_indexer::model::{LayerId, Package, PackagePart, PackagePartKind, XML_SCHEMA};
use onecarta_query::Result;

use crate::address::Address;
use crate::editing::{Editing, ensure_unlocked};
use crate::error::{invalid, refused};
use crate::subject::Declared;
use crate::write::bodies::package_path;
use crate::write::package::part_tag;
use crate::xsd::{Imported, import, schema_of};

pub fn change(
    editing: &mut Editing<'_>,
    holder: &Declared<'_>,
    how: impl FnOnce(&mut Package) -> Result<()>,
) -> Result<()> {
    editing.ensure_own(holder, "changed")?;
    holder.ensure_whole()?;
    ensure_unlocked(editing.snapshot, holder)?;
    let mut bodies = editing
        .snapshot
        .bodies::<Package>(holder.id, holder.node)?
        .into_iter();
    let Some((_, old)) = bodies.find(|(layer, _)| *layer == holder.layer()) else {
        return Err(refused(format!(
            "the file of {} is missing or damaged; restore it or export it again",
            holder.node.full_name
        )));
    };
    let mut new = old.clone();
    how(&mut new)?;
    write(editing, holder.layer(), &holder.address, &old, new)
}

fn write(
    editing: &mut Editing<'_>,
    layer: LayerId,
    address: &Address,
    old: &Package,
    mut new: Package,
) -> Result<()> {
    import_what_is_named(old, &mut new);
    let dialect = editing.dialect(&editing.descriptor(layer, address)?)?;
    let file = editing
        .draft
        .require(layer, &package_path(&dialect, address))?;
    editing.draft.edit_tag(&file, |root| {
        if root.children().len() != old.parts.len() {
            return Err(refused(format!(
                "{} has tags that onecarta does not know; change it in the Configurator or in EDT",
                file.path
            )));
        }
        // The prefixes of its own types change with the namespace.
        let kept = if old.namespace == new.namespace {
            &old.parts[..]
        } else {
            &[]
        };
        let written = |part: &PackagePart| match kept.iter().position(|known| known == part) {
            Some(position) => root.children()[position].clone(),
            None => part_tag(&new, part),
        };
        *root.children_mut() = new.parts.iter().map(written).collect();
        root.set_attribute("targetNamespace", &new.namespace);
        for (key, value) in &new.attributes {
            root.set_attribute(key, value);
        }
        Ok(())
    })
}

fn import_what_is_named(old: &Package, new: &mut Package) {
    let namespaces = |package: &Package| -> Vec<String> {
        package
            .references()
            .iter()
            .map(|(_, name)| package.full_name(name).0.to_owned())
            .collect()
    };
    let before = namespaces(old);
    let mut now = namespaces(new);
    now.dedup();
    for namespace in now
        .iter()
        .filter(|one| *one != XML_SCHEMA && !before.contains(one))
    {
        let import = PackagePart::new(PackagePartKind::Import, namespace);
        if *namespace != new.namespace && !new.parts.contains(&import) {
            insert_in_order(&mut new.parts, import);
        }
    }
}

/// 1C refuses a package whose sorts of parts are mixed.
pub fn insert_in_order(parts: &mut Vec<PackagePart>, part: PackagePart) {
    let place = parts
        .iter()
        .rposition(|known| known.kind <= part.kind)
        .map_or(0, |before| before + 1);
    parts.insert(place, part);
}

/// For a package that this edit has just added.
pub fn fill(
    editing: &mut Editing<'_>,
    layer: LayerId,
    address: &Address,
    imported: Imported,
) -> Result<()> {
    let dialect = editing.dialect(&editing.descriptor(layer, address)?)?;
    let root = editing.draft.tag(
        &editing
            .draft
            .require(layer, &package_path(&dialect, address))?,
    )?;
    let namespace = root
        .attribute_of("targetNamespace")
        .unwrap_or_default()
        .to_owned();
    let empty = Package {
        namespace: namespace.clone(),
        ..Package::default()
    };
    editing.remarks.notes.extend(imported.lost);
    write(
        editing,
        layer,
        address,
        &empty,
        Package {
            namespace,
            ..imported.package
        },
    )
}

/// The schema's types replace those of their names, and the package's other types stay.
pub fn merge(
    editing: &mut Editing<'_>,
    holder: &Declared<'_>,
    imported: Option<Imported>,
    namespace: Option<String>,
) -> Result<()> {
    if holder.is_stub() {
        return Err(refused(format!(
            "an extension cannot change the base's {}; add a package of its own",
            holder.node.full_name
        )));
    }
    editing
        .remarks
        .notes
        .extend(imported.iter().flat_map(|imported| imported.lost.clone()));
    change(editing, holder, |package| {
        package.namespace = namespace.unwrap_or(package.namespace.clone());
        let Some(Imported { package: new, .. }) = imported else {
            return Ok(());
        };
        if new.namespace != package.namespace {
            return Err(invalid(format!(
                "the schema is of the namespace {0}, and the package of {1}; add a new package, or give Namespace={0} too",
                new.namespace, package.namespace
            )));
        }
        // A type that the schema has just as an export would keeps what no schema can say of it.
        let exported = import(&schema_of(package).0)
            .map(|same| same.package.parts)
            .unwrap_or_default();
        for part in new
            .parts
            .into_iter()
            .filter(|part| !exported.contains(part))
        {
            let is_alike = |known: &PackagePart| {
                known.name == part.name
                    && (known.kind == part.kind || known.kind.is_type() && part.kind.is_type())
            };
            match package.parts.iter().position(&is_alike) {
                Some(at) if package.parts[at].kind == part.kind => package.parts[at] = part,
                _ => {
                    package.parts.retain(|known| !is_alike(known));
                    insert_in_order(&mut package.parts, part);
                }
            }
        }
        Ok(())
    })
}
