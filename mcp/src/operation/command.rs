//! An operation as a command, and what a command is given.

use std::ffi::OsString;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args};
use onecarta_indexer::store::{self, Store};
use onecarta_query::memory::Notebook;
use onecarta_query::{Code, Failure, Result};

use super::call::{Call, Origin};
use super::effect::Effect;
use super::paths::with_path_hint;
use crate::console::{Output, Status};
use crate::outcome::Printable;

// The flags that every command takes.
#[derive(Args)]
pub struct GlobalFlags {
    /// Print the result, or the error, as JSON
    #[arg(long, global = true)]
    pub json: bool,

    /// The folder of snapshots [default: the nearest .onecarta upward, else a new one here]
    #[arg(long, global = true, env = "ONECARTA_STORE", value_name = "DIR")]
    store: Option<OsString>,

    /// The folder of the project's notes [default: the nearest onecarta-memory upward, else a new
    /// one]
    #[arg(long, global = true, env = "ONECARTA_MEMORY", value_name = "DIR")]
    memory: Option<OsString>,

    /// The snapshot to use, or a pack's file [default: the store's default]
    #[arg(long, global = true, value_name = "NAME|FILE")]
    snapshot: Option<String>,

    /// Answer from these sources, building or refreshing their snapshot first; `serve` takes
    /// several, and watches them
    #[arg(long, global = true, value_name = "PATH")]
    source: Vec<PathBuf>,

    /// Say in the answer if the snapshot's sources have changed since it was built
    #[arg(long, global = true)]
    verify: bool,

    /// Tell on stderr what is being done: builds, tool calls, and the 1C programs that are run
    #[arg(short, long, global = true)]
    pub verbose: bool,
}

/// A [`Call`] from the command line.
pub struct CommandCall {
    call: Call,
    pub(crate) output: Output,
    /// The values of `--source`.
    pub(crate) sources: Vec<PathBuf>,
}

impl Deref for CommandCall {
    type Target = Call;

    fn deref(&self) -> &Call {
        &self.call
    }
}

impl CommandCall {
    pub(crate) fn new(flags: GlobalFlags) -> Result<CommandCall> {
        // An empty variable is how shells unset one.
        let store = match flags.store {
            Some(folder) if !folder.is_empty() => Store::at(folder),
            _ => nearest_store()?,
        };
        let notebook = match flags.memory {
            Some(folder) if !folder.is_empty() => Notebook::at(Path::new(&folder)),
            _ => nearest_notebook(&store),
        };
        let sources = flags.source.clone();
        let origin = Origin::Command {
            store,
            notebook,
            sources,
            verifies: flags.verify,
            needs_code: false,
        };
        let call = Call {
            snapshot: flags.snapshot,
            origin,
        };
        call.refuse_pack_with_source()?;
        Ok(CommandCall {
            call,
            output: Output { json: flags.json },
            sources: flags.source,
        })
    }

    /// Prints a result now, for a command that has more to do after it.
    pub fn print(&self, result: &impl Printable) -> Status {
        result.print(self.output)
    }

    /// A word for a person, on stderr. With `--json` it is left out.
    pub fn remark(&self, remark: &str) {
        self.output.remark(remark);
    }
}

fn nearest_store() -> Result<Store> {
    let here = std::env::current_dir().map_err(|error| {
        Failure::new(
            Code::Store,
            format!("cannot tell the current folder: {error}; give --store"),
        )
    })?;
    Ok(Store::nearest(&here))
}

/// The search starts beside the project's own store, since a client starts the server anywhere.
fn nearest_notebook(store: &Store) -> Notebook {
    let mut start = Path::new(".");
    if store.folder().ends_with(store::FOLDER)
        && let Some(project) = store.folder().parent()
        && !project.as_os_str().is_empty()
    {
        start = project;
    }
    Notebook::nearest(&std::path::absolute(start).unwrap_or_else(|_| start.to_owned()))
}

type Run = Box<dyn Fn(&ArgMatches, &CommandCall) -> Result<Status>>;

pub struct Command {
    /// Such as `show` or `memory add`.
    pub name: &'static str,
    pub effect: Effect,
    /// It works on the index but not on one snapshot, so a `--source` would be a mistake.
    pub refuses_source: bool,
    declare: Box<dyn Fn(clap::Command) -> clap::Command>,
    run: Run,
}

impl Command {
    pub fn new<A: Args + 'static, R: Printable>(
        name: &'static str,
        effect: Effect,
        run: impl Fn(A, &CommandCall) -> Result<R> + 'static,
    ) -> Command {
        let run = move |matches: &ArgMatches, call: &CommandCall| {
            let asked = A::from_arg_matches(matches)
                .map_err(|error| Failure::new(Code::InvalidArgument, error.to_string()))?;
            Ok(call.print(&run(asked, call)?))
        };
        Command {
            name,
            effect,
            refuses_source: false,
            declare: Box::new(A::augment_args),
            run: Box::new(run),
        }
    }

    /// It never runs, since the parser asks for one of the commands under it.
    pub fn heading(name: &'static str, summary: &'static str) -> Command {
        let declare = move |command: clap::Command| {
            command
                .about(summary)
                .subcommand_required(true)
                .arg_required_else_help(true)
        };
        let run = move |_: &ArgMatches, _: &CommandCall| {
            Err(Failure::new(
                Code::InvalidArgument,
                format!("`onecarta {name} --help` lists what may follow"),
            ))
        };
        Command {
            name,
            effect: Effect::Reads,
            refuses_source: false,
            declare: Box::new(declare),
            run: Box::new(run),
        }
    }

    /// Its last word, with its help and arguments.
    pub fn declaration(&self) -> clap::Command {
        let word = self.name.rsplit(' ').next().unwrap_or(self.name);
        // What follows the summary is for the tool.
        let declared = (self.declare)(clap::Command::new(word)).long_about(None);
        declared.mut_args(with_path_hint)
    }

    pub fn run(&self, matches: &ArgMatches, call: &CommandCall) -> Result<Status> {
        if self.refuses_source {
            call.refuse_source_flag()?;
        }
        (self.run)(matches, call)
    }
}
