//! Objects and forms as resources, each whole, as its command's JSON.

use onecarta_indexer::model::Kind;
use onecarta_indexer::store::Snapshot;
use onecarta_query::form::{FormOptions, form};
use onecarta_query::show::show;
use onecarta_query::{Code, Failure, Result};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const OBJECT: &str = "onecarta://object/";
const FORM: &str = "onecarta://form/";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'_');
const LISTED_AT_ONCE: usize = 500;

pub struct Template {
    pub uri_start: &'static str,
    pub name: &'static str,
    pub description: &'static str,
}

pub const TEMPLATES: [Template; 2] = [
    Template {
        uri_start: OBJECT,
        name: "object",
        description: "An object or a member, as metadata_show gives it",
    },
    Template {
        uri_start: FORM,
        name: "form",
        description: "A form, as metadata_form gives it",
    },
];

#[derive(Default)]
pub struct Page {
    pub listed: Vec<Listed>,
    /// Where the next page starts.
    pub next: Option<usize>,
}

pub struct Listed {
    pub uri: String,
    pub name: String,
}

/// Only what holds data or opens is listed.
pub fn list(snapshot: &Snapshot, first: usize) -> Result<Page> {
    let listed = snapshot.listings()?.into_iter().filter_map(|listing| {
        let kind = Kind::from_tag(&listing.kind_tag).filter(|kind| {
            (Kind::Catalog..=Kind::ExternalReport).contains(kind) || kind.is_form()
        })?;
        let name = format!("{}.{}", kind.word(snapshot.info().script), listing.name);
        Some(Listed {
            uri: format!(
                "{}{}",
                if kind.is_form() { FORM } else { OBJECT },
                utf8_percent_encode(&name, ESCAPED)
            ),
            name,
        })
    });
    let mut page: Vec<_> = listed.skip(first).take(LISTED_AT_ONCE + 1).collect();
    let next = (page.len() > LISTED_AT_ONCE).then_some(first + LISTED_AT_ONCE);
    page.truncate(LISTED_AT_ONCE);
    Ok(Page { listed: page, next })
}

pub fn read(snapshot: &Snapshot, uri: &str) -> Result<String> {
    let name = |start: &str| Some(percent_decode_str(uri.strip_prefix(start)?).decode_utf8_lossy());
    let json = match (name(OBJECT), name(FORM)) {
        (Some(name), _) => serde_json::to_string(&show(snapshot, &name)?),
        (_, Some(name)) => serde_json::to_string(&form(snapshot, &name, FormOptions::default())?),
        _ => {
            return Err(Failure::new(
                Code::NotFound,
                format!("{uri} is not a resource; a URI starts with {OBJECT} or {FORM}"),
            ));
        }
    };
    json.map_err(|error| Failure::new(Code::Internal, error.to_string()))
}
