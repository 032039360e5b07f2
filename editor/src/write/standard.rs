//! Standard attributes. A descriptor has none of them until one is changed, and then has them all.

use super::dialect::Dialect;
use super::properties::all_properties;
use super::value::{Value, Values};
use crate::tables::Class;
use crate::xml::{Tag, arrange};

/// Those of `owner`, each with its defaults, less the ones that `is_left_out` picks.
pub fn attributes(
    dialect: &Dialect,
    owner: &Class,
    class: &Class,
    is_left_out: impl Fn(&str) -> bool,
) -> Vec<Tag> {
    let mut all = Vec::new();
    for entry in &owner.standard {
        let (marked, since) = entry.split_once('@').unwrap_or((entry, "0"));
        let name = marked.trim_end_matches(['!', '+']);
        if since
            .parse()
            .is_ok_and(|since: u32| since > dialect.version.minor)
            || is_left_out(name)
        {
            continue;
        }
        let mut values = Values::default();
        if marked.contains('!') {
            values.set("FillChecking", Value::word("ShowError"));
        }
        if marked.contains('+') {
            values.set("FillFromFillingValue", Value::word("true"));
        }
        if name == "Owner" {
            values.set("TypeReductionMode", Value::word("Deny"));
        }
        let mut tags = all_properties(dialect, class, &values).own;
        all.push(if dialect.is_edt() {
            tags.push(Tag::leaf("name", name));
            Tag::holding("standardAttributes", arrange(tags, &class.edt_order()))
        } else {
            Tag::holding("xr:StandardAttribute", tags.into_iter().map(prefixed))
                .attribute("name", name)
        });
    }
    if dialect.is_edt() {
        all
    } else {
        vec![Tag::holding("StandardAttributes", all)]
    }
}

/// As the Configurator writes a standard attribute's property.
pub fn prefixed(mut tag: Tag) -> Tag {
    tag.name.insert_str(0, "xr:");
    tag
}
