//! `link`.

use onecarta_generator::Format;
use onecarta_query::link::address::{from_ref, to_ref};
use onecarta_query::link::link;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

const REF: &str = "8ca0000d8843cd1b11dc8d043d71007f";
const UUID: &str = "3d71007f-8d04-11dc-8ca0-000d8843cd1b";

fn ask(base: &Indexed, text: &str) -> Value {
    to_json(link(&base.snapshot, text, None))
}

fn urls(list: &Value) -> Vec<&str> {
    list.as_array()
        .into_iter()
        .flatten()
        .map(|link| link["url"].as_str().unwrap())
        .collect()
}

#[test]
fn a_name_gets_its_links() {
    let demo = Indexed::demo();
    for (name, expected) in [
        (
            "Catalog.Склады",
            &[
                "e1cib/list/Справочник.Склады",
                "e1cib/data/Справочник.Склады",
                "e1cib/command/Справочник.Склады.Создать",
            ][..],
        ),
        (
            "РегистрНакопления.Продажи",
            &["e1cib/list/РегистрНакопления.Продажи"],
        ),
        ("Отчет.ОстаткиТоваров", &["e1cib/app/Отчет.ОстаткиТоваров"]),
        (
            "Справочник.Контрагенты.ФормаСписка",
            &[
                "e1cib/app/Справочник.Контрагенты.Форма.ФормаСписка",
                "e1cib/list/Справочник.Контрагенты",
            ],
        ),
        (
            "ОткрытьНастройки",
            &["e1cib/command/ОбщаяКоманда.ОткрытьНастройки"],
        ),
        (
            "Перечисление.СтавкиНДС.НДС20",
            &["e1cib/list/Перечисление.СтавкиНДС?name=НДС20"],
        ),
        ("Документ.РеализацияТоваров.Печать", &[]),
    ] {
        assert_eq!(urls(&ask(&demo, name)["links"]), expected, "{name}");
    }
    assert_eq!(
        to_json(link(&demo.snapshot, "Склады", Some(UUID)))["links"][1]["url"],
        format!("e1cib/data/Справочник.Склады?ref={REF}")
    );
}

#[test]
fn routes_follow_the_sections_and_their_interface_files() {
    let hidden = r#"<CommandInterface><CommandsVisibility>
        <Command name="Catalog.Номенклатура.StandardCommand.OpenList"><Visibility><xr:Common>false</xr:Common></Visibility></Command>
        <Command name="Catalog.Номенклатура.StandardCommand.Create"><Visibility><xr:Common>true</xr:Common></Visibility></Command>
        </CommandsVisibility><CommandsPlacement>
        <Command name="Catalog.Номенклатура.StandardCommand.OpenList"><CommandGroup>NavigationPanelSeeAlso</CommandGroup></Command>
        </CommandsPlacement></CommandInterface>"#;
    let project = Project::demo(Format::Designer);
    project.write("base/Subsystems/Склад/Ext/CommandInterface.xml", hidden);
    let base = project.index();
    assert_has(
        &ask(&base, "Справочник.Номенклатура")["routes"],
        json!([
            {"sections": ["Продажи"], "title": "Товары и услуги", "group": "NavigationPanelOrdinary", "visible": {"common": true}},
            {"sections": ["Склад"], "group": "NavigationPanelSeeAlso", "visible": {"common": false}},
            {"url": "e1cib/navigationpoint/Склад/Справочник.Номенклатура.Команда.Создать"},
        ]),
    );
    assert_has(
        &ask(&base, "Обработка.ЗагрузкаЦен")["routes"],
        json!([{"sections": ["Продажи", "Цены"], "group": "ActionsPanelTools"}]),
    );
    base.project.edit(
        "base/Subsystems/Продажи.xml",
        "<IncludeInCommandInterface>true",
        "<IncludeInCommandInterface>false",
    );
    assert_eq!(
        ask(&base.project.index(), "Обработка.ЗагрузкаЦен")["routes"],
        json!([])
    );
}

#[test]
fn a_link_says_what_it_opens() {
    let demo = Indexed::demo();
    let partner = json!({"target": "Справочник.Контрагенты", "form": "Справочник.Контрагенты.Форма.ФормаЭлемента", "uuid": UUID});
    assert_has(
        &ask(&demo, &format!("e1cib/data/Catalog.контрагенты?ref={REF}")),
        partner,
    );
    for (text, expected) in [
        (
            "e1cib/list/Справочник.Склады",
            json!({"form": "Справочник.Склады.ФормаСписка", "generated": true}),
        ),
        (
            "https://example.org/trade/#e1cib/app/Обработка.ЗагрузкаЦен",
            json!({"base": "https://example.org/trade", "form": "Обработка.ЗагрузкаЦен.Форма.Форма"}),
        ),
        (
            "e1c://filev/C/База#e1cib/app/ОбщаяФорма.Настройки",
            json!({"base": "e1c://filev/C/База", "url": "e1cib/app/ОбщаяФорма.Настройки"}),
        ),
        (
            "e1cib/command/Документ.РеализацияТоваров.Create",
            json!({"kind": "create", "form": "Документ.РеализацияТоваров.Форма.ФормаДокумента"}),
        ),
        (
            "e1cib/data/РегистрСведений.ЦеныНоменклатуры?Период=1",
            json!({"form": "РегистрСведений.ЦеныНоменклатуры.Форма.ФормаЗаписи"}),
        ),
        (
            "e1cib/navigationpoint/Продажи/Документ.РеализацияТоваров.Команда.ОткрытьСписок",
            json!({"section": "Подсистема.Продажи", "kind": "list"}),
        ),
        (
            "e1cib/navigationpoint/startpage",
            json!({"kind": "platform", "target": null}),
        ),
    ] {
        assert_has(&ask(&demo, text), expected);
    }
}

#[test]
fn a_wrong_link_gets_links_that_work() {
    let demo = Indexed::demo();
    for (text, code, meant) in [
        (
            &*format!("e1cib/data/Справочник.Склад?ref={REF}"),
            "not_found",
            &*format!("e1cib/data/Справочник.Склады?ref={REF}"),
        ),
        (
            &format!("e1cib/data/Справочник.Склады?ref={UUID}"),
            "invalid_link",
            &format!("e1cib/data/Справочник.Склады?ref={REF}"),
        ),
        (
            "e1cib/list/Справочники.Склады",
            "invalid_link",
            "e1cib/list/Справочник.Склады",
        ),
        (
            "e1cib/list/Отчет.ОстаткиТоваров",
            "invalid_link",
            "e1cib/app/Отчет.ОстаткиТоваров",
        ),
        (
            "e1cib/lst/Справочник.Склады",
            "invalid_link",
            "e1cib/list/Справочник.Склады",
        ),
        (
            "eicib/list/Справочник.Склады",
            "invalid_link",
            "e1cib/list/Справочник.Склады",
        ),
        (
            "e1cib/command/Справочник.Склад.Создать",
            "not_found",
            "e1cib/command/Справочник.Склады.Создать",
        ),
        (
            "e1cib/navigationpoint/Продажа",
            "not_found",
            "e1cib/navigationpoint/Продажи",
        ),
        (
            "e1cib/list/Перечисление.СтавкиНДС?name=НДС2",
            "not_found",
            "e1cib/list/Перечисление.СтавкиНДС?name=НДС20",
        ),
    ] {
        let error = &ask(&demo, text)["error"];
        assert_eq!(
            (&error["code"], &error["suggestions"][0]),
            (&json!(code), &json!(meant)),
            "{text}"
        );
        assert!(ask(&demo, meant)["target"].is_string(), "{meant}");
    }
    assert_eq!(
        ask(
            &demo,
            "e1cib/command/Документ.РеализацияТоваров.Команда.Печать"
        )["error"]["code"],
        "invalid_link"
    );
}

#[test]
fn every_link_that_is_given_opens_however_it_is_encoded_and_junk_gets_an_error() {
    let mut demo = Indexed::demo();
    let answers: Vec<Value> = demo
        .export()
        .iter()
        .map(|record| ask(&demo, record["name"].as_str().unwrap()))
        .collect();
    let given: Vec<String> = answers
        .iter()
        .flat_map(|answer| [urls(&answer["links"]), urls(&answer["routes"])].concat())
        .map(str::to_owned)
        .collect();
    assert!(given.len() > 50);
    let base = prop::sample::select(vec![
        "",
        "e1c://server/host:1541/base#",
        "http://localhost/base/",
    ]);
    proptest!(seeded(400), |(url in prop::sample::select(given), base in base, is_encoded: bool, bits: u128, junk in "[%/?&=#.0-9a-fё]{0,12}", cut in 0..60usize)| {
        let byte = |byte: u8| if byte.is_ascii() { char::from(byte).to_string() } else { format!("%{byte:02X}") };
        let written = if is_encoded { url.bytes().map(byte).collect() } else { url.clone() };
        prop_assert_eq!(&ask(&demo, &format!("{base}{written}"))["url"], &url);
        let damaged = ask(&demo, &format!("{}{junk}", &url[..url.floor_char_boundary(6 + cut)]));
        prop_assert!(damaged["url"].is_string() || ["not_found", "invalid_link"].contains(&damaged["error"]["code"].as_str().unwrap()), "{damaged}");
        prop_assert_eq!(to_ref(from_ref(&format!("{bits:032x}")).unwrap()), format!("{bits:032x}"));
    });
}
