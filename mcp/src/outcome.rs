//! The kinds of result that an operation may give, and how each is printed or sent.
//!
//! | Result | On the command line | Over MCP |
//! |---|---|---|
//! | `Answer<T>` | Text, or JSON | In pages |
//! | `Whole<T>` | Text, or JSON | In one piece |
//! | `AsJson<T>` | | In one piece, with its JSON as the text |
//! | `Status` | The command has printed by itself | |

use onecarta_query::paging::{Page, Paged};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::console::{Output, Status};
use crate::render::{self, Render};

pub type JsonObject = Map<String, Value>;

/// A result that is never long.
pub struct Whole<T>(pub T);

/// A tool's result that has no text of its own.
pub struct AsJson<T>(pub T);

/// A tool's list. Its text is the list, and its structure has the list under `result`.
#[derive(Serialize, JsonSchema)]
pub struct JsonList<T> {
    pub result: Vec<T>,
}

/// What a tool sends: one result, as structure and as text.
#[derive(Clone)]
pub struct Reply {
    pub structure: Value,
    pub text: String,
}

impl Reply {
    pub fn new(result: &(impl Serialize + Render)) -> Reply {
        Reply {
            structure: json!(result),
            text: result.to_text(),
        }
    }
}

/// A command's result.
pub trait Printable {
    fn print(&self, output: Output) -> Status;
}

/// A tool's result.
pub trait Sendable {
    /// The type of a reply's structure.
    type Shape: JsonSchema;
    const IS_PAGED: bool = false;

    fn into_outcome(self) -> Box<dyn Outcome>;
}

/// A tool's result of any type. A task keeps one, so that it can be paged without running again.
pub trait Outcome: Send + Sync {
    fn reply(&self, offset: usize) -> Result<Reply>;

    /// Like `reply`, without a copy of a large result.
    fn into_reply(self: Box<Self>, offset: usize) -> Result<Reply>;
}

impl Printable for Status {
    fn print(&self, _: Output) -> Status {
        *self
    }
}

impl<T: Serialize> Printable for Answer<T>
where
    Answer<T>: Render,
{
    fn print(&self, output: Output) -> Status {
        let status = output.result(self);
        output.warn_if_stale(self.stale.as_ref());
        status
    }
}

impl<T: Paged + Clone + Send + Sync + 'static> Outcome for Answer<T>
where
    Answer<T>: Render,
{
    fn reply(&self, offset: usize) -> Result<Reply> {
        Box::new(self.clone()).into_reply(offset)
    }

    fn into_reply(self: Box<Self>, offset: usize) -> Result<Reply> {
        Ok(Reply::new(&self.page(offset)?))
    }
}

impl<T: JsonSchema + 'static> Sendable for Answer<T>
where
    Answer<T>: Outcome,
{
    type Shape = Page<T>;
    const IS_PAGED: bool = true;

    fn into_outcome(self) -> Box<dyn Outcome> {
        Box::new(self)
    }
}

impl<T> Render for Page<T>
where
    Answer<T>: Render,
{
    fn render(&self, page: &mut render::Page) {
        if let Some(position) = self
            .page
            .as_ref()
            .filter(|position| !position.sections.is_empty())
        {
            page.line("This answer is long. Its sections, their sizes, and what to add to the call to get each:");
            let rows = position.sections.iter();
            page.rows(rows.map(|section| {
                [
                    section.name.clone(),
                    section.count.to_string(),
                    section.ask.clone(),
                ]
            }));
            page.line("");
        }
        self.answer.render(page);
        if let Some(stale) = &self.answer.stale {
            page.line(format!("Warning: {}.", stale.message));
        }
        if let Some(position) = &self.page {
            page.line(&position.message);
        }
    }
}

impl<T: Serialize + Render> Printable for Whole<T> {
    fn print(&self, output: Output) -> Status {
        output.result(&self.0)
    }
}

impl<T: Serialize + JsonSchema + Render> Sendable for Whole<T> {
    type Shape = T;

    fn into_outcome(self) -> Box<dyn Outcome> {
        Box::new(Reply::new(&self.0))
    }
}

impl<T: Serialize + JsonSchema> Sendable for AsJson<T> {
    type Shape = T;

    fn into_outcome(self) -> Box<dyn Outcome> {
        let structure = json!(self.0);
        Box::new(Reply {
            text: structure.to_string(),
            structure,
        })
    }
}

impl<T: Serialize + JsonSchema> Sendable for JsonList<T> {
    type Shape = JsonList<T>;

    fn into_outcome(self) -> Box<dyn Outcome> {
        let structure = json!(self);
        Box::new(Reply {
            text: structure["result"].to_string(),
            structure,
        })
    }
}

/// A tool that passes on another tool's reply cannot say what is in it.
impl Sendable for Reply {
    type Shape = JsonObject;

    fn into_outcome(self) -> Box<dyn Outcome> {
        Box::new(self)
    }
}

impl Outcome for Reply {
    fn reply(&self, _: usize) -> Result<Reply> {
        Ok(self.clone())
    }

    fn into_reply(self: Box<Self>, _: usize) -> Result<Reply> {
        Ok(*self)
    }
}
