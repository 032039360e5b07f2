//! Defining an operation.

use clap::Args;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::call::Call;
use super::command::{Command, CommandCall};
use super::effect::Effect;
use super::schema::SharedArguments;
use super::tool::Tool;
use super::tool_call::ToolCall;
use crate::outcome::{Printable, Sendable};
use crate::state::Group;

/// One thing that onecarta can do.
///
/// Its function gives it its types. The doc comment of the arguments' type is its summary; a second
/// paragraph tells an agent when to use the tool. Those of the fields are the arguments' help.
pub struct Operation {
    pub(crate) command: Option<Command>,
    pub(crate) tool: Option<Tool>,
}

impl Operation {
    /// Both a command and a tool. `name` is the command's, such as `show` or `memory add`.
    pub fn new<A, R>(
        name: &'static str,
        group: Group,
        effect: Effect,
        run: impl Fn(A, &Call) -> Result<R> + Copy + Send + Sync + 'static,
    ) -> Operation
    where
        A: Args + DeserializeOwned + JsonSchema + Send + 'static,
        R: Printable + Sendable,
    {
        let mut command = Command::new(name, effect, move |asked, call| run(asked, call));
        command.refuses_source = group == Group::Index;
        let tool = Tool::new(tool_name(name, group), group, effect, move |asked, call| {
            run(asked, call)
        });
        Operation {
            command: Some(command),
            tool: Some(tool),
        }
    }

    /// For what makes sense only in a running server.
    pub fn tool_only<A, R>(
        name: &str,
        group: Group,
        effect: Effect,
        run: impl Fn(A, &ToolCall) -> Result<R> + Clone + Send + Sync + 'static,
    ) -> Operation
    where
        A: DeserializeOwned + JsonSchema + Send + 'static,
        R: Sendable,
    {
        Operation {
            command: None,
            tool: Some(Tool::new(name.to_owned(), group, effect, run)),
        }
    }

    /// For what makes sense only at a terminal or in a script.
    pub fn command_only<A: Args + 'static, R: Printable>(
        name: &'static str,
        effect: Effect,
        run: impl Fn(A, &CommandCall) -> Result<R> + 'static,
    ) -> Operation {
        Operation {
            command: Some(Command::new(name, effect, run)),
            tool: None,
        }
    }

    /// The summary of commands that share their first word, such as `memory`. It goes before them.
    pub fn heading(name: &'static str, summary: &'static str) -> Operation {
        Operation {
            command: Some(Command::heading(name, summary)),
            tool: None,
        }
    }

    /// Gives the command a function of its own, for flags that the tool lacks.
    pub fn on_command_line<A: Args + 'static, R: Printable>(
        mut self,
        run: impl Fn(A, &CommandCall) -> Result<R> + 'static,
    ) -> Operation {
        if let Some(command) = &mut self.command {
            let refuses_source = command.refuses_source;
            *command = Command::new(command.name, command.effect, run);
            command.refuses_source = refuses_source;
        }
        self
    }

    /// It reads one snapshot. The tool takes `snapshot`, and the command takes `--source`.
    pub fn reads_snapshot(self) -> Operation {
        self.accepts_source()
            .sharing(|shared| shared.snapshot = true)
    }

    /// `--source` is no mistake, so that a script can give it to every command that asks something.
    pub(crate) fn accepts_source(mut self) -> Operation {
        if let Some(command) = &mut self.command {
            command.refuses_source = false;
        }
        self
    }

    /// It may take long. The tool takes `background`, which makes it a task.
    pub fn may_take_long(self) -> Operation {
        self.sharing(|shared| shared.background = true)
    }

    /// The tool takes `session_id`, and is answered even while the session is in another call.
    pub(crate) fn names_session(self) -> Operation {
        self.sharing(|shared| shared.session_id = true)
    }

    /// The tool takes `session_id`, and waits until the session's earlier calls have ended.
    pub(crate) fn waits_in_session(mut self) -> Operation {
        if let Some(tool) = &mut self.tool {
            tool.waits_its_turn = true;
        }
        self.names_session()
    }

    /// The tool takes `validate`, which turns its check against the snapshot off.
    pub(crate) fn validates(self) -> Operation {
        self.sharing(|shared| shared.validate = true)
    }

    /// The tool takes `offset`, though its own result is not a paged one.
    pub(crate) fn takes_offset(self) -> Operation {
        self.sharing(|shared| shared.offset = true)
    }

    /// The tool reads much from 1C, and takes `offset`. Its later pages come from the kept result,
    /// so nothing is run twice.
    pub(crate) fn keeps_pages(mut self) -> Operation {
        if let Some(tool) = &mut self.tool {
            tool.keeps_pages = true;
        }
        self.takes_offset()
    }

    /// For tools that share the type of their arguments, and so cannot take a summary from it.
    pub(crate) fn with_tool_summary(mut self, summary: String) -> Operation {
        if let Some(tool) = &mut self.tool {
            tool.summary = Some(summary);
        }
        self
    }

    fn sharing(mut self, change: fn(&mut SharedArguments)) -> Operation {
        if let Some(tool) = &mut self.tool {
            change(&mut tool.shared);
        }
        self
    }
}

/// `show` becomes `metadata_show`, and `memory add` becomes `memory_add`.
fn tool_name(command: &str, group: Group) -> String {
    let words = command.replace([' ', '-'], "_");
    if group == Group::Index {
        format!("metadata_{words}")
    } else {
        words
    }
}
