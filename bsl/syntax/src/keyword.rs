//! The table of keywords.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::letters::Caseless;

macro_rules! keywords {
    ($($keyword:ident $russian:literal $english:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Keyword {
            $($keyword,)*
        }

        const ROWS: &[(Keyword, &str, &str)] = &[$((Keyword::$keyword, $russian, $english),)*];
    };
}

// Those from `Each` on are keywords only in their own place, and names anywhere else.
keywords! {
    Procedure "Процедура" "Procedure"
    EndProcedure "КонецПроцедуры" "EndProcedure"
    Function "Функция" "Function"
    EndFunction "КонецФункции" "EndFunction"
    Var "Перем" "Var"
    If "Если" "If"
    Then "Тогда" "Then"
    ElsIf "ИначеЕсли" "ElsIf"
    Else "Иначе" "Else"
    EndIf "КонецЕсли" "EndIf"
    While "Пока" "While"
    For "Для" "For"
    In "Из" "In"
    To "По" "To"
    Do "Цикл" "Do"
    EndDo "КонецЦикла" "EndDo"
    Try "Попытка" "Try"
    Except "Исключение" "Except"
    EndTry "КонецПопытки" "EndTry"
    Raise "ВызватьИсключение" "Raise"
    Return "Возврат" "Return"
    Break "Прервать" "Break"
    Continue "Продолжить" "Continue"
    Goto "Перейти" "Goto"
    New "Новый" "New"
    And "И" "And"
    Or "Или" "Or"
    Not "Не" "Not"
    True "Истина" "True"
    False "Ложь" "False"
    Undefined "Неопределено" "Undefined"
    Null "NULL" "NULL"

    Each "Каждого" "Each"
    Val "Знач" "Val"
    Export "Экспорт" "Export"
    Async "Асинх" "Async"
    Await "Ждать" "Await"
    Execute "Выполнить" "Execute"
    AddHandler "ДобавитьОбработчик" "AddHandler"
    RemoveHandler "УдалитьОбработчик" "RemoveHandler"
}

const LONGEST_BYTES: usize = "ДобавитьОбработчик".len();

static BY_SPELLING: LazyLock<FxHashMap<Caseless<'static>, Keyword>> = LazyLock::new(|| {
    let mut table = FxHashMap::default();
    for &(keyword, russian, english) in ROWS {
        table.insert(Caseless(russian), keyword);
        table.insert(Caseless(english), keyword);
    }
    table.insert(Caseless("ElseIf"), Keyword::ElsIf);
    table
});

impl Keyword {
    #[inline]
    pub fn of(word: &str) -> Option<Keyword> {
        if word.len() > LONGEST_BYTES {
            return None;
        }
        BY_SPELLING.get(&Caseless(word)).copied()
    }

    pub fn is_reserved(self) -> bool {
        self < Keyword::Each
    }

    /// As a message shows it: `Тогда (Then)`.
    pub fn spelled(self) -> String {
        let (_, russian, english) = ROWS[self as usize];
        format!("{russian} ({english})")
    }
}
