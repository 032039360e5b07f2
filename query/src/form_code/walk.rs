//! Following calls out of a form's module, with what is known of their arguments.

use std::sync::Arc;

use onecarta_indexer::model::Kind;
use onecarta_indexer::store::Snapshot;
use rustc_hash::FxHashSet;

use super::modules::{FormCodes, Module};
use super::pattern::Texts;
use super::summary::{Call, Fact, OWN_FORM, Receiver, Value};
use crate::Result;

/// Past this, the code counts as able to do anything.
const MOST_VISITS: usize = 20_000;

/// A method, as one call reaches it.
#[derive(Clone)]
pub struct Visit {
    pub module: Arc<Module>,
    method: String,
    arguments: Vec<Texts>,
    /// Its sources that hold the form.
    form_sources: u64,
    pub is_conditional: bool,
}

impl Visit {
    pub fn texts(&self, own: &Texts) -> Texts {
        own.given(|at| self.arguments.get(at))
    }

    pub fn has_form(&self, sources: u64) -> bool {
        sources & self.form_sources != 0
    }

    pub fn passes_form(&self, call: &Call) -> bool {
        call.arguments
            .iter()
            .any(|argument| self.has_form(argument.sources))
    }

    fn calling(&self, module: Arc<Module>, call: &Call, with_texts: bool) -> Visit {
        let mut form_sources = OWN_FORM;
        for (at, Value { sources, .. }) in call.arguments.iter().enumerate().take(63) {
            form_sources |= u64::from(self.has_form(*sources)) << at;
        }
        let given = call.arguments.iter().filter(|_| with_texts);
        Visit {
            module,
            method: call.name.clone(),
            arguments: given.map(|one| self.texts(&one.texts)).collect(),
            form_sources,
            is_conditional: self.is_conditional || call.is_conditional,
        }
    }
}

pub trait Observer {
    /// Whether the texts that a method is given matter. Each set of them is then a visit of its own.
    const READS_ARGUMENTS: bool;

    /// Whether to go also into client code that is not given the form.
    fn wants_client_code(&self) -> bool;

    fn fact(&mut self, visit: &Visit, fact: &Fact);

    /// A call that leads to no module: the platform's, or one on a value of unknown type.
    fn outside_call(&mut self, visit: &Visit, call: &Call);

    /// Code that was not read may run.
    fn unread(&mut self);
}

impl FormCodes {
    fn callee(
        &mut self,
        snapshot: &Snapshot,
        form: &Arc<Module>,
        visit: &Visit,
        call: &Call,
    ) -> Result<Option<Arc<Module>>> {
        let has_it = |module: &Module| module.methods.contains_key(&call.name);
        Ok(match &call.receiver {
            Receiver::None if has_it(&visit.module) => Some(visit.module.clone()),
            Receiver::None => self.with_global(snapshot, &call.name)?,
            Receiver::Named(name) => self.of_object(snapshot, Kind::CommonModule, name)?,
            Receiver::Manager(kind, name) => self.of_object(snapshot, *kind, name)?,
            Receiver::Value { sources, is_bare } => {
                (*is_bare && visit.has_form(*sources) && has_it(form)).then(|| form.clone())
            }
        })
    }

    /// `methods` are of the form's module, folded.
    pub(super) fn walk<O: Observer>(
        &mut self,
        snapshot: &Snapshot,
        form: &Arc<Module>,
        methods: Vec<String>,
        observer: &mut O,
    ) -> Result<()> {
        let root = |method| Visit {
            module: form.clone(),
            method,
            arguments: Vec::new(),
            form_sources: OWN_FORM,
            is_conditional: false,
        };
        let mut pending: Vec<Visit> = methods.into_iter().map(root).collect();
        let mut seen = FxHashSet::default();
        while let Some(visit) = pending.pop() {
            let Some(methods) = visit.module.methods.get(&visit.method) else {
                // A manager has methods of the platform's, which no module declares.
                if visit.module.is_unread
                    || !visit.module.is_only_on_server
                    || visit.form_sources != OWN_FORM
                {
                    observer.unread();
                }
                continue;
            };
            let key = (
                methods.as_ptr(),
                visit.arguments.clone(),
                visit.form_sources,
                visit.is_conditional,
            );
            if !seen.insert(key) {
                continue;
            }
            if seen.len() > MOST_VISITS {
                observer.unread();
                break;
            }
            for summary in methods.iter().map(|method| visit.module.summary(method)) {
                for fact in &summary.facts {
                    observer.fact(&visit, fact);
                }
                for call in &summary.calls {
                    let passes_form = visit.passes_form(call);
                    let wants_client = observer.wants_client_code();
                    let is_wanted = match &call.receiver {
                        Receiver::Named(name) => {
                            passes_form || wants_client && self.is_on_client(snapshot, name)
                        }
                        Receiver::Manager(..) => passes_form,
                        _ => true,
                    };
                    if !is_wanted {
                        continue;
                    }
                    match self.callee(snapshot, form, &visit, call)? {
                        Some(module)
                            if module.is_of_form
                                || passes_form
                                || wants_client && !module.is_only_on_server =>
                        {
                            pending.push(visit.calling(module, call, O::READS_ARGUMENTS));
                        }
                        Some(_) => {}
                        None => observer.outside_call(&visit, call),
                    }
                }
            }
        }
        Ok(())
    }
}
