//! Text in several languages.

use serde::{Deserialize, Serialize};

/// `(language code, text)` pairs, sorted by code, none of them empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text(Vec<(String, String)>);

impl Text {
    /// Text that reads the same in every language.
    pub fn plain(text: impl Into<String>) -> Text {
        let mut plain = Text::default();
        plain.set("", text.into());
        plain
    }

    pub fn set(&mut self, language: &str, text: String) {
        if text.is_empty() {
            return;
        }
        match self
            .0
            .binary_search_by(|(known, _)| known.as_str().cmp(language))
        {
            Ok(at) => self.0[at].1 = text,
            Err(at) => {
                self.0.reserve_exact(1);
                self.0.insert(at, (language.to_owned(), text));
            }
        }
    }

    pub fn overlay(&mut self, other: Text) {
        if self.is_empty() {
            *self = other;
            return;
        }
        for (language, text) in other.0 {
            self.set(&language, text);
        }
    }

    /// The text in `language`, else in any.
    pub fn get(&self, language: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(known, _)| known == language)
            .or(self.0.first())
            .map(|(_, text)| text.as_str())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(language, text)| (language.as_str(), text.as_str()))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(_, text)| text)
    }
}
