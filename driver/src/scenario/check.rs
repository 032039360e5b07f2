//! Checking a scenario against a snapshot alone, by following which form each step is in.

use std::collections::BTreeSet;
use std::sync::Arc;

use onecarta_indexer::model::name::{fold, nearest, same};
use onecarta_indexer::resolve::MetadataExt;
use onecarta_indexer::store::Snapshot;
use onecarta_query::diff::Diff;
use onecarta_query::show::show;
use onecarta_query::validate::{KnownElement, KnownForm};
use onecarta_query::{Code, Failure, Result};
use serde::Serialize;

use super::Scenario;
use crate::actions::contains;
use crate::actions::list_settings::DynamicListSetSettings;
use crate::actions::windows::OpenNavigationLink;
use crate::seam::ObjectType;
use crate::session::{is_bound_to, is_titled};
use crate::step::{Place, Step, text_of, variable_in};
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
    /// The steps, from 1, that name an element of a form that is not known.
    pub unchecked: Vec<usize>,
    /// Its forms, what its links lead to, and the objects whose items it enters; folded.
    touched: BTreeSet<String>,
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
    checked: Checked,
}

/// An element that a step names, and the value that it gives it.
struct Mention {
    of: ObjectType,
    name: String,
    value: Option<String>,
}

/// Its table or its own element, and then its columns or fields.
fn mentions(step: &Step) -> Vec<Mention> {
    let tool = step.tool.as_str();
    let of_name = match tool {
        "click_button" => Some(ObjectType::Button),
        _ if tool.starts_with("table_")
            || tool.starts_with("dynamic_list_")
            || tool == "choose_current_row" =>
        {
            Some(ObjectType::Table)
        }
        _ => ["group_", "decoration_", "tabular_", "focus_"]
            .iter()
            .any(|start| tool.starts_with(start))
            .then_some(ObjectType::Other),
    };
    let keys = [
        ("table", Some(ObjectType::Table)),
        ("name", of_name),
        ("button", Some(ObjectType::Button)),
        ("page_name", Some(ObjectType::Group)),
        ("field_name", Some(ObjectType::Field)),
        ("field", Some(ObjectType::Field)),
        ("column_title", Some(ObjectType::Field)),
    ];
    let value = |of| {
        let is_entered = of == ObjectType::Field && !tool.starts_with("expect_");
        if is_entered { step.text("value") } else { None }
    };
    let named = keys.into_iter().filter_map(|(key, of)| {
        Some(Mention {
            of: of?,
            name: step.text(key)?,
            value: value(of?),
        })
    });
    let values = step
        .arguments
        .get("values")
        .and_then(|values| values.as_object())
        .into_iter()
        .flatten();
    named
        .chain(values.map(|(name, value)| Mention {
            of: ObjectType::Field,
            name: name.clone(),
            value: if !tool.starts_with("expect_") {
                text_of(value)
            } else {
                None
            },
        }))
        .collect()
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
            &|element| is_titled(&title(element), name),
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
                self.enter(&destination.form.unwrap_or_default())?;
            }
            ("expect_window", _) if step.text("form").or(step.text("title")).is_none() => {
                return Err(Failure::new(
                    Code::InvalidArgument,
                    "give the window's `form` or `title`",
                ));
            }
            ("expect_window", _) => step.text("form").map_or(Ok(()), |name| self.enter(&name))?,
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
                    let at = self.find(form, table, mention)?;
                    let element = &form.elements[at];
                    table = table.or((element.kind == "Table").then_some(at));
                    for value in mention
                        .value
                        .iter()
                        .filter(|value| variable_in(value).is_none())
                    {
                        element.fit(value).map(drop)?;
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
            checked: Checked::default(),
        };
        for (number, step) in (1..).zip(&self.steps) {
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
