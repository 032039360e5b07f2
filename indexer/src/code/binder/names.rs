//! Names that stand alone: variables, the module's context, managers and common modules.

use onecarta_syntax::Contexts;
use onecarta_syntax::letters::Caseless;
use onecarta_syntax::tree::Name;

use super::members::Lookup;
use super::reporting::Grounds;
use super::state::Binder;
use super::value::{Known, Value};
use super::variables::Slot;
use crate::code::exports::Signature;
use crate::code::outcome::{CodeRule, Use};
use crate::code::platform::{self, Member};
use crate::code::sides::{WITH_DATABASE, callers_of_common, module_contexts};
use crate::model::kind_words::kind_of_plural;
use crate::model::name::is_either;
use crate::model::{Kind, ModuleKind, Node};

pub const OTHER_SIDE: &str = "move this to the other side, or put it under #Если";

/// What the root's and the global modules' exports say of a name.
pub enum Global<'a> {
    Found {
        owner: &'a Node,
        module: ModuleKind,
        signature: &'a Signature,
        reach: Contexts,
    },
    Missing,
    /// A module that may declare it was not read.
    Unknown,
}

impl<'a> Binder<'a> {
    pub fn bare_name(&mut self, name: Name<'a>) -> Known<'a> {
        if let Some(slot) = self.variables.slot(name.text) {
            return self.variables.get(slot).clone();
        }
        if self.side.has_form && self.module_variable(name) {
            return Known::default();
        }
        let own = self.find_in_context(name);
        if self.side.has_form
            && let Lookup::Found { value, node } = own
        {
            if let Some(node) = node {
                self.refer_to_node(node, Use::Read, name.at);
            }
            return Known::certain(value);
        }
        if let Some(module) = self.common_module(name.text) {
            let compiled = module_contexts(module, ModuleKind::Module).unwrap_or_default();
            let advice = "call it through a module that is, or change the module's flags";
            self.check_reach(
                name,
                callers_of_common(module, compiled),
                Grounds::Sources,
                advice,
            );
            self.refer_to_node(module, Use::Read, name.at);
            return Known::certain(Value::CommonModule(module));
        }
        if let Some(global) = platform::globals().property(name.text) {
            return self.global_property(name, global);
        }
        if matches!(own, Lookup::Found { .. }) || self.own.variable(name.text).is_some() {
            self.report_no_form(name);
        } else if matches!(own, Lookup::Missing(_)) {
            self.undeclared(name);
        }
        Known::default()
    }

    /// The local variable that an assignment to this name sets. `None` if it sets something else.
    pub fn slot_to_assign(&mut self, name: Name<'a>) -> Option<Slot> {
        if let Some(slot) = self.variables.slot(name.text) {
            return Some(slot);
        }
        if self.side.has_form {
            let variable = self.own.variable(name.text);
            if variable.is_some_and(|variable| variable.reach().overlaps(self.side.contexts)) {
                return None;
            }
            if let Lookup::Found { node, .. } = self.find_in_context(name) {
                if let Some(node) = node {
                    self.refer_to_node(node, Use::Write, name.at);
                }
                return None;
            }
        }
        Some(
            self.variables
                .declare(name.text, Known::certain(Value::Nothing)),
        )
    }

    /// Whether the module declares it for this side, or for no side that has another of that name.
    fn module_variable(&mut self, name: Name<'a>) -> bool {
        let Some(variable) = self.own.variable(name.text) else {
            return false;
        };
        let reach = variable.reach();
        let is_hidden = !reach.overlaps(self.side.contexts)
            && (self.common_module(name.text).is_some()
                || platform::globals().property(name.text).is_some());
        if !is_hidden {
            self.check_reach(
                name,
                reach,
                Grounds::Sources,
                "declare it for this side too",
            );
        }
        !is_hidden
    }

    /// Among the members of the module's own object, manager or form.
    fn find_in_context(&self, name: Name<'a>) -> Lookup<'a> {
        match &self.this {
            Value::CommonModule(_) | Value::Nothing => {
                if is_either(name.text, "ЭтотОбъект", "ThisObject") {
                    return Lookup::value(self.this.clone());
                }
                Lookup::Missing(Grounds::Likely)
            }
            Value::Form => self.find_in_form(name.text),
            Value::Applied(node, facet) => self.find_in_applied(node, *facet, name.text),
            _ => Lookup::Unknown,
        }
    }

    pub fn common_module(&mut self, name: &'a str) -> Option<&'a Node> {
        let library = self.library;
        let cached = self.common_modules.entry(Caseless(name));
        *cached.or_insert_with(|| library.object(Kind::CommonModule, name))
    }

    fn global_property(&mut self, name: Name<'a>, global: Member) -> Known<'a> {
        let value = match global.english {
            "Metadata" => Value::Metadata,
            "PictureLib" => Value::Managers(Kind::CommonPicture),
            "StyleColors" | "StyleFonts" | "StyleBorders" => Value::Managers(Kind::StyleItem),
            _ => match kind_of_plural(global.russian) {
                Some(kind) if has_managers(kind) => Value::Managers(kind),
                _ => Value::Unknown,
            },
        };
        let needs_database = match value {
            Value::Managers(kind) => has_managers(kind),
            _ => matches!(value, Value::Metadata),
        };
        // A variable of the application's module may have the name of something that is not there.
        let is_reached = global
            .contexts
            .overlaps(self.side.contexts & !Contexts::MOBILE);
        if !is_reached
            && !matches!(
                self.find_global(name, true),
                Global::Missing | Global::Unknown
            )
        {
            return Known::default();
        }
        if needs_database {
            self.check_reach(
                name,
                WITH_DATABASE,
                Grounds::Sources,
                "move this to the server",
            );
        } else {
            self.check_platform_reach(name, global);
        }
        Known::certain(value)
    }

    /// An application need not run in the web client, so what only that lacks is no finding.
    pub fn check_platform_reach(&mut self, name: Name<'a>, member: Member) {
        let mut reach = member.contexts;
        if reach.overlaps(Contexts::THIN_CLIENT) {
            reach = reach | Contexts::WEB_CLIENT;
        }
        self.check_reach(name, reach, Grounds::Likely, OTHER_SIDE);
    }

    pub fn report_no_form(&mut self, name: Name<'a>) {
        let message = format!(
            "{} belongs to the form, and this method runs without the form's context; pass the \
             value in, or change the directive",
            name.text
        );
        self.report(CodeRule::Context, Grounds::Sources, name, message);
    }

    fn undeclared(&mut self, name: Name<'a>) {
        if !self.own.is_whole || !self.library.facts().has_base {
            return;
        }
        match self.find_global(name, true) {
            Global::Found { reach, .. } => {
                self.check_reach(name, reach, Grounds::Sources, OTHER_SIDE)
            }
            Global::Unknown => {}
            Global::Missing => {
                let message = format!("nothing declares {}", name.text);
                self.report_with(
                    CodeRule::Variable,
                    Grounds::Likely,
                    name,
                    message,
                    Binder::visible_names,
                );
            }
        }
    }

    fn visible_names(&self) -> Vec<String> {
        let mut names = self.member_names(&self.this);
        names.extend(self.variables.names().map(str::to_owned));
        let variables = self
            .own
            .signatures
            .iter()
            .filter(|known| known.is_variable());
        names.extend(variables.map(|variable| variable.name.clone()));
        names.extend(self.library.names(Kind::CommonModule));
        names.extend(platform::globals().property_names().map(str::to_owned));
        names
    }

    /// Among what the application's modules and the global common modules export.
    pub fn find_global(&self, name: Name<'a>, is_variable: bool) -> Global<'a> {
        let here = self.side.contexts & name.contexts & !Contexts::MOBILE;
        let mut outcome = Global::Missing;
        let mut is_any_unread = false;
        for (owner, exports) in self.library.global_exports() {
            if is_variable && owner.kind == Kind::CommonModule {
                continue;
            }
            for &kind in ModuleKind::of(owner.kind) {
                let compiled = module_contexts(owner, kind).unwrap_or(Contexts::ALL);
                let declarations = exports.module(kind);
                if !declarations.is_some_and(|declarations| declarations.is_whole) {
                    is_any_unread |= may_export(owner, kind, compiled, here);
                }
                let signature = declarations.and_then(|declarations| {
                    if is_variable {
                        declarations.variable(name.text)
                    } else {
                        declarations.method(name.text)
                    }
                });
                let Some(signature) = signature.filter(|signature| signature.is_export) else {
                    continue;
                };
                let mut reach = signature.reach();
                if is_variable {
                    reach = reach & compiled;
                }
                match &mut outcome {
                    Global::Found { reach: earlier, .. } => *earlier = *earlier | reach,
                    _ => {
                        outcome = Global::Found {
                            owner,
                            module: kind,
                            signature,
                            reach,
                        };
                    }
                }
            }
        }
        match outcome {
            Global::Missing if is_any_unread => Global::Unknown,
            Global::Found {
                owner,
                module,
                signature,
                ..
            } if is_any_unread => Global::Found {
                owner,
                module,
                signature,
                reach: Contexts::ALL,
            },
            _ => outcome,
        }
    }
}

/// Whether a module, whose text is not known, could give a name to code that runs `here`.
fn may_export(owner: &Node, kind: ModuleKind, compiled: Contexts, here: Contexts) -> bool {
    if kind == ModuleKind::SessionModule {
        return false;
    }
    let mut reach = compiled;
    if owner.kind == Kind::CommonModule {
        reach = callers_of_common(owner, compiled);
    }
    let always_run = here & (Contexts::SERVER | Contexts::THIN_CLIENT);
    reach.overlaps(if always_run.is_empty() {
        here
    } else {
        always_run
    })
}

/// Whether the kind's plural is a global name for its objects. That of jobs is something else.
fn has_managers(kind: Kind) -> bool {
    (Kind::Catalog..=Kind::DataProcessor).contains(&kind)
        || matches!(
            kind,
            Kind::SettingsStorage
                | Kind::SessionParameter
                | Kind::WSReference
                | Kind::IntegrationService
        )
}
