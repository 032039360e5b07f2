//! Saved logins: the command, the tools and the file.

use serde_json::{Value, json};

use crate::stdio::Session;
use crate::{Run, Scratch};

pub fn add(scratch: &Scratch, password: &str, arguments: &[&str]) -> Run {
    scratch.write("typed", &format!("{password}\r\n"));
    let mut command =
        scratch.command(&[&["credentials", "add", "--password-stdin"], arguments].concat());
    let run = Run::of(command.stdin(std::fs::File::open(scratch.path("typed")).unwrap()));
    std::fs::remove_file(scratch.path("typed")).unwrap();
    run
}

fn stored(scratch: &Scratch) -> Value {
    serde_json::from_slice(&std::fs::read(scratch.path("logins.json")).unwrap()).unwrap()
}

#[test]
fn what_the_command_saves_the_tools_find() {
    let scratch = Scratch::new();
    assert_eq!(
        add(
            &scratch,
            " пароль ",
            &["--url", "https://*.example.invalid/*", "--username", "Анна"]
        )
        .status,
        0
    );
    add(
        &scratch,
        "",
        &[
            "--url",
            "https://one.invalid/trade/ru_RU/",
            "--username",
            "Пётр",
            "--title",
            "Торговля",
            "--alias",
            "УТ",
        ],
    );
    assert_eq!(
        stored(&scratch)["accounts"]["default"]["entries"][0]["password"],
        " пароль "
    );
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&scratch.path("logins.json").metadata().unwrap())
            & 0o777,
        0o600
    );

    let mut server = Session::start(&scratch, &[]);
    for (base_url, found) in [
        ("ут", true),
        ("https://one.invalid/trade", true),
        ("https://a.example.invalid/base", true),
        ("https://other.invalid/x.example.invalid/y", false),
        ("https://other.invalid?x.example.invalid/y", false),
        ("https://other.invalid#.example.invalid/y", false),
    ] {
        assert_eq!(
            server.call("credentials_check", json!({"base_url": base_url}))["found"],
            found,
            "{base_url}"
        );
    }
    let saved = server.call(
        "credentials_save",
        json!({"url": "srv/trade", "username": "a", "password": 12, "title": "торговля", "aliases": "б, УТ"}),
    );
    assert_eq!(
        (&saved["updated"], &saved["aliases"]),
        (&json!(true), &json!(["УТ", "б"]))
    );
    assert_eq!(
        server.call("credentials_list", json!({}))["result"],
        scratch.run(&["credentials", "list", "--json"]).json()["entries"]
    );
    assert_eq!(
        scratch
            .run(&["credentials", "--token", "t", "list", "--json"])
            .json()["entries"],
        json!([])
    );
    assert_eq!(
        server.call("credentials_remove", json!({"url": "srv/trade"}))["removed"],
        true
    );
    assert_eq!(
        scratch
            .run(&["credentials", "remove", "--url", "srv/trade"])
            .status,
        1
    );

    let mut server = Session::start(&scratch, &["--disable-credential-store"]);
    assert_eq!(
        server.call("credentials_list", json!({}))["result"],
        json!([])
    );
    assert_eq!(
        server.call("credentials_remove", json!({"url": "a"}))["error"]["code"],
        "refused"
    );
}

#[test]
fn a_file_of_version_1_keeps_all_that_it_had() {
    let scratch = Scratch::new();
    let entry = json!({"url": "srv/old", "username": "a", "password": "b", "comment": "kept"});
    scratch.write(
        "logins.json",
        &format!("\u{feff}{}", json!({"entries": [entry]})),
    );
    assert_eq!(
        scratch
            .run(&["credentials", "list", "--account", "legacy", "--json"])
            .json()["entries"][0]["url"],
        "srv/old"
    );
    add(&scratch, "c", &["--url", "srv/new", "--username", "d"]);
    assert_eq!(
        (
            &stored(&scratch)["version"],
            &stored(&scratch)["accounts"]["legacy"]["entries"]
        ),
        (&json!(2), &json!([entry]))
    );
}

#[test]
fn a_broken_file_is_neither_overwritten_nor_quoted_and_a_mask_is_no_password() {
    let scratch = Scratch::new();
    let arguments = ["--url", "srv/new", "--username", "d"];
    assert!(add(&scratch, "****", &arguments).stderr.contains("mask"));
    for broken in [
        r#"{"accounts": "hidden"}"#,
        r#"{"version": 2, "accounts": {"hidden"#,
        r#"{"version": 3, "vault": "hidden"}"#,
    ] {
        scratch.write("logins.json", broken);
        let run = add(&scratch, "c", &arguments);
        assert!(
            run.status == 2
                && run.stderr.contains("left as it is")
                && !run.stderr.contains("hidden"),
            "{}",
            run.stderr
        );
        assert_eq!(
            std::fs::read_to_string(scratch.path("logins.json")).unwrap(),
            broken
        );
    }
}

#[test]
fn without_a_platform_the_doctor_and_the_start_say_what_to_install() {
    let scratch = Scratch::new();
    let run = scratch.run(&["doctor"]);
    assert!(
        run.status == 1
            && run.stdout.contains("8.3.27 or later")
            && run.stdout.contains("need no platform"),
        "{}",
        run.stdout
    );
    let error = Session::start(&scratch, &[]).call("start_session", json!({}))["error"].take();
    assert!(
        error["code"] == "unavailable"
            && error["message"]
                .as_str()
                .unwrap()
                .contains("ONEC_PLATFORM_DIR"),
        "{error}"
    );
    scratch.write("platforms/8.3.24.1/1cv8c", "");
    assert!(
        scratch
            .run(&["doctor"])
            .stdout
            .contains("8.3.24.1 is too old")
    );
}

#[test]
fn the_next_change_clears_the_passwords_that_a_killed_one_has_left() {
    let scratch = Scratch::new();
    let drafts = ["logins.json.draft", ".tmpAb12Cd"];
    for draft in drafts {
        scratch.write(
            draft,
            "{\n  \"version\": 2,\n  \"accounts\": {\"default\": {\"entries\": [{\"password\": \
             \"тай",
        );
    }
    scratch.write(".tmpOthers", "another program's");
    assert_eq!(
        add(
            &scratch,
            "пароль",
            &["--url", "srv/base", "--username", "Анна"]
        )
        .status,
        0
    );
    assert!(
        drafts.iter().all(|draft| !scratch.path(draft).exists())
            && scratch.path(".tmpOthers").exists()
    );
}
