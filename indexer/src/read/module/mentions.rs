//! The names in a module that look like metadata, found without knowing any. Only the public
//! `outline` gives them; a snapshot binds its modules instead.

use std::collections::{BTreeMap, BTreeSet};

use onecarta_syntax::letters::Caseless;
use onecarta_syntax::tree::{self, Chain, Expression, Start, Statement, Step, Text};
use rustc_hash::FxHashSet;

use crate::model::kind_words::{kind_of_plural, name_start};
use crate::model::name::{is_either, is_identifier};
use crate::model::{Kind, Mention};

#[derive(Default)]
struct Walk<'a> {
    /// The methods that have each kind and path.
    found: BTreeMap<(Option<Kind>, String), BTreeSet<u32>>,
    method: Option<u32>,
    /// A variable hides the module or the manager of its name.
    variables: FxHashSet<Caseless<'a>>,
}

pub fn mentions(module: &tree::Module<'_>) -> Vec<Mention> {
    let mut walk = Walk::default();
    let shared: FxHashSet<_> = module
        .variables
        .iter()
        .map(|variable| Caseless(variable.name.text))
        .collect();
    for (position, method) in (0..).zip(&module.methods) {
        walk.method = Some(position);
        walk.variables = shared.clone();
        walk.variables.extend(
            method
                .parameters
                .iter()
                .map(|parameter| Caseless(parameter.name.text)),
        );
        walk.block(&method.body);
    }
    walk.method = None;
    walk.variables = shared;
    walk.block(&module.body);
    let mention = |((kind, path), methods): (_, BTreeSet<u32>)| Mention {
        kind,
        path,
        methods: methods.into_iter().collect(),
    };
    walk.found.into_iter().map(mention).collect()
}

impl<'a> Walk<'a> {
    fn add(&mut self, kind: Option<Kind>, path: String) {
        self.found
            .entry((kind, path))
            .or_default()
            .extend(self.method);
    }

    fn block(&mut self, statements: &[Statement<'a>]) {
        for statement in statements {
            self.statement(statement);
            for inner in statement.blocks() {
                self.block(inner);
            }
        }
    }

    fn statement(&mut self, statement: &Statement<'a>) {
        match statement {
            Statement::Declare(names) => self
                .variables
                .extend(names.iter().map(|name| Caseless(name.text))),
            Statement::Assign { target, value } => {
                self.variables
                    .extend(target.as_name().map(|name| Caseless(name.text)));
                self.chain(target);
                self.expressions([value]);
            }
            Statement::Call(chain) => self.chain(chain),
            Statement::If { branches, .. } => {
                self.expressions(branches.iter().map(|branch| &branch.condition))
            }
            Statement::While(branch) => self.expressions([&branch.condition]),
            Statement::For { from, to, .. } => self.expressions([from, to]),
            Statement::ForEach {
                variable,
                collection,
                ..
            } => {
                self.variables.insert(Caseless(variable.text));
                self.expressions([collection]);
            }
            Statement::Return(value) => self.expressions(value),
            Statement::Raise(values) => self.expressions(values),
            Statement::Execute(value) | Statement::Await(value) => self.expressions([value]),
            _ => {}
        }
    }

    fn expressions<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expression<'a>>)
    where
        'a: 'e,
    {
        for expression in expressions {
            self.expression(expression);
        }
    }

    fn expression(&mut self, expression: &Expression<'a>) {
        match expression {
            Expression::Constant(_) => {}
            Expression::Text(text) => self.string(text),
            Expression::Chain(chain) => self.chain(chain),
            Expression::Unary(operand) => self.expression(operand),
            Expression::Binary { first, rest } => {
                self.expression(first);
                self.expressions(rest.iter().map(|(_, operand)| operand));
            }
        }
    }

    fn chain(&mut self, chain: &Chain<'a>) {
        match &chain.start {
            Start::Name(name) if self.variables.contains(&Caseless(name.text)) => {}
            Start::Name(name) => self.dotted(name.text, &chain.steps),
            Start::Call(call) | Start::New(call) => self.call(call),
            Start::NewOfType(arguments) => self.expressions(arguments.iter().flatten()),
            Start::Choice(parts) => self.expressions(parts.iter()),
            Start::Group(inside) => self.expression(inside),
        }
        for step in &chain.steps {
            match step {
                Step::Member(_) => {}
                Step::Call(call) => self.call(call),
                Step::Index(index) => self.expression(index),
            }
        }
    }

    fn call(&mut self, call: &tree::Call<'a>) {
        if is_either(call.name.text, "ОбщийМодуль", "CommonModule")
            && let Some(Some(argument)) = call.arguments.first()
            && let Some(name) = argument
                .as_quoted_name()
                .filter(|name| is_identifier(name.text))
        {
            self.add(Some(Kind::CommonModule), name.text.to_owned());
        }
        self.expressions(call.arguments.iter().flatten());
    }

    /// The names up to the first call or index.
    fn dotted(&mut self, first: &str, steps: &[Step<'a>]) {
        let mut names = vec![first.to_owned()];
        for step in steps {
            match step {
                Step::Member(name) => names.push(name.text.to_owned()),
                Step::Call(call) => names.push(format!("{}()", call.name.text)),
                Step::Index(index) => {
                    names.extend(index.as_quoted_name().map(|name| name.text.to_owned()))
                }
            }
            if !matches!(step, Step::Member(_)) {
                break;
            }
        }
        let is_holder = is_either(first, "Метаданные", "Metadata")
            || is_either(first, "ЭтотОбъект", "ThisObject");
        let [collection, path @ ..] = &names[usize::from(is_holder && names.len() > 2)..] else {
            return;
        };
        let is_one_call = matches!(path, [only] if only.ends_with(')'));
        let kind = if is_either(collection, "Движения", "RegisterRecords") {
            None
        } else if is_either(collection, "БиблиотекаКартинок", "PictureLib") {
            Some(Kind::CommonPicture)
        } else if let Some(kind) = kind_of_plural(collection).filter(|kind| kind.is_top_level()) {
            Some(kind)
        } else {
            if is_one_call {
                self.add(Some(Kind::CommonModule), names.join("."));
            }
            return;
        };
        // `Справочники.ТипВсеСсылки()` is a method of the collection.
        if !path.is_empty() && !is_one_call {
            self.add(kind, path.join("."));
        }
    }

    fn string(&mut self, text: &Text<'a>) {
        let is_between = |letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '.');
        for piece in text
            .pieces()
            .filter(|piece| !piece.text.trim_start().starts_with("//"))
        {
            for dotted in piece.text.split(is_between) {
                if let Some((word, path)) = dotted.trim_end_matches('.').split_once('.')
                    && let Some(start) = name_start(word)
                {
                    self.add(Some(start.kind), path.to_owned());
                }
            }
        }
    }
}
