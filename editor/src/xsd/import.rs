//! An XML Schema as a package.

use onecarta_indexer::model::{Package, PackagePart, PackagePartKind as Kind, XML_SCHEMA};
use onecarta_query::Result;
use rustc_hash::FxHashSet;

use super::words::{CONTENT, FACETS, is_xml_name};
use crate::error::invalid;
use crate::xml::{Document, Element, Malformed};

/// Groups are written out where they are used, so a small schema could ask for any number.
const MOST_PARTS: usize = 1_000_000;
const MOST_NESTED_GROUPS: usize = 32;

pub struct Imported {
    pub package: Package,
    /// What the package says otherwise than the schema, or not at all.
    pub lost: Vec<String>,
}

/// How often a particle may be there. `None` is without a limit.
#[derive(Clone, Copy, PartialEq)]
struct Occurs {
    least: u32,
    most: Option<u32>,
}

const ONCE: Occurs = Occurs {
    least: 1,
    most: Some(1),
};

impl Occurs {
    fn of(particle: Element<'_>) -> Occurs {
        let count = |key: &str| {
            particle
                .attribute(key)
                .map_or(Some(1), |value| value.raw.trim().parse().ok())
        };
        Occurs {
            least: count("minOccurs").unwrap_or(1),
            most: count("maxOccurs"),
        }
    }

    fn within(self, outer: Occurs) -> Occurs {
        let most = self
            .most
            .zip(outer.most)
            .map(|(own, outer)| own.saturating_mul(outer));
        Occurs {
            least: self.least.saturating_mul(outer.least),
            most,
        }
    }
}

pub fn import(text: &str) -> Result<Imported> {
    let document = Document::parse(text).map_err(|Malformed { line, cause }| {
        invalid(format!("line {line} of the XSD is not sound XML: {cause}"))
    })?;
    let root = document.root();
    if !root.is("schema") || namespace_of(root, root.full_name()) != XML_SCHEMA {
        return Err(invalid(format!(
            "the root element is <{}>, and an XSD has <xs:schema>; give the schema itself",
            root.full_name()
        )));
    }
    let mut reader = Reader {
        root,
        own: value(root, "targetNamespace"),
        lost: Vec::new(),
        place: String::new(),
        groups: Vec::new(),
        parts: 0,
    };
    let mut package = Package {
        namespace: reader.own.clone(),
        ..Package::default()
    };
    if value(root, "elementFormDefault") != "qualified" {
        package
            .attributes
            .push(("elementFormQualified".to_owned(), "false".to_owned()));
    }
    if value(root, "attributeFormDefault") == "qualified" {
        package
            .attributes
            .push(("attributeFormQualified".to_owned(), "true".to_owned()));
    }
    for child in root.children() {
        reader.place = value(child, "name");
        match child.name() {
            "import" => package
                .parts
                .push(PackagePart::new(Kind::Import, &value(child, "namespace"))),
            "element" | "attribute" => package.parts.push(reader.property(child, ONCE)?),
            "simpleType" => package.parts.push(reader.value_type(child)?),
            "complexType" => package.parts.push(reader.object_type(child)?),
            "include" | "redefine" | "override" => reader.lose(&format!(
                "{} is not read; merge that file too",
                value(child, "schemaLocation")
            )),
            _ => {}
        }
    }
    package.parts.sort_by_key(|part| part.kind);
    reader.place.clear();
    if root.descendants().any(|one| one.is("annotation")) {
        reader.lose("annotations are left out");
    }
    if package.namespace.is_empty() {
        reader.lose("it has no target namespace, and a package needs one; give Namespace=…");
    }
    Ok(Imported {
        package,
        lost: reader.lost,
    })
}

/// An element and an attribute may share a name, and two names may be one word once cleaned.
fn make_names_unique(properties: &mut [PackagePart]) {
    let mut taken = FxHashSet::default();
    for property in properties
        .iter_mut()
        .filter(|property| !property.name.is_empty())
    {
        let wanted = property.name.clone();
        let mut number = 1;
        while !taken.insert(property.name.to_lowercase()) {
            number += 1;
            property.name = format!("{wanted}{number}");
        }
        if number > 1 && property.attribute("localName").is_none() {
            property.set_attribute("localName", &wanted);
        }
    }
}

fn value(element: Element<'_>, key: &str) -> String {
    element
        .attribute(key)
        .map(|value| value.text().into_owned())
        .unwrap_or_default()
}

fn is_set(element: Element<'_>, key: &str) -> bool {
    ["true", "1"].contains(&value(element, key).trim())
}

fn namespace_of(element: Element<'_>, name: &str) -> String {
    let key = name
        .split_once(':')
        .map_or("xmlns".to_owned(), |(prefix, _)| format!("xmlns:{prefix}"));
    if key == "xmlns:xml" {
        return "http://www.w3.org/XML/1998/namespace".to_owned();
    }
    let declaring = [element]
        .into_iter()
        .chain(element.ancestors())
        .find(|one| one.attribute(&key).is_some());
    declaring.map(|one| value(one, &key)).unwrap_or_default()
}

struct Reader<'d> {
    root: Element<'d>,
    own: String,
    lost: Vec<String>,
    /// The name of the top-level part that is being read.
    place: String,
    /// Those that are being written out.
    groups: Vec<String>,
    parts: usize,
}

impl<'d> Reader<'d> {
    fn lose(&mut self, what: &str) {
        let place = if self.place.is_empty() {
            "the XSD"
        } else {
            &self.place
        };
        let line = format!("{place}: {what}");
        if !self.lost.contains(&line) {
            self.lost.push(line);
        }
    }

    fn copy_names(&self, element: Element<'_>, key: &str, part: &mut PackagePart) {
        let short = |name: &str| {
            Package::short_name(
                &self.own,
                &namespace_of(element, name),
                name.rsplit(':').next().unwrap_or_default(),
            )
        };
        let names: Vec<String> = value(element, key).split_whitespace().map(short).collect();
        if !names.is_empty() {
            part.set_attribute(key, &names.join(" "));
        }
    }

    fn named(&mut self, kind: Kind, element: Element<'_>) -> Result<PackagePart> {
        let name = value(element, "name");
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return Err(invalid(format!(
                "the XSD makes more than {MOST_PARTS} types and properties; split it"
            )));
        }
        if !name.is_empty() && !is_xml_name(&name) {
            return Err(invalid(format!(
                "the XSD has the name \"{name}\", which XML does not allow; mend it"
            )));
        }
        Ok(PackagePart::new(kind, &name))
    }

    fn property(&mut self, element: Element<'d>, around: Occurs) -> Result<PackagePart> {
        let mut part = self.named(Kind::Property, element)?;
        // Code reaches a property by its name, which must therefore be a word.
        if part.name.contains(['-', '.']) {
            part.set_attribute("localName", &part.name.clone());
            part.name = part.name.replace(['-', '.'], "_");
        }
        self.copy_names(element, "ref", &mut part);
        self.copy_names(element, "type", &mut part);
        let mut occurs = Occurs::of(element).within(around);
        if element.is("attribute") {
            part.set_attribute("form", "Attribute");
            occurs.least = u32::from(
                value(element, "use") == "required" || element.parent() == Some(self.root),
            );
        }
        if occurs.least != 1 {
            part.set_attribute("lowerBound", &occurs.least.to_string());
        }
        if occurs.most != Some(1) {
            part.set_attribute(
                "upperBound",
                &occurs.most.map_or("-1".to_owned(), |most| most.to_string()),
            );
        }
        if is_set(element, "nillable") {
            part.set_attribute("nillable", "true");
        }
        if let Some(usual) = element.attribute("fixed").or(element.attribute("default")) {
            part.set_attribute("default", &usual.text());
            part.attributes.extend(
                element
                    .attribute("fixed")
                    .map(|_| ("fixed".to_owned(), "true".to_owned())),
            );
        }
        if let Some(form) = element.attribute("form") {
            part.set_attribute("qualified", &(form.raw == "qualified").to_string());
        }
        if element.attribute("substitutionGroup").is_some() || is_set(element, "abstract") {
            self.lose("a package has no substitution groups or abstract elements");
        }
        for child in element.children() {
            match child.name() {
                "simpleType" => part.parts.push(self.value_type(child)?),
                "complexType" => part.parts.push(self.object_type(child)?),
                "annotation" => {}
                other => self.lose(&format!("a package has no xs:{other}")),
            }
        }
        Ok(part)
    }

    fn value_type(&mut self, element: Element<'d>) -> Result<PackagePart> {
        let mut part = self.named(Kind::ValueType, element)?;
        for way in element.children().filter(|child| !child.is("annotation")) {
            match way.name() {
                "list" => part.set_attribute("variety", "List"),
                "union" => part.set_attribute("variety", "Union"),
                _ => {}
            }
            for key in ["base", "itemType", "memberTypes"] {
                self.copy_names(way, key, &mut part);
            }
            self.facets(way, &mut part)?;
        }
        Ok(part)
    }

    fn facets(&mut self, restriction: Element<'d>, part: &mut PackagePart) -> Result<()> {
        for child in restriction.children() {
            let text = value(child, "value");
            match child.name() {
                "simpleType" => part.parts.push(self.value_type(child)?),
                "pattern" => part.parts.push(PackagePart::new(Kind::Pattern, &text)),
                "enumeration" => part.parts.push(PackagePart::new(Kind::Enumeration, &text)),
                name if FACETS.contains(&name) => part.set_attribute(name, &text),
                "annotation" | "attribute" | "attributeGroup" | "anyAttribute" => {}
                other => self.lose(&format!("a package has no xs:{other}")),
            }
        }
        part.parts.sort_by_key(|inner| inner.kind);
        Ok(())
    }

    /// The platform puts attributes before elements.
    fn object_type(&mut self, element: Element<'d>) -> Result<PackagePart> {
        let mut part = self.complex_type(element)?;
        part.parts
            .sort_by_key(|property| property.attribute("form") != Some("Attribute"));
        make_names_unique(&mut part.parts);
        Ok(part)
    }

    fn complex_type(&mut self, element: Element<'d>) -> Result<PackagePart> {
        let mut part = self.named(Kind::ObjectType, element)?;
        let content = element
            .child("complexContent")
            .or(element.child("simpleContent"));
        for key in ["abstract", "mixed"] {
            if is_set(element, key) || content.is_some_and(|content| is_set(content, key)) {
                part.set_attribute(key, "true");
            }
        }
        let derivation =
            content.and_then(|content| content.child("extension").or(content.child("restriction")));
        let Some(derivation) = derivation else {
            self.members(element, ONCE, true, &mut part)?;
            return Ok(part);
        };
        self.copy_names(derivation, "base", &mut part);
        let base = part.attribute("base").unwrap_or_default().to_owned();
        let is_complex = self
            .root
            .children_called("complexType")
            .any(|one| value(one, "name") == base);
        if derivation.is("restriction") && base != "xs:anyType" {
            self.lose("a package cannot narrow an object type, so this one has only its own properties and no base");
        }
        if derivation.is("restriction") || element.child("simpleContent").is_some() && !is_complex {
            part.attributes.retain(|(key, _)| key != "base");
        }
        self.members(derivation, ONCE, true, &mut part)?;
        if element.child("simpleContent").is_some() && part.attribute("base").is_none() {
            let mut text = PackagePart::new(Kind::Property, CONTENT);
            text.set_attribute("type", if is_complex { "xs:string" } else { &base });
            text.set_attribute("form", "Text");
            part.parts.push(text);
        }
        Ok(part)
    }

    /// `is_outermost` holds until a sequence or a choice has been entered.
    fn members(
        &mut self,
        holder: Element<'d>,
        around: Occurs,
        is_outermost: bool,
        part: &mut PackagePart,
    ) -> Result<()> {
        for child in holder.children() {
            let occurs = Occurs::of(child).within(around);
            match child.name() {
                "attribute" if value(child, "use") == "prohibited" => {}
                "attribute" => part.parts.push(self.property(child, ONCE)?),
                "element" => part.parts.push(self.property(child, around)?),
                "any" | "anyAttribute" => {
                    part.set_attribute("open", "true");
                    let is_free = ["", "##any"].contains(&&*value(child, "namespace"));
                    let has_both = holder
                        .ancestors()
                        .find(|one| one.is("complexType"))
                        .unwrap_or(holder)
                        .descendants()
                        .filter(|one| one.name().starts_with("any"))
                        .count()
                        > 1;
                    if !is_free || !has_both {
                        self.lose(
                            "an open type takes any elements and any attributes, of any namespace",
                        );
                    }
                }
                "choice"
                    if is_outermost
                        && occurs == ONCE
                        && child
                            .children()
                            .all(|one| one.is("element") || one.is("annotation")) =>
                {
                    part.set_attribute("ordered", "false");
                    self.members(child, ONCE, false, part)?;
                }
                "choice" => {
                    self.lose("a nested or repeated choice becomes optional properties");
                    self.members(child, Occurs { least: 0, ..occurs }, false, part)?;
                }
                "sequence" | "all" => {
                    if child.is("all") {
                        self.lose("xs:all becomes a sequence, whose order is fixed");
                    } else if Occurs::of(child) != ONCE
                        && child.children().filter(|one| !one.is("annotation")).count() > 1
                    {
                        self.lose(
                            "the bounds of a sequence become those of each of its properties",
                        );
                    }
                    self.members(child, occurs, false, part)?;
                }
                "group" | "attributeGroup" => self.group(child, occurs, is_outermost, part)?,
                "assert" | "openContent" => {
                    self.lose(&format!("a package has no xs:{}", child.name()))
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn group(
        &mut self,
        reference: Element<'d>,
        occurs: Occurs,
        is_outermost: bool,
        part: &mut PackagePart,
    ) -> Result<()> {
        let written = value(reference, "ref");
        let name = written.rsplit(':').next().unwrap_or_default().to_owned();
        let found = self
            .root
            .children_called(reference.name())
            .find(|group| value(*group, "name") == name);
        let can_follow = namespace_of(reference, &written) == self.own
            && !self.groups.contains(&name)
            && self.groups.len() < MOST_NESTED_GROUPS;
        let Some(group) = found.filter(|_| can_follow) else {
            self.lose(&format!(
                "the group {written} is in another file, or holds itself, and is left out"
            ));
            return Ok(());
        };
        self.named(Kind::Property, group)?;
        self.groups.push(name);
        self.members(group, occurs, is_outermost, part)?;
        self.groups.pop();
        Ok(())
    }
}
