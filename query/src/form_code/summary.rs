//! What one method does to elements, and whom it calls. It knows no other module.

use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::{fold, is_either};
use onecarta_syntax::tree::{self, Chain, Expression, Operator, Start, Statement, Step};
use rustc_hash::FxHashMap;

use super::pattern::{Piece, Texts};

/// In `Value::sources`: the form whose module this is. The lower bits are the parameters.
pub const OWN_FORM: u64 = 1 << 63;
const LONGEST_LITERAL: usize = 300;

#[derive(Clone, Default)]
pub struct Value {
    pub texts: Texts,
    /// Where a form or its elements may have come into it from.
    pub sources: u64,
}

#[derive(Clone)]
pub enum Receiver {
    /// The module's own method, or a global one.
    None,
    /// A common module, if there is one of this folded name.
    Named(String),
    Manager(Kind, String),
    /// Some value, with its sources. It `is_bare` if it is a variable, and not a member of one.
    Value {
        sources: u64,
        is_bare: bool,
    },
}

pub struct Call {
    pub receiver: Receiver,
    /// Folded.
    pub name: String,
    pub arguments: Vec<Value>,
    /// It is in a branch or a loop, or is a callback.
    pub is_conditional: bool,
}

pub enum Fact {
    /// `kind` is the name of the element's type.
    Adds { name: Texts, kind: Texts },
    /// `sources` are the element's.
    Sets {
        sources: u64,
        element: Texts,
        property: Texts,
        value: Texts,
    },
    /// A value of `РежимЗаписиДокумента`, folded.
    Mode(String),
    /// It runs a text, or does not parse.
    Opaque,
}

#[derive(Default)]
pub struct Summary {
    pub facts: Vec<Fact>,
    pub calls: Vec<Call>,
}

/// `text` is one method, from its first annotation to its end.
pub fn summarize(text: &str, is_of_form: bool) -> Summary {
    let module = onecarta_syntax::parse(text);
    let mut reader = Reader {
        is_of_form,
        open_blocks: vec![0],
        ..Reader::default()
    };
    for method in &module.methods {
        for (at, parameter) in method.parameters.iter().enumerate().take(63) {
            let name = parameter.name.text;
            let is_own = is_of_form && (is_form(name) || is_either(name, "Элемент", "Item"));
            let value = Value {
                texts: Texts::of(Piece::Parameter(at)),
                sources: if is_own { OWN_FORM } else { 1 << at },
            };
            reader.assign(name, value, None);
        }
        reader.statements(&method.body);
    }
    if module
        .methods
        .first()
        .is_none_or(|method| method.damage.is_some())
    {
        reader.summary.facts.push(Fact::Opaque);
    }
    reader.summary
}

fn is_form(name: &str) -> bool {
    is_either(name, "Форма", "Form")
        || is_either(name, "ЭтаФорма", "ThisForm")
        || is_either(name, "ЭтотОбъект", "ThisObject")
}

fn is_elements(name: &str) -> bool {
    is_either(name, "Элементы", "Items") || is_either(name, "ЭлементыФормы", "FormItems")
}

fn unknown() -> Value {
    Value {
        texts: Texts::any(),
        sources: 0,
    }
}

/// What a variable was given in one block.
struct Assignment {
    block: usize,
    value: Value,
    /// The common module that it holds.
    module: Option<String>,
}

#[derive(Default)]
struct Reader {
    is_of_form: bool,
    summary: Summary,
    variables: FxHashMap<String, Vec<Assignment>>,
    /// Blocks are numbered as they start, so one inside another has the greater number.
    open_blocks: Vec<usize>,
    blocks: usize,
    conditions: usize,
}

impl Reader {
    fn assign(&mut self, name: &str, value: Value, module: Option<String>) {
        let block = self.open_blocks.last().copied().unwrap_or_default();
        let earlier = self.variables.entry(fold(name)).or_default();
        earlier.retain(|one| one.block < block);
        earlier.push(Assignment {
            block,
            value,
            module,
        });
    }

    /// What it was last given for certain, and what it may have been given since.
    fn variable(&self, name: &str) -> Option<Value> {
        let mut all = Value::default();
        for one in self.variables.get(&fold(name))?.iter().rev() {
            all.texts = all.texts.or(&one.value.texts);
            all.sources |= one.value.sources;
            if self.open_blocks.contains(&one.block) {
                break;
            }
        }
        Some(all)
    }

    fn block(&mut self, body: &[Statement<'_>], is_conditional: bool) {
        self.blocks += 1;
        self.open_blocks.push(self.blocks);
        self.conditions += usize::from(is_conditional);
        self.statements(body);
        self.conditions -= usize::from(is_conditional);
        self.open_blocks.pop();
    }

    fn statements(&mut self, body: &[Statement<'_>]) {
        for statement in body {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &Statement<'_>) {
        match statement {
            Statement::Assign { target, value } => self.assignment(target, value),
            Statement::Call(chain) => drop(self.chain(&chain.start, &chain.steps)),
            Statement::If {
                branches,
                otherwise,
            } => {
                for (position, branch) in branches.iter().enumerate() {
                    let before = self.summary.calls.len();
                    self.conditions += position;
                    self.expression(&branch.condition);
                    self.conditions -= position;
                    // What follows a write that has succeeded is as plain as that write.
                    let asked = &self.summary.calls[before..];
                    let writes = asked.iter().any(|call| {
                        !call.is_conditional && is_either(&call.name, "Записать", "Write")
                    });
                    self.block(&branch.body, !writes);
                }
                self.block(otherwise, true);
            }
            Statement::While(branch) => {
                self.expression(&branch.condition);
                self.block(&branch.body, true);
            }
            Statement::For { variable, body, .. } => {
                self.assign(variable.text, unknown(), None);
                self.block(body, true);
            }
            Statement::ForEach {
                variable,
                collection,
                body,
            } => {
                let sources = self.expression(collection).sources;
                self.assign(
                    variable.text,
                    Value {
                        sources,
                        ..unknown()
                    },
                    None,
                );
                self.block(body, true);
            }
            Statement::Try { body, handler } => {
                self.block(body, false);
                self.block(handler, true);
            }
            Statement::Return(Some(value)) | Statement::Await(value) => {
                drop(self.expression(value))
            }
            Statement::Execute(_) => self.summary.facts.push(Fact::Opaque),
            _ => {}
        }
    }

    fn assignment(&mut self, target: &Chain<'_>, given: &Expression<'_>) {
        let value = self.expression(given);
        let Some((last, holder)) = target.steps.split_last() else {
            if let Some(name) = target.as_name() {
                self.assign(name.text, value, module_in(given));
            }
            return;
        };
        self.store_into(&target.start, value.sources);
        let element = self.chain(&target.start, holder);
        let property = match last {
            Step::Member(name) => Texts::literal(name.text),
            Step::Index(index) => self.expression(index).texts,
            Step::Call(_) => return,
        };
        if element.sources != 0 {
            self.summary.facts.push(Fact::Sets {
                sources: element.sources,
                element: element.texts,
                property,
                value: value.texts,
            });
        }
    }

    /// A structure that is given the form carries it from then on.
    fn store_into(&mut self, start: &Start<'_>, sources: u64) {
        if let Start::Name(name) = start
            && sources != 0
            && let Some(assignments) = self.variables.get_mut(&fold(name.text))
        {
            for one in assignments {
                one.value.sources |= sources;
            }
        }
    }

    fn expression(&mut self, expression: &Expression<'_>) -> Value {
        match expression {
            Expression::Text(text)
                if text.rest.is_empty() && text.first.text.len() < LONGEST_LITERAL =>
            {
                Value {
                    texts: Texts::literal(text.first.text),
                    sources: 0,
                }
            }
            Expression::Chain(chain) => self.chain(&chain.start, &chain.steps),
            Expression::Unary(inner) => Value {
                texts: Texts::any(),
                ..self.expression(inner)
            },
            Expression::Binary { first, rest } => {
                let mut texts = self.expression(first).texts;
                for (operator, operand) in rest {
                    // After `И` or `ИЛИ`, an operand may not be evaluated.
                    let is_conditional = matches!(operator, Operator::And | Operator::Or);
                    self.conditions += usize::from(is_conditional);
                    let next = self.expression(operand).texts;
                    self.conditions -= usize::from(is_conditional);
                    texts = match operator {
                        Operator::Plus => texts.followed_by(&next),
                        _ => Texts::any(),
                    };
                }
                Value { texts, sources: 0 }
            }
            _ => unknown(),
        }
    }

    fn arguments(&mut self, arguments: &tree::Arguments<'_>) -> Vec<Value> {
        let mut values = Vec::new();
        for argument in arguments {
            values.push(
                argument
                    .as_ref()
                    .map_or_else(unknown, |one| self.expression(one)),
            );
        }
        values
    }

    fn note_call(&mut self, receiver: Receiver, name: &str, arguments: Vec<Value>) {
        self.summary.calls.push(Call {
            receiver,
            name: fold(name),
            arguments,
            is_conditional: self.conditions > 0,
        });
    }

    /// The method that a notification or a timer will call later.
    fn note_callback(&mut self, call: &tree::Call<'_>, sources: u64) {
        let argument = |at: usize| call.arguments.get(at).and_then(Option::as_ref);
        let Some(method) = argument(0).and_then(Expression::as_quoted_name) else {
            return;
        };
        let receiver = match argument(1).and_then(Expression::as_name) {
            Some(module) if !is_form(module.text) && self.variable(module.text).is_none() => {
                Receiver::Named(fold(module.text))
            }
            _ => Receiver::None,
        };
        self.conditions += 1;
        self.note_call(
            receiver,
            method.text,
            vec![
                Value {
                    sources,
                    ..unknown()
                };
                3
            ],
        );
        self.conditions -= 1;
    }

    fn start(&mut self, start: &Start<'_>) -> Value {
        match start {
            Start::Name(name) => self.variable(name.text).unwrap_or_else(|| {
                let is_own = self.is_of_form && (is_form(name.text) || is_elements(name.text));
                Value {
                    sources: if is_own { OWN_FORM } else { 0 },
                    ..unknown()
                }
            }),
            Start::Call(call) => self.global_call(call),
            Start::New(call) => {
                let arguments = self.arguments(&call.arguments);
                let sources = arguments.iter().fold(0, |all, one| all | one.sources);
                let name = call.name.text;
                if is_either(name, "ОписаниеОповещения", "NotifyDescription")
                    || is_either(name, "ОписаниеОповещения", "CallbackDescription")
                {
                    self.note_callback(call, sources);
                    return unknown();
                }
                Value {
                    sources,
                    ..unknown()
                }
            }
            Start::Choice(parts) => {
                let [_, yes, no] = parts.each_ref().map(|part| self.expression(part));
                Value {
                    texts: yes.texts.or(&no.texts),
                    sources: yes.sources | no.sources,
                }
            }
            Start::Group(inner) => self.expression(inner),
            Start::NewOfType(_) => unknown(),
        }
    }

    fn global_call(&mut self, call: &tree::Call<'_>) -> Value {
        let name = call.name.text;
        let mut arguments = self.arguments(&call.arguments);
        let literal = call
            .arguments
            .first()
            .and_then(|first| first.as_ref()?.as_quoted_name());
        if is_either(name, "Тип", "Type") && !arguments.is_empty() {
            return arguments.swap_remove(0);
        }
        if let Some(literal) = literal.filter(|_| is_either(name, "НСтр", "NStr")) {
            let translations = literal.text.split('\'').skip(1).step_by(2);
            let texts =
                translations.fold(Texts::default(), |all, one| all.or(&Texts::literal(one)));
            return Value { texts, sources: 0 };
        }
        if is_either(name, "ПодключитьОбработчикОжидания", "AttachIdleHandler")
        {
            self.note_callback(call, 0);
        } else {
            self.note_call(Receiver::None, name, arguments);
        }
        unknown()
    }

    /// Whose method the step after `before` calls.
    fn receiver(&self, start: &Start<'_>, before: &[Step<'_>], value: &Value) -> Receiver {
        let as_value = Receiver::Value {
            sources: value.sources,
            is_bare: before.is_empty()
                || matches!(before, [.., Step::Member(last)] if is_form(last.text)),
        };
        let Start::Name(root) = start else {
            return as_value;
        };
        let assignments = self.variables.get(&fold(root.text));
        match (before, assignments.and_then(|all| all.last())) {
            (
                [],
                Some(Assignment {
                    module: Some(module),
                    ..
                }),
            ) => Receiver::Named(module.clone()),
            ([], None) if value.sources == 0 => Receiver::Named(fold(root.text)),
            ([Step::Member(object)], None) => match manager_kind(root.text) {
                Some(kind) => Receiver::Manager(kind, fold(object.text)),
                None => as_value,
            },
            _ => as_value,
        }
    }

    fn chain(&mut self, start: &Start<'_>, steps: &[Step<'_>]) -> Value {
        let mut value = self.start(start);
        let root_sources = value.sources;
        let mut last_name = if let Start::Name(name) = start {
            name.text
        } else {
            ""
        };
        for (at, step) in steps.iter().enumerate() {
            let is_in_elements = is_elements(last_name) && value.sources != 0;
            let element = |texts: Texts| Value {
                texts,
                sources: root_sources,
            };
            value = match step {
                Step::Member(name) if is_in_elements => element(Texts::literal(name.text)),
                Step::Member(name)
                    if is_either(last_name, "РежимЗаписиДокумента", "DocumentWriteMode") =>
                {
                    self.summary.facts.push(Fact::Mode(fold(name.text)));
                    unknown()
                }
                Step::Member(name) => self.member(value, name.text),
                Step::Index(index) => match self.expression(index) {
                    key if is_in_elements => element(key.texts),
                    _ => unknown(),
                },
                Step::Call(call) => {
                    let arguments = self.arguments(&call.arguments);
                    match self.call_on_elements(call.name.text, &arguments, is_in_elements) {
                        Some(name) => element(name),
                        None => {
                            let receiver = self.receiver(start, &steps[..at], &value);
                            self.call_on(start, receiver, call.name.text, arguments)
                        }
                    }
                }
            };
            last_name = if let Step::Member(name) = step {
                name.text
            } else {
                ""
            };
        }
        value
    }

    /// Of a form, only these members lead on to its elements.
    fn member(&mut self, holder: Value, name: &str) -> Value {
        if is_either(name, "Имя", "Name") {
            return Value {
                sources: 0,
                ..holder
            };
        }
        if is_either(name, "СписокВыбора", "ChoiceList") && holder.sources != 0 {
            self.summary.facts.push(Fact::Sets {
                sources: holder.sources,
                element: holder.texts,
                property: Texts::literal(name),
                value: Texts::any(),
            });
            return unknown();
        }
        let leads_on = is_form(name)
            || is_elements(name)
            || is_either(name, "ПодчиненныеЭлементы", "ChildItems");
        Value {
            sources: if leads_on { holder.sources } else { 0 },
            ..unknown()
        }
    }

    /// The name of the element that the call adds or finds, if it does.
    fn call_on_elements(
        &mut self,
        method: &str,
        arguments: &[Value],
        is_in_elements: bool,
    ) -> Option<Texts> {
        let adds = is_either(method, "Добавить", "Add") || is_either(method, "Вставить", "Insert");
        match arguments {
            [name] if is_in_elements && is_either(method, "Найти", "Find") => {
                Some(name.texts.clone())
            }
            [name, kind, ..] if adds && (is_in_elements || is_element_type(&kind.texts)) => {
                self.summary.facts.push(Fact::Adds {
                    name: name.texts.clone(),
                    kind: kind.texts.clone(),
                });
                Some(name.texts.clone())
            }
            _ => None,
        }
    }

    fn call_on(
        &mut self,
        start: &Start<'_>,
        receiver: Receiver,
        method: &str,
        arguments: Vec<Value>,
    ) -> Value {
        let given = arguments.iter().fold(0, |all, one| all | one.sources);
        let stores =
            is_either(method, "Добавить", "Add") || is_either(method, "Вставить", "Insert");
        match receiver {
            Receiver::Value { .. } if stores => self.store_into(start, given),
            Receiver::Value { sources: 0, .. } if given == 0 => {}
            receiver => self.note_call(receiver, method, arguments),
        }
        unknown()
    }
}

fn is_element_type(kind: &Texts) -> bool {
    let is_it = |name: &String| name.ends_with("формы") || name.starts_with("form");
    kind.wildcards().iter().any(is_it)
}

fn manager_kind(word: &str) -> Option<Kind> {
    Kind::from_word(word).filter(|kind| kind.is_top_level())
}

/// `X` of `ОбщегоНазначения.ОбщийМодуль("X")`.
fn module_in(expression: &Expression<'_>) -> Option<String> {
    let Expression::Chain(chain) = expression else {
        return None;
    };
    let call = match (&chain.start, chain.steps.last()) {
        (_, Some(Step::Call(call))) | (Start::Call(call), None) => call,
        _ => return None,
    };
    let name = call.arguments.first()?.as_ref()?.as_quoted_name()?;
    is_either(call.name.text, "ОбщийМодуль", "CommonModule").then(|| fold(name.text))
}
