//! A package as an XML Schema.

use onecarta_indexer::model::{
    Kind as ObjectKind, Package, PackagePart, PackagePartKind as Kind, XML_SCHEMA,
};
use onecarta_indexer::store::Snapshot;
use onecarta_query::lookup::reach;
use onecarta_query::{Answer, Code, Failure, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::words::FACETS;
use crate::error::invalid;
use crate::xml::{Style, Tag, Tool};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Exported {
    pub name: String,
    pub namespace: String,
    /// What the schema cannot say of the package.
    pub lost: Vec<String>,
    pub text: String,
}

pub fn export(snapshot: &Snapshot, name: &str) -> Result<Answer<Exported>> {
    Answer::of(snapshot, || {
        let found = reach(snapshot, name, |node| node.kind == ObjectKind::XDTOPackage)?.found;
        let name = found.node.full_name.clone();
        if found.node.kind != ObjectKind::XDTOPackage {
            return Err(invalid(format!(
                "{name} is not an XDTO package; `onecarta list XDTOPackage` lists them"
            )));
        }
        let Some((_, package)) = snapshot.bodies::<Package>(found.id, found.node)?.pop() else {
            let message = format!(
                "the snapshot lacks the content of {name}; index the sources again, and see `onecarta check {name}`"
            );
            return Err(Failure::new(Code::NotFound, message));
        };
        let (text, lost) = schema_of(&package);
        Ok(Exported {
            name,
            lost,
            namespace: package.namespace,
            text,
        })
    })
}

/// Its text, and what that cannot say.
pub fn schema_of(package: &Package) -> (String, Vec<String>) {
    let mut writer = Writer {
        package,
        namespaces: Vec::new(),
        lost: Vec::new(),
        place: "",
    };
    let text = Style::of(Tool::Platform, "\n").document(&writer.schema()) + "\n";
    (text, writer.lost)
}

struct Writer<'p> {
    package: &'p Package,
    /// The others that it has named, in the order of their prefixes.
    namespaces: Vec<&'p str>,
    lost: Vec<String>,
    /// The name of the top-level part that is being written.
    place: &'p str,
}

fn is_true(part: &PackagePart, key: &str) -> bool {
    part.attribute(key) == Some("true")
}

fn form_of(property: &PackagePart) -> &str {
    property.attribute("form").unwrap_or("Element")
}

fn wildcard(tag: &str, namespace: &str) -> Tag {
    Tag::new(tag)
        .attribute("namespace", namespace)
        .attribute("processContents", "lax")
}

fn with_if(tag: Tag, key: &str, value: Option<&str>) -> Tag {
    value
        .into_iter()
        .fold(tag, |tag, value| tag.attribute(key, value))
}

impl<'p> Writer<'p> {
    fn lose(&mut self, what: &str) {
        let line = format!("{}: {what}", self.place);
        if !self.lost.contains(&line) {
            self.lost.push(line);
        }
    }

    fn schema(&mut self) -> Tag {
        let package = self.package;
        let mut children = Vec::new();
        for part in &package.parts {
            self.place = &part.name;
            children.push(match part.kind {
                Kind::Import => Tag::new("xs:import").attribute("namespace", &part.name),
                Kind::Property => self.property(part, true),
                _ => self.any_type(part),
            });
        }
        let has = |key: &str, value: &str| {
            package
                .attributes
                .iter()
                .any(|pair| (&*pair.0, &*pair.1) == (key, value))
        };
        let word = |is_qualified: bool| {
            if is_qualified {
                "qualified"
            } else {
                "unqualified"
            }
        };
        let mut root = Tag::holding("xs:schema", children)
            .attribute("xmlns:xs", XML_SCHEMA)
            .attribute("xmlns:tns", &package.namespace);
        for (number, namespace) in (1..).zip(&self.namespaces) {
            root.set_attribute(format!("xmlns:ns{number}"), namespace);
        }
        root.attribute("targetNamespace", &package.namespace)
            .attribute(
                "elementFormDefault",
                word(!has("elementFormQualified", "false")),
            )
            .attribute(
                "attributeFormDefault",
                word(has("attributeFormQualified", "true")),
            )
    }

    /// Copies an attribute that names types.
    fn naming(&mut self, tag: Tag, key: &str, names: Option<&'p str>) -> Tag {
        let Some(names) = names else { return tag };
        let mut written = Vec::new();
        for (namespace, name) in names.split(' ').map(|short| self.package.full_name(short)) {
            written.push(match namespace {
                XML_SCHEMA => format!("xs:{name}"),
                "http://www.w3.org/XML/1998/namespace" => format!("xml:{name}"),
                _ if namespace == self.package.namespace => format!("tns:{name}"),
                _ => {
                    if !self.namespaces.contains(&namespace) {
                        self.namespaces.push(namespace);
                    }
                    format!(
                        "ns{}:{name}",
                        1 + self
                            .namespaces
                            .iter()
                            .take_while(|known| **known != namespace)
                            .count()
                    )
                }
            });
        }
        tag.attribute(key, written.join(" "))
    }

    fn any_type(&mut self, part: &'p PackagePart) -> Tag {
        let name = Some(&*part.name).filter(|name| !name.is_empty());
        if part.kind == Kind::ValueType {
            return with_if(
                Tag::holding("xs:simpleType", [self.derivation(part)]),
                "name",
                name,
            );
        }
        let mut tag = with_if(
            Tag::holding("xs:complexType", self.object_content(part)),
            "name",
            name,
        );
        for key in ["abstract", "mixed"]
            .into_iter()
            .filter(|key| is_true(part, key))
        {
            tag.set_attribute(key, true);
        }
        tag
    }

    fn derivation(&mut self, part: &'p PackagePart) -> Tag {
        let inner: Vec<Tag> = part
            .parts_of(Kind::ValueType)
            .map(|own| self.any_type(own))
            .collect();
        let mut facets = Vec::new();
        for facet in FACETS {
            facets.extend(
                part.attribute(facet)
                    .map(|value| Tag::new(format!("xs:{facet}")).attribute("value", value)),
            );
        }
        for listed in part
            .parts_of(Kind::Pattern)
            .chain(part.parts_of(Kind::Enumeration))
        {
            facets.push(
                Tag::new(format!("xs:{}", listed.kind.tag())).attribute("value", &listed.name),
            );
        }
        let combined = match part
            .attribute("variety")
            .filter(|_| part.attribute("base").is_none())
        {
            Some("List") => self.naming(
                Tag::holding("xs:list", inner),
                "itemType",
                part.attribute("itemType"),
            ),
            Some("Union") => self.naming(
                Tag::holding("xs:union", inner),
                "memberTypes",
                part.attribute("memberTypes"),
            ),
            _ => {
                let base = part
                    .attribute("base")
                    .or(inner.is_empty().then_some("xs:string"));
                return self.naming(
                    Tag::holding("xs:restriction", inner).with(facets),
                    "base",
                    base,
                );
            }
        };
        if facets.is_empty() {
            return combined;
        }
        Tag::holding(
            "xs:restriction",
            [Tag::holding("xs:simpleType", [combined])],
        )
        .with(facets)
    }

    fn object_content(&mut self, part: &'p PackagePart) -> Vec<Tag> {
        let of_form = |form: &'static str| {
            part.parts
                .iter()
                .filter(move |property| form_of(property) == form)
        };
        let forms: Vec<&str> = part.parts.iter().map(form_of).collect();
        if forms.chunk_by(|left, right| left == right).count() > 2 {
            self.lose("a schema has all attributes after the elements, so their order changes");
        }
        let is_choice = part.attribute("ordered") == Some("false");
        let is_open = is_true(part, "open");
        if is_true(part, "sequenced") && !is_choice && !is_open && !is_true(part, "mixed") {
            self.lose("a schema has no word for `sequenced`");
        }
        let mut elements: Vec<Tag> = of_form("Element")
            .map(|property| self.property(property, false))
            .collect();
        let mut attributes: Vec<Tag> = of_form("Attribute")
            .map(|property| self.property(property, false))
            .collect();
        if is_open {
            elements.extend(self.any_element(part, is_choice));
            attributes.push(wildcard("xs:anyAttribute", "##any"));
        }
        if let Some(text) = of_form("Text").next() {
            if text.own_type().is_some() {
                self.lose("the facets of a text need a named type in a schema, and are left out");
            }
            let base = text
                .attribute("type")
                .or(text.own_type().and_then(|own| own.attribute("base")));
            let extension = self.naming(
                Tag::holding("xs:extension", attributes),
                "base",
                base.or(Some("xs:string")),
            );
            return vec![Tag::holding("xs:simpleContent", [extension])];
        }
        let particle = Tag::holding(
            if is_choice {
                "xs:choice"
            } else {
                "xs:sequence"
            },
            elements,
        )
        .unless_empty();
        let members: Vec<Tag> = particle.into_iter().chain(attributes).collect();
        let Some(base) = part.attribute("base") else {
            return members;
        };
        let content = if self.has_text(base) {
            "xs:simpleContent"
        } else {
            "xs:complexContent"
        };
        vec![Tag::holding(
            content,
            [self.naming(Tag::holding("xs:extension", members), "base", Some(base))],
        )]
    }

    /// A validator refuses a schema in which one element could match both a property and this.
    fn any_element(&mut self, part: &'p PackagePart, is_choice: bool) -> Option<Tag> {
        if self
            .bases(part.attribute("base").unwrap_or_default())
            .any(|base| is_true(base, "open"))
        {
            return None;
        }
        let last = part
            .parts
            .iter()
            .rfind(|property| form_of(property) == "Element");
        let may_end_otherwise = |last: &PackagePart| {
            last.telling_attributes()
                .any(|(key, _)| key.ends_with("Bound"))
        };
        let is_extended = self
            .package
            .parts
            .iter()
            .any(|other| other.attribute("base") == Some(&part.name));
        let is_ambiguous = is_choice
            || is_extended
            || last.map_or(part.attribute("base").is_some(), may_end_otherwise);
        let line = "in the schema, most open types take more elements only from some namespaces"
            .to_owned();
        if is_ambiguous && !self.lost.contains(&line) {
            self.lost.push(line);
        }
        let namespace = match part.attribute("base") {
            _ if !is_ambiguous => "##any",
            // Its elements are of another namespace themselves.
            Some(base) if base.starts_with('{') => "##local",
            _ => "##other",
        };
        let any = wildcard("xs:any", namespace);
        Some(
            any.attribute("minOccurs", 0)
                .attribute("maxOccurs", "unbounded"),
        )
    }

    /// The type of this name and those that it extends, as far as they are in this package.
    fn bases(&self, name: &str) -> impl Iterator<Item = &'p PackagePart> + use<'p> {
        let parts = &self.package.parts;
        let named = |name: &str| {
            parts
                .iter()
                .find(|part| part.kind == Kind::ObjectType && part.name == name)
        };
        std::iter::successors(named(name), move |part| named(part.attribute("base")?))
            .take(parts.len())
    }

    /// Whether the type has a text in place of elements.
    fn has_text(&self, name: &str) -> bool {
        self.bases(name)
            .flat_map(|part| &part.parts)
            .any(|property| form_of(property) == "Text")
    }

    fn property(&mut self, part: &'p PackagePart, is_global: bool) -> Tag {
        let is_attribute = form_of(part) == "Attribute";
        let own = part.own_type().map(|own| self.any_type(own));
        let mut tag = Tag::holding(
            if is_attribute {
                "xs:attribute"
            } else {
                "xs:element"
            },
            own,
        );
        let name = part.attribute("localName").unwrap_or(&part.name);
        tag = with_if(tag, "name", part.attribute("ref").is_none().then_some(name));
        tag = self.naming(tag, "ref", part.attribute("ref"));
        tag = self.naming(tag, "type", part.attribute("type"));
        let bound = |key: &str| {
            part.attribute(key)
                .filter(|bound| *bound != "1" && !is_global)
        };
        if is_attribute {
            tag = with_if(
                tag,
                "use",
                (!is_global && bound("lowerBound").is_none()).then_some("required"),
            );
            if is_true(part, "nillable") || bound("upperBound").is_some() {
                self.lose("a schema's attribute cannot be nillable or repeated");
            }
        } else {
            tag = with_if(tag, "minOccurs", bound("lowerBound"));
            tag = with_if(
                tag,
                "maxOccurs",
                bound("upperBound").map(|most| if most == "-1" { "unbounded" } else { most }),
            );
            tag = with_if(tag, "nillable", is_true(part, "nillable").then_some("true"));
        }
        tag = with_if(
            tag,
            if is_true(part, "fixed") {
                "fixed"
            } else {
                "default"
            },
            part.attribute("default"),
        );
        let form = part.attribute("qualified").map(|flag| {
            if flag == "true" {
                "qualified"
            } else {
                "unqualified"
            }
        });
        with_if(tag, "form", form.filter(|_| !is_global))
    }
}
