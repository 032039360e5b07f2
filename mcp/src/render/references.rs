//! `link` and `usages` as text.

use onecarta_query::Answer;
use onecarta_query::link::{Link, Linked};
use onecarta_query::places::Access;
use onecarta_query::usages::{Usage, Usages};

use super::page::{Page, Render};
use super::phrases::{join, mark, some_of};

pub fn link_row(link: &Link) -> [String; 2] {
    [format!("{:?}", link.kind).to_lowercase(), link.url.clone()]
}

impl Render for Answer<Linked> {
    fn render(&self, page: &mut Page) {
        match &self.result {
            Linked::To(to) => {
                page.line(format!("{}; snapshot {}", to.name, self.snapshot));
                if to.links.is_empty() && to.routes.is_empty() {
                    page.line("No navigation link leads to it.");
                }
                page.section("Links", to.links.iter().map(link_row));
                let routes = to.routes.iter().map(|route| {
                    let way = if route.sections.is_empty() {
                        "Main section".to_owned()
                    } else {
                        route.sections.join(" > ")
                    };
                    let is_hidden = !route.visible.common;
                    [join([
                        format!("{way} > {}", route.title),
                        format!("({})", route.group),
                        mark(is_hidden, "hidden"),
                        route.url.clone(),
                    ])]
                });
                page.section("Through the sections", routes);
            }
            Linked::Opens(opens) => {
                page.line(format!("{}; snapshot {}", opens.link.url, self.snapshot));
                let form = opens
                    .form
                    .as_ref()
                    .map(|form| join([form.clone(), mark(opens.generated, "(generated)")]));
                let facts = [
                    ("Target", &opens.target),
                    ("Form", &form),
                    ("UUID", &opens.uuid),
                    ("Section", &opens.section),
                    ("Infobase", &opens.base),
                ];
                page.rows(
                    facts
                        .into_iter()
                        .filter_map(|(label, value)| Some([label.to_owned(), value.clone()?])),
                );
            }
        }
    }

    fn has_findings(&self) -> bool {
        matches!(&self.result, Linked::To(to) if to.links.is_empty() && to.routes.is_empty())
    }
}

impl Render for Answer<Usages> {
    fn render(&self, page: &mut Page) {
        let Usages {
            name,
            total,
            usages,
            notes,
        } = &self.result;
        page.line(format!(
            "{name}: {total} usages; snapshot {}",
            self.snapshot
        ));
        page.remarks("Note", notes);
        for same in usages.chunk_by(|left, right| left.how == right.how) {
            let rows = same.iter().map(|usage| {
                let names = if usage.via.is_empty() && usage.rights.is_empty() {
                    &usage.members
                } else {
                    &usage.via
                };
                let denied = mark(
                    !usage.denied.is_empty(),
                    &format!("denied: {}", usage.denied.join(", ")),
                );
                let rights = if usage.all_rights {
                    "all rights".to_owned()
                } else {
                    usage.rights.join(", ")
                };
                [join([
                    usage.name.clone(),
                    some_of(names),
                    usage
                        .handler
                        .as_ref()
                        .map(|handler| format!("-> {handler}"))
                        .unwrap_or_default(),
                    rights,
                    denied,
                    lines_of(usage),
                ])]
            });
            page.section(same[0].how, rows);
        }
    }

    fn has_findings(&self) -> bool {
        self.result.usages.is_empty()
    }
}

/// Where code writes the thing or, failing that, where it names it.
fn lines_of(usage: &Usage) -> String {
    let is_written = usage
        .places
        .iter()
        .any(|place| place.access == Access::Write);
    let mut lines = Vec::new();
    for place in &usage.places {
        if !is_written || place.access == Access::Write {
            lines.push(place.line.to_string());
        }
    }
    lines.dedup();
    let label = if is_written { "written at" } else { "at" };
    mark(!lines.is_empty(), &format!("({label} {})", some_of(&lines)))
}
