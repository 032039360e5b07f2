//! `deploy`, `status` and `pull`.

use clap::Args;
use onecarta_deploy::Scope;
use onecarta_deploy::deploy::{DeployOptions, Deployed};
use onecarta_deploy::pull::PullOptions;
use onecarta_deploy::status::BaseStatus;
use onecarta_editor::Outcome;
use onecarta_query::{Answer, Code, Failure, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::running::{OneBase, delivering, in_context};
use crate::operation::{Call, Effect, Operation, Whole, one_or_many};
use crate::operations::abridging::{abridge, shorten};

pub fn operations() -> Vec<Operation> {
    vec![
        delivering("deploy", Effect::ChangesBase, deploy),
        delivering("status", Effect::ReadsBase, status),
        delivering("pull", Effect::WritesSources, pull),
    ]
}

/// Load what has changed into an infobase, and apply it
///
/// Use it after edits, to see them run. Its result says what is loaded and what is applied.
/// Example: `{"dry_run": true}`
#[derive(Args, Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Deploy {
    /// Only these objects [default: what has changed since the last deploy]
    #[arg(value_name = "NAME")]
    #[serde(deserialize_with = "one_or_many")]
    names: Vec<String>,
    /// Only this extension, or only the configuration of this name
    #[arg(long = "in", value_name = "EXTENSION")]
    #[serde(rename = "in")]
    extension: Option<String>,
    /// A named base; may be repeated [default: the default ones]
    #[arg(long)]
    #[serde(deserialize_with = "one_or_many")]
    base: Vec<String>,
    /// What differs from this Git revision
    #[arg(long, value_name = "REV")]
    changed_since: Option<String>,
    /// Load everything
    #[arg(long)]
    all: bool,
    /// Load, and leave the database as it is
    #[arg(long)]
    no_apply: bool,
    /// Give the plan and the command lines; it needs no platform
    #[arg(long)]
    dry_run: bool,
    /// Accept new errors of `check`
    #[arg(long)]
    force: bool,
    /// Accept a restructuring that deletes data
    #[arg(long)]
    allow_data_loss: bool,
    /// End the users' sessions, if the apply needs that
    #[arg(long)]
    end_sessions: bool,
    /// Update dynamically, with the sessions open
    #[arg(long)]
    dynamic: bool,
    /// Overwrite what someone else has changed in the base
    #[arg(long)]
    replace: bool,
}

fn deploy(asked: Deploy, call: &Call) -> Result<Whole<Deployed>> {
    let revision = asked.changed_since.filter(|revision| !revision.is_empty());
    let scope = match (asked.names.is_empty(), revision, asked.all) {
        (true, None, false) => Scope::Changed,
        (false, None, false) => Scope::Named(asked.names),
        (true, Some(revision), false) => Scope::Since(revision),
        (true, None, true) => Scope::All,
        _ => {
            return Err(Failure::new(
                Code::InvalidArgument,
                "give only one of names, --changed-since and --all",
            ));
        }
    };
    let options = DeployOptions {
        scope,
        layer: asked.extension.filter(|name| !name.is_empty()),
        bases: asked
            .base
            .into_iter()
            .filter(|name| !name.is_empty())
            .collect(),
        dry_run: asked.dry_run,
        no_apply: asked.no_apply,
        force: asked.force,
        allow_data_loss: asked.allow_data_loss,
        end_sessions: asked.end_sessions,
        dynamic: asked.dynamic,
        replace: asked.replace,
    };
    let mut deployed = in_context(call, |context| {
        onecarta_deploy::deploy::deploy(context, &options)
    })?;
    if call.is_tool() {
        shorten(&mut deployed.files, "files", &mut deployed.notes);
        for command in &mut deployed.commands {
            shorten(command, "arguments in a command", &mut deployed.notes);
        }
    }
    Ok(Whole(deployed))
}

/// Say what has changed in an infobase, and what in the sources, since their last exchange
///
/// Use it before a deploy or a pull. Example: `{"base": "dev"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Status {
    #[command(flatten)]
    #[serde(flatten)]
    base: OneBase,
}

fn status(asked: Status, call: &Call) -> Result<Whole<BaseStatus>> {
    let mut status = in_context(call, |context| {
        onecarta_deploy::status::status(context, asked.base.name())
    })?;
    for layer in status.layers.iter_mut().filter(|_| call.is_tool()) {
        if let Some(changes) = &mut layer.in_base {
            shorten(changes, "changes in the base", &mut status.notes);
        }
        if let Some(files) = &mut layer.in_sources {
            shorten(files, "changed files", &mut status.notes);
        }
    }
    Ok(Whole(status))
}

/// Bring an infobase's changes into the sources, as an edit that can be undone
///
/// Use it after someone has worked in the Designer. Example: `{"dry_run": true}`
#[derive(Args, Deserialize, JsonSchema)]
struct Pull {
    /// Only these objects [default: what has changed in the base]
    #[arg(value_name = "NAME")]
    #[serde(default, deserialize_with = "one_or_many")]
    names: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    base: OneBase,
    /// Give the diff, and write nothing
    #[arg(long)]
    #[serde(default)]
    dry_run: bool,
    /// Take the base's file even where the sources' has changed too
    #[arg(long)]
    #[serde(default)]
    overwrite: bool,
}

fn pull(asked: Pull, call: &Call) -> Result<Whole<Answer<Outcome>>> {
    let base = asked.base.name().map(str::to_owned);
    let options = PullOptions {
        base,
        names: asked.names,
        dry_run: asked.dry_run,
        overwrite: asked.overwrite,
    };
    let mut answer = in_context(call, |context| {
        onecarta_deploy::pull::pull(context, &options)
    })?;
    if call.is_tool() {
        abridge(&mut answer.result);
    }
    Ok(Whole(answer))
}
