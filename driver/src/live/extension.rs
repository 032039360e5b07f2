//! The extension's sources, fitted to a base.

use std::io;
use std::path::Path;

use include_dir::{Dir, include_dir};
use onecarta_indexer::display_path;
use onecarta_indexer::model::name::{is_identifier, owner};
use onecarta_indexer::model::{Kind, LayerRole, Property};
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
const SEVENTH_PART: &str = "
			<xr:ContainedObject>
				<xr:ClassId>fb282519-d103-4dd3-bc12-cb271d631dfc</xr:ClassId>
				<xr:ObjectId>c8ee0371-1f04-446e-bc3f-82519a73a132</xr:ObjectId>
			</xr:ContainedObject>";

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

fn write(from: &Dir<'_>, to: &Path, changes: &[(&str, String)]) -> io::Result<()> {
    let fitted = |text: &str| {
        changes
            .iter()
            .fold(text.to_owned(), |text, (old, new)| text.replace(old, new))
    };
    for file in from.files() {
        let name = file.path().to_string_lossy();
        let text = file.contents_utf8().unwrap_or_default();
        let path = to.join(fitted(&name));
        std::fs::create_dir_all(path.parent().unwrap_or(to))?;
        std::fs::write(
            path,
            if name.ends_with(".xml") {
                fitted(text)
            } else {
                text.to_owned()
            },
        )?;
    }
    for folder in from.dirs() {
        write(folder, to, changes)?;
    }
    Ok(())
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
    let later_part = if format == OLDEST_FORMAT {
        ""
    } else {
        SEVENTH_PART
    };
    let changes = [
        ("version=\"2.9\"", format!("version=\"{format}\"")),
        (
            "</xr:ContainedObject>\n\t\t</InternalInfo>",
            format!("</xr:ContainedObject>{later_part}\n\t\t</InternalInfo>"),
        ),
        ("Version8_3_15", compatibility_mode.clone()),
        (
            ">Russian<",
            snapshot.script().pick(">Russian<", ">English<").to_owned(),
        ),
        (
            ">ru<",
            format!(
                ">{}<",
                html_escape::encode_text(language.word(Property::LanguageCode))
            ),
        ),
        ("Русский", language.name.clone()),
    ];
    write(&SOURCES, folder, &changes).map_err(|error| {
        Failure::of_file(
            &error,
            format!(
                "cannot write {}: {error}; give another folder",
                display_path(folder)
            ),
        )
    })?;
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
