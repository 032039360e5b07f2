//! A parsed module. Every `at` is a byte offset in its text.
//!
//! Chains of members and of operators are flat lists, so only real nesting makes the tree deep.
//! `#Если` leaves no node: each name knows the contexts that compile it. What an extension marks
//! with `#Удаление` is left out.

use crate::Contexts;

/// Blocks and parentheses together. The parser, and whatever walks the tree, recurse once a level.
pub const MAX_NESTING: usize = 128;

#[derive(Debug, Default)]
pub struct Module<'s> {
    pub variables: Vec<Variable<'s>>,
    pub methods: Vec<Method<'s>>,
    /// The statements after the last method.
    pub body: Vec<Statement<'s>>,
    /// In the order of the text.
    pub mistakes: Vec<Mistake>,
    /// Some text outside methods could not be read, and it may declare anything.
    pub has_unread_text: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub at: u32,
    pub message: String,
    /// Where the text is compiled with this mistake.
    pub contexts: Contexts,
    /// False if 1C may accept it.
    pub is_certain: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Name<'s> {
    pub text: &'s str,
    pub at: u32,
    /// Those that the `#Если` around it allow.
    pub contexts: Contexts,
}

/// `&НаКлиенте`, `&Перед("Цель")`.
#[derive(Clone, Debug)]
pub struct Annotation<'s> {
    pub name: Name<'s>,
    pub argument: Option<Text<'s>>,
}

#[derive(Debug)]
pub struct Variable<'s> {
    pub name: Name<'s>,
    pub is_export: bool,
    pub annotations: Vec<Annotation<'s>>,
}

#[derive(Debug)]
pub struct Method<'s> {
    pub name: Name<'s>,
    pub annotations: Vec<Annotation<'s>>,
    pub is_function: bool,
    pub is_async: bool,
    pub is_export: bool,
    pub parameters: Vec<Parameter<'s>>,
    /// The outermost region that it is in, or nothing.
    pub region: &'s str,
    pub span: MethodSpan,
    /// Where `#Если` cuts through a statement, the body is here once for each way to read it.
    pub body: Vec<Statement<'s>>,
    pub damage: Option<Damage>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MethodSpan {
    /// Its first annotation, or else its first word.
    pub start: u32,
    /// `Процедура` or `Функция`.
    pub keyword: u32,
    pub body_start: u32,
    /// Its closing keyword; without one, the same as `end`.
    pub body_end: u32,
    pub end: u32,
}

/// Why a method's body is missing from the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// Its parameters, and whether it is exported, are not known either.
    InHeading,
    InBody,
    NoEnd,
}

#[derive(Debug)]
pub struct Parameter<'s> {
    pub name: Name<'s>,
    pub is_by_value: bool,
    /// As it is written.
    pub default: Option<&'s str>,
}

#[derive(Debug)]
pub enum Statement<'s> {
    Declare(Vec<Name<'s>>),
    Assign {
        target: Chain<'s>,
        value: Expression<'s>,
    },
    /// A chain that ends with a call.
    Call(Chain<'s>),
    If {
        branches: Vec<Branch<'s>>,
        otherwise: Vec<Statement<'s>>,
    },
    While(Branch<'s>),
    For {
        variable: Name<'s>,
        from: Expression<'s>,
        to: Expression<'s>,
        body: Vec<Statement<'s>>,
    },
    ForEach {
        variable: Name<'s>,
        collection: Expression<'s>,
        body: Vec<Statement<'s>>,
    },
    Try {
        body: Vec<Statement<'s>>,
        handler: Vec<Statement<'s>>,
    },
    Return(Option<Expression<'s>>),
    Raise(Vec<Expression<'s>>),
    Break,
    Continue,
    Goto(Name<'s>),
    Label(Name<'s>),
    Execute(Expression<'s>),
    Await(Expression<'s>),
    /// `ДобавитьОбработчик` or `УдалитьОбработчик`.
    Handler {
        event: Chain<'s>,
        handler: Chain<'s>,
    },
}

#[derive(Debug)]
pub struct Branch<'s> {
    pub condition: Expression<'s>,
    pub body: Vec<Statement<'s>>,
}

#[derive(Debug)]
pub enum Expression<'s> {
    Constant(Constant),
    Text(Text<'s>),
    Chain(Chain<'s>),
    /// After `Не`, a sign or `Ждать`.
    Unary(Box<Expression<'s>>),
    /// Operators of one precedence.
    Binary {
        first: Box<Expression<'s>>,
        rest: Vec<(Operator, Expression<'s>)>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant {
    /// With its value, if that is a small whole number.
    Number(Option<u32>),
    Date,
    Boolean,
    Undefined,
    Null,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    /// Any other comparison.
    Compare,
    Plus,
    Minus,
    /// `*`, `/` or `%`.
    Multiply,
}

/// A start, and the members, calls and indexes after it.
#[derive(Debug)]
pub struct Chain<'s> {
    pub start: Start<'s>,
    pub steps: Vec<Step<'s>>,
}

#[derive(Debug)]
pub enum Start<'s> {
    Name(Name<'s>),
    Call(Call<'s>),
    /// `Новый Тип(…)`.
    New(Call<'s>),
    /// `Новый(Тип, …)`.
    NewOfType(Arguments<'s>),
    /// `?(условие, да, нет)`.
    Choice(Box<[Expression<'s>; 3]>),
    Group(Box<Expression<'s>>),
}

#[derive(Debug)]
pub enum Step<'s> {
    Member(Name<'s>),
    Call(Call<'s>),
    Index(Box<Expression<'s>>),
}

#[derive(Debug)]
pub struct Call<'s> {
    pub name: Name<'s>,
    pub arguments: Arguments<'s>,
}

/// `None` stands for one that is skipped.
pub type Arguments<'s> = Vec<Option<Expression<'s>>>;

/// A string. Line breaks join its pieces.
#[derive(Clone, Debug)]
pub struct Text<'s> {
    pub first: Piece<'s>,
    pub rest: Vec<Piece<'s>>,
    pub contexts: Contexts,
}

/// What a string has on one line, with its quotes still doubled.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'s> {
    pub text: &'s str,
    pub at: u32,
}

impl<'s> Text<'s> {
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'s>> {
        std::iter::once(self.first).chain(self.rest.iter().copied())
    }

    /// Its content as a name, if it is on one line.
    pub fn as_name(&self) -> Option<Name<'s>> {
        self.rest.is_empty().then_some(Name {
            text: self.first.text,
            at: self.first.at,
            contexts: self.contexts,
        })
    }
}

impl<'s> Chain<'s> {
    /// The name that is all of it.
    pub fn as_name(&self) -> Option<Name<'s>> {
        match self.start {
            Start::Name(name) if self.steps.is_empty() => Some(name),
            _ => None,
        }
    }
}

impl<'s> Expression<'s> {
    pub fn as_name(&self) -> Option<Name<'s>> {
        match self {
            Expression::Chain(chain) => chain.as_name(),
            _ => None,
        }
    }

    /// The content of a string that is on one line.
    pub fn as_quoted_name(&self) -> Option<Name<'s>> {
        match self {
            Expression::Text(text) => text.as_name(),
            _ => None,
        }
    }
}

impl<'s> Statement<'s> {
    /// The lists of statements that it holds.
    pub fn blocks(&self) -> Vec<&[Statement<'s>]> {
        match self {
            Statement::If {
                branches,
                otherwise,
            } => {
                let mut blocks: Vec<_> = branches.iter().map(|branch| &branch.body[..]).collect();
                blocks.push(otherwise);
                blocks
            }
            Statement::While(Branch { body, .. })
            | Statement::For { body, .. }
            | Statement::ForEach { body, .. } => vec![body],
            Statement::Try { body, handler } => vec![body, handler],
            _ => Vec::new(),
        }
    }
}
