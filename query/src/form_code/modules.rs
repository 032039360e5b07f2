//! The summaries of a snapshot's modules, each made when it is first needed.

use std::sync::Arc;

use onecarta_indexer::code::Library;
use onecarta_indexer::model::name::fold;
use onecarta_indexer::model::{Kind, LayerRole, ModuleKind, Property};
use onecarta_indexer::store::Snapshot;
use rustc_hash::FxHashMap;

use super::summary::{Summary, summarize};
use crate::Result;
use crate::bound::{lacks_base_code, modules_of};
use crate::form::FormView;
use crate::lookup::{Thing, by_reference};

/// Bounds the memory of a long session.
const KEPT_MODULES: usize = 600;

/// One module, in all its layers.
#[derive(Default)]
pub struct Module {
    /// The owner's full name.
    pub name: String,
    pub is_of_form: bool,
    /// It cannot open a window.
    pub is_only_on_server: bool,
    /// The sources may have more of it than the snapshot does.
    pub is_unread: bool,
    /// By folded name: the method, and those that intercept it.
    pub methods: FxHashMap<String, Vec<Arc<Summary>>>,
}

#[derive(Default)]
pub struct FormCodes {
    modules: FxHashMap<String, Option<Arc<Module>>>,
}

fn read(snapshot: &Snapshot, owner: &Thing<'_>, kind: ModuleKind) -> Result<Module> {
    let node = owner.node;
    let layers = &snapshot.info().layers;
    let is_of_base = layers
        .get(usize::from(node.origin))
        .is_none_or(|layer| layer.role == LayerRole::Base);
    let mut module = Module {
        name: node.full_name.clone(),
        is_of_form: node.kind.is_form(),
        is_only_on_server: kind == ModuleKind::ManagerModule
            || node.kind == Kind::CommonModule && !node.flag(Property::ClientManagedApplication),
        is_unread: snapshot.info().code.is_none() || is_of_base && lacks_base_code(snapshot),
        methods: FxHashMap::default(),
    };
    if snapshot.info().code.is_none() {
        return Ok(module);
    }
    for stored in modules_of(snapshot, owner)? {
        if stored.heading.kind != kind {
            continue;
        }
        for (name, summary) in summarize(&snapshot.module_text(stored.id)?, module.is_of_form) {
            let summary = Arc::new(summary);
            if !summary.intercepts.is_empty() {
                module
                    .methods
                    .entry(summary.intercepts.clone())
                    .or_default()
                    .push(summary.clone());
            }
            module.methods.entry(name).or_default().push(summary);
        }
    }
    Ok(module)
}

impl FormCodes {
    /// A common module, or an object's manager module. `None` if there is no such object.
    pub(super) fn of_object(
        &mut self,
        snapshot: &Snapshot,
        kind: Kind,
        name: &str,
    ) -> Result<Option<Arc<Module>>> {
        let key = format!("{}.{}", kind.tag(), fold(name));
        if let Some(known) = self.modules.get(&key) {
            return Ok(known.clone());
        }
        let mut module = None;
        if let Some((id, node)) = snapshot.find(kind.tag(), name)? {
            let which = match kind {
                Kind::CommonModule => ModuleKind::Module,
                _ => ModuleKind::ManagerModule,
            };
            module = Some(Arc::new(read(snapshot, &Thing::object(id, node), which)?));
        }
        self.modules.insert(key, module.clone());
        Ok(module)
    }

    /// The global module that has this method.
    pub(super) fn with_global(
        &mut self,
        snapshot: &Snapshot,
        method: &str,
    ) -> Result<Option<Arc<Module>>> {
        for name in &snapshot.facts().global_modules {
            let module = self.of_object(snapshot, Kind::CommonModule, name)?;
            if module
                .as_ref()
                .is_some_and(|module| module.methods.contains_key(method))
            {
                return Ok(module);
            }
        }
        Ok(None)
    }

    /// A generated form has an empty one.
    pub(super) fn of_form(&mut self, snapshot: &Snapshot, form: &FormView) -> Result<Arc<Module>> {
        if let Some(Some(known)) = self.modules.get(&form.name) {
            return Ok(known.clone());
        }
        if self.modules.len() > KEPT_MODULES {
            self.modules.clear();
        }
        let module = Arc::new(
            match by_reference(snapshot, &form.name)?.filter(|_| !form.generated) {
                Some(owner) => read(snapshot, &owner, ModuleKind::Module)?,
                None => Module::default(),
            },
        );
        self.modules.insert(form.name.clone(), Some(module.clone()));
        Ok(module)
    }

    /// Whether the object's manager is known to have this event's handler.
    pub fn manager_handles(
        &mut self,
        snapshot: &Snapshot,
        kind: Kind,
        object: &str,
        event: [&str; 2],
    ) -> Result<bool> {
        let module = self.of_object(snapshot, kind, object)?;
        Ok(module.is_some_and(|module| {
            event
                .iter()
                .any(|name| module.methods.contains_key(&fold(name)))
        }))
    }
}
