//! The prefixes that 1C's files use, and keeping them declared.

use super::document::Document;
use super::style::Tool;
use super::tag::Tag;
use crate::splices::Splices;

#[rustfmt::skip]
const NAMESPACES: &[(&str, &str)] = &[
    ("app", "http://v8.1c.ru/8.2/managed-application/core"),
    ("cfg", "http://v8.1c.ru/8.1/data/enterprise/current-config"),
    ("cmi", "http://v8.1c.ru/8.2/managed-application/cmi"),
    ("dcscom", "http://v8.1c.ru/8.1/data-composition-system/common"),
    ("dcscor", "http://v8.1c.ru/8.1/data-composition-system/core"),
    ("dcssch", "http://v8.1c.ru/8.1/data-composition-system/schema"),
    ("dcsset", "http://v8.1c.ru/8.1/data-composition-system/settings"),
    ("ent", "http://v8.1c.ru/8.1/data/enterprise"),
    ("lf", "http://v8.1c.ru/8.2/managed-application/logform"),
    ("pal", "http://v8.1c.ru/8.1/data/ui/colors/palette"),
    ("style", "http://v8.1c.ru/8.1/data/ui/style"),
    ("sys", "http://v8.1c.ru/8.1/data/ui/fonts/system"),
    ("v8", "http://v8.1c.ru/8.1/data/core"),
    ("v8ui", "http://v8.1c.ru/8.1/data/ui"),
    ("web", "http://v8.1c.ru/8.1/data/ui/colors/web"),
    ("win", "http://v8.1c.ru/8.1/data/ui/colors/windows"),
    ("xen", "http://v8.1c.ru/8.3/xcf/enums"),
    ("xpr", "http://v8.1c.ru/8.3/xcf/predef"),
    ("xr", "http://v8.1c.ru/8.3/xcf/readable"),
    ("xs", "http://www.w3.org/2001/XMLSchema"),
    ("xsi", "http://www.w3.org/2001/XMLSchema-instance"),
    ("core", "http://g5.1c.ru/v8/dt/mcore"),
    ("form", "http://g5.1c.ru/v8/dt/form"),
    ("mdclass", "http://g5.1c.ru/v8/dt/metadata/mdclass"),
    ("mdclassExtension", "http://g5.1c.ru/v8/dt/metadata/mdclass/extension"),
];

/// Those that new text in the platform's files may use.
const OF_PLATFORM: &[&str] = &[
    "app", "cfg", "dcscom", "dcscor", "dcsset", "v8", "v8ui", "xr", "xs", "xsi",
];
/// Those that EDT declares only while they are in use, in its order.
const OF_EDT: &[&str] = &["xsi", "core", "mdclassExtension"];

pub fn namespace(prefix: &str) -> &'static str {
    let found = NAMESPACES.iter().find(|(known, _)| *known == prefix);
    found.map_or("", |(_, namespace)| namespace)
}

/// `prefixes` have spaces between them.
pub fn declare(mut tag: Tag, prefixes: &str) -> Tag {
    for prefix in prefixes.split_whitespace() {
        tag = tag.attribute(format!("xmlns:{prefix}"), namespace(prefix));
    }
    tag
}

fn uses(text: &str, prefix: &str, tool: Tool) -> bool {
    let marks: &[&str] = match (prefix, tool) {
        ("xsi", _) => return text.contains(" xsi:type=\"") || text.contains(" xsi:nil=\""),
        (_, Tool::Edt) => &["xsi:type=\""],
        (_, Tool::Platform) => &["<", "xsi:type=\"", "Type>", "TypeSet>"],
    };
    marks
        .iter()
        .any(|mark| text.contains(&format!("{mark}{prefix}:")))
}

/// Declares on the root what `changed` has begun to use. In EDT's files, it also drops the
/// declaration of what is no longer used, as EDT would.
pub fn keep_declared(before: &Document<'_>, changed: String) -> String {
    let root = before.root();
    let tool = before.style().tool;
    let start = root.range().start;
    // The root's start tag is the same in both texts, up to its last attribute.
    let mut place = start + 1 + root.full_name().len();
    let mut splices = Splices::default();
    for &prefix in if tool == Tool::Edt {
        OF_EDT
    } else {
        OF_PLATFORM
    } {
        let key = format!("xmlns:{prefix}");
        if let Some(own) = root
            .attribute("xmlns:mdclass")
            .filter(|_| prefix == "mdclassExtension")
        {
            place = own.range().end + 1;
        }
        match root.attribute(&key) {
            Some(value) => {
                place = value.range().end + 1;
                if tool == Tool::Edt
                    && !uses(&changed, prefix, tool)
                    && uses(before.text, prefix, tool)
                {
                    let key_start = changed[..value.start].rfind(&key).unwrap_or(value.start);
                    splices.replace(changed[..key_start].trim_end().len()..place, "");
                }
            }
            None if uses(&changed, prefix, tool) && !uses(before.text, prefix, tool) => {
                splices.insert(place, format!(r#" {key}="{}""#, namespace(prefix)));
            }
            None => {}
        }
    }
    splices.apply(&changed)
}
