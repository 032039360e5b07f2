//! The rules of `check`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::choice::choose;
use crate::error::{Code, Failure};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The sources cannot tell whether the platform minds, or what it does is not confirmed.
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["warning", "error"][self as usize]
    }

    pub fn named(word: &str) -> Result<Severity, Failure> {
        let all = [Severity::Warning, Severity::Error];
        Ok(all[choose(word, &all.map(Severity::name), "a severity")?])
    }
}

macro_rules! rules {
    ($($rule:ident $id:literal $summary:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
        pub enum Rule {
            $(#[serde(rename = $id)] $rule,)*
        }

        impl Rule {
            pub const ALL: &[Rule] = &[$(Rule::$rule,)*];

            pub fn id(self) -> &'static str {
                [$($id,)*][self as usize]
            }

            pub fn summary(self) -> &'static str {
                [$($summary,)*][self as usize]
            }
        }
    };
}

rules! {
    SourceProblem "source-problem" "A source file is missing or damaged"
    UnresolvedPath "unresolved-path" "A form element's data path leads nowhere"
    UnresolvedCommand "unresolved-command" "A button's command does not exist"
    ListQuery "list-query" "A dynamic list's query or main table is wrong"
    SchemaQuery "schema-query" "A data-composition schema's query is wrong"
    DanglingReference "dangling-reference" "A type, a property or a right names what does not exist"
    MissingHandler "missing-handler" "A handler is not in its module"
    AdoptedMissing "adopted-missing" "An extension adopts or intercepts what the base does not have"
    ControlledProperty "controlled-property" "A property that an extension controls differs in the base"
    MethodDrift "method-drift" "An intercepted method has changed in the base"
    MethodConflict "method-conflict" "Two extensions replace one method or handler"
    NameClash "name-clash" "Two layers declare one name"
    NoteProblem "note-problem" "A file of notes has an entry that cannot be read"
    NoteAnchorGone "note-anchor-gone" "A note is anchored to what no longer exists"
    NoteAnchorRenamed "note-anchor-renamed" "A note's anchor has been renamed"
    NoteAnchorChanged "note-anchor-changed" "A note's anchor has changed since the note was written"
    FeatureFile "feature-file" "A feature file cannot be read, or has no scenario"
    FeatureLink "feature-link" "A step's link or form does not exist"
    FeatureElement "feature-element" "A step names an element that its form lacks"
    FeatureColumn "feature-column" "A step names a column that its table lacks"
    FeatureValue "feature-value" "A step gives a value that its field does not have"
    Platform "platform" "The Designer's own check reports it, in `check --platform`"
    CodeSyntax "code-syntax" "Module text does not compile"
    CodeMethod "code-method" "A module lacks a method that is called, or does not export it"
    CodeCall "code-call" "A call has too many or too few arguments, or takes a procedure's value"
    CodeMetadata "code-metadata" "Code names an object, a value, a form or a type that does not exist"
    CodeMember "code-member" "A value of known type lacks a field, a column or an element"
    CodeVariable "code-variable" "Nothing declares a name"
    CodeContext "code-context" "A module, a manager, a method or an attribute is not there on this side"
    CodeQuery "code-query" "A query's text in a module is wrong"
}

impl Rule {
    /// Those of `features check`.
    pub fn of_features() -> Vec<Rule> {
        let mut rules = Rule::ALL.to_vec();
        rules.retain(|rule| (Rule::FeatureFile..=Rule::FeatureValue).contains(rule));
        rules
    }

    /// Those of `check`.
    pub fn of_sources() -> Vec<Rule> {
        let mut rules = Rule::ALL.to_vec();
        rules.retain(|rule| !Rule::of_features().contains(rule));
        rules
    }

    /// Whether it judges the text of modules.
    pub fn is_of_code(self) -> bool {
        self >= Rule::CodeSyntax
    }

    /// A rule's id, or `code` for all the rules of module text.
    pub fn named(word: &str) -> Result<Vec<Rule>, Failure> {
        let word = word.trim().to_ascii_lowercase();
        let mut rules = Rule::ALL.to_vec();
        rules.retain(|rule| rule.id() == word || word == "code" && rule.is_of_code());
        if rules.is_empty() {
            let ids = Rule::ALL.iter().map(|rule| rule.id().to_owned()).collect();
            let message = format!("there is no rule {word}");
            return Err(Failure::new(Code::InvalidArgument, message).suggesting(ids));
        }
        Ok(rules)
    }
}
