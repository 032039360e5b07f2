//! `intercept`: an extension's procedure for a base's method, or for an event.

use onecarta_indexer::model::name::{is_either, nearest, same};
use onecarta_indexer::model::{CallType, Directive, Interception, LayerId, ModuleKind, Script};
use onecarta_query::code_name::CodeName;
use onecarta_query::lookup::reach;
use onecarta_query::{Code, Failure, Result};
use onecarta_syntax::{parse, parse_headings, plain_lines, tree};

use super::extension::{adopt, name_prefix, target_extension};
use super::forms::{Binding, FormBody, bind};
use super::method::{add_if_absent, intercepted_by, method_called, module_files, parameter_list};
use crate::editing::Editing;
use crate::error::{invalid, refused};
use crate::subject::{Declared, PartKind};
use crate::tables::Event;

pub fn intercept(editing: &mut Editing<'_>, name: &str, way: Interception) -> Result<()> {
    let layer = target_extension(editing)?;
    let snapshot = editing.snapshot;
    if let Ok(reached) = reach(snapshot, name, |_| false)
        && !reached.inside_form.is_empty()
    {
        let form = Declared::of(snapshot, &reached.found)?;
        return in_form(editing, layer, &form, &reached.inside_form, way);
    }
    let Some((module, method)) = name.trim().rsplit_once('.') else {
        return Err(invalid(format!(
            "{name} has no module; write one like CommonModule.X.Method"
        )));
    };
    let found = CodeName::find(snapshot, module)?;
    let owner = Declared::of(snapshot, &found.owner)?;
    let modules = found
        .module
        .map_or(ModuleKind::of(owner.node.kind).to_vec(), |module| {
            vec![module]
        });
    in_modules(editing, layer, &owner, &modules, method, way)
}

/// An event goes before a method of the same name, as `ПриОткрытии` is both.
fn in_form<'s>(
    editing: &mut Editing<'s>,
    layer: LayerId,
    form: &Declared<'s>,
    inside: &[&str],
    way: Interception,
) -> Result<()> {
    let call = match way {
        Interception::Before => Some(CallType::Before),
        Interception::After => Some(CallType::After),
        Interception::Around => Some(CallType::Override),
        Interception::ChangeAndValidate => None,
    };
    let content = onecarta_query::form::merged_form(editing.snapshot, form.id, form.node)?
        .unwrap_or_default();
    let is = |word: &str, kind: PartKind| PartKind::named(word) == Some(kind);
    let (owner, event) = match *inside {
        [word, method] if ModuleKind::Module.is_called(word) => {
            return in_modules(editing, layer, form, &[ModuleKind::Module], method, way);
        }
        [word, command] if is(word, PartKind::Command) => (command, "Action"),
        [event] if call.is_some() && Event::named("Form", event).is_some() => ("", event),
        [command] if call.is_some() && content.command(command).is_some() => (command, "Action"),
        [method] => return in_modules(editing, layer, form, &[ModuleKind::Module], method, way),
        [element, event] => (element, event),
        [word, element, event] if is(word, PartKind::Element) => (element, event),
        _ => {
            return Err(invalid(
                "after a form's name, write its event, ELEMENT.EVENT, Command.X or a method",
            ));
        }
    };
    if call.is_none() {
        return Err(invalid(
            "`change` is for a method; name the procedure that handles the event",
        ));
    }
    let body = FormBody::open(editing, form)?;
    if !body.is_adopted() {
        return Err(refused(format!(
            "{} is the extension's own; bind a handler with `onecarta edit set … Events+=`",
            form.node.full_name
        )));
    }
    let (owner, kind) = match (owner, event) {
        ("", _) => (String::new(), "Form".to_owned()),
        (_, "Action") => {
            body.adopt(editing, PartKind::Command, owner)?;
            (
                content
                    .command(owner)
                    .map_or(owner, |command| &command.name)
                    .to_owned(),
                "Command".to_owned(),
            )
        }
        _ => body.element(editing, owner)?,
    };
    let event = Binding::event(&kind, event)?;
    bind(editing, &body, &owner, &Binding::usual(event, call))
}

/// What a new procedure repeats of the base's.
#[derive(Default)]
struct Original {
    name: String,
    /// The lines of `#Если` around it, outermost first, each with the branches before its own.
    conditions: Vec<String>,
    directive: Option<Directive>,
    is_async: bool,
    is_function: bool,
    parameters: String,
    arguments: String,
    /// `None` for an event that the base does not handle.
    body: Option<String>,
}

fn in_modules(
    editing: &mut Editing<'_>,
    layer: LayerId,
    owner: &Declared<'_>,
    modules: &[ModuleKind],
    name: &str,
    way: Interception,
) -> Result<()> {
    if owner.node.origin != 0 {
        return Err(refused(format!(
            "{} is not the base's; change its method with `onecarta edit method`",
            owner.node.full_name
        )));
    }
    let (module, original) = find_original(editing, owner, modules, name.trim())?;
    let name = &original.name;
    if original.is_function && !way.replaces() {
        return Err(refused(format!(
            "{name} is a function, and 1C runs nothing before or after one; use `instead` or `change`"
        )));
    }
    if original.body.is_none() && way.replaces() {
        return Err(refused(format!(
            "the base has no procedure for {name} to replace; use `before` or `after`"
        )));
    }
    let stub = adopt(editing, layer, owner)?;
    let script = editing.script();
    let files = module_files(editing, &stub, module)?;
    let own = parse_headings(files.first().map_or("", |file| &file.text));
    for method in &own.methods {
        match intercepted_by(method).filter(|(_, target)| same(target, name)) {
            Some((old, _)) if old == way => {
                editing.note(format!("{} intercepts {name} so already", method.name.text));
                return Ok(());
            }
            Some((old, _)) if old.replaces() || way.replaces() => {
                return Err(refused(format!(
                    "{} intercepts {name} already, and 1C does not combine the two ways; change or remove it",
                    method.name.text
                )));
            }
            _ => {}
        }
    }
    let mut procedure = name_prefix(editing, layer)? + name;
    while procedure == *name || method_called(&own, &procedure).is_some() {
        procedure.push_str(way.word(script));
    }
    add_if_absent(
        editing,
        &stub,
        module,
        &procedure,
        &original.interceptor(&procedure, way, script),
    )
}

fn find_original(
    editing: &mut Editing<'_>,
    owner: &Declared<'_>,
    modules: &[ModuleKind],
    name: &str,
) -> Result<(ModuleKind, Original)> {
    let script = editing.script();
    let mut names = Vec::new();
    let mut found = Vec::new();
    for &module in modules {
        let files = module_files(editing, owner, module)?;
        let text = plain_lines(
            files
                .iter()
                .find(|one| one.file.layer == 0)
                .map_or("", |one| &one.text),
        );
        let tree = parse(&text);
        let owners = [
            format!("{}.{}", owner.node.kind.tag(), module.tag()),
            module.tag().to_owned(),
        ];
        let event = owners.iter().find_map(|owner| Event::named(owner, name));
        let spellings = [name].into_iter().chain(
            event
                .into_iter()
                .flat_map(|event| [event.russian, event.english]),
        );
        match (
            spellings
                .filter_map(|name| method_called(&tree, name))
                .next(),
            event,
        ) {
            (Some(method), _) => found.push((module, Original::of(&text, method))),
            (None, Some(event)) => found.push((module, Original::of_event(event, script))),
            (None, None) => names.extend(
                tree.methods
                    .iter()
                    .map(|method| method.name.text.to_owned()),
            ),
        }
    }
    if found.len() > 1 {
        let places = found
            .iter()
            .map(|(module, _)| format!("{}.{name}", module.full_name(owner.node, script)));
        return Err(Failure::new(
            Code::Ambiguous,
            format!("several modules have {name}; name one"),
        )
        .suggesting(places.collect()));
    }
    found.pop().ok_or_else(|| {
        let message = format!(
            "the base's {} has no method or event {name}",
            owner.node.full_name
        );
        Failure::new(Code::NotFound, message)
            .suggesting(nearest(name, names.iter().map(|name| (name, name.clone()))))
    })
}

impl Original {
    fn of(text: &str, method: &tree::Method<'_>) -> Original {
        let arguments: Vec<&str> = method
            .parameters
            .iter()
            .map(|parameter| parameter.name.text)
            .collect();
        let body = &text[method.span.body_start as usize..method.span.body_end as usize];
        Original {
            name: method.name.text.to_owned(),
            conditions: conditions_at_end(&text[..method.span.start as usize]),
            directive: method
                .annotations
                .iter()
                .find_map(|one| Directive::named(one.name.text)),
            is_async: method.is_async,
            is_function: method.is_function,
            parameters: parameter_list(text, method).to_owned(),
            arguments: arguments.join(", "),
            body: Some(body.trim_end_matches([' ', '\t']).to_owned()),
        }
    }

    fn of_event(event: &Event, script: Script) -> Original {
        Original {
            name: event.name(script).to_owned(),
            directive: event.directive,
            parameters: event.parameters(script),
            ..Original::default()
        }
    }

    fn interceptor(&self, name: &str, way: Interception, script: Script) -> String {
        let mut lines = self.conditions.clone();
        lines.extend(
            self.directive
                .map(|directive| format!("&{}", directive.word(script))),
        );
        lines.push(format!("&{}(\"{}\")", way.word(script), self.name));
        let (start, end) = match self.is_function {
            true => script.pick(("Функция", "КонецФункции"), ("Function", "EndFunction")),
            false => script.pick(
                ("Процедура", "КонецПроцедуры"),
                ("Procedure", "EndProcedure"),
            ),
        };
        let call = format!(
            "{}({});",
            script.pick("ПродолжитьВызов", "ProceedWithCall"),
            self.arguments
        );
        let body = match way {
            Interception::ChangeAndValidate => self.body.clone().unwrap_or_default(),
            Interception::Around if self.is_function => {
                format!("\n\t{} {call}\n", script.pick("Возврат", "Return"))
            }
            Interception::Around => format!("\n\t{call}\n"),
            Interception::Before | Interception::After => "\n\t\n".to_owned(),
        };
        let manner = if self.is_async {
            script.pick("Асинх ", "Async ")
        } else {
            ""
        };
        lines.push(format!(
            "{manner}{start} {name}({}){body}{end}",
            self.parameters
        ));
        lines.extend(
            self.conditions
                .iter()
                .map(|_| script.pick("#КонецЕсли", "#EndIf").to_owned()),
        );
        lines.join("\n")
    }
}

fn conditions_at_end(text: &str) -> Vec<String> {
    let mut open: Vec<String> = Vec::new();
    for line in text.trim_start_matches('\u{feff}').lines().map(str::trim) {
        let Some(rest) = line.strip_prefix('#') else {
            continue;
        };
        let word = rest
            .trim_start()
            .split(|letter: char| !letter.is_alphabetic())
            .next()
            .unwrap_or_default();
        if is_either(word, "Если", "If") {
            open.push(line.to_owned());
        } else if is_either(word, "КонецЕсли", "EndIf") {
            open.pop();
        } else if let Some(branches) = open
            .last_mut()
            .filter(|_| is_either(word, "ИначеЕсли", "ElsIf") || is_either(word, "Иначе", "Else"))
        {
            branches.extend(["\n", line]);
        }
    }
    open
}
