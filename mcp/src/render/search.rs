//! `search` as text.

use onecarta_query::Answer;
use onecarta_query::search::Hits;

use super::page::{Page, Render};
use super::phrases::{join, mark, quoted, short_types};

impl Render for Answer<Hits> {
    fn render(&self, page: &mut Page) {
        let Hits {
            hits,
            total,
            searched_for,
            memory,
            notes,
        } = &self.result;
        if let Some(meant) = searched_for {
            page.line(format!("Read as: {meant}"));
        }
        for hit in hits {
            let why: Vec<_> = hit.why.iter().map(ToString::to_string).collect();
            page.line(join([
                hit.name.clone(),
                quoted(hit.title.as_deref()),
                short_types(&hit.typing),
                mark(hit.copies > 0, &format!("and {} copies", hit.copies)),
                mark(hit.obsolete, "obsolete"),
                mark(!why.is_empty(), &format!("[{}]", why.join("; "))),
                mark(
                    !hit.also.is_empty(),
                    &format!("also {}", hit.also.join(", ")),
                ),
            ]));
        }
        match hits.len() {
            0 if !memory.notes.is_empty() => {}
            0 => page.line(format!(
                "Nothing found in the snapshot {}; try fewer or other words.",
                self.snapshot
            )),
            shown if shown < *total => {
                page.line(format!(
                    "{shown} of {total} in the snapshot {}; a higher limit gives more.",
                    self.snapshot
                ));
            }
            shown => page.line(format!("{shown} in the snapshot {}.", self.snapshot)),
        }
        if hits.is_empty() {
            page.remarks("Note", notes);
        }
        memory.render(page);
    }

    fn has_findings(&self) -> bool {
        self.result.hits.is_empty() && self.result.memory.notes.is_empty()
    }
}
