//! `rag_session_autoconfigure`: a snapshot of a session's own base, from a dump.

use std::path::PathBuf;

use onecarta_driver::launch::{Access, DumpOrder, Origin, is_dump};
use onecarta_driver::secret::{Login, Secret};
use onecarta_driver::session::Knowledge;
use onecarta_indexer::display_path;
use onecarta_indexer::read::SourcePaths;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rag_sources::{Built, yes};
use super::sessions::Binding;
use crate::infobase;
use crate::server::lock;
use crate::server::tool::{Call, Reply, Risk, Shared, Tool};
use crate::server::ui::UiSession;

pub fn tool() -> Tool {
    let shared = Shared { session_id: true, background: true, ..Shared::NOTHING };
    Tool::new::<_, Configured, _>("rag_session_autoconfigure", ("rag", Risk::Write, shared), configure)
}

/// Dump a base and its extensions with the Designer, index them, and bind the UI session to that snapshot
#[derive(Deserialize, JsonSchema)]
struct Autoconfigure {
    /// One that was built from other sources is only bound
    #[serde(default)]
    snapshot_name: String,
    #[serde(default = "yes")]
    build_index: bool,
    /// Dump again although the base has a snapshot
    #[serde(default = "yes")]
    sync_sources: bool,
    #[serde(default = "yes")]
    dump_if_missing: bool,
    #[serde(default)]
    dump_connection_mode: Mode,
    /// server/base, for a session that uses a URL
    #[serde(default)]
    dump_connection_value: String,
    /// A file base's folder, for a session that uses a URL
    #[serde(default)]
    file_infobase_path: String,
    #[serde(default)]
    dump_username: String,
    #[serde(default)]
    dump_password: Secret,
    #[serde(default = "yes")]
    dump_all_extensions: bool,
    /// A .cf to use in place of the base
    #[serde(default)]
    #[schemars(with = "String", default)]
    cf_files: Files,
    /// Its .cfe files, with commas between them
    #[serde(default)]
    #[schemars(with = "String", default)]
    cfe_files: Files,
    /// Where the dump goes, if not into the store
    #[serde(default)]
    dump_root: String,
    /// Has no effect: they always go
    #[serde(default = "yes", rename = "cleanup_tmp_infobases")]
    _cleanup_bases: bool,
    /// Has no effect: the dump stays, as the snapshot's sources
    #[serde(default = "yes", rename = "cleanup_generated_sources")]
    _cleanup_sources: bool,
}

#[derive(Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Mode {
    #[default]
    Auto,
    Server,
    #[serde(alias = "file", alias = "direct-file", alias = "file_direct", alias = "direct_file")]
    FileDirect,
}

/// A list; or a text with one, in JSON or with commas.
#[derive(Deserialize)]
#[serde(untagged, expecting = "paths, as a list or with commas between them")]
enum Files {
    Text(String),
    List(Vec<PathBuf>),
}

impl Default for Files {
    fn default() -> Files {
        Files::List(Vec::new())
    }
}

impl Files {
    fn paths(&self) -> Vec<PathBuf> {
        let split = |text: &str| text.split(',').map(str::trim).filter(|path| !path.is_empty()).map(PathBuf::from).collect();
        match self {
            Files::Text(text) => serde_json::from_str(text).unwrap_or_else(|_| split(text)),
            Files::List(paths) => paths.clone(),
        }
    }
}

#[derive(Default, Serialize, JsonSchema)]
struct Configured {
    /// Null without `build_index`.
    snapshot: Option<String>,
    session_snapshot: Option<String>,
    snapshot_result: Option<Binding>,
    index_result: Option<Built>,
    warnings: Vec<String>,
    /// As the dump has it; null if nothing was dumped.
    runtime_configuration: Option<Configuration>,
    runtime_extensions: Vec<String>,
    extensions_from_designer: Vec<String>,
    /// Always empty: there is no hosted index to match them in.
    extension_matches: Vec<String>,
    dumps: Vec<String>,
    generated_sources: Vec<String>,
    dump_root: String,
}

#[derive(Serialize, JsonSchema)]
struct Configuration {
    name: String,
    version: String,
}

fn wrong<T>(message: &str) -> Result<T> {
    Err(Failure::new(Code::InvalidArgument, message))
}

impl Autoconfigure {
    fn origin(&self, own: Option<&Access>, call: &Call) -> Result<Origin> {
        let (mut main, extensions) = (self.cf_files.paths(), self.cfe_files.paths());
        main.iter().chain(&extensions).try_for_each(|file| call.server.library.folders.check_read(file))?;
        match (main.pop(), main.is_empty()) {
            (Some(main), true) => return Ok(Origin::Files(main, extensions)),
            (None, _) if extensions.is_empty() => {}
            _ => return wrong("argument `cf_files`: give one .cf, which `cfe_files` then extend"),
        }
        let login = Login { user: self.dump_username.clone(), password: self.dump_password.clone() };
        let folder = Some(&self.file_infobase_path).filter(|_| self.dump_connection_mode != Mode::Server);
        let given = folder.into_iter().chain([&self.dump_connection_value]).find(|address| !address.trim().is_empty());
        let Some(address) = given.cloned().or(own.map(|own| own.target.address())) else {
            return wrong(
                "there is no base to dump; start a session on one, or give `file_infobase_path`, `dump_connection_value` or `cf_files`",
            );
        };
        let mut access = match own.filter(|_| given.is_none() && login.user.is_empty()) {
            Some(own) => own.clone(),
            None => call.access(&address, login)?,
        };
        // The session's own login is likely to fit the same base under another address.
        if let Some(own) = own.filter(|_| access.logins.iter().all(|(login, _)| login.user.is_empty())) {
            access.logins.clone_from(&own.logins);
        }
        Ok(Origin::Infobase(access))
    }

    fn dump(&self, ui: Option<&UiSession>, call: &Call) -> Result<(SourcePaths, Option<Access>, PathBuf)> {
        let (library, origin) = (&call.server.library, self.origin(ui.and_then(|ui| ui.access.as_ref()), call)?);
        let root = if self.dump_root.is_empty() {
            let _ = library.store.create();
            library.store.folder().join(infobase::DUMPS)
        } else {
            library.folders.check_write(self.dump_root.as_ref()).map(|()| self.dump_root.clone().into())?
        };
        let version = ui.and_then(|ui| lock(&ui.processes).as_ref()?.install.version);
        let (order, _claim) = (
            DumpOrder { origin, version, with_extensions: self.dump_all_extensions, root },
            call.server.ui.claim_errand(&call.work)?,
        );
        let paths = call.server.ui.launcher.dump(&order, call)?;
        Ok((paths, if let Origin::Infobase(access) = order.origin { Some(access) } else { None }, order.root))
    }
}

fn configure(asked: Autoconfigure, call: &Call) -> Result<Reply> {
    let (library, mut result) = (&call.server.library, Configured::default());
    let ui =
        if call.session_id.as_ref().is_some_and(|id| !id.is_empty()) { Some(call.ui_session()?) } else { call.ui_session().ok() };
    let mut targets: Vec<_> = ui.iter().filter_map(|ui| Some(ui.access.as_ref()?.target.clone())).collect();
    let given = Some(asked.snapshot_name.clone()).filter(|name| !name.is_empty());
    given.iter().try_for_each(|name| onecarta_indexer::store::check_name(name))?;
    let remembered = targets.first().map(|target| infobase::remembered(&library.store, target)).transpose()?.flatten();
    let catalog = library.store.catalog()?;
    let known = given.as_ref().or(remembered.as_ref()).and_then(|name| catalog.named(name));
    let is_of_sources = known.is_some_and(|entry| given.is_some() && !is_dump(&entry.paths.main));

    let name = match known {
        Some(entry) if is_of_sources || !asked.sync_sources || !asked.dump_if_missing => {
            result.warnings.push(format!("{} is bound as it is, and was not compared with the base", entry.name));
            entry.name.clone()
        }
        None if !asked.dump_if_missing => {
            return Err(Failure::new(
                Code::NoSnapshot,
                "this base has no snapshot; give `snapshot_name`, or allow `dump_if_missing`",
            ));
        }
        _ => {
            library.check_unwatched(given.as_deref())?;
            let (paths, dumped, root) = asked.dump(ui.as_deref(), call)?;
            targets.extend(dumped.map(|access| access.target));
            result.dumps = std::iter::once(&paths.main).chain(&paths.extensions).map(|path| display_path(path)).collect();
            (result.generated_sources, result.dump_root) = (result.dumps.clone(), display_path(&root));
            if !asked.build_index {
                return Ok(Reply::plain(&result));
            }
            let snapshot = library.store.index(&paths, given.as_deref(), &*call.work)?;
            let Binding { configuration_name: name, configuration_version: version, extension_names, .. } =
                Binding::to(&snapshot)?;
            (result.index_result, result.runtime_configuration) =
                (Some(Built::of(&snapshot, call)?), Some(Configuration { name, version }));
            (result.runtime_extensions, result.extensions_from_designer) = (extension_names.clone(), extension_names);
            snapshot.name().to_owned()
        }
    };
    let snapshot = call.own_snapshot(Some(&name))?;
    let binding = Binding::to(&snapshot)?;
    targets.iter().try_for_each(|target| infobase::remember(&library.store, target, &name))?;
    call.server.rag.bind(&call.client.account, &name);
    // A rehearsal is made of its snapshot, and so keeps it.
    if let Some(ui) = ui.filter(|ui| ui.line.is_some()) {
        lock(&ui.session).bind(Knowledge::of(snapshot));
        lock(&ui.facts).binding = binding.clone();
        lock(&ui.processes).iter_mut().for_each(|running| running.note_snapshot(&name));
        result.session_snapshot = Some(name.clone());
    }
    Ok(Reply::plain(&Configured { snapshot: Some(name), snapshot_result: Some(binding), ..result }))
}
