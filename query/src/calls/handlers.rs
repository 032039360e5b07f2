//! The metadata that names a method as its handler.

use onecarta_indexer::model::name::same;
use onecarta_indexer::model::{Form, Handler, Kind, LayerId, Property};
use onecarta_indexer::resolve::{How, Metadata};

use super::answer::{CallKind, CallSite};
use super::graph::{Graph, MethodId};
use crate::Result;
use crate::form::stored_content;
use crate::lookup::{Thing, by_reference};

/// The form itself, an element or a command.
struct Holder<'f> {
    name: String,
    handlers: &'f [Handler],
    origin: LayerId,
    line: u32,
}

impl Graph<'_> {
    pub fn handlers(&self, method: &MethodId) -> Result<Vec<CallSite>> {
        let owner = self.owner_of(method)?;
        match owner.node.kind {
            Kind::CommonModule => self.subscriptions_and_jobs(method),
            Kind::Form | Kind::CommonForm => {
                let form = stored_content(self.snapshot, &owner)?.form;
                Ok(form
                    .map(|form| self.form_handlers(&form, method))
                    .unwrap_or_default())
            }
            _ => Ok(self.service_handlers(&owner, method)),
        }
    }

    fn site_of(&self, thing: &Thing<'_>, method: &MethodId, how: CallKind) -> CallSite {
        let node = thing.node;
        self.site(
            node.full_name.clone(),
            method.full_name.clone(),
            how,
            node.origin,
            thing.file,
            node.line,
        )
    }

    fn subscriptions_and_jobs(&self, method: &MethodId) -> Result<Vec<CallSite>> {
        let called = format!("{}()", method.name);
        let mut sites = Vec::new();
        for usage in self.snapshot.usages(method.object, How::Property)? {
            if same(&usage.member, &called)
                && let Some(user) = by_reference(self.snapshot, &usage.user)?
            {
                let how = match user.node.kind {
                    Kind::EventSubscription => CallKind::Subscription,
                    Kind::ScheduledJob => CallKind::Job,
                    _ => CallKind::Handler,
                };
                sites.push(self.site_of(&user, method, how));
            }
        }
        Ok(sites)
    }

    fn service_handlers(&self, service: &Thing<'_>, method: &MethodId) -> Vec<CallSite> {
        let properties = [
            Property::Handler,
            Property::ProcedureName,
            Property::ReceiveMessageProcessing,
        ];
        let mut sites = Vec::new();
        for member in service.descendants() {
            if properties
                .iter()
                .any(|property| same(member.node.word(*property), &method.name))
            {
                sites.push(self.site_of(&member, method, CallKind::Handler));
            }
        }
        sites
    }

    fn form_handlers(&self, form: &Form, method: &MethodId) -> Vec<CallSite> {
        let script = self.snapshot.script();
        let mut holders = vec![Holder {
            name: method.owner.clone(),
            handlers: &form.root.handlers,
            origin: form.root.origin,
            line: form.root.line,
        }];
        for element in form
            .elements()
            .filter(|element| !element.handlers.is_empty())
        {
            holders.push(Holder {
                name: format!(
                    "{}.{}.{}",
                    method.owner,
                    script.pick("Элемент", "Element"),
                    element.name
                ),
                handlers: &element.handlers,
                origin: element.origin,
                line: element.line,
            });
        }
        for command in &form.commands {
            holders.push(Holder {
                name: format!(
                    "{}.{}.{}",
                    method.owner,
                    Kind::Command.word(script),
                    command.name
                ),
                handlers: &command.actions,
                origin: command.origin,
                line: command.line,
            });
        }
        let mut sites = Vec::new();
        for holder in holders {
            for handler in holder
                .handlers
                .iter()
                .filter(|handler| same(&handler.procedure, &method.name))
            {
                let line = if handler.origin == holder.origin {
                    holder.line
                } else {
                    1
                };
                let file = form.file_of(handler.origin);
                sites.push(self.site(
                    holder.name.clone(),
                    method.full_name.clone(),
                    CallKind::Handler,
                    handler.origin,
                    file,
                    line,
                ));
            }
        }
        sites
    }
}
