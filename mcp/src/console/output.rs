//! Results to stdout, everything else to stderr, and the exit status.

use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use std::ops::ControlFlow;

use onecarta_query::stale::Stale;
use onecarta_query::{Code, Failure};
use schemars::JsonSchema;
use serde::Serialize;

use crate::render::Render;

/// A command's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// Nothing found, or findings.
    Findings = 1,
    CouldNotRun = 2,
}

impl Status {
    pub fn or_findings(self, has_findings: bool) -> Status {
        if self == Status::Done && has_findings {
            Status::Findings
        } else {
            self
        }
    }
}

/// A failure as JSON.
#[derive(Serialize, JsonSchema)]
pub struct Failed<'f> {
    pub error: &'f Failure,
}

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    pub fn result(self, result: &(impl Serialize + Render)) -> Status {
        self.write(result).or_findings(result.has_findings())
    }

    /// Like `result`, for a caller that judges the findings itself.
    pub fn write(self, result: &(impl Serialize + Render)) -> Status {
        if !self.json {
            return self.document(&result.to_text());
        }
        let mut lines = self.lines();
        let _ = lines.write(result);
        lines.finish()
    }

    /// A result that is already in its final form.
    pub fn document(self, text: &str) -> Status {
        let mut lines = self.lines();
        lines.result = lines.out.write_all(text.as_bytes());
        lines.finish()
    }

    pub fn failure(self, failure: &Failure) -> Status {
        if self.json {
            let mut lines = self.lines();
            let _ = lines.write(&Failed { error: failure });
            lines.finish();
        } else {
            say(failure.to_text().trim_end());
        }
        if matches!(failure.code, Code::NotFound | Code::InvalidLink) {
            Status::Findings
        } else {
            Status::CouldNotRun
        }
    }

    /// A word for a person, beside the result.
    pub fn remark(self, remark: &str) {
        if !self.json {
            say(remark);
        }
    }

    pub fn warn_if_stale(self, stale: Option<&Stale>) {
        if let Some(stale) = stale {
            self.remark(&format!("Warning: {}.", stale.message));
        }
    }

    pub fn lines(self) -> Lines {
        Lines {
            out: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            result: Ok(()),
        }
    }
}

/// A line on stderr. If that is closed, there is nobody to tell.
pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// JSON values on stdout, one to a line.
pub struct Lines {
    out: BufWriter<StdoutLock<'static>>,
    result: io::Result<()>,
}

impl Lines {
    pub fn write(&mut self, value: &impl Serialize) -> ControlFlow<()> {
        self.result = match serde_json::to_writer(&mut self.out, value) {
            Ok(()) => self.out.write_all(b"\n"),
            Err(error) => Err(error.into()),
        };
        if self.result.is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    pub fn finish(mut self) -> Status {
        match self.result.and_then(|()| self.out.flush()) {
            // The reader has all that it wanted, as with `| head`.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                say(&format!("error: cannot write the result: {error}"));
                Status::CouldNotRun
            }
            _ => Status::Done,
        }
    }
}
