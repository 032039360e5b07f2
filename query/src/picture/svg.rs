//! Shapes as SVG.

use super::canvas::{Area, Canvas, Color, FONT_SIZE, Shape};

pub fn write(canvas: &Canvas) -> String {
    let Canvas {
        width,
        height,
        shapes,
    } = canvas;
    let paint =
        |color: Option<Color>| color.map_or("none".to_owned(), |color| format!("#{color:06x}"));
    let shape = |shape: &Shape| match shape {
        Shape::Box {
            area:
                Area {
                    x,
                    y,
                    width,
                    height,
                },
            radius,
            fill,
            stroke,
        } => {
            format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{}" stroke="{}"/>"#,
                paint(*fill),
                paint(*stroke)
            )
        }
        Shape::Line { from, to, color } => format!(
            r#"<line x1="{}" y1="{}" x2="{}" y2="{}" stroke="{}"/>"#,
            from.x,
            from.y,
            to.x,
            to.y,
            paint(Some(*color))
        ),
        Shape::Text { x, y, text, pen } => {
            let escaped = text
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;");
            let weight = if pen.is_bold {
                r#" font-weight="bold""#
            } else {
                ""
            };
            format!(
                r#"<text x="{x}" y="{y}" fill="{}"{weight}>{escaped}</text>"#,
                paint(Some(pen.color))
            )
        }
    };
    let start = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Arial, sans-serif" font-size="{FONT_SIZE}">
<rect width="100%" height="100%" fill="#ffffff"/>"##
    );
    std::iter::once(start)
        .chain(shapes.iter().map(shape))
        .chain(["</svg>\n".to_owned()])
        .collect::<Vec<_>>()
        .join("\n")
}
