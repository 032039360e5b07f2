//! Evaluating an `expr`, and writing values as the protocol has them.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use onecarta_editor::xml::Tag;
use onecarta_harness::debuggee::Paused;
use onecarta_harness::{Value, presentation};

/// It is broken into lines, as the real server's is.
pub fn encoded(name: &str, text: &str) -> Tag {
    let letters: Vec<char> = BASE64_STANDARD.encode(text).chars().collect();
    Tag::leaf(
        name,
        &Vec::from_iter(letters.chunks(64).map(String::from_iter)).join("\n"),
    )
}

/// A request's child, whatever its prefix.
pub fn child<'t>(parent: &'t Tag, name: &str) -> Option<&'t Tag> {
    children(parent, name).into_iter().next()
}

pub fn children<'t>(parent: &'t Tag, name: &str) -> Vec<&'t Tag> {
    parent
        .children()
        .iter()
        .filter(|one| one.name.rsplit(':').next() == Some(name))
        .collect()
}

pub fn text<'t>(parent: &'t Tag, name: &str) -> &'t str {
    child(parent, name).map_or("", Tag::own_text)
}

fn entries(value: &Value) -> Vec<(Value, Value)> {
    if let Value::Object(object) = value {
        object.entries.borrow().clone()
    } else {
        Vec::new()
    }
}

/// A map's items are pairs.
fn items(value: &Value) -> Vec<Value> {
    let is_array = value.type_name() == "Массив";
    let item = |(key, item)| {
        if is_array {
            item
        } else {
            Value::record("КлючИЗначение", &[("Ключ", key), ("Значение", item)])
        }
    };
    entries(value).into_iter().map(item).collect()
}

fn properties(value: &Value) -> Vec<(String, Value)> {
    let has_names = ["Структура", "КлючИЗначение"].contains(&value.type_name());
    entries(value)
        .into_iter()
        .filter(|_| has_names)
        .map(|(key, item)| (presentation(&key), item))
        .collect()
}

fn describe(name: &str, value: &Value) -> Tag {
    let kind = value.type_name();
    let mut all = vec![Tag::leaf("c:typeName", kind)];
    let mut shown = presentation(value);
    match value {
        Value::Flag(flag) => {
            all.push(Tag::leaf("c:valueBoolean", &flag.to_string()));
            shown = if *flag { "Истина" } else { "Ложь" }.to_owned();
        }
        Value::Text(text) => shown = format!("\"{text}\""),
        Value::Object(_) => {
            all.push(Tag::leaf("c:isExpandable", "1"));
            all.extend((kind == "Массив").then(|| Tag::leaf("c:isIIndexedCollectionRO", "true")));
            if kind != "КлючИЗначение" {
                all.extend([
                    Tag::leaf("c:isSupportIEnumValue", "true"),
                    Tag::leaf("c:collectionSize", &entries(value).len().to_string()),
                ]);
            }
        }
        _ => {}
    }
    Tag::holding(name, all).with([encoded("c:pres", &shown)])
}

fn named(all: Vec<(String, Value)>) -> Vec<Tag> {
    let one = |(name, value): (String, Value)| {
        Tag::holding(
            "c:valueOfContextPropInfo",
            [
                Tag::holding("c:propInfo", [Tag::leaf("c:propName", &name)]),
                describe("c:valueInfo", &value),
            ],
        )
    };
    all.into_iter().map(one).collect()
}

fn compute(
    paused: &mut Paused<'_>,
    level: usize,
    source: &Tag,
    gives_locals: bool,
) -> Result<Vec<Tag>, String> {
    let path = children(source, "calcItem");
    if path.is_empty() {
        let locals = if gives_locals {
            paused.locals(level)?
        } else {
            Vec::new()
        };
        return Ok(vec![Tag::holding("c:calculationResult", named(locals))]);
    }
    let mut value = Value::Undefined;
    for item in path {
        let kind = text(item, "itemType");
        let found = match kind {
            "expression" => Some(paused.evaluate(level, text(item, kind))?),
            "index" => text(item, kind)
                .parse()
                .ok()
                .and_then(|index: usize| items(&value).get(index).cloned()),
            _ => properties(&value)
                .into_iter()
                .find(|(name, _)| name == text(item, kind))
                .map(|(_, found)| found),
        };
        value = found.ok_or("Поле объекта не обнаружено")?;
    }
    let page = items(&value)
        .into_iter()
        .skip(text(source, "startIndex").parse().unwrap_or(0))
        .take(text(source, "pageSize").parse().unwrap_or(usize::MAX));
    let inside = match (text(source, "interfaces"), value.type_name()) {
        ("context", _) => named(properties(&value)),
        ("collection", "Массив") => page
            .map(|item| Tag::holding("c:valueOfCollectionInfo", [describe("c:valueInfo", &item)]))
            .collect(),
        ("enum", _) => page
            .map(|item| {
                Tag::holding("c:valueOfEnumInfo", [describe("c:valueInfo", &item)])
                    .with(named(properties(&item)))
            })
            .collect(),
        _ => Vec::new(),
    };
    Ok(vec![
        describe("c:resultValueInfo", &value),
        Tag::holding("c:calculationResult", inside),
    ])
}

/// The content of its result.
pub fn calculate(paused: &mut Paused<'_>, request: &Tag, gives_locals: bool) -> Vec<Tag> {
    let source = child(request, "srcCalcInfo").unwrap_or(request);
    let (state, rest) = match compute(
        paused,
        text(request, "stackLevel").parse().unwrap_or(0),
        source,
        gives_locals,
    ) {
        Ok(rest) => ("correctly", rest),
        Err(error) => (
            "withErrors",
            vec![
                Tag::leaf("c:errorOccurred", "true"),
                encoded("c:exceptionStr", &error),
            ],
        ),
    };
    [
        vec![
            Tag::leaf("c:evalResultState", state),
            Tag::leaf("c:expressionResultID", text(source, "expressionResultID")),
        ],
        rest,
    ]
    .concat()
}
