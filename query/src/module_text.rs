//! `code`: the text of a method or a module, and of what intercepts it.

use std::ops::RangeInclusive;
use std::str::FromStr;

use onecarta_indexer::model::name::same;
use onecarta_indexer::model::{Interception, ModuleKind};
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

use crate::bound::{StoredModule, modules_of, require_code};
use crate::code::{Modules, is_unindexed};
use crate::code_name::CodeName;
use crate::view::Source;
use crate::{Answer, Code, Failure, Result};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ModuleText {
    #[serde(flatten)]
    pub own: Excerpt,
    /// For a method, the extensions' methods that intercept it. For a module, the extensions' own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub intercepted_by: Vec<Excerpt>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Excerpt {
    pub name: String,
    pub origin: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub how: Option<Interception>,
    /// Of the first line of `text`.
    pub source: Source,
    pub last_line: u32,
    /// A method's starts with its doc comment and its directives.
    pub text: String,
}

/// Lines of a module's file, from 1: `10-40`, `10-` or `10`.
#[derive(Clone, Copy, Debug)]
pub struct LineRange {
    first: u32,
    last: u32,
}

impl FromStr for LineRange {
    type Err = Failure;

    fn from_str(text: &str) -> Result<LineRange> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        let last = if last.trim().is_empty() {
            Ok(u32::MAX)
        } else {
            last.trim().parse()
        };
        match (first.trim().parse(), last) {
            (Ok(first), Ok(last)) if 1 <= first && first <= last => Ok(LineRange { first, last }),
            _ => {
                let message = format!("\"{text}\" is not a range of lines; write one like 10-40");
                Err(Failure::new(Code::InvalidArgument, message))
            }
        }
    }
}

const ALL_LINES: RangeInclusive<u32> = 1..=u32::MAX;

pub fn module_text(
    snapshot: &Snapshot,
    name: &str,
    lines: Option<LineRange>,
) -> Result<Answer<ModuleText>> {
    Answer::of(snapshot, || {
        require_code(snapshot)?;
        let named = CodeName::find(snapshot, name)?;
        let mut modules = modules_of(snapshot, &named.owner)?;
        let kind = chosen_kind(snapshot, &named, &modules)?;
        modules.retain(|module| module.heading.kind == kind);
        let mut excerpts = match &named.method {
            Some(method) => of_method(snapshot, &named, &modules, method)?,
            None => of_module(snapshot, &modules)?,
        };
        let is_base_unread = is_unindexed(snapshot, named.owner.node);
        let advice = "the base's modules are indexed only by `onecarta index --code`";
        if excerpts.is_empty() {
            let cause = if is_base_unread {
                advice
            } else {
                "its file is absent or unread"
            };
            let message = format!(
                "the text of {} is not known: {cause}",
                named.full_name(snapshot)
            );
            return Err(Failure::new(Code::NotFound, message));
        }
        let mut own = excerpts.remove(0);
        if let Some(lines) = lines {
            own.narrow(lines)?;
            excerpts.clear();
        }
        let mut notes = Vec::new();
        if is_base_unread {
            notes.push(advice.to_owned());
        }
        Ok(ModuleText {
            own,
            intercepted_by: excerpts,
            notes,
        })
    })
}

/// An object's name is enough where it has a file for just one module.
fn chosen_kind(
    snapshot: &Snapshot,
    named: &CodeName<'_>,
    modules: &[StoredModule],
) -> Result<ModuleKind> {
    if let (None, [first, others @ ..]) = (named.module, modules)
        && others
            .iter()
            .all(|other| other.heading.kind == first.heading.kind)
    {
        return Ok(first.heading.kind);
    }
    named.one_module(snapshot)
}

fn of_module(snapshot: &Snapshot, modules: &[StoredModule]) -> Result<Vec<Excerpt>> {
    let mut excerpts = Vec::new();
    for module in modules {
        excerpts.push(Excerpt::of(
            snapshot,
            module,
            module.heading.name.clone(),
            ALL_LINES,
        )?);
    }
    Ok(excerpts)
}

/// Empty if the snapshot lacks the method's own text.
fn of_method(
    snapshot: &Snapshot,
    named: &CodeName<'_>,
    modules: &[StoredModule],
    name: &str,
) -> Result<Vec<Excerpt>> {
    let mut excerpts = Vec::new();
    excerpts.extend(Excerpt::of_method(snapshot, modules.iter(), name)?);
    if excerpts.is_empty() {
        return Ok(excerpts);
    }
    let outlines = Modules::of(snapshot, named.owner.id, named.owner.node)?;
    for other in outlines.methods() {
        if let Some((how, target)) = &other.method.intercepts
            && same(target, name)
            && Some(other.module.kind) == named.module
        {
            let of_layer = modules
                .iter()
                .filter(|module| module.heading.layer == other.layer);
            let found = Excerpt::of_method(snapshot, of_layer, &other.method.name)?;
            excerpts.extend(found.map(|excerpt| Excerpt {
                how: Some(*how),
                ..excerpt
            }));
        }
    }
    Ok(excerpts)
}

impl Excerpt {
    fn of(
        snapshot: &Snapshot,
        module: &StoredModule,
        name: String,
        lines: RangeInclusive<u32>,
    ) -> Result<Excerpt> {
        let mut whole = Excerpt {
            name,
            origin: snapshot.layer_name(module.heading.layer).to_owned(),
            how: None,
            source: Source {
                file: module.heading.file.clone(),
                line: 1,
            },
            last_line: 0,
            text: snapshot.module_text(module.id)?,
        };
        whole.keep(lines);
        Ok(whole)
    }

    /// From the first of the modules that has it.
    fn of_method<'m>(
        snapshot: &Snapshot,
        modules: impl Iterator<Item = &'m StoredModule>,
        name: &str,
    ) -> Result<Option<Excerpt>> {
        for module in modules {
            let heading = &module.heading;
            if let Some(method) = heading
                .methods
                .iter()
                .find(|method| same(&method.name, name))
            {
                let name = format!("{}.{}", heading.name, method.name);
                return Excerpt::of(snapshot, module, name, method.first..=method.last).map(Some);
            }
        }
        Ok(None)
    }

    fn keep(&mut self, lines: RangeInclusive<u32>) {
        let mut kept = String::new();
        let first = self.source.line.max(*lines.start());
        self.last_line = first;
        for (number, line) in (self.source.line..).zip(self.text.split_inclusive('\n')) {
            if lines.contains(&number) {
                kept.push_str(line);
                self.last_line = number;
            }
        }
        self.source.line = first;
        self.text = kept;
    }

    fn narrow(&mut self, lines: LineRange) -> Result<()> {
        if lines.first > self.last_line || lines.last < self.source.line {
            let message = format!(
                "{} has the lines {}-{} of its file; ask for some of those",
                self.name, self.source.line, self.last_line
            );
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        self.keep(lines.first..=lines.last);
        Ok(())
    }
}
