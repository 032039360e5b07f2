//! Statements, and how values flow through branches and loops.

use onecarta_syntax::tree::{Branch, Chain, Expression, Name, Operator, Start, Statement};

use super::expressions::Purpose;
use super::state::Binder;
use super::value::{Known, Value};
use super::variables::Changes;
use crate::model::name::is_either;

/// Whether the statement after a block is reached from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    GoesOn,
    Leaves,
}

impl<'a> Binder<'a> {
    pub fn block(&mut self, statements: &'a [Statement<'a>]) -> Flow {
        self.block_count += 1;
        self.open_blocks.push(self.block_count);
        let mut flow = Flow::GoesOn;
        for statement in statements {
            if self.statement(statement) == Flow::Leaves {
                flow = Flow::Leaves;
            }
        }
        self.open_blocks.pop();
        flow
    }

    fn statement(&mut self, statement: &'a Statement<'a>) -> Flow {
        match statement {
            Statement::Declare(names) => {
                for name in names {
                    self.variables
                        .declare(name.text, Known::certain(Value::Nothing));
                }
            }
            Statement::Assign { target, value } => self.assign(target, value),
            Statement::Call(chain) => drop(self.chain(chain, Purpose::Statement)),
            Statement::If {
                branches,
                otherwise,
            } => return self.conditional(branches, otherwise),
            Statement::While(Branch { condition, body }) => {
                self.forget_assigned_in(body);
                self.expression(condition);
                self.repeat(None, body);
            }
            Statement::For {
                variable,
                from,
                to,
                body,
            } => {
                self.expression(from);
                self.expression(to);
                self.forget_assigned_in(body);
                self.repeat(Some((*variable, Known::default())), body);
            }
            Statement::ForEach {
                variable,
                collection,
                body,
            } => {
                let collection = self.expression(collection);
                let item = collection.then(self.item_of(&collection.value));
                self.forget_assigned_in(body);
                self.repeat(Some((*variable, item)), body);
            }
            Statement::Try { body, handler } => self.attempt(body, handler),
            Statement::Return(value) => {
                self.escaping(value.iter());
                return Flow::Leaves;
            }
            Statement::Raise(arguments) => {
                self.escaping(arguments.iter());
                return Flow::Leaves;
            }
            Statement::Break | Statement::Continue | Statement::Goto(_) => {}
            Statement::Label(_) => self.variables.forget_all(),
            Statement::Execute(text) => {
                self.expression(text);
                self.variables.forget_all();
            }
            Statement::Await(promise) => self.escaping([promise]),
            Statement::Handler { event, handler } => self.event_handler(event, handler),
        }
        Flow::GoesOn
    }

    fn assign(&mut self, target: &'a Chain<'a>, value: &'a Expression<'a>) {
        let Some(name) = target.as_name() else {
            let known = self.expression(value);
            self.chain(target, Purpose::Write(&known));
            return;
        };
        // The variable is declared before its value is computed.
        let slot = self.slot_to_assign(name);
        let mut known = self.expression(value);
        let Some(slot) = slot else {
            return known.value.escape();
        };
        if name.contexts != self.written_in {
            // `#Если` may leave this line out. One that is never compiled is a hint for editors.
            known = self.variables.get(slot).clone().or(known);
            known.is_guess = true;
        }
        self.variables.set(slot, known);
    }

    fn conditional(&mut self, branches: &'a [Branch<'a>], otherwise: &'a [Statement<'a>]) -> Flow {
        let mut outcomes = Vec::new();
        for Branch { condition, body } in branches {
            self.expression(condition);
            let fork = self.variables.fork();
            self.narrow(condition);
            let flow = self.block(body);
            let changes = self.variables.rewind(fork);
            if flow == Flow::GoesOn {
                outcomes.push(changes);
            }
        }
        let fork = self.variables.fork();
        let flow = self.block(otherwise);
        let changes = self.variables.rewind(fork);
        if flow == Flow::GoesOn {
            outcomes.push(changes);
        }
        let flow = if outcomes.is_empty() {
            Flow::Leaves
        } else {
            Flow::GoesOn
        };
        self.variables.join(outcomes);
        flow
    }

    /// Under `ТипЗнч(X) = Тип("…")`, the variable has that type.
    fn narrow(&mut self, condition: &'a Expression<'a>) {
        let Expression::Binary { first, rest } = condition else {
            return;
        };
        match &rest[..] {
            [(Operator::And, _), ..] => {
                self.narrow(first);
                for (_, operand) in rest {
                    self.narrow(operand);
                }
            }
            [(Operator::Equal, second)] => {
                let variable = argument_of(first, "ТипЗнч", "TypeOf").and_then(Expression::as_name);
                let type_name =
                    argument_of(second, "Тип", "Type").and_then(Expression::as_quoted_name);
                if let (Some(variable), Some(type_name)) = (variable, type_name)
                    && let Some(slot) = self.variables.slot(variable.text)
                {
                    let value = self.value_of_type(type_name.text);
                    self.variables.set(slot, Known::certain(value));
                }
            }
            _ => {}
        }
    }

    fn repeat(&mut self, variable: Option<(Name<'a>, Known<'a>)>, body: &'a [Statement<'a>]) {
        let fork = self.variables.fork();
        if let Some((name, item)) = variable
            && let Some(slot) = self.slot_to_assign(name)
        {
            self.variables.set(slot, item);
        }
        self.block(body);
        // The loop may be left at any point, so what it changes is not known after it.
        let changes = self.variables.rewind(fork);
        self.variables.forget_changed(&changes);
    }

    fn attempt(&mut self, body: &'a [Statement<'a>], handler: &'a [Statement<'a>]) {
        let fork = self.variables.fork();
        self.open_attempts += 1;
        let body_flow = self.block(body);
        self.open_attempts -= 1;
        let after_body = self.variables.rewind(fork);
        self.variables.blur(&after_body);
        let handler_flow = self.block(handler);
        let after_handler = self.variables.rewind(fork);
        let mut outcomes: Vec<Changes<'a>> = Vec::new();
        for (flow, changes) in [(body_flow, after_body), (handler_flow, after_handler)] {
            if flow == Flow::GoesOn {
                outcomes.push(changes);
            }
        }
        self.variables.join(outcomes);
    }

    /// At the top of a loop, a variable may hold what any line of the loop gave it.
    fn forget_assigned_in(&mut self, statements: &'a [Statement<'a>]) {
        for statement in statements {
            let assigned = match statement {
                Statement::Assign { target, .. } => target.as_name(),
                Statement::For { variable, .. } | Statement::ForEach { variable, .. } => {
                    Some(*variable)
                }
                _ => None,
            };
            if let Some(slot) = assigned.and_then(|name| self.variables.slot(name.text)) {
                self.variables.forget(slot);
            }
            for inner in statement.blocks() {
                self.forget_assigned_in(inner);
            }
        }
    }
}

/// The only argument of a call of this global function.
fn argument_of<'a>(
    expression: &'a Expression<'a>,
    russian: &str,
    english: &str,
) -> Option<&'a Expression<'a>> {
    let Expression::Chain(Chain {
        start: Start::Call(call),
        steps,
    }) = expression
    else {
        return None;
    };
    match &call.arguments[..] {
        [Some(argument)] if steps.is_empty() && is_either(call.name.text, russian, english) => {
            Some(argument)
        }
        _ => None,
    }
}
