//! Why a hit matched.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::matching::Way;
use super::words::Query;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Name,
    Title,
    /// A comment, a tooltip, help, or a title on a form.
    Text,
    Kind,
    /// The name or title of the hit's object.
    Object,
    /// Another member of the hit's object.
    Member,
    Glossary,
    /// A subsystem that has the hit.
    Section,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Reason {
    /// As they were typed.
    pub words: Vec<String>,
    #[serde(rename = "in")]
    pub place: Place,
    /// Left out for the word itself.
    #[serde(rename = "as", skip_serializing_if = "Option::is_none")]
    pub way: Option<Way>,
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = self
            .way
            .map(|way| format!(" by {way:?}"))
            .unwrap_or_default();
        write!(
            out,
            "{}: {}",
            format!("{:?}{way}", self.place).to_lowercase(),
            self.words.join(" ")
        )
    }
}

/// `findings` has one item for each word of the query.
pub fn reasons(
    query: &Query,
    findings: impl IntoIterator<Item = Option<(Place, Way)>>,
) -> Vec<Reason> {
    let mut reasons: Vec<Reason> = Vec::new();
    for (word, (place, way)) in query
        .words
        .iter()
        .zip(findings)
        .filter_map(|(word, finding)| Some((word, finding?)))
    {
        let way = if way == Way::Word { None } else { Some(way) };
        match reasons
            .iter_mut()
            .find(|known| (known.place, known.way) == (place, way))
        {
            Some(known) => known.words.push(word.typed.clone()),
            None => reasons.push(Reason {
                words: vec![word.typed.clone()],
                place,
                way,
            }),
        }
    }
    reasons
}
