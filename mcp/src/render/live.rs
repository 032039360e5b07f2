//! The live extension's installation and answers as text.

use onecarta_driver::live::{BaseInfo, Cell, Events, Exported, Installation, Live, Rows};

use super::page::{Page, Render};

impl Render for Installation {
    fn render(&self, page: &mut Page) {
        let Exported {
            snapshot,
            extension,
            language,
            compatibility_mode,
            ..
        } = &self.exported;
        page.line(format!(
            "Wrote the extension {extension} for the snapshot {snapshot}: {language}, \
             {compatibility_mode}."
        ));
        page.lines(&self.instructions);
    }
}

impl<T: Render> Render for Live<T> {
    fn render(&self, page: &mut Page) {
        self.result.render(page);
        page.remarks("Warning", &self.differences);
    }
}

fn cell_text(cell: &Cell) -> String {
    match cell {
        Cell::Null => "NULL".to_owned(),
        Cell::Flag(flag) => flag.to_string(),
        Cell::Number(number) => number.to_string(),
        Cell::Text(text) => text.clone(),
        Cell::Rows(nested) => {
            let rows: Vec<_> = nested.rows.iter().map(|row| row_text(row)).collect();
            format!(
                "[{}{}]",
                rows.join("; "),
                if nested.truncated { "; and more" } else { "" }
            )
        }
        Cell::Typed(cell) if cell.empty => format!("(empty {})", cell.type_name),
        Cell::Typed(cell) => {
            let shown = cell
                .presentation
                .as_ref()
                .or(cell.value.as_ref())
                .unwrap_or(&cell.type_name);
            let whole = cell.length.map(|length| format!("{length} letters in all"));
            match cell.link.clone().or(whole) {
                Some(more) => format!("{shown} <{more}>"),
                None => shown.clone(),
            }
        }
    }
}

fn row_text(row: &[Cell]) -> String {
    row.iter().map(cell_text).collect::<Vec<_>>().join(" | ")
}

impl Render for Rows {
    fn render(&self, page: &mut Page) {
        page.line(self.columns.join(" | "));
        for row in &self.rows {
            page.line(row_text(row));
        }
        let more = if self.truncated {
            ", and there are more; filter, aggregate or raise the limit"
        } else {
            ""
        };
        page.line(format!("Rows: {}{more}.", self.rows.len()));
    }
}

impl Render for Events {
    fn render(&self, page: &mut Page) {
        for event in &self.events {
            let data = event
                .data
                .as_ref()
                .map_or(event.data_presentation.clone(), cell_text);
            let parts = [
                &event.time,
                &event.level,
                &event.event,
                &event.user,
                &event.metadata,
                &data,
                &event.comment,
            ];
            page.line(
                parts
                    .into_iter()
                    .filter(|part| !part.is_empty())
                    .cloned()
                    .collect::<Vec<_>>()
                    .join(" | "),
            );
        }
        let more = if self.truncated {
            ", and there are earlier ones; filter, or give an earlier end"
        } else {
            ""
        };
        page.line(format!(
            "Events since {}: {}{more}.",
            self.start,
            self.events.len()
        ));
    }
}

impl Render for BaseInfo {
    fn render(&self, page: &mut Page) {
        let own = &self.configuration;
        let time = self.time.as_deref().unwrap_or_default();
        page.line(format!(
            "{} {} on {}; its time is {time}",
            own.name, own.version, self.platform
        ));
        page.section(
            "Extensions",
            self.extensions
                .iter()
                .flatten()
                .map(|one| [one.name.clone(), one.version.clone()]),
        );
    }
}
