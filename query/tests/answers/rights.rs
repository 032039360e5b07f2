//! `rights`.

use onecarta_generator::Format;
use onecarta_query::rights::{RightsOptions, rights};
use serde_json::{Value, json};

use crate::support::*;

const SALE: &str = "Документ.РеализацияТоваров";

fn ask(base: &Indexed, name: &str, right: Option<&str>) -> Value {
    to_json(rights(
        &base.snapshot,
        name,
        RightsOptions { right, role: None },
    ))
}

fn roles(answer: &Value) -> String {
    let grants = answer["rights"].as_array().unwrap().iter();
    let names: Vec<&str> = grants
        .map(|grant| grant["role"].as_str().unwrap())
        .collect();
    names.join(" ").replace("Роль.", "")
}

/// `entries` are such as `Catalog.С +Read -View`.
fn with_role(project: Project, name: &str, defaults: &str, entries: &[&str]) -> Project {
    let mut text = String::new();
    for flag in ["setForNewObjects", "setForAttributesByDefault"] {
        text += &format!("<{flag}>{}</{flag}>", defaults.contains(flag));
    }
    for entry in entries {
        let mut words = entry.split(' ');
        text += &format!("<object><name>{}</name>", words.next().unwrap());
        for word in words {
            let (sign, right) = word.split_at(1);
            text += &format!(
                "<right><name>{right}</name><value>{}</value></right>",
                sign == "+"
            );
        }
        text += "</object>";
    }
    project.object(&format!("Role.{name}"), "", "").with_file(
        &format!("base/Roles/{name}/Ext/Rights.xml"),
        &format!("<Rights>{text}</Rights>"),
    )
}

#[test]
fn who_may_post_counts_the_roles_that_grant_by_default() {
    for format in [Format::Designer, Format::Edt] {
        let demo = Project::demo(format).index();
        assert_has(
            &ask(&demo, SALE, Some("проведение")),
            json!({"right": "Posting", "total": 2, "rights": [
                {"role": "Роль.ПолныеПрава", "granted": ["Posting"], "by_default": true},
                {"role": "Роль.Менеджер", "granted": ["Posting"], "by_default": null},
            ]}),
        );
        assert_eq!(roles(&ask(&demo, SALE, Some("InteractiveDelete"))), "");
        assert_eq!(roles(&ask(&demo, "Справочник.Склады", None)), "ПолныеПрава");
    }
}

#[test]
fn a_row_condition_comes_with_its_text() {
    let demo = Indexed::demo();
    let options = RightsOptions {
        right: None,
        role: Some("менеджер"),
    };
    let restricted = json!({
        "restricted": ["Read"],
        "conditions": [{"rights": ["Read"], "text": "ГДЕ НЕ ПометкаУдаления И Дата >= &НачалоУчета"}],
    });
    assert_has(
        &to_json(rights(&demo.snapshot, SALE, options))["rights"],
        json!([restricted]),
    );
    assert_has(
        named(&ask(&demo, "Роль.Менеджер", None)["rights"], SALE),
        restricted,
    );
}

#[test]
fn a_role_lists_where_it_has_a_right() {
    let demo = Indexed::demo();
    assert_eq!(
        names(&ask(&demo, "Роль.Менеджер", Some("Update"))["rights"]),
        format!("Справочник.Контрагенты {SALE}")
    );
    assert_eq!(
        names(&ask(&demo, "Роль.ПолныеПрава", Some("Posting"))["rights"]),
        format!("Документ.ПоступлениеТоваров {SALE}")
    );
}

#[test]
fn a_field_follows_the_default_for_attributes_and_its_own_entry() {
    let fields =
        field("Attribute", "Оклад", "xs:decimal") + &field("Attribute", "Отдел", "xs:string");
    let mut project = Project::new().object("Catalog.С", "", &fields);
    let whole = "Catalog.С +Read +View +Edit";
    let by_default = "setForAttributesByDefault";
    project = with_role(project, "Кадровик", by_default, &[whole]);
    project = with_role(
        project,
        "Вахтер",
        by_default,
        &[whole, "Catalog.С.Attribute.Оклад -View -Edit"],
    );
    project = with_role(
        project,
        "Кассир",
        "",
        &[whole, "Catalog.С.Attribute.Оклад +View"],
    );
    project = with_role(project, "Гость", by_default, &[]);
    let base = project.index();
    assert_eq!(
        roles(&ask(&base, "Справочник.С.Оклад", Some("View"))),
        "Кадровик Кассир"
    );
    assert_eq!(
        roles(&ask(&base, "Справочник.С.Оклад", Some("Edit"))),
        "Кадровик"
    );
    assert_eq!(
        roles(&ask(&base, "Справочник.С.Отдел", Some("View"))),
        "Кадровик Вахтер"
    );
}

#[test]
fn both_sides_of_an_accounting_entry_have_the_rights_of_its_one_account() {
    let project = Project::new().object("ChartOfAccounts.П", "", "").object(
        "AccountingRegister.Р",
        "<ChartOfAccounts>ChartOfAccounts.П</ChartOfAccounts><Correspondence>true</Correspondence>",
        "",
    );
    let entries = [
        "AccountingRegister.Р +View +Edit",
        "AccountingRegister.Р.StandardAttribute.Account -Edit",
    ];
    let base = with_role(project, "Бухгалтер", "setForAttributesByDefault", &entries).index();
    for field in ["СчетДт", "СчетКт"] {
        assert_has(
            &ask(&base, &format!("РегистрБухгалтерии.Р.{field}"), None)["rights"],
            json!([{"granted": ["View"], "denied": ["Edit"]}]),
        );
    }
}

#[test]
fn a_right_that_the_thing_cannot_have_is_refused() {
    let demo = Indexed::demo();
    assert_eq!(
        ask(&demo, SALE, Some("Postng"))["error"]["suggestions"][0],
        "Posting"
    );
    for (name, right) in [
        ("Справочник.Склады", Some("Posting")),
        ("ОбщийМодуль.Ценообразование", None),
        ("Перечисление.СтавкиНДС.Ссылка", None),
    ] {
        assert_eq!(ask(&demo, name, right)["error"]["code"], "invalid_argument");
    }
}

#[test]
fn a_role_that_cannot_be_read_is_named() {
    let project = Project::demo(Format::Designer);
    project.write("base/Roles/Менеджер/Ext/Rights.xml", "<Rights><object>");
    let answer = ask(&project.index(), SALE, Some("Posting"));
    assert_eq!(roles(&answer), "ПолныеПрава");
    assert!(
        answer["notes"][0]
            .as_str()
            .unwrap()
            .ends_with("Роль.Менеджер")
    );
}
