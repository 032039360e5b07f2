//! A graph as boxes in columns, with arrows between them.

use super::canvas::{Area, Canvas, Color, Pen, Point, Shape};
use crate::graph::drawn::Drawn;
use crate::graph::{Graph, LinkKind};

const MARGIN: f32 = 16.0;
const BOX_WIDTH: f32 = 330.0;
const LINE_HEIGHT: f32 = 17.0;
const BOX_HEIGHT: f32 = 3.0 * LINE_HEIGHT + 4.0;
const ROW_STEP: f32 = BOX_HEIGHT + 8.0;
const COLUMN_STEP: f32 = BOX_WIDTH + 150.0;
const ARROW_HEAD: f32 = 8.0;

const INK: Color = 0x1f2328;
const FAINT: Color = 0x6e7781;
const START_FILL: Color = 0xfff4c2;
const FILL: Color = 0xf6f8fa;

fn color_of(how: LinkKind) -> Color {
    match how {
        LinkKind::Owner => 0x8250df,
        LinkKind::RegisterRecords => 0x1a7f37,
        LinkKind::BasedOn => 0xbc4c00,
        LinkKind::Type => 0x0969da,
    }
}

fn plain(color: Color) -> Pen {
    Pen {
        color,
        is_bold: false,
    }
}

pub fn draw(graph: &Graph) -> Canvas {
    let drawn = graph.drawn();
    let boxes = place(&drawn);
    let mut canvas = Canvas::default();
    for area in &boxes {
        canvas.width = canvas.width.max(area.x + area.width + MARGIN);
        canvas.height = canvas.height.max(area.y + area.height + MARGIN);
    }
    // A link within a column would cross the boxes between its ends.
    let mut left_out = drawn.left_out;
    let mut labels = vec![Vec::new(); boxes.len()];
    for one in &drawn.links {
        let (near, far) = if one.link.depth > 0 {
            (one.from, one.to)
        } else {
            (one.to, one.from)
        };
        if boxes[near].x == boxes[far].x {
            left_out += 1;
            continue;
        }
        // Links of several kinds between two objects run side by side.
        let shift = (one.link.how as u8 as f32 - 1.5) * 7.0;
        arrow(
            &mut canvas,
            boxes[one.from],
            boxes[one.to],
            shift,
            color_of(one.link.how),
        );
        labels[far].push(one.link.label());
    }
    for (position, object) in drawn.objects.iter().enumerate() {
        let fill = if position == 0 { START_FILL } else { FILL };
        object_box(
            &mut canvas,
            boxes[position],
            object.name,
            &labels[position].join(", "),
            fill,
        );
    }
    legend(&mut canvas, left_out);
    canvas
}

/// Each column is centred on the tallest.
fn place(drawn: &Drawn<'_>) -> Vec<Area> {
    let columns: Vec<i32> = drawn.objects.iter().map(|object| object.column).collect();
    let count = |among: &[i32], column: i32| among.iter().filter(|other| **other == column).count();
    let leftmost = columns.iter().copied().min().unwrap_or(0);
    let tallest = columns
        .iter()
        .map(|&column| count(&columns, column))
        .max()
        .unwrap_or(1);
    let mut boxes = Vec::new();
    for (position, &column) in columns.iter().enumerate() {
        let rows_above = (tallest - count(&columns, column)) as f32 / 2.0
            + count(&columns[..position], column) as f32;
        boxes.push(Area {
            x: MARGIN + (column - leftmost) as f32 * COLUMN_STEP,
            y: MARGIN + rows_above * ROW_STEP,
            width: BOX_WIDTH,
            height: BOX_HEIGHT,
        });
    }
    boxes
}

fn object_box(canvas: &mut Canvas, area: Area, full_name: &str, label: &str, fill: Color) {
    canvas.frame(area, 4.0, Some(fill), Some(FAINT));
    let (kind, name) = full_name.split_once('.').unwrap_or(("", full_name));
    let bold = Pen {
        color: INK,
        is_bold: true,
    };
    for (row, (text, pen)) in [(kind, plain(FAINT)), (name, bold), (label, plain(INK))]
        .into_iter()
        .enumerate()
    {
        let line = Area {
            x: area.x + 8.0,
            y: area.y + 2.0 + row as f32 * LINE_HEIGHT,
            width: area.width - 16.0,
            height: LINE_HEIGHT,
        };
        canvas.text(line, text, pen);
    }
}

fn arrow(canvas: &mut Canvas, source: Area, target: Area, shift: f32, color: Color) {
    let side = |own: Area, other: Area| Point {
        x: if own.x < other.x {
            own.x + own.width
        } else {
            own.x
        },
        y: own.y + own.height / 2.0 + shift,
    };
    let from = side(source, target);
    let to = side(target, source);
    canvas.shapes.push(Shape::Line { from, to, color });
    let back = (from.y - to.y).atan2(from.x - to.x);
    for angle in [back - 0.4, back + 0.4] {
        let from = Point {
            x: to.x + ARROW_HEAD * angle.cos(),
            y: to.y + ARROW_HEAD * angle.sin(),
        };
        canvas.shapes.push(Shape::Line { from, to, color });
    }
}

fn legend(canvas: &mut Canvas, left_out: usize) {
    let mut entries = LinkKind::ALL
        .map(|how| (format!("→ {}", how.name().replace('_', " ")), color_of(how)))
        .to_vec();
    if left_out > 0 {
        entries.push((format!("{left_out} more links are not drawn"), FAINT));
    }
    let mut x = MARGIN;
    for (text, color) in entries {
        let width = plain(color).width(&text) + MARGIN;
        let area = Area {
            x,
            y: canvas.height,
            width,
            height: LINE_HEIGHT,
        };
        canvas.text(area, &text, plain(color));
        x += width;
    }
    canvas.width = canvas.width.max(x).ceil();
    canvas.height = (canvas.height + LINE_HEIGHT + MARGIN).ceil();
}
