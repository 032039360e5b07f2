//! The table of functions, and the types of their results.

use super::Checker;
use crate::language::ast::{Expression, Name};
use crate::model::name::{is_either, nearest};
use crate::model::{Facet, Kind, Type};
use crate::resolve::tables::Periodicity;
use crate::resolve::{MetadataExt, Typed};

#[derive(Clone, Copy, PartialEq)]
enum Gives {
    Number,
    /// A number, from an argument that must be able to hold one.
    Total,
    String,
    Date,
    Boolean,
    Platform(&'static str),
    /// A value of any of its arguments.
    Argument,
}

struct Function {
    russian: &'static str,
    english: &'static str,
    arguments: (usize, usize),
    gives: Gives,
    /// The position of the argument that is a word such as `МЕСЯЦ`.
    unit: Option<usize>,
}

const fn function(russian: &'static str, english: &'static str, least: usize, most: usize, gives: Gives) -> Function {
    Function { russian, english, arguments: (least, most), gives, unit: None }
}

const fn with_unit(russian: &'static str, english: &'static str, arguments: usize, unit: usize, gives: Gives) -> Function {
    Function { unit: Some(unit), ..function(russian, english, arguments, arguments, gives) }
}

#[rustfmt::skip]
const FUNCTIONS: &[Function] = {
    use Gives::*;
    &[
        function("ЕСТЬNULL", "ISNULL", 2, 2, Argument),
        function("СУММА", "SUM", 1, 1, Total), function("СРЕДНЕЕ", "AVG", 1, 1, Total), function("КОЛИЧЕСТВО", "COUNT", 1, 1, Number),
        function("МАКСИМУМ", "MAX", 1, 1, Argument), function("МИНИМУМ", "MIN", 1, 1, Argument),

        function("ДАТАВРЕМЯ", "DATETIME", 3, 6, Date),
        with_unit("НАЧАЛОПЕРИОДА", "BEGINOFPERIOD", 2, 1, Date), with_unit("КОНЕЦПЕРИОДА", "ENDOFPERIOD", 2, 1, Date),
        with_unit("ДОБАВИТЬКДАТЕ", "DATEADD", 3, 1, Date), with_unit("РАЗНОСТЬДАТ", "DATEDIFF", 3, 2, Number),
        function("ГОД", "YEAR", 1, 1, Number), function("КВАРТАЛ", "QUARTER", 1, 1, Number), function("МЕСЯЦ", "MONTH", 1, 1, Number),
        function("ДЕНЬГОДА", "DAYOFYEAR", 1, 1, Number), function("ДЕНЬ", "DAY", 1, 1, Number), function("НЕДЕЛЯ", "WEEK", 1, 1, Number),
        function("ДЕНЬНЕДЕЛИ", "WEEKDAY", 1, 1, Number), function("ЧАС", "HOUR", 1, 1, Number), function("МИНУТА", "MINUTE", 1, 1, Number),
        function("СЕКУНДА", "SECOND", 1, 1, Number),

        function("ПОДСТРОКА", "SUBSTRING", 3, 3, String), function("СТРОКА", "STRING", 1, 1, String),
        function("ПРЕДСТАВЛЕНИЕ", "PRESENTATION", 1, 1, String), function("ПРЕДСТАВЛЕНИЕССЫЛКИ", "REFPRESENTATION", 1, 1, String),
        function("ДЛИНАСТРОКИ", "STRINGLENGTH", 1, 1, Number), function("СТРНАЙТИ", "STRFIND", 2, 2, Number),
        function("СОКРЛ", "TRIML", 1, 1, String), function("СОКРП", "TRIMR", 1, 1, String), function("СОКРЛП", "TRIMALL", 1, 1, String),
        function("ЛЕВ", "LEFT", 2, 2, String), function("ПРАВ", "RIGHT", 2, 2, String), function("СТРЗАМЕНИТЬ", "STRREPLACE", 3, 3, String),
        function("ВРЕГ", "UPPER", 1, 1, String), function("НРЕГ", "LOWER", 1, 1, String),

        function("ОКР", "ROUND", 1, 2, Number), function("ЦЕЛ", "INT", 1, 1, Number), function("POW", "POW", 2, 2, Number),
        function("SQRT", "SQRT", 1, 1, Number), function("EXP", "EXP", 1, 1, Number), function("LOG", "LOG", 1, 1, Number),
        function("LOG10", "LOG10", 1, 1, Number), function("SIN", "SIN", 1, 1, Number), function("COS", "COS", 1, 1, Number),
        function("TAN", "TAN", 1, 1, Number), function("ASIN", "ASIN", 1, 1, Number), function("ACOS", "ACOS", 1, 1, Number),
        function("ATAN", "ATAN", 1, 1, Number),

        function("ТИПЗНАЧЕНИЯ", "VALUETYPE", 1, 1, Platform("Type")), function("УНИКАЛЬНЫЙИДЕНТИФИКАТОР", "UUID", 1, 1, Platform("UUID")),
        function("АВТОНОМЕРЗАПИСИ", "RECORDAUTONUMBER", 0, 0, Number), function("РАЗМЕРХРАНИМЫХДАННЫХ", "STOREDDATASIZE", 1, 1, Number),
        function("СГРУППИРОВАНОПО", "GROUPEDBY", 1, 1, Boolean),
    ]
};

impl<'m> Checker<'m> {
    pub(super) fn call(&mut self, path: &[Name<'_>], arguments: &[Expression<'_>]) -> Typed<'m> {
        let (name, script) = (path[0], self.metadata.script());
        let known = FUNCTIONS.iter().find(|function| path.len() == 1 && is_either(name.text, function.russian, function.english));
        let Some(function) = known else {
            self.quietly(|checker| checker.values(arguments));
            let spellings =
                FUNCTIONS.iter().flat_map(|known| [known.russian, known.english]).map(|spelling| (spelling, spelling.to_owned()));
            if !self.is_external_function(path) {
                let whole_name = path.iter().map(|name| name.text).collect::<Vec<_>>().join(".");
                self.report(name.at, format!("the query language has no function {whole_name}"), |_| {
                    nearest(name.text, spellings)
                });
            }
            return Typed::default();
        };
        let (least, most) = function.arguments;
        if !(least..=most).contains(&arguments.len()) {
            let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
            self.report(name.at, format!("{} takes {wanted} arguments, not {}", name.text, arguments.len()), |_| Vec::new());
        }
        let mut values = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            let is_unit =
                matches!(argument, Expression::Path(unit) if Periodicity::named(unit[0].text) == Some(Periodicity::Calendar));
            if function.unit != Some(position) {
                values.push(self.value(argument).value);
            } else if !is_unit {
                let units = script.pick(["ДЕНЬ", "МЕСЯЦ", "КВАРТАЛ", "ГОД"], ["DAY", "MONTH", "QUARTER", "YEAR"]);
                self.report(
                    name.at,
                    format!("argument {} of {} is a unit of time, without quotes", position + 1, name.text),
                    |_| units.map(str::to_owned).to_vec(),
                );
            }
        }
        let is_no_number = |one: &Type| {
            matches!(one, Type::String { .. } | Type::Boolean | Type::Date(_) | Type::Metadata { facet: Facet::Ref, .. })
        };
        if function.gives == Gives::Total && values.iter().any(|value| self.has_only(value, is_no_number)) {
            self.report(name.at, format!("{} takes a number, and this value is never one", name.text), |_| Vec::new());
        }
        match function.gives {
            Gives::Number | Gives::Total => Typed::of(Type::ANY_NUMBER),
            Gives::String => Typed::of(Type::ANY_STRING),
            Gives::Date => Typed::of(Type::DATE_TIME),
            Gives::Boolean => Typed::of(Type::Boolean),
            Gives::Platform(name) => Typed::of(Type::platform(name)),
            Gives::Argument => Typed { field: None, ..Typed::union(values) },
        }
    }

    /// `ВнешнийИсточникДанных.X.Функция.F`.
    fn is_external_function(&self, path: &[Name<'_>]) -> bool {
        path.len() == 4
            && self
                .metadata
                .node(&path.iter().map(|name| name.text).collect::<Vec<_>>().join("."))
                .is_some_and(|node| node.kind == Kind::Function)
    }
}
