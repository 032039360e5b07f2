//! A session's settings.

use std::path::PathBuf;
use std::time::Duration;

use onecarta_query::memory::Notebook;

#[derive(Clone, Debug)]
pub struct Shelf {
    pub folder: PathBuf,
    /// Only a label: it never becomes a path.
    pub session_id: String,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// Where the manager finds the test client.
    pub host: String,
    pub port: u16,
    /// Refuse what the snapshot does not show to be harmless.
    pub is_read_only: bool,
    /// For one round trip.
    pub timeout: Duration,
    /// For a client that is still starting.
    pub attach_timeout: Duration,
    /// Whether results that have a `compact` argument are compact without it.
    pub is_compact: bool,
    /// Whether an edit gives the whole row, besides the cells that it has changed.
    pub gives_edited_rows: bool,
    /// A tree of more tokens is stored instead of returned.
    pub most_tree_tokens: usize,
    pub shelf: Option<Shelf>,
    /// The file of a rehearsal's data, which a recording keeps a copy of.
    pub seed: Option<std::path::PathBuf>,
    /// The notes that results carry.
    pub notebook: Option<Notebook>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            host: "localhost".to_owned(),
            port: 1538,
            is_read_only: false,
            timeout: Duration::from_secs(180),
            attach_timeout: Duration::from_secs(150),
            is_compact: true,
            gives_edited_rows: true,
            most_tree_tokens: 50_000,
            shelf: None,
            seed: None,
            notebook: None,
        }
    }
}
