//! An edit never costs anyone their work. Kills and full disks are in `faults.rs`.

use std::path::Path;

use onecarta_editor::{Options, Sources};
use onecarta_generator::Format;
use onecarta_indexer::store::Store;
use onecarta_query::Code;

use crate::support::*;

#[test]
fn a_dry_run_gives_the_diff_and_writes_nothing() {
    let project = Project::demo(Format::Designer);
    let before = project.files();
    let batch = edits("rename Catalog.Склады Места");
    let dry = project
        .try_edits(
            &batch,
            &Options {
                dry_run: true,
                ..Options::default()
            },
        )
        .unwrap();
    assert_same(&before, &project.files());
    assert_eq!(exported(project.snapshot()), exported(project.full_build()));
    assert_eq!(project.undo().unwrap_err().code, Code::NotFound);

    let real = project.try_edits(&batch, &Options::default()).unwrap();
    assert_eq!((dry.applied, real.applied), (false, true));
    assert_eq!(dry.diff, real.diff);
}

#[test]
fn expect_refuses_sources_that_have_moved_on() {
    let project = Project::base(Format::Edt);
    let expecting = |revision: &str| Options {
        expect: Some(revision.to_owned()),
        ..Options::default()
    };
    let first = project.edit("add Catalog.А; add Catalog.А.Form.Ф").revision;
    let second = project
        .try_edits(&edits("add Catalog.Б"), &expecting(&first))
        .unwrap()
        .revision;
    project.replace(
        &project.descriptor("Catalogs/Склады"),
        "Warehouses",
        "Stores",
    );
    let failure = project
        .try_edits(&edits("add Catalog.В"), &expecting(&second))
        .unwrap_err();
    assert_eq!(failure.code, Code::Refused);
}

#[test]
fn a_batch_is_all_or_nothing() {
    Project::base(Format::Designer).refuses("add Catalog.А; add Catalog.а", "edit 2 of the batch");
}

#[test]
fn a_file_that_changes_while_the_edit_is_checked_is_not_overwritten() {
    let project = Project::base(Format::Designer);
    let root = "base/Configuration.xml";
    let theirs = project.read(root).replace("1.0.0", "1.0.1");
    let mut expected = project.files();
    expected.insert(root.to_owned(), theirs.clone().into_bytes());
    // This is the last call before the write.
    let interfere = |_: &Path| {
        project.write(root, &theirs);
        Ok(())
    };
    let sources = Sources {
        check_root: &interfere,
        ..project.sources()
    };
    let failure = onecarta_editor::apply(
        &sources,
        &edits("rename Catalog.Склады Места"),
        &Options::default(),
    )
    .unwrap_err();
    assert!(
        failure.message.contains("changed by someone else"),
        "{failure}"
    );
    assert_same(&expected, &project.files());
}

#[test]
fn undo_leaves_a_later_change_alone() {
    let project = Project::base(Format::Designer);
    project.edit("add Catalog.А");
    project.replace(
        "base/Catalogs/А.xml",
        "<Comment/>",
        "<Comment>моё</Comment>",
    );
    let theirs = project.files();
    assert!(
        project
            .undo()
            .unwrap_err()
            .message
            .contains("Catalogs/А.xml has changed")
    );
    assert_same(&theirs, &project.files());
}

#[test]
fn editors_with_different_stores_take_turns() {
    let project = Project::base(Format::Designer);
    std::thread::scope(|threads| {
        for editor in 0..3 {
            let project = &project;
            threads.spawn(move || {
                let store = Store::at(project.outside(&format!("store {}", editor % 2)));
                let sources = Sources {
                    store: &store,
                    ..project.sources()
                };
                for turn in 0..3 {
                    let batch = edits(&format!("add Catalog.Склады.Attribute.Поле{editor}{turn}"));
                    onecarta_editor::apply(&sources, &batch, &Options::default()).unwrap();
                }
            });
        }
    });
    assert_eq!(
        project
            .read("base/Catalogs/Склады.xml")
            .matches("<Name>Поле")
            .count(),
        9
    );
}

#[test]
fn a_name_never_leads_outside_the_sources() {
    let project = Project::base(Format::Designer);
    for name in [
        "../x",
        "a/b",
        "a\\b",
        "C:x",
        "NUL",
        "1а",
        "а-б",
        &"я".repeat(200),
    ] {
        project.refuses(&format!("rename Catalog.Склады {name}"), "cannot be a name");
        assert!(
            project.attempt(&format!("add Catalog.{name}")).is_err(),
            "{name}"
        );
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let project = Project::base(Format::Designer);
    std::fs::create_dir(project.outside("elsewhere")).unwrap();
    std::os::unix::fs::symlink(project.outside("elsewhere"), project.path("base/Tasks")).unwrap();
    project.refuses("add Task.А", "outside the sources");
    assert_eq!(project.outside("elsewhere").read_dir().unwrap().count(), 0);
}

#[test]
fn a_file_that_nothing_lists_is_not_replaced() {
    let project = Project::base(Format::Designer);
    project.write("base/Catalogs/А.xml", "draft");
    project.refuses("add Catalog.А", "already there");
}

#[test]
fn a_batch_reads_alike_as_yaml_or_json_with_any_line_ends() {
    let yaml = "- add: Catalog.А\n  properties: [Synonym=Б]\n- {rename: Catalog.А, new_name: В}\n";
    let json = r#"[{"add": "Catalog.А", "properties": ["Synonym=Б"]}, {"rename": "Catalog.А", "new_name": "В"}]"#;
    let expected = format!("{:?}", edits("add Catalog.А Synonym=Б; rename Catalog.А В"));
    for text in [yaml, &yaml.replace('\n', "\r\n"), json] {
        assert_eq!(
            format!("{:?}", onecarta_editor::read_batch(text).unwrap()),
            expected
        );
    }
    for (text, words) in [
        ("[]", "from 1 to"),
        ("- {add: А, remove: Б}", "second verb"),
        ("- {rename: А}", "new_name"),
        ("- {insert: А}", "insert"),
    ] {
        let failure = onecarta_editor::read_batch(text).unwrap_err();
        assert!(failure.message.contains(words), "{failure}");
    }
}
