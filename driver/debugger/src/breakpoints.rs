//! From what a user asks for to a line that can stop.

use std::path::PathBuf;

use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::model::{Interception, ModuleKind};
use onecarta_indexer::resolve::Metadata;
use onecarta_query::{Code, Failure, Result};
use onecarta_syntax::tree::{Method, Module};
use onecarta_syntax::{Lines, parse_headings, statement_starts};
use schemars::JsonSchema;
use serde::Serialize;

use crate::sources::{ModuleFile, Opened};
use crate::wire::ModuleId;

#[derive(Clone, Debug)]
pub enum Location {
    /// Its first statement, or the line that is given. `layer` chooses among those that have it.
    Method {
        name: String,
        line: Option<u32>,
        layer: Option<String>,
    },
    File {
        path: PathBuf,
        line: u32,
    },
}

#[derive(Clone, Debug)]
pub struct Wish {
    pub location: Location,
    pub condition: Option<String>,
    /// A text to log in place of stopping. What it has in braces is evaluated.
    pub log: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Breakpoint {
    pub id: u32,
    pub method: String,
    pub origin: String,
    /// Relative to the root of `origin`.
    pub file: String,
    pub line: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip)]
    pub path: PathBuf,
    #[serde(skip)]
    pub(crate) module: ModuleId,
}

pub fn method_at<'m, 's>(
    module: &'m Module<'s>,
    lines: &Lines<'_>,
    line: u32,
) -> Option<&'m Method<'s>> {
    module.methods.iter().find(|method| {
        (lines.line_at(method.span.start)..=lines.line_at(method.span.end)).contains(&line)
    })
}

/// Its id is still 0.
pub fn place(sources: &Opened, wish: &Wish) -> Result<Breakpoint> {
    let (modules, position, asked) = match &wish.location {
        Location::File { path, line } => sources
            .modules_at(path)
            .map(|(modules, position)| (modules, position, Some(*line)))?,
        Location::Method { name, line, layer } => find_method(sources, name, layer.as_deref())
            .map(|(modules, position)| (modules, position, *line))?,
    };
    let file = &modules[position];
    let text = file.text()?;
    let (lines, module) = (Lines::of(&text), parse_headings(&text));
    let from = match (&wish.location, asked) {
        (_, Some(line)) => line,
        (Location::Method { name, .. }, None) => {
            declared(&module, name.rsplit('.').next().unwrap_or(name))
                .map_or(1, |method| lines.line_at(method.span.start))
        }
        (Location::File { line, .. }, None) => *line,
    };
    let Some(line) = statement_starts(&text)
        .into_iter()
        .map(|at| lines.line_at(at))
        .find(|line| *line >= from)
    else {
        return Err(Failure::new(
            Code::InvalidArgument,
            format!(
                "{} has no statement at line {from} or after it; give an earlier line",
                file.file
            ),
        ));
    };
    let mut notes = Vec::new();
    if asked.is_some_and(|asked| asked != line) {
        notes.push(format!(
            "line {from} starts no statement, so the breakpoint is on line {line}"
        ));
    }
    let method = method_at(&module, &lines, line).map(|method| method.name.text);
    for above in modules[position + 1..]
        .iter()
        .filter(|above| above.name == file.name)
    {
        notes.extend(method.and_then(|name| replacement(above, name)));
    }
    Ok(Breakpoint {
        id: 0,
        method: method.map_or(file.name.clone(), |name| format!("{}.{name}", file.name)),
        origin: file.origin.clone(),
        file: file.file.clone(),
        line,
        condition: wish
            .condition
            .clone()
            .filter(|text| !text.trim().is_empty()),
        log: wish.log.clone().filter(|text| !text.is_empty()),
        notes,
        path: file.path.clone(),
        module: file.id.clone(),
    })
}

fn declared<'m, 's>(module: &'m Module<'s>, name: &str) -> Option<&'m Method<'s>> {
    module
        .methods
        .iter()
        .find(|method| same(method.name.text, name.trim()))
}

/// A warning, if this extension's module runs in place of the method.
fn replacement(above: &ModuleFile, name: &str) -> Option<String> {
    let text = above.text().ok()?;
    for method in parse_headings(&text).methods {
        for annotation in &method.annotations {
            let target = annotation.argument.as_ref().and_then(|text| text.as_name());
            let how = Interception::named(annotation.name.text).filter(|how| how.replaces());
            if let Some(how) = how.filter(|_| target.is_some_and(|target| same(target.text, name)))
            {
                let unless = if how == Interception::Around {
                    ", unless that calls ПродолжитьВызов"
                } else {
                    ""
                };
                let own = format!("{}.{}", above.name, method.name.text);
                return Some(format!(
                    "{} replaces this method with {own}, so it will not stop here{unless}; set the breakpoint there",
                    above.origin
                ));
            }
        }
    }
    None
}

/// `Owner[.Module].Method`. The files are read, so the snapshot need not have the code.
fn find_method(
    sources: &Opened,
    name: &str,
    layer: Option<&str>,
) -> Result<(Vec<ModuleFile>, usize)> {
    let (start, method) = name.trim().rsplit_once('.').unwrap_or(("", name));
    let (owner, word) = start.rsplit_once('.').unwrap_or(("", start));
    let is_module_word = |kind: &ModuleKind| kind.is_called(word);
    let (thing, kind) = match sources.thing(start) {
        Ok(thing) => (thing, None),
        Err(failure) => {
            let thing = sources.thing(owner).map_err(|_| failure.clone())?;
            let kind = ModuleKind::of(thing.node.kind)
                .iter()
                .copied()
                .find(is_module_word)
                .ok_or(failure)?;
            (thing, Some(kind))
        }
    };
    let module_name = kind.map(|kind| kind.full_name(thing.node, sources.snapshot.script()));
    let modules = sources.modules_of(&thing);
    let mut known = Vec::new();
    let mut having: Vec<usize> = Vec::new();
    for (position, module) in modules.iter().enumerate() {
        if module_name
            .as_ref()
            .is_some_and(|name| *name != module.name)
            || layer.is_some_and(|layer| !same(layer, &module.origin))
        {
            continue;
        }
        let text = module.text()?;
        let parsed = parse_headings(&text);
        known.extend(parsed.methods.iter().map(|one| {
            (
                one.name.text.to_owned(),
                format!("{}.{}", module.name, one.name.text),
            )
        }));
        having.extend(declared(&parsed, method).map(|_| position));
    }
    match having[..] {
        [] => {
            let near = nearest(method, known.iter().map(|(own, full)| (own, full.clone())));
            Err(Failure::new(
                Code::NotFound,
                format!("{} has no method {method}", thing.node.full_name),
            )
            .suggesting(near))
        }
        [first, ..]
            if having
                .iter()
                .all(|other| modules[*other].name == modules[first].name) =>
        {
            Ok((modules, first))
        }
        _ => {
            let names = having
                .iter()
                .map(|position| format!("{}.{method}", modules[*position].name));
            Err(Failure::new(
                Code::Ambiguous,
                format!("several modules have {method}; name one"),
            )
            .suggesting(names.collect()))
        }
    }
}
