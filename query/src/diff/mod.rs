//! `diff`: what differs between two snapshots, or what one extension changes.

mod answer;
mod compare;
mod details;
mod facts;
mod risks;

use std::collections::BTreeSet;

use onecarta_indexer::model::name::same;
use onecarta_indexer::model::{Kind, LayerId, LayerRole};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::{Listing, Snapshot};
use onecarta_indexer::{Error, Progress, Stage};
use rayon::prelude::*;
use uuid::Uuid;

pub use self::answer::{Change, ChangeKind, Detail, Diff, Risk, RiskKind};
use self::compare::{Comparison, Side, pair};
use self::details::Renames;
use crate::{Answer, Code, Failure, Result};

/// The objects that one thread compares with one pair of connections.
const BATCH: usize = 256;

pub fn diff(before: &Snapshot, after: &Snapshot, progress: &dyn Progress) -> Result<Answer<Diff>> {
    diff_among(before, after, None, progress)
}

/// With `ids`, only those objects of each snapshot are compared.
pub fn diff_among(
    before: &Snapshot,
    after: &Snapshot,
    ids: Option<[&BTreeSet<u32>; 2]>,
    progress: &dyn Progress,
) -> Result<Answer<Diff>> {
    let listings = |snapshot: &Snapshot, side: usize| -> Result<Vec<Listing>> {
        let mut listings = snapshot.listings()?;
        listings.retain(|one| ids.is_none_or(|ids| ids[side].contains(&one.id)));
        Ok(listings)
    };
    Answer::of(after, || {
        // Two roots are compared whatever they are called.
        let uuid = |one: &Listing| {
            if one.kind_tag == Kind::Configuration.tag() {
                Some(Uuid::nil())
            } else {
                one.uuid
            }
        };
        let identity = |one: &Listing| (one.kind_tag.clone(), uuid(one), one.name.clone());
        let pairs = pair(listings(before, 0)?, listings(after, 1)?, identity);
        let renamed = pairs
            .iter()
            .filter_map(|(old, new)| old.as_ref().zip(new.as_ref()))
            .filter(|(old, new)| old.name != new.name);
        let word = |one: &Listing| {
            Kind::from_tag(&one.kind_tag)
                .map_or(&*one.kind_tag, |kind| kind.word(before.script()))
                .to_owned()
        };
        let renames = Renames(
            renamed
                .map(|(old, new)| (word(old), old.name.clone(), new.name.clone()))
                .collect(),
        );
        let open_before = before.opener();
        let open_after = after.opener();
        progress.start(Stage::Comparing, pairs.len());
        let batches = pairs.par_chunks(BATCH).with_max_len(1).map(|batch| {
            let before = open_before()?;
            let after = open_after()?;
            let mut changes = Vec::new();
            for (old, new) in batch {
                let old = old.as_ref().map(|one| one.id);
                let new = new.as_ref().map(|one| one.id);
                if progress.is_cancelled() {
                    return Err(Error::Cancelled.into());
                }
                if !old.zip(new).map_or(Ok(false), |(old, new)| {
                    before.stores_the_same(old, &after, new)
                })? {
                    compare(
                        (&before, LayerId::MAX, old),
                        (&after, LayerId::MAX, new),
                        &renames,
                        &mut changes,
                    )?;
                }
                progress.advance(1);
            }
            before
                .check_lookups()
                .and_then(|()| after.check_lookups())?;
            Ok(changes)
        });
        let changes = batches
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect();
        let has_base_code = before.info().has_base_code && after.info().has_base_code;
        let notes = [
            (!has_base_code).then_some(
                "the base's modules were not compared; that takes two snapshots built by `onecarta index --code`",
            ),
            (before.script() != after.script()).then_some(
                "the script languages differ, so types and standard attributes differ by name",
            ),
        ];
        Ok(Diff {
            from: Some(before.name().to_owned()),
            notes: notes.into_iter().flatten().map(str::to_owned).collect(),
            changes,
            ..Diff::default()
        })
    })
}

/// Against the base with the extensions that apply before it.
pub fn extension(snapshot: &Snapshot, name: &str) -> Result<Answer<Diff>> {
    Answer::of(snapshot, || {
        let extensions = || {
            (0..)
                .zip(&snapshot.info().layers)
                .filter(|(_, layer)| layer.role != LayerRole::Base)
        };
        let Some((layer, extension)) =
            extensions().find(|(_, layer)| same(&layer.name, name.trim()))
        else {
            let message = format!(
                "the snapshot {} has no extension {name}; `onecarta index BASE --extension PATH` \
                 adds one",
                snapshot.name()
            );
            return Err(Failure::new(Code::NotFound, message)
                .suggesting(extensions().map(|(_, layer)| layer.name.clone()).collect()));
        };
        let mut changes = Vec::new();
        let mut summary = Vec::new();
        for id in snapshot.ids_in(layer)? {
            let mut own = changes_by(snapshot, layer, id)?;
            let mut found = risks::of_object(snapshot, layer, id, &own)?;
            summary.append(&mut shared_with_others(snapshot, layer, id, &found)?);
            summary.append(&mut found);
            changes.append(&mut own);
        }
        summary.sort_by_key(|risk| risk.risk);
        Ok(Diff {
            extension: Some(extension.name.clone()),
            summary,
            changes,
            ..Diff::default()
        })
    })
}

fn changes_by(snapshot: &Snapshot, layer: LayerId, id: u32) -> Result<Vec<Change>> {
    let is_older = snapshot.load(id)?.origin < layer;
    let mut changes = Vec::new();
    compare(
        (snapshot, layer.saturating_sub(1), is_older.then_some(id)),
        (snapshot, layer, Some(id)),
        &Renames::default(),
        &mut changes,
    )?;
    Ok(changes)
}

/// Those of the layer's `own` risks in an object that other extensions have too.
fn shared_with_others(
    snapshot: &Snapshot,
    layer: LayerId,
    id: u32,
    own: &[Risk],
) -> Result<Vec<Risk>> {
    let mut shared = Vec::new();
    for other in snapshot
        .load(id)?
        .adoptions
        .iter()
        .map(|adoption| adoption.layer)
    {
        if other != layer && !own.is_empty() {
            let theirs = risks::of_object(snapshot, other, id, &changes_by(snapshot, other, id)?)?;
            shared.append(&mut risks::shared(own, &theirs, snapshot.layer_name(other)));
        }
    }
    Ok(shared)
}

type Version<'s> = (&'s Snapshot, LayerId, Option<u32>);

fn compare<'s>(
    before: Version<'s>,
    after: Version<'s>,
    renames: &Renames,
    changes: &mut Vec<Change>,
) -> Result<()> {
    let load =
        |(snapshot, top, id): Version<'_>| id.map(|id| snapshot.object_up_to(id, top)).transpose();
    let side = |(snapshot, top, id): Version<'s>| Side {
        snapshot,
        top,
        id: id.unwrap_or_default(),
    };
    Comparison {
        before: side(before),
        after: side(after),
        renames,
        changes,
    }
    .nodes(load(before)?.as_ref(), load(after)?.as_ref())
}
