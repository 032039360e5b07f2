//! `grep`: the lines of module text that have a pattern.

use onecarta_indexer::model::LayerId;
use onecarta_indexer::store::{ModuleId, Snapshot};
use rayon::prelude::*;
use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::Serialize;

use crate::bound::{require_code, search_gaps};
use crate::code_name::{CodeName, is_within, layer_named};
use crate::{Answer, Code, Failure, Result};

pub const MAX_HITS: usize = 10_000;
const MAX_PATTERN_BYTES: usize = 4096;
/// Of a longer line, only the part around the match is given.
const MAX_LINE_BYTES: usize = 600;
/// The modules that one thread searches at a time. The search ends once enough is found.
const BATCH: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
pub struct GrepOptions<'a> {
    pub is_regex: bool,
    /// An object, a form, a module, a method or an extension.
    pub within: Option<&'a str>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Matches {
    /// How many there are, on all pages.
    pub total: usize,
    /// One for each line, in the order of the root files.
    pub hits: Vec<Match>,
    /// What was not searched.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Match {
    /// The method that it is in, or else the module.
    pub name: String,
    pub origin: String,
    pub file: String,
    pub line: u32,
    pub text: String,
}

#[derive(Default)]
struct Scope {
    object: Option<u32>,
    name: Option<String>,
    layer: Option<LayerId>,
}

pub fn grep(
    snapshot: &Snapshot,
    pattern: &str,
    options: GrepOptions<'_>,
) -> Result<Answer<Matches>> {
    Answer::of(snapshot, || {
        let regex = compile(pattern, options.is_regex)?;
        require_code(snapshot)?;
        let scope = options
            .within
            .map(|name| scope(snapshot, name))
            .transpose()?
            .unwrap_or_default();
        let modules = snapshot.modules(scope.object)?;
        let open = snapshot.opener();
        let mut hits = Vec::new();
        for round in modules.chunks(BATCH * 2 * rayon::current_num_threads()) {
            let batches = round
                .par_chunks(BATCH)
                .map(|batch| search(&open()?, batch, &regex.clone(), &scope));
            hits.extend(batches.collect::<Result<Vec<_>>>()?.into_iter().flatten());
            if hits.len() > MAX_HITS {
                break;
            }
        }
        let mut notes = search_gaps(snapshot)?;
        if hits.len() > MAX_HITS {
            hits.truncate(MAX_HITS);
            notes.push(format!("only the first {MAX_HITS} lines are given; narrow the pattern, or name where to look"));
        }
        Ok(Matches {
            total: hits.len(),
            hits,
            notes,
        })
    })
}

fn compile(pattern: &str, is_regex: bool) -> Result<Regex> {
    let invalid = |message: String| Failure::new(Code::InvalidArgument, message);
    if pattern.is_empty() {
        return Err(invalid(
            "the pattern is empty; give some text to look for".to_owned(),
        ));
    }
    if pattern.len() > MAX_PATTERN_BYTES {
        return Err(invalid(format!(
            "the pattern is longer than the limit of {MAX_PATTERN_BYTES} bytes; shorten it"
        )));
    }
    let mut expression = pattern.to_owned();
    if !is_regex {
        expression = regex::escape(pattern).replace(['е', 'Е', 'ё', 'Ё'], "[её]");
    }
    let built = RegexBuilder::new(&expression)
        .case_insensitive(true)
        .multi_line(true)
        .build();
    built.map_err(|error| {
        let text = error.to_string();
        let cause = text.lines().last().unwrap_or_default().trim_start_matches("error: ");
        invalid(format!("the pattern is not a regular expression ({cause}); correct it, or search for it as plain text"))
    })
}

fn scope(snapshot: &Snapshot, name: &str) -> Result<Scope> {
    if let Ok(layer) = layer_named(snapshot, name) {
        return Ok(Scope {
            layer: Some(layer),
            ..Scope::default()
        });
    }
    let named = CodeName::find(snapshot, name)?;
    Ok(Scope {
        object: Some(named.owner.id),
        name: Some(named.full_name(snapshot)),
        layer: None,
    })
}

fn search(
    snapshot: &Snapshot,
    modules: &[ModuleId],
    regex: &Regex,
    scope: &Scope,
) -> Result<Vec<Match>> {
    let mut hits = Vec::new();
    for &module in modules {
        let text = snapshot.module_text(module)?;
        if !regex.is_match(&text) {
            continue;
        }
        let heading = snapshot.module_heading(module)?;
        if scope.layer.is_some_and(|layer| layer != heading.layer) {
            continue;
        }
        for (line, text) in matching_lines(&text, regex) {
            let name = match heading.method_at(line) {
                Some(method) => format!("{}.{}", heading.name, method.name),
                None => heading.name.clone(),
            };
            if scope
                .name
                .as_ref()
                .is_some_and(|whole| !is_within(&name, whole))
            {
                continue;
            }
            hits.push(Match {
                name,
                origin: snapshot.layer_name(heading.layer).to_owned(),
                file: heading.file.clone(),
                line,
                text: text.to_owned(),
            });
            if hits.len() > MAX_HITS {
                return Ok(hits);
            }
        }
    }
    Ok(hits)
}

/// The number and the trimmed text of each line on which a match starts.
fn matching_lines<'t>(text: &'t str, regex: &Regex) -> Vec<(u32, &'t str)> {
    let mut lines = Vec::new();
    let mut from = 0;
    let mut number = 1;
    while from < text.len()
        && let Some(found) = regex.find_at(text, from)
    {
        let at = found.start();
        number += text[from..at].bytes().filter(|&byte| byte == b'\n').count() as u32;
        let mut start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let end = text[at..]
            .find('\n')
            .map_or(text.len(), |length| at + length);
        if end - start > MAX_LINE_BYTES {
            start = start.max(text.floor_char_boundary(at.saturating_sub(MAX_LINE_BYTES / 2)));
        }
        let shown_end = text.floor_char_boundary(end.min(start + MAX_LINE_BYTES));
        lines.push((number, text[start..shown_end].trim()));
        from = end + 1;
        number += 1;
    }
    lines
}
