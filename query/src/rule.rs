//! The rules of `check`.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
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
}

macro_rules! rules {
    ($($rule:ident $id:literal $summary:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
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
}
