//! The generator's command line.

use std::io;
use std::path::{Path, PathBuf};

use clap::Parser;
use onecarta_generator::{Format, demo, random};

/// Writes 1C configurations for tests and benchmarks.
#[derive(Parser)]
enum Command {
    /// The demo configuration and its extension, in both formats
    Demo { folder: PathBuf },
    /// A made-up configuration with the proportions of a large real one; the same seed gives the
    /// same files
    Random {
        folder: PathBuf,
        #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(random::LEAST_OBJECTS as i64..=200_000))]
        objects: u32,
        #[arg(long, value_enum, default_value_t = Format::Designer)]
        format: Format,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

fn main() -> io::Result<()> {
    match Command::parse() {
        Command::Demo { folder } => demo::write(&folder),
        Command::Random {
            folder,
            objects,
            format,
            seed,
        } => {
            refuse_used(&folder)?;
            random::write(objects as usize, seed, format, &folder)
        }
    }
}

fn refuse_used(folder: &Path) -> io::Result<()> {
    if std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(io::Error::other(format!(
            "{} is not empty; give a new folder",
            folder.display()
        )));
    }
    Ok(())
}
