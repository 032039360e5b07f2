//! The settings that every start and dump goes by.

use std::fs::File;
use std::path::PathBuf;

use onecarta_platform::install::Install;
use onecarta_platform::{Machine, Observer, Runner, TimeLimit};
use onecarta_query::Result;

use crate::session::Caller;

#[derive(Clone)]
pub struct Launcher {
    /// Holds the kept infobases, and a folder for each session.
    pub home: PathBuf,
    /// With one, clients outlive this process, and a later one of the same scope takes them over.
    pub scope: Option<String>,
    /// The rest of the machine's settings.
    machine: Machine,
    pub(super) manager_limit: TimeLimit,
    pub(super) client_limit: TimeLimit,
    pub(super) dump_limit: TimeLimit,
}

impl Launcher {
    pub fn from_environment(scope: Option<String>) -> Result<Launcher> {
        let machine = Machine::from_environment(scope)?;
        let step = machine.step_limit.variable;
        let manager_fallbacks = ["START_SESSION_BRIDGE_CONNECT_TIMEOUT", step];
        let client_fallbacks = ["START_SESSION_TEST_CLIENT_READY_TIMEOUT", step];
        Ok(Launcher {
            home: machine.home.clone(),
            scope: machine.scope.clone(),
            machine,
            manager_limit: TimeLimit::from_environment(
                "BRIDGE_CONNECT_TIMEOUT",
                &manager_fallbacks,
                99,
            )?,
            client_limit: TimeLimit::from_environment(
                "TEST_CLIENT_READY_TIMEOUT",
                &client_fallbacks,
                150,
            )?,
            dump_limit: TimeLimit::from_environment("DUMP_TIMEOUT", &[], 3600)?,
        })
    }

    /// Fails unless the data folder can be written.
    pub fn check_home(&self) -> Result<()> {
        self.machine().check_home()
    }

    /// Only one server at a time may have a scope, for as long as it keeps the file.
    pub fn claim_scope(&self) -> Result<Option<File>> {
        self.machine().claim_scope()
    }

    pub(super) fn machine(&self) -> Machine {
        let mut machine = self.machine.clone();
        machine.home = self.home.clone();
        machine.scope = self.scope.clone();
        machine
    }

    pub(super) fn runner<'a>(
        &self,
        install: Install,
        caller: &'a &dyn Caller,
    ) -> Result<Runner<'a>> {
        Runner::new(self.machine(), install, caller)
    }
}

impl Observer for &dyn Caller {
    fn is_cancelled(&self) -> bool {
        Caller::is_cancelled(*self)
    }

    fn waiting(&self, what: &str) {
        Caller::waiting(*self, what);
    }
}
