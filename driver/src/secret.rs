//! A password, which cannot be printed by accident.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::actions::Typed;

/// A number is taken too, since the error about one would repeat it.
#[derive(Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(from = "Typed")]
#[schemars(inline)]
pub struct Secret(String);

#[derive(Clone, Default, PartialEq)]
pub struct Login {
    pub user: String,
    pub password: Secret,
}

impl From<Typed> for Secret {
    fn from(typed: Typed) -> Secret {
        Secret(typed.0)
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
        if self.0.is_empty() { text.to_owned() } else { text.replace(&self.0, "***").replace(&self.0.to_uppercase(), "***") }
    }

    /// An agent that has seen a masked password tends to send the mask back.
    pub fn check_is_real(&self) -> onecarta_query::Result<()> {
        if self.0.len() < 3 || self.0.bytes().any(|byte| byte != b'*') {
            return Ok(());
        }
        let message = "the password is a row of asterisks, which is a mask; have the user save the real one with `onecarta credentials add`";
        Err(onecarta_query::Failure::new(onecarta_query::Code::InvalidArgument, message))
    }
}
