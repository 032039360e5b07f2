//! A failure as text.

use onecarta_query::{Code, Failure};

use super::page::{Page, Render};

impl Render for Failure {
    fn render(&self, page: &mut Page) {
        page.line(format!("error: {}", self.message));
        if !self.suggestions.is_empty() {
            page.line(if self.code == Code::Ambiguous {
                "Candidates:"
            } else {
                "Did you mean:"
            });
            page.rows(
                self.suggestions
                    .iter()
                    .map(|suggestion| [suggestion.clone()]),
            );
        }
    }
}
