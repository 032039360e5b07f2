//! `base add`, `create`, `list` and `remove`.

use std::path::PathBuf;

use clap::Args;
use onecarta_deploy::artifacts::create_base;
use onecarta_deploy::bases::{Bases, Listing};
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::running::delivering;
use crate::operation::{Call, Effect, Group, Operation, OutputPath, Whole};

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::heading(
            "base",
            "Name the infobases that the sources are deployed to",
        ),
        Operation::new("base add", Group::Deploy, Effect::WritesStore, add).reads_snapshot(),
        delivering("base create", Effect::ChangesBase, create),
        Operation::new("base list", Group::Deploy, Effect::Reads, list),
        Operation::new("base remove", Group::Deploy, Effect::WritesStore, remove),
    ]
}

/// With no snapshot yet, a base is bound to any sources.
fn sources_of(call: &Call) -> Result<Option<PathBuf>> {
    match call.sources_to_edit() {
        Ok((paths, _)) => Ok(Some(paths.canonical()?.main)),
        Err(_) if call.snapshot.is_none() => Ok(None),
        Err(failure) => Err(failure),
    }
}

/// Give an infobase a name, and bind it to the snapshot's sources
///
/// Use it once, before the first deploy. No password is kept. Example: `{"name": "dev",
/// "connection": "./bases/dev"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Add {
    name: String,
    /// A file base's folder, server/base, a connection string, or a name in 1C's launcher
    connection: String,
    /// Use it where no base is named
    #[arg(long)]
    #[serde(default)]
    default: bool,
}

fn add(asked: Add, call: &Call) -> Result<Whole<Listing>> {
    let mut bases = Bases::of(call.store())?;
    let sources = sources_of(call)?;
    call.with_platform(|workplace| {
        bases.add(
            &asked.name,
            &asked.connection,
            sources.as_deref(),
            asked.default,
            workplace,
        )
    })?;
    Ok(Whole(bases.listing()))
}

/// Make an empty file base, and add it under a name
///
/// Use it for a scratch base to deploy to. Example: `{"name": "dev", "folder": "build/dev"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Create {
    name: String,
    #[arg(value_name = "DIR")]
    folder: OutputPath,
    /// Use it where no base is named
    #[arg(long)]
    #[serde(default)]
    default: bool,
}

fn create(asked: Create, call: &Call) -> Result<Whole<Listing>> {
    let folder = asked.folder.allowed(call)?;
    let sources = sources_of(call)?;
    let bases = call.with_platform(|workplace| {
        create_base(
            call.store(),
            &asked.name,
            folder,
            sources.as_deref(),
            asked.default,
            workplace,
        )
    })?;
    Ok(Whole(bases.listing()))
}

/// List the named bases, with those that CDT 41 binds
///
/// Use it to learn the names that deploy and start_session take. Example: `{}`
#[derive(Args, Deserialize, JsonSchema)]
struct List {}

fn list(_: List, call: &Call) -> Result<Whole<Listing>> {
    Ok(Whole(Bases::of(call.store())?.listing()))
}

/// Forget a base's name; the infobase stays
///
/// Use it before adding the name anew. Example: `{"name": "dev"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Remove {
    name: String,
}

fn remove(asked: Remove, call: &Call) -> Result<Whole<Listing>> {
    let mut bases = Bases::of(call.store())?;
    bases.remove(&asked.name)?;
    Ok(Whole(bases.listing()))
}
