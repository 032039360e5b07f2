//! Building a batch, and reading its outcomes.

use super::{Effect, Method, Node, ObjectType, Operation, Outcome, Readings, Step, Value, Walk};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepId(usize);

impl StepId {
    pub fn item(self, position: usize) -> Value {
        Value::Result {
            step: self.0,
            item: Some(position),
            is_last: false,
        }
    }

    pub fn last(self) -> Value {
        Value::Result {
            step: self.0,
            item: None,
            is_last: true,
        }
    }
}

impl From<StepId> for Value {
    fn from(id: StepId) -> Value {
        Value::Result {
            step: id.0,
            item: None,
            is_last: false,
        }
    }
}

impl From<&Node> for Value {
    fn from(node: &Node) -> Value {
        node.object()
    }
}

impl From<&Value> for Value {
    fn from(value: &Value) -> Value {
        value.clone()
    }
}

/// A step that uses the result of a failed one fails too. All others run, unless they are made to
/// come `after` one.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub steps: Vec<Step>,
}

impl Batch {
    pub fn push(&mut self, operation: Operation) -> StepId {
        self.steps.push(Step {
            operation,
            after: None,
        });
        StepId(self.steps.len() - 1)
    }

    pub fn call(&mut self, on: impl Into<Value>, method: Method) -> StepId {
        self.call_with(on, method, [])
    }

    pub fn call_with(
        &mut self,
        on: impl Into<Value>,
        method: Method,
        args: impl Into<Vec<Value>>,
    ) -> StepId {
        self.push(Operation::Call {
            on: on.into(),
            method,
            args: args.into(),
        })
    }

    /// A call that is made only if `earlier` has succeeded.
    pub fn after(
        &mut self,
        earlier: StepId,
        on: impl Into<Value>,
        method: Method,
        args: impl Into<Vec<Value>>,
    ) -> StepId {
        let id = self.call_with(on, method, args);
        self.steps[id.0].after = Some(earlier.0);
        id
    }

    /// The platform takes the title before the name, and an empty string as a filter for an empty
    /// value.
    pub fn find_all(
        &mut self,
        within: impl Into<Value>,
        of: ObjectType,
        name: Option<&str>,
    ) -> StepId {
        let of = if of == ObjectType::Other {
            Value::Undefined
        } else {
            Value::Type { of }
        };
        self.call_with(
            within,
            Method::FindObjects,
            [
                of,
                Value::Undefined,
                name.map(Value::from).unwrap_or_default(),
            ],
        )
    }

    pub fn walk(&mut self, on: impl Into<Value>, how: Walk) -> StepId {
        self.push(Operation::Walk { on: on.into(), how })
    }

    /// Only its type, name and title.
    pub fn describe(&mut self, on: impl Into<Value>) -> StepId {
        self.walk(on, Walk::default())
    }

    pub fn trace(&mut self, on: impl Into<Value>) -> StepId {
        self.push(Operation::Trace { on: on.into() })
    }
}

impl Step {
    pub fn effect(&self) -> Effect {
        match &self.operation {
            Operation::Call { method, .. } => method.signature().effect,
            Operation::Attach { .. } | Operation::Rows { .. } => Effect::Moves,
            Operation::Walk { .. } | Operation::Trace { .. } => Effect::Reads,
        }
    }
}

/// One outcome for each step.
#[derive(Debug)]
pub struct Replies(pub Vec<Outcome>);

impl Replies {
    /// The platform's text, if the step failed.
    pub fn error(&self, id: StepId) -> Option<&str> {
        if let Outcome::Error(text) = self.0.get(id.0)? {
            Some(text)
        } else {
            None
        }
    }

    /// `None` if the step failed or was skipped.
    pub fn value(&self, id: StepId) -> Option<&Value> {
        if let Outcome::Value(value) = self.0.get(id.0)? {
            Some(value)
        } else {
            None
        }
    }

    pub fn flag(&self, id: StepId) -> Option<bool> {
        if let Value::Flag(flag) = self.value(id)? {
            Some(*flag)
        } else {
            None
        }
    }

    pub fn number(&self, id: StepId) -> Option<usize> {
        if let Value::Number(number) = self.value(id)? {
            usize::try_from(*number).ok()
        } else {
            None
        }
    }

    pub fn text(&self, id: StepId) -> Option<String> {
        self.value(id)?.text().map(str::to_owned)
    }

    pub fn items(&self, id: StepId) -> &[Value] {
        self.value(id).map_or(&[], Value::items)
    }

    pub fn nodes(&self, id: StepId) -> &[Node] {
        if let Some(Outcome::Nodes(nodes)) = self.0.get(id.0) {
            nodes
        } else {
            &[]
        }
    }

    pub fn readings(&self, id: StepId) -> Option<&Readings> {
        if let Outcome::Rows(readings) = self.0.get(id.0)? {
            Some(readings)
        } else {
            None
        }
    }
}
