//! `doctor` as text.

use onecarta_driver::checkup::{Inventory, Verdict};

use super::page::{Page, Render};

impl Render for Inventory {
    fn render(&self, page: &mut Page) {
        page.line("The index and rehearsals are ready: they need no platform.");
        page.line(format!(
            "The driver is {}.",
            if self.driver_ready {
                "ready; `onecarta doctor --live` tries it"
            } else {
                "not ready"
            }
        ));
        for one in &self.platforms {
            page.line(format!(
                "Platform: {} ({}){}",
                one.folder,
                one.programs.join(", "),
                if one.chosen { ", in use" } else { "" }
            ));
        }
        if self.platforms.is_empty() {
            page.line(format!("Platform: none in {}", self.searched.join(", ")));
        }
        page.line(format!("Display: {}", self.display));
        page.line(format!("Data folder: {}", self.data_dir));
        page.line(format!(
            "Saved logins: {} in {}",
            self.saved_logins, self.credentials_file
        ));
        page.line(format!(
            "Bases in the launcher's list: {}",
            self.listed_bases
        ));
        page.remarks("Problem", &self.problems);
        page.remarks("Note", &self.notes);
    }

    fn has_findings(&self) -> bool {
        !self.problems.is_empty()
    }
}

impl Render for Verdict {
    fn render(&self, page: &mut Page) {
        for failure in &self.failures {
            page.line(format!("Failed: {failure}"));
        }
        let client = if self.rehearsal {
            "a rehearsal, which is not 1C"
        } else {
            &self.platform
        };
        if self.checks > 0 {
            page.line(format!(
                "{} checks on {client}; failures: {}.",
                self.checks,
                self.failures.len()
            ));
        }
        page.line(match self.extension_checks {
            0 => "The live extension was not checked; that needs ibcmd and ibsrv.".to_owned(),
            count => format!("{count} checks of the live extension."),
        });
        page.line(format!(
            "{} checks of delivery and the debugger.",
            self.delivery_checks
        ));
        page.line(format!(
            "The report is {}; it has no secrets, and can go with a bug report.",
            self.report
        ));
    }

    fn has_findings(&self) -> bool {
        !self.passed
    }
}
