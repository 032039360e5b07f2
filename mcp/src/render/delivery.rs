//! The results of delivery as text.

use onecarta_deploy::artifacts::Made;
use onecarta_deploy::bases::Listing;
use onecarta_deploy::deploy::{BaseOutcome, Deployed};
use onecarta_deploy::repository::RepositoryReport;
use onecarta_deploy::status::BaseStatus;
use onecarta_deploy::support::SupportReport;

use super::page::{Page, Render};
use super::review::change_lines;

/// The JSON has the rest.
const MOST_ROWS: usize = 60;

fn list(page: &mut Page, heading: &str, names: &[String]) {
    page.section(
        heading,
        names.iter().take(MOST_ROWS).map(|name| [name.clone()]),
    );
    if names.len() > MOST_ROWS {
        page.line(format!("  and {} more", names.len() - MOST_ROWS));
    }
}

/// As a POSIX shell would take it.
fn quoted(argument: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "/._-=+:,".contains(letter);
    if !argument.is_empty() && argument.chars().all(is_plain) {
        return argument.to_owned();
    }
    format!("'{}'", argument.replace('\'', r"'\''"))
}

impl Render for Listing {
    fn render(&self, page: &mut Page) {
        if self.bases.is_empty() {
            page.line("No base is named; `onecarta base add NAME CONNECTION` names one.");
        } else {
            page.line(format!("Bases, in {}", self.file));
        }
        page.rows(self.bases.iter().map(|base| {
            let mut remarks = Vec::new();
            remarks.extend(base.default.then(|| "default".to_owned()));
            remarks.extend(base.from_cdt.then(|| "from CDT 41".to_owned()));
            remarks.extend((!base.sources.is_empty()).then(|| format!("for {}", base.sources)));
            remarks.extend(
                base.repositories
                    .iter()
                    .map(|one| format!("repository {}", one.address)),
            );
            [
                base.name.clone(),
                base.connection.clone(),
                remarks.join(", "),
            ]
        }));
        page.remarks("Note", &self.notes);
    }
}

fn state_of(base: &BaseOutcome, is_dry_run: bool) -> &'static str {
    let has_loaded_some = base.layers.iter().any(|layer| layer.loaded);
    match (base.loaded, base.applied) {
        _ if base.layers.is_empty() && base.error.is_none() => "nothing to deploy",
        _ if is_dry_run => "a dry run; nothing is run",
        (true, true) => "loaded and applied",
        (true, false) => "loaded, and NOT applied",
        _ if has_loaded_some => "loaded only in part",
        _ => "NOT loaded",
    }
}

impl Render for Deployed {
    fn render(&self, page: &mut Page) {
        for base in &self.bases {
            page.line(format!("{}: {}.", base.base, state_of(base, self.dry_run)));
            page.rows(base.layers.iter().map(|layer| {
                let amount = if layer.whole {
                    "whole".to_owned()
                } else {
                    format!("files: {}", layer.files)
                };
                let state = match (layer.loaded, layer.applied) {
                    _ if self.dry_run => "",
                    (_, true) => "applied",
                    (true, false) => "loaded",
                    (false, false) => "not loaded",
                };
                [layer.origin.clone(), amount, state.to_owned()]
            }));
            page.remarks("Error", &base.error);
            if let Some(log) = &base.log {
                page.line(format!("Log: {log}"));
            }
        }
        page.remarks("Note", &self.notes);
        page.section(
            "Data that goes",
            self.data_loss.iter().map(|name| [name.clone()]),
        );
        if self
            .bases
            .iter()
            .flat_map(|base| &base.layers)
            .any(|layer| !layer.whole)
        {
            list(page, "Files", &self.files);
        }
        let line_of = |command: &Vec<String>| {
            [Vec::from_iter(command.iter().map(|word| quoted(word))).join(" ")]
        };
        page.section("Commands", self.commands.iter().map(line_of));
    }

    fn has_findings(&self) -> bool {
        self.bases.iter().any(|base| base.error.is_some())
    }
}

impl Render for BaseStatus {
    fn render(&self, page: &mut Page) {
        for layer in &self.layers {
            let count = |count: Option<usize>| {
                count.map_or("not known before an exchange".to_owned(), |count| {
                    count.to_string()
                })
            };
            let in_base = count(layer.in_base.as_ref().map(Vec::len));
            let in_sources = count(layer.in_sources.as_ref().map(Vec::len));
            page.line(match layer.present {
                true => format!(
                    "{} in {}: changes in the base: {in_base}; in the sources: {in_sources}.",
                    layer.origin, self.base
                ),
                false => format!("{} is not in {}.", layer.origin, self.base),
            });
            if layer.unapplied {
                page.line("It is loaded, and not applied; `onecarta deploy` applies it.");
            }
            let changes = layer
                .in_base
                .iter()
                .flatten()
                .map(|one| format!("{:8} {}", one.change.name(), one.name));
            list(
                page,
                "In the base; `onecarta pull` brings them",
                &Vec::from_iter(changes),
            );
            list(
                page,
                "In the sources; `onecarta deploy` sends them",
                layer.in_sources.as_deref().unwrap_or_default(),
            );
        }
        page.remarks("Note", &self.notes);
    }
}

impl Render for Made {
    fn render(&self, page: &mut Page) {
        page.line(format!(
            "Wrote {} (files: {}, bytes: {}).",
            self.path, self.files, self.bytes
        ));
        page.remarks("Note", &self.notes);
    }
}

impl Render for SupportReport {
    fn render(&self, page: &mut Page) {
        page.line(match (self.matches, self.synced) {
            (true, false) => format!("{} has the sources' rules of support.", self.base),
            (true, true) => format!(
                "{} now has the sources' rules of support; `onecarta deploy` applies them.",
                self.base
            ),
            (false, false) => format!(
                "{} has other rules of support; `onecarta support sync` loads the sources'.",
                self.base
            ),
            (false, true) => format!(
                "{} did not take the rules; use `onecarta deploy --all`.",
                self.base
            ),
        });
        let rows = self.differences.iter().map(|one| {
            format!(
                "{}: {} in the sources, {} in the base",
                one.name, one.in_sources, one.in_base
            )
        });
        list(page, "Differences", &Vec::from_iter(rows));
        page.remarks("Note", &self.notes);
    }

    fn has_findings(&self) -> bool {
        !self.matches
    }
}

impl Render for RepositoryReport {
    fn render(&self, page: &mut Page) {
        page.line(match &self.address {
            Some(address) => format!("{}, in the repository {address}", self.base),
            None => format!("{} is in no repository.", self.base),
        });
        page.rows(self.objects.iter().map(|one| {
            [
                one.state.words().to_owned(),
                one.name.clone(),
                one.user.clone().unwrap_or_default(),
            ]
        }));
        for version in &self.versions {
            page.line(format!(
                "Version {}, {}, {}",
                version.number, version.user, version.date
            ));
            page.rows(version.comment.lines().map(|line| [line.to_owned()]));
            for (word, names) in [
                ("added", &version.added),
                ("changed", &version.changed),
                ("removed", &version.removed),
            ] {
                page.rows(names.iter().map(|name| [format!("{word:8} {name}")]));
            }
        }
        if let Some(pulled) = self.pulled.as_ref().filter(|pulled| pulled.applied) {
            page.line(format!(
                "Pulled into the sources (files: {}); `onecarta edit undo` takes that back.",
                pulled.files.len()
            ));
            change_lines(&pulled.changes, page);
        }
        page.remarks("Note", &self.notes);
        page.remarks("Error", &self.error);
        if let (Some(log), Some(_)) = (&self.log, &self.error) {
            page.line(format!("Log: {log}"));
        }
    }

    fn has_findings(&self) -> bool {
        self.error.is_some()
    }
}
