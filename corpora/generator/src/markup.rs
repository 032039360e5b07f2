//! Indented XML text.

pub struct Markup {
    text: String,
    open: Vec<String>,
    indent: &'static str,
    line_end: &'static str,
}

impl Markup {
    /// As the Configurator writes: a byte order mark, tabs and CRLF.
    pub fn designer() -> Markup {
        Markup::new("\u{feff}", "\t", "\r\n")
    }

    /// As EDT writes: two spaces and LF.
    pub fn edt() -> Markup {
        Markup::new("", "  ", "\n")
    }

    /// As EDT writes the files whose vocabulary is the Configurator's.
    pub fn edt_with_tabs() -> Markup {
        Markup::new("", "\t", "\n")
    }

    fn new(mark: &str, indent: &'static str, line_end: &'static str) -> Markup {
        Markup {
            text: format!("{mark}<?xml version=\"1.0\" encoding=\"UTF-8\"?>"),
            open: Vec::new(),
            indent,
            line_end,
        }
    }

    fn start_line(&mut self, parts: &[&str]) {
        self.text.push_str(self.line_end);
        self.text
            .extend(std::iter::repeat_n(self.indent, self.open.len()));
        self.text.extend(parts.iter().copied());
    }

    /// An element with whatever `content` writes; an empty tag if that is nothing. `head` may hold
    /// attributes.
    pub fn nest(&mut self, head: &str, content: impl FnOnce(&mut Markup)) {
        self.start_line(&["<", head, ">"]);
        let start = self.text.len();
        self.open.push(name_of(head).to_owned());
        content(self);
        let name = self.open.pop().unwrap_or_default();
        if self.text.len() == start {
            self.text.insert(start - 1, '/');
        } else {
            self.start_line(&["</", &name, ">"]);
        }
    }

    /// An element with text; an empty tag if there is none.
    pub fn leaf(&mut self, head: &str, text: &str) {
        if text.is_empty() {
            return self.start_line(&["<", head, "/>"]);
        }
        let escaped = text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        self.start_line(&["<", head, ">", &escaped, "</", name_of(head), ">"]);
    }

    /// Like `leaf`, but nothing for no text.
    pub fn optional(&mut self, head: &str, text: &str) {
        if !text.is_empty() {
            self.leaf(head, text);
        }
    }

    /// Elements from `tag=text` pairs with spaces between them.
    pub fn leaves(&mut self, pairs: &str) {
        for pair in pairs.split_whitespace() {
            let (tag, text) = pair.split_once('=').unwrap_or((pair, ""));
            self.leaf(tag, text);
        }
    }

    pub fn finish(mut self) -> String {
        if self.line_end == "\n" {
            self.text.push('\n');
        }
        self.text
    }
}

fn name_of(head: &str) -> &str {
    head.split(' ').next().unwrap_or(head)
}

/// A path below the output folder, and the file's text.
pub(crate) type File = (String, String);
