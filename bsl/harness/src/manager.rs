//! A test manager's life: its start, its form, its idle handlers and its WebSocket.

use std::net::TcpStream;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use onecarta_driver::manager::FILES;
use onecarta_driver::rehearsal::{Client, Refusal};
use onecarta_driver::seam::{self, Fault, Method, Outcome, Peer, Property, Request, Seam};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::machine::Machine;
use crate::syntax::{Module, Place};
use crate::value::{Done, Stop, Value, fault};
use crate::world::{Deferred, Tested, World};

/// Stands for any idle handler's delay, and is how often the manager sees whether it is to end.
const TICK: Duration = Duration::from_millis(10);
const FORM_FOLDER: &str = "DataProcessors/Мост/Forms/Форма/Ext";

/// A rehearsal that a test can still look at once a session has it.
#[derive(Clone)]
pub struct SharedClient(Arc<Mutex<Client>>);

impl SharedClient {
    pub fn new(client: Client) -> SharedClient {
        SharedClient(Arc::new(Mutex::new(client)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Client> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tested for SharedClient {
    fn call(
        &mut self,
        on: &seam::Value,
        method: Method,
        args: &[seam::Value],
    ) -> Result<seam::Value, Refusal> {
        self.lock().call(on, method, args)
    }

    fn property(&mut self, on: &seam::Value, property: Property) -> Result<seam::Value, Refusal> {
        self.lock().property(on, property)
    }
}

impl Seam for SharedClient {
    fn run(&mut self, request: &Request, deadline: Duration) -> Result<Vec<Outcome>, Fault> {
        self.lock().run(request, deadline)
    }

    fn pause(&mut self, _: Duration) {}

    fn peer(&self) -> Option<Peer> {
        self.lock().peer()
    }
}

/// What befalls the manager once, after the first batch that calls a method and before it answers.
#[derive(Clone, Copy, Debug)]
pub struct Mishap {
    pub after: Method,
    pub accident: Accident,
}

#[derive(Clone, Copy, Debug)]
pub enum Accident {
    Dies,
    /// Loses its connection, and calls again.
    Disconnects,
    AnswersAfter(Duration),
}

pub struct Manager {
    is_ending: Arc<AtomicBool>,
    thread: Option<JoinHandle<Result<(), String>>>,
}

fn file(path: &str) -> Result<&'static str, String> {
    FILES
        .iter()
        .find(|(known, _)| *known == path)
        .map(|(_, text)| *text)
        .ok_or_else(|| format!("the manager has no {path}"))
}

/// The shipped modules: the application's, and the form's.
pub fn modules() -> Result<[Module; 2], String> {
    let form = Module::parse(
        file(&format!("{FORM_FOLDER}/Form/Module.bsl"))?,
        Place::Form,
    )?;
    Ok([
        Module::parse(
            file("Ext/ManagedApplicationModule.bsl")?,
            Place::Application,
        )?,
        form,
    ])
}

impl Manager {
    /// `url` is what a real one gets after `/C`.
    pub fn start(url: String, client: impl Tested + 'static, mishap: Option<Mishap>) -> Manager {
        Manager::start_with_log(url, client, mishap, None)
    }

    /// `log` is what a real one gets after `/Out`.
    pub fn start_with_log(
        url: String,
        client: impl Tested + 'static,
        mishap: Option<Mishap>,
        log: Option<PathBuf>,
    ) -> Manager {
        let is_ending = Arc::new(AtomicBool::new(false));
        let watched = is_ending.clone();
        let run = move || {
            let [application, form] = modules()?.map(|module| Machine::new(Rc::new(module)));
            let world = World {
                launch_parameter: url,
                client: Some(Box::new(client)),
                ..World::default()
            };
            match (Process {
                application,
                form,
                world,
                link: None,
                mishap,
                log,
                is_ending: watched,
            })
            .run()
            {
                Ok(()) | Err(Stop::Hangs) => Ok(()),
                Err(Stop::Fault(text) | Stop::Raised(text)) => Err(text),
            }
        };
        Manager {
            is_ending,
            thread: std::thread::Builder::new()
                .stack_size(64 << 20)
                .spawn(run)
                .ok(),
        }
    }

    pub fn is_running(&self) -> bool {
        self.thread
            .as_ref()
            .is_some_and(|thread| !thread.is_finished())
    }

    /// Waits for it to end by itself. An error is a mistake in the BSL, or an exception that it
    /// left uncaught.
    pub fn join(&mut self) -> Result<(), String> {
        match self.thread.take() {
            Some(thread) => thread
                .join()
                .unwrap_or_else(|_| Err("the harness panicked".to_owned())),
            None => Ok(()),
        }
    }

    pub fn stop(&mut self) -> Result<(), String> {
        self.is_ending.store(true, Ordering::Relaxed);
        self.join()
    }
}

/// So that no test passes over a mistake in the BSL.
impl Drop for Manager {
    fn drop(&mut self) {
        if let Err(mistake) = self.stop() {
            let _ = std::io::Write::write_all(
                &mut std::io::stderr(),
                format!("the manager's BSL failed: {mistake}\n").as_bytes(),
            );
            assert!(
                std::thread::panicking(),
                "the manager's BSL failed: {mistake}"
            );
        }
    }
}

struct Process {
    application: Machine,
    form: Machine,
    world: World,
    /// With its handlers.
    link: Option<(WebSocket<TcpStream>, Value)>,
    mishap: Option<Mishap>,
    log: Option<PathBuf>,
    is_ending: Arc<AtomicBool>,
}

fn connect(url: &str) -> Option<WebSocket<TcpStream>> {
    let stream = TcpStream::connect(url.strip_prefix("ws://")?.split('/').next()?).ok()?;
    stream.set_nodelay(true).ok()?;
    let unlimited = WebSocketConfig::default()
        .max_message_size(None)
        .max_frame_size(None);
    let (socket, _) = tungstenite::client::client_with_config(url, stream, Some(unlimited)).ok()?;
    socket
        .get_ref()
        .set_read_timeout(Some(TICK))
        .ok()
        .map(|()| socket)
}

impl Process {
    fn run(&mut self) -> Done<()> {
        self.application
            .call(&mut self.world, "ПриНачалеРаботыСистемы", Vec::new())?;
        while !self.is_ending.load(Ordering::Relaxed) {
            let done = if self.world.deferred.is_empty() {
                self.listen()
            } else {
                self.attend()
            };
            if let Err(Stop::Hangs) = done {
                self.sleep(Duration::MAX);
            }
            done?;
        }
        Ok(())
    }

    fn sleep(&self, longest: Duration) {
        let started = Instant::now();
        while started.elapsed() < longest && !self.is_ending.load(Ordering::Relaxed) {
            std::thread::sleep(TICK);
        }
    }

    /// The platform calls by name only what is exported.
    fn call_back(&mut self, place: Place, name: &str, arguments: Vec<Value>) -> Done<()> {
        let machine = if place == Place::Form {
            &mut self.form
        } else {
            &mut self.application
        };
        if machine
            .module
            .routines
            .get(name)
            .is_none_or(|routine| !routine.is_exported || routine.is_function)
        {
            return fault(format!("{name} is no exported procedure"));
        }
        machine.call(&mut self.world, name, arguments).map(drop)
    }

    fn event(&mut self, handlers: &Value, event: &str, mut arguments: Vec<Value>) -> Done<()> {
        if self.world.member(handlers, "Модуль")?.type_name() != "ЭтотОбъект" {
            return fault("the handlers' module is not the form".to_owned());
        }
        let name = self.world.member(handlers, event)?;
        arguments.insert(0, Value::object("WebSocketКлиентСоединение", []));
        self.call_back(Place::Form, name.text()?, arguments)
    }

    fn attend(&mut self) -> Done<()> {
        match self.world.deferred.remove(0) {
            Deferred::Idle(place, name) => {
                self.sleep(TICK);
                self.call_back(place, &name, Vec::new())
            }
            Deferred::OpenForm(name) => {
                let form = file(&format!("{FORM_FOLDER}/Form.xml")).map_err(Stop::Fault)?;
                let handler = form
                    .split_once("<Event name=\"OnOpen\">")
                    .and_then(|(_, rest)| rest.split('<').next());
                let Some(handler) = handler.filter(|_| name == "Обработка.Мост.Форма.Форма")
                else {
                    return fault(format!("{name} does nothing when opened"));
                };
                self.form
                    .call(&mut self.world, handler, vec![Value::Flag(false)])
                    .map(drop)
            }
            Deferred::Connect(url, handlers) => {
                self.link = connect(&url).map(|socket| (socket, handlers.clone()));
                match self.link {
                    Some(_) => self.event(&handlers, "ОбработчикОткрытияСоединения", Vec::new()),
                    None => self.event(
                        &handlers,
                        "ОбработчикОшибки",
                        vec![Value::Number(1), "no connection".into()],
                    ),
                }
            }
            Deferred::Tell(text) => match &self.log {
                Some(log) => {
                    std::fs::write(log, text).map_err(|error| Stop::Fault(error.to_string()))
                }
                None => Ok(()),
            },
            Deferred::Send(text) => {
                let called = std::mem::take(&mut self.world.called);
                match self
                    .mishap
                    .take_if(|mishap| called.contains(&mishap.after))
                    .map(|mishap| mishap.accident)
                {
                    Some(Accident::Dies) => {
                        self.is_ending.store(true, Ordering::Relaxed);
                        return Ok(());
                    }
                    Some(Accident::Disconnects) => return self.hang_up(),
                    Some(Accident::AnswersAfter(delay)) => self.sleep(delay),
                    None => {}
                }
                // A failure shows at the next reading.
                if let Some((socket, _)) = &mut self.link {
                    let _ = socket.send(Message::text(text.as_str()));
                }
                Ok(())
            }
        }
    }

    fn hang_up(&mut self) -> Done<()> {
        let Some((_, handlers)) = self.link.take() else {
            return Ok(());
        };
        self.event(
            &handlers,
            "ОбработчикЗакрытияСоединения",
            vec![Value::Number(1006)],
        )
    }

    fn listen(&mut self) -> Done<()> {
        let Some((socket, handlers)) = &mut self.link else {
            return fault("the manager has no connection, and will not call again".to_owned());
        };
        let handlers = handlers.clone();
        match socket.read() {
            // The platform may hand a message over as text or as bytes.
            Ok(Message::Text(text)) => {
                let message = if text.len().is_multiple_of(2) {
                    text.as_str().into()
                } else {
                    Value::array("ДвоичныеДанные", [text.as_str().into()])
                };
                self.event(&handlers, "ОбработчикПолученияСообщения", vec![message])
            }
            Err(tungstenite::Error::Io(error))
                if matches!(
                    error.kind(),
                    std::io::ErrorKind::WouldBlock | std::io::ErrorKind::TimedOut
                ) =>
            {
                Ok(())
            }
            Ok(_) => Ok(()),
            Err(_) => self.hang_up(),
        }
    }
}
