//! Text goes in; methods and mistakes come out.

use onecarta_syntax::tree::{Damage, Expression, Operator, Statement};
use onecarta_syntax::{Contexts, Lines, MAX_NESTING, parse, parse_headings};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The line of each mistake, with `?` after one that is not certain.
fn mistakes(source: &str) -> Vec<String> {
    let lines = Lines::of(source);
    let mut found = Vec::new();
    for mistake in parse(source).mistakes {
        let doubt = if mistake.is_certain { "" } else { "?" };
        found.push(format!("{}{doubt}", lines.line_at(mistake.at)));
    }
    found
}

fn in_procedure(body: &str) -> String {
    format!("Процедура П()\n{body}\nКонецПроцедуры")
}

#[test]
fn the_odd_corners_of_the_language_are_read() {
    let bodies = [
        "Перем А, Б; А = -1.5 * - -Б % 2. <> Не Ложь ИЛИ '2024.01.31' >= NULL",
        "if a then elsif b then else endif; For Each a In b Do Continue EndDo",
        "Для Ждать = 1 По Знач Цикл Каждого = Экспорт; Прервать КонецЦикла",
        "А = \"а\"\"\n// \"б\n\n|в\" \"г\"; А.Если.Выполнить()[0].Новый = Новый(\"Т\", Б).В",
        "?(А, Б, В).Г(, 1, ); Выполнить А; Выполнить(А); Выполнить = 1",
        "Попытка ВызватьИсключение(А, , Б) Исключение ВызватьИсключение КонецПопытки",
        "ВызватьИсключение (А) + Б(1, 2); ДобавитьОбработчик А.Б, В",
        "Перейти ~Если; ~Если: А\u{a0}= Ціна;;",
        "#Удаление\nЕсли А Тогда\n#КонецУдаления\n#Вставка\nЕсли Б Тогда\n#КонецВставки\nКонецЕсли",
        "#Если Сервер И Клиент Тогда\nА = 1;\n#Иначе\nА = 2\n#КонецЕсли",
        "#If Server Then\nЕсли А Тогда\n#Else\nЕсли Б Тогда\n#EndIf\nКонецЕсли",
    ];
    for body in bodies {
        assert_eq!(mistakes(&in_procedure(body)), [""; 0], "{body}");
    }
}

#[test]
fn a_mistake_is_told_at_its_line() {
    let cases = [
        ("А = 1\nБ = 2", "3"),
        ("А.Б;", "2"),
        ("А = \"б\nВ = 1;", "2"),
        ("А = '2024;", "2"),
        ("Если А Тогда\nКонецЦикла;", "3"),
        ("А = 1;\nПерем Б;", "3"),
        ("Прервать;", "2"),
        ("Возврат 1;", "2"),
        ("Перейти ~Конец;", "2"),
        ("А = Ждать Б();", "2"),
        ("А = «б»;", "2"),
        ("#Если Сервер Тогда", "2"),
        ("А = 1;\u{200b}", "2?"),
        ("#Если Серевр Тогда\n#КонецЕсли", "2?"),
        ("#Область А", "2?"),
    ];
    for (body, line) in cases {
        assert_eq!(mistakes(&in_procedure(body)), [line], "{body}");
    }
    assert_eq!(mistakes("Функция А()\nКонецПроцедуры"), ["2"]);
    assert_eq!(mistakes("А = 1;\nПроцедура Б()\nКонецПроцедуры"), ["2"]);
    assert_eq!(
        mistakes(&[in_procedure(""), in_procedure("")].join("\n")),
        ["4"]
    );
}

#[test]
fn a_broken_method_leaves_the_others_whole() {
    let source = "Процедура А(Б В)\nКонецПроцедуры\nПроцедура Г() Экспорт\nД = ;\nКонецПроцедуры\n\
                  Функция Е()\n&НаСервере\nПроцедура Ж()\nЗ();\nКонецПроцедуры";
    let methods = parse(source).methods;
    let damage: Vec<_> = methods.iter().map(|method| method.damage).collect();
    assert_eq!(
        damage,
        [
            Some(Damage::InHeading),
            Some(Damage::InBody),
            Some(Damage::NoEnd),
            None
        ]
    );
    assert!(methods[1].is_export);
    assert_eq!(
        (methods[3].annotations.len(), methods[3].body.len()),
        (1, 1)
    );
    assert_eq!(mistakes(source), ["1", "4", "6"]);
}

#[test]
fn branches_of_the_preprocessor_may_each_give_a_heading_and_a_mistake_is_of_its_own_branch() {
    let source = "#Если Сервер Тогда\nПроцедура А(Б)\n#Иначе\nПроцедура А(Б, В)\n#КонецЕсли\n\
                  #Если ВебКлиент Тогда\nГ = ;\n#КонецЕсли\nКонецПроцедуры";
    let module = parse(source);
    assert_eq!(module.methods.len(), 1);
    assert_eq!(module.methods[0].name.contexts, Contexts::ALL);
    let contexts: Vec<_> = module
        .mistakes
        .iter()
        .map(|mistake| mistake.contexts)
        .collect();
    assert_eq!(contexts, [Contexts::WEB_CLIENT]);
}

#[test]
fn operators_of_one_precedence_are_one_flat_list() {
    let source = format!("А = Б ИЛИ 1{} > 0 И Не В = Г", " + 1".repeat(10_000));
    let module = parse(&source);
    let [
        Statement::Assign {
            value: Expression::Binary { rest, .. },
            ..
        },
    ] = &module.body[..]
    else {
        panic!("{:?}", module.mistakes);
    };
    let [(Operator::Or, Expression::Binary { rest, .. })] = &rest[..] else {
        panic!("the loosest operator is not on top");
    };
    assert!(matches!(rest[..], [(Operator::And, Expression::Unary(_))]));
}

#[test]
fn nesting_past_the_limit_is_refused_without_overflowing_the_stack() {
    let nested = |depth: usize| format!("А = {}1{};", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(mistakes(&nested(MAX_NESTING - 2)), [""; 0]);
    for source in [
        nested(100_000),
        "Если А Тогда ".repeat(100_000),
        format!("А = {}1", "-".repeat(100_000)),
    ] {
        assert_eq!(mistakes(&source), ["1?"]);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 1000, failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_read_and_its_places_lie_within_it(
        text in "(Процедура А\\(|Функция |КонецПроцедуры|Если |Тогда|КонецЕсли|#Если Сервер Тогда\n|#Иначе\n|#КонецЕсли\n|#Удаление\n|&Б|//|[Ая1\"|'.,;=()?~ «\r\n]){0,40}"
    ) {
        let module = parse(&text);
        for mistake in &module.mistakes {
            prop_assert!(text.is_char_boundary(mistake.at as usize));
        }
        for method in module.methods.iter().chain(&parse_headings(&text).methods) {
            let span = method.span;
            prop_assert!(method.doc_start(&text) <= span.start && span.start <= span.keyword);
            prop_assert!(span.keyword < span.body_end && span.end as usize <= text.len());
            prop_assert!(method.doc(&text).iter().all(|line| text.contains(line)));
        }
    }
}
