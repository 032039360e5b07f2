//! What the table of standard members says of each one.

use super::{Kind, Property};

/// What must hold of an object for it to have a standard member.
#[derive(Clone, Copy, Debug)]
pub enum Condition {
    Set(Property),
    Unset(Property),
    Is(Property, &'static str),
    IsNot(Property, &'static str),
}

/// Where a standard attribute's type comes from.
#[derive(Clone, Copy, Debug)]
pub enum Typed {
    Boolean,
    Date,
    Counter,
    AnyString,
    Platform(&'static str),
    StringOf(Property),
    Code,
    Number,
    OwnRef,
    /// References to the objects that the property names.
    RefsIn(Property),
    Recorders,
    Processes,
    RoutePoints,
    /// References to the calculation types that a base, leading or displacing row may name.
    CalculationTypes,
    /// The number of a journal's documents.
    JournalNumber,
    /// One for each ext dimension of the register's chart of accounts.
    ExtDimension,
    ExtDimensionType,
}

pub struct StandardAttribute {
    pub kinds: &'static [Kind],
    pub english: &'static str,
    pub russian: &'static str,
    pub typed: Typed,
    pub when: &'static [Condition],
}

pub struct StandardSection {
    pub kind: Kind,
    pub english: &'static str,
    pub russian: &'static str,
    pub when: &'static [Condition],
    pub columns: &'static [StandardAttribute],
}

pub(super) const fn row(
    kinds: &'static [Kind],
    english: &'static str,
    russian: &'static str,
    typed: Typed,
    when: &'static [Condition],
) -> StandardAttribute {
    StandardAttribute {
        kinds,
        english,
        russian,
        typed,
        when,
    }
}
