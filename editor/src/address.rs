//! Which thing is meant, and where its files are.

use onecarta_indexer::model::name::{pairs, same};
use onecarta_indexer::model::{Kind, Node};
use onecarta_indexer::read::{Format, Place};

use crate::tables::Class;

/// An object, then the members down to a thing. The root is alone in its own. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    steps: Vec<Step>,
    /// An external file need not be named after its object.
    stem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub kind: Kind,
    pub name: String,
}

impl Address {
    pub fn object(kind: Kind, name: &str) -> Address {
        let name = name.to_owned();
        Address {
            steps: vec![Step { kind, name }],
            stem: None,
        }
    }

    /// Of the root or the external file that a new folder holds.
    pub fn of_new_source(kind: Kind, name: &str, format: Format) -> Address {
        let stem = if format == Format::Edt {
            format!("{}/{name}", kind.plural())
        } else {
            name.to_owned()
        };
        Address {
            stem: kind.is_external_file().then_some(stem),
            ..Address::object(kind, name)
        }
    }

    /// From a full name with kind words, in either language.
    pub fn parse(full_name: &str) -> Option<Address> {
        let mut steps = Vec::new();
        for (word, name) in pairs(full_name) {
            let kind = Kind::from_word(word)?;
            steps.push(Step {
                kind,
                name: name.to_owned(),
            });
        }
        (!steps.is_empty()).then_some(Address { steps, stem: None })
    }

    /// Of `node`, which is `object` or is in it.
    pub fn of(object: &Node, node: &Node) -> Address {
        let mut address = Address::parse(&node.full_name)
            .unwrap_or_else(|| Address::object(node.kind, &node.name));
        if object.kind.is_external_file() {
            address.stem = object
                .file
                .as_deref()
                .map(|file| match file.strip_suffix(".xml") {
                    Some(stem) => stem.to_owned(),
                    None => file
                        .rsplit_once('/')
                        .map_or("", |(folder, _)| folder)
                        .to_owned(),
                });
        }
        address
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn kind(&self) -> Kind {
        self.steps[self.steps.len() - 1].kind
    }

    pub fn name(&self) -> &str {
        &self.steps[self.steps.len() - 1].name
    }

    /// The root's children start their own addresses.
    pub fn child(&self, kind: Kind, name: &str) -> Address {
        if self.kind() == Kind::Configuration {
            return Address::object(kind, name);
        }
        let mut child = self.clone();
        child.steps.push(Step {
            kind,
            name: name.to_owned(),
        });
        child
    }

    /// `None` for a top-level object, and for the root.
    pub fn owner(&self) -> Option<Address> {
        (self.steps.len() > 1).then(|| self.first(self.steps.len() - 1))
    }

    pub fn top(&self) -> Address {
        self.first(1)
    }

    fn first(&self, count: usize) -> Address {
        Address {
            steps: self.steps[..count].to_vec(),
            stem: self.stem.clone(),
        }
    }

    pub fn renamed(&self, name: &str) -> Address {
        let mut renamed = self.clone();
        name.clone_into(&mut renamed.steps[self.steps.len() - 1].name);
        renamed
    }

    /// Whether it is `whole`, or is inside it.
    pub fn is_within(&self, whole: &Address) -> bool {
        let is_alike =
            |(own, other): (&Step, &Step)| own.kind == other.kind && same(&own.name, &other.name);
        self.steps.len() >= whole.steps.len() && self.steps.iter().zip(&whole.steps).all(is_alike)
    }

    /// As files refer to it: `Catalog.X.Attribute.Y`.
    pub fn reference(&self) -> String {
        let words: Vec<&str> = self
            .steps
            .iter()
            .flat_map(|step| [step.kind.tag(), &step.name])
            .collect();
        words.join(".")
    }

    /// `X.Y`, as the names of types end.
    pub fn names(&self) -> String {
        let names: Vec<&str> = self.steps.iter().map(|step| step.name.as_str()).collect();
        names.join(".")
    }

    /// `None` for a kind that its owner cannot have, or that the tables lack.
    pub fn class(&self) -> Option<&'static Class> {
        let kinds: Vec<&str> = self.steps.iter().map(|step| step.kind.tag()).collect();
        Class::of_metadata(&kinds.join("."))
    }

    pub fn place(&self, format: Format) -> Place {
        let top = &self.steps[0];
        let mut place = match (&self.stem, top.kind) {
            (Some(stem), _) => Place::at(format, stem.clone()),
            (None, Kind::Configuration) => Place::root(format),
            (None, kind) => Place::object(format, kind, &top.name),
        };
        for step in &self.steps[1..] {
            place = place.child(step.kind, &step.name);
        }
        place
    }

    /// Whether its owner only lists it.
    pub fn has_own_descriptor(&self, format: Format) -> bool {
        match self.kind() {
            Kind::Subsystem | Kind::Table | Kind::Cube | Kind::DimensionTable => true,
            Kind::Form | Kind::Template | Kind::Recalculation | Kind::Language => {
                format != Format::Edt
            }
            _ => self.steps.len() == 1,
        }
    }

    /// The thing whose descriptor declares it: itself, an owner, or the root.
    pub fn file_owner(&self, format: Format) -> Address {
        let mut around = std::iter::successors(Some(self.clone()), Address::owner);
        let found = around.find(|one| one.has_own_descriptor(format));
        found.unwrap_or_else(|| Address::object(Kind::Configuration, ""))
    }

    /// The innermost thing that a file belongs to, as far as its path tells.
    pub fn of_file(format: Format, path: &str) -> Address {
        let separator = if format == Format::Flat { '.' } else { '/' };
        let parts: Vec<&str> = path
            .trim_start_matches("../unknown/")
            .split(separator)
            .collect();
        let mut steps: Vec<Step> = Vec::new();
        for (position, pair) in parts.chunks_exact(2).enumerate() {
            let is_extension = format == Format::Flat && 2 * position + 2 == parts.len();
            let is_in_form = steps
                .last()
                .is_some_and(|step| step.kind.is_form() || step.kind.is_template());
            let kind = Kind::from_word(pair[0]).filter(|kind| *kind != Kind::Configuration);
            let Some(kind) = kind.filter(|_| !is_extension && !is_in_form) else {
                break;
            };
            let name = pair[1].split('.').next().unwrap_or_default().to_owned();
            steps.push(Step { kind, name });
        }
        if steps.is_empty() {
            return Address::object(Kind::Configuration, "");
        }
        Address { steps, stem: None }
    }
}
