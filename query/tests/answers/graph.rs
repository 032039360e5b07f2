//! `graph`.

use onecarta_generator::{Format, random};
use onecarta_query::graph::{GraphOptions, graph};
use onecarta_query::picture::{PictureFormat, graph_picture};
use onecarta_query::query::query;
use serde_json::{Value, json};

use crate::support::*;

fn around(base: &Indexed, name: &str, depth: u32, hows: &[&str]) -> Value {
    let options = GraphOptions {
        to: None,
        depth: Some(depth),
        hows: &owned(hows),
    };
    to_json(graph(&base.snapshot, name, options))
}

fn path(base: &Indexed, from: &str, to: &str) -> Value {
    let options = GraphOptions {
        to: Some(to),
        ..GraphOptions::default()
    };
    to_json(graph(&base.snapshot, from, options))
}

#[test]
fn links_lead_both_ways_and_can_be_chosen() {
    let demo = Indexed::demo();
    assert_has(
        &around(&demo, "Справочник.Договоры", 1, &[])["links"],
        json!([
            {"to": "Справочник.Контрагенты", "how": "owner", "depth": 1},
            {"from": "Документ.ПоступлениеТоваров", "how": "type", "via": ["Договор"], "depth": -1},
            {"from": "Документ.РеализацияТоваров"},
        ]),
    );
    assert_has(
        &around(
            &demo,
            "Документ.РеализацияТоваров",
            1,
            &["movements", "based_on"],
        )["links"],
        json!([
            {"to": "РегистрНакопления.ТоварыНаСкладах", "how": "register_records"},
            {"to": "РегистрНакопления.Продажи"},
            {"to": "Документ.ПоступлениеТоваров", "how": "based_on"},
        ]),
    );
    let deeper = around(&demo, "РегистрНакопления.ТоварыНаСкладах", 2, &["type"]);
    let links = deeper["links"].as_array().unwrap();
    let unit = links
        .iter()
        .find(|link| link["to"] == "Справочник.ЕдиницыИзмерения");
    assert_eq!(unit.unwrap()["depth"], 2);
    for wrong in [
        around(&demo, "Справочник.Склады", 0, &[]),
        around(&demo, "Справочник.Склады", 1, &["cousin"]),
    ] {
        assert_eq!(wrong["error"]["code"], "invalid_argument");
    }
}

#[test]
fn a_path_through_a_table_comes_with_its_joins() {
    let answer = path(
        &Indexed::demo(),
        "Документ.РеализацияТоваров",
        "Справочник.ЕдиницыИзмерения",
    );
    assert_has(
        &answer["links"],
        json!([{"via": ["Товары.Номенклатура"]}, {"via": ["ЕдиницаИзмерения"]}]),
    );
    let text = answer["query"].as_str().unwrap();
    for part in ["Документ.РеализацияТоваров.Товары КАК", ".ЕдиницаИзмерения"]
    {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn every_join_is_a_sound_query() {
    let generated = Project::new();
    random::write(40, 5, Format::Designer, &generated.path("base")).unwrap();
    for base in [Indexed::demo(), generated.index()] {
        let mut names = Vec::new();
        for listing in base.snapshot.listings().unwrap() {
            if ["Catalog", "Document", "Enum", "Register"]
                .iter()
                .any(|kind| listing.kind_tag.ends_with(kind))
            {
                names.push(format!("{}.{}", listing.kind_tag, listing.name));
            }
        }
        let mut checked = 0;
        for from in &names {
            for to in names.iter().filter(|to| *to != from) {
                if let Some(text) = path(&base, from, to)["query"].as_str() {
                    assert_eq!(
                        to_json(query(&base.snapshot, text))["problems"],
                        json!([]),
                        "{text}"
                    );
                    checked += 1;
                }
            }
        }
        assert!(checked > 50, "{checked}");
    }
}

#[test]
fn what_is_only_based_on_another_has_a_path_but_no_query() {
    let base = Project::new()
        .object("Document.Заказ", "", "")
        .object(
            "Document.Счет",
            &references("BasedOn", "Document.Заказ"),
            "",
        )
        .object("Catalog.Остров", "", "")
        .index();
    assert_has(
        &path(&base, "Документ.Заказ", "Документ.Счет"),
        json!({"links": [{"from": "Документ.Счет", "how": "based_on"}], "query": null}),
    );
    assert_has(
        &path(&base, "Документ.Заказ", "Справочник.Остров"),
        json!({"total": 0, "links": []}),
    );
    assert_eq!(
        path(&base, "Документ.Заказ", "Document.Заказ")["error"]["code"],
        "invalid_argument"
    );
}

#[test]
fn a_picture_has_every_object_and_link() {
    let demo = Indexed::demo();
    let answer = graph(
        &demo.snapshot,
        "Справочник.Договоры",
        GraphOptions::default(),
    )
    .unwrap();
    let mermaid = answer.result.to_mermaid();
    for line in [
        r#"n1["Справочник.Контрагенты"]"#,
        r#"n0 -->|"owner"| n1"#,
        r#"n3 -->|"Договор"| n0"#,
    ] {
        assert!(mermaid.contains(line), "{mermaid}");
    }
    let svg =
        String::from_utf8(graph_picture(&answer.result, PictureFormat::Svg).unwrap()).unwrap();
    for text in ["Контрагенты<", "РеализацияТоваров<", ">owner<"] {
        assert!(svg.contains(text), "{svg}");
    }
    assert!(
        graph_picture(&answer.result, PictureFormat::Png)
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}
