//! Stopped code as text.

use onecarta_debugger::{Reason, Stop, Variable, Variables};

use super::page::{Page, Render};

/// A deeper stack is left to `debug_stack`.
const MOST_FRAMES: usize = 20;

fn row(variable: &Variable) -> [String; 4] {
    let value = variable
        .error
        .as_ref()
        .map_or(variable.value.clone(), |error| format!("<{error}>"));
    let size = variable
        .size
        .map(|size| format!(", {size} items"))
        .unwrap_or_default();
    let reference = variable
        .reference
        .map(|reference| format!("(reference {reference}{size})"));
    [
        variable.name.clone(),
        variable.type_name.clone(),
        value,
        reference.unwrap_or_default(),
    ]
}

impl Render for Stop {
    fn render(&self, page: &mut Page) {
        let reason = match (self.reason, self.breakpoint) {
            (Reason::Breakpoint, Some(id)) => format!("breakpoint {id}"),
            (Reason::Step, _) => "a step".to_owned(),
            (Reason::Error, _) => "an error".to_owned(),
            _ => "a pause".to_owned(),
        };
        page.line(format!(
            "Thread {} ({}) {}; the reason is {reason}.",
            self.thread.id,
            self.thread.name,
            self.headline()
        ));
        let here = self.frames.first().map(|frame| frame.line);
        for line in &self.source {
            page.code_line(&format!(
                "{} {:>5} {}",
                if Some(line.line) == here { '>' } else { ' ' },
                line.line,
                line.text
            ));
        }
        page.section("Locals", self.locals.iter().map(row));
        let callers = self.frames.iter().enumerate().take(MOST_FRAMES).skip(1);
        page.section(
            "Called from",
            callers.map(|(level, frame)| [level.to_string(), frame.to_string()]),
        );
        page.remarks("Note", &self.notes);
    }
}

impl Render for Variables {
    fn render(&self, page: &mut Page) {
        page.line(format!("{} of {}", self.variables.len(), self.total));
        page.rows(self.variables.iter().map(row));
        page.remarks("Note", self.note);
    }
}
