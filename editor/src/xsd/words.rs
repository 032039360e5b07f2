//! What both directions know of XML Schema.

/// Those that a package has as attributes of a value type, and a schema as elements.
pub const FACETS: [&str; 10] = [
    "length",
    "minLength",
    "maxLength",
    "whiteSpace",
    "totalDigits",
    "fractionDigits",
    "minInclusive",
    "maxInclusive",
    "minExclusive",
    "maxExclusive",
];

/// The property that holds an element's text, where the element also has attributes.
pub const CONTENT: &str = "__content";

/// Whether XML takes it for a name without a prefix.
pub fn is_xml_name(name: &str) -> bool {
    name.starts_with(|first: char| first == '_' || first.is_alphabetic())
        && name
            .chars()
            .all(|letter| letter.is_alphanumeric() || "_-.".contains(letter))
}
