//! `1cedtcli`. It converts nothing: a test keeps each project's twin in the other format, and names
//! that in the file `twins/COMMAND` beside the link.

use crate::files::Files;
use crate::line::Line;
use crate::script::{Done, Script};

pub fn run(words: &[String], script: &Script) -> Done {
    let names = ["-data", "-command", "--project", "--configuration-files"];
    let line = Line::parse(words, &[], &names, &names)?;
    if words[2] != "-command" {
        return Err("-command must come last, with its own switches after it".into());
    }
    let command = line.get("-command");
    script.step(&format!("edt-{command}"))?;
    let twin = std::fs::read_to_string(script.folder.join("twins").join(command))?;
    let target = line.get(if command == "export" {
        "--configuration-files"
    } else {
        "--project"
    });
    Files::read(twin.as_ref())?.write(target.as_ref())
}
