//! Help pages: loose HTML, reduced to its text.

const HIDDEN: &[&str] = &["head", "style", "script"];
const BLOCKS: &[&str] = &["p", "br", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "table", "ul", "ol", "hr"];

/// The visible text of `html`, a line for each block.
pub fn plain_text(html: &str) -> String {
    let mut text = String::with_capacity(html.len() / 2);
    let mut rest = html.trim_start_matches('\u{feff}');
    let mut hidden_until = None;
    while !rest.is_empty() {
        let (content, markup) = rest.split_once('<').unwrap_or((rest, ""));
        if hidden_until.is_none() {
            push_words(&mut text, &html_escape::decode_html_entities(content));
        }
        let (tag, tail) = markup.split_once(if markup.starts_with("!--") { "-->" } else { ">" }).unwrap_or((markup, ""));
        let name = tag.trim_start_matches('/').split(|letter: char| !letter.is_ascii_alphanumeric()).next().unwrap_or_default();
        let among = |names: &[&'static str]| names.iter().copied().find(|known| known.eq_ignore_ascii_case(name));
        if hidden_until.is_none() && !tag.starts_with('/') {
            hidden_until = among(HIDDEN);
        } else if tag.starts_with('/') && among(HIDDEN) == hidden_until || among(&["body"]).is_some() {
            hidden_until = None;
        }
        if among(BLOCKS).is_some() {
            text.truncate(text.trim_end().len());
            text.push('\n');
        } else if among(&["td", "th"]).is_some() {
            push_words(&mut text, " ");
        }
        rest = tail;
    }
    text.trim().to_owned()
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
        let html = "<!DOCTYPE html><html><head><style>p {}</style><title>Нет</title></head><BODY>\r\n<h1>Товары</h1>\
                    <!-- a > b --><p>Цена&nbsp;<b>с</b>\n НДС &laquo;А&raquo; &lt; 5</p><table><tr><td>1</td><td>2</td></tr></table>";
        assert_eq!(plain_text(html), "Товары\nЦена с НДС «А» < 5\n1 2");
    }
}
