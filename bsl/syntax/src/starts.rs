//! Where statements start, which is where a debugger can stop.

use crate::keyword::Keyword::*;
use crate::lexer::{Class, tokens};
use crate::module::{MAX_MODULE_BYTES, parse_headings};
use crate::preprocessor::Preprocessor;

/// As byte offsets, in order. `ИначеЕсли` and a method's closing word count, since code runs there.
pub fn statement_starts(source: &str) -> Vec<u32> {
    if source.len() > MAX_MODULE_BYTES {
        return Vec::new();
    }
    let module = parse_headings(source);
    let mut headings = module
        .methods
        .iter()
        .map(|method| method.span.start..method.span.body_start)
        .peekable();
    let mut starts = Vec::new();
    let mut may_start = true;
    let mut previous = Class::End;
    for token in tokens(source, &mut Preprocessor::new()) {
        while headings
            .next_if(|heading| heading.end <= token.start)
            .is_some()
        {}
        // After a dot, a keyword is a member's name.
        let class = if previous == Class::Sign(b'.') {
            Class::Name
        } else {
            token.class
        };
        previous = class;
        may_start = match class {
            _ if headings
                .peek()
                .is_some_and(|heading| heading.contains(&token.start)) =>
            {
                true
            }
            Class::Sign(b';' | b':')
            | Class::Keyword(Then | Else | Do | Except | EndIf | EndDo | EndTry) => true,
            Class::Sign(b'&' | b'~') | Class::Keyword(Var) | Class::End => false,
            Class::Keyword(ElsIf | EndProcedure | EndFunction | Try) => {
                starts.push(token.start);
                class != Class::Keyword(ElsIf)
            }
            _ => {
                starts.extend(may_start.then_some(token.start));
                false
            }
        };
    }
    starts
}

#[test]
fn only_lines_where_code_runs_have_a_start() {
    let text = "&НаСервере
Перем А;
&НаКлиенте
Функция Б(В,
    Г) Экспорт
    Перем Д;
    // Заметка
    Если В   // <
        И Г Тогда
        Д = \"один; // <
        |два\";
    ИначеЕсли Г.Цикл // <
        Или В Тогда
#Удаление
        Д = 1;
#КонецУдаления
    Иначе
        ~Метка:
        Возврат 1 // <
    КонецЕсли;
КонецФункции // <
А = 1; // <";
    let lines = crate::Lines::of(text);
    let found: Vec<u32> = statement_starts(text)
        .into_iter()
        .map(|at| lines.line_at(at))
        .collect();
    let marked: Vec<u32> = (1..)
        .zip(text.lines())
        .filter(|(_, line)| line.ends_with("// <"))
        .map(|(number, _)| number)
        .collect();
    assert_eq!(found, marked);
}
