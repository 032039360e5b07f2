//! Loading and applying one layer, and writing each outcome into the ledger as it comes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use onecarta_editor::Address;
use onecarta_indexer::read::Format;
use onecarta_indexer::store::Snapshot;
use onecarta_platform::Exit;
use onecarta_query::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::others::Meeting;
use super::outcome::{DeployOptions, LayerOutcome};
use crate::commands::Step;
use crate::edt::{Conversion, project_of};
use crate::error::{failed, of_file};
use crate::inventory::Inventory;
use crate::layers::Layer;
use crate::ledger::{Ledger, Sent};
use crate::plan::{LayerPlan, Load, Scope, files_of_things, load_of, vendors_of};
use crate::reading::{
    ensure_ended_well, ensure_loaded, has_known_cause, is_known_applied, says_loaded,
};
use crate::session::Session;
use crate::shapes::shapes_of;
use crate::versions::{ROOT, Versions, name_of_file};

pub struct Delivery<'d, 'a> {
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
        let known = if is_new {
            Some(Versions::default())
        } else {
            self.known_versions(plan)?
        };
        let mut others = BTreeSet::new();
        if !is_new {
            let meeting = Meeting {
                plan,
                found: &found,
                known: known.as_ref(),
                sent: &parcel.sent(),
            };
            others = meeting.others_changes(self.options.replace, self.notes)?;
        }
        let (mut versions, result) = if parcel.load == Load::Nothing {
            (found, Ok(()))
        } else {
            self.send(plan, &parcel, &found)?
        };
        // What others have changed keeps its old version until it is pulled. Of a base that was not
        // known, a partial load tells too little to be remembered.
        if known.is_some() || parcel.is_whole() {
            versions.copy(&known.unwrap_or_default(), others.iter());
            self.ledger.versions(&layer).write(&versions)?;
        }
        result?;
        outcome.loaded = true;
        outcome.whole = parcel.is_whole();
        outcome.files = parcel.files().map_or(outcome.files, <[String]>::len);
        self.record(plan, &parcel)
    }

    /// A dump's own version file is older than whatever a pipeline has deployed from Git since.
    fn known_versions(&self, plan: &LayerPlan) -> Result<Option<Versions>> {
        match plan.commit {
            Some(_) => self.ledger.versions(&plan.layer).read(),
            None => self.ledger.known_versions(&plan.layer),
        }
    }

    /// Gives the base's versions after the load, and whether it took all that was sent. `found` has
    /// those before it.
    fn send(
        &mut self,
        plan: &LayerPlan,
        parcel: &Parcel,
        found: &Versions,
    ) -> Result<(Versions, Result<()>)> {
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
        ensure_ended_well(&finished)?;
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
        Ok((versions, ensure_loaded(&finished)))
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
                (parcel.load, parcel.dropped) =
                    self.load_of_export(plan, &parcel.folder, &export)?;
            }
            parcel.export = Some(export);
        }
        Ok(parcel)
    }

    /// What to load of the export, for the objects of the plan, and the files that it no longer has.
    fn load_of_export(
        &self,
        plan: &LayerPlan,
        folder: &Path,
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
            load_of(folder, Format::Hierarchical, &delta, exported),
            delta.removed,
        ))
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
            let vendors = vendors_of(self.snapshot)?;
            ledger
                .standing(layer)
                .change(|standing| standing.vendors = Some(vendors))?;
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
            standing.in_doubt = None;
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
        Ok(xxh3_64(
            &std::fs::read(&file).map_err(of_file("read", &file))?,
        ))
    }
}
