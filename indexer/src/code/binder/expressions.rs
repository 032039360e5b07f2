//! Expressions and chains.

use onecarta_syntax::tree::{Arguments, Chain, Constant, Expression, Operator, Start, Step};

use super::state::Binder;
use super::value::{Known, Value};
use crate::code::outcome::Use;

/// What a chain is there for.
#[derive(Clone, Copy)]
pub enum Purpose<'k, 'a> {
    Read,
    /// Its last call is a statement, so no result is needed.
    Statement,
    /// This value is assigned to it.
    Write(&'k Known<'a>),
}

impl<'a> Binder<'a> {
    pub fn expression(&mut self, expression: &'a Expression<'a>) -> Known<'a> {
        match expression {
            Expression::Constant(Constant::Undefined) => return Known::certain(Value::Nothing),
            Expression::Constant(_) => {}
            Expression::Text(text) => return self.string(text),
            Expression::Chain(chain) => return self.chain(chain, Purpose::Read),
            Expression::Unary(operand) => drop(self.expression(operand)),
            Expression::Binary { first, rest } => {
                let later = rest.iter().map(|(_, operand)| operand);
                let operands = std::iter::once(&**first).chain(later);
                if rest.iter().all(|(operator, _)| *operator == Operator::Plus) {
                    return self.concatenation(&operands.collect::<Vec<_>>());
                }
                for operand in operands {
                    self.expression(operand);
                }
            }
        }
        Known::default()
    }

    /// Binds expressions whose values go where they cannot be followed.
    pub fn escaping(&mut self, expressions: impl IntoIterator<Item = &'a Expression<'a>>) {
        for expression in expressions {
            self.expression(expression).value.escape();
        }
    }

    /// Binds the arguments of a method that may assign to them.
    pub fn lend(&mut self, arguments: &'a Arguments<'a>) {
        for argument in arguments.iter().flatten() {
            let known = self.expression(argument);
            known.value.escape();
            let Some(slot) = argument
                .as_name()
                .and_then(|name| self.variables.slot(name.text))
            else {
                continue;
            };
            match known.value {
                Value::Nothing => self.variables.forget(slot),
                Value::Unknown => {}
                _ if known.is_guess => {}
                value => self.variables.set(slot, Known::guessed(value)),
            }
        }
    }

    pub fn chain(&mut self, chain: &'a Chain<'a>, purpose: Purpose<'_, 'a>) -> Known<'a> {
        let purpose_of = |steps_done: usize| {
            if steps_done == chain.steps.len() {
                purpose
            } else {
                Purpose::Read
            }
        };
        let mut known = self.start(&chain.start, purpose_of(0));
        for (done, step) in chain.steps.iter().enumerate() {
            let purpose = purpose_of(done + 1);
            known = match step {
                Step::Member(name) => match purpose {
                    Purpose::Write(value) => {
                        self.write_member(&known, *name, value);
                        return Known::default();
                    }
                    _ => self.member(&known, *name, Use::Read),
                },
                Step::Call(call) => {
                    let is_statement = matches!(purpose, Purpose::Statement);
                    self.call_on(&known, call, is_statement)
                }
                Step::Index(index) => {
                    let mut how = Use::Read;
                    if let Purpose::Write(value) = purpose {
                        value.value.escape();
                        how = Use::Write;
                    }
                    self.index(&known, index, how)
                }
            };
        }
        known
    }

    fn start(&mut self, start: &'a Start<'a>, purpose: Purpose<'_, 'a>) -> Known<'a> {
        match start {
            Start::Name(name) => self.bare_name(*name),
            Start::Call(call) => self.bare_call(call, matches!(purpose, Purpose::Statement)),
            Start::New(call) => self.construct(call),
            Start::NewOfType(arguments) => {
                self.escaping(arguments.iter().flatten());
                Known::default()
            }
            Start::Choice(parts) => {
                let [condition, if_true, if_false] = &**parts;
                self.expression(condition);
                let first = self.expression(if_true);
                first.or(self.expression(if_false))
            }
            Start::Group(inside) => self.expression(inside),
        }
    }
}
