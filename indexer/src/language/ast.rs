//! The outline of a parsed query: as much of its structure as names and types depend on.
//!
//! Chains of operators and of joins are flat lists, so only real nesting makes the tree deep.

use crate::model::Type;

/// A word, and its byte offset in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name<'q> {
    pub text: &'q str,
    pub at: usize,
}

/// Names with dots between them; never empty.
pub type Path<'q> = Vec<Name<'q>>;

#[derive(Debug)]
pub enum Statement<'q> {
    Query(Query<'q>),
    Drop(Name<'q>),
}

#[derive(Debug, Default)]
pub struct Query<'q> {
    /// The branches of a union; never empty.
    pub selects: Vec<Select<'q>>,
    /// What it is ordered, totalled and indexed by. These may name its columns.
    pub ordering: Vec<Expression<'q>>,
}

#[derive(Debug, Default)]
pub struct Select<'q> {
    pub at: usize,
    pub items: Vec<Item<'q>>,
    /// The temporary table that it creates.
    pub into: Option<Name<'q>>,
    /// The temporary table that it adds rows to.
    pub add_to: Option<Name<'q>>,
    pub sources: Vec<Source<'q>>,
    /// Those of its joins and of `ГДЕ`.
    pub conditions: Vec<Expression<'q>>,
    /// `СГРУППИРОВАТЬ ПО` and `ИМЕЮЩИЕ`.
    pub grouping: Vec<Expression<'q>>,
    pub offers: Vec<Offer<'q>>,
}

#[derive(Debug)]
pub struct Item<'q> {
    pub content: Content<'q>,
    pub alias: Option<Name<'q>>,
}

#[derive(Debug)]
pub enum Content<'q> {
    Expression(Expression<'q>),
    /// `*`, or `T.*` with its path; the path may lead to a tabular section.
    Star(Option<Path<'q>>, usize),
    /// `T.Section.(A, B)`.
    Nested(Path<'q>, Vec<Item<'q>>),
    EmptyTable(Vec<Name<'q>>),
}

/// What a `{...}` block lets the user do with a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Select,
    Filter,
    Order,
}

#[derive(Debug)]
pub struct Offer<'q> {
    pub purpose: Purpose,
    pub expression: Expression<'q>,
    pub alias: Option<Name<'q>>,
}

#[derive(Debug)]
pub struct Source<'q> {
    pub table: Table<'q>,
    pub alias: Option<Name<'q>>,
}

#[derive(Debug)]
pub enum Table<'q> {
    Named(Path<'q>, Vec<Argument<'q>>),
    Parameter(Name<'q>),
    Query(Box<Query<'q>>),
}

/// An argument of a virtual table. It may be empty, or only a `{...}` block.
#[derive(Debug, Default)]
pub struct Argument<'q> {
    pub expression: Option<Expression<'q>>,
    pub offers: Vec<Offer<'q>>,
}

#[derive(Debug)]
pub enum Expression<'q> {
    Path(Path<'q>),
    Literal(Type),
    /// Without its `&`.
    Parameter(Name<'q>),
    /// Operands of `И`, `ИЛИ`, `НЕ` or `ЕСТЬ NULL`.
    Logic(Vec<Expression<'q>>),
    /// A value, then what it is compared with.
    Comparison(Vec<Expression<'q>>),
    Arithmetic {
        operands: Vec<Expression<'q>>,
        is_only_sum: bool,
    },
    Case {
        conditions: Vec<Expression<'q>>,
        results: Vec<Expression<'q>>,
    },
    /// A name with dots is a module's function, which only data composition allows.
    Call(Path<'q>, Vec<Expression<'q>>),
    /// The `*` of `КОЛИЧЕСТВО(*)`.
    Star,
    Cast(Box<Expression<'q>>, CastType<'q>),
    /// `ЗНАЧЕНИЕ(…)`.
    Value(Path<'q>),
    /// `ТИП(…)`.
    Type(Path<'q>),
    /// `… ССЫЛКА Справочник.X`.
    Refs(Box<Expression<'q>>, Path<'q>),
    /// Fields of something in parentheses, or of a cast.
    Members(Box<Expression<'q>>, Path<'q>),
    Tuple(Vec<Expression<'q>>),
    Query(Box<Query<'q>>),
}

#[derive(Debug)]
pub enum CastType<'q> {
    Primitive(Type),
    Reference(Path<'q>),
}
