//! Granting and revoking.

use onecarta_generator::Format;

use crate::support::*;

/// The rights that the role's file lists for one object, with `-` before those that it denies.
fn listed(project: &Project, role: &str, object: &str) -> String {
    let text = project.read(&project.file(
        &format!("Roles/{role}/Ext/Rights.xml"),
        &format!("Roles/{role}/Rights.rights"),
    ));
    let document = onecarta_editor::xml::Document::parse(&text).unwrap();
    let blocks = document
        .root()
        .children_called("object")
        .filter(|block| block.text_of("name") == object);
    let words: Vec<String> = blocks
        .flat_map(|block| block.children_called("right"))
        .map(|right| {
            format!(
                "{}{}",
                if right.text_of("value") == "true" {
                    ""
                } else {
                    "-"
                },
                right.text_of("name")
            )
        })
        .collect();
    words.join(" ")
}

#[test]
fn a_right_comes_with_those_that_it_needs_and_says_so() {
    for format in BOTH {
        let project = Project::base(format);
        let outcome = project.edit("grant Менеджер Справочник.Склады ИнтерактивноеДобавление");
        assert_eq!(
            listed(&project, "Менеджер", "Catalog.Склады"),
            "Read Insert Update View InteractiveInsert Edit"
        );
        assert!(
            outcome.notes[0].contains("Read, Insert, Update, View, Edit"),
            "{:?}",
            outcome.notes
        );
        project.edit("revoke Менеджер Catalog.Склады Update");
        assert_eq!(
            listed(&project, "Менеджер", "Catalog.Склады"),
            "Read Insert View"
        );
    }
}

#[test]
fn presets_build_on_each_other() {
    let project = Project::base(Format::Designer);
    let before = project.files();
    project.edit("grant Менеджер Document.ПоступлениеТоваров @post");
    assert!(
        listed(&project, "Менеджер", "Document.ПоступлениеТоваров")
            .contains("Posting UndoPosting View")
    );
    project.edit("revoke Менеджер Document.ПоступлениеТоваров @edit @post");
    assert_eq!(
        listed(&project, "Менеджер", "Document.ПоступлениеТоваров"),
        "Read View InputByString"
    );
    project.edit("revoke Менеджер Document.ПоступлениеТоваров");
    assert_same(&before, &project.files());
}

#[test]
fn a_row_condition_outlives_its_right() {
    for format in BOTH {
        let project = Project::base(format);
        project.edit("revoke Менеджер Document.РеализацияТоваров");
        assert_eq!(
            listed(&project, "Менеджер", "Document.РеализацияТоваров"),
            "-Read"
        );
        let outcome = project.edit("grant Менеджер Document.РеализацияТоваров Read");
        assert_eq!(
            changed_lines(&outcome),
            ["-<value>false</value>", "+<value>true</value>"]
        );
    }
}

#[test]
fn a_file_lists_only_what_differs_from_the_roles_defaults() {
    let project = Project::base(Format::Designer);
    assert!(
        !project
            .edit("grant ПолныеПрава Catalog.Склады @all")
            .applied
    );
    project.edit("revoke ПолныеПрава Constant.НазваниеОрганизации Edit; revoke Менеджер Catalog.Контрагенты.ИНН Edit");
    assert_eq!(
        listed(&project, "ПолныеПрава", "Constant.НазваниеОрганизации"),
        "-Edit"
    );
    assert_eq!(
        listed(&project, "Менеджер", "Catalog.Контрагенты.Attribute.ИНН"),
        "-Edit"
    );
}
