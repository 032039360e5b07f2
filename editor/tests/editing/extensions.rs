//! New extensions, adopting, and intercepting.

use onecarta_editor::{Addition, Options};
use serde_json::json;

use crate::support::*;

const SALE: &str = "Document.РеализацияТоваров";
const FORM: &str = "Document.РеализацияТоваров.Form.ФормаДокумента";
const PRICING: &str = "CommonModule.Ценообразование";

fn form_file(project: &Project) -> String {
    project.own_file(
        "Documents/РеализацияТоваров/Forms/ФормаДокумента",
        "Form.xml",
        "Form.form",
    )
}

#[test]
fn a_ticket_gives_the_same_model_in_both_formats_and_leaves_the_base_alone() {
    let models = BOTH.map(|format| {
        let project = Project::extended(format);
        let mut before = project.files();
        let outcome = project.edit_own(&format!(
            "add {SALE}.Attribute.Д_Единица Type=CatalogRef.ЕдиницыИзмерения; \
             add {FORM}.Element.Д_Единица DataPath=Объект.Д_Единица --after Склад; \
             intercept {FORM}.ПриСозданииНаСервере after; intercept {FORM}.ТоварыКоличество.OnChange before; \
             intercept {FORM}.Command.ЗаполнитьЦены instead; add {FORM}.Command.Д_Проверить; \
             set Subsystem.Склад Content+={SALE}; grant Role.Менеджер Catalog.Договоры @view"
        ));
        // The type, a field on a kept path, the field of another object on one, and that one's object.
        for needed in ["Справочник.ЕдиницыИзмерения", "Документ.РеализацияТоваров.Реквизит.Склад", "Справочник.Номенклатура.Реквизит.Артикул", "Справочник.Договоры"] {
            assert!(outcome.adopted.contains(&needed.to_owned()), "{needed}: {:?}", outcome.adopted);
        }
        assert_eq!(project.findings(), [""; 0]);
        let mut after = project.files();
        for files in [&mut before, &mut after] {
            files.retain(|path, _| path.starts_with("base/"));
        }
        assert_same(&before, &after);
        assert_eq!(exported(project.snapshot()), exported(project.full_build()));
        exported(project.snapshot())
    });
    assert_alike(&models[0], &models[1], "the two formats");
}

#[test]
fn every_thing_of_the_base_can_be_adopted_and_adopting_again_changes_nothing() {
    for format in BOTH {
        let project = Project::extended(format);
        let snapshot = project.snapshot();
        let mut batch = Vec::new();
        for listing in snapshot.listings().unwrap() {
            let all = snapshot.load(listing.id).unwrap().descendants();
            let declared = all.filter(|node| {
                node.line > 0 && (format == BOTH[0] || node.kind.tag() != "Predefined")
            });
            batch.extend(declared.map(|node| format!("adopt {}", node.full_name)));
        }
        drop(snapshot);
        project.edit_own(&batch.join(";"));
        project.edit_own(&format!(
            "add {SALE}.Attribute.Д_Свой; intercept {FORM}.OnOpen after"
        ));
        assert_eq!(project.findings(), [""; 0]);
        assert!(!project.edit_own(&batch.join(";")).applied);
        assert!(!project.edit_own("refresh").applied);
    }
}

#[test]
fn a_fresh_form_has_no_paths_commands_or_handlers_until_their_data_is_adopted() {
    for format in BOTH {
        let project = Project::extended(format);
        project.edit_own(&format!("adopt {FORM}"));
        let fresh = project.read(&form_file(&project));
        for gone in ["Объект.", "Form.Command", "ПриИзменении", "utoTime"] {
            assert!(
                !fresh.contains(gone) || format == BOTH[1] && gone == "utoTime",
                "{gone}"
            );
        }

        project.edit_own(&format!("adopt {FORM}.Attribute.Объект"));
        let bound = project.read(&form_file(&project));
        // The Configurator's file has the form twice. The extra column comes with its attribute.
        let copies = project.pick(2, 1);
        for kept in [
            "Объект.Контрагент<",
            "1000001",
            project.pick("<AutoTime>", "<main>true"),
            project.pick("<AdditionalColumns", "<additionalColumns"),
        ] {
            assert_eq!(bound.matches(kept).count(), copies, "{kept}");
        }
        assert_eq!(
            project.show(&format!("{SALE}.Товары.Цена"))["adopted_by"],
            json!(["Доработки"])
        );
    }
}

#[test]
fn a_standard_field_brings_the_properties_that_make_it_and_its_owners() {
    for format in BOTH {
        let project = Project::extended(format);
        project.edit("add Catalog.Договоры.Form.Карточка Purpose=Object");
        let outcome = project.edit_own("adopt Catalog.Договоры.Form.Карточка.Attribute.Объект");
        assert!(
            outcome
                .adopted
                .contains(&"Справочник.Контрагенты".to_owned())
        );
        let stub = project.read(project.pick(
            "own/Catalogs/Договоры.xml",
            "own/src/Catalogs/Договоры/Договоры.mdo",
        ));
        assert!(
            stub.contains(">Catalog.Контрагенты<") && stub.contains("escriptionLength>"),
            "{stub}"
        );
        assert!(!stub.contains("oldersOnTop"));
    }
}

#[test]
fn a_stub_may_widen_a_type_and_may_not_change_what_it_controls() {
    for format in BOTH {
        let project = Project::extended(format);
        let field = format!("{SALE}.Attribute.Склад");
        project.edit_own(&format!("adopt {field}; adopt Catalog.Договоры"));
        let before = project.show(&field);
        project.edit_own(&format!("set {field} Type+=CatalogRef.Договоры"));
        assert_eq!(project.show(&field)["type"].as_array().unwrap().len(), 2);
        project.edit_own(&format!("set {field} Type-=CatalogRef.Договоры"));
        assert_eq!(project.show(&field), before);

        project.refuses(
            &format!("set {field} Type=Boolean --in Доработки"),
            "Type+=",
        );
        project.refuses(
            &format!("set {PRICING} Server=false --in Доработки"),
            "would not apply",
        );
        project.refuses(
            "rename Catalog.Договоры Сделки --in Доработки",
            "only there",
        );
        project.refuses(
            &format!("remove {FORM}.Element.Склад --in Доработки"),
            "Visible=false",
        );
        project.refuses("adopt Catalog.Склады", "--in");
        project.refuses(
            &format!("set {SALE} Posting=Deny --in Доработки"),
            "would not apply",
        );
        project
            .edit_own("set Catalog.Договоры Synonym=Сделки; add Catalog.Договоры.Attribute.Д_Срок");
        project.refuses(
            "remove Catalog.Договоры --in Доработки",
            "own Справочник.Договоры.Реквизит.Д_Срок",
        );
        project.edit_own("remove Catalog.Договоры.Attribute.Д_Срок; remove Catalog.Договоры");
    }
}

#[test]
fn each_way_of_intercepting_repeats_the_heading() {
    for format in BOTH {
        let project = Project::extended(format);
        let module = project.file(
            "Catalogs/Склады/Ext/ManagerModule.bsl",
            "Catalogs/Склады/ManagerModule.bsl",
        );
        project.write(&module, "#Если Клиент Тогда\n#Иначе\nПроцедура Учесть(Знач А, Б = \")\") Экспорт\nКонецПроцедуры\n#КонецЕсли\n");
        let written = |edit: &str| {
            let outcome = project.edit_own(&format!("intercept {edit}"));
            let module = outcome.diff.split("diff --git").find(|part| {
                part.lines()
                    .next()
                    .is_some_and(|line| line.contains(".bsl"))
            });
            let added = module
                .unwrap()
                .lines()
                .filter(|line| !line.starts_with("+++"))
                .filter_map(|line| line.strip_prefix('+'));
            added
                .map(|line| line.trim_matches(['\u{feff}', '\t']))
                .filter(|line| !line.is_empty())
                .collect::<Vec<_>>()
                .join("|")
        };
        assert_eq!(
            written("Catalog.Склады.Учесть before"),
            "#Если Клиент Тогда|#Иначе|&Перед(\"Учесть\")|Процедура Д_Учесть(Знач А, Б = \")\")|КонецПроцедуры|#КонецЕсли"
        );
        assert!(written("Catalog.Склады.Учесть after").contains("Процедура Д_УчестьПосле("));
        assert_eq!(
            written(&format!("{PRICING}.ЦенаТовара instead")),
            "&Вместо(\"ЦенаТовара\")|Функция Д_ЦенаТовара(Товар, Знач Дата = Неопределено)|Возврат ПродолжитьВызов(Товар, Дата);|КонецФункции"
        );
        assert!(
            written(&format!("{PRICING}.СуммаСтроки change"))
                .contains("Сумма = Цена * Количество;|Возврат Окр(Сумма, 2);")
        );
        assert!(
            written(&format!("{FORM}.ТоварыКоличествоПриИзменении after"))
                .starts_with("&НаКлиенте|&После(")
        );
        assert!(
            written(&format!("{SALE}.ObjectModule.BeforeWrite before"))
                .contains("Д_ПередЗаписью(Отказ, РежимЗаписи, РежимПроведения)")
        );
        assert_eq!(project.findings(), [""; 0]);

        assert!(
            !project
                .edit_own("intercept Catalog.Склады.Учесть before")
                .applied
        );
        project.refuses(
            "intercept Catalog.Склады.Учесть instead --in Доработки",
            "does not combine",
        );
        project.refuses(
            &format!("intercept {PRICING}.ЦенаТовара after --in Доработки"),
            "is a function",
        );
        project.refuses(
            &format!("intercept {FORM}.Склад.OnOpen after --in Доработки"),
            "has no event",
        );
    }
}

#[test]
fn an_external_file_is_checked_against_its_configuration() {
    for format in BOTH {
        let project = Project::base(format);
        let add = |what, folder: &str, name: &str| {
            let properties = [format!("Name={name}")];
            onecarta_editor::new_addition(
                &project.sources(),
                what,
                &project.outside(folder),
                &properties,
                &Options::default(),
            )
            .unwrap();
        };
        add(Addition::Processor, "epf", "Загрузка");
        add(Addition::Report, "erf", "Сводка");
        project.edit(
            "add ExternalDataProcessor.Загрузка.Attribute.Склад Type=CatalogRef.Склады; add ExternalDataProcessor.Загрузка.Form.Форма; \
             add ExternalReport.Сводка.Template.Схема Query=ВЫБРАТЬ~Ссылка~ИЗ~Справочник.Склады; add ExternalReport.Сводка.Form.Форма",
        );
        assert_eq!(
            project.show("ExternalDataProcessor.Загрузка.Склад")["type"],
            json!(["СправочникСсылка.Склады"])
        );
        assert!(
            project.show("ExternalDataProcessor.Загрузка")["properties"]["DefaultForm"].is_string()
        );
        let table = project.edit("add ExternalReport.Сводка.TabularSection.Т");
        assert!(
            format != BOTH[0]
                || table
                    .diff
                    .contains("name=\"ReportTabularSectionRow.Сводка.Т\"")
        );
        assert_eq!(project.findings(), [""; 0]);
        project.refuses(
            "add ExternalDataProcessor.Загрузка.Attribute.Касса Type=CatalogRef.Кассы",
            "does not exist",
        );
    }
}
