//! The manual says what the program does. `UPDATE_DOCS=1` rewrites the parts that are generated.

use std::path::PathBuf;

use onecarta::{operations, reference};

use crate::Scratch;

fn page(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../docs")
        .join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(page(name))
        .unwrap_or_default()
        .replace("\r\n", "\n")
}

#[track_caller]
fn assert_current(name: &str, text: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(page(name), text).unwrap();
    }
    assert!(
        read(name) == text,
        "docs/{name} is out of date; run UPDATE_DOCS=1 cargo test manual"
    );
}

#[test]
fn the_reference_pages_are_current() {
    assert_current(
        "command-reference.md",
        &reference::commands_page(&operations::all()),
    );
    assert_current("tools.md", &reference::tools_page(operations::all()));
}

/// Runs the `$` lines of each `console` block, and puts their real output under them.
#[test]
fn the_guide_and_the_readme_show_real_output() {
    assert_output_is_real("guide.md");
    assert_output_is_real("../README.md");
}

fn assert_output_is_real(page: &str) {
    let scratch = Scratch::new();
    scratch.copy_demo();
    let mut guide = String::new();
    let mut is_in_console = false;
    let mut commands = 0;
    let mut file_to_write: Option<(String, String)> = None;
    for line in read(page).lines() {
        if let Some(language) = line.strip_prefix("```") {
            is_in_console = language == "console";
            if let Some((name, content)) = file_to_write.take() {
                scratch.write(&name, &content);
            }
            // A block that is marked `LANGUAGE FILE` is that file.
            if let Some((_, name)) = language.split_once(' ') {
                file_to_write = Some((name.to_owned(), String::new()));
            }
        } else if let Some((_, content)) = &mut file_to_write {
            *content += &format!("{line}\n");
        } else if is_in_console {
            if let Some(command) = line.strip_prefix("$ ") {
                guide += &format!("{line}\n{}", output_of(command, &scratch));
                commands += 1;
            }
            continue;
        }
        guide += &format!("{line}\n");
    }
    assert!(commands > 5, "{commands}");
    assert_current(page, &guide);
}

/// A command may be `sed -i 's/OLD/NEW/' FILE`, or `onecarta …`. After that may come `| head -N`
/// or `> /dev/null`.
fn output_of(command: &str, scratch: &Scratch) -> String {
    if let Some((command, count)) = command.split_once(" | head -") {
        return output_of(command, scratch)
            .split_inclusive('\n')
            .take(count.parse().unwrap())
            .collect();
    }
    if let Some(command) = command.strip_suffix(" > /dev/null") {
        output_of(command, scratch);
        return String::new();
    }
    // Every other part is between quotes.
    let mut words = Vec::new();
    for (position, part) in command.split(['"', '\'']).enumerate() {
        if position % 2 == 1 {
            words.push(part);
        } else {
            words.extend(part.split_whitespace());
        }
    }
    if let ["sed", "-i", script, file] = words[..] {
        let ["s", old, new, ""] = script.split('/').collect::<Vec<_>>()[..] else {
            panic!("{script}")
        };
        scratch.edit(file, old, new);
        return String::new();
    }
    assert_eq!(words[0], "onecarta");
    let run = scratch.run(&words[1..]);
    let shown = if run.stdout.is_empty() {
        run.stderr
    } else {
        run.stdout
    };
    let folder = onecarta_indexer::display_path(&scratch.path("").canonicalize().unwrap());
    shown.replace(&folder, ".").replace('\\', "/")
}
