//! A tool's description and schemas, made from its types.

use std::sync::Arc;

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use crate::console::Failed;
use crate::outcome::JsonObject;
use crate::state::TaskStatus;

/// Which of the arguments that many tools share a tool takes. They are not in its own type.
#[derive(Clone, Copy, Default)]
pub struct SharedArguments {
    pub snapshot: bool,
    pub offset: bool,
    pub background: bool,
    pub session_id: bool,
    pub validate: bool,
}

pub struct Schemas {
    pub summary: String,
    /// The summary, when to use the tool, and an example.
    pub description: String,
    pub input: Arc<JsonObject>,
    pub output: Arc<JsonObject>,
    /// Only the top keys of `output`, which is a tenth of its size.
    pub short_output: Arc<JsonObject>,
}

pub type MakeSchema = fn(&mut SchemaGenerator) -> Schema;

impl Schemas {
    pub fn new(arguments: MakeSchema, result: MakeSchema, shared: SharedArguments) -> Schemas {
        let mut input = input_schema(arguments, shared);
        let description = match input.remove("description") {
            Some(Value::String(text)) => text,
            _ => String::new(),
        };
        let output = output_schema(result, shared);
        let (summary, advice) = description.split_once("  ").unwrap_or((&description, ""));
        Schemas {
            summary: summary.to_owned(),
            description: if advice.is_empty() {
                description.clone()
            } else {
                format!("{summary}. {advice}")
            },
            short_output: Arc::new(top_keys(&output)),
            input: Arc::new(input),
            output: Arc::new(output),
        }
    }

    pub fn argument_names(&self) -> Vec<&str> {
        match self.input.get("properties") {
            Some(Value::Object(properties)) => properties.keys().map(String::as_str).collect(),
            _ => Vec::new(),
        }
    }
}

fn settings() -> SchemaSettings {
    SchemaSettings::draft2020_12().with(|settings| settings.meta_schema = None)
}

fn input_schema(arguments: MakeSchema, shared: SharedArguments) -> JsonObject {
    let inlined = settings().with(|settings| settings.inline_subschemas = true);
    let mut schema = arguments(&mut inlined.into_generator());
    RecursiveTransform(simplify_input).transform(&mut schema);
    let mut input = std::mem::take(schema.ensure_object());
    let properties = input.entry("properties").or_insert_with(|| json!({}));
    for (is_taken, name, kind) in [
        (shared.snapshot, "snapshot", "string"),
        (shared.offset, "offset", "integer"),
        (shared.background, "background", "boolean"),
        (shared.session_id, "session_id", "string"),
        (shared.validate, "validate", "boolean"),
    ] {
        if is_taken {
            properties[name] = json!({"type": kind});
        }
    }
    input
}

/// What says nothing costs a client tokens, and some reject a list of types or an unknown format.
fn simplify_input(schema: &mut Schema) {
    schema.remove("title");
    schema.remove("format");
    // A doc comment's line breaks mean nothing. Two spaces are left between its paragraphs.
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    let empty_values = [json!(null), json!(false), json!(""), json!([])];
    if schema
        .get("default")
        .is_some_and(|default| empty_values.contains(default))
    {
        schema.remove("default");
    }
    if let Some(Value::Array(types)) = schema.get("type") {
        schema.insert("type".to_owned(), types[0].clone());
    }
}

fn output_schema(result: MakeSchema, shared: SharedArguments) -> JsonObject {
    let mut generator = settings().for_serialize().into_generator();
    // Clients check a failure's structure against the schema too.
    let mut shapes = vec![result(&mut generator), Failed::json_schema(&mut generator)];
    if shared.background {
        shapes.push(TaskStatus::json_schema(&mut generator));
    }
    let definitions = generator.take_definitions(false);
    let mut schema = json_schema!({"type": "object", "anyOf": shapes, "$defs": definitions});
    RecursiveTransform(simplify_output).transform(&mut schema);
    std::mem::take(schema.ensure_object())
}

fn top_keys(output: &JsonObject) -> JsonObject {
    let mut keys = JsonObject::new();
    for shape in output["anyOf"].as_array().into_iter().flatten() {
        add_keys(shape, &output["$defs"], &mut keys);
    }
    JsonObject::from_iter([
        ("type".to_owned(), "object".into()),
        ("properties".to_owned(), keys.into()),
    ])
}

fn add_keys(shape: &Value, definitions: &Value, keys: &mut JsonObject) {
    let shape = resolved(shape, definitions);
    for (key, inner) in shape["properties"].as_object().into_iter().flatten() {
        let types = &resolved(inner, definitions)["type"];
        let short = if types.is_null() {
            json!({})
        } else {
            json!({"type": types})
        };
        let differs = keys.get(key).is_some_and(|known| *known != short);
        keys.insert(key.clone(), if differs { json!({}) } else { short });
    }
    for keyword in ["anyOf", "oneOf", "allOf"] {
        for inner in shape[keyword].as_array().into_iter().flatten() {
            add_keys(inner, definitions, keys);
        }
    }
}

fn resolved<'s>(schema: &'s Value, definitions: &'s Value) -> &'s Value {
    match schema["$ref"].as_str() {
        Some(reference) => &definitions[reference.trim_start_matches("#/$defs/")],
        None => schema,
    }
}

fn simplify_output(schema: &mut Schema) {
    schema.remove("title");
    schema.remove("format");
    schema.remove("description");
}
