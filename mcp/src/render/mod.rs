//! Answers as compact text. JSON has everything; this has what a reader looks for first.

mod causes;
mod data;
mod form;
mod memory;
mod page;
mod references;
mod review;
mod show;
mod store;

use onecarta_query::search::Hits;
use onecarta_query::view::{Problem, PropertyValue, Typing};
use onecarta_query::{Answer, Code, Failure};
pub use page::Page;

/// A longer list of types is cut short in a row; the thing's own page has all of it.
const TYPES_IN_A_ROW: usize = 4;

/// Further names are only counted; JSON has them all.
const NAMES_IN_A_ROW: usize = 4;

pub trait Render {
    fn render(&self, page: &mut Page);
}

impl Render for Failure {
    fn render(&self, page: &mut Page) {
        page.line(format!("error: {}", self.message));
        if !self.suggestions.is_empty() {
            page.line(if self.code == Code::Ambiguous { "Candidates:" } else { "Did you mean:" });
            page.rows(self.suggestions.iter().map(|suggestion| [suggestion.clone()]));
        }
    }
}

impl Render for Answer<Hits> {
    fn render(&self, page: &mut Page) {
        let Hits { hits, total, searched_for, memory } = &self.result;
        if let Some(meant) = searched_for {
            page.line(format!("Read as: {meant}"));
        }
        for hit in hits {
            let why: Vec<_> = hit.why.iter().map(ToString::to_string).collect();
            page.line(join([
                hit.name.clone(),
                quoted(hit.title.as_deref()),
                short_types(&hit.typing),
                mark(hit.obsolete, "obsolete"),
                mark(!why.is_empty(), &format!("[{}]", why.join("; "))),
                mark(!hit.also.is_empty(), &format!("also {}", hit.also.join(", "))),
            ]));
        }
        match hits.len() {
            0 if !memory.notes.is_empty() => {}
            0 => page.line(format!("Nothing found in the snapshot {}; try fewer or other words.", self.snapshot)),
            shown if shown < *total => {
                page.line(format!("{shown} of {total} in the snapshot {}; a higher limit gives more.", self.snapshot))
            }
            shown => page.line(format!("{shown} in the snapshot {}.", self.snapshot)),
        }
        memory.render(page);
    }
}

/// The parts that are not empty, two spaces apart.
fn join(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("  ")
}

fn some_of(names: &[String]) -> String {
    let more = mark(names.len() > NAMES_IN_A_ROW, &format!(" and {} more", names.len().saturating_sub(NAMES_IN_A_ROW)));
    names[..names.len().min(NAMES_IN_A_ROW)].join(", ") + &more
}

fn quoted(title: Option<&str>) -> String {
    title.map(|title| format!("\"{title}\"")).unwrap_or_default()
}

/// `label` if `holds`.
fn mark(holds: bool, label: &str) -> String {
    if holds { label.to_owned() } else { String::new() }
}

/// Names the layer only where it differs from that of the thing around.
fn other_origin(origin: &str, around: &str) -> String {
    mark(origin != around, &format!("[{origin}]"))
}

fn short_types(typing: &Typing) -> String {
    let more = typing.more_types.unwrap_or(0);
    let cut = |types: &[String]| match types.split_at_checked(TYPES_IN_A_ROW) {
        Some((shown, [_, _, ..])) if !typing.declared.is_empty() => format!("{} and more", shown.join(", ")),
        Some((shown, rest @ [_, _, ..])) => format!("{} and {} more", shown.join(", "), rest.len() + more),
        _ => types.join(", "),
    };
    match &typing.declared[..] {
        _ if typing.any_type => "any type".to_owned(),
        [] => cut(&typing.types),
        declared if typing.types.len() > TYPES_IN_A_ROW => format!("{} ({} types)", cut(declared), typing.types.len() + more),
        declared => format!("{} = {}", cut(declared), cut(&typing.types)),
    }
}

fn property_text(value: &PropertyValue) -> String {
    match value {
        PropertyValue::Flag(flag) => flag.to_string(),
        PropertyValue::Number(number) => number.to_string(),
        PropertyValue::Text(text) => text.clone(),
        PropertyValue::List(list) => list.join(", "),
        PropertyValue::Access(access) => {
            let exceptions = access.roles.iter().map(|(role, value)| format!(", {role}: {value}"));
            std::iter::once(access.common.to_string()).chain(exceptions).collect()
        }
    }
}

fn problems(page: &mut Page, problems: &[Problem], around: &str) {
    let line = |problem: &Problem| {
        [join([format!("{}:{}: {}", problem.file, problem.line, problem.message), other_origin(&problem.origin, around)])]
    };
    let mut rows = Vec::new();
    for group in causes::grouped(problems, |problem| Some((&problem.cause, problem.alike?))) {
        rows.extend(group.shown.into_iter().map(line));
        rows.extend(group.summary.map(|summary| [summary]));
    }
    page.section("Problems", rows);
}
