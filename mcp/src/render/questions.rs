//! `list`, `rights`, `graph` and `syntax` as text.

use onecarta_indexer::model::Kind;
use onecarta_query::Answer;
use onecarta_query::graph::{Graph, Link};
use onecarta_query::list::Listed;
use onecarta_query::rights::{Grant, Grants};
use onecarta_query::syntax::{Syntax, SyntaxEntry, SyntaxKind};

use super::page::{Page, Render};
use super::phrases::{join, mark, property_text, quoted, some_of};

impl Render for Answer<Listed> {
    fn render(&self, page: &mut Page) {
        let Listed {
            total,
            items,
            notes,
        } = &self.result;
        page.line(format!("Found: {total}; snapshot {}", self.snapshot));
        page.remarks("Note", notes);
        // With columns, titles are only in the way.
        let has_columns = items.iter().any(|item| !item.properties.is_empty());
        for item in items {
            let mut cells = vec![
                item.name.clone(),
                mark(!has_columns, &quoted(Some(&item.title))),
            ];
            for (key, value) in &item.properties {
                cells.push(format!("{key}: {}", property_text(value)));
            }
            page.line(format!("  {}", join(cells)));
        }
    }

    fn has_findings(&self) -> bool {
        self.result.total == 0
    }
}

impl Render for Answer<Grants> {
    fn render(&self, page: &mut Page) {
        let Grants {
            name,
            right,
            total,
            rights,
            notes,
        } = &self.result;
        let is_of_role = name.split('.').next().and_then(Kind::from_word) == Some(Kind::Role);
        let counted = if is_of_role { "things" } else { "roles" };
        let only = right
            .as_ref()
            .map(|right| format!(" with {right}"))
            .unwrap_or_default();
        page.line(format!(
            "{name}: {counted}{only}: {total}; snapshot {}",
            self.snapshot
        ));
        page.remarks("Note", notes);
        for grant in rights {
            let other = if is_of_role { &grant.name } else { &grant.role };
            page.line(format!("  {}", join([other.clone(), rights_text(grant)])));
            for condition in &grant.conditions {
                let fields = mark(
                    !condition.fields.is_empty(),
                    &format!(" of {}", condition.fields.join(", ")),
                );
                page.line(format!(
                    "    {}{fields} only where:",
                    condition.rights.join(", ")
                ));
                for line in condition
                    .text
                    .lines()
                    .filter(|line| !line.trim().is_empty())
                {
                    page.line(format!("      {}", line.trim()));
                }
            }
        }
    }

    fn has_findings(&self) -> bool {
        self.result.total == 0
    }
}

fn rights_text(grant: &Grant) -> String {
    join([
        grant.granted.join(", "),
        mark(grant.by_default, "(by the role's default)"),
        mark(
            !grant.denied.is_empty(),
            &format!("denied: {}", grant.denied.join(", ")),
        ),
    ])
}

impl Render for Answer<Graph> {
    fn render(&self, page: &mut Page) {
        let graph = &self.result;
        let ends = match &graph.to {
            Some(end) => format!("From {} to {end}", graph.name),
            None => graph.name.clone(),
        };
        page.line(format!(
            "{ends}: links: {}; snapshot {}",
            graph.total, self.snapshot
        ));
        page.remarks("Note", &graph.notes);
        if graph.to.is_some() {
            page.rows(
                graph
                    .links
                    .iter()
                    .map(|link| [join([both_ends(link), link.label()])]),
            );
        } else {
            for same in graph
                .links
                .chunk_by(|left, right| left.heading() == right.heading())
            {
                let row = |link: &Link| {
                    let ends = if link.depth.abs() == 1 {
                        link.near_and_far().1.to_owned()
                    } else {
                        both_ends(link)
                    };
                    [join([ends, some_of(&link.via)])]
                };
                page.section(&same[0].heading(), same.iter().map(row));
            }
        }
        for text in [&graph.query, &graph.mermaid].into_iter().flatten() {
            page.line("");
            for line in text.lines() {
                page.code_line(line);
            }
        }
        page.section(
            "As short, through",
            graph.also_through.iter().map(|names| [names.clone()]),
        );
    }

    fn has_findings(&self) -> bool {
        self.result.total == 0
    }
}

fn both_ends(link: &Link) -> String {
    format!("{} -> {}", link.from, link.to)
}

impl Render for Answer<Syntax> {
    fn render(&self, page: &mut Page) {
        for entry in &self.result.entries {
            page.line(entry_text(entry));
        }
        for help in &self.result.help {
            page.line("");
            page.lines(&help.text);
        }
        page.remarks("Note", &self.result.notes);
    }
}

fn entry_text(entry: &SyntaxEntry) -> String {
    let owner = entry
        .name
        .rsplit_once('.')
        .map_or(String::new(), |(owner, _)| format!("{owner}."));
    let spelled = match entry.kind {
        SyntaxKind::Type => format!("Type {}", entry.name),
        SyntaxKind::Property => entry.name.clone(),
        SyntaxKind::Function | SyntaxKind::Procedure => owner + &entry.signatures.join(" or "),
    };
    let result = match (&entry.result, entry.kind) {
        (Some(result), _) => format!("-> {result}"),
        (None, kind) => mark(kind == SyntaxKind::Function, "-> a value"),
    };
    let english = entry
        .english
        .as_deref()
        .and_then(|english| english.rsplit('.').next());
    join([
        spelled,
        result,
        english
            .map(|english| format!("({english})"))
            .unwrap_or_default(),
        mark(
            !entry.contexts.is_empty(),
            &format!("only: {}", entry.contexts.join(", ")),
        ),
    ])
}
