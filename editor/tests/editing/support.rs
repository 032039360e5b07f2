//! A copy of the demo, and edits written as on a command line.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use onecarta_editor::{Addition, Edit, Options, Outcome, Position, Sources};
use onecarta_generator::{Format, demo};
use onecarta_indexer::Silent;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Snapshot, Store};
use onecarta_query::{Result, export};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const BOTH: [Format; 2] = [Format::Designer, Format::Edt];
pub const ALL: [Format; 3] = [Format::Designer, Format::Flat, Format::Edt];

pub type Files = BTreeMap<String, Vec<u8>>;

pub struct Project {
    folder: TempDir,
    pub format: Format,
    pub store: Store,
}

impl Project {
    pub fn empty(format: Format) -> Project {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(folder.path().join("store"));
        Project {
            folder,
            format,
            store,
        }
    }

    /// The demo's base, with no extension.
    pub fn base(format: Format) -> Project {
        let project = Project::empty(format);
        onecarta_generator::write(&demo::base(), format, &project.path("base")).unwrap();
        project
    }

    pub fn demo(format: Format) -> Project {
        let project = Project::base(format);
        onecarta_generator::write(&demo::extension(), format, &project.path("extension")).unwrap();
        project
    }

    /// The demo's base, and a new extension Доработки in the folder `own`.
    pub fn extended(format: Format) -> Project {
        let project = Project::base(format);
        let properties = ["Name=Доработки", "NamePrefix=Д_"].map(str::to_owned);
        onecarta_editor::new_addition(
            &project.sources(),
            Addition::Extension,
            &project.path("own"),
            &properties,
            &Options::default(),
        )
        .unwrap();
        project
    }

    /// In that extension.
    #[track_caller]
    pub fn edit_own(&self, batch: &str) -> Outcome {
        self.edit(&format!(
            "{} --in Доработки",
            batch.replace(';', " --in Доработки;")
        ))
    }

    /// A file beside a descriptor of that extension.
    pub fn own_file(&self, thing: &str, designer: &str, edt: &str) -> String {
        self.pick(
            format!("own/{thing}/Ext/{designer}"),
            format!("own/src/{thing}/{edt}"),
        )
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join("sources").join(relative)
    }

    pub fn outside(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn pick<T>(&self, designer: T, edt: T) -> T {
        if self.format == Format::Edt {
            edt
        } else {
            designer
        }
    }

    pub fn sources(&self) -> Sources<'_> {
        Sources {
            store: &self.store,
            paths: SourcePaths {
                code: true,
                ..self
                    .store
                    .paths_of(&self.path(""), None)
                    .unwrap_or(SourcePaths::of(self.path("")))
            },
            snapshot: None,
            check_root: &|_| Ok(()),
            progress: &Silent,
        }
    }

    pub fn try_edits(&self, edits: &[Edit], options: &Options) -> Result<Outcome> {
        Ok(onecarta_editor::apply(&self.sources(), edits, options)?.result)
    }

    pub fn attempt(&self, batch: &str) -> Result<Outcome> {
        self.try_edits(&edits(batch), &Options::default())
    }

    #[track_caller]
    pub fn edit(&self, batch: &str) -> Outcome {
        match self.attempt(batch) {
            Ok(outcome) => outcome,
            Err(failure) => panic!("{:?}: {batch}: {failure}", self.format),
        }
    }

    pub fn undo(&self) -> Result<Outcome> {
        Ok(onecarta_editor::undo(&self.sources(), &Options::default())?.result)
    }

    /// The edit must be turned down with these words in the message, and must change no file.
    #[track_caller]
    pub fn refuses(&self, batch: &str, words: &str) {
        let before = self.files();
        let Err(failure) = self.attempt(batch) else {
            panic!("{:?}: {batch} is accepted", self.format);
        };
        assert!(
            failure.message.contains(words),
            "{:?}: {batch}: {failure}",
            self.format
        );
        assert_same(&before, &self.files());
    }

    pub fn files(&self) -> Files {
        let mut files = Files::new();
        for entry in walkdir::WalkDir::new(self.path("")).into_iter().flatten() {
            let path = entry
                .path()
                .strip_prefix(self.path(""))
                .unwrap()
                .to_string_lossy()
                .replace('\\', "/");
            if entry.file_type().is_file() {
                files.insert(path, std::fs::read(entry.path()).unwrap());
            } else if entry
                .path()
                .read_dir()
                .is_ok_and(|mut inside| inside.next().is_none())
            {
                files.insert(path + "/", Vec::new());
            }
        }
        files
    }

    /// The path of a file of the base, from its path in each format.
    pub fn file(&self, designer: &str, edt: &str) -> String {
        self.pick(format!("base/{designer}"), format!("base/src/{edt}"))
    }

    /// That of `Catalogs/X`.
    pub fn descriptor(&self, object: &str) -> String {
        let name = object.rsplit('/').next().unwrap();
        self.file(&format!("{object}.xml"), &format!("{object}/{name}.mdo"))
    }

    pub fn read(&self, relative: &str) -> String {
        std::fs::read_to_string(self.path(relative))
            .unwrap_or_else(|error| panic!("{relative}: {error}"))
    }

    pub fn write(&self, relative: &str, content: &str) {
        std::fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        std::fs::write(self.path(relative), content).unwrap();
    }

    #[track_caller]
    pub fn replace(&self, relative: &str, from: &str, to: &str) {
        let text = self.read(relative);
        assert!(text.contains(from), "{relative} has no {from}");
        self.write(relative, &text.replace(from, to));
    }

    /// As the last edit has left it, with no look at the files.
    pub fn snapshot(&self) -> Snapshot {
        self.store.open(None).unwrap()
    }

    pub fn full_build(&self) -> Snapshot {
        let store = Store::at(self.outside("other store"));
        store.rebuild(&self.sources().paths, None, &Silent).unwrap()
    }

    pub fn show(&self, name: &str) -> Value {
        json!(
            onecarta_query::show::show(&self.snapshot(), name)
                .unwrap()
                .result
        )
    }

    /// The name and the message of each finding of a full build.
    pub fn findings(&self) -> Vec<String> {
        let findings =
            onecarta_query::check::findings_in(&self.full_build(), None, &Silent).unwrap();
        findings
            .iter()
            .map(|one| format!("{}: {}", one.name, one.message))
            .collect()
    }
}

pub fn exported(mut snapshot: Snapshot) -> Vec<Value> {
    let mut records = Vec::new();
    export::export(&mut snapshot, |record| {
        records.push(json!(record));
        ControlFlow::Continue(())
    })
    .unwrap();
    records
}

/// The same model, whatever its files and its new uuids are.
#[track_caller]
pub fn assert_alike(left: &[Value], right: &[Value], context: &str) {
    fn strip(value: &mut Value) {
        match value {
            Value::Object(map) => {
                map.retain(|key, _| key != "uuid" && key != "source");
                map.values_mut().for_each(strip);
            }
            Value::Array(items) => items.iter_mut().for_each(strip),
            _ => {}
        }
    }
    let [left, right] = [left, right].map(|records| {
        let mut all = json!(records);
        strip(&mut all);
        format!("{all:#}")
    });
    assert!(
        left == right,
        "{context}:\n{}",
        similar::TextDiff::from_lines(&left, &right).unified_diff()
    );
}

#[track_caller]
pub fn assert_same(before: &Files, after: &Files) {
    for path in before.keys().chain(after.keys()) {
        let [old, new] = [before, after]
            .map(|files| files.get(path).map(|bytes| String::from_utf8_lossy(bytes)));
        if old != new {
            let [old, new] = [old, new].map(|text| text.unwrap_or("(no file)".into()));
            panic!(
                "{path} differs:\n{}",
                similar::TextDiff::from_lines(&*old, &*new).unified_diff()
            );
        }
    }
}

/// The lines that a diff adds or removes, without their indents.
pub fn changed_lines(outcome: &Outcome) -> Vec<String> {
    let lines = outcome
        .diff
        .lines()
        .filter(|line| line.starts_with(['+', '-']));
    let lines = lines.filter(|line| !line.starts_with("+++") && !line.starts_with("---"));
    lines
        .map(|line| format!("{}{}", &line[..1], line[1..].trim()))
        .collect()
}

/// Edits have `;` between them, and `~` stands for a space inside a word.
pub fn edits(batch: &str) -> Vec<Edit> {
    batch.split(';').map(edit).collect()
}

fn edit(line: &str) -> Edit {
    if let Some((rest, layer)) = line.split_once(" --in ") {
        return Edit::In {
            layer: layer.trim().to_owned(),
            edit: Box::new(edit(rest)),
        };
    }
    let mut words: Vec<String> = line
        .split_whitespace()
        .map(|word| word.replace('~', " "))
        .collect();
    let mut flag = |flag: &str| {
        let at = words.iter().position(|word| word == flag)?;
        words.drain(at..at + 2).next_back()
    };
    let position = Position {
        parent: flag("--parent"),
        after: flag("--after"),
        before: flag("--before"),
    };
    if words == ["refresh"] {
        return Edit::Refresh;
    }
    let name = words[1].clone();
    let rest = words[2..].to_vec();
    match &*words[0] {
        "add" => Edit::Add {
            name,
            properties: rest,
            position,
        },
        "set" => Edit::Set {
            name,
            properties: rest,
        },
        "remove" => Edit::Remove { name },
        "rename" => Edit::Rename {
            name,
            new_name: rest[0].clone(),
        },
        "move" => Edit::Move { name, position },
        "grant" => Edit::Grant {
            role: name,
            name: rest[0].clone(),
            rights: rest[1..].to_vec(),
        },
        "revoke" => Edit::Revoke {
            role: name,
            name: rest[0].clone(),
            rights: rest[1..].to_vec(),
        },
        "adopt" => Edit::Adopt { name },
        "intercept" => Edit::Intercept {
            name,
            way: serde_json::from_value(json!(rest[0])).unwrap(),
        },
        other => panic!("{other} is no verb"),
    }
}

/// A file's text, with no uuids and no ids of elements.
pub fn without_ids(bytes: &[u8]) -> Vec<u8> {
    let ids = regex::bytes::Regex::new(r#"[0-9a-f-]{36}| id="\d+"|<id>\d+"#).unwrap();
    ids.replace_all(bytes, &b""[..]).into_owned()
}
