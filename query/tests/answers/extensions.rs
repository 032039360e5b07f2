//! Extensions over a base.

use onecarta_generator::{Format, demo};
use serde_json::json;

use crate::support::*;

#[test]
fn own_objects_added_fields_and_widened_types_name_their_origin() {
    let demo = Indexed::demo();
    assert_has(
        &demo.stats(),
        json!({"objects": 31, "layers": [{"role": "base"}, {"name": "Лояльность", "purpose": "Customization"}], "problems": []}),
    );
    assert_eq!(
        demo.show("Справочник.Лояльность_Карты")["origin"],
        "Лояльность"
    );
    let partners = demo.show("Справочник.Контрагенты");
    assert_has(
        &partners,
        json!({"origin": "Торговля", "adopted_by": ["Лояльность"], "title": "Контрагенты", "incomplete": null}),
    );
    assert_has(
        named(&partners["fields"], "Наименование"),
        json!({"type": ["Строка(100)"], "origin": "Торговля"}),
    );
    assert_has(
        named(&partners["fields"], "Лояльность_Баллы"),
        json!({"origin": "Лояльность", "source": {"file": "Catalogs/Контрагенты.xml"}}),
    );
    assert_eq!(
        demo.show("Документ.РеализацияТоваров.Товары.Лояльность_Скидка")["origin"],
        "Лояльность"
    );
    let payer = json!([
        "СправочникСсылка.Контрагенты",
        "СправочникСсылка.Лояльность_Карты"
    ]);
    assert_eq!(
        demo.show("Документ.РеализацияТоваров.Плательщик")["type"],
        payer
    );
    assert_eq!(
        demo.show("Подсистема.Продажи")["properties"]["Content"][5],
        "Справочник.Лояльность_Карты"
    );
}

#[test]
fn a_stub_inherits_what_it_does_not_say_and_other_objects_stay() {
    let base = Project::new()
        .object("CommonModule.М", "<Server>true</Server>", "")
        .object("ExchangePlan.Обмен", "", "")
        .object_in(
            "Р",
            "CommonModule.М",
            &format!("{ADOPTED}<Server>false</Server>"),
            "",
        )
        .index();
    assert_has(
        &base.show("ОбщийМодуль.М"),
        json!({"properties": {"Server": true}, "adopted_by": ["Р"]}),
    );
    assert_eq!(base.show("ПланОбмена.Обмен")["origin"], "base");
}

#[test]
fn an_object_that_the_base_renamed_is_matched_by_uuid() {
    let uuid = "1d6b8425-360c-4ab1-9bab-cc9a3b590bb2";
    let stub =
        format!("{ADOPTED}<ExtendedConfigurationObject>{uuid}</ExtendedConfigurationObject>");
    let project = Project::new().object("Catalog.Новое", "", "").object_in(
        "Р",
        "Catalog.Старое",
        &stub,
        &field("Attribute", "Р_Поле", "xs:boolean"),
    );
    project.edit(
        "base/Catalogs/Новое.xml",
        "<Catalog>",
        &format!(r#"<Catalog uuid="{uuid}">"#),
    );
    let base = project.index();
    assert_has(&base.stats(), json!({"objects": 1, "problems": []}));
    assert_eq!(
        base.show("Справочник.Старое.Р_Поле")["name"],
        "Справочник.Новое.Реквизит.Р_Поле"
    );
}

#[test]
fn what_the_base_lacks_and_what_clashes_are_problems() {
    let base = Project::new()
        .object("Catalog.С", "", &field("Attribute", "Есть", "xs:boolean"))
        .object("Catalog.Занят", "", "")
        .object_in(
            "Р",
            "Catalog.С",
            ADOPTED,
            &(member("Attribute", "Нет", ADOPTED, "") + &field("Attribute", "Есть", "xs:string")),
        )
        .object_in("Р", "Catalog.Занят", "", "")
        .object_in("Р", "Document.Исчез", ADOPTED, "")
        .index();
    let problems = base.stats()["problems"].clone();
    let says = |at: usize, words| {
        assert!(
            problems[at]["message"].as_str().unwrap().contains(words),
            "{problems}"
        )
    };
    assert_has(
        &problems,
        json!([{"file": "Catalogs/Занят.xml", "origin": "Р"}, {"name": "Справочник.С"}, {"line": 4}, {"name": "Документ.Исчез"}]),
    );
    says(0, "already declared by base");
    says(1, "Нет is adopted");
    says(2, "Есть is already declared");
    assert_eq!(base.show("Справочник.С.Есть")["type"], json!(["Булево"]));
    assert_eq!(base.show("Документ.Исчез")["incomplete"], true);
}

#[test]
fn an_extension_without_its_base_is_indexed_with_one_problem() {
    for format in [Format::Designer, Format::Edt] {
        let alone = Project::demo(format).index_only("extension");
        let problems = &alone.stats()["problems"];
        assert_has(problems, json!([{"name": "Конфигурация.Лояльность"}]));
        assert!(
            problems[0]["message"]
                .as_str()
                .unwrap()
                .contains("--extension")
        );
        let partners = alone.show("Справочник.Контрагенты");
        assert_has(&partners, json!({"incomplete": true, "properties": null}));
        assert_eq!(
            named(&partners["fields"], "Лояльность_Баллы")["type"],
            json!(["Число(10,0)"])
        );
    }
}

#[test]
fn formats_mix_and_an_edt_extension_needs_no_default_language() {
    let project = Project::new();
    onecarta_generator::write(&demo::base(), Format::Flat, &project.path("base")).unwrap();
    onecarta_generator::write(
        &demo::extension(),
        Format::Edt,
        &project.path("a-extension"),
    )
    .unwrap();
    project.edit(
        "a-extension/src/Configuration/Configuration.mdo",
        "<defaultLanguage>Language.Русский</defaultLanguage>",
        "",
    );
    assert_eq!(project.index().export(), Indexed::demo().export());
}

#[test]
fn extensions_apply_by_purpose() {
    let project = Project::new()
        .object("Catalog.С", "", "")
        .object_in("А", "Catalog.С", ADOPTED, "")
        .object_in("Б", "Catalog.С", ADOPTED, "");
    project.edit(
        "А/Configuration.xml",
        ADOPTED,
        &format!("{ADOPTED}<ConfigurationExtensionPurpose>AddOn</ConfigurationExtensionPurpose>"),
    );
    assert_eq!(
        project.index().show("Справочник.С")["adopted_by"],
        json!(["Б", "А"])
    );
}
