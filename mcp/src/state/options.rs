//! The flags of `serve`. Those that Answer42 has keep its names and its `ONEC_MCP_` variables.

use std::path::PathBuf;

use clap::builder::{BoolishValueParser, FalseyValueParser};
use clap::{Args, ValueEnum};

/// Answer an agent's questions over MCP, on stdio or HTTP
#[derive(Args)]
pub struct ServeOptions {
    /// An extension of the one --source; may be repeated
    #[arg(long = "extension", value_name = "PATH")]
    pub extensions: Vec<PathBuf>,

    /// Also index the base's modules of each --source
    #[arg(long)]
    pub code: bool,

    /// Offer the tools that change sources: those of --source, --extension and --allow-dir, or
    /// with none of these, those in the project's folder; implies --code
    #[arg(long, env = "ONECARTA_ALLOW_EDITS", value_parser = FalseyValueParser::new())]
    pub allow_edits: bool,
    /// Offer the tools that change or debug infobases, and that pull from them into the same
    /// sources; implies --code
    #[arg(long, env = "ONECARTA_ALLOW_DEPLOY", value_parser = FalseyValueParser::new())]
    pub allow_deploy: bool,
    /// The tool groups to offer, or `compact` [default: core,index,memory; full if --tool-groups is
    /// off]
    #[arg(long, env = "ONEC_MCP_TOOL_PROFILE", value_name = "GROUPS")]
    pub tool_profile: Option<String>,

    /// Whether a client may choose other groups
    #[arg(long, env = "ONEC_MCP_TOOL_GROUPS", value_name = "on|off", default_value = "on", action = clap::ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub tool_groups: bool,

    /// Groups that no client can enable or call; may be repeated
    #[arg(long, env = "ONECARTA_DISABLE_GROUPS", value_name = "GROUPS")]
    pub disable_group: Vec<String>,

    /// Always page what UI and data tools read, and give only the changed cells of an edited row
    #[arg(long, env = "ONECARTA_BRIEF", value_parser = FalseyValueParser::new())]
    pub brief: bool,

    /// Take the defaults of Answer42 0.9 and later: ui_tree as an outline, table_rows as arrays
    #[arg(long, env = "ONECARTA_LATER_DEFAULTS", value_parser = FalseyValueParser::new())]
    pub later_defaults: bool,

    /// List the tools with the schemas of all that their results hold, not just of the top keys
    #[arg(long, env = "ONECARTA_FULL_SCHEMAS", value_parser = FalseyValueParser::new())]
    pub full_schemas: bool,

    /// Add the rag group to the profile
    #[arg(long, env = "ONEC_MCP_ENABLE_RAG", value_parser = FalseyValueParser::new())]
    pub enable_rag: bool,

    /// The same as --disable-group rag
    #[arg(long, env = "ONEC_MCP_DISABLE_RAG", value_parser = FalseyValueParser::new())]
    pub disable_rag: bool,

    /// A folder whose sources the rag tools list; may be repeated, and ONEC_MCP_RAG_SOURCE_DIRS
    /// adds more
    #[arg(long, value_name = "DIR")]
    pub rag_source_dir: Vec<PathBuf>,

    /// What the names of those sources start with
    #[arg(
        long,
        env = "ONEC_MCP_RAG_SOURCE_PREFIX",
        value_name = "TEXT",
        default_value = ""
    )]
    pub rag_source_prefix: String,

    /// How many folders down they may be, up to 6
    #[arg(
        long,
        env = "ONEC_MCP_RAG_SOURCE_MAX_DEPTH",
        value_name = "N",
        default_value_t = 4
    )]
    pub rag_source_max_depth: usize,

    /// Look only one folder down; so does ONEC_MCP_RAG_SOURCE_RECURSIVE=0
    #[arg(long)]
    pub rag_source_no_recursive: bool,

    /// Refuse every tool that changes sources or a base, and every UI action that the snapshot does
    /// not show to be harmless
    #[arg(long, env = "ONECARTA_READ_ONLY", value_parser = FalseyValueParser::new())]
    pub read_only: bool,

    /// Leave test clients running when the server ends, and take over those that a server of this
    /// name has left
    #[arg(long, env = "ONEC_MCP_SESSION_SCOPE_ID", value_name = "ID")]
    pub session_scope: Option<String>,

    /// Neither read nor write saved logins
    #[arg(long, env = "ONEC_MCP_DISABLE_CREDENTIAL_STORE", value_parser = FalseyValueParser::new())]
    pub disable_credential_store: bool,

    /// What goes to stderr
    #[arg(long, env = "ONEC_MCP_LOG_LEVEL", value_enum, ignore_case = true, default_value_t = LogLevel::Info)]
    pub log_level: LogLevel,

    /// Append a line for each tool call to this file; it rotates at 10 MB, with 5 old files
    #[arg(long, env = "ONEC_MCP_TOOL_LOG", value_name = "PATH")]
    pub tool_log: Option<PathBuf>,

    #[command(flatten)]
    pub http: HttpOptions,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, ValueEnum)]
pub enum LogLevel {
    Debug,
    Info,
    #[value(alias = "warn")]
    Warning,
    #[value(alias = "critical")]
    Error,
}

#[derive(Args)]
#[command(next_help_heading = "HTTP")]
pub struct HttpOptions {
    /// Serve Streamable HTTP at /mcp instead of stdio; it needs a token
    #[arg(long = "http", env = "ONEC_MCP_HTTP", value_parser = FalseyValueParser::new())]
    pub is_on: bool,

    #[arg(
        long,
        env = "ONEC_MCP_HTTP_HOST",
        value_name = "HOST",
        default_value = "127.0.0.1"
    )]
    pub http_host: String,

    /// 0 takes a free one
    #[arg(
        long,
        env = "ONEC_MCP_HTTP_PORT",
        value_name = "PORT",
        default_value_t = 8080
    )]
    pub http_port: u16,

    /// The bearer token; other users of the machine can see a flag, so prefer the variable or a
    /// file
    #[arg(
        long,
        env = "ONEC_MCP_HTTP_TOKEN",
        value_name = "TOKEN",
        hide_env_values = true
    )]
    pub http_token: Option<String>,

    #[arg(long, env = "ONEC_MCP_HTTP_TOKEN_FILE", value_name = "FILE")]
    pub http_token_file: Option<PathBuf>,

    /// The token's account [default: token- and 16 digits of its SHA-256]
    #[arg(long, env = "ONEC_MCP_ACCOUNT_ID", value_name = "ID")]
    pub http_account_id: Option<String>,

    /// More accounts: a file with an id and a token on each line
    #[arg(long, env = "ONECARTA_HTTP_ACCOUNTS", value_name = "FILE")]
    pub http_accounts: Option<PathBuf>,

    /// Keep no MCP sessions; the default, unless ONEC_MCP_HTTP_STATELESS is 0
    #[arg(long, overrides_with = "http_stateful")]
    pub http_stateless: bool,

    /// Keep sessions for clients of the protocols before 2026-07-28
    #[arg(long)]
    pub http_stateful: bool,

    /// The address by which clients reach the server, as behind a proxy; its host is allowed
    #[arg(long, env = "ONEC_MCP_SCREENSHOT_URL_BASE", value_name = "URL")]
    pub http_public_base_url: Option<String>,

    /// A Host header to accept besides loopback; may be repeated
    #[arg(long, value_name = "HOST")]
    pub http_allowed_host: Vec<String>,

    /// An Origin header to accept besides loopback; may be repeated
    #[arg(long, value_name = "ORIGIN")]
    pub http_allowed_origin: Vec<String>,

    /// A folder under which tools may read and write; may be repeated. Each --source may be read
    #[arg(long, value_name = "DIR")]
    pub allow_dir: Vec<PathBuf>,

    /// Write the address and the token here, for editors; without a token, one is made up
    #[arg(long, value_name = "FILE")]
    pub discovery_file: Option<PathBuf>,
}

pub fn is_variable_off(name: &str) -> bool {
    std::env::var(name).is_ok_and(|value| {
        ["0", "false", "no", "off"].contains(&value.trim().to_lowercase().as_str())
    })
}
