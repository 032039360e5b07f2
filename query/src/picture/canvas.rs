//! Shapes, and the font that sizes their text.

use std::sync::LazyLock;

use ttf_parser::Face;

pub const FONT_SIZE: f32 = 12.0;

/// `0xRRGGBB`.
pub type Color = u32;

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub color: Color,
    pub is_bold: bool,
}

pub enum Shape {
    Box {
        area: Area,
        radius: f32,
        fill: Option<Color>,
        stroke: Option<Color>,
    },
    Line {
        from: Point,
        to: Point,
        color: Color,
    },
    /// `y` is the baseline.
    Text {
        x: f32,
        y: f32,
        text: String,
        pen: Pen,
    },
}

#[derive(Default)]
pub struct Canvas {
    pub width: f32,
    pub height: f32,
    /// Back to front.
    pub shapes: Vec<Shape>,
}

impl Pen {
    pub fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
            [dejavu::sans::regular(), dejavu::sans::bold()]
                .map(|font| Face::parse(font, 0).expect("the bundled fonts are valid"))
        });
        &FACES[usize::from(self.is_bold)]
    }

    pub fn scale(self) -> f32 {
        FONT_SIZE / f32::from(self.face().units_per_em())
    }

    pub fn advance(self, letter: char) -> f32 {
        let face = self.face();
        f32::from(
            face.glyph_hor_advance(face.glyph_index(letter).unwrap_or_default())
                .unwrap_or(0),
        ) * self.scale()
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    /// `text` on one line, cut short with an ellipsis if it is wider than `width`.
    pub fn fit(self, text: &str, width: f32) -> String {
        let line: String = text
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .filter(|&letter| !letter.is_control() && letter < '\u{fffe}')
            .collect();
        if self.width(&line) <= width + 0.5 {
            return line;
        }
        let mut left = width - self.advance('…');
        let start: String = line
            .chars()
            .take_while(|&letter| {
                left -= self.advance(letter);
                left >= 0.0
            })
            .collect();
        if start.is_empty() {
            start
        } else {
            format!("{}…", start.trim_end())
        }
    }

    /// `text` in at most `most` lines; the last one holds all that is left.
    pub fn wrap(self, text: &str, width: f32, most: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            let is_last = lines.len() >= most;
            match lines.last_mut().filter(|line| {
                is_last || self.width(line) + self.advance(' ') + self.width(word) <= width + 0.5
            }) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
        lines
    }
}

impl Canvas {
    pub fn frame(&mut self, area: Area, radius: f32, fill: Option<Color>, stroke: Option<Color>) {
        // Edges on half pixels give sharp lines.
        let x = area.x.round();
        let y = area.y.round();
        let width = ((area.x + area.width).round() - x).max(0.0);
        let height = ((area.y + area.height).round() - y).max(0.0);
        let area = Area {
            x: x + 0.5,
            y: y + 0.5,
            width,
            height,
        };
        self.shapes.push(Shape::Box {
            area,
            radius,
            fill,
            stroke,
        });
    }

    /// One line, at the left of `area` and in the middle of its height.
    pub fn text(&mut self, area: Area, text: &str, pen: Pen) {
        let text = pen.fit(text, area.width);
        if !text.is_empty() {
            self.shapes.push(Shape::Text {
                x: area.x.round(),
                y: (area.y + area.height / 2.0 + FONT_SIZE * 0.38).round(),
                text,
                pen,
            });
        }
    }
}
