//! Delivery to stand-ins that keep what is loaded into them.

mod deploying;
mod files;
mod pulling;
mod random;
mod repository;
mod strangers;

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Machine, VERSION};
use crate::{Run, Scratch};

const MODULE: &str = "CommonModules/Ценообразование/Ext/Module.bsl";
const WAREHOUSES: &str = "Catalogs/Склады.xml";
/// With `ibcmd`, and with the Designer alone.
const INSTALLS: [&[&str]; 2] = [&["ibcmd", "1cv8"], &["1cv8"]];

impl Machine {
    /// The demo in `src`, and an empty base `dev`.
    pub(super) fn with_base(programs: &[&str]) -> Machine {
        let machine = Machine(Scratch::new());
        machine.install(VERSION, programs);
        machine.copy_demo();
        machine.done("index src --code");
        machine.done("base create dev dev --default");
        machine
    }

    fn deployed(programs: &[&str]) -> Machine {
        let machine = Machine::with_base(programs);
        machine.done("deploy");
        machine
    }

    /// A second checkout on the same machine, with a store of its own.
    fn colleague(&self, base: &str) -> impl Fn(&str) -> Value {
        let copy = std::process::Command::new("cp")
            .args(["-r", "src", "theirs"])
            .current_dir(self.path(""))
            .status();
        assert!(copy.unwrap().success());
        let as_them = |line: &str| self.done(&format!("{line} --store their-store"));
        as_them("index theirs");
        as_them(&format!("base add dev ./{base}"));
        as_them
    }

    fn attempt(&self, line: &str) -> Run {
        let mut command = self.command(&Vec::from_iter(line.split(' ').chain(["--json"])));
        Run::of(command.env("ONECARTA_EDT_CLI", self.program("1cedtcli")))
    }

    #[track_caller]
    pub(super) fn done(&self, line: &str) -> Value {
        let run = self.attempt(line);
        assert_eq!(run.status, 0, "{line}: {}{}", run.stdout, run.stderr);
        run.json()
    }

    #[track_caller]
    pub(super) fn fails(&self, line: &str, words: &str) -> Value {
        let run = self.attempt(line);
        assert!(
            run.status != 0 && run.stdout.contains(words),
            "{line}: {}{}",
            run.stdout,
            run.stderr
        );
        run.json()
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    fn append(&self, file: &str, text: &str) {
        self.write(file, &(self.read(file) + text));
    }

    pub(super) fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(folder);
        let mut files = BTreeMap::new();
        for entry in walkdir::WalkDir::new(&root)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
            files.insert(path.to_owned(), std::fs::read(entry.path()).unwrap());
        }
        files.remove("ConfigDumpInfo.xml");
        files
    }

    fn differences(&self, left: &str, right: &str) -> Vec<String> {
        let (left, right) = (self.files(left), self.files(right));
        assert!(!left.is_empty());
        left.keys()
            .chain(right.keys())
            .filter(|path| left.get(*path) != right.get(*path))
            .cloned()
            .collect()
    }

    #[track_caller]
    fn assert_delivered(&self) {
        assert_eq!(
            self.differences("src/base", "dev/applied/configuration"),
            [""; 0]
        );
        assert_eq!(
            self.differences("src/extension", "dev/applied/extensions/Лояльность"),
            [""; 0]
        );
    }
}
