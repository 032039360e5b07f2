//! Bringing an extension's interceptors in line with the base's methods.

use onecarta_indexer::model::{Interception, ModuleKind};
use onecarta_query::Result;
use onecarta_query::events::is_event;
use onecarta_syntax::tree::Method;
use onecarta_syntax::{parse, plain_lines};

use super::lines::carry_over;
use crate::editing::Editing;
use crate::edits::method::{
    ModuleFile, intercepted_by, method_called, module_files, parameter_list,
};
use crate::splices::Splices;
use crate::subject::Declared;

pub fn refresh_module(
    editing: &mut Editing<'_>,
    thing: &Declared<'_>,
    stub: &Declared<'_>,
    module: ModuleKind,
) -> Result<()> {
    let Some(ModuleFile { file, text }) = module_files(editing, stub, module)?.pop() else {
        return Ok(());
    };
    let base = module_files(editing, thing, module)?
        .into_iter()
        .find(|one| one.file.layer == 0);
    let base_text = plain_lines(base.as_ref().map_or("", |base| &base.text));
    let base_tree = parse(&base_text);
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut splices = Splices::default();
    for method in &parse(&text).methods {
        let Some((way, target)) = intercepted_by(method) else {
            continue;
        };
        let outcome = match method_called(&base_tree, target) {
            None if is_event(target) && !way.replaces() => continue,
            None => Err(format!("the base no longer has {target}")),
            Some(original) if original.is_function != method.is_function => Err(format!(
                "{target} is now a {}",
                if original.is_function {
                    "function"
                } else {
                    "procedure"
                }
            )),
            Some(original) if way == Interception::ChangeAndValidate => {
                changed_copy(&text, method, &base_text, original)
            }
            Some(original) if original.parameters.len() != method.parameters.len() => Err(format!(
                "{target} now takes ({})",
                parameter_list(&base_text, original)
            )),
            Some(_) => continue,
        };
        match outcome {
            Ok(None) => {}
            Ok(Some(new)) => {
                let start = method.name.at as usize + method.name.text.len();
                splices.replace(
                    start..method.span.body_end as usize,
                    new.replace('\n', line_end),
                );
            }
            Err(cause) => {
                let line = 1 + text[..method.span.keyword as usize].matches('\n').count();
                editing.remarks.conflicts.push(format!(
                    "{}:{line}: {}: {cause}",
                    file.path, method.name.text
                ));
            }
        }
    }
    editing.draft.write(&file, &splices.apply(&text))
}

fn body<'t>(text: &'t str, method: &Method<'_>) -> &'t str {
    &text[method.span.body_start as usize..method.span.body_end as usize]
}

/// What follows the method's name, up to its last word. `None` if it matches the base's as it is.
fn changed_copy(
    text: &str,
    method: &Method<'_>,
    base_text: &str,
    original: &Method<'_>,
) -> std::result::Result<Option<String>, String> {
    let own_body = plain_lines(body(text, method));
    let merged = carry_over(&own_body, body(base_text, original))?;
    let names = |method: &Method<'_>| -> Vec<String> {
        method
            .parameters
            .iter()
            .map(|one| one.name.text.to_lowercase())
            .collect()
    };
    let has_same_parameters = names(method) == names(original);
    if merged.is_none() && has_same_parameters {
        return Ok(None);
    }
    let heading = plain_lines(
        &text[method.name.at as usize + method.name.text.len()..method.span.body_start as usize],
    );
    let after_parameters = heading.rsplit(')').next().unwrap_or_default();
    let heading = match has_same_parameters {
        true => heading.clone(),
        false => format!(
            "({}){after_parameters}",
            parameter_list(base_text, original)
        ),
    };
    let new = heading + &merged.unwrap_or(own_body);
    let whole = [
        &text[method.span.start as usize..method.name.at as usize],
        method.name.text,
        &new,
        &text[method.span.body_end as usize..method.span.end as usize],
    ]
    .concat();
    match parse(&whole)
        .mistakes
        .iter()
        .find(|mistake| mistake.is_certain)
    {
        Some(mistake) => Err(format!(
            "with the extension's changes, the base's new text does not compile: {}",
            mistake.message
        )),
        None => Ok(Some(new)),
    }
}
