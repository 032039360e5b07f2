//! What binding a module gives.

use onecarta_syntax::Position;
use serde::{Deserialize, Serialize};

use crate::model::{ModuleKind, Node};
use crate::resolve::query::UnaliasedColumn;

#[derive(Default)]
pub struct Bound<'a> {
    /// In the order of the text.
    pub references: Vec<Reference<'a>>,
    pub findings: Vec<CodeFinding>,
    /// Those of the module's queries, by offsets in the module.
    pub unaliased: Vec<UnaliasedColumn>,
    /// The offsets of the references that reach a field by the name of such a column.
    pub column_reads: Vec<u32>,
}

/// A place where code names something.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub target: Target<'a>,
    pub how: Use,
    pub position: Position,
    /// The position of the method that it is in; `None` in the module's own statements.
    pub method: Option<u32>,
}

#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// An object or a member.
    Node(&'a Node),
    /// The owner's module may lack it: the platform's own methods of a manager are here too.
    Method {
        owner: &'a Node,
        module: ModuleKind,
        name: &'a str,
    },
    /// A method of a value whose type is not known.
    AnyMethod {
        name: &'a str,
        /// `None` where a string names it.
        arguments: Option<u16>,
    },
}

/// How code uses a thing. Stored by number: append only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "u8", from = "u8")]
pub enum Use {
    #[default]
    Read,
    Write,
    Call,
    /// A call from the method's own module.
    OwnCall,
    /// A string names the method in a notification.
    Callback,
    /// A string names the method as the handler of an event, a command or a timer.
    Handler,
    /// A string holds its full name.
    Named,
    /// `ПродолжитьВызов` in a method that replaces it.
    Proceed,
    /// It may be meant, and so may something else of that name.
    Possible,
}

impl From<Use> for u8 {
    fn from(how: Use) -> u8 {
        how as u8
    }
}

impl From<u8> for Use {
    fn from(number: u8) -> Use {
        use Use::*;
        let all = [
            Read, Write, Call, OwnCall, Callback, Handler, Named, Proceed,
        ];
        all.get(usize::from(number)).copied().unwrap_or(Possible)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CodeRule {
    #[default]
    Syntax,
    Method,
    Call,
    Metadata,
    Member,
    Variable,
    Context,
    Query,
}

impl CodeRule {
    pub fn id(self) -> &'static str {
        match self {
            CodeRule::Syntax => "code-syntax",
            CodeRule::Method => "code-method",
            CodeRule::Call => "code-call",
            CodeRule::Metadata => "code-metadata",
            CodeRule::Member => "code-member",
            CodeRule::Variable => "code-variable",
            CodeRule::Context => "code-context",
            CodeRule::Query => "code-query",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct CodeFinding {
    pub line: u32,
    pub column: u32,
    pub rule: CodeRule,
    /// The line cannot work. Otherwise it is a warning.
    pub is_error: bool,
    /// The name of the method that it is in, if any.
    pub method: String,
    pub message: String,
    pub suggestions: Vec<String>,
}

impl Reference<'_> {
    /// A body that `#Если` cuts through is bound once for each way to read it.
    pub(super) fn is_repeat_of(&self, other: &Reference<'_>) -> bool {
        let is_same_target = match (self.target, other.target) {
            (Target::Node(ours), Target::Node(theirs)) => std::ptr::eq(ours, theirs),
            (Target::Method { .. }, Target::Method { .. }) => true,
            (Target::AnyMethod { .. }, Target::AnyMethod { .. }) => true,
            _ => false,
        };
        is_same_target && self.position == other.position && self.how == other.how
    }
}
