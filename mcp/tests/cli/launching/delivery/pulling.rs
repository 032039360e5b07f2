//! `status` and `pull`, with a colleague who changes the same base.

use serde_json::json;

use super::super::{Machine, expect};
use super::{INSTALLS, MODULE, WAREHOUSES};

#[test]
#[ignore = "needs Xvfb"]
fn a_pull_brings_the_base_s_changes_keeps_ours_and_can_be_undone() {
    for programs in INSTALLS {
        let machine = Machine::with_base(programs);
        machine.done("edit add Catalog.Старый");
        machine.done("deploy");
        let colleague = machine.colleague("dev");
        colleague("pull");
        colleague("edit add Catalog.Склады.Form.ФормаСписка Purpose=List");
        colleague("deploy");
        let changes = json!([{"name": "Catalog.Склады", "change": "changed"}, {"name": "Catalog.Склады.Form.ФормаСписка", "change": "added"}]);
        expect(
            machine.done("status"),
            json!({"layers": [{"in_base": changes, "in_sources": []}]}),
        );

        machine.write("src/base/.git/HEAD", "kept");
        machine.append(&format!("src/base/{MODULE}"), "\n// Наше");
        let before = machine.files("src");
        assert_eq!(
            machine.done("pull --dry-run")["files"]
                .as_array()
                .unwrap()
                .len(),
            3
        );
        assert!(machine.files("src") == before);
        machine.done("pull");
        machine.done("show Catalog.Склады.Form.ФормаСписка");
        machine.done("edit undo");
        assert!(machine.files("src") == before);
        machine.done("pull Catalog.Склады --overwrite");

        // A load of the root gives our module a new version too.
        colleague("edit remove Catalog.Старый");
        colleague("edit add Catalog.Новый");
        colleague("deploy --allow-data-loss");
        machine.done("pull");
        assert_eq!(
            machine.differences("theirs/base", "src/base"),
            [MODULE, ".git/HEAD", MODULE]
        );
        assert_eq!(machine.done("deploy")["files"], json!([MODULE]));
    }
}

#[test]
#[ignore = "needs the stand-in"]
fn neither_side_s_change_to_one_file_is_overwritten_without_a_word() {
    let machine = Machine::deployed(&["ibcmd"]);
    let colleague = machine.colleague("dev");
    colleague("pull");
    colleague("edit set Catalog.Склады Comment=Их");
    colleague("deploy");

    // What we send does not touch theirs, which is still known as theirs afterwards.
    machine.done("edit add Catalog.Новый");
    assert!(
        machine.done("deploy")["notes"]
            .to_string()
            .contains("other changes in the base")
    );
    machine.done("edit set Catalog.Склады Comment=Наш");
    machine.fails("deploy", "run `onecarta pull` first");
    machine.fails("pull", "--overwrite");
    assert!(
        machine
            .read(&format!("src/base/{WAREHOUSES}"))
            .contains("Наш")
    );
    assert!(
        machine
            .read(&format!("dev/configuration/{WAREHOUSES}"))
            .contains("Их")
    );
    machine.done("pull --overwrite");
    machine.assert_delivered();

    machine.done("base create empty empty");
    machine.fails("pull --base empty --overwrite", "the base is empty");
}

#[test]
#[ignore = "needs the stand-in"]
fn an_edt_project_goes_through_its_export_and_comes_back_through_an_import() {
    let machine = Machine::with_base(&["ibcmd", "1cedtcli"]);
    for folder in ["project", "imported"] {
        onecarta_generator::write(
            &onecarta_generator::demo::base(),
            onecarta_generator::Format::Edt,
            &machine.path(folder),
        )
        .unwrap();
    }
    for (command, twin) in [("export", "src/base"), ("import", "imported")] {
        std::fs::create_dir_all(machine.program("twins")).unwrap();
        std::fs::write(
            machine.program("twins").join(command),
            machine.path(twin).to_str().unwrap(),
        )
        .unwrap();
    }
    let in_project = |line: &str| machine.done(&format!("{line} --store edt --source project"));
    in_project("base add dev ./dev");
    machine.fault("edt-export", "nothing");
    machine.fails("deploy --store edt --source project", "did not do its work");
    machine.fault("edt-export", "");
    in_project("deploy");

    for edit in [
        "edit add Catalog.Зоны",
        "edit add Catalog.Склады.Form.ФормаСписка Purpose=List",
    ] {
        machine.done(edit);
        machine.done(&format!("{edit} --store imported-store --source imported"));
        in_project(edit);
    }
    expect(
        in_project("deploy"),
        json!({"bases": [{"applied": true, "layers": [{"whole": false, "files": 5}]}]}),
    );
    assert_eq!(
        machine.differences("src/base", "dev/applied/configuration"),
        [""; 0]
    );

    machine.done("edit set Catalog.Контрагенты Comment=Их");
    machine.done("edit set Catalog.Контрагенты Comment=Их --store imported-store");
    machine.done("deploy Catalog.Контрагенты --no-apply");
    expect(
        in_project("pull"),
        json!({"files": [{"file": "Catalogs/Контрагенты/Контрагенты.mdo"}]}),
    );
    assert_eq!(
        machine.differences(
            "imported/src/Catalogs/Контрагенты",
            "project/src/Catalogs/Контрагенты"
        ),
        [""; 0]
    );
}
