//! A set of feature files, with the scenarios that they export to each other.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use onecarta_indexer::disk::read_text;
use onecarta_indexer::model::name::same;
use onecarta_query::{Failure, Result};
use rustc_hash::FxHashMap;
use walkdir::WalkDir;

use super::file::{Block, Feature, Line, Parameter};

const MOST_BYTES: u64 = 64 << 20;

pub struct File {
    pub path: PathBuf,
    pub text: String,
    pub feature: Feature,
    /// Why it could not be read.
    pub problem: Option<String>,
}

pub struct Library {
    pub files: Vec<File>,
    /// By the shape of the scenario's name: its file, and its position there.
    exported: FxHashMap<String, (usize, usize)>,
}

pub fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    let own = file.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|extension| own.eq_ignore_ascii_case(extension))
}

/// Those with one of these extensions, in a folder and below it. A file stands for itself.
pub fn files_in(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let entry = entry.map_err(|error| {
            let error = std::io::Error::from(error);
            let message = format!("cannot read {}: {}", path.display(), error.kind());
            Failure::of_file(&error, message)
        })?;
        let is_wanted = entry.depth() == 0 || has_extension(entry.path(), extensions);
        if is_wanted && entry.path().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

fn read(path: &Path) -> std::io::Result<String> {
    if std::fs::metadata(path)?.len() > MOST_BYTES {
        return Err(std::io::Error::other("it is over 64 MiB; split it"));
    }
    read_text(path)
}

impl Library {
    pub fn read(paths: Vec<PathBuf>) -> Library {
        let mut library = Library {
            files: Vec::new(),
            exported: FxHashMap::default(),
        };
        for (position, path) in paths.into_iter().enumerate() {
            let (text, problem) = match read(&path) {
                Ok(text) => (text, None),
                Err(error) => (String::new(), Some(error.to_string())),
            };
            let feature = Feature::parse(&text, position);
            if feature.is_exported {
                for (at, scenario) in feature.scenarios.iter().enumerate() {
                    library
                        .exported
                        .entry(scenario.name.shape.clone())
                        .or_insert((position, at));
                }
            }
            library.files.push(File {
                path,
                text,
                feature,
                problem,
            });
        }
        library
    }

    /// The steps of the exported scenario that this step runs, with its parameters in them.
    pub fn called_by(&self, step: &Line) -> Option<Cow<'_, [Line]>> {
        let &(file, at) = self.exported.get(&step.shape)?;
        let scenario = &self.files[file].feature.scenarios[at];
        let mut values = Vec::new();
        for (declared, given) in scenario.name.parameters.iter().zip(&step.parameters) {
            values.push(Replacement {
                whole: declared.text.clone(),
                part: format!("[{}]", declared.text),
                given,
            });
        }
        Some(filled(&scenario.steps, &values))
    }
}

struct Replacement<'p> {
    /// A parameter that equals this is replaced, as is this `part` of any.
    whole: String,
    part: String,
    given: &'p Parameter,
}

fn filled<'l>(steps: &'l [Line], values: &[Replacement<'_>]) -> Cow<'l, [Line]> {
    if values.is_empty() {
        return Cow::Borrowed(steps);
    }
    let mut steps = steps.to_vec();
    for step in &mut steps {
        for parameter in step
            .parameters
            .iter_mut()
            .chain(step.rows.iter_mut().flatten())
        {
            let is_it = |one: &&Replacement<'_>| {
                parameter.text == one.whole || same(&parameter.text, &one.part)
            };
            if let Some(one) = values.iter().find(is_it) {
                *parameter = one.given.clone();
                continue;
            }
            for one in values {
                if parameter.text.contains(&one.part) {
                    parameter.text = parameter.text.replace(&one.part, &one.given.text);
                    parameter.span = 0..0;
                    parameter.is_computed |= one.given.is_computed;
                }
            }
        }
    }
    Cow::Owned(steps)
}

impl Block {
    /// Its steps, once for each row of its examples.
    pub fn runs(&self) -> Vec<Cow<'_, [Line]>> {
        let mut runs = Vec::new();
        for (heading, rows) in self.examples.iter().filter_map(|table| table.split_first()) {
            for row in rows {
                let mut values = Vec::new();
                for (name, given) in heading.iter().zip(row) {
                    let part = format!("<{}>", name.text);
                    values.push(Replacement {
                        whole: part.clone(),
                        part,
                        given,
                    });
                }
                runs.push(filled(&self.steps, &values));
            }
        }
        if runs.is_empty() {
            runs.push(Cow::Borrowed(&self.steps));
        }
        runs
    }

    /// Its steps with its own parameters unknown, as when no step has called it.
    pub fn uncalled(&self) -> Cow<'_, [Line]> {
        let unknown = Parameter {
            is_computed: true,
            ..Parameter::default()
        };
        let replacement = |declared: &Parameter| Replacement {
            whole: declared.text.clone(),
            part: format!("[{}]", declared.text),
            given: &unknown,
        };
        let values: Vec<_> = self.name.parameters.iter().map(replacement).collect();
        filled(&self.steps, &values)
    }
}
