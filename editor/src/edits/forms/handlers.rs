//! Binding a form's events and commands to procedures, and writing those procedures.

use onecarta_indexer::model::name::{is_identifier, nearest, same};
use onecarta_indexer::model::{CallType, ModuleKind};
use onecarta_query::Result;

use super::body::{FormBody, class_of_part};
use crate::editing::Editing;
use crate::edits::extension::name_prefix;
use crate::edits::method::add_if_absent;
use crate::edits::placing::find;
use crate::error::{invalid, refused};
use crate::locate::{element_kind, form_commands, form_elements};
use crate::settings::{Operator, Setting, entries};
use crate::tables::{Class, Event};
use crate::write::{Dialect, Handler, action_tag, handler_tag};
use crate::xml::{Element, Patch, Tag};

pub struct Binding {
    pub event: &'static Event,
    pub procedure: Procedure,
    /// In an adopted form. Without one, it runs after the base's handler.
    pub call: Option<CallType>,
}

pub enum Procedure {
    /// The name that the Configurator would give it.
    Usual,
    Named(String),
    /// Its procedure stays in the module.
    Unbound,
}

impl Binding {
    pub fn event(kind: &str, name: &str) -> Result<&'static Event> {
        Event::named(kind, name).ok_or_else(|| {
            let all = Event::all_of(kind).flat_map(|event| {
                [event.english, event.russian].map(|word| (word, event.english.to_owned()))
            });
            let known: Vec<_> = Event::all_of(kind).map(|event| event.english).collect();
            let known = if known.is_empty() {
                "none".to_owned()
            } else {
                known.join(", ")
            };
            invalid(format!("a {kind} has no event {name}; it has {known}"))
                .suggesting(nearest(name, all))
        })
    }

    pub fn usual(event: &'static Event, call: Option<CallType>) -> Binding {
        Binding {
            event,
            procedure: Procedure::Usual,
            call,
        }
    }
}

/// Takes `Events=OnChange`, `Events+=OnChange=Name`, `Events-=OnChange` and `OnChange=Name` out of
/// the settings of an element of this kind.
pub fn take_bindings(kind: &str, settings: &mut Vec<Setting>) -> Result<Vec<Binding>> {
    let is_binding = |one: &mut Setting| one.is("Events") || Event::named(kind, &one.key).is_some();
    let mut bindings = Vec::new();
    for setting in settings.extract_if(.., is_binding) {
        if let Some(event) = Event::named(kind, &setting.key) {
            bindings.push(Binding {
                event,
                procedure: named(&setting.text)?,
                call: None,
            });
            continue;
        }
        for entry in entries(&setting.text) {
            let (name, procedure) = match entry.split_once('=') {
                _ if setting.operator == Operator::Remove => (entry, Procedure::Unbound),
                Some((name, procedure)) => (name, named(procedure)?),
                None => (entry, Procedure::Usual),
            };
            let event = Binding::event(kind, name.trim())?;
            bindings.push(Binding {
                event,
                procedure,
                call: None,
            });
        }
    }
    Ok(bindings)
}

fn named(procedure: &str) -> Result<Procedure> {
    match procedure.trim() {
        "" => Ok(Procedure::Unbound),
        name if is_identifier(name) => Ok(Procedure::Named(name.to_owned())),
        name => Err(invalid(format!(
            "\"{name}\" cannot be a procedure's name; use letters, digits and `_`"
        ))),
    }
}

/// `owner` is the name of an element or of a command, or empty for the form.
pub fn bind(
    editing: &mut Editing<'_>,
    body: &FormBody<'_>,
    owner: &str,
    binding: &Binding,
) -> Result<()> {
    let Binding { event, .. } = *binding;
    let dialect = &body.dialect;
    if event.is_detail && owner.is_empty() && !body.has_main_attribute() {
        return Err(refused(format!(
            "the form has no main attribute, and so no event {}",
            event.english
        )));
    }
    let call = body
        .is_adopted()
        .then(|| binding.call.unwrap_or(CallType::After));
    let procedure = match &binding.procedure {
        Procedure::Usual => Some(usual_name(editing, body, owner, event, call)?),
        Procedure::Named(name) => Some(name.clone()),
        Procedure::Unbound => None,
    };
    let handler = Handler {
        event: event.english.to_owned(),
        procedure: procedure.clone().unwrap_or_default(),
        call,
    };
    let is_interception = binding.call.is_some();
    editing.draft.edit(&body.file, |patch| {
        let root = patch.root();
        let holder = match owner {
            _ if event.english == "Action" => find(&form_commands(root), owner, "command")?,
            "" => root,
            name => find(&form_elements(root), name, "element")?,
        };
        let bound = bound_to(holder, event);
        if let Some(old) = bound
            .iter()
            .find(|old| is_interception && excludes(call_of(**old), call))
        {
            let old = old.child("name").unwrap_or(*old).text();
            return Err(refused(format!(
                "this extension already handles {} with {old}; change that procedure",
                event.english
            )));
        }
        let replaced = bound.iter().filter(|old| {
            !is_interception && (call.is_none() || procedure.is_none() || call_of(**old) == call)
        });
        let replaced: Vec<Element<'_>> = replaced.copied().collect();
        if procedure.is_some() {
            put(patch, dialect, holder, event, &handler)?;
        }
        for old in replaced {
            let is_wrapped = old
                .parent()
                .is_some_and(|list| list.is("Events") || list.is("action"));
            if is_wrapped && procedure.is_none() {
                patch.remove_with_empty_parent(old);
            } else {
                patch.remove(old);
            }
        }
        Ok(())
    })?;
    match procedure {
        Some(name) => add_if_absent(
            editing,
            &body.form,
            ModuleKind::Module,
            &name,
            &stub(dialect, event, &name),
        ),
        None => Ok(()),
    }
}

fn usual_name(
    editing: &mut Editing<'_>,
    body: &FormBody<'_>,
    owner: &str,
    event: &Event,
    call: Option<CallType>,
) -> Result<String> {
    let script = body.dialect.script;
    let name = if event.english == "Action" {
        owner.to_owned()
    } else {
        [owner, event.name(script)].concat()
    };
    let Some(call) = call else {
        return Ok(name);
    };
    let prefix = name_prefix(editing, body.file.layer)?;
    let ending = match call {
        CallType::Before => script.pick("Перед", "Before"),
        CallType::After => script.pick("После", "After"),
        CallType::Override => script.pick("Вместо", "Instead"),
    };
    Ok(format!(
        "{prefix}{}{ending}",
        name.strip_prefix(&prefix).unwrap_or(&name)
    ))
}

fn stub(dialect: &Dialect, event: &Event, name: &str) -> String {
    let script = dialect.script;
    let directive = event
        .directive
        .map_or("", |directive| directive.word(script));
    let (start, end) = script.pick(
        ("Процедура", "КонецПроцедуры"),
        ("Procedure", "EndProcedure"),
    );
    format!(
        "&{directive}\n{start} {name}({})\n\t\n{end}",
        event.parameters(script)
    )
}

fn event_of(handler: Element<'_>) -> String {
    handler
        .attribute("name")
        .map_or_else(|| handler.text_of("event"), |name| name.raw.to_owned())
}

fn bound_to<'d>(holder: Element<'d>, event: &Event) -> Vec<Element<'d>> {
    if event.english == "Action" {
        let in_edt = holder
            .child("action")
            .into_iter()
            .flat_map(Element::children);
        return holder.children_called("Action").chain(in_edt).collect();
    }
    let lists = [
        Some(holder),
        holder.child("extInfo"),
        holder.child("Events"),
    ]
    .into_iter()
    .flatten();
    let handlers = lists
        .flat_map(Element::children)
        .filter(|one| one.is("Event") || one.is("handlers"));
    handlers
        .filter(|one| same(&event_of(*one), event.english))
        .collect()
}

/// In an adopted form. EDT leaves `Before` out.
fn call_of(handler: Element<'_>) -> Option<CallType> {
    let word = handler
        .attribute("callType")
        .map_or_else(|| handler.text_of("callType"), |word| word.raw.to_owned());
    Some(match &*word {
        "After" => CallType::After,
        "Override" => CallType::Override,
        _ => CallType::Before,
    })
}

/// One extension may run before and after an event, or instead of it.
fn excludes(old: Option<CallType>, new: Option<CallType>) -> bool {
    old == new || [old, new].contains(&Some(CallType::Override))
}

fn put<'d>(
    patch: &mut Patch<'d>,
    dialect: &Dialect,
    holder: Element<'d>,
    event: &Event,
    handler: &Handler,
) -> Result<()> {
    let kind = if event.english == "Action" {
        "Command".to_owned()
    } else {
        element_kind(holder)
    };
    let class: &Class = class_of_part(&kind)?;
    let own_order = dialect.pick(class.designer_order(), class.edt_order());
    if event.english == "Action" {
        let action = action_tag(dialect, &handler.procedure, handler.call);
        match holder.child("action") {
            Some(list) => patch.append(list, action.children()),
            None => patch.insert_in_order(holder, &own_order, &[action]),
        }
        return Ok(());
    }

    let tag = handler_tag(dialect, handler);
    let (list, order) = match (holder.child("Events"), holder.child("extInfo")) {
        (Some(list), _) => (list, Vec::new()),
        (None, _) if !dialect.is_edt() => {
            patch.insert_in_order(holder, &own_order, &[Tag::holding("Events", [tag])]);
            return Ok(());
        }
        (None, Some(details)) if event.is_detail => (details, class.details_order()),
        (None, None) if event.is_detail => {
            return Err(refused(format!(
                "this {kind} has no event {}, since it has no such data",
                event.english
            )));
        }
        _ => (holder, own_order),
    };
    let rank = |name: &str| Event::all_of(&kind).position(|known| known.english == name);
    let mut others = list
        .children()
        .filter(|one| one.is("Event") || one.is("handlers"));
    match others.find(|other| rank(&event_of(*other)) > rank(event.english)) {
        Some(next) => patch.insert_before(next, &[tag]),
        None => patch.insert_in_order(list, &order, &[tag]),
    }
    Ok(())
}
