//! Shapes as PNG.

use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::canvas::{Area, Canvas, Color, Pen, Point, Shape};

/// At the widest, about 110 MB of pixels.
const MAX_HEIGHT: f32 = 20_000.0;

/// `None` if the picture is too tall.
pub fn write(canvas: &Canvas) -> Option<Vec<u8>> {
    if canvas.height > MAX_HEIGHT {
        return None;
    }
    let mut pixels = Pixmap::new(canvas.width as u32, canvas.height as u32)?;
    pixels.fill(tiny_skia::Color::WHITE);
    for shape in &canvas.shapes {
        let (path, fill, stroke) = match shape {
            Shape::Box {
                area,
                radius,
                fill,
                stroke,
            } => (rounded(*area, *radius), *fill, *stroke),
            Shape::Line { from, to, color } => (line(*from, *to), None, Some(*color)),
            Shape::Text { x, y, text, pen } => {
                (lettering(*x, *y, text, *pen), Some(pen.color), None)
            }
        };
        let Some(path) = path else { continue };
        fill.inspect(|&color| {
            pixels.fill_path(
                &path,
                &paint(color),
                FillRule::Winding,
                Transform::identity(),
                None,
            )
        });
        stroke.inspect(|&color| {
            pixels.stroke_path(
                &path,
                &paint(color),
                &Stroke::default(),
                Transform::identity(),
                None,
            )
        });
    }
    pixels.encode_png().ok()
}

fn paint(color: Color) -> Paint<'static> {
    let [_, red, green, blue] = color.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn line(from: Point, to: Point) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(from.x, from.y);
    path.line_to(to.x, to.y);
    path.finish()
}

fn rounded(
    Area {
        x,
        y,
        width,
        height,
    }: Area,
    radius: f32,
) -> Option<Path> {
    let right = x + width;
    let bottom = y + height;
    let radius = radius.min(width / 2.0).min(height / 2.0);
    let mut path = PathBuilder::new();
    path.move_to(x + radius, y);
    path.line_to(right - radius, y);
    path.quad_to(right, y, right, y + radius);
    path.line_to(right, bottom - radius);
    path.quad_to(right, bottom, right - radius, bottom);
    path.line_to(x + radius, bottom);
    path.quad_to(x, bottom, x, bottom - radius);
    path.line_to(x, y + radius);
    path.quad_to(x, y, x + radius, y);
    path.close();
    path.finish()
}

fn lettering(x: f32, y: f32, text: &str, pen: Pen) -> Option<Path> {
    let mut outline = Outline {
        path: PathBuilder::new(),
        x,
        y,
        scale: pen.scale(),
    };
    for letter in text.chars() {
        pen.face().outline_glyph(
            pen.face().glyph_index(letter).unwrap_or_default(),
            &mut outline,
        );
        outline.x += pen.advance(letter);
    }
    outline.path.finish()
}

/// Moves a glyph from font units, where y grows upward, to its place.
struct Outline {
    path: PathBuilder,
    x: f32,
    y: f32,
    scale: f32,
}

impl Outline {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.x + x * self.scale, self.y - y * self.scale)
    }
}

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (x1, y1) = self.place(x1, y1);
        let (x, y) = self.place(x, y);
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (x1, y1) = self.place(x1, y1);
        let (x2, y2) = self.place(x2, y2);
        let (x, y) = self.place(x, y);
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
