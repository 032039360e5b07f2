//! A query's text as the module's strings spell it, with the way back to their places.

use onecarta_syntax::tree::Text;

use crate::model::name::{is_either, same};
use crate::resolve::query::PLACEHOLDER;

#[derive(Default)]
pub struct Spelled {
    pub text: String,
    /// Where each copied run starts in `text`, and in the module.
    runs: Vec<Run>,
}

struct Run {
    in_query: usize,
    in_module: u32,
}

impl Spelled {
    pub fn push_string(&mut self, string: &Text<'_>) {
        for (position, piece) in string.pieces().enumerate() {
            if position > 0 {
                self.text.push('\n');
            }
            let mut rest = piece.text;
            let mut at = piece.at;
            while let Some(quote) = memchr::memchr(b'"', rest.as_bytes()) {
                self.push_run(&rest[..=quote], at);
                rest = rest.get(quote + 2..).unwrap_or_default();
                at += quote as u32 + 2;
            }
            self.push_run(rest, at);
        }
    }

    fn push_run(&mut self, run: &str, in_module: u32) {
        self.runs.push(Run {
            in_query: self.text.len(),
            in_module,
        });
        self.text.push_str(run);
    }

    pub fn push_placeholder(&mut self) {
        self.text.push_str(PLACEHOLDER);
    }

    pub fn module_offset(&self, in_query: usize) -> u32 {
        let started = self.runs.partition_point(|run| run.in_query <= in_query);
        let run = self.runs[..started].last();
        run.map_or(0, |run| run.in_module + (in_query - run.in_query) as u32)
    }
}

/// Whether the string holds the start of a query, perhaps after what joins it to an earlier one.
pub fn starts_query(string: &Text<'_>) -> bool {
    for piece in string.pieces() {
        let code = piece.text.trim_start_matches([' ', '\t', ';']);
        if code.is_empty() || code.starts_with("//") {
            continue;
        }
        for word in code.split_ascii_whitespace() {
            if is_either(word, "ВЫБРАТЬ", "SELECT") || is_either(word, "УНИЧТОЖИТЬ", "DROP")
            {
                return true;
            }
            let joins = ["ОБЪЕДИНИТЬ", "UNION", "ВСЕ", "ALL"];
            if !joins.iter().any(|known| same(known, word)) {
                return false;
            }
        }
    }
    false
}
