//! Deploys from a checkout that knows too little of the base, and sources as tools leave them.

use serde_json::json;

use super::super::{Machine, expect};
use super::{MODULE, WAREHOUSES};

const IBCMD: &[&str] = &["ibcmd"];

#[test]
#[ignore = "needs the stand-in"]
fn a_partial_deploy_to_an_unknown_base_does_not_make_it_known() {
    let machine = Machine::deployed(IBCMD);
    let colleague = machine.colleague("dev");
    machine.done("edit add Catalog.Наш");
    machine.done("deploy");
    assert!(
        colleague("deploy Catalog.Склады")["notes"]
            .to_string()
            .contains("goes unnoticed")
    );
    machine.fails("deploy --store their-store", "--replace");
    machine.fails(
        "deploy Configuration --store their-store",
        "overwritten: Catalog.Наш",
    );

    // A base that is made anew is not taken for the old one.
    let old = std::fs::File::open(machine.path("dev/1Cv8.1CD")).unwrap();
    std::fs::remove_dir_all(machine.path("dev")).unwrap();
    machine.write("dev/1Cv8.1CD", "");
    if old.metadata().unwrap().created().is_err() {
        machine.done("deploy --all");
    }
    machine.done("deploy");
    machine.assert_delivered();
}

#[test]
#[ignore = "needs the stand-in"]
fn after_a_killed_load_a_colleague_s_change_is_still_theirs() {
    let machine = Machine::deployed(IBCMD);
    let colleague = machine.colleague("dev");
    colleague("pull");
    machine.done("edit add CommonModule.Наш");
    machine.fault("import-files", "hang");
    let mut deploying = machine.command(&["deploy"]);
    let mut deploying = crate::Running(
        deploying
            .stdout(std::process::Stdio::null())
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap(),
    );
    super::super::until(|| {
        machine
            .processes()
            .iter()
            .any(|(_, line)| line.contains("--linger"))
    });
    for (pid, _) in machine.processes() {
        super::super::signal("KILL", pid);
    }
    assert!(!deploying.0.wait().unwrap().success());
    machine.fault("import-files", "");

    machine.append(&format!("theirs/base/{MODULE}"), "\n// Их");
    colleague("deploy");
    machine.done("deploy");
    machine.done("pull");
    assert!(
        machine
            .read(&format!("src/base/{MODULE}"))
            .ends_with("// Их")
    );
}

#[test]
#[ignore = "needs the stand-in"]
fn stray_files_and_converted_line_ends_are_no_changes() {
    let machine = Machine::deployed(IBCMD);
    let colleague = machine.colleague("dev");
    colleague("pull");
    for stray in [
        "Tasks.md",
        "Configuration.cf",
        "Catalogs/desktop.ini",
        "Catalogs/Склады - копия.xml",
        "Catalogs/notes.txt",
        "Catalogs/Склады/Ext/Predefined.xml.rej",
    ] {
        machine.write(&format!("src/base/{stray}"), "");
    }
    for file in [MODULE, WAREHOUSES].map(|file| format!("src/base/{file}")) {
        machine.write(&file, &machine.read(&file).replace('\r', ""));
    }
    assert_eq!(machine.done("deploy")["files"], json!([]));

    colleague("edit add Catalog.Склады.Attribute.Зона");
    colleague("deploy");
    machine.done("pull");
    let text = machine.read(&format!("src/base/{WAREHOUSES}"));
    assert!(text.contains("Зона") && !text.contains('\r'));

    // What a colleague has removed and applied is no loss of ours.
    colleague("edit remove Catalog.Склады.Attribute.Зона");
    colleague("deploy --allow-data-loss");
    machine.done("pull");
    machine.done("edit add Catalog.Наш");
    assert_eq!(machine.done("deploy")["data_loss"], json!([]));
}

#[test]
#[ignore = "needs the stand-in"]
fn a_named_deploy_takes_the_code_that_it_calls_and_never_everything() {
    let machine = Machine::deployed(IBCMD);
    let document = "src/base/Documents/РеализацияТоваров";
    machine.append(
        &format!("src/base/{MODULE}"),
        "\nПроцедура Новая() Экспорт\nКонецПроцедуры",
    );
    machine.append(
        &format!("{document}/Ext/ObjectModule.bsl"),
        "\nПроцедура А()\nЦенообразование.Новая();\nКонецПроцедуры",
    );
    expect(
        machine.done("deploy Document.РеализацияТоваров"),
        json!({"files": [MODULE]}),
    );

    std::fs::remove_file(
        machine.path(&format!("{document}/Commands/Печать/Ext/CommandModule.bsl")),
    )
    .unwrap();
    machine.done("edit set Document.РеализацияТоваров Comment=Без");
    machine.fails("deploy Document.РеализацияТоваров", "needs a whole load");
    machine.done("deploy");
    machine.assert_delivered();
}

#[test]
#[ignore = "needs the stand-in"]
fn data_goes_with_a_common_attribute_a_period_and_an_extension_s_type_too() {
    let machine = Machine::deployed(IBCMD);
    for (file, from, to, lost) in [
        (
            "base/CommonAttributes/Комментарий.xml",
            "<xr:Use>Use",
            "<xr:Use>DontUse",
            "ОбщийРеквизит.Комментарий",
        ),
        (
            "base/InformationRegisters/ЦеныНоменклатуры.xml",
            ">Day<",
            ">Year<",
            "ЦеныНоменклатуры: its period",
        ),
        (
            "extension/DefinedTypes/Плательщик.xml",
            "CatalogRef.Лояльность_Карты",
            "CatalogRef.Контрагенты",
            "the type Лояльность_Карты",
        ),
    ] {
        machine.edit(&format!("src/{file}"), from, to);
        let plan = machine.done("deploy --dry-run --force");
        assert!(
            plan["data_loss"]
                .as_array()
                .unwrap()
                .iter()
                .any(|name| name.as_str().unwrap().contains(lost)),
            "{plan}"
        );
        machine.done("deploy --force --allow-data-loss");
    }
}
