//! Reading and writing a scenario's file.

use std::path::Path;
use std::sync::LazyLock;

use onecarta_indexer::disk::read_text;
use onecarta_indexer::display_path;
use onecarta_indexer::model::name::nearest;
use onecarta_query::{Code, Failure, Result};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::yaml::{Content, Node, flow};
use super::{Scenario, yaml};
use crate::actions::recording::RecordingStop;
use crate::session::Action;
use crate::step::{Arguments, Place, Step};
use crate::step_actions::{Visitor, parse, visit_steps};

const VERSION_KEY: &str = "onecarta_scenario";
const VERSION: u32 = 1;
const STEP_KEYS: [&str; 3] = ["note", "fails", "unchecked"];

struct Tool {
    name: &'static str,
    /// Each argument's schema.
    parameters: Arguments,
    /// The argument that a value standing alone is.
    main: Option<String>,
    check: fn(&Value) -> Result<()>,
}

impl Visitor for Vec<Tool> {
    fn visit<A: Action>(&mut self) {
        let generator = SchemaSettings::default()
            .with(|settings| settings.inline_subschemas = true)
            .into_generator();
        let schema = generator.into_root_schema_for::<A>().to_value();
        let mut parameters = schema["properties"]
            .as_object()
            .cloned()
            .unwrap_or_default();
        let main = schema["required"][0]
            .as_str()
            .map(str::to_owned)
            .or_else(|| parameters.keys().next().cloned());
        if A::ACTS {
            parameters.insert("validate".to_owned(), json!({"type": "boolean"}));
        }
        self.push(Tool {
            name: A::NAME,
            parameters,
            main,
            check: |arguments| parse::<A>(arguments).map(drop),
        });
    }
}

static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(|| {
    let mut tools: Vec<Tool> = Vec::new();
    visit_steps(&mut tools);
    tools.retain(|tool| tool.name != RecordingStop::NAME);
    tools
});

type Read<T> = std::result::Result<T, (Place, Failure)>;

fn wrong<T>(node: &Node, message: impl Into<String>) -> Read<T> {
    Err((node.place, Failure::new(Code::InvalidArgument, message)))
}

fn unknown<'k, T>(key: &Node, what: &str, known: impl Iterator<Item = &'k str> + Clone) -> Read<T> {
    let near = nearest(
        key.text(),
        known.clone().map(|name| (name, name.to_owned())),
    );
    let suggestions = if near.is_empty() {
        known.take(20).map(str::to_owned).collect()
    } else {
        near
    };
    wrong(key, format!("there is no {what} `{}`", key.text()))
        .map_err(|(place, failure)| (place, failure.suggesting(suggestions)))
}

fn flag(node: &Node) -> Read<bool> {
    node.text()
        .parse()
        .or_else(|_| wrong(node, "write true or false"))
}

fn pairs<'n>(node: &'n Node, expected: &str) -> Read<&'n [(Node, Node)]> {
    if let Content::Map(pairs) = &node.content {
        Ok(pairs)
    } else {
        wrong(node, format!("write {expected}"))
    }
}

impl Tool {
    fn value(&self, key: &str, node: &Node) -> Read<(String, Value)> {
        let kind = &self.parameters[key]["type"];
        let value = match kind.get(0).unwrap_or(kind).as_str() {
            Some("boolean") => flag(node)?.into(),
            Some("integer") => node
                .text()
                .parse::<i64>()
                .map(Value::from)
                .or_else(|_| wrong(node, "write a whole number"))?,
            _ if key == "values" && matches!(node.content, Content::Nothing) => {
                return wrong(node, "write each name with its value");
            }
            _ => node.to_json(),
        };
        Ok((key.to_owned(), value))
    }

    fn arguments(&self, node: &Node) -> Read<Arguments> {
        let entry = |(key, value): &(Node, Node)| match self.parameters.contains_key(key.text()) {
            true => self.value(key.text(), value),
            false => unknown(
                key,
                &format!("argument of {} called", self.name),
                self.parameters.keys().map(String::as_str),
            ),
        };
        match (&node.content, &self.main) {
            (Content::Nothing, _) => Ok(Arguments::new()),
            (Content::Map(pairs), _) => pairs.iter().map(entry).collect(),
            (_, Some(main)) => Ok([self.value(main, node)?].into_iter().collect()),
            _ => wrong(node, format!("{} takes no arguments", self.name)),
        }
    }
}

fn step(node: &Node) -> Read<Step> {
    let nothing = Node {
        place: node.place,
        content: Content::Nothing,
    };
    let mut step = Step {
        place: node.place,
        ..Step::default()
    };
    let mut called = None;
    let entries: Vec<_> = match &node.content {
        Content::Text(_) => vec![(node, &nothing)],
        _ => pairs(node, "a step as `- tool: {argument: value}`")?
            .iter()
            .map(|(key, value)| (key, value))
            .collect(),
    };
    for (key, value) in entries {
        match (
            key.text(),
            TOOLS.iter().find(|tool| tool.name == key.text()),
            called,
        ) {
            ("note", ..) => value.text().clone_into(&mut step.note),
            ("fails", ..) => step.fails = flag(value)?,
            ("unchecked", ..) => step.unchecked = flag(value)?,
            (_, Some(tool), None) => {
                step.arguments = tool.arguments(value)?;
                called = Some(tool);
            }
            (_, Some(_), _) => return wrong(key, "a step has one tool; start the next with `- `"),
            (_, None, None) => return unknown(key, "tool", TOOLS.iter().map(|tool| tool.name)),
            (_, None, Some(_)) => {
                return unknown(
                    key,
                    "key beside a step's tool (its arguments go further in) called",
                    STEP_KEYS.into_iter(),
                );
            }
        }
    }
    let Some(tool) = called else {
        return wrong(node, "the step has no tool");
    };
    (tool.check)(&step.arguments.clone().into()).map_err(|failure| (node.place, failure))?;
    Ok(Step {
        tool: tool.name.to_owned(),
        ..step
    })
}

fn scenario(text: &str) -> Read<Scenario> {
    let root = yaml::parse(text)
        .map_err(|(place, message)| (place, Failure::new(Code::InvalidArgument, message)))?;
    let start = format!("`{VERSION_KEY}: {VERSION}`, and then `steps:`");
    let entries = pairs(&root, &start)?;
    let mut scenario = Scenario::default();
    match entries
        .iter()
        .find(|(key, _)| key.text() == VERSION_KEY)
        .map(|(_, version)| (version, version.text().parse()))
    {
        Some((_, Ok(1..=VERSION))) => {}
        Some((version, _)) => {
            return wrong(
                version,
                format!("this release reads scenarios of version {VERSION}; update onecarta"),
            );
        }
        None => return wrong(&root, format!("write {start}")),
    }
    for (key, value) in entries {
        match (key.text(), &value.content) {
            (VERSION_KEY, _) => {}
            ("title", _) => value.text().clone_into(&mut scenario.title),
            ("seed", _) => scenario.seed = Some(value.text().into()),
            ("steps", Content::List(steps)) => {
                scenario.steps = steps.iter().map(step).collect::<Read<_>>()?
            }
            ("steps", _) => return wrong(value, "write the steps as a list, each after `- `"),
            ("fields", _) => {
                for (name, id) in pairs(value, "each field's full name with its UUID")? {
                    scenario.fields.insert(
                        name.text().to_owned(),
                        id.text()
                            .parse()
                            .or_else(|_| wrong(id, "this is no UUID; delete the line"))?,
                    );
                }
            }
            _ => return unknown(key, "key", ["title", "seed", "steps", "fields"].into_iter()),
        }
    }
    if scenario.steps.is_empty() {
        wrong(&root, "the scenario has no steps, and so could never fail")
    } else {
        Ok(scenario)
    }
}

impl Scenario {
    /// A failure starts with the file, the line and the column.
    pub fn read(file: &Path) -> Result<Scenario> {
        let name = display_path(file);
        let text = read_text(file)
            .map_err(|error| Failure::of_file(&error, format!("cannot read {name}: {error}")))?;
        let placed = |(Place { line, column }, failure): (Place, Failure)| Failure {
            message: format!("{name}:{line}:{column}: {}", failure.message),
            ..failure
        };
        let read = scenario(&text).map_err(placed)?;
        let title = if read.title.is_empty() {
            file.file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        } else {
            read.title
        };
        Ok(Scenario {
            title,
            seed: read.seed.map(|seed| file.with_file_name("").join(seed)),
            ..read
        })
    }

    pub fn to_yaml(&self) -> String {
        let seed = self
            .seed
            .as_ref()
            .map(|seed| format!("seed: {}\n", flow(&display_path(seed).into())))
            .unwrap_or_default();
        let mut text = format!(
            "{VERSION_KEY}: {VERSION}\ntitle: {}\n{seed}steps:\n",
            flow(&self.title.as_str().into())
        );
        for step in &self.steps {
            let main = TOOLS
                .iter()
                .find(|tool| tool.name == step.tool)
                .and_then(|tool| step.arguments.get(tool.main.as_ref()?));
            let arguments = main
                .filter(|value| step.arguments.len() == 1 && value.is_string() && *value != "")
                .cloned()
                .unwrap_or_else(|| step.arguments.clone().into());
            text += &format!("  - {}: {}\n", step.tool, flow(&arguments));
            for (key, value) in STEP_KEYS
                .into_iter()
                .zip([json!(step.note), json!(step.fails), json!(step.unchecked)])
                .filter(|(_, value)| *value != "" && *value != false)
            {
                text += &format!("    {key}: {}\n", flow(&value));
            }
        }
        text += if self.fields.is_empty() {
            ""
        } else {
            "# By these, `run --check` finds the new name of a field that has been renamed.\n\
             fields:\n"
        };
        self.fields.iter().fold(text, |text, (name, id)| {
            format!("{text}  {}: {id}\n", flow(&name.as_str().into()))
        })
    }
}
