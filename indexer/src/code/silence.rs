//! The comments that silence findings: `// onecarta:ignore code-member, code-call`.

use super::outcome::CodeFinding;
use super::site::ParsedModule;

const MARK: &str = "onecarta:ignore";

/// A comment covers its own line. Alone on a line it covers the next one too, and above a method,
/// all of that method. Without a rule's name it covers every rule.
pub fn drop_silenced(module: &ParsedModule<'_>, findings: &mut Vec<CodeFinding>) {
    if findings.is_empty() {
        return;
    }
    for at in memchr::memmem::find_iter(module.text.as_bytes(), MARK) {
        let line = module.lines.line_at(at as u32);
        let Some((before, after)) = module.lines.text_of(line).split_once(MARK) else {
            continue;
        };
        let Some(code) = before.trim_end().strip_suffix("//") else {
            continue;
        };
        let is_alone = matches!(code.trim(), "" | "|");
        let last = if is_alone {
            last_line_below(module, at as u32, line)
        } else {
            line
        };
        let words = after.split([' ', '\t', ',']);
        let rules: Vec<&str> = words.filter(|word| word.starts_with("code-")).collect();
        findings.retain(|finding| {
            let is_named = rules.is_empty() || rules.contains(&finding.rule.id());
            !(is_named && (line..=last).contains(&finding.line))
        });
    }
}

fn last_line_below(module: &ParsedModule<'_>, at: u32, line: u32) -> u32 {
    let methods = &module.tree.methods;
    let next = methods.partition_point(|method| method.span.keyword < at);
    match methods.get(next) {
        Some(method) if method.doc_start(module.text) <= at => {
            module.lines.line_at(method.span.end)
        }
        _ => line + 1,
    }
}
