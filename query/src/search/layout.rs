//! Text that was typed in the wrong keyboard layout, or with Latin letters for the Cyrillic ones
//! that they look like.

use std::io;

use onecarta_indexer::model::name::words;

/// The same keys of QWERTY and ЙЦУКЕН, plain and with Shift.
const LATIN: &str = "`qwertyuiop[]asdfghjkl;'zxcvbnm,./~QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>?";
const CYRILLIC: &str = "ёйцукенгшщзхъфывапролджэячсмитьбю.ЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ,";

const LOOKALIKES: [&str; 2] = ["ABCEHKMOPTXYaceopxy", "АВСЕНКМОРТХУасеорху"];

/// Further ones are left as they are: the query is cut before them anyway.
const MOST_TOKENS: usize = 24;

/// A token that is known this well stays, and one that is known better by this much in the other
/// layout is switched.
const SURE: f32 = 0.8;
const LEAST_GAIN: f32 = 0.25;

fn replaced(token: &str, [from, to]: [&str; 2]) -> String {
    let replace = |typed: char| {
        from.chars()
            .zip(to.chars())
            .find(|(key, _)| *key == typed)
            .map_or(typed, |(_, meant)| meant)
    };
    token.chars().map(replace).collect()
}

/// What else a token may be.
fn readings(token: &str) -> Vec<String> {
    let has = |text: &str, alphabet: &str| {
        text.chars()
            .any(|letter| letter.is_alphabetic() && alphabet.contains(letter))
    };
    let switched = match (has(token, LATIN), has(token, CYRILLIC)) {
        (true, false) => Some(replaced(token, [LATIN, CYRILLIC])),
        (false, true) => Some(replaced(token, [CYRILLIC, LATIN])),
        _ => None,
    };
    let mut readings = Vec::from_iter(switched);
    let alike = replaced(token, LOOKALIKES);
    if alike != token && !has(&alike, LATIN) {
        readings.push(alike);
    }
    readings
}

/// The text as it was meant, if that differs. `familiarity` tells how well the index knows a word,
/// from 0 to 1.
pub fn as_meant(
    text: &str,
    familiarity: impl Fn(&str) -> io::Result<f32>,
) -> io::Result<Option<String>> {
    let share = |token: &str| -> io::Result<f32> {
        let known = words(token)
            .take(MOST_TOKENS)
            .map(|word| Ok(familiarity(word)? * word.chars().count() as f32));
        // Signs count as unknown letters, which in the other layout they may be.
        let keys = token
            .chars()
            .filter(|&key| key.is_alphanumeric() || LATIN.contains(key))
            .count();
        Ok(known.sum::<io::Result<f32>>()? / keys.max(1) as f32)
    };
    // The best other reading, and how much better it is known.
    let other = |token: &str| -> io::Result<Option<(String, f32)>> {
        let typed = share(token)?;
        let gains = readings(token)
            .into_iter()
            .map(|other| share(&other).map(|known| (other, known - typed)));
        Ok(gains
            .collect::<io::Result<Vec<_>>>()?
            .into_iter()
            .rev()
            .max_by(|left, right| left.1.total_cmp(&right.1)))
    };
    let tokens: Vec<&str> = text.split_whitespace().take(MOST_TOKENS).collect();
    let mut wrong = Vec::new();
    for &token in &tokens {
        let is_telling = token.chars().count() > 2
            || token.chars().count() == 2 && token.chars().all(char::is_uppercase);
        if is_telling
            && share(token)? < SURE
            && other(token)?.is_some_and(|(_, gain)| gain > LEAST_GAIN)
        {
            wrong.push(token);
        }
    }
    if wrong.is_empty() {
        return Ok(None);
    }
    // A short or unknown word says nothing by itself, and goes with its neighbours.
    let mut meant = Vec::new();
    for token in tokens {
        let has_wrong_kin = wrong.iter().any(|kin| kin.is_ascii() == token.is_ascii());
        meant.push(
            other(token)?
                .filter(|(_, gain)| has_wrong_kin && *gain >= 0.0)
                .map_or_else(|| token.to_owned(), |(other, _)| other),
        );
    }
    Ok(Some(meant.join(" ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meant(text: &str) -> Option<String> {
        let known = ["счет", "на", "оплату", "объем", "xml", "yf", "ккм"];
        as_meant(text, |word| {
            Ok(f32::from(u8::from(
                known.contains(&word.to_lowercase().as_str()),
            )))
        })
        .unwrap()
    }

    #[test]
    fn only_what_the_index_knows_better_is_switched() {
        assert_eq!(meant("cxtn yf jgkfne").as_deref(), Some("счет на оплату"));
        assert_eq!(meant("J,]tv xml").as_deref(), Some("Объем xml"));
        assert_eq!(meant("счет ЧЬД").as_deref(), Some("счет XML"));
        assert_eq!(meant("KKM cчeт").as_deref(), Some("ККМ счет"));
        assert_eq!(meant("счет giraffe"), None);
    }
}
