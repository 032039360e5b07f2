//! How a file spells its XML.

use super::tag::{Content, Tag};

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

/// Whose habits a file has. EDT keeps roles and schemas as the platform writes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Platform,
    Edt,
}

#[derive(Clone, Debug)]
pub struct Style {
    pub tool: Tool,
    pub line_end: String,
    pub indent: String,
}

impl Style {
    pub fn of(tool: Tool, line_end: &str) -> Style {
        Style {
            tool,
            line_end: line_end.to_owned(),
            indent: if tool == Tool::Edt { "  " } else { "\t" }.to_owned(),
        }
    }

    /// A whole file, without a byte order mark or a final line end.
    pub fn document(&self, root: &Tag) -> String {
        format!(
            "{DECLARATION}{}{}",
            self.line_end,
            self.element(root, "", 1)
        )
    }

    /// `margin` is the indent of its first line, which is not written. The root's `depth` is 1.
    pub fn element(&self, tag: &Tag, margin: &str, depth: usize) -> String {
        let mut out = String::new();
        self.write(tag, &mut margin.to_owned(), depth, &mut out);
        out
    }

    fn write(&self, tag: &Tag, margin: &mut String, depth: usize, out: &mut String) {
        out.extend(["<", &tag.name]);
        for (key, value) in &tag.attributes {
            out.extend([" ", key, "=\"", &escape_attribute(value), "\""]);
        }
        match &tag.content {
            Content::Children(children) if children.is_empty() => return out.push_str("/>"),
            Content::Children(children) => {
                out.push('>');
                let outer = margin.len();
                margin.push_str(&self.indent);
                for child in children {
                    out.extend([self.line_end.as_str(), margin]);
                    self.write(child, margin, depth + 1, out);
                }
                margin.truncate(outer);
                out.extend([self.line_end.as_str(), margin]);
            }
            Content::Text(text) => out.extend([">", &self.escape(text)]),
            Content::Qualified { namespace, name } => {
                let namespace = escape_attribute(namespace);
                let name = self.escape(name);
                out.push_str(&format!(
                    r#" xmlns:d{depth}p1="{namespace}">d{depth}p1:{name}"#
                ));
            }
        }
        out.extend(["</", &tag.name, ">"]);
    }

    pub fn escape(&self, text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        for letter in text.chars() {
            match (letter, self.tool) {
                ('&', _) => escaped.push_str("&amp;"),
                ('<', _) => escaped.push_str("&lt;"),
                ('>', Tool::Platform) => escaped.push_str("&gt;"),
                // XML forbids `]]>` in text.
                ('>', Tool::Edt) if escaped.ends_with("]]") => escaped.push_str("&gt;"),
                ('"', Tool::Edt) => escaped.push_str("&quot;"),
                ('\r', _) => escaped.push_str("&#xD;"),
                // The platform has a bare line feed in text, whatever it has between tags.
                ('\n', Tool::Edt) if self.line_end == "\r\n" => escaped.push_str("\r\n"),
                _ => escaped.push(letter),
            }
        }
        escaped
    }
}

pub(super) fn escape_attribute(value: &str) -> String {
    quick_xml::escape::partial_escape(value).replace('"', "&quot;")
}
