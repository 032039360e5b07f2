//! Stands in for `1cv8c`, `1cv8`, `ibcmd` or `ibsrv`, by the name of the link that it is run
//! through. It is not 1C.
//!
//! It takes only the command lines that the platform is documented to take. Beside the link,
//! `journal` gets a line for each step, and a file `faults/STEP` makes that step go wrong in the
//! way that it names.

mod base;
mod client;
mod line;
mod script;
mod server;
mod tools;
mod window;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use self::line::Line;
use self::script::{LINGER, Script, forever};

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
        "1cv8" => Line::designer(words).and_then(|line| tools::designer(&line, &script)),
        "ibcmd" => tools::ibcmd(words, &script),
        "ibsrv" => server::run(words, &script),
        // Only so that a display can fail.
        "Xvfb" => script.step("display"),
        _ => Err("run it through a link named 1cv8c, 1cv8, ibcmd or ibsrv".into()),
    };
    let Err(error) = done else {
        return ExitCode::SUCCESS;
    };
    // As the platform does, and in the most awkward of its encodings.
    let _ = match words.iter().skip_while(|word| *word != "/Out").nth(1) {
        Some(log) => std::fs::write(log, format!("\u{feff}{error}\r\n")),
        None => writeln!(std::io::stderr(), "{error}"),
    };
    ExitCode::FAILURE
}
