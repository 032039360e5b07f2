//! Running one action on a repository.

use std::ffi::OsString;
use std::path::Path;

use onecarta_editor::Address;
use onecarta_editor::xml::{Style, Tag, Tool};
use onecarta_indexer::model::Kind;
use onecarta_indexer::read::Format;
use onecarta_indexer::store::Snapshot;
use onecarta_platform::{Finished, decode, path_argument, unwritable, words};
use onecarta_query::Result;
use onecarta_query::lookup::reach;

use super::log::{FRAME, NOT_REACHED, outcomes, versions};
use super::request::{Action, ObjectOutcome, ObjectState, RepositoryOptions, RepositoryReport};
use crate::bases::{Bases, Repository};
use crate::commands::{Program, Step};
use crate::context::Context;
use crate::error::{failed, invalid, of_file, refused, some_of};
use crate::inventory::Inventory;
use crate::layers::Layer;
use crate::ledger::Ledger;
use crate::pull::{PullOptions, pull_in};
use crate::reading::{ensure_ended_well, failure, says};
use crate::session::Session;
use crate::versions::{ROOT, object_of, object_of_file};

pub fn repository(
    context: Context<'_>,
    action: &Action,
    options: &RepositoryOptions,
) -> Result<RepositoryReport> {
    let mut bases = Bases::of(context.sources.store)?;
    let mut base = bases.choose_one(options.base.as_deref(), &context.sources.paths.main)?;
    let snapshot = context.snapshot(false)?;
    let layer = Layer::named(&snapshot, options.extension.as_deref())?;
    let ledger = Ledger::of(context.sources.store, &base)?;
    let extension = layer.extension().unwrap_or_default().to_owned();
    if let Action::Connect { address, user } | Action::Create { address, user } = action {
        base.repositories
            .retain(|known| known.extension != extension);
        base.repositories.push(Repository {
            extension: extension.clone(),
            address: checked_address(context, address, matches!(action, Action::Create { .. }))?,
            user: user.clone(),
        });
    }
    let address = base
        .repository(layer.extension())
        .map(|own| own.address.clone());
    let mut report = RepositoryReport {
        base: base.name.clone(),
        address,
        ..RepositoryReport::default()
    };
    let locked = Vec::from_iter(ledger.standing(&layer).get()?.locked);
    if *action == Action::Status {
        report.objects = locked
            .into_iter()
            .map(|name| ObjectOutcome {
                name,
                state: ObjectState::Locked,
                user: None,
            })
            .collect();
        report.notes.push(
            "the platform cannot list locks, so these are the ones taken from here, as last seen"
                .to_owned(),
        );
        return Ok(report);
    }
    if report.address.is_none() {
        return Err(refused(format!(
            "{} is in no repository that is known here; run `onecarta repository connect ADDRESS --user NAME`",
            base.name
        )));
    }
    let mut objects = options
        .names
        .iter()
        .map(|name| lockable(&snapshot, name))
        .collect::<Result<Vec<_>>>()?;
    if objects.is_empty()
        && !options.all
        && matches!(
            action,
            Action::Lock | Action::Unlock | Action::Commit { .. }
        )
    {
        objects = if *action == Action::Lock {
            Vec::new()
        } else {
            locked.clone()
        };
        if objects.is_empty() {
            return Err(invalid("name the objects, or give --all for every one"));
        }
    }
    drop(snapshot);

    let mut session = Session::open(&base, context.workplace)?;
    let mut work = Work {
        context,
        session: &mut session,
        ledger: &ledger,
        layer: &layer,
        options,
        objects,
        locked,
        report: &mut report,
    };
    let result = work.run(action);
    let ((), log) = session.finish(&ledger, "repository", result)?;
    report.log = Some(log);
    if matches!(
        action,
        Action::Create { .. } | Action::Connect { .. } | Action::Disconnect
    ) && report.error.is_none()
    {
        base.repositories
            .retain(|known| known.extension != extension || *action != Action::Disconnect);
        report.address = base
            .repository(layer.extension())
            .map(|own| own.address.clone());
        for own in bases.all.iter_mut().filter(|own| own.name == base.name) {
            (own.repositories, own.from_cdt) = (base.repositories.clone(), false);
        }
        bases.save()?;
    }
    Ok(report)
}

fn checked_address(context: Context<'_>, address: &str, is_new: bool) -> Result<String> {
    if address.contains("://") {
        return match address.contains(['@', '"']) {
            true => Err(invalid(
                "a repository's address takes no login; give --user, and save its password with `onecarta credentials add`",
            )),
            false => Ok(address.to_owned()),
        };
    }
    (context.workplace.may_touch)(Path::new(address))?;
    if is_new {
        std::fs::create_dir_all(address).map_err(of_file("write", Path::new(address)))?;
    }
    let folder = Path::new(address)
        .canonicalize()
        .map_err(of_file("read", Path::new(address)))?;
    Ok(onecarta_indexer::display_path(&folder))
}

/// Forms and templates are locked by themselves, and a field only through its owner.
fn lockable(snapshot: &Snapshot, name: &str) -> Result<String> {
    let address = match (reach(snapshot, name, |_| false), Address::parse(name)) {
        (Ok(reached), _) => Address::of(reached.found.object, reached.found.node),
        (Err(_), Some(address)) => address,
        (Err(failure), None) => return Err(failure),
    };
    let owner = address.file_owner(Format::Hierarchical);
    Ok(if owner.kind() == Kind::Configuration {
        ROOT.to_owned()
    } else {
        owner.reference()
    })
}

struct Work<'w, 'a> {
    context: Context<'a>,
    session: &'w mut Session<'a>,
    ledger: &'w Ledger,
    layer: &'w Layer,
    options: &'w RepositoryOptions,
    /// With none, the action covers everything.
    objects: Vec<String>,
    /// As last seen.
    locked: Vec<String>,
    report: &'w mut RepositoryReport,
}

impl Work<'_, '_> {
    fn run(&mut self, action: &Action) -> Result<()> {
        let if_set =
            |is_set: bool, flag: &str| Vec::from_iter(is_set.then(|| OsString::from(flag)));
        let discards = if_set(self.options.discard_changes, "-force");
        let (command, switches) = match action {
            Action::Create { .. } => ("Create", Vec::new()),
            Action::Connect { .. } => ("BindCfg", if_set(self.options.replace, "-forceReplaceCfg")),
            Action::Disconnect => ("UnbindCfg", discards),
            Action::Lock => ("Lock", self.object_switches()?),
            Action::Unlock => ("Unlock", [self.object_switches()?, discards].concat()),
            Action::Commit {
                comment,
                keeps_locks,
            } => {
                self.ensure_deployed()?;
                if cfg!(windows) && comment.contains('"') {
                    return Err(invalid(
                        "the Designer's command line cannot carry a quote; leave it out of the comment",
                    ));
                }
                let lines = comment
                    .lines()
                    .filter(|line| !line.trim().is_empty())
                    .flat_map(|line| words(["-comment", &as_value(line)]));
                (
                    "Commit",
                    [
                        self.object_switches()?,
                        lines.collect(),
                        if_set(*keeps_locks, "-keepLocked"),
                    ]
                    .concat(),
                )
            }
            Action::Update => {
                self.ensure_update_is_safe()?;
                (
                    "UpdateCfg",
                    [self.object_switches()?, words(["-force"])].concat(),
                )
            }
            Action::History { from } => return self.history(*from),
            Action::Status => return Ok(()),
        };
        let finished = self.designer(command, switches, true)?;
        self.read(action, &finished)?;
        self.bring_back(action)
    }

    fn designer(
        &mut self,
        command: &str,
        switches: Vec<OsString>,
        changes_base: bool,
    ) -> Result<Finished> {
        let switches = [
            vec![format!("/ConfigurationRepository{command}").into()],
            switches,
        ]
        .concat();
        self.session.run(
            Step::Designer {
                switches: &switches,
                changes_base,
            },
            self.layer.extension(),
        )
    }

    fn object_switches(&self) -> Result<Vec<OsString>> {
        if self.objects.is_empty() {
            return Ok(Vec::new());
        }
        let entry = |name: &String| {
            let tag = if name == ROOT {
                Tag::new(ROOT)
            } else {
                Tag::new("Object").attribute("fullName", name)
            };
            tag.attribute("includeChildObjects", false)
        };
        let root = Tag::holding("Objects", self.objects.iter().map(entry));
        let root = root
            .attribute("xmlns", "http://v8.1c.ru/8.3/config/objects")
            .attribute("version", "1.0");
        let file = self.session.work().join("objects.xml");
        std::fs::write(&file, Style::of(Tool::Platform, "\r\n").document(&root))
            .map_err(unwritable)?;
        Ok(vec!["-Objects".into(), path_argument("", &file)])
    }

    /// A commit takes what the base has, and not what the sources do.
    fn ensure_deployed(&self) -> Result<()> {
        let Some(before) = self.ledger.files(self.layer).read()? else {
            return Ok(());
        };
        let delta = Inventory::take(&self.layer.location.root, Some(&before))?.since(&before);
        let is_committed = |path: &&String| {
            self.objects.is_empty()
                || self
                    .objects
                    .iter()
                    .any(|name| object_of(name) == object_of_file(self.layer.location.format, path))
        };
        match Vec::from_iter(delta.paths().filter(is_committed)) {
            unsent if unsent.is_empty() => Ok(()),
            unsent => Err(refused(format!(
                "the base lacks the changes in {}; run `onecarta deploy --no-apply` first",
                some_of(&unsent)
            ))),
        }
    }

    /// On a base that is not connected, an update replaces the configuration and ends well.
    fn ensure_update_is_safe(&mut self) -> Result<()> {
        let at_risk: Vec<&String> = self
            .locked
            .iter()
            .filter(|name| self.objects.is_empty() || self.objects.contains(name))
            .collect();
        if !at_risk.is_empty() && !self.options.discard_changes {
            return Err(refused(format!(
                "an update overwrites what is not committed in {}; commit or unlock first, or give --discard-changes",
                some_of(&at_risk)
            )));
        }
        if !self.options.discard_changes && !self.ledger.standing(self.layer).get()?.knows_locks {
            return Err(refused(
                "an update overwrites what is not committed, and it is not known here what this base has locked; commit that, and give --discard-changes once",
            ));
        }
        let folder = self.session.empty_folder("versions")?;
        let route = self.session.route.clone();
        (self.session.route.program, self.session.route.repositories) =
            (Program::Designer, Vec::new());
        let probe = self
            .session
            .run(Step::Versions(&folder), self.layer.extension());
        self.session.route.repositories = route.repositories;
        let probe = probe?;
        ensure_ended_well(&probe)?;
        if says(&probe, &[NOT_REACHED]) || self.options.replace {
            return Ok(());
        }
        Err(refused(
            "the base does not say that it is connected, and an update would then replace its configuration; run `onecarta repository connect`, or give --replace",
        ))
    }

    /// A lock is not atomic, so the lines count whatever the status is.
    fn read(&mut self, action: &Action, finished: &Finished) -> Result<()> {
        use ObjectState::*;
        let mut objects = outcomes(&finished.log);
        let is_done = ensure_ended_well(finished).is_ok();
        let is_exchange = says(finished, &[FRAME]);
        if !is_exchange
            && objects.is_empty()
            && (!is_done
                || matches!(
                    action,
                    Action::Lock | Action::Unlock | Action::Commit { .. }
                ))
        {
            return Err(failure(finished));
        }
        for name in &self.objects {
            if !objects
                .iter()
                .any(|one| one.name == *name && one.state != Fetched)
                && *action != Action::Update
            {
                // Locking one's own again prints nothing.
                let is_ours = *action == Action::Lock && (is_done || self.locked.contains(name));
                objects.push(ObjectOutcome {
                    name: name.clone(),
                    state: if is_ours { Locked } else { NotReported },
                    user: None,
                });
            }
        }
        let stopped: Vec<&String> = objects
            .iter()
            .filter(|one| one.state.is_obstacle())
            .map(|one| &one.name)
            .collect();
        self.report.error = match &stopped[..] {
            _ if objects.iter().any(|one| one.state == Changed) => Some(format!(
                "{} has changes, so nothing is unlocked; commit them, or give --discard-changes",
                some_of(&stopped)
            )),
            [] => (!is_done).then(|| failure(finished).message),
            _ => Some(format!(
                "this was not done for {}; the list of objects says why, and what was done for the rest",
                some_of(&stopped)
            )),
        };
        let releases = is_done
            && matches!(
                action,
                Action::Commit {
                    keeps_locks: false,
                    ..
                }
            );
        let changes_base = objects
            .iter()
            .any(|one| matches!(one.state, Fetched | Deleted));
        self.ledger.standing(self.layer).change(|standing| {
            for one in &objects {
                match one.state {
                    Locked => _ = standing.locked.insert(one.name.clone()),
                    Unlocked | NotLocked | LockedByOther => _ = standing.locked.remove(&one.name),
                    // A commit does not log its unlocks.
                    Committed | Unchanged if releases => _ = standing.locked.remove(&one.name),
                    _ => {}
                }
            }
            standing
                .locked
                .retain(|_| *action != Action::Disconnect || !is_done);
            standing.is_unapplied |= changes_base;
            standing.knows_locks |= is_done
                && matches!(
                    action,
                    Action::Create { .. } | Action::Connect { .. } | Action::Update
                );
        })?;
        self.report.objects = objects;
        Ok(())
    }

    /// Without this, the next deploy would undo a colleague's work that the base has just fetched.
    fn bring_back(&mut self, action: &Action) -> Result<()> {
        let is_fetched = self
            .report
            .objects
            .iter()
            .any(|one| matches!(one.state, ObjectState::Fetched | ObjectState::Deleted));
        if !is_fetched {
            let is_replaced = matches!(action, Action::Connect { .. })
                || *action == Action::Unlock && self.options.discard_changes;
            self.report.notes.extend(is_replaced.then(|| {
                "the base's configuration may have changed; see `onecarta status`".to_owned()
            }));
            return Ok(());
        }
        match pull_in(
            self.context,
            self.session,
            self.ledger,
            &PullOptions::default(),
            Some(&self.layer.key),
        ) {
            Ok(pulled) => self.report.pulled = Some(pulled.result),
            Err(failure) => {
                let cause = format!(
                    "the base has fetched newer versions, and they are not in the sources yet: {}",
                    failure.message
                );
                self.report.error = Some(
                    self.report
                        .error
                        .take()
                        .map_or(cause.clone(), |first| format!("{first}; {cause}")),
                );
            }
        }
        self.report.notes.push(
            "the base has newer versions, which the next `onecarta deploy` applies".to_owned(),
        );
        Ok(())
    }

    fn history(&mut self, from: Option<u32>) -> Result<()> {
        let file = self.session.runner.fresh_file("history.txt");
        let first = from
            .iter()
            .flat_map(|number| words(["-NBegin", &number.to_string()]))
            .collect();
        let finished = self.designer(
            "Report",
            [
                vec![path_argument("", &file)],
                first,
                words(["-ReportFormat", "txt"]),
            ]
            .concat(),
            false,
        )?;
        ensure_ended_well(&finished)?;
        let text = decode(&std::fs::read(&file).map_err(|_| failure(&finished))?);
        self.session.log.extend(text.lines().map(str::to_owned));
        let mut all = versions(&text);
        if all.is_empty() && from.is_none() {
            return Err(failed(
                "the repository's report has a layout or a language that onecarta does not know; it is in the log",
            ));
        }
        let is_asked = |name: &String| {
            self.objects
                .iter()
                .any(|asked| name == asked || name.starts_with(&format!("{asked}.")))
        };
        all.retain(|one| {
            self.objects.is_empty()
                || one
                    .added
                    .iter()
                    .chain(&one.changed)
                    .chain(&one.removed)
                    .any(is_asked)
        });
        self.report.versions = all;
        Ok(())
    }
}

/// The Designer would take a line that starts with `-` or `/` for a switch.
fn as_value(line: &str) -> String {
    if line.starts_with(['-', '/']) {
        format!(" {line}")
    } else {
        line.to_owned()
    }
}
