//! What a user asks for.

use std::fmt;

use onecarta_indexer::model::Interception;
use onecarta_indexer::model::name::is_either;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::error::invalid;
use onecarta_query::Result;

/// Names are long names in either language, and `properties` are `KEY=VALUE`.
#[derive(Clone, Debug)]
pub enum Edit {
    Add {
        name: String,
        properties: Vec<String>,
        position: Position,
    },
    Set {
        name: String,
        properties: Vec<String>,
    },
    Remove {
        name: String,
    },
    Rename {
        name: String,
        new_name: String,
    },
    Move {
        name: String,
        position: Position,
    },
    Grant {
        role: String,
        name: String,
        rights: Vec<String>,
    },
    Revoke {
        role: String,
        name: String,
        rights: Vec<String>,
    },
    Method {
        name: String,
        text: String,
        position: Position,
    },
    Adopt {
        name: String,
    },
    Intercept {
        name: String,
        way: Way,
    },
    Refresh,
    /// In another layer than the rest of its batch.
    In {
        layer: String,
        edit: Box<Edit>,
    },
}

/// When an extension's procedure runs. `change` copies the method, to be changed line by line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline, description = "")]
pub enum Way {
    Before,
    After,
    Instead,
    Change,
}

impl Way {
    pub(crate) fn interception(self) -> Interception {
        match self {
            Way::Before => Interception::Before,
            Way::After => Interception::After,
            Way::Instead => Interception::Around,
            Way::Change => Interception::ChangeAndValidate,
        }
    }
}

/// Bare names.
#[derive(Clone, Debug, Default)]
pub struct Position {
    pub parent: Option<String>,
    pub after: Option<String>,
    pub before: Option<String>,
}

impl Position {
    pub(crate) fn is_empty(&self) -> bool {
        self.parent.is_none() && self.after.is_none() && self.before.is_none()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub dry_run: bool,
    /// Accepts new errors.
    pub force: bool,
    /// The revision that the sources must have.
    pub expect: Option<String>,
    /// The extension that the edits are made in, and that adopts what they need.
    pub layer: Option<String>,
}

impl Edit {
    /// Whether it can be right only with the base's modules in the snapshot.
    pub(crate) fn needs_code(&self) -> bool {
        match self {
            Edit::In { edit, .. } => edit.needs_code(),
            _ => matches!(
                self,
                Edit::Remove { .. } | Edit::Rename { .. } | Edit::Method { .. }
            ),
        }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Edit::Add { name, .. } => write!(out, "add {name}"),
            Edit::Set { name, .. } => write!(out, "set {name}"),
            Edit::Remove { name } => write!(out, "remove {name}"),
            Edit::Rename { name, new_name } => write!(out, "rename {name} {new_name}"),
            Edit::Move { name, .. } => write!(out, "move {name}"),
            Edit::Grant { role, name, .. } => write!(out, "grant {role} {name}"),
            Edit::Revoke { role, name, .. } => write!(out, "revoke {role} {name}"),
            Edit::Method { name, .. } => write!(out, "method {name}"),
            Edit::Adopt { name } => write!(out, "adopt {name}"),
            Edit::Intercept { name, .. } => write!(out, "intercept {name}"),
            Edit::Refresh => write!(out, "refresh"),
            Edit::In { layer, edit } => write!(out, "{edit} --in {layer}"),
        }
    }
}

/// One edit of a batch. It has one verb, whose value is the thing's name.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    add: Option<String>,
    set: Option<String>,
    remove: Option<String>,
    rename: Option<String>,
    r#move: Option<String>,
    grant: Option<String>,
    revoke: Option<String>,
    method: Option<String>,
    adopt: Option<String>,
    intercept: Option<String>,
    way: Option<Way>,
    r#in: Option<String>,
    /// For add: the adds inside it, by short names such as Element.X
    children: Vec<Step>,
    /// For add and set: KEY=VALUE
    properties: Vec<String>,
    new_name: Option<String>,
    /// For grant and revoke
    role: Option<String>,
    rights: Vec<String>,
    /// For method
    text: Option<String>,
    parent: Option<String>,
    after: Option<String>,
    before: Option<String>,
}

impl Step {
    /// Its own edit, and then those of its children.
    fn unfold(mut self, edits: &mut Vec<Edit>) -> std::result::Result<(), String> {
        let children = std::mem::take(&mut self.children);
        let layer = self.r#in.take();
        let holder = self.add.clone().or(self.set.clone());
        let edit = self.into_edit()?;
        edits.push(match layer.clone() {
            Some(layer) => Edit::In {
                layer,
                edit: Box::new(edit),
            },
            None => edit,
        });
        for mut child in children {
            let (Some(holder), Some(name)) = (&holder, &mut child.add) else {
                return Err("`children` are `add` edits, inside an `add` or a `set`".to_owned());
            };
            // An element is named by its form, however deep it lies.
            let segments: Vec<&str> = holder.rsplitn(3, '.').collect();
            *name = match segments[..] {
                [element, word, form] if is_either(word, "Элемент", "Element") => {
                    child.parent.get_or_insert(element.to_owned());
                    format!("{form}.{name}")
                }
                _ => format!("{holder}.{name}"),
            };
            child.r#in = child.r#in.or(layer.clone());
            child.unfold(edits)?;
        }
        Ok(())
    }

    fn into_edit(mut self) -> std::result::Result<Edit, String> {
        use std::mem::take;
        let need =
            |value: &mut Option<String>, key: &str| value.take().ok_or(format!("it needs `{key}`"));
        let position = |step: &mut Step| Position {
            parent: step.parent.take(),
            after: step.after.take(),
            before: step.before.take(),
        };
        let edit = if let Some(name) = self.add.take() {
            Edit::Add {
                name,
                properties: take(&mut self.properties),
                position: position(&mut self),
            }
        } else if let Some(name) = self.set.take() {
            Edit::Set {
                name,
                properties: take(&mut self.properties),
            }
        } else if let Some(name) = self.remove.take() {
            Edit::Remove { name }
        } else if let Some(name) = self.rename.take() {
            Edit::Rename {
                name,
                new_name: need(&mut self.new_name, "new_name")?,
            }
        } else if let Some(name) = self.r#move.take() {
            Edit::Move {
                name,
                position: position(&mut self),
            }
        } else if let Some(name) = self.grant.take() {
            Edit::Grant {
                name,
                role: need(&mut self.role, "role")?,
                rights: take(&mut self.rights),
            }
        } else if let Some(name) = self.revoke.take() {
            Edit::Revoke {
                name,
                role: need(&mut self.role, "role")?,
                rights: take(&mut self.rights),
            }
        } else if let Some(name) = self.method.take() {
            Edit::Method {
                name,
                text: need(&mut self.text, "text")?,
                position: position(&mut self),
            }
        } else if let Some(name) = self.adopt.take() {
            Edit::Adopt { name }
        } else if let Some(name) = self.intercept.take() {
            Edit::Intercept {
                name,
                way: self.way.take().ok_or("it needs `way`")?,
            }
        } else {
            return Err(
                "it needs one of add, set, remove, rename, move, grant, revoke, method, adopt and intercept"
                    .to_owned(),
            );
        };
        if self != Step::default() {
            return Err(format!(
                "it has a second verb, or a key that does not go with `{edit}`"
            ));
        }
        Ok(edit)
    }
}

/// Each edit is indexed before the next is planned, so a batch's time grows with its length.
pub const MAX_STEPS: usize = 1000;

pub fn batch_of(steps: Vec<Step>) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    for (number, step) in (1..).zip(steps) {
        step.unfold(&mut edits)
            .map_err(|cause| invalid(format!("edit {number} of the batch: {cause}")))?;
    }
    if !(1..=MAX_STEPS).contains(&edits.len()) {
        return Err(invalid(format!(
            "a batch has from 1 to {MAX_STEPS} edits, and this one has {}",
            edits.len()
        )));
    }
    Ok(edits)
}

/// From a list of steps in YAML or JSON.
pub fn read_batch(text: &str) -> Result<Vec<Edit>> {
    let steps = serde_saphyr::from_str(text).map_err(|error| {
        invalid(format!(
            "the batch is not a list of edits such as `- {{add: Catalog.X, properties: [\"Synonym=…\"]}}`: {}",
            error.without_snippet()
        ))
    })?;
    batch_of(steps)
}
