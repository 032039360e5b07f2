//! Pages of what a UI or data tool has read. Its results have many shapes, and each has one part that
//! grows: the rows, the events, the nodes or a text. That part is cut.

use onecarta_query::paging::{PAGE_BYTES, Position, Section};
use onecarta_query::{Code, Failure, Result};
use serde_json::{Value, json};

use crate::outcome::Reply;

/// A page has room for this much of the long part, however large the rest is.
const LEAST_ROOM: usize = PAGE_BYTES / 4;
/// A longer line of a text counts as several.
const LINE_BYTES: usize = 1000;

pub fn is_long(structure: &Value) -> bool {
    size(structure) > PAGE_BYTES
}

/// The page of `whole` that starts at the entry `offset`.
pub fn page(whole: &Value, offset: usize) -> Result<Reply> {
    let mut structure = whole.clone();
    let mut key = String::new();
    let part = largest_part(&mut structure, &mut key);
    let room = PAGE_BYTES
        .saturating_sub(size(whole) - size(part))
        .max(LEAST_ROOM);
    let is_text = part.is_string();
    let entries = match part {
        Value::Array(entries) => std::mem::take(entries),
        Value::String(text) => lines(text),
        _ => Vec::new(),
    };
    let total = entries.len();
    if offset > 0 && offset >= total {
        let message = format!("offset {offset} is past the end: this answer has {total} entries");
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    let mut kept = Vec::new();
    let mut bytes = 0;
    for entry in entries.into_iter().skip(offset) {
        bytes += size(&entry);
        if bytes > room && !kept.is_empty() {
            break;
        }
        kept.push(entry);
    }
    let end = offset + kept.len();
    if is_text {
        *part = kept
            .iter()
            .filter_map(Value::as_str)
            .collect::<String>()
            .into();
    } else if part.is_array() {
        *part = kept.into();
    }
    let mut position = Position::new(offset, (end < total).then_some(end), total);
    if offset == 0 {
        position.sections.push(Section {
            name: key,
            count: total,
            ask: "offset".to_owned(),
        });
    }
    structure["page"] = json!(position);
    Ok(Reply {
        text: structure.to_string(),
        structure,
    })
}

fn size(value: &Value) -> usize {
    value.to_string().len()
}

/// Goes down through objects, and through lists of one entry. `key` gets the part's name.
fn largest_part<'v>(value: &'v mut Value, key: &mut String) -> &'v mut Value {
    let has_inner = match &*value {
        Value::Object(object) => !object.is_empty(),
        Value::Array(entries) => matches!(entries[..], [Value::Object(_)]),
        _ => false,
    };
    if !has_inner {
        return value;
    }
    let largest = value
        .as_object()
        .and_then(|object| object.iter().max_by_key(|(_, inner)| size(inner)));
    match largest.map(|(name, _)| name.clone()) {
        Some(name) => {
            key.clone_from(&name);
            largest_part(&mut value[name], key)
        }
        None => largest_part(&mut value[0], key),
    }
}

fn lines(text: &str) -> Vec<Value> {
    let mut lines = Vec::new();
    for mut line in text.split_inclusive('\n') {
        while !line.is_empty() {
            let (part, rest) = line.split_at(line.floor_char_boundary(LINE_BYTES));
            lines.push(part.into());
            line = rest;
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pages(whole: &Value) -> Vec<Value> {
        let mut pages = Vec::new();
        let mut next = Some(0);
        while let Some(offset) = next {
            let reply = page(whole, offset as usize).unwrap();
            assert!(reply.text.len() < PAGE_BYTES + 1000);
            next = reply.structure["page"]["next_offset"].as_u64();
            pages.push(reply.structure);
        }
        pages
    }

    #[test]
    fn rows_and_texts_come_in_pages_that_lose_nothing() {
        let rows: Vec<Value> = (0..900)
            .map(|at| json!({"Товар": format!("Стол {at}")}))
            .collect();
        let paged = pages(&json!({"name": "Товары", "tree": [{"rows": rows}]}));
        assert!(paged.len() > 2 && paged.iter().all(|page| page["name"] == "Товары"));
        let joined = paged
            .iter()
            .flat_map(|page| page["tree"][0]["rows"].as_array().unwrap().clone());
        assert_eq!(joined.collect::<Vec<_>>(), rows);

        let text = "а\tб\n".repeat(3000) + &"я".repeat(20_000);
        let paged = pages(&json!({"text": text}));
        assert_eq!(
            paged
                .iter()
                .map(|page| page["text"].as_str().unwrap())
                .collect::<String>(),
            text
        );
        assert!(page(&json!({"text": text}), 1_000_000).is_err());
    }
}
