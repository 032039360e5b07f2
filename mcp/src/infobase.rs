//! Infobases and their snapshots: dumping one into the store, and remembering which snapshot is whose.

use std::collections::BTreeMap;
use std::path::Path;

use onecarta_driver::launch::{Access, DumpOrder, Launcher, Origin, Target};
use onecarta_driver::secret::Login;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::Store;
use onecarta_query::{Code, Failure, Result};
use serde::{Deserialize, Serialize};

use crate::arguments::Index;
use crate::{credentials, interrupt, ledger};

pub const DUMPS: &str = "dumps";

/// Snapshots' names, by the base's address.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Bases {
    snapshots: BTreeMap<String, String>,
}

impl ledger::Ledger for Bases {
    const FILE: &str = "bases.json";
    const FORMAT: u32 = 1;
}

/// `None` too if it has been dropped since.
pub fn remembered(store: &Store, target: &Target) -> Result<Option<String>> {
    let (mut bases, address) = (ledger::load::<Bases>(store)?.snapshots, target.address());
    let mut name = bases.remove(&address);
    // The first release kept a server's address as it was typed, and a URL's path may be typed in any case too.
    if name.is_none() && matches!(target, Target::Server(_) | Target::Web(_)) {
        name = bases.into_iter().find(|(known, _)| known.to_lowercase() == address.to_lowercase()).map(|(_, name)| name);
    }
    let catalog = store.catalog()?;
    Ok(name.filter(|name| catalog.named(name).is_some()))
}

pub fn remember(store: &Store, target: &Target, snapshot: &str) -> Result<()> {
    ledger::change(store, |bases: &mut Bases| Ok(bases.snapshots.insert(target.address(), snapshot.to_owned()))).map(drop)
}

/// For `index --infobase`. Gives the sources, and the base unless it is a `.cf`.
pub fn dump(store: &Store, index: &Index) -> Result<(SourcePaths, Option<Target>)> {
    let is_file = index.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cf"));
    let access = (!is_file)
        .then(|| Access::find(&index.path.to_string_lossy(), Login::default(), Some(&credentials::own()), &|_: &Path| Ok(())))
        .transpose()?;
    let target = access.as_ref().map(|access| access.target.clone());
    let origin = access.map_or_else(|| Origin::Files(index.path.clone(), index.extensions.clone()), Origin::Infobase);
    store.create().map_err(|error| Failure::new(Code::Store, format!("cannot make the store: {error}; give another --store")))?;
    let order = DumpOrder { origin, version: index.platform, with_extensions: true, root: store.folder().join(DUMPS) };
    let launcher = Launcher::from_environment(None)?;
    let mut paths = interrupt::gently(|terminal| {
        launcher.sweep();
        launcher.dump(&order, &*terminal)
    })?;
    paths.extensions.extend(index.extensions.iter().filter(|_| !is_file).cloned());
    Ok((paths, target))
}
