//! Handlers that their modules lack, and interceptors whose targets have changed.

use onecarta_indexer::model::name::{fold, same};
use onecarta_indexer::model::{
    CallType, Form, Handler, Interception, Kind, LayerId, Method, MethodParameter, ModuleKind,
    Property,
};
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::{Checker, Rule, Severity, Spot};
use crate::Result;
use crate::code::{Located, Modules};
use crate::events::is_event;
use crate::lookup::Thing;

/// A rewritten method would otherwise fill a report.
const MAX_DIFFERING_LINES: usize = 40;

impl Checker<'_> {
    pub(super) fn form_handlers<'p>(
        &mut self,
        form: &Form,
        modules: &Modules<'_>,
        at: &dyn Fn(LayerId, u32) -> Spot<'p>,
    ) {
        let elements = std::iter::once(&form.root)
            .chain(form.elements())
            .map(|one| (&one.name, &one.handlers, one.origin, one.line));
        for (owner, handlers, origin, line) in elements.chain(
            form.commands
                .iter()
                .map(|one| (&one.name, &one.actions, one.origin, one.line)),
        ) {
            let owner = if owner.is_empty() { "the form" } else { owner };
            let what = |handler: &Handler| {
                if handler.event.is_empty() {
                    format!("the action of {owner}")
                } else {
                    format!("{} of {owner}", handler.event)
                }
            };
            for (position, handler) in handlers.iter().enumerate() {
                let spot = at(
                    handler.origin,
                    if handler.origin == origin { line } else { 1 },
                );
                let declared = modules.declared(handler.origin, &handler.procedure);
                let is_code_read =
                    handler.origin > 0 || !self.has_base || self.viewer.0.info().has_base_code;
                if declared.is_none() && is_code_read {
                    self.lack_module(handler.origin, spot.name);
                }
                if matches!(declared, Some(None)) {
                    let message = format!(
                        "{} is handled by {}, which the form's module does not have",
                        what(handler),
                        handler.procedure
                    );
                    self.report(Rule::MissingHandler, Severity::Error, spot, message);
                }
                let overrides = |other: &&Handler| {
                    other.call == Some(CallType::Override) && other.event == handler.event
                };
                if let Some(earlier) = handlers[..position]
                    .iter()
                    .find(overrides)
                    .filter(|earlier| overrides(&handler) && earlier.origin != handler.origin)
                {
                    self.both_replace(spot, earlier.origin, &what(handler));
                }
            }
        }
    }

    fn both_replace(&mut self, spot: Spot<'_>, earlier: LayerId, what: &str) {
        let message = format!(
            "{} and {} both replace {what}",
            self.viewer.origin(earlier),
            self.viewer.origin(spot.layer)
        );
        self.report(Rule::MethodConflict, Severity::Warning, spot, message);
    }

    /// The method that a subscription, a scheduled job or a service's operation names.
    pub(super) fn handler_property(&mut self, found: &Thing<'_>) -> Result<()> {
        let snapshot = self.viewer.0;
        let node = found.node;
        let handler = match node.kind {
            Kind::EventSubscription | Kind::Method => node.word(Property::Handler),
            Kind::ScheduledJob => node.word(Property::MethodName),
            Kind::Operation => node.word(Property::ProcedureName),
            Kind::IntegrationServiceChannel => node.word(Property::ReceiveMessageProcessing),
            _ => "",
        };
        let (owner, method) = match handler.split('.').collect::<Vec<_>>()[..] {
            [""] => return Ok(()),
            [method] => (Some((found.id, found.object)), method),
            [_, module, method] => (snapshot.find(Kind::CommonModule.tag(), module)?, method),
            _ => return Ok(()),
        };
        let Some((id, owner)) = owner else {
            return Ok(());
        };
        let modules = Modules::of(snapshot, id, owner)?;
        let is_in_common_module = owner.kind == Kind::CommonModule;
        let known = modules
            .methods()
            .find(|known| same(&known.method.name, method));
        let message = match known {
            None if modules.declared(owner.origin, method).is_some() => {
                format!("its handler {method} is not in {}", owner.full_name)
            }
            Some(known) if is_in_common_module && !known.method.is_export => {
                format!(
                    "its handler {method} is not exported from {}; add Экспорт (Export)",
                    owner.full_name
                )
            }
            _ => return Ok(()),
        };
        if !self.viewer.has_damaged_module(owner)? {
            // Whether a scheduled job can run a method that is not exported is not confirmed.
            let may_run = node.kind == Kind::ScheduledJob && known.is_some();
            self.report(
                Rule::MissingHandler,
                if may_run {
                    Severity::Warning
                } else {
                    Severity::Error
                },
                Spot::of(found),
                message,
            );
        }
        Ok(())
    }

    pub(super) fn interceptors(&mut self, found: &Thing<'_>, modules: &Modules<'_>) -> Result<()> {
        let interceptors: Vec<_> = modules
            .methods()
            .filter_map(|located| Some((located, located.method.intercepts.as_ref()?)))
            .collect();
        for (position, &(interceptor, (how, target))) in interceptors.iter().enumerate() {
            let Located {
                layer,
                module,
                method,
            } = interceptor;
            let spot = Spot {
                name: &modules.full_name(module, &method.name),
                layer,
                file: &module.file,
                line: method.line,
            };
            let target_name = modules.full_name(module, target);
            let is_rival =
                |(other, (other_how, other_target)): &&(Located<'_>, &(Interception, String))| {
                    other.layer != layer
                        && other.module.kind == module.kind
                        && other_how.replaces()
                        && same(other_target, target)
                };
            if let Some((earlier, _)) = interceptors[..position].iter().find(is_rival)
                && how.replaces()
            {
                self.both_replace(spot, earlier.layer, &target_name);
            }
            let is_base_read = modules.all().any(|(below, known)| {
                below == found.node.origin && below < layer && known.kind == module.kind
            });
            let has_events = module.kind != ModuleKind::Module;
            let is_event =
                has_events && *how != Interception::ChangeAndValidate && is_event(target);
            match modules.target_of(interceptor) {
                Some(original) => self.drift(spot, interceptor, original, &target_name, is_event),
                None if is_base_read
                    && !is_event
                    && !self.viewer.has_damaged_module(found.node)? =>
                {
                    // The list of events is not the platform's own, and may lack some.
                    let severity = if has_events && *how != Interception::ChangeAndValidate {
                        Severity::Warning
                    } else {
                        Severity::Error
                    };
                    self.report(
                        Rule::AdoptedMissing,
                        severity,
                        spot,
                        format!("it intercepts {target_name}, which the base does not have"),
                    );
                }
                None if self.has_base && !is_event => {
                    self.lack_module(spot.layer, &found.node.full_name)
                }
                None => {}
            }
        }
        Ok(())
    }

    fn lack_module(&mut self, layer: LayerId, owner: &str) {
        self.without_module.push((layer, owner.to_owned()));
    }

    fn drift(
        &mut self,
        spot: Spot<'_>,
        interceptor: Located<'_>,
        original: Located<'_>,
        target: &str,
        is_event: bool,
    ) {
        let ours = interceptor.method;
        let theirs = original.method;
        let is_controlling = matches!(ours.intercepts, Some((Interception::ChangeAndValidate, _)));
        let own = ours.parameters.len();
        let base = theirs.parameters.len();
        if own > base || own < base && !is_event {
            let severity = if is_controlling {
                Severity::Error
            } else {
                Severity::Warning
            };
            self.report(
                Rule::MethodDrift,
                severity,
                spot,
                format!("it has {own} parameters, and {target} has {base}"),
            );
        }
        let sort = |method: &Method| {
            if method.is_function {
                "function"
            } else {
                "procedure"
            }
        };
        let passing = |one: &MethodParameter| (fold(&one.name), one.is_by_value);
        let remark = if ours.is_function != theirs.is_function {
            Some(format!(
                "it is a {}, and {target} is a {}",
                sort(ours),
                sort(theirs)
            ))
        } else if theirs.is_function
            && ours
                .intercepts
                .as_ref()
                .is_some_and(|(how, _)| !how.replaces())
        {
            Some(format!(
                "it runs before or after {target}, and a function can only be replaced"
            ))
        } else {
            let differs = is_controlling
                && own == base
                && ours
                    .parameters
                    .iter()
                    .map(passing)
                    .ne(theirs.parameters.iter().map(passing));
            differs.then(|| {
                format!("its parameters are named or passed otherwise than those of {target}")
            })
        };
        if let Some(message) = remark {
            self.report(Rule::MethodDrift, Severity::Warning, spot, message);
        }
        if !is_controlling {
            return;
        }
        let (Some(expected), Some(actual)) = (&ours.lines, &theirs.lines) else {
            return;
        };
        let texts = |lines: &'_ [(u32, String)]| {
            lines
                .iter()
                .map(|(_, text)| text.clone())
                .collect::<Vec<_>>()
        };
        let edits = capture_diff_slices(Algorithm::Myers, &texts(expected), &texts(actual));
        let mut details = Vec::new();
        for edit in edits
            .iter()
            .filter(|edit| !matches!(edit, DiffOp::Equal { .. }))
        {
            details.extend(
                expected[edit.old_range()]
                    .iter()
                    .map(|(line, text)| format!("- extension:{line}: {text}")),
            );
            details.extend(
                actual[edit.new_range()]
                    .iter()
                    .map(|(line, text)| format!("+ base:{line}: {text}")),
            );
        }
        if details.is_empty() {
            return;
        }
        // Reports of the platform disagree on whether spaces inside a line count.
        let squeezed = |lines| texts(lines).concat().split_whitespace().collect::<String>();
        let severity = if squeezed(expected) == squeezed(actual) {
            Severity::Warning
        } else {
            Severity::Error
        };
        let finding = self.report(
            Rule::MethodDrift,
            severity,
            spot,
            format!(
                "its copy of {target} differs from the base's, so the platform will not apply it"
            ),
        );
        // A further change in the base is a new finding.
        finding.fingerprint.push_str(&theirs.hash.to_string());
        let more = details.len().saturating_sub(MAX_DIFFERING_LINES);
        details.truncate(MAX_DIFFERING_LINES);
        finding.details = details
            .into_iter()
            .chain((more > 0).then(|| format!("and {more} more lines")))
            .collect();
    }
}
