//! An edit that dies, or runs out of disk, at each step of its write. Fail points are process-wide,
//! so this file holds one test.

#[path = "editing/support.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod support;

use std::panic::{AssertUnwindSafe, catch_unwind};

use onecarta_editor::{finish_interrupted, finish_interrupted_in};
use onecarta_generator::Format;
use onecarta_indexer::Silent;
use support::*;

/// It adds, changes and removes files in two layers.
const EDIT: &str = "rename Document.РеализацияТоваров Продажа";

fn dies_at<T>(point: &str, passes: usize, work: impl FnOnce() -> T) {
    fail::cfg(point, &format!("{passes}*off->panic")).unwrap();
    let has_died = catch_unwind(AssertUnwindSafe(work)).is_err();
    fail::remove(point);
    assert!(has_died, "{point} is never reached");
}

#[test]
fn the_sources_are_wholly_old_or_wholly_new_after_the_next_command() {
    let project = Project::demo(Format::Designer);
    let old = project.files();
    project.edit(EDIT);
    let new = project.files();
    project.undo().unwrap();

    for (point, passes, is_made) in [
        ("edit::staging", 3, false),
        ("edit::journal", 0, false),
        ("edit::journal", 1, false),
        ("edit::taking-away", 0, false),
        ("edit::taking-away", 9, false),
        ("edit::swapping", 0, false),
        ("edit::swapping", 7, false),
        ("edit::swapped", 0, true),
        ("edit::journal-removed", 0, true),
        ("edit::journal-removed", 1, true),
    ] {
        // The next command may have the editor's store, or only its sources.
        for knows_store in [true, false] {
            dies_at(point, passes, || project.attempt(EDIT));
            if knows_store {
                finish_interrupted(&project.store, &Silent).unwrap();
            } else {
                finish_interrupted_in(&project.sources().paths, &Silent).unwrap();
            }
            assert_same(if is_made { &new } else { &old }, &project.files());
            assert_eq!(project.undo().is_ok(), is_made, "{point}");
            assert_same(&old, &project.files());
        }
    }

    for point in [
        "edit::staging",
        "edit::journal",
        "edit::taking-away",
        "edit::swapping",
    ] {
        fail::cfg(point, "1*off->return").unwrap();
        project.refuses(EDIT, "nothing was changed");
        fail::remove(point);
        assert!(project.undo().is_err(), "{point}");
    }

    // The mending dies too.
    dies_at("edit::swapping", 7, || project.attempt(EDIT));
    dies_at("edit::taking-back", 3, || {
        finish_interrupted(&project.store, &Silent)
    });
    finish_interrupted(&project.store, &Silent).unwrap();
    assert_same(&old, &project.files());

    // An undo that dies can be run again.
    project.edit(EDIT);
    dies_at("edit::swapping", 2, || project.undo());
    project.undo().unwrap();
    assert_same(&old, &project.files());

    // Someone changes a file that a dead editor has already swapped.
    dies_at("edit::swapping", 7, || project.attempt(EDIT));
    project.write("base/Configuration.xml", "theirs");
    let remark = finish_interrupted(&project.store, &Silent)
        .unwrap()
        .unwrap();
    assert!(remark.contains("Configuration.xml.before-edit"), "{remark}");
    assert_eq!(project.read("base/Configuration.xml"), "theirs");
    assert_eq!(
        project.files()["base/Configuration.xml.before-edit"],
        old["base/Configuration.xml"]
    );
}
