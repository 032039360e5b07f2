//! Where scenarios are played: each in a rehearsal of its own, or all in one client of a real base.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use onecarta_driver::evidence::{Keeping, Recorder};
use onecarta_driver::launch::{Access, Extras, Label, Launcher, Order, Running, Started};
use onecarta_driver::rehearsal::{Client, Seed};
use onecarta_driver::scenario::{Scenario, close_all};
use onecarta_driver::secret::Login;
use onecarta_driver::session::{Caller, Knowledge, Session, Settings};
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;

use super::Options;
use super::results::{Case, Results};
use crate::{credentials, interrupt};

struct Stage {
    session: Session,
    /// `None` in a rehearsal.
    processes: Option<Running>,
}

impl Stage {
    fn set(options: &Options, seed: &Seed, snapshot: &Snapshot, caller: &dyn Caller) -> Result<Stage> {
        let knowledge = Knowledge::of(snapshot.opener()()?);
        let Some(base) = &options.base else {
            let client = Client::new(snapshot.opener()()?, seed)?;
            return Ok(Stage { session: Session::new(Box::new(client), knowledge, Settings::default()), processes: None });
        };
        let (launcher, saved) = (Launcher::from_environment(None)?, credentials::own());
        let access = Access::find(base, Login::default(), Some(&saved), &|_| Ok(()))?;
        launcher.sweep();
        let order = Order {
            access,
            version: None,
            extras: Extras::default(),
            is_throwaway: true,
            saved: Some(saved),
            label: Label::default(),
        };
        let Started { session, running, .. } = launcher.start(order, knowledge, Settings::default(), caller)?;
        Ok(Stage { session, processes: Some(running) })
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        if let Some(running) = &self.processes {
            running.close_client(&mut self.session);
        }
        self.session.detach();
    }
}

/// Runs the cases that have a scenario. Also gives the folder of their evidence, if there are any.
pub fn play(
    cases: Vec<(Case, Option<Scenario>)>,
    (title, keeping): (&str, Keeping),
    options: &Options,
    snapshot: &Snapshot,
) -> Result<(Results, Option<PathBuf>)> {
    let seed = |scenario: &Option<Scenario>| {
        let file = scenario
            .as_ref()
            .filter(|_| options.base.is_none())
            .and_then(|scenario| scenario.seed.as_ref().or(options.seed.as_ref()));
        file.map(|file| Seed::read(file)).transpose().map(Option::unwrap_or_default)
    };
    let seeds = cases.iter().map(|(_, scenario)| seed(scenario)).collect::<Result<Vec<_>>>()?;
    interrupt::gently(|terminal| {
        let (caller, mut stage, mut recorder, mut played): (Arc<dyn Caller>, Option<Stage>, _, _) =
            (terminal, None, None, Vec::new());
        let mut is_rehearsal = false;
        for ((mut case, scenario), seed) in cases.into_iter().zip(seeds).take_while(|_| !caller.is_cancelled()) {
            if let Some(scenario) = scenario {
                let mut own = stage.take().map_or_else(|| Stage::set(options, &seed, snapshot, &*caller), Ok)?;
                let (folder, started) = (options.output.as_deref().unwrap_or(Path::new("build/recordings/run")), Instant::now());
                own.session.recorder =
                    Some(recorder.take().map_or_else(|| Recorder::start(folder, title, keeping, &own.session), Ok)?);
                case.findings.extend(scenario.replay(&mut own.session, &caller));
                (case.seconds, recorder, is_rehearsal) =
                    (started.elapsed().as_secs_f64(), own.session.recorder.take(), own.session.is_rehearsal());
                // A smoke run saves nothing, so one rehearsal serves it all. A client that is stuck is replaced.
                let is_kept =
                    (own.processes.is_some() || keeping == Keeping::Failures) && close_all(&mut own.session, &caller).is_ok();
                stage = is_kept.then_some(own);
            }
            played.push(case);
        }
        drop(stage);
        let folder = recorder.as_ref().map(|recorder: &Recorder| recorder.folder.clone());
        Ok((Results::of(snapshot, played, is_rehearsal, recorder.map(Recorder::finish).transpose()?), folder))
    })
}
