//! Colors, fonts, borders, and who may see a thing, as a user types them.

use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::{is_identifier, nearest};
use onecarta_query::Result;

use super::literals::{flag, is_number};
use super::references::Names;
use super::setting::entries;
use crate::address::Address;
use crate::error::invalid;
use crate::tables::{word_among, words};
use crate::write::Item;

/// In the Configurator's order.
const FONT_PARTS: [&str; 9] = [
    "ref",
    "faceName",
    "height",
    "bold",
    "italic",
    "underline",
    "strikeout",
    "kind",
    "scale",
];

/// `#FF8000`, `web:Red`, `style:Name` or `win:Name`.
pub fn color(text: &str, names: &mut Names<'_>) -> Result<String> {
    let is_hex = text.len() == 7
        && text.starts_with('#')
        && text[1..].bytes().all(|byte| byte.is_ascii_hexdigit());
    let wrong = || {
        invalid(format!(
            "{} cannot be {text}; it is a color, such as #FF8000, web:Red or style:AccentColor",
            names.key
        ))
    };
    match text.split_once(':') {
        _ if is_hex => Ok(text.to_uppercase()),
        Some(("web", name)) => {
            let known = words("web-colors")
                .iter()
                .map(|word| (word, format!("web:{word}")));
            let name = word_among("web-colors", name)
                .ok_or_else(|| wrong().suggesting(nearest(name, known)))?;
            Ok(format!("web:{name}"))
        }
        Some(("style", name)) => of_style("style-colors", name, names),
        Some(("win" | "pal", name)) if is_identifier(name) => Ok(text.to_owned()),
        _ => Err(wrong()),
    }
}

/// One of the platform's, or else a style item of the configuration.
fn of_style(list: &str, name: &str, names: &mut Names<'_>) -> Result<String> {
    Ok(match word_among(list, name) {
        Some(known) => format!("style:{known}"),
        None => format!(
            "style:{}",
            names.expect(Address::object(Kind::StyleItem, name))?.name()
        ),
    })
}

/// `style:LargeTextFont`, `sys:DefaultGUIFont` or `auto`, then parts such as `bold` and `height=12`.
/// With none of the three, the font stands alone.
pub fn font(text: &str, names: &mut Names<'_>) -> Result<Vec<Item>> {
    let mut parts: Vec<Item> = Vec::new();
    for entry in entries(text) {
        let (key, value) = entry.split_once('=').unwrap_or((entry, "true"));
        let key = FONT_PARTS
            .iter()
            .find(|known| known.eq_ignore_ascii_case(key.trim()));
        let value = value.trim();
        match (entry.split_once(':'), key.copied(), flag(value)) {
            (Some(("style", name)), None, _) => {
                parts.extend([
                    Item::new("ref", of_style("style-fonts", name, names)?),
                    Item::new("kind", "StyleItem"),
                ]);
            }
            (Some(("sys", name)), None, _) if is_identifier(name) => {
                parts.extend([Item::new("ref", entry), Item::new("kind", "WindowsFont")]);
            }
            _ if entry.eq_ignore_ascii_case("auto") => parts.push(Item::new("kind", "AutoFont")),
            (_, Some(key @ "faceName"), _) => parts.push(Item::new(key, value)),
            (_, Some(key @ ("height" | "scale")), _) if is_number(value) => {
                parts.push(Item::new(key, value))
            }
            (_, Some(key @ ("bold" | "italic" | "underline" | "strikeout")), Some(is_set)) => {
                parts.push(Item::new(key, is_set.to_string()));
            }
            _ => {
                return Err(invalid(format!(
                    "{}: {entry} is no part of a font; write one like style:NormalTextFont,bold or faceName=Arial,height=12",
                    names.key
                )));
            }
        }
    }
    if parts.iter().all(|part| part.key != "kind") {
        let usual = [
            "", "10", "false", "false", "false", "false", "Absolute", "100",
        ];
        parts.extend(
            FONT_PARTS[1..]
                .iter()
                .zip(usual)
                .map(|(key, value)| Item::new(*key, value)),
        );
    }
    let first_of = |key: &&str| parts.iter().find(|part| part.key == *key).cloned();
    Ok(FONT_PARTS.iter().filter_map(first_of).collect())
}

/// A style, and after a comma its width.
pub fn border(text: &str, key: &str) -> Result<Item> {
    let (style, width) = text.split_once(',').unwrap_or((text, "1"));
    match (
        word_among("borders", style.trim()),
        width.trim().parse::<u8>(),
    ) {
        (Some(style), Ok(width)) => Ok(Item::new(style, width.to_string())),
        _ => Err(invalid(format!(
            "{key} cannot be {text}; it is one of {}, and after a comma a width",
            words("borders").join(", ")
        ))),
    }
}

/// `false`, or `false,Role.X=true`. Roles that are not named follow the first word.
pub fn access(text: &str, names: &mut Names<'_>) -> Result<Vec<Item>> {
    let mut items = vec![Item::new("", "true")];
    for entry in entries(text) {
        let (role, value) = entry.rsplit_once('=').unwrap_or(("", entry));
        let Some(value) = flag(value.trim()) else {
            return Err(invalid(format!(
                "{} cannot be {text}; write true, false, or one like false,Role.X=true",
                names.key
            )));
        };
        match role.trim() {
            "" => items[0].word = value.to_string(),
            role => items.push(Item::new(
                names.reference(role, &[Kind::Role])?,
                value.to_string(),
            )),
        }
    }
    Ok(items)
}
