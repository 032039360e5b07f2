//! An XDTO package: its types, with their properties.

use serde::{Deserialize, Serialize};

use super::letters::is_either;

pub const XML_SCHEMA: &str = "http://www.w3.org/2001/XMLSchema";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Package {
    pub namespace: String,
    /// `elementFormQualified` and `attributeFormQualified`, where the file has them.
    pub attributes: Vec<(String, String)>,
    pub parts: Vec<PackagePart>,
    pub file: String,
}

/// A package has the first four in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PackagePartKind {
    Import,
    #[default]
    Property,
    ValueType,
    ObjectType,
    Pattern,
    Enumeration,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PackagePart {
    pub kind: PackagePartKind,
    /// An import's namespace, a pattern's or a value's text. Empty for an anonymous type.
    pub name: String,
    /// As the file has them, except that a type is `xs:string`, `Own` or `{namespace}Other`.
    pub attributes: Vec<(String, String)>,
    pub parts: Vec<PackagePart>,
}

impl PackagePartKind {
    /// Those that a long name may have.
    pub const NAMED: [PackagePartKind; 4] = [
        Self::Import,
        Self::Property,
        Self::ValueType,
        Self::ObjectType,
    ];

    pub fn named(word: &str) -> Option<PackagePartKind> {
        let russian = ["Импорт", "Свойство", "ТипЗначения", "ТипОбъекта"];
        let found = Self::NAMED
            .into_iter()
            .zip(russian)
            .find(|(kind, russian)| is_either(word, russian, kind.word()));
        found.map(|(kind, _)| kind)
    }

    pub fn word(self) -> &'static str {
        [
            "Import",
            "Property",
            "ValueType",
            "ObjectType",
            "Pattern",
            "Enumeration",
        ][self as usize]
    }

    /// The file's.
    pub fn tag(self) -> &'static str {
        [
            "import",
            "property",
            "valueType",
            "objectType",
            "pattern",
            "enumeration",
        ][self as usize]
    }

    pub fn is_type(self) -> bool {
        matches!(self, Self::ValueType | Self::ObjectType)
    }
}

impl Package {
    /// The attributes whose values name types, or a global property.
    pub const NAMING_ATTRIBUTES: [&str; 6] =
        ["type", "base", "itemType", "memberTypes", "ref", "xsi:type"];

    /// As a package of the namespace `own` has it in `attributes`.
    pub fn short_name(own: &str, namespace: &str, name: &str) -> String {
        match namespace {
            XML_SCHEMA => format!("xs:{name}"),
            _ if namespace == own => name.to_owned(),
            _ => format!("{{{namespace}}}{name}"),
        }
    }

    /// The namespace and the name that a short name stands for.
    pub fn full_name<'a>(&'a self, short: &'a str) -> (&'a str, &'a str) {
        let foreign = short
            .strip_prefix('{')
            .and_then(|rest| rest.rsplit_once('}'));
        let built_in = short.strip_prefix("xs:").map(|name| (XML_SCHEMA, name));
        foreign.or(built_in).unwrap_or((&self.namespace, short))
    }

    /// Every name of a type or of a global property that its parts have, with the part at the top.
    pub fn references(&self) -> Vec<(&PackagePart, &str)> {
        let mut all = Vec::new();
        for top in &self.parts {
            let mut pending = vec![top];
            while let Some(part) = pending.pop() {
                let naming = part
                    .attributes
                    .iter()
                    .filter(|(key, _)| Package::NAMING_ATTRIBUTES.contains(&&**key));
                all.extend(
                    naming
                        .flat_map(|(_, names)| names.split(' '))
                        .map(|name| (top, name)),
                );
                pending.extend(&part.parts);
            }
        }
        all
    }
}

impl PackagePart {
    pub fn new(kind: PackagePartKind, name: &str) -> PackagePart {
        PackagePart {
            kind,
            name: name.to_owned(),
            ..PackagePart::default()
        }
    }

    pub fn attribute(&self, key: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(known, _)| known == key)
            .map(|(_, value)| &**value)
    }

    pub fn set_attribute(&mut self, key: &str, value: &str) {
        match self.attributes.iter_mut().find(|(known, _)| known == key) {
            Some((_, old)) => value.clone_into(old),
            None => self.attributes.push((key.to_owned(), value.to_owned())),
        }
    }

    /// Those that say more than their absence would. Real packages sometimes spell defaults out.
    pub fn telling_attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = self
            .attributes
            .iter()
            .map(|(key, value)| (&**key, &**value));
        all.filter(|pair| {
            !matches!(
                pair,
                ("lowerBound" | "upperBound", "1")
                    | (
                        "nillable" | "fixed" | "open" | "abstract" | "mixed" | "sequenced",
                        "false"
                    )
                    | ("ordered", "true")
                    | ("form", "Element")
                    | ("variety", "Atomic")
                    | ("xsi:type", _)
            )
        })
    }

    /// Its name, or for a property that only refers to a global one, that one's.
    pub fn label(&self) -> &str {
        self.attribute("ref")
            .filter(|_| self.name.is_empty())
            .unwrap_or(&self.name)
    }

    /// The type that a property declares in place.
    pub fn own_type(&self) -> Option<&PackagePart> {
        self.parts
            .iter()
            .find(|part| self.kind == PackagePartKind::Property && part.kind.is_type())
    }

    /// Its parts of this kind, or those of the type that it declares in place.
    pub fn parts_of(&self, kind: PackagePartKind) -> impl Iterator<Item = &PackagePart> {
        self.own_type()
            .unwrap_or(self)
            .parts
            .iter()
            .filter(move |part| part.kind == kind)
    }
}
