//! `build` and `dump`, for .cf, .cfe, .epf and .erf, and `base create`.

use std::path::{Path, PathBuf};

use onecarta_indexer::disk::Replacement;
use onecarta_indexer::display_path;
use onecarta_indexer::model::{Kind, LayerRole};
use onecarta_indexer::read::{Format, Location, native_path, sources_at};
use onecarta_indexer::store::Store;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Serialize;
use walkdir::WalkDir;

use crate::bases::Bases;
use crate::commands::Step;
use crate::context::Workplace;
use crate::edt::{Conversion, project_of};
use crate::error::{failed, invalid, of_file, refused};
use crate::ledger::Ledger;
use crate::reading::{ensure_ended_well, ensure_loaded};
use crate::session::Session;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Made {
    /// The file that is built, or the folder that is dumped into.
    pub path: String,
    pub files: usize,
    pub bytes: u64,
    pub notes: Vec<String>,
}

/// What an external file's types are looked up in.
#[derive(Clone, Copy)]
pub enum Against<'a> {
    /// A named base, which stays as it is.
    Base(&'a Store, &'a str),
    /// A scratch base that gets the configuration of these sources.
    Sources(&'a Path),
    /// An empty scratch base, at the user's word.
    Nothing,
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Configuration,
    Extension,
    External(Kind),
}

fn sort_of(file: &Path) -> Result<Sort> {
    Ok(
        match file
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("cf") => Sort::Configuration,
            Some("cfe") => Sort::Extension,
            Some("epf") => Sort::External(Kind::ExternalDataProcessor),
            Some("erf") => Sort::External(Kind::ExternalReport),
            _ => {
                return Err(invalid(format!(
                    "cannot tell what {} is; end its name with .cf, .cfe, .epf or .erf",
                    display_path(file)
                )));
            }
        },
    )
}

/// The folder with the Configurator's files of a source, and their format.
pub(crate) fn loadable(
    session: &mut Session<'_>,
    location: &Location,
    name: &str,
) -> Result<(PathBuf, Format)> {
    if location.format != Format::Edt {
        return Ok((location.root.clone(), location.format));
    }
    let files = session.work().join(name);
    Conversion {
        command: "export",
        project: project_of(&location.root),
        files: &files,
    }
    .run(session)?;
    Ok((files, Format::Hierarchical))
}

pub(crate) fn load_whole(
    session: &mut Session<'_>,
    location: &Location,
    extension: Option<&str>,
) -> Result<()> {
    let (folder, format) = loadable(
        session,
        location,
        &format!("export-{}", extension.unwrap_or_default()),
    )?;
    ensure_loaded(&session.run(
        Step::Load {
            folder: &folder,
            format,
            files: None,
        },
        extension,
    )?)
}

fn configuration_in(sources: &Path) -> Option<Location> {
    let (location, _) = sources_at(sources)
        .ok()?
        .into_iter()
        .find(|(_, layer)| layer.role == LayerRole::Base)?;
    Some(location)
}

/// Only an external file ever uses a user's base, and no step for one changes it.
fn session_for<'a>(
    sort: Sort,
    against: Against<'_>,
    workplace: Workplace<'a>,
) -> Result<Session<'a>> {
    match against {
        Against::Base(store, name) if matches!(sort, Sort::External(_)) => {
            let bases = Bases::of(store)?;
            Session::open(&bases.resolved(bases.named(name)?)?, workplace)
        }
        Against::Sources(main) if matches!(sort, Sort::External(_)) => {
            let mut session = Session::on_new_base(None, workplace)?;
            if let Some(location) = configuration_in(main) {
                load_whole(&mut session, &location, None)?;
            }
            Ok(session)
        }
        _ => Session::on_new_base(None, workplace),
    }
}

pub fn build(
    folder: &Path,
    file: &Path,
    against: Against<'_>,
    workplace: Workplace<'_>,
) -> Result<Made> {
    let sort = sort_of(file)?;
    let mut fitting = sources_at(folder)?;
    fitting.retain(|(location, layer)| match sort {
        Sort::Configuration => layer.role == LayerRole::Base,
        Sort::Extension => matches!(layer.role, LayerRole::Extension(_)),
        Sort::External(kind) => matches!(&location.externals[..], [(own, _)] if *own == kind),
    });
    let [(location, layer)] = &fitting[..] else {
        return Err(invalid(format!(
            "{} holds {} sources of what {} is; give the folder of one, or another ending",
            display_path(folder),
            fitting.len(),
            display_path(file)
        )));
    };
    let mut session = session_for(sort, against, workplace)?;
    let built = session
        .work()
        .join("built")
        .with_extension(file.extension().unwrap_or_default());
    if let Some((_, stem)) = location.externals.first() {
        let (root, _) = loadable(&mut session, location, "export")?;
        let descriptor = native_path(&root, &format!("{stem}.xml"));
        session.make(
            Step::BuildExternal {
                descriptor: &descriptor,
                file: &built,
            },
            None,
            &built,
        )?;
    } else {
        let extension = (sort == Sort::Extension).then_some(&*layer.name);
        load_whole(&mut session, location, extension)?;
        session.make(
            Step::Save {
                file: &built,
                of_database: false,
            },
            extension,
            &built,
        )?;
    }
    let bytes = std::fs::read(&built).map_err(of_file("read", &built))?;
    let write = || {
        std::fs::create_dir_all(std::path::absolute(file)?.parent().unwrap_or(file))
            .and_then(|()| Replacement::of(file).write(&bytes))
    };
    write().map_err(of_file("write", file))?;
    Ok(Made {
        path: display_path(file),
        files: 1,
        bytes: bytes.len() as u64,
        notes: Vec::new(),
    })
}

fn ensure_empty(folder: &Path) -> Result<()> {
    if folder.is_file()
        || folder
            .read_dir()
            .is_ok_and(|mut entries| entries.next().is_some())
    {
        return Err(refused(format!(
            "{} is not empty; give a new folder",
            display_path(folder)
        )));
    }
    Ok(())
}

pub fn dump(
    file: &Path,
    folder: &Path,
    against: Against<'_>,
    workplace: Workplace<'_>,
) -> Result<Made> {
    let sort = sort_of(file)?;
    let file = file.canonicalize().map_err(of_file("read", file))?;
    ensure_empty(folder)?;
    let mut notes = Vec::new();
    let against = match against {
        Against::Sources(main) if configuration_in(main).is_none() => Against::Unknown,
        other => other,
    };
    match (sort, against) {
        (Sort::External(_), Against::Unknown) => {
            return Err(refused(
                "without its configuration, the platform silently drops the file's reference types; give --base, index that configuration, or give --empty-base",
            ));
        }
        (Sort::External(_), Against::Nothing) => {
            notes.push("any reference type of a configuration is lost in this dump".to_owned())
        }
        _ => {}
    }
    let mut session = session_for(sort, against, workplace)?;
    let dumped = session.empty_folder("dump")?;
    if let Sort::External(_) = sort {
        ensure_ended_well(&session.run(
            Step::DumpExternal {
                file: &file,
                folder: &dumped,
            },
            None,
        )?)?;
    } else {
        // The load renames it as its file says, so the dump asks for it under the name that it then has.
        let extension = (sort == Sort::Extension).then_some("onecarta");
        ensure_loaded(&session.run(Step::LoadFile(&file), extension)?)?;
        let name = if extension.is_some() {
            session.only_extension()?
        } else {
            None
        };
        ensure_ended_well(&session.run(
            Step::Dump {
                folder: &dumped,
                format: Format::Hierarchical,
                objects: None,
            },
            name.as_deref(),
        )?)?;
    }
    if sources_at(&dumped).is_err() {
        return Err(failed(format!(
            "the dump ended well, but wrote no sources. {}",
            onecarta_platform::excerpt(&session.log)
        )));
    }
    let (files, bytes) = copy_all(&dumped, folder).map_err(of_file("write", folder))?;
    Ok(Made {
        path: display_path(folder),
        files,
        bytes,
        notes,
    })
}

/// The result has the number of files, and their size.
pub(crate) fn copy_all(from: &Path, to: &Path) -> std::io::Result<(usize, u64)> {
    let (mut files, mut bytes) = (0, 0);
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
        if entry.file_type().is_dir() {
            std::fs::create_dir_all(copy)?;
        } else {
            bytes += std::fs::copy(entry.path(), copy)?;
            files += 1;
        }
    }
    Ok((files, bytes))
}

/// Makes an empty file base, and adds it under this name.
pub fn create_base(
    store: &Store,
    name: &str,
    folder: &Path,
    sources: Option<&Path>,
    is_default: bool,
    workplace: Workplace<'_>,
) -> Result<Bases> {
    let mut bases = Bases::of(store)?;
    bases.ensure_name_is_free(name)?;
    ensure_empty(folder)?;
    let folder = std::path::absolute(folder).map_err(of_file("write", folder))?;
    Session::on_new_base(Some(&folder), workplace)?;
    bases.add(name, &display_path(&folder), sources, is_default, workplace)?;
    Ledger::of(store, &bases.resolved(bases.named(name)?)?)?.forget();
    Ok(bases)
}
