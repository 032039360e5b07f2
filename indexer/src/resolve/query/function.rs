//! The table of functions: what each takes, and the type of its result.

use super::Checker;
use super::operands::{Operand, Wanted};
use super::scope::Clause;
use crate::language::tree::{Expression, Form, Name, is_placeholder};
use crate::model::name::{is_either, nearest};
use crate::model::{Kind, Type};
use crate::resolve::tables::Periodicity;
use crate::resolve::{Column, MetadataExt, Typed};

#[derive(Clone, Copy, PartialEq)]
enum Gives {
    Number,
    String,
    Date,
    Boolean,
    Platform(&'static str),
    /// A value of any of its arguments.
    Argument,
}

#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Value(Wanted),
    /// A word such as `МЕСЯЦ`.
    Unit,
    /// A number written out.
    Digits,
}

struct Function {
    russian: &'static str,
    english: &'static str,
    takes: &'static [Takes],
    /// How many of the last arguments may be left out.
    optional: usize,
    gives: Gives,
    is_aggregate: bool,
}

const fn function(
    russian: &'static str,
    english: &'static str,
    takes: &'static [Takes],
    gives: Gives,
) -> Function {
    Function {
        russian,
        english,
        takes,
        optional: 0,
        gives,
        is_aggregate: false,
    }
}

const fn aggregate(
    russian: &'static str,
    english: &'static str,
    takes: &'static [Takes],
    gives: Gives,
) -> Function {
    Function {
        is_aggregate: true,
        ..function(russian, english, takes, gives)
    }
}

const ANY: Takes = Takes::Value(Wanted::Any);
const NUMBER: Takes = Takes::Value(Wanted::Number);
const STRING: Takes = Takes::Value(Wanted::String);
const DATE: Takes = Takes::Value(Wanted::Date);

const FUNCTIONS: &[Function] = &[
    aggregate("СУММА", "SUM", &[NUMBER], Gives::Number),
    aggregate("СРЕДНЕЕ", "AVG", &[NUMBER], Gives::Number),
    aggregate("КОЛИЧЕСТВО", "COUNT", &[ANY], Gives::Number),
    aggregate("МАКСИМУМ", "MAX", &[ANY], Gives::Argument),
    aggregate("МИНИМУМ", "MIN", &[ANY], Gives::Argument),
    function("ЕСТЬNULL", "ISNULL", &[ANY, ANY], Gives::Argument),
    Function {
        optional: 3,
        ..function("ДАТАВРЕМЯ", "DATETIME", &[Takes::Digits; 6], Gives::Date)
    },
    function(
        "НАЧАЛОПЕРИОДА",
        "BEGINOFPERIOD",
        &[DATE, Takes::Unit],
        Gives::Date,
    ),
    function(
        "КОНЕЦПЕРИОДА",
        "ENDOFPERIOD",
        &[DATE, Takes::Unit],
        Gives::Date,
    ),
    function(
        "ДОБАВИТЬКДАТЕ",
        "DATEADD",
        &[DATE, Takes::Unit, NUMBER],
        Gives::Date,
    ),
    function(
        "РАЗНОСТЬДАТ",
        "DATEDIFF",
        &[DATE, DATE, Takes::Unit],
        Gives::Number,
    ),
    function("ГОД", "YEAR", &[DATE], Gives::Number),
    function("КВАРТАЛ", "QUARTER", &[DATE], Gives::Number),
    function("МЕСЯЦ", "MONTH", &[DATE], Gives::Number),
    function("ДЕНЬГОДА", "DAYOFYEAR", &[DATE], Gives::Number),
    function("ДЕНЬ", "DAY", &[DATE], Gives::Number),
    function("НЕДЕЛЯ", "WEEK", &[DATE], Gives::Number),
    function("ДЕНЬНЕДЕЛИ", "WEEKDAY", &[DATE], Gives::Number),
    function("ЧАС", "HOUR", &[DATE], Gives::Number),
    function("МИНУТА", "MINUTE", &[DATE], Gives::Number),
    function("СЕКУНДА", "SECOND", &[DATE], Gives::Number),
    function(
        "ПОДСТРОКА",
        "SUBSTRING",
        &[STRING, NUMBER, NUMBER],
        Gives::String,
    ),
    function("СТРОКА", "STRING", &[ANY], Gives::String),
    function("ПРЕДСТАВЛЕНИЕ", "PRESENTATION", &[ANY], Gives::String),
    function(
        "ПРЕДСТАВЛЕНИЕССЫЛКИ",
        "REFPRESENTATION",
        &[ANY],
        Gives::String,
    ),
    function("ДЛИНАСТРОКИ", "STRINGLENGTH", &[STRING], Gives::Number),
    function("СТРНАЙТИ", "STRFIND", &[STRING, STRING], Gives::Number),
    function(
        "СТРЗАМЕНИТЬ",
        "STRREPLACE",
        &[STRING, STRING, STRING],
        Gives::String,
    ),
    function("ЛЕВ", "LEFT", &[STRING, NUMBER], Gives::String),
    function("ПРАВ", "RIGHT", &[STRING, NUMBER], Gives::String),
    function("СОКРЛ", "TRIML", &[STRING], Gives::String),
    function("СОКРП", "TRIMR", &[STRING], Gives::String),
    function("СОКРЛП", "TRIMALL", &[STRING], Gives::String),
    function("ВРЕГ", "UPPER", &[STRING], Gives::String),
    function("НРЕГ", "LOWER", &[STRING], Gives::String),
    Function {
        optional: 1,
        ..function("ОКР", "ROUND", &[NUMBER, NUMBER], Gives::Number)
    },
    function("ЦЕЛ", "INT", &[NUMBER], Gives::Number),
    function("POW", "POW", &[NUMBER, NUMBER], Gives::Number),
    function("SQRT", "SQRT", &[NUMBER], Gives::Number),
    function("EXP", "EXP", &[NUMBER], Gives::Number),
    function("LOG", "LOG", &[NUMBER], Gives::Number),
    function("LOG10", "LOG10", &[NUMBER], Gives::Number),
    function("SIN", "SIN", &[NUMBER], Gives::Number),
    function("COS", "COS", &[NUMBER], Gives::Number),
    function("TAN", "TAN", &[NUMBER], Gives::Number),
    function("ASIN", "ASIN", &[NUMBER], Gives::Number),
    function("ACOS", "ACOS", &[NUMBER], Gives::Number),
    function("ATAN", "ATAN", &[NUMBER], Gives::Number),
    function("ТИПЗНАЧЕНИЯ", "VALUETYPE", &[ANY], Gives::Platform("Type")),
    function(
        "УНИКАЛЬНЫЙИДЕНТИФИКАТОР",
        "UUID",
        &[ANY],
        Gives::Platform("UUID"),
    ),
    function("АВТОНОМЕРЗАПИСИ", "RECORDAUTONUMBER", &[], Gives::Number),
    function(
        "РАЗМЕРХРАНИМЫХДАННЫХ",
        "STOREDDATASIZE",
        &[ANY],
        Gives::Number,
    ),
    function("СГРУППИРОВАНОПО", "GROUPEDBY", &[ANY], Gives::Boolean),
];

fn find(path: &[Name<'_>]) -> Option<&'static Function> {
    let [name] = path else { return None };
    FUNCTIONS
        .iter()
        .find(|function| is_either(name.text, function.russian, function.english))
}

impl<'m> Checker<'m> {
    pub(super) fn call(&mut self, path: &[Name<'_>], arguments: &[Expression<'_>]) -> Column<'m> {
        let Some(function) = find(path) else {
            self.unknown_function(path, arguments);
            return Column::default();
        };
        let name = path[0];
        let most = function.takes.len();
        let least = most - function.optional;
        if !(least..=most).contains(&arguments.len()) {
            let wanted = if least == most {
                least.to_string()
            } else {
                format!("{least} to {most}")
            };
            self.error(
                name.at,
                format!(
                    "{} takes {wanted} arguments, not {}",
                    name.text,
                    arguments.len()
                ),
            );
        }
        let was_in_aggregate = self.scope().is_in_aggregate;
        if function.is_aggregate {
            self.enter_aggregate(name);
        }
        let operands = self.call_arguments(function, name, arguments);
        self.scope().is_in_aggregate = was_in_aggregate;
        match function.english {
            "ISNULL" => self.check_alternatives(&operands, name.text),
            // Totals are computed after the database has answered.
            "MAX" | "MIN" if self.scope().clause != Clause::Totals => {
                for operand in &operands {
                    self.check_comparable(operand, name.text);
                }
            }
            "RECORDAUTONUMBER" if self.scope().clause != Clause::StoredColumns => {
                self.error(
                    name.at,
                    format!(
                        "{} stands only among the columns of a temporary table; add ПОМЕСТИТЬ \
                         (INTO)",
                        name.text
                    ),
                );
            }
            _ => {}
        }
        // An aggregate of a field is called as the field is.
        let field = if function.is_aggregate {
            operands.first()
        } else {
            None
        };
        let name = field.map(|field| field.name.clone()).unwrap_or_default();
        let value = match function.gives {
            Gives::Number => Typed::of(Type::ANY_NUMBER),
            Gives::String => Typed::of(Type::ANY_STRING),
            Gives::Date => Typed::of(Type::DATE_TIME),
            Gives::Boolean => Typed::of(Type::Boolean),
            Gives::Platform(name) => Typed::of(Type::platform(name)),
            Gives::Argument => Typed {
                field: None,
                ..Typed::union(operands.into_iter().map(|operand| operand.value))
            },
        };
        Column {
            name,
            value,
            ..Column::default()
        }
    }

    fn enter_aggregate(&mut self, name: Name<'_>) {
        let clause = self.scope().clause;
        if let Some(refusal) = clause.refusal_of_aggregates() {
            self.error(name.at, format!("{} {refusal}", name.text));
        } else if self.scope().is_in_aggregate && clause != Clause::Composition {
            self.error(
                name.at,
                format!(
                    "{} cannot stand inside another aggregate; compute it in a nested query",
                    name.text
                ),
            );
        } else {
            self.scope().has_aggregate = true;
        }
        self.scope().is_in_aggregate = true;
    }

    /// Returns the arguments that are values.
    fn call_arguments(
        &mut self,
        function: &Function,
        name: Name<'_>,
        arguments: &[Expression<'_>],
    ) -> Vec<Operand<'m>> {
        let mut operands = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            if matches!(argument.form, Form::Star) && function.english != "COUNT" {
                self.error(
                    argument.at,
                    format!(
                        "{} takes a value; only КОЛИЧЕСТВО (COUNT) takes `*`",
                        name.text
                    ),
                );
            }
            match function.takes.get(position).copied().unwrap_or(ANY) {
                Takes::Unit => {
                    self.unit(name, position, argument);
                    self.check_unit_fits(function, name, argument);
                }
                Takes::Digits => self.digits(name, position, argument),
                Takes::Value(wanted) => {
                    let mut operand = self.operand(argument);
                    if wanted != Wanted::Any && operand.is_presentation {
                        self.warn(
                            operand.at,
                            format!(
                                "{} may not be able to take a presentation; use a field",
                                name.text
                            ),
                        );
                    }
                    operand.at = name.at;
                    self.check_type(&operand, wanted, name.text);
                    operands.push(operand);
                }
            }
        }
        operands
    }

    fn unit(&mut self, function: Name<'_>, position: usize, argument: &Expression<'_>) {
        if argument.as_word().and_then(Periodicity::named) == Some(Periodicity::Calendar) {
            return;
        }
        let message = format!(
            "argument {} of {} is a unit of time",
            position + 1,
            function.text
        );
        if argument.may_be_replaced() {
            self.value(argument);
            return self.warn(
                argument.at,
                format!("{message}, so module code must replace this one"),
            );
        }
        let units = self.metadata.script().pick(
            ["ДЕНЬ", "МЕСЯЦ", "КВАРТАЛ", "ГОД"],
            ["DAY", "MONTH", "QUARTER", "YEAR"],
        );
        self.report(function.at, message, |_| units.map(str::to_owned).to_vec());
    }

    /// The reference gives each function only some of the units.
    fn check_unit_fits(&mut self, function: &Function, name: Name<'_>, argument: &Expression<'_>) {
        let unlisted: &[(&str, &str)] = match function.english {
            "DATEDIFF" => &[
                ("Неделя", "Week"),
                ("Декада", "TenDays"),
                ("Полугодие", "HalfYear"),
            ],
            "BEGINOFPERIOD" | "ENDOFPERIOD" => &[("Секунда", "Second")],
            _ => &[],
        };
        if let Some(unit) = argument.as_word()
            && unlisted
                .iter()
                .any(|(russian, english)| is_either(unit, russian, english))
        {
            self.warn(
                argument.at,
                format!("{} is not known to take the unit {unit}", name.text),
            );
        }
    }

    fn digits(&mut self, function: Name<'_>, position: usize, argument: &Expression<'_>) {
        const PARTS: [(&str, u32); 6] = [
            ("year", 9999),
            ("month", 12),
            ("day", 31),
            ("hour", 23),
            ("minute", 59),
            ("second", 59),
        ];
        self.value(argument);
        if let Form::Literal { text, .. } = &argument.form
            && let Some((part, most)) = PARTS.get(position)
            && text.parse().is_ok_and(|number: u32| number > *most)
        {
            self.warn(
                argument.at,
                format!("{text} is no {part}; the most is {most}"),
            );
        }
        let is_written_out = match &argument.form {
            Form::Literal { of, .. } => matches!(of, Type::Number { .. }),
            Form::Path(_) => argument.may_be_replaced(),
            _ => false,
        };
        // The expressions of data composition have a function of this name that takes any numbers.
        if !is_written_out && self.scope().clause != Clause::Composition {
            let advice =
                "compute a date with ДОБАВИТЬКДАТЕ (DATEADD) or НАЧАЛОПЕРИОДА (BEGINOFPERIOD)";
            self.error(
                argument.at,
                format!("{} takes only numbers written out; {advice}", function.text),
            );
        }
    }

    fn unknown_function(&mut self, path: &[Name<'_>], arguments: &[Expression<'_>]) {
        // It may be an aggregate, so its fields need no grouping.
        let was_in_aggregate = std::mem::replace(&mut self.scope().is_in_aggregate, true);
        self.quietly(|checker| checker.operands(arguments));
        self.scope().is_in_aggregate = was_in_aggregate;
        if self.is_external_function(path) || path.iter().any(|name| is_placeholder(name.text)) {
            return;
        }
        let whole_name = path
            .iter()
            .map(|name| name.text)
            .collect::<Vec<_>>()
            .join(".");
        let spellings = FUNCTIONS
            .iter()
            .flat_map(|known| [known.russian, known.english]);
        self.report(
            path[0].at,
            format!("the query language has no function {whole_name}"),
            |_| {
                nearest(
                    path[0].text,
                    spellings.map(|spelling| (spelling, spelling.to_owned())),
                )
            },
        );
    }

    /// `ВнешнийИсточникДанных.X.Функция.F`.
    fn is_external_function(&self, path: &[Name<'_>]) -> bool {
        path.len() == 4
            && self
                .metadata
                .node(
                    &path
                        .iter()
                        .map(|name| name.text)
                        .collect::<Vec<_>>()
                        .join("."),
                )
                .is_some_and(|node| node.kind == Kind::Function)
    }
}
