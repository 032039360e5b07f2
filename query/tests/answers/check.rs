//! Each rule of `check` fires, and a sound configuration passes.

use onecarta_generator::{Format, random};
use onecarta_indexer::Silent;
use onecarta_query::check::check;
use serde_json::{Value, json};

use crate::support::*;

const SALE_FORM: &str = "base/Documents/РеализацияТоваров/Forms/ФормаДокумента/Ext/Form.xml";
const PRICING: &str = "base/CommonModules/Ценообразование/Ext/Module.bsl";

fn findings(base: &Indexed) -> Value {
    to_json(check(&base.snapshot, &[], &Silent))["findings"].clone()
}

fn after_edit(file: &str, from: &str, to: &str) -> Value {
    let project = Project::demo(Format::Designer);
    project.edit(file, from, to);
    findings(&project.index_with_code())
}

fn only(rule: &str, mut findings: Value) -> Value {
    findings
        .as_array_mut()
        .unwrap()
        .retain(|finding| finding["rule"] == rule);
    findings
}

fn error(rule: &str) -> Value {
    json!([{"rule": rule, "severity": "error"}])
}

#[test]
fn sound_configurations_have_no_findings() {
    for format in [Format::Designer, Format::Edt] {
        assert_eq!(
            findings(&Project::demo(format).index_with_code()),
            json!([])
        );
    }
    let project = Project::new();
    random::write(60, 3, Format::Designer, &project.path("base")).unwrap();
    assert_eq!(findings(&project.index_with_code()), json!([]));
}

#[test]
fn broken_paths_commands_queries_and_references_are_errors() {
    assert_has(
        &after_edit(SALE_FORM, "Объект.Комментарий", "Объект.Нет"),
        error("unresolved-path"),
    );
    assert_has(
        &after_edit(SALE_FORM, "Form.Command.ЗаполнитьЦены", "Form.Command.Нет"),
        error("unresolved-command"),
    );
    assert_has(
        &after_edit(
            "base/Catalogs/Номенклатура/Forms/ФормаСписка/Ext/Form.xml",
            "Справочник.Номенклатура",
            "Справочник.Нет",
        ),
        error("list-query"),
    );
    let supplied = after_edit(
        "base/Catalogs/Номенклатура/Forms/ФормаСписка/Ext/Form.xml",
        "Справочник.Номенклатура",
        "ВТТовары",
    );
    assert_has(
        &supplied,
        json!([{"rule": "list-query", "severity": "warning"}]),
    );
    let schema = "Reports/ОстаткиТоваров/Templates/ОсновнаяСхемаКомпоновкиДанных/Ext/Template.xml";
    let project = Project::demo(Format::Designer);
    project.edit(
        &format!("base/{schema}"),
        "РегистрНакопления.ТоварыНаСкладах",
        "РегистрНакопления.Нет",
    );
    let line = std::fs::read_to_string(project.path("base").join(schema))
        .unwrap()
        .lines()
        .position(|line| line.contains(".Нет"))
        .unwrap()
        + 1;
    assert_has(
        &findings(&project.index()),
        json!([{"rule": "schema-query", "file": schema, "line": line}]),
    );
    assert_has(
        &after_edit("base/Subsystems/Склад.xml", "Catalog.Склады", "Catalog.Нет"),
        error("dangling-reference"),
    );
    assert_has(
        &after_edit(
            "extension/Roles/Лояльность_Карты/Ext/Rights.xml",
            "Catalog.Лояльность_Карты",
            "Catalog.Склады.Attribute.Нет",
        ),
        error("dangling-reference"),
    );
    let typed = Project::new()
        .object(
            "Catalog.С",
            "",
            &field("Attribute", "Р", "cfg:CatalogRef.Нет"),
        )
        .index();
    assert_has(
        &findings(&typed),
        json!([{"rule": "dangling-reference", "name": "Справочник.С.Реквизит.Р"}]),
    );
    assert_has(
        &after_edit(SALE_FORM, "</Form>", ""),
        error("source-problem"),
    );
}

#[test]
fn a_handler_is_missing_only_from_a_module_that_was_read() {
    let module = "base/Documents/РеализацияТоваров/Forms/ФормаДокумента/Ext/Form/Module.bsl";
    assert_has(
        &after_edit(module, "ПриСозданииНаСервере", "Другая"),
        error("missing-handler"),
    );
    let project = Project::demo(Format::Designer);
    std::fs::remove_file(project.path(module)).unwrap();
    std::fs::remove_file(project.path(PRICING)).unwrap();
    let report = to_json(check(&project.index_with_code().snapshot, &[], &Silent));
    let note = "a module's file is absent or unread, so the handlers or interceptors of \
                ОбщийМодуль.Ценообразование and 1 more were not checked";
    assert_eq!(
        (&report["findings"], &report["notes"]),
        (&json!([]), &json!([note]))
    );
    let job = || {
        Project::new().object("CommonModule.М", "", "").object(
            "ScheduledJob.З",
            "<MethodName>CommonModule.М.Нет</MethodName>",
            "",
        )
    };
    assert_has(
        &findings(
            &job()
                .with_file("base/CommonModules/М/Ext/Module.bsl", "")
                .index_with_code(),
        ),
        error("missing-handler"),
    );
    assert_eq!(
        findings(
            &job()
                .with_file("base/CommonModules/М/Ext/Module.bsl", "")
                .index()
        ),
        json!([])
    );
}

#[test]
fn a_subscription_s_handler_must_be_exported() {
    let with_handler = |export: &str| {
        let project = Project::new()
            .object("CommonModule.М", "", "")
            .object(
                "EventSubscription.П",
                "<Event>OnWrite</Event><Handler>CommonModule.М.Метод</Handler>",
                "",
            )
            .with_file(
                "base/CommonModules/М/Ext/Module.bsl",
                &format!("Процедура Метод(Источник, Отказ) {export}\nКонецПроцедуры"),
            );
        findings(&project.index_with_code())
    };
    assert_has(&with_handler(""), error("missing-handler"));
    assert_eq!(with_handler("export"), json!([]));
}

#[test]
fn an_application_s_events_need_no_handler_in_the_base() {
    let intercepting = |method: &str| {
        let module = format!("&После(\"{method}\")\nПроцедура Р_Метод()\nКонецПроцедуры");
        let project = Project::new()
            .object("Catalog.С", "", "")
            .object_in("Р", "Catalog.С", ADOPTED, "")
            .with_file("base/Ext/ManagedApplicationModule.bsl", "")
            .with_file("Р/Ext/ManagedApplicationModule.bsl", &module);
        findings(&project.index_with_code())
    };
    for event in [
        "ОбработкаОтображенияОшибки",
        "errordisplayprocessing",
        "ПриИзмененииПараметровЭкрана",
    ] {
        assert_eq!(intercepting(event), json!([]));
    }
    assert_has(&intercepting("Нет"), json!([{"rule": "adopted-missing"}]));
}

#[test]
fn what_an_extension_adopts_must_still_be_in_the_base() {
    assert_has(
        &findings(
            &Project::new()
                .object("Catalog.С", "", "")
                .object_in("Р", "Catalog.Нет", ADOPTED, "")
                .index(),
        ),
        error("adopted-missing"),
    );
    assert_has(
        &after_edit(PRICING, "Функция СуммаСтроки", "Функция Итог"),
        json!([{"rule": "code-method"}, {"rule": "adopted-missing", "severity": "error", "origin": "Лояльность"}]),
    );
    // An event needs no handler in the base.
    assert_eq!(
        after_edit(
            "base/Documents/РеализацияТоваров/Ext/ObjectModule.bsl",
            "ОбработкаПроведения",
            "Другая"
        ),
        json!([])
    );
    let form = Project::new()
        .form(&items("А"))
        .adopted_form("Р", &items("А Б В"), &items("А Б:<Width>1</Width> В"))
        .index();
    assert_has(
        &findings(&form),
        json!([{"rule": "adopted-missing", "severity": "warning", "message": "Р adopts the element Б, which the form no longer has"}]),
    );
}

#[test]
fn controlled_properties_and_types_must_match_the_base() {
    let with_stub = |properties: &str, named: &str| {
        let base = Project::new().object(
            "Catalog.С",
            "<CodeLength>9</CodeLength>",
            &field("Attribute", "Р", "xs:boolean cfg:CatalogRef.С"),
        );
        findings(
            &base
                .object_in(
                    "Р",
                    "Catalog.С",
                    &[ADOPTED, properties].concat(),
                    &member("Attribute", "Р", &(types(named) + ADOPTED), ""),
                )
                .index(),
        )
    };
    assert_eq!(
        with_stub(
            "<CodeLength>9</CodeLength><Hierarchical>false</Hierarchical>",
            "xs:boolean cfg:AnyRef"
        ),
        json!([])
    );
    assert_has(
        &with_stub("<CodeLength>11</CodeLength>", ""),
        json!([{"rule": "controlled-property", "message": "Р requires CodeLength to be 11, and the base has 9"}]),
    );
    assert_has(
        &with_stub("", "xs:string"),
        json!([{"rule": "controlled-property", "name": "Справочник.С.Реквизит.Р"}]),
    );
}

#[test]
fn a_controlled_method_must_read_as_the_base_does() {
    let project = Project::demo(Format::Designer);
    project.edit(PRICING, "Цена * Количество;", "Цена * Количество * 2;");
    let details = [
        "- extension:6: Сумма = Цена * Количество;",
        "+ base:30: Сумма = Цена * Количество * 2;",
    ];
    assert_has(
        &findings(&project.index()),
        json!([{"rule": "method-drift", "severity": "error", "line": 4, "details": details}]),
    );
    assert_eq!(
        after_edit(PRICING, "\tСумма = Цена", "\r\n\r\n    Сумма = Цена"),
        json!([])
    );
    assert_has(
        &after_edit(PRICING, "Сумма = Цена", "Сумма=Цена"),
        json!([{"rule": "method-drift", "severity": "warning"}]),
    );
    assert_has(
        &after_edit(
            PRICING,
            "(Цена, Количество)",
            "(Цена, Количество, Скидка = 0)",
        ),
        error("method-drift"),
    );
    let warning = || json!([{"rule": "method-drift", "severity": "warning"}]);
    assert_has(
        &after_edit(PRICING, "(Цена, Количество)", "(Количество, Цена)"),
        warning(),
    );
    assert_has(
        &after_edit(PRICING, "(Цена, Количество)", "(Знач Цена, Количество)"),
        warning(),
    );
    assert_has(
        &only(
            "method-drift",
            after_edit(PRICING, "Функция СуммаСтроки", "Процедура СуммаСтроки"),
        ),
        warning(),
    );
    let extension = PRICING.replacen("base", "extension", 1);
    assert_has(
        &after_edit(&extension, "&ИзменениеИКонтроль", "&После"),
        warning(),
    );
    assert_has(
        &after_edit(&extension, "#КонецВставки", ""),
        error("source-problem"),
    );
}

#[test]
fn two_extensions_may_not_replace_one_method_or_take_one_name() {
    let pair = |annotation: &str| {
        let base = Project::new().object("CommonModule.М", "", "").with_file(
            "base/CommonModules/М/Ext/Module.bsl",
            "Процедура П()\nКонецПроцедуры",
        );
        let extended = [("Р1", "Вместо"), ("Р2", annotation)].into_iter().fold(
            base,
            |project, (dump, annotation)| {
                let text = format!("&{annotation}(\"п\")\nПроцедура {dump}_П()\nКонецПроцедуры");
                project
                    .object_in(dump, "CommonModule.М", ADOPTED, "")
                    .with_file(&format!("{dump}/CommonModules/М/Ext/Module.bsl"), &text)
            },
        );
        findings(&extended.index())
    };
    assert_has(
        &pair("Around"),
        json!([{"rule": "method-conflict", "severity": "warning", "origin": "Р2"}]),
    );
    assert_eq!(pair("После"), json!([]));
    let overriding =
        items("А:<Events><Event+name='OnChange'+callType='Override'>П</Event></Events> Свой");
    let forms = Project::new()
        .form(&items("А"))
        .adopted_form("Р1", &items("А"), &overriding)
        .adopted_form("Р2", &items("А"), &overriding);
    assert_has(
        &findings(&forms.index()),
        json!([{"rule": "name-clash", "severity": "warning"}, {"rule": "method-conflict"}]),
    );
    let objects = Project::new()
        .object("Catalog.С", "", "")
        .object_in("Р1", "Catalog.Свой", "", "")
        .object_in("Р2", "Catalog.Свой", "", "");
    assert_has(&findings(&objects.index()), error("name-clash"));
}

#[test]
fn a_baseline_accepts_a_finding_wherever_its_line_moves() {
    let project = Project::demo(Format::Designer);
    project.edit(SALE_FORM, "Объект.Комментарий", "Объект.Нет");
    let before = project.index();
    let baseline = [
        findings(&before)[0]["fingerprint"]
            .as_str()
            .unwrap()
            .to_owned(),
        "fixed since".to_owned(),
    ];
    before
        .project
        .edit(SALE_FORM, "<ChildItems>", "\n\n<ChildItems>");
    before.project.edit(SALE_FORM, "Объект.Склад", "Объект.Нет");
    let report = to_json(check(&before.project.index().snapshot, &baseline, &Silent));
    assert_has(
        &report,
        json!({"errors": 1, "known": 1, "fixed": 1, "findings": [{"known": null}, {"known": true}]}),
    );
}
