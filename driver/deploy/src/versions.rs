//! `ConfigDumpInfo.xml`: the version that a base gives each object, module and form.
//!
//! Two of them tell what has changed in a base. The platform's own status is not used, since it
//! names nothing after a deletion, and nothing at all for a dump of an older format.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use onecarta_editor::Address;
use onecarta_editor::xml::Document;
use onecarta_indexer::disk::read_text;
use onecarta_indexer::display_path;
use onecarta_indexer::model::Kind;
use onecarta_indexer::read::Format;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{failed, of_file};

pub const FILE: &str = "ConfigDumpInfo.xml";
pub const ROOT: &str = "Configuration";

/// By name. The root's names lack the configuration's own, which may change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Versions(pub BTreeMap<String, String>);

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct BaseChange {
    /// As the platform has it, such as `Catalog.X.ObjectModule`.
    pub name: String,
    pub change: BaseChangeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BaseChangeKind {
    Added,
    Changed,
    Removed,
}

impl BaseChangeKind {
    pub fn name(self) -> &'static str {
        ["added", "changed", "removed"][self as usize]
    }
}

impl Versions {
    /// `None` if the folder has no such file.
    pub fn in_folder(folder: &Path) -> Result<Option<Versions>> {
        let file = folder.join(FILE);
        let text = match read_text(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            other => other.map_err(of_file("read", &file))?,
        };
        let document = Document::parse(&text).map_err(|fault| {
            failed(format!(
                "{}:{} is not sound XML: {}",
                display_path(&file),
                fault.line,
                fault.cause
            ))
        })?;
        let mut all = BTreeMap::new();
        for entry in document.root().descendants() {
            if let (Some(name), Some(version)) =
                (entry.attribute("name"), entry.attribute("configVersion"))
            {
                let mut segments: Vec<&str> = name.raw.split('.').collect();
                if segments[0] == ROOT && segments.len() > 1 {
                    segments.remove(1);
                }
                all.insert(segments.join("."), version.raw.to_owned());
            }
        }
        Ok(Some(Versions(all)))
    }

    /// A new base has a root and a language.
    pub fn is_blank(&self) -> bool {
        self.0
            .keys()
            .all(|name| name == ROOT || name.starts_with("Language."))
    }

    pub fn since(&self, earlier: &Versions) -> Vec<BaseChange> {
        let change = |name: &String, change| BaseChange {
            name: name.clone(),
            change,
        };
        let mut changes = Vec::new();
        for (name, version) in &self.0 {
            match earlier.0.get(name) {
                None => changes.push(change(name, BaseChangeKind::Added)),
                Some(old) if old != version => changes.push(change(name, BaseChangeKind::Changed)),
                Some(_) => {}
            }
        }
        changes.extend(
            earlier
                .0
                .keys()
                .filter(|name| !self.0.contains_key(*name))
                .map(|name| change(name, BaseChangeKind::Removed)),
        );
        changes
    }

    /// Takes the versions of these names as `other` has them.
    pub fn copy<'n>(&mut self, other: &Versions, names: impl Iterator<Item = &'n String>) {
        for name in names {
            match other.0.get(name) {
                Some(version) => self.0.insert(name.clone(), version.clone()),
                None => self.0.remove(name),
            };
        }
    }
}

/// The name under which the version of a Configurator's file is kept.
pub fn name_of_file(format: Format, path: &str) -> String {
    let owner = Address::of_file(format, path);
    let place = owner.place(format);
    let name = if owner.kind() == Kind::Configuration {
        ROOT.to_owned()
    } else {
        owner.reference()
    };
    match path
        .strip_prefix(&place.beside(""))
        .filter(|_| path != place.descriptor())
    {
        Some(below) => format!(
            "{name}.{}",
            below.split(['.', '/']).next().unwrap_or_default()
        ),
        None => name,
    }
}

/// The top-level object of a name, or the root.
pub fn object_of(name: &str) -> String {
    let segments: Vec<&str> = name.splitn(3, '.').collect();
    if segments[0] == ROOT {
        ROOT.to_owned()
    } else {
        segments[..segments.len().min(2)].join(".")
    }
}

/// The same, of a file in any format.
pub fn object_of_file(format: Format, path: &str) -> String {
    object_of(&Address::of_file(format, path).reference())
}

#[test]
fn a_file_has_the_name_that_the_version_file_gives_it() {
    for (path, name) in [
        ("Configuration.xml", "Configuration"),
        ("Ext/SessionModule.bsl", "Configuration.SessionModule"),
        ("Catalogs/А.xml", "Catalog.А"),
        ("Catalogs/А/Ext/Help/ru.html", "Catalog.А.Help"),
        ("Catalogs/А/Forms/Б.xml", "Catalog.А.Form.Б"),
        (
            "Catalogs/А/Forms/Б/Ext/Form/Module.bsl",
            "Catalog.А.Form.Б.Form",
        ),
        (
            "Catalogs/А/Commands/В/Ext/CommandModule.bsl",
            "Catalog.А.Command.В.CommandModule",
        ),
        (
            "Subsystems/А/Subsystems/Б/Ext/CommandInterface.xml",
            "Subsystem.А.Subsystem.Б.CommandInterface",
        ),
    ] {
        assert_eq!(name_of_file(Format::Hierarchical, path), name);
    }
}
