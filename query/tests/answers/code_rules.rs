//! The rules of `check` for module text.

use onecarta_generator::Format;
use onecarta_query::check::CheckOptions;
use serde_json::json;

use crate::modules::*;
use crate::support::*;

#[track_caller]
fn on_server(body: &str) {
    check_module(SERVER, &in_method(body));
}

#[test]
fn a_call_must_fit_a_method_that_its_module_exports() {
    on_server(
        r#"А = цены.ЦЕНА(1) + Цены.Цена(1, ) + Цены.Цена(, 2);
Цены.Цена(1);
Цены.Стоимость(1); // error method
Цены.Скрытая(); // error method
Цены.Цена(); // error call
Цены.Цена(1, 2, 3); // error call
А = Цены.Сбросить(); // error call
Везде();
Везде(1); // error call
БезФайла.ЧтоУгодно(1, 2);
Любое.ЧтоУгодно();
Справочники.Товары.Первый();
Справочники.Товары.СоздатьЭлемент().Пересчитать();
Справочники.Товары.СоздатьЭлемент().Пересчитать(1); // error call"#,
    );
}

#[test]
fn what_only_the_platforms_tables_lack_is_never_an_error() {
    on_server(
        r#"Справочники.Товары.Второй(); // warning method
НоваяФункцияПлатформы(); // warning method
А = НовоеПеречисление.Значение; // warning variable
А = СтрДлина("а", 2); // warning call
М = Новый Массив;
М.Добавит(1); // warning member
ПоказатьПредупреждение(, "а"); // warning context
А = Новый НовыйТипПлатформы(1);"#,
    );
}

#[test]
fn a_module_that_is_looked_up_by_name_may_lack_a_method_but_not_by_a_slip() {
    on_server(
        r#"Модуль = Любое.ОбщийМодуль("Цены");
Модуль.ИзДругойВерсии();
Модуль.Сбросит(); // warning method
Любое.ОбщийМодуль("ЕгоНет").Метод();"#,
    );
}

#[test]
fn metadata_is_checked_in_managers_descriptions_and_strings_that_the_platform_resolves() {
    on_server(
        r#"А = Справочники.Товар; // error metadata
А = Справочники["Товар"];
А = Справочники.ТипВсеСсылки();
А = Enums.Виды.Услуга;
А = Перечисления.Виды.Работа; // error metadata
А = Метаданные.Справочники.Товары.Реквизиты.Код1; // error metadata
А = Тип("СправочникСсылка.Товар"); // error metadata
А = Тип("Строка");
А = ПредопределенноеЗначение("Перечисление.Виды.Работа"); // error metadata
А = ПредопределенноеЗначение("ВидСравнения.Равно");
А = ПолучитьФункциональнуюОпцию("Скидка"); // error metadata
А = "Справочник.Товар";
Если Метаданные.Справочники.Найти("Склады") <> Неопределено Тогда
	А = Справочники.Склады; // warning metadata
КонецЕсли;"#,
    );
}

#[test]
fn types_flow_through_a_method_and_are_dropped_where_they_are_not_known() {
    on_server(
        r#"Т = Справочники.Товары.СоздатьЭлемент();
Т.Артикул = Т.Description + Т.Кэш + Т.ОбменДанными.Загрузка;
Т.Цвет = 1; // error member
Для Каждого Строка Из Т.Состав Цикл
	А = Строка.Часть.Вид.Ссылка;
	А = Строка.Часть.Цвет; // error member
КонецЦикла;
А = Т.Состав.НайтиСтроки(Любое)[0].Цвет; // error member
Если Любое Тогда
	Т = Документы.Продажа.СоздатьДокумент();
	Возврат;
КонецЕсли;
Т.Вес = 1; // error member
Если Любое Тогда
	Т = Любое;
КонецЕсли;
Т.Вес = 1;
Н = Справочники.Товары.ПустаяСсылка();
Пока Любое Цикл
	А = Н.Вес;
	Н = Любое;
КонецЦикла;
А = Цены.Товар().Вес; // warning member
С = Справочники.Товары.ПустаяСсылка();
Любое.Заменить(С);
А = С.Вес; // warning member"#,
    );
}

#[test]
fn a_test_of_the_type_gives_one_within_its_branch() {
    on_server(
        r#"Если ТипЗнч(Любое) = Тип("СправочникСсылка.Товары") И Любое.Пустая() Тогда
	А = Любое.Вес; // error member
Иначе
	А = Любое.Вес;
КонецЕсли;
А = Любое.Вес;"#,
    );
}

#[test]
fn an_objects_module_sees_its_fields_and_its_registers() {
    check_module(
        SALE,
        &in_method(
            r#"Запись = Движения.Остатки.ДобавитьПриход();
Запись.Период = Дата;
Запись.Сумма = 1; // error member
Проводка = ЭтотОбъект.Движения.Учет.Добавить();
Проводка.КоличествоДт = 1;
Проводка.СуммаКт = 1; // error member
Движения.Продажи.Записывать = Истина; // error metadata"#,
        ),
    );
}

#[test]
fn a_local_name_hides_a_module_in_any_letter_case() {
    check_module(
        SERVER,
        "Процедура А(ЦЕНЫ)\nцены.Любой();\nКонецПроцедуры\nПроцедура Б()\nПерем справочники;\n\
         Справочники.Любой();\nЦены.Любой(); // error method\nКонецПроцедуры",
    );
}

#[test]
fn a_line_is_judged_on_each_side_that_compiles_it() {
    check_module(
        CLIENT,
        &in_method(
            "Цены.Сбросить(); // error context
А = Справочники.Товары; // error context
А = Настройки.Цвет;
#Если ТолстыйКлиентУправляемоеПриложение Тогда
А = Справочники.Товары;
#ИначеЕсли Сервер Тогда
Цены.ЕгоНет();
#КонецЕсли",
        ),
    );
}

#[test]
fn a_forms_module_sees_its_attributes_and_elements_on_the_sides_that_have_them() {
    check_module(
        FORM,
        r#"&НаКлиенте
Перем Черновик;
&НаКлиенте
Процедура ПриОткрытии(Отказ)
	Итого = Объект.Артикул + Черновик + Заголовок;
	Объект.Цвет = 1; // error member
	А = Элементы.Состав.ТекущиеДанные.Часть;
	А = Элементы.Состав.ТекущиеДанные.Цвет; // warning member
	Элементы.Артикул1.Видимость = Ложь; // warning member
	ЭтотОбъект.Добавленный = Элементы.Новое;
	НаСервере();
	А = Новый ОписаниеОповещения("НаСервере", ЭтотОбъект); // warning method
КонецПроцедуры
&НаСервере
Процедура НаСервере()
	Элементы.Добавить("Новое", Тип("ПолеФормы"));
	А = Черновик; // error context
	ПриОткрытии(Ложь); // error context
	А = РеквизитФормыВЗначение("Объект").Вес; // error member
КонецПроцедуры
&НаСервереБезКонтекста
Процедура БезКонтекста()
	А = Итого; // error context
	НаСервере(); // error context
	Объект = 1;
	А = Объект.Цвет;
КонецПроцедуры"#,
    );
}

#[test]
fn a_whole_query_is_judged_in_full_and_its_columns_reach_the_selection() {
    on_server(
        r#"Запрос = Новый Запрос("ВЫБРАТЬ ""а"" КАК Буква, Т.Ссылка КАК Товар,
// A "comment" between the lines.
|	Т.Цвет КАК Цвет // error query
|ИЗ Справочник.Товары КАК Т ЛЕВОЕ СОЕДИНЕНИЕ Товары КАК В ПО В.Поле = Т.Код");
Выборка = Запрос.Выполнить().Выбрать();
А = Выборка.Буква + Выборка.Товар.Артикул;
А = Выборка.Вид; // error member
Для Каждого Строка Из Запрос.ВыполнитьПакет()[0].Выгрузить() Цикл
	А = Строка.Товар.Вес; // error member
КонецЦикла;
Таблица = Запрос.Выполнить().Выгрузить();
Таблица.Колонки.Добавить(Любое);
А = Таблица[0].Новая;
Запрос.Текст = "ВЫБРАТЬ Т.Код Т.Артикул ИЗ Справочник.Товары КАК Т"; // error query"#,
    );
}

#[test]
fn of_a_query_that_code_completes_only_wrong_names_are_told() {
    on_server(
        r#"Сообщить("Выбрать товар из списка или нет");
Т = "ВЫБРАТЬ Т.Код, Д.Поле ИЗ Справочник.Товары КАК Т" + Любое;
Т = "ВЫБРАТЬ " + Любое + " Т.Цвет ИЗ Справочник.Товары КАК Т ГДЕ " + Любое + " И"; // warning query
Т = Т + " ОБЪЕДИНИТЬ ВСЕ ВЫБРАТЬ Т.Цвет ИЗ Справочник.Товары КАК Т"; // warning query
Т = СтрЗаменить("ВЫБРАТЬ Т.Поле ИЗ Справочник.Шаблон КАК Т", "Справочник.Шаблон", Любое);
Запрос = Новый Запрос("ВЫБРАТЬ Т.Код КАК Код ИЗ Справочник.Товары КАК Т ГДЕ");
Запрос.Текст = Запрос.Текст + Любое;
А = Запрос.Выполнить().Выбрать().Другое;
Если Любое Тогда
	Запрос.Текст = "ВЫБРАТЬ 1 КАК А";
Иначе
	Запрос.Текст = "ВЫБРАТЬ 1 КАК Б";
КонецЕсли;
А = Запрос.Выполнить().Выбрать().А;"#,
    );
}

#[test]
fn a_broken_method_costs_only_itself() {
    check_module(
        SERVER,
        "Функция А(Б) Экспорт\nЦены.ЕгоНет();\nВ = (1 + ; // error syntax\nКонецФункции\n\
         Процедура Г()\nА(); // error call\nКонецПроцедуры",
    );
}

#[test]
fn a_comment_silences_its_line_the_next_or_a_method() {
    check_module(
        SERVER,
        "Процедура А()
Цены.Б(); // onecarta:ignore
// onecarta:ignore code-call, code-method because it comes with an extension
Цены.Б();
// onecarta:ignore code-call
Цены.Б(); // error method
КонецПроцедуры
// onecarta:ignore code-method
Процедура В()
Цены.Б();
Цены.Цена(); // error call
КонецПроцедуры",
    );
}

#[test]
fn an_extensions_module_sees_the_bases_and_claims_nothing_when_that_was_not_read() {
    let text = "&Вместо(\"Цена\")\nФункция Р_Цена(Товар, Дата)\nЦены.Товар(1); // error call\n\
                Возврат Скрытая() + ПродолжитьВызов(Товар, Дата);\nКонецФункции";
    let extended = || {
        shop()
            .object_in("Р", "CommonModule.Цены", ADOPTED, "")
            .with_file("Р/CommonModules/Цены/Ext/Module.bsl", text)
    };
    assert_marked(&extended().index_with_code(), text);
    assert_marked(&extended().index(), "");
    assert_marked(&extended().index_only("Р"), "");
}

#[test]
fn a_finding_has_its_place_and_suggests_the_name_however_the_file_is_saved() {
    let text = in_method("\tА = Цены.Ценна(1);");
    let variants = [
        text.clone(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
    ];
    let mut hashes = Vec::new();
    for saved in variants {
        let base = shop().with_file(SERVER, &saved).index_with_code();
        assert_has(
            &json!(code_findings(&base)),
            json!([{"name": "ОбщийМодуль.Сервер.П", "line": 2, "column": 11, "details": ["Цена"]}]),
        );
        hashes.push(base.snapshot.content_hash().unwrap());
    }
    assert!(hashes.iter().all(|hash| *hash == hashes[0]));
}

#[test]
fn a_draft_gives_what_the_saved_module_would_and_names_narrow_a_check() {
    let wrong = in_method("Цены.Цена();\nА = Справочники.Товар;");
    let saved = shop()
        .with_file(SERVER, &wrong)
        .with_file(CLIENT, &in_method("Цены.Сбросить();"))
        .index_with_code();
    let names = ["ОбщийМодуль.Сервер".to_owned()];
    let narrowed = CheckOptions {
        names: &names,
        ..CheckOptions::default()
    };
    let expected = checked(&saved, narrowed);
    assert_eq!(expected["errors"], 2);
    let clean = shop().with_file(SERVER, "").index_with_code();
    let draft = CheckOptions {
        draft: Some(&wrong),
        ..narrowed
    };
    assert_eq!(checked(&clean, draft)["findings"], expected["findings"]);
    assert_eq!(checked(&clean, narrowed)["errors"], 0);
    let ambiguous = CheckOptions {
        names: &["Справочник.Товары".to_owned()],
        ..draft
    };
    assert_eq!(checked(&clean, ambiguous)["error"]["code"], "ambiguous");
}

#[test]
fn the_demo_and_the_code_that_we_ship_have_no_findings() {
    assert_eq!(
        code_findings(&Project::demo(Format::Edt).index_with_code()),
        Vec::<serde_json::Value>::new()
    );
    for shipped in ["manager", "live"] {
        let project = Project::new();
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../bsl")
            .join(shipped);
        for file in walkdir::WalkDir::new(&folder).into_iter().flatten() {
            if file.file_type().is_file() {
                let relative = file.path().strip_prefix(&folder).unwrap().to_str().unwrap();
                project.write(
                    &format!("{shipped}/{relative}"),
                    std::fs::read(file.path()).unwrap(),
                );
            }
        }
        // The live extension needs a base, or its names would not be judged.
        let project = if shipped == "live" {
            project.object("Language.Русский", "", "")
        } else {
            project
        };
        let base = project.index_with_code();
        assert!(base.stats()["methods"].as_u64().unwrap() > 10);
        assert_eq!(
            code_findings(&base),
            Vec::<serde_json::Value>::new(),
            "{shipped}"
        );
    }
}
