//! Carrying an extension over to an updated base.

use crate::support::*;

const SALE: &str = "Document.РеализацияТоваров";
const FORM: &str = "Document.РеализацияТоваров.Form.ФормаДокумента";

/// A vendor does not ask whether that breaks an extension.
fn update_base(project: &Project, batch: &str) {
    let forced = onecarta_editor::Options {
        force: true,
        ..Default::default()
    };
    project.try_edits(&edits(batch), &forced).unwrap();
}

fn ticket() -> String {
    format!(
        "add {SALE}.Attribute.Д_Срочно Type=Boolean; add {FORM}.Element.Д_Срочно DataPath=Объект.Д_Срочно --after Склад; \
         set {FORM}.Element.Договор Width=30; intercept {FORM}.Договор.OnChange after; \
         adopt CommonModule.Ценообразование; intercept {FORM}.Command.ЗаполнитьЦены before"
    )
}

#[test]
fn a_refreshed_extension_is_the_one_that_would_be_made_on_the_new_base() {
    let update = format!(
        "add {SALE}.Attribute.Касса Type=CatalogRef.ЕдиницыИзмерения; add {FORM}.Element.Оплата Kind=UsualGroup --after ГруппаШапка; \
         add {FORM}.Element.Касса DataPath=Объект.Касса --parent Оплата; move {FORM}.Element.Плательщик --parent Оплата; \
         move {FORM}.Element.Дата --before Номер; remove {FORM}.Element.Комментарий; set {FORM}.Element.Договор ReadOnly=true; \
         set {SALE} NumberLength=20; set {SALE}.Товары.Количество Type=Number(20,4); set CommonModule.Ценообразование ExternalConnection=true"
    );
    let id_pattern = regex::Regex::new(r#" id="\d+"|<id>\d+<"#).unwrap();
    for format in BOTH {
        let [refreshed, fresh] = [format; 2].map(Project::extended);
        refreshed.edit_own(&ticket());
        update_base(&refreshed, &update);
        assert_eq!(refreshed.edit_own("refresh").conflicts, [""; 0]);
        fresh.edit(&update);
        fresh.edit_own(&ticket());

        let [left, right] = [&refreshed, &fresh].map(|project| {
            let mut files = project.files();
            // Stubs come in the order in which they are needed, so only some files can be the same.
            files.retain(|path, _| {
                path.starts_with("own/")
                    && (path.contains("/Forms/") || path.contains("CommonModules"))
            });
            files
                .into_iter()
                .map(|(path, bytes)| (path, without_ids(&bytes)))
                .collect()
        });
        assert_same(&left, &right);
        assert_eq!(refreshed.findings(), [""; 0]);
        let stub = refreshed.read(refreshed.pick(
            "own/Documents/РеализацияТоваров.xml",
            "own/src/Documents/РеализацияТоваров/РеализацияТоваров.mdo",
        ));
        assert!(
            stub.contains("umberLength>20<")
                && stub.contains(">Касса<")
                && stub.contains(refreshed.pick("Digits>20<", "precision>20<"))
        );
        assert!(!refreshed.edit_own("refresh").applied);

        let form = refreshed.read(&refreshed.own_file(
            "Documents/РеализацияТоваров/Forms/ФормаДокумента",
            "Form.xml",
            "Form.form",
        ));
        let elements = form
            .split("<Attributes")
            .next()
            .unwrap()
            .split("<attributes")
            .next()
            .unwrap();
        let mut ids: Vec<_> = id_pattern
            .find_iter(elements)
            .map(|id| id.as_str())
            .collect();
        let count = ids.len();
        ids.sort_unstable();
        ids.dedup();
        assert_eq!(ids.len(), count, "two elements share an id");
    }
}

#[test]
fn what_conflicts_in_a_form_is_reported_and_left() {
    for (update, words, is_left) in [
        (
            format!(
                "remove {FORM}.Element.ФормаЗаполнитьЦены; remove {FORM}.Command.ЗаполнитьЦены"
            ),
            "the command ЗаполнитьЦены",
            true,
        ),
        (
            format!("remove {FORM}.Element.Договор"),
            "no longer has Договор",
            true,
        ),
        (
            format!("set {FORM}.Element.Договор Width=50"),
            "both sides changed",
            false,
        ),
    ] {
        for format in BOTH {
            let project = Project::extended(format);
            project.edit_own(&ticket());
            update_base(&project, &update);
            let outcome = project.edit_own("refresh");
            assert!(
                outcome.conflicts[0].contains(words),
                "{:?}",
                outcome.conflicts
            );
            assert_eq!(outcome.applied, !is_left);
            assert!(!outcome.diff.contains("idth>30"), "{}", outcome.diff);
        }
    }
}

#[test]
fn a_changed_method_follows_the_base_or_is_reported() {
    for format in BOTH {
        let project = Project::demo(format);
        let base = project.file(
            "CommonModules/Ценообразование/Ext/Module.bsl",
            "CommonModules/Ценообразование/Module.bsl",
        );
        project.replace(
            &base,
            "(Цена, Количество) Экспорт",
            "(Цена, Количество, Скидка = 0) Экспорт",
        );
        project.replace(&base, "Цена * Количество;", "Цена * Количество - Скидка;");
        assert_ne!(project.findings(), [""; 0]);
        let outcome = project.edit("refresh --in Лояльность");
        assert_eq!(
            changed_lines(&outcome),
            [
                "-Функция Лояльность_СуммаСтроки(Цена, Количество)",
                "+Функция Лояльность_СуммаСтроки(Цена, Количество, Скидка = 0)",
                "-Сумма = Цена * Количество;",
                "+Сумма = Цена * Количество - Скидка;",
            ]
        );
        assert_eq!(project.findings(), [""; 0]);

        project.replace(&base, "Окр(Сумма, 2)", "Окр(Сумма, 0)");
        let outcome = project.edit("refresh --in Лояльность");
        assert!(!outcome.applied);
        assert!(outcome.conflicts[0].contains("Module.bsl:4: Лояльность_СуммаСтроки: the base has changed lines that the extension deletes"));
    }
}
