//! `query`.

use onecarta_indexer::language::MAX_NESTING;
use onecarta_query::query::query;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

fn ask(base: &Indexed, text: &str) -> Value {
    to_json(query(&base.snapshot, text))
}

/// The columns as `name: type`, after checking that the query has no problem.
#[track_caller]
fn columns(base: &Indexed, text: &str) -> String {
    let answer = ask(base, text);
    assert_eq!(answer["problems"], json!([]), "{text}");
    let column = |column: &Value| {
        let types: Vec<_> = column["type"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|name| name.as_str().unwrap())
            .collect();
        format!("{}: {}", column["name"].as_str().unwrap(), types.join("|"))
    };
    answer["columns"]
        .as_array()
        .unwrap()
        .iter()
        .map(column)
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
fn a_field_may_be_called_end() {
    let demo = Indexed::demo();
    for clause in [
        "УПОРЯДОЧИТЬ ПО Конец УБЫВ",
        "ГДЕ Конец > 0",
        "ГДЕ ВЫБОР КОГДА ИСТИНА ТОГДА Конец КОНЕЦ = 1",
        "ИТОГИ СУММА(Конец) ПО ОБЩИЕ",
    ] {
        let text = format!("ВЫБРАТЬ Т.Конец КАК Конец ИЗ (ВЫБРАТЬ 1 КАК Конец) КАК Т {clause}");
        assert_eq!(columns(&demo, &text), "Конец: Число(1,0)");
    }
    let no_result = ask(&demo, "ВЫБРАТЬ ВЫБОР КОГДА ИСТИНА ТОГДА КОНЕЦ КАК Поле");
    assert_eq!(no_result["problems"].as_array().unwrap().len(), 1);
}

#[test]
fn columns_get_their_names_and_types() {
    let demo = Indexed::demo();
    for (text, expected) in [
        (
            "ВЫБРАТЬ Т.Артикул, Т.Code Номер, ЕдиницаИзмерения.Наименование ИЗ \
             Справочник.Номенклатура Т",
            "Артикул: Строка(25); Номер: Строка(9); ЕдиницаИзмеренияНаименование: Строка(25)",
        ),
        (
            "select distinct top 5 T.Ref as R from Catalog.Склады as T where not T.DeletionMark \
             order by R desc",
            "R: СправочникСсылка.Склады",
        ),
        (
            "ВЫБРАТЬ Т.Ссылка.Дата, Т.Цена ИЗ Документ.ПоступлениеТоваров.Товары КАК Т",
            "Дата: Дата; Цена: Число(15,2)",
        ),
        (
            r#"ВЫБРАТЬ 1.50, "а""б" + "в", ИСТИНА, -1 * 2, ДАТАВРЕМЯ(2025, 1, 31), NULL"#,
            "Поле1: Число(3,2); Поле2: Строка(4); Поле3: Булево; Поле4: Число; Поле5: Дата; \
             Поле6: Null",
        ),
        (
            "ВЫБРАТЬ А.Код, Б.Код, 1 КАК Код1 ИЗ Справочник.Склады А, Справочник.ЕдиницыИзмерения \
             Б",
            "Код: Строка(9); Код2: Число(3,0); Код1: Число(1,0)",
        ),
        (
            "ВЫБРАТЬ * ИЗ РегистрСведений.ЦеныНоменклатуры.СрезПоследних(&Дата, Номенклатура В \
             (&Список))",
            "Период: Дата; Номенклатура: СправочникСсылка.Номенклатура; Цена: Число(15,2)",
        ),
        (
            "ВЫБРАТЬ Код ИЗ Справочник.Склады ОБЪЕДИНИТЬ ВСЕ ВЫБРАТЬ NULL ОБЪЕДИНИТЬ ВЫБРАТЬ Код \
             КАК Иной ИЗ Справочник.ЕдиницыИзмерения",
            "Код: Строка(9)|Число(3,0)",
        ),
        (
            "ВЫБРАТЬ Ссылка КАК С ПОМЕСТИТЬ ВТ ИЗ Справочник.Договоры ИНДЕКСИРОВАТЬ ПО С; //// \
             дальше\nВЫБРАТЬ ВТ.С.Владелец.ИНН КАК И ИЗ ВТ; УНИЧТОЖИТЬ ВТ;",
            "И: Строка(12)",
        ),
        (
            "ВЫБРАТЬ В.Сумма ИЗ (ВЫБРАТЬ СУММА(Сумма) КАК Сумма ИЗ РегистрНакопления.Продажи \
             СГРУППИРОВАТЬ ПО Контрагент) КАК В",
            "Сумма: Число",
        ),
        (
            "ВЫБРАТЬ ВЫРАЗИТЬ(Регистратор КАК Документ.РеализацияТоваров).Плательщик.Код А, \
             ВЫРАЗИТЬ(1 КАК ЧИСЛО(5, 1)) Б ИЗ РегистрНакопления.ТоварыНаСкладах",
            "А: Строка(9); Б: Число(5,1)",
        ),
        (
            "ВЫБРАТЬ ВЫБОР КОГДА ЭтоГруппа ТОГДА ЗНАЧЕНИЕ(Перечисление.СтавкиНДС.БезНДС) ИНАЧЕ 0 \
             КОНЕЦ А, ЕСТЬNULL(Артикул, Наименование) Б ИЗ Справочник.Номенклатура",
            "А: ПеречислениеСсылка.СтавкиНДС|Число(1,0); Б: Строка(100)",
        ),
        (
            "ВЫБРАТЬ Значение ИЗ Константа.НазваниеОрганизации",
            "Значение: Строка(100)",
        ),
        (
            "ВЫБРАТЬ Остатки.КоличествоОстаток КАК Тип ИЗ \
             РегистрНакопления.ТоварыНаСкладах.Остатки(, {(Склад = &Склад)}) КАК Остатки",
            "Тип: Число(15,3)",
        ),
        (
            "ВЫБРАТЬ ПериодМесяц, Регистратор, КоличествоПриход, КоличествоClosingBalance ИЗ \
             РегистрНакопления.ТоварыНаСкладах.ОстаткиИОбороты(, , Авто, Движения, )",
            "ПериодМесяц: Дата; Регистратор: \
             ДокументСсылка.ПоступлениеТоваров|ДокументСсылка.РеализацияТоваров; \
             КоличествоПриход: Число(15,3); КоличествоКонечныйОстаток: Число(15,3)",
        ),
        ("|ВЫБРАТЬ\n|  Т.Поле\n|ИЗ &Таблица КАК Т", "Поле: "),
    ] {
        assert_eq!(columns(&demo, text), expected, "{text}");
    }
}

#[test]
fn every_clause_is_understood() {
    let text = r#"ВЫБРАТЬ РАЗРЕШЕННЫЕ Д.Контрагент КАК К, КОЛИЧЕСТВО(РАЗЛИЧНЫЕ Д.Склад) КАК Н, КОЛИЧЕСТВО(*) КАК Всего, НАЧАЛОПЕРИОДА(Д.Дата, МЕСЯЦ) КАК М
        {ВЫБРАТЬ К.*, Н}
        ИЗ Документ.РеализацияТоваров КАК Д
            ЛЕВОЕ ВНЕШНЕЕ СОЕДИНЕНИЕ Справочник.Склады КАК С ВНУТРЕННЕЕ СОЕДИНЕНИЕ Справочник.Договоры КАК Г ПО ИСТИНА ПО С.Ссылка = Д.Склад
            {ПОЛНОЕ СОЕДИНЕНИЕ Справочник.Контрагенты КАК П ПО П.Ссылка = Д.Контрагент}
        ГДЕ Д.Дата МЕЖДУ &Начало И &Конец И Д.Номер НЕ ПОДОБНО "~%" СПЕЦСИМВОЛ "~" И П.ИНН ЕСТЬ НЕ NULL И Д.Плательщик ССЫЛКА Справочник.Контрагенты
            И (Д.Склад, Д.Договор) В (ВЫБРАТЬ Склад, Д.Договор ИЗ РегистрНакопления.ТоварыНаСкладах)
            И Д.Товары.Номенклатура В ИЕРАРХИИ (ЗНАЧЕНИЕ(Справочник.Номенклатура.Услуги)) И ТИПЗНАЧЕНИЯ(Д.Плательщик) <> ТИП(СТРОКА)
        {ГДЕ (Д.Проведен ИЛИ &Все) КАК Готов} {ХАРАКТЕРИСТИКИ ТИП(Справочник.Склады) {вложенные}}
        СГРУППИРОВАТЬ ПО ГРУППИРУЮЩИМ НАБОРАМ ((Д.Контрагент, НАЧАЛОПЕРИОДА(Д.Дата, МЕСЯЦ)), ()) ИМЕЮЩИЕ МАКСИМУМ(Д.Дата) > &Начало
        ДЛЯ ИЗМЕНЕНИЯ Документ.РеализацияТоваров УПОРЯДОЧИТЬ ПО К ИЕРАРХИЯ УБЫВ
        ИТОГИ СУММА(Н) ПО ОБЩИЕ, К ТОЛЬКО ИЕРАРХИЯ, М ПЕРИОДАМИ(МЕСЯЦ, &Начало, ) АВТОУПОРЯДОЧИВАНИЕ"#;
    let demo = Indexed::demo();
    assert_eq!(
        columns(&demo, text),
        "К: СправочникСсылка.Контрагенты; Н: Число; Всего: Число; М: Дата"
    );
    assert_has(
        &ask(&demo, text)["parameters"],
        json!([{"name": "Начало", "type": ["Дата"]}, {"name": "Конец"}, {"name": "Все", "type": null}]),
    );
}

#[test]
fn a_nested_table_is_one_column() {
    let answer = ask(
        &Indexed::demo(),
        "ВЫБРАТЬ Д.Товары.(Цена, Номенклатура.Артикул КАК А), ПУСТАЯТАБЛИЦА.(Б) КАК П, Д.Товары.* \
         КАК Все ИЗ Документ.ПоступлениеТоваров Д",
    );
    assert_has(
        &answer,
        json!({"problems": [], "columns": [{"name": "Товары", "columns": [{"name": "Цена"}, {"name": "А", "type": ["Строка(25)"]}]}, {"name": "П"}, {"name": "Все"}]}),
    );
    assert_eq!(
        names(&answer["columns"][2]["columns"]),
        "Ссылка НомерСтроки Номенклатура Количество Цена Сумма"
    );
}

#[test]
fn a_mistake_is_pointed_at_once_with_what_was_meant() {
    let demo = Indexed::demo();
    for (text, line, column, words, suggestion) in [
        (
            "ВЫБРАТЬ\n  Т.Артикл\nИЗ Справочник.Номенклатура Т",
            2,
            5,
            "has no field Артикл",
            Some("Артикул"),
        ),
        (
            "ВЫБРАТЬ Т.Нет ИЗ Справочник.Склад Т",
            1,
            29,
            "no table",
            Some("Справочник.Склады"),
        ),
        (
            "ВЫБРАТЬ 1 ИЗ Справочники.Склады",
            1,
            14,
            "singular",
            Some("Справочник.Склады"),
        ),
        (
            "ВЫБРАТЬ 1 ИЗ Склады",
            1,
            14,
            "starts with its kind",
            Some("Справочник.Склады"),
        ),
        (
            "ВЫБРАТЬ 1 ИЗ РегистрНакопления.Продажи.Остатки",
            1,
            40,
            "has no table Остатки",
            Some("Обороты"),
        ),
        (
            "ВЫБРАТЬ Количество ИЗ РегистрНакопления.ТоварыНаСкладах.Остатки",
            1,
            9,
            "no field",
            Some("КоличествоОстаток"),
        ),
        (
            "ВЫБРАТЬ 1 ИЗ РегистрНакопления.ТоварыНаСкладах.Остатки(, Склд = &С)",
            1,
            58,
            "no field",
            Some("Склад"),
        ),
        (
            "ВЫБРАТЬ Код ИЗ Справочник.Склады А, Справочник.Контрагенты Б",
            1,
            9,
            "several tables",
            Some("А.Код"),
        ),
        (
            "ВЫБРАТЬ Тавары.Код ИЗ Справочник.Номенклатура Товары",
            1,
            9,
            "no table or field",
            Some("Товары"),
        ),
        (
            "ВЫБРАТЬ Владелец.ИН ИЗ Справочник.Договоры",
            1,
            18,
            "Справочник.Контрагенты has no field",
            Some("ИНН"),
        ),
        (
            "ВЫБРАТЬ Код.Длина ИЗ Справочник.Склады",
            1,
            13,
            "not a reference",
            None,
        ),
        (
            "ВЫБРАТЬ Родитель ИЗ Справочник.Склады",
            1,
            9,
            "no field",
            None,
        ),
        (
            "ВЫБРАТЬ ЗНАЧЕНИЕ(Перечисление.СтавкиНДС.НДС18)",
            1,
            41,
            "has no value",
            Some("НДС10"),
        ),
        ("ВЫБРАТЬ ЕСТНУЛЛ(1, 2), 3", 1, 9, "no function", None),
        (
            "ВЫБРАТЬ ПОДСТРОКА(Код, 1) ИЗ Справочник.Склады",
            1,
            9,
            "takes 3 arguments",
            None,
        ),
        (
            "ВЫБРАТЬ СУММА(Код) ИЗ Справочник.Склады",
            1,
            9,
            "takes a number",
            None,
        ),
        (
            "ВЫБРАТЬ 1, 2 ОБЪЕДИНИТЬ ВЫБРАТЬ 1",
            1,
            25,
            "has 1 columns",
            None,
        ),
        ("ВЫБРАТЬ 1 КАК А, 2 КАК а", 1, 24, "two columns", None),
        (
            "ВЫБРАТЬ 1 А ПОМЕСТИТЬ Т; УНИЧТОЖИТЬ Т; ВЫБРАТЬ А ИЗ Т",
            1,
            53,
            "no table Т",
            None,
        ),
        (
            "ВЫБРАТЬ Код,\nИЗ Справочник.Склады",
            2,
            1,
            "expected a field",
            None,
        ),
        ("ВЫБРАТЬ 1 ГДЕ 1 != 2", 1, 17, "<>", None),
        ("ВЫБРАТЬ \"без конца", 1, 9, "closing quote", None),
    ] {
        let problems = &ask(&demo, text)["problems"];
        assert_has(problems, json!([{"line": line, "column": column}]));
        assert!(
            problems[0]["message"].as_str().unwrap().contains(words),
            "{text}: {problems}"
        );
        assert!(
            suggestion.is_none_or(|first| problems[0]["suggestions"][0] == first),
            "{text}: {problems}"
        );
    }
}

#[test]
fn what_is_not_known_is_never_called_a_mistake() {
    let alone = Project::demo(onecarta_generator::Format::Designer).index_only("extension");
    assert_eq!(
        columns(
            &alone,
            "ВЫБРАТЬ К.ИНН, К.Лояльность_Баллы ИЗ Справочник.Контрагенты К"
        ),
        "ИНН: ; Лояльность_Баллы: Число(10,0)"
    );
    let partial = ask(
        &Indexed::demo(),
        "ВЫБРАТЬ Т.А, Т.А.Любое ИЗ (ВЫБРАТЬ ЕСТЬNULL(Код, &Иначе) КАК А ИЗ Справочник.Склады) Т",
    );
    assert_has(
        &partial,
        json!({"problems": [], "columns": [{"type": ["Строка(9)"], "partial_type": true}, {"type": null}]}),
    );
}

#[test]
fn accounting_tables_split_what_is_not_balanced() {
    let number = "<Type><v8:Type>xs:decimal</v8:Type></Type>";
    let fields = [
        member("Dimension", "Фирма", "<Balance>true</Balance>", ""),
        member("Dimension", "Валюта", "", ""),
        member(
            "Resource",
            "Сумма",
            &format!("{number}<Balance>true</Balance>"),
            "",
        ),
        member("Resource", "Штук", number, ""),
    ];
    let base = Project::new()
        .object("ChartOfCharacteristicTypes.Виды", &types("xs:boolean"), "")
        .object(
            "ChartOfAccounts.Счета",
            "<ExtDimensionTypes>ChartOfCharacteristicTypes.Виды</\
             ExtDimensionTypes><MaxExtDimensionCount>1</MaxExtDimensionCount>",
            "",
        )
        .object(
            "AccountingRegister.Ж",
            "<ChartOfAccounts>ChartOfAccounts.Счета</ChartOfAccounts><Correspondence>true</\
             Correspondence>",
            &fields.concat(),
        )
        .index();
    let all = |table: &str| {
        names(&ask(&base, &format!("ВЫБРАТЬ * ИЗ РегистрБухгалтерии.Ж{table}"))["columns"])
    };
    assert_eq!(
        all(""),
        "Период Регистратор НомерСтроки Активность СчетДт СчетКт Фирма ВалютаДт ВалютаКт Сумма \
         ШтукДт ШтукКт"
    );
    assert_eq!(
        all(".ОборотыДтКт"),
        "СчетДт СубконтоДт1 СчетКт СубконтоКт1 Фирма ВалютаДт ВалютаКт СуммаОборот ШтукОборотДт \
         ШтукОборотКт"
    );
    assert!(all(".Остатки").starts_with(
        "Счет Субконто1 Фирма Валюта СуммаОстаток СуммаОстатокДт СуммаОстатокКт \
         СуммаРазвернутыйОстатокДт"
    ));
    assert!(
        all(".Обороты").contains("КорСчет КорСубконто1 Фирма Валюта ВалютаКор")
            && all(".Обороты").ends_with("ШтукКорОборотКт")
    );
    assert!(
        all(".ОстаткиИОбороты").contains("СуммаНачальныйРазвернутыйОстатокКт СуммаКонечныйОстаток")
    );
    assert_eq!(
        columns(
            &base,
            "ВЫБРАТЬ СубконтоКт1, ВидСубконтоДт1 ИЗ РегистрБухгалтерии.Ж.ДвиженияССубконто"
        ),
        "СубконтоКт1: Булево; ВидСубконтоДт1: ПланВидовХарактеристикСсылка.Виды"
    );
}

#[test]
fn deep_nesting_is_refused_and_long_chains_are_not() {
    let demo = Indexed::demo();
    let nested = |depth: usize| {
        [
            ("(", "1", ")"),
            ("ВЫБОР КОГДА 1 = 1 ТОГДА ", "1", " КОНЕЦ"),
            ("ЕСТЬNULL(1, ", "1", ")"),
            ("* ИЗ (ВЫБРАТЬ ", "1", ") Т"),
        ]
        .map(|(open, inside, close)| {
            format!(
                "ВЫБРАТЬ {}{inside}{}",
                open.repeat(depth),
                close.repeat(depth)
            )
        })
    };
    for text in &nested(MAX_NESTING - 2) {
        assert_eq!(ask(&demo, text)["problems"], json!([]));
    }
    let others = [
        format!("ВЫБРАТЬ 1 ИЗ {}", "(".repeat(20_000)),
        format!("ВЫБРАТЬ 1 ИЗ Т{}", " СОЕДИНЕНИЕ Т".repeat(20_000)),
        format!("ВЫБРАТЬ 1{}", " = НЕ 1".repeat(20_000)),
    ];
    for text in nested(20_000).iter().chain(&others) {
        assert!(
            ask(&demo, text)["problems"][0]["message"]
                .as_str()
                .unwrap()
                .contains("nested more than 64"),
            "{}",
            &text[..text.floor_char_boundary(60)]
        );
    }
    assert_eq!(
        columns(
            &demo,
            &format!(
                "ВЫБРАТЬ {}1{} КАК А ГДЕ {}ИСТИНА{}",
                "-".repeat(9000),
                " + 1".repeat(9000),
                "НЕ ".repeat(9000),
                " ИЛИ ЛОЖЬ".repeat(9000)
            )
        ),
        "А: Число"
    );
}

#[test]
fn any_run_of_tokens_gets_an_answer_whose_problems_lie_in_the_text() {
    let demo = Indexed::demo();
    let words = "ВЫБРАТЬ ИЗ ГДЕ КАК ПО И НЕ В ВЫБОР КОГДА ТОГДА КОНЕЦ ВЫРАЗИТЬ ЗНАЧЕНИЕ ТИП ЛЕВОЕ \
                 СОЕДИНЕНИЕ ОБЪЕДИНИТЬ ПОМЕСТИТЬ ИТОГИ ПУСТАЯТАБЛИЦА Т Т.Товары Ссылка \
                 Справочник.Склады Документ.РеализацияТоваров РегистрНакопления.Продажи.Обороты \
                 СУММА ( ) { } , . * ; = 1 \"ё\" &П \n";
    let tokens = prop::collection::vec(
        prop::sample::select(words.split(' ').collect::<Vec<_>>()),
        1..14,
    );
    proptest!(seeded(3000), |(tokens in tokens, has_table: bool)| {
        let text = format!("ВЫБРАТЬ {}{}", tokens.join(" "), if has_table { " ИЗ Документ.РеализацияТоваров Т" } else { "" });
        for problem in query(&demo.snapshot, &text).unwrap().result.problems {
            let line = text.split('\n').nth(problem.line as usize - 1);
            prop_assert!(line.is_some_and(|line| problem.column as usize <= line.chars().count() + 1), "{problem:?}");
        }
    });
}

#[test]
fn language_letter_case_spacing_and_comments_change_no_column() {
    let demo = Indexed::demo();
    let parts = [
        ("ВЫБРАТЬ", "SELECT"),
        ("Т.Ссылка", "Т.Ref"),
        (",", ","),
        ("ЕСТЬNULL", "ISNULL"),
        ("(Ц.Цена, 0)", "(Ц.Цена, 0)"),
        ("ИЗ", "FROM"),
        ("Справочник.Номенклатура", "Catalog.Номенклатура"),
        ("КАК", "AS"),
        ("Т", "Т"),
        ("ЛЕВОЕ", "LEFT"),
        ("СОЕДИНЕНИЕ", "JOIN"),
        (
            "РегистрСведений.ЦеныНоменклатуры.СрезПоследних",
            "InformationRegister.ЦеныНоменклатуры.SliceLast",
        ),
        ("Ц", "Ц"),
        ("ПО", "ON"),
        ("ИСТИНА", "TRUE"),
    ];
    let style = (
        any::<bool>(),
        any::<bool>(),
        prop::sample::select(vec![" ", "\t", "\r\n", " // ИЗ \"\n", "\u{a0}"]),
    );
    proptest!(seeded(100), |(styles in prop::collection::vec(style, parts.len()))| {
        let part = |((russian, english), (is_english, is_lower, gap)): (&(&str, &str), (bool, bool, &str))| {
            let word = if is_english { english } else { russian };
            (if is_lower { word.to_lowercase() } else { word.to_string() }) + gap
        };
        let text: String = parts.iter().zip(styles).map(part).collect();
        prop_assert_eq!(columns(&demo, &text), "Ссылка: СправочникСсылка.Номенклатура; Поле1: Число(15,2)");
    });
}
