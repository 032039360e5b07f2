//! The `onecarta` command.

mod arguments;
mod commands;
mod credentials;
mod doctor;
mod index;
mod infobase;
mod interrupt;
mod ledger;
mod live;
mod lookups;
mod memory;
mod output;
mod progress;
mod render;
mod reports;
mod scenarios;
mod server;
mod setup;
mod snapshots;

use std::process::ExitCode;

use clap::Parser;
use onecarta_query::{Code, Failure};

use crate::arguments::Arguments;
use crate::output::Output;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let status = match Arguments::try_parse() {
        Ok(arguments) => {
            let output = Output { json: arguments.json };
            commands::run(&arguments, output).unwrap_or_else(|failure| output.failure(&failure))
        }
        Err(error) if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") => {
            let message = error.render().to_string();
            Output { json: true }.failure(&Failure::new(Code::InvalidArgument, message.trim_start_matches("error: ").trim_end()))
        }
        Err(error) => error.exit(),
    };
    ExitCode::from(status as u8)
}
