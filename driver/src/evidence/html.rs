//! The report as one HTML file that loads nothing.

use std::path::Path;

use askama::Template;
use base64::Engine;

use super::manifest::{Manifest, REHEARSAL_NOTICE};
use crate::journal::Event;

#[derive(Template)]
#[template(path = "recording.html")]
struct Report<'m> {
    manifest: &'m Manifest,
    folder: &'m Path,
    notice: Option<&'static str>,
}

impl Report<'_> {
    fn picture(&self, event: &Event) -> Option<String> {
        event
            .picture(self.folder)
            .map(|bytes| base64::engine::general_purpose::STANDARD.encode(bytes))
    }
}

pub fn render(manifest: &Manifest, folder: &Path) -> askama::Result<String> {
    Report {
        manifest,
        folder,
        notice: manifest.meta.rehearsal.then_some(REHEARSAL_NOTICE),
    }
    .render()
}
