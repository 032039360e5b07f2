//! The tables of a snapshot, and writing them.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags, params};

use super::Info;
use super::code::PlacesChunk;
use super::early_sync::EarlySync;
use super::info::FORMAT;
use crate::codec::{compress, decode, encode};
use crate::model::name::fold;
use crate::model::{LayerId, Node, Problem};
use crate::non_empty;
use crate::resolve::{How, Usage, object_key};
use crate::text::Document;
use crate::{Error, Result};

const SCHEMA: &str = "
    CREATE TABLE info (data BLOB NOT NULL);
    -- `links` is what other objects say of this one; it is NULL when they say nothing.
    CREATE TABLE objects (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, uuid BLOB, links BLOB);
    -- Folded `kind.name`, also as extensions spell it.
    CREATE TABLE keys (key TEXT NOT NULL, object INTEGER NOT NULL, PRIMARY KEY (key, object)) WITHOUT ROWID;
    -- An object as one layer's files declare it. The id is `object << 16 | layer`.
    CREATE TABLE declarations (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
    -- A form, schema, rights file, help page or outline of one layer. `member` is the owner's full name below its object.
    CREATE TABLE bodies (object INTEGER NOT NULL, member TEXT NOT NULL, part TEXT NOT NULL, layer INTEGER NOT NULL, data BLOB NOT NULL);
    -- All who use an object in one way. The id is `object << 8 | how`; a negative one is of places in code.
    CREATE TABLE usages (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE problems (data BLOB NOT NULL);
";

/// A patch has the tables above for the objects that it replaces, all the problems, and these.
const PATCH_SCHEMA: &str = "
    -- The objects whose rows in the base no longer count, and what they use no longer does either.
    CREATE TABLE replaced (id INTEGER PRIMARY KEY);
    CREATE TABLE user_usages (id INTEGER NOT NULL, user INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (id, user));
    CREATE INDEX usages_by_user ON user_usages (user);
    CREATE TABLE documents (object INTEGER PRIMARY KEY, data BLOB NOT NULL);
";

const INDEXES: &str =
    "CREATE INDEX IF NOT EXISTS bodies_by_owner ON bodies (object, member, part, layer);";

/// Makes the usual tables' names stand for the base with the patch over it.
pub(super) fn attach_patch(
    connection: &Connection,
    path: &Path,
) -> std::result::Result<(), String> {
    let view = |(table, owner)| {
        format!(
            "CREATE TEMP VIEW {table} AS SELECT * FROM main.{table} WHERE {owner} NOT IN (SELECT id FROM patch.replaced)
             UNION ALL SELECT * FROM patch.{table};"
        )
    };
    let views = [
        ("objects", "id"),
        ("keys", "object"),
        ("declarations", "id >> 16"),
        ("bodies", "object"),
    ]
    .map(view)
    .concat();
    let whole = "CREATE TEMP VIEW info AS SELECT * FROM patch.info; CREATE TEMP VIEW problems AS \
                 SELECT * FROM patch.problems;";
    let path = sqlite_path(path)?;
    let attach = || {
        connection.execute(
            "ATTACH CAST(? AS TEXT) AS patch",
            [path.as_os_str().as_encoded_bytes()],
        )?;
        connection.execute_batch(&format!("PRAGMA temp_store = MEMORY; {views} {whole}"))
    };
    attach().map_err(|error| error.to_string())
}

/// Whether a database from elsewhere has our tables and nothing that could run, such as a view.
pub(super) fn has_only_tables(path: &Path) -> std::result::Result<bool, String> {
    let others = "SELECT count(*) FROM sqlite_schema WHERE type NOT IN ('table', 'index') OR sql \
                  LIKE '%virtual%' OR sql LIKE '%generated%'";
    let count = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?
        .query_row(others, [], |row| row.get::<_, u32>(0));
    count
        .map(|count| count == 0)
        .map_err(|error| error.to_string())
}

/// SQLite's own limit on Unix, less room for the name of a journal.
const MAX_PATH_BYTES: usize = 500;

fn sqlite_path(path: &Path) -> std::result::Result<PathBuf, String> {
    // Canonical, so that it is never taken for a URI, and so that on Windows it may be long.
    let folder = path
        .parent()
        .unwrap_or(path)
        .canonicalize()
        .map_err(|error| error.to_string())?;
    let path = folder.join(path.file_name().unwrap_or_default());
    if cfg!(unix) && path.as_os_str().len() > MAX_PATH_BYTES {
        return Err(format!(
            "SQLite cannot use a path of over {MAX_PATH_BYTES} bytes, so the store needs a \
             shorter one"
        ));
    }
    Ok(path)
}

pub(super) fn connect(path: &Path, access: OpenFlags) -> std::result::Result<Connection, String> {
    let system = if cfg!(windows) {
        "win32-longpath"
    } else {
        "unix"
    };
    Connection::open_with_flags_and_vfs(
        sqlite_path(path)?,
        access | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        system,
    )
    .map_err(|error| error.to_string())
}

pub(super) fn usage_id(object: u32, how: How) -> i64 {
    i64::from(object) << 8 | how as i64
}

pub struct UsageRow {
    id: i64,
    data: Vec<u8>,
}

impl UsageRow {
    pub fn of_usages(object: u32, how: How, usages: &[&Usage]) -> UsageRow {
        UsageRow {
            id: usage_id(object, how),
            data: encode(&usages),
        }
    }

    /// The chunks, of which there is at least one, have the same id.
    pub fn of_places(chunks: &[PlacesChunk]) -> UsageRow {
        let records: Vec<&[u8]> = chunks.iter().map(|chunk| &chunk.records[..]).collect();
        UsageRow {
            id: chunks[0].id.0,
            data: compress(&records.concat()),
        }
    }
}

/// All that is stored of one top-level object.
pub struct ObjectRow<'a> {
    pub id: u32,
    pub object: &'a Node,
    pub declarations: &'a [(LayerId, Vec<u8>)],
    /// Empty if there are none.
    pub links: &'a [u8],
    pub bodies: Vec<BodyRow>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct BodyRow {
    pub member: String,
    pub part: String,
    pub layer: LayerId,
    pub data: Vec<u8>,
}

pub struct DatabaseWriter {
    path: PathBuf,
    connection: Connection,
    early_sync: RefCell<EarlySync>,
}

impl DatabaseWriter {
    pub fn create(path: &Path) -> Result<DatabaseWriter> {
        DatabaseWriter::open(path, 16384, SCHEMA)
    }

    /// A new patch, with all that the one at `earlier` has, if there is one.
    pub fn patch(path: &Path, earlier: &Path) -> Result<DatabaseWriter> {
        if !earlier.exists() {
            return DatabaseWriter::open(path, 4096, &[SCHEMA, PATCH_SCHEMA, INDEXES].concat());
        }
        std::fs::copy(earlier, path).map_err(Error::write(path))?;
        DatabaseWriter::open(path, 4096, "DELETE FROM info; DELETE FROM problems;")
    }

    fn open(path: &Path, page_size: u32, statements: &str) -> Result<DatabaseWriter> {
        let connection = connect(
            path,
            OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE,
        )
        .map_err(Error::write(path))?;
        // Nobody sees the file until it is whole and synced, so it needs no journal.
        let start = format!(
            "PRAGMA page_size = {page_size}; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE;
             BEGIN; PRAGMA user_version = {FORMAT}; {statements}"
        );
        connection
            .execute_batch(&start)
            .map_err(Error::write(path))?;
        Ok(DatabaseWriter {
            path: path.to_owned(),
            connection,
            early_sync: RefCell::default(),
        })
    }

    fn execute(&self, statement: &str, values: &[&dyn rusqlite::ToSql]) -> Result<()> {
        self.connection
            .prepare_cached(statement)
            .and_then(|mut statement| statement.execute(values))
            .map(drop)
            .map_err(Error::write(&self.path))
    }

    /// In a patch: hides the object in the base, and drops what the patch had of it.
    pub fn replace(&self, id: u32) -> Result<()> {
        let deletions = [
            "INSERT OR IGNORE INTO replaced VALUES (?1)",
            "DELETE FROM objects WHERE id = ?1",
            "DELETE FROM keys WHERE object = ?1",
            "DELETE FROM declarations WHERE id BETWEEN ?1 << 16 AND (?1 << 16 | 65535)",
            "DELETE FROM bodies WHERE object = ?1",
            "DELETE FROM user_usages WHERE user = ?1",
            "DELETE FROM documents WHERE object = ?1",
        ];
        for statement in deletions {
            self.execute(statement, params![id])?;
        }
        Ok(())
    }

    pub fn add_patched(
        &self,
        row: &ObjectRow<'_>,
        documents: &[u8],
        usages: &[UsageRow],
    ) -> Result<()> {
        self.replace(row.id)?;
        self.add(row)?;
        self.execute(
            "INSERT INTO documents VALUES (?, ?)",
            params![row.id, documents],
        )?;
        for UsageRow { id, data } in usages {
            self.execute(
                "INSERT INTO user_usages VALUES (?, ?, ?)",
                params![id, row.id, data],
            )?;
        }
        Ok(())
    }

    /// Those of all the objects in a patch.
    pub fn documents(&self) -> Result<Vec<Document>> {
        let read = || {
            self.connection
                .prepare("SELECT data FROM documents")?
                .query_map([], |row| row.get(0))?
                .collect()
        };
        let blobs: rusqlite::Result<Vec<Vec<u8>>> = read();
        let each = blobs
            .map_err(Error::damaged(&self.path))?
            .into_iter()
            .map(|blob| decode::<Vec<Document>>(&blob));
        Ok(each
            .collect::<std::result::Result<Vec<_>, _>>()
            .map_err(Error::damaged(&self.path))?
            .into_iter()
            .flatten()
            .collect())
    }

    pub fn add(&self, row: &ObjectRow<'_>) -> Result<()> {
        let bytes = row.bodies.iter().map(|body| body.data.len()).sum();
        let begun = self.early_sync.borrow_mut().note(&self.path, bytes);
        begun.map_err(Error::write(&self.path))?;
        let id = row.id;
        let object = row.object;
        let links = non_empty(row.links);
        self.execute(
            "INSERT INTO objects VALUES (?, ?, ?, ?, ?)",
            params![
                id,
                object.kind_tag(),
                object.name,
                object.uuid.map(|uuid| uuid.into_bytes()),
                links
            ],
        )?;
        let renamed = object
            .adoptions
            .iter()
            .map(|adoption| &adoption.name)
            .filter(|name| fold(name) != fold(&object.name));
        for name in std::iter::once(&object.name).chain(renamed) {
            self.execute(
                "INSERT OR IGNORE INTO keys VALUES (?, ?)",
                params![object_key(object.kind_tag(), name), id],
            )?;
        }
        for (layer, data) in row.declarations {
            self.execute(
                "INSERT INTO declarations VALUES (?, ?)",
                params![i64::from(id) << 16 | i64::from(*layer), data],
            )?;
        }
        for BodyRow {
            member,
            part,
            layer,
            data,
        } in &row.bodies
        {
            self.execute(
                "INSERT INTO bodies VALUES (?, ?, ?, ?, ?)",
                params![id, member, part, layer, data],
            )?;
        }
        Ok(())
    }

    /// Writes the rest, and returns once the file is on disk.
    pub fn finish(self, info: &Info, problems: &[Problem], usages: &[UsageRow]) -> Result<()> {
        let write = || {
            let mut insert = self
                .connection
                .prepare("INSERT INTO usages VALUES (?, ?)")?;
            for UsageRow { id, data } in usages {
                insert.execute(params![id, data])?;
            }
            self.connection
                .execute("INSERT INTO problems VALUES (?)", [encode(&problems)])?;
            self.connection
                .execute("INSERT INTO info VALUES (?)", [encode(info)])?;
            self.connection.execute_batch(&format!("{INDEXES} COMMIT"))
        };
        write().map_err(Error::write(&self.path))?;
        self.connection
            .close()
            .map_err(|(_, error)| Error::write(&self.path)(error))?;
        // The hashing is done by the time that the disk is.
        let early_sync = self.early_sync.into_inner();
        let sync = || {
            early_sync.finish()?;
            std::fs::File::options()
                .write(true)
                .open(&self.path)?
                .sync_all()
        };
        let (synced, sealed) = rayon::join(sync, || super::seal::seal(&self.path));
        synced.map_err(Error::write(&self.path)).and(sealed)
    }
}
