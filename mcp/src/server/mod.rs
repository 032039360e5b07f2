//! The MCP server: the operations as tools, over stdio or HTTP.

mod choosing;
mod guidance;
mod handler;
mod http;
mod json_lines;
mod resources;
mod serve;
mod stdio;
#[cfg(test)]
mod tests;
mod tool_names;
mod toolbox;
mod upkeep;

pub use self::choosing::toolbox;
pub use self::serve::serve;
