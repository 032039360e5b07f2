//! A configuration as the Configurator's files in memory, and the names that the platform gives
//! them. It shares no code with the deploy that it tests.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use onecarta_editor::xml::{Document, Element};
use onecarta_indexer::model::{Kind, Script};
use serde::{Deserialize, Serialize};

use crate::script::Done;

pub const ROOT: &str = "Configuration";
pub const ROOT_FILE: &str = "Configuration.xml";
pub const VERSION_FILE: &str = "ConfigDumpInfo.xml";
pub const SUPPORT_FILE: &str = "Ext/ParentConfigurations.bin";

/// By path, with `/`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(
    into = "BTreeMap<String, String>",
    try_from = "BTreeMap<String, String>"
)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl From<Files> for BTreeMap<String, String> {
    fn from(files: Files) -> Self {
        files
            .0
            .into_iter()
            .map(|(path, bytes)| (path, BASE64_STANDARD.encode(bytes)))
            .collect()
    }
}

impl TryFrom<BTreeMap<String, String>> for Files {
    type Error = base64::DecodeError;

    fn try_from(texts: BTreeMap<String, String>) -> Result<Files, Self::Error> {
        let mut files = Files::default();
        for (path, text) in texts {
            files.0.insert(path, BASE64_STANDARD.decode(text)?);
        }
        Ok(files)
    }
}

/// What a file belongs to.
pub struct Owner {
    /// From the top-level object down. The root has none.
    steps: Vec<(Kind, String)>,
    /// Such as `ObjectModule`. A descriptor has none.
    pub part: Option<String>,
}

impl Owner {
    /// `None` for a file that is no part of a configuration.
    pub fn of(path: &str) -> Option<Owner> {
        let mut steps = Vec::new();
        let mut rest = path;
        if path == ROOT_FILE {
            return Some(Owner { steps, part: None });
        }
        loop {
            let (folder, below) = rest.split_once('/')?;
            if folder == "Ext" {
                return Some(Owner {
                    steps,
                    part: below.split(['.', '/']).next().map(str::to_owned),
                });
            }
            let kind = Kind::from_word(folder)?;
            let Some((name, deeper)) = below.split_once('/') else {
                steps.push((kind, below.strip_suffix(".xml")?.to_owned()));
                return Some(Owner { steps, part: None });
            };
            steps.push((kind, name.to_owned()));
            rest = deeper;
        }
    }

    fn name_down_to(&self, depth: usize, script: Script) -> String {
        let words: Vec<String> = self.steps[..depth]
            .iter()
            .map(|(kind, name)| format!("{}.{name}", kind.word(script)))
            .collect();
        if words.is_empty() {
            ROOT.to_owned()
        } else {
            words.join(".")
        }
    }

    pub fn name(&self, script: Script) -> String {
        self.name_down_to(self.steps.len(), script)
    }

    /// What a repository locks. A command goes with its object.
    pub fn unit(&self, script: Script) -> String {
        let is_command = self
            .steps
            .last()
            .is_some_and(|(kind, _)| *kind == Kind::Command);
        self.name_down_to(self.steps.len() - usize::from(is_command), script)
    }

    /// What has a version of its own.
    pub fn versioned(&self) -> String {
        let name = self.name(Script::English);
        self.part
            .as_ref()
            .map_or(name.clone(), |part| format!("{name}.{part}"))
    }
}

pub fn unit_of(path: &str) -> String {
    Owner::of(path)
        .map(|owner| owner.unit(Script::English))
        .unwrap_or_default()
}

impl Files {
    /// A folder that is not there has none.
    pub fn read(folder: &Path) -> Done<Files> {
        let mut files = Files::default();
        for entry in walkdir::WalkDir::new(folder)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            let path = entry
                .path()
                .strip_prefix(folder)?
                .to_string_lossy()
                .replace('\\', "/");
            files.0.insert(path, std::fs::read(entry.path())?);
        }
        Ok(files)
    }

    pub fn write(&self, folder: &Path) -> Done {
        for (path, bytes) in &self.0 {
            let file = folder.join(path);
            std::fs::create_dir_all(file.parent().unwrap_or(folder))?;
            std::fs::write(file, bytes)?;
        }
        Ok(())
    }

    pub fn replace(&self, folder: &Path) -> Done {
        let _ = std::fs::remove_dir_all(folder);
        self.write(folder)
    }

    /// A stand-in's `.cf`, `.cfe`, `.epf` or `.erf` is JSON, or else the path of its sources.
    pub fn unpack(file: &Path) -> Done<Files> {
        let text = std::fs::read_to_string(file)
            .map_err(|_| format!("Файл не обнаружен '{}'", file.display()))?;
        if Path::new(&text).is_dir() {
            return Files::read(Path::new(&text));
        }
        Ok(serde_json::from_str(&text).map_err(|_| "Ошибка формата потока")?)
    }

    pub fn pack(&self, file: &Path) -> Done {
        Ok(std::fs::write(file, serde_json::to_vec(self)?)?)
    }

    pub fn text(&self, path: &str) -> Done<&str> {
        let bytes = self
            .0
            .get(path)
            .ok_or(format!("Файл не обнаружен '{path}'"))?;
        Ok(std::str::from_utf8(bytes)?)
    }

    /// `look` gets the element of the thing that the descriptor describes.
    pub fn inspect<T>(&self, path: &str, look: impl FnOnce(Element<'_>) -> T) -> Done<T> {
        let document = Document::parse(self.text(path)?)
            .map_err(|fault| format!("Ошибка разбора XML: {path}:{}", fault.line))?;
        Ok(look(
            document
                .root()
                .children()
                .next()
                .ok_or("Ошибка разбора XML")?,
        ))
    }

    pub fn root_name(&self) -> String {
        let name = self.inspect(ROOT_FILE, |root| {
            root.child("Properties").map(|all| all.text_of("Name"))
        });
        name.ok().flatten().unwrap_or("Конфигурация".to_owned())
    }

    pub fn descriptors(&self) -> impl Iterator<Item = &String> {
        self.0
            .keys()
            .filter(|path| Owner::of(path).is_some_and(|owner| owner.part.is_none()))
    }

    /// Drops the files of what no descriptor lists. One that is listed must be there.
    pub fn keep_listed(&mut self) -> Done {
        let mut listed = BTreeSet::from([ROOT.to_owned()]);
        let mut waiting = vec![ROOT_FILE.to_owned()];
        while let Some(path) = waiting.pop() {
            let folder = if path == ROOT_FILE {
                String::new()
            } else {
                path.replace(".xml", "/")
            };
            self.inspect(&path, |thing| {
                for child in thing
                    .children_called("ChildObjects")
                    .flat_map(Element::children)
                {
                    let Some(kind) = Kind::from_tag(child.name()) else {
                        continue;
                    };
                    let name = child
                        .child("Properties")
                        .map_or(child.text(), |all| all.text_of("Name"));
                    let descriptor = format!("{folder}{}/{name}.xml", kind.plural());
                    listed.extend(Owner::of(&descriptor).map(|owner| owner.name(Script::English)));
                    waiting.extend((!child.has_children()).then_some(descriptor));
                }
            })?;
        }
        self.0.retain(|path, _| {
            Owner::of(path).is_some_and(|owner| listed.contains(&owner.name(Script::English)))
        });
        Ok(())
    }

    /// The reference types that its descriptors name, and that `known` has no object for.
    pub fn unknown_types(&self, known: &Files) -> BTreeSet<String> {
        let mut unknown = BTreeSet::new();
        for path in self
            .0
            .keys()
            .filter(|path| path.ends_with(".xml") && !path.contains("Ext/"))
        {
            for rest in self.text(path).unwrap_or_default().split(">cfg:").skip(1) {
                let name = rest.split('<').next().unwrap_or_default();
                if let Some((kind, object)) = name.split_once("Ref.")
                    && let Some(kind) = Kind::from_tag(kind)
                    && !known
                        .0
                        .contains_key(&format!("{}/{object}.xml", kind.plural()))
                {
                    unknown.insert(name.to_owned());
                }
            }
        }
        unknown
    }

    /// The names of what holds data, by uuid.
    pub fn stored(&self) -> Done<BTreeMap<String, String>> {
        let mut all = BTreeMap::new();
        for path in self
            .descriptors()
            .filter(|path| path.matches('/').count() == 1)
        {
            self.inspect(path, |object| {
                if !Kind::from_tag(object.name())
                    .is_some_and(|kind| kind.has_ref() || kind.is_register())
                {
                    return;
                }
                for thing in object
                    .descendants()
                    .chain([object])
                    .filter(|thing| !thing.is("Command"))
                {
                    if let (Some(uuid), Some(properties)) =
                        (thing.attribute("uuid"), thing.child("Properties"))
                        && properties.text_of("ObjectBelonging") != "Adopted"
                    {
                        all.insert(uuid.raw.to_owned(), properties.text_of("Name"));
                    }
                }
            })?;
        }
        Ok(all)
    }

    pub fn of_unit(&self, unit: &str) -> Files {
        Files(
            self.0
                .iter()
                .filter(|(path, _)| unit_of(path) == unit)
                .map(|(path, bytes)| (path.clone(), bytes.clone()))
                .collect(),
        )
    }

    /// Takes the unit as `other` has it.
    pub fn copy_unit(&mut self, unit: &str, other: &Files) {
        self.0.retain(|path, _| unit_of(path) != unit);
        self.0.append(&mut other.of_unit(unit).0);
    }

    pub fn units(&self) -> BTreeSet<String> {
        self.0.keys().map(|path| unit_of(path)).collect()
    }
}
