//! Flags, exit statuses and where output goes.

use std::io::Read;
use std::process::Stdio;

use onecarta_generator::{Format, demo as spec};

use crate::{Run, Scratch, demo};

#[test]
fn the_readme_command_indexes_the_demo_and_answers() {
    let scratch = Scratch::new();
    let run = scratch.run(&["search", "цены", "товаров", "--source", &demo("designer")]);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    assert!(
        run.stdout.contains("РегистрСведений.ЦеныНоменклатуры"),
        "{}",
        run.stdout
    );
    assert_eq!(
        std::fs::read_to_string(scratch.path(".onecarta/.gitignore")).unwrap(),
        "*\n"
    );
}

#[test]
fn the_exit_status_tells_done_from_not_found_from_could_not_run() {
    let scratch = Scratch::with_demo();
    for (arguments, status, code) in [
        (&["show", "Справочник.Склады"][..], 0, None),
        (&["search", "жираф"], 1, None),
        (&["show", "Справочник.Склад"], 1, Some("not_found")),
        (
            &["form", "ОбщаяФорма.Настройки", "--element", "Нет"],
            1,
            Some("not_found"),
        ),
        (&["query", "ВЫБРАТЬ 1"], 0, None),
        (&["query", "ВЫБРАТЬ Нет ИЗ Справочник.Склады"], 1, None),
        (&["usages", "Язык.English"], 1, None),
        (
            &["link", "e1cib/list/Справочник.Склад"],
            1,
            Some("not_found"),
        ),
        (&["link", "e1cib/nowhere"], 1, Some("invalid_link")),
        (
            &["form", "ОбщаяФорма.Настройки", "--picture", "form.gif"],
            2,
            Some("invalid_argument"),
        ),
        (&["show", "Продажи"], 2, Some("ambiguous")),
        (&["stats", "--snapshot", "нет"], 2, Some("no_snapshot")),
        (&["stats", "--store", "пусто"], 2, Some("no_snapshot")),
        (&["snapshots", "drop", "нет"], 2, Some("no_snapshot")),
        (
            &["search", "склад", "--limit", "много"],
            2,
            Some("invalid_argument"),
        ),
        (&["index", "нет"], 2, Some("invalid_source")),
    ] {
        let json = scratch.run(&[&["--json"], arguments].concat());
        assert_eq!(
            (json.status, json.json()["error"]["code"].as_str()),
            (status, code),
            "{arguments:?}"
        );
        assert!(code.is_some() || json.json()["snapshot"] == "Торговля");
        let text = scratch.run(arguments);
        assert_eq!(
            (text.status, text.stdout.is_empty(), text.stderr.is_empty()),
            (status, code.is_some(), code.is_none()),
            "{arguments:?}"
        );
    }
    assert!(!scratch.path("пусто").exists(), "reading creates no store");
}

#[test]
fn what_cannot_be_indexed_exits_2_and_says_what_to_do() {
    let scratch = Scratch::new();
    scratch.write("empty/README.md", "# Nothing");
    scratch.write("binary/1Cv8.cf", "\u{7f}");
    scratch.write(
        "early/src/Catalog.Товары.md",
        "<?xml version='1.0'?><mdclass:Catalog/>",
    );
    scratch.write("foreign/Configuration.xml", "<configuration/>");
    scratch.write(
        "broken/Configuration.xml",
        "<MetaDataObject>\n<Configuration>",
    );
    for (path, words) in [
        ("empty", "holds no configuration"),
        ("foreign", "holds no configuration"),
        ("binary/1Cv8.cf", "DumpConfigToFiles"),
        ("binary", "DumpConfigToFiles"),
        ("early", "early EDT layout"),
        ("broken", "Configuration.xml:2: the file is cut off"),
        (&demo(""), "holds 2 configurations"),
    ] {
        let run = scratch.run(&["index", path]);
        assert!(
            run.status == 2 && run.stderr.contains(words),
            "{path}: {}",
            run.stderr
        );
    }
    assert!(
        scratch
            .run(&[
                "index",
                &demo("edt/base"),
                "--extension",
                &demo("designer/base")
            ])
            .stderr
            .contains("holds a base")
    );
    assert_eq!(
        scratch.run(&["snapshots", "--json"]).json()["snapshots"],
        serde_json::json!([])
    );
}

#[test]
fn strict_exits_1_on_a_problem_and_still_builds() {
    let scratch = Scratch::new();
    onecarta_generator::write(&spec::base(), Format::Designer, &scratch.path("base")).unwrap();
    assert_eq!(scratch.run(&["index", "base", "--strict"]).status, 0);
    scratch.write("base/Catalogs/Склады.xml", "");
    assert_eq!(scratch.run(&["index", "base"]).status, 0);
    let strict = scratch.run(&["index", "base", "--strict", "--name", "строго"]);
    assert!(
        strict.status == 1
            && strict
                .stdout
                .contains("Catalogs/Склады.xml:1: the file is blank"),
        "{}",
        strict.stdout
    );
    assert_eq!(scratch.run(&["stats", "--snapshot", "строго"]).status, 0);
}

#[test]
fn the_store_comes_from_the_flag_then_the_variable_then_the_nearest_folder() {
    let scratch = Scratch::with_demo();
    scratch.write("deep/er/file", "");
    scratch.write("mine/notes.txt", "");
    for store in ["flag", "mine"] {
        assert_eq!(
            scratch
                .run(&[
                    "index",
                    &demo("edt/base"),
                    "--store",
                    store,
                    "--name",
                    store
                ])
                .status,
            0
        );
    }
    assert!(
        !scratch.path("mine/.gitignore").exists(),
        "the user's own files stay visible to Git"
    );
    let snapshot = |arguments: &[&str], variable: &str| {
        let mut command = scratch.command(&[&["stats", "--json"], arguments].concat());
        Run::of(
            command
                .current_dir(scratch.path("deep/er"))
                .env("ONECARTA_STORE", variable),
        )
        .json()["snapshot"]
            .clone()
    };
    assert_eq!(snapshot(&["--store", "../../flag"], "../../mine"), "flag");
    assert_eq!(snapshot(&[], "../../mine"), "mine");
    assert_eq!(snapshot(&[], ""), "Торговля");
}

#[test]
fn long_cyrillic_paths_work_for_sources_and_for_the_store() {
    let scratch = Scratch::new();
    let deep = ["Очень длинное имя папки с исходниками конфигурации, ёлки-палки"; 6].join("/");
    assert!(deep.chars().count() > 300);
    onecarta_generator::write(
        &spec::base(),
        Format::Designer,
        &scratch.path(&format!("{deep}/основная")),
    )
    .unwrap();
    let store = format!(
        "{}/хранилище #%",
        ["Папка с длинным именем, в которой лежат снимки"; 3].join("/")
    );
    let too_long = scratch.run(&[
        "index",
        &format!("{deep}/основная"),
        "--store",
        &format!("{deep}/хранилище"),
    ]);
    assert!(
        if cfg!(unix) {
            too_long.stderr.contains("needs a shorter one")
        } else {
            too_long.status == 0
        },
        "{}",
        too_long.stderr
    );
    assert_eq!(
        scratch
            .run(&[
                "index",
                &format!("{deep}/основная"),
                "--strict",
                "--store",
                &store
            ])
            .status,
        0
    );
    assert_eq!(
        scratch
            .run(&["search", "склады", "--json", "--store", &store])
            .json()["hits"][0]["name"],
        "Справочник.Склады"
    );
}

#[test]
fn export_is_sorted_json_lines_and_a_closed_pipe_is_no_error() {
    let scratch = Scratch::with_demo();
    let export = scratch.run(&["export"]).stdout;
    assert!(
        export.lines().is_sorted()
            && export
                .lines()
                .all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok())
    );
    assert!(export.len() > 1 << 17, "more than a pipe holds");
    let mut child = scratch
        .command(&["export"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_query_comes_from_standard_input_and_a_picture_goes_to_its_file() {
    let scratch = Scratch::with_demo();
    scratch.write(
        "query.txt",
        "\u{feff}ВЫБРАТЬ\r\n  Т.Кот\r\nИЗ Справочник.Склады Т\r\n",
    );
    let input = std::fs::File::open(scratch.path("query.txt")).unwrap();
    let run = Run::of(scratch.command(&["query", "-"]).stdin(input));
    assert!(
        run.status == 1
            && run
                .stdout
                .contains("2:5: Справочник.Склады has no field Кот. Did you mean Код?"),
        "{}",
        run.stdout
    );
    assert_eq!(
        scratch
            .run(&["form", "ОбщаяФорма.Настройки", "--picture", "форма.SVG"])
            .status,
        0
    );
    assert!(
        std::fs::read_to_string(scratch.path("форма.SVG"))
            .unwrap()
            .contains("Название организации")
    );
}

#[test]
fn flags_that_would_replace_or_hide_a_snapshot_are_refused() {
    let scratch = Scratch::with_demo();
    assert_eq!(scratch.run(&["pack", "demo.pack"]).status, 0);
    let code = |arguments: &[&str]| {
        scratch.run(&[arguments, &["--json"]].concat()).json()["error"]["code"].clone()
    };
    for name in ["Торговля", "demo.pack"] {
        assert_eq!(
            code(&["stats", "--source", &demo("edt/base"), "--snapshot", name]),
            "invalid_argument"
        );
    }
    assert_eq!(code(&["check", "--format", "junit"]), "invalid_argument");
    assert_eq!(
        code(&["setup", "cursor", "--snapshot", "absent.pack"]),
        "no_snapshot"
    );
    assert_eq!(
        scratch
            .run(&[
                "setup",
                "cursor",
                "--source",
                &demo("edt"),
                "--code",
                "--json"
            ])
            .json()["args"][5],
        "--code"
    );
    assert_eq!(scratch.run(&["stats", "--json"]).json()["objects"], 31);
}
