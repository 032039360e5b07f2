//! `query`: the rules of the language beyond names, each with texts on both sides of it.

use onecarta_indexer::language::{self, ast};
use onecarta_query::query::query;
use serde_json::{Value, json};

use crate::support::*;

/// `@Д` and the like stand for tables of the demo, each with that alias.
fn ask(base: &Indexed, text: &str) -> Value {
    let text = text
        .replace("@Д", "Документ.РеализацияТоваров КАК Д")
        .replace("@П", "РегистрНакопления.Продажи КАК П")
        .replace("@С", "Справочник.Склады КАК С")
        .replace("@Т", "РегистрНакопления.ТоварыНаСкладах");
    to_json(query(&base.snapshot, &text))
}

#[track_caller]
fn assert_accepted(base: &Indexed, texts: &[&str]) {
    for text in texts {
        let answer = ask(base, text);
        assert_eq!(
            (&answer["problems"], &answer["warnings"]),
            (&json!([]), &Value::Null),
            "{text}"
        );
    }
}

/// Each text has one finding, in the list `key`, with these words.
#[track_caller]
fn assert_found(base: &Indexed, key: &str, cases: &[(&str, &str)]) {
    for (text, words) in cases {
        let answer = ask(base, text);
        let count = |key: &str| answer[key].as_array().map_or(0, Vec::len);
        assert_eq!(count("problems") + count("warnings"), 1, "{text}: {answer}");
        assert!(
            answer[key][0]["message"]
                .as_str()
                .is_some_and(|message| message.contains(words)),
            "{text}: {answer}"
        );
    }
}

#[test]
fn rare_spellings_are_accepted() {
    assert_accepted(
        &Indexed::demo(),
        &[
            r#"ВЫБРАТЬ НАЧАЛОПЕРИОДА(Д.Дата, "Квартал"), РАЗНОСТЬДАТ(Д.Дата, &Д, "DAY"), 7. + 0.5 ИЗ @Д"#,
            "ВЫБРАТЬ Д.Номер ИЗ @Д {ГДЕ (Д.Склад.*), ((Д.Договор).*) КАК Основание}",
            "ВЫБРАТЬ Справочник.Склады.Код ГДЕ Наименование <> \"\" УПОРЯДОЧИТЬ ПО \
             Справочник.Склады.Наименование",
            "ВЫБРАТЬ Документ.РеализацияТоваров.Товары.Цена, Справочник.Склады.*, \
             Константы.НазваниеОрганизации",
            "ВЫБРАТЬ Д.Товары.(Цена КАК Ц, Сумма) ИЗ @Д УПОРЯДОЧИТЬ ПО Ц ИТОГИ СУММА(Сумма) ПО \
             ОБЩИЕ",
            "ВЫБРАТЬ ВЫРАЗИТЬ(П.Регистратор КАК Документ.РеализацияТоваров).Товары.* ИЗ @П",
            "ВЫБРАТЬ 1 КАК Вид ОБЪЕДИНИТЬ ВЫБРАТЬ 2 {ГДЕ Вид} ОБЪЕДИНИТЬ ВЫБРАТЬ 3 {ВЫБРАТЬ Вид}",
            "SELECT П.Контрагент, П.Сумма FROM @П TOTALS SUM(Сумма) BY OVERALL Контрагент",
            "ВЫБРАТЬ С.Код ИЗ @С, ЛЕВОЕ СОЕДИНЕНИЕ @Д ПО Д.Склад = С.Ссылка",
            "ВЫБРАТЬ СУММА(П.Сумма) ПОМЕСТИТЬ Итог ИЗ @П; ВЫБРАТЬ Итог.Сумма ИЗ Итог",
            "ВЫБРАТЬ 1 ИЗ @Д, @П ГДЕ Д.Склад В (ВЫБРАТЬ Контрагент ИЗ &Таблица КАК Т)",
        ],
    );
}

#[test]
fn what_module_code_replaces_is_not_judged() {
    assert_accepted(
        &Indexed::demo(),
        &[
            "ВЫБРАТЬ Т.А ИЗ Документ.#Имя.Товары КАК Т ГДЕ #Условие",
            "ВЫБРАТЬ ПЕРВЫЕ %1 С.[Поле], С.Ссылка.%Имя% ИЗ @С ГДЕ С.Код = &[Код]",
            "ВЫБРАТЬ Т.А ИЗ РегистрНакопления.Продажи%Суффикс%.Обороты(, , , Б = 1) КАК Т",
            "ВЫБРАТЬ ЗНАЧЕНИЕ(Справочник.#Имя.ПустаяСсылка) ИЗ @Д ГДЕ Д.Склад ССЫЛКА #Тип",
            "ВЫБРАТЬ &Поля ПОМЕСТИТЬ ВТ; ВЫБРАТЬ ВТ.Любое ИЗ ВТ",
            "ВЫБРАТЬ П.Контрагент, СУММА(П.Сумма) ИЗ @П СГРУППИРОВАТЬ ПО &Поля",
        ],
    );
}

#[test]
fn a_text_copied_from_a_module_reads_as_the_query_that_it_stands_for() {
    let demo = Indexed::demo();
    let plain = ask(&demo, r#"ВЫБРАТЬ "а""б" КАК А, "" КАК Б ИЗ @С"#);
    assert_has(
        &plain,
        json!({"problems": [], "columns": [{"type": ["Строка(3)"]}, {"type": ["Строка(1)"]}]}),
    );
    let copied = "ВЫБРАТЬ \"\"а\"\"\"\"б\"\" КАК А,\r\n\t// так\r\n\t|\"\"\"\" КАК Б\r\n\t|ИЗ @С";
    for text in [
        copied.to_owned(),
        format!("\"{copied}\""),
        format!("\"{copied}\";\r\n"),
    ] {
        assert_eq!(ask(&demo, &text), plain, "{text}");
    }
    assert_found(
        &demo,
        "problems",
        &[("ВЫБРАТЬ \"\"а\"\" КАК А\n|ИЗ @С ГДЕ", "but the query ends")],
    );
}

#[test]
fn each_argument_of_a_virtual_table_has_its_place() {
    let demo = Indexed::demo();
    assert_accepted(
        &demo,
        &[
            "ВЫБРАТЬ 1 ИЗ @Т.Остатки(КОНЕЦПЕРИОДА(&Д, ДЕНЬ), Склад = &С, )",
            "ВЫБРАТЬ Период, Регистратор ИЗ @Т.Обороты(&Н, &К, Регистратор, Склад.Код = &С)",
            "ВЫБРАТЬ Регистратор, НомерСтроки ИЗ @Т.ОстаткиИОбороты(, , Запись, Движения, Склад = \
             &С)",
            "ВЫБРАТЬ Регистратор, ПериодГод ИЗ @Т.Обороты(, , &Периодичность)",
            "ВЫБРАТЬ Регистратор ИЗ @Т.Обороты(, , Месяц {(&Периодичность)})",
            "ВЫБРАТЬ Регистратор ИЗ @Т.Обороты, @П",
            "ВЫБРАТЬ 1 ИЗ РегистрСведений.ЦеныНоменклатуры.СрезПоследних(, Цена > 0)",
        ],
    );
    assert_found(
        &demo,
        "problems",
        &[
            (
                "ВЫБРАТЬ 1 ИЗ @Т.Остатки(Склад = &С)",
                "in the place of Период",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ @Т.Обороты(&Н, &К, Склад = &С)",
                "Обороты(Начало, Конец, Периодичность, Условие)",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ @Т.ОстаткиИОбороты(, , , Склад В (&С))",
                "in the place of МетодДополнения",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ РегистрСведений.ЦеныНоменклатуры.СрезПервых(, , Цена > 0)",
                "too many arguments",
            ),
            ("ВЫБРАТЬ 1 ИЗ @Т.Остатки(Склад)", "a period cannot depend"),
            ("ВЫБРАТЬ 1 ИЗ @Т.Обороты(, , Склад)", "no periodicity"),
            (
                "ВЫБРАТЬ 1 ИЗ @Т.Остатки(, КоличествоОстаток > 0)",
                "is a resource",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ @Т.Обороты(, , , Количество > 0)",
                "is a resource",
            ),
            (
                "ВЫБРАТЬ О.Регистратор ИЗ @Т.Обороты(, , Месяц) О",
                "needs the periodicity Регистратор",
            ),
            (
                "ВЫБРАТЬ НомерСтроки ИЗ @Т.Обороты(, , Регистратор)",
                "needs the periodicity Запись",
            ),
            (
                "ВЫБРАТЬ Период ИЗ @Т.ОстаткиИОбороты",
                "needs a periodicity",
            ),
            (
                "ВЫБРАТЬ ПериодМесяц ИЗ @Т.Обороты(, , Месяц)",
                "needs the periodicity Авто",
            ),
        ],
    );
}

#[test]
fn accounting_and_task_tables_have_their_own_arguments() {
    let kinds = "<ExtDimensionTypes>ChartOfCharacteristicTypes.Виды</ExtDimensionTypes>";
    let register = "<ChartOfAccounts>ChartOfAccounts.Счета</\
                    ChartOfAccounts><PeriodAdjustmentLength>1</PeriodAdjustmentLength>";
    let base = Project::new()
        .object("ChartOfCharacteristicTypes.Виды", "", "")
        .object(
            "ChartOfAccounts.Счета",
            &format!("<MaxExtDimensionCount>1</MaxExtDimensionCount>{kinds}"),
            "",
        )
        .object(
            "AccountingRegister.Ж",
            register,
            &field("Resource", "Сумма", "xs:decimal"),
        )
        .object("Task.З", "", "")
        .index();
    assert_accepted(
        &base,
        &[
            "ВЫБРАТЬ УточнениеПериода ИЗ РегистрБухгалтерии.Ж.ОстаткиИОбороты(, , Запись, , Счет \
             = &С, &Виды, Субконто1 = &А)",
            "SELECT 1 FROM Task.З.TasksByPerformer(&Кто, NOT Executed) А, Task.З.TasksByExecutive \
             Б",
        ],
    );
    assert_found(
        &base,
        "problems",
        &[
            (
                "ВЫБРАТЬ 1 ИЗ РегистрБухгалтерии.Ж.Остатки(, , Субконто1 = &А)",
                "in the place of Субконто",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ Задача.З.ЗадачиПоИсполнителю(НЕ Выполнена)",
                "in the place of Исполнитель",
            ),
        ],
    );
}

#[test]
fn grouped_rows_have_only_keys_and_aggregates() {
    let demo = Indexed::demo();
    assert_accepted(
        &demo,
        &[
            "ВЫБРАТЬ Контрагент.ИНН, 1, &А, СУММА(Сумма) / 2 ИЗ @П ГДЕ Период > &Д СГРУППИРОВАТЬ \
             ПО П.Контрагент",
            "ВЫБРАТЬ Д.Номер, Д.Ref, КОЛИЧЕСТВО(*) ИЗ @Д СГРУППИРОВАТЬ ПО Д.Ссылка",
            "ВЫБРАТЬ ГОД(П.Период) + 1 ИЗ @П СГРУППИРОВАТЬ ПО ГОД(П.Период) УПОРЯДОЧИТЬ ПО \
             МАКСИМУМ(П.Сумма)",
            "ВЫБРАТЬ П.Контрагент КАК К ИЗ @П СГРУППИРОВАТЬ ПО К ИМЕЮЩИЕ СУММА(П.Сумма) > 0",
            "ВЫБРАТЬ Д.Номер ИЗ @Д ГДЕ Д.Дата В (ВЫБРАТЬ МАКСИМУМ(П.Период) ИЗ @П ГДЕ \
             П.Регистратор = Д.Ссылка)",
            "ВЫБРАТЬ Д.Склад КАК С, Д.Комментарий ИЗ @Д ИТОГИ МАКСИМУМ(Комментарий), \
             КОЛИЧЕСТВО(Д.Склад) ПО С",
        ],
    );
    assert_found(
        &demo,
        "problems",
        &[
            (
                "ВЫБРАТЬ Д.Склад, КОЛИЧЕСТВО(*) ИЗ @Д",
                "Склад is not grouped",
            ),
            (
                "ВЫБРАТЬ Д.Склад, Д.Номер ИЗ @Д СГРУППИРОВАТЬ ПО Д.Склад",
                "Номер is not grouped",
            ),
            (
                "ВЫБРАТЬ Д.Склад ИЗ @Д СГРУППИРОВАТЬ ПО Д.Склад.Код",
                "Склад is not grouped",
            ),
            (
                "ВЫБРАТЬ Д.Дата ИЗ @Д СГРУППИРОВАТЬ ПО ГОД(Д.Дата)",
                "Дата is not grouped",
            ),
            (
                "ВЫБРАТЬ Д.Склад ИЗ @Д СГРУППИРОВАТЬ ПО Д.Склад ИМЕЮЩИЕ Д.Проведен",
                "Проведен is not grouped",
            ),
            (
                "ВЫБРАТЬ Д.Склад ИЗ @Д СГРУППИРОВАТЬ ПО Д.Склад УПОРЯДОЧИТЬ ПО Д.Дата",
                "Дата is not grouped",
            ),
            ("ВЫБРАТЬ 1 ИЗ @Д ГДЕ МАКСИМУМ(Д.Дата) > &Д", "ИМЕЮЩИЕ"),
            (
                "ВЫБРАТЬ 1 ИЗ @Д СОЕДИНЕНИЕ @П ПО Д.Дата = МИНИМУМ(П.Период)",
                "join's condition",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ @П СГРУППИРОВАТЬ ПО СУММА(П.Сумма)",
                "cannot stand in СГРУППИРОВАТЬ",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ @Т.Остатки(, КОЛИЧЕСТВО(Склад) > 1)",
                "argument of a virtual table",
            ),
            (
                "ВЫБРАТЬ МАКСИМУМ(СУММА(П.Сумма)) ИЗ @П",
                "inside another aggregate",
            ),
            ("ВЫБРАТЬ СУММА(*) ИЗ @П", "only КОЛИЧЕСТВО"),
        ],
    );
}

#[test]
fn clauses_stand_only_where_they_have_a_meaning() {
    let demo = Indexed::demo();
    assert_accepted(
        &demo,
        &[
            "ВЫБРАТЬ ПЕРВЫЕ 5 С.Код КАК К, АВТОНОМЕРЗАПИСИ() КАК Н ПОМЕСТИТЬ ВТ ИЗ @С УПОРЯДОЧИТЬ \
             ПО К ИНДЕКСИРОВАТЬ ПО С.Код, Н",
            "ВЫБРАТЬ РАЗЛИЧНЫЕ Д.Склад ИЗ @Д УПОРЯДОЧИТЬ ПО Д.Склад.Наименование",
            "ВЫБРАТЬ 1 ИЗ @Д ГДЕ (Д.Склад, Д.Номер) В ((ВЫБРАТЬ С.Ссылка, С.Код ИЗ @С))",
        ],
    );
    assert_found(
        &demo,
        "problems",
        &[
            (
                "ВЫБРАТЬ 1 ИЗ @Д ГДЕ Д.Дата = (ВЫБРАТЬ МАКСИМУМ(П.Период) ИЗ @П)",
                "only after В (IN)",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ @Д ГДЕ Д.Склад В (ВЫБРАТЬ С.Ссылка, С.Код ИЗ @С)",
                "has 2 columns",
            ),
            (
                "ВЫБРАТЬ 1 ОБЪЕДИНИТЬ ВЫБРАТЬ РАЗРЕШЕННЫЕ 2",
                "only in the first select",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ (ВЫБРАТЬ 1 КАК А ПОМЕСТИТЬ ВТ) КАК Н",
                "only the first select",
            ),
            (
                "ВЫБРАТЬ 1 КАК А ПОМЕСТИТЬ ВТ ИТОГИ ПО А",
                "cannot have ИТОГИ",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ (ВЫБРАТЬ С.Код ИЗ @С УПОРЯДОЧИТЬ ПО С.Код) КАК Н",
                "only with ПЕРВЫЕ",
            ),
            (
                "ВЫБРАТЬ С.Код ИЗ @С ИНДЕКСИРОВАТЬ ПО Код",
                "only a temporary table has an index",
            ),
            (
                "ВЫБРАТЬ С.Код ПОМЕСТИТЬ ВТ ИЗ @С ИНДЕКСИРОВАТЬ ПО Наименование",
                "select Наименование too",
            ),
            (
                "ВЫБРАТЬ РАЗЛИЧНЫЕ Д.Склад ИЗ @Д УПОРЯДОЧИТЬ ПО Д.Дата",
                "select Дата too",
            ),
            (
                "ВЫБРАТЬ Д.Склад ИЗ @Д ИТОГИ МАКСИМУМ(Д.Дата) ПО Склад",
                "select Дата too",
            ),
            (
                "ВЫБРАТЬ Д.Товары ПОМЕСТИТЬ ВТ ИЗ @Д",
                "cannot hold a nested table",
            ),
            (
                "ВЫБРАТЬ 1 КАК А ПОМЕСТИТЬ ВТ ГДЕ АВТОНОМЕРЗАПИСИ() > 1",
                "among the columns of a temporary table",
            ),
        ],
    );
}

#[test]
fn an_operand_that_can_never_fit_is_an_error() {
    let demo = Indexed::demo();
    assert_accepted(
        &demo,
        &[
            "ВЫБРАТЬ ВЫРАЗИТЬ(NULL КАК Справочник.Склады), ВЫРАЗИТЬ(&А КАК ЧИСЛО(5)) + &Б, \
             ПРЕДСТАВЛЕНИЕ(1) КАК П",
            "ВЫБРАТЬ РАЗЛИЧНЫЕ ПОДСТРОКА(Д.Комментарий, 1, 9) ИЗ @Д ГДЕ Д.Комментарий ПОДОБНО &А",
            "ВЫБРАТЬ ВЫБОР КОГДА Д.Проведен ТОГДА Д.Комментарий ИНАЧЕ \"нет\" КОНЕЦ, \
             ЕСТЬNULL(Д.Комментарий, НЕОПРЕДЕЛЕНО) ИЗ @Д",
            "ВЫБРАТЬ Д.Комментарий ИЗ @Д ОБЪЕДИНИТЬ ВСЕ ВЫБРАТЬ \"\"",
            "ВЫБРАТЬ 1 ИЗ @П ГДЕ П.Регистратор ССЫЛКА Документ.РеализацияТоваров И П.Контрагент \
             <> НЕОПРЕДЕЛЕНО",
        ],
    );
    assert_found(
        &demo,
        "problems",
        &[
            (
                "ВЫБРАТЬ \"№\" + ПРЕДСТАВЛЕНИЕССЫЛКИ(Д.Склад) ИЗ @Д",
                "a presentation can only be selected",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ @Д ГДЕ ПРЕДСТАВЛЕНИЕ(Д.Склад) ПОДОБНО &А",
                "a presentation can only be selected",
            ),
            (
                "ВЫБРАТЬ ЕСТЬNULL(Д.Склад, ВЫРАЗИТЬ(\"\" КАК СТРОКА)) ИЗ @Д",
                "cannot mix an unlimited string",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ @Д ГДЕ Д.Комментарий = \"\"",
                "cannot take an unlimited string",
            ),
            (
                "ВЫБРАТЬ РАЗЛИЧНЫЕ Д.Комментарий ИЗ @Д",
                "РАЗЛИЧНЫЕ (DISTINCT) cannot take",
            ),
            (
                "ВЫБРАТЬ Д.Комментарий ИЗ @Д ОБЪЕДИНИТЬ ВЫБРАТЬ \"\"",
                "without ВСЕ",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ @Д СГРУППИРОВАТЬ ПО Д.Комментарий",
                "(GROUP BY) cannot take",
            ),
            (
                "ВЫБРАТЬ Д.Комментарий КАК К ПОМЕСТИТЬ Т ИЗ @Д; ВЫБРАТЬ К ИЗ Т УПОРЯДОЧИТЬ ПО К",
                "(ORDER BY) cannot take",
            ),
            (
                "ВЫБРАТЬ МАКСИМУМ(Д.Комментарий) ИЗ @Д",
                "МАКСИМУМ cannot take",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ @П ГДЕ П.Регистратор ССЫЛКА Справочник.Склады",
                "is never СправочникСсылка.Склады",
            ),
            (
                "ВЫБРАТЬ ВЫРАЗИТЬ(П.Сумма КАК СТРОКА(10)) ИЗ @П",
                "is never Строка(10)",
            ),
            ("ВЫБРАТЬ Д.Дата + 1 ИЗ @Д", "arithmetic takes a number"),
            (
                "ВЫБРАТЬ \"№\" + П.Сумма ИЗ @П",
                "joining strings takes a string",
            ),
            ("ВЫБРАТЬ ГОД(Д.Номер) ИЗ @Д", "takes a date"),
            ("ВЫБРАТЬ 1 ИЗ @Д ГДЕ Д.Склад ПОДОБНО &А", "takes a string"),
            (
                "ВЫБРАТЬ 1 ИЗ @Д ГДЕ Д.Проведен И НЕ Д.Склад",
                "a condition takes a Boolean",
            ),
            ("ВЫБРАТЬ ДАТАВРЕМЯ(&Год, 1, 1)", "only numbers written out"),
            ("ВЫБРАТЬ ДОБАВИТЬКДАТЕ(&Д, \"Век\", 1)", "a unit of time"),
        ],
    );
}

#[test]
fn what_1c_may_accept_is_a_warning() {
    assert_found(
        &Indexed::demo(),
        "warnings",
        &[
            (
                "ВЫБРАТЬ 1 ИЗ @Д ГДЕ Д.Склад = Д.Договор",
                "СправочникСсылка.Склады with СправочникСсылка.Договоры",
            ),
            ("ВЫБРАТЬ 1 ИЗ @Д ГДЕ Д.Дата В (&А, \"2025\")", "never equal"),
            (
                "ВЫБРАТЬ 1 ИЗ @Д ГДЕ Д.Договор В (ВЫБРАТЬ С.Ссылка ИЗ @С)",
                "never equal",
            ),
            (
                "ВЫБРАТЬ ВЫБОР Д.Склад КОГДА 1 ТОГДА 2 КОНЕЦ ИЗ @Д",
                "never equal",
            ),
            (
                "ВЫБРАТЬ Т.А ИЗ Отбор КАК Т",
                "a temporary-table manager must hold it",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ Склады, @Д",
                "a temporary-table manager must hold it",
            ),
            (
                "ВЫБРАТЬ О.Склад ИЗ @Т.Обороты КАК О {ГДЕ О.Регистратор.*}",
                "needs the periodicity",
            ),
            (
                "ВЫБРАТЬ НАЧАЛОПЕРИОДА(&Д, &Единица)",
                "module code must replace",
            ),
        ],
    );
}

#[test]
fn the_public_outline_has_every_clause() {
    let text = "ВЫБРАТЬ А.*, Б.В.(Г) ПОМЕСТИТЬ Т ИЗ А СОЕДИНЕНИЕ Б ПО 1 = 1 ГДЕ А ЕСТЬ NULL \
                СГРУППИРОВАТЬ ПО А ИМЕЮЩИЕ Б ИТОГИ ПО Х УПОРЯДОЧИТЬ ПО &У; УНИЧТОЖИТЬ Т";
    let statements = language::parse(text).unwrap();
    let [ast::Statement::Query(outline), ast::Statement::Drop(_)] = &statements[..] else {
        panic!("{statements:?}")
    };
    let select = &outline.selects[0];
    assert!(
        matches!(&select.items[0].content, ast::Content::Star(Some(path), _) if path[0].text == "А")
    );
    assert!(
        matches!(&select.items[1].content, ast::Content::Nested(path, items) if path.len() == 2 && items.len() == 1)
    );
    assert!(matches!(
        select.conditions[..],
        [ast::Expression::Comparison(_), ast::Expression::Logic(_)]
    ));
    assert!(matches!(
        outline.ordering[..],
        [ast::Expression::Path(_), ast::Expression::Parameter(_)]
    ));
    assert_eq!((select.sources.len(), select.grouping.len()), (2, 2));
}

#[test]
fn a_star_is_grouped_and_compared_like_the_fields_that_it_stands_for() {
    let demo = Indexed::demo();
    assert_accepted(
        &demo,
        &[
            "ВЫБРАТЬ С.* ИЗ @С СГРУППИРОВАТЬ ПО С.Ссылка",
            "ВЫБРАТЬ РАЗЛИЧНЫЕ * ИЗ @П",
        ],
    );
    for (text, words) in [
        (
            "ВЫБРАТЬ * ИЗ @П СГРУППИРОВАТЬ ПО П.Период",
            "is not grouped",
        ),
        (
            "ВЫБРАТЬ П.*, СУММА(П.Сумма) КАК Всего ИЗ @П",
            "is not grouped",
        ),
        ("ВЫБРАТЬ РАЗЛИЧНЫЕ * ИЗ @Д", "unlimited string"),
        (
            "ВЫБРАТЬ * ИЗ @Т.ОстаткиИОбороты(, , , Месяц, )",
            "third argument",
        ),
        (
            r#"ВЫБРАТЬ Д.Склад.Представление + "а" ИЗ @Д"#,
            "can only be selected",
        ),
    ] {
        assert!(
            ask(&demo, text)["problems"][0]["message"]
                .as_str()
                .is_some_and(|message| message.contains(words)),
            "{text}"
        );
    }
}

#[test]
fn what_1c_probably_refuses_or_may_accept_is_a_warning() {
    let demo = Indexed::demo();
    assert_accepted(
        &demo,
        &[
            "ВЫБРАТЬ Д.Товары.(Номенклатура, СУММА(Сумма)) ИЗ @Д СГРУППИРОВАТЬ ПО \
             Д.Товары.(Номенклатура)",
            "ВЫБРАТЬ С.Код ИЗ @С УПОРЯДОЧИТЬ ПО С.*",
            "ВЫБРАТЬ С.Код ИЗ @С ГДЕ ТИПЗНАЧЕНИЯ(С.Код) = ТИП(NULL) ИТОГИ ПО Код, ОБЩИЕ",
            "ВЫБРАТЬ Т.Код ИЗ Справочник.Удалить#Имя КАК Т",
            "ВЫБРАТЬ С.Код ИЗ @С ДЛЯ ИЗМЕНЕНИЯ С, Справочник.Склады",
        ],
    );
    assert_found(
        &demo,
        "warnings",
        &[
            (
                "ВЫБРАТЬ Склады.Код ИЗ Справочник.Склады",
                "no table or field Склады",
            ),
            ("ВЫБРАТЬ Д.Склад.(Код) ИЗ @Д", "not a table"),
            (
                "ВЫБРАТЬ * ИЗ @Т.Обороты(, , Регистратор, Регистратор = &Р)",
                "no dimension",
            ),
            (r#"ВЫБРАТЬ * ИЗ @Т.Остатки("а", )"#, "takes a date"),
            (
                "ВЫБРАТЬ П.Период ИЗ @П УПОРЯДОЧИТЬ ПО СУММА(П.Сумма)",
                "not grouped",
            ),
            (
                r#"ВЫБРАТЬ С.Код ИЗ @С ОБЪЕДИНИТЬ ВЫБРАТЬ "1" УПОРЯДОЧИТЬ ПО С.Наименование"#,
                "only by its columns",
            ),
            ("ВЫБРАТЬ П.Сумма % 2 ИЗ @П", "`%`"),
            ("ВЫБРАТЬ С.Код КАК ИЗ ИЗ @С", "a keyword"),
            ("ВЫБРАТЬ ДАТАВРЕМЯ(2026, 13, 1)", "13 is no month"),
            (
                "ВЫБРАТЬ РАЗНОСТЬДАТ(Д.Дата, &Д, НЕДЕЛЯ) ИЗ @Д",
                "the unit НЕДЕЛЯ",
            ),
            ("ВЫБРАТЬ &П.Код", "a parameter has no fields"),
            (
                "ВЫБРАТЬ С.Код ИЗ @С ДЛЯ ИЗМЕНЕНИЯ Справочник.Нет",
                "no table Справочник.Нет",
            ),
            (
                "ВЫБРАТЬ Д.Номер ИЗ @Д ГДЕ Д.Товары = &Т",
                "a table, not a value",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ (ВЫБРАТЬ Д.Товары.(Сумма) ИЗ @Д) КАК В1",
                "a nested table",
            ),
            (
                "ВЫБРАТЬ Д.Товары.(Сумма) ИЗ @Д ОБЪЕДИНИТЬ ВСЕ ВЫБРАТЬ ПУСТАЯТАБЛИЦА.(А, Б)",
                "1 columns in the first branch",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ @С ВНУТРЕННЕЕ ВНЕШНЕЕ СОЕДИНЕНИЕ @Д ПО ИСТИНА",
                "not an outer one",
            ),
        ],
    );
}

#[test]
fn accounting_tables_and_route_points_follow_their_own_rules() {
    let fields =
        field("Dimension", "Фирма", "xs:boolean") + &field("Resource", "Сумма", "xs:decimal");
    let base = Project::new()
        .object(
            "ChartOfAccounts.П",
            "<MaxExtDimensionCount>1</MaxExtDimensionCount>",
            "",
        )
        .object(
            "AccountingRegister.Р",
            "<ChartOfAccounts>ChartOfAccounts.П</ChartOfAccounts>",
            &fields,
        )
        .object(
            "BusinessProcess.Б",
            "",
            &field("Attribute", "Точка", "cfg:BusinessProcessRoutePointRef.Б"),
        )
        .index();
    assert_accepted(
        &base,
        &[
            "ВЫБРАТЬ 1 ИЗ РегистрБухгалтерии.Р.Остатки(&Д, Счет = &С, , Фирма)",
            "ВЫБРАТЬ 1 ИЗ РегистрБухгалтерии.Р.ДвиженияССубконто(, , Сумма > 0, Период УБЫВ, 1)",
            "ВЫБРАТЬ 1 ИЗ РегистрБухгалтерии.Р.ДвиженияССубконто(, , , (Период УБЫВ, \
             Регистратор), 1)",
            "ВЫБРАТЬ МоментВремени ИЗ БизнесПроцесс.Б ГДЕ Точка ССЫЛКА БизнесПроцесс.Б.Точки",
        ],
    );
    assert_found(
        &base,
        "problems",
        &[(
            "ВЫБРАТЬ 1 ИЗ РегистрБухгалтерии.Р.Остатки(&Д, , , Сумма > 0)",
            "is a resource",
        )],
    );
    assert_found(
        &base,
        "warnings",
        &[
            (
                "ВЫБРАТЬ 1 ИЗ РегистрБухгалтерии.Р.Остатки(&Д, , , Нет = 0)",
                "no field Нет",
            ),
            (
                "ВЫБРАТЬ 1 ИЗ РегистрБухгалтерии.Р.Остатки(&Д, Фирма)",
                "the condition on accounts",
            ),
        ],
    );
}
