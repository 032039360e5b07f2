//! Every format gives one model.

use onecarta_generator::{Format, random};
use serde_json::json;

use crate::support::*;

#[test]
fn the_demo_exports_alike_from_every_format_and_sorted() {
    let designer = Indexed::demo().export();
    assert!(designer.iter().map(|record| record["name"].as_str().unwrap()).is_sorted());
    assert!(designer.iter().any(|record| record["form"]["elements"].is_array()));
    for format in [Format::Flat, Format::Edt] {
        let other = Project::demo(format).index().export();
        assert_eq!(other.len(), designer.len());
        designer.iter().zip(&other).for_each(|(left, right)| assert_eq!(left, right, "{format:?}"));
    }
}

#[test]
fn a_generated_configuration_exports_alike_and_has_no_problems() {
    let [designer, edt] = [Format::Designer, Format::Edt].map(|format| {
        let project = Project::new();
        random::write(40, 3, format, &project.path("base")).unwrap();
        let mut base = project.index();
        let stats = base.stats();
        assert_has(&stats, json!({"objects": 40, "problems": [], "paths": {"resolved": stats["paths"]["total"]}, "lists": {"resolved": stats["lists"]["total"]}}));
        base.export()
    });
    assert_eq!(designer.len(), edt.len());
    designer.iter().zip(&edt).for_each(|(left, right)| assert_eq!(left, right));
}

#[test]
fn a_project_is_found_from_its_folder_its_src_or_its_root_file() {
    for path in ["base", "base/src", "base/src/Configuration/Configuration.mdo", "base/.project"] {
        assert_has(&Project::demo(Format::Edt).index_only(path).stats(), json!({"objects": 29, "problems": []}));
    }
}

#[test]
fn byte_order_marks_and_line_ends_change_nothing() {
    let project = Project::demo(Format::Designer);
    for file in
        walkdir::WalkDir::new(project.path("")).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file())
    {
        let text = std::fs::read_to_string(file.path()).unwrap();
        std::fs::write(file.path(), text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\n', "\r\n")).unwrap();
    }
    assert_eq!(project.index().export(), Indexed::demo().export());
}

#[test]
fn files_are_found_in_another_letter_case_or_decomposed() {
    for (format, renames) in [
        (
            Format::Designer,
            &[
                ("base/Catalogs/Номенклатура.xml", "НОМЕНКЛАТУРА.XML"),
                ("base/Catalogs/Номенклатура/Forms/ФормаСписка", "формасписка"),
                ("base/Catalogs/Номенклатура", "номенклатура"),
                ("base/CommonForms/Настройки", "Настрои\u{306}ки"),
                ("base/Roles/Менеджер", "менеджер"),
                ("base/Documents", "documents"),
            ][..],
        ),
        (
            Format::Flat,
            &[
                ("base/Catalog.Склады.xml", "catalog.склады.xml"),
                ("base/Catalog.Склады.Predefined.xml", "Catalog.СКЛАДЫ.Predefined.xml"),
            ],
        ),
        (
            Format::Edt,
            &[
                ("base/src/Catalogs/Номенклатура/Номенклатура.mdo", "номенклатура.mdo"),
                ("base/src/Catalogs/Номенклатура", "НоменклатурА"),
            ],
        ),
    ] {
        let project = Project::demo(format);
        for (path, name) in renames {
            std::fs::rename(project.path(path), project.path(path).with_file_name(name)).unwrap();
        }
        assert!(project.index().export() == Indexed::demo().export(), "{format:?}");
    }
}

#[test]
fn external_files_are_read_under_their_own_name_and_resolve_against_a_base() {
    let project = Project::demo(Format::Designer);
    let children = field("Attribute", "Товар", "cfg:CatalogRef.Номенклатура") + "<Form>Форма</Form>";
    project.write("tools/файл v2.xml", descriptor("ExternalDataProcessor", "Печать", "", &children));
    project.write("tools/файл v2/Forms/Форма.xml", descriptor("Form", "Форма", "", ""));
    let field = r#"<ChildItems><InputField name="А" id="1"><DataPath>Объект.Товар.Артикул</DataPath></InputField></ChildItems>"#;
    let attribute = format!(
        r#"<Attributes><Attribute name="Объект">{}</Attribute></Attributes>"#,
        types("cfg:ExternalDataProcessorObject.ПрежнееИмя")
    );
    project.write("tools/файл v2/Forms/Форма/Ext/Form.xml", format!("<Form>{field}{attribute}</Form>"));

    let alone = project.index_only("tools/файл v2.xml");
    assert_has(&alone.stats(), json!({"objects": 1, "layers": [{"role": "external"}], "problems": []}));
    assert!(
        alone.form("ВнешняяОбработка.Печать.Форма")["elements"][0]["unresolved"]
            .as_str()
            .unwrap()
            .contains("not in the snapshot")
    );

    let beside = alone.project.index();
    assert!(beside.stats()["notes"][0].as_str().unwrap().contains("left out"));

    let project = beside.project;
    let paths =
        onecarta_indexer::read::SourcePaths { main: project.path("base"), extensions: vec![project.path("tools")], code: false };
    let over_base = Indexed { snapshot: project.store().index(&paths, None, &onecarta_indexer::Silent).unwrap(), project };
    assert_eq!(over_base.form("ВнешняяОбработка.Печать.Форма")["elements"][0]["type"], json!(["Строка(25)"]));
}
