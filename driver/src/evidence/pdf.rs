//! The report as a PDF: a cover, a table of the steps, and a page for each.

use std::path::Path;

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{Point, Size, Transform};
use krilla::image::Image;
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::surface::Surface;
use krilla::text::{Font, TextDirection};
use ttf_parser::Face;

use super::manifest::{Manifest, REHEARSAL_NOTICE};
use crate::journal::Event;

/// A4 on its side, in points.
const PAGE: (f32, f32) = (842.0, 595.0);
const MARGIN: f32 = 32.0;
const TOP: f32 = 76.0;
const BOTTOM: f32 = PAGE.1 - 44.0;
const PICTURE_WIDTH: f32 = 500.0;
const LEADING: f32 = 1.35;
const TABLE_ROWS: usize = 32;

#[derive(Clone, Copy)]
struct Pen {
    size: f32,
    is_bold: bool,
    is_red: bool,
}

const TEXT: Pen = Pen {
    size: 9.0,
    is_bold: false,
    is_red: false,
};
const HEADING: Pen = Pen {
    size: 16.0,
    is_bold: true,
    is_red: false,
};

/// Regular and bold.
struct Fonts([(Font, Face<'static>); 2]);

struct Sheet<'a, 's> {
    surface: &'a mut Surface<'s>,
    fonts: &'a Fonts,
}

impl Fonts {
    /// Breaks at a space where there is one. The library lays nothing out itself.
    fn wrap(&self, text: &str, pen: Pen, width: f32) -> Vec<String> {
        let face = &self.0[usize::from(pen.is_bold)].1;
        let advance = |letter| {
            f32::from(
                face.glyph_hor_advance(face.glyph_index(letter).unwrap_or_default())
                    .unwrap_or(0),
            ) * pen.size
                / f32::from(face.units_per_em())
        };
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            let mut used = 0.0;
            for letter in paragraph
                .chars()
                .map(|letter| if letter.is_control() { ' ' } else { letter })
            {
                if used + advance(letter) > width {
                    let rest = line
                        .rfind([' ', ','])
                        .map(|at| line.split_off(at + 1))
                        .unwrap_or_default();
                    used = rest.chars().map(advance).sum();
                    lines.push(std::mem::replace(&mut line, rest));
                }
                line.push(letter);
                used += advance(letter);
            }
            lines.push(line);
        }
        lines
    }
}

impl Sheet<'_, '_> {
    /// From the baseline `y` down to `last` at most; what does not fit ends in an ellipsis. Gives
    /// the next baseline.
    fn write(
        &mut self,
        text: &str,
        pen: Pen,
        (x, width): (f32, f32),
        (y, last): (f32, f32),
    ) -> f32 {
        let mut lines = self.fonts.wrap(text, pen, width - pen.size);
        let room = ((last - y) / (pen.size * LEADING) + 1.0).max(0.0) as usize;
        if lines.len() > room {
            lines.truncate(room);
            if let Some(line) = lines.last_mut() {
                line.push('…');
            }
        }
        let colour = if pen.is_red {
            rgb::Color::new(0xc0, 0x16, 0x1c)
        } else {
            rgb::Color::new(0x1c, 0x1c, 0x1c)
        };
        self.surface.set_fill(Some(Fill {
            paint: colour.into(),
            ..Fill::default()
        }));
        lines.iter().fold(y, |y, line| {
            self.surface.draw_text(
                Point::from_xy(x, y),
                self.fonts.0[usize::from(pen.is_bold)].0.clone(),
                pen.size,
                line,
                false,
                TextDirection::Auto,
            );
            y + pen.size * LEADING
        })
    }

    fn line(&mut self, text: &str, pen: Pen, span: (f32, f32), y: f32) {
        self.write(&text.replace('\n', " "), pen, span, (y, y));
    }

    fn heading(&mut self, text: &str, is_red: bool) {
        self.line(
            text,
            Pen { is_red, ..HEADING },
            (MARGIN, PAGE.0 - 2.0 * MARGIN),
            MARGIN + HEADING.size,
        );
    }

    fn cover(&mut self, manifest: &Manifest) {
        let top = self.write(
            &manifest.title,
            Pen {
                size: 28.0,
                ..HEADING
            },
            (96.0, 650.0),
            (170.0, 290.0),
        );
        for (at, (label, text)) in manifest.cover().into_iter().enumerate() {
            let pen = Pen {
                size: 13.0,
                is_bold: false,
                is_red: label == "Failed" && manifest.failures() > 0,
            };
            let y = top + 16.0 + 24.0 * at as f32;
            self.line(
                label,
                Pen {
                    is_bold: true,
                    ..pen
                },
                (96.0, 110.0),
                y,
            );
            self.line(&text, pen, (210.0, 540.0), y);
        }
    }

    fn table(&mut self, events: &[Event]) {
        self.heading("Steps", false);
        let row = |event: &Event| {
            (
                [
                    event.heading(),
                    event.summary(),
                    event.time.clone(),
                    if event.failed { "failed" } else { "done" }.to_owned(),
                ],
                Pen {
                    is_red: event.failed,
                    ..TEXT
                },
            )
        };
        let head = (
            ["Step", "Arguments", "Time", "Outcome"].map(str::to_owned),
            Pen {
                is_bold: true,
                ..TEXT
            },
        );
        for (at, (cells, pen)) in std::iter::once(head)
            .chain(events.iter().map(row))
            .enumerate()
        {
            for (cell, span) in cells.iter().zip([
                (MARGIN, 200.0),
                (236.0, 390.0),
                (630.0, 126.0),
                (756.0, 64.0),
            ]) {
                self.line(cell, pen, span, TOP + 14.5 * at as f32);
            }
        }
    }

    fn step(&mut self, event: &Event, picture: Option<Image>) {
        self.heading(
            &(event.heading() + if event.failed { ": failed" } else { "" }),
            event.failed,
        );
        let left = picture
            .as_ref()
            .map_or(MARGIN, |_| MARGIN + PICTURE_WIDTH + 16.0);
        if let Some(picture) = picture {
            let width = picture.size().0 as f32;
            let height = picture.size().1 as f32;
            let scale = (PICTURE_WIDTH / width)
                .min((BOTTOM - TOP) / height)
                .min(1.0);
            self.surface
                .push_transform(&Transform::from_translate(MARGIN, TOP - TEXT.size));
            if let Some(size) = Size::from_wh(width * scale, height * scale) {
                self.surface.draw_image(picture.clone(), size);
            }
            self.surface.pop();
        }
        let span = (left, PAGE.0 - MARGIN - left);
        let mut y = TOP;
        for (label, text) in event.parts() {
            let pen = Pen {
                is_red: label == "Failure",
                ..TEXT
            };
            y = self.write(
                label,
                Pen {
                    is_bold: true,
                    ..pen
                },
                span,
                (y, BOTTOM),
            );
            y = self.write(&text, pen, span, (y, BOTTOM)) + 5.0;
        }
    }
}

pub fn render(manifest: &Manifest, folder: &Path) -> Result<Vec<u8>, String> {
    let font = |data: &'static [u8]| {
        Font::new(data.into(), 0)
            .zip(Face::parse(data, 0).ok())
            .ok_or("a bundled font is damaged")
    };
    let fonts = Fonts([font(dejavu::sans::regular())?, font(dejavu::sans::bold())?]);
    let mut document = Document::new();
    let mut number = 0;
    let mut add = |draw: &dyn Fn(&mut Sheet<'_, '_>)| {
        let mut page =
            document.start_page_with(PageSettings::from_wh(PAGE.0, PAGE.1).unwrap_or_default());
        let mut surface = page.surface();
        let mut sheet = Sheet {
            surface: &mut surface,
            fonts: &fonts,
        };
        let foot = PAGE.1 - 22.0;
        number += 1;
        draw(&mut sheet);
        sheet.line(
            if manifest.meta.rehearsal {
                REHEARSAL_NOTICE
            } else {
                ""
            },
            Pen {
                is_bold: true,
                ..TEXT
            },
            (MARGIN, 400.0),
            foot,
        );
        sheet.line(
            &number.to_string(),
            TEXT,
            (PAGE.0 - MARGIN - 24.0, 56.0),
            foot,
        );
        surface.finish();
        page.finish();
    };
    add(&|sheet| sheet.cover(manifest));
    for events in manifest.events.chunks(TABLE_ROWS) {
        add(&|sheet| sheet.table(events));
    }
    for event in &manifest.events {
        add(&|sheet| {
            sheet.step(
                event,
                event
                    .picture(folder)
                    .and_then(|bytes| Image::from_png(bytes.into(), true).ok()),
            )
        });
    }
    document.finish().map_err(|error| format!("{error:?}"))
}
