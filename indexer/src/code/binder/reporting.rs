//! Noting references and findings.

use onecarta_syntax::Contexts;
use onecarta_syntax::letters::Caseless;
use onecarta_syntax::tree::Name;

use super::state::Binder;
use crate::code::outcome::{CodeFinding, CodeRule, Reference, Target, Use};
use crate::code::sides::describe;
use crate::model::Node;
use crate::model::name::nearest;

/// More than this means one cause, such as a module in the wrong place.
const MAX_FINDINGS: usize = 500;
/// A search for suggestions costs more than binding a whole method.
const FINDINGS_WITH_SUGGESTIONS: usize = 30;

/// How sure a finding is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grounds {
    /// It follows from the configuration's own files.
    Sources,
    /// It rests on a doc comment, on the platform's tables, or on what code may change as it runs.
    Likely,
}

impl Grounds {
    pub fn unless(is_doubtful: bool) -> Grounds {
        if is_doubtful {
            Grounds::Likely
        } else {
            Grounds::Sources
        }
    }
}

impl<'a> Binder<'a> {
    pub fn refer(&mut self, target: Target<'a>, how: Use, at: u32) {
        self.bound.references.push(Reference {
            target,
            how,
            position: self.module.lines.position(at),
            method: self.method,
        });
    }

    pub fn refer_to_node(&mut self, node: &'a Node, how: Use, at: u32) {
        self.refer(Target::Node(node), how, at);
    }

    pub fn finding_at(
        &self,
        rule: CodeRule,
        is_error: bool,
        at: u32,
        message: String,
    ) -> CodeFinding {
        let position = self.module.lines.position(at);
        let method = self
            .method
            .map(|method| &self.module.tree.methods[method as usize]);
        CodeFinding {
            line: position.line,
            column: position.column,
            rule,
            is_error,
            method: method.map_or("", |method| method.name.text).to_owned(),
            message,
            suggestions: Vec::new(),
        }
    }

    pub fn add_finding(&mut self, rule: CodeRule, is_error: bool, at: u32, message: String) {
        let finding = self.finding_at(rule, is_error, at, message);
        self.keep(finding);
    }

    pub fn keep(&mut self, finding: CodeFinding) {
        if self.bound.findings.len() < MAX_FINDINGS {
            self.bound.findings.push(finding);
        }
    }

    /// Whether text that `#Если` allows in these contexts is compiled here.
    pub fn is_compiled(&self, contexts: Contexts) -> bool {
        self.side.contexts.overlaps(contexts & !Contexts::MOBILE)
    }

    /// Code that expects something to be missing never fails for it.
    pub fn is_guarded(&self) -> bool {
        self.has_probed || self.open_attempts > 0
    }

    pub fn report(&mut self, rule: CodeRule, grounds: Grounds, name: Name<'a>, message: String) {
        self.report_with(rule, grounds, name, message, |_| Vec::new());
    }

    /// `candidates` gives the names that may have been meant.
    pub fn report_with(
        &mut self,
        rule: CodeRule,
        grounds: Grounds,
        name: Name<'a>,
        message: String,
        candidates: impl FnOnce(&Self) -> Vec<String>,
    ) {
        if !self.is_compiled(name.contexts) {
            return;
        }
        let can_be_guarded = matches!(rule, CodeRule::Metadata | CodeRule::Member);
        let is_error = grounds == Grounds::Sources && !(can_be_guarded && self.is_guarded());
        let mut finding = self.finding_at(rule, is_error, name.at, message);
        if self.bound.findings.len() < FINDINGS_WITH_SUGGESTIONS {
            let mut names = candidates(self);
            names.sort_unstable();
            names.dedup();
            let alike = nearest(name.text, names.iter().map(|known| (known, known)));
            finding.suggestions = alike.into_iter().cloned().collect();
        }
        self.keep(finding);
    }

    /// Reports a name that this line cannot reach in one of the contexts that compile it.
    pub fn check_reach(&mut self, name: Name<'a>, reach: Contexts, grounds: Grounds, advice: &str) {
        let here = self.side.contexts & name.contexts & !Contexts::MOBILE;
        let lacking = here & !reach;
        if lacking.is_empty() {
            return;
        }
        // Every managed application has these two. It may never run in the others.
        let always_run = Contexts::SERVER | Contexts::THIN_CLIENT;
        let is_sure = self.is_side_known && !self.library.facts().is_ordinary_application;
        let grounds = if is_sure && lacking.overlaps(always_run) {
            grounds
        } else if lacking == here || is_sure && lacking.overlaps(Contexts::WEB_CLIENT) {
            Grounds::Likely
        } else {
            return;
        };
        let message = format!(
            "{} is not available {}; {advice}",
            name.text,
            describe(lacking)
        );
        self.report(CodeRule::Context, grounds, name, message);
    }

    /// Whether a string of this module has the word, as when code adds a thing of that name or
    /// asks whether there is one.
    pub fn is_quoted(&self, word: &'a str) -> bool {
        let words = self.quoted_words.get_or_init(|| {
            let mut words = rustc_hash::FxHashSet::default();
            for line in self.module.text.lines() {
                for quoted in line.split('"').skip(1).step_by(2) {
                    let is_between = |letter: char| !letter.is_alphanumeric() && letter != '_';
                    words.extend(quoted.split(is_between).map(Caseless));
                }
            }
            words
        });
        words.contains(&Caseless(word))
    }
}
