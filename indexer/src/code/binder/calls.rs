//! Calls of the configuration's own methods.

use onecarta_syntax::tree::{Call, Chain, Name, Start, Step};

use super::form_data::{form_data_type, form_type};
use super::members::module_of;
use super::names::{Global, OTHER_SIDE};
use super::reporting::Grounds;
use super::state::Binder;
use super::value::{Known, RowsShape, Value};
use crate::code::exports::{Declarations, Signature, Sort};
use crate::code::outcome::{CodeRule, Target, Use};
use crate::code::platform::{self, PlatformType, has_applied_types};
use crate::code::sides::{callers_of_common, module_contexts};
use crate::model::name::{fold, is_either, same, words};
use crate::model::{Facet, Kind, ModuleKind, Node};
use onecarta_syntax::Contexts;

/// The words of methods that ask whether something exists, such as `ПодсистемаСуществует`.
const PROBING_WORDS: [&str; 6] = [
    "Существует",
    "Exists",
    "Есть",
    "Has",
    "Свойство",
    "Property",
];

/// A module whose methods a value offers.
#[derive(Clone, Copy)]
pub struct Callee<'a> {
    pub owner: &'a Node,
    pub module: ModuleKind,
}

impl<'a> Callee<'a> {
    pub fn target(self, name: &'a str) -> Target<'a> {
        Target::Method {
            owner: self.owner,
            module: self.module,
            name,
        }
    }
}

impl<'a> Binder<'a> {
    pub fn own_module(&self) -> Callee<'a> {
        Callee {
            owner: self.site.owner,
            module: self.module.kind,
        }
    }

    pub fn callee_of(&self, value: &Value<'a>) -> Option<Callee<'a>> {
        let (owner, module) = match value {
            Value::Form => return Some(self.own_module()),
            Value::CommonModule(owner) => (*owner, ModuleKind::Module),
            Value::Applied(owner, facet) if owner.kind.is_top_level() => {
                (*owner, module_of(*facet)?)
            }
            _ => return None,
        };
        Some(Callee { owner, module })
    }

    fn is_own(&self, callee: Callee<'a>) -> bool {
        std::ptr::eq(callee.owner, self.site.owner) && callee.module == self.module.kind
    }

    /// Runs `read` on what the module declares; `None` if its file is absent or unread.
    pub fn declarations<T>(
        &self,
        callee: Callee<'a>,
        name: Option<&str>,
        read: impl FnOnce(&Declarations) -> T,
    ) -> Option<T> {
        if self.is_own(callee) {
            return Some(read(&self.own));
        }
        self.library
            .exports(callee.owner, name)
            .module(callee.module)
            .map(read)
    }

    /// `Имя(…)`.
    pub fn bare_call(&mut self, call: &'a Call<'a>, is_statement: bool) -> Known<'a> {
        let name = call.name;
        let own = self.own.clone();
        let signature = own.method(name.text);
        // A method for the other side leaves its name to the platform on this one.
        let is_hidden = signature.is_some_and(|signature| {
            !signature.reach().overlaps(self.side.contexts)
                && platform::globals().method(name.text).is_some()
        });
        if let Some(signature) = signature
            && !is_hidden
        {
            self.refer(self.own_module().target(name.text), Use::OwnCall, name.at);
            if signature.needs_form && !self.side.has_form {
                self.report_no_form(name);
            } else {
                self.check_reach(name, signature.reach(), Grounds::Sources, OTHER_SIDE);
            }
            return self.call_declared(signature, call, is_statement, Grounds::Sources);
        }
        let this = Known::certain(self.this.clone());
        let of_context = self
            .platform_type_of(&this.value)
            .and_then(|known| known.method(name.text));
        if self.side.has_form
            && let Some(method) = of_context
        {
            return self.call_platform(&this, method, call);
        }
        if let Some(function) = platform::globals().method(name.text) {
            self.check_platform_reach(name, function);
            return self.call_platform(&Known::default(), function, call);
        }
        match self.find_global(name, false) {
            Global::Found {
                owner,
                module,
                signature,
                reach,
            } => {
                self.refer(
                    Callee { owner, module }.target(name.text),
                    Use::Call,
                    name.at,
                );
                self.check_reach(name, reach, Grounds::Sources, OTHER_SIDE);
                return self.call_declared(signature, call, is_statement, Grounds::Sources);
            }
            _ if of_context.is_some() => self.report_no_form(name),
            Global::Missing if own.is_whole && self.is_context_described() => {
                self.report_unknown_call(name)
            }
            // A layer that was not read may have it.
            _ if !own.is_whole => {
                self.refer(self.own_module().target(name.text), Use::OwnCall, name.at)
            }
            _ => self.refer_to_any_method(call),
        }
        self.lend(&call.arguments);
        Known::default()
    }

    fn is_context_described(&self) -> bool {
        let is_described = match self.this {
            Value::Applied(node, _) => has_applied_types(node.kind),
            _ => true,
        };
        is_described && self.library.facts().has_base
    }

    fn report_unknown_call(&mut self, name: Name<'a>) {
        let message = format!(
            "neither this module nor a global one has a method {}",
            name.text
        );
        self.report_with(CodeRule::Method, Grounds::Likely, name, message, |binder| {
            let mut names = method_names(&binder.own, false);
            names.extend(platform::globals().method_names().map(str::to_owned));
            let of_context = binder.platform_type_of(&binder.this).into_iter();
            names.extend(
                of_context
                    .flat_map(PlatformType::method_names)
                    .map(str::to_owned),
            );
            names
        });
    }

    /// `owner.Имя(…)`.
    pub fn call_on(
        &mut self,
        owner: &Known<'a>,
        call: &'a Call<'a>,
        is_statement: bool,
    ) -> Known<'a> {
        let name = call.name;
        self.note_probe(call);
        if let Some(result) = self.call_library_helper(call) {
            self.check_exported(owner, call, is_statement);
            return result;
        }
        let described = self.platform_type_of(&owner.value);
        if let Some(method) = described.and_then(|known| known.method(name.text))
            && !self.declares(&owner.value, name.text)
        {
            return self.call_platform(owner, method, call);
        }
        if self.callee_of(&owner.value).is_some() {
            let result = self.check_exported(owner, call, is_statement);
            self.lend(&call.arguments);
            return result;
        }
        if let Some(result) = self.call_on_other(owner, call) {
            return result;
        }
        if let Some(described) = described.filter(|known| known.method_names().next().is_some())
            && !owner.is_guess
            && !is_async_twin(name.text)
        {
            let message = format!("this value has no method {}", name.text);
            self.report_with(CodeRule::Member, Grounds::Likely, name, message, |_| {
                described.method_names().map(str::to_owned).collect()
            });
        }
        if matches!(owner.value, Value::Unknown | Value::Nothing) || owner.is_guess {
            self.refer_to_any_method(call);
        }
        self.lend(&call.arguments);
        Known::default()
    }

    fn declares(&self, value: &Value<'a>, name: &str) -> bool {
        let has_it =
            |module: &Declarations| module.method(name).is_some_and(|method| method.is_export);
        self.callee_of(value)
            .and_then(|callee| self.declarations(callee, Some(name), has_it))
            == Some(true)
    }

    fn refer_to_any_method(&mut self, call: &'a Call<'a>) {
        let target = Target::AnyMethod {
            name: call.name.text,
            arguments: Some(call.arguments.len() as u16),
        };
        self.refer(target, Use::Possible, call.name.at);
    }

    fn note_probe(&mut self, call: &'a Call<'a>) {
        let has_quoted_name = call
            .arguments
            .iter()
            .flatten()
            .any(|argument| argument.as_quoted_name().is_some());
        if has_quoted_name && !self.has_probed {
            let is_probing = |word: &str| PROBING_WORDS.iter().any(|known| same(known, word));
            self.has_probed = words(call.name.text).any(is_probing);
        }
    }

    /// Notes and judges a call of a method of the value's module. The arguments are not bound.
    fn check_exported(
        &mut self,
        owner: &Known<'a>,
        call: &'a Call<'a>,
        is_statement: bool,
    ) -> Known<'a> {
        let name = call.name;
        let Some(callee) = self.callee_of(&owner.value) else {
            self.refer_to_any_method(call);
            return Known::default();
        };
        let how = if self.is_own(callee) {
            Use::OwnCall
        } else {
            Use::Call
        };
        self.refer(callee.target(name.text), how, name.at);
        let Some(signature) = self.exported_method(owner, callee, name) else {
            return Known::default();
        };
        let grounds = Grounds::unless(owner.is_guess);
        if self.is_module_reached(callee, name) {
            // The line compiles everywhere, and may be meant to run only where the method is.
            let is_ever_reached = self.is_compiled(name.contexts & signature.reach());
            self.check_reach(
                name,
                signature.reach(),
                Grounds::unless(owner.is_guess || is_ever_reached),
                OTHER_SIDE,
            );
        }
        self.check_arguments(&signature, call, is_statement, grounds);
        self.declared_result(&signature)
    }

    /// If not, the module's own name or its manager has been reported.
    fn is_module_reached(&self, callee: Callee<'a>, name: Name<'a>) -> bool {
        let mut reach = module_contexts(callee.owner, callee.module).unwrap_or_default();
        if callee.owner.kind == Kind::CommonModule {
            reach = callers_of_common(callee.owner, reach);
        }
        (self.side.contexts & name.contexts & !reach & !Contexts::MOBILE).is_empty()
    }

    /// The method, if the module exports it. Reports one that the module certainly does not.
    pub fn exported_method(
        &mut self,
        owner: &Known<'a>,
        callee: Callee<'a>,
        name: Name<'a>,
    ) -> Option<Signature> {
        let read = |module: &Declarations| (module.method(name.text).cloned(), module.is_whole);
        let (signature, is_whole) = self.declarations(callee, Some(name.text), read)?;
        let module_name = callee.module.full_name(callee.owner, self.library.script());
        match signature {
            Some(signature) if signature.is_export || signature.is_doubtful => {
                return Some(signature);
            }
            Some(_) => {
                let message = format!(
                    "{module_name} does not export {}; add Экспорт (Export) to it",
                    name.text
                );
                // A module may see its own methods through its name.
                let grounds = Grounds::unless(owner.is_guess || self.is_own(callee));
                self.report(CodeRule::Method, grounds, name, message);
            }
            // Code looks a module up by name to call what only some versions of it have.
            None if owner.is_guess
                && is_looked_up(&owner.value)
                && !self.has_near_method(callee, name.text) => {}
            None if is_whole => {
                let described = self.platform_type_of(&owner.value);
                let message = format!("{module_name} has no method {}", name.text);
                let grounds = Grounds::unless(owner.is_guess || described.is_some());
                self.report_with(CodeRule::Method, grounds, name, message, |binder| {
                    let exported =
                        binder.declarations(callee, None, |module| method_names(module, true));
                    let mut names = exported.unwrap_or_default();
                    names.extend(
                        described
                            .into_iter()
                            .flat_map(PlatformType::method_names)
                            .map(str::to_owned),
                    );
                    names
                });
            }
            None => {}
        }
        None
    }

    fn has_near_method(&self, callee: Callee<'a>, name: &str) -> bool {
        let has_one = |module: &Declarations| {
            module
                .signatures
                .iter()
                .any(|known| is_slip(name, &known.name))
        };
        self.declarations(callee, None, has_one) == Some(true)
    }

    fn call_declared(
        &mut self,
        signature: &Signature,
        call: &'a Call<'a>,
        is_statement: bool,
        grounds: Grounds,
    ) -> Known<'a> {
        self.note_probe(call);
        self.check_arguments(signature, call, is_statement, grounds);
        if let Some(result) = self.call_library_helper(call) {
            return result;
        }
        self.lend(&call.arguments);
        self.declared_result(signature)
    }

    fn declared_result(&self, signature: &Signature) -> Known<'a> {
        let result = signature.result.as_deref();
        Known::guessed(
            result
                .map(|type_name| self.value_of_type(type_name))
                .unwrap_or_default(),
        )
    }

    fn check_arguments(
        &mut self,
        signature: &Signature,
        call: &'a Call<'a>,
        is_statement: bool,
        grounds: Grounds,
    ) {
        if signature.is_doubtful {
            return;
        }
        let least = usize::from(signature.required);
        self.check_count(call, least, usize::from(signature.parameters), grounds);
        if signature.sort == Sort::Procedure && !is_statement {
            let message = format!("{} is a procedure, and gives no value", call.name.text);
            self.report(CodeRule::Call, grounds, call.name, message);
        }
    }

    pub fn check_count(&mut self, call: &'a Call<'a>, least: usize, most: usize, grounds: Grounds) {
        let name = call.name;
        let given = call.arguments.len();
        let noun = if given == 1 { "argument" } else { "arguments" };
        if given > most {
            let are_extra_empty = call.arguments[most..].iter().all(Option::is_none);
            let message = format!(
                "{} is given {given} {noun}, and takes at most {most}",
                name.text
            );
            let grounds = if are_extra_empty {
                Grounds::Likely
            } else {
                grounds
            };
            self.report(CodeRule::Call, grounds, name, message);
        } else if given < least {
            let message = format!("{} is given {given} {noun}, and needs {least}", name.text);
            self.report(CodeRule::Call, grounds, name, message);
        }
    }

    /// What the platform's tables say of this value's methods.
    pub fn platform_type_of(&self, value: &Value<'a>) -> Option<&'static PlatformType> {
        match value {
            Value::Platform(known) => Some(known),
            Value::Applied(node, facet) if has_applied_types(node.kind) => {
                Some(platform::applied(node.kind, *facet))
            }
            Value::Form => Some(form_type()),
            Value::FormData(data) => Some(form_data_type(data.shape)),
            Value::ArrayOf(_) | Value::Batch(_) => platform::named("Array"),
            Value::Query(_) => platform::named("Query"),
            Value::Rows(_, RowsShape::Result) => platform::named("QueryResult"),
            Value::Rows(_, RowsShape::Selection) => platform::named("QueryResultSelection"),
            Value::Rows(_, RowsShape::Table) => platform::named("ValueTable"),
            _ => None,
        }
    }

    /// `ДобавитьОбработчик Источник.Событие, Обработчик`. The last name of each is no property.
    pub fn event_handler(&mut self, event: &'a Chain<'a>, handler: &'a Chain<'a>) {
        for chain in [event, handler] {
            if let (Start::Name(name), [_, ..]) = (&chain.start, &chain.steps[..]) {
                self.bare_name(*name);
            }
        }
        match (&handler.start, handler.steps.last()) {
            (Start::Name(name), None) => {
                self.refer(self.own_module().target(name.text), Use::Handler, name.at)
            }
            (_, Some(Step::Member(name))) => {
                let target = Target::AnyMethod {
                    name: name.text,
                    arguments: None,
                };
                self.refer(target, Use::Possible, name.at);
            }
            _ => {}
        }
    }
}

/// Newer platforms keep adding these, so the tables lack many.
fn is_async_twin(name: &str) -> bool {
    words(name)
        .last()
        .is_some_and(|last| is_either(last, "Асинх", "Async"))
}

fn is_looked_up(value: &Value<'_>) -> bool {
    matches!(
        value,
        Value::CommonModule(_) | Value::Applied(_, Facet::Manager)
    )
}

/// Whether one name is the other with a letter added, dropped, changed or moved.
fn is_slip(written: &str, known: &str) -> bool {
    let keeps_an_end = written.chars().next() == known.chars().next()
        || written.chars().next_back() == known.chars().next_back();
    keeps_an_end
        && written.len().abs_diff(known.len()) <= 2
        && strsim::osa_distance(&fold(written), &fold(known)) <= 1
}

fn method_names(module: &Declarations, only_exported: bool) -> Vec<String> {
    let mut names = Vec::new();
    for signature in &module.signatures {
        if !signature.is_variable() && (signature.is_export || !only_exported) {
            names.push(signature.name.clone());
        }
    }
    names
}
