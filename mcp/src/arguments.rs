//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use onecarta_query::search::DEFAULT_LIMIT;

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

    /// The snapshot to use, or a pack's file [default: the store's default]
    #[arg(long, global = true, value_name = "NAME|FILE")]
    pub snapshot: Option<String>,

    /// Answer from these sources, building or refreshing their snapshot first
    #[arg(long, global = true, value_name = "PATH")]
    pub source: Option<PathBuf>,

    /// Say in the answer if the snapshot's sources have changed since it was built
    #[arg(long, global = true)]
    pub verify: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Build or update a snapshot of a configuration and its extensions
    Index(Index),
    /// Find objects and their members by words
    Search(Search),
    /// Describe an object, a member or a method
    Show(Show),
    /// List a form's elements, with their types and bindings
    Form(Form),
    /// List the fields of a dynamic list or of a report's data-composition schema
    Fields(Fields),
    /// Give the navigation links to a thing, or say what a link opens
    Link(Link),
    /// List what uses an object, a field or a method
    Usages(Show),
    /// Check a query, and type its columns
    Query(Query),
    /// Count what a snapshot holds, and list its problems
    Stats,
    /// List snapshots, choose the default one, or drop one
    Snapshots {
        #[command(subcommand)]
        action: Option<SnapshotAction>,
    },
    /// Print the whole model as JSON Lines, sorted by name
    Export,
    /// Find what is broken in the configuration and between it and its extensions
    Check(Check),
    /// Compare two snapshots, packs or source folders, or list what one extension changes
    Diff(Diff),
    /// Write the snapshot as one file that needs no sources
    Pack { file: PathBuf },
    /// Add a pack's snapshot to the store
    Unpack {
        file: PathBuf,
        /// The snapshot's name [default: the one that it was packed under]
        #[arg(long)]
        name: Option<String>,
    },
}

#[derive(Args)]
pub struct Index {
    /// A Configurator dump, an EDT project or its src, an external processor or report, or a folder with a base and its extensions
    pub path: PathBuf,

    /// An extension, a folder of them, or external processors and reports; may be repeated
    #[arg(long = "extension", value_name = "PATH")]
    pub extensions: Vec<PathBuf>,

    /// The snapshot's name [default: that of the last snapshot of PATH, else the configuration's]
    #[arg(long)]
    pub name: Option<String>,

    /// Exit with 1 if any source file has a problem; the snapshot is still built
    #[arg(long)]
    pub strict: bool,

    /// Also outline the base's modules; those of extensions always are
    #[arg(long)]
    pub code: bool,

    /// Keep running, and update the snapshot whenever the sources change
    #[arg(long, conflicts_with = "strict")]
    pub watch: bool,

    /// Read everything again, not only what has changed
    #[arg(long)]
    pub full: bool,
}

#[derive(Args)]
pub struct Check {
    /// How to print the findings [default: text, or json with --json]
    #[arg(long, value_enum)]
    pub format: Option<ReportFormat>,

    /// An earlier report in the json, sarif or gitlab format; its findings do not fail the check
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,

    /// The least severity of a new finding that exits with 1
    #[arg(long, value_enum, value_name = "SEVERITY", default_value_t = FailOn::Warning)]
    pub fail_on: FailOn,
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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum FailOn {
    Warning,
    Error,
    Never,
}

#[derive(Args)]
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
    pub code: bool,
}

#[derive(Args)]
pub struct Search {
    /// Words of a name, a synonym or a description, in any form
    #[arg(required = true, value_name = "WORDS")]
    pub query: Vec<String>,

    /// Only things of this kind, such as Справочник, documents or Attribute
    #[arg(long)]
    pub kind: Option<String>,

    /// The most hits to give
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT)]
    pub limit: usize,
}

#[derive(Args)]
pub struct Show {
    /// Such as Справочник.Товары, Document.Sale.Customer, or a bare name
    pub name: String,
}

#[derive(Args)]
pub struct Form {
    /// Such as Документ.Продажа.Форма.ФормаДокумента or CommonForm.Settings
    #[arg(value_name = "FORM")]
    pub name: String,

    /// Only this element and what is inside it
    #[arg(long, value_name = "NAME")]
    pub element: Option<String>,

    /// Also the menus, tooltips and table additions that hold nothing
    #[arg(long)]
    pub all: bool,

    /// Draw a wireframe into this .svg or .png file; with --all, hidden elements too
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
}

#[derive(Args)]
pub struct Fields {
    /// A form, a report, or a schema's template
    #[arg(value_name = "FORM|REPORT")]
    pub name: String,

    /// The list's attribute or table, if the form has several; or a report's other schema
    pub list: Option<String>,
}

#[derive(Args)]
pub struct Link {
    /// An object, a form or a command; or a link such as e1cib/list/Справочник.Товары
    #[arg(value_name = "NAME|LINK")]
    pub name: String,

    /// Make the object's data link open the row with this UUID
    #[arg(long)]
    pub uuid: Option<String>,
}

#[derive(Args)]
pub struct Query {
    /// The query's text, or - to read it from standard input
    pub text: String,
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
