//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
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

    /// The snapshot to use [default: the store's default]
    #[arg(long, global = true, value_name = "NAME")]
    pub snapshot: Option<String>,

    /// Answer from these sources, building or refreshing their snapshot first
    #[arg(long, global = true, value_name = "PATH")]
    pub source: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Build a snapshot of a configuration and its extensions
    Index(Index),
    /// Find objects and their members by words
    Search(Search),
    /// Describe an object or a member
    Show(Show),
    /// List a form's elements, with their types and bindings
    Form(Form),
    /// List the fields of a dynamic list or of a report's data-composition schema
    Fields(Fields),
    /// Give the navigation links to a thing, or say what a link opens
    Link(Link),
    /// List what uses an object or a field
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
