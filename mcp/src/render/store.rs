//! `index`, `stats`, `pack` and `snapshots` as text.

use onecarta_query::Answer;
use onecarta_query::pack::Packed;
use onecarta_query::stats::{Layer, Role, Snapshots, Stats};

use super::page::{Page, Render};
use super::phrases::{join, mark, problems};

impl Render for Answer<Stats> {
    fn render(&self, page: &mut Page) {
        let stats = &self.result;
        page.line(format!("Snapshot {}", self.snapshot));
        layers(page, &stats.layers);
        page.line(format!(
            "Objects: {}, forms: {}, schemas: {}, problems: {}",
            stats.objects, stats.forms, stats.schemas, stats.problem_count
        ));
        let paths = stats.paths;
        let lists = stats.lists;
        page.line(format!(
            "Resolved: {} of {} data paths, {} of {} dynamic lists",
            paths.resolved, paths.total, lists.resolved, lists.total
        ));
        if stats.modules == 0 && stats.code {
            page.line("Modules: 0; the sources have no files of module code");
        } else if stats.modules > 0 {
            page.line(format!(
                "Modules: {}, methods: {}{}",
                stats.modules,
                stats.methods,
                mark(
                    !stats.code && stats.layers[0].role == Role::Base,
                    " (not the base's; indexing with code adds those)"
                )
            ));
        }
        if let Some(hash) = &stats.content_hash {
            page.line(format!("Content hash: {hash}"));
        }
        page.remarks("Note", &stats.notes);
        problems(
            page,
            &stats.problems,
            stats.layers.first().map_or("", |layer| &layer.name),
        );
    }
}

impl Render for Answer<Packed> {
    fn render(&self, page: &mut Page) {
        let packed = &self.result;
        page.line(format!(
            "Packed the snapshot {} into {}, {}",
            self.snapshot,
            packed.file,
            size(packed.bytes)
        ));
        layers(page, &packed.layers);
        page.line(format!("Content hash: {}", packed.content_hash));
        page.remarks("Note", &packed.notes);
    }
}

fn layers(page: &mut Page, layers: &[Layer]) {
    page.rows(layers.iter().map(|layer| {
        let role = match layer.role {
            Role::Base => "base",
            Role::Extension => "extension",
            Role::External => "external",
        };
        let commit = layer
            .commit
            .as_ref()
            .map(|commit| format!("commit {commit}{}", mark(layer.modified, ", modified")))
            .unwrap_or_default();
        [
            role.to_owned(),
            join([
                layer.name.clone(),
                layer.version.clone().unwrap_or_default(),
                commit,
            ]),
        ]
    }));
}

impl Render for Snapshots {
    fn render(&self, page: &mut Page) {
        if self.snapshots.is_empty() {
            return page.line(format!(
                "No snapshots in {}; `onecarta index PATH` builds one.",
                self.store
            ));
        }
        page.line(format!("Snapshots in {}", self.store));
        page.rows(self.snapshots.iter().map(|snapshot| {
            [
                snapshot.name.clone(),
                mark(snapshot.default, "default"),
                snapshot
                    .objects
                    .map(|objects| format!("{objects} objects"))
                    .unwrap_or_default(),
                snapshot.bytes.map(size).unwrap_or_default(),
                snapshot.problem.clone().unwrap_or_else(|| {
                    snapshot.paths.join(" + ") + &mark(snapshot.paths.is_empty(), "from a pack")
                }),
            ]
        }));
    }
}

fn size(bytes: u64) -> String {
    if bytes < 100_000 {
        format!("{} KB", bytes.div_ceil(1000))
    } else {
        format!("{:.1} MB", bytes as f64 / 1e6)
    }
}
