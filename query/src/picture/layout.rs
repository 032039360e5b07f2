//! Placing widgets: each gets a width from its parent, and says how tall it came out.

use super::canvas::{Area, Canvas, Color, Pen};
use super::widget::{Column, Flow, Input, Widget, of_form};
use crate::form::{Element, FormView};

const WIDTHS: (f32, f32) = (640.0, 1360.0);
const MARGIN: f32 = 14.0;
const PADDING: f32 = 8.0;
const GAP: f32 = 6.0;
const ROW: f32 = 24.0;
const LINE: f32 = 16.0;
const MARK: f32 = 13.0;
const MAX_TITLE: f32 = 260.0;
const MAX_LABEL: f32 = 420.0;
const MIN_INPUT: f32 = 170.0;
const COLUMN_WIDTHS: (f32, f32) = (44.0, 190.0);

const BORDER: Color = 0xa9b0b8;
const RULE: Color = 0xd9dde2;
const SHADE: Color = 0xf1f3f5;
const WHITE: Color = 0xffffff;
const REQUIRED: Color = 0xc9372c;
const TEXT: Pen = Pen {
    color: 0x22272e,
    is_bold: false,
};
const HEADING: Pen = Pen {
    color: 0x22272e,
    is_bold: true,
};
const FAINT: Pen = Pen {
    color: 0x7d8590,
    is_bold: false,
};
const LINK: Pen = Pen {
    color: 0x0b5cad,
    is_bold: false,
};

pub fn draw(form: &FormView, elements: &[Element], show_hidden: bool, label: &str) -> Canvas {
    let content = of_form(form, elements, show_hidden);
    let width = (natural_width(&content) + 2.0 * MARGIN)
        .clamp(WIDTHS.0, WIDTHS.1)
        .round();
    let mut canvas = Canvas {
        width,
        ..Canvas::default()
    };
    let inner = width - 2.0 * MARGIN;
    canvas.frame(
        Area {
            x: 0.0,
            y: 0.0,
            width: width - 1.0,
            height: 50.0,
        },
        0.0,
        Some(SHADE),
        Some(BORDER),
    );
    canvas.text(
        Area {
            x: MARGIN,
            y: 6.0,
            width: inner,
            height: 20.0,
        },
        form.title.as_deref().unwrap_or(&form.name),
        HEADING,
    );
    let caption = format!("{label} · {}", form.name);
    canvas.text(
        Area {
            x: MARGIN,
            y: 26.0,
            width: inner,
            height: 18.0,
        },
        &caption,
        FAINT,
    );
    let top = 50.0 + MARGIN;
    canvas.height =
        (top + place(
            &mut canvas,
            &content,
            Slot {
                x: MARGIN,
                y: top,
                width: inner,
            },
            0.0,
        ) + MARGIN)
            .round();
    canvas.frame(
        Area {
            x: 0.0,
            y: 0.0,
            width: width - 1.0,
            height: canvas.height - 1.0,
        },
        0.0,
        None,
        Some(BORDER),
    );
    canvas
}

#[derive(Clone, Copy)]
struct Slot {
    x: f32,
    y: f32,
    width: f32,
}

impl Slot {
    fn area(self, height: f32) -> Area {
        Area {
            x: self.x,
            y: self.y,
            width: self.width,
            height,
        }
    }

    fn below(self, height: f32) -> Slot {
        Slot {
            y: self.y + height,
            ..self
        }
    }

    fn after(self, width: f32) -> Slot {
        Slot {
            x: self.x + width,
            width: (self.width - width).max(0.0),
            ..self
        }
    }

    fn at_most(self, width: f32) -> Slot {
        Slot {
            width: self.width.min(width),
            ..self
        }
    }

    fn padded(self) -> Slot {
        self.after(PADDING)
            .at_most((self.width - 2.0 * PADDING).max(0.0))
    }
}

fn side_title_width(widget: &Widget) -> f32 {
    match widget {
        Widget::Input(Input {
            title,
            is_title_on_top: false,
            ..
        })
        | Widget::Marks { title, .. }
            if !title.is_empty() =>
        {
            TEXT.width(title).min(MAX_TITLE) + PADDING + 4.0
        }
        _ => 0.0,
    }
}

fn button_width(title: &str) -> f32 {
    TEXT.width(title).min(MAX_TITLE) + 2.0 * PADDING
}

fn mark_width(label: &str) -> f32 {
    MARK + GAP + TEXT.width(label)
}

fn column_width(Column { title, cells }: &Column) -> f32 {
    (cells
        .iter()
        .chain([title])
        .map(|text| TEXT.width(text))
        .fold(0.0, f32::max)
        + 2.0 * PADDING)
        .clamp(COLUMN_WIDTHS.0, COLUMN_WIDTHS.1)
}

fn in_a_row(widths: impl Iterator<Item = f32>) -> f32 {
    (widths.map(|width| width + 2.0 * GAP).sum::<f32>() - 2.0 * GAP).max(0.0)
}

fn natural_width(widget: &Widget) -> f32 {
    match widget {
        Widget::Group {
            title,
            flow,
            is_framed,
            children,
        } => {
            let titles = children.iter().map(side_title_width).fold(0.0, f32::max);
            let aligned = |child: &Widget| {
                natural_width(child)
                    + if side_title_width(child) > 0.0 {
                        titles - side_title_width(child)
                    } else {
                        0.0
                    }
            };
            let content = if *flow == Flow::Vertical {
                children.iter().map(aligned).fold(0.0, f32::max)
            } else {
                in_a_row(children.iter().map(natural_width))
            };
            content.max(HEADING.width(title).min(MAX_LABEL))
                + if *is_framed { 2.0 * PADDING } else { 0.0 }
        }
        Widget::Pages(pages) => {
            pages
                .iter()
                .map(|(_, page)| natural_width(page))
                .fold(0.0, f32::max)
                + 2.0 * PADDING
        }
        // A bar wraps, so it asks only for part of its length.
        Widget::Bar { buttons, .. } => (buttons
            .iter()
            .map(|title| button_width(title) + GAP)
            .sum::<f32>()
            + 40.0)
            .min(WIDTHS.0),
        Widget::Table { columns } => columns.iter().map(column_width).sum::<f32>().max(MIN_INPUT),
        Widget::Input(input) => {
            side_title_width(widget)
                + input
                    .letters
                    .map_or(MIN_INPUT, |letters| letters as f32 * 8.0)
        }
        Widget::Marks { labels, .. } => {
            side_title_width(widget)
                + in_a_row(labels.iter().map(|label| mark_width(label))).min(1.5 * MAX_LABEL)
        }
        Widget::Label { text, .. } => TEXT.width(text).min(MAX_LABEL),
        Widget::Button(title) => button_width(title),
        Widget::Icon => ROW,
    }
}

fn stretches(widget: &Widget) -> bool {
    match widget {
        Widget::Group { children, .. } => children.iter().any(stretches),
        Widget::Input(input) => input.letters.is_none(),
        Widget::Pages(_) | Widget::Table { .. } | Widget::Bar { .. } => true,
        _ => false,
    }
}

/// Draws `widget` and returns its height. `titles` is the width that its siblings' side titles
/// share.
fn place(canvas: &mut Canvas, widget: &Widget, slot: Slot, titles: f32) -> f32 {
    let titles = if side_title_width(widget) > 0.0 {
        titles.max(side_title_width(widget)).min(slot.width * 0.55)
    } else {
        0.0
    };
    match widget {
        Widget::Group {
            title,
            flow,
            is_framed: true,
            children,
        } => {
            canvas.text(slot.padded().below(2.0).area(ROW), title, HEADING);
            let height = ROW
                + 2.0
                + place_all(canvas, children, *flow, slot.padded().below(ROW + 2.0))
                + PADDING;
            canvas.frame(slot.area(height), 4.0, None, Some(RULE));
            height
        }
        Widget::Group { flow, children, .. } => place_all(canvas, children, *flow, slot),
        Widget::Pages(pages) => place_pages(canvas, pages, slot),
        Widget::Bar { buttons, has_more } => {
            let titles = buttons
                .iter()
                .map(String::as_str)
                .chain(has_more.then_some("⋯"));
            flow_rows(
                slot,
                titles.map(|title| (button_width(title), title)),
                GAP,
                |slot, title| button(canvas, slot, title),
            )
        }
        Widget::Table { columns } => place_table(canvas, columns, slot),
        Widget::Input(input) => place_input(canvas, input, slot, titles),
        Widget::Marks {
            title,
            labels,
            is_round,
            marked,
        } => {
            canvas.text(
                slot.at_most(titles - GAP).area(ROW),
                &format!("{title}:"),
                TEXT,
            );
            let height = flow_rows(
                slot.after(titles),
                labels
                    .iter()
                    .enumerate()
                    .map(|(at, label)| (mark_width(label), (at, label))),
                2.0 * GAP,
                |slot, (at, label)| {
                    let mark = Area {
                        x: slot.x,
                        y: slot.y + (ROW - MARK) / 2.0,
                        width: MARK,
                        height: MARK,
                    };
                    canvas.frame(
                        mark,
                        if *is_round { MARK / 2.0 } else { 2.0 },
                        Some(if *marked == Some(at) {
                            LINK.color
                        } else {
                            WHITE
                        }),
                        Some(BORDER),
                    );
                    canvas.text(slot.after(MARK + GAP).area(ROW), label, TEXT);
                },
            );
            height.max(ROW)
        }
        Widget::Label { text, is_link } => {
            let lines = TEXT.wrap(text, slot.width, 6);
            for (row, line) in lines.iter().enumerate() {
                canvas.text(
                    slot.below(row as f32 * LINE).area(ROW),
                    line,
                    if *is_link { LINK } else { TEXT },
                );
            }
            ROW + lines.len().saturating_sub(1) as f32 * LINE
        }
        Widget::Button(title) => {
            button(canvas, slot.at_most(button_width(title)), title);
            ROW
        }
        Widget::Icon => {
            canvas.frame(
                slot.below(3.0).at_most(ROW - 6.0).area(ROW - 6.0),
                3.0,
                Some(SHADE),
                Some(RULE),
            );
            ROW
        }
    }
}

fn place_all(canvas: &mut Canvas, children: &[Widget], flow: Flow, slot: Slot) -> f32 {
    let widths: Vec<f32> = children.iter().map(natural_width).collect();
    let wanted = widths.iter().sum::<f32>();
    let gaps = children.len().saturating_sub(1) as f32 * 2.0 * GAP;
    let room = slot.width - gaps;
    let squeeze = if flow == Flow::Horizontal { 0.45 } else { 0.75 };
    if flow == Flow::Vertical || room < wanted * squeeze {
        let titles = children.iter().map(side_title_width).fold(0.0, f32::max);
        return (children.iter().fold(0.0, |top, child| {
            top + place(canvas, child, slot.below(top), titles) + GAP
        }) - GAP)
            .max(0.0);
    }
    let spare = (room - wanted).max(0.0)
        / children
            .iter()
            .filter(|child| stretches(child))
            .count()
            .max(1) as f32;
    let mut left = 0.0;
    let mut height = 0.0_f32;
    for (child, natural) in children.iter().zip(widths) {
        let width = natural * (room / wanted).min(1.0) + if stretches(child) { spare } else { 0.0 };
        height = height.max(place(canvas, child, slot.after(left).at_most(width), 0.0));
        left += width + 2.0 * GAP;
    }
    height
}

/// Items of given widths from left to right, on as many rows as it takes.
fn flow_rows<T>(
    slot: Slot,
    items: impl Iterator<Item = (f32, T)>,
    gap: f32,
    mut draw: impl FnMut(Slot, T),
) -> f32 {
    let mut left = 0.0;
    let mut top = 0.0;
    for (width, item) in items {
        if left > 0.0 && left + width > slot.width + 0.5 {
            left = 0.0;
            top = top + ROW + 4.0;
        }
        draw(slot.below(top).after(left).at_most(width), item);
        left += width + gap;
    }
    top + ROW
}

fn button(canvas: &mut Canvas, slot: Slot, title: &str) {
    canvas.frame(slot.area(ROW), 4.0, Some(SHADE), Some(BORDER));
    canvas.text(slot.padded().area(ROW), title, TEXT);
}

/// A form shows one page at a time. The picture shows them all, one below another, each under its
/// own tab.
fn place_pages(canvas: &mut Canvas, pages: &[(String, Widget)], slot: Slot) -> f32 {
    let mut top = 0.0;
    for (at, (title, page)) in pages.iter().enumerate() {
        let title = format!("{title} · {}/{}", at + 1, pages.len());
        let tab = slot
            .below(top)
            .at_most(HEADING.width(&title) + 2.0 * PADDING);
        canvas.frame(tab.area(ROW), 0.0, Some(SHADE), Some(BORDER));
        canvas.text(tab.padded().area(ROW), &title, HEADING);
        let body = slot.below(top + ROW);
        let height = place(canvas, page, body.padded().below(PADDING), 0.0) + 2.0 * PADDING;
        canvas.frame(body.area(height), 0.0, None, Some(BORDER));
        top += ROW + height + GAP;
    }
    top - GAP
}

const HEADER_LINES: usize = 3;

/// The least at which its title is whole: no word is cut, and the lines are few enough.
fn readable_width(column: &Column) -> f32 {
    let mut width = COLUMN_WIDTHS.0;
    let is_whole = |width: f32| {
        let room = width - GAP - 2.0;
        let lines = TEXT.wrap(&column.title, room, HEADER_LINES);
        lines.iter().all(|line| TEXT.width(line) <= room)
    };
    while width < COLUMN_WIDTHS.1 && !is_whole(width) {
        width += 4.0;
    }
    width
}

/// Columns that do not fit side by side go on in another band below.
fn place_table(canvas: &mut Canvas, columns: &[Column], slot: Slot) -> f32 {
    let mut height = 0.0;
    let mut start = 0;
    let mut taken = 0.0;
    for (at, column) in columns.iter().enumerate() {
        if at > start && taken + readable_width(column) > slot.width {
            height += place_band(canvas, &columns[start..at], slot.below(height)) + GAP;
            start = at;
            taken = 0.0;
        }
        taken += readable_width(column);
    }
    height + place_band(canvas, &columns[start..], slot.below(height))
}

fn place_band(canvas: &mut Canvas, columns: &[Column], slot: Slot) -> f32 {
    const LEAST_ROWS: usize = 3;
    // The room that the titles leave is shared by how much more each column would like.
    let wish = |column: &Column| (column_width(column) - readable_width(column)).max(1.0);
    let spare = slot.width - columns.iter().map(readable_width).sum::<f32>();
    let share = spare / columns.iter().map(wish).sum::<f32>().max(1.0);
    let width_of = |column: &Column| readable_width(column) + wish(column) * share;
    let headings: Vec<_> = columns
        .iter()
        .map(|column| TEXT.wrap(&column.title, width_of(column) - GAP - 2.0, HEADER_LINES))
        .collect();
    let header = ROW
        + headings
            .iter()
            .map(Vec::len)
            .max()
            .unwrap_or(1)
            .saturating_sub(1) as f32
            * LINE;
    let rows = columns
        .iter()
        .map(|column| column.cells.len())
        .fold(LEAST_ROWS, usize::max);
    let top = |row: usize| header + row as f32 * (ROW - 4.0);
    canvas.frame(slot.area(header), 0.0, Some(SHADE), None);
    for row in 0..rows {
        canvas.frame(slot.below(top(row)).area(ROW - 4.0), 0.0, None, Some(RULE));
    }
    let mut left = 0.0;
    for (column, lines) in columns.iter().zip(headings) {
        let cell = slot.after(left).at_most(width_of(column));
        canvas.frame(cell.area(top(rows)), 0.0, None, Some(RULE));
        for (row, line) in lines.iter().enumerate() {
            canvas.text(
                cell.after(GAP).below(row as f32 * LINE).area(ROW),
                line,
                TEXT,
            );
        }
        for (row, text) in column.cells.iter().enumerate() {
            canvas.text(cell.after(GAP).below(top(row)).area(ROW - 4.0), text, TEXT);
        }
        left += cell.width;
    }
    canvas.frame(slot.area(top(rows)), 0.0, None, Some(BORDER));
    top(rows)
}

fn place_input(canvas: &mut Canvas, input: &Input, slot: Slot, titles: f32) -> f32 {
    let above = if input.is_title_on_top && !input.title.is_empty() {
        ROW - 4.0
    } else {
        0.0
    };
    if !input.title.is_empty() {
        let title = if above > 0.0 {
            slot.area(above)
        } else {
            slot.at_most(titles - GAP).area(ROW)
        };
        canvas.text(
            title,
            &format!("{}:", input.title.trim_end_matches(':')),
            TEXT,
        );
    }
    let field = slot.below(above).after(titles).at_most(
        input
            .letters
            .map_or(f32::MAX, |letters| letters as f32 * 8.0),
    );
    let height = ROW + (input.lines - 1) as f32 * LINE;
    canvas.frame(
        field.area(height),
        3.0,
        Some(if input.is_read_only { SHADE } else { WHITE }),
        Some(if input.is_required { REQUIRED } else { BORDER }),
    );
    let choice = if input.has_choice { LINE } else { 0.0 };
    let (text, pen) = input
        .value
        .as_ref()
        .map_or((&input.hint, FAINT), |value| (value, TEXT));
    canvas.text(
        field
            .after(GAP)
            .at_most(field.width - 2.0 * GAP - choice)
            .area(ROW),
        text,
        pen,
    );
    if input.has_choice {
        canvas.text(field.after(field.width - choice).area(ROW), "▾", TEXT);
    }
    above + height
}
