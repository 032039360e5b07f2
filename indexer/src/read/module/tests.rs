use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::model::Script;

fn read(source: &str) -> Module {
    let (module, flaw) = outline(source, &|_| false);
    assert_eq!(flaw, None);
    module
}

fn signatures(source: &str) -> Vec<String> {
    read(source)
        .methods
        .iter()
        .map(|method| method.signature(Script::Russian))
        .collect()
}

fn mentions(body: &str) -> Vec<String> {
    let module = read(&format!("Процедура П(Отчеты)\n{body}\nКонецПроцедуры"));
    module
        .mentions
        .iter()
        .map(|mention| {
            format!(
                "{}.{}",
                mention.kind.map_or("*", |kind| kind.tag()),
                mention.path
            )
        })
        .collect()
}

#[test]
fn a_signature_may_span_lines_mix_languages_and_hold_any_default() {
    let source = "\u{feff}  async FUNCTION Ф (val А = \"а,)\"\"\", // why\r\n Б = -1.5,\r\n В = \
                  '0001-01-01')\r\n Export\r\nEndFunction;\r\nпроцедура\u{a0}П() Х.Процедура = \
                  Х.КонецПроцедуры; конецпроцедуры";
    assert_eq!(
        signatures(source),
        [
            "Асинх Функция Ф(Знач А = \"а,)\"\"\", Б = -1.5, В = '0001-01-01') Экспорт",
            "Процедура П()"
        ]
    );
    assert_eq!(
        read(source)
            .methods
            .iter()
            .map(|method| (method.line, method.end_line))
            .collect::<Vec<_>>(),
        [(1, 5), (6, 6)]
    );
}

#[test]
fn keywords_in_strings_and_comments_declare_nothing() {
    let source = "Процедура П()\nТ = \"ВЫБРАТЬ\n// \"Процедура А()\n\n#Вставка\n\
                  |КонецПроцедуры\n#КонецВставки\n|Функция Б()\";\n// Функция В()\n\
                  КонецПроцедуры";
    assert_eq!(signatures(source), ["Процедура П()"]);
}

#[test]
fn the_doc_comment_is_the_run_right_above() {
    let source = "// Licence\n\n#Область Интерфейс\n#Region Inner\n// Считает.\n// Быстро.\n//\n\
                  // Параметры:\n//  А - Число\n// BSLLS:Typo-off\n&НаКлиенте\n\n\
                  &После(\"Цель\")\nПроцедура А(А)\nКонецПроцедуры // А()\nПроцедура Б()\n\
                  КонецПроцедуры\n#EndRegion\n#КонецОбласти\n// Переменная\n&НаСервере\n\
                  Перем Х;\nПроцедура В()\nКонецПроцедуры\n// Далеко\n\nПроцедура Г()\n\
                  КонецПроцедуры";
    let methods = read(source).methods;
    assert_eq!(
        methods[0].doc,
        "Считает.\nБыстро.\n\nПараметры:\n А - Число"
    );
    assert_eq!(methods[0].summary(), "Считает. Быстро.");
    assert_eq!(
        (methods[0].directive, &methods[0].intercepts),
        (
            Some(Directive::AtClient),
            &Some((Interception::After, "Цель".into()))
        )
    );
    let rest: Vec<_> = methods[1..]
        .iter()
        .map(|method| (&*method.doc, method.directive, &*method.region))
        .collect();
    assert_eq!(
        rest,
        [("", None, "Интерфейс"), ("", None, ""), ("", None, "")]
    );
}

#[test]
fn code_names_metadata_by_manager_module_and_string() {
    assert_eq!(
        mentions("А = Справочники.Валюты.НайтиПоКоду(1).Код;"),
        ["Catalog.Валюты.НайтиПоКоду()"]
    );
    assert_eq!(
        mentions("А = metadata.roles.Admin; Движения.Цены.Записать();"),
        ["*.Цены.Записать()", "Role.Admin"]
    );
    assert_eq!(
        mentions("М = Общий.ОбщийМодуль(\"Почта\"); М.Отправить();"),
        ["CommonModule.Общий.ОбщийМодуль()", "CommonModule.Почта"]
    );
    assert_eq!(
        mentions("Тип(\"ДокументСсылка.А, «Отчет.Б»\");"),
        ["Document.А", "Report.Б"]
    );
    assert_eq!(
        mentions("Т = \"ИЗ\n|Документ.А.Товары КАК Т\n|// Документ.Б\n|ГДЕ Т.Документ.В\";"),
        ["Document.А.Товары"]
    );
}

#[test]
fn variables_members_and_methods_of_collections_are_not_metadata() {
    let body = "Перем Задачи; Отчеты.А.Б(); Задачи.А.Б(); Х.Справочники.А = 1; \
                Справочники.ТипВсеСсылки();\nДля Каждого Строка Из Т Цикл Строка.Проверить(); \
                КонецЦикла; // Справочники.Б";
    assert_eq!(mentions(body), [""; 0]);
}

#[test]
fn a_controlling_method_keeps_the_lines_that_it_expects() {
    let source = "&ИзменениеИКонтроль(\"Ф\")\n\
                  Функция Р_Ф() // note\n\tА = 1;\n\n  #Удаление\n\tБ = 2;\n#КонецУдаления\n\
                  #Вставка // new\n\tБ = 3;\n#КонецВставки\n\tВозврат А;\nКонецФункции";
    let expected = [(3, "А = 1;"), (6, "Б = 2;"), (11, "Возврат А;")]
        .map(|(line, text)| (line, text.to_owned()));
    assert_eq!(
        read(source).methods[0].lines.as_deref(),
        Some(&expected[..])
    );
}

#[test]
fn a_method_without_an_end_is_a_flaw_and_the_next_is_still_read() {
    let (module, flaw) = outline(
        "Процедура А()\nТ = \"не закрыта\nПроцедура Б()\nКонецПроцедуры",
        &|_| false,
    );
    assert_eq!(
        (module.methods.len(), flaw.map(|(line, _)| line)),
        (2, Some(1))
    );
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_the_same_outline_with_either_line_end(
        text in "(Процедура |КонецПроцедуры|Функция Ф\\(|Справочник|Справочники|&После\\(|#Вставка|//|[А\"|.,=() «—\u{a0}\n]){0,40}"
    ) {
        let (module, flaw) = outline(&text, &|_| true);
        prop_assert!(module.methods.iter().all(|method| method.line <= method.end_line));
        prop_assert_eq!(outline(&text.replace('\n', "\r\n"), &|_| true), (module, flaw));
    }
}
