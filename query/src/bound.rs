//! A snapshot's bound code, as several answers need it.

use std::rc::Rc;

use onecarta_indexer::code::{Bound, ModuleHeading, ParsedModule, Site, bind};
use onecarta_indexer::model::{LayerId, LayerRole, ModuleKind, ProblemKind};
use onecarta_indexer::store::{ModuleId, Snapshot};
use rustc_hash::FxHashMap;

use crate::form::stored_content;
use crate::lookup::Thing;
use crate::{Code, Failure, Result};

pub const OLD_SNAPSHOT: &str = "this snapshot was built by an earlier release, which kept no \
                                module code; `onecarta index --code` builds it anew";

/// Whether the base has modules that were not read.
pub fn lacks_base_code(snapshot: &Snapshot) -> bool {
    let info = snapshot.info();
    !info.has_base_code
        && info
            .layers
            .iter()
            .any(|layer| layer.role == LayerRole::Base)
}

/// Whether all the modules that the sources have are in the snapshot, bound and with their text.
pub fn has_all_code(snapshot: &Snapshot) -> bool {
    snapshot.info().code.is_some() && !lacks_base_code(snapshot)
}

pub fn require_code(snapshot: &Snapshot) -> Result<()> {
    match snapshot.info().code {
        Some(_) => Ok(()),
        None => Err(Failure::new(Code::NotFound, OLD_SNAPSHOT)),
    }
}

/// What a search of the code has not seen.
pub fn search_gaps(snapshot: &Snapshot) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    if lacks_base_code(snapshot) {
        notes.push(
            "the base's modules were not searched; `onecarta index --code` adds them".to_owned(),
        );
    }
    let problems = snapshot.problems()?.iter();
    let unread = problems
        .filter(|problem| problem.kind == ProblemKind::File)
        .count();
    if unread > 0 {
        notes.push(format!(
            "files that could not be read in full were not searched: {unread}; `onecarta stats` \
             lists them"
        ));
    }
    Ok(notes)
}

/// The same for a search of what code refers to, which a broken method does not tell.
pub fn reference_gaps(snapshot: &Snapshot) -> Result<Vec<String>> {
    let mut notes = search_gaps(snapshot)?;
    let broken = snapshot.info().counts.broken_methods;
    if broken > 0 {
        notes.push(format!(
            "methods that do not parse were not searched: {broken}; `onecarta check --rule \
             code-syntax` lists them"
        ));
    }
    Ok(notes)
}

/// Loads each module's heading once.
pub struct Headings<'s> {
    snapshot: &'s Snapshot,
    loaded: FxHashMap<ModuleId, Rc<ModuleHeading>>,
}

impl<'s> Headings<'s> {
    pub fn of(snapshot: &'s Snapshot) -> Headings<'s> {
        Headings {
            snapshot,
            loaded: FxHashMap::default(),
        }
    }

    pub fn get(&mut self, module: ModuleId) -> Result<Rc<ModuleHeading>> {
        if let Some(heading) = self.loaded.get(&module) {
            return Ok(heading.clone());
        }
        let heading = Rc::new(self.snapshot.module_heading(module)?);
        self.loaded.insert(module, heading.clone());
        Ok(heading)
    }
}

#[derive(Clone)]
pub struct StoredModule {
    pub id: ModuleId,
    pub heading: ModuleHeading,
}

/// The modules of one object or member, in layer order.
pub fn modules_of(snapshot: &Snapshot, owner: &Thing<'_>) -> Result<Vec<StoredModule>> {
    let mut modules = Vec::new();
    for id in snapshot.modules(Some(owner.id))? {
        let heading = snapshot.module_heading(id)?;
        if heading.owner == owner.node.full_name {
            modules.push(StoredModule { id, heading });
        }
    }
    Ok(modules)
}

/// One layer's text of a module.
pub struct LayerText {
    pub layer: LayerId,
    pub file: String,
    pub text: String,
}

/// The texts of one module, in layer order.
pub fn layer_texts(
    snapshot: &Snapshot,
    modules: &[StoredModule],
    kind: ModuleKind,
) -> Result<Vec<LayerText>> {
    let mut texts = Vec::new();
    for module in modules.iter().filter(|module| module.heading.kind == kind) {
        texts.push(LayerText {
            layer: module.heading.layer,
            file: module.heading.file.clone(),
            text: snapshot.module_text(module.id)?,
        });
    }
    Ok(texts)
}

/// What to bind again of a module's layers.
pub struct Rebinding<'r> {
    pub owner: &'r Thing<'r>,
    pub kind: ModuleKind,
    pub texts: &'r [LayerText],
}

impl Rebinding<'_> {
    /// Parses all the layers once, and gives `read` a way to bind any of them, or one method of one.
    pub fn run<T>(
        &self,
        snapshot: &Snapshot,
        read: impl FnOnce(Parsed<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut modules = Vec::new();
        for LayerText { layer, file, text } in self.texts {
            modules.push(ParsedModule::new(*layer, self.kind, file.clone(), text));
        }
        let mut form = None;
        if self.owner.node.kind.is_form() {
            form = stored_content(snapshot, self.owner)?.form;
        }
        let site = Site {
            object: self.owner.object,
            owner: self.owner.node,
            form: form.as_ref(),
            modules: &modules,
        };
        read(Parsed { snapshot, site })
    }
}

#[derive(Clone, Copy)]
pub struct Parsed<'p> {
    snapshot: &'p Snapshot,
    pub site: Site<'p>,
}

impl<'p> Parsed<'p> {
    pub fn bind(self, module: &'p ParsedModule<'p>, only_method: Option<u32>) -> Bound<'p> {
        bind(self.snapshot, self.site, module, only_method)
    }
}
