//! Looking through all the files of all layers.

use onecarta_indexer::code::{ModuleHeading, Place};
use onecarta_indexer::model::{Kind, LayerId};
use onecarta_indexer::read::{Format, Place as FilePlace};
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::found::Mentions;
use super::in_code::in_module;
use super::in_xml::in_xml;
use super::sought::Sought;
use crate::address::Address;
use crate::editing::{Editing, Uncertain};
use crate::files::{Bytes, Draft, SourceFile};
use crate::subject::Declared;
use crate::xml::Document;

/// Of the modules that only have the word, this many are bound again to rule other meanings out.
const MOST_UNRELATED_MODULES: usize = 300;
/// The files that one thread reads before it frees what it has loaded.
const BATCH: usize = 500;

pub struct FileMentions {
    pub file: SourceFile,
    pub bytes: Bytes,
    pub is_module: bool,
    pub mentions: Mentions,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Model,
    Module,
    Help,
    /// Its text is not understood: a text template, a package, an ordinary form.
    Opaque,
}

struct Candidate {
    file: SourceFile,
    bytes: Bytes,
    sort: Sort,
}

/// The stored references in each module's file.
type CodePlaces = FxHashMap<SourceFile, (ModuleHeading, Vec<Place>)>;

fn sort_of(path: &str) -> Option<Sort> {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let extension = name.rsplit('.').next().unwrap_or_default();
    Some(match extension {
        _ if name == "configdumpinfo.xml" => return None,
        "xml" | "mdo" | "form" | "dcs" | "dcss" | "dcssca" | "dcsat" | "rights" | "cmi"
        | "mxlx" | "scheme" | "hpwa" | "style" | "aindex" => Sort::Model,
        "bsl" => Sort::Module,
        "txt" if name.ends_with("module.txt") => Sort::Module,
        "html" => Sort::Help,
        "txt" | "xdto" | "oform" => Sort::Opaque,
        "bin" if name.ends_with("form.bin") || name.ends_with("package.bin") => Sort::Opaque,
        _ => return None,
    })
}

/// Only the files that have any. What is doubtful goes into the remarks.
pub fn search(editing: &mut Editing<'_>, sought: &Sought) -> Result<Vec<FileMentions>> {
    let mut candidates = candidates(editing.draft, sought)?;
    let places = code_places(editing.snapshot, sought)?;
    let left_out = drop_unrelated_modules(&mut candidates, editing.draft, sought, &places);
    if left_out > 0 {
        editing.note(format!(
            "{left_out} more modules have the word and no resolved reference; `onecarta grep` shows them"
        ));
    }

    let open = editing.snapshot.opener();
    let draft = &*editing.draft;
    let batch_size = candidates
        .len()
        .div_ceil(rayon::current_num_threads())
        .clamp(1, BATCH);
    let batches = candidates.into_par_iter().chunks(batch_size).map(|batch| {
        let snapshot = open()?;
        let mut all = Vec::new();
        for candidate in batch {
            all.push(examine(&snapshot, draft, sought, &places, candidate)?);
        }
        snapshot.check_lookups()?;
        Ok(all)
    });
    let mut all: Vec<FileMentions> = batches
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect();
    all.retain(|one| !one.mentions.is_empty());
    for one in &all {
        for place in one.places(editing.snapshot, one.mentions.doubtful.clone()) {
            editing.remarks.uncertain.push(place);
        }
    }
    Ok(all)
}

fn candidates(draft: &Draft, sought: &Sought) -> Result<Vec<Candidate>> {
    let layers = 0..draft.locations.len() as LayerId;
    let files: Vec<SourceFile> = layers.flat_map(|layer| draft.all_files(layer)).collect();
    let read = files.into_par_iter().map(|file| {
        let Some(sort) = sort_of(&file.path) else {
            return Ok(None);
        };
        let bytes = draft.peek_if(&file, |bytes| sought.spelling.is_in(bytes))?;
        Ok(bytes.map(|bytes| Candidate { file, bytes, sort }))
    });
    read.filter_map(Result::transpose).collect()
}

fn code_places(snapshot: &Snapshot, sought: &Sought) -> Result<CodePlaces> {
    let mut all = CodePlaces::default();
    for uses in snapshot.code_uses_of(sought.id, &sought.member)? {
        let heading = snapshot.module_heading(uses.module_id())?;
        let file = SourceFile {
            layer: heading.layer,
            path: heading.file.clone(),
        };
        let (_, places) = all.entry(file).or_insert((heading, Vec::new()));
        places.extend(uses.places);
    }
    Ok(all)
}

/// A usual field's name is in thousands of modules. Those of its own object come first.
fn drop_unrelated_modules(
    candidates: &mut Vec<Candidate>,
    draft: &Draft,
    sought: &Sought,
    places: &CodePlaces,
) -> usize {
    let object = sought.address.top();
    candidates.sort_by_cached_key(|one| {
        !Address::of_file(draft.format(one.file.layer), &one.file.path).is_within(&object)
    });
    if !needs_rebinding(sought) {
        return 0;
    }
    let mut unrelated = 0;
    candidates.retain(|one| {
        let is_unrelated = one.sort == Sort::Module && !places.contains_key(&one.file);
        unrelated += usize::from(is_unrelated);
        !is_unrelated || unrelated <= MOST_UNRELATED_MODULES
    });
    unrelated.saturating_sub(MOST_UNRELATED_MODULES)
}

fn needs_rebinding(sought: &Sought) -> bool {
    sought.is_data() || sought.module.is_some()
}

fn examine(
    snapshot: &Snapshot,
    draft: &Draft,
    sought: &Sought,
    places: &CodePlaces,
    candidate: Candidate,
) -> Result<FileMentions> {
    let Candidate { file, bytes, sort } = candidate;
    let mentions = match (sort, std::str::from_utf8(&bytes)) {
        (Sort::Model, Ok(text)) => match Document::parse(text) {
            Ok(document) => in_xml(
                snapshot,
                sought,
                &file,
                owner_of(snapshot, draft, &file)?.as_ref(),
                &document,
            )?,
            Err(_) => all_doubtful(sought, text),
        },
        (Sort::Module, Ok(text)) => {
            let stored = places.get(&file);
            let heading = match stored {
                _ if !needs_rebinding(sought) => None,
                Some((heading, _)) => Some(heading.clone()),
                None => heading_of(snapshot, draft, &file)?,
            };
            in_module(
                snapshot,
                sought,
                text,
                stored.map_or(&[], |(_, places)| places),
                heading.as_ref(),
            )?
        }
        (Sort::Help, Ok(text)) => in_help(sought, text),
        _ => in_opaque(sought, &bytes),
    };
    Ok(FileMentions {
        file,
        bytes,
        is_module: sort == Sort::Module,
        mentions,
    })
}

fn owner_of<'s>(
    snapshot: &'s Snapshot,
    draft: &Draft,
    file: &SourceFile,
) -> Result<Option<Declared<'s>>> {
    let location = draft.location(file.layer);
    // An external file need not be named after its object.
    for (_, stem) in &location.externals {
        let Some(below) = file
            .path
            .strip_prefix(stem.as_str())
            .filter(|rest| rest.starts_with(['/', '.']))
        else {
            continue;
        };
        let descriptor = FilePlace::at(location.format, stem.clone()).descriptor();
        for id in snapshot.ids_in(file.layer)? {
            let object = snapshot.load(id)?;
            if object.file.as_deref() == Some(&descriptor) {
                let top = Address::of(object, object);
                let inner = Address::of_file(location.format, &below[1..]);
                let is_member = inner.kind() != Kind::Configuration;
                return Declared::at(
                    snapshot,
                    &if is_member {
                        top.child(inner.kind(), inner.name())
                    } else {
                        top
                    },
                );
            }
        }
    }
    let address = Address::of_file(location.format, &file.path);
    // In the Configurator's formats a form's descriptor has a file of its own, and no paths.
    let is_descriptor = location.format != Format::Edt
        && address.kind().is_form()
        && address.place(location.format).descriptor() == file.path;
    if is_descriptor {
        return Ok(None);
    }
    Declared::at(snapshot, &address)
}

fn heading_of(
    snapshot: &Snapshot,
    draft: &Draft,
    file: &SourceFile,
) -> Result<Option<ModuleHeading>> {
    let Some(owner) = owner_of(snapshot, draft, file)? else {
        return Ok(None);
    };
    for module in snapshot.modules(Some(owner.id))? {
        let heading = snapshot.module_heading(module)?;
        if heading.layer == file.layer && heading.file == file.path {
            return Ok(Some(heading));
        }
    }
    Ok(None)
}

fn all_doubtful(sought: &Sought, text: &str) -> Mentions {
    let doubtful = sought
        .spelling
        .words(text)
        .into_iter()
        .map(|word| word.start)
        .collect();
    Mentions {
        doubtful,
        ..Mentions::default()
    }
}

/// A help page links to another as `Catalog.X/Help`.
fn in_help(sought: &Sought, text: &str) -> Mentions {
    let mut found = Mentions::default();
    for word in sought.spelling.words(text) {
        let is_in_link = text[..word.start]
            .rsplit('"')
            .nth(1)
            .is_some_and(|before| before.ends_with("href="));
        if is_in_link && sought.module.is_none() && sought.ends_full_name(text, &word) {
            found.add(word, false);
        }
    }
    found
}

fn in_opaque(sought: &Sought, bytes: &[u8]) -> Mentions {
    let mut found = Mentions::default();
    let mut start = 0;
    for chunk in bytes.utf8_chunks() {
        let text = chunk.valid();
        for word in sought.spelling.words(text) {
            found.doubtful.extend(
                sought
                    .ends_full_name(text, &word)
                    .then_some(start + word.start),
            );
        }
        start += text.len() + chunk.invalid().len();
    }
    found
}

impl FileMentions {
    /// The lines that have these offsets, once each.
    pub fn places(&self, snapshot: &Snapshot, mut offsets: Vec<usize>) -> Vec<Uncertain> {
        const MOST_LETTERS: usize = 160;
        offsets.sort_unstable();
        let is_line_end = |byte: &u8| *byte == b'\n';
        let mut places: Vec<Uncertain> = Vec::new();
        let (mut line, mut counted) = (1, 0);
        for at in offsets {
            line += self.bytes[counted..at]
                .iter()
                .filter(|byte| is_line_end(byte))
                .count() as u32;
            counted = at;
            if places.last().is_some_and(|last| last.line == line) {
                continue;
            }
            let start = self.bytes[..at]
                .iter()
                .rposition(is_line_end)
                .map_or(0, |end| end + 1);
            let text = String::from_utf8_lossy(
                self.bytes[start..]
                    .split(is_line_end)
                    .next()
                    .unwrap_or_default(),
            );
            places.push(Uncertain {
                origin: snapshot.layer_name(self.file.layer).to_owned(),
                file: self.file.path.clone(),
                line,
                text: text
                    .trim_start_matches('\u{feff}')
                    .trim()
                    .chars()
                    .take(MOST_LETTERS)
                    .collect(),
            });
        }
        places
    }
}
