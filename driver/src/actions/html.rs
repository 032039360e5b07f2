//! HTML fields, as the testing API has them: the document as it was given, without what scripts
//! have built.

use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fields::FieldName;
use super::labels::{Clicked, click, only_link};
use super::{Found, number};
use crate::markup::Markup;
use crate::seam::member::HTML;
use crate::seam::{Method, Value};
use crate::session::{Action, Screen, Session, Target, as_refusal};

fn read(field: &FieldName, session: &mut Session) -> Result<(Screen, Target, String)> {
    let (screen, field) = field.locate(session)?;
    if field.node.kind != HTML {
        return Err(Failure::new(
            Code::InvalidArgument,
            format!("{} is no HTML field; field_info reads it", field.node.name),
        ));
    }
    let html = session.ask(
        &field.node,
        Method::GetDocumentHTML,
        ["".into(), Value::Undefined],
    )?;
    let html = html.map_err(|cause| {
        Failure::new(
            Code::Client,
            format!("the client refused to give the document: {cause}"),
        )
    })?;
    Ok((screen, field, html.text().unwrap_or_default().to_owned()))
}

/// Read an HTML field's text and links
#[derive(Deserialize, JsonSchema)]
pub struct HtmlFieldContent {
    #[serde(flatten)]
    pub field: FieldName,
    #[serde(default)]
    pub include_html: bool,
    #[serde(default = "number::<20_000>")]
    pub max_chars: usize,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Content {
    pub text: String,
    pub html: Option<String>,
    pub links: Vec<String>,
    pub text_length: usize,
    pub html_length: usize,
    pub truncated: bool,
}

impl Action for HtmlFieldContent {
    const NAME: &str = "html_field_content";
    const GROUP: &str = "forms";
    type Output = Found<Content>;

    fn run(self, session: &mut Session) -> Result<Found<Content>> {
        Found::of("field_not_found", || {
            let (.., html) = read(&self.field, session)?;
            let Markup { text, links } = Markup::read(&html);
            let cut = |text: &str| text.chars().take(self.max_chars).collect();
            let text_length = text.chars().count();
            let html_length = html.chars().count();
            Ok(Content {
                text: cut(&text),
                html: self.include_html.then(|| cut(&html)),
                links: links.into_iter().map(|(text, _)| text).collect(),
                text_length,
                html_length,
                truncated: if self.include_html {
                    html_length
                } else {
                    text_length
                } > self.max_chars,
            })
        })
    }
}

/// Click a link in an HTML field, by its text or its index from 0
#[derive(Deserialize, JsonSchema)]
pub struct HtmlFieldClickLink {
    #[serde(flatten)]
    pub field: FieldName,
    #[serde(default)]
    pub link: String,
    #[serde(default = "no_index")]
    pub link_index: i64,
}

fn no_index() -> i64 {
    -1
}

impl Action for HtmlFieldClickLink {
    const NAME: &str = "html_field_click_link";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = Clicked;

    fn run(self, session: &mut Session) -> Result<Clicked> {
        let (screen, field, html) = read(&self.field, session).map_err(as_refusal)?;
        let links: Vec<_> = Markup::read(&html)
            .links
            .into_iter()
            .map(|(text, _)| text)
            .collect();
        let at = usize::try_from(self.link_index).or_else(|_| only_link(&links, &self.link))?;
        let beyond = || {
            Failure::new(
                Code::InvalidArgument,
                format!(
                    "argument `link_index`: the document has {} links",
                    links.len()
                ),
            )
        };
        click(
            session,
            &screen,
            &field,
            Method::ClickHTMLDocumentHyperlink,
            Some((at, links.get(at).ok_or_else(beyond)?.clone())),
        )
    }
}

/// Replace an HTML field's document
#[derive(Deserialize, JsonSchema)]
pub struct HtmlFieldInput {
    #[serde(flatten)]
    pub field: FieldName,
    pub html: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Replaced {
    /// The field now has the same text.
    pub set: bool,
    pub field: String,
}

impl Action for HtmlFieldInput {
    const NAME: &str = "html_field_input";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = Replaced;

    fn run(self, session: &mut Session) -> Result<Replaced> {
        let (_, field, _) = read(&self.field, session).map_err(as_refusal)?;
        field.check_reachable()?;
        session.check_harmless_to_edit(&field)?;
        session.act(
            &field.node,
            Method::InputDocumentHTML,
            [self.html.as_str().into()],
            "take the document",
        )?;
        Ok(Replaced {
            set: Markup::read(&read(&self.field, session)?.2).text == Markup::read(&self.html).text,
            field: field.node.name,
        })
    }
}
