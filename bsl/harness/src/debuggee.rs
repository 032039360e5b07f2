//! Running a configuration's modules under a watcher, as a debug server needs.

use std::rc::Rc;

use crate::machine::{Machine, evaluate_in};
use crate::stack::Activation;
use crate::syntax::{Module, Place, Statement};
use crate::value::{Stop, Value};
use crate::world::World;

/// Code that stands at a statement.
pub struct Paused<'w>(&'w mut World);

fn describe(stop: Stop) -> String {
    match stop {
        Stop::Raised(text) | Stop::Fault(text) => text,
        Stop::Hangs => "it hangs".to_owned(),
    }
}

/// Directives and lines of the preprocessor are passed over: all code runs in one place.
pub fn compile(text: &str) -> Result<Rc<Module>, String> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(|line| {
        if line.trim_start().starts_with(['&', '#']) {
            ""
        } else {
            line
        }
    });
    Module::parse_unchecked(&Vec::from_iter(lines).join("\n"), Place::Application).map(Rc::new)
}

/// Calls a method with undefined arguments. `common` has the modules that code may call by name.
/// `watch` is called before each statement, and with the text of each error that is raised.
pub fn run(
    module: Rc<Module>,
    method: &str,
    common: Vec<(String, Rc<Module>)>,
    watch: impl Fn(&mut Paused<'_>, Option<&str>) + 'static,
) -> Result<(), String> {
    let count = module
        .routines
        .get(method)
        .map_or(0, |routine| routine.parameters.len());
    let mut world = World {
        common_modules: common.into_iter().collect(),
        watcher: Some(Rc::new(move |world, error| {
            watch(&mut Paused(world), error)
        })),
        ..World::default()
    };
    Machine::new(module)
        .call(&mut world, method, vec![Value::Undefined; count])
        .map(drop)
        .map_err(describe)
}

impl Paused<'_> {
    /// The outermost is first.
    pub fn stack(&self) -> &[Activation] {
        &self.0.stack
    }

    fn at(&self, level: usize) -> Result<Activation, String> {
        self.0
            .stack
            .iter()
            .rev()
            .nth(level)
            .cloned()
            .ok_or("there is no such level".to_owned())
    }

    pub fn locals(&self, level: usize) -> Result<Vec<(String, Value)>, String> {
        Ok(self
            .at(level)?
            .locals
            .borrow()
            .clone()
            .into_iter()
            .collect())
    }

    pub fn evaluate(&mut self, level: usize, text: &str) -> Result<Value, String> {
        let wrapped = compile(&format!("Функция Ф()\nВозврат {text};\nКонецФункции"))?;
        let Some([(_, Statement::Return(Some(expression)))]) =
            wrapped.routines.get("Ф").map(|routine| &routine.body[..])
        else {
            return Err("that is no expression".to_owned());
        };
        evaluate_in(self.at(level)?, self.0, expression).map_err(describe)
    }
}
