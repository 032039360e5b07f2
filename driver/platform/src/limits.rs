//! Time limits, and the environment variables that set them.

use std::time::Duration;

use onecarta_query::{Code, Failure, Result};

/// A longer limit is cut to this, so that adding it to a time cannot overflow.
const LONGEST_SECONDS: u64 = 86_400;

/// How long to wait for a program.
#[derive(Clone, Copy)]
pub struct TimeLimit {
    pub time: Duration,
    /// The variable that sets it, less its `ONEC_MCP_`. A timeout's message names it.
    pub variable: &'static str,
}

impl TimeLimit {
    /// `variable` decides; if it is not set, the first of `fallbacks` that is.
    pub fn from_environment(
        variable: &'static str,
        fallbacks: &[&'static str],
        usual_seconds: u64,
    ) -> Result<TimeLimit> {
        for &variable in std::iter::once(&variable).chain(fallbacks) {
            if let Some(seconds) = number_in(variable)? {
                return Ok(TimeLimit {
                    time: Duration::from_secs(seconds.min(LONGEST_SECONDS)),
                    variable,
                });
            }
        }
        Ok(TimeLimit {
            time: Duration::from_secs(usual_seconds),
            variable,
        })
    }
}

/// The whole number in the variable `ONEC_MCP_<name>`, if it is set.
pub fn number_in(name: &str) -> Result<Option<u64>> {
    let name = format!("ONEC_MCP_{name}");
    let text = std::env::var(&name).unwrap_or_default();
    if text.trim().is_empty() {
        return Ok(None);
    }
    match text.trim().parse() {
        Ok(number) => Ok(Some(number)),
        Err(error) => Err(Failure::new(
            Code::InvalidArgument,
            format!("{name} must be a whole number ({error}); correct it or unset it"),
        )),
    }
}
