//! What the machine needs for the least of a build's work.
//!
//! - `list STORE` prints the XML files that the store's default snapshot was built from, and with
//!   `--code` its modules too.
//! - `read LIST` reads those files on all cores, tokenises the XML with quick-xml, and keeps nothing.
//! - `walk FOLDER` walks a folder on all cores and stats each file but the modules, which a plain
//!   build leaves alone.
//! - `parse FOLDER` times the parser over the modules there, on one core.

use std::error::Error;
use std::io::{Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use onecarta_indexer::store::Store;
use quick_xml::Reader;
use quick_xml::events::Event;
use rayon::prelude::*;

/// The same as the product's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    match &arguments[..] {
        [action, store, flags @ ..] if action == "list" => {
            let with_modules = flags == ["--code"];
            for (location, stamps) in Store::at(store).open(None)?.provenance()?.sources {
                for stamp in stamps {
                    let is_left_out =
                        stamp.path.ends_with(".html") || is_module(&stamp.path) && !with_modules;
                    if stamp.state.is_some() && !is_left_out {
                        writeln!(out, "{}", location.root.join(&stamp.path).display())?;
                    }
                }
            }
        }
        [action, list] if action == "read" => {
            let list = std::fs::read_to_string(list)?;
            let files: Vec<_> = list.lines().collect();
            let tokens = files
                .par_iter()
                .with_max_len(16)
                .map_init(String::new, |text, file| tokenise(file, text))
                .sum::<std::io::Result<u64>>()?;
            writeln!(out, "{tokens} tokens")?;
        }
        [action, folder] if action == "walk" => {
            writeln!(out, "{} bytes", walk(Path::new(folder))?)?
        }
        [action, folder] if action == "parse" => writeln!(out, "{}", parse(Path::new(folder))?)?,
        _ => {
            return Err(
                "usage: onecarta-limit list STORE [--code] | read LIST | walk FOLDER | parse FOLDER".into(),
            );
        }
    }
    Ok(out.flush()?)
}

fn is_module(name: &str) -> bool {
    name.ends_with(".bsl") || name.ends_with("Module.txt")
}

fn walk(folder: &Path) -> std::io::Result<u64> {
    let size = |entry: &std::fs::DirEntry| match entry.file_type()?.is_dir() {
        true => walk(&entry.path()),
        false if is_module(&entry.file_name().to_string_lossy()) => Ok(0),
        false => Ok(entry.metadata()?.len()),
    };
    std::fs::read_dir(folder)?
        .collect::<std::io::Result<Vec<_>>>()?
        .par_iter()
        .map(size)
        .sum()
}

fn tokenise(file: &str, text: &mut String) -> std::io::Result<u64> {
    text.clear();
    std::fs::File::open(file)?.read_to_string(text)?;
    if is_module(file) {
        return Ok(0);
    }
    let mut reader = Reader::from_str(text);
    let mut tokens = 0;
    while reader.read_event().map_err(std::io::Error::other)? != Event::Eof {
        tokens += 1;
    }
    Ok(tokens)
}

/// Building and freeing each tree is timed; reading its file is not.
fn parse(folder: &Path) -> std::io::Result<String> {
    let mut spent = Duration::ZERO;
    let mut bytes = 0;
    let mut mistakes = 0;
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        if is_module(&entry.file_name().to_string_lossy()) {
            let text = std::fs::read_to_string(entry.path())?;
            let started = Instant::now();
            mistakes += onecarta_syntax::parse(&text).mistakes.len();
            spent += started.elapsed();
            bytes += text.len();
        }
    }
    let megabytes = bytes as f64 / 1e6;
    let speed = megabytes / spent.as_secs_f64();
    Ok(format!(
        "parsed {megabytes:.0} MB at {speed:.0} MB/s on one core; {mistakes} mistakes"
    ))
}
