//! `index`, `stats` and `snapshots` as text.

use onecarta_query::Answer;
use onecarta_query::stats::{Role, Snapshots, Stats};

use super::{Page, Render, join, mark, problems};

impl Render for Answer<Stats> {
    fn render(&self, page: &mut Page) {
        let stats = &self.result;
        page.line(format!("Snapshot {}", self.snapshot));
        page.rows(stats.layers.iter().map(|layer| {
            let role = match layer.role {
                Role::Base => "base",
                Role::Extension => "extension",
                Role::External => "external",
            };
            [role.to_owned(), join([layer.name.clone(), layer.version.clone().unwrap_or_default()])]
        }));
        page.line(format!(
            "Objects: {}, forms: {}, schemas: {}, problems: {}",
            stats.objects,
            stats.forms,
            stats.schemas,
            stats.problems.len()
        ));
        let (paths, lists) = (stats.paths, stats.lists);
        page.line(format!(
            "Resolved: {} of {} data paths, {} of {} dynamic lists",
            paths.resolved, paths.total, lists.resolved, lists.total
        ));
        stats.notes.iter().for_each(|note| page.line(format!("Note: {note}.")));
        problems(page, &stats.problems, stats.layers.first().map_or("", |layer| &layer.name));
    }
}

impl Render for Snapshots {
    fn render(&self, page: &mut Page) {
        if self.snapshots.is_empty() {
            return page.line(format!("No snapshots in {}; `onecarta index PATH` builds one.", self.store));
        }
        page.line(format!("Snapshots in {}", self.store));
        page.rows(self.snapshots.iter().map(|snapshot| {
            [
                snapshot.name.clone(),
                mark(snapshot.default, "default"),
                snapshot.objects.map(|objects| format!("{objects} objects")).unwrap_or_default(),
                snapshot.bytes.map(|bytes| format!("{:.1} MB", bytes as f64 / 1e6)).unwrap_or_default(),
                snapshot.problem.clone().unwrap_or_else(|| snapshot.paths.join(" + ")),
            ]
        }));
    }
}
