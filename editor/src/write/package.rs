//! The parts of an XDTO package, as the platform writes them.

use onecarta_indexer::model::{Package, PackagePart, PackagePartKind, XML_SCHEMA};

use crate::tables::words;
use crate::xml::Tag;

/// For one of the package's own parts.
pub fn part_tag(package: &Package, part: &PackagePart) -> Tag {
    write(package, part, 2, &mut Vec::new())
}

/// `declared` has the prefixes of the elements around, each with its namespace.
fn write(
    package: &Package,
    part: &PackagePart,
    depth: usize,
    declared: &mut Vec<(String, String)>,
) -> Tag {
    let outer = declared.len();
    let is_anonymous = part.kind.is_type() && depth > 2;
    let mut attributes = match part.kind {
        PackagePartKind::Import => vec![("namespace", part.name.clone())],
        PackagePartKind::Pattern | PackagePartKind::Enumeration => Vec::new(),
        kind if is_anonymous => vec![("xsi:type", kind.word().to_owned())],
        _ if part.name.is_empty() => Vec::new(),
        _ => vec![("name", part.name.clone())],
    };
    let order = words(&format!("xdto-{}", part.kind.tag()));
    let mut own: Vec<_> = part.attributes.iter().collect();
    own.sort_by_key(|(key, _)| {
        order
            .iter()
            .position(|known| known == key)
            .unwrap_or(order.len())
    });
    for (key, value) in own {
        let written = if key == "memberTypes" {
            let names: Vec<String> = value
                .split(' ')
                .map(|short| package.full_name(short))
                .map(|(namespace, name)| format!("{{{namespace}}}{name}"))
                .collect();
            names.join(" ")
        } else if Package::NAMING_ATTRIBUTES.contains(&&**key) {
            let (namespace, name) = package.full_name(value);
            format!("{}:{name}", prefix_for(namespace, depth, outer, declared))
        } else {
            value.clone()
        };
        attributes.push((key, written));
    }
    let name = if is_anonymous {
        "typeDef"
    } else {
        part.kind.tag()
    };
    let mut tag = match part.kind {
        PackagePartKind::Pattern | PackagePartKind::Enumeration => Tag::leaf(name, &part.name),
        _ => Tag::new(name),
    };
    for (prefix, namespace) in &declared[outer..] {
        tag.set_attribute(format!("xmlns:{prefix}"), namespace);
    }
    for (key, value) in attributes {
        tag.set_attribute(key, value);
    }
    let children: Vec<Tag> = part
        .parts
        .iter()
        .map(|inner| write(package, inner, depth + 1, declared))
        .collect();
    declared.truncate(outer);
    tag.with(children)
}

fn prefix_for(
    namespace: &str,
    depth: usize,
    outer: usize,
    declared: &mut Vec<(String, String)>,
) -> String {
    if namespace == XML_SCHEMA {
        return "xs".to_owned();
    }
    if let Some((prefix, _)) = declared.iter().find(|(_, known)| known == namespace) {
        return prefix.clone();
    }
    let prefix = format!("d{depth}p{}", declared.len() - outer + 1);
    declared.push((prefix.clone(), namespace.to_owned()));
    prefix
}
