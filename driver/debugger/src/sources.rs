//! Between the protocol's ids of modules and the files of the sources.

use std::path::{Path, PathBuf};

use onecarta_editor::Address;
use onecarta_indexer::disk::read_text;
use onecarta_indexer::display_path;
use onecarta_indexer::model::name::same;
use onecarta_indexer::model::{Kind, LayerId, LayerRole, ModuleKind, Node};
use onecarta_indexer::read::{Location, native_path, real_spelling};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::{Snapshot, Store};
use onecarta_query::lookup::{Thing, by_reference, reach};
use onecarta_query::{Code, Failure, Result};
use uuid::{Uuid, uuid};

use crate::wire::{ModuleId, RawFrame};

/// A snapshot by its name, so that each look sees its latest state.
#[derive(Clone)]
pub struct Sources {
    pub store: Store,
    pub snapshot: String,
}

/// One layer's module.
#[derive(Clone, Debug)]
pub struct ModuleFile {
    pub id: ModuleId,
    pub name: String,
    pub origin: String,
    /// Below the layer's root.
    pub file: String,
    pub path: PathBuf,
    /// Its code has `ЭтотОбъект`.
    pub has_object: bool,
}

impl ModuleFile {
    /// With `\n` alone between its lines.
    pub fn text(&self) -> Result<String> {
        let unreadable = |error| {
            Failure::of_file(
                &error,
                format!("cannot read {}: {error}", display_path(&self.path)),
            )
        };
        Ok(onecarta_syntax::plain_lines(
            &read_text(&self.path).map_err(unreadable)?,
        ))
    }
}

fn property_of(owner: Kind, module: ModuleKind) -> Option<Uuid> {
    Some(match module {
        ModuleKind::Module if owner.is_form() => uuid!("32e087ab-1491-49b6-aba7-43571b41ac2b"),
        ModuleKind::Module
            if matches!(
                owner,
                Kind::CommonModule | Kind::HTTPService | Kind::WebService
            ) =>
        {
            uuid!("d5963243-262e-4398-b4d7-fb16d06484f6")
        }
        ModuleKind::Module => return None,
        ModuleKind::ManagerModule if owner == Kind::SettingsStorage => {
            uuid!("0c8cad23-bf8c-468e-b49e-12f1927c048b")
        }
        ModuleKind::ManagerModule => uuid!("d1b64a2c-8078-4982-8190-8f81aefda192"),
        ModuleKind::ObjectModule => uuid!("a637f77f-3840-441d-a1c3-699c8c5cb7e0"),
        ModuleKind::RecordSetModule => uuid!("9f36fd70-4bf4-47f6-b235-935f73aab43f"),
        ModuleKind::ValueManagerModule => uuid!("3e58c91f-9aaa-4f42-8999-4baf33907b75"),
        ModuleKind::CommandModule => uuid!("078a6af8-d22c-4248-9c33-7e90075a3d2c"),
        ModuleKind::ManagedApplicationModule => uuid!("d22e852a-cf8a-4f77-8ccb-3548e7792bea"),
        ModuleKind::OrdinaryApplicationModule => uuid!("a78d9ce3-4e0c-48d5-9863-ae7342eedf94"),
        ModuleKind::SessionModule => uuid!("9b7bbbae-9771-46f2-9e4d-2489e0ffc702"),
        ModuleKind::ExternalConnectionModule => uuid!("a4a9c1e2-1e54-4c7f-af06-4ca341198fac"),
    })
}

/// An adopted thing has a uuid of its own in each extension.
fn uuid_in(node: &Node, layer: LayerId) -> Option<Uuid> {
    match node
        .adoptions
        .iter()
        .find(|adoption| adoption.layer == layer)
    {
        Some(adoption) => adoption.uuid,
        None => node.uuid.filter(|_| node.origin == layer),
    }
}

/// The sources, open for a few lookups.
pub struct Opened {
    pub snapshot: Snapshot,
    locations: Vec<Location>,
}

impl Sources {
    pub(crate) fn open(&self) -> Result<Opened> {
        let snapshot = self.store.open(Some(&self.snapshot))?;
        let no_sources = |_| {
            Failure::new(
                Code::Refused,
                "the debugger needs a snapshot's sources, and a pack has none; index them",
            )
        };
        let locations = snapshot
            .provenance()
            .map_err(no_sources)?
            .sources
            .into_iter()
            .map(|(location, _)| location)
            .collect();
        Ok(Opened {
            snapshot,
            locations,
        })
    }
}

impl Opened {
    /// `None` if the layer lacks the thing or the file, or if the protocol has no id for the module.
    fn module(&self, thing: &Thing<'_>, kind: ModuleKind, layer: LayerId) -> Option<ModuleFile> {
        let location = self.locations.get(usize::from(layer))?;
        let about = self
            .snapshot
            .info()
            .layers
            .get(usize::from(layer))
            .filter(|about| about.role != LayerRole::External)?;
        let node = thing.node;
        let id = ModuleId {
            extension: (about.role != LayerRole::Base).then(|| about.name.clone()),
            object: uuid_in(node, layer)?,
            property: property_of(node.kind, kind)?,
            version: None,
        };
        let file = real_spelling(
            &location.root,
            &Address::of(thing.object, node)
                .place(location.format)
                .module(node.kind, kind),
        )?;
        Some(ModuleFile {
            id,
            name: kind.full_name(node, self.snapshot.script()),
            origin: about.name.clone(),
            path: native_path(&location.root, &file),
            file,
            has_object: node.kind.is_form()
                || matches!(kind, ModuleKind::ObjectModule | ModuleKind::RecordSetModule),
        })
    }

    /// In the order of the layers.
    pub fn modules_of(&self, thing: &Thing<'_>) -> Vec<ModuleFile> {
        let mut all = Vec::new();
        for layer in 0..self.locations.len() as LayerId {
            all.extend(
                ModuleKind::of(thing.node.kind)
                    .iter()
                    .filter_map(|kind| self.module(thing, *kind, layer)),
            );
        }
        all
    }

    /// A thing, or with an empty name the root.
    pub fn thing(&self, name: &str) -> Result<Thing<'_>> {
        match self.snapshot.root()? {
            Some((id, root)) if name.is_empty() => Ok(Thing::object(id, root)),
            _ => Ok(reach(&self.snapshot, name, |_| false)?.found),
        }
    }

    /// The modules of the file's owner, and which of them it is. A relative path may also start at
    /// a layer's root.
    pub fn modules_at(&self, file: &Path) -> Result<(Vec<ModuleFile>, usize)> {
        let mut candidates = std::iter::once(file.to_owned()).chain(
            self.locations
                .iter()
                .map(|location| location.root.join(file)),
        );
        let real = candidates.find_map(|path| path.canonicalize().ok());
        for location in self.locations.iter().rev() {
            let Some(below) = real
                .as_ref()
                .and_then(|real| real.strip_prefix(&location.root).ok())
            else {
                continue;
            };
            let owner =
                Address::of_file(location.format, &below.to_string_lossy().replace('\\', "/"));
            let thing = if owner.kind() == Kind::Configuration {
                self.thing("").ok()
            } else {
                by_reference(&self.snapshot, &owner.reference())?
            };
            let modules = thing
                .map(|thing| self.modules_of(&thing))
                .unwrap_or_default();
            if let Some(position) = modules
                .iter()
                .position(|module| module.path.canonicalize().ok() == real)
            {
                return Ok((modules, position));
            }
        }
        let message = format!(
            "{} is no module of the configuration or its extensions; index it if it is new. External files, bots and integration services cannot be debugged",
            display_path(file)
        );
        Err(Failure::new(Code::NotFound, message))
    }

    /// The frame's presentation names the module's owner. Where that fails, every object is looked at.
    pub fn module_of(&self, frame: &RawFrame) -> Result<Option<ModuleFile>> {
        let wanted = &frame.module;
        let is_wanted = |module: &ModuleFile| {
            let extensions = [&module.id.extension, &wanted.extension]
                .map(|name| name.as_deref().unwrap_or_default());
            (module.id.object, module.id.property) == (wanted.object, wanted.property)
                && same(extensions[0], extensions[1])
        };
        let name = frame
            .presentation
            .split('(')
            .next()
            .unwrap_or_default()
            .rsplit(' ')
            .next()
            .unwrap_or_default();
        for (end, _) in name.rmatch_indices('.').chain([(0, "")]) {
            let found = self
                .thing(&name[..end])
                .ok()
                .and_then(|thing| self.modules_of(&thing).into_iter().find(is_wanted));
            if found.is_some() {
                return Ok(found);
            }
        }
        for listing in self.snapshot.listings()? {
            let object = Thing::object(listing.id, self.snapshot.load(listing.id)?);
            for thing in object.descendants() {
                if thing.node.uuid == Some(wanted.object)
                    || thing
                        .node
                        .adoptions
                        .iter()
                        .any(|one| one.uuid == Some(wanted.object))
                {
                    return Ok(self.modules_of(&thing).into_iter().find(is_wanted));
                }
            }
        }
        Ok(None)
    }
}
