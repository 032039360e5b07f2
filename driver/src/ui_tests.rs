//! Folders of feature files and scenarios, as `usages` and `edit rename` see them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use onecarta_editor::{Companion, Companions, Uncertain};
use onecarta_indexer::disk::read_text;
use onecarta_indexer::model::name::{is_either, same, strip_prefix};
use onecarta_indexer::store::Snapshot;
use onecarta_indexer::{Progress, display_path};
use onecarta_query::lookup::reach;
use onecarta_query::places::{Access, Place};
use onecarta_query::usages::{Usage, Usages};
use onecarta_query::{Code, Failure, Result};

use crate::features::{Library, files_in, follow, has_extension};
use crate::mention::{Mention, Spelling};
use crate::scenario::Scenario;

const ORIGIN: &str = "tests";

struct File {
    /// The folder that was given, which has it.
    root: PathBuf,
    path: PathBuf,
    text: String,
}

pub struct UiTests {
    files: Vec<File>,
    mentions: Vec<Mention>,
    /// The files that could not be read.
    notes: Vec<String>,
}

/// Whether `name` is `whole`, or something inside it.
fn is_within(name: &str, whole: &str) -> bool {
    strip_prefix(name, whole).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Where `word` stands in `text` between other signs than letters and digits.
fn whole_words(text: &str, word: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = 0;
    for part in text.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_') {
        let own = part.trim_end_matches(|letter: char| !letter.is_alphanumeric() && letter != '_');
        if same(own, word) {
            found.push(start..start + own.len());
        }
        start += part.len();
    }
    found
}

impl UiTests {
    pub fn read(
        snapshot: &Snapshot,
        folders: &[PathBuf],
        progress: &dyn Progress,
    ) -> Result<UiTests> {
        let mut roots = BTreeMap::new();
        for folder in folders {
            let found = files_in(folder, &["feature", "yaml", "yml"])?;
            if found.is_empty() || !folder.is_dir() {
                let message = format!(
                    "{} is no folder with .feature or .yaml files; give one",
                    folder.display()
                );
                return Err(Failure::new(Code::InvalidArgument, message));
            }
            roots.extend(found.into_iter().map(|file| (file, folder.clone())));
        }
        let (features, scenarios): (Vec<_>, Vec<_>) = roots
            .keys()
            .cloned()
            .partition(|file| has_extension(file, &["feature"]));
        let library = Library::read(features);
        let mut tests = UiTests {
            mentions: Vec::from_iter(follow(snapshot, &library, progress)?.mentions),
            files: Vec::new(),
            notes: Vec::new(),
        };
        for file in library.files {
            let unread =
                |problem| format!("{} was not searched: {problem}", display_path(&file.path));
            tests.notes.extend(file.problem.map(unread));
            tests.files.push(File {
                root: roots[&file.path].clone(),
                path: file.path,
                text: file.text,
            });
        }
        for path in scenarios {
            let text = read_text(&path).unwrap_or_default();
            match Scenario::read(&path) {
                Ok(scenario) => {
                    tests
                        .mentions
                        .extend(scenario.mentions(snapshot, &text, tests.files.len()))
                }
                // A folder of tests may hold YAML of other tools.
                Err(_) if !text.is_empty() && !text.contains("onecarta_scenario") => continue,
                Err(failure) => tests
                    .notes
                    .push(format!("a scenario was not searched: {}", failure.message)),
            }
            tests.files.push(File {
                root: roots[&path].clone(),
                path,
                text,
            });
        }
        tests
            .mentions
            .sort_by_key(|one| (one.file, one.line, one.column, one.spelling));
        Ok(tests)
    }

    /// Adds one usage for each file that names the thing, or something inside it.
    pub fn add_to(self, usages: &mut Usages) {
        for same_file in self
            .mentions
            .chunk_by(|left, right| left.file == right.file)
        {
            let file = display_path(&self.files[same_file[0].file].path);
            let mut places: Vec<Place> = Vec::new();
            for one in same_file
                .iter()
                .filter(|one| is_within(&one.name, &usages.name) && one.line > 0)
            {
                places.push(Place {
                    file: file.clone(),
                    line: one.line,
                    column: one.column,
                    method: None,
                    access: Access::Read,
                    origin: ORIGIN.to_owned(),
                });
            }
            places.dedup_by_key(|place| place.line);
            if !places.is_empty() {
                usages.usages.push(Usage {
                    name: file,
                    how: "test",
                    places,
                    ..Usage::default()
                });
            }
        }
        usages.total = usages.usages.len();
        usages.notes.extend(self.notes);
    }

    /// The files as they are to be once `name` is called `new_name`.
    pub fn renamed(self, snapshot: &Snapshot, name: &str, new_name: &str) -> Result<Companions> {
        let mut companions = Companions {
            notes: self.notes.clone(),
            ..Companions::default()
        };
        let Some(renamed) = Renamed::find(snapshot, name) else {
            return Ok(companions);
        };
        for (position, file) in self.files.iter().enumerate() {
            let mentions: Vec<&Mention> = self
                .mentions
                .iter()
                .filter(|one| one.file == position && !one.span.is_empty())
                .collect();
            let (mut changed, mut left) = renamed.places(&file.text, &mentions);
            let bytes = std::fs::read(&file.path).unwrap_or_default();
            // Only UTF-8 can be changed in place; a byte order mark stays before it.
            let Some(mark) = bytes.strip_suffix(file.text.as_bytes()) else {
                left.append(&mut changed);
                companions
                    .uncertain
                    .extend(left.iter().map(|span| file.uncertain(span)));
                continue;
            };
            companions
                .uncertain
                .extend(left.iter().map(|span| file.uncertain(span)));
            if changed.is_empty() {
                continue;
            }
            let mut text = file.text.clone();
            for span in changed.into_iter().rev() {
                text.replace_range(span, new_name);
            }
            companions.files.push(Companion {
                root: file.root.clone(),
                path: display_path(file.path.strip_prefix(&file.root).unwrap_or(&file.path))
                    .replace('\\', "/"),
                after: [mark, text.as_bytes()].concat(),
                before: bytes,
            });
        }
        Ok(companions)
    }
}

impl File {
    fn uncertain(&self, span: &Range<usize>) -> Uncertain {
        let line = self.text[..span.start].matches('\n').count();
        Uncertain {
            origin: ORIGIN.to_owned(),
            file: display_path(&self.path),
            line: line as u32 + 1,
            text: self
                .text
                .lines()
                .nth(line)
                .unwrap_or_default()
                .trim()
                .to_owned(),
        }
    }
}

struct Renamed {
    /// For an element, its form's.
    full_name: String,
    is_element: bool,
    own_name: String,
}

impl Renamed {
    /// `None` for what no step can name, such as a method.
    fn find(snapshot: &Snapshot, name: &str) -> Option<Renamed> {
        let (start, own_name) = name.trim().rsplit_once('.')?;
        let form = start
            .rsplit_once('.')
            .filter(|(_, word)| is_either(word, "Элемент", "Element"));
        let reached = reach(snapshot, form.map_or(name, |(form, _)| form), |_| false).ok()?;
        reached.inside_form.is_empty().then(|| Renamed {
            full_name: reached.found.node.full_name.clone(),
            is_element: form.is_some(),
            own_name: own_name.to_owned(),
        })
    }

    /// Where its name is in a mention's text, if the mention is of it.
    fn span_in(&self, mention: &Mention, text: &str) -> Option<Range<usize>> {
        let is_meant = match &mention.element {
            Some(element) => {
                self.is_element
                    && same(&mention.name, &self.full_name)
                    && same(element, &self.own_name)
            }
            None => !self.is_element && is_within(&mention.name, &self.full_name),
        };
        let given = &text[mention.span.clone()];
        let found = match mention.spelling {
            _ if !is_meant => return None,
            Spelling::Title => return None,
            Spelling::Dotted => {
                // An object and its member may have one name, and a form may be called `Форма`.
                let mut all = whole_words(given, &self.own_name);
                if self.full_name.matches('.').count() > 1 {
                    all.pop()
                } else {
                    all.into_iter().next()
                }
            }
            Spelling::Inside => given
                .rfind(&self.own_name)
                .map(|start| start..start + self.own_name.len()),
        }?;
        Some(mention.span.start + found.start..mention.span.start + found.end)
    }

    /// The places to change, and those that only might be it. Both are in order.
    fn places(&self, text: &str, mentions: &[&Mention]) -> (Vec<Range<usize>>, Vec<Range<usize>>) {
        let mut changed = Vec::new();
        let mut left = Vec::new();
        for mention in mentions {
            let Some(span) = self.span_in(mention, text) else {
                continue;
            };
            // An exported step may be run on several forms.
            let is_other = |other: &&Mention| {
                other.span == mention.span && other.element.is_some() && other.name != mention.name
            };
            if self.is_element && mentions.iter().any(is_other) {
                left.push(span)
            } else {
                changed.push(span)
            }
        }
        let is_judged =
            |span: &Range<usize>| mentions.iter().any(|one| one.span.contains(&span.start));
        left.extend(
            whole_words(text, &self.own_name)
                .into_iter()
                .filter(|span| !is_judged(span)),
        );
        for spans in [&mut changed, &mut left] {
            spans.sort_by_key(|span| span.start);
            spans.dedup();
        }
        (changed, left)
    }
}
