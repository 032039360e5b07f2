//! `show` for an XDTO package's types and properties.

use onecarta_indexer::model::{Kind, Package, PackagePart, PackagePartKind};

use super::answer::{Description, Member};
use crate::lookup::{Thing, reach};
use crate::package::{facts, kind_named, position_of};
use crate::view::{PropertyValue, Source, Viewer};
use crate::{Code, Failure, Result};

const NOT_KEPT: &str = "this snapshot was built before packages' types were kept; index it again";

/// An extension's content replaces the base's.
fn content(viewer: Viewer<'_>, package: &Thing<'_>) -> Result<Option<Package>> {
    Ok(viewer
        .0
        .bodies::<Package>(package.id, package.node)?
        .pop()
        .map(|(_, content)| content))
}

/// Adds its imports, and the long names of its types and global properties.
pub(super) fn add_content(
    viewer: Viewer<'_>,
    package: &Thing<'_>,
    description: &mut Description,
) -> Result<()> {
    if !viewer.0.info().has_packages {
        description.notes.push(NOT_KEPT.to_owned());
    }
    let mut imports = Vec::new();
    for part in content(viewer, package)?.unwrap_or_default().parts {
        match part.kind {
            PackagePartKind::Import => imports.push(part.name),
            kind => description.children.push(format!(
                "{}.{}.{}",
                package.node.full_name,
                kind.word(),
                part.name
            )),
        }
    }
    if !imports.is_empty() {
        description
            .member
            .properties
            .insert("Imports", PropertyValue::List(imports));
    }
    Ok(())
}

/// `None` unless the name goes on after a package's.
pub(super) fn describe_part(viewer: Viewer<'_>, name: &str) -> Result<Option<Description>> {
    let segments: Vec<&str> = name.split('.').map(str::trim).collect();
    let [word, own, inside @ ..] = &segments[..] else {
        return Ok(None);
    };
    if inside.is_empty() || Kind::from_word(word) != Some(Kind::XDTOPackage) {
        return Ok(None);
    }
    let package = reach(viewer.0, &format!("{word}.{own}"), |_| false)?.found;
    let Some(content) = content(viewer, &package)? else {
        let cause = if viewer.0.info().has_packages {
            "the package's file is missing or damaged"
        } else {
            NOT_KEPT
        };
        return Err(Failure::new(Code::NotFound, cause));
    };
    let mut full_name = package.node.full_name.clone();
    let mut parts = &content.parts[..];
    let mut found = None;
    for step in inside.chunks(2) {
        let kind = kind_named(step[0])?;
        let part = &parts[position_of(parts, kind, step.get(1).unwrap_or(&""))?];
        full_name = format!("{full_name}.{}.{}", kind.word(), part.label());
        parts = &part.own_type().unwrap_or(part).parts;
        found = Some(part);
    }
    let view = |part: &PackagePart| member(part, viewer.origin(package.node.origin));
    Ok(found.map(|part| Description {
        member: Member {
            name: full_name,
            source: Source::at(&content.file, 1),
            ..view(part)
        },
        object: Some(package.node.full_name.clone()),
        fields: part.parts_of(PackagePartKind::Property).map(view).collect(),
        ..Description::default()
    }))
}

fn member(part: &PackagePart, origin: String) -> Member {
    let mut member = Member {
        name: part.label().to_owned(),
        kind: part.kind.word().to_owned(),
        origin,
        ..Member::default()
    };
    for (key, mut values) in facts(part) {
        match key {
            "Type" => member.typing.types = values,
            "Pattern" | "Enumeration" => {
                _ = member.properties.insert(key, PropertyValue::List(values))
            }
            _ => {
                _ = member
                    .properties
                    .insert(key, PropertyValue::Text(values.remove(0)))
            }
        }
    }
    if part
        .own_type()
        .is_some_and(|own| own.kind == PackagePartKind::ObjectType)
    {
        let names = part
            .parts_of(PackagePartKind::Property)
            .map(|inner| inner.label().to_owned());
        member
            .properties
            .insert("Properties", PropertyValue::List(names.collect()));
    }
    member
}
