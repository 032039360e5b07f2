//! `debug`.

use std::io::BufReader;

use clap::Args;
use onecarta_debugger::Sources;
use onecarta_debugger::dap::{Host, serve};
use onecarta_deploy::Workplace;
use onecarta_deploy::bases::Bases;
use onecarta_platform::secret::Login;
use onecarta_platform::{Access, Observer};
use onecarta_query::Result;

use crate::operation::{CommandCall, Effect, Operation, Status};

pub fn operation() -> Operation {
    Operation::command_only("debug", Effect::ChangesBase, run)
}

/// Speak the Debug Adapter Protocol on stdio, for an editor; it is experimental
#[derive(Args)]
struct Debug {
    /// Refuse expressions, conditions and log points, since they may change the base
    #[arg(long)]
    read_only: bool,
}

struct Project<'a> {
    call: &'a CommandCall,
    workplace: Workplace<'a>,
    is_read_only: bool,
}

impl Host for Project<'_> {
    fn observer(&self) -> &dyn Observer {
        self.workplace.observer
    }

    fn sources(&self) -> Result<Sources> {
        self.call.sources_to_debug()
    }

    fn base(&self, name: Option<&str>) -> Result<Access> {
        let store = self.call.store();
        let base = match name {
            Some(name) => Bases::look_up(store, name)?,
            None => Some(Bases::of(store)?.choose_one(None, &self.call.sources_to_edit()?.0.main)?),
        };
        let (address, user) = base.map_or(
            (name.unwrap_or_default().to_owned(), String::new()),
            |base| (base.connection, base.user),
        );
        Access::find(
            &address,
            Login {
                user,
                ..Login::default()
            },
            self.workplace.credentials,
            self.workplace.may_touch,
        )
    }

    fn is_read_only(&self) -> bool {
        self.is_read_only
    }
}

fn run(asked: Debug, call: &CommandCall) -> Result<Status> {
    call.with_platform(|workplace| {
        let project = Project {
            call,
            workplace,
            is_read_only: asked.read_only,
        };
        serve(
            BufReader::new(std::io::stdin()),
            &mut std::io::stdout(),
            &project,
        )
    })?;
    Ok(Status::Done)
}
