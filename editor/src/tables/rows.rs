//! The lines of a table's file, as words.

use rustc_hash::FxHashMap;

/// Without comments, with continued lines joined, and with each `$NAME` spelled out.
pub fn rows(table: &'static str) -> Vec<Vec<&'static str>> {
    let mut joined: Vec<Vec<&str>> = Vec::new();
    for line in table
        .lines()
        .filter(|line| !line.starts_with('#') && !line.is_empty())
    {
        match joined.last_mut() {
            Some(row) if line.starts_with(' ') => row.extend(line.split_ascii_whitespace()),
            _ => joined.push(line.split_ascii_whitespace().collect()),
        }
    }
    let mut abbreviations: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    let mut rows = Vec::new();
    for row in joined {
        let mut words = vec![row[0]];
        for word in &row[1..] {
            match abbreviations.get(word) {
                Some(meant) => words.extend(meant),
                None => words.push(word),
            }
        }
        if row[0].starts_with('$') {
            abbreviations.insert(row[0], words.split_off(1));
        } else {
            rows.push(words);
        }
    }
    rows
}
