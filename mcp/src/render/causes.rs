//! Many findings with one cause, as a few examples and a count.

use std::collections::HashMap;

const EXAMPLES: usize = 3;

pub struct Group<'a, T> {
    pub shown: Vec<&'a T>,
    /// Says how many there are, if not all are shown.
    pub summary: Option<String>,
}

/// `cause_of` gives a cause, and its count where many share it. Entries with one cause move up to
/// the first of them.
pub fn grouped<'a, T>(
    entries: impl IntoIterator<Item = &'a T>,
    cause_of: impl Fn(&'a T) -> (&'a str, Option<usize>),
) -> Vec<Group<'a, T>> {
    let mut groups: Vec<Group<'a, T>> = Vec::new();
    let mut positions = HashMap::new();
    for entry in entries {
        let (cause, count) = cause_of(entry);
        let position = *positions.entry(cause).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Group {
                shown: Vec::new(),
                summary: count
                    .map(|count| format!("… {count} in all have this cause; the JSON lists each")),
            });
        }
        if count.is_none() || groups[position].shown.len() < EXAMPLES {
            groups[position].shown.push(entry);
        }
    }
    groups
}
