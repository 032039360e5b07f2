//! `support verify` and `sync`: whether a base has the sources' rules of vendor support.

use std::collections::BTreeMap;
use std::path::PathBuf;

use onecarta_indexer::disk::read_text;
use onecarta_indexer::model::{Support, SupportRule};
use onecarta_indexer::read::{Format, Place, native_path, support_list};
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Serialize;
use uuid::Uuid;

use crate::artifacts::loadable;
use crate::bases::Bases;
use crate::commands::Step;
use crate::context::Context;
use crate::error::{failed, of_file, refused};
use crate::inventory::Inventory;
use crate::layers::Layer;
use crate::ledger::{Ledger, Sent};
use crate::reading::{ensure_ended_well, ensure_loaded};
use crate::session::Session;

const NAME: &str = "Configuration.ParentConfigurations";
const FILE: &str = "Ext/ParentConfigurations.bin";

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SupportReport {
    pub base: String,
    pub matches: bool,
    /// A load was run, and `matches` is what was found after it.
    pub synced: bool,
    pub differences: Vec<RuleDifference>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub log: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RuleDifference {
    /// The thing's, or its uuid if the sources lack it.
    pub name: String,
    pub in_sources: &'static str,
    pub in_base: &'static str,
}

/// With `syncs`, differing rules are loaded, and compared again.
pub fn verify(context: Context<'_>, base: Option<&str>, syncs: bool) -> Result<SupportReport> {
    let base = Bases::of(context.sources.store)?.choose_one(base, &context.sources.paths.main)?;
    let ledger = Ledger::of(context.sources.store, &base)?;
    let snapshot = context.snapshot(false)?;
    let mut session = Session::open(&base, context.workplace)?;
    let result = compare_and_sync(&mut session, &snapshot, &ledger, syncs);
    let ((differences, synced), log) = session.finish(&ledger, "support", result)?;
    Ok(SupportReport {
        base: base.name,
        matches: differences.is_empty(),
        synced,
        differences,
        notes: Vec::new(),
        log,
    })
}

fn compare_and_sync(
    session: &mut Session<'_>,
    snapshot: &Snapshot,
    ledger: &Ledger,
    syncs: bool,
) -> Result<(Vec<RuleDifference>, bool)> {
    let layer = Layer::named(snapshot, None)?;
    if layer.is_extension {
        return Err(refused(
            "the snapshot has no base configuration, and an extension is on no vendor's support",
        ));
    }
    let (sources, format) = loadable(session, &layer.location, "export")?;
    let wanted = native_path(&sources, &Place::root(format).support_list());
    let dumped = dump_rules(session)?;
    let differences = compare(
        snapshot,
        &rules_in(&wanted)?,
        &rules_in(&dumped.join(FILE))?,
    )?;
    if !syncs || differences.is_empty() {
        return Ok((differences, false));
    }
    if !wanted.is_file() || !dumped.join(FILE).is_file() {
        return Err(refused(
            "only one side is on a vendor's support, which a change of rules cannot mend; use `onecarta deploy --all`",
        ));
    }
    // The folder keeps the vendors' configurations of that dump, and must have no version file.
    let _ = std::fs::remove_file(dumped.join(crate::versions::FILE));
    std::fs::copy(&wanted, dumped.join(FILE)).map_err(of_file("read", &wanted))?;
    ledger
        .standing(&layer)
        .change(|standing| standing.in_doubt = Some(Sent::Names([NAME.to_owned()].into())))?;
    ensure_loaded(&session.run(
        Step::Load {
            folder: &dumped,
            format: Format::Hierarchical,
            files: Some(&[FILE.to_owned()]),
        },
        None,
    )?)?;

    let differences = compare(
        snapshot,
        &rules_in(&wanted)?,
        &rules_in(&dump_rules(session)?.join(FILE))?,
    )?;
    if differences.is_empty() {
        record(session, ledger, &layer, &sources)?;
    }
    Ok((differences, true))
}

/// So that the next deploy does not load everything for the sake of these rules.
fn record(
    session: &mut Session<'_>,
    ledger: &Ledger,
    layer: &Layer,
    loaded: &std::path::Path,
) -> Result<()> {
    let place = Place::root(layer.location.format);
    let own = [place.support_list(), place.distribution()];
    for (page, root, paths) in [
        (ledger.files(layer), &*layer.location.root, &own[..]),
        (ledger.exported(layer), loaded, &[FILE.to_owned()]),
    ] {
        if let Some(mut before) = page.read()? {
            before.absorb(&Inventory::take(root, Some(&before))?, paths.iter());
            page.write(&before)?;
        }
    }
    if let Some(mut known) = ledger.known_versions(layer)? {
        known.copy(
            &session.versions(None)?.unwrap_or_default(),
            [NAME.to_owned()].iter(),
        );
        ledger.versions(layer).write(&known)?;
    }
    ledger
        .standing(layer)
        .change(|standing| (standing.in_doubt, standing.is_unapplied) = (None, true))
}

fn dump_rules(session: &mut Session<'_>) -> Result<PathBuf> {
    let folder = session.empty_folder("rules")?;
    ensure_ended_well(&session.run(
        Step::Dump {
            folder: &folder,
            format: Format::Hierarchical,
            objects: Some(&[NAME.to_owned()]),
        },
        None,
    )?)?;
    Ok(folder)
}

/// Rules are compared and not bytes, since one id in the file changes with every dump.
fn rules_in(file: &std::path::Path) -> Result<BTreeMap<Uuid, SupportRule>> {
    if !file.is_file() {
        return Ok(BTreeMap::new());
    }
    let text = read_text(file).map_err(of_file("read", file))?;
    let Support {
        is_sealed, rules, ..
    } = support_list(&text).ok_or_else(|| {
        failed("a list of support rules is cut off or in an unknown format; export it again")
    })?;
    Ok(rules
        .into_iter()
        .map(|(uuid, rule, _)| (uuid, if is_sealed { SupportRule::Locked } else { rule }))
        .collect())
}

fn compare(
    snapshot: &Snapshot,
    wanted: &BTreeMap<Uuid, SupportRule>,
    found: &BTreeMap<Uuid, SupportRule>,
) -> Result<Vec<RuleDifference>> {
    let mut names: BTreeMap<Uuid, String> = BTreeMap::new();
    for uuid in wanted
        .keys()
        .chain(found.keys())
        .filter(|uuid| wanted.get(uuid) != found.get(uuid))
    {
        names.insert(*uuid, uuid.to_string());
    }
    for listing in snapshot.listings()?.iter().filter(|_| wanted != found) {
        for node in snapshot.load(listing.id)?.descendants() {
            if let Some(name) = node.uuid.and_then(|uuid| names.get_mut(&uuid)) {
                name.clone_from(&node.full_name);
            }
        }
    }
    let word = |rule: Option<&SupportRule>| {
        rule.map_or("none", |rule| {
            ["locked", "editable", "removed"][*rule as usize]
        })
    };
    let mut differences: Vec<_> = names
        .into_iter()
        .map(|(uuid, name)| RuleDifference {
            name,
            in_sources: word(wanted.get(&uuid)),
            in_base: word(found.get(&uuid)),
        })
        .collect();
    differences.sort_by(|left, right| left.name.cmp(&right.name));
    Ok(differences)
}
