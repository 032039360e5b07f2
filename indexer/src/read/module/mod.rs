//! A module's tree into its outline: the methods, without their code.

mod keywords;
mod mentions;
#[cfg(test)]
mod tests;

use onecarta_syntax::tree::{self, Damage};
use onecarta_syntax::{Lines, Marker};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::model::{Directive, Interception, Method, MethodParameter, Module};

/// What is wrong with a module, and on which line. Its other methods are still read.
pub type Flaw = (u32, String);

/// `is_controlled` picks, by name, the methods whose lines are kept.
pub fn outline(source: &str, is_controlled: &dyn Fn(&str) -> bool) -> (Module, Option<Flaw>) {
    let tree = onecarta_syntax::parse(source);
    let (mut module, flaw) = outline_of_tree(source, &Lines::of(source), &tree, is_controlled);
    module.mentions = mentions::mentions(&tree);
    (module, flaw)
}

/// Leaves out the mentions, since binding finds all that they tell.
pub fn outline_of_tree(
    source: &str,
    lines: &Lines<'_>,
    tree: &tree::Module<'_>,
    is_controlled: &dyn Fn(&str) -> bool,
) -> (Module, Option<Flaw>) {
    let mut module = Module::default();
    let mut flaw = None;
    for parsed in &tree.methods {
        let mut method = heading(source, lines, parsed);
        let body = || body_lines(source, lines, parsed);
        for (_, text) in body() {
            method.hash = xxh3_64_with_seed(text.as_bytes(), method.hash);
        }
        if keywords::describes_report(&method.name) {
            method.keywords = keywords::keywords(body().map(|(_, text)| text));
        }
        if parsed.damage == Some(Damage::NoEnd) {
            let message = format!(
                "the method {} has no end; restore the file or correct it",
                method.name
            );
            flaw.get_or_insert((method.line, message));
        }
        let is_controlling = matches!(
            method.intercepts,
            Some((Interception::ChangeAndValidate, _))
        );
        if is_controlling || is_controlled(&method.name) {
            let (original, is_closed) = without_edits(body());
            method.lines = Some(original);
            if !is_closed {
                let message = format!(
                    "an insertion in {} has no end; add its closing marker",
                    method.name
                );
                flaw.get_or_insert((method.line, message));
            }
        }
        module.methods.push(method);
    }
    (module, flaw)
}

fn heading(source: &str, lines: &Lines<'_>, parsed: &tree::Method<'_>) -> Method {
    let mut method = Method {
        name: parsed.name.text.to_owned(),
        is_function: parsed.is_function,
        is_async: parsed.is_async,
        is_export: parsed.is_export,
        doc: parsed.doc(source).join("\n").trim().to_owned(),
        region: parsed.region.to_owned(),
        line: lines.line_at(parsed.span.keyword),
        end_line: lines.line_at(parsed.span.body_end),
        ..Method::default()
    };
    for parameter in &parsed.parameters {
        method.parameters.push(MethodParameter {
            name: parameter.name.text.to_owned(),
            is_by_value: parameter.is_by_value,
            default: parameter.default.map(on_one_line),
        });
    }
    for annotation in &parsed.annotations {
        let word = annotation.name.text;
        method.directive = Directive::named(word).or(method.directive);
        if let (Some(how), Some(target)) = (Interception::named(word), &annotation.argument) {
            method.intercepts = Some((how, target.first.text.trim().to_owned()));
        }
    }
    method
}

fn on_one_line(text: &str) -> String {
    text.lines().map(str::trim).collect()
}

/// Each with its number; trimmed, and without the blank ones.
fn body_lines<'s>(
    source: &'s str,
    lines: &Lines<'_>,
    method: &tree::Method<'_>,
) -> impl Iterator<Item = (u32, &'s str)> + use<'s> {
    let span = method.span;
    let text = source
        .get(span.body_start as usize..span.body_end as usize)
        .unwrap_or_default();
    // A comment after the signature, on its line, is not part of the body.
    let skipped = usize::from(text.trim_start_matches([' ', '\t']).starts_with("//"));
    let numbered = (lines.line_at(span.body_start)..).zip(trimmed_lines(text));
    numbered.skip(skipped).filter(|(_, text)| !text.is_empty())
}

/// The same as trimming each of `text.lines()`, with a quick way past tabs and line ends.
fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| {
        let line = text[start..end].trim_ascii();
        start = end + 1;
        let is_plain = matches!(
            line.as_bytes(),
            [] | [b'!'..=b'~' | 0xd0, .., b'!'..=b'~'] | [b'!'..=b'~' | 0xd0, .., 0xd0 | 0xd1, _]
        );
        if is_plain { line } else { line.trim() }
    })
}

/// The lines that a controlling method expects in the base: without what it inserts, and with what
/// it deletes. Also whether its last insertion is closed.
fn without_edits<'t>(lines: impl Iterator<Item = (u32, &'t str)>) -> (Vec<(u32, String)>, bool) {
    let mut original = Vec::new();
    let mut is_inserted = false;
    for (number, text) in lines {
        match Marker::of_line(text) {
            Some(Marker::Insert) => is_inserted = true,
            Some(Marker::EndInsert) if is_inserted => is_inserted = false,
            Some(Marker::Delete | Marker::EndDelete) => {}
            _ if is_inserted => {}
            _ => original.push((number, text.to_owned())),
        }
    }
    (original, !is_inserted)
}
