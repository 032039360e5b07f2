//! Module outlines, and vendor support.

use onecarta_generator::Format;
use onecarta_query::search::{SearchOptions, search};
use onecarta_query::usages::usages;
use serde_json::{Value, json};

use crate::support::*;

fn hit(base: &Indexed, words: &str) -> Value {
    to_json(search(&base.snapshot, words, SearchOptions::default()))["hits"][0].clone()
}

#[test]
fn with_code_methods_are_shown_found_and_linked_in_every_format() {
    for format in [Format::Designer, Format::Flat, Format::Edt] {
        let demo = Project::demo(format).index_with_code();
        let expected = json!({"signature": "Функция ЦенаТовара(Товар, Знач Дата = Неопределено) Экспорт", "export": true, "region": "ПрограммныйИнтерфейс"});
        assert_has(
            &demo.show("общиймодуль.ценообразование.ценатовара"),
            json!({"kind": "Method", "source": {"line": 12}, "method": expected}),
        );
        assert_has(
            &hit(&demo, "СуммаСтроки"),
            json!({"name": "ОбщийМодуль.Ценообразование.СуммаСтроки", "object": "ОбщийМодуль.Ценообразование"}),
        );
        let posting = demo.show("Документ.РеализацияТоваров.ОбработкаПроведения");
        assert_has(
            &posting["method"]["intercepted_by"],
            json!([{"how": "After", "origin": "Лояльность"}]),
        );
        let form = demo.form("Документ.РеализацияТоваров.ФормаОбъекта");
        let method = form["handlers"][0]["method"].as_str().unwrap();
        assert_has(
            &demo.show(method)["method"],
            json!({"name": "ПриСозданииНаСервере", "directive": "AtServer"}),
        );
        assert_eq!(
            names(&demo.show("Документ.РеализацияТоваров.Печать")["modules"][0]["methods"]),
            "ОбработкаКоманды"
        );
    }
}

#[test]
fn without_code_only_extensions_are_outlined_and_their_targets_are_still_linked() {
    let demo = Indexed::demo();
    assert_has(
        &demo.stats(),
        json!({"code": false, "modules": 3, "methods": 3}),
    );
    assert_has(
        &demo.show("ОбщийМодуль.Ценообразование")["modules"],
        json!([{"origin": "Лояльность"}]),
    );
    let target = json!({"how": "ChangeAndValidate", "name": "ОбщийМодуль.Ценообразование.СуммаСтроки", "origin": "Торговля", "source": {"line": 28}});
    assert_has(
        &demo.show("ОбщийМодуль.Ценообразование.Лояльность_СуммаСтроки")["method"]["intercepts"],
        target,
    );
    assert!(
        demo.show("ОбщийМодуль.Ценообразование.ЦенаТовара")["error"]["message"]
            .as_str()
            .unwrap()
            .contains("--code")
    );
    assert_has(
        &demo.form("Документ.РеализацияТоваров.ФормаОбъекта")["handlers"],
        json!([{"method": null, "missing": null}]),
    );
    assert_eq!(
        hit(&demo, "начисляет покупателю")["name"],
        "Документ.РеализацияТоваров.МодульОбъекта.Лояльность_ОбработкаПроведения"
    );
}

#[test]
fn what_code_names_is_among_its_usages() {
    let demo = Project::demo(Format::Designer).index_with_code();
    let in_code = |name| {
        let all = to_json(usages(&demo.snapshot, name));
        Value::from_iter(
            all["usages"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|usage| usage["how"] == "code")
                .cloned(),
        )
    };
    assert_has(
        &in_code("РегистрСведений.ЦеныНоменклатуры"),
        json!([{"name": "ОбщийМодуль.Ценообразование", "via": ["ЦенаТовара"]}]),
    );
    assert_has(
        &in_code("РегистрНакопления.ТоварыНаСкладах"),
        json!([{"via": ["МодульОбъекта.ОбработкаПроведения"]}]),
    );
    assert_has(
        &in_code("ОбщийМодуль.Ценообразование.ЦенаТовара"),
        json!([{"name": "Документ.РеализацияТоваров.Форма.ФормаДокумента", "via": ["ЗаполнитьЦены"]}]),
    );
    assert_eq!(in_code("Справочник.Склады"), json!([]));
}

#[test]
fn a_damaged_module_is_a_problem_and_the_rest_is_indexed() {
    let project = Project::demo(Format::Designer);
    project.write(
        "base/CommonModules/Ценообразование/Ext/Module.bsl",
        b"//\n\xcf\xf0\xee\xf6",
    );
    project.edit(
        "base/Documents/РеализацияТоваров/Ext/ObjectModule.bsl",
        "КонецПроцедуры",
        "",
    );
    let demo = project.index_with_code();
    assert_has(
        &demo.stats()["problems"],
        json!([{"name": "ОбщийМодуль.Ценообразование", "line": 2}, {"name": "Документ.РеализацияТоваров", "line": 3}]),
    );
    assert_eq!(
        demo.show("Документ.РеализацияТоваров.ОбработкаПроведения")["kind"],
        "Method"
    );
}

#[test]
fn show_tells_whether_the_vendor_lets_a_thing_be_edited() {
    let demo = Indexed::demo();
    let things = [
        "Справочник.Склады",
        "Справочник.Контрагенты",
        "Справочник.Номенклатура.Артикул",
        "Справочник.Договоры",
        "Справочник.Лояльность_Карты",
    ];
    let uuids = things.map(|name| demo.show(name)["uuid"].as_str().unwrap().to_owned());
    let [locked, editable, removed, ..] = &uuids;
    let vendor = |name: &str, count, rules: String| {
        format!(
            "{locked},0,{locked},\"1.2\",\"Фирма \"\"{name}\"\", \
             ООО\",\"Поставка\",{count},{rules},0,0"
        )
    };
    let list = |sealed: u8| {
        let first = vendor(
            "А",
            3,
            format!("1,0,{locked},1,0,{editable},{editable},2,0,{removed},{removed}"),
        );
        format!(
            "\u{feff}{{6,{sealed},2,{first},\r\n{},0,1}}",
            vendor("Б", 1, format!("0,0,{locked},{locked}"))
        )
    };
    let items = format!(
        "<items userId='{locked}'/><items userId='{editable}' userMode='ChangesAllowed'/><items \
         userId='{removed}' userMode='Cancelled'/>"
    );
    let distribution = format!(
        "<d:DistributionSupport><parentConfigurationInfos \
         configName='Поставка'>{items}</parentConfigurationInfos></d:DistributionSupport>"
    );
    let mixed = json!(["locked", "editable", "removed", null, null]);
    for (format, file, content, expected) in [
        (
            Format::Designer,
            "base/Ext/ParentConfigurations.bin",
            list(0),
            &mixed,
        ),
        (
            Format::Edt,
            "base/src/Configuration/ParentConfigurations.bin",
            list(1),
            &json!(["locked", "locked", "locked", "locked", null]),
        ),
        (
            Format::Edt,
            "base/src/Configuration/Configuration.distr",
            distribution,
            &mixed,
        ),
        (
            Format::Designer,
            "base/Ext/ParentConfigurations.bin",
            "{6,0,0,0,1,0}".to_owned(),
            &json!([null, null, null, null, null]),
        ),
    ] {
        let base = Project::demo(format).with_file(file, &content).index();
        assert_eq!(
            json!(things.map(|name| base.show(name)["support"]["status"].clone())),
            *expected,
            "{content}"
        );
    }
    let base = Project::demo(Format::Designer)
        .with_file("base/Ext/ParentConfigurations.bin", &list(0))
        .index();
    assert_has(
        &base.show(things[0])["support"],
        json!({"vendor": "Фирма \"Б\", ООО", "configuration": "Поставка", "version": "1.2"}),
    );
    let cut = Project::demo(Format::Designer)
        .with_file("base/Ext/ParentConfigurations.bin", &list(0)[..90])
        .index();
    assert_has(
        &cut.stats()["problems"],
        json!([{"file": "Ext/ParentConfigurations.bin"}]),
    );
}

#[test]
fn code_names_a_form_by_its_alias_and_an_object_by_its_key() {
    let project = Project::demo(onecarta_generator::Format::Designer);
    let text = "Процедура П()\nОткрытьФорму(\"Документ.РеализацияТоваров.ФормаОбъекта\");\nА = \
                Справочники[\"Склады\"]; Б = Метаданные.Справочники[\"Договоры\"]; В = \
                Чужое.Справочники[\"Контрагенты\"];\nКонецПроцедуры";
    project.write("base/Catalogs/Номенклатура/Ext/ManagerModule.bsl", text);
    let base = project.index_with_code();
    let is_used = |name: &str| {
        let usages = onecarta_query::usages::usages(&base.snapshot, name)
            .unwrap()
            .result
            .usages;
        usages
            .iter()
            .any(|usage| usage.how == "code" && usage.via == ["МодульМенеджера.П"])
    };
    let names = [
        "Документ.РеализацияТоваров.Форма.ФормаДокумента",
        "Справочник.Склады",
        "Справочник.Договоры",
        "Справочник.Контрагенты",
    ];
    assert_eq!(names.map(is_used), [true, true, true, false]);
    assert_has(
        &base.show("Ценообразование.СуммаСтроки.Х")["error"],
        json!({"suggestions": ["ОбщийМодуль.Ценообразование.СуммаСтроки"]}),
    );
}
