//! Looking at stopped code: its frames, its variables, and expressions.

use std::time::Duration;

use onecarta_indexer::model::name::same;
use onecarta_query::{Code, Failure, Result};
use onecarta_syntax::tree::Statement;
use onecarta_syntax::{Lines, parse, parse_headings};
use uuid::Uuid;

use super::life::Debugger;
use super::state::{Inside, Reference, Shared};
use crate::breakpoints::method_at;
use crate::sources::ModuleFile;
use crate::stop::{Frame, Scope, SourceLine, Stop, Variable, Variables};
use crate::wire::{Calculation, Evaluated, Member, PathItem, RawFrame, RawValue, Request, View};

/// An expression may run a query.
const LONGEST_EVALUATION: Duration = Duration::from_secs(60);
const LONGEST_READING: Duration = Duration::from_secs(5);
const MOST_EXPRESSION_BYTES: usize = 100_000;
const LETTERS_IN_LIST: usize = 200;
const LETTERS_OF_RESULT: usize = 10_240;
const LOCALS_OF_STOP: usize = 30;
const LINES_AROUND: u32 = 4;
const FROM_SOURCE: &str =
    "the server gave no local variables, so these are the names that the method's text has";

fn invalid(message: impl Into<String>) -> Failure {
    Failure::new(Code::InvalidArgument, message)
}

fn of_expression(level: usize, text: &str, most_letters: usize) -> Result<Calculation> {
    if text.trim().is_empty()
        || text.len() > MOST_EXPRESSION_BYTES
        || text.contains(|letter: char| letter.is_control() && !"\t\r\n".contains(letter))
    {
        return Err(invalid(
            "give an expression of up to 100,000 bytes, with no control characters",
        ));
    }
    Ok(Calculation {
        level,
        path: vec![PathItem::Expression(text.to_owned())],
        most_letters: Some(most_letters),
        ..Calculation::default()
    })
}

impl Shared {
    /// The result comes in the answer, or as an event before or after it.
    fn calculate(
        &self,
        target: Uuid,
        calculation: &Calculation,
        longest: Duration,
    ) -> Result<Evaluated> {
        let result = Uuid::new_v4();
        self.state().results.insert(result, None);
        let answered = self.link.ask(Request::Calculate {
            target,
            result,
            calculation,
        });
        let in_answer = answered.map(|answer| {
            answer
                .evaluated
                .into_iter()
                .find(|one| one.result == result || one.result.is_nil())
        });
        let is_present =
            |state: &super::state::State| state.debuggees.iter().any(|one| one.target.id == target);
        let must_wait = matches!(in_answer, Ok(None));
        let mut state = self.wait(longest, |state| {
            !must_wait
                || !is_present(state)
                || state.results.get(&result).is_some_and(Option::is_some)
        });
        let in_event = state.results.remove(&result).flatten();
        if let Some(evaluated) = in_answer?.or(in_event) {
            return Ok(evaluated);
        }
        state.ensure_alive()?;
        Err(match is_present(&state) {
            true => Failure::new(
                Code::Timeout,
                format!(
                    "no value came in {} s; the expression may still be running",
                    longest.as_secs()
                ),
            ),
            false => Failure::new(Code::Unavailable, "that session has ended"),
        })
    }

    fn checked(&self, target: Uuid, calculation: &Calculation) -> Result<Evaluated> {
        let evaluated = self.calculate(target, calculation, LONGEST_EVALUATION)?;
        match &evaluated.error {
            Some(error) => Err(Failure::new(
                Code::Client,
                format!("1C could not evaluate it: {error}"),
            )),
            None => Ok(evaluated),
        }
    }

    pub(super) fn value_of(&self, target: Uuid, expression: &str) -> Result<RawValue> {
        Ok(self
            .checked(target, &of_expression(0, expression, LETTERS_OF_RESULT)?)?
            .value)
    }

    fn module_of(&self, frame: &RawFrame) -> Option<ModuleFile> {
        if let Some(known) = self.state().modules.get(&frame.module) {
            return known.clone();
        }
        let found = self
            .sources
            .open()
            .and_then(|sources| sources.module_of(frame))
            .ok()?;
        self.state()
            .modules
            .insert(frame.module.clone(), found.clone());
        found
    }

    pub(super) fn frames(&self, stack: &[RawFrame]) -> Vec<Frame> {
        let mut frames = Vec::new();
        for raw in stack {
            let module = self.module_of(raw);
            let named = raw.presentation.split('(').next().unwrap_or_default();
            let method = match &module {
                Some(module) => {
                    let text = module.text().unwrap_or_default();
                    let own = method_at(&parse_headings(&text), &Lines::of(&text), raw.line)
                        .map(|method| method.name.text);
                    own.map_or(module.name.clone(), |name| {
                        format!("{}.{name}", module.name)
                    })
                }
                None if named.is_empty() => "a module that the sources lack".to_owned(),
                None => named.to_owned(),
            };
            frames.push(Frame {
                method,
                origin: module.as_ref().map(|module| module.origin.clone()),
                file: module.as_ref().map(|module| module.file.clone()),
                line: raw.line,
                path: module.map(|module| module.path),
            });
        }
        frames
    }

    /// `path` leads to the value.
    fn variable(
        &self,
        within: &Reference,
        name: String,
        value: RawValue,
        path: Vec<PathItem>,
    ) -> Variable {
        let is_map = ["Соответствие", "Map"]
            .iter()
            .any(|word| value.type_name.ends_with(word));
        let view = match value {
            RawValue {
                is_indexed: true, ..
            } if !is_map => Some(View::Collection),
            RawValue {
                is_enumerable: true,
                is_expandable,
                ..
            } if is_map || !is_expandable => Some(View::Enumeration),
            RawValue { is_expandable, .. } => is_expandable.then_some(View::Properties),
        };
        let size = value.size.filter(|_| view != Some(View::Properties));
        let reference = view.map(|view| {
            let calculation = Calculation {
                level: within.level,
                path,
                view: Some(view),
                page: None,
                most_letters: Some(LETTERS_IN_LIST),
            };
            self.refer(Reference {
                inside: Inside::Value(calculation, size),
                ..within.clone()
            })
        });
        Variable {
            name,
            type_name: value.type_name,
            value: value.text,
            reference,
            size,
            error: None,
        }
    }

    fn refer(&self, reference: Reference) -> u32 {
        self.change(|state| {
            let id = state.new_id();
            state.references.insert(id, reference);
            id
        })
    }

    /// `first` is the index of the first of them.
    fn variables_of(
        &self,
        within: &Reference,
        path: &[PathItem],
        members: Vec<Member>,
        first: usize,
    ) -> Vec<Variable> {
        let mut all = Vec::new();
        for (index, mut member) in (first..).zip(members) {
            let item = match &member.name {
                Some(name) if path.is_empty() => PathItem::Expression(name.clone()),
                Some(name) => PathItem::Property(name.clone()),
                None => PathItem::Index(index as u64),
            };
            // A row or a pair says more by its fields than by its type.
            if !member.members.is_empty() {
                let fields = member.members.iter().map(|field| {
                    format!(
                        "{}: {}",
                        field.name.as_deref().unwrap_or_default(),
                        field.value.text
                    )
                });
                member.value.text = Vec::from_iter(fields)
                    .join(", ")
                    .chars()
                    .take(LETTERS_IN_LIST)
                    .collect();
            }
            let variable = self.variable(
                within,
                member.name.unwrap_or(format!("[{index}]")),
                member.value,
                [path, &[item]].concat(),
            );
            all.push(Variable {
                error: member.error,
                ..variable
            });
        }
        all
    }

    fn by_names(&self, within: &Reference, names: &[String]) -> Result<Vec<Variable>> {
        let mut members = Vec::new();
        for name in names {
            let Evaluated { value, error, .. } = self.calculate(
                within.target,
                &of_expression(within.level, name, LETTERS_IN_LIST)?,
                LONGEST_READING,
            )?;
            members.push(Member {
                name: Some(name.clone()),
                value,
                error,
                members: Vec::new(),
            });
        }
        Ok(self.variables_of(within, &[], members, 0))
    }

    /// Those of a frame's method, or of its module.
    fn names_in_source(&self, within: &Reference) -> Vec<String> {
        let frame = self
            .state()
            .debuggee(within.target)
            .and_then(|one| one.halted.as_ref()?.stack.get(within.level).cloned());
        let Some((module, frame)) = frame.and_then(|frame| Some((self.module_of(&frame)?, frame)))
        else {
            return Vec::new();
        };
        let text = module.text().unwrap_or_default();
        let parsed = parse(&text);
        let mut names: Vec<&str> = Vec::new();
        match (
            &within.inside,
            method_at(&parsed, &Lines::of(&text), frame.line),
        ) {
            (Inside::ModuleVariables, _) => {
                names.extend(module.has_object.then_some("ЭтотОбъект"));
                names.extend(parsed.variables.iter().map(|variable| variable.name.text));
            }
            (_, Some(method)) => {
                names.extend(
                    method
                        .parameters
                        .iter()
                        .map(|parameter| parameter.name.text),
                );
                add_assigned(&method.body, &mut names);
            }
            (_, None) => add_assigned(&parsed.body, &mut names),
        }
        names.into_iter().map(str::to_owned).collect()
    }

    fn page(&self, within: &Reference, first: usize, count: usize) -> Result<Variables> {
        let cut = |path: &[PathItem], all: Vec<Member>| {
            let total = all.len();
            let variables = self.variables_of(
                within,
                path,
                all.into_iter().skip(first).take(count).collect(),
                first,
            );
            Variables {
                variables,
                total,
                note: None,
            }
        };
        let mut note = None;
        match &within.inside {
            Inside::Value(calculation, _) if calculation.view == Some(View::Properties) => {
                return Ok(cut(
                    &calculation.path,
                    self.checked(within.target, calculation)?.members,
                ));
            }
            Inside::Value(calculation, size) => {
                let members = self
                    .checked(
                        within.target,
                        &Calculation {
                            page: Some((first, count)),
                            ..calculation.clone()
                        },
                    )?
                    .members;
                let total = size.unwrap_or(first + members.len());
                let variables = self.variables_of(
                    within,
                    &calculation.path,
                    members.into_iter().take(count).collect(),
                    first,
                );
                return Ok(Variables {
                    variables,
                    total,
                    note: None,
                });
            }
            Inside::Locals => {
                let all = Calculation {
                    level: within.level,
                    view: Some(View::Properties),
                    most_letters: Some(LETTERS_IN_LIST),
                    ..Calculation::default()
                };
                // Just after a stop the list may be empty.
                for _ in 0..2 {
                    match self.calculate(within.target, &all, LONGEST_READING) {
                        Ok(evaluated) if evaluated.members.is_empty() => {}
                        Ok(evaluated) => return Ok(cut(&[], evaluated.members)),
                        Err(_) => break,
                    }
                }
                note = Some(FROM_SOURCE);
            }
            Inside::ModuleVariables => {}
        }
        let names = self.names_in_source(within);
        let shown = Vec::from_iter(names.iter().skip(first).take(count).cloned());
        Ok(Variables {
            variables: self.by_names(within, &shown)?,
            total: names.len(),
            note: note.filter(|_| !names.is_empty()),
        })
    }
}

fn add_assigned<'s>(statements: &[Statement<'s>], names: &mut Vec<&'s str>) {
    for statement in statements {
        let own = match statement {
            Statement::Declare(declared) => declared.clone(),
            Statement::Assign { target, .. } => Vec::from_iter(target.as_name()),
            Statement::For { variable, .. } | Statement::ForEach { variable, .. } => {
                vec![*variable]
            }
            _ => Vec::new(),
        };
        for name in own {
            if !names.iter().any(|known| same(known, name.text)) {
                names.push(name.text);
            }
        }
        for block in statement.blocks() {
            add_assigned(block, names);
        }
    }
}

impl Debugger {
    fn frame(&self, thread: Option<u32>, level: usize, inside: Inside) -> Result<Reference> {
        let state = self.shared.state();
        let (debuggee, halted) = state.stopped(thread)?;
        if level >= halted.stack.len().max(1) {
            return Err(invalid(format!(
                "there is no frame {level}; the stack has {}, from 0",
                halted.stack.len()
            )));
        }
        Ok(Reference {
            target: debuggee.target.id,
            level,
            inside,
        })
    }

    /// Of that thread, or else of the one that stopped last.
    pub fn stack(&self, thread: Option<u32>) -> Result<Vec<Frame>> {
        let stack = self.shared.state().stopped(thread)?.1.stack.clone();
        Ok(self.shared.frames(&stack))
    }

    pub fn stop(&self, thread: Option<u32>) -> Result<Stop> {
        let mut stop = {
            let state = self.shared.state();
            let (debuggee, halted) = state.stopped(thread)?;
            Stop {
                reason: halted.reason,
                thread: debuggee.thread(),
                breakpoint: halted.breakpoint,
                error: halted.error.clone(),
                frames: Vec::new(),
                source: Vec::new(),
                locals: Vec::new(),
                notes: halted.notes.clone(),
            }
        };
        let thread = Some(stop.thread.id);
        stop.frames = self.stack(thread)?;
        if let Some(Frame {
            path: Some(path),
            line,
            ..
        }) = stop.frames.first()
        {
            let text = onecarta_syntax::plain_lines(
                &onecarta_indexer::disk::read_text(path).unwrap_or_default(),
            );
            let around = (1u32..)
                .zip(text.lines())
                .filter(|(number, _)| number.abs_diff(*line) <= LINES_AROUND);
            stop.source = around
                .map(|(line, text)| SourceLine {
                    line,
                    text: text.chars().take(LETTERS_IN_LIST).collect(),
                })
                .collect();
        }
        match self
            .shared
            .page(&self.frame(thread, 0, Inside::Locals)?, 0, LOCALS_OF_STOP)
        {
            Ok(Variables {
                variables,
                total,
                note,
            }) => {
                stop.notes.extend(note.map(str::to_owned));
                stop.notes.extend(
                    (total > variables.len()).then(|| {
                        format!("these are {} of {total} local variables", variables.len())
                    }),
                );
                stop.locals = variables;
            }
            Err(failure) => stop.notes.push(format!(
                "the local variables could not be read: {}",
                failure.message
            )),
        }
        Ok(stop)
    }

    pub fn scopes(&self, thread: Option<u32>, level: usize) -> Result<Vec<Scope>> {
        let mut scopes = Vec::new();
        for (name, inside) in [
            ("Locals", Inside::Locals),
            ("Module", Inside::ModuleVariables),
        ] {
            scopes.push(Scope {
                name,
                reference: self.shared.refer(self.frame(thread, level, inside)?),
            });
        }
        Ok(scopes)
    }

    pub fn variables(&self, reference: u32, first: usize, count: usize) -> Result<Variables> {
        self.shared.state().ensure_alive()?;
        let within = self.shared.state().references.get(&reference).cloned();
        let within = within.ok_or_else(|| {
            invalid("there is no such reference; each lasts only until its code runs on")
        })?;
        self.shared.page(&within, first, count)
    }

    /// An expression can change data.
    pub fn evaluate(
        &self,
        thread: Option<u32>,
        level: usize,
        expression: &str,
    ) -> Result<Variable> {
        let within = self.frame(thread, level, Inside::Locals)?;
        let calculation = of_expression(level, expression, LETTERS_OF_RESULT)?;
        let value = self.shared.checked(within.target, &calculation)?.value;
        Ok(self
            .shared
            .variable(&within, expression.to_owned(), value, calculation.path))
    }
}
