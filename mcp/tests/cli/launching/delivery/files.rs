//! `build`, `dump`, `check --platform` and `support`.

use serde_json::json;

use super::super::{Machine, expect};
use super::{INSTALLS, MODULE, WAREHOUSES};

#[test]
#[ignore = "needs Xvfb"]
fn each_sort_of_file_is_built_and_dumped_and_no_base_is_changed() {
    for programs in INSTALLS {
        let machine = Machine::deployed(programs);
        machine.done("edit new processor tool Name=Помощник");
        machine
            .done("edit add ExternalDataProcessor.Помощник.Attribute.Склад Type=CatalogRef.Склады");
        let base = machine.files("dev");
        for (folder, file, more) in [
            ("src/base", "a.cf", ""),
            ("src/extension", "a.CFE", ""),
            ("tool", "a.epf", ""),
            ("tool", "b.epf", " --base dev"),
        ] {
            machine.done(&format!("build {folder} out/{file}{more}"));
            machine.done(&format!("dump out/{file} back/{file}{more}"));
            assert_eq!(
                machine.differences(folder, &format!("back/{file}")),
                [""; 0]
            );
        }
        assert!(machine.files("dev") == base);

        machine.fails("dump out/a.cf src", "is not empty");
        machine.fails("build src/base out/a.cfe", "holds 0 sources");
        machine.fails("dump out/a.epf lossy --store none", "silently drops");
        machine.fails("build tool out/c.epf --empty-base", "Неизвестное имя типа");
        let built = machine.files("out");
        machine.fault("save", "nothing");
        machine.fault("DumpCfg", "nothing");
        machine.fails("build src/base out/a.cf", "did not do its work");
        assert!(machine.files("out") == built);
        machine.assert_clean();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_platform_s_findings_come_once_each_at_their_files_and_lines() {
    let machine = Machine::deployed(INSTALLS[0]);
    expect(
        machine.done("check --platform"),
        json!({"errors": 0, "findings": []}),
    );

    let broken = "Процедура А()\n\tБ = ) 1;\nКонецПроцедуры\n";
    let form = "DataProcessors/ЗагрузкаЦен/Forms/Форма/Ext/Form/Module.bsl";
    let own = "CommonModules/Лояльность_Свой/Ext/Module.bsl";
    machine.done("edit add CommonModule.Лояльность_Свой --in Лояльность");
    for file in [
        format!("base/{MODULE}"),
        format!("base/{form}"),
        format!("extension/{own}"),
    ] {
        machine.write(&format!("src/{file}"), broken);
    }
    assert!(
        machine.done("check --platform")["notes"][0]
            .as_str()
            .unwrap()
            .contains("may differ from the sources")
    );
    machine.done("base remove dev");
    let report = machine.fails("check --platform", "platform");
    let findings = report["findings"].as_array().unwrap();
    let in_code: Vec<_> = findings
        .iter()
        .filter(|one| one["column"].is_number())
        .collect();
    let places = json!(Vec::from_iter(in_code.iter().map(|one| [
        &one["origin"],
        &one["file"],
        &one["line"]
    ])));
    let base = &in_code[0]["origin"];
    assert_eq!(
        places,
        json!([[base, MODULE, 2], [base, form, 2], ["Лояльность", own, 2]])
    );
    assert_eq!(in_code[0]["details"].as_array().unwrap().len(), 4);

    machine.fault("CheckModules", "licence");
    machine.fails("check --platform", "no licence");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_vendor_s_lock_stops_a_deploy_until_the_rules_are_changed_and_synced() {
    for programs in INSTALLS {
        let machine = Machine::with_base(programs);
        let text = machine.read(&format!("src/base/{WAREHOUSES}"));
        let uuid = &text.split_once(" uuid=\"").unwrap().1[..36];
        let nil = "00000000-0000-0000-0000-000000000001";
        let list = format!(
            r#"{{6,0,1,{nil},0,{nil},"1.2","Фирма","Поставка",1,0,0,{uuid},{uuid},0,0,0,1,0,0,0,1,0,1,0,1,1,1,1}}"#
        );
        machine.write("src/base/Ext/ParentConfigurations.bin", &list);
        machine.done("deploy");
        expect(machine.done("support verify"), json!({"matches": true}));

        machine.append(&format!("src/base/{WAREHOUSES}"), " ");
        machine.fails("deploy", "the vendor locks Справочник.Склады");
        // Another change of the rules is no vendor's update.
        machine.write(
            "src/base/Ext/ParentConfigurations.bin",
            &list.replace(",1,1,1,1}", ",1,1,1,0}"),
        );
        machine.fails("deploy", "the vendor locks Справочник.Склады");
        machine.done("edit set Catalog.Склады Support=editable");
        let difference =
            json!({"name": "Справочник.Склады", "in_sources": "editable", "in_base": "locked"});
        expect(
            machine.fails("support verify", "Склады"),
            json!({"differences": [difference]}),
        );

        for step in ["import-files", "LoadConfigFromFiles"] {
            machine.fault(step, "nothing");
        }
        expect(
            machine.fails("support sync", "Склады"),
            json!({"synced": true, "matches": false}),
        );
        std::fs::remove_dir_all(machine.program("faults")).unwrap();
        expect(
            machine.done("support sync"),
            json!({"synced": true, "matches": true}),
        );
        assert_eq!(machine.done("deploy")["files"], json!([WAREHOUSES]));
        machine.assert_delivered();
    }
}
