//! The tables after `ИЗ`, and the arguments of virtual ones.

use std::rc::Rc;

use super::Checker;
use super::operands::{Operand, Wanted};
use super::scope::{Bound, Clause, Place, Scope, UnavailableColumn};
use crate::language::tree;
use crate::language::tree::{Argument, Expression, Form, Item, Name, Source, is_placeholder};
use crate::model::name::{is_either, same};
use crate::model::{Kind, Type};
use crate::resolve::tables::{Named, Periodicity, Slot};
use crate::resolve::{Column, Presence, Table, Typed, tables};

impl<'m> Checker<'m> {
    pub(super) fn source(&mut self, source: &Source<'_>) -> Bound<'m> {
        let mut bound = match &source.table {
            tree::Table::Named(path, arguments) => self.named_table(path, arguments),
            tree::Table::Parameter(name) => {
                self.parameter(*name);
                called(&[*name], Rc::new(Table::open()))
            }
            tree::Table::Query(query) => {
                let label = source.alias.map_or("the nested query", |alias| alias.text);
                let table = self.query(query, Place::Nested);
                if table
                    .columns
                    .iter()
                    .any(|column| column.value.rows.is_some())
                    && !query.selects[0].items.iter().any(Item::is_star)
                {
                    self.warn(
                        query.selects[0].at,
                        "a nested query may not be able to give a nested table; read that as a \
                         table of its own",
                    );
                }
                Bound::bare(label.to_owned(), Rc::new(table))
            }
        };
        if let Some(alias) = source.alias {
            bound.qualifier = vec![alias.text.to_owned()];
        }
        bound
    }

    /// In a select without `ИЗ`, adds the table that the first names of `path` stand for; they are
    /// at most `longest`.
    pub(super) fn bring_in_table(&mut self, path: &[Name<'_>], longest: usize) {
        let scope = self.scope();
        if !scope.takes_tables_from_fields
            || scope
                .sources
                .iter()
                .any(|bound| bound.qualifies(path).is_some())
        {
            return;
        }
        let words: Vec<&str> = path.iter().map(|name| name.text).collect();
        let is_table = |length: &usize| match &words[..*length] {
            [word] if self.temporary.iter().any(|(known, _)| same(known, word)) => true,
            start => tables::exists(self.metadata, start),
        };
        if let Some(length) = (1..=longest.min(tables::MAX_NAME_PARTS))
            .rev()
            .find(is_table)
        {
            let bound = self.named_table(&path[..length], &[]);
            self.scope().sources.push(bound);
        }
    }

    fn named_table(&mut self, path: &[Name<'_>], arguments: &[Argument<'_>]) -> Bound<'m> {
        if let [name] = path
            && !is_either(name.text, "Константы", "Constants")
        {
            return called(path, self.temporary_table(*name));
        }
        let Some(named) = self.find_table(path) else {
            return called(path, Rc::new(Table::open()));
        };
        let is_criterion = named
            .node
            .is_some_and(|node| node.kind == Kind::FilterCriterion);
        if named.virtual_table.is_none() && !is_criterion && !arguments.is_empty() {
            self.error(
                path[path.len() - 1].at,
                "only a virtual table takes arguments; move the condition to ГДЕ (WHERE)",
            );
        }
        let slots = named.slots(self.metadata);
        let periodicity = match slots
            .iter()
            .position(|slot| *slot == Slot::Periodicity)
            .and_then(|at| arguments.get(at))
        {
            Some(argument) => self.periodicity(argument),
            None => Periodicity::Whole,
        };
        let table = Rc::new(named.table(self.metadata, periodicity));
        let mut bound = called(path, table);
        bound.is_of_object = true;
        if !arguments.is_empty() {
            self.arguments(&named, slots, &bound, arguments);
        }
        if slots.contains(&Slot::Periodicity) && periodicity != Periodicity::Auto {
            withhold_periods(&mut bound);
        }
        bound
    }

    pub(super) fn find_table(&mut self, path: &[Name<'_>]) -> Option<Named<'m>> {
        // A search for suggestions that nobody will see is not worth its time.
        if self.checked.findings.len() >= super::MAX_FINDINGS
            || path.iter().any(|name| is_placeholder(name.text))
        {
            return None;
        }
        match tables::find(
            self.metadata,
            &path.iter().map(|name| name.text).collect::<Vec<_>>(),
        ) {
            Ok(named) => {
                self.checked.used.extend(named.node);
                for node in named.owner.into_iter().chain(named.node) {
                    let name = path.iter().skip(1).find(|name| node.is_called(name.text));
                    self.places.extend(name.map(|name| (name.at, node)));
                }
                return Some(named);
            }
            Err(unknown) if unknown.is_possible => {}
            Err(unknown) => {
                self.report_wrong_name(path[unknown.segment].at, unknown.message, |_| {
                    unknown.suggestions
                })
            }
        }
        None
    }

    /// `Auto`, which withholds no field, also stands for one that is not known.
    fn periodicity(&mut self, argument: &Argument<'_>) -> Periodicity {
        let Some(expression) = &argument.expression else {
            return if argument.offers.is_empty() {
                Periodicity::Whole
            } else {
                Periodicity::Auto
            };
        };
        if expression.may_be_replaced() {
            return Periodicity::Auto;
        }
        let known = "Период, Регистратор, Запись, Авто, День, Месяц or the like";
        match expression
            .as_word()
            .map(|word| (word, Periodicity::named(word)))
        {
            Some((_, Some(periodicity))) if argument.offers.is_empty() => return periodicity,
            Some((word, None)) => self.error(
                expression.at,
                format!("{word} is no periodicity; the third argument is {known}"),
            ),
            // A condition here is reported with the place that it belongs in.
            _ => {}
        }
        Periodicity::Auto
    }

    fn arguments(
        &mut self,
        named: &Named<'m>,
        slots: &[Slot],
        result: &Bound<'m>,
        arguments: &[Argument<'_>],
    ) {
        let whole = Bound {
            is_of_object: true,
            ..Bound::bare(result.label.clone(), result.table.clone())
        };
        let signature = format!(
            "{}({})",
            result.label,
            Slot::list(slots, self.metadata.script())
        );
        for (position, argument) in arguments.iter().enumerate() {
            let slot = match slots.get(position) {
                Some(slot) => *slot,
                None if slots.last().is_none_or(|last| *last == Slot::Unknown) => Slot::Unknown,
                None => {
                    if let Some(extra) = &argument.expression {
                        self.error(
                            extra.at,
                            format!("there are too many arguments for {signature}"),
                        );
                    }
                    Slot::Unknown
                }
            };
            if let Some(expression) = &argument.expression {
                if is_condition(expression) && !slot.may_be_condition() {
                    let name = slot.name(self.metadata.script());
                    self.error(
                        expression.at,
                        format!(
                            "a condition stands in the place of {name}; count the commas of \
                             {signature}"
                        ),
                    );
                    continue;
                }
                let is_before_sums =
                    matches!(slot, Slot::Dimensions | Slot::Analytics | Slot::Account);
                let visible = if is_before_sums {
                    without_resources(named, &whole)
                } else {
                    whole.clone()
                };
                self.within(Scope::of(visible, Clause::Argument), |checker| {
                    checker.argument(slot, expression)
                });
            }
            self.within(Scope::of(whole.clone(), Clause::Composition), |checker| {
                checker.argument_offers(slot, argument)
            });
        }
    }

    fn argument(&mut self, slot: Slot, expression: &Expression<'_>) {
        match slot {
            Slot::Moment | Slot::Start | Slot::End => {
                self.infer(expression, &Typed::of(Type::DATE_TIME));
                let period = self.operand(expression);
                self.doubting(true, |checker| {
                    checker.check_literal_period(expression, &period)
                });
                if let Some(read) = self.scope().reads.pop() {
                    self.error(
                        read.at,
                        "a period cannot depend on the table's fields; give a date or a parameter",
                    );
                }
            }
            Slot::Condition => self.condition(expression),
            Slot::Dimensions => {
                self.condition(expression);
                self.warn_of_fields(
                    is_of_a_record,
                    "is no dimension, and the condition may take only those; move it to ГДЕ \
                     (WHERE)",
                );
            }
            // The conditions of accounting tables may name fields that their results do not have.
            Slot::Analytics => self.doubting(true, |checker| checker.condition(expression)),
            Slot::Account => {
                self.doubting(true, |checker| checker.condition(expression));
                self.warn_of_fields(
                    is_dimension,
                    "is a dimension, and this is the condition on accounts; count the commas",
                );
            }
            Slot::FillMethod if expression.as_word().and_then(Periodicity::named).is_some() => {
                self.error(
                    expression.at,
                    "this is the place of Движения or ДвиженияИГраницыПериода; a periodicity is \
                     the third argument",
                );
            }
            Slot::Periodicity | Slot::FillMethod if expression.as_word().is_some() => {}
            _ => drop(self.quietly(|checker| checker.value(expression))),
        }
    }

    /// A parameter may also hold a point in time or a boundary, so only what is written out is
    /// judged.
    fn check_literal_period(&mut self, expression: &Expression<'_>, period: &Operand<'m>) {
        if matches!(expression.form, Form::Literal { .. }) {
            self.check_type(period, Wanted::Date, "a period");
        }
    }

    /// Warns of each such column that the argument has read. `words` go on from its name.
    fn warn_of_fields(&mut self, is_such: fn(&Column<'_>) -> bool, words: &str) {
        let table = self.scope().sources[0].table.clone();
        for read in std::mem::take(&mut self.scope().reads) {
            if table.column(&read.names[0]).is_some_and(is_such) {
                self.warn(read.at, format!("{} {words}", read.names[0]));
            }
        }
    }

    fn argument_offers(&mut self, slot: Slot, argument: &Argument<'_>) {
        match slot {
            Slot::Moment | Slot::Start | Slot::End => {
                for offer in &argument.offers {
                    self.infer(&offer.expression, &Typed::of(Type::DATE_TIME));
                }
                self.offers(&argument.offers);
            }
            Slot::Condition | Slot::Dimensions => self.offers(&argument.offers),
            Slot::Periodicity => {
                for offer in &argument.offers {
                    self.quietly(|checker| checker.value(&offer.expression));
                }
            }
            _ => self.quietly(|checker| checker.offers(&argument.offers)),
        }
    }
}

fn called<'m>(path: &[Name<'_>], table: Rc<Table<'m>>) -> Bound<'m> {
    let qualifier: Vec<String> = path.iter().map(|name| name.text.to_owned()).collect();
    Bound {
        label: qualifier.join("."),
        qualifier,
        table,
        withheld: Vec::new(),
        is_of_object: false,
    }
}

fn is_dimension(column: &Column<'_>) -> bool {
    column
        .value
        .field
        .is_some_and(|field| field.kind == Kind::Dimension)
}

fn is_of_a_record(column: &Column<'_>) -> bool {
    column
        .value
        .field
        .is_some_and(|field| field.kind == Kind::StandardAttribute)
}

fn is_condition(expression: &Expression<'_>) -> bool {
    matches!(
        expression.form,
        Form::Comparison(..) | Form::Logic(_) | Form::IsNull(_) | Form::Refs(..)
    )
}

/// A turnover table has the fields of time that its periodicity brings, and no others.
fn withhold_periods(bound: &mut Bound<'_>) {
    let table = Rc::make_mut(&mut bound.table);
    for column in std::mem::take(&mut table.columns) {
        let is_separator = column
            .value
            .field
            .is_some_and(|field| field.kind == Kind::CommonAttribute);
        if column.presence != Presence::Doubtful
            || is_separator
            || column.is_called("PeriodAdjustment")
        {
            table.columns.push(column);
            continue;
        }
        let why = if column.is_called("Recorder") {
            "needs the periodicity Регистратор, Запись or Авто as the table's third argument"
        } else if column.is_called("LineNumber") {
            "needs the periodicity Запись or Авто as the table's third argument"
        } else if column.is_called("Period") {
            "needs a periodicity, such as День or Регистратор, as the table's third argument"
        } else {
            "needs the periodicity Авто as the table's third argument"
        };
        bound.withheld.push(UnavailableColumn { column, why });
    }
}

/// The table as its own condition sees it, which is applied before anything is summed.
fn without_resources<'m>(named: &Named<'m>, whole: &Bound<'m>) -> Bound<'m> {
    let mut table = Table {
        columns: Vec::new(),
        is_open: whole.table.is_open,
    };
    let mut withheld = Vec::new();
    let why = "is a resource, and the condition of a virtual table cannot use one; move that part \
               to ГДЕ (WHERE)";
    for column in whole.table.columns.iter().cloned().chain(named.resources()) {
        if column
            .value
            .field
            .is_some_and(|field| field.kind == Kind::Resource)
        {
            withheld.push(UnavailableColumn { column, why });
        } else {
            table.columns.push(column);
        }
    }
    Bound {
        withheld,
        is_of_object: true,
        ..Bound::bare(whole.label.clone(), Rc::new(table))
    }
}
