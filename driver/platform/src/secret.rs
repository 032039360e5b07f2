//! A password, which cannot be printed by accident.

use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::Deserialize;

/// A number is taken too, since the error about one would repeat it.
#[derive(Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(from = "Written")]
#[schemars(inline, with = "String")]
pub struct Secret(String);

#[derive(Clone, Default, PartialEq)]
pub struct Login {
    pub user: String,
    pub password: Secret,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a text, as a user would type it")]
enum Written {
    Text(String),
    Flag(bool),
    Number(serde_json::Number),
}

impl From<Written> for Secret {
    fn from(written: Written) -> Secret {
        Secret(match written {
            Written::Text(text) => text,
            Written::Flag(flag) => flag.to_string(),
            Written::Number(number) => number.to_string(),
        })
    }
}

impl Secret {
    pub fn new(text: impl Into<String>) -> Secret {
        Secret(text.into())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// `text` without this secret, in any letter case that the platform is known to give it.
    pub fn scrub(&self, text: &str) -> String {
        mask(text, &self.spellings())
    }

    pub(crate) fn spellings(&self) -> [String; 2] {
        [self.0.clone(), self.0.to_uppercase()]
    }

    /// An agent that has seen a masked password tends to send the mask back.
    pub fn check_is_real(&self) -> Result<()> {
        if self.0.len() < 3 || self.0.bytes().any(|byte| byte != b'*') {
            return Ok(());
        }
        let message = "the password is a row of asterisks, which is a mask; have the user save \
                       the real one with `onecarta credentials add`";
        Err(Failure::new(Code::InvalidArgument, message))
    }
}

/// Replaces each stretch of `text` that any of `secrets` covers with `***`. All are looked for in
/// the text as given, since masking one first could hide another that overlaps it.
pub fn mask(text: &str, secrets: &[impl AsRef<str>]) -> String {
    let mut is_hidden = vec![false; text.len()];
    for secret in secrets {
        for (start, found) in text.match_indices(secret.as_ref()) {
            is_hidden[start..start + found.len()].fill(true);
        }
    }
    let mut masked = String::new();
    for (at, letter) in text.char_indices() {
        if !is_hidden[at] {
            masked.push(letter);
        } else if at == 0 || !is_hidden[at - 1] {
            masked.push_str("***");
        }
    }
    masked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_secrets_are_all_masked_and_an_empty_one_masks_nothing() {
        assert_eq!(
            mask("я: ключик, ключ.", &["ключ", "ючик", ""]),
            "я: ***, ***."
        );
    }
}
