//! Adopted forms: the base now, the base when it was adopted, and the extension's edits.

use serde_json::{Value, json};

use crate::support::*;

fn merged(now: &str, then: &str, edited: &str) -> Value {
    Project::new()
        .form(&items(now))
        .adopted_form("Р", &items(then), &items(edited))
        .index()
        .form("ОбщаяФорма.Форма")
}

/// Each element after its parent, if it has one.
fn tree(form: &Value) -> String {
    let place = |element: &Value| {
        [
            element["parent"]
                .as_str()
                .map(|parent| format!("{parent}/"))
                .unwrap_or_default(),
            element["name"].as_str().unwrap().to_owned(),
        ]
        .concat()
    };
    form["elements"]
        .as_array()
        .unwrap()
        .iter()
        .map(place)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn elements_follow_whichever_side_changed_them() {
    for (why, now, then, edited, expected) in [
        (
            "added after its sibling",
            "А Н Б",
            "А Б",
            "А Р Б",
            "А Р Н Б",
        ),
        ("added first", "Н А", "А", "Р А", "Р Н А"),
        ("its sibling is gone", "А В", "А Б В", "А Б Р В", "А Р В"),
        ("its parent is gone", "А", "Г[ Б ] А", "Г[ Б Р ] А", "А Р"),
        ("removed by the extension", "А Б Н", "А Б", "Б", "Б Н"),
        (
            "the base added to a removed group",
            "Г[ А Н ] Б",
            "Г[ А ] Б",
            "Б",
            "Н Б",
        ),
        ("moved by the base", "Г[ А ] Б", "А Б", "А Б", "Г Г/А Б"),
        (
            "moved into a new group",
            "А Б Н",
            "А Б",
            "РГ[ Б ] А",
            "РГ РГ/Б А Н",
        ),
        ("reordered", "А Б В Н", "А Б В", "В А Б", "В А Б Н"),
        (
            "each put one group into the other",
            "Г[ Д[ ] ]",
            "Г[ ] Д[ ]",
            "Д[ Г[ ] ]",
            "Г Г/Д",
        ),
        ("names repeat", "А А", "А А", "А Р А", "А Р А"),
    ] {
        assert_eq!(tree(&merged(now, then, edited)), expected, "{why}");
    }
}

#[test]
fn only_the_properties_that_the_extension_changed_replace_the_bases() {
    let form = merged(
        "А:<Width>9</Width><ReadOnly>true</ReadOnly><DataPath>Новый</DataPath>",
        "А:<Width>5</Width><Height>2</Height>",
        "А:<Width>5</Width><Visible>false</Visible><DataPath>Старый</DataPath>",
    );
    assert_has(&form, json!({"changed_by": ["Р"], "notes": null}));
    assert_has(
        &form["elements"][0],
        json!({"path": "Новый", "visible": false, "properties": {"Width": 9, "ReadOnly": true, "Height": null}, "origin": "base", "changed_by": ["Р"]}),
    );
}

#[test]
fn a_name_that_both_added_stays_the_bases_and_is_noted() {
    let form = merged("А Б:<Width>1</Width>", "А", "А Б:<Width>2</Width>");
    assert_has(
        &form,
        json!({"elements": [{}, {"origin": "base"}], "notes": ["Р adds the element Б, but base has one of that name"]}),
    );
}

#[test]
fn extensions_apply_in_turn_and_their_handlers_join_the_bases() {
    let on_change = |call: &str, name: &str| {
        format!("<Events><Event+name='OnChange'{call}>{name}</Event></Events>")
    };
    let form = Project::new()
        .form(&items(&format!("А:{}", on_change("", "Базовый"))))
        .adopted_form(
            "Р1",
            &items("А"),
            &items(&format!(
                "А:{} Один",
                on_change("+callType='Before'", "Первый")
            )),
        )
        .adopted_form(
            "Р2",
            &items("А"),
            &items(&format!(
                "А:{} Два",
                on_change("+callType='Override'", "Второй")
            )),
        )
        .index()
        .form("ОбщаяФорма.Форма");
    assert_eq!(tree(&form), "А Два Один");
    let handlers = json!([{"procedure": "Базовый", "call_type": null}, {"call_type": "Before", "origin": "Р1"}, {"call_type": "Override", "origin": "Р2"}]);
    assert_has(&form["elements"][0]["handlers"], handlers);
}

#[test]
fn attributes_are_matched_by_name_whatever_their_ids() {
    let attribute = |name: &str, id: u32, named: &str| {
        format!(
            "<Attribute name='{name}' id='{id}'>{}</Attribute>",
            types(named)
        )
    };
    let base = format!(
        "{}<Attributes>{}{}</Attributes>",
        items("А"),
        attribute("Старый", 1, "xs:string"),
        attribute("Новый", 2, "xs:dateTime")
    );
    let edited = format!(
        "{}<Attributes>{}{}</Attributes>",
        items("А Б:<DataPath>1000001</DataPath> В:<DataPath>2</DataPath>"),
        attribute("Старый", 1_000_001, "xs:string"),
        attribute("Свой", 2, "xs:boolean")
    );
    let form = Project::new()
        .form(&base)
        .adopted_form("Р", &items("А"), &edited)
        .index()
        .form("ОбщаяФорма.Форма");
    assert_eq!(names(&form["attributes"]), "Старый Новый Свой");
    assert_has(
        &form["elements"],
        json!([{}, {"type": ["Строка"]}, {"type": ["Булево"]}]),
    );
}

#[test]
fn an_added_element_resolves_against_the_merged_object_and_names_its_own_file() {
    let demo = Indexed::demo();
    let form = demo.form("Документ.РеализацияТоваров.ФормаОбъекта");
    let expected = json!({"origin": "Лояльность", "type": ["СправочникСсылка.Лояльность_Карты"], "handlers": [{"call_type": "After", "source": {"line": 2}}]});
    assert_has(named(&form["elements"], "Лояльность_Карта"), expected);
    assert_has(
        named(&form["elements"], "ФормаЗаполнитьЦены"),
        json!({"command": "Form.Command.ЗаполнитьЦены", "origin": "Торговля"}),
    );
}

#[test]
fn a_path_that_edt_writes_for_each_language_is_read() {
    let project = Project::demo(onecarta_generator::Format::Edt);
    let segments = "<segments>ПутьКФайлу</segments>";
    project.edit(
        "base/src/DataProcessors/ЗагрузкаЦен/Forms/Форма/Form.form",
        segments,
        &format!("<paths>{segments}</paths><paths><segments>Path</segments></paths>"),
    );
    assert_has(
        named(
            &project.index().form("Обработка.ЗагрузкаЦен.Форма")["elements"],
            "ПутьКФайлу",
        ),
        json!({"path": "ПутьКФайлу", "type": ["Строка"]}),
    );
}
