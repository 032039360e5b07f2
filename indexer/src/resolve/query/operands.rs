//! What an operand's types allow. Nothing is said of a value unless all of its types are known.

use std::borrow::Cow;

use super::Checker;
use super::columns::Selected;
use super::scope::Clause;
use crate::language::tree::{CastType, Expression, Form, Name};
use crate::model::name::{is_either, same};
use crate::model::{Facet, Kind, Type};
use crate::resolve::column::is_absence;
use crate::resolve::{MetadataExt, Presence, Typed};

/// A checked expression.
pub struct Operand<'m> {
    pub at: usize,
    /// Empty unless it is a field.
    pub name: Cow<'m, str>,
    pub value: Typed<'m>,
    /// Its types are all that it can have. A parameter has the type of its value, whatever a schema
    /// declares.
    is_sure: bool,
    /// A string that the query itself makes unlimited.
    is_cast_to_unlimited: bool,
    /// A presentation is made after the rows are read, so the database cannot compute with it.
    pub is_presentation: bool,
}

/// What an operator or a function takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Any,
    Number,
    String,
    Date,
    Boolean,
}

impl Wanted {
    fn is_met_by(self, one: &Type) -> bool {
        match self {
            Wanted::Any => true,
            Wanted::Number => matches!(one, Type::Number { .. }),
            Wanted::String => matches!(one, Type::String { .. }),
            Wanted::Date => matches!(one, Type::Date(_)),
            Wanted::Boolean => matches!(one, Type::Boolean),
        }
    }

    fn words(self) -> &'static str {
        match self {
            Wanted::Any => "a value",
            Wanted::Number => "a number",
            Wanted::String => "a string",
            Wanted::Date => "a date",
            Wanted::Boolean => "a Boolean",
        }
    }
}

impl<'m> Checker<'m> {
    pub(super) fn operand(&mut self, expression: &Expression<'_>) -> Operand<'m> {
        let column = self.value(expression);
        let may_be_parameter = matches!(
            expression.form,
            Form::Path(_)
                | Form::Parameter(_)
                | Form::Case { .. }
                | Form::Call(..)
                | Form::Members(..)
        );
        let is_sure = match column.value.field {
            Some(field) => field.is_whole(),
            None => self.declared.is_empty() || !may_be_parameter,
        };
        let is_presentation = match &expression.form {
            Form::Call(name, _) => is_presentation_function(name),
            // An object's own attribute may have that name too, and is stored.
            Form::Path(path) => {
                column.presence == Presence::Virtual
                    && is_either(path[path.len() - 1].text, "Представление", "Presentation")
            }
            _ => false,
        };
        let is_cast_to_unlimited = matches!(
            expression.form,
            Form::Cast(_, CastType::Primitive(Type::String { length: 0, .. }))
        );
        Operand {
            at: expression.at,
            name: column.name,
            value: column.value,
            is_sure,
            is_cast_to_unlimited,
            is_presentation,
        }
    }

    pub(super) fn operands(&mut self, expressions: &[Expression<'_>]) -> Vec<Operand<'m>> {
        expressions
            .iter()
            .map(|expression| self.operand(expression))
            .collect()
    }

    /// A value that is not an expression of this query, such as a column of a nested one.
    pub(super) fn column_operand(&self, at: usize, value: &Typed<'m>) -> Operand<'m> {
        let is_sure = value
            .field
            .map_or(self.declared.is_empty(), |field| field.is_whole());
        Operand {
            at,
            name: Cow::default(),
            value: value.clone(),
            is_sure,
            is_cast_to_unlimited: false,
            is_presentation: false,
        }
    }

    /// Every type that the operand can have besides `NULL` and `НЕОПРЕДЕЛЕНО`; `None` unless all
    /// are known.
    pub(super) fn all_types(&self, operand: &Operand<'m>) -> Option<Vec<Type>> {
        if !operand.is_sure || operand.value.is_partial || operand.value.rows.is_some() {
            return None;
        }
        let expanded = self.metadata.expand(operand.value.types.as_deref()?);
        if expanded.iter().any(|one| {
            matches!(
                one,
                Type::Id(_)
                    | Type::Metadata {
                        facet: Facet::Value,
                        ..
                    }
            )
        }) {
            return None;
        }
        let types: Vec<Type> = expanded
            .iter()
            .filter(|one| !is_absence(one))
            .cloned()
            .collect();
        (!types.is_empty()).then_some(types)
    }

    pub(super) fn is_never(&self, operand: &Operand<'m>, wanted: Wanted) -> bool {
        wanted != Wanted::Any
            && self
                .all_types(operand)
                .is_some_and(|types| !types.iter().any(|one| wanted.is_met_by(one)))
    }

    /// `taker` is the operator or the function, as a message names it.
    pub(super) fn check_type(&mut self, operand: &Operand<'m>, wanted: Wanted, taker: &str) {
        if self.is_never(operand, wanted) {
            self.error(
                operand.at,
                format!(
                    "{taker} takes {}, and this value is never one",
                    wanted.words()
                ),
            );
        }
    }

    pub(super) fn check_computable(&mut self, operand: &Operand<'m>) {
        if operand.is_presentation {
            self.error(
                operand.at,
                "a presentation can only be selected, not computed with; use a field such as \
                 Наименование",
            );
        }
        if operand.value.rows.is_some() && self.scope().clause != Clause::Composition {
            self.warn(
                operand.at,
                format!(
                    "{} is a table, not a value; name one of its fields",
                    operand.name
                ),
            );
        }
    }

    /// Only a declared field tells an unlimited string from one whose length is not known.
    pub(super) fn is_unlimited(&self, operand: &Operand<'m>) -> bool {
        let is_declared = operand
            .value
            .field
            .is_some_and(|field| field.line > 0 && field.kind != Kind::StandardAttribute);
        operand.is_cast_to_unlimited
            || is_declared
                && matches!(
                    self.all_types(operand).as_deref(),
                    Some([Type::String { length: 0, .. }])
                )
    }

    /// The database cannot compare unlimited strings or value storages. `taker` names what would
    /// have it do so.
    pub(super) fn check_comparable(&mut self, operand: &Operand<'m>, taker: &str) {
        if self.is_unlimited(operand) {
            self.error(
                operand.at,
                format!(
                    "{taker} cannot take an unlimited string; limit it with ВЫРАЗИТЬ(… КАК \
                     СТРОКА(1000))"
                ),
            );
        } else if matches!(self.all_types(operand).as_deref(), Some([Type::Platform(name)]) if name == "ValueStorage")
        {
            self.error(
                operand.at,
                format!("{taker} cannot take a value storage; read it in another query"),
            );
        }
    }

    pub(super) fn check_comparable_columns(&mut self, selected: &Selected<'m>, taker: &str) {
        for origin in &selected.origins {
            let operand =
                self.column_operand(origin.at, &selected.table.columns[origin.column].value);
            self.check_comparable(&operand, taker);
        }
    }

    /// One value cannot be an unlimited string in some rows and of another type in others.
    pub(super) fn check_alternatives(&mut self, alternatives: &[Operand<'m>], taker: &str) {
        let Some(unlimited) = alternatives
            .iter()
            .find(|operand| self.is_unlimited(operand))
        else {
            return;
        };
        if alternatives
            .iter()
            .any(|operand| self.is_never(operand, Wanted::String))
        {
            let advice = "limit it with ВЫРАЗИТЬ(… КАК СТРОКА(1000))";
            self.error(
                unlimited.at,
                format!("{taker} cannot mix an unlimited string with another type; {advice}"),
            );
        }
    }

    /// Whether no value of `operand` is of one of `types`.
    pub(super) fn never_meets(&self, operand: &Operand<'m>, types: &[Type]) -> bool {
        self.all_types(operand).is_some_and(|own| {
            !own.iter()
                .any(|one| types.iter().any(|other| may_meet(one, other)))
        })
    }

    /// The operand's types for a message.
    pub(super) fn spelled_types(&self, operand: &Operand<'m>) -> String {
        let types = self.all_types(operand).unwrap_or_default();
        let first: Vec<_> = types
            .iter()
            .take(3)
            .map(|one| one.display(self.metadata.script()))
            .collect();
        match types.len() - first.len() {
            0 => first.join(" or "),
            more => format!("{} or {more} more", first.join(", ")),
        }
    }
}

fn is_presentation_function(path: &[Name<'_>]) -> bool {
    let [name] = path else { return false };
    is_either(name.text, "ПРЕДСТАВЛЕНИЕ", "PRESENTATION")
        || is_either(name.text, "ПРЕДСТАВЛЕНИЕССЫЛКИ", "REFPRESENTATION")
}

fn may_meet(one: &Type, other: &Type) -> bool {
    match (one, other) {
        (
            Type::Metadata { kind, facet, name },
            Type::Metadata {
                kind: other_kind,
                facet: other_facet,
                name: other_name,
            },
        ) => {
            kind == other_kind
                && facet == other_facet
                && (name.is_empty() || other_name.is_empty() || same(name, other_name))
        }
        (Type::Platform(name), Type::Metadata { .. })
        | (Type::Metadata { .. }, Type::Platform(name)) => name == "AnyRef",
        (Type::Platform(name), Type::Platform(other_name)) => name == other_name,
        _ => std::mem::discriminant(one) == std::mem::discriminant(other),
    }
}
