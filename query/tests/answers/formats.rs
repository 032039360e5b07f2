//! Every format gives one model.

use onecarta_generator::{Format, random};
use serde_json::json;

use crate::support::*;

#[test]
fn the_demo_exports_alike_from_every_format_and_sorted() {
    let designer = Indexed::demo().export();
    assert!(
        designer
            .iter()
            .map(|record| record["name"].as_str().unwrap())
            .is_sorted()
    );
    assert!(
        designer
            .iter()
            .any(|record| record["form"]["elements"].is_array())
    );
    for format in [Format::Flat, Format::Edt] {
        let other = Project::demo(format).index().export();
        assert_eq!(other.len(), designer.len());
        for (left, right) in designer.iter().zip(&other) {
            assert_eq!(left, right, "{format:?}");
        }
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
    for (left, right) in designer.iter().zip(&edt) {
        assert_eq!(left, right);
    }
}

#[test]
fn a_project_is_found_from_its_folder_its_src_or_its_root_file() {
    for path in [
        "base",
        "base/src",
        "base/src/Configuration/Configuration.mdo",
        "base/.project",
    ] {
        assert_has(
            &Project::demo(Format::Edt).index_only(path).stats(),
            json!({"objects": 29, "problems": []}),
        );
    }
}

#[test]
fn byte_order_marks_and_line_ends_change_nothing() {
    let project = Project::demo(Format::Designer);
    for file in walkdir::WalkDir::new(project.path(""))
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
    {
        let text = std::fs::read_to_string(file.path()).unwrap();
        std::fs::write(
            file.path(),
            text.trim_start_matches('\u{feff}')
                .replace("\r\n", "\n")
                .replace('\n', "\r\n"),
        )
        .unwrap();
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
                (
                    "base/Catalogs/Номенклатура/Forms/ФормаСписка",
                    "формасписка",
                ),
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
                (
                    "base/Catalog.Склады.Predefined.xml",
                    "Catalog.СКЛАДЫ.Predefined.xml",
                ),
            ],
        ),
        (
            Format::Edt,
            &[
                (
                    "base/src/Catalogs/Номенклатура/Номенклатура.mdo",
                    "номенклатура.mdo",
                ),
                ("base/src/Catalogs/Номенклатура", "НоменклатурА"),
            ],
        ),
    ] {
        let project = Project::demo(format);
        for (path, name) in renames {
            std::fs::rename(project.path(path), project.path(path).with_file_name(name)).unwrap();
        }
        assert!(
            project.index().export() == Indexed::demo().export(),
            "{format:?}"
        );
    }
}

#[test]
fn external_files_are_read_under_their_own_name_and_resolve_against_a_base() {
    let project = Project::demo(Format::Designer);
    let children =
        field("Attribute", "Товар", "cfg:CatalogRef.Номенклатура") + "<Form>Форма</Form>";
    project.write(
        "tools/файл v2.xml",
        descriptor("ExternalDataProcessor", "Печать", "", &children),
    );
    project.write(
        "tools/файл v2/Forms/Форма.xml",
        descriptor("Form", "Форма", "", ""),
    );
    let field = r#"<ChildItems><InputField name="А" id="1"><DataPath>Объект.Товар.Артикул</DataPath></InputField></ChildItems>"#;
    let attribute = format!(
        r#"<Attributes><Attribute name="Объект">{}</Attribute></Attributes>"#,
        types("cfg:ExternalDataProcessorObject.ПрежнееИмя")
    );
    project.write(
        "tools/файл v2/Forms/Форма/Ext/Form.xml",
        format!("<Form>{field}{attribute}</Form>"),
    );

    let alone = project.index_only("tools/файл v2.xml");
    assert_has(
        &alone.stats(),
        json!({"objects": 1, "layers": [{"role": "external"}], "problems": []}),
    );
    assert!(
        alone.form("ВнешняяОбработка.Печать.Форма")["elements"][0]["unresolved"]
            .as_str()
            .unwrap()
            .contains("not in the snapshot")
    );

    let beside = alone.project.index();
    assert!(
        beside.stats()["notes"][0]
            .as_str()
            .unwrap()
            .contains("left out")
    );

    let project = beside.project;
    let paths = onecarta_indexer::read::SourcePaths {
        main: project.path("base"),
        extensions: vec![project.path("tools")],
        code: false,
    };
    let over_base = Indexed {
        snapshot: project
            .store()
            .index(&paths, None, &onecarta_indexer::Silent)
            .unwrap(),
        project,
    };
    assert_eq!(
        over_base.form("ВнешняяОбработка.Печать.Форма")["elements"][0]["type"],
        json!(["Строка(25)"])
    );
}

#[test]
fn a_field_s_fill_value_and_choice_parameters_read_alike_in_both_formats() {
    let designer = r#"<FillValue xsi:type="xr:DesignTimeRef">Enum.В.EnumValue.А</FillValue>
        <LinkByType><xr:DataPath>Catalog.С.Attribute.Р</xr:DataPath><xr:LinkItem>0</xr:LinkItem></LinkByType>
        <ChoiceParameterLinks><xr:Link><xr:Name>Отбор.Владелец</xr:Name>
            <xr:DataPath xsi:type="xs:string">Catalog.С.Attribute.Р</xr:DataPath><xr:ValueChange>Clear</xr:ValueChange>
        </xr:Link></ChoiceParameterLinks>
        <ChoiceParameters>
            <app:item name="Отбор.Вид"><app:value xsi:type="v8:FixedArray">
                <v8:Value xsi:type="xs:decimal">1</v8:Value><v8:Value xsi:type="xs:decimal">2</v8:Value>
            </app:value></app:item>
            <app:item name="Отбор.Архив"><app:value xsi:type="xs:boolean">false</app:value></app:item>
        </ChoiceParameters>"#;
    let edt = r#"<mdclass:Catalog><name>С</name><attributes uuid="11111111-2222-3333-4444-555555555555"><name>Р</name>
        <fillValue xsi:type="core:ReferenceValue"><value>Enum.В.EnumValue.А</value></fillValue>
        <linkByType><field>Catalog.С.Attribute.Р</field></linkByType>
        <choiceParameterLinks><name>Отбор.Владелец</name><field>Catalog.С.Attribute.Р</field></choiceParameterLinks>
        <choiceParameters><name>Отбор.Вид</name><value xsi:type="core:FixedArrayValue">
            <values xsi:type="core:NumberValue"><value>1</value></values><values xsi:type="core:NumberValue"><value>2</value></values>
        </value></choiceParameters>
        <choiceParameters><name>Отбор.Архив</name><value xsi:type="core:BooleanValue"/></choiceParameters>
        </attributes></mdclass:Catalog>"#;
    let root = "<mdclass:Configuration><name>К</name><scriptVariant>Russian</\
                scriptVariant><catalogs>Catalog.С</catalogs></mdclass:Configuration>";
    for project in [
        Project::new().object("Catalog.С", "", &member("Attribute", "Р", designer, "")),
        Project::new()
            .with_file("src/Configuration/Configuration.mdo", root)
            .with_file("src/Catalogs/С/С.mdo", edt),
    ] {
        let expected = json!({
            "FillValue": "Перечисление.В.ЗначениеПеречисления.А",
            "LinkByType": "Справочник.С.Реквизит.Р",
            "ChoiceParameterLinks": ["Отбор.Владелец=Справочник.С.Реквизит.Р"],
            "ChoiceParameters": ["Отбор.Вид=1, 2", "Отбор.Архив=false"],
        });
        assert_has(
            &project.index().show("Справочник.С.Р")["properties"],
            expected,
        );
    }
}
