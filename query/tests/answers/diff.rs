//! Two snapshots, and one extension.

use onecarta_generator::Format;
use onecarta_indexer::Silent;
use onecarta_query::diff::{diff, extension};
use serde_json::{Value, json};

use crate::support::*;

fn changes(edit: impl FnOnce(&Project)) -> Value {
    let project = Project::demo(Format::Designer);
    edit(&project);
    to_json(diff(
        &Project::demo(Format::Designer).index_with_code().snapshot,
        &project.index_with_code().snapshot,
        &Silent,
    ))["changes"]
        .clone()
}

#[test]
fn the_same_configuration_in_another_format_has_no_changes() {
    let [designer, edt] =
        [Format::Designer, Format::Edt].map(|format| Project::demo(format).index_with_code());
    assert_eq!(
        to_json(diff(&designer.snapshot, &edt.snapshot, &Silent))["changes"],
        json!([])
    );
}

#[test]
fn a_renamed_or_retyped_field_names_the_forms_that_show_it() {
    let forms = [
        "Документ.РеализацияТоваров.Форма.ФормаДокумента",
        "Обработка.ЗагрузкаЦен.Форма.Форма",
    ];
    let renamed = changes(|project| {
        project.edit(
            "base/Catalogs/Номенклатура.xml",
            "<Name>Артикул<",
            "<Name>Номер<",
        )
    });
    assert_has(
        &renamed,
        json!([{"change": "renamed", "name": "Справочник.Номенклатура.Реквизит.Номер", "old_name": "Справочник.Номенклатура.Реквизит.Артикул"}]),
    );
    assert!(
        forms.iter().all(|form| renamed[0]["forms"]
            .as_array()
            .unwrap()
            .contains(&json!(form))),
        "{renamed}"
    );
    let retyped = changes(|project| {
        project.edit(
            "base/Catalogs/Номенклатура.xml",
            "<v8:Length>25<",
            "<v8:Length>30<",
        )
    });
    assert_has(
        &retyped,
        json!([{"change": "changed", "details": [{"property": "Type", "removed": ["Строка(25)"], "added": ["Строка(30)"]}], "forms": renamed[0]["forms"]}]),
    );
}

#[test]
fn a_renamed_object_is_one_change_however_much_refers_to_it() {
    let renamed = changes(|project| {
        for file in walkdir::WalkDir::new(project.path(""))
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            let text = std::fs::read_to_string(file.path()).unwrap();
            std::fs::write(
                file.path(),
                text.replace(".Склады", ".Хранилища")
                    .replace(">Склады</Name", ">Хранилища</Name")
                    .replace(">Склады</Catalog", ">Хранилища</Catalog"),
            )
            .unwrap();
        }
        for end in ["", ".xml"] {
            let _ = std::fs::rename(
                project.path(&format!("base/Catalogs/Склады{end}")),
                project.path(&format!("base/Catalogs/Хранилища{end}")),
            );
        }
    });
    assert_has(
        &renamed,
        json!([{"change": "renamed", "old_name": "Справочник.Склады", "details": null}]),
    );
}

#[test]
fn elements_rights_queries_and_methods_are_compared() {
    let form = "Документ.РеализацияТоваров.Форма.ФормаДокумента";
    let element = changes(|project| {
        project.edit(
            "base/Documents/РеализацияТоваров/Forms/ФормаДокумента/Ext/Form.xml",
            "Объект.Комментарий",
            "Объект.Склад",
        );
    });
    let detail =
        json!({"property": "DataPath", "before": "Объект.Комментарий", "after": "Объект.Склад"});
    assert_has(
        &element,
        json!([{"name": format!("{form}.Элемент.Комментарий"), "kind": "InputField", "details": [detail], "forms": [form]}]),
    );
    let rights = changes(|project| {
        project.edit(
            "extension/Roles/Лояльность_Карты/Ext/Rights.xml",
            ">Insert<",
            ">Delete<",
        )
    });
    assert_has(
        &rights[0]["details"],
        json!([{"property": "Rights on Справочник.Лояльность_Карты", "removed": ["Insert"], "added": ["Delete"]}]),
    );
    let query = changes(|project| {
        project.edit(
            "base/Catalogs/Номенклатура/Forms/ФормаСписка/Ext/Form.xml",
            "ВЫБРАТЬ",
            "ВЫБРАТЬ РАЗРЕШЕННЫЕ",
        );
    });
    assert_has(
        &query[0]["details"],
        json!([{"property": "Query", "removed": ["ВЫБРАТЬ"], "added": ["ВЫБРАТЬ РАЗРЕШЕННЫЕ"]}]),
    );
    let method = changes(|project| {
        project.edit(
            "base/CommonModules/Ценообразование/Ext/Module.bsl",
            "Выборка.Цена, 0",
            "Выборка.Цена, 1",
        );
    });
    assert_has(
        &method,
        json!([{"name": "ОбщийМодуль.Ценообразование.ЦенаТовара", "details": [{"property": "Body"}]}]),
    );
}

#[test]
fn an_extension_lists_its_own_changes_and_no_others() {
    let base = Project::new()
        .form(&items("А Б В"))
        .object("Catalog.С", "", "")
        .object_in(
            "Р1",
            "Catalog.С",
            ADOPTED,
            &field("Attribute", "Первый", "xs:boolean"),
        )
        .adopted_form("Р2", &items("А Б В"), &items("Б А"))
        .object_in("Р2", "Catalog.С", ADOPTED, "")
        .object_in("Р2", "HTTPService.Сервис", "", "")
        .object_in("Р2", "XDTOPackage.Пакет", "", "")
        .index();
    let of = |name| to_json(extension(&base.snapshot, name));
    assert_eq!(names(&of("р1")["changes"]), "Справочник.С.Реквизит.Первый");
    let expected = json!([
        {"change": "changed", "details": [{"property": "Order of elements in"}]},
        {"change": "removed", "name": "ОбщаяФорма.Форма.Элемент.В"},
        {"change": "added", "kind": "HTTPService"},
        {"change": "added", "kind": "XDTOPackage"},
    ]);
    assert_has(&of("Р2")["changes"], expected);
    assert_has(
        &of("Р3")["error"],
        json!({"code": "not_found", "suggestions": ["Р1", "Р2"]}),
    );
}
