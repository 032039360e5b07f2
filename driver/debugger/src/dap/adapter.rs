//! Answering an editor's requests, and telling it of events.

use std::collections::BTreeMap;
use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use onecarta_indexer::display_path;
use onecarta_platform::{Access, Observer};
use onecarta_query::{Code, Failure, Result};
use serde_json::{Value, json};

use super::framing;
use super::requests::{Envelope, Request, Start};
use crate::breakpoints::{Breakpoint, Location, Wish};
use crate::session::{Debugger, Errors, Notice, Order, Resume};
use crate::sources::Sources;
use crate::stop::{Reason, Variable};

const TICK: Duration = Duration::from_millis(20);
const MOST_VARIABLES: usize = 1000;

/// What the adapter asks of the program that runs it.
pub trait Host {
    fn observer(&self) -> &dyn Observer;
    /// Up to date.
    fn sources(&self) -> Result<Sources>;
    /// The base of this name or address, or else the default one.
    fn base(&self, name: Option<&str>) -> Result<Access>;
    fn is_read_only(&self) -> bool;
}

struct Adapter<'a> {
    host: &'a dyn Host,
    output: &'a mut dyn Write,
    sent: u64,
    /// 1, unless the editor counts lines from 0.
    first_line: u32,
    debugger: Option<(Debugger, Receiver<Notice>)>,
    /// The base whose client starts once the editor has set its breakpoints.
    to_launch: Option<Access>,
    /// The breakpoints that each request has set: by file, or with none by methods' names.
    owned: BTreeMap<Option<PathBuf>, Vec<u32>>,
    /// A frame's id is its position here, plus one. Each is a thread and a level.
    frames: Vec<(u32, usize)>,
    /// Those to send after the answer that is being made.
    events: Vec<(&'static str, Value)>,
    is_over: bool,
}

/// Returns when the editor has left or the host has cancelled, with the debugger closed.
pub fn serve(
    mut input: impl BufRead + Send + 'static,
    output: &mut dyn Write,
    host: &dyn Host,
) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    std::thread::spawn(move || {
        while let Some(message) = framing::read(&mut input).transpose() {
            let is_last = message.is_err();
            if sender.send(message).is_err() || is_last {
                return;
            }
        }
    });
    let mut adapter = Adapter {
        host,
        output,
        sent: 0,
        first_line: 1,
        debugger: None,
        to_launch: None,
        owned: BTreeMap::new(),
        frames: Vec::new(),
        events: Vec::new(),
        is_over: false,
    };
    while !adapter.is_over && !host.observer().is_cancelled() {
        match messages.recv_timeout(TICK) {
            Ok(message) => adapter.answer(&message.map_err(|error| invalid(error.to_string()))?),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        adapter.pass_on_events();
    }
    Ok(())
}

fn invalid(message: impl Into<String>) -> Failure {
    Failure::new(Code::InvalidArgument, message)
}

fn told(failure: &Failure) -> String {
    match &failure.suggestions[..] {
        [] => failure.message.clone(),
        all => format!("{} (there are: {})", failure.message, all.join("; ")),
    }
}

fn source(path: &Path) -> Value {
    json!({"name": path.file_name().unwrap_or_default().to_string_lossy(), "path": display_path(path)})
}

fn shown(variable: &Variable) -> String {
    match (&variable.error, variable.size) {
        (Some(error), _) => format!("<{error}>"),
        (None, Some(size)) => format!("{} ({size})", variable.value),
        (None, None) => variable.value.clone(),
    }
}

impl Adapter<'_> {
    fn send(&mut self, mut message: Value) {
        self.sent += 1;
        message["seq"] = self.sent.into();
        self.is_over |= framing::write(self.output, &message).is_err();
    }

    fn answer(&mut self, message: &[u8]) {
        let Ok(Envelope {
            seq,
            command,
            arguments,
        }) = serde_json::from_slice(message)
        else {
            return self.events.push(("output", json!({"category": "stderr", "output": "onecarta got a message that is no request\n"})));
        };
        let request = serde_json::from_value(
            json!({"command": command, "arguments": arguments.unwrap_or(json!({}))}),
        );
        let request = request.map_err(|error| {
            invalid(format!(
                "onecarta does not take this `{command}`: {}",
                error
                    .to_string()
                    .split(", expected one of")
                    .next()
                    .unwrap_or_default()
            ))
        });
        let mut response =
            json!({"type": "response", "request_seq": seq, "command": command, "success": true});
        match request.and_then(|request| self.perform(request)) {
            Ok(body) => response["body"] = body,
            Err(failure) => {
                (response["success"], response["message"]) = (false.into(), told(&failure).into())
            }
        }
        self.send(response);
    }

    fn pass_on_events(&mut self) {
        if let Some((debugger, notices)) = &self.debugger {
            let mut has_ended = debugger.has_client_ended();
            for notice in notices.try_iter() {
                has_ended |= matches!(notice, Notice::Ended(_));
                self.events.push(event_of(notice));
            }
            if has_ended {
                self.debugger = None;
                self.events.push(("terminated", json!({})));
            }
        }
        for (event, body) in std::mem::take(&mut self.events) {
            self.send(json!({"type": "event", "event": event, "body": body}));
        }
    }

    fn debugger(&self) -> Result<&Debugger> {
        self.debugger
            .as_ref()
            .map(|(debugger, _)| debugger)
            .ok_or_else(|| invalid("there is no debugger; launch or attach first"))
    }

    fn ensure_may_evaluate(&self) -> Result<()> {
        match self.host.is_read_only() {
            true => Err(Failure::new(
                Code::Refused,
                "the debugger is read-only, and an expression may change the base",
            )),
            false => Ok(()),
        }
    }

    fn frame(&self, id: usize) -> Result<(Option<u32>, usize)> {
        let (thread, level) = self
            .frames
            .get(id.wrapping_sub(1))
            .ok_or_else(|| invalid("there is no such frame"))?;
        Ok((Some(*thread), *level))
    }

    fn perform(&mut self, request: Request) -> Result<Value> {
        match request {
            Request::Initialize { lines_start_at1 } => {
                self.first_line = u32::from(lines_start_at1 != Some(false));
                return Ok(capabilities());
            }
            Request::Launch(start) => self.start(start, true)?,
            Request::Attach(start) => self.start(start, false)?,
            Request::SetBreakpoints {
                source,
                breakpoints,
            } => {
                let wishes = breakpoints.into_iter().map(|one| {
                    let location = Location::File {
                        path: source.path.clone(),
                        line: one.line.saturating_add(1 - self.first_line),
                    };
                    Wish {
                        location,
                        condition: one.condition,
                        log: one.log_message,
                    }
                });
                return self.set_breakpoints(Some(source.path.clone()), wishes.collect());
            }
            Request::SetFunctionBreakpoints { breakpoints } => {
                let wishes = breakpoints.into_iter().map(|one| Wish {
                    location: Location::Method {
                        name: one.name,
                        line: None,
                        layer: None,
                    },
                    condition: one.condition,
                    log: None,
                });
                return self.set_breakpoints(None, wishes.collect());
            }
            Request::SetExceptionBreakpoints {
                filters,
                filter_options,
            } => {
                let is_on = !filters.is_empty() || !filter_options.is_empty();
                let parts = filter_options
                    .into_iter()
                    .filter_map(|option| option.condition)
                    .filter(|part| !part.is_empty());
                self.debugger()?.on_errors(if is_on {
                    Errors::Stop(parts.collect())
                } else {
                    Errors::Ignore
                })?;
            }
            Request::ConfigurationDone {} => {
                if let Some(access) = self.to_launch.take() {
                    self.debugger()?
                        .start_client(&access, false, self.host.observer())?;
                }
            }
            Request::Threads {} => {
                return Ok(
                    json!({"threads": self.debugger().map(Debugger::threads).unwrap_or_default()}),
                );
            }
            Request::StackTrace {
                thread_id,
                start_frame,
                levels,
            } => return self.stack(thread_id, start_frame.unwrap_or(0), levels),
            Request::Scopes { frame_id } => {
                let (thread, level) = self.frame(frame_id)?;
                let scopes = self.debugger()?.scopes(thread, level)?.into_iter();
                return Ok(
                    json!({"scopes": Vec::from_iter(scopes.map(|one| json!({"name": one.name, "variablesReference": one.reference, "expensive": false})))}),
                );
            }
            Request::Variables {
                variables_reference,
                filter,
                start,
                count,
            } => return self.variables(variables_reference, filter, start, count),
            Request::Evaluate {
                expression,
                frame_id,
                context,
            } => {
                // A pointer that rests on a call must not run it.
                if context.as_deref() == Some("hover") && expression.contains('(') {
                    return Err(invalid("a call is not evaluated on hover"));
                }
                self.ensure_may_evaluate()?;
                let (thread, level) = frame_id.map_or(Ok((None, 0)), |id| self.frame(id))?;
                let value = self.debugger()?.evaluate(thread, level, &expression)?;
                return Ok(
                    json!({"result": shown(&value), "type": value.type_name, "variablesReference": value.reference.unwrap_or(0), "indexedVariables": value.size.unwrap_or(0)}),
                );
            }
            Request::Continue { thread_id } => {
                self.debugger()?.resume(Some(thread_id), Resume::Continue)?;
                return Ok(json!({"allThreadsContinued": false}));
            }
            Request::Next { thread_id } => {
                self.debugger()?.resume(Some(thread_id), Resume::Over)?
            }
            Request::StepIn { thread_id } => {
                self.debugger()?.resume(Some(thread_id), Resume::In)?
            }
            Request::StepOut { thread_id } => {
                self.debugger()?.resume(Some(thread_id), Resume::Out)?
            }
            Request::Pause {} => self.debugger()?.pause()?,
            Request::Terminate {} => self.debugger()?.close(),
            Request::Disconnect {} => (self.debugger, self.is_over) = (None, true),
        }
        Ok(json!({}))
    }

    fn start(&mut self, start: Start, launches: bool) -> Result<()> {
        if self.debugger.is_some() {
            return Err(invalid("a debugger runs already"));
        }
        let access = (launches || start.base.is_some())
            .then(|| self.host.base(start.base.as_deref()))
            .transpose()?;
        let target = access.as_ref().map(|access| &access.target);
        let order = Order::for_base(
            target,
            start.url.as_deref(),
            start.alias.as_deref(),
            self.host.sources()?,
        )?;
        let debugger = Debugger::start(
            Order {
                password: start.password,
                ..order
            },
            self.host.observer(),
        )?;
        if !launches {
            let hint = format!(
                "A client is debugged here if it is started with {}\n",
                debugger.client_switches().join(" ")
            );
            self.events
                .push(("output", json!({"category": "console", "output": hint})));
        }
        let notices = debugger.listen();
        // These were found before anything listened.
        for thread in debugger.threads() {
            self.events.push(event_of(Notice::Started(thread.id)));
            self.events.extend(thread.stopped.then(|| {
                event_of(Notice::Stopped {
                    thread: thread.id,
                    reason: Reason::Pause,
                    breakpoint: None,
                    error: None,
                })
            }));
        }
        self.debugger = Some((debugger, notices));
        self.to_launch = access.filter(|_| launches);
        self.events.push(("initialized", json!({})));
        Ok(())
    }

    fn set_breakpoints(&mut self, owner: Option<PathBuf>, wishes: Vec<Wish>) -> Result<Value> {
        if wishes
            .iter()
            .any(|wish| wish.condition.is_some() || wish.log.is_some())
        {
            self.ensure_may_evaluate()?;
        }
        let old = self.owned.get(&owner).cloned().unwrap_or_default();
        let placed = self
            .debugger()?
            .replace_breakpoints(|one| old.contains(&one.id), &wishes)?;
        self.owned
            .insert(owner, placed.iter().flatten().map(|one| one.id).collect());
        let described = |one: &Result<Breakpoint>| match one {
            Ok(one) => {
                json!({"id": one.id, "verified": true, "line": one.line + self.first_line - 1, "source": source(&one.path), "message": one.notes.join("; ")})
            }
            Err(failure) => json!({"verified": false, "message": told(failure)}),
        };
        Ok(json!({"breakpoints": Vec::from_iter(placed.iter().map(described))}))
    }

    fn stack(&mut self, thread: u32, first: usize, count: Option<usize>) -> Result<Value> {
        let all = self.debugger()?.stack(Some(thread))?;
        let mut frames = Vec::new();
        for (level, frame) in all
            .iter()
            .enumerate()
            .skip(first)
            .take(count.filter(|count| *count > 0).unwrap_or(usize::MAX))
        {
            if !self.frames.contains(&(thread, level)) {
                self.frames.push((thread, level));
            }
            let id = self
                .frames
                .iter()
                .position(|known| *known == (thread, level))
                .unwrap_or(0)
                + 1;
            let mut described = json!({"id": id, "name": frame.method, "line": (frame.line + self.first_line).saturating_sub(1), "column": 1});
            if let Some(path) = &frame.path {
                described["source"] = source(path);
            }
            frames.push(described);
        }
        Ok(json!({"stackFrames": frames, "totalFrames": all.len()}))
    }

    fn variables(
        &self,
        reference: u32,
        filter: Option<String>,
        first: Option<usize>,
        count: Option<usize>,
    ) -> Result<Value> {
        let count = count
            .filter(|count| *count > 0)
            .unwrap_or(MOST_VARIABLES)
            .min(MOST_VARIABLES);
        let mut all = self
            .debugger()?
            .variables(reference, first.unwrap_or(0), count)?
            .variables;
        all.retain(|one| {
            filter
                .as_deref()
                .is_none_or(|filter| one.name.starts_with('[') == (filter == "indexed"))
        });
        let described = |one: &Variable| json!({"name": one.name, "value": shown(one), "type": one.type_name, "variablesReference": one.reference.unwrap_or(0), "indexedVariables": one.size.unwrap_or(0)});
        Ok(json!({"variables": Vec::from_iter(all.iter().map(described))}))
    }
}

fn capabilities() -> Value {
    let errors = json!({"filter": "errors", "label": "Errors", "supportsCondition": true, "conditionDescription": "A part of the error's text"});
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsFunctionBreakpoints": true,
        "supportsConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsEvaluateForHovers": true,
        "supportsExceptionFilterOptions": true,
        "supportsTerminateRequest": true,
        "exceptionBreakpointFilters": [errors],
    })
}

fn event_of(notice: Notice) -> (&'static str, Value) {
    match notice {
        Notice::Started(thread) => ("thread", json!({"reason": "started", "threadId": thread})),
        Notice::Quit(thread) => ("thread", json!({"reason": "exited", "threadId": thread})),
        Notice::Logged(line) => (
            "output",
            json!({"category": "console", "output": line + "\n"}),
        ),
        Notice::Ended(cause) => (
            "output",
            json!({"category": "console", "output": format!("The debugger has ended: {cause}\n")}),
        ),
        Notice::Stopped {
            thread,
            reason,
            breakpoint,
            error,
        } => {
            let reason = if reason == Reason::Error {
                json!("exception")
            } else {
                json!(reason)
            };
            (
                "stopped",
                json!({"reason": reason, "threadId": thread, "hitBreakpointIds": Vec::from_iter(breakpoint), "text": error.unwrap_or_default()}),
            )
        }
    }
}
