//! The project's named bases. Their file holds no password, and so can be committed.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use onecarta_indexer::disk::{Replacement, read_text};
use onecarta_indexer::display_path;
use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::store::{self, Store};
use onecarta_platform::{Target, listed_connection};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::context::Workplace;
use crate::error::{invalid, of_file, refused};

pub const FILE: &str = "onecarta-bases.json";
const BINDINGS_OF_CDT: &str = ".vscode/infobase-bindings.json";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Base {
    pub name: String,
    /// Empty for one of CDT 41 that 1C's launcher does not list.
    pub connection: String,
    /// It picks among the logins that are saved for the base.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub user: String,
    /// The folder of the sources that it is bound to, from that of the file. Empty for any.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub sources: String,
    pub default: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub repositories: Vec<Repository>,
    /// It is in CDT 41's file, and not in ours.
    #[serde(skip_serializing_if = "std::ops::Not::not", skip_deserializing)]
    pub from_cdt: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Repository {
    /// Empty for the main configuration.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub extension: String,
    pub address: String,
    pub user: String,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Listing {
    pub file: String,
    pub bases: Vec<Base>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    format: u32,
    #[serde(default)]
    bases: Vec<Base>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Binding {
    config_relative_path: String,
    infobase_ids: Vec<String>,
    mass_deployment: bool,
}

#[derive(Deserialize)]
struct Bindings {
    bindings: Vec<Binding>,
}

pub struct Bases {
    folder: PathBuf,
    pub(crate) all: Vec<Base>,
    notes: Vec<String>,
}

fn read_json<T: serde::de::DeserializeOwned>(file: &Path) -> Result<Option<T>> {
    match read_text(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(of_file("read", file)(error)),
        Ok(text) => serde_json::from_str(&text).map_err(|error| {
            invalid(format!(
                "{} cannot be understood: {error}; mend it",
                display_path(file)
            ))
        }),
    }
}

impl Bases {
    /// The file lies beside a project's `.onecarta`, and inside a store of any other name.
    pub fn of(store: &Store) -> Result<Bases> {
        let own = std::path::absolute(store.folder()).map_err(of_file("read", store.folder()))?;
        let folder = own
            .parent()
            .filter(|_| own.ends_with(store::FOLDER))
            .unwrap_or(&own)
            .to_owned();
        let folder = folder.canonicalize().unwrap_or(folder);
        let stored: Stored = read_json(&folder.join(FILE))?.unwrap_or_default();
        if stored.format > FORMAT {
            return Err(refused(format!(
                "a later release wrote {FILE}; update onecarta"
            )));
        }
        let mut bases = Bases {
            folder,
            all: stored.bases,
            notes: Vec::new(),
        };
        match read_json::<Bindings>(&bases.folder.join(BINDINGS_OF_CDT)) {
            Ok(found) => found
                .into_iter()
                .flat_map(|found| found.bindings)
                .for_each(|binding| bases.take_in(binding)),
            Err(failure) => bases.notes.push(failure.message),
        }
        Ok(bases)
    }

    /// CDT 41 keeps only ids in the project. A base of ours with that name gives the connection,
    /// or else the launcher's entry with that id.
    fn take_in(&mut self, binding: Binding) {
        let root_file = binding.config_relative_path.replace('\\', "/");
        let sources = root_file.rsplit_once('/').map_or(".", |(folder, _)| folder);
        let has_own_default = self.all.iter().any(|base| base.default && !base.from_cdt);
        for (position, id) in binding.infobase_ids.iter().enumerate() {
            if self.all.iter().any(|base| same(&base.name, id)) {
                continue;
            }
            let listed =
                listed_connection(id).and_then(|text| Target::unopened(&text, &self.folder).ok());
            if listed.is_none() {
                self.notes.push(format!("CDT 41 keeps the connection of {id} to itself; give it with `onecarta base add {id} CONNECTION`"));
            }
            self.all.push(Base {
                name: id.clone(),
                connection: listed
                    .map(|(target, _)| target.connection())
                    .unwrap_or_default(),
                sources: sources.to_owned(),
                default: !has_own_default && (position == 0 || binding.mass_deployment),
                from_cdt: true,
                ..Base::default()
            });
        }
    }

    pub fn listing(self) -> Listing {
        Listing {
            file: display_path(&self.folder.join(FILE)),
            bases: self.all,
            notes: self.notes,
        }
    }

    /// `sources` is the main source of the snapshot that it is for.
    pub fn add(
        &mut self,
        name: &str,
        connection: &str,
        sources: Option<&Path>,
        is_default: bool,
        workplace: Workplace<'_>,
    ) -> Result<()> {
        self.ensure_name_is_free(name)?;
        if connection.split_whitespace().any(|word| {
            ["/F", "/S", "/N", "/P"].iter().any(|switch| {
                word.eq_ignore_ascii_case(switch) || word.starts_with(&format!("{switch}\""))
            })
        }) {
            return Err(invalid(
                "give the base's folder or its server/base, without the switches of a command line; `onecarta credentials add` saves its login",
            ));
        }
        let (target, login) = Target::unopened(connection, Path::new("."))?;
        if target == Target::Demo {
            return Err(invalid(
                "give the base's folder, its server/base or its connection string",
            ));
        }
        if let Target::File(folder) = &target {
            (workplace.may_touch)(folder)?;
            if Target::parse(&target.connection(), workplace.may_touch).is_err() {
                self.notes.push(format!(
                    "there is no infobase in {} yet",
                    display_path(folder)
                ));
            }
        }
        if let Target::Server(_) = &target
            && let Some((host, _)) = connection.split_once(['/', '\\'])
            && !connection.contains(['=', ':'])
        {
            self.notes.push(format!(
                "{host} is taken for a server; if a folder is meant, write ./{connection}"
            ));
        }
        let login = login.unwrap_or_default();
        if !login.password.reveal().is_empty() {
            self.notes.push(format!("the password is not kept; save it with `onecarta credentials add --url {} --username NAME`", target.address()));
        }
        let sources = sources
            .map(|sources| self.relative(sources))
            .unwrap_or_default();
        self.all.retain(|base| !same(&base.name, name));
        for other in self
            .all
            .iter_mut()
            .filter(|other| is_default && other.sources == sources)
        {
            other.default = false;
        }
        let connection = match &target {
            Target::File(folder) => Target::File(self.relative(folder).into()).connection(),
            _ => target.connection(),
        };
        self.all.push(Base {
            name: name.trim().to_owned(),
            connection,
            user: login.user,
            sources,
            default: is_default,
            ..Base::default()
        });
        self.save()
    }

    pub fn ensure_name_is_free(&self, name: &str) -> Result<()> {
        if name.trim().is_empty() || name.contains(['/', '\\', ':', '=', ';']) {
            return Err(invalid(
                "a base's name is a word with no `/`, `:` or `=`; the connection comes after it",
            ));
        }
        match self
            .all
            .iter()
            .find(|base| same(&base.name, name.trim()) && !base.from_cdt)
        {
            Some(base) => Err(refused(format!(
                "there is a base {} already; remove it first, or choose another name",
                base.name
            ))),
            None => Ok(()),
        }
    }

    /// The infobase itself stays.
    pub fn remove(&mut self, name: &str) -> Result<()> {
        let base = self.named(name)?.clone();
        if base.from_cdt {
            return Err(refused(format!(
                "{name} is in {BINDINGS_OF_CDT}; remove it in CDT 41"
            )));
        }
        self.all.retain(|known| *known != base);
        self.save()
    }

    pub(crate) fn save(&self) -> Result<()> {
        let file = self.folder.join(FILE);
        let bases = self
            .all
            .iter()
            .filter(|base| !base.from_cdt)
            .cloned()
            .collect();
        let write = || {
            std::fs::create_dir_all(&self.folder)?;
            Replacement::of(&file).write(
                &[
                    serde_json::to_vec_pretty(&Stored {
                        format: FORMAT,
                        bases,
                    })?,
                    b"\n".to_vec(),
                ]
                .concat(),
            )
        };
        write().map_err(of_file("write", &file))
    }

    /// From the file's folder if it is inside that, so that the file suits every checkout.
    fn relative(&self, path: &Path) -> String {
        match path.strip_prefix(&self.folder).map(display_path) {
            Ok(below) if below.is_empty() => ".".to_owned(),
            Ok(below) => below.replace('\\', "/"),
            Err(_) => display_path(path),
        }
    }

    /// For a text that may be a base's name or any address. A broken file must not keep out someone
    /// who gives an address.
    pub fn look_up(store: &Store, text: &str) -> Result<Option<Base>> {
        let Ok(bases) = Bases::of(store) else {
            return Ok(None);
        };
        bases
            .named(text)
            .ok()
            .map(|base| bases.resolved(base))
            .transpose()
    }

    pub fn named(&self, name: &str) -> Result<&Base> {
        // It is not repeated, since a password may be in it.
        if name.contains(['=', '/', '\\']) {
            return Err(invalid(
                "give a base's name, and not its address; `onecarta base add` names one",
            ));
        }
        self.all
            .iter()
            .find(|base| same(&base.name, name.trim()))
            .ok_or_else(|| {
                let message = format!(
                    "there is no base {name}; `onecarta base list` has those that there are"
                );
                Failure::new(Code::NotFound, message).suggesting(nearest(
                    name,
                    self.all.iter().map(|base| (&base.name, base.name.clone())),
                ))
            })
    }

    /// With its connection as a program takes it, wherever that runs.
    pub fn resolved(&self, base: &Base) -> Result<Base> {
        if base.connection.is_empty() {
            return Err(refused(format!(
                "the connection of {0} is not known; give it with `onecarta base add {0} CONNECTION`",
                base.name
            )));
        }
        let (target, _) = Target::unopened(&base.connection, &self.folder)?;
        Ok(Base {
            connection: target.connection(),
            ..base.clone()
        })
    }

    /// Those that are named, or else the default ones of these sources.
    pub(crate) fn choose(&self, names: &[String], sources: &Path) -> Result<Vec<Base>> {
        let moved = |error| {
            Failure::of_file(
                &error,
                format!(
                    "the snapshot's sources are no longer in {}; index them where they are now",
                    display_path(sources)
                ),
            )
        };
        let sources = sources.canonicalize().map_err(moved)?;
        let is_bound = |base: &&Base| {
            let own = self.folder.join(&base.sources);
            let own = own.canonicalize().unwrap_or(own);
            base.sources.is_empty() || own.starts_with(&sources) || sources.starts_with(&own)
        };
        let bound: Vec<&Base> = self.all.iter().filter(is_bound).collect();
        let mut chosen = names
            .iter()
            .map(|name| self.named(name))
            .collect::<Result<Vec<_>>>()?;
        chosen.dedup();
        if let Some(other) = chosen.iter().find(|base| !is_bound(base)) {
            return Err(refused(format!(
                "{} is bound to the sources in {}; give their --snapshot, or add it anew",
                other.name, other.sources
            )));
        }
        if chosen.is_empty() {
            chosen = bound
                .iter()
                .copied()
                .filter(|base| base.default || bound.len() == 1)
                .collect();
        }
        if chosen.is_empty() {
            let message = match bound.len() {
                0 => "these sources have no base; add one with `onecarta base add NAME CONNECTION`",
                _ => "these sources have several bases, and none is the default; give --base",
            };
            // A file of bindings that could not be read may be the cause.
            let causes: String = self.notes.iter().map(|note| format!(". {note}")).collect();
            return Err(Failure::new(Code::NotFound, format!("{message}{causes}"))
                .suggesting(bound.iter().map(|base| base.name.clone()).collect()));
        }
        chosen.into_iter().map(|base| self.resolved(base)).collect()
    }

    /// For what works on one base at a time: the named one, or the first default.
    pub fn choose_one(&self, name: Option<&str>, sources: &Path) -> Result<Base> {
        Ok(self
            .choose(&Vec::from_iter(name.map(str::to_owned)), sources)?
            .remove(0))
    }
}

impl Base {
    pub(crate) fn target(&self) -> Result<Target> {
        Ok(Target::unopened(&self.connection, Path::new("."))?.0)
    }

    pub(crate) fn repository(&self, extension: Option<&str>) -> Option<&Repository> {
        self.repositories
            .iter()
            .find(|one| same(&one.extension, extension.unwrap_or_default()))
    }
}
