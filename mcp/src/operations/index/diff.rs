//! `diff`.

use clap::Args;
use onecarta_query::diff::{self, Diff};
use onecarta_query::snapshots::Compared;
use onecarta_query::{Answer, Code, Failure, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation, SnapshotOrPath};

pub fn operation() -> Operation {
    Operation::new("diff", Group::Index, Effect::Reads, run)
        .reads_snapshot()
        .may_take_long()
}

/// Compare two snapshots, packs or source folders, or list what one extension changes
///
/// Use it to review an update or an extension. An extension's summary by risk comes first. Example:
/// `{"extension": "МоеРасширение", "summary": true}`
#[derive(Args, Deserialize, JsonSchema)]
struct Compare {
    /// The earlier one: a snapshot's name, a pack, or sources
    #[arg(
        value_name = "A",
        required_unless_present = "extension",
        requires = "after"
    )]
    before: Option<SnapshotOrPath>,

    /// The later one
    #[arg(value_name = "B")]
    after: Option<SnapshotOrPath>,

    /// List what this extension of the snapshot changes
    #[arg(long, value_name = "NAME", conflicts_with = "before")]
    extension: Option<String>,

    /// Give only the extension's summary by risk
    #[arg(long, requires = "extension")]
    #[serde(default)]
    summary: bool,

    /// Index the base's modules in source folders, and so compare them
    #[arg(long, conflicts_with = "extension")]
    #[serde(default)]
    code: bool,
}

fn run(asked: Compare, call: &Call) -> Result<Answer<Diff>> {
    match (&asked.before, &asked.after, &asked.extension) {
        (Some(before), Some(after), None) => {
            call.refuse_source_flag()?;
            let progress = call.progress();
            let before =
                Compared::open(call.store(), before.allowed(call)?, asked.code, &*progress)?;
            let after = Compared::open(call.store(), after.allowed(call)?, asked.code, &*progress)?;
            diff::diff(&before.snapshot, &after.snapshot, &*progress)
        }
        (None, None, Some(extension)) => {
            let mut answer = call.answer(|snapshot| diff::extension(snapshot, extension))?;
            if asked.summary {
                let count = std::mem::take(&mut answer.result.changes).len();
                answer
                    .result
                    .notes
                    .push(format!("the list of all its {count} changes is left out"));
            }
            Ok(answer)
        }
        _ => Err(Failure::new(
            Code::InvalidArgument,
            "give either `before` and `after`, or `extension`",
        )),
    }
}
