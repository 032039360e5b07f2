//! The table of keywords.

use crate::model::name::fold_char;

macro_rules! keywords {
    ($($keyword:ident $russian:literal $english:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Keyword {
            $($keyword,)*
            Null,
        }

        impl Keyword {
            /// As a message shows it: `ИЗ (FROM)`.
            pub fn spelled(self) -> String {
                let (russian, english) = [$(($russian, $english),)* ("null", "null")][self as usize];
                format!("{} ({})", russian.to_uppercase(), english.to_uppercase())
            }

            fn from_folded(word: &str) -> Option<Keyword> {
                match word {
                    $($russian | $english => Some(Keyword::$keyword),)*
                    "null" => Some(Keyword::Null),
                    "иерархии" => Some(Keyword::Hierarchy),
                    // `ПО` is both.
                    "on" => Some(Keyword::By),
                    _ => None,
                }
            }
        }
    };
}

// Those before `Allowed` end an expression or start a clause, so they cannot be an alias without
// `КАК`.
keywords! {
    Select "выбрать" "select"
    As "как" "as"
    Into "поместить" "into"
    From "из" "from"
    Where "где" "where"
    Left "левое" "left"
    Right "правое" "right"
    Full "полное" "full"
    Inner "внутреннее" "inner"
    Join "соединение" "join"
    By "по" "by"
    Group "сгруппировать" "group"
    Having "имеющие" "having"
    Union "объединить" "union"
    Order "упорядочить" "order"
    Totals "итоги" "totals"
    Index "индексировать" "index"
    AutoOrder "автоупорядочивание" "autoorder"
    For "для" "for"
    When "когда" "when"
    Then "тогда" "then"
    Else "иначе" "else"
    End "конец" "end"
    And "и" "and"
    Or "или" "or"
    Not "не" "not"
    In "в" "in"
    Between "между" "between"
    Like "подобно" "like"
    Is "есть" "is"
    Add "добавить" "add"

    Allowed "разрешенные" "allowed"
    Distinct "различные" "distinct"
    Top "первые" "top"
    Drop "уничтожить" "drop"
    Outer "внешнее" "outer"
    All "все" "all"
    Ascending "возр" "asc"
    Descending "убыв" "desc"
    Hierarchy "иерархия" "hierarchy"
    Only "только" "only"
    Overall "общие" "overall"
    Periods "периодами" "periods"
    Update "изменения" "update"
    Grouping "группирующим" "grouping"
    Sets "наборам" "sets"
    Unique "уникально" "unique"
    Case "выбор" "case"
    Cast "выразить" "cast"
    Escape "спецсимвол" "escape"
    Refs "ссылка" "refs"
    True "истина" "true"
    False "ложь" "false"
    Undefined "неопределено" "undefined"
    Value "значение" "value"
    Type "тип" "type"
    EmptyTable "пустаятаблица" "emptytable"
    Characteristics "характеристики" "characteristics"
}

impl Keyword {
    pub fn of(word: &str) -> Option<Keyword> {
        const LONGEST_BYTES: usize = 36;
        if word.len() > LONGEST_BYTES {
            return None;
        }
        let mut folded = [0; LONGEST_BYTES];
        let mut length = 0;
        for letter in word.chars().map(fold_char) {
            length += letter
                .encode_utf8(folded.get_mut(length..length + letter.len_utf8())?)
                .len();
        }
        Keyword::from_folded(simdutf8::basic::from_utf8(&folded[..length]).ok()?)
    }

    pub fn is_reserved(self) -> bool {
        self < Keyword::Allowed
    }
}
