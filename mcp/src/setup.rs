//! `setup`: the text that registers the server with an MCP client. Nothing is written.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use onecarta_indexer::display_path;
use onecarta_indexer::store::Store;
use onecarta_query::memory::Notebook;
use onecarta_query::{Code, Failure, Result};
use serde::Serialize;
use serde_json::json;

use crate::output::{Output, Status};
use crate::render::{Page, Render};

/// Print how to register the server with an MCP client
#[derive(Args)]
pub struct Setup {
    client: Client,

    /// An extension of the one --source; may be repeated
    #[arg(long = "extension", value_name = "PATH")]
    extensions: Vec<PathBuf>,

    /// Have the server outline the base's modules too
    #[arg(long)]
    code: bool,
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Client {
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
        self.config.lines().for_each(|line| page.line(line));
    }
}

/// Every path is absolute, since a client starts the server in a folder of its own choice.
pub fn run(
    asked: &Setup,
    (store, notebook): (&Store, &Notebook),
    sources: &[PathBuf],
    snapshot: Option<&str>,
    output: Output,
) -> Result<Status> {
    crate::server::check_source_flags(sources, &asked.extensions, asked.code)?;
    let wrong = |path: &Path, error| {
        Failure::new(Code::InvalidSource, format!("cannot open {}: {error}; check the path", path.display()))
    };
    let existing = |path: &Path| path.canonicalize().map(|path| display_path(&path)).map_err(|error| wrong(path, error));
    let command = std::env::current_exe().map_or("onecarta".to_owned(), |path| display_path(&path));
    let folder = std::path::absolute(store.folder()).map_err(|error| wrong(store.folder(), error))?;
    let mut args = vec!["serve".to_owned(), "--store".to_owned(), display_path(&folder)];
    for source in sources {
        args.extend(["--source".to_owned(), existing(source)?]);
    }
    for extension in &asked.extensions {
        args.extend(["--extension".to_owned(), existing(extension)?]);
    }
    args.extend(asked.code.then(|| "--code".to_owned()));
    if let Some(name) = snapshot {
        if sources.is_empty() && !Path::new(name).is_file() {
            store.catalog()?.find(snapshot, store.folder())?;
        }
        args.extend([
            "--snapshot".to_owned(),
            if Path::new(name).is_file() { existing(Path::new(name))? } else { name.to_owned() },
        ]);
    }
    let notes = std::path::absolute(notebook.folder()).map_err(|error| wrong(notebook.folder(), error))?;
    args.extend(["--memory".to_owned(), display_path(&notes)]);

    let client = asked.client;
    let server = json!({"command": command, "args": args});
    let usual = format!("{:#}", json!({"mcpServers": {"onecarta": server}}));
    let (file, config) = match client {
        Client::ClaudeCode => (".mcp.json in the project's root", usual),
        Client::ClaudeDesktop => ("claude_desktop_config.json (Settings > Developer > Edit Config)", usual),
        Client::Cursor => (".cursor/mcp.json in the project, or ~/.cursor/mcp.json", usual),
        // A JSON string or list of strings is a TOML one too.
        Client::Codex => (
            "~/.codex/config.toml",
            format!("[mcp_servers.onecarta]\ncommand = {}\nargs = {}", server["command"], server["args"]),
        ),
        Client::Vscode => (
            ".vscode/mcp.json in the project",
            format!("{:#}", json!({"servers": {"onecarta": {"type": "stdio", "command": command, "args": args}}})),
        ),
        Client::Openclaw => ("~/.openclaw/openclaw.json", format!("{:#}", json!({"mcp": {"servers": {"onecarta": server}}}))),
    };
    output.remark(&format!("Merge this into {file}, then restart the client:"));
    let status = output.answer(&Registration { client, file, config, command, args });
    if sources.is_empty() && snapshot.is_none() && store.catalog()?.snapshots.is_empty() {
        output.remark("The store has no snapshot yet; add --source PATH to have the server build and watch one.");
    }
    Ok(status)
}
