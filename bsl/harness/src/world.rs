//! All that a running module can reach outside itself.

use std::collections::BTreeMap;
use std::rc::Rc;

use onecarta_driver::rehearsal::Refusal;
use onecarta_driver::seam::{self, Method, Property};

use crate::server::Server;
use crate::stack::Activation;
use crate::syntax::{Module, Place};
use crate::value::Value;

/// The client, as the manager's testing objects reach it.
pub trait Tested: Send {
    /// Where the next connection goes.
    fn aim(&mut self, _port: u16) {}
    fn call(
        &mut self,
        on: &seam::Value,
        method: Method,
        args: &[seam::Value],
    ) -> Result<seam::Value, Refusal>;
    fn property(&mut self, on: &seam::Value, property: Property) -> Result<seam::Value, Refusal>;
}

/// What the code has asked for, to be done once it has returned.
pub enum Deferred {
    Idle(Place, String),
    OpenForm(String),
    /// With the handlers.
    Connect(String, Value),
    Send(String),
    Tell(String),
}

pub type Watcher = Rc<dyn Fn(&mut World, Option<&str>)>;

#[derive(Default)]
pub struct World {
    pub launch_parameter: String,
    pub client: Option<Box<dyn Tested>>,
    pub deferred: Vec<Deferred>,
    /// Inside `Исключение`.
    pub error: Option<String>,
    /// The testing methods that have been called.
    pub called: Vec<seam::Method>,
    /// For code on the server.
    pub server: Option<Server>,
    /// For a configuration's code, by name.
    pub common_modules: BTreeMap<String, Rc<Module>>,
    /// The outermost is first.
    pub stack: Vec<Activation>,
    /// It is called before each statement, and with the text of each error that is raised.
    pub watcher: Option<Watcher>,
    /// The error that is on its way out has been shown to it.
    pub is_error_watched: bool,
}
