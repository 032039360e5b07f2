//! From a name as a user types it to a module or a method.

use onecarta_indexer::model::name::same;
use onecarta_indexer::model::{LayerId, ModuleKind};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;

use crate::code::InCode;
use crate::lookup::{Thing, reach};
use crate::{Code, Failure, Result};

/// An object or a member, one of its modules, or a method of one.
#[derive(Clone)]
pub struct CodeName<'s> {
    pub owner: Thing<'s>,
    /// Known whenever `method` is.
    pub module: Option<ModuleKind>,
    /// As it is declared.
    pub method: Option<String>,
}

impl<'s> CodeName<'s> {
    pub fn find(snapshot: &'s Snapshot, name: &str) -> Result<CodeName<'s>> {
        let failure = match reach(snapshot, name, |_| false) {
            Ok(reached) if reached.inside_form.is_empty() => {
                return Ok(CodeName {
                    owner: reached.found,
                    module: None,
                    method: None,
                });
            }
            Ok(reached) => {
                let form = &reached.found.node.full_name;
                let message = format!(
                    "the module of {form} has no method {}",
                    reached.inside_form.join(".")
                );
                Failure::new(Code::NotFound, message)
            }
            Err(failure) => failure,
        };
        if let Some(module) = CodeName::of_module(snapshot, name) {
            return Ok(module);
        }
        let found = InCode::find(snapshot, name, failure)?;
        let method = found.method();
        Ok(CodeName {
            module: method.map(|located| located.module.kind).or(found.module),
            method: method.map(|located| located.method.name.clone()),
            owner: found.owner.clone(),
        })
    }

    /// A module that its owner may have, whether or not there is a file for it.
    fn of_module(snapshot: &'s Snapshot, name: &str) -> Option<CodeName<'s>> {
        let (owner, word) = name.trim().rsplit_once('.')?;
        let reached = reach(snapshot, owner, |_| false).ok()?;
        let mut kinds = ModuleKind::of(reached.found.node.kind).iter();
        let kind = kinds.find(|kind| kind.is_called(word.trim()))?;
        reached.inside_form.is_empty().then_some(CodeName {
            owner: reached.found,
            module: Some(*kind),
            method: None,
        })
    }

    /// The module that is named, or the only one that the owner can have.
    pub fn one_module(&self, snapshot: &Snapshot) -> Result<ModuleKind> {
        let owner = self.owner.node;
        match (self.module, ModuleKind::of(owner.kind)) {
            (Some(kind), _) | (None, &[kind]) => Ok(kind),
            (None, []) => {
                let message = format!(
                    "{} has no module; name a module or a method",
                    owner.full_name
                );
                Err(Failure::new(Code::InvalidArgument, message))
            }
            (None, kinds) => {
                let names = kinds
                    .iter()
                    .map(|kind| kind.full_name(owner, snapshot.script()));
                let message = format!("{} has several modules; name one", owner.full_name);
                Err(Failure::new(Code::Ambiguous, message).suggesting(names.collect()))
            }
        }
    }

    pub fn full_name(&self, snapshot: &Snapshot) -> String {
        let owner = self.owner.node;
        let module = match self.module {
            Some(kind) => kind.full_name(owner, snapshot.script()),
            None => owner.full_name.clone(),
        };
        match &self.method {
            Some(method) => format!("{module}.{method}"),
            None => module,
        }
    }
}

/// Whether the thing called `name` is `whole`, or is inside it.
pub fn is_within(name: &str, whole: &str) -> bool {
    let rest = onecarta_indexer::model::name::strip_prefix(name, whole);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// The base, an extension or a set of external files, by its name.
pub fn layer_named(snapshot: &Snapshot, name: &str) -> Result<LayerId> {
    let layers = &snapshot.info().layers;
    match layers
        .iter()
        .position(|layer| same(&layer.name, name.trim()))
    {
        Some(position) => Ok(position as LayerId),
        None => {
            let known = layers.iter().map(|layer| layer.name.clone()).collect();
            let message = format!("there is no extension {name}");
            Err(Failure::new(Code::NotFound, message).suggesting(known))
        }
    }
}
