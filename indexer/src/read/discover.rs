//! Recognising what a path holds.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::files::Files;
use super::layout::Format;
use super::opening;
use super::xml::Xml;
use crate::model::Kind;
use crate::{Error, Result, display_path};

/// How many folders deep to look for sources in a folder that is not one itself.
const SEARCH_DEPTH: usize = 6;

/// A source on disk, not yet read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// The folder that its file names are relative to.
    pub root: PathBuf,
    pub format: Format,
    /// External processors and reports, each with its descriptor's path less the extension.
    /// Empty for a configuration or an extension.
    pub externals: Vec<(Kind, String)>,
}

/// The source at `path`, or else every source in the folders below it.
///
/// `left_out` gets a note on each folder that may hold a source and cannot be used.
pub fn discover(path: &Path, left_out: &mut Vec<String>) -> Result<Vec<Location>> {
    let path = path.canonicalize().map_err(|cause| Error::NoSuchSource {
        path: display_path(path),
        cause,
    })?;
    if path.is_file() {
        return Ok(vec![of_file(&path)?]);
    }
    if let Some(location) = configuration_at(&path).or_else(|| edt_externals_at(&path)) {
        return Ok(vec![location]);
    }
    let mut found = Vec::new();
    let mut externals = Vec::new();
    let mut refusal = None;
    let walk = WalkDir::new(&path)
        .max_depth(SEARCH_DEPTH)
        .follow_links(true)
        .sort_by_file_name();
    let mut walk = walk.into_iter().filter_entry(|entry| {
        entry.depth() == 0 || !is_tool_folder(&entry.file_name().to_string_lossy())
    });
    let mut note = |folder: &Path, why: &str| {
        let below = relative_name(&path, folder);
        left_out.push(format!("{below} is left out: {why}"));
    };
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                if let (Some(folder), Some(cause)) = (error.path(), error.io_error()) {
                    note(folder, &format!("it cannot be read: {cause}"));
                }
                continue;
            }
        };
        if entry.file_type().is_file() {
            refusal = refusal.or_else(|| refuse_file(entry.path()));
            externals.extend(external_kind(entry.path()).zip(relative_stem(&path, entry.path())));
        } else if !entry.file_type().is_dir() {
            continue;
        } else if let Some(location) =
            configuration_at(entry.path()).or_else(|| edt_externals_at(entry.path()))
        {
            found.push(location);
            walk.skip_current_dir();
        } else if let Some(doubt) = doubt_about(entry.path()) {
            note(entry.path(), doubt);
        }
    }
    if !externals.is_empty() {
        found.push(designer_externals(path.clone(), externals));
    }
    if found.is_empty() {
        return Err(refusal.unwrap_or_else(|| Error::NoSource {
            path: display_path(&path),
        }));
    }
    Ok(found)
}

fn is_tool_folder(name: &str) -> bool {
    name.starts_with('.') || name == "node_modules"
}

fn of_file(file: &Path) -> Result<Location> {
    let folder = file.parent().unwrap_or(file);
    let name = file
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let location = match name.as_str() {
        "configuration.xml" | "configdumpinfo.xml" | ".project" => configuration_at(folder),
        "configuration.mdo" => folder.parent().and_then(configuration_at),
        _ if name.ends_with(".mdo") => folder
            .ancestors()
            .nth(2)
            .and_then(edt_externals_at)
            .and_then(|mut project| {
                project.externals.retain(|(_, stem)| folder.ends_with(stem));
                (!project.externals.is_empty()).then_some(project)
            }),
        _ => external_kind(file)
            .zip(relative_stem(folder, file))
            .map(|external| designer_externals(folder.to_owned(), vec![external])),
    };
    location.ok_or_else(|| {
        refuse_file(file).unwrap_or_else(|| Error::NoSource {
            path: display_path(file),
        })
    })
}

fn refuse_file(file: &Path) -> Option<Error> {
    let path = || display_path(file);
    match file.extension()?.to_string_lossy().to_lowercase().as_str() {
        "cf" | "cfe" | "cfu" | "epf" | "erf" | "dt" | "1cd" => {
            Some(Error::BinarySource { path: path() })
        }
        "md" if is_early_edt(file) => Some(Error::EarlyEdt { path: path() }),
        _ => None,
    }
}

/// `Configuration.md` or `Kind.X.md`, holding XML and not Markdown.
fn is_early_edt(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.split('.').next().and_then(Kind::from_tag).is_some()
        && head(file).is_some_and(|head| Xml::open(&head).is_ok())
}

fn configuration_at(folder: &Path) -> Option<Location> {
    let at = |root: PathBuf, format| {
        Some(Location {
            root,
            format,
            externals: Vec::new(),
        })
    };
    let files = Files::new(folder.to_owned());
    if files.exists("Configuration.xml") && is_designer_root(&files) {
        let is_flat = |name: &str| {
            let named = name
                .strip_suffix(".xml")
                .and_then(|stem| stem.split_once('.'));
            named
                .and_then(|(word, _)| Kind::from_tag(word))
                .is_some_and(Kind::is_top_level)
        };
        let has_folders = files.has_name_like("", |name| name == Kind::Language.plural());
        return at(
            folder.to_owned(),
            if !has_folders && files.has_name_like("", is_flat) {
                Format::Flat
            } else {
                Format::Hierarchical
            },
        );
    }
    if files.exists("Configuration/Configuration.mdo") {
        return at(folder.to_owned(), Format::Edt);
    }
    if files.exists("src/Configuration/Configuration.mdo") {
        return at(
            folder.join(files.respell("src").as_deref().unwrap_or("src")),
            Format::Edt,
        );
    }
    None
}

/// Other tools have a `Configuration.xml` too. A damaged one counts as ours, so that its fault is
/// reported.
fn is_designer_root(files: &Files) -> bool {
    let text = head(&files.root().join("Configuration.xml")).unwrap_or_default();
    Xml::open(&text).map_or(true, |(_, root)| root.name() == "MetaDataObject")
        || looks_like_dump(files)
}

/// Whether the folder has what only a Configurator dump has, whatever became of its root file.
fn looks_like_dump(files: &Files) -> bool {
    files.exists("ConfigDumpInfo.xml")
        || files.has_name_like(Kind::Language.plural(), |name| name.ends_with(".xml"))
}

/// Why a folder that is no source may have been meant as one.
fn doubt_about(folder: &Path) -> Option<&'static str> {
    let files = Files::new(folder.to_owned());
    if looks_like_dump(&files) {
        Some("it looks like a dump, but has no Configuration.xml")
    } else if files.exists("DT-INF/PROJECT.PMF") && files.exists("src/Configuration") {
        Some("it looks like an EDT project, but has no src/Configuration/Configuration.mdo")
    } else {
        None
    }
}

fn edt_externals_at(folder: &Path) -> Option<Location> {
    [folder.join("src"), folder.to_owned()]
        .into_iter()
        .find_map(|root| {
            let mut externals = Vec::new();
            for kind in [Kind::ExternalDataProcessor, Kind::ExternalReport] {
                for entry in std::fs::read_dir(root.join(kind.plural()))
                    .into_iter()
                    .flatten()
                    .flatten()
                {
                    let name = entry.file_name().to_string_lossy().into_owned();
                    if Files::new(entry.path()).exists(&format!("{name}.mdo")) {
                        externals.push((kind, format!("{}/{name}", kind.plural())));
                    }
                }
            }
            externals.sort();
            (!externals.is_empty()).then_some(Location {
                root,
                format: Format::Edt,
                externals,
            })
        })
}

fn designer_externals(root: PathBuf, externals: Vec<(Kind, String)>) -> Location {
    let files = Files::new(root);
    let is_flat = externals.iter().any(|(_, stem)| {
        let (folder, name) = stem.rsplit_once('/').unwrap_or(("", stem));
        let is_part = |file: &str| {
            file.strip_prefix(name)
                .is_some_and(|rest| rest.starts_with(".Form.") || rest.starts_with(".Template."))
        };
        files.has_name_like(folder, is_part)
    });
    Location {
        root: files.root().to_owned(),
        format: if is_flat {
            Format::Flat
        } else {
            Format::Hierarchical
        },
        externals,
    }
}

fn external_kind(file: &Path) -> Option<Kind> {
    if !file.extension()?.eq_ignore_ascii_case("xml") {
        return None;
    }
    let text = head(file)?;
    let (mut xml, root) = Xml::open(&text).ok()?;
    let object = xml.child(&root).ok()??;
    Kind::from_tag(object.name())
        .filter(|kind| root.name() == "MetaDataObject" && kind.is_external_file())
}

/// Notes go into packs, so they name no folder above the sources.
fn relative_name(root: &Path, file: &Path) -> String {
    let below = file.strip_prefix(root).unwrap_or(Path::new(""));
    let parts: Vec<_> = below.iter().map(|part| part.to_string_lossy()).collect();
    if parts.is_empty() {
        "the folder".to_owned()
    } else {
        parts.join("/")
    }
}

fn relative_stem(root: &Path, file: &Path) -> Option<String> {
    let stem = file.strip_prefix(root).ok()?.with_extension("");
    Some(
        stem.iter()
            .map(|part| part.to_str())
            .collect::<Option<Vec<_>>>()?
            .join("/"),
    )
}

/// Enough of a file to see its first tags.
fn head(file: &Path) -> Option<String> {
    use std::io::Read;
    let mut bytes = Vec::new();
    opening::open(file)
        .ok()?
        .take(4096)
        .read_to_end(&mut bytes)
        .ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}
