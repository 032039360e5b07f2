//! From the files that differ to the files that the platform must be given.

use std::collections::BTreeSet;
use std::path::Path;

use onecarta_editor::Address;
use onecarta_indexer::disk::read_text;
use onecarta_indexer::model::Kind;
use onecarta_indexer::read::{Format, Place, native_path};

use crate::inventory::{Delta, Inventory};

#[derive(Clone, Debug, PartialEq)]
pub enum Load {
    Nothing,
    Files(Vec<String>),
    /// With the reason.
    Whole(String),
}

pub fn is_support(format: Format, path: &str) -> bool {
    let root = Place::root(format);
    path.starts_with(&root.beside("ParentConfigurations")) || path == root.distribution()
}

fn descriptor(format: Format, thing: &Address) -> String {
    thing.file_owner(format).place(format).descriptor()
}

/// A removed file is never listed, since the load would fail: its owner's list no longer has it.
pub fn load_of(root: &Path, format: Format, delta: &Delta, now: &Inventory) -> Load {
    if delta.is_empty() {
        return Load::Nothing;
    }
    if delta.paths().any(|path| is_support(format, path)) {
        return Load::Whole(
            "the vendor's support has changed, which only a whole load is sure to carry".to_owned(),
        );
    }
    if delta.added.contains(&Place::root(format).descriptor()) {
        return Load::Whole("it is new".to_owned());
    }
    let mut files: BTreeSet<String> = delta.changed.iter().cloned().collect();
    for path in delta.added.iter().chain(&delta.removed) {
        let thing = Address::of_file(format, path);
        let own = descriptor(format, &thing);
        if *path == own {
            let owner = thing
                .owner()
                .unwrap_or(Address::object(Kind::Configuration, ""));
            files.extend(
                Some(descriptor(format, &owner)).filter(|listing| now.hash(listing).is_some()),
            );
        } else if now.hash(path).is_none()
            && now.hash(&own).is_some()
            && !has_gone_with_owner(root, format, &thing, &own)
        {
            return Load::Whole(format!(
                "{path} is removed while its owner stays, which a partial load cannot say; an empty module can be sent alone"
            ));
        }
    }
    // A help page or a picture is read through the file that lists it.
    for path in delta
        .changed
        .iter()
        .filter(|path| !path.ends_with(".bsl") && format == Format::Hierarchical)
    {
        if let Some((start, below)) = path.split_once("Ext/")
            && let Some((name, _)) = below.split_once('/')
        {
            files.extend(
                Some(format!("{start}Ext/{name}.xml"))
                    .filter(|listing| now.hash(listing).is_some()),
            );
        }
    }
    if files.is_empty() {
        Load::Nothing
    } else {
        Load::Files(files.into_iter().collect())
    }
}

/// A command, or in EDT a form, has files and no descriptor. It is gone once its owner lacks it.
fn has_gone_with_owner(root: &Path, format: Format, thing: &Address, descriptor: &str) -> bool {
    let lacks_it = |text: String| {
        !text
            .to_lowercase()
            .contains(&format!("<name>{}</name>", thing.name().to_lowercase()))
    };
    !thing.has_own_descriptor(format)
        && read_text(&native_path(root, descriptor)).is_ok_and(lacks_it)
}
