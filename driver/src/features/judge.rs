//! Looking a step's elements, columns and values up in the forms that it may be in.

use std::rc::Rc;

use onecarta_indexer::model::Script;
use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::resolve::Metadata;
use onecarta_query::check::{Rule, Severity};
use onecarta_query::form_code::fits_wildcard;
use onecarta_query::validate::{KnownElement, ValueType, is_blank};
use onecarta_query::{Failure, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::file::{Line, Parameter};
use super::forms::{Form, Forms};
use super::shapes::{Act, Meaning};
use super::windows::{Certainty, Windows};
use crate::doubts::{Doubt, Lack, doubt_about, is_dialog_button, squash};
use crate::mention::{Mention, Spelling};

/// A step counts by the best that any way through it has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Unknown,
    Unfollowed,
    /// It names nothing of the sources.
    Nameless,
    Checked,
}

pub struct StepFinding {
    pub rule: Rule,
    pub severity: Severity,
    /// The form, or else the name that was given.
    pub name: String,
    pub file: usize,
    pub line: u32,
    pub column: u32,
    pub message: String,
    pub suggestions: Vec<String>,
}

/// What following has met.
#[derive(Default)]
pub struct Met {
    /// By file and line.
    pub steps: FxHashMap<(usize, u32), Standing>,
    pub findings: Vec<StepFinding>,
    pub mentions: FxHashSet<Mention>,
    /// The steps on a table whose rows are edited in place.
    pub on_own_rows: FxHashSet<(usize, u32)>,
}

/// A step's element, or else its table, in one of the forms that may be active.
pub struct Found {
    pub form: Rc<Form>,
    pub element: usize,
    table: Option<usize>,
}

/// What a form lacks of a step.
struct Miss<'l> {
    given: &'l Parameter,
    lack: Lack<'l>,
    table: Option<usize>,
}

pub struct Judge<'s> {
    pub forms: Forms<'s>,
    pub windows: Windows,
    /// How many conditions stand over the step.
    pub guards: usize,
    pub language: Script,
    pub met: Met,
}

fn column_in(form: &Form, table: usize, places: Vec<usize>) -> Option<usize> {
    places
        .into_iter()
        .find(|&at| form.known.table_of(at) == Some(table))
}

/// A title is taken for a name too, and a name for a title, since some steps do so.
fn places(form: &Form, text: &str, is_by_name: bool) -> Vec<usize> {
    let (named, titled) = (form.named(text), form.titled(text));
    if is_by_name {
        [named, titled].concat()
    } else {
        [titled, named].concat()
    }
}

fn find<'l>(
    form: &Rc<Form>,
    line: &'l Line,
    meaning: Meaning,
) -> std::result::Result<Found, Miss<'l>> {
    let elements = &form.known.elements;
    let mut table = None;
    if let Some(given) = meaning.table.map(|at| &line.parameters[at]) {
        let all = match given.text.as_str() {
            "" => (0..elements.len()).collect(),
            name => places(form, name, true),
        };
        let lack = Lack {
            kind: "Table",
            text: &given.text,
            is_name: true,
        };
        let found = all.into_iter().find(|&at| elements[at].kind == "Table");
        table = Some(found.ok_or(Miss {
            given,
            lack,
            table: None,
        })?);
    }
    let Some(given) = meaning.element.map(|at| &line.parameters[at]) else {
        return Ok(Found {
            form: form.clone(),
            element: table.unwrap_or_default(),
            table,
        });
    };
    let kind = match meaning.act {
        Act::Click => "Button",
        Act::Page | Act::Expand => "Group",
        Act::Hyperlink | Act::Equals | Act::Look | Act::Activate if table.is_none() => "",
        _ => "Field",
    };
    let mut all = places(form, &given.text, meaning.is_by_name);
    // What fits best goes first: by its kind, and then by its table.
    all.sort_by_key(|&at| {
        let is_page = meaning.act == Act::Page && elements[at].kind == "Page";
        (
            !(is_page || elements[at].kind.ends_with(kind)),
            form.known.table_of(at) != table,
        )
    });
    let element = match table {
        Some(table) if meaning.act != Act::Click => column_in(form, table, all),
        _ => all
            .first()
            .copied()
            .filter(|&at| kind != "Button" || !elements[at].kind.ends_with("Field")),
    };
    let lack = Lack {
        kind,
        text: &given.text,
        is_name: meaning.is_by_name,
    };
    let element = element.ok_or(Miss {
        given,
        lack,
        table: table.filter(|_| kind != "Button"),
    })?;
    Ok(Found {
        form: form.clone(),
        element,
        table,
    })
}

impl<'s> Judge<'s> {
    pub fn new(forms: Forms<'s>) -> Judge<'s> {
        Judge {
            forms,
            windows: Windows::unknown(),
            guards: 0,
            language: Script::default(),
            met: Met::default(),
        }
    }

    pub fn count(&mut self, line: &Line, standing: Standing) {
        let known = self
            .met
            .steps
            .entry((line.file, line.number))
            .or_insert(standing);
        *known = standing.max(*known);
    }

    fn note(&mut self, given: &Parameter, name: &str, element: Option<&str>, spelling: Spelling) {
        self.met.mentions.insert(Mention {
            file: given.file,
            line: given.line,
            column: given.column,
            span: given.span.clone(),
            name: name.to_owned(),
            element: element.map(str::to_owned),
            spelling,
        });
    }

    /// For a link or a full name.
    pub fn note_name(&mut self, given: &Parameter, name: &str) {
        self.note(given, name, None, Spelling::Dotted);
    }

    pub fn note_title(&mut self, given: &Parameter, name: &str) {
        self.note(given, name, None, Spelling::Title);
    }

    fn note_element(&mut self, given: &Parameter, form: &Form, at: usize) {
        let element = &form.known.elements[at];
        let is_named = same(&element.name, given.text.trim());
        for (name, element, spelling) in crate::mention::of_element(&form.known, element, is_named)
        {
            self.note(given, name, element, spelling);
        }
    }

    fn report(&mut self, given: &Parameter, mut finding: StepFinding) {
        if self.guards > 0 {
            finding.severity = Severity::Warning;
        }
        self.met.findings.push(StepFinding {
            file: given.file,
            line: given.line,
            column: given.column,
            ..finding
        });
    }

    pub fn report_name(&mut self, line: &Line, given: &Parameter, rule: Rule, failure: &Failure) {
        let finding = StepFinding {
            rule,
            severity: Severity::Error,
            name: given.text.clone(),
            file: line.file,
            line: line.number,
            column: line.column,
            message: failure.message.clone(),
            suggestions: failure.suggestions.clone(),
        };
        self.report(given, finding);
    }

    /// The step's element in each active form that has it. `None` if no known form does.
    pub fn elements(&mut self, line: &Line, meaning: Meaning) -> Result<Option<Vec<Found>>> {
        let named = [meaning.table, meaning.element].into_iter().flatten();
        let is_computed = named.clone().any(|at| line.parameters[at].is_computed);
        let mut found = Vec::new();
        let mut misses = Vec::new();
        for form in self.windows.active().iter().filter(|_| !is_computed) {
            match find(form, line, meaning) {
                Ok(one) => found.push(one),
                Err(miss) => misses.push((form.clone(), miss)),
            }
        }
        // A column can stand for a field only where nothing else is possible.
        let is_column = |one: &Found| {
            one.table.is_none()
                && one.form.known.table_of(one.element).is_some()
                && meaning.act != Act::Click
        };
        if self.windows.may_be_unknown() || !found.iter().all(is_column) {
            found.retain(|one| !is_column(one));
        }
        let was_followed = !self.windows.may_be_unknown();
        if found.is_empty() {
            let standing = match was_followed && !is_computed {
                true => self.report_misses(meaning, &misses)?,
                false => Standing::Unfollowed,
            };
            if !was_followed
                && !is_computed
                && !is_dialog_button(named.clone().map(|at| line.parameters[at].text.as_str()))
            {
                self.windows.keep(Option::is_none);
            }
            self.count(line, standing);
            return Ok(None);
        }
        self.windows.keep(|window| {
            let form = window.as_ref().map(Rc::as_ptr);
            found.iter().any(|one| Some(Rc::as_ptr(&one.form)) == form)
        });
        if !was_followed {
            self.windows.certainty = Certainty::Guess;
            self.count(line, Standing::Unfollowed);
            return Ok(Some(found));
        }
        if let [only] = &found[..] {
            self.judge_details(line, meaning, only)?;
        }
        // Any list has a table of one name, so that alone is no proof.
        if meaning.element.is_some() {
            self.windows.certainty = self.windows.certainty.max(Certainty::Likely);
        }
        self.count(line, Standing::Checked);
        Ok(Some(found))
    }

    fn report_misses(
        &mut self,
        meaning: Meaning,
        misses: &[(Rc<Form>, Miss<'_>)],
    ) -> Result<Standing> {
        let Some((form, miss)) = misses.last() else {
            return Ok(Standing::Unfollowed);
        };
        if meaning.act == Act::Click && is_dialog_button([miss.lack.text].into_iter()) {
            return Ok(Standing::Unfollowed);
        }
        let mut doubt = Doubt::None;
        for (form, miss) in misses {
            doubt = doubt.max(self.doubt(form, miss.lack)?);
        }
        if doubt == Doubt::Named {
            return Ok(Standing::Checked);
        }
        let certainty = self.windows.certainty;
        if certainty < Certainty::Certain {
            self.windows.may_open(&[None]);
        }
        if doubt == Doubt::Platform || certainty == Certainty::Guess {
            return Ok(Standing::Unfollowed);
        }
        self.report_miss(form, miss, doubt);
        Ok(Standing::Checked)
    }

    fn doubt(&mut self, form: &Form, lack: Lack<'_>) -> Result<Doubt> {
        let snapshot = self.forms.snapshot;
        let doubt = doubt_about(snapshot, &form.known, self.forms.changes(form)?, lack);
        let is_own_language = snapshot.info().languages.len() < 2
            || snapshot.language() == self.language.pick("ru", "en");
        Ok(if lack.is_name || is_own_language {
            doubt
        } else {
            doubt.max(Doubt::Language)
        })
    }

    fn report_miss(&mut self, form: &Form, miss: &Miss<'_>, doubt: Doubt) {
        let Lack {
            kind,
            text,
            is_name,
        } = miss.lack;
        let elements = &form.known.elements;
        let (rule, holder, noun) = match miss.table {
            Some(table) => (
                Rule::FeatureColumn,
                format!("the table {}", elements[table].name),
                "column".to_owned(),
            ),
            None if kind.is_empty() => (
                Rule::FeatureElement,
                "the form".to_owned(),
                "element".to_owned(),
            ),
            None => (
                Rule::FeatureElement,
                "the form".to_owned(),
                kind.to_lowercase(),
            ),
        };
        let candidates = miss
            .table
            .map_or(0..elements.len(), |table| form.known.inside(table));
        let spellings = elements[candidates].iter().filter_map(|one| {
            if is_name {
                Some(&one.name)
            } else {
                one.title.as_ref()
            }
        });
        let mut suggestions = nearest(text, spellings.map(|spelling| (spelling, spelling.clone())));
        suggestions.dedup();
        let how = if is_name { "named" } else { "titled" };
        let finding = self.finding(
            rule,
            form,
            format!("{holder} has no {noun} {how} \"{text}\""),
            doubt,
        );
        self.report(
            miss.given,
            StepFinding {
                suggestions,
                ..finding
            },
        );
    }

    fn finding(&self, rule: Rule, form: &Form, mut message: String, doubt: Doubt) -> StepFinding {
        let is_certain = doubt == Doubt::None && self.windows.certainty == Certainty::Certain;
        if !is_certain {
            message += "; ";
            message += doubt
                .reason()
                .unwrap_or("the step may be in another window");
        }
        StepFinding {
            rule,
            severity: if is_certain {
                Severity::Error
            } else {
                Severity::Warning
            },
            name: form.known.view.name.clone(),
            file: 0,
            line: 0,
            column: 0,
            message,
            suggestions: Vec::new(),
        }
    }

    /// Of a step whose form is known: its table's columns, and its value.
    fn judge_details(&mut self, line: &Line, meaning: Meaning, found: &Found) -> Result<()> {
        let Found {
            form,
            element,
            table,
        } = found;
        for (given, at) in [
            meaning.table.zip(*table),
            meaning.element.zip(Some(*element)),
        ]
        .into_iter()
        .flatten()
        {
            self.note_element(&line.parameters[given], form, at);
        }
        if let Some(value) = meaning
            .value
            .filter(|_| matches!(meaning.act, Act::Pick | Act::Equals))
        {
            self.judge_value(&line.parameters[value], form, *element, meaning.act)?;
        }
        let Some(table) = *table else {
            return Ok(());
        };
        let own = &form.known.elements[table];
        if !form.known.is_list(table)
            && !own.is_set("ChoiceMode", true)
            && own.handlers.iter().all(|one| one.event != "Selection")
        {
            self.met.on_own_rows.insert((line.file, line.number));
        }
        let Some((heading, rows)) = line
            .rows
            .split_first()
            .filter(|_| meaning.element.is_none())
        else {
            return Ok(());
        };
        for (position, given) in heading.iter().enumerate() {
            if given.text.trim().is_empty() || given.is_computed {
                continue;
            }
            if let Some(column) = column_in(form, table, places(form, &given.text, false)) {
                self.note_element(given, form, column);
                for cell in rows
                    .iter()
                    .filter_map(|row| row.get(position))
                    .filter(|_| meaning.act != Act::Lacks)
                {
                    self.judge_value(cell, form, column, Act::Equals)?;
                }
                continue;
            }
            let lack = Lack {
                kind: "Field",
                text: &given.text,
                is_name: false,
            };
            let doubt = self.doubt(form, lack)?;
            if doubt < Doubt::Platform && self.windows.certainty > Certainty::Guess {
                self.report_miss(
                    form,
                    &Miss {
                        given,
                        lack,
                        table: Some(table),
                    },
                    doubt,
                );
            }
        }
        Ok(())
    }

    fn judge_value(&mut self, given: &Parameter, form: &Form, at: usize, act: Act) -> Result<()> {
        let field = &form.known.elements[at];
        let Some(options) =
            options_of(field, act).filter(|_| !given.is_computed && !is_blank(&given.text))
        else {
            return Ok(());
        };
        let wanted = squash(&given.text);
        if let Some((name, _)) = options
            .iter()
            .find(|(_, title)| fits_wildcard(&wanted, &squash(title)))
        {
            if name.contains('.') && !wanted.contains('*') {
                self.note_title(given, name);
            }
            return Ok(());
        }
        if self.windows.certainty == Certainty::Guess {
            return Ok(());
        }
        let snapshot = self.forms.snapshot;
        let changes = self.forms.changes(form)?;
        let mut doubt = Doubt::None;
        if changes.may_offer_more(field) && act == Act::Pick {
            return Ok(());
        } else if changes.is_unread || field.handlers.iter().any(|one| one.event != "OnChange") {
            doubt = Doubt::Code;
        } else if act == Act::Equals
            || snapshot.info().languages.len() > 1
                && snapshot.language() != self.language.pick("ru", "en")
        {
            doubt = Doubt::Language;
        }
        let message = format!("{} has no value \"{}\"", field.name, given.text);
        let suggestions = nearest(
            &given.text,
            options.iter().map(|(_, title)| (title, title.clone())),
        );
        let finding = self.finding(Rule::FeatureValue, form, message, doubt);
        self.report(
            given,
            StepFinding {
                suggestions,
                ..finding
            },
        );
        Ok(())
    }
}

/// Each value's name and title, if the field can take or show no other.
fn options_of(field: &KnownElement, act: Act) -> Option<Vec<(String, String)>> {
    let mut options: Vec<(String, String)> = Vec::new();
    for choice in &field.choices {
        options.push((
            choice.value.clone(),
            choice.title.clone().unwrap_or(choice.value.clone()),
        ));
    }
    match field.only_type() {
        Some(ValueType::Enum { values }) => options.extend(values.iter().cloned()),
        _ if act == Act::Pick && field.is_list_only() && !options.is_empty() => {}
        _ => return None,
    }
    Some(options)
}
