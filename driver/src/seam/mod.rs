//! The client seam: batches of calls on the platform's testing objects. These types are also the
//! bridge's wire format.

mod answering;
mod batch;
pub mod member;
pub mod trace;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use self::answering::is_answering;
pub use self::batch::{Batch, Replies, StepId};
pub use self::member::{Effect, Method, ObjectType, Property};

/// The handle of the tested application, which is never freed.
pub const APPLICATION: Value = Value::Object {
    handle: 0,
    of: ObjectType::Application,
};

/// What a rehearsal gives in place of a platform's version.
pub const REHEARSAL: &str = "rehearsal";

pub trait Seam: Send {
    /// One round trip.
    fn run(&mut self, request: &Request, deadline: Duration) -> Result<Vec<Outcome>, Fault>;

    /// Lets time pass between two looks at the client.
    fn pause(&mut self, interval: Duration);

    /// `None` while no manager is connected.
    fn peer(&self) -> Option<Peer>;

    /// The active form to draw, if it can be had without asking the client.
    fn sketch(&self) -> Option<onecarta_query::form::FormView> {
        None
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Peer {
    /// The platform's version, or `REHEARSAL`.
    pub platform: String,
    /// The manager is connected to a test client.
    pub is_attached: bool,
}

/// Why a batch has no outcomes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Fault {
    #[error("no test manager is connected{0}")]
    Absent(String),
    #[error("the client is still busy with an earlier call")]
    Busy,
    #[error("the client did not answer within {} s", .0.as_secs_f32())]
    Silent(Duration),
    #[error("the connection to the test manager was lost")]
    Lost,
    #[error("the test manager's answer cannot be used: {0}")]
    Garbled(String),
}

impl Fault {
    /// Whether the batch may have run.
    pub fn was_sent(&self) -> bool {
        !matches!(self, Fault::Absent(_) | Fault::Busy)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    #[default]
    Undefined,
    Flag(bool),
    Number(i64),
    Text(String),
    List(Vec<Value>),
    Object {
        handle: u32,
        #[serde(rename = "type")]
        of: ObjectType,
    },
    /// A map or a structure, whose keys need not be identifiers.
    Pairs {
        pairs: Vec<(String, Value)>,
    },
    Type {
        #[serde(rename = "type")]
        of: ObjectType,
    },
    /// In a request: the result of an earlier step, or one item of it.
    Result {
        step: usize,
        item: Option<usize>,
        #[serde(default, skip_serializing_if = "crate::is_false")]
        is_last: bool,
    },
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = self {
            Some(text)
        } else {
            None
        }
    }

    pub fn items(&self) -> &[Value] {
        if let Value::List(items) = self {
            items
        } else {
            &[]
        }
    }

    pub fn pairs(&self) -> &[(String, Value)] {
        if let Value::Pairs { pairs } = self {
            pairs
        } else {
            &[]
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.to_owned())
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Value {
        Value::Number(number as i64)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// First forget all handles but the application's.
    pub free: bool,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    #[serde(flatten)]
    pub operation: Operation,
    /// It is skipped unless this earlier step has succeeded.
    pub after: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Operation {
    /// Connects the manager to a test client.
    Attach { host: String, port: u16 },
    Call {
        on: Value,
        method: Method,
        args: Vec<Value>,
    },
    /// Describes an object, or each of a list, and what is inside.
    Walk { on: Value, how: Walk },
    /// Describes an object, or each of a list, with its state and data, and with its parents up to
    /// the form.
    Trace { on: Value },
    /// Reads cells from the current row on, by moving the cursor. It gives up at the end, after
    /// `limit` readings, or when the same row has been read `patience` more times and there are
    /// that many more readings than rows.
    Rows {
        on: Value,
        columns: Vec<String>,
        limit: usize,
        patience: usize,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Walk {
    /// How many levels down.
    pub depth: u32,
    /// Read what is visible, enabled and read-only.
    pub state: bool,
    /// Read the fields' values.
    pub data: bool,
    /// Ask forms and tables for their command bars.
    pub bars: bool,
    /// Also go into what is invisible or on an inactive page.
    pub hidden: bool,
    /// The kinds to leave out, with what is in them.
    pub skip: Vec<String>,
    /// What need not be asked of the client, by the element's name.
    pub known: BTreeMap<String, Hint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub kind: String,
    /// It can never be edited.
    pub fixed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Value(Value),
    Nodes(Vec<Node>),
    Rows(Readings),
    /// The platform's text.
    Error(String),
    Skipped(bool),
}

/// An object of the client. What was not read is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    pub handle: u32,
    #[serde(rename = "type")]
    pub of: ObjectType,
    pub name: String,
    pub title: String,
    /// The Configurator's tag; empty for a type without kinds, and for a kind that the manager does
    /// not tell apart.
    pub kind: String,
    pub form_name: String,
    pub url: String,
    pub main: bool,
    pub home: bool,
    pub visible: Option<bool>,
    pub enabled: Option<bool>,
    pub read_only: Option<bool>,
    pub data: Option<String>,
    /// Of a group of pages: the current one's name.
    pub page: Option<String>,
    pub children: Vec<Node>,
    /// How many children of an inactive page were left unread.
    pub omitted: usize,
    /// A property or a child could not be read.
    pub is_incomplete: bool,
    /// Nearest first.
    pub parents: Vec<Node>,
}

impl Node {
    pub fn object(&self) -> Value {
        Value::Object {
            handle: self.handle,
            of: self.of,
        }
    }

    /// This node and all below it, parents first.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Readings {
    /// A row is here again each time that the cursor failed to move. A cell that cannot be read is
    /// `None`.
    pub rows: Vec<Vec<Option<String>>>,
    /// It stopped at `limit`.
    pub is_cut: bool,
    /// If a reading equalled the one before it: the first `limit` rows as selecting them all gives
    /// them, by caption.
    pub selected: Vec<Value>,
}
