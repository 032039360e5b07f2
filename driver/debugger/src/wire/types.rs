//! What both requests and answers speak of.

use uuid::Uuid;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModuleId {
    pub extension: Option<String>,
    /// Of the object, the form or the command, as its own layer's file has it.
    pub object: Uuid,
    /// The sort of module.
    pub property: Uuid,
    /// The server gives it, and does not need it.
    pub version: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Continue,
    Step,
    StepIn,
    StepOut,
}

/// A path starts with an expression.
#[derive(Clone, Debug, PartialEq)]
pub enum PathItem {
    Expression(String),
    Property(String),
    Index(u64),
}

/// What to give of a value's inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Properties,
    /// Items that have indexes.
    Collection,
    /// Items that can only be gone through, as a map's.
    Enumeration,
}

/// With an empty path, the local variables.
#[derive(Clone, Debug, Default)]
pub struct Calculation {
    /// 0 is the innermost frame.
    pub level: usize,
    pub path: Vec<PathItem>,
    pub view: Option<View>,
    /// The first item, and how many.
    pub page: Option<(usize, usize)>,
    pub most_letters: Option<usize>,
}
