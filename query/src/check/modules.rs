//! What binding has found in modules: as it was stored, or in a draft.

use onecarta_indexer::code::{CodeFinding, CodeRule};
use onecarta_indexer::model::LayerId;
use onecarta_indexer::resolve::Metadata;
use onecarta_syntax::plain_lines;

use super::{Checker, Rule, Severity, Spot};
use crate::bound::{LayerText, Rebinding, layer_texts, modules_of, require_code};
use crate::code_name::CodeName;
use crate::{Code, Failure, Result};

/// The file of a draft whose module has none yet.
const NO_FILE: &str = "(draft)";

fn rule_of(rule: CodeRule) -> Rule {
    match rule {
        CodeRule::Syntax => Rule::CodeSyntax,
        CodeRule::Method => Rule::CodeMethod,
        CodeRule::Call => Rule::CodeCall,
        CodeRule::Metadata => Rule::CodeMetadata,
        CodeRule::Member => Rule::CodeMember,
        CodeRule::Variable => Rule::CodeVariable,
        CodeRule::Context => Rule::CodeContext,
        CodeRule::Query => Rule::CodeQuery,
    }
}

impl Checker<'_> {
    /// Of one object, or of all.
    pub(super) fn stored_code(&mut self, object: Option<u32>) -> Result<()> {
        let snapshot = self.viewer.0;
        for module in snapshot.modules_with_findings(object)? {
            let heading = snapshot.module_heading(module)?;
            for found in snapshot.module_findings(module)? {
                self.code_finding(&heading.name, heading.layer, &heading.file, found);
            }
        }
        Ok(())
    }

    /// `text` stands in for the module of this layer or, by default, of its owner's.
    pub(super) fn draft(
        &mut self,
        named: &CodeName<'_>,
        layer: Option<LayerId>,
        text: &str,
    ) -> Result<()> {
        let snapshot = self.viewer.0;
        require_code(snapshot)?;
        if named.method.is_some() {
            let message = "a draft stands in for a whole module; name the module, not a method";
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        let kind = named.one_module(snapshot)?;
        let layer = layer.unwrap_or(named.owner.node.origin);
        let mut texts = layer_texts(snapshot, &modules_of(snapshot, &named.owner)?, kind)?;
        let replaced = texts.iter().position(|saved| saved.layer == layer);
        let file = replaced.map_or(NO_FILE.to_owned(), |position| texts.remove(position).file);
        texts.push(LayerText {
            layer,
            file: file.clone(),
            text: plain_lines(text),
        });
        let rebinding = Rebinding {
            owner: &named.owner,
            kind,
            texts: &texts,
        };
        let findings = rebinding.run(snapshot, |parsed| {
            let draft = parsed.site.modules.last();
            Ok(draft
                .map(|draft| parsed.bind(draft, None).findings)
                .unwrap_or_default())
        })?;
        let module = kind.full_name(named.owner.node, snapshot.script());
        for found in findings {
            self.code_finding(&module, layer, &file, found);
        }
        Ok(())
    }

    fn code_finding(&mut self, module: &str, layer: LayerId, file: &str, found: CodeFinding) {
        let mut name = module.to_owned();
        if !found.method.is_empty() {
            name = format!("{module}.{}", found.method);
        }
        let spot = Spot {
            name: &name,
            layer,
            file,
            line: found.line,
        };
        let severity = if found.is_error {
            Severity::Error
        } else {
            Severity::Warning
        };
        let finding = self.report(rule_of(found.rule), severity, spot, found.message);
        finding.column = Some(found.column);
        finding.details = found.suggestions;
    }
}
