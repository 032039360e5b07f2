//! Text that was typed in the wrong keyboard layout.

use std::io;

use onecarta_indexer::model::name::words;

/// The same keys of QWERTY and ЙЦУКЕН, plain and with Shift.
const LATIN: &str = "`qwertyuiop[]asdfghjkl;'zxcvbnm,./~QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>?";
const CYRILLIC: &str = "ёйцукенгшщзхъфывапролджэячсмитьбю.ЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ,";

/// Further ones are left as they are: the query is cut before them anyway.
const MOST_TOKENS: usize = 24;

/// A token that is known this well stays, and one that is known better by this much in the other layout is switched.
const SURE: f32 = 0.8;
const LEAST_GAIN: f32 = 0.25;

/// `None` unless all of its letters are of one alphabet.
fn switched(token: &str) -> Option<String> {
    let has = |alphabet: &str| token.chars().any(|letter| letter.is_alphabetic() && alphabet.contains(letter));
    let (from, to) = match (has(LATIN), has(CYRILLIC)) {
        (true, false) => (LATIN, CYRILLIC),
        (false, true) => (CYRILLIC, LATIN),
        _ => return None,
    };
    let switch = |typed: char| from.chars().zip(to.chars()).find(|(key, _)| *key == typed).map_or(typed, |(_, meant)| meant);
    Some(token.chars().map(switch).collect())
}

/// The text as it was meant, if that differs. `familiarity` tells how well the index knows a word, from 0 to 1.
pub fn as_meant(text: &str, familiarity: impl Fn(&str) -> io::Result<f32>) -> io::Result<Option<String>> {
    let share = |token: &str| -> io::Result<f32> {
        let known = words(token).take(MOST_TOKENS).map(|word| Ok(familiarity(word)? * word.chars().count() as f32));
        // Signs count as unknown letters, which in the other layout they may be.
        let keys = token.chars().filter(|&key| key.is_alphanumeric() || LATIN.contains(key)).count();
        Ok(known.sum::<io::Result<f32>>()? / keys.max(1) as f32)
    };
    let tokens = text.split_whitespace().take(MOST_TOKENS);
    let readings: Vec<_> = tokens.map(|token| (token, switched(token).unwrap_or_else(|| token.to_owned()))).collect();
    let mut gains = Vec::new();
    for (token, other) in &readings {
        let typed = share(token)?;
        gains.push((typed < SURE).then(|| share(other)).transpose()?.map(|other| other - typed));
    }
    let is_wrong = |at: usize| gains[at].is_some_and(|gain| gain > LEAST_GAIN) && readings[at].0.chars().count() > 2;
    if !(0..readings.len()).any(is_wrong) {
        return Ok(None);
    }
    // A short or unknown word says nothing by itself, and goes with its neighbours.
    let mut meant = Vec::new();
    for (at, (token, other)) in readings.iter().enumerate() {
        let has_wrong_kin = (0..readings.len()).any(|kin| is_wrong(kin) && readings[kin].0.is_ascii() == token.is_ascii());
        let follows = has_wrong_kin && share(other)? >= share(token)?;
        meant.push(if is_wrong(at) || follows { other.as_str() } else { token });
    }
    Ok(Some(meant.join(" ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meant(text: &str) -> Option<String> {
        let known = ["счет", "на", "оплату", "объем", "xml", "yf"];
        as_meant(text, |word| Ok(f32::from(u8::from(known.contains(&word.to_lowercase().as_str()))))).unwrap()
    }

    #[test]
    fn only_what_the_index_knows_better_is_switched() {
        assert_eq!(meant("cxtn yf jgkfne").as_deref(), Some("счет на оплату"));
        assert_eq!(meant("J,]tv xml").as_deref(), Some("Объем xml"));
        assert_eq!(meant("счет ЧЬД").as_deref(), Some("счет XML"));
        assert_eq!(meant("счет giraffe"), None);
    }
}
