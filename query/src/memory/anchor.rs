//! Anchors: the names that tie a note to the metadata, and the stamps by which a rename or a change
//! is noticed.

use onecarta_indexer::model::name::{fold, is_either, nearest, same};
use onecarta_indexer::model::{Element, Form, Kind, LayerId, LayerRole, ModuleKind, Node};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use rustc_hash::FxHashMap;
use uuid::Uuid;
use xxhash_rust::xxh3::xxh3_64;

use crate::code::{Modules, is_unindexed};
use crate::code_name::CodeName;
use crate::form::stored_content;
use crate::lookup::{Thing, reach, segments};
use crate::view::Viewer;
use crate::{Code, Failure, Result};

/// Stamps are stored in users' files, so what they cover can never grow.
#[rustfmt::skip]
const STAMPED_PROPERTIES: &[&str] = &[
    "FillChecking", "Hierarchical", "Owners", "Posting", "RegisterRecords", "InformationRegisterPeriodicity", "WriteMode",
    "RegisterType", "Handler", "MethodName",
];

/// The content of a method whose module was not read. It differs from no other.
const UNREAD: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct Anchor<'t> {
    pub name: &'t str,
    comment: &'t str,
}

/// Hashes of what the anchor was when it was written.
#[derive(Clone, Copy)]
struct Stamp {
    object: u32,
    member: u32,
    content: u32,
    name: u32,
}

fn hash(bytes: impl AsRef<[u8]>) -> u32 {
    xxh3_64(bytes.as_ref()) as u32
}

fn object_identity(uuid: Option<Uuid>, kind_tag: &str, name: &str) -> u32 {
    uuid.map_or_else(|| hash(fold(&format!("{kind_tag}.{name}"))), hash)
}

/// A standard attribute has no uuid, and cannot be renamed.
fn member_identity(found: &Thing<'_>) -> u32 {
    found
        .node
        .uuid
        .map_or_else(|| hash(fold(found.node.name_below_object())), hash)
}

impl<'t> Anchor<'t> {
    pub fn all_in(value: &'t str) -> impl Iterator<Item = Anchor<'t>> {
        let (names, comment) = value.split_once("<!--").unwrap_or((value, ""));
        let names = names
            .split([',', '\n'])
            .map(|name| {
                name.trim_matches(|sign: char| sign.is_whitespace() || "`-*+.;".contains(sign))
            })
            .filter(|name| !name.is_empty());
        names.map(move |name| Anchor { name, comment })
    }

    /// A stamp is void once the name beside it has been edited.
    fn stamp(self) -> Option<Stamp> {
        let mut parts = self
            .comment
            .split_whitespace()
            .map(|part| u32::from_str_radix(part, 16).ok());
        let stamp = Stamp {
            object: parts.next()??,
            member: parts.next()??,
            content: parts.next()??,
            name: parts.next()??,
        };
        (stamp.name == hash(fold(self.name))).then_some(stamp)
    }

    fn stamped_object(self) -> Option<u32> {
        u32::from_str_radix(self.comment.split_ascii_whitespace().next()?, 16).ok()
    }
}

pub(super) enum Target<'s> {
    /// An object or a member and, in a form, the name of an element, an attribute or a command.
    Thing(Thing<'s>, Option<String>),
    /// A method of the thing's module.
    Method(Thing<'s>, ModuleKind, String),
    Extension(LayerId),
}

fn names_in(form: &Form) -> impl Iterator<Item = &String> {
    let elements = form
        .elements()
        .map(|element| &element.name)
        .filter(|name| !name.is_empty());
    elements
        .chain(form.attributes.iter().map(|one| &one.name))
        .chain(form.commands.iter().map(|one| &one.name))
}

impl<'s> Target<'s> {
    pub fn named(snapshot: &'s Snapshot, name: &str) -> Result<Target<'s>> {
        let extensions = || {
            let layers = (0..).zip(&snapshot.info().layers);
            layers
                .filter(|(_, layer)| matches!(layer.role, LayerRole::Extension(_)))
                .map(|(id, layer)| (&layer.name, id))
        };
        let extension = |wanted: &str| {
            extensions()
                .find(|(name, _)| same(name, wanted))
                .map(|(_, id)| Target::Extension(id))
        };
        if let [word, wanted] = segments(name)?[..]
            && is_either(word, "Расширение", "Extension")
        {
            let known = || {
                extensions()
                    .map(|(_, id)| Target::Extension(id).name(snapshot))
                    .collect()
            };
            let absent = || {
                Failure::new(Code::NotFound, format!("there is no extension {wanted}"))
                    .suggesting(known())
            };
            return extension(wanted).ok_or_else(absent);
        }
        let in_metadata = match reach(snapshot, name, |_| false) {
            Ok(reached) => Target::inside(snapshot, reached.found, &reached.inside_form),
            Err(failure) => extension(name.trim()).ok_or(failure),
        };
        in_metadata.or_else(|failure| Target::method(snapshot, name).ok_or(failure))
    }

    /// Where the base's modules were not read, a method of a module that is named is taken on trust.
    fn method(snapshot: &'s Snapshot, name: &str) -> Option<Target<'s>> {
        if let Ok(found) = CodeName::find(snapshot, name) {
            return Some(Target::Method(found.owner, found.module?, found.method?));
        }
        let (module, method) = name.trim().rsplit_once('.')?;
        let found = CodeName::find(snapshot, module).ok()?;
        let is_common = found.owner.node.kind == Kind::CommonModule;
        let kind = found.module.or(is_common.then_some(ModuleKind::Module))?;
        let is_trusted = found.method.is_none() && is_unindexed(snapshot, found.owner.node);
        is_trusted.then(|| Target::Method(found.owner, kind, method.to_owned()))
    }

    fn inside(snapshot: &Snapshot, found: Thing<'s>, inside_form: &[&str]) -> Result<Target<'s>> {
        let Some(wanted) = inside_form.last() else {
            return Ok(Target::Thing(found, None));
        };
        let form = stored_content(snapshot, &found)?.form.unwrap_or_default();
        let form_name = &found.node.full_name;
        match names_in(&form).find(|name| same(name, wanted)) {
            Some(name) => Ok(Target::Thing(found, Some(name.clone()))),
            None => Err(Failure::new(
                Code::NotFound,
                format!("{form_name} has no {wanted}; `onecarta form` lists what it has"),
            )
            .suggesting(nearest(
                wanted,
                names_in(&form).map(|name| (name, format!("{form_name}.{name}"))),
            ))),
        }
    }

    pub fn name(&self, snapshot: &Snapshot) -> String {
        match self {
            Target::Thing(found, None) => found.node.full_name.clone(),
            Target::Thing(found, Some(inside)) => format!("{}.{inside}", found.node.full_name),
            Target::Method(owner, kind, name) => {
                format!("{}.{name}", kind.full_name(owner.node, snapshot.script()))
            }
            Target::Extension(id) => {
                format!(
                    "{}.{}",
                    snapshot.script().pick("Расширение", "Extension"),
                    snapshot.layer_name(*id)
                )
            }
        }
    }

    /// As a file holds it: the name, and the stamp in a comment that Markdown hides.
    pub fn written(&self, snapshot: &Snapshot) -> Result<String> {
        let name = self.name(snapshot);
        let content = self.content(snapshot)?;
        let (object, member) = match self {
            Target::Thing(found, _) | Target::Method(found, ..) => (
                object_identity(
                    found.object.uuid,
                    found.object.kind_tag(),
                    &found.object.name,
                ),
                member_identity(found),
            ),
            Target::Extension(id) => (0, layer_identity(snapshot, *id)?),
        };
        Ok(format!(
            "{name} <!-- {object:08x} {member:08x} {content:08x} {:08x} -->",
            hash(fold(&name))
        ))
    }

    /// A hash of what a note may rely on. Its own name and its titles are not in it.
    fn content(&self, snapshot: &Snapshot) -> Result<u32> {
        let viewer = Viewer(snapshot);
        let mut facts: Vec<String> = match self {
            Target::Extension(id) => snapshot
                .info()
                .layers
                .get(usize::from(*id))
                .and_then(|layer| layer.version.clone())
                .into_iter()
                .collect(),
            Target::Method(owner, ..) if is_unindexed(snapshot, owner.node) => return Ok(UNREAD),
            Target::Method(owner, kind, name) => {
                let modules = Modules::of(snapshot, owner.id, owner.node)?;
                let mut facts = Vec::new();
                for located in modules
                    .methods()
                    .filter(|located| located.module.kind == *kind)
                {
                    let method = located.method;
                    let target = method.intercepts.as_ref().map(|(_, target)| target);
                    if same(&method.name, name) || target.is_some_and(|target| same(target, name)) {
                        facts.push(format!("{} {}", method.parameters.len(), method.hash));
                    }
                }
                facts
            }
            Target::Thing(found, inside) if found.node.kind.is_form() => {
                let form = stored_content(snapshot, found)?.form.unwrap_or_default();
                let is_meant = |one: &&Element| {
                    !one.is_companion && inside.as_ref().is_none_or(|name| *name == one.name)
                };
                let fact = |one: &Element| {
                    [
                        one.name.as_str(),
                        one.path.as_deref().unwrap_or(""),
                        one.command.as_deref().unwrap_or(""),
                    ]
                    .join(" ")
                };
                form.elements()
                    .filter(is_meant)
                    .filter(|one| one.path.is_some() || one.command.is_some())
                    .map(fact)
                    .collect()
            }
            Target::Thing(found, _) => {
                let is_data = |node: &&Node| {
                    node.kind.is_field() || node.kind.is_section() || node.kind == Kind::EnumValue
                };
                let members = found.node.descendants().skip(1).filter(is_data);
                let members = members
                    .filter(|node| node.uuid.is_some() && node.kind != Kind::CommonAttribute);
                let fact = |node: &Node| {
                    let mut types = viewer.typing(node.types.as_ref()).types;
                    types.sort();
                    let mut properties = viewer.properties(node, true);
                    properties.retain(|tag, _| STAMPED_PROPERTIES.contains(tag));
                    let below = node
                        .full_name
                        .strip_prefix(&found.node.full_name)
                        .unwrap_or_default();
                    serde_json::json!([below, types, properties]).to_string()
                };
                members.chain([found.node]).map(fact).collect()
            }
        };
        facts.sort();
        Ok(hash(facts.join("\n")))
    }
}

/// The uuid of an extension's own root.
fn layer_identity(snapshot: &Snapshot, layer: LayerId) -> Result<u32> {
    let adoption = snapshot
        .root()?
        .and_then(|(_, root)| root.adoptions.iter().find(|one| one.layer == layer));
    Ok(object_identity(
        adoption.and_then(|one| one.uuid),
        "Extension",
        snapshot.layer_name(layer),
    ))
}

/// Where an anchor leads now.
pub(super) struct Located<'s> {
    pub target: Target<'s>,
    /// The name that it has now, if the anchor has an earlier one.
    pub new_name: Option<String>,
    stamp: Option<Stamp>,
}

impl Located<'_> {
    /// Never, for an anchor that was typed by hand and so has no stamp.
    pub fn has_changed(&self, snapshot: &Snapshot) -> Result<bool> {
        self.stamp.map_or(Ok(false), |stamp| {
            let now = self.target.content(snapshot)?;
            Ok(stamp.content != now && ![stamp.content, now].contains(&UNREAD))
        })
    }
}

pub(super) struct Locator<'s> {
    snapshot: &'s Snapshot,
    /// The ids of the objects that it looks among, by their stamps.
    objects: FxHashMap<u32, u32>,
    /// The names of those objects and of the extensions. `None` if it looks among all.
    names: Option<Vec<&'s str>>,
}

impl<'s> Locator<'s> {
    pub fn of_all(snapshot: &'s Snapshot) -> Result<Locator<'s>> {
        let listings = snapshot.listings()?.into_iter();
        let objects = listings
            .map(|one| (object_identity(one.uuid, &one.kind_tag, &one.name), one.id))
            .collect();
        Ok(Locator {
            snapshot,
            objects,
            names: None,
        })
    }

    /// Listing all objects would take longer than the answer that the notes come with.
    pub fn among(
        snapshot: &'s Snapshot,
        objects: impl IntoIterator<Item = (u32, &'s Node)>,
    ) -> Locator<'s> {
        let mut names: Vec<&str> = snapshot
            .info()
            .layers
            .iter()
            .skip(1)
            .map(|layer| layer.name.as_str())
            .collect();
        let mut stamps = FxHashMap::default();
        for (id, object) in objects {
            if stamps
                .insert(
                    object_identity(object.uuid, object.kind_tag(), &object.name),
                    id,
                )
                .is_none()
            {
                names.push(&object.name);
            }
        }
        Locator {
            snapshot,
            objects: stamps,
            names: Some(names),
        }
    }

    /// A quick test that leaves out the anchors on other objects.
    pub fn may_concern(&self, anchor: Anchor<'_>) -> bool {
        let Some(names) = &self.names else {
            return true;
        };
        anchor
            .stamped_object()
            .is_some_and(|object| object == 0 || self.objects.contains_key(&object))
            || anchor
                .name
                .split('.')
                .take(2)
                .any(|segment| names.iter().any(|name| same(name, segment.trim())))
    }

    /// By its stamp first, since another thing may have taken over the name.
    pub fn locate(&self, anchor: Anchor<'_>) -> Result<Located<'s>> {
        let stamp = anchor.stamp();
        let Some(target) = stamp
            .map(|stamp| self.by_stamp(anchor, stamp))
            .transpose()?
            .flatten()
        else {
            return Ok(Located {
                target: Target::named(self.snapshot, anchor.name)?,
                new_name: None,
                stamp,
            });
        };
        let name = target.name(self.snapshot);
        let new_name = if same(&name, anchor.name) {
            None
        } else {
            Some(name)
        };
        Ok(Located {
            new_name,
            target,
            stamp,
        })
    }

    fn by_stamp(&self, anchor: Anchor<'_>, stamp: Stamp) -> Result<Option<Target<'s>>> {
        if stamp.object == 0 {
            let mut layers = (0..).take(self.snapshot.info().layers.len());
            let is_stamped = |layer: &LayerId| {
                layer_identity(self.snapshot, *layer).is_ok_and(|own| own == stamp.member)
            };
            return Ok(layers.find(is_stamped).map(Target::Extension));
        }
        let Some(&id) = self.objects.get(&stamp.object) else {
            return Ok(None);
        };
        let object = Thing::object(id, self.snapshot.load(id)?);
        let Some(found) = object
            .descendants()
            .find(|found| member_identity(found) == stamp.member)
        else {
            return Ok(None);
        };
        let inside_form: Vec<_> = anchor
            .name
            .split('.')
            .skip(found.node.full_name.split('.').count())
            .collect();
        if inside_form.is_empty() {
            return Ok(Some(Target::Thing(found, None)));
        }
        // The rest is an element of a form, or a module's method.
        let name = format!("{}.{}", found.node.full_name, inside_form.join("."));
        if found.node.kind.is_form()
            || !ModuleKind::of(found.node.kind).is_empty() && found.node.kind.is_top_level()
        {
            return Target::named(self.snapshot, &name).map(Some);
        }
        Ok(Some(
            Target::method(self.snapshot, &name).unwrap_or(Target::Thing(found, None)),
        ))
    }
}
