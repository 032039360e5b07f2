//! A feature file's scenarios as our own, for `run`.

use std::ops::Range;

use onecarta_indexer::store::Snapshot;
use onecarta_indexer::{Silent, display_path};
use onecarta_query::{Code, Failure, Result};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::file::{Line, Parameter, Role, nested_in};
use super::follow::follow;
use super::judge::Met;
use super::library::Library;
use super::shapes::{Act, Meaning, meaning_of};
use super::titles::Titles;
use crate::scenario::Scenario;
use crate::step::{CLOSE_ALL, Place, RAISE, SKIP_UNLESS, Step, variable_in};

const DEEPEST: usize = 64;
const MOST_STEPS: usize = 100_000;

struct Player<'a> {
    snapshot: &'a Snapshot,
    library: &'a Library,
    met: Met,
    /// The element that a parameter names, by its file and its span; `None` if it may be several.
    names: FxHashMap<(usize, Range<usize>), Option<String>>,
    titles: Titles,
}

/// Each with its file's position. A file that exports its scenarios runs none by itself. Fails on
/// the first step that cannot be played.
pub fn scenarios(snapshot: &Snapshot, library: &Library) -> Result<Vec<(usize, Scenario)>> {
    let met = follow(snapshot, library, &Silent)?;
    let mut names = FxHashMap::default();
    for mention in met
        .mentions
        .iter()
        .filter(|one| one.element.is_some() && !one.span.is_empty())
    {
        let known = names
            .entry((mention.file, mention.span.clone()))
            .or_insert(mention.element.clone());
        known.take_if(|known| Some(&*known) != mention.element.as_ref());
    }
    let player = Player {
        snapshot,
        library,
        met,
        names,
        titles: Titles::default(),
    };
    let mut all = Vec::new();
    for (position, file) in library.files.iter().enumerate() {
        let wrong = |cause: &str| {
            Failure::new(
                Code::InvalidArgument,
                format!("cannot read {}: {cause}", display_path(&file.path)),
            )
        };
        if let Some(problem) = &file.problem {
            return Err(wrong(problem));
        }
        if file.feature.scenarios.is_empty() {
            return Err(wrong("it has no `Сценарий:` or `Scenario:`"));
        }
        for block in file
            .feature
            .scenarios
            .iter()
            .filter(|_| !file.feature.is_exported)
        {
            let runs = block.runs();
            for (number, lines) in (1..).zip(&runs) {
                let mut scenario = Scenario {
                    title: block.name.text.clone(),
                    ..Scenario::default()
                };
                if runs.len() > 1 {
                    scenario.title += &format!(" ({number})");
                }
                player.add(&file.feature.background, 0, &mut scenario.steps)?;
                player.add(lines, 0, &mut scenario.steps)?;
                if scenario.steps.is_empty() {
                    return Err(player.refusal(
                        &block.name,
                        "the scenario has no steps, and so could never fail",
                    ));
                }
                all.push((position, scenario));
            }
        }
    }
    Ok(all)
}

impl Player<'_> {
    fn refusal(&self, line: &Line, why: &str) -> Failure {
        let file = display_path(&self.library.files[line.file].path);
        let message = format!(
            "{file}:{}:{}: {why}: {}",
            line.number, line.column, line.text
        );
        Failure::new(Code::InvalidArgument, message)
    }

    fn add(&self, mut lines: &[Line], depth: usize, steps: &mut Vec<Step>) -> Result<()> {
        while let Some(line) = lines.first() {
            if depth > DEEPEST || steps.len() > MOST_STEPS {
                return Err(self.refusal(line, "scenarios call each other without end here"));
            }
            let first = steps.len();
            let mut taken = 1;
            if line.role == Role::Guard {
                taken += nested_in(lines);
                self.add_guarded(line, &lines[1..taken], depth, steps)?;
            } else if line.role == Role::Step {
                match self
                    .library
                    .called_by(line)
                    .filter(|_| meaning_of(&line.shape).is_none())
                {
                    Some(called) => self.add(&called, depth + 1, steps)?,
                    None => steps.extend(self.steps_of(line)?),
                }
            }
            // The steps of another file are reported at the line that calls them.
            for step in steps[first..]
                .iter_mut()
                .filter(|step| step.place.line == 0 || line.role == Role::Step)
            {
                step.place = Place {
                    line: line.number as usize,
                    column: line.column as usize,
                };
            }
            lines = &lines[taken..];
        }
        Ok(())
    }

    fn add_guarded(
        &self,
        guard: &Line,
        body: &[Line],
        depth: usize,
        steps: &mut Vec<Step>,
    ) -> Result<()> {
        let mut guarded = self.steps_of(guard)?;
        if guarded.len() != 1 {
            return Err(self.refusal(guard, "`run` does not know this condition"));
        }
        self.add(body, depth + 1, &mut guarded)?;
        steps.push(Step::new(SKIP_UNLESS, json!({"steps": guarded.len() - 1})));
        steps.extend(guarded.into_iter().map(|step| Step {
            unchecked: true,
            ..step
        }));
        Ok(())
    }

    fn steps_of(&self, line: &Line) -> Result<Vec<Step>> {
        let unknown = || {
            self.refusal(
                line,
                "`run` does not know this step; docs/features.md lists those that it does",
            )
        };
        let meaning = meaning_of(&line.shape).ok_or_else(unknown)?;
        let is_computed = |one: &Parameter| one.is_computed && variable_in(&one.text).is_none();
        if meaning.act != Act::Idle
            && line
                .parameters
                .iter()
                .chain(line.rows.iter().flatten())
                .any(is_computed)
        {
            return Err(self.refusal(line, "`run` has no variables or expressions"));
        }
        let calls = self.calls(line, meaning)?.ok_or_else(unknown)?;
        let step = |(tool, arguments)| Step {
            note: line.text.clone(),
            ..Step::new(tool, arguments)
        };
        Ok(calls.into_iter().map(step).collect())
    }

    /// The element's name if following has found it, since a title may fit several.
    fn name(&self, given: &Parameter) -> String {
        let known = self
            .names
            .get(&(given.file, given.span.clone()))
            .cloned()
            .flatten();
        known.unwrap_or_else(|| given.text.clone())
    }

    /// Each tool with its arguments. `None` for a step that has no counterpart.
    fn calls(&self, line: &Line, meaning: Meaning) -> Result<Option<Vec<(&'static str, Value)>>> {
        let table = meaning.table.map(|at| self.name(&line.parameters[at]));
        let element = meaning.element.map(|at| self.name(&line.parameters[at]));
        let value = meaning.value.map_or("", |at| &line.parameters[at].text);
        let set = |value: &str| match &table {
            Some(table) => (
                "table_set_field",
                json!({"table": table, "field": element, "value": value}),
            ),
            None => (
                "set_field_value",
                json!({"field_name": element, "value": value}),
            ),
        };
        let open = |url: &str| ("open_navigation_link", json!({"navigation_link": url}));
        let window = || {
            let parts = value
                .split('*')
                .map(str::trim)
                .filter(|part| !part.is_empty());
            parts
                .map(|part| ("expect_window", json!({"title": part})))
                .collect::<Vec<_>>()
        };
        let call = match meaning.act {
            Act::Link => open(value),
            Act::Open => open(&format!("{}.{value}", meaning.argument)),
            Act::Section => match self
                .titles
                .links_of(self.snapshot, &line.parameters[0].text, value)?
                .first()
            {
                Some(url) => open(url),
                None => {
                    return Err(
                        self.refusal(line, "the sources have no such command in that section")
                    );
                }
            },
            Act::CloseAll => (CLOSE_ALL, json!({})),
            Act::Close => return Ok(Some([window(), vec![("close_form", json!({}))]].concat())),
            Act::Window => return Ok(Some(window())),
            Act::Form => ("expect_window", json!({"form": value})),
            Act::Warning => (
                "expect_window",
                json!({"form": crate::platform::MESSAGE_FORM}),
            ),
            Act::NoWarning => ("expect_no_dialog", json!({})),
            Act::Message => ("expect_message", json!({"text": value})),
            Act::Raise => (RAISE, json!({"text": value})),
            Act::Click => ("click_button", json!({"name": element})),
            Act::Hyperlink if line.parameters.len() == 1 => {
                ("decoration_click", json!({"name": element}))
            }
            Act::Page if meaning.is_by_name => {
                ("group_activate_page", json!({"page_name": element}))
            }
            Act::Page => (
                "group_activate_page",
                json!({"page_title": line.parameters[0].text}),
            ),
            Act::Expand => (
                "group_set_expanded",
                json!({"name": element, "expanded": true}),
            ),
            Act::Activate => ("activate_field", json!({"field_name": element})),
            Act::Next => ("form_next_element", json!({})),
            Act::Input | Act::Pick | Act::Search | Act::Clear => set(value),
            Act::Mark => set(meaning.argument),
            Act::Choose if table.is_some() => (
                "table_choose_field_from_list",
                json!({"table": table, "field": element}),
            ),
            Act::Choose => ("choose_field_from_list", json!({"field_name": element})),
            Act::Equals => (
                "expect_value",
                json!({"field_name": element, "value": value}),
            ),
            // Our own steps start the editing of a cell, and wait for a window to close.
            Act::SelectRow if self.met.on_own_rows.contains(&(line.file, line.number)) => {
                return Ok(Some(Vec::new()));
            }
            Act::Idle | Act::Closed => return Ok(Some(Vec::new())),
            Act::SelectRow => ("choose_current_row", json!({"name": table})),
            Act::Move => (
                "table_move_row",
                json!({"name": table, "direction": meaning.argument}),
            ),
            Act::EndRow => ("table_edit", json!({"name": table, "action": "end"})),
            Act::AddRow => ("table_add_row", json!({"name": table})),
            Act::DeleteRow => ("table_delete_row", json!({"name": table})),
            Act::GoToRow | Act::Contains | Act::Lacks | Act::TableEquals => {
                return Ok(self.on_rows(line, meaning.act, table));
            }
            _ => return Ok(None),
        };
        Ok(Some(vec![call]))
    }

    fn on_rows(
        &self,
        line: &Line,
        act: Act,
        table: Option<String>,
    ) -> Option<Vec<(&'static str, Value)>> {
        let (heading, rows) = line.rows.split_first()?;
        let mut all = Vec::new();
        for row in rows {
            let cells = heading
                .iter()
                .zip(row)
                .map(|(column, cell)| (self.name(column), cell.text.as_str().into()));
            all.push(Value::Object(cells.collect()));
        }
        let call = match act {
            Act::GoToRow => (
                "table_goto_row",
                json!({"name": table, "text": "", "values": all.first()?}),
            ),
            Act::Contains => ("expect_rows", json!({"table": table, "rows": all})),
            Act::Lacks => (
                "expect_rows",
                json!({"table": table, "rows": all, "how": "absent"}),
            ),
            _ => (
                "expect_rows",
                json!({"table": table, "rows": all, "how": "exactly"}),
            ),
        };
        Some(vec![call])
    }
}
