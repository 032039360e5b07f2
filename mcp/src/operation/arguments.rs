//! Reading arguments as agents really give them.

use serde::{Deserialize, Deserializer};

/// A list of words, or one word without the list around it.
pub fn one_or_many<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    given: D,
) -> Result<Vec<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "expected a text, or a list of texts such as names or Key=Value"
    )]
    enum Words<T> {
        One(T),
        Many(Vec<T>),
    }
    Ok(match Words::deserialize(given)? {
        Words::One(word) => vec![word],
        Words::Many(words) => words,
    })
}
