//! The grammar of data paths, and why one does not resolve.

use onecarta_generator::Format;
use onecarta_indexer::resolve::path::{Path, Root, Step, parse};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

const SETTINGS: &str = "base/CommonForms/Настройки/Ext/Form.xml";

/// The elements of a form over the demo that has an attribute of every kind, and a field for each
/// path.
fn elements(paths: &[&str]) -> Vec<Value> {
    let project = Project::demo(Format::Designer);
    let attributes = [
        ("Объект", "cfg:DocumentObject.РеализацияТоваров", ""),
        ("Константы", "cfg:ConstantsSet", ""),
        (
            "Запись",
            "cfg:InformationRegisterRecordManager.ЦеныНоменклатуры",
            "",
        ),
        ("Набор", "cfg:AccumulationRegisterRecordSet.Продажи", ""),
        (
            "Перечень",
            "v8:ValueListType",
            r#"<Settings xsi:type="v8:TypeDescription"><v8:Type>cfg:CatalogRef.Склады</v8:Type></Settings>"#,
        ),
        ("Период", "v8:StandardPeriod", ""),
        ("Компоновщик", "dcsset:SettingsComposer", ""),
        ("Отчет", "cfg:ReportObject", ""),
        ("Любое", "", ""),
        ("ЛюбойСправочник", "cfg:CatalogRef", ""),
        (
            "Список",
            "cfg:DynamicList",
            r#"<Settings xsi:type="DynamicList"><MainTable>Catalog.Контрагенты</MainTable></Settings>"#,
        ),
        ("Пустой", "cfg:DynamicList", ""),
        (
            "Таблица",
            "v8:ValueTable",
            &format!(
                r#"<Columns><Column name="TotalЦена" id="7">{}</Column><Column name="Цена" id="8">{}</Column></Columns>"#,
                types("xs:boolean"),
                types("xs:decimal")
            ),
        ),
    ];
    let attributes: String = (1..)
        .zip(attributes)
        .map(|(id, (name, one, rest))| {
            format!(
                r#"<Attribute name="{name}" id="{id}">{}{rest}</Attribute>"#,
                types(one)
            )
        })
        .collect();
    let bound = |kind, name: &str, id, path: &str| {
        format!(r#"<{kind} name="{name}" id="{id}"><DataPath>{path}</DataPath></{kind}>"#)
    };
    let tables = bound("Table", "Товары", 26, "Объект.Товары")
        + &bound("Table", "Т", 27, "Таблица")
        + &bound("Table", "Петля", 28, "Items.Петля.CurrentData");
    let fields: String = paths
        .iter()
        .map(|path| bound("InputField", "Поле", 1, path))
        .collect();
    project.write(
        SETTINGS,
        format!(
            "<Form><ChildItems>{tables}{fields}</ChildItems><Attributes>{attributes}</\
             Attributes></Form>"
        ),
    );
    project.index().form("ОбщаяФорма.Настройки")["elements"]
        .as_array()
        .unwrap()[3..]
        .to_vec()
}

#[test]
fn every_form_of_path_resolves() {
    let warehouse = Indexed::demo().show("Документ.РеализацияТоваров.Склад")["uuid"]
        .as_str()
        .unwrap()
        .to_owned();
    let cases = [
        (
            "Объект.Договор.Owner.КонтактныеЛица.Телефон",
            "Строка(20)",
            true,
        ),
        ("Объект.Плательщик.Скидка", "Число(5,2)", true),
        ("Объект.Товары[3].Количество", "Число(15,3)", false),
        ("Объект.Товары.LineNumber", "Число", true),
        ("Объект.Товары.TotalСумма", "Число(15,2)", true),
        ("Объект.Товары.RowsCount", "Число", true),
        ("Items.Товары.CurrentData.Цена", "Число(15,2)", false),
        (
            "Элементы.Товары.ТекущиеДанные.Номенклатура.Наименование",
            "Строка(100)",
            true,
        ),
        ("Объект.RegisterRecords.Продажи.Сумма", "Число(15,2)", false),
        (
            "Объект.RegisterRecords.ТоварыНаСкладах.RecordType",
            "ВидДвиженияНакопления",
            false,
        ),
        ("Объект.RegisterRecords.Продажи.RowsCount", "Число", true),
        ("Константы.НазваниеОрганизации", "Строка(100)", false),
        ("Запись.Period", "Дата", false),
        ("Набор[0].Контрагент", "СправочникСсылка.Контрагенты", false),
        ("Перечень.Value", "СправочникСсылка.Склады", false),
        ("Перечень[0].Check", "Булево", false),
        ("Период.EndDate", "Дата", false),
        (
            "Компоновщик.Settings.ConditionalAppearance[0].Filter.ComparisonType",
            "ВидСравненияКомпоновкиДанных",
            false,
        ),
        ("Отчет.SettingsComposer.UserSettings.Use", "Булево", false),
        ("ЛюбойСправочник.ИНН", "Строка(12)", true),
        ("Список.Ref", "СправочникСсылка.Контрагенты", true),
        ("Список.DefaultPicture", "Картинка", true),
        (
            "Список.SettingsComposer.Settings.Filter",
            "ОтборКомпоновкиДанных",
            false,
        ),
        ("Таблица.TotalЦена", "Булево", false),
        (
            &format!("1/0:{warehouse}"),
            "СправочникСсылка.Склады",
            false,
        ),
        (&format!("27:{warehouse}/8:{warehouse}"), "Число", false),
    ];
    for ((path, types, is_read_only), element) in
        cases.iter().zip(elements(&cases.map(|(path, ..)| path)))
    {
        assert_has(
            &element,
            json!({"path": path, "type": [types], "unresolved": null, "read_only": is_read_only.then_some(true)}),
        );
    }
}

#[test]
fn a_field_of_several_types_has_their_union_and_no_one_binding() {
    assert_has(
        &elements(&["Объект.Плательщик.Description"])[0],
        json!({"type": ["Строка(100)"], "binding": null, "unresolved": null}),
    );
}

#[test]
fn a_path_that_does_not_resolve_says_why() {
    let cases = [
        ("Нет.Поле", "the form has no attribute Нет"),
        ("Объект.Товары.Вес", "Объект.Товары has no field Вес"),
        ("Объект.Склад.Parent", "Объект.Склад has no field Parent"),
        (
            "Объект.RegisterRecords.ЦеныНоменклатуры",
            "has no field ЦеныНоменклатуры",
        ),
        ("Объект.Number.RowsCount", "has no field RowsCount"),
        ("Компоновщик.Settings.Нет", "has no field Нет"),
        ("Любое.Поле", "no declared type"),
        ("Пустой.Поле", "module code must set one"),
        ("Пустой.DefaultPicture", "not known"),
        ("Items.Нет.CurrentData.Поле", "no table Нет"),
        ("Items.Петля.CurrentData.Поле", "loop"),
        ("~Объект.Склад", "marked this path as broken"),
        ("1/28", "internal number 28"),
        ("Объект..Склад", "not a data path"),
    ];
    for ((path, reason), element) in cases.iter().zip(elements(&cases.map(|(path, _)| path))) {
        assert_has(
            &element,
            json!({"path": path.trim_start_matches('~'), "type": null, "binding": null}),
        );
        assert!(
            element["unresolved"].as_str().unwrap().contains(reason),
            "{element}"
        );
    }
}

#[test]
fn stats_count_only_what_reached_a_declaration() {
    let project = Project::demo(Format::Designer);
    assert_has(
        &Indexed::demo().stats(),
        json!({"paths": {"total": 75, "resolved": 75}, "lists": {"total": 3, "resolved": 3}}),
    );
    project.edit(
        "base/Catalogs/Номенклатура.xml",
        "<Name>Артикул</Name>",
        "<Name>Арт</Name>",
    );
    assert_has(
        &project.index().stats(),
        json!({"paths": {"total": 75, "resolved": 72}, "lists": {"total": 3, "resolved": 2}, "problems": []}),
    );
}

#[test]
fn a_written_path_parses_back_and_no_text_breaks_the_parser() {
    let part = (
        "[А-Яа-яA-Z_][а-яё0-9_]{0,6}",
        prop::collection::vec(0..100u32, 0..3),
    );
    proptest!(seeded(300), |(parts in prop::collection::vec(part, 1..6), junk in "[0-9a-f:/.\\[\\]ё-]{0,40}")| {
        let written: Vec<String> = parts.iter().map(|(name, rows)| rows.iter().fold(name.clone(), |text, row| format!("{text}[{row}]"))).collect();
        let steps = parts.iter().flat_map(|(name, rows)| std::iter::once(Step::Member(name)).chain(rows.iter().map(|_| Step::Row)));
        let text = written.join(".");
        prop_assert_eq!(parse(&text), Some(Path { root: Root::Attribute(&parts[0].0), steps: steps.skip(1).collect() }));
        prop_assert!(parse(&junk).is_none_or(|path| path.steps.len() < junk.len()));
    });
}
