//! Broken sources shrink the answer and say so.

use onecarta_generator::Format;
use onecarta_indexer::read::{MAX_DEPTH, MAX_FILE_BYTES};
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

const FORM: &str = "Справочник.Контрагенты.Форма.ФормаЭлемента";

fn windows_1251(text: &str) -> Vec<u8> {
    let letter = |letter: char| {
        if ('А'..='я').contains(&letter) {
            (letter as u32 - 'А' as u32 + 0xc0) as u8
        } else {
            letter as u8
        }
    };
    text.trim_start_matches('\u{feff}')
        .chars()
        .map(letter)
        .collect()
}

/// Each way to damage a file, with words of its message and the line that it must name.
fn damages(text: &str) -> Vec<(Option<Vec<u8>>, &'static str, usize)> {
    let line_of = |at: usize| text[..at].matches('\n').count() + 1;
    let first_russian = text.find(|letter| ('А'..='я').contains(&letter)).unwrap();
    vec![
        (None, "missing", 1),
        (Some(Vec::new()), "blank", 1),
        (Some("\u{feff} \r\n".into()), "blank", 1),
        (
            Some(text[..first_russian].into()),
            "cut off",
            line_of(first_russian),
        ),
        (
            Some(text.as_bytes()[..=first_russian].into()),
            "cut off",
            line_of(first_russian),
        ),
        (Some(windows_1251(text)), "UTF-8", line_of(first_russian)),
        (
            Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            "UTF-16",
            1,
        ),
        (
            Some("version https://git-lfs.github.com/spec/v1\n".into()),
            "git lfs pull",
            1,
        ),
        (
            Some(
                "<?xml version='1.0'?>\n<!DOCTYPE a [<!ENTITY b SYSTEM 'secret.txt'>]><a>&b;</a>"
                    .into(),
            ),
            "DOCTYPE",
            2,
        ),
        (Some("<html/>".into()), "", 1),
    ]
}

#[test]
fn a_damaged_descriptor_or_form_is_one_problem_that_names_file_and_line() {
    for (format, root, file, affected) in [
        (
            Format::Designer,
            "base",
            "Catalogs/Склады.xml",
            "Справочник.Склады",
        ),
        (
            Format::Designer,
            "base",
            "Catalogs/Контрагенты/Forms/ФормаЭлемента/Ext/Form.xml",
            FORM,
        ),
        (
            Format::Designer,
            "base",
            "Catalogs/Контрагенты/Forms/ФормаЭлемента.xml",
            FORM,
        ),
        (
            Format::Edt,
            "base/src",
            "Catalogs/Склады/Склады.mdo",
            "Справочник.Склады",
        ),
        (
            Format::Edt,
            "base/src",
            "Catalogs/Контрагенты/Forms/ФормаЭлемента/Form.form",
            FORM,
        ),
    ] {
        let mut project = Project::demo(format);
        let path = format!("{root}/{file}");
        for (content, words, line) in
            damages(&std::fs::read_to_string(project.path(&path)).unwrap())
        {
            match content {
                Some(content) => project.write(&path, content),
                None => std::fs::remove_file(project.path(&path)).unwrap(),
            }
            let base = project.index();
            let problems = json!([{"file": file, "line": line, "name": affected}]);
            assert_has(&base.stats(), json!({"objects": 31, "problems": problems}));
            assert!(
                base.stats()["problems"][0]["message"]
                    .as_str()
                    .unwrap()
                    .contains(words),
                "{}",
                base.stats()
            );
            assert_has(
                &base.show(affected),
                json!({"problems": problems, "fields": null}),
            );
            if affected == FORM {
                assert_has(&base.form(FORM), json!({"problems": problems}));
                assert_has(
                    &base.show("Справочник.Контрагенты"),
                    json!({"problems": problems, "title": "Контрагенты"}),
                );
            }
            assert_has(&base.show("Справочник.Договоры"), json!({"problems": null}));
            project = base.project;
        }
    }
}

#[test]
fn a_member_of_an_unread_object_is_unknown_and_not_absent() {
    let project = Project::demo(Format::Designer);
    project.write("base/Catalogs/Номенклатура.xml", "");
    let base = project.index();
    assert_eq!(base.show("Справочник.Номенклатура")["incomplete"], true);
    assert!(
        base.form("Справочник.Номенклатура.ФормаСписка")["error"]["message"]
            .as_str()
            .unwrap()
            .contains("Catalogs/Номенклатура.xml:1")
    );
    let article = named(
        &base.form("Документ.РеализацияТоваров.ФормаДокумента")["elements"],
        "ТоварыАртикул",
    )
    .clone();
    assert_eq!(
        article["unresolved"],
        "Справочник.Номенклатура is not in the snapshot, or not in full"
    );
}

#[test]
fn absent_optional_files_are_no_problem_but_damaged_ones_are() {
    let files = [
        "Roles/Менеджер/Ext/Rights.xml",
        "Catalogs/Склады/Ext/Predefined.xml",
        "Reports/ОстаткиТоваров/Templates/ОсновнаяСхемаКомпоновкиДанных/Ext/Template.xml",
    ];
    let project = Project::demo(Format::Designer);
    for file in &files {
        project.write(&format!("base/{file}"), "<a>");
    }
    let damaged = project.index();
    assert_has(
        &damaged.stats()["problems"],
        json!([{"file": files[1]}, {"file": files[2]}, {"file": files[0]}]),
    );
    for file in &files {
        std::fs::remove_file(damaged.project.path(&format!("base/{file}"))).unwrap();
    }
    assert_eq!(damaged.project.index().stats()["problems"], json!([]));
}

#[test]
fn a_kind_newer_than_the_table_is_listed_with_one_problem() {
    for (format, root, before, entry) in [
        (
            Format::Designer,
            "base/Configuration.xml",
            "<Catalog>",
            "<Hologram>Витрина</Hologram>",
        ),
        (
            Format::Edt,
            "base/src/Configuration/Configuration.mdo",
            "<catalogs>",
            "<holograms>Hologram.Витрина</holograms>",
        ),
    ] {
        let project = Project::demo(format);
        project.edit(root, before, &format!("{entry}{before}"));
        let base = project.index();
        assert_has(
            &base.stats(),
            json!({"objects": 32, "kinds": {"Hologram": 1}, "problems": [{"name": "Hologram.Витрина"}]}),
        );
        assert_has(
            &base.show("hologram.витрина"),
            json!({"name": "Hologram.Витрина", "kind": "Hologram", "incomplete": true}),
        );
    }
}

#[test]
fn a_listed_name_cannot_lead_out_of_the_source_or_count_twice() {
    let project = Project::new().object("Catalog.С", "", "");
    project.write("secret.xml", descriptor("Catalog", "secret", "", ""));
    project.edit(
        "base/Configuration.xml",
        "<Catalog>",
        "<Catalog>../../secret</Catalog>\n<Catalog>с</Catalog>\n<Catalog>",
    );
    let stats = project.index().stats();
    assert_has(
        &stats,
        json!({"objects": 1, "problems": [{"file": "Configuration.xml", "line": 3}, {"line": 5}]}),
    );
}

#[test]
fn size_and_nesting_have_limits() {
    let nested = |depth: u32| {
        let groups = (depth as usize - 1) / 2;
        r#"<ChildItems><UsualGroup name="Г" id="1">"#.repeat(groups)
            + &"</UsualGroup></ChildItems>".repeat(groups)
    };
    assert_eq!(
        Project::new()
            .form(&nested(MAX_DEPTH))
            .index()
            .form("Форма")["elements"]
            .as_array()
            .unwrap()
            .len(),
        63
    );
    let deep = Project::new().form(&nested(100_000)).index();
    assert!(
        deep.stats()["problems"][0]["message"]
            .as_str()
            .unwrap()
            .contains("nested more than 128")
    );

    let project = Project::new().object("Catalog.С", "", "");
    std::fs::File::create(project.path("base/Catalogs/С.xml"))
        .unwrap()
        .set_len(MAX_FILE_BYTES + 1)
        .unwrap();
    assert!(
        project.index().stats()["problems"][0]["message"]
            .as_str()
            .unwrap()
            .contains("256 MiB")
    );
}

#[test]
fn no_edit_of_a_source_stops_a_build_or_an_answer() {
    let junk = prop::sample::select(vec![
        "",
        "<",
        ">",
        "&",
        "\"",
        "</a>",
        "<Name/>",
        "9999999999999",
        ".",
        "ё",
        "<items/>",
        "<ChildItems/>",
        "~",
    ]);
    let edits = prop::collection::vec(
        (
            any::<prop::sample::Index>(),
            any::<prop::sample::Index>(),
            0..40usize,
            junk,
        ),
        30,
    );
    proptest!(seeded(12), |(is_edt: bool, edits in edits)| {
        let project = Project::demo(if is_edt { Format::Edt } else { Format::Designer });
        let entries = walkdir::WalkDir::new(project.path("")).sort_by_file_name().into_iter().map(Result::unwrap);
        let is_editable = |entry: &walkdir::DirEntry| entry.file_type().is_file() && !entry.file_name().to_string_lossy().starts_with("Configuration.");
        let files: Vec<_> = entries.filter(is_editable).map(walkdir::DirEntry::into_path).collect();
        for (file, place, length, junk) in edits {
            let mut bytes = std::fs::read(file.get(&files)).unwrap();
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), junk.bytes());
            std::fs::write(file.get(&files), bytes).unwrap();
        }
        let mut base = project.index();
        prop_assert!(base.stats()["problems"].as_array().is_some_and(|problems| !problems.is_empty()));
        prop_assert!(base.export().len() > 31);
    });
}
