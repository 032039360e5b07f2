//! What a note is: its kinds and labels, and how answers show it.

use std::collections::BTreeMap;

use onecarta_indexer::model::name::{is_either, strip_prefix};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::view::{Source, is_zero};
use crate::{Code, Failure};

/// In the order in which answers carry them.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum NoteKind {
    #[serde(alias = "dead_end")]
    DeadEnd,
    Runbook,
    Decision,
    Fact,
    Plan,
    Term,
    Journal,
}

impl NoteKind {
    pub const ALL: [NoteKind; 7] = {
        use NoteKind::*;
        [DeadEnd, Runbook, Decision, Fact, Plan, Term, Journal]
    };

    pub fn name(self) -> &'static str {
        [
            "dead-end", "runbook", "decision", "fact", "plan", "term", "journal",
        ][self as usize]
    }

    pub fn file(self) -> &'static str {
        [
            "dead-ends.md",
            "runbooks.md",
            "decisions.md",
            "facts.md",
            "plan.md",
            "glossary.md",
            "journal.md",
        ][self as usize]
    }
}

impl std::str::FromStr for NoteKind {
    type Err = Failure;

    fn from_str(word: &str) -> Result<NoteKind, Failure> {
        let spelled = word.to_lowercase().replace(['_', ' '], "-");
        NoteKind::ALL
            .into_iter()
            .find(|kind| kind.name() == spelled)
            .ok_or_else(|| {
                Failure::new(
                    Code::InvalidArgument,
                    format!(
                        "the kinds of note are {}",
                        NoteKind::ALL.map(NoteKind::name).join(", ")
                    ),
                )
            })
    }
}

macro_rules! labels {
    ($($label:ident $english:literal $russian:literal)*) => {
        /// What stands before the colon in a note's `- Label: value` line.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum Label {
            $($label,)*
        }

        impl Label {
            pub fn name(self) -> &'static str {
                [$($english,)*][self as usize]
            }

            pub(super) fn named(word: &str) -> Option<Label> {
                let labels = &[$((Label::$label, $english, $russian),)*];
                labels.iter().find(|(_, english, russian)| is_either(word, russian, english)).map(|(label, ..)| *label)
            }
        }
    };
}

labels! {
    Id "Id" "Ид"
    Date "Date" "Дата"
    Anchor "Anchor" "Привязка"
    Details "Details" "Подробности"
    Why "Why" "Почему"
    AlsoFails "Also fails" "Тоже не работает"
    Instead "Instead" "Вместо этого"
    Rejected "Rejected" "Отвергнуто"
    When "When" "Когда"
    Before "Before" "Перед"
    Steps "Steps" "Шаги"
    Forbidden "Forbidden" "Запрещено"
    Allowed "Allowed" "Разрешено"
    Aliases "Aliases" "Синонимы"
    Symptom "Symptom" "Симптом"
    Cause "Cause" "Причина"
    Fix "Fix" "Исправление"
    Pitfalls "Pitfalls" "Подводные камни"
    Open "Open" "Открыто"
    Supersedes "Supersedes" "Заменяет"
    SupersededBy "Superseded by" "Заменено"
    Closed "Closed" "Закрыто"
}

impl Label {
    /// Whether its value is the author's words, and not our bookkeeping.
    pub(super) fn is_prose(self) -> bool {
        (Label::Details..=Label::Open).contains(&self)
    }
}

/// What a runbook can be tied to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Post,
    Delete,
}

impl Occasion {
    /// The occasions in the value of `Before`; `None` if it has another word.
    pub(super) fn all_in(value: &str) -> Option<Vec<Occasion>> {
        let occasion = |word: &str| {
            let starts = [
                ("post", Occasion::Post),
                ("пров", Occasion::Post),
                ("delet", Occasion::Delete),
                ("удал", Occasion::Delete),
            ];
            starts
                .into_iter()
                .find_map(|(start, occasion)| strip_prefix(word, start).map(|_| occasion))
        };
        value.split(',').map(|word| occasion(word.trim())).collect()
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Note {
    pub id: String,
    pub kind: NoteKind,
    pub title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub anchors: Vec<String>,
    #[serde(flatten)]
    #[schemars(with = "BTreeMap<String, String>")]
    pub parts: BTreeMap<Label, String>,
    /// What has become of its anchors since it was written.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stale: Vec<String>,
    /// For lack of room, only its title is given.
    #[serde(skip_serializing_if = "crate::view::is_false")]
    pub cut: bool,
    /// Absent where it is cut.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

impl Note {
    pub(super) fn shortened(&self) -> Note {
        const TITLE_LETTERS: usize = 160;
        let mut title: String = self.title.chars().take(TITLE_LETTERS).collect();
        let is_long = title.len() < self.title.len();
        if is_long {
            title.push('…');
        }
        let cut = is_long || !self.parts.is_empty();
        Note {
            title,
            date: None,
            anchors: Vec::new(),
            parts: BTreeMap::new(),
            cut,
            source: None,
            ..self.clone()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NoteProblem {
    pub file: &'static str,
    pub line: u32,
    pub message: String,
}

/// The notes that come with another answer.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Recalled {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    /// How many more did not fit.
    #[serde(skip_serializing_if = "is_zero")]
    pub more: usize,
    /// The first faults in the files, which may hide notes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<NoteProblem>,
}

impl Recalled {
    pub fn is_empty(&self) -> bool {
        self.notes.is_empty() && self.more == 0 && self.problems.is_empty()
    }
}
