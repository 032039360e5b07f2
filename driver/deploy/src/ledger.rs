//! What the store remembers of its exchanges with one base.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::SystemTime;

use onecarta_indexer::disk::Replacement;
use onecarta_indexer::display_path;
use onecarta_indexer::read::nanos;
use onecarta_indexer::store::Store;
use onecarta_platform::{Target, digest};
use onecarta_query::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::bases::Base;
use crate::error::{of_file, refused};
use crate::inventory::Inventory;
use crate::layers::Layer;
use crate::shapes::Shapes;
use crate::versions::Versions;

/// The first byte of each file. MessagePack follows.
const FORMAT: u8 = 1;
const LOGS_KEPT: usize = 50;

/// What is small enough to read every time.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    /// What the base calls the layer.
    pub name: String,
    pub is_unapplied: bool,
    /// What a load that was begun, and is not known to have ended, may have given new versions.
    pub in_doubt: Option<Sent>,
    /// The fingerprints of the errors that the base has already.
    pub known_errors: BTreeSet<String>,
    /// What the loads since the last apply have made of the objects that hold data.
    pub loaded_shapes: Shapes,
    /// What this user holds in the repository, as last seen.
    pub locked: BTreeSet<String>,
    /// The base has been connected or updated from here, so `locked` can be relied on.
    pub knows_locks: bool,
    /// The vendors' releases that the base has.
    pub vendors: Option<BTreeSet<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Sent {
    Everything,
    Names(BTreeSet<String>),
}

/// One of a layer's files in the ledger.
pub struct Page<T> {
    file: PathBuf,
    content: std::marker::PhantomData<T>,
}

impl<T: Serialize + DeserializeOwned> Page<T> {
    pub fn read(&self) -> Result<Option<T>> {
        let bytes = match std::fs::read(&self.file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            other => other.map_err(of_file("read", &self.file))?,
        };
        match bytes.split_first() {
            Some((&FORMAT, rest)) if let Ok(content) = rmp_serde::from_slice(rest) => {
                Ok(Some(content))
            }
            _ => Err(refused(format!(
                "{} is damaged, or a later release wrote it; update onecarta, or delete its folder and deploy with --all",
                display_path(&self.file)
            ))),
        }
    }

    pub fn write(&self, content: &T) -> Result<()> {
        let write = || -> io::Result<()> {
            let mut bytes = vec![FORMAT];
            rmp_serde::encode::write(&mut bytes, content).map_err(io::Error::other)?;
            std::fs::create_dir_all(self.file.parent().unwrap_or(&self.file))?;
            Replacement::of(&self.file).write(&bytes)
        };
        write().map_err(of_file("write", &self.file))
    }
}

impl Page<Standing> {
    pub fn get(&self) -> Result<Standing> {
        Ok(self.read()?.unwrap_or_default())
    }

    pub fn change(&self, how: impl FnOnce(&mut Standing)) -> Result<()> {
        let mut standing = self.get()?;
        how(&mut standing);
        self.write(&standing)
    }
}

pub struct Ledger {
    folder: PathBuf,
}

impl Ledger {
    /// It goes by the base's address, so two names of one base share it. A file base that is made
    /// anew, or copied over, is another base.
    pub fn of(store: &Store, base: &Base) -> Result<Ledger> {
        let target = base.target()?;
        let mut identity = target.address();
        if let Target::File(folder) = &target
            && let Ok(created) = folder
                .join("1Cv8.1CD")
                .metadata()
                .and_then(|file| file.created())
        {
            identity += &format!(" {}", nanos(created));
        }
        Ok(Ledger {
            folder: store.folder().join("deploys").join(digest(&identity)),
        })
    }

    /// The names of the layers that it has had, other than these.
    pub fn names_beside(&self, layers: &[Layer]) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for file in self
            .folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
        {
            let is_stray = !file.ends_with("main.standing")
                && layers
                    .iter()
                    .all(|layer| file.file_stem() != Some(layer.key.as_ref()));
            if is_stray && file.extension().is_some_and(|ending| ending == "standing") {
                names.push(
                    Page::<Standing> {
                        file,
                        content: std::marker::PhantomData,
                    }
                    .get()?
                    .name,
                );
            }
        }
        names.retain(|name| !name.is_empty());
        Ok(names)
    }

    fn page<T>(&self, layer: &Layer, name: &str) -> Page<T> {
        Page {
            file: self.folder.join(format!("{}.{name}", layer.key)),
            content: std::marker::PhantomData,
        }
    }

    pub fn standing(&self, layer: &Layer) -> Page<Standing> {
        self.page(layer, "standing")
    }

    /// The sources as the base has them.
    pub fn files(&self, layer: &Layer) -> Page<Inventory> {
        self.page(layer, "files")
    }

    /// The same, as EDT exported them.
    pub fn exported(&self, layer: &Layer) -> Page<Inventory> {
        self.page(layer, "exported")
    }

    /// What the database stores, as of the last apply.
    pub fn shapes(&self, layer: &Layer) -> Page<Shapes> {
        self.page(layer, "shapes")
    }

    pub fn versions(&self, layer: &Layer) -> Page<Versions> {
        self.page(layer, "versions")
    }

    /// Those that the sources are known to have. Before the first exchange, a dump's own file tells.
    pub fn known_versions(&self, layer: &Layer) -> Result<Option<Versions>> {
        match self.versions(layer).read()? {
            None => Versions::in_folder(&layer.location.root),
            own => Ok(own),
        }
    }

    /// For a base that has just been made where another was.
    pub fn forget(&self) {
        onecarta_platform::remove_folder(&self.folder);
    }

    /// The result is the file's path.
    pub fn keep_log(&self, work: &str, lines: &[String]) -> Result<String> {
        let folder = self.folder.join("logs");
        let file = folder.join(format!(
            "{}-{work}.log",
            nanos(SystemTime::now()) / 1_000_000
        ));
        let write = || -> io::Result<()> {
            std::fs::create_dir_all(&folder)?;
            std::fs::write(&file, lines.join("\n") + "\n")?;
            let all: BTreeSet<PathBuf> = folder
                .read_dir()?
                .flatten()
                .map(|entry| entry.path())
                .collect();
            all.iter()
                .rev()
                .skip(LOGS_KEPT)
                .try_for_each(std::fs::remove_file)
        };
        write().map_err(of_file("write", &file))?;
        Ok(display_path(&std::path::absolute(&file).unwrap_or(file)))
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    /// Never rewrite those files; a new format adds a folder.
    fn stored<T: Serialize + DeserializeOwned>(name: &str) -> T {
        let page = Page {
            file: Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("tests/stored/1")
                .join(name),
            content: std::marker::PhantomData,
        };
        page.read().unwrap().unwrap()
    }

    #[test]
    fn a_ledger_of_format_1_is_read_whole() {
        let standing: Standing = stored("main.standing");
        assert_eq!(standing.name, "Торговля");
        assert!(standing.is_unapplied && standing.loaded_shapes.len() == 1);
        let files: Inventory = stored("main.files");
        assert!(files.hash("Catalogs/Склады.xml").is_some());
        let shapes: Shapes = stored("main.shapes");
        assert!(format!("{shapes:?}").contains("Артикул"));
        let versions: Versions = stored("main.versions");
        assert!(versions.0.contains_key("Catalog.Склады"));
    }
}
