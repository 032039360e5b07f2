//! Help pages: loose HTML, reduced to its text.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

const HIDDEN: &[&str] = &["head", "style", "script"];
const BLOCKS: &[&str] = &[
    "p", "br", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "table", "ul", "ol", "hr",
];
const CELLS: &[&str] = &["td", "th"];

/// The visible text of `html`, a line for each block.
pub fn plain_text(html: &str) -> String {
    let mut page = PageText::default();
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
        page.add(event);
        None::<()>
    });
    // With this, a `<` in a script starts no tag.
    emitter.naively_switch_states(true);
    for _ in Tokenizer::new_with_emitter(html.trim_start_matches('\u{feff}'), emitter) {}
    page.text.trim().to_owned()
}

#[derive(Default)]
struct PageText {
    text: String,
    /// The tag whose content is being skipped.
    hidden_by: Option<&'static str>,
}

impl PageText {
    fn add(&mut self, event: CallbackEvent<'_>) {
        match event {
            CallbackEvent::String { value } if self.hidden_by.is_none() => {
                push_words(&mut self.text, &String::from_utf8_lossy(value));
            }
            CallbackEvent::OpenStartTag { name } => {
                // A page may leave its `head` open.
                if self.hidden_by.is_none() || name == b"body" {
                    self.hidden_by = among(HIDDEN, name);
                }
                self.separate(name);
            }
            CallbackEvent::EndTag { name } => {
                if self.hidden_by == among(HIDDEN, name) {
                    self.hidden_by = None;
                }
                self.separate(name);
            }
            _ => {}
        }
    }

    fn separate(&mut self, tag: &[u8]) {
        if among(BLOCKS, tag).is_some() {
            self.text.truncate(self.text.trim_end().len());
            self.text.push('\n');
        } else if among(CELLS, tag).is_some() {
            push_words(&mut self.text, " ");
        }
    }
}

fn among(names: &[&'static str], tag: &[u8]) -> Option<&'static str> {
    names.iter().copied().find(|name| name.as_bytes() == tag)
}

fn push_words(text: &mut String, content: &str) {
    for (at, word) in content.split(char::is_whitespace).enumerate() {
        if at > 0 && !text.ends_with([' ', '\n']) {
            text.push(' ');
        }
        text.push_str(word);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_goes_and_text_stays() {
        let html = "<!DOCTYPE html><html><head><style>p \
                    {}</style><title>Нет</title></head><BODY>\r\n<h1>Товары</h1><!-- a > b \
                    --><p>Цена&nbsp;<b>с</b>\n НДС &laquo;А&raquo; &lt; \
                    5</p><table><tr><td>1</td><td>2</td></tr></table>";
        assert_eq!(plain_text(html), "Товары\nЦена с НДС «А» < 5\n1 2");
    }
}
