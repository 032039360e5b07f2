//! YAML with each node's place. A scalar stays the text that was written, so that `007` is never
//! the number 7.

use serde_json::Value;
use serde_saphyr::granit_parser::{Event, Marker, Parser, ScalarStyle};

use crate::step::Place;

const MAX_DEPTH: usize = 16;

pub struct Node {
    pub place: Place,
    pub content: Content,
}

pub enum Content {
    Nothing,
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

fn place(marker: &Marker) -> Place {
    Place {
        line: marker.line(),
        column: marker.col() + 1,
    }
}

pub fn parse(text: &str) -> Result<Node, (Place, String)> {
    let mut open = vec![(Place { line: 1, column: 1 }, Vec::new())];
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            (
                place(error.marker()),
                format!("this is not YAML: {}", error.info()),
            )
        })?;
        let here = place(&span.start);
        let node = match event {
            Event::Scalar {
                value,
                style: ScalarStyle::Plain { .. },
                ..
            } if ["", "~", "null"].contains(&&*value) => Node {
                place: here,
                content: Content::Nothing,
            },
            Event::Scalar { value, .. } => Node {
                place: here,
                content: Content::Text(value.into_owned()),
            },
            Event::SequenceStart { .. } | Event::MappingStart { .. } if open.len() > MAX_DEPTH => {
                return Err((here, "this is nested too deep".to_owned()));
            }
            Event::SequenceStart { .. } | Event::MappingStart { .. } => {
                open.push((here, Vec::new()));
                continue;
            }
            Event::SequenceEnd { .. } => open
                .pop()
                .map(|(place, items)| Node {
                    place,
                    content: Content::List(items),
                })
                .ok_or((here, String::new()))?,
            Event::MappingEnd { .. } => {
                let (place, items) = open.pop().unwrap_or_default();
                let mut items = items.into_iter();
                let mut pairs = Vec::<(Node, Node)>::new();
                while let Some((key, value)) = items.next().zip(items.next()) {
                    if pairs
                        .iter()
                        .any(|(earlier, _)| earlier.text() == key.text())
                    {
                        return Err((key.place, format!("`{}` is given twice", key.text())));
                    }
                    pairs.push((key, value));
                }
                Node {
                    place,
                    content: Content::Map(pairs),
                }
            }
            Event::Alias { .. } | Event::UnresolvedAlias { .. } => {
                return Err((
                    here,
                    "a scenario has no aliases; put a text that starts with * in quotes".to_owned(),
                ));
            }
            _ => continue,
        };
        for ((_, items), node) in open.last_mut().into_iter().zip([node]) {
            items.push(node);
        }
    }
    let (place, documents) = open.pop().unwrap_or_default();
    let mut documents = documents
        .into_iter()
        .filter(|node| !matches!(node.content, Content::Nothing));
    match (documents.next(), documents.next()) {
        (_, Some(second)) => Err((
            second.place,
            "a file holds one scenario; put this one into another".to_owned(),
        )),
        (first, _) => Ok(first.unwrap_or(Node {
            place,
            content: Content::Nothing,
        })),
    }
}

impl Node {
    /// Empty for all but a scalar.
    pub fn text(&self) -> &str {
        if let Content::Text(text) = &self.content {
            text
        } else {
            ""
        }
    }

    /// With every scalar as a text.
    pub fn to_json(&self) -> Value {
        match &self.content {
            Content::List(items) => items.iter().map(Node::to_json).collect(),
            Content::Map(pairs) => Value::Object(
                pairs
                    .iter()
                    .map(|(key, value)| (key.text().to_owned(), value.to_json()))
                    .collect(),
            ),
            _ => self.text().into(),
        }
    }
}

/// On one line. A text is quoted unless it can mean nothing else.
pub fn flow(value: &Value) -> String {
    let is_plain = |text: &str| {
        text.starts_with(char::is_alphanumeric)
            && text != "null"
            && !text.ends_with(' ')
            && text
                .chars()
                .all(|letter| letter.is_alphanumeric() || " ._/-".contains(letter))
    };
    match value {
        Value::String(text) if is_plain(text) => text.clone(),
        Value::Array(items) => format!(
            "[{}]",
            items.iter().map(flow).collect::<Vec<_>>().join(", ")
        ),
        Value::Object(map) => format!(
            "{{{}}}",
            map.iter()
                .map(|(key, value)| format!("{}: {}", flow(&key.as_str().into()), flow(value)))
                .collect::<Vec<_>>()
                .join(", ")
        ),
        // JSON's escapes are YAML's too, but it leaves some letters bare that YAML does not allow.
        other => other
            .to_string()
            .chars()
            .map(|letter| {
                if letter.is_control() || "\u{feff}\u{fffe}\u{ffff}".contains(letter) {
                    format!("\\u{:04x}", letter as u32)
                } else {
                    letter.into()
                }
            })
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn any_text_comes_back_as_it_was() {
        let value = json!({"а: б": ["007", "null", "", " а ", "да # нет", "*", "1,5", "а\n\"б\"\\", "\u{85}\u{7f}\u{feff}", "- а", "e1cib/list/А.Б"]});
        assert_eq!(super::parse(&super::flow(&value)).unwrap().to_json(), value);
    }
}
