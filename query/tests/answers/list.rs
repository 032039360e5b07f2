//! `list`.

use onecarta_generator::{Format, random};
use onecarta_query::list::{ListOptions, list};
use serde_json::{Value, json};

use crate::support::*;

fn ask(base: &Indexed, kind: &str, within: &str, conditions: &[&str], columns: &[&str]) -> Value {
    let options = ListOptions {
        kind: Some(kind).filter(|word| !word.is_empty()),
        within: Some(within).filter(|name| !name.is_empty()),
        conditions: &owned(conditions),
        columns: &owned(columns),
    };
    to_json(list(&base.snapshot, options))
}

fn found(base: &Indexed, kind: &str, within: &str, conditions: &[&str]) -> String {
    let answer = ask(base, kind, within, conditions, &[]);
    assert_eq!(answer["error"], Value::Null);
    names(&answer["items"])
}

#[test]
fn objects_are_found_by_a_member_a_property_or_a_name() {
    let both = "Документ.ПоступлениеТоваров Документ.РеализацияТоваров";
    for format in [Format::Designer, Format::Edt] {
        let demo = Project::demo(format).index();
        for (kind, conditions, expected) in [
            ("Документ", &["Field=склад"][..], both),
            ("Document", &["Field = \"Цена\"", "Field=Date"], both),
            ("Document", &["Field!=Склад"], ""),
            (
                "Document",
                &["RegisterRecords=Продажи"],
                "Документ.РеализацияТоваров",
            ),
            (
                "Catalog",
                &["Owners=Справочник.Контрагенты"],
                "Справочник.Договоры",
            ),
            ("Catalog", &["Owners!="], "Справочник.Договоры"),
            ("Catalog", &["Name=*измер*"], "Справочник.ЕдиницыИзмерения"),
            (
                "Catalog",
                &["Origin=Лояльность"],
                "Справочник.Лояльность_Карты",
            ),
        ] {
            assert_eq!(
                found(&demo, kind, "", conditions),
                expected,
                "{conditions:?}"
            );
        }
        assert_has(
            &ask(&demo, "Document", "", &["Field=Цена"], &[])["items"][0],
            json!({"properties": {"Field": ["Товары.Цена"]}}),
        );
    }
}

#[test]
fn members_are_listed_within_an_object_a_subsystem_or_an_extension() {
    let demo = Indexed::demo();
    assert_eq!(
        found(&demo, "Dimension", "РегистрНакопления.ТоварыНаСкладах", &[]),
        "РегистрНакопления.ТоварыНаСкладах.Измерение.Склад РегистрНакопления.ТоварыНаСкладах.Измерение.Номенклатура"
    );
    assert_eq!(
        found(&demo, "Document", "Подсистема.Продажи", &[]),
        "Документ.РеализацияТоваров"
    );
    assert_eq!(
        found(&demo, "Attribute", "Лояльность", &["Name=*Баллы"]),
        "Справочник.Контрагенты.Реквизит.Лояльность_Баллы"
    );
}

#[test]
fn a_type_is_found_in_either_language_and_through_a_defined_type() {
    let base = Project::new()
        .object("Catalog.С", "", "")
        .object("DefinedType.Т", &types("cfg:CatalogRef.С xs:boolean"), "")
        .object(
            "Document.Д",
            "",
            &(field("Attribute", "Прямо", "cfg:CatalogRef.С")
                + &field("Attribute", "Через", "cfg:DefinedType.Т")
                + &field("Attribute", "Текст", "xs:string")),
        )
        .index();
    for name in ["Справочник.С", "СправочникСсылка.С", "CatalogRef.С", "С"]
    {
        assert_eq!(
            found(&base, "Attribute", "", &[&format!("Type={name}")]),
            "Документ.Д.Реквизит.Прямо Документ.Д.Реквизит.Через",
            "{name}"
        );
    }
    assert_eq!(
        found(&base, "Field", "", &["Тип=String"]),
        "Документ.Д.Реквизит.Текст"
    );
}

/// `=` lets `list` use the indexes, and `!=` makes it read every object.
#[test]
fn the_indexes_find_what_a_full_reading_does() {
    let project = Project::new();
    random::write(60, 3, Format::Edt, &project.path("base")).unwrap();
    let base = project.index();
    let all = ask(&base, "Field", "", &[], &["Name", "Type"]);
    let mut compared = 0;
    for item in all["items"].as_array().unwrap().iter().step_by(20) {
        let properties = &item["properties"];
        let mut values = vec![
            ("Name", &properties["Name"]),
            ("Field", &properties["Name"]),
        ];
        values.push(("Type", &properties["Type"][0]));
        for (key, value) in values {
            let Some(value) = value.as_str() else {
                continue;
            };
            let kind = if key == "Field" { "" } else { "Field" };
            let exact = found(&base, kind, "", &[&format!("{key}={value}")]);
            let everything = found(&base, kind, "", &[]);
            let others = found(&base, kind, "", &[&format!("{key}!={value}")]);
            let count = |names: &str| names.split_whitespace().count();
            assert_eq!(
                count(&exact) + count(&others),
                count(&everything),
                "{key}={value}"
            );
            compared += count(&exact);
        }
    }
    assert!(compared > 20);
}

#[test]
fn jobs_come_with_the_same_schedule_from_both_formats() {
    let attributes = r#"BeginDate="0001-01-01" BeginTime="02:00:00" EndTime="00:00:00" RepeatPeriodInDay="1800" DaysRepeatPeriod="1""#;
    let designer = Project::new()
        .object("ScheduledJob.Обмен", "<Use>true</Use>", "")
        .object("ScheduledJob.Старое", "<Use>false</Use>", "")
        .with_file(
            "base/ScheduledJobs/Обмен/Ext/Schedule.xml",
            &format!("<JobSchedule><Schedule {attributes}><ent:WeekDays>1 5</ent:WeekDays></Schedule></JobSchedule>"),
        );
    let edt = Project::new()
        .with_file(
            "base/src/Configuration/Configuration.mdo",
            "<mdclass:Configuration><name>base</name><scriptVariant>Russian</scriptVariant><scheduledJobs>ScheduledJob.Обмен</scheduledJobs><scheduledJobs>ScheduledJob.Старое</scheduledJobs></mdclass:Configuration>",
        )
        .with_file(
            "base/src/ScheduledJobs/Обмен/Обмен.mdo",
            "<mdclass:ScheduledJob><name>Обмен</name><use>true</use></mdclass:ScheduledJob>",
        )
        .with_file(
            "base/src/ScheduledJobs/Старое/Старое.mdo",
            "<mdclass:ScheduledJob><name>Старое</name></mdclass:ScheduledJob>",
        )
        .with_file(
            "base/src/ScheduledJobs/Обмен/Schedule.schedule",
            r#"<schedule:Schedule beginTime="02:00:00" repeatPeriodInDay="1800" daysRepeatPeriod="1"><weekDays>Mon</weekDays><weekDays>Fri</weekDays><dailySchedules beginTime="00:00:00"/></schedule:Schedule>"#,
        );
    for base in [designer.index(), edt.index()] {
        assert_has(
            &ask(&base, "ScheduledJob", "", &["Use=true"], &["Schedule"]),
            json!({"total": 1, "items": [{
                "name": "РегламентноеЗадание.Обмен",
                "properties": {"Schedule": "on Mon Fri, from 02:00:00, every 30 min"},
            }]}),
        );
        assert_eq!(
            found(&base, "ScheduledJob", "", &["Use=нет"]),
            "РегламентноеЗадание.Старое"
        );
    }
}

#[test]
fn a_value_may_be_typed_as_other_commands_take_it() {
    let demo = Indexed::demo();
    for (kind, plain, typed) in [
        ("Document", "Posting=Allow", "Проведение=разрешить"),
        (
            "Document",
            "RegisterRecords=Продажи",
            "Движения=РегистрыНакопления.Продажи",
        ),
        ("Document", "Field=Цена", "Field=Товары.Цена"),
        (
            "Catalog",
            "Owners=Контрагенты",
            "Owners=СправочникСсылка.Контрагенты",
        ),
        ("Field", "Type=Справочник.Склады", "Type=Справочники.Склады"),
        ("Field", "Type=Число(15,3)", "Type=Число(15, 3)"),
    ] {
        let expected = found(&demo, kind, "", &[plain]);
        assert!(!expected.is_empty(), "{plain}");
        assert_eq!(found(&demo, kind, "", &[typed]), expected, "{typed}");
    }
}

#[test]
fn a_value_that_nothing_has_is_told_from_an_empty_answer() {
    let demo = Indexed::demo();
    for (kind, condition, note) in [
        ("Document", "Posting!=Alow", "the values here are Allow"),
        (
            "Field",
            "Type=Справочник.Склды",
            "the nearest are СправочникСсылка.Склады",
        ),
        ("Document", "Type=Справочник.Склады", "list the kind Field"),
    ] {
        let notes = ask(&demo, kind, "", &[condition], &[])["notes"].to_string();
        assert!(notes.contains(note), "{notes}");
    }
    assert_has(
        &ask(&demo, "Document", "", &["Posting!=Allow"], &[]),
        json!({"total": 0, "notes": null}),
    );
}

#[test]
fn a_subscription_to_a_whole_kind_is_one_to_each_of_its_objects() {
    let source = |name: &str| {
        format!("<Source><v8:TypeSet>cfg:{name}</v8:TypeSet></Source><Event>BeforeWrite</Event>")
    };
    let base = Project::new()
        .object("Document.Д", "", "")
        .object("DefinedType.Т", &types("cfg:DocumentObject"), "")
        .object("EventSubscription.Все", &source("DocumentObject"), "")
        .object("EventSubscription.Через", &source("DefinedType.Т"), "")
        .object("EventSubscription.Другие", &source("CatalogObject"), "")
        .index();
    assert_eq!(
        found(
            &base,
            "EventSubscription",
            "",
            &["Источник=Документ.Д", "Событие=ПередЗаписью"]
        ),
        "ПодпискаНаСобытие.Все ПодпискаНаСобытие.Через"
    );
}

#[test]
fn a_wrong_question_is_refused_with_what_is_allowed() {
    let demo = Indexed::demo();
    let long = format!("Name={}", "я".repeat(1000));
    for condition in ["Склад", long.as_str(), "=1"] {
        assert_eq!(
            ask(&demo, "Document", "", &[condition], &[])["error"]["code"],
            "invalid_argument"
        );
    }
    assert_eq!(
        ask(&demo, "Catalog", "", &[], &["Hierarchikal"])["error"]["suggestions"][0],
        "Hierarchical"
    );
    assert_eq!(
        ask(&demo, "", "Справочник.Нет", &[], &[])["error"]["code"],
        "not_found"
    );
    assert_eq!(found(&demo, "Catalog", "", &["Name=.*("]), "");
}

#[test]
fn an_unreadable_object_is_counted_in_a_note() {
    let project = Project::demo(Format::Designer);
    project.write(
        "base/Documents/ПоступлениеТоваров.xml",
        "<MetaDataObject><Doc",
    );
    let answer = ask(&project.index(), "Document", "", &["Field=Склад"], &[]);
    assert_eq!(names(&answer["items"]), "Документ.РеализацияТоваров");
    assert!(
        answer["notes"][0].as_str().unwrap().contains("1"),
        "{answer}"
    );
}
