//! The configuration or one extension of a base: loading, dumping and applying it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use onecarta_indexer::Silent;
use onecarta_indexer::model::{Script, SupportRule};
use onecarta_indexer::read::{SourcePaths, support_list};
use onecarta_indexer::store::Store;
use serde::{Deserialize, Serialize};

use crate::base::{APPLIED, Base, CONFIGURATION, EXTENSIONS, STORE};
use crate::files::{Files, Owner, ROOT, ROOT_FILE, SUPPORT_FILE, VERSION_FILE, unit_of};
use crate::script::Done;

const NEWEST_FORMAT: u32 = 20;
/// A test makes it to say that users are at work.
const SESSIONS: &str = "sessions.txt";

#[derive(Default, Serialize, Deserialize)]
pub struct State {
    versions: BTreeMap<String, u32>,
    generation: u32,
    /// The folder of the repository that it is connected to.
    pub repository: Option<String>,
    pub locked: BTreeSet<String>,
}

pub struct Layer {
    base: PathBuf,
    pub extension: Option<String>,
    pub files: Files,
    pub state: State,
}

/// What an apply is allowed.
pub struct Permission {
    pub ends_sessions: bool,
    pub is_dynamic: bool,
}

impl Layer {
    /// An extension that the base lacks has no files.
    pub fn of(base: &Base, extension: Option<&str>) -> Done<Layer> {
        let mut layer = Layer {
            base: base.folder.clone(),
            extension: extension.map(str::to_owned),
            files: Files::default(),
            state: State::default(),
        };
        layer.files = Files::read(&layer.base.join(layer.place()))?;
        if let Ok(bytes) = std::fs::read(layer.state_file()) {
            layer.state = serde_json::from_slice(&bytes)?;
        }
        Ok(layer)
    }

    pub fn existing(self) -> Done<Layer> {
        if self.extension.is_some() && self.files.0.is_empty() {
            return Err("Операция не может быть выполнена: расширение конфигурации с указанным именем не найдено".into());
        }
        Ok(self)
    }

    fn place(&self) -> PathBuf {
        self.extension
            .as_ref()
            .map_or(CONFIGURATION.into(), |name| {
                Path::new(EXTENSIONS).join(name)
            })
    }

    fn state_file(&self) -> PathBuf {
        self.base.join(format!(
            "state-{}.json",
            self.extension.as_deref().unwrap_or_default()
        ))
    }

    pub fn applied(&self) -> Done<Files> {
        Files::read(&self.base.join(APPLIED).join(self.place()))
    }

    pub fn main(&self) -> Done<Files> {
        Files::read(&self.base.join(CONFIGURATION))
    }

    pub fn save_state(&self) -> Done {
        Ok(std::fs::write(
            self.state_file(),
            serde_json::to_vec(&self.state)?,
        )?)
    }

    /// What `is_touched` accepts gets a new version, and so does whatever differs.
    pub fn put(&mut self, files: Files, is_touched: impl Fn(&str) -> bool) -> Done {
        self.state.generation += 1;
        let old = std::mem::take(&mut self.state.versions);
        for (path, bytes) in &files.0 {
            let name = Owner::of(path).ok_or("a stray file")?.versioned();
            let is_same = !is_touched(path) && self.files.0.get(path) == Some(bytes);
            let version = old
                .get(&name)
                .filter(|_| is_same)
                .unwrap_or(&self.state.generation);
            let known = self.state.versions.entry(name).or_default();
            *known = *version.max(known);
        }
        // The name in an extension's files renames it in place.
        if self
            .extension
            .as_ref()
            .is_some_and(|name| *name != files.root_name())
        {
            let applied = self.applied()?;
            for folder in [self.base.clone(), self.base.join(APPLIED)] {
                Files::default().replace(&folder.join(self.place()))?;
            }
            let _ = std::fs::remove_file(self.state_file());
            self.extension = Some(files.root_name());
            applied.replace(&self.base.join(APPLIED).join(self.place()))?;
        }
        files.replace(&self.base.join(self.place()))?;
        self.files = files;
        self.save_state()
    }

    /// The result has what the platform only warns of.
    pub fn load_whole(&mut self, mut files: Files) -> Done<Vec<String>> {
        if self.state.repository.is_some() {
            return Err("Загрузка невозможна: текущая конфигурация помещена в хранилище".into());
        }
        ensure_known_format(&files, ROOT_FILE)?;
        files.keep_listed()?;
        self.put(files, |_| true)?;
        Ok(self.warnings())
    }

    /// A refused one changes nothing, and names only one offender.
    pub fn load_some(
        &mut self,
        folder: &Path,
        paths: &[String],
        minds_support: bool,
    ) -> Done<Vec<String>> {
        let mut files = self.files.clone();
        for path in paths {
            let bytes = std::fs::read(folder.join(path))
                .ok()
                .filter(|_| Owner::of(path).is_some());
            files.0.insert(
                path.clone(),
                bytes.ok_or(format!("Файл не обнаружен '{path}'"))?,
            );
            ensure_known_format(&files, path)?;
            let unit = unit_of(path);
            let is_known = self.files.units().contains(&unit);
            if self.state.repository.is_some() && is_known && !self.state.locked.contains(&unit) {
                return Err(format!("объект метаданных {unit} не захвачен в хранилище!").into());
            }
            if minds_support && path != SUPPORT_FILE && self.is_locked_by_vendor(&unit) {
                return Err(format!("редактирование объекта метаданных {unit} запрещено").into());
            }
        }
        files.keep_listed()?;
        if let Some(orphan) = paths.iter().find(|path| !files.0.contains_key(*path)) {
            return Err(format!(
                "{orphan}: нельзя добавлять объекты метаданных без загрузки родительского объекта"
            )
            .into());
        }
        let has_root = paths.iter().any(|path| path == ROOT_FILE);
        self.put(files, |path| {
            has_root || paths.iter().any(|listed| listed == path)
        })?;
        Ok(self.warnings())
    }

    fn is_locked_by_vendor(&self, unit: &str) -> bool {
        let Some(support) = self.files.text(SUPPORT_FILE).ok().and_then(support_list) else {
            return false;
        };
        let descriptor = self.files.descriptors().find(|path| unit_of(path) == unit);
        let uuid = descriptor.and_then(|path| {
            self.files
                .inspect(path, |thing| {
                    thing.attribute("uuid").map(|uuid| uuid.raw.to_owned())
                })
                .ok()?
        });
        support.rules.iter().any(|(own, rule, _)| {
            Some(own.to_string()) == uuid && (support.is_sealed || *rule == SupportRule::Locked)
        })
    }

    fn warnings(&self) -> Vec<String> {
        let unknown = self.files.unknown_types(&self.files);
        unknown
            .into_iter()
            .map(|name| format!("Неизвестное имя типа - {name}"))
            .collect()
    }

    pub fn write_versions(&self, folder: &Path) -> Done {
        let mut versions = self.state.versions.clone();
        if versions.is_empty() {
            versions = [(ROOT.to_owned(), 0), ("Language.Русский".to_owned(), 0)].into();
        }
        let mut text = "\u{feff}<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n<ConfigDumpInfo xmlns=\"http://v8.1c.ru/8.3/xcf/dumpinfo\" format=\"Hierarchical\" version=\"2.20\">\r\n\t<ConfigVersions>\r\n".to_owned();
        for (name, version) in versions {
            let name = name.strip_prefix(ROOT).map_or(name.clone(), |part| {
                format!("{ROOT}.{}{part}", self.files.root_name())
            });
            text +=
                &format!("\t\t<Metadata name=\"{name}\" configVersion=\"{version:040x}\"/>\r\n");
        }
        text += "\t</ConfigVersions>\r\n</ConfigDumpInfo>";
        Files([(VERSION_FILE.to_owned(), text.into_bytes())].into()).write(folder)
    }

    /// A named object comes with its modules, and without its forms.
    pub fn dump(&self, folder: &Path, names: Option<&[String]>) -> Done {
        let mut files = self.files.clone();
        if let Some(names) = names {
            let is_named = |owner: Owner| {
                names.contains(&owner.name(Script::English)) || names.contains(&owner.versioned())
            };
            files
                .0
                .retain(|path, _| Owner::of(path).is_some_and(is_named));
        }
        files.write(folder)?;
        self.write_versions(folder)
    }

    /// The names of what an apply would delete the data of.
    pub fn losses(&self) -> Done<Vec<String>> {
        let kept = self.files.stored()?;
        Ok(self
            .applied()?
            .stored()?
            .into_iter()
            .filter(|(uuid, _)| !kept.contains_key(uuid))
            .map(|(_, name)| name)
            .collect())
    }

    pub fn has_sessions(&self) -> bool {
        self.base.join(SESSIONS).exists()
    }

    /// `false` if sessions are in the way.
    pub fn apply(&self, permission: Permission) -> Done<bool> {
        let can_be_dynamic = permission.is_dynamic
            && self
                .applied()?
                .stored()?
                .keys()
                .eq(self.files.stored()?.keys());
        if self.has_sessions() && !can_be_dynamic {
            if !permission.ends_sessions {
                return Ok(false);
            }
            std::fs::remove_file(self.base.join(SESSIONS))?;
        }
        self.ensure_no_twin()?;
        let applied = self.base.join(APPLIED);
        self.files.replace(&applied.join(self.place()))?;
        let extensions =
            Vec::from_iter(Some(applied.join(EXTENSIONS)).filter(|folder| folder.is_dir()));
        let paths = SourcePaths {
            main: applied.join(CONFIGURATION),
            extensions,
            code: false,
        };
        Store::at(self.base.join(STORE)).index(&paths, Some("base"), &Silent)?;
        Ok(true)
    }

    /// A renamed extension that is loaded under its new name is a second one with the same uuid.
    fn ensure_no_twin(&self) -> Done {
        let uuid = |files: &Files| {
            files
                .inspect(ROOT_FILE, |root| {
                    root.attribute("uuid").map(|uuid| uuid.raw.to_owned())
                })
                .ok()
        };
        for other in self
            .base
            .join(EXTENSIONS)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
        {
            if self
                .extension
                .as_ref()
                .is_some_and(|own| other.file_name() != **own)
                && uuid(&Files::read(&other.path())?) == uuid(&self.files)
            {
                return Err("the base has this extension under another name too".into());
            }
        }
        Ok(())
    }

    /// In a base without their objects, its types silently become strings.
    pub fn dump_external(&self, file: &Path, folder: &Path) -> Done {
        let mut files = Files::unpack(file)?;
        for name in files.unknown_types(&self.files) {
            for bytes in files.0.values_mut() {
                *bytes = String::from_utf8_lossy(bytes)
                    .replace(&format!(">cfg:{name}<"), ">xs:string<")
                    .into_bytes();
            }
        }
        files.write(folder)
    }

    pub fn build_external(&self, folder: &Path, file: &Path) -> Done {
        let files = Files::read(folder)?;
        match files.unknown_types(&self.files).first() {
            Some(name) => Err(format!("Неизвестное имя типа - {name}").into()),
            None => files.pack(file),
        }
    }
}

fn ensure_known_format(files: &Files, path: &str) -> Done {
    let text = if path.ends_with(".xml") {
        files.text(path)?
    } else {
        ""
    };
    let minor = text
        .split_once(" version=\"2.")
        .and_then(|(_, rest)| rest.split('"').next()?.parse::<u32>().ok());
    match minor {
        Some(minor) if minor > NEWEST_FORMAT => {
            Err(format!("Неизвестная версия формата 2.{minor} загружаемого файла {path}").into())
        }
        _ => Ok(()),
    }
}
