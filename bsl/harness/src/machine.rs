//! The evaluator.

use std::cell::RefCell;
use std::rc::Rc;

use crate::collections::{index, items, presentation};
use crate::library;
use crate::stack::{Activation, Variables};
use crate::syntax::{Block, Expression, Module, Place, Statement};
use crate::value::{Done, Stop, Value, fault};
use crate::world::World;

/// A module with its variables.
pub struct Machine {
    pub module: Rc<Module>,
    variables: Variables,
}

enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

struct Frame<'m> {
    machine: &'m mut Machine,
    world: &'m mut World,
    locals: Variables,
}

/// With the variables of a method that is running.
pub fn evaluate_in(activation: Activation, world: &mut World, expression: &Expression) -> Done {
    let Activation {
        module,
        variables,
        locals,
        ..
    } = activation;
    Frame {
        machine: &mut Machine { module, variables },
        world,
        locals,
    }
    .evaluate(expression)
}

/// Runs the function `Проба` of a module, with no client and no connection. For the harness's own
/// tests.
pub fn run_function(text: &str) -> Result<String, String> {
    let module = Rc::new(Module::parse(text, Place::Application)?);
    match Machine::new(module).call(&mut World::default(), "Проба", Vec::new()) {
        Ok(value) => Ok(presentation(&value)),
        Err(stop) => Err(format!("{stop:?}")),
    }
}

impl Machine {
    pub fn new(module: Rc<Module>) -> Machine {
        let variables = module
            .variables
            .iter()
            .map(|name| (name.clone(), Value::Undefined));
        Machine {
            variables: Rc::new(RefCell::new(variables.collect())),
            module,
        }
    }

    pub fn call(&mut self, world: &mut World, name: &str, arguments: Vec<Value>) -> Done {
        let module = self.module.clone();
        let Some(routine) = module
            .routines
            .get(name)
            .filter(|routine| routine.parameters.len() == arguments.len())
        else {
            return fault(format!(
                "there is no method {name} of {} parameters",
                arguments.len()
            ));
        };
        let locals: Variables = Rc::new(RefCell::new(
            routine.parameters.iter().cloned().zip(arguments).collect(),
        ));
        world.stack.push(Activation {
            module: module.clone(),
            method: name.to_owned(),
            line: 0,
            variables: self.variables.clone(),
            locals: locals.clone(),
        });
        let mut frame = Frame {
            machine: self,
            world,
            locals,
        };
        let flow = frame.run(&routine.body);
        if flow.is_ok() {
            frame.reach(routine.end_line, None);
        }
        world.stack.pop();
        Ok(if let Flow::Return(value) = flow? {
            value
        } else {
            Value::Undefined
        })
    }
}

impl Frame<'_> {
    /// The watcher is not called for the code that it runs itself.
    fn reach(&mut self, line: usize, error: Option<&str>) {
        if let Some(watcher) = self.world.watcher.take() {
            self.world
                .stack
                .last_mut()
                .into_iter()
                .for_each(|activation| activation.line = line);
            watcher(self.world, error);
            self.world.watcher = Some(watcher);
            self.world.is_error_watched = error.is_some();
        }
    }

    fn run(&mut self, block: &Block) -> Done<Flow> {
        for (line, statement) in block {
            self.reach(*line, None);
            match self.execute(statement) {
                Ok(Flow::Next) => {}
                Err(Stop::Fault(text)) if !text.starts_with("line ") => {
                    return fault(format!("line {line}: {text}"));
                }
                Err(Stop::Raised(text)) if !self.world.is_error_watched => {
                    self.reach(*line, Some(&text));
                    return Err(Stop::Raised(text));
                }
                other => return other,
            }
        }
        Ok(Flow::Next)
    }

    fn execute(&mut self, statement: &Statement) -> Done<Flow> {
        match statement {
            Statement::Assign(target, value) => {
                let value = self.evaluate(value)?;
                self.assign(target, value)?;
            }
            Statement::Call(call) => drop(self.evaluate(call)?),
            Statement::Return(value) => {
                return Ok(Flow::Return(
                    value
                        .as_ref()
                        .map_or(Ok(Value::Undefined), |value| self.evaluate(value))?,
                ));
            }
            Statement::Raise(text) => {
                return Err(Stop::Raised(self.evaluate(text)?.text()?.to_owned()));
            }
            Statement::Break => return Ok(Flow::Break),
            Statement::Continue => return Ok(Flow::Continue),
            Statement::If(branches) => {
                for (condition, block) in branches {
                    if self.evaluate(condition)?.condition()? {
                        return self.run(block);
                    }
                }
            }
            Statement::While(condition, block) => {
                return self.repeat(block, |frame| frame.evaluate(condition)?.condition());
            }
            Statement::ForEach(name, collection, block) => {
                let mut items = items(&self.evaluate(collection)?)?.into_iter();
                return self.repeat(block, |frame| {
                    Ok(items
                        .next()
                        .map(|item| frame.locals.borrow_mut().insert(name.clone(), item))
                        .is_some())
                });
            }
            Statement::Try(tried, handler) => {
                let text = match self.run(tried) {
                    Err(Stop::Raised(text)) => text,
                    other => return other,
                };
                let outer = self.world.error.replace(text);
                let flow = self.run(handler);
                self.world.error = outer;
                return flow;
            }
        }
        Ok(Flow::Next)
    }

    fn repeat(
        &mut self,
        block: &Block,
        mut goes_on: impl FnMut(&mut Self) -> Done<bool>,
    ) -> Done<Flow> {
        while goes_on(self)? {
            match self.run(block)? {
                Flow::Break => break,
                flow @ Flow::Return(_) => return Ok(flow),
                Flow::Next | Flow::Continue => {}
            }
        }
        Ok(Flow::Next)
    }

    fn assign(&mut self, target: &Expression, value: Value) -> Done<()> {
        match target {
            Expression::Name(name)
                if self.machine.variables.borrow().contains_key(name)
                    && !self.locals.borrow().contains_key(name) =>
            {
                self.machine
                    .variables
                    .borrow_mut()
                    .insert(name.clone(), value);
            }
            Expression::Name(name) => drop(self.locals.borrow_mut().insert(name.clone(), value)),
            Expression::Member(on, name) => library::set_member(&self.evaluate(on)?, name, value)?,
            Expression::Index(pair) => match (self.evaluate(&pair[0])?, self.evaluate(&pair[1])?) {
                (Value::Object(array), index) if array.of == "Массив" => {
                    let position = array.position(&index)?;
                    array.entries.borrow_mut()[position].1 = value;
                }
                (other, _) => {
                    return fault(format!("an item of {} is assigned to", other.type_name()));
                }
            },
            _ => return fault("this cannot be assigned to".to_owned()),
        }
        Ok(())
    }

    fn list(&mut self, expressions: &[Expression]) -> Done<Vec<Value>> {
        expressions
            .iter()
            .map(|expression| self.evaluate(expression))
            .collect()
    }

    fn evaluate(&mut self, expression: &Expression) -> Done {
        Ok(match expression {
            Expression::Undefined => Value::Undefined,
            Expression::Null => Value::Null,
            Expression::Flag(flag) => Value::Flag(*flag),
            Expression::Number(number) => Value::Number(*number),
            Expression::Text(text) => Value::Text(text.clone()),
            Expression::Name(name) => {
                let own = [&self.locals, &self.machine.variables]
                    .iter()
                    .find_map(|all| all.borrow().get(name).cloned());
                let module = self
                    .world
                    .common_modules
                    .contains_key(name)
                    .then(|| Value::Module(name.clone()));
                own.or(module).unwrap_or_else(|| self.world.global(name))
            }
            Expression::Call(name, arguments) => {
                let arguments = self.list(arguments)?;
                if self.machine.module.routines.contains_key(name) {
                    self.machine.call(self.world, name, arguments)?
                } else {
                    self.world
                        .call(self.machine.module.place, name, &arguments)?
                }
            }
            Expression::New(name, arguments) => {
                let arguments = self.list(arguments)?;
                library::construct(self.world, name, &arguments)?
            }
            Expression::Member(on, name) => {
                let on = self.evaluate(on)?;
                self.world.member(&on, name)?
            }
            Expression::Method(on, name, arguments) => {
                let on = self.evaluate(on)?;
                let values = self.list(arguments)?;
                if let Value::Module(module) = &on
                    && let Some(module) = self.world.common_modules.get(module).cloned()
                {
                    return Machine::new(module).call(self.world, name, values);
                }
                if let (Value::Module(module), Some(server)) = (&on, &self.world.server) {
                    return Machine::new(server.exporting(module, name)?)
                        .call(self.world, name, values);
                }
                match (self.world.method(&on, name, &values)?, arguments.first()) {
                    // It gives its result through its first argument.
                    (html, Some(first)) if name == "ПолучитьHTMLДокумента" => {
                        self.assign(first, html).map(|()| Value::Undefined)?
                    }
                    (result, _) => result,
                }
            }
            Expression::Index(pair) => index(&self.evaluate(&pair[0])?, &self.evaluate(&pair[1])?)?,
            Expression::Ternary(three) => {
                let holds = self.evaluate(&three[0])?.condition()?;
                self.evaluate(&three[if holds { 1 } else { 2 }])?
            }
            Expression::Binary(operator, pair) => self.binary(operator, pair)?,
        })
    }

    fn binary(&mut self, operator: &str, [left, right]: &[Expression; 2]) -> Done {
        let left = self.evaluate(left)?;
        if let "И" | "Или" = operator {
            let is_decided = left.condition()? == (operator == "Или");
            return if is_decided {
                Ok(left)
            } else {
                self.evaluate(right)?.condition().map(Value::Flag)
            };
        }
        Ok(match (left, operator, self.evaluate(right)?) {
            (left, "=", right) => Value::Flag(left == right),
            (left, "<>", right) => Value::Flag(left != right),
            (Value::Text(left), "+", Value::Text(right)) => Value::Text(left + &right),
            (Value::Number(left), "+", Value::Number(right)) => {
                Value::Number(left.saturating_add(right))
            }
            (Value::Number(left), "-", Value::Number(right)) => {
                Value::Number(left.saturating_sub(right))
            }
            (Value::Number(left), "*", Value::Number(right)) => {
                Value::Number(left.saturating_mul(right))
            }
            (Value::Number(_), "/", Value::Number(0)) => {
                return Err(Stop::Raised("Деление на 0".to_owned()));
            }
            (Value::Number(left), "/", Value::Number(right))
                if left.checked_rem(right) == Some(0) =>
            {
                Value::Number(left / right)
            }
            (Value::Date(left), "+", Value::Number(right)) => Value::Date(left + right),
            (Value::Date(left), "-", Value::Number(right)) => Value::Date(left - right),
            (Value::Number(left), "<", Value::Number(right)) => Value::Flag(left < right),
            (Value::Number(left), "<=", Value::Number(right)) => Value::Flag(left <= right),
            (Value::Number(left), ">", Value::Number(right)) => Value::Flag(left > right),
            (Value::Number(left), ">=", Value::Number(right)) => Value::Flag(left >= right),
            (left, _, right) => {
                return fault(format!(
                    "{} {operator} {} is not evaluated",
                    left.type_name(),
                    right.type_name()
                ));
            }
        })
    }
}
