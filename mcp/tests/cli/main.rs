//! The real binary in a scratch folder.

mod ci;
mod code;
mod concurrency;
mod contract;
mod credentials;
mod debug_protocol;
mod deploy;
mod edit;
mod features;
mod http;
#[cfg(target_os = "linux")]
mod launching;
mod live;
mod manual;
mod memory;
mod questions;
mod scenarios;
mod stdio;
mod stored;
mod structure;
mod surface;
mod text;
mod ui;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use onecarta_generator::Format;
use serde_json::Value;
use tempfile::TempDir;

fn demo(relative: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../corpora/demo")
        .join(relative)
        .to_string_lossy()
        .into_owned()
}

struct Scratch(TempDir);

/// A process that ends with the test.
struct Running(std::process::Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON: {}{}", self.stdout, self.stderr))
    }
}

impl Scratch {
    /// It has a store of its own, so that none above it is ever found.
    fn new() -> Scratch {
        let scratch = Scratch(tempfile::tempdir().unwrap());
        std::fs::create_dir(scratch.path(".onecarta")).unwrap();
        scratch
    }

    fn with_demo() -> Scratch {
        let scratch = Scratch::new();
        assert_eq!(scratch.run(&["index", &demo("designer")]).status, 0);
        scratch
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    fn write(&self, relative: &str, content: &str) {
        std::fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        std::fs::write(self.path(relative), content).unwrap();
    }

    /// A copy of the demo in `src`, to edit.
    fn copy_demo(&self) {
        onecarta_generator::write(
            &onecarta_generator::demo::base(),
            Format::Designer,
            &self.path("src/base"),
        )
        .unwrap();
        onecarta_generator::write(
            &onecarta_generator::demo::extension(),
            Format::Designer,
            &self.path("src/extension"),
        )
        .unwrap();
    }

    fn edit(&self, relative: &str, from: &str, to: &str) {
        let text = std::fs::read_to_string(self.path(relative)).unwrap();
        assert!(text.contains(from), "{relative} has no {from}");
        self.write(relative, &text.replacen(from, to, 1));
    }

    fn command(&self, arguments: &[&str]) -> Command {
        // Another binary, such as a release's, can be put through these tests.
        let program = std::env::var_os("ONECARTA_TEST_BINARY")
            .unwrap_or(env!("CARGO_BIN_EXE_onecarta").into());
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env_remove("ONECARTA_STORE")
            .env_remove("ONECARTA_MEMORY")
            .stdin(Stdio::null());
        // Neither a real platform nor the user's own logins are ever reached.
        command
            .env("ONECARTA_PLATFORM_ROOTS", self.path("platforms"))
            .env_remove("ONEC_PLATFORM_DIR")
            .env_remove("DISPLAY");
        command
            .env("ONEC_MCP_DATA_DIR", self.path("data"))
            .env("ONEC_MCP_CREDENTIALS_FILE", self.path("logins.json"));
        command
            .env("HOME", self.0.path())
            .env("APPDATA", self.0.path());
        command
    }

    fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }
}
