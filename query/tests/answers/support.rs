//! Tiny configurations written inline, and answers as JSON.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use onecarta_generator::{Format, demo};
use onecarta_indexer::Silent;
use onecarta_indexer::model::Kind;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Snapshot, Store};
use onecarta_query::form::FormOptions;
use onecarta_query::{export, form, search, show, stats, usages};
use proptest::test_runner::{Config, RngSeed};
use serde::Serialize;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A scratch folder with sources and a store.
pub struct Project {
    folder: TempDir,
    /// For each dump, what its root lists.
    listed: Vec<(&'static str, String)>,
}

impl Project {
    pub fn new() -> Project {
        Project {
            folder: tempfile::tempdir().unwrap(),
            listed: Vec::new(),
        }
    }

    /// The demo's `base` and `extension`.
    pub fn demo(format: Format) -> Project {
        let project = Project::new();
        onecarta_generator::write(&demo::base(), format, &project.path("base")).unwrap();
        onecarta_generator::write(&demo::extension(), format, &project.path("extension")).unwrap();
        project
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join("sources").join(relative)
    }

    pub fn store(&self) -> Store {
        Store::at(self.folder.path().join("store"))
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub fn edit(&self, relative: &str, from: &str, to: &str) {
        let text = std::fs::read_to_string(self.path(relative)).unwrap();
        assert!(text.contains(from), "{relative} has no {from}");
        self.write(relative, text.replacen(from, to, 1));
    }

    /// Adds `Kind.Name` to the dump `base`.
    pub fn object(self, name: &str, properties: &str, children: &str) -> Project {
        self.object_in("base", name, properties, children)
    }

    /// Adds `Kind.Name` to a dump; any but `base` is an extension with the dump's name.
    pub fn object_in(
        mut self,
        dump: &'static str,
        name: &str,
        properties: &str,
        children: &str,
    ) -> Project {
        let (kind, name) = name.split_once('.').unwrap();
        let folder = Kind::from_tag(kind).map_or(kind, |kind| kind.plural());
        self.write(
            &format!("{dump}/{folder}/{name}.xml"),
            descriptor(kind, name, properties, children),
        );
        self.listed
            .push((dump, format!("<{kind}>{name}</{kind}>\n")));
        let listed: String = self
            .listed
            .iter()
            .filter(|(known, _)| *known == dump)
            .map(|(_, entry)| entry.as_str())
            .collect();
        let belonging = if dump == "base" { "" } else { ADOPTED };
        let root = descriptor(
            "Configuration",
            dump,
            &format!("{belonging}<ScriptVariant>Russian</ScriptVariant>"),
            &listed,
        );
        self.write(&format!("{dump}/Configuration.xml"), root);
        self
    }

    /// Adds the common form `Форма` with this content.
    pub fn form(self, content: &str) -> Project {
        self.write(
            "base/CommonForms/Форма/Ext/Form.xml",
            format!("<Form>{content}</Form>"),
        );
        self.object("CommonForm.Форма", "", "")
    }

    pub fn index(self) -> Indexed {
        self.index_only("")
    }

    pub fn index_with_code(self) -> Indexed {
        let paths = SourcePaths {
            code: true,
            ..SourcePaths::of(self.path(""))
        };
        Indexed {
            snapshot: self.store().index(&paths, None, &Silent).unwrap(),
            project: self,
        }
    }

    /// Has an extension adopt the common form `Форма`: `then` is the base's content at that time.
    pub fn adopted_form(self, dump: &'static str, then: &str, edited: &str) -> Project {
        self.write(
            &format!("{dump}/CommonForms/Форма/Ext/Form.xml"),
            format!("<Form>{edited}<BaseForm>{then}</BaseForm></Form>"),
        );
        self.object_in(dump, "CommonForm.Форма", ADOPTED, "")
    }

    pub fn with_file(self, relative: &str, content: &str) -> Project {
        self.write(relative, content);
        self
    }

    pub fn index_only(self, relative: &str) -> Indexed {
        let paths = SourcePaths::of(self.path(relative));
        Indexed {
            snapshot: self.store().index(&paths, None, &Silent).unwrap(),
            project: self,
        }
    }
}

pub const ADOPTED: &str = "<ObjectBelonging>Adopted</ObjectBelonging>";

pub fn descriptor(kind: &str, name: &str, properties: &str, children: &str) -> String {
    format!(
        "<MetaDataObject>\n{}\n</MetaDataObject>",
        member(kind, name, properties, children)
    )
}

pub fn member(kind: &str, name: &str, properties: &str, children: &str) -> String {
    format!(
        "<{kind}><Properties><Name>{name}</Name>{properties}</Properties>\n<ChildObjects>{children}</ChildObjects></{kind}>"
    )
}

/// `<Type>` with these names, which spaces separate.
pub fn types(names: &str) -> String {
    format!(
        "<Type>{}</Type>",
        names
            .split_whitespace()
            .map(|name| format!("<v8:Type>{name}</v8:Type>"))
            .collect::<String>()
    )
}

pub fn field(kind: &str, name: &str, type_names: &str) -> String {
    member(kind, name, &types(type_names), "")
}

/// A property that lists references.
pub fn references(tag: &str, references: &str) -> String {
    format!(
        "<{tag}>{}</{tag}>",
        references
            .split_whitespace()
            .map(|one| format!("<xr:Item>{one}</xr:Item>"))
            .collect::<String>()
    )
}

/// A form's elements from a sketch: `А Г[ Б В ]` is a field, and a group of two.
/// `А:<Width>5</Width>` gives one more content.
pub fn items(sketch: &str) -> String {
    let tag = |word: &str| match (
        word.strip_suffix('['),
        word.split_once(':').unwrap_or((word, "")),
    ) {
        _ if word == "]" => "</ChildItems></UsualGroup>".to_owned(),
        (Some(name), _) => format!("<UsualGroup name=\"{name}\" id=\"1\"><ChildItems>"),
        (None, (name, content)) => format!(
            "<InputField name=\"{name}\" id=\"1\">{}</InputField>",
            content.replace('+', " ")
        ),
    };
    format!(
        "<ChildItems>{}</ChildItems>",
        sketch.split_whitespace().map(tag).collect::<String>()
    )
}

pub struct Indexed {
    pub snapshot: Snapshot,
    pub project: Project,
}

/// The answer, or `{"error": …}`.
pub fn to_json(answer: onecarta_query::Result<impl Serialize>) -> Value {
    answer.map_or_else(
        |failure| json!({ "error": failure }),
        |answer| json!(answer),
    )
}

impl Indexed {
    pub fn demo() -> Indexed {
        Project::demo(Format::Designer).index()
    }

    pub fn show(&self, name: &str) -> Value {
        to_json(show::show(&self.snapshot, name))
    }

    pub fn form(&self, name: &str) -> Value {
        to_json(form::form(&self.snapshot, name, FormOptions::default()))
    }

    pub fn stats(&self) -> Value {
        to_json(stats::stats(&self.snapshot))
    }

    /// Every record, without what may depend on the format.
    pub fn export(&mut self) -> Vec<Value> {
        self.export_with_sources()
            .into_iter()
            .map(without_sources)
            .collect()
    }

    pub fn export_with_sources(&mut self) -> Vec<Value> {
        let mut records = Vec::new();
        export::export(&mut self.snapshot, |record| {
            records.push(json!(record));
            ControlFlow::Continue(())
        })
        .unwrap();
        records
    }

    /// What `export` does not show: the order of objects, their usages, and searches.
    pub fn answers(&self) -> Vec<Value> {
        let objects = self
            .snapshot
            .listings()
            .unwrap()
            .into_iter()
            .map(|listing| format!("{}.{}", listing.kind_tag, listing.name));
        let searches = [
            "товар",
            "справочник",
            "цена номенклатуры",
            "лояльность",
            "новый",
            "сумма строки",
            "склды",
        ];
        let searches = searches.map(|words| {
            to_json(search::search(
                &self.snapshot,
                words,
                search::SearchOptions {
                    kind: None,
                    limit: 50,
                },
            ))
        });
        objects
            .map(|name| to_json(usages::usages(&self.snapshot, &name)))
            .chain(searches)
            .collect()
    }

    pub fn generation(&self) -> PathBuf {
        only_entry(&self.project.store().folder().join("generations"))
    }
}

pub fn only_entry(folder: &Path) -> PathBuf {
    let entries: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(entries.len(), 1, "{entries:?}");
    entries[0].clone()
}

fn without_sources(value: Value) -> Value {
    match value {
        Value::Object(map) => map
            .into_iter()
            .filter(|(key, _)| key != "source")
            .map(|(key, value)| (key, without_sources(value)))
            .collect(),
        Value::Array(list) => list.into_iter().map(without_sources).collect(),
        other => other,
    }
}

/// The entry of a list that has this name.
#[track_caller]
pub fn named<'v>(list: &'v Value, name: &str) -> &'v Value {
    let found = list
        .as_array()
        .and_then(|list| list.iter().find(|entry| entry["name"] == name));
    found.unwrap_or_else(|| panic!("no {name} in {list}"))
}

/// The names in a list, with spaces between them.
pub fn names(list: &Value) -> String {
    list.as_array()
        .into_iter()
        .flatten()
        .map(|entry| entry["name"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Asserts that `value` has every key of `expected` with that value. `null` means absent; objects
/// may have more keys.
#[track_caller]
pub fn assert_has(value: &Value, expected: Value) {
    fn has(value: &Value, expected: &Value) -> bool {
        match (value, expected) {
            (Value::Object(_), Value::Object(keys)) => keys
                .iter()
                .all(|(key, expected)| has(&value[key], expected)),
            (Value::Array(list), Value::Array(expected)) => {
                list.len() == expected.len()
                    && list
                        .iter()
                        .zip(expected)
                        .all(|(one, expected)| has(one, expected))
            }
            _ => value == expected,
        }
    }
    assert!(has(value, &expected), "expected {expected:#}\nin {value:#}");
}

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        cases,
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| word.to_string()).collect()
}
