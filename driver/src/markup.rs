//! The text and the links of an HTML document, or of a formatted string.

const BLOCKS: &[&str] = &["p", "br", "div", "tr", "li", "table", "h1", "h2", "h3", "h4", "h5", "h6"];
const UNSEEN: &[&str] = &["script", "style", "title"];

#[derive(Debug, Default, PartialEq)]
pub struct Markup {
    pub text: String,
    /// Each one's text and address.
    pub links: Vec<(String, String)>,
}

fn address(tag: &str) -> Option<String> {
    let rest = tag.strip_prefix("link ").or_else(|| Some(&tag[tag.to_ascii_lowercase().find("href=")? + 5..]))?.trim();
    let end = |letter: char| {
        rest.chars().next().filter(|first| "\"'".contains(*first)).map_or(letter.is_whitespace(), |quote| letter == quote)
    };
    rest.split(end).find(|part| !part.is_empty()).map(|part| html_escape::decode_html_entities(part).into_owned())
}

impl Markup {
    pub fn read(source: &str) -> Markup {
        let (mut text, mut links, mut open, mut rest) = (String::new(), Vec::new(), None, source);
        let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        while !rest.is_empty() {
            let (content, after) = rest.split_once('<').unwrap_or((rest, ""));
            text += &html_escape::decode_html_entities(&content.replace('\n', " "));
            let (tag, after) = after.split_once(if after.starts_with("!--") { "-->" } else { ">" }).unwrap_or_default();
            let name =
                tag.trim_start_matches('/').split([' ', '\t', '\r', '\n', '/']).next().unwrap_or_default().to_ascii_lowercase();
            rest = after;
            match (name.as_str(), tag.starts_with('/')) {
                ("a" | "link", false) => {
                    open = address(tag).filter(|_| !tag.contains("rel=")).map(|address| (text.len(), address))
                }
                ("a" | "", true) => links.extend(open.take().map(|(start, address)| (plain(&text[start..]), address))),
                ("td" | "th", _) => text.push(' '),
                (name, false) if UNSEEN.contains(&name) => {
                    rest = rest.to_ascii_lowercase().find(&format!("</{name}")).map_or("", |end| &rest[end..])
                }
                (name, _) if BLOCKS.contains(&name) => text.push('\n'),
                _ => {}
            }
        }
        Markup { text: text.lines().map(plain).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"), links }
    }
}

#[cfg(test)]
mod tests {
    use super::Markup;

    #[test]
    fn only_what_a_reader_sees_is_text() {
        let read = Markup::read(
            "<style>p>a{}</style><!-- > --><P>А &lt;\nБ<br/><A HREF='x?a=1&amp;b'><b>В</b> Г</A> <link e1cib/list/Д>Е</> <",
        );
        assert_eq!(read.text, "А < Б\nВ Г Е");
        assert_eq!(
            read.links,
            [("В Г", "x?a=1&b"), ("Е", "e1cib/list/Д")].map(|(text, address)| (text.to_owned(), address.to_owned()))
        );
    }
}
