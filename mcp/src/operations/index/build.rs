//! `index`: one build, or one after every change.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use onecarta_driver::launch::{DumpOrder, Launcher, Origin, base_snapshots};
use onecarta_editor::finish_interrupted_in;
use onecarta_indexer::display_path;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Watch, Work, check_name};
use onecarta_platform::credentials::Credentials;
use onecarta_platform::install::Version;
use onecarta_platform::secret::Login;
use onecarta_platform::{Access, Target};
use onecarta_query::stats::{self, Stats};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::snapshots::remark_if_not_default;
use crate::console::{interruptible, say};
use crate::operation::{Call, CommandCall, Effect, Group, Operation, SourcePath, Status};

pub fn operation() -> Operation {
    Operation::new("index", Group::Index, Effect::WritesStore, run)
        .may_take_long()
        .on_command_line(command)
}

/// Build or update a snapshot of a configuration and its extensions
///
/// Use it once for sources that the server does not watch, and again after they change. Example:
/// `{"path": "src/cf", "code": true}`
#[derive(Args, Deserialize, JsonSchema)]
struct Index {
    /// A Configurator dump, an EDT project, an external processor or report, or a folder with a
    /// base and its extensions
    path: SourcePath,

    /// Extensions, folders of them, or external processors and reports
    #[arg(long = "extension", value_name = "PATH")]
    #[serde(default)]
    extensions: Vec<SourcePath>,

    /// The snapshot's name, if not its earlier one or the configuration's
    #[arg(long)]
    name: Option<String>,

    /// Also index the base's modules; those of extensions always are
    #[arg(long)]
    #[serde(default)]
    code: bool,

    /// Read everything again, not only what has changed
    #[arg(long)]
    #[serde(default)]
    full: bool,
}

impl Index {
    fn reading(&self) -> Reading<'static> {
        if self.full {
            Reading::All
        } else {
            Reading::Changed
        }
    }

    fn paths(&self, call: &Call) -> Result<SourcePaths> {
        let mut paths = SourcePaths {
            code: self.code,
            ..SourcePaths::of(self.path.allowed(call)?)
        };
        for extension in &self.extensions {
            paths.extensions.push(extension.allowed(call)?.to_owned());
        }
        Ok(paths)
    }
}

struct Build {
    answer: Answer<Stats>,
    work: Work,
    seconds: f64,
}

fn run(asked: Index, call: &Call) -> Result<Answer<Stats>> {
    let name = asked.name.as_deref();
    let paths = call.paths_to_build(asked.paths(call)?, name)?;
    Ok(build(&paths, name, asked.reading(), call)?.answer)
}

/// Which files a build looks at.
#[derive(Clone, Copy)]
enum Reading<'a> {
    All,
    Changed,
    Saved(&'a [PathBuf]),
}

fn build(
    paths: &SourcePaths,
    name: Option<&str>,
    reading: Reading<'_>,
    call: &Call,
) -> Result<Build> {
    let started = Instant::now();
    let (store, progress) = (call.store(), &*call.progress());
    finish_interrupted_in(paths, progress)?;
    let left_out = extensions_left_out(paths, name, call)?;
    let (snapshot, work) = match reading {
        Reading::All => (store.rebuild(paths, name, progress)?, Work::Full),
        Reading::Changed => store.update(paths, name, progress)?,
        Reading::Saved(files) => store.update_saved(paths, name, Some(files), progress)?,
    };
    let mut answer = stats::built(&snapshot, work)?;
    for folder in left_out {
        answer.result.notes.push(format!(
            "the snapshot no longer has {}; give it with --extension to keep it",
            display_path(&folder)
        ));
    }
    Ok(Build {
        answer,
        work,
        seconds: started.elapsed().as_secs_f64(),
    })
}

/// `edit new` adds an extension to a snapshot, and the user's next `index` may not name it.
fn extensions_left_out(
    paths: &SourcePaths,
    name: Option<&str>,
    call: &Call,
) -> Result<Vec<PathBuf>> {
    let paths = paths.canonical()?;
    let Ok(catalog) = call.store().catalog() else {
        return Ok(Vec::new());
    };
    let mut left_out = catalog
        .built_from(&paths.main, name)
        .map(|entry| entry.paths.extensions.clone())
        .unwrap_or_default();
    left_out.retain(|folder| {
        let mut given = paths.extensions.iter().chain([&paths.main]);
        folder.exists() && !given.any(|root| folder.starts_with(root))
    });
    Ok(left_out)
}

#[derive(Args)]
struct IndexCommand {
    #[command(flatten)]
    index: Index,

    /// Exit with 1 if any source file has a problem; the snapshot is still built
    #[arg(long)]
    strict: bool,

    /// Keep running, and update the snapshot whenever the sources change
    #[arg(long, conflicts_with = "strict")]
    watch: bool,

    /// PATH is an infobase (a folder, server/base, a connection string, a saved title) or a .cf, to
    /// dump with the Designer first
    #[arg(long, conflicts_with = "watch")]
    infobase: bool,

    /// The platform's version for --infobase [default: the newest]
    #[arg(long, value_name = "VERSION", requires = "infobase")]
    platform: Option<Version>,
}

fn command(asked: IndexCommand, call: &CommandCall) -> Result<Status> {
    let name = call.new_snapshot_name(asked.index.name.as_deref())?;
    if let Some(name) = name {
        check_name(name)?;
    }
    let mut paths = asked.index.paths(call)?;
    let mut base = None;
    if asked.infobase {
        (paths, base) = dump(paths, asked.platform, call)?;
    }
    // Set before the first build, so that no change is missed.
    let watch = asked.watch.then(|| Watch::new(&paths, call.store()));

    let built = build(&paths, name, asked.index.reading(), call)?;
    let name = &built.answer.snapshot;
    if let Some(base) = &base {
        base_snapshots::remember(call.store(), base, name)?;
    }
    let status = report(&built, call);
    remark_if_not_default(name, call)?;
    match watch {
        Some(watch) => keep_updating(watch, &paths, name, call),
        None => Ok(status.or_findings(asked.strict && built.answer.result.problem_count > 0)),
    }
}

/// Gives the dumped sources, and the base unless `asked` names a `.cf`.
fn dump(
    asked: SourcePaths,
    version: Option<Version>,
    call: &Call,
) -> Result<(SourcePaths, Option<Target>)> {
    let SourcePaths {
        main,
        mut extensions,
        code,
    } = asked;
    let mut base = None;
    let origin = if main
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("cf"))
    {
        Origin::Files(main, std::mem::take(&mut extensions))
    } else {
        let saved = Credentials::of_user();
        let access = Access::find(
            &main.to_string_lossy(),
            Login::default(),
            Some(&saved),
            &|_| Ok(()),
        )?;
        base = Some(access.target.clone());
        Origin::Infobase(access)
    };
    let root = base_snapshots::dump_folder(call.store())?;
    let order = DumpOrder {
        origin,
        version,
        with_extensions: true,
        root,
    };
    let launcher = Launcher::from_environment(None)?;
    let mut paths = interruptible(|terminal| {
        launcher.sweep();
        launcher.dump(&order, &*terminal)
    })?;
    paths.extensions.extend(extensions);
    paths.code = code;
    Ok((paths, base))
}

fn keep_updating(mut watch: Watch, paths: &SourcePaths, name: &str, call: &CommandCall) -> ! {
    match watch.polls_because() {
        Some(cause) => say(&format!(
            "Watching the sources by polling ({cause}); press Ctrl+C to stop."
        )),
        None => say("Watching the sources; press Ctrl+C to stop."),
    }
    let mut last_failure = None;
    loop {
        // After a failure, the files that caused it are still to be read.
        let saved = watch.wait_for_files().filter(|_| last_failure.is_none());
        let reading = saved.as_deref().map_or(Reading::Changed, Reading::Saved);
        match build(paths, Some(name), reading, call) {
            Ok(built) => {
                if built.work != Work::None || last_failure.is_some() {
                    report(&built, call);
                }
                last_failure = None;
            }
            // Sources are often broken for a moment, as in a checkout. The snapshot before stays.
            Err(failure) => {
                if last_failure.as_ref() != Some(&failure.message) {
                    call.output.failure(&failure);
                }
                last_failure = Some(failure.message);
            }
        }
    }
}

fn report(built: &Build, call: &CommandCall) -> Status {
    let status = call.print(&built.answer);
    let seconds = built.seconds;
    call.remark(&match built.work {
        Work::None => format!("Up to date; checked in {seconds:.2} s."),
        Work::Update { files, objects } => {
            format!(
                "Updated in {seconds:.2} s; files changed: {files}, objects written: {objects}."
            )
        }
        Work::Full => format!("Built in {seconds:.2} s."),
    });
    status
}
