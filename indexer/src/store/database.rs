//! The tables of a snapshot, and writing them.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags, params};

use super::{Counts, FORMAT, Info, encode};
use crate::model::name::fold;
use crate::model::{LayerId, Node, Part, Problem};
use crate::resolve::{How, object_key};
use crate::{Error, Result};

const SCHEMA: &str = "
    CREATE TABLE info (data BLOB NOT NULL);
    -- `links` is what other objects say of this one; it is NULL when they say nothing.
    CREATE TABLE objects (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, links BLOB);
    -- Folded `kind.name`, also as extensions spell it.
    CREATE TABLE keys (key TEXT NOT NULL, object INTEGER NOT NULL, PRIMARY KEY (key, object)) WITHOUT ROWID;
    -- An object as one layer's files declare it. The id is `object << 16 | layer`.
    CREATE TABLE declarations (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
    -- A form, schema, rights file or help page of one layer. `member` is the owner's full name below its object.
    CREATE TABLE bodies (object INTEGER NOT NULL, member TEXT NOT NULL, part TEXT NOT NULL, layer INTEGER NOT NULL, data BLOB NOT NULL);
    -- What resolving a member counted, and hashes of the keys that it looked up, found or not.
    CREATE TABLE resolutions (object INTEGER NOT NULL, member TEXT NOT NULL, counts BLOB NOT NULL, needs BLOB NOT NULL);
    -- All who use an object in one way. The id is `object << 8 | how`.
    CREATE TABLE usages (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE problems (layer INTEGER NOT NULL, file TEXT NOT NULL, line INTEGER NOT NULL, message TEXT NOT NULL, subject TEXT NOT NULL);
";

/// SQLite's own limit on Unix, less room for the name of a journal.
const MAX_PATH_BYTES: usize = 500;

pub(super) fn connect(path: &Path, access: OpenFlags) -> std::result::Result<Connection, String> {
    // Canonical, so that it is never taken for a URI, and so that on Windows it may be long.
    let folder = path.parent().unwrap_or(path).canonicalize().map_err(|error| error.to_string())?;
    let path = folder.join(path.file_name().unwrap_or_default());
    if cfg!(unix) && path.as_os_str().len() > MAX_PATH_BYTES {
        return Err(format!("SQLite cannot use a path of over {MAX_PATH_BYTES} bytes, so the store needs a shorter one"));
    }
    let system = if cfg!(windows) { "win32-longpath" } else { "unix" };
    Connection::open_with_flags_and_vfs(path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX, system).map_err(|error| error.to_string())
}

pub(super) fn usage_id(object: u32, how: How) -> i64 {
    i64::from(object) << 8 | how as i64
}

/// All that is stored of one top-level object.
pub struct ObjectRow<'a> {
    pub id: u32,
    pub object: &'a Node,
    pub declarations: &'a [(LayerId, Vec<u8>)],
    pub links: Option<&'a [u8]>,
    /// `(member, part, layer, data)`.
    pub bodies: Vec<(String, Part, LayerId, Vec<u8>)>,
    pub resolutions: Vec<Resolution>,
}

pub struct Resolution {
    member: String,
    counts: Vec<u8>,
    needs: Vec<u8>,
}

impl Resolution {
    pub fn new(member: String, counts: Counts, keys: &[String]) -> Resolution {
        let needs = keys.iter().flat_map(|key| xxhash_rust::xxh3::xxh3_64(key.as_bytes()).to_le_bytes()).collect();
        Resolution { member, counts: encode(&counts), needs }
    }
}

pub struct DatabaseWriter {
    path: PathBuf,
    connection: Connection,
}

impl DatabaseWriter {
    pub fn create(path: &Path) -> Result<DatabaseWriter> {
        let connection =
            connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE).map_err(Error::write(path))?;
        // Nobody sees the file until it is whole and synced, so it needs no journal.
        let start = format!(
            "PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE;
             BEGIN; PRAGMA user_version = {FORMAT}; {SCHEMA}"
        );
        connection.execute_batch(&start).map_err(Error::write(path))?;
        Ok(DatabaseWriter { path: path.to_owned(), connection })
    }

    pub fn add(&self, row: &ObjectRow<'_>) -> Result<()> {
        let insert = |statement, values: &[&dyn rusqlite::ToSql]| self.connection.prepare_cached(statement)?.execute(values);
        let add = || {
            let (id, object) = (row.id, row.object);
            insert("INSERT INTO objects VALUES (?, ?, ?, ?)", params![id, object.kind_tag(), object.name, row.links])?;
            let renamed = object.adoptions.iter().map(|adoption| &adoption.name).filter(|name| fold(name) != fold(&object.name));
            for name in std::iter::once(&object.name).chain(renamed) {
                insert("INSERT OR IGNORE INTO keys VALUES (?, ?)", params![object_key(object.kind_tag(), name), id])?;
            }
            for (layer, data) in row.declarations {
                insert("INSERT INTO declarations VALUES (?, ?)", params![i64::from(id) << 16 | i64::from(*layer), data])?;
            }
            for (member, part, layer, data) in &row.bodies {
                insert("INSERT INTO bodies VALUES (?, ?, ?, ?, ?)", params![id, member, part.name(), layer, data])?;
            }
            for Resolution { member, counts, needs } in &row.resolutions {
                insert("INSERT INTO resolutions VALUES (?, ?, ?, ?)", params![id, member, counts, needs])?;
            }
            Ok::<_, rusqlite::Error>(())
        };
        add().map_err(Error::write(&self.path))
    }

    /// Writes the rest, and returns once the file is on disk.
    pub fn finish(self, info: &Info, problems: &[Problem], usages: &[(u32, How, Vec<u8>)]) -> Result<()> {
        let write = || {
            let mut insert = self.connection.prepare("INSERT INTO usages VALUES (?, ?)")?;
            for (object, how, data) in usages {
                insert.execute(params![usage_id(*object, *how), data])?;
            }
            let mut insert = self.connection.prepare("INSERT INTO problems VALUES (?, ?, ?, ?, ?)")?;
            for Problem { layer, file, line, message, subject } in problems {
                insert.execute(params![layer, file, line, message, subject])?;
            }
            self.connection.execute("INSERT INTO info VALUES (?)", [encode(info)])?;
            self.connection.execute_batch("CREATE INDEX bodies_by_owner ON bodies (object, member, part, layer); COMMIT")
        };
        write().map_err(Error::write(&self.path))?;
        self.connection.close().map_err(|(_, error)| Error::write(&self.path)(error))?;
        std::fs::File::options().write(true).open(&self.path).and_then(|file| file.sync_all()).map_err(Error::write(&self.path))
    }
}
