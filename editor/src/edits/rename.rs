//! `rename`: a thing's declarations, its files, and every mention of it.

use std::collections::BTreeMap;
use std::ops::Range;

use onecarta_indexer::Rename;
use onecarta_indexer::model::name::{is_either, same};
use onecarta_indexer::model::{Kind, LayerId, ModuleKind};
use onecarta_indexer::read::Format;
use onecarta_indexer::resolve::Metadata;
use onecarta_query::Result;
use onecarta_query::events::is_event;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::forms;
use super::method::{ModuleFile, module_files};
use crate::address::Address;
use crate::editing::{Editing, ensure_unlocked};
use crate::error::{invalid, refused};
use crate::files::{SourceFile, text_of};
use crate::locate::{declaration, entry, name_element};
use crate::mentions::{FileMentions, Sought, Spelling, search};
use crate::splices::Splices;
use crate::subject::{Declared, Method, Subject, check_name};
use crate::xml::Element;

/// The places of the old name in each file, and what is inserted beside them.
#[derive(Default)]
struct Rewrites(BTreeMap<SourceFile, Splices>);

pub fn rename(editing: &mut Editing<'_>, name: &str, new_name: &str) -> Result<()> {
    check_name(new_name)?;
    match Subject::named(editing.snapshot, name)? {
        Subject::Metadata(thing) => rename_metadata(editing, &thing, new_name),
        Subject::Method(method) => rename_method(editing, &method, new_name),
        Subject::FormPart(part) => forms::rename(editing, &part, new_name),
        Subject::Inner(_) => Err(invalid(
            "a part of a schema or of a package cannot be renamed; remove it and add it anew",
        )),
    }
}

fn rename_metadata(editing: &mut Editing<'_>, thing: &Declared<'_>, new_name: &str) -> Result<()> {
    thing.ensure_declared()?;
    thing.ensure_whole()?;
    editing.ensure_own(thing, "renamed")?;
    if thing.node.kind.is_external_file() && editing.draft.format(thing.layer()) == Format::Edt {
        return Err(refused(
            "EDT names an external file's folder after it, and that folder is the source itself; rename it in EDT",
        ));
    }
    ensure_unlocked(editing.snapshot, thing)?;
    let old_name = &thing.address.name().to_owned();
    let owner = thing
        .address
        .owner()
        .unwrap_or_else(|| Address::object(Kind::Configuration, ""));
    if !same(old_name, new_name)
        && thing.node.kind != Kind::Configuration
        && let Some(owner) = Declared::at(editing.snapshot, &owner)?
    {
        editing.ensure_name_is_free(&owner, &thing.address.renamed(new_name))?;
    }

    let mut rewrites = Rewrites::of_mentions(editing, &Sought::thing(thing)?, new_name)?;
    let layers = thing.addresses_by_layer();
    for (layer, address) in &layers {
        for (file, range) in declared_names(editing, *layer, address)? {
            rewrites.replace(&file, range, new_name);
        }
    }
    rewrites.apply(editing)?;
    for (layer, address) in &layers {
        move_files(editing, *layer, address, new_name)?;
    }
    // Others read these two as fields, with no look at the object.
    let kind = thing.node.kind;
    let is_field = matches!(kind, Kind::CommonAttribute | Kind::Constant);
    if thing.address.owner().is_none() && kind.is_top_level() && !is_field {
        editing.remarks.renamed_object = Some(Rename {
            kind,
            old_name: old_name.clone(),
            new_name: new_name.to_owned(),
        });
    }
    editing
        .remarks
        .renames
        .push((old_name.clone(), new_name.to_owned()));
    Ok(())
}

/// In its own declaration, and in the line that lists it.
fn declared_names(
    editing: &mut Editing<'_>,
    layer: LayerId,
    address: &Address,
) -> Result<Vec<(SourceFile, Range<usize>)>> {
    let format = editing.draft.format(layer);
    let last_word = |element: Element<'_>| {
        let text = name_element(element).content();
        let end = text.raw.trim_end().len();
        let start =
            text.raw[..end].rfind(|letter: char| letter == '.' || letter.is_ascii_whitespace());
        text.start + start.map_or(0, |before| before + 1)..text.start + end
    };
    let own = editing.descriptor(layer, address)?;
    let range = editing.draft.inspect(&own, |document| {
        declaration(document.root(), format, address).map(last_word)
    })?;
    let mut names = vec![(own, range)];
    let is_listed = address.kind() != Kind::Configuration && !address.kind().is_external_file();
    if is_listed && address.has_own_descriptor(format) {
        let listing = editing.owner_descriptor(layer, address)?;
        let range = editing.draft.inspect(&listing, |document| {
            entry(document.root(), format, address).map(last_word)
        })?;
        names.push((listing, range));
    }
    Ok(names)
}

fn move_files(
    editing: &mut Editing<'_>,
    layer: LayerId,
    address: &Address,
    new_name: &str,
) -> Result<()> {
    let format = editing.draft.format(layer);
    let (old, new) = (
        address.place(format),
        address.renamed(new_name).place(format),
    );
    if old.stem() == new.stem() {
        return Ok(());
    }
    for file in editing.draft.files_of(layer, &old) {
        let path = if file.path.to_lowercase() == old.descriptor().to_lowercase() {
            new.descriptor()
        } else {
            let below: String = file.path.chars().skip(old.stem().chars().count()).collect();
            [new.stem(), &below].concat()
        };
        editing.draft.rename(&file, &path)?;
    }
    Ok(())
}

fn rename_method(editing: &mut Editing<'_>, method: &Method<'_>, new_name: &str) -> Result<()> {
    let old_name = &method.name;
    if method.module != ModuleKind::Module && is_event(old_name) {
        return Err(refused(format!(
            "the platform calls {old_name} by that name, so it cannot have another"
        )));
    }
    let mut rewrites = Rewrites::of_mentions(
        editing,
        &Sought::method(method, editing.snapshot.script())?,
        new_name,
    )?;
    for ModuleFile { file, text } in module_files(editing, &method.owner, method.module)? {
        for one in onecarta_syntax::parse_headings(&text).methods {
            if same(one.name.text, new_name) && !same(old_name, new_name) {
                return Err(refused(format!(
                    "{} already has a method {}; choose another name",
                    file.path, one.name.text
                )));
            }
            let intercepted = one
                .annotations
                .iter()
                .filter_map(|annotation| annotation.argument.as_ref()?.as_name());
            for name in intercepted
                .chain([one.name])
                .filter(|name| same(name.text, old_name))
            {
                let start = name.at as usize;
                rewrites.replace(&file, start..start + name.text.len(), new_name);
            }
        }
    }
    rewrites.apply(editing)?;
    editing
        .remarks
        .renames
        .push((old_name.clone(), new_name.to_owned()));
    Ok(())
}

impl Rewrites {
    fn of_mentions(editing: &mut Editing<'_>, sought: &Sought, new_name: &str) -> Result<Rewrites> {
        let mut rewrites = Rewrites::default();
        let new_spelling = Spelling::of(new_name)?;
        let all = search(editing, sought)?;
        for found in &all {
            editing
                .draft
                .remember(&found.file, Some(found.bytes.clone()));
            for mention in &found.mentions.certain {
                rewrites.replace(&found.file, mention.range.clone(), new_name);
            }
            for (at, alias) in &found.mentions.aliases {
                rewrites.replace(&found.file, *at..*at, alias);
            }
            if found.is_module && sought.module.is_none() && !same(sought.address.name(), new_name)
            {
                let captured = captured_names(found, &new_spelling)?;
                editing
                    .remarks
                    .uncertain
                    .extend(found.places(editing.snapshot, captured));
            }
        }
        rewrites.follow_deleted_lines(editing, &all, sought, new_name)?;
        Ok(rewrites)
    }

    fn replace(&mut self, file: &SourceFile, range: Range<usize>, text: &str) {
        self.0.entry(file.clone()).or_default().replace(range, text);
    }

    /// An extension's copy of a method must match the base's line for line, even where it deletes
    /// lines. Those are not code, so they change as their twins in the base do.
    fn follow_deleted_lines(
        &mut self,
        editing: &mut Editing<'_>,
        all: &[FileMentions],
        sought: &Sought,
        new_name: &str,
    ) -> Result<()> {
        if editing.draft.locations.len() == 1 {
            return Ok(());
        }
        let mut twins: FxHashMap<&str, Vec<(Range<usize>, &str)>> = FxHashMap::default();
        for found in all
            .iter()
            .filter(|found| found.is_module && found.file.layer == 0)
        {
            let text = text_of(&found.file, &found.bytes)?;
            let names = found
                .mentions
                .certain
                .iter()
                .map(|one| (one.range.clone(), new_name));
            for (range, new) in names.chain(
                found
                    .mentions
                    .aliases
                    .iter()
                    .map(|(at, alias)| (*at..*at, alias.as_str())),
            ) {
                let (start, line) = trimmed_line(text, range.start);
                twins
                    .entry(line)
                    .or_default()
                    .push((range.start - start..range.end - start, new));
            }
        }
        for layer in 1..editing.draft.locations.len() as LayerId {
            for file in editing
                .draft
                .all_files(layer)
                .into_iter()
                .filter(|file| file.path.ends_with(".bsl"))
            {
                let Some(bytes) = editing
                    .draft
                    .peek_if(&file, |bytes| sought.spelling.is_in(bytes))?
                else {
                    continue;
                };
                for (start, line) in deleted_lines(std::str::from_utf8(&bytes).unwrap_or_default())
                {
                    for (range, new) in twins.get(line).into_iter().flatten() {
                        editing.draft.remember(&file, Some(bytes.clone()));
                        self.replace(&file, start + range.start..start + range.end, new);
                    }
                }
            }
        }
        Ok(())
    }

    fn apply(self, editing: &mut Editing<'_>) -> Result<()> {
        let mut old = Vec::new();
        for (file, splices) in self.0 {
            old.push((editing.draft.bytes(&file)?, file, splices));
        }
        let new = old.into_par_iter().map(|(bytes, file, splices)| {
            let text = splices.apply(text_of(&file, &bytes)?);
            Ok((file, Some(text.as_bytes().into())))
        });
        editing.draft.put_all(new.collect::<Result<_>>()?)
    }
}

/// Where a module names the thing with no dot before it, a variable of the new name would be
/// taken for it, or hide it.
fn captured_names(found: &FileMentions, new_name: &Spelling) -> Result<Vec<usize>> {
    let text = text_of(&found.file, &found.bytes)?;
    let is_bare = |at: usize| !text[..at].ends_with(['.', '"']);
    if !found
        .mentions
        .certain
        .iter()
        .any(|one| is_bare(one.range.start))
    {
        return Ok(Vec::new());
    }
    let starts = new_name.words(text).into_iter().map(|word| word.start);
    Ok(starts
        .filter(|at| is_bare(*at) && !trimmed_line(text, *at).1.starts_with(['/', '|']))
        .collect())
}

/// The line at this offset without the spaces around it, and where that starts.
fn trimmed_line(text: &str, at: usize) -> (usize, &str) {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    (
        (start + line.len() - line.trim_start().len()).min(at),
        line.trim(),
    )
}

fn deleted_lines(text: &str) -> Vec<(usize, &str)> {
    let mut lines = Vec::new();
    let mut is_deleted = false;
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let trimmed = line.trim();
        if is_either(trimmed, "#Удаление", "#Delete")
            || is_either(trimmed, "#КонецУдаления", "#EndDelete")
        {
            is_deleted = !is_deleted;
        } else if is_deleted {
            lines.push((start + line.len() - line.trim_start().len(), trimmed));
        }
        start += line.len();
    }
    lines
}
