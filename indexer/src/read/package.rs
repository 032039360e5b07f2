//! An XDTO package's file, which both formats share.

use super::xml::{Result, Tag, Xml};
use crate::model::{Package, PackagePart, PackagePartKind};

struct Scope {
    own: String,
    /// Each prefix with its namespace, the innermost last.
    declared: Vec<(String, String)>,
}

pub fn package<'a>(xml: &mut Xml<'a>, root: &Tag<'a>) -> Result<Package> {
    let mut scope = Scope {
        own: root.owned_attribute("targetNamespace"),
        declared: Vec::new(),
    };
    let mut read = part(xml, root, PackagePartKind::ObjectType, &mut scope)?;
    read.attributes.retain(|(key, _)| key != "targetNamespace");
    Ok(Package {
        namespace: scope.own,
        attributes: read.attributes,
        parts: read.parts,
        file: String::new(),
    })
}

fn part<'a>(
    xml: &mut Xml<'a>,
    tag: &Tag<'a>,
    kind: PackagePartKind,
    scope: &mut Scope,
) -> Result<PackagePart> {
    let outer = scope.declared.len();
    let mut read = PackagePart::new(kind, "");
    for (key, value) in tag.attributes() {
        match key {
            "name" | "namespace" => read.name = value.into_owned(),
            "xsi:type" if kind.is_type() => {}
            _ => match key.strip_prefix("xmlns") {
                Some(prefix) => scope.declared.push((
                    prefix.trim_start_matches(':').to_owned(),
                    value.into_owned(),
                )),
                None => read.attributes.push((key.to_owned(), value.into_owned())),
            },
        }
    }
    for (key, value) in &mut read.attributes {
        if Package::NAMING_ATTRIBUTES.contains(&&**key) && !value.starts_with("xs:")
            || key == "memberTypes"
        {
            let names: Vec<String> = value
                .split_ascii_whitespace()
                .map(|name| scope.short_name(name))
                .collect();
            *value = names.join(" ");
        }
    }
    if matches!(
        kind,
        PackagePartKind::Pattern | PackagePartKind::Enumeration
    ) {
        read.name = xml.text(tag)?.into_owned();
    } else {
        while let Some(child) = xml.child(tag)? {
            if let Some(kind) = kind_of(&child) {
                read.parts.push(part(xml, &child, kind, scope)?);
            }
        }
    }
    scope.declared.truncate(outer);
    Ok(read)
}

fn kind_of(tag: &Tag<'_>) -> Option<PackagePartKind> {
    Some(match tag.name() {
        "property" => PackagePartKind::Property,
        "import" => PackagePartKind::Import,
        "objectType" => PackagePartKind::ObjectType,
        "typeDef" if tag.is_typed("ObjectType") => PackagePartKind::ObjectType,
        "valueType" | "typeDef" => PackagePartKind::ValueType,
        "pattern" => PackagePartKind::Pattern,
        "enumeration" => PackagePartKind::Enumeration,
        _ => return None,
    })
}

impl Scope {
    fn short_name(&self, written: &str) -> String {
        if let Some((namespace, name)) = written
            .strip_prefix('{')
            .and_then(|rest| rest.rsplit_once('}'))
        {
            return Package::short_name(&self.own, namespace, name);
        }
        let (prefix, name) = written.split_once(':').unwrap_or(("", written));
        match self.declared.iter().rfind(|(known, _)| known == prefix) {
            Some((_, namespace)) => Package::short_name(&self.own, namespace, name),
            None => written.to_owned(),
        }
    }
}
