//! Sessions on stand-ins for the platform's programs, under a real Xvfb. Nothing here is 1C.
//!
//! They are ignored unless asked for, since they need Xvfb, and `onecarta-stand-in` built beside
//! `onecarta`.

mod debugging;
mod delivery;
mod dumps;
mod faults;
mod sessions;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use onecarta_driver::named::has;
use serde_json::Value;

use crate::stdio::Session;
use crate::{Running, Scratch, demo};

const VERSION: &str = "8.3.27.100";
const PASSWORD: &str = "Tr0ub4dor-пароль";

struct Machine(Scratch);

impl std::ops::Deref for Machine {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.0
    }
}

/// Only a failing test waits long.
#[track_caller]
fn until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "it never came about"
        );
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn signal(name: &str, pid: impl ToString) {
    let _ = Command::new("sh")
        .args(["-c", r#"kill -s "$0" "$1""#, name, &pid.to_string()])
        .status()
        .unwrap();
}

/// As a client ends it: by closing its input.
fn end(mut session: Session) {
    drop(session.server.0.stdin.take());
    assert!(session.server.0.wait().unwrap().success());
}

#[track_caller]
fn message(result: &Value) -> &str {
    result["error"]["message"]
        .as_str()
        .unwrap_or_else(|| panic!("no error in {result}"))
}

#[track_caller]
fn ok(result: Value) -> Value {
    assert!(result["error"].is_null(), "{result}");
    result
}

#[track_caller]
fn expect(result: Value, expected: Value) -> Value {
    assert!(has(&result, &expected), "{result}\nlacks {expected}");
    result
}

impl Machine {
    fn new() -> Machine {
        let machine = Machine(Scratch::new());
        machine.install(VERSION, &["1cv8c", "ibcmd", "ibsrv", "1cv8", "dbgs"]);
        machine
    }

    fn install(&self, version: &str, programs: &[&str]) {
        let stand_in =
            Path::new(env!("CARGO_BIN_EXE_onecarta")).with_file_name("onecarta-stand-in");
        assert!(
            stand_in.is_file(),
            "run the tests with --workspace, which builds the stand-in"
        );
        let folder = self.path("platforms").join(version);
        std::fs::create_dir_all(&folder).unwrap();
        for name in programs {
            std::os::unix::fs::symlink(&stand_in, folder.join(name)).unwrap();
        }
    }

    fn program(&self, name: &str) -> PathBuf {
        self.path(&format!("platforms/{VERSION}/{name}"))
    }

    fn fault(&self, step: &str, fault: &str) {
        self.write(&format!("platforms/{VERSION}/faults/{step}"), fault);
    }

    /// How often a step has begun.
    fn runs(&self, step: &str) -> usize {
        std::fs::read_to_string(self.program("journal"))
            .unwrap_or_default()
            .lines()
            .filter(|line| *line == step)
            .count()
    }

    fn serve(&self, arguments: &[&str], variables: &[(&str, &str)]) -> Session {
        let log = std::fs::File::options()
            .create(true)
            .append(true)
            .open(self.path("server.log"))
            .unwrap();
        Session::start_as(
            self.command(&[&["serve"], arguments].concat())
                .envs(variables.iter().copied())
                .stderr(log),
        )
    }

    /// The demo with its extension as a file base, whose one user is Анна.
    fn base(&self) -> String {
        let folder = self.path("my base").to_str().unwrap().to_owned();
        self.write("base.cf", &demo("designer/base"));
        self.write("Лояльность.cfe", &demo("designer/extension"));
        let main = self.path("base.cf");
        let extension = self.path("Лояльность.cfe");
        for (command, rest) in [
            ("infobase create", vec!["--create-database"]),
            ("config load", vec![main.to_str().unwrap()]),
            (
                "config load",
                vec![extension.to_str().unwrap(), "--extension", "Лояльность"],
            ),
            ("config apply", vec!["--force"]),
        ] {
            let status = Command::new(self.program("ibcmd"))
                .args(command.split(' '))
                .args([format!("--db-path={folder}"), "--data=.".to_owned()])
                .env("LC_ALL", "C.UTF-8")
                .args(rest)
                .stdout(Stdio::null())
                .status();
            assert!(status.unwrap().success());
        }
        self.write("my base/users.txt", &format!("Анна:{PASSWORD}"));
        folder
    }

    /// A server of someone else's for that base, and its port.
    fn publish(&self, base: &str) -> (Running, u16) {
        let held = [(); 3].map(|()| std::net::TcpListener::bind("127.0.0.1:0").unwrap());
        let [port, direct, range] = held.map(|listener| listener.local_addr().unwrap().port());
        self.write(
            "published.yaml",
            &format!("server: {{address: 127.0.0.1, port: {port}}}\ndatabase: {{path: {base}}}"),
        );
        let mut command = Command::new(self.program("ibsrv"));
        command.env("LC_ALL", "C.UTF-8").args([
            "--data=.",
            "--name=base",
            &format!("--direct-regport={direct}"),
            &format!("--direct-range={range}:{range}"),
        ]);
        let mut server = Running(
            command
                .arg(format!(
                    "--config={}",
                    self.path("published.yaml").display()
                ))
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        let said =
            std::io::BufRead::lines(std::io::BufReader::new(server.0.stdout.take().unwrap()))
                .next();
        assert!(said.unwrap().unwrap().contains("ready"));
        (server, port)
    }

    /// Those that a server of this machine has started, with their command lines. They inherit its
    /// variables.
    fn processes(&self) -> Vec<(String, String)> {
        let mark = format!("ONEC_MCP_DATA_DIR={}\0", self.path("data").display());
        let process = |entry: std::fs::DirEntry| {
            let read = |name| {
                String::from_utf8_lossy(&std::fs::read(entry.path().join(name)).unwrap_or_default())
                    .into_owned()
            };
            let line = read("cmdline").replace('\0', "|");
            (read("environ").contains(&mark)
                && !line.starts_with(concat!(env!("CARGO_BIN_EXE_onecarta"), "|")))
            .then(|| (entry.file_name().into_string().unwrap(), line))
        };
        std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(process)
            .collect()
    }

    /// A port or a display is held only by a process, so with those gone they are free.
    fn leftovers(&self) -> Vec<String> {
        let folders = ["data/workspaces", "data/servers"]
            .into_iter()
            .filter_map(|folder| self.path(folder).read_dir().ok())
            .flatten();
        self.processes()
            .into_iter()
            .map(|(_, line)| line)
            .chain(folders.map(|entry| format!("{:?}", entry.unwrap().path())))
            .collect()
    }

    #[track_caller]
    fn assert_clean(&self) {
        // A helper that was killed with its group may need a moment to go.
        until(|| {
            !self
                .processes()
                .iter()
                .any(|(_, line)| line.contains("--linger"))
        });
        assert_eq!(self.leftovers(), [""; 0]);
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        for (pid, _) in &self.processes() {
            signal("TERM", pid);
        }
    }
}
