//! The routes: the debugger's commands, and those of a stand-in client.

use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, PoisonError, mpsc};
use std::time::Duration;

use onecarta_editor::xml::{Document, Style, Tag, Tool};

use super::state::{Order, Server, State, Target};
use super::values::{child, children, text};
use super::{http, running, schema};
use crate::line::Line;
use crate::script::{Done, Script};

/// The real one holds a poll for five seconds.
const POLL: Duration = Duration::from_millis(500);
const NO_DEBUGGER: &str = "UI+ - часть отладки не зарегистрирована";
const NO_TARGET: &str = "Предмет отладки не зарегистрирован";

pub fn run(words: &[String], script: &Script) -> Done {
    let line = Line::parse(
        words,
        &[],
        &["--addr=", "--port=", "--ownerPID=", "--password="],
        &["--addr=", "--port="],
    )?;
    if line.get("--addr=") != "127.0.0.1" {
        return Err("a debugger can run any code, so this listens only on 127.0.0.1".into());
    }
    script.step("dbgs")?;
    let listener = TcpListener::bind((line.get("--addr="), line.get("--port=").parse()?))?;
    if line.has("--ownerPID=") {
        let owner = Path::new("/proc").join(line.get("--ownerPID="));
        std::thread::spawn(move || {
            while owner.exists() {
                std::thread::sleep(POLL / 10);
            }
            std::process::exit(0);
        });
    }
    let server = Arc::new(Server {
        state: Mutex::default(),
        changed: Condvar::new(),
        folder: script.folder.clone(),
    });
    for stream in listener.incoming().flatten() {
        let (server, password) = (server.clone(), line.get("--password=").to_owned());
        std::thread::spawn(move || serve(&server, &stream, &password).is_ok());
    }
    Ok(())
}

fn document(root: Tag) -> String {
    let root = ["r", "u", "c"].iter().fold(root, |root, prefix| {
        root.attribute(format!("xmlns:{prefix}"), format!("urn:{prefix}"))
    });
    Style::of(Tool::Platform, "\r\n").document(&root)
}

fn serve(server: &Arc<Server>, stream: &TcpStream, password: &str) -> Done {
    let (route, body) = http::read(stream)?;
    if let Some(route) = route.strip_prefix("/stand-in/") {
        return http::write(
            stream,
            "HTTP/1.1 200 OK",
            &for_client(server, route, &body)?,
        );
    }
    let command = route
        .strip_prefix("/e1crdbg/rdbg?cmd=")
        .ok_or("an unknown route")?;
    let answered = match command.strip_prefix("pingDebugUIParams&dbgui=") {
        Some(_) if server.has_manner("dropping-polls") => return Ok(()),
        Some(debugger) => poll(server, debugger),
        None => Script {
            folder: server.folder.clone(),
        }
        .step(command)
        .and_then(|()| obey(server, command, &body, password)),
    };
    match answered {
        Ok(content) if content.is_empty() => http::write(stream, "HTTP/1.1 204 No Content", ""),
        Ok(content) => http::write(
            stream,
            "HTTP/1.1 200 OK",
            &document(Tag::holding("response", content)),
        ),
        Err(cause) => http::write(
            stream,
            "HTTP/1.1 400 Bad Request",
            &document(Tag::holding(
                "exception",
                [Tag::leaf("descr", &cause.to_string())],
            )),
        ),
    }
}

/// `start` takes a base's folder, and gives a session's number. `run` takes that number, a module's
/// owner and a method, on three lines.
fn for_client(server: &Arc<Server>, route: &str, body: &str) -> Done<String> {
    match (route, &Vec::from_iter(body.lines())[..]) {
        ("start", [base]) => {
            let session = server.change(|state| {
                state.sessions += 1;
                for kind in ["ServerEmulation", "ManagedClient"] {
                    let target = Target {
                        id: uuid::Uuid::new_v4().to_string(),
                        kind,
                        session: state.sessions,
                        base: base.into(),
                        is_attached: false,
                        stop: None,
                    };
                    state.events.extend(
                        state
                            .debugger
                            .is_some()
                            .then(|| target.event("targetStarted")),
                    );
                    state.targets.push(target);
                }
                state.sessions
            });
            // A client that is started with -attach gives the debugger time to take it.
            let is_waiting = |state: &mut State| {
                state.debugger.is_some()
                    && state
                        .targets
                        .iter()
                        .any(|one| one.session == session && !one.is_attached)
            };
            drop(
                server
                    .changed
                    .wait_timeout_while(server.state(), POLL * 20, is_waiting),
            );
            Ok(session.to_string())
        }
        ("run", [session, owner, method]) => running::run(server, session.parse()?, owner, method),
        ("quit", [session]) => server.change(|state| {
            let session: usize = session.parse()?;
            let gone: Vec<Target> = state
                .targets
                .extract_if(.., |one| one.session == session)
                .collect();
            state
                .events
                .extend(gone.iter().map(|target| target.event("targetQuit")));
            Ok(String::new())
        }),
        ("forget", []) => Ok(server
            .change(|state| state.debugger.take())
            .unwrap_or_default()),
        ("state", []) => {
            let state = server.state();
            let stopped = state
                .targets
                .iter()
                .filter(|one| one.stop.is_some())
                .count();
            Ok(format!(
                "debuggers {}, breakpoints {}, stopped {stopped}",
                state.debugger.iter().count(),
                state.breakpoints.len()
            ))
        }
        _ => Err("an unknown route".into()),
    }
}

fn poll(server: &Server, debugger: &str) -> Done<Vec<Tag>> {
    let is_ours = |state: &State| state.debugger.as_deref() == Some(debugger);
    let state = server
        .changed
        .wait_timeout_while(server.state(), POLL, |state| state.is_polled)
        .unwrap_or_else(PoisonError::into_inner)
        .0;
    let mut state = Some(state)
        .filter(|state| is_ours(state))
        .ok_or(NO_DEBUGGER)?;
    if std::mem::replace(&mut state.is_polled, true) {
        return Err("a second poll is open".into());
    }
    state = server
        .changed
        .wait_timeout_while(state, POLL, |state| {
            state.events.is_empty() && is_ours(state)
        })
        .unwrap_or_else(PoisonError::into_inner)
        .0;
    state.is_polled = false;
    server.changed.notify_all();
    Ok(std::mem::take(&mut state.events))
}

fn obey(server: &Server, command: &str, body: &str, password: &str) -> Done<Vec<Tag>> {
    let parsed = Document::parse(body).map_err(|_| "Ошибка разбора XML")?;
    schema::check(command, parsed.root()).map_err(|element| {
        format!("Ошибка преобразования данных XDTO: НачалоСвойства: {element}")
    })?;
    let request = parsed.root().to_tag();
    let debugger = text(&request, "idOfDebuggerUI");
    if command == "attachDebugUI" {
        let word = server.change(|state| match &state.debugger {
            _ if text(&request, "credentials")
                != super::values::encoded("", password).own_text() =>
            {
                "credentialsRequired"
            }
            Some(other) if other != debugger => "ibInDebug",
            _ => {
                state.debugger = Some(debugger.to_owned());
                "registered"
            }
        });
        return Ok(vec![Tag::leaf("r:result", word)]);
    }
    if server.state().debugger.as_deref() != Some(debugger) {
        return Err(NO_DEBUGGER.into());
    }
    let target = child(&request, "targetID")
        .or(child(&request, "id"))
        .map_or("", |id| text(id, "id"));
    if command.starts_with("eval") {
        return evaluate(server, &request, target);
    }
    server.change(|state| {
        let settings = child(&request, "data").unwrap_or(&request);
        if let Some(workspace) = child(settings, "bpWorkspace") {
            state.breakpoints.clear();
            for module in children(workspace, "moduleBPInfo") {
                let id = ["extensionName", "objectID", "propertyID"].map(|name| {
                    child(module, "id")
                        .map_or("", |id| text(id, name))
                        .to_owned()
                });
                state.breakpoints.extend(
                    children(module, "bpInfo")
                        .iter()
                        .map(|point| (id.clone(), text(point, "line").parse().unwrap_or(0))),
                );
            }
        }
        if let Some(filter) = child(settings, "rteProcessing").or(child(settings, "state")) {
            state.stops_on_errors = text(filter, "stopOnErrors") == "true";
        }
        match command {
            "setBreakOnNextStatement" | "clearBreakOnNextStatement" => {
                state.stops_at_next = command.starts_with("set")
            }
            // What is stopped stays so, and the breakpoints stay too.
            "detachDebugUI" => state.debugger = None,
            "attachDetachDbgTargets" => {
                state.target(target).ok_or(NO_TARGET)?.is_attached =
                    text(&request, "attach") == "true"
            }
            "getCallStack" => {
                return Ok(state
                    .target(target)
                    .ok_or(NO_TARGET)?
                    .stop
                    .as_ref()
                    .map(|(frames, _)| frames.clone())
                    .unwrap_or_default());
            }
            "step" => {
                if let Some((_, orders)) = state
                    .target(target)
                    .filter(|one| one.is_attached)
                    .ok_or(NO_TARGET)?
                    .stop
                    .take()
                {
                    orders.send(Order::Step(text(&request, "action").to_owned()))?;
                }
            }
            "getDbgAllTargetStates" => {
                let item = |one: &Target| {
                    Tag::holding(
                        "r:item",
                        [
                            one.tag("targetID"),
                            Tag::leaf(
                                "state",
                                if one.stop.is_some() {
                                    "StopOnNextLine"
                                } else {
                                    "Worked"
                                },
                            ),
                        ],
                    )
                };
                return Ok(state.targets.iter().map(item).collect());
            }
            _ => {}
        }
        Ok(Vec::new())
    })
}

fn evaluate(server: &Server, request: &Tag, target: &str) -> Done<Vec<Tag>> {
    let Some(expression) =
        child(request, "expr").filter(|expression| child(expression, "srcCalcInfo").is_some())
    else {
        // So does the real one.
        std::process::exit(139);
    };
    let (orders, event) = server
        .change(|state| {
            state
                .target(target)
                .and_then(|one| Some((one.stop.as_ref()?.1.clone(), one.event("exprEvaluated"))))
        })
        .ok_or(NO_TARGET)?;
    if server.has_manner("no-results") {
        return Ok(Vec::new());
    }
    let (sender, result) = mpsc::channel();
    orders.send(Order::Calculate(expression.clone(), sender))?;
    let content = result.recv()?;
    if server.has_manner("result-in-answer") {
        return Ok(vec![Tag::holding("r:result", content)]);
    }
    server.change(|state| {
        state
            .events
            .push(event.with([Tag::holding("u:evalExprResBaseData", content)]))
    });
    // The event overtakes the answer, or else the two race.
    if server.has_manner("event-first") {
        drop(
            server
                .changed
                .wait_timeout_while(server.state(), POLL, |state| !state.events.is_empty()),
        );
        std::thread::sleep(POLL / 100);
    }
    Ok(Vec::new())
}
