//! From the paths that a user gave to the ordered layers of a snapshot.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::discover::{Location, discover};
use super::overlay::Overlay;
use super::source::Source;
use super::stamp::nanos;
use crate::model::name::same;
use crate::model::{Layer, LayerId, LayerRole};
use crate::{Error, Result, display_path};

/// What a snapshot is built from, as the user gave it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourcePaths {
    pub main: PathBuf,
    pub extensions: Vec<PathBuf>,
    /// Whether the base's modules are read too.
    #[serde(default)]
    pub code: bool,
}

impl SourcePaths {
    pub fn of(main: impl Into<PathBuf>) -> SourcePaths {
        SourcePaths {
            main: main.into(),
            ..SourcePaths::default()
        }
    }

    /// The sources under each of the paths.
    pub fn locate(&self) -> Result<Vec<Vec<Location>>> {
        self.locate_noting(&mut Vec::new())
    }

    pub(crate) fn locate_noting(&self, left_out: &mut Vec<String>) -> Result<Vec<Vec<Location>>> {
        std::iter::once(&self.main)
            .chain(&self.extensions)
            .map(|path| discover(path, left_out))
            .collect()
    }

    pub fn canonical(&self) -> Result<SourcePaths> {
        let canonical = |path: &PathBuf| {
            path.canonicalize().map_err(|cause| Error::NoSuchSource {
                path: display_path(path),
                cause,
            })
        };
        Ok(SourcePaths {
            main: canonical(&self.main)?,
            extensions: self
                .extensions
                .iter()
                .map(canonical)
                .collect::<Result<_>>()?,
            code: self.code,
        })
    }
}

/// Each source under `path`, with its name and role. One whose root file is broken is left out,
/// unless all are.
pub fn sources_at(path: &std::path::Path) -> Result<Vec<(Location, Layer)>> {
    let opened = discover(path, &mut Vec::new())?
        .into_iter()
        .map(|location| {
            Source::open(location, 0, Arc::default()).map(|source| (source.location, source.layer))
        });
    let (readable, broken): (Vec<_>, Vec<_>) = opened.partition(Result::is_ok);
    if readable.is_empty() {
        broken
    } else {
        readable
    }
    .into_iter()
    .collect()
}

pub struct Stack {
    /// The base, then extensions by purpose and as given, then external files.
    pub sources: Vec<Source>,
    /// What the user should know of how the paths were understood.
    pub notes: Vec<String>,
    pub reads_base_code: bool,
    pub paths: SourcePaths,
    /// See `SourcePaths::locate`.
    pub found: Vec<Vec<Location>>,
    /// The notes on folders that may hold a source and cannot be used.
    pub left_out: Vec<String>,
    /// When reading started, in nanoseconds since 1970.
    pub opened: u64,
    /// For an update: the files that it does not read had no name in an unexpected letter case.
    pub was_case_plain: bool,
    overlay: Arc<Overlay>,
}

impl Stack {
    pub fn open(paths: &SourcePaths) -> Result<Stack> {
        Stack::open_under(paths, Arc::default())
    }

    pub fn open_under(paths: &SourcePaths, overlay: Arc<Overlay>) -> Result<Stack> {
        let opened = nanos(SystemTime::now());
        let mut left_out = Vec::new();
        let found = paths.locate_noting(&mut left_out)?;
        let mut stack = Stack {
            sources: Vec::new(),
            notes: left_out.clone(),
            left_out,
            reads_base_code: paths.code,
            paths: paths.clone(),
            found: found.clone(),
            opened,
            was_case_plain: true,
            overlay,
        };
        let mut found = found.into_iter();
        stack.add(found.next().unwrap_or_default())?;
        let bases: Vec<_> = stack
            .sources
            .iter()
            .filter(|source| source.layer.role == LayerRole::Base)
            .collect();
        if bases.len() > 1 {
            let bases = bases
                .iter()
                .map(|base| display_path(&base.location.root))
                .collect();
            return Err(Error::SeveralBases {
                path: display_path(&paths.main),
                bases,
            });
        }
        for (path, found) in paths.extensions.iter().zip(found) {
            let first_added = stack.sources.len();
            stack.add(found)?;
            if stack.sources[first_added..]
                .iter()
                .any(|source| source.layer.role == LayerRole::Base)
            {
                return Err(Error::NotAnExtension {
                    path: display_path(path),
                });
            }
        }
        stack.sources.sort_by_key(|source| source.layer.role);
        stack.refuse_twins()?;
        for (id, source) in stack.sources.iter_mut().enumerate() {
            if source.id != id as LayerId {
                *source = Source::open(
                    source.location.clone(),
                    id as LayerId,
                    stack.overlay.clone(),
                )?;
            }
        }
        Ok(stack)
    }

    fn add(&mut self, found: Vec<Location>) -> Result<()> {
        let has_configuration = found.iter().any(|location| location.externals.is_empty());
        for location in found {
            if has_configuration && !location.externals.is_empty() {
                let count = location.externals.len();
                self.notes.push(format!(
                    "{count} external processors and reports beside the configuration are left \
                     out; add their folder with --extension"
                ));
            } else if self
                .sources
                .iter()
                .all(|source| source.location != location)
            {
                let id = self.sources.len() as LayerId;
                self.sources
                    .push(Source::open(location, id, self.overlay.clone())?);
            }
        }
        Ok(())
    }

    /// One extension in two places, or in both formats, would clash with itself on every name.
    fn refuse_twins(&self) -> Result<()> {
        let extensions: Vec<_> = self
            .sources
            .iter()
            .filter(|source| matches!(source.layer.role, LayerRole::Extension(_)))
            .collect();
        for (at, later) in extensions.iter().enumerate() {
            if let Some(earlier) = extensions[..at]
                .iter()
                .find(|earlier| same(&earlier.layer.name, &later.layer.name))
            {
                let paths = [earlier, later]
                    .map(|source| display_path(&source.location.root))
                    .to_vec();
                return Err(Error::TwinExtensions {
                    name: later.layer.name.clone(),
                    paths,
                });
            }
        }
        Ok(())
    }
}
