//! Lists of the platform's words, from `words.txt`.

use std::sync::LazyLock;

use super::rows::rows;

/// Empty if there is no such list.
pub fn words(list: &str) -> &'static [&'static str] {
    static ALL: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| rows(include_str!("words.txt")));
    ALL.iter()
        .find(|row| row[0] == list)
        .map_or(&[], |row| &row[1..])
}

/// As the list spells it.
pub fn word_among(list: &str, typed: &str) -> Option<&'static str> {
    words(list)
        .iter()
        .copied()
        .find(|word| word.eq_ignore_ascii_case(typed))
}
