//! A parsed query, with all that the checker judges.
//!
//! Chains of operators and of joins are flat lists, so only real nesting makes the tree deep.
//! Every `at` is a byte offset in the text.

pub use super::ast::{CastType, Name, Path, Purpose};
use crate::model::Type;

#[derive(Debug)]
pub enum Statement<'q> {
    Query(Query<'q>),
    Drop(Name<'q>),
}

#[derive(Debug, Default)]
pub struct Query<'q> {
    /// The branches of a union; never empty.
    pub selects: Vec<Select<'q>>,
    pub order: Vec<Expression<'q>>,
    pub index: Vec<Expression<'q>>,
    /// What `ИТОГИ` computes.
    pub totals: Vec<Expression<'q>>,
    /// What it computes them for.
    pub totals_by: Vec<Expression<'q>>,
    pub totals_at: Option<usize>,
    /// The tables or aliases after `ДЛЯ ИЗМЕНЕНИЯ`.
    pub locked: Vec<Path<'q>>,
}

#[derive(Debug, Default)]
pub struct Select<'q> {
    pub at: usize,
    /// Where `РАЗРЕШЕННЫЕ` stands.
    pub allowed_at: Option<usize>,
    pub is_distinct: bool,
    pub has_top: bool,
    /// It follows `ОБЪЕДИНИТЬ` without `ВСЕ`.
    pub merges_rows: bool,
    pub items: Vec<Item<'q>>,
    /// The temporary table that it creates.
    pub into: Option<Name<'q>>,
    /// The temporary table that it adds rows to.
    pub add_to: Option<Name<'q>>,
    pub sources: Vec<Source<'q>>,
    pub join_conditions: Vec<Expression<'q>>,
    pub filter: Option<Expression<'q>>,
    pub group_by: Vec<Expression<'q>>,
    pub having: Option<Expression<'q>>,
    pub offers: Vec<Offer<'q>>,
}

#[derive(Debug)]
pub struct Item<'q> {
    pub at: usize,
    pub content: Content<'q>,
    pub alias: Option<Name<'q>>,
}

impl Item<'_> {
    pub fn is_star(&self) -> bool {
        matches!(self.content, Content::Star(_))
    }

    /// Whether module code may put a list of columns in its place.
    pub fn may_be_several(&self) -> bool {
        self.alias.is_none()
            && matches!(&self.content, Content::Expression(expression) if expression.may_be_replaced())
    }
}

#[derive(Debug)]
pub enum Content<'q> {
    Expression(Expression<'q>),
    /// `*`, or `T.*` with what stands before the dot: a table or a tabular section.
    Star(Option<Expression<'q>>),
    /// `T.Section.(A, B)`.
    Nested(Expression<'q>, Vec<Item<'q>>),
    EmptyTable(Vec<Name<'q>>),
}

/// A field in a `{...}` block.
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
pub struct Expression<'q> {
    pub at: usize,
    pub form: Form<'q>,
}

#[derive(Debug)]
pub enum Form<'q> {
    Path(Path<'q>),
    /// `text` is as written, with a string's quotes.
    Literal {
        of: Type,
        text: &'q str,
    },
    /// Without its `&`.
    Parameter(Name<'q>),
    /// Operands of `И`, `ИЛИ` or `НЕ`.
    Logic(Vec<Expression<'q>>),
    IsNull(Box<Expression<'q>>),
    /// A value, then what it is compared with.
    Comparison(Operator, Vec<Expression<'q>>),
    Arithmetic {
        operands: Vec<Expression<'q>>,
        is_only_sum: bool,
    },
    /// With a subject, each of `conditions` is a value that the subject is compared with.
    Case {
        subject: Option<Box<Expression<'q>>>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `=`, `<>`, `<`, `МЕЖДУ` and the like.
    Compare,
    In,
    InHierarchy,
    Like,
}

impl<'q> Expression<'q> {
    /// The word that it is, bare or in quotes, as a unit of time is written.
    pub fn as_word(&self) -> Option<&'q str> {
        match &self.form {
            Form::Path(path) if path.len() == 1 => Some(path[0].text),
            Form::Literal {
                of: Type::String { .. },
                text,
            } => Some(text.trim_matches('"')),
            _ => None,
        }
    }

    /// Whether module code may put other text in its place before it runs the query.
    pub fn may_be_replaced(&self) -> bool {
        match &self.form {
            Form::Parameter(_) => true,
            Form::Path(path) => path.iter().any(|name| is_placeholder(name.text)),
            _ => false,
        }
    }
}

/// `#Имя`, `[Имя]` and `%1` are no part of the language: module code replaces them.
pub fn is_placeholder(name: &str) -> bool {
    name.contains(['#', '[', '%'])
}
