//! What 1C refuses in an XDTO package, or silently turns into `xs:anyType`.

use onecarta_indexer::model::{Kind, Node, Package, PackagePart, PackagePartKind, XML_SCHEMA};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use rustc_hash::FxHashSet;

/// The platform has packages of its own under these.
const BUILT_IN: [&str; 3] = [
    "http://v8.1c.ru/8.",
    "http://www.w3.org/",
    "http://schemas.xmlsoap.org/",
];

/// Those of all packages, since a change to one may leave another without its types.
pub fn breaches(snapshot: &Snapshot) -> Result<Vec<String>> {
    let mut packages: Vec<(&Node, Package)> = Vec::new();
    let mut is_any_unread = false;
    for name in snapshot.names(Kind::XDTOPackage) {
        if let Some((id, node)) = snapshot.find(Kind::XDTOPackage.tag(), &name)? {
            match snapshot.bodies::<Package>(id, node)?.pop() {
                Some((_, package)) => packages.push((node, package)),
                None => is_any_unread = true,
            }
        }
    }
    let declared: FxHashSet<(&str, &str)> = packages
        .iter()
        .flat_map(|(_, package)| {
            package
                .parts
                .iter()
                .map(|part| (&*package.namespace, &*part.name))
        })
        .collect();
    let is_here = |namespace: &str| {
        packages
            .iter()
            .any(|(_, package)| package.namespace == namespace)
    };
    let mut all = Vec::new();
    for (node, package) in &packages {
        let name = &node.full_name;
        for import in package
            .parts
            .iter()
            .filter(|part| part.kind == PackagePartKind::Import && !is_any_unread)
        {
            if !is_here(&import.name)
                && !BUILT_IN.iter().any(|start| import.name.starts_with(start))
            {
                all.push(format!("{name} would import {}, which no package has; add that package in the same `edit apply`", import.name));
            }
        }
        for (user, short) in package.references() {
            let (namespace, local) = package.full_name(short);
            if namespace != XML_SCHEMA
                && !declared.contains(&(namespace, local))
                && is_here(namespace)
            {
                all.push(format!("{} of {name} would name {short}, which its package lacks; add it, or change that type", user.name));
            }
        }
        let mut pending: Vec<&PackagePart> = package.parts.iter().collect();
        while let Some(part) = pending.pop() {
            if part.attribute("fixed") == Some("true") && part.attribute("default").is_none() {
                all.push(format!(
                    "{} of {name} would be fixed, and have no value; give it Default=…",
                    part.name
                ));
            }
            pending.extend(&part.parts);
        }
    }
    Ok(all)
}
