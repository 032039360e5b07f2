//! What `calls` gives.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Calls {
    pub name: String,
    /// How many `calls` there are, on all pages.
    pub total: usize,
    /// One for each call site, the nearest first. A chain is in the order in which it runs.
    pub calls: Vec<CallSite>,
    /// Calls of a method of this name on a value whose type is not known, and strings that hold the
    /// name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub possible: Vec<CallSite>,
    /// What was not searched, or is left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CallSite {
    /// A method, a module, or what names a handler: a form, an element, a subscription or a job.
    pub from: String,
    pub to: String,
    pub how: CallKind,
    pub origin: String,
    /// Relative to the root of `origin`.
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// 1 for a call of, or from, the method that was asked about.
    pub depth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CallKind {
    Call,
    /// A notification names it.
    Callback,
    /// It handles an event, a command, a timer or a service's request.
    Handler,
    Subscription,
    Job,
    /// A string has its name.
    String,
    /// An extension's method runs before, after or instead of the base's.
    Interceptor,
    /// `ПродолжитьВызов`.
    Proceed,
}

impl CallKind {
    pub fn name(self) -> &'static str {
        match self {
            CallKind::Call => "call",
            CallKind::Callback => "callback",
            CallKind::Handler => "handler",
            CallKind::Subscription => "subscription",
            CallKind::Job => "job",
            CallKind::String => "string",
            CallKind::Interceptor => "interceptor",
            CallKind::Proceed => "proceed",
        }
    }
}
