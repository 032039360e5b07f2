//! The summaries that a review of an extension starts from.

use onecarta_generator::Format;
use onecarta_indexer::Silent;
use onecarta_query::check::{CheckOptions, Severity, check_only};
use onecarta_query::diff::extension;
use onecarta_query::memory::Notebook;
use serde_json::{Value, json};

use crate::support::*;

fn summary(base: &Indexed, name: &str) -> Value {
    to_json(extension(&base.snapshot, name))["summary"].clone()
}

fn with_module(project: Project, dump: &'static str, text: &str) -> Project {
    let belonging = if dump == "base" { "" } else { ADOPTED };
    project
        .object_in(
            dump,
            "CommonModule.М",
            &format!("{belonging}<Server>true</Server>"),
            "",
        )
        .with_file(&format!("{dump}/CommonModules/М/Ext/Module.bsl"), text)
}

#[test]
fn an_extension_is_summed_up_with_the_riskiest_first() {
    for format in [Format::Designer, Format::Edt] {
        assert_has(
            &summary(&Project::demo(format).index(), "Лояльность"),
            json!([
                {
                    "risk": "changed", "name": "ОбщийМодуль.Ценообразование.СуммаСтроки",
                    "inserted": ["Возврат Цел(Сумма);"], "deleted": ["Возврат Окр(Сумма, 2);"],
                },
                {"risk": "wrapped", "by": "Лояльность_ОбработкаПроведения", "details": ["after"]},
                {"risk": "data", "name": "ОпределяемыйТип.Плательщик", "details": ["~ Type"]},
                {"risk": "data", "details": ["+ Лояльность_Баллы"]},
                {"risk": "data", "details": ["+ Лояльность_Карта", "+ Товары.Лояльность_Скидка"]},
                {"risk": "data", "name": "Справочник.Лояльность_Карты", "details": ["new"]},
                {"risk": "form", "details": ["1 added"]},
                {"risk": "other", "name": "Подсистема.Продажи"},
            ]),
        );
    }
}

#[test]
fn a_replaced_method_tells_whether_it_calls_the_original_and_who_else_touches_it() {
    let mut project = with_module(
        Project::new(),
        "base",
        "Процедура А()\nКонецПроцедуры\nПроцедура Б()\nКонецПроцедуры",
    );
    project = with_module(
        project,
        "Р1",
        "&Вместо(\"А\")\nПроцедура Р1_А()\n// ПродолжитьВызов();\nКонецПроцедуры\n\
         &Around(\"Б\")\nProcedure Р1_Б()\nProceedWithCall();\nEndProcedure",
    );
    project = with_module(
        project,
        "Р2",
        "&Перед(\"б\")\nПроцедура Р2_Б()\nКонецПроцедуры",
    );
    let base = project.index();
    assert_has(
        &summary(&base, "Р1"),
        json!([
            {"risk": "replaced", "name": "ОбщийМодуль.М.А", "details": ["never calls the original"]},
            {"risk": "replaced", "name": "ОбщийМодуль.М.Б", "details": ["calls the original"]},
            {"risk": "shared", "name": "ОбщийМодуль.М.Б", "by": "Р2", "details": ["wrapped", "before"]},
        ]),
    );
    assert_has(
        &summary(&base, "Р2"),
        json!([{"risk": "shared", "by": "Р1"}, {"risk": "wrapped"}]),
    );
}

#[test]
fn a_handler_that_takes_the_place_of_the_bases_is_a_replacement() {
    let overriding =
        items("А:<Events><Event+name='OnChange'+callType='Override'>П</Event></Events>");
    let base = Project::new()
        .form(&items("А"))
        .adopted_form("Р", &items("А"), &overriding)
        .index();
    assert_has(
        &summary(&base, "Р"),
        json!([{"risk": "replaced", "name": "ОбщаяФорма.Форма.А.OnChange", "by": "П"}]),
    );
}

#[test]
fn adopting_what_the_base_lacks_adds_no_standard_attributes() {
    let table = member("TabularSection", "Т", ADOPTED, "");
    let base = Project::new()
        .object("Catalog.С", "", "")
        .object_in("Р", "Document.Чужой", ADOPTED, &table)
        .index();
    assert_has(
        &to_json(extension(&base.snapshot, "Р")),
        json!({"summary": null, "changes": [{"change": "adopted"}, {"change": "adopted"}]}),
    );
}

#[test]
fn findings_are_counted_by_layer_rule_and_cause_and_can_be_narrowed() {
    let mut project = with_module(
        Project::new(),
        "base",
        "Процедура А() Экспорт\nМ.Нет();\nКонецПроцедуры",
    );
    project = with_module(
        project,
        "Р",
        "Процедура Р_Б()\nМ.Первая();\nМ.Первая();\nМ.Вторая();\nКонецПроцедуры",
    );
    let base = project.index_with_code();
    let notes = Notebook::at(base.project.path("../notes")).read();
    let ask = |layer, severity| {
        let options = CheckOptions {
            layer,
            severity,
            ..CheckOptions::default()
        };
        to_json(check_only(&base.snapshot, &notes, options, &Silent))
    };
    let own = json!({"origin": "Р", "severity": "error", "findings": 3, "causes": 2});
    assert_has(
        &ask(None, None)["summary"],
        json!([{"origin": "base", "findings": 1}, own]),
    );
    assert_has(
        &ask(Some("Р"), Some(Severity::Error)),
        json!({"errors": 3, "summary": [own]}),
    );
    assert_has(
        &ask(None, Some(Severity::Warning)),
        json!({"errors": 0, "summary": null, "findings": []}),
    );
}
