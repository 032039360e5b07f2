//! The words that tell what a whole object is for. They are indexed a second time, with a mark, so
//! that a search by meaning reads short lists of objects and not long ones of members.

use super::analyzer::push_terms;
use crate::model::{Code, Help, Kind, Node, Property, Schema, Value};

const MARK: &str = "@";
/// A help page starts with what its object is for, and goes on to how it is filled in.
const HELP_START_BYTES: usize = 600;

/// The term under which `term` is a topic.
pub fn topic(term: &str) -> String {
    [MARK, term].concat()
}

/// A member's stored parts, as each layer has them.
#[derive(Clone, Copy)]
pub struct TopicSources<'a> {
    pub helps: &'a [Help],
    pub schemas: &'a [Schema],
    pub code: &'a [Code],
}

/// Appends to the terms of the name, the title and the text of `node`, which is `object` or a member
/// of it.
pub fn push_topics(
    object: &Node,
    node: &Node,
    sources: TopicSources<'_>,
    [name, title, text]: [&mut String; 3],
) {
    if node.kind == Kind::Command {
        push_marked(node.synonym.texts(), text);
    }
    if object.kind == Kind::Report {
        let variants = sources.schemas.iter().flat_map(|schema| &schema.variants);
        push_marked(variants.flat_map(|variant| variant.title.texts()), text);
        let methods = sources.code.iter().flat_map(Code::indexed);
        push_marked(methods.map(|(_, method)| method.keywords.as_str()), text);
    }
    if !std::ptr::eq(object, node) {
        return;
    }
    push_marked([node.name.as_str()].into_iter(), name);
    push_marked(node.synonym.texts(), title);
    for (property, value) in node.properties.iter() {
        match (property, value) {
            (Property::Explanation | Property::ToolTip, Value::Text(prose)) => {
                push_marked(prose.texts(), text)
            }
            (_, Value::Text(presentation)) => push_marked(presentation.texts(), title),
            _ => {}
        }
    }
    let pages = sources.helps.iter().flat_map(|help| help.text.texts());
    push_marked(
        pages.map(|page| &page[..page.floor_char_boundary(HELP_START_BYTES)]),
        text,
    );
}

fn push_marked<'t>(texts: impl Iterator<Item = &'t str>, terms: &mut String) {
    let mut plain = String::new();
    for text in texts {
        push_terms(text, &mut plain);
    }
    for term in plain.split_terminator(' ') {
        terms.extend([" ", MARK, term]);
    }
}
