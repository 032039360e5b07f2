//! Replacements of ranges of one text.

use std::ops::Range;

#[derive(Default)]
pub struct Splices(Vec<(Range<usize>, String)>);

impl Splices {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    /// Insertions at one offset keep their order.
    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// A splice that starts inside an earlier one is dropped, since that text is gone. So is one
    /// that repeats another.
    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(range, _)| {
            (range.start, !range.is_empty(), std::cmp::Reverse(range.end))
        });
        self.0.dedup();
        let mut changed = String::with_capacity(text.len());
        let mut copied = 0;
        for (range, new) in self.0 {
            if range.start >= copied {
                changed.push_str(&text[copied..range.start]);
                changed.push_str(&new);
                copied = range.end;
            }
        }
        changed.push_str(&text[copied..]);
        changed
    }
}
