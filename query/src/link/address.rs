//! The syntax of navigation links.

use onecarta_indexer::non_empty;
use percent_encoding::percent_decode_str;
use uuid::Uuid;

const START: &str = "e1cib/";

/// A link taken apart, with percent-encoding undone.
#[derive(Debug, PartialEq, Eq)]
pub struct Address {
    /// The infobase's address, in an external link.
    pub base: Option<String>,
    /// `list`, `data`, `app`, `command` and so on, in lower case.
    pub scheme: String,
    /// What follows the scheme, up to any `?`.
    pub path: String,
    pub parameters: Vec<(String, String)>,
}

/// Whether `text` is meant as a link and not as a name, which never holds a slash.
pub fn is_link(text: &str) -> bool {
    text.contains('/') || text.to_ascii_lowercase().contains("%2f")
}

pub fn parse(text: &str) -> Option<Address> {
    let decode = |part: &str| {
        percent_decode_str(part)
            .decode_utf8()
            .ok()
            .map(|part| part.into_owned())
    };
    let find_start = |text: &str| text.to_ascii_lowercase().find(START);
    // A link that was encoded whole, to be passed on as a parameter, has no slashes left.
    let text = if find_start(text).is_some() {
        text.trim().to_owned()
    } else {
        decode(text.trim())?
    };
    let (base, link) = text.split_at(find_start(&text)?);
    if !base.is_empty() && !base.ends_with(['#', '/']) {
        return None;
    }
    let (route, parameters) = link[START.len()..]
        .split_once('?')
        .unwrap_or((&link[START.len()..], ""));
    let (scheme, path) = route.split_once('/').unwrap_or((route, ""));
    let parameter = |pair: &str| {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        Some((decode(key)?, decode(value)?))
    };
    Some(Address {
        base: non_empty(base.trim_end_matches('#').trim_end_matches('/').to_owned()),
        scheme: scheme.to_ascii_lowercase(),
        path: decode(path.trim_end_matches('/'))?,
        parameters: parameters
            .split('&')
            .filter(|pair| !pair.is_empty())
            .map(parameter)
            .collect::<Option<_>>()?,
    })
}

/// The groups `AAAAAAAA-BBBB-CCCC-DDDD-EEEEEEEEEEEE` in the order D, E, C, B, A.
pub fn to_ref(uuid: Uuid) -> String {
    let hex = uuid.simple().to_string();
    [&hex[16..], &hex[12..16], &hex[8..12], &hex[..8]].concat()
}

pub fn from_ref(hex: &str) -> Option<Uuid> {
    if hex.len() != 32 || !hex.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    Uuid::try_parse(&[&hex[24..], &hex[20..24], &hex[16..20], &hex[..16]].concat()).ok()
}
