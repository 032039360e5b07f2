//! Checking a scenario against a snapshot alone, by following which form each step is in.

use std::collections::BTreeSet;
use std::sync::Arc;

use onecarta_indexer::model::name::{fold, is_identifier, nearest, same, words};
use onecarta_indexer::resolve::MetadataExt;
use onecarta_indexer::store::Snapshot;
use onecarta_query::diff::Diff;
use onecarta_query::form_code::FormCodes;
use onecarta_query::show::show;
use onecarta_query::validate::{KnownElement, KnownForm};
use onecarta_query::{Code, Failure, Result};
use serde::Serialize;

use super::Scenario;
use super::elements::{Mention, mentions};
use crate::actions::contains;
use crate::actions::list_settings::DynamicListSetSettings;
use crate::actions::windows::OpenNavigationLink;
use crate::doubts::{Doubt, Lack, doubt_about, is_dialog_button};
use crate::mention::{Spelling, of_element};
use crate::seam::ObjectType;
use crate::session::{is_bound_to, is_titled};
use crate::step::{Place, SKIP_UNLESS, Step, variable_in};
use crate::step_actions::parse;

/// Standard commands after which the same form is active.
const STAYING: &[&str] = &[
    "Write",
    "Post",
    "UndoPosting",
    "Refresh",
    "Generate",
    "Add",
    "MoveUp",
    "MoveDown",
    "CancelSearch",
];

/// Of a field that takes any reference, only so many objects count as touched.
const TYPES_FOLLOWED: usize = 20;

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// From 1.
    pub step: usize,
    #[serde(flatten)]
    pub place: Place,
    pub tool: String,
    pub message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suggestions: Vec<String>,
}

#[derive(Default)]
pub struct Checked {
    pub findings: Vec<Finding>,
    /// What the snapshot lacks, and code or the platform may give.
    pub warnings: Vec<Finding>,
    /// The steps, from 1, that name an element of a form that is not known.
    pub unchecked: Vec<usize>,
    /// Its forms, what its links lead to, and the objects whose items it enters; folded.
    touched: BTreeSet<String>,
    pub(super) named: Vec<Named>,
}

/// A text of a step that stands for something of the sources.
pub(super) struct Named {
    /// From 0.
    pub step: usize,
    pub text: String,
    pub name: String,
    pub element: Option<String>,
    pub spelling: Spelling,
}

fn bare(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

fn object_of(name: &str) -> &str {
    name.match_indices('.')
        .nth(1)
        .map_or(name, |(end, _)| &name[..end])
}

impl Checked {
    /// Whether a change is in an object that it opens, or shows on one of its forms.
    pub fn is_touched_by(&self, diff: &Diff) -> bool {
        diff.changes.iter().any(|change| {
            let is_its_object = |name: &String| {
                self.touched
                    .iter()
                    .any(|own| same(object_of(own), object_of(name)))
            };
            [&change.name]
                .into_iter()
                .chain(&change.old_name)
                .any(is_its_object)
                || change
                    .forms
                    .iter()
                    .any(|form| self.touched.contains(&fold(form)))
        })
    }
}

struct Checker<'a> {
    snapshot: &'a Snapshot,
    scenario: &'a Scenario,
    /// `None` while the active one is not known.
    form: Option<Arc<KnownForm>>,
    codes: FormCodes,
    /// Of the step that is being checked, from 0.
    position: usize,
    checked: Checked,
}

impl Checker<'_> {
    fn enter(&mut self, name: &str) -> Result<()> {
        self.form = None;
        // The platform's own forms have no dot in their names.
        if name.contains('.') {
            self.form = KnownForm::of(self.snapshot, name)?.map(Arc::new);
            self.checked.touched.insert(fold(
                self.form.as_ref().map_or(name, |form| &form.view.name),
            ));
        }
        Ok(())
    }

    fn note(&mut self, text: &str, name: &str, element: Option<&str>, spelling: Spelling) {
        self.checked.named.push(Named {
            step: self.position,
            text: text.to_owned(),
            name: name.to_owned(),
            element: element.map(str::to_owned),
            spelling,
        });
    }

    fn note_element(&mut self, form: &KnownForm, element: &KnownElement, mention: &Mention) {
        let is_named = same(&element.name, &mention.name);
        for (name, own, spelling) in of_element(form, element, is_named) {
            let is_path = own.is_none() && !is_named && is_bound_to(element, &mention.name);
            self.note(
                &mention.name,
                name,
                own,
                if is_path { Spelling::Dotted } else { spelling },
            );
        }
        let Some(value) = &mention.value else {
            return;
        };
        for choice in element
            .choices
            .iter()
            .filter(|choice| choice.value.contains('.'))
        {
            if choice
                .title
                .as_ref()
                .is_some_and(|title| is_titled(title, value))
            {
                self.note(value, &choice.value, None, Spelling::Title);
            } else if same(bare(&choice.value), bare(value)) {
                self.note(value, &choice.value, None, Spelling::Dotted);
            }
        }
    }

    fn is_condition(&self) -> bool {
        self.scenario.steps[..self.position]
            .last()
            .is_some_and(|before| before.tool == SKIP_UNLESS)
    }

    fn warn(&mut self, step: &Step, failure: Failure) {
        self.checked
            .warnings
            .push(step.finding(self.position + 1, failure));
    }

    /// Fails with `miss` unless code or the platform may give the form what it lacks.
    fn forgive(
        &mut self,
        step: &Step,
        form: &KnownForm,
        mention: &Mention,
        mut miss: Failure,
    ) -> Result<()> {
        let is_renamed = self
            .scenario
            .fields
            .keys()
            .any(|old| contains(&mention.name, bare(old)))
            && !self.renamed(form, &mention.name).is_empty();
        if is_renamed {
            return Err(miss);
        }
        let kind = match mention.of {
            ObjectType::Field => "Field",
            ObjectType::Button => "Button",
            ObjectType::Table => "Table",
            ObjectType::Group => "Group",
            _ => "",
        };
        let changes = self.codes.changes(self.snapshot, form)?;
        let doubt = |is_name| {
            doubt_about(
                self.snapshot,
                form,
                &changes,
                Lack {
                    kind,
                    text: &mention.name,
                    is_name,
                },
            )
        };
        // Words run together are a name, as a rule; a single word may be either.
        let is_name = is_identifier(&mention.name) && words(&mention.name).count() > 1;
        let mut doubt = if is_name {
            doubt(true)
        } else {
            doubt(true).max(doubt(false))
        };
        // Entering a value may have brought up a question.
        if mention.of == ObjectType::Button && is_dialog_button([mention.name.as_str()].into_iter())
        {
            doubt = doubt.max(Doubt::Platform);
        }
        match doubt.reason() {
            None => return Err(miss),
            Some(_) if doubt == Doubt::Named => {}
            Some(reason) => {
                miss.message = format!(
                    "{} has no {} {}; {reason}",
                    form.view.name,
                    mention.of.noun(),
                    mention.name
                );
                self.warn(step, miss);
            }
        }
        Ok(())
    }

    fn check_value(
        &mut self,
        step: &Step,
        form: &KnownForm,
        element: &KnownElement,
        value: &str,
    ) -> Result<()> {
        let Err(mut misfit) = element.fit(value) else {
            return Ok(());
        };
        if !self
            .codes
            .changes(self.snapshot, form)?
            .may_offer_more(element)
        {
            return Err(misfit);
        }
        misfit.message += "; the form's code may add it to the field's list";
        self.warn(step, misfit);
        Ok(())
    }

    /// Only a run tells an element's state, since users and code both change it.
    fn check_state(
        &mut self,
        step: &Step,
        form: &KnownForm,
        element: &KnownElement,
        mention: &Mention,
    ) {
        let state = match element {
            _ if mention.value.is_none() && step.tool != "click_button" || step.fails => return,
            _ if element.hidden => "hidden",
            _ if element.disabled => "disabled",
            _ if element.read_only => "read-only",
            _ => return,
        };
        let message = format!(
            "{} is {state} when {} opens; the step works only if code changes that",
            element.name, form.view.name
        );
        self.warn(step, Failure::new(Code::InvalidArgument, message));
    }

    /// The present names of recorded fields that have been renamed: their elements', or else their
    /// own.
    fn renamed(&self, form: &KnownForm, wanted: &str) -> Vec<String> {
        let is_likely = |old: &&String| {
            old.rsplit('.')
                .next()
                .is_some_and(|last| contains(wanted, last))
        };
        let has_likely = self.scenario.fields.keys().any(|old| is_likely(&old));
        let now = self
            .scenario
            .fields
            .iter()
            .filter(|(old, _)| !has_likely || is_likely(old))
            .filter_map(|(old, &id)| {
                self.snapshot
                    .node(object_of(old))?
                    .descendants()
                    .find(|node| node.has_uuid(id))
                    .filter(|node| has_likely || !same(&node.full_name, old))
            });
        let name = |field: &onecarta_indexer::model::Node| {
            form.elements
                .iter()
                .find(|element| element.binding.as_ref() == Some(&field.full_name))
                .map_or(field.name.clone(), |element| element.name.clone())
        };
        now.map(name).filter(|name| !same(name, wanted)).collect()
    }

    fn find(
        &self,
        form: &KnownForm,
        table: Option<usize>,
        Mention { of, name, .. }: &Mention,
    ) -> Result<usize> {
        let table = if *of == ObjectType::Field {
            table
        } else {
            None
        };
        let places = || {
            table
                .map_or(0..form.elements.len(), |table| form.inside(table))
                .filter(|&at| {
                    [
                        ObjectType::Other,
                        ObjectType::of_kind(&form.elements[at].kind),
                    ]
                    .contains(of)
                })
        };
        let title = |element: &KnownElement| element.title.clone().unwrap_or_default();
        let tiers: [&dyn Fn(&KnownElement) -> bool; 4] = [
            &|element| {
                same(&element.name, name)
                    || table.is_some_and(|table| {
                        same(
                            &element.name,
                            &format!("{}{name}", form.elements[table].name),
                        )
                    })
            },
            &|element| is_bound_to(element, name),
            &|element| {
                is_titled(&title(element), name)
                    || element.titles.values().any(|title| is_titled(title, name))
            },
            &|element| *of == ObjectType::Button && contains(&title(element), name),
        ];
        let found = tiers
            .iter()
            .find_map(|fits| places().find(|&at| fits(&form.elements[at])));
        let message = match found.map(|at| (at, &form.elements[at].unresolved)) {
            Some((at, None)) => return Ok(at),
            Some((_, Some(reason))) => {
                format!("{name} in {} is bound to nothing: {reason}", form.view.name)
            }
            None => format!(
                "{} has no {} {name}; if code adds it, give the step `unchecked: true`",
                form.view.name,
                of.noun()
            ),
        };
        let spellings = places()
            .filter(|&at| Some(at) != found)
            .map(|at| &form.elements[at])
            .flat_map(|element| {
                [
                    (element.name.clone(), &element.name),
                    (title(element), &element.name),
                ]
            });
        let mut suggestions = self.renamed(form, name);
        for near in nearest(name, spellings) {
            if !suggestions.contains(near) {
                suggestions.push(near.clone());
            }
        }
        Err(Failure::new(Code::InvalidArgument, message).suggesting(suggestions))
    }

    /// Gives whether it could be checked.
    fn step(&mut self, step: &Step) -> Result<bool> {
        let arguments = step.arguments.clone().into();
        let mentions = mentions(step);
        let is_waived = step.unchecked
            || step
                .arguments
                .get("validate")
                .is_some_and(|flag| flag == false);
        let form = if is_waived { None } else { self.form.clone() };
        if step.may_change_window() {
            self.form = None;
        }
        match (step.tool.as_str(), &form) {
            ("open_navigation_link", _) => {
                self.form = None;
                let destination =
                    match parse::<OpenNavigationLink>(&arguments)?.destination(self.snapshot) {
                        Err(_) if is_waived => return Ok(false),
                        destination => destination?,
                    };
                self.checked
                    .touched
                    .extend(destination.target.as_deref().map(fold));
                let link = step.text("navigation_link").unwrap_or_default();
                for name in destination.target.iter().chain(&destination.form) {
                    self.note(&link, name, None, Spelling::Dotted);
                }
                self.enter(&destination.form.unwrap_or_default())?;
            }
            ("expect_window", _) if step.text("form").or(step.text("title")).is_none() => {
                return Err(Failure::new(
                    Code::InvalidArgument,
                    "give the window's `form` or `title`",
                ));
            }
            ("expect_window", _) => {
                if let Some(name) = step.text("form").filter(|_| !self.is_condition()) {
                    self.enter(&name)?;
                    if let Some(form) = self.form.clone() {
                        self.note(&name, &form.view.name, None, Spelling::Dotted);
                    }
                }
            }
            ("dynamic_list_set_settings", Some(form)) => {
                drop(
                    parse::<DynamicListSetSettings>(&arguments)?
                        .plan(Some((self.snapshot, form)))?,
                );
            }
            ("dynamic_list_set_settings", None) => return Ok(false),
            (_, None) => return Ok(mentions.is_empty()),
            (_, Some(form)) => {
                let mut table = None;
                for mention in &mentions {
                    let at = match self.find(form, table, mention) {
                        Ok(at) => at,
                        Err(miss) => {
                            self.forgive(step, form, mention, miss)?;
                            // The columns of a table that is not known cannot be judged.
                            if mention.of == ObjectType::Table {
                                break;
                            }
                            continue;
                        }
                    };
                    let element = &form.elements[at];
                    self.note_element(form, element, mention);
                    self.check_state(step, form, element, mention);
                    table = table.or((element.kind == "Table").then_some(at));
                    for value in mention
                        .value
                        .iter()
                        .filter(|value| variable_in(value).is_none())
                    {
                        self.check_value(step, form, element, value)?;
                    }
                    let given = element
                        .typing
                        .types
                        .iter()
                        .take(TYPES_FOLLOWED)
                        .filter(|name| mention.value.is_some() && name.contains('.'));
                    self.checked.touched.extend(given.filter_map(|name| {
                        Some(fold(&show(self.snapshot, name).ok()?.result.member.name))
                    }));
                    if element
                        .standard_command()
                        .is_some_and(|command| STAYING.contains(&command))
                    {
                        self.form = Some(form.clone());
                    }
                    // On a list these open a form, or ask.
                    self.form.take_if(|_| {
                        table.is_some_and(|table| form.is_list(table))
                            && [
                                "table_add_row",
                                "table_copy_row",
                                "table_delete_row",
                                "table_toggle_delete_mark",
                            ]
                            .contains(&&*step.tool)
                    });
                }
            }
        }
        Ok(true)
    }
}

impl Step {
    pub(super) fn finding(&self, step: usize, failure: Failure) -> Finding {
        Finding {
            step,
            place: self.place,
            tool: self.tool.clone(),
            message: failure.message,
            suggestions: failure.suggestions,
        }
    }
}

impl Scenario {
    pub fn check(&self, snapshot: &Snapshot) -> Checked {
        let mut checker = Checker {
            snapshot,
            scenario: self,
            form: None,
            codes: FormCodes::default(),
            position: 0,
            checked: Checked::default(),
        };
        for (number, step) in (1..).zip(&self.steps) {
            checker.position = number - 1;
            match checker.step(step) {
                Ok(is_checked) => {
                    if !is_checked {
                        checker.checked.unchecked.push(number);
                    }
                }
                Err(failure) => checker.checked.findings.push(step.finding(number, failure)),
            }
        }
        checker.checked
    }
}
