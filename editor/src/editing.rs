//! What the planning of one edit works with.

use onecarta_indexer::Rename;
use onecarta_indexer::model::{Kind, LayerId, Script, SupportRule};
use onecarta_indexer::read::{Format, Sidecar, native_path};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Serialize;
use uuid::Uuid;

use crate::address::Address;
use crate::error::refused;
use crate::files::{Draft, SourceFile};
use crate::subject::Declared;
use crate::write::{Dialect, Version};

pub struct Editing<'a> {
    /// It has the earlier edits of the batch.
    pub snapshot: &'a Snapshot,
    pub draft: &'a mut Draft,
    pub remarks: &'a mut Remarks,
    pub is_forced: bool,
    /// The layer that `--in` names.
    pub target: Option<LayerId>,
}

/// What the edits leave for the transaction, besides files.
#[derive(Default)]
pub struct Remarks {
    pub notes: Vec<String>,
    pub uncertain: Vec<Uncertain>,
    /// The full names of what an extension has had to adopt.
    pub adopted: Vec<String>,
    /// What a refresh has left as it was, each with its cause.
    pub conflicts: Vec<String>,
    /// What must exist by the end of the batch.
    pub expected: Vec<Expected>,
    /// Each old name with its new one.
    pub renames: Vec<(String, String)>,
    /// What this edit has renamed, if that is an object and the files differ in nothing else.
    pub renamed_object: Option<Rename>,
    /// What this edit has removed, and the places that still use it.
    pub uses: Option<(String, Vec<Uncertain>)>,
    /// A new warning is as good as an error.
    pub refuses_warnings: bool,
}

/// A place that may mean the renamed or removed thing, and was left as it is.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Uncertain {
    pub origin: String,
    pub file: String,
    pub line: u32,
    pub text: String,
}

pub struct Expected {
    pub address: Address,
    /// The layer whose file names it.
    pub layer: LayerId,
    /// The property that does.
    pub key: String,
}

pub fn random_id(_: &Address, _: &str) -> Uuid {
    Uuid::new_v4()
}

pub fn ensure_unlocked(snapshot: &Snapshot, thing: &Declared<'_>) -> Result<()> {
    let node = thing.node;
    let Some(uuid) = node.uuid.filter(|_| thing.layer() == 0) else {
        return Ok(());
    };
    let Some((SupportRule::Locked, vendor)) = snapshot.support(uuid)? else {
        return Ok(());
    };
    let vendor = vendor.map_or("its vendor".to_owned(), |vendor| {
        format!("its vendor, {}", vendor.name)
    });
    Err(refused(format!(
        "{0} is locked by {vendor}; make the change in an extension with --in, or allow it with \
         `onecarta edit set {0} Support=editable`",
        node.full_name
    )))
}

impl Editing<'_> {
    /// That of a descriptor, which new text in it and beside it follows.
    pub fn dialect(&mut self, descriptor: &SourceFile) -> Result<Dialect> {
        const HEAD_BYTES: usize = 4096;
        let bytes = self.draft.bytes(descriptor)?;
        let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]);
        let format = self.draft.format(descriptor.layer);
        let version = if format == Format::Edt {
            self.edt_version(descriptor.layer)
        } else {
            let root = head
                .split('<')
                .find(|tag| tag.contains(" xmlns="))
                .unwrap_or_default();
            Version::written(
                root.split("version=")
                    .nth(1)
                    .and_then(|rest| rest.split(['"', '\'']).nth(1))
                    .unwrap_or_default(),
            )
        };
        let mut dialect = Dialect::new(format, version, self.snapshot.script());
        dialect.line_end = if head.contains("\r\n") { "\r\n" } else { "\n" };
        dialect.spells_companions = true;
        if !self.snapshot.language().is_empty() {
            self.snapshot.language().clone_into(&mut dialect.language);
        }
        Ok(dialect)
    }

    fn edt_version(&self, layer: LayerId) -> Version {
        let manifest = native_path(&self.draft.location(layer).root, "../DT-INF/PROJECT.PMF");
        let release = || -> Option<[u32; 3]> {
            let text = onecarta_indexer::disk::read_text(&manifest).ok()?;
            let line = text
                .lines()
                .find_map(|line| line.strip_prefix("Runtime-Version:"))?;
            let mut numbers = line.trim().split('.').map(|number| number.parse().ok());
            Some([numbers.next()??, numbers.next()??, numbers.next()??])
        };
        release().map_or(Version::numbered(Version::USUAL), Version::of_platform)
    }

    /// The descriptor that declares the thing in this layer.
    pub fn descriptor(&self, layer: LayerId, address: &Address) -> Result<SourceFile> {
        let format = self.draft.format(layer);
        let place = address.file_owner(format).place(format);
        if address.kind() == Kind::Predefined && format != Format::Edt {
            return self
                .draft
                .require(layer, &place.sidecar(Sidecar::Predefined));
        }
        self.draft.require(layer, &place.descriptor())
    }

    /// The descriptor that lists the thing, or holds it.
    pub fn owner_descriptor(&self, layer: LayerId, address: &Address) -> Result<SourceFile> {
        self.descriptor(
            layer,
            &address
                .owner()
                .unwrap_or_else(|| Address::object(Kind::Configuration, "")),
        )
    }

    /// Fields, tables and standard attributes share one set of names.
    pub fn ensure_name_is_free(&self, owner: &Declared<'_>, address: &Address) -> Result<()> {
        let (kind, name) = (address.kind(), address.name());
        let taken = if address.owner().is_none() {
            self.snapshot
                .find(kind.tag(), name)?
                .map(|(_, object)| object)
        } else if kind.is_field() || kind.is_section() {
            owner
                .node
                .data_member(name)
                .or(owner.node.child(kind, name))
        } else {
            owner.node.child(kind, name)
        };
        match taken {
            Some(taken) => Err(refused(format!(
                "{} has that name already; choose another",
                taken.full_name
            ))),
            None => Ok(()),
        }
    }

    /// Refuses a thing of another layer than the one that is asked for.
    pub fn ensure_own(&self, thing: &Declared<'_>, done: &str) -> Result<()> {
        if self.target.is_none_or(|target| target == thing.layer()) {
            return Ok(());
        }
        let origin = self.snapshot.layer_name(thing.layer());
        Err(refused(format!(
            "{} belongs to {origin}, and can be {done} only there; leave out --in",
            thing.node.full_name
        )))
    }

    /// `name` is what the edit removes.
    pub fn note_uses(&mut self, name: &str, mut places: Vec<Uncertain>) {
        if !places.is_empty() {
            let (_, all) = self
                .remarks
                .uses
                .get_or_insert_with(|| (name.to_owned(), Vec::new()));
            all.append(&mut places);
        }
    }

    pub fn script(&self) -> Script {
        self.snapshot.script()
    }

    pub fn note(&mut self, note: String) {
        if !self.remarks.notes.contains(&note) {
            self.remarks.notes.push(note);
        }
    }
}
