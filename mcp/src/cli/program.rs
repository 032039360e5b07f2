//! One run of the program, from its arguments to its exit status.

use std::process::ExitCode;

use clap::{ArgMatches, FromArgMatches};
use onecarta_editor::{finish_interrupted, finish_interrupted_in};
use onecarta_indexer::Silent;
use onecarta_indexer::read::SourcePaths;
use onecarta_query::{Code, Failure, Result};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::parser::{BuiltIn, chosen, parser};
use crate::console::{Output, Status};
use crate::operation::{CommandCall, GlobalFlags, Operation};
use crate::server::serve;

/// Offers `operations` as the commands of this process, and as the tools of its `serve`.
pub fn run(operations: Vec<Operation>) -> ExitCode {
    let wants_json = || std::env::args_os().any(|argument| argument == "--json");
    let status = match parser(&operations).try_get_matches() {
        Ok(matches) => {
            let output = Output {
                json: matches.get_flag("json"),
            };
            run_command(operations, &matches).unwrap_or_else(|failure| output.failure(&failure))
        }
        Err(error) if error.use_stderr() && wants_json() => {
            Output { json: true }.failure(&wrong_usage(error))
        }
        Err(error) => error.exit(),
    };
    ExitCode::from(status as u8)
}

fn run_command(operations: Vec<Operation>, matches: &ArgMatches) -> Result<Status> {
    let flags = GlobalFlags::from_arg_matches(matches).map_err(wrong_usage)?;
    if flags.verbose {
        trace_to_stderr();
    }
    let call = CommandCall::new(flags)?;
    finish_interrupted_edits(&call)?;
    if let Some((command, arguments)) = chosen(&operations, matches) {
        tracing::debug!(command = command.name, store = %call.store().folder().display(), "running");
        return command.run(arguments, &call);
    }
    match BuiltIn::from_arg_matches(matches).map_err(wrong_usage)? {
        BuiltIn::Serve(options) => serve(operations, &options, &call),
        BuiltIn::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut parser(&operations), "onecarta", &mut script);
            Ok(call.output.document(&String::from_utf8_lossy(&script)))
        }
    }
}

/// No command may see sources that a killed editor has left half written.
fn finish_interrupted_edits(call: &CommandCall) -> Result<()> {
    let mut remarks = Vec::from_iter(finish_interrupted(call.store(), &Silent)?);
    for source in &call.sources {
        remarks.extend(finish_interrupted_in(&SourcePaths::of(source), &Silent)?);
    }
    for remark in remarks {
        call.remark(&format!("Note: {remark}."));
    }
    Ok(())
}

fn wrong_usage(error: clap::Error) -> Failure {
    let message = error.render().to_string();
    Failure::new(
        Code::InvalidArgument,
        message.trim_start_matches("error: ").trim_end(),
    )
}

/// Only onecarta's own events are shown, since those of its libraries may hold a password.
fn trace_to_stderr() {
    let own_events = Targets::new().with_target("onecarta", Level::DEBUG);
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    tracing_subscriber::registry()
        .with(lines)
        .with(own_events)
        .init();
}
