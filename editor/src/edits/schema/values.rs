//! A schema's values, from what a user types: `5`, `"5"`, `Enum.X.V`, `Field(Сумма)`, `StandardPeriod(ThisMonth)`.

use onecarta_indexer::model::name::{is_either, is_identifier};
use onecarta_indexer::model::{Kind, Script};
use onecarta_query::Result;

use crate::error::invalid;
use crate::settings::looks::{color, font};
use crate::settings::{Names, entries, quotable_literal};
use crate::tables::{word_among, words};
use crate::write::looks::designer_font;
use crate::write::{Item, Literal, bodies};
use crate::xml::{Tag, namespace};

const NO_DATE: &str = "0001-01-01T00:00:00";

/// Where a value is written.
pub struct Spot<'a> {
    pub tag: &'a str,
    pub depth: usize,
    pub language: &'a str,
    pub script: Script,
    /// A variant's settings declare the prefixes of colors and fonts.
    pub is_in_settings: bool,
}

pub fn value_tag(typed: &str, spot: &Spot<'_>, names: &mut Names<'_>) -> Result<Tag> {
    let call = typed
        .trim()
        .strip_suffix(')')
        .and_then(|rest| rest.split_once('('));
    if let Some((sort, inside)) = call
        && let Some(tag) = of_sort(sort, inside, spot, names)?
    {
        return Ok(tag);
    }
    if is_either(typed.trim(), "Неопределено", "Undefined") {
        return Ok(Tag::new(spot.tag).attribute("xsi:nil", true));
    }
    let (text, class) = match quotable_literal(typed, &[], names)? {
        Literal::Undefined => (String::new(), "xs:string"),
        Literal::String(text) => (text, "xs:string"),
        Literal::Number(number) => (number, "xs:decimal"),
        Literal::Boolean(flag) => (flag.to_string(), "xs:boolean"),
        Literal::Date(date) => (date, "xs:dateTime"),
        Literal::Reference(reference) => {
            (in_script(&reference, spot.script), "dcscor:DesignTimeValue")
        }
    };
    Ok(Tag::leaf(spot.tag, &text).typed(class))
}

/// A schema names a value as a query does.
fn in_script(reference: &str, script: Script) -> String {
    let segments: Vec<&str> = reference.split('.').collect();
    let [kind, object, .., value] = segments[..] else {
        return reference.to_owned();
    };
    let kind = Kind::from_word(kind).map_or(kind, |kind| kind.word(script));
    let value = if value == "EmptyRef" {
        script.pick("ПустаяСсылка", value)
    } else {
        value
    };
    format!("{kind}.{object}.{value}")
}

/// `None` if the word is no sort of value, so that the whole is a string.
fn of_sort(
    sort: &str,
    inside: &str,
    spot: &Spot<'_>,
    names: &mut Names<'_>,
) -> Result<Option<Tag>> {
    let tag = Tag::new(spot.tag);
    Ok(Some(match sort {
        "Text" if inside.is_empty() => bodies::schema_text(spot.tag, &[]),
        "Text" => bodies::schema_text(spot.tag, &[Item::new(spot.language, inside)]),
        "StandardPeriod" | "StandardBeginningDate" => tag
            .typed(&format!("v8:{sort}"))
            .with(period(sort, inside, names)?),
        "ValueList" => tag.typed("v8:ValueListType").with([
            Tag::new("v8:valueType"),
            Tag::leaf("v8:lastId", "-1").typed("xs:decimal"),
        ]),
        "Color" => {
            let (declared, name) = with_local_prefix(&color(inside.trim(), names)?, spot);
            Tag::leaf(spot.tag, &name)
                .first_attribute(declared)
                .typed("v8ui:Color")
        }
        "Font" => {
            let mut parts = font(inside, names)?;
            let named = parts.iter_mut().find(|part| part.key == "ref");
            let declared = named.and_then(|part| {
                let (declared, name) = with_local_prefix(&part.word, spot);
                part.word = name;
                declared
            });
            designer_font(tag.first_attribute(declared).typed("v8ui:Font"), &parts)
        }
        "Line" => {
            let (style, width) = inside.split_once(',').unwrap_or((inside, "1"));
            let Ok(width) = width.trim().parse::<u8>() else {
                return Err(invalid(format!(
                    "{}: write a line as Line(Solid,1)",
                    names.key
                )));
            };
            let style =
                Tag::leaf("v8ui:style", style.trim()).typed("v8ui:SpreadsheetDocumentCellLineType");
            tag.typed("v8ui:Line")
                .attribute("width", width)
                .attribute("gap", false)
                .with([style])
        }
        _ => {
            let is_meant = |known: &&&str| {
                let local = known.rsplit(':').next().unwrap_or_default();
                local == sort || local.strip_prefix("DataComposition") == Some(sort)
            };
            let Some(class) = words("schema-values").iter().find(is_meant) else {
                let looks_like_sort = sort.is_ascii() && is_identifier(sort);
                let message = format!(
                    "{}: onecarta cannot write a {sort}(…); for a string, put quotes around it",
                    names.key
                );
                return if looks_like_sort {
                    Err(invalid(message))
                } else {
                    Ok(None)
                };
            };
            let (declared, class) = with_local_prefix(class, spot);
            Tag::leaf(spot.tag, inside.trim())
                .first_attribute(declared)
                .typed(&class)
        }
    }))
}

/// The declaration that the name needs here, if any, and the name as it is then written.
fn with_local_prefix(name: &str, spot: &Spot<'_>) -> (Option<(String, &'static str)>, String) {
    match name.split_once(':') {
        Some((prefix, local))
            if prefix == "ent"
                || !spot.is_in_settings && ["style", "sys", "web", "win"].contains(&prefix) =>
        {
            let own = format!("d{}p1", spot.depth);
            (
                Some((format!("xmlns:{own}"), namespace(prefix))),
                format!("{own}:{local}"),
            )
        }
        _ => (None, name.to_owned()),
    }
}

/// A variant, and for `Custom` its dates. The platform drops those of any other.
fn period(sort: &str, inside: &str, names: &mut Names<'_>) -> Result<Vec<Tag>> {
    let parts = entries(inside);
    let typed = parts.first().copied().unwrap_or("Custom");
    let is_period = sort == "StandardPeriod";
    let variant = if is_period {
        word_among("standard-periods", typed)
    } else {
        Some(typed).filter(|word| is_identifier(word))
    };
    let Some(variant) = variant else {
        return Err(invalid(format!(
            "{}: {typed} is no variant of a {sort}; write one like ThisMonth or Custom,2024-01-01,2024-01-31",
            names.key
        )));
    };
    let mut tags = vec![Tag::leaf("v8:variant", variant).typed(&format!("v8:{sort}Variant"))];
    let dates: &[&str] = if is_period {
        &["v8:startDate", "v8:endDate"]
    } else {
        &["v8:date"]
    };
    for (position, tag) in dates.iter().enumerate().filter(|_| variant == "Custom") {
        let text = parts.get(position + 1).copied().unwrap_or(NO_DATE);
        let Literal::Date(date) = quotable_literal(text, &[], names)? else {
            return Err(invalid(format!(
                "{}: {text} is not a date; write one like 2024-01-31",
                names.key
            )));
        };
        tags.push(Tag::leaf(*tag, &date));
    }
    Ok(tags)
}
