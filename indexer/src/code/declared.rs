//! Gathering what modules declare from their trees.

use onecarta_syntax::Contexts;
use onecarta_syntax::tree::{Damage, Method, Variable};

use super::doc_types::DocTypes;
use super::exports::{Declarations, Exports, Signature, Sort};
use super::sides::{callers_of_common, directed, has_directives, module_contexts, side_of};
use super::site::ParsedModule;
use crate::model::{Kind, ModuleKind, Node};

impl Exports {
    /// `is_any_unread` tells that a file of one of the object's modules could not be read.
    pub fn of(object: &Node, modules: &[ParsedModule<'_>], is_any_unread: bool) -> Exports {
        let mut exports = Exports::default();
        for &kind in ModuleKind::of(object.kind) {
            if modules.iter().any(|module| module.kind == kind) {
                let mut declarations = Declarations::of(object, kind, modules);
                declarations.is_whole &= !is_any_unread;
                exports.modules.push(declarations);
            }
        }
        exports
    }
}

impl Declarations {
    pub(super) fn of(owner: &Node, kind: ModuleKind, modules: &[ParsedModule<'_>]) -> Declarations {
        let mut signatures = Vec::new();
        let mut has_first_layer = false;
        let mut has_unread_text = false;
        for module in modules.iter().filter(|module| module.kind == kind) {
            has_first_layer |= module.layer == owner.origin;
            has_unread_text |= module.tree.has_unread_text;
            for variable in &module.tree.variables {
                signatures.push(of_variable(variable));
            }
            for method in &module.tree.methods {
                signatures.push(of_method(owner, module, method));
            }
        }
        signatures.sort_by(|left, right| left.order(&right.name, right.is_variable()));
        signatures.dedup_by(|later, earlier| {
            let is_twin = earlier.order(&later.name, later.is_variable()).is_eq();
            if is_twin {
                unite(earlier, later);
            }
            is_twin
        });
        Declarations {
            kind,
            is_whole: owner.is_whole() && has_first_layer && !has_unread_text,
            signatures,
        }
    }
}

/// Branches of `#Если`, or layers, may each declare the name.
fn unite(first: &mut Signature, twin: &Signature) {
    let shape = |one: &Signature| (one.sort, one.required, one.parameters);
    first.is_doubtful |= twin.is_doubtful || shape(first) != shape(twin);
    first.is_export |= twin.is_export;
    first.needs_form &= twin.needs_form;
    first.reach |= twin.reach;
}

fn of_variable(variable: &Variable<'_>) -> Signature {
    let allowed = directed(&variable.annotations).map_or(Contexts::ALL, |side| side.contexts);
    Signature {
        name: variable.name.text.to_owned(),
        sort: Sort::Variable,
        is_export: variable.is_export,
        reach: (allowed & variable.name.contexts).bits(),
        needs_form: true,
        ..Signature::default()
    }
}

fn of_method(owner: &Node, module: &ParsedModule<'_>, method: &Method<'_>) -> Signature {
    let side = side_of(owner, module.kind, &method.annotations);
    let compiled = side.contexts & method.name.contexts;
    let reach = if module_contexts(owner, module.kind).is_none() {
        Contexts::ALL
    } else if owner.kind == Kind::CommonModule {
        callers_of_common(owner, compiled)
    } else if has_directives(owner, module.kind) && compiled.overlaps(Contexts::SERVERS) {
        Contexts::ALL
    } else {
        compiled
    };
    let required = method
        .parameters
        .iter()
        .rposition(|parameter| parameter.default.is_none());
    let mut result = None;
    if method.is_function && !method.is_async {
        result = DocTypes::read(&method.doc(module.text))
            .result
            .map(str::to_owned);
    }
    Signature {
        name: method.name.text.to_owned(),
        sort: if method.is_function {
            Sort::Function
        } else {
            Sort::Procedure
        },
        is_export: method.is_export,
        is_doubtful: method.damage == Some(Damage::InHeading),
        required: required.map_or(0, |last| last + 1) as u16,
        parameters: method.parameters.len() as u16,
        reach: reach.bits(),
        needs_form: side.has_form,
        result,
    }
}
