//! One pass over a module's tree, in the order of its text.
//!
//! Each expression gets a value, which is what is known of its type. Where nothing is known,
//! nothing is claimed.

mod calls;
mod collections;
mod expressions;
mod form_data;
mod members;
mod names;
mod platform_calls;
mod queries;
mod query_text;
mod reporting;
mod state;
mod statements;
mod strings;
mod value;
mod variables;

use onecarta_syntax::tree::Method;

use self::state::Binder;
use self::value::{Known, Value};
use super::doc_types::DocTypes;
use super::exports::Declarations;
use super::library::Library;
use super::outcome::{Bound, CodeRule};
use super::sides::{Side, has_directives, module_contexts, side_of};
use super::silence::drop_silenced;
use super::site::{ParsedModule, Site};
use crate::model::Interception;

/// Binds the module, which must be one of the site's. With `only`, just the method at that position.
pub fn bind<'a>(
    library: &'a dyn Library,
    site: Site<'a>,
    module: &'a ParsedModule<'a>,
    only: Option<u32>,
) -> Bound<'a> {
    let own = Declarations::of(site.owner, module.kind, site.modules);
    let mut binder = Binder::new(library, site, module, own);
    for (position, method) in (0..).zip(&module.tree.methods) {
        if only.is_none_or(|wanted| wanted == position) {
            binder.method(position, method);
        }
    }
    if only.is_none() {
        binder.module_body();
        binder.syntax_mistakes();
    }
    binder.judge_queries();
    let mut bound = binder.bound;
    bound.references.sort_by_key(|reference| reference.position);
    bound
        .references
        .dedup_by(|later, earlier| later.is_repeat_of(earlier));
    bound.findings.sort();
    bound.findings.dedup();
    drop_silenced(module, &mut bound.findings);
    bound
}

impl<'a> Binder<'a> {
    fn method(&mut self, position: u32, method: &'a Method<'a>) {
        let side = side_of(self.site.owner, self.module.kind, &method.annotations);
        self.enter(
            Some(position),
            Side {
                contexts: side.contexts & method.name.contexts,
                ..side
            },
        );
        self.written_in = method.name.contexts;
        for annotation in &method.annotations {
            if Interception::named(annotation.name.text).is_some() {
                self.intercepted = annotation
                    .argument
                    .as_ref()
                    .map(|target| target.first.text.trim());
            }
        }
        let mut types = DocTypes::default();
        if !method.parameters.is_empty() {
            types = DocTypes::read(&method.doc(self.module.text));
        }
        for parameter in &method.parameters {
            let name = parameter.name.text;
            let value = types
                .of_parameter(name)
                .map(|type_name| self.value_of_type(type_name));
            self.variables
                .declare(name, Known::guessed(value.unwrap_or(Value::Unknown)));
        }
        self.block(&method.body);
    }

    fn module_body(&mut self) {
        let owner = self.site.owner;
        let contexts = module_contexts(owner, self.module.kind).unwrap_or_default();
        self.enter(
            None,
            Side {
                contexts,
                has_form: true,
            },
        );
        // Which side runs a form's own statements depends on what they name.
        self.is_side_known = !has_directives(owner, self.module.kind);
        self.block(&self.module.tree.body);
    }

    fn syntax_mistakes(&mut self) {
        let owner = self.site.owner;
        let compiled = module_contexts(owner, self.module.kind);
        let methods = &self.module.tree.methods;
        for mistake in &self.module.tree.mistakes {
            let started = methods.partition_point(|method| method.span.start <= mistake.at);
            let method = methods[..started]
                .last()
                .filter(|method| mistake.at <= method.span.end);
            self.method = method.map(|_| started as u32 - 1);
            let here = match method {
                Some(method) => side_of(owner, self.module.kind, &method.annotations).contexts,
                None => compiled.unwrap_or_default(),
            };
            // Text that no context of this module compiles can hold anything.
            let is_compiled = here.overlaps(mistake.contexts);
            if is_compiled || here.is_empty() && !mistake.contexts.is_empty() {
                let is_error = mistake.is_certain && (is_compiled || compiled.is_none());
                self.add_finding(
                    CodeRule::Syntax,
                    is_error,
                    mistake.at,
                    mistake.message.clone(),
                );
            }
        }
    }
}
