//! The tree of commands that clap parses.

use clap::{ArgMatches, Args, Subcommand};

use crate::operation::{Command, GlobalFlags, Operation};
use crate::state::ServeOptions;

// These two are about the operations themselves, and so cannot be among them.
#[derive(Subcommand)]
pub enum BuiltIn {
    Serve(Box<ServeOptions>),
    /// Print the script that completes these commands in a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

pub fn commands(operations: &[Operation]) -> Vec<&Command> {
    operations
        .iter()
        .filter_map(|operation| operation.command.as_ref())
        .collect()
}

pub fn parser(operations: &[Operation]) -> clap::Command {
    let root = clap::Command::new("onecarta")
        .version(env!("CARGO_PKG_VERSION"))
        .about("A map of a 1C:Enterprise configuration, from its Configurator or EDT sources")
        .after_help("Exit status: 0 done; 1 nothing found, or findings; 2 could not run.")
        .subcommand_required(true)
        .arg_required_else_help(true);
    let root = with_subcommands(GlobalFlags::augment_args(root), "", &commands(operations));
    BuiltIn::augment_subcommands(root)
}

/// Adds the commands whose names are `start` and one more word.
fn with_subcommands(mut parent: clap::Command, start: &str, all: &[&Command]) -> clap::Command {
    for command in all {
        if command
            .name
            .strip_prefix(start)
            .is_some_and(|rest| !rest.contains(' '))
        {
            let own_start = format!("{} ", command.name);
            parent = parent.subcommand(with_subcommands(command.declaration(), &own_start, all));
        }
    }
    parent
}

/// The command that was typed, with its arguments. `None` for a built-in one.
pub fn chosen<'a>(
    operations: &'a [Operation],
    mut matches: &'a ArgMatches,
) -> Option<(&'a Command, &'a ArgMatches)> {
    let all = commands(operations);
    let mut words = Vec::new();
    let mut chosen = None;
    while let Some((word, inner)) = matches.subcommand() {
        words.push(word);
        let name = words.join(" ");
        // A command may parse further words by itself.
        let Some(command) = all.iter().find(|command| command.name == name) else {
            break;
        };
        chosen = Some((*command, inner));
        matches = inner;
    }
    chosen
}
