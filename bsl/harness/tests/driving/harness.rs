//! The harness itself: it must fail on what the platform would.

use onecarta_harness::{Module, Place, run_function};

fn run(body: &str) -> Result<String, String> {
    run_function(&format!(
        "Функция Проба()\n{body}\nКонецФункции\nПроцедура Своя(А)\nКонецПроцедуры"
    ))
}

#[test]
fn it_evaluates_as_the_platform_does() {
    for (body, expected) in [
        (
            "Возврат Строка(1234) + \"\"\"\" + XMLСтрока(1234);",
            "1\u{a0}234\"1234",
        ),
        ("Возврат Ложь И Истина Или 1 + 2 = 3;", "Да"),
        (
            "М = Новый Соответствие; Возврат М[1] = Неопределено И М[1] <> Ложь;",
            "Да",
        ),
        (
            "М = Новый Массив; Попытка Возврат М[0]; Исключение Возврат \"пойман\"; КонецПопытки;",
            "пойман",
        ),
        (
            "Н = 0; Пока Истина Цикл Н = Н + 1; Если Н < 3 Тогда Продолжить; ИначеЕсли Н = 9 \
             Тогда Возврат 0; Иначе Прервать; КонецЕсли; КонецЦикла; Возврат Н;",
            "3",
        ),
    ] {
        assert_eq!(run(body).as_deref(), Ok(expected), "{body}");
    }
}

#[test]
fn a_mistake_fails_even_inside_a_try_and_in_code_that_never_runs() {
    for (mistake, words) in [
        ("Х = Новый Массив; Х.Нет();", "no method Нет"),
        ("Х = Новый Массив; Х.Добавить(1, 2);", "2 arguments"),
        (
            "Х = Новый ТестируемоеПриложение(\"а\", 1); Х.Подключиться();",
            "no method Подключиться",
        ),
        ("Х = Новый Структура(\"а б\", 1);", "key"),
        ("Х = Тип(\"Нет\");", "Тип"),
        ("Если Неопределено Тогда Своя(1); КонецЕсли;", "condition"),
        ("Если Ложь Тогда Нет(); КонецЕсли;", "no method Нет"),
        ("Если Ложь Тогда Своя(); КонецЕсли;", "0 arguments"),
        ("Если Ложь Тогда Х = Своя(1); КонецЕсли;", "procedure"),
        ("Если Ложь Тогда Х = У; КонецЕсли;", "У is not defined"),
        ("Х = 1 У = 2;", "semicolon"),
        ("Выполнить(\"Х = 1\");", "execute_statement"),
    ] {
        let error = run(&format!(
            "Попытка\n{mistake}\nИсключение\nКонецПопытки;\nВозврат 1;"
        ))
        .unwrap_err();
        assert!(error.contains(words), "{mistake}: {error}");
    }
    let in_form = |text| Module::parse(text, Place::Form).unwrap_err();
    assert!(
        in_form("&НаКлиенте\nПроцедура А()\nЗаголовок = 1;\nКонецПроцедуры")
            .contains("is a property")
    );
    assert!(in_form("Процедура А()\nКонецПроцедуры").contains("&НаКлиенте"));
}

#[test]
fn the_manager_is_a_sound_configuration() {
    use onecarta_indexer::{Silent, read::SourcePaths, store::Store};
    let folder = tempfile::tempdir().unwrap();
    onecarta_driver::manager::write(&folder.path().join("manager")).unwrap();
    let paths = SourcePaths {
        code: true,
        ..SourcePaths::of(folder.path().join("manager"))
    };
    let snapshot = Store::at(folder.path().join("store"))
        .index(&paths, None, &Silent)
        .unwrap();
    let report = onecarta_query::check::check(&snapshot, &[], &Silent)
        .unwrap()
        .result;
    assert_eq!(
        (
            report.findings.len(),
            report.notes.len(),
            snapshot.info().counts.forms
        ),
        (0, 0, 1)
    );
}
