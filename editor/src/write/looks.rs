//! Colors, fonts, borders, and who may see a thing.

use super::value::Item;
use crate::xml::Tag;

/// The Configurator's prefix of a named color or font, and EDT's.
const PREFIXES: [(&str, &str); 4] = [
    ("style:", "Style."),
    ("web:", "Web."),
    ("win:", "Windows."),
    ("sys:", "System."),
];

fn edt_name(name: &str) -> String {
    let renamed = PREFIXES
        .iter()
        .find_map(|(prefix, edt)| Some(format!("{edt}{}", name.strip_prefix(prefix)?)));
    renamed.unwrap_or_else(|| name.to_owned())
}

pub(super) fn edt_color(name: &str, color: &str) -> Tag {
    let Some(hex) = color.strip_prefix('#') else {
        return Tag::holding(name, [Tag::leaf("color", &edt_name(color))]).typed("core:ColorRef");
    };
    let [_, channels @ ..] = u32::from_str_radix(hex, 16)
        .unwrap_or_default()
        .to_be_bytes();
    let mut tags = Vec::new();
    for (channel, amount) in ["red", "green", "blue"].into_iter().zip(channels) {
        tags.extend((amount > 0).then(|| Tag::leaf(channel, &amount.to_string())));
    }
    Tag::holding(name, tags).typed("core:ColorDef")
}

/// `parts` are the Configurator's attributes, in its order.
pub fn designer_font(tag: Tag, parts: &[Item]) -> Tag {
    parts
        .iter()
        .fold(tag, |tag, part| tag.attribute(&part.key, &part.word))
}

pub(super) fn edt_font(name: &str, parts: &[Item]) -> Tag {
    let class = match parts
        .iter()
        .find(|part| part.key == "kind")
        .map(|kind| &*kind.word)
    {
        Some("Absolute") => "core:FontDef",
        Some("AutoFont") => "core:AutoFont",
        _ => "core:FontRef",
    };
    let mut tags = Vec::new();
    for Item { key, word, .. } in parts {
        // A font that stands alone has every part, and so leaves out the usual values.
        let is_usual = word.is_empty() || word == "false" || key == "scale" && word == "100";
        match &**key {
            "kind" => {}
            _ if class == "core:FontDef" && is_usual => {}
            "ref" => tags.push(Tag::leaf("font", &edt_name(word))),
            "height" if !word.contains('.') => tags.push(Tag::leaf(key, &format!("{word}.0"))),
            _ => tags.push(Tag::leaf(key, word)),
        }
    }
    Tag::holding(name, tags).typed(class)
}

/// The item has the style as its key, and the width.
pub(super) fn designer_border(name: &str, border: &Item) -> Tag {
    let style = Tag::leaf("v8ui:style", &border.key).typed("v8ui:ControlBorderType");
    Tag::holding(name, [style]).attribute("width", &border.word)
}

pub(super) fn edt_border(name: &str, border: &Item) -> Tag {
    let style = (border.key != "WithoutBorder").then(|| Tag::leaf("style", &border.key));
    let width = (border.word != "0").then(|| Tag::leaf("width", &border.word));
    Tag::holding(name, style)
        .with(width)
        .typed("core:BorderDef")
}

/// The item with no key is for everyone, and each other is for a role.
pub fn designer_access(name: &str, items: &[Item]) -> Tag {
    let tags = items.iter().map(|item| match &*item.key {
        "" => Tag::leaf("xr:Common", &item.word),
        role => Tag::leaf("xr:Value", &item.word).attribute("name", role),
    });
    Tag::holding(name, tags)
}

pub fn edt_access(name: &str, items: &[Item]) -> Tag {
    let mut tags = Vec::new();
    for item in items {
        let if_true = |tag: &str| (item.word == "true").then(|| Tag::leaf(tag, "true"));
        match &*item.key {
            "" => tags.extend(if_true("common")),
            role => {
                tags.push(Tag::holding("for", if_true("value")).with([Tag::leaf("role", role)]))
            }
        }
    }
    Tag::holding(name, tags)
}
