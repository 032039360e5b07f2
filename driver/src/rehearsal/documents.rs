//! Spreadsheets, HTML fields, and labels with their links.

use super::Client;
use super::refusal::{Done, NO_SUCH_VALUE, Refusal, WRONG_STATE, WRONG_TYPE, raise};
use crate::markup::Markup;
use crate::seam::{Method, Value};

const HTML_FILTER: i64 = 1;
const TEXT_FILTER: i64 = 11;

impl Client {
    pub(super) fn of_sheet(&mut self, place: usize, at: usize, method: Method, area: &str) -> Done {
        let rows = self.windows[place]
            .sheets
            .get(&at)
            .cloned()
            .unwrap_or_default();
        match method {
            Method::GetDocumentDataAreaVerticalSize => Ok(rows.len().into()),
            Method::GetDocumentDataAreaHorizontalSize => {
                Ok(rows.iter().map(Vec::len).max().unwrap_or(0).into())
            }
            Method::GetStatePresentation if !rows.is_empty() => Ok(Value::Undefined),
            Method::GetStatePresentation => {
                // In the order in which the manager gives them.
                let state = [
                    (
                        "text",
                        self.data
                            .language
                            .pick("Отчет не сформирован.", "The report is not generated."),
                    ),
                    ("visible", "Да"),
                    ("mode", "Неактуальность"),
                ];
                let mut pairs = state
                    .map(|(key, text)| (key.to_owned(), text.into()))
                    .to_vec();
                if self.manner.is_contrary {
                    pairs.truncate(1);
                }
                Ok(Value::Pairs { pairs })
            }
            Method::GetAreaText => {
                let index = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
                let address = area
                    .split(':')
                    .next()
                    .and_then(|cell| cell.strip_prefix('R')?.split_once('C'));
                let Some((row, column)) =
                    address.and_then(|(row, column)| index(row).zip(index(column)))
                else {
                    return raise(NO_SUCH_VALUE);
                };
                Ok(rows
                    .get(row)
                    .and_then(|row| row.get(column))
                    .map_or("", String::as_str)
                    .into())
            }
            _ => {
                self.reach(place, at)?;
                let Some((path, filter)) = self.file_answers.pop_front() else {
                    return raise(WRONG_STATE);
                };
                let text = rows
                    .iter()
                    .map(|row| row.join("\t") + "\r\n")
                    .collect::<String>();
                let content = match filter {
                    0 | TEXT_FILTER => text,
                    HTML_FILTER => {
                        format!(
                            "<!DOCTYPE html><meta charset=\"utf-8\"><pre>{}</pre>",
                            html_escape::encode_text(&text)
                        )
                    }
                    _ => return raise("a rehearsal writes only txt and html"),
                };
                std::fs::write(path, content)
                    .map(|()| Value::Undefined)
                    .map_err(|error| Refusal::Raised(error.to_string()))
            }
        }
    }

    pub(super) fn of_html(
        &mut self,
        place: usize,
        at: usize,
        method: Method,
        args: &[Value],
    ) -> Done {
        let window = &self.windows[place];
        let html = self.data.text(&window.content.fields, &window.path(at));
        if method == Method::GetDocumentHTML {
            return Ok(Value::Text(html));
        }
        self.reach(place, at)?;
        if method == Method::ClickHTMLDocumentHyperlink {
            return self.click_link(Markup::read(&html), args);
        }
        self.windows[place].set(at, args.first().and_then(Value::text).map(Into::into));
        Ok(Value::Undefined)
    }

    pub(super) fn of_label(
        &mut self,
        place: usize,
        at: usize,
        method: Method,
        args: &[Value],
    ) -> Done {
        let element = self.windows[place].form.elements[at].clone();
        let title = element.title.as_deref().unwrap_or_default();
        if method == Method::GetFormattedStringHyperlinksPresentations {
            return Ok(Value::List(
                Markup::read_formatted(title)
                    .links
                    .into_iter()
                    .map(|(text, _)| Value::Text(text))
                    .collect(),
            ));
        }
        self.reach(place, at)?;
        match method {
            Method::ClickFormattedStringHyperlink => {
                return self.click_link(Markup::read_formatted(title), args);
            }
            Method::Click if element.is_set("Hyperlink", true) => {
                self.tell(format!(
                    "A rehearsal does not run the handler of {}, so nothing has happened.",
                    element.name
                ));
            }
            _ => return raise(WRONG_TYPE),
        }
        Ok(Value::Undefined)
    }

    /// A number is an index from 0, and a string is the text shown.
    fn click_link(&mut self, markup: Markup, args: &[Value]) -> Done {
        let is_meant = |(at, (text, _)): &(usize, (String, String))| {
            args.first()
                .is_some_and(|wanted| *wanted == Value::from(*at) || wanted.text() == Some(text))
        };
        let Some((_, (_, address))) = markup.links.into_iter().enumerate().find(is_meant) else {
            return raise(NO_SUCH_VALUE);
        };
        if address.starts_with("e1cib/") {
            let opened = self.follow(&address);
            self.report(opened);
        } else {
            self.tell(format!(
                "A rehearsal does not follow {address}, so nothing has happened."
            ));
        }
        Ok(Value::Undefined)
    }
}
