//! What 1C is known to refuse or to change silently is never written.

use onecarta_editor::Options;
use onecarta_editor::xml::Document;
use onecarta_generator::Format;
use onecarta_indexer::model::Kind;
use onecarta_indexer::resolve::Metadata;

use crate::support::*;

const FORM: &str = "Catalog.Контрагенты.Form.ФормаЭлемента";

#[test]
fn what_1c_would_not_load_is_refused_with_its_cause() {
    let cases = [
        (
            "set Catalog.Склады.Наименование FillChecking=Sometimes",
            "one of DontCheck, ShowError",
        ),
        (
            "add Catalog.Контрагенты.КонтактныеЛица.Attribute.А FillValue=1",
            "no property FillValue",
        ),
        (
            "add Catalog.Склады.Form.Ф ExtendedPresentation=А",
            "no property ExtendedPresentation",
        ),
        (
            "add Constant.ИспользоватьСклады.Attribute.А",
            "it has no members",
        ),
        ("set Subsystem.Склад Content+=Catalog.Нет", "does not exist"),
        ("set Catalog.Склады DefaultListForm=Нет", "does not exist"),
        (
            "set Catalog.Склады Owners=CatalogRef.Контрагенты",
            "write Catalog.Контрагенты",
        ),
        (
            "add Catalog.Склады.Attribute.А Type=Catalog.Контрагенты",
            "CatalogRef.Контрагенты",
        ),
        (
            "add Catalog.Склады.Attribute.А Type=ValueTable",
            "cannot hold",
        ),
        (
            "add Catalog.Склады.Attribute.А Type=Number(39)",
            "at most 38",
        ),
        (
            "add InformationRegister.Р",
            "no dimension, resource or attribute",
        ),
        (
            "add AccumulationRegister.Р; add AccumulationRegister.Р.Resource.А",
            "no document would write",
        ),
        (
            "set Document.РеализацияТоваров RegisterRecords-=AccumulationRegister.Продажи",
            "no document would write",
        ),
        ("add EventSubscription.П Event=BeforeWrite", "no source"),
        ("add DocumentJournal.Ж", "no documents"),
        (
            "add DocumentJournal.Ж RegisteredDocuments=РеализацияТоваров; add DocumentJournal.Ж.Column.К",
            "would show no field",
        ),
        (
            "set Catalog.Номенклатура InputByString+=СтавкаНДС",
            "InputByString",
        ),
        (
            "add ChartOfCharacteristicTypes.С Type=Boolean; add ChartOfCharacteristicTypes.С.Predefined.Ц Type=Date",
            "which its chart lacks",
        ),
        ("grant Менеджер Enum.СтавкиНДС Read", "no rights on"),
        (
            "add HTTPService.С; grant Менеджер HTTPService.С Use",
            "no rights on",
        ),
        (
            "grant Менеджер Catalog.Склады Posting",
            "has no right Posting",
        ),
        (
            &format!("add {FORM}.Element.А DataPath=Объект.Нет"),
            "would not load the path",
        ),
        (
            "add Catalog.Номенклатура.Form.ФормаСписка.Element.А DataPath=Список.Нет",
            "would not load the path",
        ),
        (&format!("add {FORM}.Element.А CommandName=Нет"), "Нет"),
        (
            &format!("add {FORM}.Element.А Kind=Page"),
            "cannot be directly in",
        ),
        (
            &format!("add {FORM}.Attribute.А Type=ExternalDataProcessorObject.О"),
            "does not load the type",
        ),
        ("add StyleItem.Ц Value=Небесный", "a color"),
        ("remove Catalog.Контрагенты.ИНН", "is used in"),
        ("remove Enum.СтавкиНДС", "is used in"),
        ("remove Catalog.Склады.Код", "the platform's own"),
        ("rename Catalog.Склады контрагенты", "has that name already"),
    ];
    for format in BOTH {
        let project = Project::base(format);
        for (batch, words) in cases {
            project.refuses(batch, words);
        }
    }
}

#[test]
fn an_extension_is_kept_loadable() {
    for format in BOTH {
        let project = Project::demo(format);
        let outcome = project.edit("set Catalog.Лояльность_Карты Owners=Catalog.Склады");
        assert_eq!(outcome.adopted, ["Справочник.Склады"]);
        project.refuses(
            "set Configuration.Лояльность DefaultRoles=Role.Лояльность_Карты; grant Role.Лояльность_Карты Catalog.Контрагенты Read",
            "default role",
        );
        project.refuses("remove Subsystem.Продажи", "adopts");
    }
}

#[test]
fn a_prefix_stays_declared_where_a_value_uses_it() {
    let project = Project::base(Format::Designer);
    project.edit(
        "add ChartOfCharacteristicTypes.С Type=CatalogRef.Склады; add ChartOfCharacteristicTypes.С.Predefined.Ц",
    );
    let items = project.read("base/ChartsOfCharacteristicTypes/С/Ext/Predefined.xml");
    assert!(
        items.contains(r#"current-config">d4p1:CatalogRef.Склады<"#) && !items.contains("cfg:"),
        "{items}"
    );

    let file = project.descriptor("Catalogs/Склады");
    let declaration = r#" xmlns:cfg="http://v8.1c.ru/8.1/data/enterprise/current-config""#;
    project.replace(&file, declaration, "");
    project.edit("add Catalog.Склады.Attribute.А Type=CatalogRef.Склады");
    assert!(project.read(&file).contains(declaration));

    let project = Project::base(Format::Edt);
    let file = project.descriptor("Catalogs/Склады");
    project.edit("add Catalog.ЕдиницыИзмерения.Attribute.А");
    assert!(project.read(&file).contains("xmlns:core="));
    assert!(
        project
            .read(&project.descriptor("Catalogs/ЕдиницыИзмерения"))
            .contains("xmlns:core=")
    );
}

#[test]
fn new_files_and_tags_are_of_the_sources_version() {
    let project = Project::base(Format::Designer);
    for path in project.files().keys().filter(|path| path.ends_with(".xml")) {
        project.write(
            path,
            &project
                .read(path)
                .replace("version=\"2.20\"", "version=\"2.17\""),
        );
    }
    let outcome = project
        .edit("add Catalog.М; add Catalog.М.TabularSection.Т; add Catalog.М.Form.Ф; add Role.Р");
    assert!(!outcome.diff.contains("2.20") && !outcome.diff.contains("LineNumberLength"));
    assert_eq!(outcome.diff.matches("version=\"2.17\">").count(), 5);
    project.refuses(
        "set Catalog.М.Т LineNumberLength=9",
        "came with format 2.20",
    );
    project.refuses("add WebSocketClient.К", "came with format 2.20");
}

#[test]
fn a_new_thing_has_the_parts_that_1c_demands() {
    let project = Project::base(Format::Designer);
    project.edit(&format!(
        "add Document.З; add Constant.К; add Document.З.Attribute.А indexing=index Synonym=Текст; \
         add Subsystem.Склад.Subsystem.В; add {FORM}.Element.Т Kind=Table DataPath=Объект.КонтактныеЛица ReadOnly=true Title=А"
    ));
    let document = project.read("base/Documents/З.xml");
    assert_eq!(document.matches("<xr:GeneratedType ").count(), 5);
    for part in [
        "<ChildObjects>",
        "<Indexing>Index<",
        "<v8:content>Текст<",
        "<v8:Type>xs:string<",
    ] {
        assert!(document.contains(part), "{part}");
    }
    assert!(
        !project
            .read("base/Constants/К.xml")
            .contains("ChildObjects")
    );
    assert!(
        project
            .path("base/Subsystems/Склад/Subsystems/В.xml")
            .exists()
    );

    let form = project.read("base/Catalogs/Контрагенты/Forms/ФормаЭлемента/Ext/Form.xml");
    let form = Document::parse(&form).unwrap();
    let table = form
        .root()
        .descendants()
        .filter(|one| one.is("Table"))
        .last()
        .unwrap();
    let order: Vec<_> = table.children().map(|child| child.name()).take(3).collect();
    assert_eq!(order, ["ReadOnly", "DataPath", "Title"]);

    project.edit("remove Catalog.Склады.Predefined.Основной");
    assert!(!project.path("base/Catalogs/Склады").exists());
}

#[test]
fn edts_attributes_and_companions_have_what_its_export_needs() {
    let project = Project::base(Format::Edt);
    let lines = changed_lines(&project.edit(&format!(
        "add {FORM}.Attribute.А Type=ValueTable; add {FORM}.Element.А DataPath=А"
    )));
    assert!(lines.contains(&"+<view>".to_owned()) && lines.contains(&"+<edit>".to_owned()));
    let count = |start: &str| lines.iter().filter(|line| line.starts_with(start)).count();
    assert_eq!([count("+<name>"), count("+<id>")], [14, 14]);
}

#[test]
fn a_thing_that_its_vendor_locks_is_refused_even_by_force() {
    for format in BOTH {
        let project = Project::base(format);
        let locked = project
            .full_build()
            .object(Kind::Catalog, "Контрагенты")
            .unwrap()
            .uuid
            .unwrap();
        let nil = "00000000-0000-0000-0000-000000000001";
        let list = format!(
            r#"{{6,0,1,{nil},0,{nil},"1.2","Фирма","Поставка",1,0,0,{locked},{locked},0,0,0,1,0,0,0,1,0,1,0,1,1,1,1}}"#
        );
        project.write(
            &project.file(
                "Ext/ParentConfigurations.bin",
                "Configuration/ParentConfigurations.bin",
            ),
            &list,
        );
        for batch in [
            "set Catalog.Контрагенты CodeLength=5",
            "add Catalog.Контрагенты.Attribute.А",
            "rename Catalog.Контрагенты Партнеры",
        ] {
            project.refuses(batch, "locked by its vendor, Фирма");
            let forced = Options {
                force: true,
                ..Options::default()
            };
            assert!(project.try_edits(&edits(batch), &forced).is_err());
        }
        project.edit("set Catalog.Склады CodeLength=5");
    }
}

#[test]
fn force_accepts_new_errors_and_reports_them() {
    let project = Project::base(Format::Designer);
    let forced = Options {
        force: true,
        ..Options::default()
    };
    let outcome = project
        .try_edits(&edits("remove Catalog.Контрагенты.ИНН"), &forced)
        .unwrap();
    assert!(outcome.applied);
    assert!(
        outcome.findings[0].message.contains("ИНН"),
        "{:?}",
        outcome.findings
    );
    // An old error stops no later edit.
    assert!(
        project
            .edit("add Catalog.Контрагенты.Attribute.КПП")
            .findings
            .is_empty()
    );
}

#[test]
fn a_new_field_that_makes_a_name_ambiguous_elsewhere_is_refused() {
    let project = Project::base(Format::Designer);
    let form = "base/Catalogs/Номенклатура/Forms/ФормаСписка/Ext/Form.xml";
    project.replace(
        form,
        "Товары.Артикул КАК Артикул",
        "Товары.Артикул + Артикул КАК Артикул",
    );
    project.refuses(
        "add InformationRegister.ЦеныНоменклатуры.Resource.Артикул",
        "Артикул",
    );
}
