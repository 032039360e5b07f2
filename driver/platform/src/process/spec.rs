//! What to start.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::process::Command;

#[derive(Default)]
pub struct Spec {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(&'static str, OsString)>,
    pub folder: PathBuf,
    /// Gets both streams. A file needs no reader, so the process can outlive us.
    pub output: PathBuf,
    /// A few lines for its standard input.
    pub input: Option<PathBuf>,
    /// On Windows, the desktop to start on.
    pub desktop: Option<String>,
    /// On Windows, whether the process stays when this one ends. On Unix it always does.
    pub outlives: bool,
}

impl Spec {
    /// Without the arguments, which each system passes in its own way.
    pub(super) fn command(&self) -> io::Result<Command> {
        let output = File::create(&self.output)?;
        // A closed pipe, since `ibcmd` hangs at a prompt when its input is the null device.
        let (input, mut answers) = io::pipe()?;
        if let Some(file) = &self.input {
            io::copy(&mut File::open(file)?, &mut answers)?;
        }
        let mut command = Command::new(&self.program);
        command
            .envs(self.env.iter().cloned())
            .env_remove("ONEC_MCP_HTTP_TOKEN")
            .current_dir(&self.folder);
        command
            .stdin(input)
            .stdout(output.try_clone()?)
            .stderr(output);
        Ok(command)
    }
}

/// One argument as `1cv8` and `1cv8c` read it on Windows. They know no backslash escapes; a quote
/// inside is already doubled.
#[cfg(any(windows, test))]
pub fn quoted(argument: &str) -> String {
    if argument.is_empty() || argument.contains([' ', '\t', '"']) {
        format!("\"{argument}\"")
    } else {
        argument.to_owned()
    }
}

#[test]
fn an_argument_stays_one_argument() {
    assert_eq!(
        ["/N", "", r"C:\My base\", r#"a\"" /Out b"#].map(quoted),
        ["/N", r#""""#, r#""C:\My base\""#, r#""a\"" /Out b""#]
    );
}
