//! A place where a feature file or a scenario names something of the sources.

use std::ops::Range;

use onecarta_query::validate::{KnownElement, KnownForm};

/// How the text has the thing's name in it, which decides what a rename does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Spelling {
    /// It has not: it is a title, or the name of an element that is bound to the thing.
    Title,
    /// As a whole part of a link, a full name or a data path.
    Dotted,
    /// Inside the name that the platform gives an element.
    Inside,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mention {
    /// The position of the file among those that were read.
    pub file: usize,
    pub line: u32,
    pub column: u32,
    /// In the file's text. Empty if the text is not there in one piece.
    pub span: Range<usize>,
    /// A full name; for an element, its form's.
    pub name: String,
    pub element: Option<String>,
    pub spelling: Spelling,
}

/// The element itself, its field and its command: each one's name, element and spelling.
pub fn of_element<'f>(
    form: &'f KnownForm,
    element: &'f KnownElement,
    is_named: bool,
) -> Vec<(&'f str, Option<&'f str>, Spelling)> {
    let own = if is_named {
        Spelling::Dotted
    } else {
        Spelling::Title
    };
    let behind = if is_named && element.generated {
        Spelling::Inside
    } else {
        Spelling::Title
    };
    let mut all = vec![(form.view.name.as_str(), Some(element.name.as_str()), own)];
    for name in element.binding.iter().chain(&element.action.target) {
        if name.contains('.') {
            all.push((name, None, behind));
        }
    }
    all
}
