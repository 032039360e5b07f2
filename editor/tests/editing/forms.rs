//! New forms, and their elements.

use onecarta_query::form::{FormOptions, form};
use serde_json::{Value, json};

use crate::support::*;

const ITEM: &str = "Catalog.Контрагенты.Form.ФормаЭлемента";

fn elements(project: &Project, name: &str) -> Vec<Value> {
    let shown = json!(
        form(&project.snapshot(), name, FormOptions::default())
            .unwrap()
            .result
    );
    shown["elements"].as_array().unwrap().clone()
}

fn paths(project: &Project, name: &str) -> Vec<String> {
    let all = elements(project, name);
    all.iter()
        .filter_map(|one| one["path"].as_str().map(str::to_owned))
        .collect()
}

#[test]
fn a_new_form_shows_its_owners_fields_and_becomes_the_default() {
    for format in BOTH {
        let project = Project::base(format);
        project.edit("add Catalog.Договоры.Form.Карточка Purpose=Object; add Document.ПоступлениеТоваров.Form.ФормаСписка");
        assert_eq!(
            paths(&project, "Catalog.Договоры.ФормаОбъекта"),
            ["Объект.Description", "Объект.Owner", "Объект.ДействуетДо"]
        );
        assert_eq!(
            paths(&project, "Document.ПоступлениеТоваров.Form.ФормаСписка"),
            [
                "Список",
                "Список.Date",
                "Список.Number",
                "Список.Контрагент",
                "Список.Договор",
                "Список.Склад"
            ]
        );
        assert_eq!(project.findings(), [""; 0]);
    }
}

#[test]
fn an_elements_kind_and_place_follow_from_its_data() {
    for format in BOTH {
        let project = Project::base(format);
        project.edit(&format!(
            "add Catalog.Контрагенты.Attribute.Важный Type=Boolean; add {ITEM}.Element.Важный DataPath=объект.важный; \
             add Catalog.Контрагенты.КонтактныеЛица.Attribute.Почта; \
             add {ITEM}.Element.Почта DataPath=Объект.КонтактныеЛица.Почта"
        ));
        let all = elements(&project, ITEM);
        let named = |name: &str| all.iter().find(|one| one["name"] == name).unwrap();
        assert_eq!(named("Важный")["kind"], "CheckBoxField");
        assert_eq!(named("Почта")["parent"], "КонтактныеЛица");
    }
}

#[test]
fn elements_move_and_go_without_a_trace() {
    for format in BOTH {
        let project = Project::base(format);
        let before = project.files();
        project.edit(&format!(
            "add {ITEM}.Element.Группа Kind=UsualGroup; move {ITEM}.Element.ИНН --parent Группа; \
             add {ITEM}.Attribute.Итог Type=Number(10,2); add {ITEM}.Element.Итог DataPath=Итог --before ИНН; \
             set {ITEM}.Element.Поставщик Title=Да ReadOnly=true"
        ));
        project.refuses(&format!("remove {ITEM}.Attribute.Итог"), "Итог");
        project.refuses(
            &format!("move {ITEM}.Element.Группа --parent Группа"),
            "inside itself",
        );
        project.edit(&format!(
            "move {ITEM}.Element.ИНН --before Поставщик; remove {ITEM}.Element.Группа; remove {ITEM}.Attribute.Итог; \
             set {ITEM}.Element.Поставщик Title= ReadOnly=false"
        ));
        assert_same(&before, &project.files());
    }
}

#[test]
fn an_element_that_code_names_stays() {
    for format in BOTH {
        Project::base(format).refuses(
            "remove Document.РеализацияТоваров.Form.ФормаДокумента.Element.НадписьДолг",
            "НадписьДолг",
        );
    }
}

#[test]
fn one_batch_describes_a_whole_form_with_its_handlers() {
    let batch = r#"
- add: DataProcessor.ЗагрузкаЦен.Form.Подбор
  properties: [Purpose=Custom]
  children:
    - {add: Parameter.Склад, properties: [Type=CatalogRef.Склады]}
    - {add: Attribute.Товары, properties: [MainTable=Catalog.Номенклатура, "Query=ВЫБРАТЬ Т.Ссылка, Т.Артикул ИЗ Справочник.Номенклатура КАК Т"]}
    - add: Attribute.Корзина
      properties: [Type=ValueTable]
      children: [{add: Column.Цена, properties: ["Type=Number(15,2)"]}]
    - add: Command.Перенести
    - add: Element.Страницы
      properties: [Kind=Pages]
      children:
        - add: Element.Первая
          properties: [Kind=Page]
          children:
            - add: Element.Товары
              properties: [DataPath=Товары, Events=Selection]
              children: [{add: Element.Артикул, properties: [DataPath=Товары.Артикул]}]
            - add: Element.Корзина
              properties: [DataPath=Корзина]
              children: [{add: Element.Цена, properties: [DataPath=Корзина.Цена, "TextColor=web:Red"]}]
            - {add: Element.Перенести, properties: [CommandName=Перенести]}
- {set: DataProcessor.ЗагрузкаЦен.Form.Подбор, properties: [Events=OnCreateAtServer]}
"#;
    let models = BOTH.map(|format| {
        let project = Project::base(format);
        let outcome = project
            .try_edits(
                &onecarta_editor::read_batch(batch).unwrap(),
                &Default::default(),
            )
            .unwrap();
        for heading in [
            "ТоварыВыбор(Элемент, ВыбраннаяСтрока, Поле, СтандартнаяОбработка)",
            "Перенести(Команда)",
            "ПриСозданииНаСервере(Отказ, ",
        ] {
            assert!(
                outcome.diff.contains(&format!("+Процедура {heading}")),
                "{heading}"
            );
        }
        let all = elements(&project, "DataProcessor.ЗагрузкаЦен.Form.Подбор");
        assert_eq!(
            all.iter().find(|one| one["name"] == "Цена").unwrap()["parent"],
            "Корзина"
        );
        assert_eq!(project.findings(), [""; 0]);
        exported(project.snapshot())
    });
    assert_alike(&models[0], &models[1], "the two formats");
}

#[test]
fn a_renamed_element_takes_its_companions_and_its_code_along() {
    for format in BOTH {
        let project = Project::base(format);
        let outcome = project
            .edit("rename Document.РеализацияТоваров.Form.ФормаДокумента.Element.Товары Строки");
        for word in [
            "СтрокиКоманднаяПанель",
            "СтрокиСтрокаПоискаКонтекстноеМеню",
            "+\tСтрока = Элементы.Строки.",
        ] {
            assert!(outcome.diff.contains(word), "{word}");
        }
        assert!(!outcome.diff.contains("Объект.Строки"));
        assert_eq!(project.findings(), [""; 0]);
    }
}

#[test]
fn a_command_that_is_not_there_cannot_be_excluded_nor_an_unknown_color_used() {
    let project = Project::base(BOTH[0]);
    project.edit(&format!(
        "set {ITEM}.Element.КонтактныеЛица CommandSet=Copy"
    ));
    project.refuses(
        &format!("set {ITEM}.Element.КонтактныеЛица CommandSet=Post"),
        "not known here",
    );
    project.refuses(
        &format!("set {ITEM}.Element.ИНН TextColor=web:Reddish"),
        "it is a color",
    );
}

#[test]
fn a_form_with_no_main_attribute_has_no_commands_or_events_of_one() {
    for format in BOTH {
        let project = Project::base(format);
        let form = "Catalog.Склады.Form.Отбор";
        project.edit(&format!(
            "add {form} Purpose=Custom; add {form}.Attribute.Период Type=StandardPeriod"
        ));
        project.refuses(&format!("set {form} CommandSet=Post"), "not known here");
        project.refuses(
            &format!("set {form} Events=BeforeWrite"),
            "no main attribute",
        );
        let outcome = project.edit(&format!(
            "add {form}.Element.Начало DataPath=Период.ДатаНачала Kind=CheckBoxField"
        ));
        assert!(
            outcome.diff.contains(">Период.StartDate<") && outcome.notes[0].contains("cannot show")
        );
    }
}
