//! `code`, `calls` and `grep` as text.

use onecarta_query::Answer;
use onecarta_query::calls::{CallKind, CallSite, Calls};
use onecarta_query::grep::Matches;
use onecarta_query::module_text::{Excerpt, ModuleText};

use super::page::{Page, Render};
use super::phrases::{join, mark};

impl Render for Answer<ModuleText> {
    fn render(&self, page: &mut Page) {
        let ModuleText {
            own,
            intercepted_by,
            notes,
        } = &self.result;
        excerpt(own, page);
        for other in intercepted_by {
            page.line("");
            excerpt(other, page);
        }
        page.remarks("Note", notes);
    }
}

fn excerpt(excerpt: &Excerpt, page: &mut Page) {
    let Excerpt {
        name,
        origin,
        source,
        last_line,
        text,
        ..
    } = excerpt;
    page.line(format!(
        "// {name}; {origin}, {}:{}-{last_line}",
        source.file, source.line
    ));
    for line in text.lines() {
        page.code_line(line);
    }
}

impl Render for Answer<Calls> {
    fn render(&self, page: &mut Page) {
        let Calls {
            name,
            total,
            calls,
            possible,
            notes,
        } = &self.result;
        let noun = if *total == 1 { "call" } else { "calls" };
        page.line(format!(
            "{name}: {total} {noun}; snapshot {}",
            self.snapshot
        ));
        page.remarks("Note", notes);
        let row = |site: &CallSite| {
            let ends = if site.to == *name {
                site.from.clone()
            } else if site.from == *name {
                format!("-> {}", site.to)
            } else {
                format!("{} -> {}", site.from, site.to)
            };
            let how = mark(
                site.how != CallKind::Call,
                &format!("({})", site.how.name()),
            );
            [join([ends, how, format!("{}:{}", site.file, site.line)])]
        };
        page.rows(calls.iter().map(row));
        page.section(
            "Possibly, through a value of unknown type or a string",
            possible.iter().map(row),
        );
    }

    fn has_findings(&self) -> bool {
        self.result.calls.is_empty() && self.result.possible.is_empty()
    }
}

impl Render for Answer<Matches> {
    fn render(&self, page: &mut Page) {
        let Matches { total, hits, notes } = &self.result;
        for together in
            hits.chunk_by(|left, right| left.name == right.name && left.origin == right.origin)
        {
            page.line(format!("{}  {}", together[0].name, together[0].file));
            for hit in together {
                page.line(format!("  {}: {}", hit.line, hit.text));
            }
        }
        page.line(format!("Lines: {total}; snapshot {}", self.snapshot));
        page.remarks("Note", notes);
    }

    fn has_findings(&self) -> bool {
        self.result.hits.is_empty()
    }
}
