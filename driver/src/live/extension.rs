//! The extension's sources, fitted to a base.

use std::path::Path;

use include_dir::{Dir, include_dir};
use onecarta_editor::create_folder;
use onecarta_editor::write::{CONTAINED_CLASSES, NewFile, contained_object};
use onecarta_editor::xml::{Document, Patch};
use onecarta_indexer::display_path;
use onecarta_indexer::model::name::{is_identifier, owner};
use onecarta_indexer::model::{Kind, LayerRole, Node, Property, Script};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_query::{Code, Failure, Result};
use serde::Serialize;

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../bsl/live");
pub const EXTENSION: &str = "Onecarta";
pub const SERVICE: &str = "Onecarta_MCP";
pub const ROOT_URL: &str = "onecarta";
pub(super) const ROLE: &str = "Onecarta_Доступ";

type Mode = [u32; 3];
/// An extension may have common modules and services of its own from this mode on.
const OLDEST_MODE: Mode = [8, 3, 10];
/// The one that the sources have.
const USUAL_MODE: Mode = [8, 3, 15];
/// A platform refuses a newer format than its own, and is never older than its base's mode.
const FORMATS: &[(Mode, &str)] = &[
    ([8, 3, 27], "2.20"),
    ([8, 3, 24], "2.17"),
    ([8, 3, 20], "2.13"),
];
/// That of the sources, which the platform 8.3.15 writes.
const OLDEST_FORMAT: &str = "2.9";
/// A root file of that format has six contained objects, and later ones have this too.
const SEVENTH_OBJECT_ID: &str = "c8ee0371-1f04-446e-bc3f-82519a73a132";
/// The language that the sources adopt.
const OWN_LANGUAGE: &str = "Русский";

#[derive(Debug, Serialize)]
pub struct Exported {
    pub snapshot: String,
    pub folder: String,
    pub extension: &'static str,
    pub role: &'static str,
    pub language: String,
    pub compatibility_mode: String,
    /// Below the base's address.
    pub endpoint: String,
}

/// From `Version8_3_21` or `8.3.21`.
fn mode(word: &str) -> Option<Mode> {
    let mut numbers = word
        .trim_start_matches("Version")
        .split(['_', '.'])
        .map(|number| number.parse().ok());
    Some([
        numbers.next()??,
        numbers.next()??,
        numbers.next().flatten().unwrap_or(0),
    ])
}

/// What the extension must have in common with its base.
struct Fit<'a> {
    format: &'a str,
    compatibility_mode: &'a str,
    script: Script,
    language: &'a Node,
}

impl Fit<'_> {
    fn add_files(&self, folder: &Dir<'_>, files: &mut Vec<NewFile>) -> Result<()> {
        for file in folder.files() {
            let path = file.path().to_string_lossy();
            let mut text = file.contents_utf8().unwrap_or_default().to_owned();
            if path.ends_with(".xml") {
                text = self.fitted(&text)?;
            }
            let path = path.replace(OWN_LANGUAGE, &self.language.name);
            files.push(NewFile { path, text });
        }
        for inner in folder.dirs() {
            self.add_files(inner, files)?;
        }
        Ok(())
    }

    fn fitted(&self, text: &str) -> Result<String> {
        let document = Document::parse(text)
            .map_err(|malformed| Failure::new(Code::Internal, malformed.cause))?;
        let mut patch = Patch::of(&document);
        patch.set_attribute(document.root(), "version", self.format);
        for element in document.root().descendants() {
            match element.name() {
                "ConfigurationExtensionCompatibilityMode" => {
                    patch.set_text(element, self.compatibility_mode)
                }
                "ScriptVariant" => patch.set_text(element, self.script.pick("Russian", "English")),
                "LanguageCode" | "lang" => {
                    patch.set_text(element, self.language.word(Property::LanguageCode))
                }
                "Language" | "Name" if element.text() == OWN_LANGUAGE => {
                    patch.set_text(element, &self.language.name)
                }
                "InternalInfo"
                    if element.child("ContainedObject").is_some()
                        && self.format != OLDEST_FORMAT =>
                {
                    patch.append(
                        element,
                        &[contained_object(CONTAINED_CLASSES[6], SEVENTH_OBJECT_ID)],
                    );
                }
                _ => {}
            }
        }
        Ok(patch.finish())
    }
}

pub fn export(snapshot: &Snapshot, folder: &Path) -> Result<Exported> {
    let unfit = |cause: String| Failure::new(Code::InvalidArgument, cause);
    let has_base = snapshot
        .info()
        .layers
        .first()
        .is_some_and(|layer| layer.role == LayerRole::Base);
    let root = if has_base { snapshot.root()? } else { None };
    let Some((id, _)) = root else {
        return Err(unfit(format!(
            "the snapshot {} has no base to fit the extension to; index one",
            snapshot.name()
        )));
    };
    let root = snapshot.object_up_to(id, 0)?;
    let modes = [
        Property::CompatibilityMode,
        Property::ConfigurationExtensionCompatibilityMode,
    ];
    let own_mode = modes
        .into_iter()
        .find_map(|property| mode(root.word(property)))
        .unwrap_or(USUAL_MODE);
    let compatibility_mode = format!(
        "Version{}",
        own_mode.map(|number| number.to_string()).join("_")
    );
    if own_mode < OLDEST_MODE {
        return Err(unfit(format!(
            "the base's compatibility mode is {compatibility_mode}; the extension needs 8.3.10 or \
             later"
        )));
    }
    let named = owner(root.word(Property::DefaultLanguage)).map(|(_, name)| name.to_owned());
    let language = named.or_else(|| snapshot.names(Kind::Language).into_iter().next());
    let language = language
        .and_then(|name| snapshot.object(Kind::Language, &name))
        .filter(|found| is_identifier(&found.name));
    let language = language.ok_or_else(|| {
        unfit("the base's default language is not in the snapshot; index its whole dump".to_owned())
    })?;
    if folder
        .read_dir()
        .is_ok_and(|mut entries| entries.next().is_some())
    {
        return Err(unfit(format!(
            "{} is not empty, and may have tools of your own; give a new folder",
            display_path(folder)
        )));
    }

    let format = FORMATS
        .iter()
        .find(|(since, _)| own_mode >= *since)
        .map_or(OLDEST_FORMAT, |(_, format)| format);
    let fit = Fit {
        format,
        compatibility_mode: &compatibility_mode,
        script: snapshot.script(),
        language,
    };
    let mut files = Vec::new();
    fit.add_files(&SOURCES, &mut files)?;
    create_folder(folder, &files)?;
    Ok(Exported {
        snapshot: snapshot.name().to_owned(),
        folder: display_path(&std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned())),
        extension: EXTENSION,
        role: ROLE,
        language: language.name.clone(),
        compatibility_mode,
        endpoint: format!("hs/{ROOT_URL}/mcp"),
    })
}
