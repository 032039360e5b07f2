//! What holds after any edits. The edits are random, and their seeds are fixed.

use fastrand::Rng;
use onecarta_indexer::Silent;
use onecarta_indexer::model::{Kind, Node};
use onecarta_indexer::store::Snapshot;
use onecarta_query::check::findings_in;
use onecarta_query::usages::usages;
use serde_json::{Value, json};

use crate::support::*;

const EDITS: usize = 25;

/// The full names of the things that pass `is_wanted`, in an order that no format changes.
fn names(snapshot: &Snapshot, is_wanted: impl Fn(&Node) -> bool) -> Vec<String> {
    let mut names = Vec::new();
    for listing in snapshot.listings().unwrap() {
        let object = snapshot.load(listing.id).unwrap();
        let all = std::iter::once(object).chain(object.descendants());
        names.extend(
            all.filter(|node| is_wanted(node))
                .map(|node| node.full_name.clone()),
        );
    }
    names.sort();
    names
}

/// What an export does not have.
fn uses_and_findings(snapshot: &Snapshot) -> Value {
    let objects = names(snapshot, |node| node.kind.is_top_level());
    let uses: Vec<_> = objects
        .iter()
        .map(|name| usages(snapshot, name).unwrap().result)
        .collect();
    json!([uses, findings_in(snapshot, None, &Silent).unwrap()])
}

/// It may well be one that is refused.
fn random_edit(snapshot: &Snapshot, rng: &mut Rng, new: &str) -> String {
    let mut any = |kinds: &[Kind]| {
        rng.choice(names(snapshot, |node| kinds.contains(&node.kind)))
            .unwrap()
    };
    let object = any(&[Kind::Catalog, Kind::Document]);
    let catalog = any(&[Kind::Catalog]).replace("Справочник.", "CatalogRef.");
    let holder = any(&[
        Kind::Catalog,
        Kind::Document,
        Kind::TabularSection,
        Kind::InformationRegister,
    ]);
    let field = any(&[Kind::Attribute, Kind::Dimension, Kind::Resource]);
    let thing = any(&[
        Kind::Catalog,
        Kind::Document,
        Kind::Enum,
        Kind::EnumValue,
        Kind::TabularSection,
        Kind::Form,
        Kind::CommonModule,
        Kind::AccumulationRegister,
        Kind::DefinedType,
        Kind::Predefined,
    ]);
    let (role, subsystem) = (any(&[Kind::Role]), any(&[Kind::Subsystem]));
    let one_type = rng
        .choice(["String(30)", "Number(10,2)", "Boolean", "Date", &catalog])
        .unwrap();
    match rng.u8(..16) {
        0 => format!("add Catalog.{new}"),
        1 | 2 => format!("add {holder}.Attribute.{new} Type={one_type}"),
        3 => format!("add {object}.TabularSection.{new}"),
        4 => format!(
            "add {object}.Form.{new} Purpose={}",
            rng.choice(["Object", "List", "Choice"]).unwrap()
        ),
        5 => format!("set {field} Type={one_type} Synonym.en={new}"),
        6 => format!("set {subsystem} Content+={object}"),
        7 => format!("move {field}"),
        8 => format!("remove {field}"),
        9 => format!("remove {thing}"),
        10 | 11 => format!("rename {field} {new}"),
        12 | 13 => format!("rename {thing} {new}"),
        14 => format!("grant {role} {object} @edit"),
        _ => format!("revoke {role} {object} Update"),
    }
}

fn holds_for(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let projects = BOTH.map(Project::demo);
    let mut histories = [&projects[0], &projects[1]].map(|project| vec![project.files()]);
    for project in &projects {
        project.edit("set Catalog.Склады CodeLength=9");
    }
    for number in 0..EDITS {
        let mut edit = random_edit(&projects[0].snapshot(), &mut rng, &format!("Новое{number}"));
        if rng.u8(..3) == 0 {
            edit.push_str(" --in Лояльность");
        }
        let applied = [0, 1].map(|side| {
            let project = &projects[side];
            let is_applied = project.attempt(&edit).is_ok_and(|outcome| outcome.applied);
            if is_applied {
                histories[side].push(project.files());
            }
            assert_same(histories[side].last().unwrap(), &project.files());
            is_applied
        });
        assert_eq!(applied[0], applied[1], "seed {seed}: {edit}");

        let models = [0, 1].map(|side| exported(projects[side].snapshot()));
        let side = number % 2;
        let project = &projects[side];
        assert_eq!(
            uses_and_findings(&project.snapshot()),
            uses_and_findings(&project.full_build()),
            "seed {seed}: {edit}"
        );
        assert_eq!(
            models[side],
            exported(projects[side].full_build()),
            "seed {seed}: {edit}"
        );
        assert_alike(&models[0], &models[1], &format!("seed {seed}: {edit}"));
    }
    for (project, mut history) in projects.iter().zip(histories) {
        assert!(
            history.len() > EDITS / 3,
            "seed {seed}: too many edits are refused"
        );
        history.pop();
        while let Some(files) = history.pop() {
            project.undo().unwrap();
            assert_same(&files, &project.files());
        }
        assert_eq!(exported(project.snapshot()), exported(project.full_build()));
    }
}

/// `ONECARTA_EDIT_SEEDS=200` tries more.
#[test]
fn the_snapshot_equals_a_full_build_both_formats_agree_and_undo_restores_every_byte() {
    let count = std::env::var("ONECARTA_EDIT_SEEDS").map_or(2, |count| count.parse().unwrap());
    (0..count).for_each(holds_for);
}
