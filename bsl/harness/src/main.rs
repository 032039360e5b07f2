//! The harness as a program, for checks that run outside `cargo test`.

use std::error::Error;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use onecarta_driver::rehearsal::{Client, Seed};
use onecarta_harness::live::Service;
use onecarta_harness::{Manager, SharedClient, measure, sweep};
use onecarta_indexer::Silent;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::Store;

/// Works on a rehearsal of the sources. It is not 1C.
#[derive(Parser)]
struct Arguments {
    source: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the manager's BSL against a bridge, until it is killed
    Manager {
        url: String,
        #[arg(long)]
        seed: Option<PathBuf>,
    },
    /// Offer each editable field of each managed form a legal value; exit with 1 if one is refused
    /// or does not stay
    Sweep,
    /// Count round trips and platform calls, and time validation, on each managed form
    Measure,
    /// Serve the live extension, fitted to the sources, on loopback until it is killed; print its
    /// base's address
    Live {
        /// JSON: what the base holds
        base: PathBuf,
    },
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let Arguments { source, command } = Arguments::parse();
    let store = tempfile::tempdir()?;
    let mut out = std::io::stdout();
    let snapshot = Store::at(store.path()).index(&SourcePaths::of(source), None, &Silent)?;
    match command {
        Command::Manager { url, seed } => {
            let seed = seed
                .as_deref()
                .map(Seed::read)
                .transpose()?
                .unwrap_or_default();
            Manager::start(url, SharedClient::new(Client::new(snapshot, &seed)?), None).join()?;
        }
        Command::Live { base } => {
            let folder = store.path().join("live");
            let listener = std::net::TcpListener::bind("127.0.0.1:0")?;
            onecarta_driver::live::export(&snapshot, &folder)?;
            let service = Service::load(&folder, serde_json::from_slice(&std::fs::read(base)?)?)?;
            writeln!(out, "http://{}/demo", listener.local_addr()?)?;
            service.serve(listener)?;
        }
        Command::Sweep => {
            let swept = sweep::sweep(&snapshot)?;
            for fault in &swept.faults {
                writeln!(out, "{fault}")?;
            }
            let set: usize = swept.set.values().sum();
            writeln!(
                out,
                "{} forms, {} editable fields, {set} set, {} faults",
                swept.forms,
                swept.fields,
                swept.faults.len()
            )?;
            writeln!(
                out,
                "set by: {:?}\nvalid and not kept, since: {:?}",
                swept.set, swept.not_kept
            )?;
            return Ok(ExitCode::from(u8::from(
                !swept.faults.is_empty() || set == 0,
            )));
        }
        Command::Measure => {
            writeln!(
                out,
                "{:48}{:>9}{:>10}{:>10}{:>10}{:>10}",
                "", "samples", "mean", "median", "p95", "most"
            )?;
            for (name, mut samples) in measure::measure(&snapshot)? {
                samples.sort_by(f64::total_cmp);
                let count = samples.len();
                let at = |percent: usize| samples[(samples.len() - 1) * percent / 100];
                let mean = samples.iter().sum::<f64>() / count as f64;
                writeln!(
                    out,
                    "{name:48}{count:9}{mean:10.3}{:10.3}{:10.3}{:10.3}",
                    at(50),
                    at(95),
                    at(100)
                )?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
