//! Loading and applying one layer, and writing each outcome into the ledger as it comes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use onecarta_editor::Address;
use onecarta_indexer::read::Format;
use onecarta_indexer::store::Snapshot;
use onecarta_platform::Exit;
use onecarta_query::Result;
use onecarta_query::check::{Severity, findings_in};

use super::outcome::{DeployOptions, LayerOutcome};
use crate::commands::Step;
use crate::context::Context;
use crate::edt::{Conversion, project_of};
use crate::error::{failed, of_file, refused, some_of};
use crate::inventory::{Inventory, hash_of};
use crate::layers::Layer;
use crate::ledger::{Ledger, Sent};
use crate::plan::{LayerPlan, Load, Scope, files_of_things, load_of};
use crate::reading::{ensure_loaded, has_known_cause, is_known_applied, says_loaded};
use crate::session::Session;
use crate::shapes::shapes_of;
use crate::versions::{ROOT, Versions, name_of_file, object_of};

pub struct Delivery<'d, 'a> {
    pub context: Context<'a>,
    pub snapshot: &'d Snapshot,
    pub session: &'d mut Session<'a>,
    pub ledger: &'d Ledger,
    pub options: &'d DeployOptions,
    pub notes: &'d mut Vec<String>,
}

pub fn export_folder(work: &Path, layer: &Layer) -> PathBuf {
    work.join(format!("export-{}", layer.id))
}

/// That of the files which the platform gets.
pub fn platform_format(layer: &Layer) -> Format {
    if layer.is_edt() {
        Format::Hierarchical
    } else {
        layer.location.format
    }
}

/// What the platform is given.
struct Parcel {
    folder: PathBuf,
    format: Format,
    load: Load,
    /// The files that the base is to lose.
    dropped: Vec<String>,
    /// All the files of an EDT project's export.
    export: Option<Inventory>,
}

impl Parcel {
    fn is_whole(&self) -> bool {
        matches!(self.load, Load::Whole(_))
    }

    fn files(&self) -> Option<&[String]> {
        match &self.load {
            Load::Files(files) => Some(files),
            _ => None,
        }
    }

    fn paths(&self) -> impl Iterator<Item = &String> {
        self.files().into_iter().flatten().chain(&self.dropped)
    }

    fn sent(&self) -> Sent {
        if self.is_whole() {
            return Sent::Everything;
        }
        Sent::Names(
            self.paths()
                .map(|path| name_of_file(self.format, path))
                .collect(),
        )
    }
}

impl Sent {
    /// Whether it overwrites or removes the base's thing of this name.
    fn covers(&self, name: &str) -> bool {
        match self {
            Sent::Everything => true,
            Sent::Names(names) => names.contains(name),
        }
    }
}

impl Delivery<'_, '_> {
    pub fn run(mut self, mut plan: LayerPlan, outcome: &mut LayerOutcome) -> Result<()> {
        if plan.load != Load::Nothing {
            self.load(&mut plan, outcome)?;
        }
        outcome.loaded = true;
        if !self.options.no_apply {
            self.apply(&plan.layer).map_err(|mut failure| {
                failure.message = format!(
                    "{} is loaded but not applied, and the next deploy applies it; {}",
                    plan.layer.name, failure.message
                );
                failure
            })?;
            outcome.applied = true;
        }
        Ok(())
    }

    fn load(&mut self, plan: &mut LayerPlan, outcome: &mut LayerOutcome) -> Result<()> {
        let layer = plan.layer.clone();
        let found = self.session.versions(plan.name_in_base())?;
        if found.is_none() {
            plan.standing.name.clear();
            self.notes.push(format!(
                "{} is new in the base, where an extension starts in safe mode",
                layer.name
            ));
        }
        let is_new = found
            .as_ref()
            .is_none_or(|found| !layer.is_extension && found.is_blank());
        let found = found.unwrap_or_default();
        if is_new {
            plan.load = Load::Whole(String::new());
        }
        let parcel = self.parcel(plan)?;
        let others = if is_new {
            BTreeSet::new()
        } else {
            self.changed_by_others(plan, &found, &parcel.sent())?
        };
        let mut versions = if parcel.load == Load::Nothing {
            found
        } else {
            self.send(plan, &parcel, &found)?
        };
        outcome.loaded = true;
        outcome.whole = parcel.is_whole();
        outcome.files = parcel.files().map_or(outcome.files, <[String]>::len);
        self.record(plan, &parcel)?;

        // What others have changed, and this load has left alone, keeps its old version until it is pulled.
        versions.copy(
            &self.ledger.known_versions(&layer)?.unwrap_or_default(),
            others.iter(),
        );
        self.ledger.versions(&layer).write(&versions)?;
        self.ledger
            .standing(&layer)
            .change(|standing| standing.in_doubt = None)
    }

    /// The result has the base's versions after the load. `found` has those before it.
    fn send(&mut self, plan: &LayerPlan, parcel: &Parcel, found: &Versions) -> Result<Versions> {
        let standing = self.ledger.standing(&plan.layer);
        standing.change(|standing| {
            standing.in_doubt = Some(parcel.sent());
            standing.is_unapplied = true;
        })?;
        let step = Step::Load {
            folder: &parcel.folder,
            format: parcel.format,
            files: parcel.files(),
        };
        let finished = self.session.run(step, plan.name_in_base())?;
        if matches!(finished.exit, Exit::Status(status) if status != 0) {
            // A refused load changes nothing.
            standing.write(&plan.standing)?;
        }
        ensure_loaded(&finished)?;
        let versions = self
            .session
            .versions(plan.layer.extension())?
            .unwrap_or_default();
        // The Designer's log of a good load is empty, so only the versions show that there was one.
        if versions == *found
            && (parcel.is_whole() || plan.has_new_content())
            && !says_loaded(&finished)
        {
            return Err(failed(
                "the load ended well, but the base has not changed; read the log",
            ));
        }
        Ok(versions)
    }

    fn parcel(&mut self, plan: &LayerPlan) -> Result<Parcel> {
        let layer = &plan.layer;
        let mut parcel = Parcel {
            folder: layer.location.root.clone(),
            format: platform_format(layer),
            load: plan.load.clone(),
            dropped: plan.delta.clone().unwrap_or_default().removed,
            export: None,
        };
        if layer.is_edt() {
            parcel.folder = export_folder(self.session.work(), layer);
            Conversion {
                command: "export",
                project: project_of(&layer.location.root),
                files: &parcel.folder,
            }
            .run(self.session)?;
            let export = Inventory::take(&parcel.folder, None)?;
            if !plan.is_whole() {
                (parcel.load, parcel.dropped) = self.load_of_export(plan, &export)?;
            }
            parcel.export = Some(export);
        }
        Ok(parcel)
    }

    /// What to load of the export, for the objects of the plan, and the files that it no longer has.
    fn load_of_export(
        &self,
        plan: &LayerPlan,
        exported: &Inventory,
    ) -> Result<(Load, Vec<String>)> {
        let known = self
            .ledger
            .exported(&plan.layer)
            .read()?
            .map(|before| exported.since(&before));
        let mut objects = plan.objects();
        // A project keeps its languages in its root file.
        if objects.iter().any(|object| object.kind().tag() == ROOT) {
            let languages = exported
                .paths()
                .filter(|path| path.starts_with("Languages/"));
            objects.extend(languages.map(|path| Address::of_file(Format::Hierarchical, path)));
        }
        let mut delta = files_of_things(Format::Hierarchical, &objects, exported, known.as_ref());
        if let (Some(known), Scope::Changed, None) =
            (&known, &self.options.scope, &plan.standing.in_doubt)
        {
            delta
                .changed
                .retain(|path| known.changed.binary_search(path).is_ok());
        }
        Ok((
            load_of(Format::Hierarchical, &delta, exported),
            delta.removed,
        ))
    }

    /// Refuses to overwrite any of them. The result has those that the load leaves alone.
    fn changed_by_others(
        &mut self,
        plan: &LayerPlan,
        found: &Versions,
        sent: &Sent,
    ) -> Result<BTreeSet<String>> {
        let name = &plan.layer.name;
        let Some(known) = self.ledger.known_versions(&plan.layer)? else {
            if matches!(sent, Sent::Everything) && !self.options.replace {
                return Err(refused(format!(
                    "the base has a {name} that did not come from here, and this would replace it; compare with `onecarta pull --dry-run`, or give --replace"
                )));
            }
            return Ok(BTreeSet::new());
        };
        let is_ours = |changed: &String| {
            plan.standing
                .in_doubt
                .as_ref()
                .is_some_and(|ours| ours.covers(changed) || ours.covers(ROOT))
        };
        let changed = found
            .since(&known)
            .into_iter()
            .map(|change| change.name)
            .filter(|changed| !is_ours(changed));
        // The root that is sent does not list an object that others have added.
        let is_lost = |changed: &String| {
            sent.covers(changed) || sent.covers(ROOT) && !known.0.contains_key(&object_of(changed))
        };
        let (lost, left): (Vec<String>, Vec<String>) = changed.partition(is_lost);
        if !lost.is_empty() && !self.options.replace {
            return Err(refused(format!(
                "these have changed in the base since the last exchange, and would be overwritten: {}; run `onecarta pull` first, or give --replace",
                some_of(&lost)
            )));
        }
        if !left.is_empty() {
            self.notes.push(format!(
                "{name} has other changes in the base, which stay; `onecarta status` lists them"
            ));
        }
        Ok(left.into_iter().collect())
    }

    fn record(&mut self, plan: &mut LayerPlan, parcel: &Parcel) -> Result<()> {
        let (layer, ledger) = (&plan.layer, self.ledger);
        if parcel.is_whole() {
            plan.shapes.extend(shapes_of(
                self.snapshot,
                layer.id,
                self.snapshot.ids_in(layer.id)?,
            )?);
            if ledger.shapes(layer).read()?.is_none() {
                ledger.shapes(layer).write(&Default::default())?;
            }
            let errors = findings_in(self.snapshot, None, self.context.sources.progress)?
                .into_iter()
                .filter(|finding| finding.severity == Severity::Error);
            plan.errors
                .extend(errors.map(|finding| finding.fingerprint));
            ledger.files(layer).write(&plan.now)?;
        } else if let Some(mut before) = plan.before.take() {
            before.absorb(&plan.now, plan.touched().into_iter());
            ledger.files(layer).write(&before)?;
        }
        match (&parcel.export, ledger.exported(layer).read()?) {
            (Some(export), _) if parcel.is_whole() => ledger.exported(layer).write(export)?,
            (Some(export), Some(mut before)) => {
                before.absorb(export, parcel.paths());
                ledger.exported(layer).write(&before)?;
            }
            _ => {}
        }
        ledger.standing(layer).change(|standing| {
            standing.name.clone_from(&layer.name);
            standing.known_errors.append(&mut plan.errors);
            standing.loaded_shapes.append(&mut plan.shapes);
        })
    }

    fn apply(&mut self, layer: &Layer) -> Result<()> {
        let finished = self
            .session
            .run(Step::Apply(self.options.consent()), layer.extension())?;
        let is_applied = is_known_applied(&finished).map_err(|mut failure| {
            // The Designer's words for a warning are not on record.
            if !self.options.allow_data_loss && !has_known_cause(&finished) {
                failure.message +=
                    ". If that warns of data that would go, --allow-data-loss accepts it";
            }
            failure
        })?;
        if !is_applied && self.saved(layer, false)? != self.saved(layer, true)? {
            return Err(failed(
                "the apply ended well, but the database's configuration still differs from the loaded one; read the log",
            ));
        }
        let mut standing = self.ledger.standing(layer).get()?;
        if !standing.loaded_shapes.is_empty()
            && let Some(mut shapes) = self.ledger.shapes(layer).read()?
        {
            shapes.append(&mut standing.loaded_shapes);
            shapes.retain(|_, stored| !stored.is_empty());
            self.ledger.shapes(layer).write(&shapes)?;
        }
        standing.loaded_shapes.clear();
        standing.is_unapplied = false;
        self.ledger.standing(layer).write(&standing)
    }

    /// The hash of the main configuration as a file, or of the database's.
    fn saved(&mut self, layer: &Layer, of_database: bool) -> Result<u64> {
        let file = self.session.runner.fresh_file("saved.cf");
        self.session.make(
            Step::Save {
                file: &file,
                of_database,
            },
            layer.extension(),
            &file,
        )?;
        Ok(hash_of(
            &std::fs::read(&file).map_err(of_file("read", &file))?,
        ))
    }
}
