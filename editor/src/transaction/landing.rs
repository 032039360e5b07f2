//! Files that come ready from elsewhere, such as an infobase, as one edit that can be undone.

use onecarta_indexer::model::LayerId;
use onecarta_query::diff::diff_among;
use onecarta_query::{Answer, Result};
use xxhash_rust::xxh3::xxh3_64;

use super::outcome::Outcome;
use super::sources::Sources;
use crate::error::refused;
use crate::files::{Draft, Purpose, SourceFile, lock_sources};
use crate::request::Options;

pub struct Incoming {
    pub layer: LayerId,
    /// Below the layer's root, with `/`.
    pub path: String,
    /// `None` removes the file.
    pub content: Option<Vec<u8>>,
    /// The XXH3 of the file that the caller has seen there, if it has seen one.
    pub replaces: Option<u64>,
}

/// Neither findings nor a vendor's locks stop it: the files say what is so already.
pub fn land(
    sources: &Sources<'_>,
    files: Vec<Incoming>,
    summary: &str,
    options: &Options,
) -> Result<Answer<Outcome>> {
    let (_lock, notes) = lock_sources(sources.store, &sources.paths, sources.progress)?;
    let mut trial = sources.begin(options)?;
    let mut draft = Draft::over(trial.locations().to_vec());
    let mut contents = Vec::new();
    for Incoming {
        layer,
        path,
        content,
        replaces,
    } in files
    {
        if usize::from(layer) >= draft.locations.len() {
            return Err(refused(
                "the snapshot's sources have changed meanwhile; try again",
            ));
        }
        let file = SourceFile { layer, path };
        let now = draft.peek(&file)?;
        if now.as_deref().map(xxh3_64) != replaces {
            return Err(refused(format!(
                "{} has changed meanwhile, so nothing was written; try again",
                file.path
            )));
        }
        draft.remember(&file, now);
        contents.push((file, content.map(Into::into)));
    }
    draft.put_all(contents)?;
    let mut outcome = Outcome {
        revision: trial.revision().to_owned(),
        notes,
        ..Outcome::default()
    };
    let laid = draft.take_recent();
    if !laid.is_empty() {
        trial.lay_over(laid, None, sources.progress)?;
        let ids = trial.changed_objects().map(|ids| [ids, ids]);
        outcome.changes = diff_among(trial.before(), trial.current(), ids, sources.progress)?
            .result
            .changes;
    }
    sources.finish(trial, draft, outcome, options, Purpose::Edit { summary })
}
