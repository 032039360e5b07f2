//! `ibcmd` and the Designer. A stand-in's `.cf` or `.cfe` holds the path of its sources.

use std::path::{Path, PathBuf};

use onecarta_indexer::Silent;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::Store;

use crate::base::{Base, CONFIGURATION, DATABASE, EXTENSIONS, STORE, copy};
use crate::line::Line;
use crate::script::{Done, Script};

const PATH: &str = "--db-path=";

fn place(line: &Line) -> PathBuf {
    if line.has("--extension") {
        Path::new(EXTENSIONS).join(line.get("--extension"))
    } else {
        CONFIGURATION.into()
    }
}

pub fn ibcmd(words: &[String], script: &Script) -> Done {
    let (command, rest) = words.split_at(
        words
            .iter()
            .take_while(|word| !word.starts_with('-'))
            .count(),
    );
    // The operand is the one absolute path.
    let (operands, rest): (Vec<_>, Vec<_>) = rest
        .iter()
        .cloned()
        .partition(|word| Path::new(word).is_absolute());
    let (data, rest): (Vec<_>, Vec<_>) = rest
        .into_iter()
        .partition(|word| word.starts_with("--data="));
    if data.len() != 1 {
        return Err("without its own --data, one run locks out another".into());
    }
    let open = |line: &Line, step| {
        script
            .step(step)
            .and_then(|()| Base::open(line.get(PATH), false))
    };
    match (command.join(" ").as_str(), &operands[..]) {
        ("infobase create", []) => {
            let line = Line::parse(
                &rest,
                &["--create-database"],
                &[PATH],
                &[PATH, "--create-database"],
            )?;
            script.step("create")?;
            std::fs::create_dir_all(line.get(PATH))?;
            std::fs::File::create_new(Path::new(line.get(PATH)).join(DATABASE))?;
        }
        ("infobase config import", [sources]) => {
            let line = Line::parse(&rest, &[], &[PATH, "--extension"], &[PATH])?;
            let step = if line.has("--extension") {
                "import-extension"
            } else {
                "import"
            };
            copy(
                sources.as_ref(),
                &open(&line, step)?.folder.join(place(&line)),
            )?;
        }
        ("config load", [file]) => {
            let line = Line::parse(&rest, &[], &[PATH, "--extension"], &[PATH])?;
            copy(
                std::fs::read_to_string(file)?.as_ref(),
                &open(&line, "load")?.folder.join(place(&line)),
            )?;
        }
        ("config apply", []) => {
            let base = open(
                &Line::parse(
                    &rest,
                    &["--force", "--session-terminate=force"],
                    &[PATH, "--extension"],
                    &[PATH, "--force"],
                )?,
                "apply",
            )?;
            let folder = base.folder.join(EXTENSIONS);
            let extensions = if folder.is_dir() {
                vec![folder]
            } else {
                Vec::new()
            };
            let paths = SourcePaths {
                main: base.folder.join(CONFIGURATION),
                extensions,
                code: false,
            };
            Store::at(base.folder.join(STORE)).index(&paths, None, &Silent)?;
        }
        _ => return Err(format!("unknown command {}", words.join(" ")).into()),
    }
    Ok(())
}

pub fn designer(line: &Line, script: &Script) -> Done {
    x11rb::connect(None)?;
    script.step("designer")?;
    let part = Base::enter(line, false)?
        .folder
        .join(if line.has("-AllExtensions") {
            EXTENSIONS
        } else {
            CONFIGURATION
        });
    if part.is_dir() {
        copy(&part, line.get("/DumpConfigToFiles").as_ref())
    } else {
        Ok(())
    }
}
