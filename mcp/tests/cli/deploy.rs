//! Named bases and the plans of deploys, which need no platform.

use std::process::Command;

use serde_json::{Value, json};

use crate::credentials::add;
use crate::stdio::Session;
use crate::{Run, Scratch};

const FORM: &str = "Catalogs/Склады/Forms/ФормаСписка";

fn git(scratch: &Scratch, arguments: &str) {
    let mut command = Command::new("git");
    command.args([
        "-c",
        "user.name=A",
        "-c",
        "user.email=a@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]);
    let run = Run::of(
        command
            .args(arguments.split(' '))
            .current_dir(scratch.path("")),
    );
    assert_eq!(run.status, 0, "{}", run.stderr);
}

#[track_caller]
fn done(scratch: &Scratch, line: &str) -> Value {
    let run = scratch.run(&[&Vec::from_iter(line.split(' '))[..], &["--json"]].concat());
    assert_eq!(run.status, 0, "{line}: {}{}", run.stdout, run.stderr);
    run.json()
}

fn committed() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy_demo();
    done(&scratch, "index src");
    done(&scratch, "base add dev ./dev");
    for line in ["init -q", "add src", "commit -q -m start"] {
        git(&scratch, line);
    }
    scratch
}

#[test]
#[ignore = "needs Git"]
fn a_plan_has_the_files_that_the_platform_needs_and_names_the_data_that_goes() {
    let scratch = committed();
    for (edit, files, data_loss) in [
        (
            "add Catalog.Склады.Attribute.Зона",
            json!(["Catalogs/Склады.xml"]),
            json!([]),
        ),
        (
            "rename Catalog.Склады.Attribute.Зона Место",
            json!(["Catalogs/Склады.xml"]),
            json!([]),
        ),
        (
            "set Catalog.Склады.Attribute.Место Type=String(200)",
            json!(["Catalogs/Склады.xml"]),
            json!([]),
        ),
        (
            "set Catalog.Склады.Attribute.Место Type=String(5)",
            json!(["Catalogs/Склады.xml"]),
            json!(["Справочник.Склады.Реквизит.Место"]),
        ),
        (
            "remove Catalog.Склады.Attribute.Место",
            json!(["Catalogs/Склады.xml"]),
            json!(["Справочник.Склады.Реквизит.Место"]),
        ),
        (
            "add Catalog.Зоны",
            json!(["Catalogs/Зоны.xml", "Configuration.xml"]),
            json!([]),
        ),
        (
            "remove Catalog.Зоны",
            json!(["Configuration.xml"]),
            json!(["Справочник.Зоны"]),
        ),
        (
            "add Catalog.Склады.Form.ФормаСписка Purpose=List",
            json!([
                "Catalogs/Склады.xml",
                format!("{FORM}.xml"),
                format!("{FORM}/Ext/Form.xml")
            ]),
            json!([]),
        ),
    ] {
        done(&scratch, &format!("edit {edit}"));
        let plan = done(&scratch, "deploy --changed-since HEAD --dry-run");
        assert_eq!(
            (&plan["files"], &plan["data_loss"]),
            (&files, &data_loss),
            "{edit}"
        );
        git(&scratch, "add src");
        git(&scratch, "commit -q -m next");
    }
    let run = scratch.run(&["deploy", "--changed-since=--output=x", "--dry-run"]);
    assert!(
        run.status == 2 && run.stderr.contains("check the revision"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_dry_run_gives_each_program_s_command_lines_and_no_password() {
    let scratch = Scratch::with_demo();
    let listing = done(
        &scratch,
        r#"base add test Srvr="host";Ref="trade";Usr="Анна";Pwd="hunter2""#,
    );
    assert!(
        listing["notes"][0]
            .as_str()
            .unwrap()
            .contains("password is not kept")
    );
    for line in [
        &["base", "add", "a", "/F dev /N Анна /P hunter2"][..],
        &["deploy", "--base", "File=dev;Pwd=hunter2"],
    ] {
        let run = scratch.run(line);
        assert!(
            run.status == 2 && !run.stderr.contains("hunter2"),
            "{}",
            run.stderr
        );
    }
    done(&scratch, "base add dev ./dev --default");
    add(
        &scratch,
        "hunter2",
        &["--url", "host/trade", "--username", "Анна"],
    );
    let stored = std::fs::read_to_string(scratch.path("onecarta-bases.json")).unwrap();
    assert!(
        !stored.contains("hunter2") && stored.contains(r#"File=\"dev\""#),
        "{stored}"
    );

    let lines = |line: &str| -> Vec<String> {
        let commands: Vec<Vec<String>> =
            serde_json::from_value(done(&scratch, line)["commands"].take()).unwrap();
        commands.iter().map(|command| command.join(" ")).collect()
    };
    let of_file = lines("deploy Catalog.Склады --dry-run");
    assert!(
        of_file[1].starts_with("ibcmd infobase config import files")
            && of_file[1]
                .ends_with("--partial Catalogs/Склады.xml Catalogs/Склады/Ext/Predefined.xml"),
        "{of_file:?}"
    );
    assert!(of_file[3].ends_with("--dynamic=disable --session-terminate=disable"));

    let of_server = lines("deploy --all --base test --dry-run --end-sessions");
    assert!(
        of_server
            .iter()
            .all(|line| line.starts_with(r"1cv8 DESIGNER /S host\trade /N Анна /P *** ")),
        "{of_server:?}"
    );
    let applies: Vec<&String> = of_server
        .iter()
        .filter(|line| {
            line.contains("/UpdateDBCfg -Dynamic- -WarningsAsErrors -SessionTerminate force")
        })
        .collect();
    assert!(
        applies.len() == 2
            && !applies[0].contains("-Extension")
            && applies[1].contains("-Extension Лояльность")
    );
    assert!(!scratch.path("dev").exists() && !scratch.path(".onecarta/deploys").exists());
}

#[test]
fn the_bindings_of_cdt_are_read_however_they_are_saved() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    done(&scratch, "index src");
    let bindings = json!({"schemaVersion": 1, "bindings": [{"workspaceFolder": "a", "configRelativePath": "src\\base\\Configuration.xml", "infobaseIds": ["id-1", "id-2"], "massDeployment": false}]});
    scratch.write(
        ".vscode/infobase-bindings.json",
        &format!("\u{feff}{bindings:#}").replace('\n', "\r\n"),
    );
    for list in [".1C/1cestart/ibases.v8i", "1C/1CEStart/ibases.v8i"] {
        scratch.write(
            list,
            "\u{feff}[Торговля]\r\nConnect=Srvr=\"host\";Ref=\"trade\";\r\nID=id-1\r\n",
        );
    }
    let listing = done(&scratch, "base list");
    assert_eq!(
        listing["bases"][0],
        json!({"name": "id-1", "connection": "Srvr=\"host\";Ref=\"trade\"", "sources": "src/base", "default": true, "from_cdt": true})
    );
    assert_eq!(
        done(&scratch, "deploy --dry-run")["bases"][0]["base"],
        "id-1"
    );
    assert!(
        scratch
            .run(&["deploy", "--base", "id-2", "--dry-run"])
            .stderr
            .contains("base add id-2")
    );
    done(&scratch, "base add id-2 ./second");
    done(&scratch, "deploy --base id-2 --dry-run");
    assert_eq!(
        done(&scratch, "base remove id-2")["bases"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn the_tools_are_off_until_allowed_and_a_read_only_server_changes_no_base() {
    let scratch = Scratch::with_demo();
    done(&scratch, "base add dev ./dev");
    let message = |arguments: &[&str]| {
        Session::start(&scratch, arguments).call("deploy", json!({"dry_run": true}))["error"]["message"].to_string()
    };
    assert!(message(&["--allow-edits", "--tool-profile", "full"]).contains("--allow-deploy"));
    assert!(message(&["--allow-deploy", "--read-only"]).contains("read-only"));
    let plan = Session::start(&scratch, &["--allow-deploy"])
        .call("deploy", json!({"dry_run": true, "base": "dev"}));
    assert_eq!(plan["files"].as_array().unwrap().len(), 30);
    assert!(plan["notes"].to_string().contains("of which 30 are listed"));
}

#[test]
#[ignore = "needs ONECARTA_SHARED, the folder with reference/captures"]
fn every_recorded_run_of_ibcmd_is_read_as_it_went() {
    use onecarta_platform::{Exit, Finished};
    let folder =
        std::path::Path::new(&std::env::var_os("ONECARTA_SHARED").expect("ONECARTA_SHARED"))
            .join("reference/captures/ibcmd");
    let expected = [
        ("n01_noop_default", "applied"),
        (
            "n21_server_nosession",
            "another run of ibcmd holds its data folder",
        ),
        ("n26_server_session_disable_eof", "sessions are open"),
        ("n27_server_terminate_force", "applied"),
        ("n30_direct_terminate_force", "applied"),
        ("n40_wrong_user", "the login was refused"),
        ("n46_duplicate_name", "the metadata has faults"),
        ("p06_bogus_option", "does not take the command line"),
    ];
    assert_eq!(folder.read_dir().unwrap().count(), expected.len());
    for (name, words) in expected {
        let run: Value =
            serde_json::from_slice(&std::fs::read(folder.join(format!("{name}.json"))).unwrap())
                .unwrap();
        let log = ["stdout", "stderr"]
            .iter()
            .flat_map(|stream| run[stream].as_str().unwrap().lines())
            .map(str::to_owned)
            .collect();
        let finished = Finished {
            name: "the apply".to_owned(),
            exit: Exit::Status(run["exit"].as_i64().unwrap() as i32),
            log,
        };
        match onecarta_deploy::reading::is_known_applied(&finished) {
            Ok(is_applied) => assert!(is_applied && words == "applied", "{name}"),
            Err(failure) => assert!(
                failure.message.contains(words),
                "{name}: {}",
                failure.message
            ),
        }
    }
}

#[test]
fn one_extension_can_be_sent_alone() {
    let scratch = Scratch::with_demo();
    let added = done(&scratch, "base add dev build/dev");
    assert_eq!(
        added["notes"],
        json!(["build is taken for a server; if a folder is meant, write ./build/dev"])
    );
    let layers = |line: &str| -> Vec<Value> {
        let plan = done(&scratch, line);
        let layers = plan["bases"][0]["layers"].as_array().unwrap();
        layers.iter().map(|layer| layer["origin"].clone()).collect()
    };
    assert_eq!(layers("deploy --dry-run"), ["Торговля", "Лояльность"]);
    assert_eq!(layers("deploy --dry-run --in Лояльность"), ["Лояльность"]);
    let stray = scratch.run(&[
        "deploy",
        "--dry-run",
        "--in",
        "Лояльность",
        "Catalog.Склады",
    ]);
    assert!(
        stray.stderr.contains("is not in Лояльность"),
        "{}",
        stray.stderr
    );
}
