//! Cutting a text that is not a whole query into the pieces that may be.

use std::ops::Range;

use super::keyword::Keyword;
use super::lexer::{Class, Quotes, tokens};

/// One select or one drop, with no `;` or union at its top level.
pub struct Part {
    pub range: Range<usize>,
    /// Where its joins and its later clauses start. It is still a query if it is cut at any of them.
    pub clauses: Vec<usize>,
}

pub fn parts(text: &str) -> Vec<Part> {
    let readable = match tokens(text, Quotes::Single) {
        Ok(all) => all,
        Err(error) => tokens(&text[..error.at], Quotes::Single).unwrap_or_default(),
    };
    let mut parts = Vec::new();
    let mut open: Option<Part> = None;
    let mut depth = 0usize;
    let mut is_in_join = false;
    for token in readable {
        use Keyword::*;
        let keyword = match token.class {
            Class::Word(keyword) if depth == 0 => keyword,
            _ => None,
        };
        let ends_part = token.class == Class::End || token.text == ";" || keyword == Some(Union);
        match (token.text, keyword, &mut open) {
            _ if ends_part => {
                parts.extend(open.take());
                depth = 0;
            }
            ("(" | "{", ..) => depth += 1,
            (")" | "}", ..) => depth = depth.saturating_sub(1),
            (_, Some(Select | Drop), None) => {
                open = Some(Part {
                    range: token.at..token.at,
                    clauses: Vec::new(),
                });
            }
            (_, Some(Left | Right | Full | Inner | Join), Some(part)) if !is_in_join => {
                part.clauses.push(token.at)
            }
            (_, Some(Where | Group | Having | Order | Totals | Index), Some(part)) => {
                part.clauses.push(token.at)
            }
            _ => {}
        }
        is_in_join = matches!(keyword, Some(Left | Right | Full | Inner | Outer));
        if let Some(part) = &mut open {
            part.range.end = token.at + token.text.len();
        }
    }
    parts
}
