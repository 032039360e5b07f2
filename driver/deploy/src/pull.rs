//! `pull`: bringing a base's changes into the sources, as one edit that can be undone.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use onecarta_editor::{Address, Incoming, Options, Outcome, land};
use onecarta_indexer::read::{Format, native_path};
use onecarta_indexer::store::Snapshot;
use onecarta_query::lookup::reach;
use onecarta_query::{Answer, Result};
use xxhash_rust::xxh3::xxh3_64;

use crate::bases::Bases;
use crate::commands::Step;
use crate::context::Context;
use crate::edt::Conversion;
use crate::error::{of_file, refused, some_of};
use crate::inventory::{Inventory, hash_of, is_text};
use crate::layers::Layer;
use crate::ledger::Ledger;
use crate::reading::ensure_ended_well;
use crate::session::Session;
use crate::shapes::{forget, shapes_of};
use crate::versions::{BaseChangeKind, ROOT, Versions, name_of_file, object_of, object_of_file};

#[derive(Clone, Debug, Default)]
pub struct PullOptions {
    pub base: Option<String>,
    /// With none, all that has changed in the base.
    pub names: Vec<String>,
    pub dry_run: bool,
    /// Takes the base's file even where the sources' has changed too.
    pub overwrite: bool,
}

pub fn pull(context: Context<'_>, options: &PullOptions) -> Result<Answer<Outcome>> {
    let base = Bases::of(context.sources.store)?
        .choose_one(options.base.as_deref(), &context.sources.paths.main)?;
    let ledger = Ledger::of(context.sources.store, &base)?;
    let mut session = Session::open(&base, context.workplace)?;
    let pulled = pull_in(context, &mut session, &ledger, options, None);
    Ok(session.finish(&ledger, "pull", pulled)?.0)
}

/// With `only`, just the layer of that key.
pub(crate) fn pull_in(
    context: Context<'_>,
    session: &mut Session<'_>,
    ledger: &Ledger,
    options: &PullOptions,
    only: Option<&str>,
) -> Result<Answer<Outcome>> {
    let snapshot = context.snapshot(false)?;
    let objects = options
        .names
        .iter()
        .map(|name| object_named(&snapshot, name))
        .collect::<Result<BTreeSet<_>>>()?;
    let mut fetched = Vec::new();
    for layer in Layer::all_of(&snapshot)?
        .into_iter()
        .filter(|layer| only.is_none_or(|key| key == layer.key))
    {
        fetched.extend(Fetched::of(session, ledger, layer, &objects)?);
    }
    drop(snapshot);
    if let Some(missing) = objects
        .iter()
        .find(|object| !fetched.iter().any(|one| one.names.contains(*object)))
    {
        return Err(refused(format!(
            "the base has no {missing}; `onecarta deploy` sends it there"
        )));
    }
    let conflicts: Vec<String> = fetched
        .iter()
        .flat_map(Fetched::conflicts)
        .cloned()
        .collect();
    let warning = format!(
        "these files have changes that the base has not got, and a pull overwrites them: {}",
        some_of(&conflicts)
    );
    if !conflicts.is_empty() && !options.overwrite && !options.dry_run {
        return Err(refused(format!(
            "{warning}; look at `onecarta pull --dry-run`, and give --overwrite to take the base's"
        )));
    }
    let files = fetched
        .iter()
        .map(Fetched::incoming)
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect();
    let mut answer = land(
        context.sources,
        files,
        "pull",
        &Options {
            dry_run: options.dry_run,
            ..Options::default()
        },
    )?;
    answer
        .result
        .notes
        .extend((!conflicts.is_empty()).then_some(warning));
    if !options.dry_run {
        let snapshot = context.snapshot(false)?;
        fetched
            .into_iter()
            .try_for_each(|one| one.record(&snapshot, ledger))?;
    }
    Ok(answer)
}

/// As the version file has it. The sources need not have the object yet.
pub(crate) fn object_named(snapshot: &Snapshot, name: &str) -> Result<String> {
    match (reach(snapshot, name, |_| false), Address::parse(name)) {
        (Ok(reached), _) => Ok(object_of(
            &Address::of(reached.found.object, reached.found.object).reference(),
        )),
        (Err(_), Some(address)) => Ok(object_of(&address.reference())),
        (Err(failure), None) => Err(failure),
    }
}

/// What one layer of the base has given.
struct Fetched {
    layer: Layer,
    /// The base's versions, and the names of those that are taken.
    versions: Versions,
    names: BTreeSet<String>,
    /// It is all of the layer.
    is_whole: bool,
    /// In the sources' format.
    folder: PathBuf,
    dumped: Inventory,
    local: Inventory,
    /// The sources as of the last exchange.
    before: Option<Inventory>,
    /// The files of those names, on either side.
    paths: BTreeSet<String>,
}

impl Fetched {
    /// `None` if there is nothing to take.
    fn of(
        session: &mut Session<'_>,
        ledger: &Ledger,
        layer: Layer,
        objects: &BTreeSet<String>,
    ) -> Result<Option<Fetched>> {
        let Some(versions) = session.versions(layer.extension())? else {
            return Ok(None);
        };
        let known = ledger.known_versions(&layer)?;
        if versions.is_blank()
            && !layer.is_extension
            && !known.as_ref().is_some_and(Versions::is_blank)
        {
            return Err(refused(
                "the base is empty, and a pull would delete the sources; run `onecarta deploy --all` first",
            ));
        }
        let is_whole = known.is_none() && objects.is_empty();
        let names = names_to_take(&versions, &known.unwrap_or_default(), objects);
        if names.is_empty() {
            return Ok(None);
        }
        let format = layer.location.format;
        let folder = dump(session, &layer, &versions, (!is_whole).then_some(&names))?;
        let dumped = Inventory::take(&folder, None)?;
        let before = ledger.files(&layer).read()?;
        let local = Inventory::take(&layer.location.root, before.as_ref())?;
        // A project's files do not match the versions one to one, so there whole objects are taken.
        let taken_objects: BTreeSet<String> = names.iter().map(|name| object_of(name)).collect();
        let is_taken = |path: &&String| match format {
            _ if is_whole => true,
            Format::Edt => taken_objects.contains(&object_of_file(format, path)),
            _ => names.contains(&name_of_file(format, path)),
        };
        let paths = dumped
            .paths()
            .chain(local.paths())
            .filter(is_taken)
            .cloned()
            .collect();
        let mut fetched = Fetched {
            layer,
            versions,
            names,
            is_whole,
            folder,
            dumped,
            local,
            before,
            paths,
        };
        fetched.keep_what_only_the_sources_changed(objects);
        Ok(Some(fetched))
    }

    /// A load of the root gives everything a new version, so a new version may hold the old text.
    fn keep_what_only_the_sources_changed(&mut self, named: &BTreeSet<String>) {
        let (Some(before), format) = (&self.before, self.layer.location.format) else {
            return;
        };
        self.paths.retain(|path| {
            named.contains(&object_of_file(format, path))
                || before.hash(path) != self.dumped.hash(path)
        });
    }

    fn differing(&self) -> impl Iterator<Item = &String> {
        self.paths
            .iter()
            .filter(|path| self.local.hash(path) != self.dumped.hash(path))
    }

    /// With no earlier exchange, any file of the sources may be someone's work.
    fn conflicts(&self) -> impl Iterator<Item = &String> {
        self.differing().filter(|path| {
            self.local.hash(path) != self.before.as_ref().and_then(|before| before.hash(path))
        })
    }

    fn incoming(&self) -> Result<Vec<Incoming>> {
        let mut files = Vec::new();
        for path in self.differing() {
            let read = |folder: &Path| {
                let file = native_path(folder, path);
                std::fs::read(&file).map_err(of_file("read", &file))
            };
            let own = self
                .local
                .hash(path)
                .map(|_| read(&self.layer.location.root))
                .transpose()?;
            if own.as_ref().map(|bytes| hash_of(path, bytes)) != self.local.hash(path) {
                return Err(refused(format!(
                    "{path} has changed meanwhile, so nothing was written; try again"
                )));
            }
            let mut content = self
                .dumped
                .hash(path)
                .map(|_| read(&self.folder))
                .transpose()?;
            // A checkout whose lines Git has converted keeps its line ends.
            if let (Some(new), Some(old)) = (&mut content, &own)
                && is_text(path)
                && old.contains(&b'\n')
                && !old.contains(&b'\r')
            {
                new.retain(|byte| *byte != b'\r');
            }
            files.push(Incoming {
                layer: self.layer.id,
                path: path.clone(),
                content,
                replaces: own.as_deref().map(xxh3_64),
            });
        }
        Ok(files)
    }

    fn record(self, snapshot: &Snapshot, ledger: &Ledger) -> Result<()> {
        let layer = &self.layer;
        let mut known = ledger.known_versions(layer)?.unwrap_or_default();
        known.copy(&self.versions, self.names.iter());
        ledger.versions(layer).write(&known)?;
        if let Some(mut before) = self.before.or(self.is_whole.then(Inventory::default)) {
            before.absorb(&self.dumped, self.paths.iter());
            ledger.files(layer).write(&before)?;
        }
        // What these changes lose is for their author to accept. If they are not applied yet, the
        // platform asks.
        let mut ids = BTreeSet::new();
        for object in self
            .names
            .iter()
            .filter_map(|name| Address::parse(&object_of(name)))
        {
            ids.extend(
                snapshot
                    .find(object.kind().tag(), object.name())?
                    .map(|(id, _)| id),
            );
        }
        let mut shapes = shapes_of(snapshot, layer.id, ids)?;
        let mut applied = ledger
            .shapes(layer)
            .read()?
            .or(self.is_whole.then(Default::default));
        if let Some(applied) = &mut applied {
            let is_gone =
                |name: &String| self.names.contains(name) && !self.versions.0.contains_key(name);
            forget(applied, |name| {
                Address::parse(name).is_some_and(|object| is_gone(&object.reference()))
            });
            applied.extend(shapes.clone());
            ledger.shapes(layer).write(applied)?;
        }
        ledger
            .standing(layer)
            .change(|standing| standing.loaded_shapes.append(&mut shapes))
    }
}

/// Those that have changed, or all of the named objects. A new or a removed object brings the root,
/// which lists it, and the root brings all such objects.
fn names_to_take(
    found: &Versions,
    known: &Versions,
    objects: &BTreeSet<String>,
) -> BTreeSet<String> {
    let changes = found.since(known);
    if objects.is_empty() {
        return changes.into_iter().map(|change| change.name).collect();
    }
    let comes_or_goes = |object: &String| {
        !known.0.is_empty() && known.0.contains_key(object) != found.0.contains_key(object)
    };
    let takes_root = objects
        .iter()
        .any(|object| object == ROOT || comes_or_goes(object));
    let of_named = found
        .0
        .keys()
        .filter(|name| objects.contains(&object_of(name)))
        .cloned();
    let follows = |name: &String, change| {
        let object = object_of(name);
        change == BaseChangeKind::Removed && objects.contains(&object)
            || takes_root && (name == ROOT || comes_or_goes(&object))
    };
    changes
        .into_iter()
        .filter(|one| follows(&one.name, one.change))
        .map(|one| one.name)
        .chain(of_named)
        .collect()
}

/// Into a scratch folder, in the sources' format. With `names`, at least those.
fn dump(
    session: &mut Session<'_>,
    layer: &Layer,
    versions: &Versions,
    names: Option<&BTreeSet<String>>,
) -> Result<PathBuf> {
    let format = if layer.is_edt() {
        Format::Hierarchical
    } else {
        layer.location.format
    };
    let name = format!("dump-{}", layer.id);
    let present: Vec<&String> = names
        .into_iter()
        .flatten()
        .filter(|name| versions.0.contains_key(*name))
        .collect();
    // EDT imports only a whole configuration, and how a list names the root is not confirmed.
    if names.is_some()
        && !layer.is_edt()
        && !present.is_empty()
        && present.iter().all(|name| object_of(name) != ROOT)
    {
        // A module's name has an odd number of words, and is asked for through its owner.
        let owner_of = |name: &&String| {
            name.rsplit_once('.')
                .filter(|_| name.matches('.').count().is_multiple_of(2))
                .map_or(&***name, |(owner, _)| owner)
                .to_owned()
        };
        let objects = Vec::from_iter(present.iter().map(owner_of).collect::<BTreeSet<_>>());
        let folder = session.empty_folder(&name)?;
        ensure_ended_well(&session.run(
            Step::Dump {
                folder: &folder,
                format,
                objects: Some(&objects),
            },
            layer.extension(),
        )?)?;
        let given: BTreeSet<String> = Inventory::list(&folder)?
            .paths()
            .map(|path| name_of_file(format, path))
            .collect();
        if present.iter().all(|name| given.contains(*name)) {
            return Ok(folder);
        }
    }
    let folder = session.empty_folder(&name)?;
    session.make(
        Step::Dump {
            folder: &folder,
            format,
            objects: None,
        },
        layer.extension(),
        &folder.join("Configuration.xml"),
    )?;
    if !layer.is_edt() {
        return Ok(folder);
    }
    let project = session.work().join(format!("project-{}", layer.id));
    Conversion {
        command: "import",
        project: &project,
        files: &folder,
    }
    .run(session)?;
    Ok(project.join("src"))
}
