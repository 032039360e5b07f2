//! `repository`.

use clap::Args;
use onecarta_deploy::repository::{Action, RepositoryOptions, RepositoryReport, repository};
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::running::{OneBase, delivering, in_context};
use crate::operation::{Call, Effect, Operation, Whole, one_or_many};
use crate::operations::abridging::{abridge, shorten};

type Reported = Result<Whole<RepositoryReport>>;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::heading("repository", "Work with a base's configuration repository"),
        delivering("repository connect", Effect::ChangesBase, connect),
        delivering("repository disconnect", Effect::ChangesBase, disconnect),
        delivering("repository lock", Effect::ChangesBase, lock),
        delivering("repository unlock", Effect::ChangesBase, unlock),
        delivering("repository commit", Effect::ChangesBase, commit),
        delivering("repository update", Effect::ChangesBase, update),
        delivering("repository history", Effect::ReadsBase, history),
        delivering("repository status", Effect::Reads, status),
    ]
}

// Whose repository.
#[derive(Args, Deserialize, JsonSchema)]
struct Owner {
    #[command(flatten)]
    #[serde(flatten)]
    base: OneBase,
    /// This extension's repository
    #[arg(long = "in", value_name = "EXTENSION")]
    #[serde(rename = "in")]
    extension: Option<String>,
}

impl Owner {
    fn options(self) -> RepositoryOptions {
        RepositoryOptions {
            base: self.base.name().map(str::to_owned),
            extension: self.extension.filter(|name| !name.is_empty()),
            ..RepositoryOptions::default()
        }
    }
}

// Which of its objects.
#[derive(Args, Deserialize, JsonSchema)]
struct Objects {
    /// Objects, forms or templates; Configuration is the root
    #[arg(value_name = "NAME")]
    #[serde(default, deserialize_with = "one_or_many")]
    names: Vec<String>,
    /// Every object
    #[arg(long, conflicts_with = "names")]
    #[serde(default)]
    all: bool,
    #[command(flatten)]
    #[serde(flatten)]
    owner: Owner,
}

impl Objects {
    fn options(self) -> RepositoryOptions {
        RepositoryOptions {
            names: self.names,
            all: self.all,
            ..self.owner.options()
        }
    }
}

fn run(action: Action, options: RepositoryOptions, call: &Call) -> Reported {
    let mut report = in_context(call, |context| repository(context, &action, &options))?;
    if call.is_tool() {
        // What went wrong must not be among what is cut.
        report
            .objects
            .sort_by_key(|object| !object.state.is_obstacle());
        report.versions.reverse();
        shorten(&mut report.objects, "objects", &mut report.notes);
        shorten(&mut report.versions, "versions", &mut report.notes);
        report.versions.reverse();
        report.pulled.iter_mut().for_each(abridge);
    }
    Ok(Whole(report))
}

/// Connect a base to a repository
///
/// Use it once for a base. Its password comes from the saved logins. Example: `{"address":
/// "tcp://server/trade", "user": "Анна"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Connect {
    /// A folder, or tcp://host/name
    address: String,
    /// The repository's user
    #[arg(long)]
    user: String,
    /// Make a new repository there, of the base's configuration
    #[arg(long, conflicts_with = "replace")]
    #[serde(default)]
    create: bool,
    /// Let the repository's configuration replace the base's
    #[arg(long)]
    #[serde(default)]
    replace: bool,
    #[command(flatten)]
    #[serde(flatten)]
    owner: Owner,
}

fn connect(asked: Connect, call: &Call) -> Reported {
    let options = RepositoryOptions {
        replace: asked.replace,
        ..asked.owner.options()
    };
    let Connect { address, user, .. } = asked;
    let action = if asked.create {
        Action::Create { address, user }
    } else {
        Action::Connect { address, user }
    };
    run(action, options, call)
}

/// Disconnect a base from its repository
///
/// Use it before a whole load. Example: `{}`
#[derive(Args, Deserialize, JsonSchema)]
struct Disconnect {
    /// Even with changes that are locked and not committed
    #[arg(long)]
    #[serde(default)]
    discard_changes: bool,
    #[command(flatten)]
    #[serde(flatten)]
    owner: Owner,
}

fn disconnect(asked: Disconnect, call: &Call) -> Reported {
    let options = RepositoryOptions {
        discard_changes: asked.discard_changes,
        ..asked.owner.options()
    };
    run(Action::Disconnect, options, call)
}

/// Lock objects, and pull the newer versions that this fetches
///
/// Use it before editing them. Example: `{"names": ["Справочник.Склады"]}`
#[derive(Args, Deserialize, JsonSchema)]
struct Lock {
    #[command(flatten)]
    #[serde(flatten)]
    objects: Objects,
}

fn lock(asked: Lock, call: &Call) -> Reported {
    run(Action::Lock, asked.objects.options(), call)
}

/// Unlock objects; with no names, those locked from here
///
/// Use it to give up a lock without a commit. Example: `{}`
#[derive(Args, Deserialize, JsonSchema)]
struct Unlock {
    #[command(flatten)]
    #[serde(flatten)]
    objects: Objects,
    /// Lose the base's changes to them
    #[arg(long)]
    #[serde(default)]
    discard_changes: bool,
}

fn unlock(asked: Unlock, call: &Call) -> Reported {
    let options = RepositoryOptions {
        discard_changes: asked.discard_changes,
        ..asked.objects.options()
    };
    run(Action::Unlock, options, call)
}

/// Commit objects as the base has them; with no names, those locked from here
///
/// Use it after a deploy. Example: `{"comment": "Срок годности"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Commit {
    #[command(flatten)]
    #[serde(flatten)]
    objects: Objects,
    #[arg(
        long,
        short = 'm',
        allow_hyphen_values = true,
        value_name = "TEXT",
        help = "What has changed"
    )]
    comment: String,
    /// Leave them locked
    #[arg(long)]
    #[serde(default)]
    keep_locked: bool,
}

fn commit(asked: Commit, call: &Call) -> Reported {
    let action = Action::Commit {
        comment: asked.comment,
        keeps_locks: asked.keep_locked,
    };
    run(action, asked.objects.options(), call)
}

/// Fetch the repository's newer versions into the base, and pull them
///
/// Use it to get colleagues' work. Example: `{}`
#[derive(Args, Deserialize, JsonSchema)]
struct Update {
    #[command(flatten)]
    #[serde(flatten)]
    objects: Objects,
    /// Even over objects that are locked and not committed
    #[arg(long)]
    #[serde(default)]
    discard_changes: bool,
    /// Even if the base is not connected, which replaces its configuration
    #[arg(long)]
    #[serde(default)]
    replace: bool,
}

fn update(asked: Update, call: &Call) -> Reported {
    let options = RepositoryOptions {
        discard_changes: asked.discard_changes,
        replace: asked.replace,
        ..asked.objects.options()
    };
    run(Action::Update, options, call)
}

/// List the repository's versions, or those that touch the named objects
///
/// Use it to learn who changed something, and why. Example: `{"from": 120}`
#[derive(Args, Deserialize, JsonSchema)]
struct History {
    #[command(flatten)]
    #[serde(flatten)]
    objects: Objects,
    /// The first version
    #[arg(long, value_name = "NUMBER")]
    from: Option<u32>,
}

fn history(asked: History, call: &Call) -> Reported {
    run(
        Action::History { from: asked.from },
        asked.objects.options(),
        call,
    )
}

/// Give a base's repository, and the objects locked from here
///
/// Use it before a commit. Example: `{}`
#[derive(Args, Deserialize, JsonSchema)]
struct Status {
    #[command(flatten)]
    #[serde(flatten)]
    owner: Owner,
}

fn status(asked: Status, call: &Call) -> Reported {
    run(Action::Status, asked.owner.options(), call)
}
