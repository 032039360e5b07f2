//! A model of the 1C test client, built from a snapshot. It runs none of the configuration's code,
//! and its data is in memory.
//!
//! It is strict: it fails, lags and loses input where the platform is reported to.

mod application;
mod arrangement;
mod commands;
mod data;
mod defaults;
mod dialogs;
mod dispatcher;
mod documents;
mod fields;
mod inferring;
mod instruments;
mod interface;
mod list_dialogs;
mod lists;
mod object;
mod objects;
mod refusal;
mod seed;
mod tables;
mod typing;
mod window;
mod windows;
mod writing;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use onecarta_indexer::store::Snapshot;
use onecarta_query::form::{FormView, client_language};
use onecarta_query::form_code::FormCodes;
use onecarta_query::validate::KnownForm;
use onecarta_query::{Code, Failure, Result};
use rustc_hash::FxHashMap;

use self::data::Data;
pub use self::data::type_title;
use self::instruments::Instruments;
use self::object::Object;
use self::refusal::{Done, HELD, NOT_FOUND, NOT_HERE, WRONG_TYPE, raise};
pub use self::refusal::{NO_CLIENT, NO_NETWORK, Refusal};
pub use self::seed::Seed;
use self::window::Window;
use crate::seam::member::live_kind;
use crate::seam::{Effect, Method, ObjectType, Property, Value};

pub const DRAWN_ROWS: usize = 12;

/// How the client is to behave where reports of the platform differ, and how it is to fail.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manner {
    /// Takes the other of each two reported behaviours: `docs/driver.md` lists them.
    pub is_contrary: bool,
    /// Refuses so many connections, as a client does while it starts.
    pub slow_start: u32,
    /// Another manager holds it.
    pub is_held: bool,
    /// Its process ends once it has taken a call of this method.
    pub dies_at: Option<Method>,
    /// Every object throws on this one.
    pub refuses: Option<Method>,
    /// Every button throws on this one.
    pub hides: Option<Property>,
}

/// What has been asked of the client.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub calls: usize,
    pub properties: usize,
    /// Readings of an element's kind, which are among `properties`.
    pub kinds: usize,
    /// Calls that may change something, which are among `calls`.
    pub changes: usize,
}

pub struct Client {
    snapshot: Snapshot,
    forms: FxHashMap<String, Arc<KnownForm>>,
    codes: FormCodes,
    data: Data,
    /// The active one last.
    windows: Vec<Window>,
    opened: u32,
    /// A window that shows only after so many more looks.
    late: Option<(Window, u8)>,
    handles: Vec<Object>,
    /// It stays after its window has gone.
    last_error: Option<String>,
    /// The answers to the next file dialogs: a path and a filter's index.
    file_answers: VecDeque<(PathBuf, i64)>,
    interface: interface::Interface,
    instruments: Instruments,
    is_connected: bool,
    is_hung: bool,
    is_dead: bool,
    pub manner: Manner,
    pub counts: Counts,
}

impl Client {
    pub fn new(snapshot: Snapshot, seed: &Seed) -> Result<Client> {
        let mut data = Data::default();
        data.language = client_language(&snapshot);
        seed.load_into(&snapshot, &mut data)?;
        Ok(Client {
            windows: vec![dialogs::main_window(&snapshot)?],
            snapshot,
            forms: FxHashMap::default(),
            codes: FormCodes::default(),
            data,
            opened: 0,
            late: None,
            handles: vec![Object {
                of: ObjectType::Application,
                ..Object::default()
            }],
            last_error: None,
            file_answers: VecDeque::new(),
            interface: Default::default(),
            instruments: Default::default(),
            is_connected: false,
            is_hung: false,
            is_dead: false,
            manner: Manner::default(),
            counts: Counts::default(),
        })
    }

    pub fn call(&mut self, on: &Value, method: Method, args: &[Value]) -> Done {
        let object = self.object(on)?;
        let signature = method.signature();
        if !signature.types.contains(&object.of) || !signature.arguments.contains(&args.len()) {
            let name = object.of.russian();
            let count = args.len();
            return Err(Refusal::NoMember(format!(
                "{name} has no method {} of {count} arguments",
                signature.russian
            )));
        }
        self.counts.calls += 1;
        self.counts.changes += usize::from(signature.effect == Effect::Changes);
        if self.is_hung {
            return Err(Refusal::Hangs);
        }
        self.is_dead |= self.manner.dies_at == Some(method);
        match method {
            Method::Connect => return self.connect(),
            _ if self.is_dead || !self.is_connected => return raise(NO_NETWORK),
            _ if self.manner.refuses == Some(method) => return raise(NOT_HERE),
            _ if object.of == ObjectType::Application => return self.of_application(method, args),
            _ if object.of.is_of_interface() => return self.of_interface(object, method),
            _ => {}
        }
        let place = self.place(object)?;
        if object.of == ObjectType::Field && !signature.kinds.is_empty() {
            let kind = live_kind(&self.windows[place].form.elements[object.at].kind);
            if !signature.kinds.contains(&kind) {
                return raise(WRONG_TYPE);
            }
        }
        self.is_hung = method == Method::GetCurrentItem
            && object.of == ObjectType::Table
            && self.windows[place].is_filter_table(object.at);
        if self.is_hung {
            return Err(Refusal::Hangs);
        }
        if let Some(value) = self.inspect(place, object, method, args)? {
            return Ok(value);
        }
        let done = match object.of {
            ObjectType::Window => self.of_window(place, method, args),
            ObjectType::Table => self.of_table(place, object.at, method, args),
            ObjectType::Field => self.of_field(place, object, method, args),
            _ => self.of_element(place, object, method, args),
        };
        self.is_hung = done == Err(Refusal::Hangs);
        done
    }

    /// A kind comes as the Configurator's tag.
    pub fn property(&mut self, on: &Value, property: Property) -> Done {
        let object = self.object(on)?;
        if !property.exists_on(object.of) {
            return Err(Refusal::NoMember(format!(
                "{} has no property {}",
                object.of.russian(),
                property.russian()
            )));
        }
        self.counts.properties += 1;
        if object.of == ObjectType::Button && self.manner.hides == Some(property) {
            return raise(NOT_HERE);
        }
        self.counts.kinds += usize::from(property == Property::Type);
        if object.of.is_of_interface() {
            return Ok(self.interface.property(object.at, property));
        }
        let window = &self.windows[self.place(object)?];
        let element = || &window.form.elements[object.at];
        Ok(match property {
            Property::Caption => Value::Text(window.caption()),
            Property::Url => window.url.as_str().into(),
            Property::IsMain | Property::HomePage => Value::Flag(window.id == 0),
            Property::FormName => window.form.view.name.as_str().into(),
            Property::TitleText if object.of == ObjectType::Form => Value::Text(window.caption()),
            Property::TitleText => element().title.as_deref().unwrap_or_default().into(),
            Property::Name => element().name.as_str().into(),
            Property::Type => live_kind(&element().kind).into(),
        })
    }

    /// The full name of the form's own command that a button runs, for a caller that can run code.
    pub fn command_of(&self, button: &Value) -> Option<String> {
        let object = self
            .object(button)
            .ok()
            .filter(|object| object.of == ObjectType::Button)?;
        let element = &self.windows[self.place(object).ok()?].form.elements[object.at];
        element
            .action
            .target
            .clone()
            .filter(|_| element.standard_command().is_none())
    }

    /// As the client shows an error that code has raised.
    pub fn show_error(&mut self, text: &str) {
        self.report(Err(Failure::new(Code::Client, text)));
    }

    /// The active form with its fields' values, to draw. Unlike a look through the seam, it moves
    /// nothing on.
    pub fn sketch(&self) -> Option<FormView> {
        let window = self.windows.last()?;
        let drawn = |at: usize| {
            let mut element = window.form.elements[at].element.clone();
            let rows = window
                .form
                .table_of(at)
                .map_or(1, |table| window.rows(table).len().min(DRAWN_ROWS));
            element.data.shown = element.kind.ends_with("Field").then(|| {
                (0..rows)
                    .map(|row| window.drawn(&self.data, at, row))
                    .collect()
            });
            element
        };
        let elements = (0..window.form.elements.len())
            .filter(|&at| window.is_on_current_pages(at))
            .map(drawn)
            .collect();
        Some(FormView {
            title: Some(window.caption()),
            elements: Some(elements),
            ..window.form.view.clone()
        })
    }

    fn connect(&mut self) -> Done {
        if self.manner.slow_start > 0 || self.is_dead {
            self.manner.slow_start = self.manner.slow_start.saturating_sub(1);
            return raise(NO_CLIENT);
        }
        self.is_connected = !self.manner.is_held;
        if self.is_connected {
            Ok(Value::Undefined)
        } else {
            raise(HELD)
        }
    }

    fn object(&self, value: &Value) -> Done<Object> {
        match value {
            Value::Object { handle, .. } => self
                .handles
                .get(*handle as usize)
                .copied()
                .map_or_else(|| raise(NOT_FOUND), Ok),
            _ => Err(Refusal::NoMember(format!("{value:?} is no testing object"))),
        }
    }

    /// The position of a live object's window.
    fn place(&self, object: Object) -> Done<usize> {
        let Some(place) = self
            .windows
            .iter()
            .position(|window| window.id == object.window)
        else {
            return raise(NOT_FOUND);
        };
        let goes_stale = object.of.is_element() && object.of != ObjectType::Table;
        if goes_stale && object.epoch != self.windows[place].epoch {
            raise(WRONG_TYPE)
        } else {
            Ok(place)
        }
    }

    fn handle(&mut self, object: Object) -> Value {
        self.handles.push(object);
        Value::Object {
            handle: self.handles.len() as u32 - 1,
            of: object.of,
        }
    }
}
