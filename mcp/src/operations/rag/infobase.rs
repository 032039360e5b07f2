//! `rag_session_autoconfigure`: a snapshot of a session's own base, from a dump.

use std::path::PathBuf;

use onecarta_driver::launch::{DumpOrder, Origin, base_snapshots, is_dump};
use onecarta_driver::session::Knowledge;
use onecarta_indexer::display_path;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::check_name;
use onecarta_platform::secret::{Login, Secret};
use onecarta_platform::{Access, Target};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::arguments::{given, yes};
use super::snapshots::Built;
use crate::operation::{AsJson, Effect, Group, InputPath, Operation, OutputPath, ToolCall};
use crate::state::{Binding, UiSession, lock};

pub fn operation() -> Operation {
    Operation::tool_only(
        "rag_session_autoconfigure",
        Group::Rag,
        Effect::WritesStore,
        configure,
    )
    .names_session()
    .may_take_long()
}

/// Dump a base and its extensions with the Designer, index them, and bind the UI session to that
/// snapshot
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
    dump_root: Option<OutputPath>,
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
    #[serde(
        alias = "file",
        alias = "direct-file",
        alias = "file_direct",
        alias = "direct_file"
    )]
    FileDirect,
}

/// A list; or a text with one, in JSON or with commas.
#[derive(Deserialize)]
#[serde(untagged, expecting = "paths, as a list or with commas between them")]
enum Files {
    Text(String),
    List(Vec<InputPath>),
}

impl Default for Files {
    fn default() -> Files {
        Files::List(Vec::new())
    }
}

impl Files {
    fn allowed(&self, call: &ToolCall) -> Result<Vec<PathBuf>> {
        let files = match self {
            Files::List(files) => files.clone(),
            Files::Text(text) => serde_json::from_str(text).unwrap_or_else(|_| {
                let paths = text
                    .split(',')
                    .map(str::trim)
                    .filter(|path| !path.is_empty());
                paths.map(InputPath::new).collect()
            }),
        };
        files
            .iter()
            .map(|file| Ok(file.allowed(call)?.to_owned()))
            .collect()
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

fn configure(asked: Autoconfigure, call: &ToolCall) -> Result<AsJson<Configured>> {
    let names_session = given(call.session_id.clone()).is_some();
    let ui = if names_session {
        Some(call.ui_session()?)
    } else {
        call.ui_session().ok()
    };
    let ui = ui.as_deref();
    let mut bases = Vec::new();
    if let Some(access) = ui.and_then(|ui| ui.access.as_ref()) {
        bases.push(access.target.clone());
    }

    let mut result = Configured::default();
    if let Some(name) = asked.snapshot_to_keep(bases.first(), call)? {
        result.warnings.push(format!(
            "{name} is bound as it is, and was not compared with the base"
        ));
        bind(name, &bases, ui, &mut result, call)?;
        return Ok(AsJson(result));
    }

    call.check_replaceable(asked.name())?;
    let order = asked.dump_order(ui, call)?;
    let claim = call.state.sessions.claim_without_session(&call.work)?;
    let paths = call.state.sessions.launcher.dump(&order, call)?;
    drop(claim);
    if let Origin::Infobase(access) = order.origin {
        bases.push(access.target);
    }
    result.dumps.push(display_path(&paths.main));
    result
        .dumps
        .extend(paths.extensions.iter().map(|path| display_path(path)));
    result.generated_sources = result.dumps.clone();
    result.dump_root = display_path(&order.root);
    if asked.build_index {
        let name = build(&paths, asked.name(), &mut result, call)?;
        bind(name, &bases, ui, &mut result, call)?;
    }
    Ok(AsJson(result))
}

impl Autoconfigure {
    fn name(&self) -> Option<&str> {
        if self.snapshot_name.is_empty() {
            None
        } else {
            Some(&self.snapshot_name)
        }
    }

    /// The snapshot to bind as it is. `None` if the base is to be dumped.
    fn snapshot_to_keep(&self, base: Option<&Target>, call: &ToolCall) -> Result<Option<String>> {
        let name = match (self.name(), base) {
            (Some(name), _) => {
                check_name(name)?;
                Some(name.to_owned())
            }
            (None, Some(base)) => base_snapshots::remembered(call.store(), base)?,
            (None, None) => None,
        };
        let catalog = call.store().catalog()?;
        let Some(entry) = name.and_then(|name| catalog.named(&name)) else {
            if self.dump_if_missing {
                return Ok(None);
            }
            let message =
                "this base has no snapshot; give `snapshot_name`, or allow `dump_if_missing`";
            return Err(Failure::new(Code::NoSnapshot, message));
        };
        let has_own_sources = self.name().is_some() && !is_dump(&entry.paths.main);
        let is_kept = has_own_sources || !self.sync_sources || !self.dump_if_missing;
        Ok(is_kept.then(|| entry.name.clone()))
    }

    fn dump_order(&self, ui: Option<&UiSession>, call: &ToolCall) -> Result<DumpOrder> {
        let mut main = self.cf_files.allowed(call)?;
        let extensions = self.cfe_files.allowed(call)?;
        let origin = match main.len() {
            1 => Origin::Files(main.remove(0), extensions),
            0 if extensions.is_empty() => {
                Origin::Infobase(self.base(ui.and_then(|ui| ui.access.as_ref()), call)?)
            }
            _ => {
                let message = "argument `cf_files`: give one .cf, which `cfe_files` then extend";
                return Err(Failure::new(Code::InvalidArgument, message));
            }
        };
        let root = match &self.dump_root {
            Some(root) if !root.is_empty() => root.allowed(call)?.to_owned(),
            _ => base_snapshots::dump_folder(call.store())?,
        };
        let version = ui.and_then(|ui| lock(&ui.processes).as_ref()?.install.version);
        Ok(DumpOrder {
            origin,
            version,
            with_extensions: self.dump_all_extensions,
            root,
        })
    }

    /// The base that the arguments name, or else `own`, which is the session's.
    fn base(&self, own: Option<&Access>, call: &ToolCall) -> Result<Access> {
        let login = Login {
            user: self.dump_username.clone(),
            password: self.dump_password.clone(),
        };
        let uses_folder =
            self.dump_connection_mode != Mode::Server && !self.file_infobase_path.trim().is_empty();
        let address = if uses_folder {
            &self.file_infobase_path
        } else {
            &self.dump_connection_value
        };
        let mut access = match own {
            _ if !address.trim().is_empty() => call.base_to_open(address, login)?,
            Some(own) if login.user.is_empty() => own.clone(),
            Some(own) => call.base_to_open(&own.target.address(), login)?,
            None => {
                return Err(Failure::new(
                    Code::InvalidArgument,
                    "there is no base to dump; start a session on one, or give \
                     `file_infobase_path`, `dump_connection_value` or `cf_files`",
                ));
            }
        };
        // The session's own login is likely to fit the same base under another address.
        if let Some(own) = own
            && access.logins.iter().all(|(login, _)| login.user.is_empty())
        {
            access.logins.clone_from(&own.logins);
        }
        Ok(access)
    }
}

/// Gives the snapshot's name.
fn build(
    paths: &SourcePaths,
    name: Option<&str>,
    result: &mut Configured,
    call: &ToolCall,
) -> Result<String> {
    let snapshot = call.store().index(paths, name, &*call.progress())?;
    let binding = Binding::to(&snapshot)?;
    result.index_result = Some(Built::of(&snapshot, call)?);
    result.runtime_configuration = Some(Configuration {
        name: binding.configuration_name,
        version: binding.configuration_version,
    });
    result.runtime_extensions = binding.extension_names.clone();
    result.extensions_from_designer = binding.extension_names;
    Ok(snapshot.name().to_owned())
}

fn bind(
    name: String,
    bases: &[Target],
    ui: Option<&UiSession>,
    result: &mut Configured,
    call: &ToolCall,
) -> Result<()> {
    let snapshot = call.own_snapshot_named(Some(&name))?;
    let binding = Binding::to(&snapshot)?;
    for base in bases {
        base_snapshots::remember(call.store(), base, &name)?;
    }
    call.state.rag.bind(call.account(), &name);
    // A rehearsal is made of its snapshot, and so keeps it.
    if let Some(ui) = ui
        && ui.line.is_some()
    {
        lock(&ui.session).bind(Knowledge::of(snapshot));
        lock(&ui.facts).binding = binding.clone();
        if let Some(running) = &mut *lock(&ui.processes) {
            running.note_snapshot(&name);
        }
        result.session_snapshot = Some(name.clone());
    }
    result.snapshot = Some(name);
    result.snapshot_result = Some(binding);
    Ok(())
}
