//! `setup`: the text that registers the server with an MCP client. Nothing is written.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use onecarta_indexer::display_path;
use onecarta_query::{Code, Failure, Result};
use serde::Serialize;
use serde_json::json;

use crate::operation::{CommandCall, Effect, Operation, Page, Render, Status, Whole};
use crate::state::check_source_flags;

pub fn operation() -> Operation {
    Operation::command_only("setup", Effect::Reads, setup)
}

/// Print how to register the server with an MCP client
#[derive(Args)]
struct Setup {
    client: Client,

    /// An extension of the one --source; may be repeated
    #[arg(long = "extension", value_name = "PATH")]
    extensions: Vec<PathBuf>,

    /// Have the server index the base's modules too; this is the default with --source
    #[arg(long)]
    code: bool,

    /// Leave the base's modules out, for a smaller and faster first build
    #[arg(long, conflicts_with = "code")]
    no_code: bool,
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Client {
    #[value(alias = "claude")]
    ClaudeCode,
    ClaudeDesktop,
    Cursor,
    Codex,
    #[value(alias = "vs-code")]
    Vscode,
    Openclaw,
}

#[derive(Serialize)]
struct Registration {
    client: Client,
    /// Where `config` goes.
    file: &'static str,
    config: String,
    command: String,
    args: Vec<String>,
}

impl Render for Registration {
    fn render(&self, page: &mut Page) {
        page.lines(&self.config);
    }
}

fn setup(asked: Setup, call: &CommandCall) -> Result<Status> {
    check_source_flags(&call.sources, &asked.extensions, asked.code)?;
    let command = match std::env::current_exe() {
        Ok(path) => display_path(&path),
        Err(_) => "onecarta".to_owned(),
    };
    let registration = register(asked.client, command, serve_arguments(&asked, call)?);
    call.remark(&format!(
        "Merge this into {}, then restart the client:",
        registration.file
    ));
    let status = call.print(&Whole(registration));
    let names_nothing = call.sources.is_empty() && call.snapshot.is_none();
    if names_nothing && call.store().catalog()?.snapshots.is_empty() {
        call.remark(
            "The store has no snapshot yet; add --source PATH to have the server build and watch \
             one.",
        );
    }
    Ok(status)
}

/// Every path is absolute, since a client starts the server in a folder of its own choice.
fn serve_arguments(asked: &Setup, call: &CommandCall) -> Result<Vec<String>> {
    let store = call.store();
    let mut arguments = vec![
        "serve".to_owned(),
        "--store".to_owned(),
        absolute(store.folder())?,
    ];
    for source in &call.sources {
        arguments.extend(["--source".to_owned(), existing(source)?]);
    }
    for extension in &asked.extensions {
        arguments.extend(["--extension".to_owned(), existing(extension)?]);
    }
    if !call.sources.is_empty() && !asked.no_code {
        arguments.push("--code".to_owned());
    }
    if let Some(name) = &call.snapshot {
        let is_pack = Path::new(name).is_file();
        if !is_pack && call.sources.is_empty() {
            store.catalog()?.find(Some(name), store.folder())?;
        }
        let snapshot = if is_pack {
            existing(Path::new(name))?
        } else {
            name.clone()
        };
        arguments.extend(["--snapshot".to_owned(), snapshot]);
    }
    arguments.push("--brief".to_owned());
    arguments.extend(["--memory".to_owned(), absolute(call.notebook().folder())?]);
    Ok(arguments)
}

fn existing(path: &Path) -> Result<String> {
    let real = path
        .canonicalize()
        .map_err(|error| cannot_open(path, &error))?;
    Ok(display_path(&real))
}

fn absolute(path: &Path) -> Result<String> {
    let whole = std::path::absolute(path).map_err(|error| cannot_open(path, &error))?;
    Ok(display_path(&whole))
}

fn cannot_open(path: &Path, error: &std::io::Error) -> Failure {
    Failure::new(
        Code::InvalidSource,
        format!("cannot open {}: {error}; check the path", path.display()),
    )
}

fn register(client: Client, command: String, args: Vec<String>) -> Registration {
    let server = json!({"command": command, "args": args});
    let usual = format!("{:#}", json!({"mcpServers": {"onecarta": server}}));
    let (file, config) = match client {
        Client::ClaudeCode => (".mcp.json in the project's root", usual),
        Client::ClaudeDesktop => (
            "claude_desktop_config.json (Settings > Developer > Edit Config)",
            usual,
        ),
        Client::Cursor => (
            ".cursor/mcp.json in the project, or ~/.cursor/mcp.json",
            usual,
        ),
        // A JSON string or list of strings is a TOML one too.
        Client::Codex => (
            "~/.codex/config.toml",
            format!(
                "[mcp_servers.onecarta]\ncommand = {}\nargs = {}",
                server["command"], server["args"]
            ),
        ),
        Client::Vscode => (
            ".vscode/mcp.json in the project",
            format!(
                "{:#}",
                json!({"servers": {"onecarta": {"type": "stdio", "command": command, "args": args}}})
            ),
        ),
        Client::Openclaw => (
            "~/.openclaw/openclaw.json",
            format!("{:#}", json!({"mcp": {"servers": {"onecarta": server}}})),
        ),
    };
    Registration {
        client,
        file,
        config,
        command,
        args,
    }
}
