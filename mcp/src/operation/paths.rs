//! Paths in an operation's arguments.
//!
//! Over HTTP a client may name only the folders that the operator allows. These types give their
//! path only through `allowed`, which applies that limit, so no operation can forget it.

use std::path::{Path, PathBuf};

use clap::builder::{MapValueParser, PathBufValueParser, TypedValueParser, ValueParserFactory};
use onecarta_indexer::read::SourcePaths;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::call::Call;

/// A file or a folder to read.
#[derive(Clone, Deserialize, JsonSchema)]
#[schemars(inline, description = "")]
pub struct InputPath(PathBuf);

/// A file or a folder to write.
#[derive(Clone, Deserialize, JsonSchema)]
#[schemars(inline, description = "")]
pub struct OutputPath(PathBuf);

/// A configuration's sources, or a folder with several.
#[derive(Clone, Deserialize, JsonSchema)]
#[schemars(inline, description = "")]
pub struct SourcePath(PathBuf);

/// A snapshot's name, or else the path of a pack or of sources.
#[derive(Clone, Deserialize, JsonSchema)]
#[schemars(inline, description = "")]
pub struct SnapshotOrPath(String);

impl InputPath {
    pub fn all_allowed(paths: &[InputPath], call: &Call) -> Result<Vec<PathBuf>> {
        paths
            .iter()
            .map(|path| Ok(path.allowed(call)?.to_owned()))
            .collect()
    }

    pub fn new(path: impl Into<PathBuf>) -> InputPath {
        InputPath(path.into())
    }

    pub fn allowed(&self, call: &Call) -> Result<&Path> {
        if let Some(state) = call.server() {
            state.library.folders.check_read(&self.0)?;
        }
        Ok(&self.0)
    }
}

impl OutputPath {
    pub fn new(path: impl Into<PathBuf>) -> OutputPath {
        OutputPath(path.into())
    }

    pub fn allowed(&self, call: &Call) -> Result<&Path> {
        if let Some(state) = call.server() {
            state.library.folders.check_write(&self.0)?;
        }
        Ok(&self.0)
    }

    /// Answer42's tools take an empty text for a path that is left out.
    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_os_str().is_empty()
    }
}

impl SourcePath {
    pub fn allowed(&self, call: &Call) -> Result<&Path> {
        if let Some(state) = call.server() {
            state
                .library
                .folders
                .check_sources(&SourcePaths::of(&self.0))?;
        }
        Ok(&self.0)
    }
}

impl SnapshotOrPath {
    pub fn allowed(&self, call: &Call) -> Result<&str> {
        if call.server().is_some() && call.store().catalog()?.named(&self.0).is_none() {
            SourcePath(PathBuf::from(&self.0)).allowed(call)?;
        }
        Ok(&self.0)
    }
}

type PathParser<T> = MapValueParser<PathBufValueParser, fn(PathBuf) -> T>;

impl ValueParserFactory for InputPath {
    type Parser = PathParser<InputPath>;

    fn value_parser() -> Self::Parser {
        PathBufValueParser::new().map(InputPath)
    }
}

impl ValueParserFactory for OutputPath {
    type Parser = PathParser<OutputPath>;

    fn value_parser() -> Self::Parser {
        PathBufValueParser::new().map(OutputPath)
    }
}

impl ValueParserFactory for SourcePath {
    type Parser = PathParser<SourcePath>;

    fn value_parser() -> Self::Parser {
        PathBufValueParser::new().map(SourcePath)
    }
}

impl From<String> for SnapshotOrPath {
    fn from(name: String) -> SnapshotOrPath {
        SnapshotOrPath(name)
    }
}

/// Lets a shell complete the argument with files, if it has one of these types.
pub(super) fn with_path_hint(argument: clap::Arg) -> clap::Arg {
    use std::any::TypeId;
    let paths = [
        TypeId::of::<InputPath>(),
        TypeId::of::<OutputPath>(),
        TypeId::of::<SourcePath>(),
    ];
    if paths
        .iter()
        .any(|path| argument.get_value_parser().type_id() == *path)
    {
        return argument.value_hint(clap::ValueHint::AnyPath);
    }
    argument
}
