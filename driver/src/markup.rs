//! The text and the links of an HTML document, or of a formatted string.

use html5gum::{DefaultEmitter, Token, Tokenizer};

const BLOCKS: &[&str] = &[
    "p", "br", "div", "tr", "li", "table", "h1", "h2", "h3", "h4", "h5", "h6",
];
const UNSEEN: &[&str] = &["script", "style", "title"];

#[derive(Debug, Default, PartialEq)]
pub struct Markup {
    pub text: String,
    /// Each one's text and address.
    pub links: Vec<(String, String)>,
}

/// The `<a>` that is open.
struct Anchor {
    /// Where its text starts.
    start: usize,
    address: String,
}

impl Markup {
    pub fn read(html: &str) -> Markup {
        let mut emitter = DefaultEmitter::default();
        // With this, a `<` in a script starts no tag.
        emitter.naively_switch_states(true);
        let mut text = String::new();
        let mut links = Vec::new();
        let mut anchor = None;
        let mut is_unseen = false;
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            match token {
                Token::String(content) if !is_unseen => {
                    text += &decoded(&content.value).replace('\n', " ")
                }
                Token::StartTag(tag) => {
                    let name = decoded(&tag.name);
                    is_unseen = UNSEEN.contains(&&*name);
                    if name == "a" {
                        let address = tag
                            .attributes
                            .get(&b"href"[..])
                            .map(|address| decoded(&address.value));
                        anchor = address.map(|address| Anchor {
                            start: text.len(),
                            address,
                        });
                    }
                    text += separator(&name);
                }
                Token::EndTag(tag) => {
                    let name = decoded(&tag.name);
                    is_unseen = false;
                    if name == "a"
                        && let Some(Anchor { start, address }) = anchor.take()
                    {
                        links.push((single_spaced(&text[start..]), address));
                    }
                    text += separator(&name);
                }
                _ => {}
            }
        }
        let lines: Vec<_> = text
            .lines()
            .map(single_spaced)
            .filter(|line| !line.is_empty())
            .collect();
        Markup {
            text: lines.join("\n"),
            links,
        }
    }

    /// A formatted string is like HTML, but its links are written as `<link ADDRESS>text</>`.
    pub fn read_formatted(source: &str) -> Markup {
        let mut html = String::new();
        let mut rest = source;
        while let Some((before, link)) = rest.split_once("<link ")
            && let Some((address, after)) = link.split_once('>')
        {
            let address = address
                .trim()
                .trim_matches(['"', '\''])
                .replace('"', "&quot;");
            html += &format!("{before}<a href=\"{address}\">");
            rest = after;
        }
        Markup::read(&(html + rest).replace("</>", "</a>"))
    }
}

fn decoded(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn separator(tag: &str) -> &'static str {
    match tag {
        "td" | "th" => " ",
        _ if BLOCKS.contains(&tag) => "\n",
        _ => "",
    }
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::Markup;

    #[test]
    fn every_anchor_with_an_address_is_a_link_whatever_else_it_has() {
        let source = r#"<link rel="stylesheet" href="a.css"><a rel="nofollow" href="1">А</a> <a name=x>Нет</a>
            <a data-href="no" title='href=no' HREF = "2?rel=b">Б</a> <a href="">В</a>"#;
        let addresses: Vec<_> = Markup::read(source)
            .links
            .into_iter()
            .map(|(_, address)| address)
            .collect();
        assert_eq!(addresses, ["1", "2?rel=b", ""]);
    }

    #[test]
    fn only_what_a_reader_sees_is_text() {
        let read = Markup::read_formatted(
            "<style>p>a{}</style><!-- > --><P>А &lt;\n\
             Б<br/><A HREF='x?a=1&amp;b'><b>В</b> Г</A> <link e1cib/list/Д?rel=1>Е</>",
        );
        assert_eq!(read.text, "А < Б\nВ Г Е");
        assert_eq!(
            read.links,
            [("В Г", "x?a=1&b"), ("Е", "e1cib/list/Д?rel=1")]
                .map(|(text, address)| (text.to_owned(), address.to_owned()))
        );
    }
}
