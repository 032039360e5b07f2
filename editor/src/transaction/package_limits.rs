//! What 1C refuses in an XDTO package, or silently turns into `xs:anyType`.

use onecarta_indexer::model::{Kind, Node, Package, PackagePart, PackagePartKind, XML_SCHEMA};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use rustc_hash::FxHashMap;

/// The platform has packages of its own under these.
const BUILT_IN: [&str; 3] = [
    "http://v8.1c.ru/8.",
    "http://www.w3.org/",
    "http://schemas.xmlsoap.org/",
];

/// Each top-level part, by its namespace and its name.
type Declared<'p> = FxHashMap<(&'p str, &'p str), (&'p Package, &'p PackagePart)>;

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
    let mut declared = Declared::default();
    for (_, package) in &packages {
        // A type comes after a global property of the same name, and so takes its place.
        declared.extend(
            package
                .parts
                .iter()
                .map(|part| ((&*package.namespace, &*part.name), (package, part))),
        );
    }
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
                && !declared.contains_key(&(namespace, local))
                && is_here(namespace)
            {
                all.push(format!("{} of {name} would name {short}, which its package lacks; add it, or change that type", user.name));
            }
        }
        if packages
            .iter()
            .filter(|(_, other)| other.namespace == package.namespace)
            .count()
            > 1
            && !package.namespace.is_empty()
        {
            all.push(format!("{name} would share its namespace with another package; give Namespace=…, or merge the schema into that one"));
        }
        let mut pending: Vec<&PackagePart> = package.parts.iter().collect();
        while let Some(part) = pending.pop() {
            all.extend(
                fault(package, part, &declared)
                    .map(|fault| format!("{} of {name} would {fault}", part.label())),
            );
            pending.extend(&part.parts);
        }
    }
    Ok(all)
}

fn fault<'p>(
    package: &'p Package,
    part: &'p PackagePart,
    declared: &Declared<'p>,
) -> Option<&'static str> {
    let named = |package: &'p Package, part: &'p PackagePart, key: &str| {
        declared
            .get(&package.full_name(part.attribute(key)?))
            .copied()
    };
    let kind_of = |key: &str| match part.attribute(key)? {
        "xs:anyType" => None,
        name if name.starts_with("xs:") => Some(PackagePartKind::ValueType),
        _ => named(package, part, key).map(|(_, found)| found.kind),
    };
    let bases = std::iter::successors(named(package, part, "base"), |(package, base)| {
        named(package, base, "base")
    });
    let bound = |key: &str| {
        part.attribute(key)
            .and_then(|bound| bound.parse::<i64>().ok())
            .unwrap_or(1)
    };
    if part.attribute("fixed") == Some("true") && part.attribute("default").is_none() {
        Some("be fixed, and have no value; give it Default=…")
    } else if bases
        .take(declared.len())
        .any(|(_, base)| std::ptr::eq(base, part))
    {
        Some("extend itself; give it another Base")
    } else if kind_of("base").is_some_and(|kind| kind.is_type() && kind != part.kind) {
        Some(
            "have a base of the other sort; an object type extends an object type, and a value type a value type",
        )
    } else if part.attribute("form").is_some_and(|form| form != "Element")
        && kind_of("type") == Some(PackagePartKind::ObjectType)
    {
        Some(
            "be an attribute or a text that holds an object; give it a value type, or Form=Element",
        )
    } else if (0..bound("lowerBound")).contains(&bound("upperBound")) {
        Some("have its lower bound above its upper; change one")
    } else {
        None
    }
}
