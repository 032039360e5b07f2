//! A property whose value is a file's text.

use clap::Args;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::console::{read_input, read_xml_input};
use crate::operation::{Call, InputPath};

const MAX_CONTENT_BYTES: usize = 16 << 20;

#[derive(Args, Deserialize, JsonSchema)]
pub struct Content {
    /// An .xsd file, for Xsd=, or a file with a query, for Query=
    #[arg(long, value_name = "FILE")]
    from: Option<InputPath>,
}

impl Content {
    pub fn added_to(self, mut properties: Vec<String>, call: &Call) -> Result<Vec<String>> {
        let Some(from) = &self.from else {
            return Ok(properties);
        };
        // A server's standard input is its protocol, so `-` is a file's name here.
        let file = std::path::Path::new(".").join(from.allowed(call)?);
        properties.push(
            match file
                .extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("xsd"))
            {
                true => format!(
                    "Xsd={}",
                    read_xml_input(&file, "the schema", MAX_CONTENT_BYTES)?
                ),
                false => format!(
                    "Query={}",
                    read_input(&file, "the query", MAX_CONTENT_BYTES)?.trim_end()
                ),
            },
        );
        Ok(properties)
    }
}
