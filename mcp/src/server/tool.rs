//! A tool: its description and schemas, which come from its types, and how a call becomes a reply.

use std::sync::{Arc, OnceLock};

use onecarta_indexer::store::Snapshot;
use onecarta_query::paging::{Page, Paged};
use onecarta_query::{Answer, Code, Failure, Result};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::Server;
use super::groups::Client;
use super::tasks::TaskStatus;
use super::work::Work;
use crate::output::Failed;
use crate::render::{self, Render};

pub type Object = Map<String, Value>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Risk {
    Read,
    /// Changes the store, a file, or the server's own state.
    Write,
    /// Asks a UI session's client or a published base, and changes nothing there.
    LiveRead,
    LiveWrite,
}

impl Risk {
    pub fn is_read(self) -> bool {
        matches!(self, Risk::Read | Risk::LiveRead)
    }

    pub fn is_live(self) -> bool {
        matches!(self, Risk::LiveRead | Risk::LiveWrite)
    }
}

/// The arguments that many tools share.
#[derive(Clone, Copy, Default)]
pub struct Shared {
    pub snapshot: bool,
    pub offset: bool,
    pub background: bool,
    pub session_id: bool,
    pub validate: bool,
}

impl Shared {
    pub const NOTHING: Shared = Shared { snapshot: false, offset: false, background: false, session_id: false, validate: false };
}

#[derive(Clone)]
pub struct Call {
    pub server: Arc<Server>,
    pub client: Client,
    pub work: Arc<Work>,
    pub snapshot: Option<String>,
    pub offset: usize,
    pub session_id: Option<String>,
    pub validates: bool,
    /// Those of a UI tool, as they were given, for a recording.
    pub arguments: Object,
}

impl Call {
    pub fn new(server: Arc<Server>, client: Client) -> Call {
        Call {
            server,
            client,
            work: Arc::default(),
            snapshot: None,
            offset: 0,
            session_id: None,
            validates: true,
            arguments: Object::new(),
        }
    }

    /// From the snapshot that the call names, or the server's own.
    pub fn answer<T>(&self, read: impl FnOnce(&Snapshot) -> Result<Answer<T>>) -> Result<Answer<T>> {
        self.server.library.answer(self.snapshot.as_deref(), &self.work, read)
    }

    pub fn read<T>(&self, read: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        self.server.library.read(self.snapshot.as_deref(), &self.work, read)
    }
}

/// One result, as structure and as text.
#[derive(Clone)]
pub struct Reply {
    pub structure: Value,
    pub text: String,
}

impl Reply {
    pub fn new(result: &(impl Serialize + Render)) -> Reply {
        let mut page = render::Page::default();
        result.render(&mut page);
        Reply { structure: json!(result), text: page.text().to_owned() }
    }

    /// For a result whose text is its JSON, as Answer42's are.
    pub fn plain(result: &impl Serialize) -> Reply {
        let structure = json!(result);
        Reply { text: structure.to_string(), structure }
    }
}

/// A whole result, which a task keeps so that it can be paged without running again.
pub trait Outcome: Send + Sync {
    fn into_page(self: Box<Self>, offset: usize) -> Result<Reply>;
    fn page(&self, offset: usize) -> Result<Reply>;
}

impl Outcome for Reply {
    fn into_page(self: Box<Self>, _: usize) -> Result<Reply> {
        Ok(*self)
    }

    fn page(&self, _: usize) -> Result<Reply> {
        Ok(self.clone())
    }
}

impl<T: Paged + Clone + Send + Sync> Outcome for Answer<T>
where
    Answer<T>: Render,
{
    fn into_page(self: Box<Self>, offset: usize) -> Result<Reply> {
        Ok(Reply::new(&Answer::page(*self, offset)?))
    }

    fn page(&self, offset: usize) -> Result<Reply> {
        Box::new(self.clone()).into_page(offset)
    }
}

impl<T> Render for Page<T>
where
    Answer<T>: Render,
{
    fn render(&self, page: &mut render::Page) {
        self.answer.render(page);
        self.answer.stale.iter().for_each(|stale| page.line(format!("Warning: {}.", stale.message)));
        self.page.iter().for_each(|position| page.line(&position.message));
    }
}

pub type Run = Box<dyn FnOnce(&Call) -> Result<Box<dyn Outcome>> + Send>;

pub struct Tool {
    pub name: String,
    pub group: &'static str,
    pub risk: Risk,
    pub shared: Shared,
    /// Checks the arguments, and gives the work to do.
    prepare: Box<dyn Fn(Object) -> Result<Run> + Send + Sync>,
    make_schemas: fn(Shared) -> Schemas,
    schemas: OnceLock<Schemas>,
}

pub struct Schemas {
    pub description: String,
    pub input: Arc<Object>,
    pub output: Arc<Object>,
}

impl Tool {
    /// The doc comments of `A` describe the tool and its arguments. `R` is what its replies hold.
    pub fn new<A: DeserializeOwned + JsonSchema + Send + 'static, R: JsonSchema, O: Outcome + 'static>(
        name: impl Into<String>,
        (group, risk, shared): (&'static str, Risk, Shared),
        run: fn(A, &Call) -> Result<O>,
    ) -> Tool {
        let prepare = move |arguments: Object| {
            let arguments: A = parse(Value::Object(arguments), "")?;
            Ok(Box::new(move |call: &Call| Ok(Box::new(run(arguments, call)?) as Box<dyn Outcome>)) as Run)
        };
        Tool {
            name: name.into(),
            group,
            risk,
            shared,
            prepare: Box::new(prepare),
            make_schemas: schemas::<A, R>,
            schemas: OnceLock::new(),
        }
    }

    pub fn with_risk(self, risk: Risk) -> Tool {
        Tool { risk, ..self }
    }

    pub fn schemas(&self) -> &Schemas {
        self.schemas.get_or_init(|| (self.make_schemas)(self.shared))
    }

    /// Runs on a thread that may block.
    pub fn call(&self, mut arguments: Object, mut call: Call) -> Result<Reply> {
        let known = self.schemas().input.get("properties").and_then(Value::as_object);
        if let Some(unknown) = arguments.keys().find(|name| !known.is_some_and(|known| known.contains_key(*name))) {
            let names = known.into_iter().flat_map(Object::keys).cloned().collect::<Vec<_>>();
            let allowed = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            return Err(Failure::new(
                Code::InvalidArgument,
                format!("{} has no argument `{unknown}`; it takes: {allowed}", self.name),
            ));
        }
        // Many clients send null for what they leave out.
        arguments.retain(|_, value| !value.is_null());
        let mut shared = |is_offered: bool, name: &str| is_offered.then(|| arguments.shift_remove(name)).flatten();
        call.snapshot = shared(self.shared.snapshot, "snapshot")
            .map(|name| parse::<String>(name, "snapshot"))
            .transpose()?
            .filter(|name| !name.is_empty());
        call.offset = shared(self.shared.offset, "offset").map_or(Ok(0), |offset| parse(offset, "offset"))?;
        call.session_id = shared(self.shared.session_id, "session_id").map(|id| parse(id, "session_id")).transpose()?;
        call.validates = shared(self.shared.validate, "validate").map_or(Ok(true), |flag| parse(flag, "validate"))?;
        let is_background = shared(self.shared.background, "background").map_or(Ok(false), |flag| parse(flag, "background"))?;
        call.arguments = if self.risk.is_live() { arguments.clone() } else { Object::new() };
        let run = (self.prepare)(arguments)?;
        if is_background {
            return call.server.clone().tasks.start(&self.name, run, call).map(|status| Reply::new(&status));
        }
        run(&call)?.into_page(call.offset)
    }
}

fn parse<T: DeserializeOwned>(value: Value, name: &str) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let name = if error.path().iter().next().is_some() { error.path().to_string() } else { name.to_owned() };
        let mut cause = error.into_inner().to_string();
        // A text in the wrong place may be a whole set of arguments, with a password in it.
        if let Some((_, expected)) = cause.rsplit_once("\", expected").filter(|_| cause.starts_with("invalid type: string")) {
            cause = format!("invalid type: string, expected{expected}");
        }
        let cause = cause
            .replace("missing field", "missing argument")
            .replace("usize", "a whole number, 0 or more")
            .replace("u64", "a whole number, 0 or more");
        Failure::new(Code::InvalidArgument, if name.is_empty() { cause } else { format!("argument `{name}`: {cause}") })
    })
}

fn schemas<A: JsonSchema, R: JsonSchema>(shared: Shared) -> Schemas {
    // What says nothing to a client costs it tokens, and some reject a list of types or an unknown format.
    let plain_input = RecursiveTransform(|schema: &mut schemars::Schema| {
        ["title", "format"].iter().for_each(|&key| _ = schema.remove(key));
        if schema.get("default").is_some_and(|default| [json!(null), json!(false), json!(""), json!([])].contains(default)) {
            schema.remove("default");
        }
        if let Some(Value::Array(types)) = schema.get("type") {
            schema.insert("type".to_owned(), types[0].clone());
        }
    });
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.meta_schema = None);
    let inline = settings.clone().with(|settings| settings.inline_subschemas = true).with_transform(plain_input);
    let mut input = std::mem::take(inline.into_generator().into_root_schema_for::<A>().ensure_object());
    let description =
        input.remove("description").and_then(|text| text.as_str().map(|text| text.replace('\n', " "))).unwrap_or_default();
    let properties = input.entry("properties").or_insert_with(|| json!({}));
    for (is_offered, name, kind) in [
        (shared.snapshot, "snapshot", "string"),
        (shared.offset, "offset", "integer"),
        (shared.background, "background", "boolean"),
        (shared.session_id, "session_id", "string"),
        (shared.validate, "validate", "boolean"),
    ] {
        if is_offered {
            properties[name] = json!({"type": kind});
        }
    }

    // Clients check a failure's structure against the schema too.
    let plain_output = RecursiveTransform(|schema: &mut schemars::Schema| {
        ["title", "format", "description"].iter().for_each(|&key| _ = schema.remove(key))
    });
    let mut generator = settings.for_serialize().into_generator();
    let mut shapes = vec![R::json_schema(&mut generator), Failed::json_schema(&mut generator)];
    shapes.extend(shared.background.then(|| TaskStatus::json_schema(&mut generator)));
    let mut output = schemars::json_schema!({"type": "object", "anyOf": shapes, "$defs": generator.take_definitions(false)});
    schemars::transform::Transform::transform(&mut { plain_output }, &mut output);
    Schemas { description, input: Arc::new(input), output: Arc::new(std::mem::take(output.ensure_object())) }
}
