//! A word that must be one of a few.

use crate::error::{Code, Failure, Result};

/// The position among `names` of the one that `word` means. Letter case, dashes and a plural `s` do
/// not matter. `what` says what the names are, as in "a section".
pub fn choose(word: &str, names: &[&str], what: &str) -> Result<usize> {
    let plain = |word: &str| {
        let letters = word.trim().to_lowercase().replace(['-', '_', ' '], "");
        letters.trim_end_matches('s').to_owned()
    };
    let wanted = plain(word);
    names
        .iter()
        .position(|name| plain(name) == wanted)
        .ok_or_else(|| {
            let known = names.iter().map(|&name| name.to_owned()).collect();
            Failure::new(Code::InvalidArgument, format!("\"{word}\" is not {what}"))
                .suggesting(known)
        })
}
