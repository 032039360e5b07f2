//! Pages are small, and together they are the whole answer.

use onecarta_query::paging::{PAGE_BYTES, Paged};
use onecarta_query::{Answer, Code, form, show, usages};
use serde_json::{Value, json};

use crate::support::*;

fn pages<T: Paged + Clone>(answer: Answer<T>) -> Vec<Value> {
    let mut pages = Vec::new();
    let mut next = Some(0);
    while let Some(offset) = next {
        let page = answer.clone().page(offset).unwrap();
        next = page.page.as_ref().and_then(|position| position.next_offset);
        assert!(json!(page).to_string().len() < PAGE_BYTES + 2500);
        pages.push(json!(page));
    }
    pages
}

fn joined(pages: &[Value], list: impl Fn(&Value) -> &Value) -> Value {
    pages
        .iter()
        .flat_map(|page| list(page).as_array().cloned().unwrap_or_default())
        .collect()
}

#[test]
fn a_short_answer_is_untouched() {
    let answer = show::show(&Indexed::demo().snapshot, "Справочник.Склады").unwrap();
    assert_eq!(pages(answer.clone()), [json!(answer)]);
    assert_eq!(answer.page(1000).unwrap_err().code, Code::InvalidArgument);
}

#[test]
fn lists_tables_and_texts_are_split_with_nothing_lost_or_repeated() {
    let fields = |count: usize| {
        (0..count)
            .map(|at| field("Attribute", &format!("Поле{at}"), "xs:boolean"))
            .collect::<String>()
    };
    let base = Project::new()
        .object("Language.Р", "<LanguageCode>ru</LanguageCode>", "")
        .object(
            "Catalog.С",
            "",
            &(fields(150) + &member("TabularSection", "Т", "", &fields(200))),
        )
        .with_file("base/Catalogs/С/Ext/Help/ru.html", &"слово ".repeat(5000))
        .form(&items(&"Элемент ".repeat(300)))
        .index();
    let whole = base.show("Справочник.С");
    let paged = pages(show::show(&base.snapshot, "Справочник.С").unwrap());
    assert_eq!(joined(&paged, |page| &page["fields"]), whole["fields"]);
    assert_eq!(
        joined(&paged, |page| &page["tables"][0]["fields"]),
        whole["tables"][0]["fields"]
    );
    assert_eq!(
        paged
            .iter()
            .filter_map(|page| page["help"].as_str())
            .collect::<String>(),
        whole["help"]
    );
    assert!(
        paged[0]["page"]["message"]
            .as_str()
            .unwrap()
            .contains(&format!("offset: {}", paged[1]["page"]["offset"]))
    );
    let paged = pages(form::form(&base.snapshot, "ОбщаяФорма.Форма", Default::default()).unwrap());
    assert_eq!(
        joined(&paged, |page| &page["elements"]),
        base.form("ОбщаяФорма.Форма")["elements"]
    );
}

#[test]
fn a_long_list_of_types_is_shortened_except_where_it_is_the_subject() {
    let many: String = (0..600)
        .map(|at| format!("cfg:CatalogRef.Справочник{at} "))
        .collect();
    let base = Project::new()
        .object("Document.Д", "", &field("Attribute", "Р", &many))
        .index();
    let owner = pages(show::show(&base.snapshot, "Документ.Д").unwrap());
    assert_eq!(named(&owner[0]["fields"], "Р")["more_types"], 592);
    assert_eq!(
        joined(
            &pages(show::show(&base.snapshot, "Документ.Д.Р").unwrap()),
            |page| &page["type"]
        ),
        base.show("Документ.Д.Р")["type"]
    );
}

#[test]
fn usages_have_one_count_on_every_page() {
    let fields: String = (0..40)
        .map(|at| field("Attribute", &format!("Поле{at}"), "cfg:CatalogRef.С"))
        .collect();
    let mut project = Project::new().object("Catalog.С", "", "");
    for at in 0..30 {
        project = project.object(&format!("Document.Д{at}"), "", &fields);
    }
    let whole = usages::usages(&project.index().snapshot, "Справочник.С").unwrap();
    let paged = pages(whole.clone());
    assert!(paged.len() > 1);
    for page in &paged {
        assert_has(page, json!({"total": 30, "page": {"total": 30}}));
    }
    assert_eq!(
        joined(&paged, |page| &page["usages"]),
        json!(whole)["usages"]
    );
}
