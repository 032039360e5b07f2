//! A publication: it routes by the extension's own XML, checks the login and the role, and runs the
//! handler.

use std::collections::BTreeMap;
use std::error::Error;
use std::net::TcpListener;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, Uri};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::collections::items;
use crate::machine::Machine;
use crate::server::Server;
pub use crate::server::{Base, Seen};
use crate::syntax::{Expression, Module, Place};
use crate::value::{Done, Stop, Value, fault};
use crate::world::World;

type Reply = (StatusCode, HeaderMap, String);

pub struct Service {
    /// The texts of the common modules, by name.
    modules: BTreeMap<String, String>,
    handlers: String,
    routes: Vec<Route>,
    base: Base,
    seen: Mutex<Seen>,
}

struct Route {
    /// From `/hs/` on.
    path: String,
    method: String,
    handler: String,
    /// The extension's role has the right to use it.
    is_granted: bool,
}

fn contents<'x>(xml: &'x str, tag: &str) -> Vec<&'x str> {
    xml.split(&format!("<{tag}>"))
        .skip(1)
        .filter_map(|rest| rest.split('<').next())
        .collect()
}

impl Service {
    /// Fails as a compiler would, also on a call that no common module exports.
    pub fn load(folder: &Path, base: Base) -> Result<Arc<Service>, Box<dyn Error>> {
        let read = |path: String| {
            std::fs::read_to_string(folder.join(&path)).map_err(|error| format!("{path}: {error}"))
        };
        let root = read("Configuration.xml".to_owned())?;
        let name = contents(&root, "HTTPService").concat();
        let role = contents(&root, "Role").concat();
        let xml = read(format!("HTTPServices/{name}.xml"))?;
        let rights = read(format!("Roles/{role}/Ext/Rights.xml"))?;
        let route = |template: &str| Route {
            path: format!(
                "/hs/{}{}",
                contents(&xml, "RootURL").concat(),
                contents(template, "Template").concat()
            ),
            method: contents(template, "HTTPMethod").concat(),
            handler: contents(template, "Handler").concat(),
            is_granted: rights.contains(&format!(
                ">HTTPService.{name}.URLTemplate.{}<",
                contents(template, "Name").join(".Method.")
            )),
        };
        let module = |name: &str| {
            Ok((
                name.to_owned(),
                read(format!("CommonModules/{name}/Ext/Module.bsl"))?,
            ))
        };
        let service = Service {
            modules: contents(&root, "CommonModule")
                .into_iter()
                .map(module)
                .collect::<Result<_, String>>()?,
            handlers: read(format!("HTTPServices/{name}/Ext/Module.bsl"))?,
            routes: xml.split("<URLTemplate ").skip(1).map(route).collect(),
            base,
            seen: Mutex::default(),
        };
        let (handlers, modules) = service.compile()?;
        for expression in modules
            .values()
            .chain([&handlers])
            .flat_map(|module| module.expressions())
        {
            if let Expression::Method(on, method, arguments) = expression
                && let Expression::Name(module) = &**on
                && module.starts_with("Onecarta_")
            {
                let called = modules
                    .get(module)
                    .and_then(|found| found.routines.get(method));
                let fits = called.is_some_and(|called| {
                    called.is_exported && called.parameters.len() == arguments.len()
                });
                fits.then_some(()).ok_or(format!(
                    "{module} exports no {method} of {} parameters",
                    arguments.len()
                ))?;
            }
        }
        Ok(Arc::new(service))
    }

    #[expect(
        clippy::type_complexity,
        reason = "the service's module, and the common ones"
    )]
    fn compile(&self) -> Result<(Rc<Module>, BTreeMap<String, Rc<Module>>), String> {
        let parse = |name: &str, text| {
            Module::parse(text, Place::Server)
                .map(Rc::new)
                .map_err(|fault| format!("{name}: {fault}"))
        };
        let modules = self
            .modules
            .iter()
            .map(|(name, text)| Ok((name.clone(), parse(name, text)?)));
        Ok((
            parse("the service", &self.handlers)?,
            modules.collect::<Result<_, String>>()?,
        ))
    }

    pub fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Until the process ends. The base is published under any path.
    pub fn serve(self: Arc<Self>, listener: TcpListener) -> std::io::Result<()> {
        listener.set_nonblocking(true)?;
        let answer =
            async move |method, uri, headers, body| self.answer(&method, &uri, &headers, &body);
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?
            .block_on(async {
                axum::serve(
                    tokio::net::TcpListener::from_std(listener)?,
                    axum::Router::new().fallback(answer),
                )
                .await
            })
    }

    fn answer(&self, method: &Method, uri: &Uri, headers: &HeaderMap, body: &Bytes) -> Reply {
        let bare = |status, text: &str| (status, HeaderMap::new(), text.to_owned());
        let encoded = headers
            .get("authorization")
            .and_then(|value| value.to_str().ok()?.strip_prefix("Basic "));
        let login = encoded
            .and_then(|encoded| String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok());
        let has_role = if self.base.users.is_empty() {
            Some(&true)
        } else {
            login.and_then(|login| self.base.users.get(&login))
        };
        let route = match (
            has_role,
            self.routes
                .iter()
                .find(|route| uri.path().ends_with(&route.path)),
        ) {
            (None, _) => return bare(StatusCode::UNAUTHORIZED, ""),
            (_, None) => return bare(StatusCode::NOT_FOUND, ""),
            (_, Some(route)) if !["Any", method.as_str()].contains(&route.method.as_str()) => {
                return bare(StatusCode::METHOD_NOT_ALLOWED, "");
            }
            (Some(true), Some(route)) if route.is_granted => route,
            _ => return bare(StatusCode::FORBIDDEN, ""),
        };
        // A web server may change the case of headers' names.
        let pairs = headers.iter().map(|(name, value)| {
            (
                Value::Text(name.as_str().to_uppercase()),
                value.to_str().unwrap_or("").into(),
            )
        });
        let parts = [
            ("HTTPМетод", method.as_str().into()),
            (
                "Заголовки",
                Value::object("ФиксированноеСоответствие", pairs),
            ),
            ("body", (*String::from_utf8_lossy(body)).into()),
        ];
        self.run(&route.handler, Value::record("HTTPСервисЗапрос", &parts))
            .unwrap_or_else(|stop| {
                bare(
                    StatusCode::INTERNAL_SERVER_ERROR,
                    self.seen().faults.push_mut(format!("{stop:?}")),
                )
            })
    }

    fn run(&self, handler: &str, request: Value) -> Done<Reply> {
        let (handlers, modules) = self.compile().map_err(Stop::Fault)?;
        let server = Server {
            modules,
            base: self.base.clone(),
            seen: self.seen().clone(),
        };
        let mut world = World {
            server: Some(server),
            ..World::default()
        };
        let response = Machine::new(handlers).call(&mut world, handler, vec![request]);
        if let Some(server) = world.server.take() {
            *self.seen() = server.seen;
        }
        let response = response?;
        let mut headers = HeaderMap::new();
        for pair in items(&world.member(&response, "Заголовки")?)? {
            let name = world.member(&pair, "Ключ")?;
            let value = world.member(&pair, "Значение")?;
            let (Ok(name), Ok(value)) = (name.text()?.parse::<HeaderName>(), value.text()?.parse())
            else {
                return fault(format!("{name:?} is no header"));
            };
            headers.insert(name, value);
        }
        let Value::Number(status) = world.member(&response, "КодСостояния")? else {
            return fault("no status".to_owned());
        };
        let status =
            StatusCode::from_u16(status as u16).or_else(|error| fault(error.to_string()))?;
        Ok((
            status,
            headers,
            world.member(&response, "body")?.text()?.to_owned(),
        ))
    }
}
