//! `1cv8c`: the manager runs the shipped BSL, the client is a rehearsal, and the testing calls
//! cross a socket between them.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use onecarta_driver::manager::FILES;
use onecarta_driver::rehearsal::{Client, NO_CLIENT, NO_NETWORK, Refusal, Seed};
use onecarta_driver::seam::{Method, Property, Value};
use onecarta_harness::{Manager, SharedClient, Tested};
use onecarta_indexer::store::Store;
use serde::{Deserialize, Serialize};

use crate::base::{Base, CONFIGURATION, STORE};
use crate::dbgs;
use crate::files::ROOT;
use crate::line::Line;
use crate::script::{Done, Script, forever};
use crate::window::Window;

#[derive(Serialize, Deserialize)]
enum Question {
    Call(Value, Method, Vec<Value>),
    Property(Value, Property),
}

type Answer = Result<Value, Refusal>;

#[derive(Default)]
struct Remote {
    port: u16,
    link: Option<BufReader<TcpStream>>,
}

fn send(stream: &TcpStream, message: &impl Serialize) -> Done {
    stream.set_nodelay(true)?;
    Ok({ stream }.write_all(format!("{}\n", serde_json::to_string(message)?).as_bytes())?)
}

impl Remote {
    fn ask(&mut self, question: &Question) -> Answer {
        let exchange = |link: &mut BufReader<TcpStream>| -> Done<Answer> {
            send(link.get_ref(), question)?;
            Ok(serde_json::from_str(
                &link.lines().next().ok_or("closed")??,
            )?)
        };
        self.link
            .as_mut()
            .and_then(|link| exchange(link).ok())
            .unwrap_or_else(|| Err(Refusal::Raised(NO_NETWORK.to_owned())))
    }
}

impl Tested for Remote {
    fn aim(&mut self, port: u16) {
        self.port = port;
    }

    fn call(&mut self, on: &Value, method: Method, args: &[Value]) -> Answer {
        if method == Method::Connect {
            let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port))
                .map_err(|_| Refusal::Raised(NO_CLIENT.to_owned()))?;
            self.link = Some(BufReader::new(stream));
        }
        self.ask(&Question::Call(on.clone(), method, args.to_vec()))
    }

    fn property(&mut self, on: &Value, property: Property) -> Answer {
        self.ask(&Question::Property(on.clone(), property))
    }
}

/// A client's session on a debug server, which runs its code for it.
struct Debugged {
    url: String,
    session: String,
}

impl Debugged {
    fn start(line: &Line, base: &Base) -> Done<Option<Debugged>> {
        if !line.has("/DebuggerURL") {
            return Ok(None);
        }
        let url = line.get("/DebuggerURL").to_owned();
        let debugged = Debugged {
            session: dbgs::post(&url, "start", &base.folder.to_string_lossy())?,
            url,
        };
        debugged.run(ROOT, "ПриНачалеРаботыСистемы");
        Ok(Some(debugged))
    }

    /// Gives the text of an error. With no debug server left, no code runs.
    fn run(&self, owner: &str, method: &str) -> String {
        dbgs::post(&self.url, "run", &[&self.session, owner, method].join("\n")).unwrap_or_default()
    }
}

impl Drop for Debugged {
    fn drop(&mut self) {
        let _ = dbgs::post(&self.url, "quit", &self.session);
    }
}

pub fn run(line: &Line, script: &Script) -> Done {
    let is_manager = line.has("/TESTMANAGER");
    if !is_manager && !line.has("/TESTCLIENT") {
        // A plain client runs its start, and then waits for a person who never comes.
        script.step("plain-client")?;
        let _session = Debugged::start(line, &Base::enter(line, true)?)?;
        script.step("plain-client-started")?;
        forever();
    }
    let window = Window::open()?;
    script.step(if is_manager { "manager" } else { "client" })?;
    let base = Base::enter(line, true)?;
    let snapshot = Store::at(base.folder.join(STORE))
        .open(None)
        .map_err(|_| "the base's configuration was never applied")?;
    if is_manager {
        let is_loaded = |(path, text): &(&str, &str)| {
            std::fs::read_to_string(base.folder.join(CONFIGURATION).join(path))
                .is_ok_and(|own| own == *text)
        };
        if !FILES.iter().all(is_loaded) {
            return Err("the base does not hold the manager".into());
        }
        // With a wrong secret in its address, the bridge turns it away.
        let url = if script.step("dial").is_ok() {
            line.get("/C").to_owned()
        } else {
            format!("{}0", line.get("/C"))
        };
        return Ok(Manager::start_with_log(
            url,
            Remote::default(),
            None,
            Some(line.get("/Out").into()),
        )
        .join()?);
    }
    let debugged = Debugged::start(line, &base)?;
    let client = SharedClient::new(Client::new(snapshot, &Seed::default())?);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, line.get("-TPort").parse()?))?;
    let shown = client.clone();
    std::thread::spawn(move || window.follow(&shown).is_ok());
    // One manager at a time, as with the real one.
    for stream in listener.incoming().flatten() {
        for question in BufReader::new(&stream).lines().map_while(Result::ok) {
            let answer = match serde_json::from_str(&question)? {
                Question::Call(on, method, args) => {
                    (method == Method::Connect)
                        .then(|| script.step("attach"))
                        .transpose()?;
                    if method == Method::Close
                        && client.lock().property(&on, Property::IsMain) == Ok(Value::Flag(true))
                    {
                        return script.step("exit");
                    }
                    let command = client
                        .lock()
                        .command_of(&on)
                        .filter(|_| method == Method::Click);
                    // A command's handler is taken to have its name.
                    match (
                        &debugged,
                        command
                            .as_deref()
                            .and_then(|name| name.split_once(".Команда.")),
                    ) {
                        (Some(debugged), Some((form, handler))) => {
                            let error = debugged.run(form, handler);
                            if !error.is_empty() {
                                client.lock().show_error(&error);
                            }
                            Ok(Value::Undefined)
                        }
                        _ => client.lock().call(&on, method, &args),
                    }
                }
                Question::Property(on, property) => client.lock().property(&on, property),
            };
            // A manager that has gone shows at the next reading.
            let _ = send(&stream, &answer);
        }
    }
    Ok(())
}
