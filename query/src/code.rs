//! Modules and their methods, with what intercepts them.

use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::model::{
    self, Code, Directive, Interception, LayerId, LayerRole, ModuleKind, Node, Part,
};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

use crate::lookup::{Thing, reach};
use crate::view::{Source, is_false};
use crate::{Failure, Result};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Module {
    pub name: String,
    pub kind: &'static str,
    pub origin: String,
    pub methods: Vec<Method>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Method {
    pub name: String,
    pub signature: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub directive: Option<Directive>,
    #[serde(skip_serializing_if = "is_false")]
    pub export: bool,
    /// In a list of methods, only the first paragraph.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub doc: String,
    /// The outermost region that it is in.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub region: String,
    /// The base's method or event that it takes part in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intercepts: Option<Interceptor>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub intercepted_by: Vec<Interceptor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

/// The other end of an interception.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Interceptor {
    pub how: Interception,
    pub name: String,
    /// Absent, with `source`, if the sources have no such method.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

/// A method, with where it is.
#[derive(Clone, Copy)]
pub(crate) struct Located<'c> {
    pub layer: LayerId,
    pub module: &'c model::Module,
    pub method: &'c model::Method,
}

impl Located<'_> {
    pub fn source(self) -> Option<Source> {
        Source::at(&self.module.file, self.method.line)
    }
}

/// All the modules of one object or member.
pub(crate) struct Modules<'s> {
    snapshot: &'s Snapshot,
    owner: &'s Node,
    layers: Vec<(LayerId, Code)>,
}

impl<'s> Modules<'s> {
    pub fn of(snapshot: &'s Snapshot, id: u32, owner: &'s Node) -> Result<Modules<'s>> {
        Ok(Modules {
            snapshot,
            owner,
            layers: snapshot.bodies(id, owner)?,
        })
    }

    /// In layer order.
    pub fn all(&self) -> impl Iterator<Item = (LayerId, &model::Module)> {
        self.layers
            .iter()
            .flat_map(|(layer, code)| code.modules.iter().map(|module| (*layer, module)))
    }

    pub fn methods(&self) -> impl Iterator<Item = Located<'_>> {
        self.all().flat_map(|(layer, module)| {
            module.methods.iter().map(move |method| Located {
                layer,
                module,
                method,
            })
        })
    }

    /// The method that a layer's own module has under this name. `None` if that module is not known
    /// in full.
    pub fn declared(&self, layer: LayerId, name: &str) -> Option<Option<Located<'_>>> {
        let (_, module) = self
            .all()
            .find(|(known, module)| *known == layer && !module.is_excerpt)?;
        Some(module.method(name).map(|method| Located {
            layer,
            module,
            method,
        }))
    }

    pub fn target_of(&self, interceptor: Located<'_>) -> Option<Located<'_>> {
        let (_, target) = interceptor.method.intercepts.as_ref()?;
        let below = |known: &Located<'_>| {
            known.layer < interceptor.layer && known.module.kind == interceptor.module.kind
        };
        self.methods()
            .filter(below)
            .find(|known| same(&known.method.name, target))
    }

    pub fn full_name(&self, module: &model::Module, method: &str) -> String {
        format!(
            "{}.{method}",
            module.kind.full_name(self.owner, self.snapshot.script())
        )
    }

    pub fn views(&self, only: Option<ModuleKind>) -> Vec<Module> {
        let shown = self.all().filter(|(_, module)| {
            !module.is_excerpt && only.is_none_or(|kind| kind == module.kind)
        });
        let brief = |layer, module, method: &model::Method| Method {
            doc: method.summary(),
            ..self.view(Located {
                layer,
                module,
                method,
            })
        };
        let view = |(layer, module): (LayerId, _)| {
            let model::Module {
                kind,
                methods,
                file,
                ..
            } = module as &model::Module;
            Module {
                name: kind.full_name(self.owner, self.snapshot.script()),
                kind: kind.tag(),
                origin: self.snapshot.layer_name(layer).to_owned(),
                methods: methods
                    .iter()
                    .map(|method| brief(layer, module, method))
                    .collect(),
                source: Source::at(file, 1),
            }
        };
        shown.map(view).collect()
    }

    pub fn view(&self, located: Located<'_>) -> Method {
        let Located {
            layer,
            module,
            method,
        } = located;
        let end = |how, name: &str, other: Option<Located<'_>>| Interceptor {
            how,
            name: self.full_name(module, other.map_or(name, |other| &other.method.name)),
            origin: other.map(|other| self.snapshot.layer_name(other.layer).to_owned()),
            source: other.and_then(Located::source),
        };
        let above = self
            .all()
            .filter(|(other, above)| *other > layer && above.kind == module.kind);
        let above = above.flat_map(|(layer, module)| {
            module.methods.iter().map(move |method| Located {
                layer,
                module,
                method,
            })
        });
        let intercepting = above.filter_map(|other| {
            let (how, _) = other
                .method
                .intercepts
                .as_ref()
                .filter(|(_, target)| same(target, &method.name))?;
            Some(end(*how, "", Some(other)))
        });
        Method {
            name: method.name.clone(),
            signature: method.signature(self.snapshot.script()),
            directive: method.directive,
            export: method.is_export,
            doc: method.doc.clone(),
            region: method.region.clone(),
            intercepts: method
                .intercepts
                .as_ref()
                .map(|(how, target)| end(*how, target, self.target_of(located))),
            intercepted_by: intercepting.collect(),
            source: located.source(),
        }
    }
}

/// Whether the base's modules of `node` were left unread.
pub(crate) fn is_unindexed(snapshot: &Snapshot, node: &Node) -> bool {
    let is_of_base = snapshot
        .info()
        .layers
        .get(usize::from(node.origin))
        .is_some_and(|layer| layer.role == LayerRole::Base);
    is_of_base && !snapshot.info().has_base_code && Part::of(node).any(|part| part == Part::Code)
}

/// The longest name of a method is that of a form's, with kind words.
const MAX_DOTS: usize = 5;

/// A name that leads into code: `Owner[.Module][.Method]`.
pub(crate) struct InCode<'s> {
    pub owner: Thing<'s>,
    pub modules: Modules<'s>,
    pub module: Option<ModuleKind>,
    name: Option<String>,
}

impl<'s> InCode<'s> {
    /// What `name` is in code, or else `failure`, which says that it is nothing in the metadata,
    /// with what code adds to it.
    pub fn find(snapshot: &'s Snapshot, name: &str, failure: Failure) -> Result<InCode<'s>> {
        let split = |name: &'_ str| {
            name.trim()
                .rsplit_once('.')
                .map(|(owner, last)| (owner.to_owned(), last.trim().to_owned()))
        };
        let owner = |name: &str| {
            reach(snapshot, name, |_| false)
                .ok()
                .filter(|reached| reached.inside_form.is_empty())
                .map(|reached| reached.found)
        };
        let module_of = |owner: &Thing<'_>, word: &str| {
            ModuleKind::of(owner.node.kind)
                .iter()
                .copied()
                .find(|kind| kind.is_called(word))
        };
        if failure.code != crate::Code::NotFound {
            return Err(failure);
        }
        let Some((head, last)) = split(name) else {
            return Err(failure);
        };
        let direct = owner(&head).map(|owner| {
            let module = module_of(&owner, &last);
            (owner, module, module.is_none().then(|| last.clone()))
        });
        let through_module = || {
            let (head, word) = split(&head)?;
            let owner = owner(&head)?;
            module_of(&owner, &word).map(|module| (owner, Some(module), Some(last.clone())))
        };
        let Some((owner, module, name)) = direct.or_else(through_module) else {
            let outer = (head.matches('.').count() <= MAX_DOTS)
                .then(|| InCode::find(snapshot, &head, failure.clone()).ok())
                .flatten();
            let method = outer.as_ref().and_then(|outer| {
                outer
                    .method()
                    .map(|it| outer.modules.full_name(it.module, &it.method.name))
            });
            return Err(method.map_or(failure, |method| {
                Failure::new(
                    crate::Code::NotFound,
                    format!("{method} is a method, which has no members"),
                )
                .suggesting(vec![method])
            }));
        };
        let found = InCode {
            modules: Modules::of(snapshot, owner.id, owner.node)?,
            owner,
            module,
            name,
        };
        let has_module = || {
            found
                .modules
                .all()
                .any(|(_, known)| Some(known.kind) == module)
        };
        if found.method().is_some() || found.name.is_none() && has_module() {
            return Ok(found);
        }
        Err(found.missing(snapshot, &last, failure))
    }

    /// Of several, the earliest layer's.
    pub fn method(&self) -> Option<Located<'_>> {
        let name = self.name.as_deref()?;
        self.modules.methods().find(|located| {
            self.module.is_none_or(|kind| kind == located.module.kind)
                && same(&located.method.name, name)
        })
    }

    fn missing(&self, snapshot: &Snapshot, wanted: &str, mut failure: Failure) -> Failure {
        let node = self.owner.node;
        if let Some(module) = self.module {
            let module = module.full_name(node, snapshot.script());
            let message = if self.name.is_some() {
                format!("no method {wanted} is known in {module}")
            } else {
                format!("{module} is not known")
            };
            failure = Failure::new(crate::Code::NotFound, message);
        }
        let methods = self.modules.methods().map(|located| {
            (
                &located.method.name,
                self.modules.full_name(located.module, &located.method.name),
            )
        });
        failure.suggestions.extend(nearest(wanted, methods));
        if is_unindexed(snapshot, node)
            && (self.module.is_some() || node.kind == model::Kind::CommonModule)
        {
            failure
                .message
                .push_str("; the base's modules are indexed only by `onecarta index --code`");
        }
        failure
    }
}
