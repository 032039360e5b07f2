//! The types of expressions, and what their operators take.

use std::borrow::Cow;

use super::Checker;
use super::operands::{Operand, Wanted};
use super::scope::{Clause, Place};
use crate::language::tree::{CastType, Expression, Form, Name, Operator, Query};
use crate::model::Type;
use crate::model::name::same;
use crate::resolve::{Column, MetadataExt, Typed};

impl<'m> Checker<'m> {
    /// The expression as a column. Only a path, bare or in an aggregate, gives it a name.
    pub(super) fn value(&mut self, expression: &Expression<'_>) -> Column<'m> {
        let value = match &expression.form {
            Form::Path(path) => return self.path(path),
            Form::Literal { of, .. } => Typed::of(of.clone()),
            Form::Parameter(name) => self.parameter(*name),
            Form::Logic(operands) => {
                for operand in operands {
                    self.condition(operand);
                }
                Typed::of(Type::Boolean)
            }
            Form::IsNull(value) => {
                self.value(value);
                Typed::of(Type::Boolean)
            }
            Form::Comparison(operator, operands) => {
                self.comparison(*operator, &operands[0], &operands[1..]);
                Typed::of(Type::Boolean)
            }
            Form::Refs(value, table) => {
                self.type_test(value, table);
                Typed::of(Type::Boolean)
            }
            Form::Arithmetic {
                operands,
                is_only_sum,
            } => self.arithmetic(operands, *is_only_sum),
            Form::Case {
                subject,
                conditions,
                results,
            } => self.case(subject.as_deref(), conditions, results),
            Form::Call(name, arguments) => return self.call(name, arguments),
            Form::Cast(value, target) => self.cast(value, target),
            Form::Value(path) => self.constant(path),
            Form::Type(path) => self.type_literal(path),
            Form::Members(owner, names) => {
                if matches!(owner.form, Form::Parameter(_))
                    && self.scope().clause != Clause::Composition
                {
                    self.warn(
                        owner.at,
                        "a parameter has no fields, unless module code replaces it; cast it with \
                         ВЫРАЗИТЬ (CAST)",
                    );
                }
                let owner = self.value(owner);
                self.dereference(owner, names, &mut Vec::new()).value
            }
            Form::Tuple(operands) => {
                self.operands(operands);
                Typed::default()
            }
            Form::Query(query) => {
                self.error(
                    expression.at,
                    "a nested query stands only after В (IN) or as a table; join it, and take its \
                     column",
                );
                self.query(query, Place::Nested);
                Typed::default()
            }
            Form::Star => Typed::default(),
        };
        Column {
            value,
            ..Column::default()
        }
    }

    pub(super) fn condition(&mut self, expression: &Expression<'_>) {
        let operand = self.operand(expression);
        self.check_type(&operand, Wanted::Boolean, "a condition");
    }

    fn comparison(&mut self, operator: Operator, left: &Expression<'_>, right: &[Expression<'_>]) {
        if let [
            Expression {
                form: Form::Query(query),
                ..
            },
        ] = right
            && matches!(operator, Operator::In | Operator::InHierarchy)
        {
            return self.in_query(left, query);
        }
        let subject = self.operand(left);
        let others = self.operands(right);
        let all = || std::iter::once(&subject).chain(&others);
        if let Some(known) = all().find(|operand| operand.value.field.is_some()) {
            for expression in std::iter::once(left).chain(right) {
                self.infer(expression, &known.value);
            }
        }
        for operand in all() {
            self.check_computable(operand);
            if operator == Operator::Like {
                self.check_type(operand, Wanted::String, "ПОДОБНО (LIKE)");
            } else {
                self.check_comparable(operand, "a comparison");
            }
        }
        if operator != Operator::Like {
            for other in &others {
                self.check_meeting(&subject, other);
            }
        }
    }

    /// `А В (ВЫБРАТЬ …)` and `(А, Б) В (ВЫБРАТЬ …)`.
    fn in_query(&mut self, left: &Expression<'_>, query: &Query<'_>) {
        let values = match &left.form {
            Form::Tuple(values) => values.as_slice(),
            _ => std::slice::from_ref(left),
        };
        let operands = self.operands(values);
        let table = self.query(query, Place::Nested);
        let first = &query.selects[0];
        if table.columns.len() != values.len() {
            if !table.is_open && !values.iter().any(Expression::may_be_replaced) {
                let given = values.len();
                let selected = table.columns.len();
                self.error(
                    first.at,
                    format!(
                        "В (IN) compares {given} values, and this query has {selected} columns"
                    ),
                );
            }
            return;
        }
        for ((expression, operand), column) in values.iter().zip(&operands).zip(&table.columns) {
            if column.value.field.is_some() {
                self.infer(expression, &column.value);
            }
            let selected = self.column_operand(operand.at, &column.value);
            self.check_comparable(operand, "a comparison");
            self.check_comparable(&selected, "a comparison");
            self.check_meeting(operand, &selected);
        }
    }

    fn check_meeting(&mut self, one: &Operand<'m>, other: &Operand<'m>) {
        if self
            .all_types(other)
            .is_some_and(|types| self.never_meets(one, &types))
        {
            let left = self.spelled_types(one);
            let right = self.spelled_types(other);
            self.warn(
                other.at,
                format!("this compares {left} with {right}, which are never equal"),
            );
        }
    }

    /// `… ССЫЛКА Справочник.X`.
    fn type_test(&mut self, value: &Expression<'_>, table: &[Name<'_>]) {
        let operand = self.operand(value);
        let target = self.reference_type(table);
        self.check_possible(&operand, &target, "ССЫЛКА (REFS)");
    }

    fn cast(&mut self, value: &Expression<'_>, target: &CastType<'_>) -> Typed<'m> {
        let operand = self.operand(value);
        let target = match target {
            CastType::Primitive(primitive) => Typed::of(primitive.clone()),
            CastType::Reference(path) => self.reference_type(path),
        };
        self.check_computable(&operand);
        self.check_possible(&operand, &target, "ВЫРАЗИТЬ (CAST)");
        target
    }

    /// `ССЫЛКА` and `ВЫРАЗИТЬ` pick one of a value's types; they convert nothing.
    fn check_possible(&mut self, operand: &Operand<'m>, target: &Typed<'m>, taker: &str) {
        let Some(wanted) = target
            .types
            .as_deref()
            .and_then(|types| types.iter().next())
        else {
            return;
        };
        if self.never_meets(operand, std::slice::from_ref(wanted)) {
            let own = self.spelled_types(operand);
            let wanted = wanted.display(self.metadata.script());
            self.error(
                operand.at,
                format!("{taker} takes one of the value's own types, and {own} is never {wanted}"),
            );
        }
    }

    fn case(
        &mut self,
        subject: Option<&Expression<'_>>,
        conditions: &[Expression<'_>],
        results: &[Expression<'_>],
    ) -> Typed<'m> {
        match subject {
            Some(subject) => self.comparison(Operator::Compare, subject, conditions),
            None => {
                for condition in conditions {
                    self.condition(condition);
                }
            }
        }
        let results = self.operands(results);
        self.check_alternatives(&results, "ВЫБОР (CASE)");
        Typed {
            field: None,
            ..Typed::union(results.into_iter().map(|result| result.value))
        }
    }

    /// `+` joins strings and adds numbers; every other operator takes numbers.
    fn arithmetic(&mut self, expressions: &[Expression<'_>], is_only_sum: bool) -> Typed<'m> {
        let operands = self.operands(expressions);
        let has_only = |is_such| {
            operands
                .iter()
                .any(|operand| self.has_only(&operand.value, is_such))
        };
        let is_text = is_only_sum && has_only(|one| matches!(one, Type::String { .. }));
        let is_number = !is_only_sum || has_only(|one| matches!(one, Type::Number { .. }));
        for operand in &operands {
            self.check_computable(operand);
            if is_text {
                self.check_type(operand, Wanted::String, "joining strings");
            } else if !is_only_sum || self.is_never(operand, Wanted::String) {
                self.check_type(operand, Wanted::Number, "arithmetic");
            }
        }
        if is_text {
            Typed::of(Type::String {
                length: self.joined_length(&operands).unwrap_or(0),
                fixed: false,
            })
        } else if is_number {
            Typed::of(Type::ANY_NUMBER)
        } else {
            Typed::default()
        }
    }

    fn joined_length(&self, parts: &[Operand<'m>]) -> Option<u32> {
        let mut sum = 0u32;
        for part in parts {
            let types = self.metadata.expand(part.value.types.as_deref()?);
            let [
                Type::String {
                    length: length @ 1..,
                    ..
                },
            ] = types.iter().as_slice()
            else {
                return None;
            };
            sum = sum.checked_add(*length)?;
        }
        Some(sum)
    }

    /// Whether the value's types are known, and all are such.
    fn has_only(&self, value: &Typed<'m>, is_such: fn(&Type) -> bool) -> bool {
        !value.is_partial
            && value.types.as_deref().is_some_and(|types| {
                !types.is_empty() && self.metadata.expand(types).iter().all(is_such)
            })
    }

    pub(super) fn parameter(&mut self, name: Name<'_>) -> Typed<'m> {
        if self
            .checked
            .parameters
            .iter()
            .all(|(known, _)| !same(known, name.text))
        {
            self.checked
                .parameters
                .push((name.text.to_owned(), Typed::default()));
        }
        let declared = self
            .declared
            .iter()
            .find(|parameter| same(&parameter.name, name.text) && !parameter.types.is_empty());
        Typed {
            types: declared.map(|parameter| Cow::Borrowed(&parameter.types)),
            ..Typed::default()
        }
    }

    /// If `expression` is a parameter, notes that it is used as a value like `like`.
    pub(super) fn infer(&mut self, expression: &Expression<'_>, like: &Typed<'m>) {
        let Form::Parameter(name) = &expression.form else {
            return;
        };
        self.parameter(*name);
        if let Some((_, value)) = self
            .checked
            .parameters
            .iter_mut()
            .find(|(known, value)| same(known, name.text) && value.types.is_none())
        {
            value.types.clone_from(&like.types);
        }
    }
}
