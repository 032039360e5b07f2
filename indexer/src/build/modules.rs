//! Getting the modules of one object or member, parsed: from its files, or from the snapshot before.

use elsa::FrozenVec;
use onecarta_syntax::Lines;

use crate::code::{Exports, ParsedModule};
use crate::model::name::same;
use crate::model::{Code, Interception, LayerId, LayerRole, Module, ModuleKind, Node, Part};
use crate::read::{Log, ModuleFile, Place, Source, Stack, outline_of_tree};
use crate::store::BodyRow;
use crate::store::code::{TEXT, decode_text};

/// Holds the texts that the trees borrow.
pub type Texts = FrozenVec<String>;

#[derive(Default)]
pub struct ModuleFiles<'t> {
    /// In layer order.
    pub outlines: Vec<(LayerId, Code)>,
    /// In the order of the outlines. An excerpt has none.
    pub parsed: Vec<ParsedModule<'t>>,
    pub is_any_unread: bool,
}

/// Without `--code`, the base's modules are read only for what extensions intercept.
fn gives_excerpts(stack: &Stack, source: &Source) -> bool {
    source.layer.role == LayerRole::Base && !stack.reads_base_code
}

impl<'t> ModuleFiles<'t> {
    /// From the last layer down, so that each module is read knowing what intercepts it.
    pub fn read(
        stack: &Stack,
        node: &Node,
        places: &[(LayerId, Place)],
        subject: &str,
        texts: &'t Texts,
        log: &mut Log,
    ) -> ModuleFiles<'t> {
        let mut files = ModuleFiles::default();
        for (layer, place) in places.iter().rev() {
            let source = &stack.sources[usize::from(*layer)];
            let is_excerpt = gives_excerpts(stack, source);
            let mut code = Code::default();
            for &kind in ModuleKind::of(node.kind) {
                let targets = files.intercepted(kind);
                if is_excerpt && targets.is_empty() {
                    continue;
                }
                let (text, file) = match source.module(place, (node.kind, kind), subject, log) {
                    ModuleFile::Read { text, file } => (texts.push_get(text), file),
                    ModuleFile::Absent => continue,
                    ModuleFile::Unread => {
                        files.is_any_unread |= !is_excerpt;
                        continue;
                    }
                };
                let parsed = ParsedModule::new(*layer, kind, file, text);
                let is_controlled = |name: &str| {
                    let mut controlled = targets
                        .iter()
                        .filter(|(how, _)| *how == Interception::ChangeAndValidate);
                    controlled.any(|(_, target)| same(target, name))
                };
                let (mut module, flaw) =
                    outline_of_tree(text, &parsed.lines, &parsed.tree, &is_controlled);
                if let Some((line, message)) = flaw {
                    log.problems
                        .push(source.problem(&parsed.file, line, subject, message));
                }
                if is_excerpt {
                    module.methods.retain(|method| {
                        targets.iter().any(|(_, target)| same(target, &method.name))
                    });
                }
                code.modules.push(Module {
                    kind,
                    file: parsed.file.clone(),
                    is_excerpt,
                    ..module
                });
                if !is_excerpt {
                    files.parsed.push(parsed);
                }
            }
            if !code.modules.is_empty() {
                files.outlines.insert(0, (*layer, code));
            }
        }
        files.parsed.sort_by_key(|module| module.layer);
        files
    }

    /// What the layers that are read so far intercept in modules of this kind.
    fn intercepted(&self, kind: ModuleKind) -> Vec<(Interception, String)> {
        let modules = self
            .outlines
            .iter()
            .filter_map(|(_, code)| code.module(kind));
        let methods = modules.flat_map(|module| &module.methods);
        methods
            .filter_map(|method| method.intercepts.clone())
            .collect()
    }

    /// `first_number` is that of the first of these modules within their top-level object.
    pub fn stored(
        outlines: Vec<(LayerId, Code)>,
        rows: &[BodyRow],
        first_number: u32,
        texts: &'t Texts,
    ) -> Result<ModuleFiles<'t>, String> {
        let mut parsed = Vec::new();
        for (layer, code) in &outlines {
            for module in code.modules.iter().filter(|module| !module.is_excerpt) {
                let number = (first_number as usize + parsed.len()).to_string();
                let row = rows
                    .iter()
                    .find(|row| row.part == TEXT && row.member == number);
                let text = decode_text(&row.ok_or("a module's text is missing")?.data)?;
                parsed.push(ParsedModule::new(
                    *layer,
                    module.kind,
                    module.file.clone(),
                    texts.push_get(text),
                ));
            }
        }
        Ok(ModuleFiles {
            outlines,
            parsed,
            is_any_unread: false,
        })
    }

    /// Reads only the headings of a top-level object's own modules. What is wrong with the files is
    /// told when the object's turn comes.
    pub fn exports(stack: &Stack, object: &Node, places: &[(LayerId, Place)]) -> Exports {
        if !has_exports(object) {
            return Exports::default();
        }
        let texts = Texts::new();
        let mut parsed = Vec::new();
        let mut is_any_unread = false;
        for (layer, place) in places {
            let source = &stack.sources[usize::from(*layer)];
            if gives_excerpts(stack, source) {
                continue;
            }
            for &kind in ModuleKind::of(object.kind) {
                match source.module(place, (object.kind, kind), "", &mut Log::default()) {
                    ModuleFile::Read { text, file } => {
                        let text = texts.push_get(text);
                        parsed.push(ParsedModule {
                            layer: *layer,
                            kind,
                            file,
                            text,
                            lines: Lines::of(""),
                            tree: onecarta_syntax::parse_headings(text),
                        });
                    }
                    ModuleFile::Absent => {}
                    ModuleFile::Unread => is_any_unread = true,
                }
            }
        }
        Exports::of(object, &parsed, is_any_unread)
    }
}

/// Whether other modules can call into this top-level object's.
pub fn has_exports(object: &Node) -> bool {
    !object.kind.is_form()
        && object.kind != crate::model::Kind::CommonCommand
        && Part::of(object).any(|part| part == Part::Code)
}
