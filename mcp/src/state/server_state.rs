//! The state as a whole, made from the flags of `serve`.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{self, Store};
use onecarta_query::memory::Notebook;
use onecarta_query::{Code, Failure, Result};

use super::debuggers::Debuggers;
use super::folders::{EditableFolders, Folders};
use super::group::Group;
use super::library::Library;
use super::links::Links;
use super::log::Log;
use super::long_replies::LongReplies;
use super::offer::Offer;
use super::options::ServeOptions;
use super::rag::Rag;
use super::sessions::Sessions;
use super::sources::Source;
use super::tasks::Tasks;

pub struct State {
    pub library: Library,
    pub notebook: Notebook,
    pub offer: Offer,
    pub is_read_only: bool,
    pub editable: EditableFolders,
    /// UI and data tools give pages even if no offset is given.
    pub is_brief: bool,
    pub has_later_defaults: bool,
    pub has_full_schemas: bool,
    pub long_replies: LongReplies,
    pub tasks: Tasks,
    pub rag: Rag,
    pub sessions: Sessions,
    pub debuggers: Debuggers,
    pub links: Links,
    pub log: Arc<Log>,
}

impl State {
    /// Starts to build and watch `sources`.
    pub fn new(
        store: Store,
        notebook: Notebook,
        sources: &[PathBuf],
        snapshot: Option<&str>,
        options: &ServeOptions,
    ) -> Result<State> {
        check_source_flags(sources, &options.extensions, options.code)?;
        let offer = Offer::new(options)?;
        let rag = Rag::new(options);
        let folders = allowed_folders(sources, &rag, options)?;
        folders.confine_builds();
        let log = Arc::new(Log {
            level: options.log_level,
            calls: options.tool_log.clone().map(Mutex::new),
        });

        // With one source, --snapshot names its snapshot, as it does for the other commands.
        let own_name = if sources.len() == 1 { snapshot } else { None };
        let default = if sources.len() == 1 { None } else { snapshot };
        let mut all_paths = Vec::new();
        for source in sources {
            let mut paths = store.paths_of(source, own_name)?;
            // A rename or a deploy needs the code, and must not change what a watched snapshot holds.
            paths.code |= options.code || options.allow_edits || options.allow_deploy;
            if !options.extensions.is_empty() {
                paths.extensions.clone_from(&options.extensions);
            }
            all_paths.push(paths.canonical()?);
        }
        let editable = editable_folders(&all_paths, &store, options)?;
        let mut watched = Vec::new();
        for paths in all_paths {
            let name = own_name.map(str::to_owned);
            watched.push(Source::watch(paths, name, store.clone(), log.clone()));
        }

        let has_notes = !offer.is_disabled(Group::Memory);
        Ok(State {
            library: Library::new(store, folders, default.map(str::to_owned), watched),
            sessions: Sessions::new(options, has_notes.then(|| notebook.clone()))?,
            notebook,
            offer,
            is_read_only: options.read_only,
            editable,
            is_brief: options.brief,
            has_later_defaults: options.later_defaults,
            has_full_schemas: options.full_schemas,
            long_replies: LongReplies::default(),
            tasks: Tasks::default(),
            rag,
            debuggers: Debuggers::default(),
            links: Links::new()?,
            log,
        })
    }
}

pub fn check_source_flags(sources: &[PathBuf], extensions: &[PathBuf], code: bool) -> Result<()> {
    let has_stray_extension = sources.len() != 1 && !extensions.is_empty();
    let has_stray_code = sources.is_empty() && code;
    if has_stray_extension || has_stray_code {
        let message = "--code goes with --source, and --extension with exactly one";
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    Ok(())
}

fn allowed_folders(sources: &[PathBuf], rag: &Rag, options: &ServeOptions) -> Result<Folders> {
    if !options.http.is_on {
        return Ok(Folders::Any);
    }
    let mut readable = [sources, &options.extensions].concat();
    readable.extend(rag.roots.iter().map(|root| PathBuf::from(&root.path)));
    Folders::only(&readable, &options.http.allow_dir)
}

fn editable_folders(
    sources: &[SourcePaths],
    store: &Store,
    options: &ServeOptions,
) -> Result<EditableFolders> {
    let mut folders = Vec::new();
    if !options.allow_edits && !options.allow_deploy {
        return EditableFolders::new(&folders);
    }
    folders.clone_from(&options.http.allow_dir);
    for paths in sources {
        folders.push(paths.main.clone());
        folders.extend(paths.extensions.iter().cloned());
    }
    // The working folder says nothing, since a client starts the server anywhere.
    if folders.is_empty()
        && !options.http.is_on
        && store.folder().ends_with(store::FOLDER)
        && store.folder().is_dir()
    {
        folders.push(store.folder().join(".."));
    }
    EditableFolders::new(&folders)
}
