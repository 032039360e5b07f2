//! The command line, and the arguments of the operations that are not lookups. What serde skips is for the command line only.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use onecarta_indexer::read::SourcePaths;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::credentials::CredentialsCommand;
use crate::doctor::Doctor;
use crate::live::LiveAction;
use crate::lookups::{Fields, Form, Link, Query, Search, Show, Stats, Usages};
use crate::memory::MemoryAction;
use crate::scenarios::{Run, Smoke};
use crate::server::Serve;
use crate::setup::Setup;

/// A map of a 1C:Enterprise configuration, from its Configurator or EDT sources.
#[derive(Parser)]
#[command(name = "onecarta", version, after_help = "Exit status: 0 done; 1 nothing found, or findings; 2 could not run.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,

    /// Print the result, or the error, as JSON
    #[arg(long, global = true)]
    pub json: bool,

    /// The folder of snapshots [default: the nearest .onecarta upward, else a new one here]
    #[arg(long, global = true, env = "ONECARTA_STORE", value_name = "DIR")]
    pub store: Option<std::ffi::OsString>,

    /// The folder of the project's notes [default: the nearest onecarta-memory upward, else a new one]
    #[arg(long, global = true, env = "ONECARTA_MEMORY", value_name = "DIR")]
    pub memory: Option<std::ffi::OsString>,

    /// The snapshot to use, or a pack's file [default: the store's default]
    #[arg(long, global = true, value_name = "NAME|FILE")]
    pub snapshot: Option<String>,

    /// Answer from these sources, building or refreshing their snapshot first; `serve` takes several, and watches them
    #[arg(long, global = true, value_name = "PATH")]
    pub source: Vec<PathBuf>,

    /// Say in the answer if the snapshot's sources have changed since it was built
    #[arg(long, global = true)]
    pub verify: bool,
}

#[derive(Subcommand)]
pub enum Command {
    Index(Index),
    Search(Search),
    Show(Show),
    Form(Form),
    Fields(Fields),
    Link(Link),
    Usages(Usages),
    Query(Query),
    Stats(Stats),
    /// List snapshots, choose the default one, or drop one
    Snapshots {
        #[command(subcommand)]
        action: Option<SnapshotAction>,
    },
    /// Print the whole model as JSON Lines, sorted by name
    Export,
    Check(Check),
    Diff(Diff),
    Pack(Pack),
    Unpack(Unpack),
    /// Keep the project's notes, tied to its metadata
    Memory {
        #[command(subcommand)]
        action: MemoryAction,
    },
    /// Answer an agent's questions over MCP, on stdio or HTTP
    Serve(Box<Serve>),
    /// Prepare a base to answer queries over HTTP
    Live {
        #[command(subcommand)]
        action: LiveAction,
    },
    Setup(Setup),
    Credentials(CredentialsCommand),
    Doctor(Doctor),
    Run(Run),
    Smoke(Smoke),
    /// Write the reports of a recording that a crash has cut short, from its journal
    Report {
        folder: PathBuf,
    },
    /// Print the script that completes these commands in a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Build or update a snapshot of a configuration and its extensions
#[derive(Args, Clone, Deserialize, JsonSchema)]
pub struct Index {
    /// A Configurator dump, an EDT project, an external processor or report, or a folder with a base and its extensions
    pub path: PathBuf,

    /// Extensions, folders of them, or external processors and reports
    #[arg(long = "extension", value_name = "PATH")]
    #[serde(default)]
    pub extensions: Vec<PathBuf>,

    /// The snapshot's name, if not its earlier one or the configuration's
    #[arg(long)]
    pub name: Option<String>,

    /// Exit with 1 if any source file has a problem; the snapshot is still built
    #[arg(long)]
    #[serde(skip)]
    pub strict: bool,

    /// Also outline the base's modules; those of extensions always are
    #[arg(long)]
    #[serde(default)]
    pub code: bool,

    /// Keep running, and update the snapshot whenever the sources change
    #[arg(long, conflicts_with = "strict")]
    #[serde(skip)]
    pub watch: bool,

    /// Read everything again, not only what has changed
    #[arg(long)]
    #[serde(default)]
    pub full: bool,

    /// PATH is an infobase (a folder, server/base, a connection string, a saved title) or a .cf, to dump with the Designer first
    #[arg(long, conflicts_with = "watch")]
    #[serde(skip)]
    pub infobase: bool,

    /// The platform's version for --infobase [default: the newest]
    #[arg(long, value_name = "VERSION", requires = "infobase")]
    #[serde(skip)]
    pub platform: Option<onecarta_driver::launch::install::Version>,
}

/// Find what is broken in the configuration and between it and its extensions
#[derive(Args, Deserialize, JsonSchema)]
pub struct Check {
    /// How to print the findings [default: text, or json with --json]
    #[arg(long, value_enum)]
    #[serde(skip)]
    pub format: Option<ReportFormat>,

    /// An earlier report in the json, sarif or gitlab format, whose findings are accepted
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,

    /// The least severity of a new finding that exits with 1
    #[arg(long, value_enum, value_name = "SEVERITY", default_value_t = FailOn::Warning)]
    #[serde(skip)]
    pub fail_on: FailOn,
}

impl Index {
    pub fn paths(&self) -> SourcePaths {
        SourcePaths { main: self.path.clone(), extensions: self.extensions.clone(), code: self.code }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
    Sarif,
    Junit,
    /// GitLab Code Quality
    Gitlab,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum FailOn {
    #[default]
    Warning,
    Error,
    Never,
}

/// Compare two snapshots, packs or source folders, or list what one extension changes
#[derive(Args, Deserialize, JsonSchema)]
pub struct Diff {
    /// The earlier one: a snapshot's name, a pack, or sources
    #[arg(value_name = "A", required_unless_present = "extension", requires = "after")]
    pub before: Option<String>,

    /// The later one
    #[arg(value_name = "B")]
    pub after: Option<String>,

    /// List what this extension of the snapshot changes
    #[arg(long, value_name = "NAME", conflicts_with = "before")]
    pub extension: Option<String>,

    /// Outline the base's modules in source folders, and so compare them
    #[arg(long, conflicts_with = "extension")]
    #[serde(default)]
    pub code: bool,
}

/// Write the snapshot as one file that needs no sources
#[derive(Args, Deserialize, JsonSchema)]
pub struct Pack {
    pub file: PathBuf,
}

/// Add a pack's snapshot to the store
#[derive(Args, Deserialize, JsonSchema)]
pub struct Unpack {
    pub file: PathBuf,

    /// The snapshot's name, if not the one that it was packed under
    #[arg(long)]
    pub name: Option<String>,
}

#[derive(Subcommand)]
pub enum SnapshotAction {
    /// List the snapshots (the same as no action)
    List,
    /// Make a snapshot the default one
    Default { name: String },
    /// Remove a snapshot; its sources are not touched
    Drop { name: String },
}
