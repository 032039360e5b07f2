//! A parsed module, and where it belongs.

use onecarta_syntax::{Lines, tree};

use crate::model::{Form, LayerId, ModuleKind, Node};

pub struct ParsedModule<'a> {
    pub layer: LayerId,
    pub kind: ModuleKind,
    pub file: String,
    pub text: &'a str,
    pub lines: Lines<'a>,
    pub tree: tree::Module<'a>,
}

impl<'a> ParsedModule<'a> {
    pub fn new(layer: LayerId, kind: ModuleKind, file: String, text: &'a str) -> ParsedModule<'a> {
        ParsedModule {
            layer,
            kind,
            file,
            text,
            lines: Lines::of(text),
            tree: onecarta_syntax::parse(text),
        }
    }
}

/// What a module belongs to.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub object: &'a Node,
    /// The object again, or its form or command.
    pub owner: &'a Node,
    /// Merged; `None` if the owner is no form, or its file was not read.
    pub form: Option<&'a Form>,
    /// All the owner's modules, of every layer. An extension's module sees the base's.
    pub modules: &'a [ParsedModule<'a>],
}
