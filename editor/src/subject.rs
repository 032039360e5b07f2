//! From a name as a user types it to the thing that an edit is about.

use onecarta_indexer::model::name::{is_either, is_identifier, same};
use onecarta_indexer::model::{Completeness, Kind, LayerId, ModuleKind, Node, Script};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_query::code_name::CodeName;
use onecarta_query::lookup::{Thing, by_reference, reach, segments};
use onecarta_query::{Code, Result};

use crate::address::{Address, Step};
use crate::error::{invalid, refused};

/// A file's name takes 255 bytes, and a Cyrillic letter two.
const MAX_NAME_LETTERS: usize = 120;

/// An object or a member that the snapshot has.
#[derive(Clone)]
pub struct Declared<'s> {
    pub id: u32,
    pub object: &'s Node,
    pub node: &'s Node,
    /// A standard attribute has its English name here, as in files.
    pub address: Address,
    /// The one whose files are meant. It is the one that declares the thing, unless another is asked for.
    layer: LayerId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PartKind {
    Element,
    Attribute,
    Column,
    Command,
    Parameter,
}

/// In the order of the variants: the Configurator's tag, which is the English word, the Russian
/// word, and EDT's tag.
const PART_WORDS: [(PartKind, &str, &str, &str); 5] = [
    (PartKind::Element, "Element", "Элемент", "items"),
    (PartKind::Attribute, "Attribute", "Реквизит", "attributes"),
    (PartKind::Column, "Column", "Колонка", "columns"),
    (PartKind::Command, "Command", "Команда", "formCommands"),
    (PartKind::Parameter, "Parameter", "Параметр", "parameters"),
];

impl PartKind {
    pub fn named(word: &str) -> Option<PartKind> {
        let found = PART_WORDS
            .iter()
            .find(|(_, english, russian, _)| is_either(word, russian, english));
        found.map(|(kind, ..)| *kind)
    }

    pub fn tag(self) -> &'static str {
        PART_WORDS[self as usize].1
    }

    pub fn word(self, script: Script) -> &'static str {
        script.pick(PART_WORDS[self as usize].2, self.tag())
    }

    pub fn edt_tag(self) -> &'static str {
        PART_WORDS[self as usize].3
    }
}

/// A part of a form, which need not exist.
pub struct FormPart<'s> {
    pub form: Declared<'s>,
    pub kind: PartKind,
    pub name: String,
    /// For a column, the data path of its table.
    pub table: String,
}

/// A part of a schema or of a package, which need not exist.
pub struct InnerPart<'s> {
    pub holder: Declared<'s>,
    /// Each word for a sort of part, with the name that follows it.
    pub steps: Vec<(String, String)>,
}

pub struct Method<'s> {
    pub owner: Declared<'s>,
    pub module: ModuleKind,
    pub name: String,
}

pub enum Subject<'s> {
    Metadata(Declared<'s>),
    FormPart(FormPart<'s>),
    Inner(InnerPart<'s>),
    Method(Method<'s>),
}

/// What `add` is asked for.
pub enum NewSubject<'s> {
    /// The root owns a top-level object.
    Metadata {
        owner: Declared<'s>,
        address: Address,
    },
    FormPart(FormPart<'s>),
    Inner(InnerPart<'s>),
}

impl<'s> Declared<'s> {
    pub fn of(snapshot: &'s Snapshot, thing: &Thing<'s>) -> Result<Declared<'s>> {
        // A common attribute is reached through each object that has it.
        if thing.node.kind == Kind::CommonAttribute
            && let Some((id, object)) = snapshot.find(thing.node.kind.tag(), &thing.node.name)?
        {
            return Ok(Declared {
                id,
                object,
                node: object,
                address: Address::of(object, object),
                layer: object.origin,
            });
        }
        let mut address = Address::of(thing.object, thing.node);
        if let Some(english) = thing
            .node
            .other_name
            .as_ref()
            .filter(|_| snapshot.script() == Script::Russian)
        {
            address = address.renamed(english);
        }
        Ok(Declared {
            id: thing.id,
            object: thing.object,
            node: thing.node,
            address,
            layer: thing.node.origin,
        })
    }

    pub fn at(snapshot: &'s Snapshot, address: &Address) -> Result<Option<Declared<'s>>> {
        let thing = match address.kind() {
            Kind::Configuration => snapshot.root()?.map(|(id, root)| Thing::object(id, root)),
            _ => by_reference(snapshot, &address.reference())?,
        };
        thing
            .map(|thing| Declared::of(snapshot, &thing))
            .transpose()
    }

    /// `prefer` settles a short name that fits several things.
    pub fn named(
        snapshot: &'s Snapshot,
        name: &str,
        prefer: fn(&Node) -> bool,
    ) -> Result<Declared<'s>> {
        let reached = reach(snapshot, name, prefer)?;
        if !reached.inside_form.is_empty() {
            return Err(invalid(format!(
                "{name} is inside a form; name an object or a member"
            )));
        }
        Declared::as_typed(snapshot, &reached.found, name)
    }

    /// All layers share one root in the snapshot, so only the name tells whose root is meant.
    fn as_typed(snapshot: &'s Snapshot, thing: &Thing<'s>, name: &str) -> Result<Declared<'s>> {
        let mut declared = Declared::of(snapshot, thing)?;
        let last_word = name.rsplit('.').next().unwrap_or_default().trim();
        if thing.node.kind == Kind::Configuration
            && let Some(adoption) = thing
                .node
                .adoptions
                .iter()
                .find(|one| same(&one.name, last_word))
        {
            declared.layer = adoption.layer;
            declared.address = declared.address.renamed(&adoption.name);
        }
        Ok(declared)
    }

    pub fn layer(&self) -> LayerId {
        self.layer
    }

    /// Whether its layer only adopts it.
    pub fn is_stub(&self) -> bool {
        self.layer != self.node.origin
    }

    /// The same thing as this extension has it, or would have it.
    pub fn in_layer(&self, layer: LayerId) -> Declared<'s> {
        let mut address = self.address.clone();
        // The base may have renamed it, or its object, since the extension adopted it.
        let adopted_as = |node: &'s Node| {
            node.adoptions
                .iter()
                .find(|one| one.layer == layer)
                .map(|one| &one.name)
        };
        if let Some(name) = adopted_as(self.object) {
            let below = &self.address.steps()[1..];
            address = below
                .iter()
                .fold(address.top().renamed(name), |owner, step| {
                    owner.child(step.kind, &step.name)
                });
        }
        if let Some(name) = adopted_as(self.node) {
            address = address.renamed(name);
        }
        Declared {
            address,
            layer,
            ..self.clone()
        }
    }

    /// Its address in its own layer, and in each extension that adopts it under the same name.
    pub fn addresses_by_layer(&self) -> Vec<(LayerId, Address)> {
        let mut all = vec![(self.layer(), self.address.clone())];
        if self.node.kind == Kind::Configuration || self.is_stub() {
            return all;
        }
        for adoption in self
            .node
            .adoptions
            .iter()
            .filter(|one| same(&one.name, &self.node.name))
        {
            all.push((adoption.layer, self.in_layer(adoption.layer).address));
        }
        all
    }

    /// Refuses what the platform gives to every object of a kind.
    pub fn ensure_declared(&self) -> Result<()> {
        let is_standard = |step: &Step| {
            matches!(
                step.kind,
                Kind::StandardAttribute | Kind::StandardTabularSection
            )
        };
        if self.address.steps().iter().any(is_standard) {
            let name = &self.node.full_name;
            return Err(refused(format!(
                "{name} is the platform's own; its object's properties decide whether it is there"
            )));
        }
        Ok(())
    }

    /// Refuses a thing whose own descriptor is not at hand.
    pub fn ensure_whole(&self) -> Result<()> {
        let name = &self.node.full_name;
        match self.node.completeness {
            Completeness::Whole => Ok(()),
            Completeness::Adopted if self.node.kind == Kind::Configuration => Ok(()),
            Completeness::Adopted => Err(refused(format!(
                "{name} is only adopted here; edit it in the base"
            ))),
            Completeness::Unread => Err(refused(format!(
                "{name} could not be read; `onecarta check {name}` says why"
            ))),
        }
    }
}

impl<'s> Subject<'s> {
    pub fn named(snapshot: &'s Snapshot, name: &str) -> Result<Subject<'s>> {
        if let Some(inner) = inner_part(snapshot, name)? {
            return Ok(Subject::Inner(inner));
        }
        let failure = match reach(snapshot, name, |_| false) {
            Ok(reached) => {
                let found = Declared::as_typed(snapshot, &reached.found, name)?;
                match reached.inside_form[..] {
                    [] => return Ok(Subject::Metadata(found)),
                    [word, _, ..] if !ModuleKind::Module.is_called(word) => {
                        return form_part(found, &reached.inside_form).map(Subject::FormPart);
                    }
                    _ => None,
                }
            }
            Err(failure) if failure.code == Code::NotFound => Some(failure),
            Err(failure) => return Err(failure),
        };
        match CodeName::find(snapshot, name) {
            Ok(CodeName {
                owner,
                module: Some(module),
                method: Some(name),
            }) => Ok(Subject::Method(Method {
                owner: Declared::of(snapshot, &owner)?,
                module,
                name,
            })),
            Ok(_) => Err(invalid(format!(
                "{name} is a module; name its owner, or one of its methods"
            ))),
            Err(of_code) => Err(failure
                .filter(|_| of_code.suggestions.is_empty())
                .unwrap_or(of_code)),
        }
    }
}

fn form_part<'s>(form: Declared<'s>, segments: &[&str]) -> Result<FormPart<'s>> {
    let kind_at = |position: usize| {
        segments
            .get(position)
            .and_then(|word| PartKind::named(word))
    };
    let (kind, table) = match (
        kind_at(0),
        kind_at(segments.len().saturating_sub(2)),
        segments,
    ) {
        (Some(kind), _, [_, _]) if kind != PartKind::Column => (kind, String::new()),
        (Some(PartKind::Attribute), Some(PartKind::Column), [_, table @ .., _, _])
            if !table.is_empty() =>
        {
            (PartKind::Column, table.join("."))
        }
        _ => {
            return Err(invalid(format!(
                "{} is no part of a form; write Element.X, Attribute.X, Attribute.X.Column.Y, Command.X or Parameter.X",
                segments.join(".")
            )));
        }
    };
    let name = segments.last().copied().unwrap_or_default().to_owned();
    Ok(FormPart {
        form,
        kind,
        name,
        table,
    })
}

/// `None` unless the name goes on after that of a template or of a package. A name in brackets may
/// have dots.
fn inner_part<'s>(snapshot: &'s Snapshot, name: &str) -> Result<Option<InnerPart<'s>>> {
    let mut depth = 0;
    let all: Vec<&str> = name
        .split(|letter| {
            depth += i32::from(letter == '[') - i32::from(letter == ']');
            letter == '.' && depth == 0
        })
        .map(str::trim)
        .collect();
    let has_parts = |word: &&str| {
        Kind::from_word(word).is_some_and(|kind| kind.is_template() || kind == Kind::XDTOPackage)
    };
    let Some(at) = all
        .iter()
        .step_by(2)
        .position(has_parts)
        .filter(|at| all.len() > 2 * at + 2)
    else {
        return Ok(None);
    };
    let (holder, rest) = all.split_at(2 * at + 2);
    if rest.len() % 2 == 1 {
        return Err(invalid(format!(
            "{name} must end with a sort of part and its name; a name with dots goes in brackets, as in Field.[Товар.Код]"
        )));
    }
    let bare = |name: &str| {
        name.trim_start_matches('[')
            .trim_end_matches(']')
            .to_owned()
    };
    Ok(Some(InnerPart {
        holder: Declared::named(snapshot, &holder.join("."), |_| false)?,
        steps: rest
            .chunks(2)
            .map(|pair| (pair[0].to_owned(), bare(pair[1])))
            .collect(),
    }))
}

impl<'s> NewSubject<'s> {
    pub fn named(snapshot: &'s Snapshot, full_name: &str) -> Result<NewSubject<'s>> {
        let wrong = || {
            invalid(format!(
                "{full_name} does not end with a kind and a name; write one like Справочник.Товары \
                 or Catalog.Products.Attribute.Price"
            ))
        };
        if let Some(inner) = inner_part(snapshot, full_name)? {
            return Ok(NewSubject::Inner(inner));
        }
        let all = segments(full_name)?;
        let [owner @ .., word, name] = &all[..] else {
            return Err(wrong());
        };
        check_name(name)?;
        if owner.is_empty() {
            let kind = Kind::from_word(word)
                .filter(|kind| kind.is_top_level())
                .ok_or_else(wrong)?;
            let owner = Declared::at(snapshot, &Address::object(Kind::Configuration, ""))?;
            let owner = owner
                .ok_or_else(|| refused("an external file holds one object; add a member to it"))?;
            return Ok(NewSubject::Metadata {
                owner,
                address: Address::object(kind, name),
            });
        }
        let owner = owner.join(".");
        let mut reached = reach(snapshot, &owner, |node| node.kind.is_section())?;
        let owner = Declared::of(snapshot, &reached.found)?;
        if owner.node.kind.is_form() {
            reached.inside_form.extend([word, name]);
            return form_part(owner, &reached.inside_form).map(NewSubject::FormPart);
        }
        let address = owner
            .address
            .child(Kind::from_word(word).ok_or_else(wrong)?, name);
        Ok(NewSubject::Metadata { owner, address })
    }
}

/// A name becomes a path and a word of code, so only what 1C takes for one passes.
pub fn check_name(name: &str) -> Result<()> {
    const DEVICES: [&str; 4] = ["CON", "PRN", "AUX", "NUL"];
    let starts_well = name.starts_with(|first: char| first == '_' || first.is_alphabetic());
    let is_plain = name
        .chars()
        .all(|letter| letter == '_' || letter.is_alphanumeric());
    let cause = if !is_identifier(name) || !starts_well || !is_plain {
        "use letters, digits and `_`, and start with a letter or `_`".to_owned()
    } else if name.chars().count() > MAX_NAME_LETTERS {
        format!("use at most {MAX_NAME_LETTERS} letters")
    } else if DEVICES
        .iter()
        .any(|device| device.eq_ignore_ascii_case(name))
    {
        "Windows allows no file of that name; choose another".to_owned()
    } else {
        return Ok(());
    };
    let shown: String = name.chars().take(MAX_NAME_LETTERS).collect();
    Err(invalid(format!("\"{shown}\" cannot be a name; {cause}")))
}
