//! Playing a suite: each scenario in a rehearsal of its own, or all in one client of a real base.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use onecarta_debugger::{Debugger, Errors, Sources};
use onecarta_indexer::store::Snapshot;
use onecarta_platform::credentials::Credentials;
use onecarta_platform::secret::Login;
use onecarta_platform::{Access, Label};
use onecarta_query::Result;

use super::cases::{Entry, Suite};
use super::results::Results;
use crate::evidence::{Keeping, Recorder};
use crate::launch::{Extras, Launcher, Order, Running, Started};
use crate::rehearsal::{self, Seed};
use crate::scenario::close_all;
use crate::session::{Caller, Knowledge, Session, Settings};

/// Where scenarios are played.
#[derive(Clone, Copy)]
pub enum Stage<'a> {
    /// `seed` is the data for a scenario that names none.
    Rehearsal {
        seed: Option<&'a Path>,
    },
    Base {
        address: &'a str,
    },
}

impl Suite {
    /// A real base's client then runs under a debugger, which tells where an error was raised.
    pub fn note_errors_in(&mut self, sources: Sources) {
        self.debugged = Some(sources);
    }

    /// The evidence goes into `output`, or into a new folder inside it.
    pub fn play(
        self,
        stage: Stage<'_>,
        snapshot: &Snapshot,
        output: &Path,
        caller: Arc<dyn Caller>,
    ) -> Result<Results> {
        // All are read first, so that a wrong one is found before anything has run.
        let seeds: Vec<Seed> = self
            .entries
            .iter()
            .map(|entry| seed_for(entry, stage))
            .collect::<Result<_>>()?;
        let mut kept_client = None;
        let mut recorder = None;
        let mut cases = Vec::new();
        let mut is_rehearsal = false;
        for (Entry { mut case, scenario }, seed) in self.entries.into_iter().zip(seeds) {
            if caller.is_cancelled() {
                break;
            }
            let Some(scenario) = scenario else {
                cases.push(case);
                continue;
            };
            let mut client = match kept_client.take() {
                Some(client) => client,
                None => Client::start(stage, &seed, snapshot, self.debugged.clone(), &*caller)?,
            };
            let session = &mut client.session;
            let started = Instant::now();
            if recorder.is_none() {
                recorder = Some(Recorder::start(output, self.title, self.keeping, session)?);
            }
            session.recorder = recorder.take();
            case.findings.extend(scenario.replay(session, &caller));
            recorder = session.recorder.take();
            case.seconds = started.elapsed().as_secs_f64();
            cases.push(case);
            is_rehearsal = session.is_rehearsal();

            // A smoke run saves nothing, so one rehearsal serves it all.
            let may_be_reused = client.processes.is_some() || self.keeping == Keeping::Failures;
            if may_be_reused && close_all(session, &caller).is_ok() {
                kept_client = Some(client);
            }
        }
        drop(kept_client);

        let mut results = Results::of(snapshot, cases);
        results.rehearsal = is_rehearsal;
        if let Some(recorder) = recorder {
            results.folder = Some(recorder.folder.clone());
            results.evidence = Some(recorder.finish()?);
        }
        Ok(results)
    }
}

fn seed_for(entry: &Entry, stage: Stage<'_>) -> Result<Seed> {
    if let Stage::Rehearsal { seed } = stage
        && let Some(scenario) = &entry.scenario
        && let Some(file) = scenario.seed.as_deref().or(seed)
    {
        return Seed::read(file);
    }
    Ok(Seed::default())
}

struct Client {
    session: Session,
    /// `None` in a rehearsal.
    processes: Option<Running>,
}

impl Client {
    fn start(
        stage: Stage<'_>,
        seed: &Seed,
        snapshot: &Snapshot,
        debugged: Option<Sources>,
        caller: &dyn Caller,
    ) -> Result<Client> {
        let knowledge = Knowledge::of(snapshot.opener()()?);
        let Stage::Base { address } = stage else {
            let client = rehearsal::Client::new(snapshot.opener()()?, seed)?;
            let session = Session::new(Box::new(client), knowledge, Settings::default());
            return Ok(Client {
                session,
                processes: None,
            });
        };
        let launcher = Launcher::from_environment(None)?;
        let saved = Credentials::of_user();
        let access = Access::find(address, Login::default(), Some(&saved), &|_| Ok(()))?;
        launcher.sweep();
        let mut debugger = None;
        if let Some(sources) = debugged {
            let order =
                onecarta_debugger::Order::for_base(Some(&access.target), None, None, sources)?;
            debugger
                .insert(Arc::new(Debugger::start(order, &caller)?))
                .on_errors(Errors::Note)?;
        }
        let order = Order {
            access,
            version: None,
            extras: Extras::default(),
            is_throwaway: true,
            saved: Some(saved),
            label: Label::default(),
        };
        let Started {
            session, running, ..
        } = match &debugger {
            Some(debugger) => {
                launcher.start_debugged(order, debugger, knowledge, Settings::default(), caller)?
            }
            None => launcher.start(order, knowledge, Settings::default(), caller)?,
        };
        Ok(Client {
            session,
            processes: Some(running),
        })
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Some(debugger) = &self.session.debugger {
            debugger.close();
        }
        if let Some(running) = &self.processes {
            running.close_client(&mut self.session);
        }
        self.session.detach();
    }
}
