//! What the operations of delivery share.

use std::path::Path;

use clap::Args;
use onecarta_deploy::Context;
use onecarta_editor::Sources;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::operation::{Call, Effect, Group, Operation};
use crate::outcome::{Printable, Sendable};

// The one base that an operation works on.
#[derive(Args, Deserialize, JsonSchema)]
pub struct OneBase {
    /// A named base [default: the default one]
    #[arg(long)]
    base: Option<String>,
}

impl OneBase {
    pub fn name(&self) -> Option<&str> {
        self.base.as_deref().filter(|name| !name.is_empty())
    }
}

pub fn delivering<A, R>(
    name: &'static str,
    effect: Effect,
    run: fn(A, &Call) -> Result<R>,
) -> Operation
where
    A: Args + DeserializeOwned + JsonSchema + Send + 'static,
    R: Printable + Sendable + 'static,
{
    Operation::new(name, Group::Deploy, effect, run)
        .reads_snapshot()
        .may_take_long()
}

pub fn in_context<T>(call: &Call, work: impl FnOnce(Context<'_>) -> Result<T>) -> Result<T> {
    let (paths, snapshot) = call.sources_to_edit()?;
    let sources = Sources {
        store: call.store(),
        paths,
        snapshot: snapshot.as_deref(),
        check_root: &|root: &Path| call.check_editable(root),
        progress: &*call.progress(),
    };
    call.with_platform(|workplace| {
        work(Context {
            sources: &sources,
            workplace,
        })
    })
}
