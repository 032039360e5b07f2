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
        if self.0.is_empty() {
            text.to_owned()
        } else {
            text.replace(&self.0, "***")
                .replace(&self.0.to_uppercase(), "***")
        }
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
