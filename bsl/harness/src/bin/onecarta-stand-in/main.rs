//! Stands in for `1cv8c`, `1cv8`, `ibcmd`, `ibsrv`, `dbgs` or `1cedtcli`, by the name of the link
//! that it is run through. It is not 1C.
//!
//! It takes only the command lines that the platform is documented to take. Beside the link,
//! `journal` gets a line for each step, and a file `faults/STEP` makes that step go wrong in the
//! way that it names.

mod base;
mod checks;
mod client;
mod dbgs;
mod designer;
mod edt;
mod files;
mod ibcmd;
mod layer;
mod line;
mod repository;
mod script;
mod server;
mod window;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use self::line::Line;
use self::script::{Ending, LINGER, Script, forever};

fn has_utf8_locale() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    locale.is_some_and(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().collect();
    let (program, words) = words
        .split_first()
        .map_or((Path::new(""), &[][..]), |(first, rest)| {
            (Path::new(first), rest)
        });
    let script = Script {
        folder: program.parent().unwrap_or(program).to_owned(),
    };
    let done = match program
        .file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default()
    {
        _ if words == [LINGER] => forever(),
        name if name != "Xvfb" && !has_utf8_locale() => Err("the locale is not UTF-8".into()),
        "1cv8c" => Line::enterprise(words).and_then(|line| client::run(&line, &script)),
        "1cv8" => designer::run(words, &script),
        "ibcmd" => ibcmd::run(words, &script),
        "1cedtcli" => edt::run(words, &script),
        "dbgs" => dbgs::run(words, &script),
        "ibsrv" => server::run(words, &script),
        // Only so that a display can fail.
        "Xvfb" => script.step("display"),
        _ => Err("run it through a link named 1cv8c, 1cv8, ibcmd, ibsrv, dbgs or 1cedtcli".into()),
    };
    let Err(error) = done else {
        return ExitCode::SUCCESS;
    };
    let usual = if program.ends_with("ibcmd") { 255 } else { 1 };
    let status = error
        .downcast_ref::<Ending>()
        .map_or(usual, |ending| ending.status);
    let after = |switch: &str| words.iter().skip_while(|word| *word != switch).nth(1);
    // As the platform does, and in the most awkward of its encodings.
    let _ = match after("/Out") {
        Some(log) => std::fs::write(log, format!("\u{feff}{error}\r\n")),
        None => writeln!(std::io::stderr(), "{error}"),
    };
    if let Some(file) = after("/DumpResult") {
        let _ = std::fs::write(file, format!("\u{feff}{status}"));
    }
    ExitCode::from(status)
}
