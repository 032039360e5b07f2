//! The summaries of a snapshot's modules, each made when it is first needed.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use onecarta_indexer::code::Library;
use onecarta_indexer::model::name::fold;
use onecarta_indexer::model::{Kind, LayerRole, ModuleKind, Property};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use rustc_hash::FxHashMap;

use super::summary::{Summary, summarize};
use crate::Result;
use crate::bound::{lacks_base_code, modules_of};
use crate::form::FormView;
use crate::lookup::{Thing, by_reference};

/// Bounds the memory of a long session.
const KEPT_BYTES: usize = 400 << 20;

/// A method's text, which is read when a call first reaches it.
pub struct Method {
    text: Arc<str>,
    span: Range<usize>,
    summary: OnceLock<Summary>,
}

/// One module, in all its layers.
#[derive(Default)]
pub struct Module {
    pub is_of_form: bool,
    /// It cannot open a window.
    pub is_only_on_server: bool,
    /// The sources may have more of it than the snapshot does.
    pub is_unread: bool,
    /// By folded name: the method, and those that intercept it.
    pub methods: FxHashMap<String, Vec<Arc<Method>>>,
}

impl Module {
    pub fn summary<'m>(&self, method: &'m Method) -> &'m Summary {
        method
            .summary
            .get_or_init(|| summarize(&method.text[method.span.clone()], self.is_of_form))
    }
}

#[derive(Default)]
pub struct FormCodes {
    /// By the kind and the folded name of the object; a form is under its full name.
    modules: FxHashMap<Kind, FxHashMap<String, Option<Arc<Module>>>>,
    /// Whether the common module of this folded name runs on the client.
    clients: FxHashMap<String, bool>,
    /// The global module of each global method, both folded.
    globals: Option<FxHashMap<String, String>>,
    bytes: usize,
}

impl FormCodes {
    fn read(&mut self, snapshot: &Snapshot, owner: &Thing<'_>, kind: ModuleKind) -> Result<Module> {
        let node = owner.node;
        let layer = snapshot.info().layers.get(usize::from(node.origin));
        let is_of_base = layer.is_none_or(|layer| layer.role == LayerRole::Base);
        let mut module = Module {
            is_of_form: node.kind.is_form(),
            is_only_on_server: kind == ModuleKind::ManagerModule
                || node.kind == Kind::CommonModule
                    && !node.flag(Property::ClientManagedApplication),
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
            let text: Arc<str> = snapshot.module_text(stored.id)?.into();
            self.bytes += text.len();
            for declared in onecarta_syntax::parse_headings(&text).methods {
                let method = Arc::new(Method {
                    text: text.clone(),
                    span: declared.span.start as usize..declared.span.end as usize,
                    summary: OnceLock::new(),
                });
                let targets = declared
                    .annotations
                    .iter()
                    .filter_map(|one| one.argument.as_ref());
                for name in targets
                    .map(|target| target.first.text)
                    .chain([declared.name.text])
                {
                    module
                        .methods
                        .entry(fold(name))
                        .or_default()
                        .push(method.clone());
                }
            }
        }
        Ok(module)
    }

    /// A common module, or an object's manager module. `None` if no object has this folded name.
    pub(super) fn of_object(
        &mut self,
        snapshot: &Snapshot,
        kind: Kind,
        name: &str,
    ) -> Result<Option<Arc<Module>>> {
        if let Some(known) = self.modules.entry(kind).or_default().get(name) {
            return Ok(known.clone());
        }
        let mut module = None;
        if let Some((id, node)) = snapshot.find(kind.tag(), name)? {
            let which = match kind {
                Kind::CommonModule => ModuleKind::Module,
                _ => ModuleKind::ManagerModule,
            };
            module = Some(Arc::new(self.read(
                snapshot,
                &Thing::object(id, node),
                which,
            )?));
        }
        self.modules
            .entry(kind)
            .or_default()
            .insert(name.to_owned(), module.clone());
        Ok(module)
    }

    /// It tells without reading the module.
    pub(super) fn is_on_client(&mut self, snapshot: &Snapshot, name: &str) -> bool {
        if let Some(&known) = self.clients.get(name) {
            return known;
        }
        let module = snapshot.object(Kind::CommonModule, name);
        let is_on_client =
            module.is_some_and(|module| module.flag(Property::ClientManagedApplication));
        self.clients.insert(name.to_owned(), is_on_client);
        is_on_client
    }

    /// The global module that has this method.
    pub(super) fn with_global(
        &mut self,
        snapshot: &Snapshot,
        method: &str,
    ) -> Result<Option<Arc<Module>>> {
        if self.globals.is_none() {
            let mut globals = FxHashMap::default();
            for name in snapshot
                .facts()
                .global_modules
                .iter()
                .map(|name| fold(name))
            {
                if let Some(module) = self.of_object(snapshot, Kind::CommonModule, &name)? {
                    for method in module.methods.keys() {
                        globals
                            .entry(method.clone())
                            .or_insert_with(|| name.clone());
                    }
                }
            }
            self.globals = Some(globals);
        }
        match self
            .globals
            .as_ref()
            .and_then(|globals| globals.get(method))
            .cloned()
        {
            Some(name) => self.of_object(snapshot, Kind::CommonModule, &name),
            None => Ok(None),
        }
    }

    /// A generated form has an empty one.
    pub(super) fn of_form(&mut self, snapshot: &Snapshot, form: &FormView) -> Result<Arc<Module>> {
        if let Some(Some(known)) = self.modules.entry(Kind::Form).or_default().get(&form.name) {
            return Ok(known.clone());
        }
        if self.bytes > KEPT_BYTES {
            *self = FormCodes::default();
        }
        let module = Arc::new(
            match by_reference(snapshot, &form.name)?.filter(|_| !form.generated) {
                Some(owner) => self.read(snapshot, &owner, ModuleKind::Module)?,
                None => Module::default(),
            },
        );
        self.modules
            .entry(Kind::Form)
            .or_default()
            .insert(form.name.clone(), Some(module.clone()));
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
        let module = self.of_object(snapshot, kind, &fold(object))?;
        Ok(module.is_some_and(|module| {
            event
                .iter()
                .any(|name| module.methods.contains_key(&fold(name)))
        }))
    }
}
