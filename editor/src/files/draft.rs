//! The sources with an edit's changes, in memory. Nothing here writes to the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use onecarta_indexer::model::{Kind, LayerId};
use onecarta_indexer::read::{Format, LaidFile, Location, Place, native_path, real_spelling};
use onecarta_query::Result;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::change::{Bytes, Changes, FileChange, SourceFile, confine, read, unreadable};
use crate::error::refused;
use crate::write::NewFile;
use crate::xml::{Document, Malformed, Patch, Tag, keep_declared, reconcile};

pub struct Draft {
    /// One for each layer.
    pub locations: Vec<Location>,
    /// Each file that was read or written. `before` is what the disk had at the first look.
    files: BTreeMap<SourceFile, FileChange>,
    /// Those that were written since `take_recent` was last called.
    recent: BTreeSet<SourceFile>,
}

pub fn text_of<'b>(file: &SourceFile, bytes: &'b [u8]) -> Result<&'b str> {
    std::str::from_utf8(bytes)
        .map_err(|_| refused(format!("{} is not in UTF-8; save it as UTF-8", file.path)))
}

impl Draft {
    pub fn over(locations: Vec<Location>) -> Draft {
        Draft {
            locations,
            files: BTreeMap::new(),
            recent: BTreeSet::new(),
        }
    }

    pub fn location(&self, layer: LayerId) -> &Location {
        &self.locations[usize::from(layer)]
    }

    pub fn format(&self, layer: LayerId) -> Format {
        self.location(layer).format
    }

    fn on_disk(&self, file: &SourceFile) -> PathBuf {
        native_path(&self.location(file.layer).root, &file.path)
    }

    /// The file that has this path now, in whatever letter case.
    pub fn find(&self, layer: LayerId, path: &str) -> Option<SourceFile> {
        let mut file = SourceFile {
            layer,
            path: path.to_owned(),
        };
        if !self.files.contains_key(&file) {
            file.path = real_spelling(&self.location(layer).root, path)?;
        }
        self.files
            .get(&file)
            .is_none_or(|known| known.after.is_some())
            .then_some(file)
    }

    pub fn require(&self, layer: LayerId, path: &str) -> Result<SourceFile> {
        self.find(layer, path)
            .ok_or_else(|| refused(format!("{path} is missing; restore it or export it again")))
    }

    /// Its bytes now. Whoever goes on to change the file must `remember` them.
    pub fn peek(&self, file: &SourceFile) -> Result<Option<Bytes>> {
        match self.files.get(file) {
            Some(known) => Ok(known.after.clone()),
            None => Ok(read(&self.on_disk(file))
                .map_err(unreadable(&file.path))?
                .map(Bytes::from)),
        }
    }

    /// The same, if `is_wanted` accepts them. It spares a search the copying of each file.
    pub fn peek_if(
        &self,
        file: &SourceFile,
        is_wanted: impl Fn(&[u8]) -> bool,
    ) -> Result<Option<Bytes>> {
        if let Some(known) = self.files.get(file) {
            return Ok(known.after.clone().filter(|bytes| is_wanted(bytes)));
        }
        let bytes = read(&self.on_disk(file)).map_err(unreadable(&file.path))?;
        Ok(bytes.filter(|bytes| is_wanted(bytes)).map(Bytes::from))
    }

    pub fn remember(&mut self, file: &SourceFile, bytes: Option<Bytes>) -> &mut FileChange {
        self.files
            .entry(file.clone())
            .or_insert_with(|| FileChange {
                before: bytes.clone(),
                after: bytes,
                moved_from: None,
            })
    }

    pub fn bytes(&mut self, file: &SourceFile) -> Result<Bytes> {
        let bytes = self.peek(file)?;
        let bytes = self.remember(file, bytes).after.clone();
        bytes.ok_or_else(|| {
            refused(format!(
                "{} is missing; restore it or export it again",
                file.path
            ))
        })
    }

    /// `None` removes the file.
    pub fn put(&mut self, file: &SourceFile, content: Option<Bytes>) -> Result<()> {
        self.put_all(vec![(file.clone(), content)])
    }

    pub fn put_all(&mut self, files: Vec<(SourceFile, Option<Bytes>)>) -> Result<()> {
        let checked = files.into_par_iter().map(|(file, content)| {
            let now = self.peek(&file)?;
            if now != content {
                confine(&self.location(file.layer).root, &file.path)?;
            }
            Ok((file, now, content))
        });
        for (file, now, content) in checked.collect::<Result<Vec<_>>>()? {
            if now != content {
                self.remember(&file, now).after = content;
                self.recent.insert(file);
            }
        }
        Ok(())
    }

    pub fn write(&mut self, file: &SourceFile, text: &str) -> Result<()> {
        self.put(file, Some(text.as_bytes().into()))
    }

    pub fn create(&mut self, layer: LayerId, new: NewFile) -> Result<()> {
        let file = self.vacant(layer, &new.path)?;
        self.write(&file, &new.text)
    }

    pub fn rename(&mut self, file: &SourceFile, path: &str) -> Result<()> {
        let bytes = self.bytes(file)?;
        self.put(file, None)?;
        let old = self.remember(file, None);
        let origin = old
            .moved_from
            .take()
            .or(old.before.as_ref().map(|_| file.path.clone()));
        let moved = if path.to_lowercase() == file.path.to_lowercase() {
            // Some file systems would take the old file for the new one.
            SourceFile {
                layer: file.layer,
                path: path.to_owned(),
            }
        } else {
            self.vacant(file.layer, path)?
        };
        self.remember(&moved, None).moved_from = origin.filter(|origin| *origin != moved.path);
        self.put(&moved, Some(bytes))
    }

    /// A path that no file has. Its first folder is spelled as on disk.
    fn vacant(&self, layer: LayerId, path: &str) -> Result<SourceFile> {
        if let Some(taken) = self.find(layer, path) {
            return Err(refused(format!(
                "{} is already there, though nothing lists it; delete it or choose another name",
                taken.path
            )));
        }
        let root = &self.location(layer).root;
        let respelled = path
            .split_once('/')
            .and_then(|(folder, rest)| Some(format!("{}/{rest}", real_spelling(root, folder)?)));
        Ok(SourceFile {
            layer,
            path: respelled.unwrap_or_else(|| path.to_owned()),
        })
    }

    pub fn inspect<T>(
        &mut self,
        file: &SourceFile,
        look: impl FnOnce(&Document<'_>) -> Result<T>,
    ) -> Result<T> {
        let bytes = self.bytes(file)?;
        look(&parse(file, &bytes)?)
    }

    /// A copy of its root element.
    pub fn tag(&mut self, file: &SourceFile) -> Result<Tag> {
        self.inspect(file, |document| Ok(document.root().to_tag()))
    }

    /// Changes the file as `change` does a copy of its root element.
    pub fn edit_tag<T>(
        &mut self,
        file: &SourceFile,
        change: impl FnOnce(&mut Tag) -> Result<T>,
    ) -> Result<T> {
        self.edit(file, |patch| {
            let mut root = patch.root().to_tag();
            let result = change(&mut root)?;
            reconcile(patch, patch.root(), &root);
            Ok(result)
        })
    }

    /// What a file that was written had on disk, and what it has now.
    pub fn versions(&self, file: &SourceFile) -> (Option<Bytes>, Option<Bytes>) {
        let change = self.files.get(file).cloned().unwrap_or_default();
        (change.before, change.after)
    }

    pub fn edit<T>(
        &mut self,
        file: &SourceFile,
        change: impl FnOnce(&mut Patch<'_>) -> Result<T>,
    ) -> Result<T> {
        let bytes = self.bytes(file)?;
        let document = parse(file, &bytes)?;
        let mut patch = Patch::of(&document);
        let result = change(&mut patch)?;
        self.write(file, &keep_declared(&document, patch.finish()))?;
        Ok(result)
    }

    /// All the files of one object or member, its descriptor too.
    pub fn files_of(&self, layer: LayerId, place: &Place) -> Vec<SourceFile> {
        let is_flat = self.format(layer) == Format::Flat;
        let start = format!("{}{}", place.stem(), if is_flat { "." } else { "/" }).to_lowercase();
        let folder = if is_flat {
            Some(String::new())
        } else {
            real_spelling(&self.location(layer).root, place.stem())
        };
        let mut files = self.with_draft(
            layer,
            folder
                .map(|folder| self.walk(layer, &folder))
                .unwrap_or_default(),
        );
        files.retain(|file| file.path.to_lowercase().starts_with(&start));
        files.extend(
            self.find(layer, &place.descriptor())
                .filter(|descriptor| !files.contains(descriptor)),
        );
        files
    }

    /// Every file of a layer. Other things that lie in its folder, such as extensions, are left out.
    pub fn all_files(&self, layer: LayerId) -> Vec<SourceFile> {
        let location = self.location(layer);
        if !location.externals.is_empty() {
            let places = location
                .externals
                .iter()
                .map(|(_, stem)| Place::at(location.format, stem.clone()));
            return places
                .flat_map(|place| self.files_of(layer, &place))
                .collect();
        }
        let is_own = |name: &String| {
            let word = name.split('.').next().unwrap_or_default();
            word.eq_ignore_ascii_case("Ext") || word.is_ascii() && Kind::from_word(word).is_some()
        };
        let entries = location.root.read_dir().into_iter().flatten().flatten();
        let names: Vec<String> = entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(is_own)
            .collect();
        let found = names
            .par_iter()
            .flat_map_iter(|name| self.walk(layer, name))
            .collect();
        self.with_draft(layer, found)
    }

    /// The files on disk at this path or below it. The root itself is not descended from.
    fn walk(&self, layer: LayerId, path: &str) -> Vec<SourceFile> {
        let root = &self.location(layer).root;
        let depth = if path.is_empty() { 1 } else { usize::MAX };
        let mut files = Vec::new();
        for entry in WalkDir::new(native_path(root, path))
            .max_depth(depth)
            .into_iter()
            .flatten()
        {
            if !entry.file_type().is_dir()
                && let Ok(below) = entry.path().strip_prefix(root)
                && let Some(below) = below.to_str()
            {
                files.push(SourceFile {
                    layer,
                    path: below.replace(std::path::MAIN_SEPARATOR, "/"),
                });
            }
        }
        files
    }

    fn with_draft(&self, layer: LayerId, mut on_disk: Vec<SourceFile>) -> Vec<SourceFile> {
        on_disk.retain(|file| !self.files.contains_key(file));
        let present = self
            .files
            .iter()
            .filter(|(file, known)| file.layer == layer && known.after.is_some());
        on_disk.extend(present.map(|(file, _)| file.clone()));
        on_disk.par_sort_unstable();
        on_disk
    }

    /// For the index. Removed files come first.
    pub fn take_recent(&mut self) -> Vec<(LayerId, LaidFile)> {
        let mut laid = Vec::new();
        for file in std::mem::take(&mut self.recent) {
            let content = self.files.get(&file).and_then(|known| known.after.clone());
            laid.push((
                file.layer,
                LaidFile {
                    path: file.path,
                    content,
                },
            ));
        }
        laid.sort_by_key(|(_, file)| file.content.is_some());
        laid
    }

    pub fn into_changes(mut self) -> Changes {
        self.files.retain(|_, change| change.before != change.after);
        self.files
    }
}

fn parse<'b>(file: &SourceFile, bytes: &'b [u8]) -> Result<Document<'b>> {
    Document::parse(text_of(file, bytes)?).map_err(|Malformed { line, cause }| {
        refused(format!(
            "{}:{line} is not sound XML: {cause}; mend it first",
            file.path
        ))
    })
}
