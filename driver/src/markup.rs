//! The text and the links of an HTML document, or of a formatted string.

const BLOCKS: &[&str] = &["p", "br", "div", "tr", "li", "table", "h1", "h2", "h3", "h4", "h5", "h6"];
const UNSEEN: &[&str] = &["script", "style", "title"];

#[derive(Debug, Default, PartialEq)]
pub struct Markup {
    pub text: String,
    /// Each one's text and address.
    pub links: Vec<(String, String)>,
}

/// The value of a tag's attribute, with or without quotes.
fn attribute<'t>(tag: &'t str, wanted: &str) -> Option<&'t str> {
    let mut rest = tag.split_once(char::is_whitespace)?.1;
    loop {
        let (names, after) = rest.split_once('=')?;
        let after = after.trim_start();
        let (value, tail) = match after.chars().next()? {
            quote @ ('"' | '\'') => after[1..].split_once(quote).unwrap_or((&after[1..], "")),
            _ => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        if names.split_whitespace().next_back()?.eq_ignore_ascii_case(wanted) {
            return Some(value);
        }
        rest = tail;
    }
}

/// A formatted string has `<link address>`, and HTML `<a href="address">`.
fn address(tag: &str) -> Option<String> {
    let written = match tag.strip_prefix("link ") {
        Some(address) => address.trim().trim_matches(['"', '\'']),
        None => attribute(tag, "href")?,
    };
    Some(html_escape::decode_html_entities(written).into_owned())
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
                // HTML's own `<link>` names a style sheet or the like, and is nothing to click.
                ("link", false) if attribute(tag, "rel").is_some() => {}
                ("a" | "link", false) => open = address(tag).map(|address| (text.len(), address)),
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
    fn every_anchor_with_an_address_is_a_link_whatever_else_it_has() {
        let source = r#"<link rel="stylesheet" href="a.css"><a rel="nofollow" href="1">А</a> <a name=x>Нет</a>
            <a data-href="no" title='href=no' HREF = "2?rel=b">Б</a> <a href="">В</a> <link e1cib/app/Г?rel=1>Г</>"#;
        let addresses: Vec<_> = Markup::read(source).links.into_iter().map(|(_, address)| address).collect();
        assert_eq!(addresses, ["1", "2?rel=b", "", "e1cib/app/Г?rel=1"]);
    }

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
