//! What a step means, by its words.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IntoDeserializer;

/// In a step's shape, it stands for a parameter.
pub const PARAMETER: &str = "@";

/// `shapes.txt` has the phrasings of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Act {
    Link,
    Section,
    Open,
    CloseAll,
    Close,
    Closed,
    Window,
    Form,
    Warning,
    NoWarning,
    Message,
    Raise,
    Click,
    Hyperlink,
    Page,
    Expand,
    Activate,
    Next,
    Input,
    Pick,
    Search,
    Mark,
    Clear,
    Change,
    Choose,
    OpenValue,
    Equals,
    Look,
    GoToRow,
    Move,
    SelectRow,
    EndRow,
    AddRow,
    DeleteRow,
    Contains,
    Lacks,
    TableEquals,
    Rows,
    Idle,
    Passive,
}

/// Each number is the position of a parameter.
#[derive(Clone, Copy, Debug)]
pub struct Meaning {
    pub act: Act,
    pub argument: &'static str,
    pub table: Option<usize>,
    pub element: Option<usize>,
    pub is_by_name: bool,
    pub value: Option<usize>,
}

#[derive(Default)]
struct Shapes {
    whole: FxHashMap<String, Meaning>,
    starts: Vec<(String, Meaning)>,
}

/// Every text that a phrasing stands for.
fn expand(phrasing: &str) -> Vec<String> {
    // The last bracket to open has no other inside it.
    let Some(open) = phrasing.rfind(['(', '[']) else {
        return vec![phrasing.to_owned()];
    };
    let (inner, after) = phrasing[open + 1..]
        .split_once([')', ']'])
        .unwrap_or_default();
    let mut choices: Vec<&str> = inner.split('|').collect();
    if phrasing[open..].starts_with('[') {
        choices.push("");
    }
    let mut all = Vec::new();
    for choice in choices {
        all.extend(expand(&[&phrasing[..open], choice, after].concat()));
    }
    all.sort_unstable();
    all.dedup();
    all
}

static SHAPES: LazyLock<Shapes> = LazyLock::new(|| {
    let mut shapes = Shapes::default();
    for section in include_str!("shapes.txt").split("\n= ").skip(1) {
        let mut lines = section
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'));
        let heading = lines.next().unwrap_or_default();
        let (name, argument) = heading.split_once(' ').unwrap_or((heading, ""));
        let named: Result<Act, serde::de::value::Error> =
            Act::deserialize(name.into_deserializer());
        let act = named.expect("a test reads the headings of shapes.txt");
        for phrase in lines.flat_map(expand) {
            shapes.add(&phrase, act, argument);
        }
    }
    shapes
});

impl Shapes {
    fn add(&mut self, phrase: &str, act: Act, argument: &'static str) {
        let slots: Vec<&str> = phrase
            .split(' ')
            .filter(|word| word.starts_with('{'))
            .collect();
        let position = |slot: &str| slots.iter().position(|known| *known == slot);
        let meaning = Meaning {
            act,
            argument,
            table: position("{t}"),
            element: position("{n}").or(position("{x}")),
            is_by_name: position("{n}").is_some(),
            value: position("{v}"),
        };
        let word = |word| {
            if slots.contains(&word) {
                PARAMETER
            } else {
                word
            }
        };
        let shape = phrase
            .split_whitespace()
            .map(word)
            .collect::<Vec<_>>()
            .join(" ");
        match shape.strip_suffix('…') {
            Some(start) => self.starts.push((start.to_owned(), meaning)),
            None => {
                self.whole.entry(shape).or_insert(meaning);
            }
        }
    }
}

/// Of a phrasing that is listed whole.
pub fn meaning_of(shape: &str) -> Option<Meaning> {
    SHAPES.whole.get(shape).copied()
}

/// Of a step that is known only by how it starts.
pub fn meaning_by_start(shape: &str) -> Option<Meaning> {
    let found = SHAPES
        .starts
        .iter()
        .find(|(start, _)| shape.starts_with(start));
    found.map(|(_, meaning)| *meaning)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrasing_tells_where_its_parameters_are_in_either_language() {
        let places = |shape| {
            let meaning = meaning_of(shape).unwrap();
            (
                meaning.act,
                meaning.table,
                meaning.element,
                meaning.is_by_name,
                meaning.value,
            )
        };
        assert_eq!(
            places("в таблице @ в поле с именем @ я ввожу текст @"),
            (Act::Input, Some(0), Some(1), true, Some(2))
        );
        assert_eq!(
            places("i input @ text in @ field of @ table"),
            (Act::Input, Some(2), Some(1), false, Some(0))
        );
        assert!(meaning_of("я нажимаю на кнопку").is_none());
        assert_eq!(meaning_by_start("i save @ as @").unwrap().act, Act::Passive);
    }
}
