//! Running one method for a client, and stopping where the debugger wants.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, mpsc};

use onecarta_editor::xml::Tag;
use onecarta_harness::Module;
use onecarta_harness::debuggee::{self, Paused, compile};

use super::modules::{self, Source};
use super::state::{Order, Server};
use super::values::{calculate, encoded};
use crate::script::Done;

struct Run {
    server: Arc<Server>,
    target: String,
    modules: Vec<(Source, Rc<Module>)>,
    /// The action, and the depth at which it was given.
    step: RefCell<Option<(String, usize)>>,
}

/// The result is the text of an error that nothing has caught. A form's or the application's code
/// runs on the client's target, and any other on the server's.
pub fn run(server: &Arc<Server>, session: usize, owner: &str, method: &str) -> Done<String> {
    let is_of_client = owner.contains(".Форма.") || owner == crate::files::ROOT;
    let kind = if is_of_client {
        "ManagedClient"
    } else {
        "ServerEmulation"
    };
    let found = server
        .state()
        .targets
        .iter()
        .find(|one| one.session == session && one.kind == kind)
        .map(|one| (one.id.clone(), one.base.clone()));
    let (target, base) = found.ok_or("there is no such session")?;
    // A module that is beyond the evaluator cannot be called.
    let modules = modules::of_base(&base)?
        .into_iter()
        .filter_map(|source| Some((source.clone(), compile(&source.text).ok()?)));
    let run = Rc::new(Run {
        server: server.clone(),
        target,
        modules: modules.collect(),
        step: RefCell::default(),
    });
    let Some((_, module)) = run
        .modules
        .iter()
        .find(|(source, module)| source.owner == owner && module.routines.contains_key(method))
    else {
        return Ok(String::new());
    };
    let common = run.modules.iter().rev().filter_map(|(source, module)| {
        Some((
            source.owner.strip_prefix("ОбщийМодуль.")?.to_owned(),
            module.clone(),
        ))
    });
    let watching = run.clone();
    Ok(debuggee::run(
        module.clone(),
        method,
        common.collect(),
        move |paused, error| watching.watch(paused, error),
    )
    .err()
    .unwrap_or_default())
}

impl Run {
    fn source_of(&self, module: &Rc<Module>) -> Option<&Source> {
        self.modules
            .iter()
            .find(|(_, own)| Rc::ptr_eq(own, module))
            .map(|(source, _)| source)
    }

    fn frames(&self, paused: &Paused<'_>) -> Vec<Tag> {
        let mut frames = Vec::new();
        for frame in paused.stack() {
            let Some(Source {
                id: [extension, object, property],
                owner,
                word,
                ..
            }) = self.source_of(&frame.module)
            else {
                continue;
            };
            let of_extension = (!extension.is_empty()).then(|| {
                [
                    Tag::leaf("type", "ExtensionModule"),
                    Tag::leaf("extensionName", extension),
                ]
            });
            let id = Tag::holding("moduleID", of_extension.into_iter().flatten()).with([
                Tag::leaf("objectID", object),
                Tag::leaf("propertyID", property),
            ]);
            let name = (!self.server.has_manner("nameless")).then(|| {
                encoded(
                    "presentation",
                    &format!("{owner}.{word}.{}()", frame.method),
                )
            });
            frames.push(
                Tag::holding(
                    "u:callStack",
                    [id, Tag::leaf("lineNo", &frame.line.to_string())],
                )
                .with(name),
            );
        }
        frames
    }

    fn watch(&self, paused: &mut Paused<'_>, error: Option<&str>) {
        let depth = paused.stack().len();
        let here = paused
            .stack()
            .last()
            .and_then(|frame| Some((self.source_of(&frame.module)?.id.clone(), frame.line)));
        let is_step_done =
            self.step
                .borrow()
                .as_ref()
                .is_some_and(|(action, from)| match &**action {
                    "Step" => depth <= *from,
                    "StepOut" => depth < *from,
                    _ => action == "StepIn",
                });
        let (sender, orders) = mpsc::channel();
        let is_stopped = self.server.change(|state| {
            let is_at_breakpoint =
                error.is_none() && here.is_some_and(|here| state.breakpoints.contains(&here));
            let must_stop = if error.is_some() {
                state.stops_on_errors
            } else {
                is_at_breakpoint || is_step_done || state.stops_at_next
            };
            let Some(target) = state
                .target(&self.target)
                .filter(|target| target.is_attached && must_stop)
            else {
                return false;
            };
            let event = match error {
                Some(text) => target
                    .event("rteProcessing")
                    .with([Tag::holding("u:exception", [Tag::leaf("descr", text)])]),
                None => target
                    .event("callStackFormed")
                    .with(is_at_breakpoint.then(|| Tag::leaf("u:stopByBP", "true"))),
            };
            target.stop = Some((self.frames(paused), sender));
            let times = if self.server.has_manner("silent") {
                0
            } else {
                1 + usize::from(self.server.has_manner("repeating"))
            };
            state
                .events
                .extend(vec![event.with(self.frames(paused)); times]);
            true
        });
        if !is_stopped {
            return;
        }
        // A target that has quit gets no more orders, and runs to its end.
        self.step.take();
        for order in orders {
            match order {
                Order::Step(action) => return *self.step.borrow_mut() = Some((action, depth)),
                Order::Calculate(request, result) => {
                    _ = result.send(calculate(
                        paused,
                        &request,
                        !self.server.has_manner("no-locals"),
                    ))
                }
            }
        }
    }
}
