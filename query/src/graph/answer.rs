//! The result of `graph`.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Graph {
    pub name: String,
    /// The other end, if a path was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// How many links there are, on all pages.
    pub total: usize,
    /// Those that lead away from it, and then those that lead to it. A path's are in its order.
    pub links: Vec<Link>,
    /// A query that joins the ends of the path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<String>,
    /// The objects that other paths of the same length go through, best first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub also_through: Vec<String>,
    /// The picture as Mermaid's text, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mermaid: Option<String>,
    /// What is left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// `from` is the object that declares the link.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Link {
    pub from: String,
    pub to: String,
    pub how: LinkKind,
    /// The fields of `from` that have the type, as `Склад` or `Товары.Склад`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<String>,
    /// How many links away from the start its far end is. Negative where it leads toward the start.
    pub depth: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LinkKind {
    /// `from` is subordinate to `to`.
    Owner,
    /// The document `from` posts to the register `to`.
    RegisterRecords,
    /// `from` can be entered on the basis of `to`.
    BasedOn,
    /// A field of `from` refers to `to`.
    Type,
}

impl LinkKind {
    pub const ALL: [LinkKind; 4] = [
        LinkKind::Owner,
        LinkKind::RegisterRecords,
        LinkKind::BasedOn,
        LinkKind::Type,
    ];

    /// As `usages` calls it.
    pub fn name(self) -> &'static str {
        ["owner", "register_records", "based_on", "type"][self as usize]
    }
}

impl Link {
    /// Equal for the links that are listed together.
    pub fn heading(&self) -> String {
        let side = if self.depth > 0 {
            "outgoing"
        } else {
            "incoming"
        };
        match self.depth.abs() {
            1 => format!("{side} {}", self.how.name()),
            depth => format!("{side} {} at depth {depth}", self.how.name()),
        }
    }

    /// The end that is nearer to the start, and the other.
    pub fn near_and_far(&self) -> (&str, &str) {
        if self.depth > 0 {
            (&self.from, &self.to)
        } else {
            (&self.to, &self.from)
        }
    }

    /// What a picture writes on it.
    pub fn label(&self) -> String {
        match &self.via[..] {
            [] => self.how.name().replace('_', " "),
            [only] => only.clone(),
            [first, others @ ..] => format!("{first} +{}", others.len()),
        }
    }
}
