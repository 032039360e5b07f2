//! A picture of the client: its real windows, or else a wireframe of what it reports, with its
//! values.

use std::path::{Path, PathBuf};

use onecarta_indexer::display_path;
use onecarta_query::picture::PictureFormat;
use onecarta_query::{Code, Failure, Result};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::yes;
use crate::camera::{Camera, Geometry};
use crate::rehearsal::DRAWN_ROWS;
use crate::seam::{Batch, ObjectType};
use crate::session::{Action, Screen, Session, draw, visible};

/// Write a PNG of the client's windows; in a rehearsal, or to a .svg file, a labelled wireframe
/// with the current values
///
/// Use it as evidence for a person; ui_tree is cheaper to read. Example: `{"path": "form.png"}`
#[derive(Deserialize, JsonSchema)]
pub struct Screenshot {
    #[serde(default = "usual_path")]
    pub path: PathBuf,
    /// Has no effect: only the client's own windows are ever taken
    #[serde(default = "yes")]
    pub window: bool,
    /// If given, it must be the client's own
    #[serde(default)]
    pub display: String,
    /// For a caller that hands the picture on itself.
    #[serde(skip)]
    pub writes_no_file: bool,
}

pub fn usual_path() -> PathBuf {
    "build/screenshots/screenshot.png".into()
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Picture {
    pub path: Option<String>,
    pub bytes: usize,
    #[serde(skip)]
    pub content: Vec<u8>,
    pub window_geometry: Option<Geometry>,
    /// `wireframe`: it is drawn from what the client reports, and is not how 1C draws the form.
    pub fallback: Option<&'static str>,
    pub fallback_reason: Option<String>,
}

/// The file's absolute path, with its folder made; and the failure to write there.
pub(super) fn prepare(
    session: &Session,
    file: &Path,
) -> Result<(PathBuf, impl Fn(std::io::Error) -> Failure + use<>)> {
    session.turn.caller.check_write(file)?;
    let shown = file.display().to_string();
    let unwritable = move |error: std::io::Error| {
        Failure::of_file(
            &error,
            format!("cannot write {shown}: {error}; choose another path"),
        )
    };
    let path = std::path::absolute(file).map_err(&unwritable)?;
    std::fs::create_dir_all(path.parent().unwrap_or(&path)).map_err(&unwritable)?;
    Ok((path, unwritable))
}

fn wireframe(session: &mut Session, screen: &Screen, format: PictureFormat) -> Result<Vec<u8>> {
    let mut batch = Batch::default();
    let step = batch.walk(&screen.window, visible());
    let root = session
        .send(batch)?
        .nodes(step)
        .first()
        .cloned()
        .unwrap_or_default();
    let mut cells = FxHashMap::default();
    for target in session.trace_matches(screen, &root, |node| {
        node.of == ObjectType::Table && node.visible != Some(false) && node.enabled != Some(false)
    })? {
        let table = session.with_columns(target)?;
        let rows = session.read_rows(&table, DRAWN_ROWS)?.rows;
        cells.extend(table.columns.into_iter().enumerate().map(|(at, column)| {
            (
                column.name,
                rows.iter().map(|row| row.cells[at].clone()).collect(),
            )
        }));
    }
    draw(session, &root, cells, format)
}

impl Action for Screenshot {
    const NAME: &str = "screenshot";
    const WRITES_FILES: bool = true;
    type Output = Picture;

    fn run(self, session: &mut Session) -> Result<Picture> {
        let format = PictureFormat::of_file(&self.path)?;
        let file = (!self.writes_no_file)
            .then(|| prepare(session, &self.path))
            .transpose()?;
        let camera = if format == PictureFormat::Png {
            session.camera.as_ref()
        } else {
            None
        };
        if let Some(own) = camera
            .map(Camera::display)
            .filter(|own| !self.display.is_empty() && *own != self.display)
        {
            return Err(Failure::new(
                Code::InvalidArgument,
                format!("argument `display`: the client is on {own}; leave it out"),
            ));
        }
        let (bytes, window_geometry, fallback_reason) = match camera.map(Camera::capture) {
            Some(Ok((bytes, place))) => {
                // A picture is most wanted when the client does not answer.
                session.turn.is_silent = true;
                (bytes, Some(place), None)
            }
            failed => {
                let screen = session.look()?;
                (
                    wireframe(session, &screen, format)?,
                    None,
                    failed.and_then(Result::err).map(|failure| failure.message),
                )
            }
        };
        let write = |(path, unwritable): (PathBuf, _)| {
            std::fs::write(&path, &bytes)
                .map(|()| display_path(&path))
                .map_err(unwritable)
        };
        let path = file.map(write).transpose()?;
        let fallback = window_geometry.is_none().then_some("wireframe");
        Ok(Picture {
            path,
            bytes: bytes.len(),
            content: bytes,
            window_geometry,
            fallback,
            fallback_reason,
        })
    }
}
