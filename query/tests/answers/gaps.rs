//! What cannot be read as usual is read all the same, or named. It is never passed over in silence.

use onecarta_generator::Format;
use onecarta_indexer::Silent;
use onecarta_query::check::check;
use onecarta_query::diff;
use serde_json::{Value, json};

use crate::support::*;

const POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 12\n";
const PRICING: &str = "base/CommonModules/Ценообразование/Ext/Module.bsl";

fn findings(base: &Indexed) -> Value {
    to_json(check(&base.snapshot, &[], &Silent))["findings"].clone()
}

/// Gives every file and folder with a Latin name another letter case.
fn respell_all(project: &Project, respell: fn(&str) -> String) {
    for entry in walkdir::WalkDir::new(project.path(""))
        .min_depth(2)
        .contents_first(true)
        .sort_by_file_name()
    {
        let path = entry.unwrap().into_path();
        let name = path.file_name().unwrap().to_str().unwrap();
        if name.is_ascii() {
            std::fs::rename(&path, path.with_file_name(respell(name))).unwrap();
        }
    }
}

#[test]
fn files_and_folders_in_any_letter_case_give_the_same_answers() {
    for format in [Format::Designer, Format::Edt] {
        let mut usual = Project::demo(format).index_with_code();
        for respell in [str::to_lowercase, str::to_uppercase] {
            let project = Project::demo(format);
            respell_all(&project, respell);
            let mut respelled = project.index_with_code();
            assert_eq!(respelled.stats()["problems"], json!([]));
            assert_eq!(respelled.export(), usual.export());
            let role = |base: &Indexed| {
                to_json(onecarta_query::usages::usages(
                    &base.snapshot,
                    "Справочник.Склады",
                ))
            };
            assert_eq!(role(&respelled), role(&usual));
        }
    }
}

#[test]
fn an_update_sees_a_new_file_in_another_letter_case() {
    let before = Project::new().object("Role.Р", "", "").index();
    assert_eq!(findings(&before), json!([]));
    let right = "<right><name>Read</name><value>true</value></right>";
    before.project.write(
        "base/Roles/Р/ext/rights.xml",
        format!("<Rights><object><name>Catalog.Нет</name>{right}</object></Rights>"),
    );
    assert_has(
        &findings(&before.project.index()),
        json!([{"rule": "dangling-reference", "file": "Roles/Р/ext/rights.xml"}]),
    );
}

#[test]
fn a_git_lfs_pointer_is_named_as_one() {
    for file in [
        "CommonModules/Ценообразование/Ext/Module.bsl",
        "Catalogs/Номенклатура/Ext/Help/ru.html",
        "Ext/ParentConfigurations.bin",
    ] {
        let project = Project::demo(Format::Designer);
        project.write(&format!("base/{file}"), POINTER);
        let base = project.index_with_code();
        let problem =
            json!({"file": file, "message": "this is a Git LFS pointer; run `git lfs pull`"});
        assert_has(&base.stats()["problems"], json!([problem]));
        assert!(
            !base
                .show("Справочник.Номенклатура")
                .to_string()
                .contains("sha256")
        );
    }
}

#[test]
fn nothing_is_concluded_from_a_module_that_cannot_be_read() {
    let sound = Project::demo(Format::Designer).index_with_code();
    let text = "Функция Другая()\nКонецФункции\n";
    let damages: [(Vec<u8>, &str); 4] = [
        (POINTER.into(), "Git LFS"),
        (
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "UTF-8",
        ),
        (b"// \xcf\xf0\xe8\xe2\xe5\xf2\n".into(), "UTF-8"),
        (
            format!("<<<<<<< HEAD\n{text}=======\n>>>>>>> other\n").into(),
            "merge conflict",
        ),
    ];
    for (content, words) in damages {
        let project = Project::demo(Format::Designer);
        project.write(PRICING, content);
        let damaged = project.index_with_code();
        // The extension's interceptor of this module is not called homeless.
        let found = findings(&damaged);
        assert_has(&found, json!([{"rule": "source-problem"}]));
        assert!(
            found[0]["message"].as_str().unwrap().contains(words),
            "{found}"
        );
        let changes =
            to_json(diff::diff(&sound.snapshot, &damaged.snapshot, &Silent))["changes"].clone();
        assert_has(
            &changes,
            json!([{"details": [{"property": "ModulesReadable", "after": "false"}]}]),
        );
    }
}

#[test]
fn nothing_is_concluded_from_any_other_file_that_cannot_be_read() {
    let sound = Indexed::demo();
    for file in [
        "Roles/Менеджер/Ext/Rights.xml",
        "Catalogs/Склады/Ext/Predefined.xml",
        "Catalogs/Номенклатура/Ext/Help/ru.html",
        "Catalogs/Контрагенты/Forms/ФормаСписка/Ext/Form.xml",
        "Reports/ОстаткиТоваров/Templates/ОсновнаяСхемаКомпоновкиДанных/Ext/Template.xml",
    ] {
        let damaged = Project::demo(Format::Designer)
            .with_file(&format!("base/{file}"), POINTER)
            .index();
        let changes =
            to_json(diff::diff(&sound.snapshot, &damaged.snapshot, &Silent))["changes"].clone();
        assert_has(
            &changes,
            json!([{"details": [{"property": "FilesReadable", "after": "false"}]}]),
        );
        let usages = to_json(onecarta_query::usages::usages(
            &damaged.snapshot,
            "Справочник.Контрагенты",
        ));
        assert!(
            usages["notes"].to_string().contains("could not be read"),
            "{usages}"
        );
        let query = onecarta_query::query::query(
            &damaged.snapshot,
            "ВЫБРАТЬ ЗНАЧЕНИЕ(Справочник.Склады.Основной)",
        );
        assert_eq!(to_json(query)["problems"], json!([]));
    }
}

#[test]
fn check_warns_of_a_source_that_was_left_out() {
    let project = Project::demo(Format::Designer);
    std::fs::remove_file(project.path("extension/Configuration.xml")).unwrap();
    let found = findings(&project.index());
    assert_has(
        &found,
        json!([{"rule": "source-problem", "severity": "warning"}]),
    );
    assert!(
        found[0]["message"]
            .as_str()
            .unwrap()
            .contains("extension is left out"),
        "{found}"
    );
}

#[test]
fn an_extension_whose_root_file_is_unreadable_is_named() {
    for (format, root) in [
        (Format::Designer, "extension/Configuration.xml"),
        (Format::Edt, "extension/src/Configuration/Configuration.mdo"),
    ] {
        for content in [Some(POINTER), Some(""), Some("<html/>"), None] {
            let project = Project::demo(format);
            match content {
                Some(content) => project.write(root, content),
                None => std::fs::remove_file(project.path(root)).unwrap(),
            }
            let paths = onecarta_indexer::read::SourcePaths::of(project.path(""));
            let told = match project.store().index(&paths, None, &Silent) {
                Ok(snapshot) => snapshot.info().notes.join("\n"),
                Err(error) => error.to_string(),
            };
            assert!(told.contains("extension"), "{root} as {content:?}: {told}");
        }
    }
}

#[test]
fn edt_s_legacy_interfaces_and_styles_are_found_beside_src() {
    let project = Project::demo(Format::Edt);
    let listed =
        "<interfaces>Interface.Полный</interfaces><styles>Style.Основной</styles><catalogs>";
    project.edit(
        "base/src/Configuration/Configuration.mdo",
        "<catalogs>",
        listed,
    );
    project.write(
        "base/unknown/Interfaces/Полный.xml",
        descriptor("Interface", "Полный", "", ""),
    );
    let partly = project.index();
    assert_has(
        &partly.stats()["problems"],
        json!([{"name": "Стиль.Основной"}]),
    );
    partly.project.write(
        "base/unknown/Styles/Основной.xml",
        descriptor("Style", "Основной", "", ""),
    );
    assert_has(
        &partly.project.index().stats(),
        json!({"objects": 33, "problems": []}),
    );
}

#[test]
#[cfg(unix)]
fn a_pipe_among_the_sources_is_a_problem_and_no_wait() {
    let project = Project::demo(Format::Designer);
    let files = ["base/Catalogs/Склады.xml", PRICING, "Обработка.xml"];
    for file in files {
        let _ = std::fs::remove_file(project.path(file));
        assert!(
            std::process::Command::new("mkfifo")
                .arg(project.path(file))
                .status()
                .unwrap()
                .success()
        );
    }
    let problems = project.index_with_code().stats()["problems"].take();
    assert_eq!(problems.as_array().unwrap().len(), 2, "{problems}");
    assert!(
        problems[0]["message"].as_str().unwrap().contains("a pipe"),
        "{problems}"
    );
}
