//! A module: its tokens are cut into methods and the text between them, and each is read alone.
//!
//! A piece is first read with all the branches of its `#Если` together, which nearly always works.
//! Where the branches cut through a statement, it is read once for each set of contexts that see
//! the same text.

use rustc_hash::FxHashMap;

use crate::Contexts;
use crate::cursor::{Parser, Result, mistake_in};
use crate::keyword::Keyword;
use crate::letters::Caseless;
use crate::lexer::{Class, Token, tokens};
use crate::preprocessor::{Preprocessor, Region};
use crate::tree::{Damage, Method, Mistake, Module, Statement, Variable};

/// Offsets are 32 bits wide. The largest real modules are under 20 MB.
pub const MAX_MODULE_BYTES: usize = 256 << 20;

pub fn parse(source: &str) -> Module<'_> {
    read(source, true)
}

/// Leaves the bodies of methods empty, and does not look for mistakes in them.
pub fn parse_headings(source: &str) -> Module<'_> {
    read(source, false)
}

fn read(source: &str, wants_bodies: bool) -> Module<'_> {
    if source.len() > MAX_MODULE_BYTES {
        return too_long();
    }
    let mut preprocessor = Preprocessor::new();
    let tokens = tokens(source, &mut preprocessor);
    let mut reader = Reader {
        source,
        wants_bodies,
        regions: preprocessor.regions,
        has_methods: Contexts::NONE,
        has_statements: Contexts::NONE,
        module: Module {
            mistakes: preprocessor.mistakes,
            ..Module::default()
        },
    };
    let mut rest = &tokens[..];
    while !rest.is_empty() {
        let (between, from_method) = rest.split_at(method_start(rest));
        reader.between_methods(between);
        let (method, after) = from_method.split_at(method_length(from_method));
        reader.method(method);
        rest = after;
    }
    let mut module = reader.module;
    check_repeated_names(&mut module);
    module.mistakes.sort_by_key(|mistake| mistake.at);
    module.mistakes.dedup_by(|later, earlier| {
        let is_repeat = later.at == earlier.at && later.message == earlier.message;
        if is_repeat {
            earlier.contexts = earlier.contexts | later.contexts;
        }
        is_repeat
    });
    module
}

fn too_long() -> Module<'static> {
    let limit = MAX_MODULE_BYTES >> 20;
    Module {
        mistakes: vec![Mistake {
            at: 0,
            message: format!("the module is longer than the limit of {limit} MiB; split it"),
            contexts: Contexts::ALL,
            is_certain: false,
        }],
        has_unread_text: true,
        ..Module::default()
    }
}

fn is_method_keyword(token: &Token) -> bool {
    matches!(
        token.class,
        Class::Keyword(Keyword::Procedure | Keyword::Function)
    )
}

fn is_end_keyword(token: &Token) -> bool {
    matches!(
        token.class,
        Class::Keyword(Keyword::EndProcedure | Keyword::EndFunction)
    )
}

/// How many tokens come before the first method and its annotations.
fn method_start(tokens: &[Token]) -> usize {
    match tokens.iter().position(is_method_keyword) {
        Some(keyword) => without_annotations(&tokens[..keyword]).len(),
        None => tokens.len(),
    }
}

/// Drops what stands at the end of `tokens` and belongs to the method that follows.
fn without_annotations(mut tokens: &[Token]) -> &[Token] {
    if let [before @ .., last] = tokens
        && last.class == Class::Keyword(Keyword::Async)
    {
        tokens = before;
    }
    loop {
        let mut rest = tokens;
        if let [before @ .., open, _, close] = rest
            && (open.class, close.class) == (Class::Sign(b'('), Class::Sign(b')'))
        {
            rest = before;
        }
        match rest {
            [before @ .., mark, _] if mark.class == Class::Sign(b'&') => tokens = before,
            _ => return tokens,
        }
    }
}

/// How many tokens the first method has. Branches of `#Если` may each give it a heading or an end.
fn method_length(tokens: &[Token]) -> usize {
    let mut open: Option<Contexts> = None;
    for (at, token) in tokens.iter().enumerate() {
        if is_end_keyword(token) {
            let still_open = open.unwrap_or_default() & !token.contexts;
            if still_open.is_empty() {
                return at + 1;
            }
            open = Some(still_open);
        } else if is_method_keyword(token) {
            let is_heading = tokens
                .get(at + 2)
                .is_some_and(|next| next.class == Class::Sign(b'('));
            match open {
                None => open = Some(token.contexts),
                Some(_) if !is_heading => {}
                Some(open) if open.overlaps(token.contexts) => {
                    return without_annotations(&tokens[..at]).len().max(1);
                }
                Some(earlier) => open = Some(earlier | token.contexts),
            }
        }
    }
    tokens.len()
}

/// The tokens as each set of contexts sees them.
fn variants(tokens: &[Token]) -> Vec<Vec<Token>> {
    let mut branches: Vec<Contexts> = tokens.iter().map(|token| token.contexts).collect();
    branches.sort_unstable();
    branches.dedup();
    let mut variants = Vec::new();
    let mut covered = Contexts::NONE;
    for one in Contexts::ALL.each() {
        if covered.overlaps(one) {
            continue;
        }
        let mut alike = Contexts::ALL;
        for &branch in &branches {
            alike = alike
                & if branch.overlaps(one) {
                    branch
                } else {
                    !branch
                };
        }
        covered = covered | alike;
        let mut seen = tokens.to_vec();
        seen.retain(|token| token.contexts.overlaps(one));
        for token in &mut seen {
            token.contexts = alike;
        }
        if !seen.is_empty() {
            variants.push(seen);
        }
    }
    variants
}

/// One reading of a method's tokens.
struct MethodReading<'s> {
    /// `None` if not even its name could be read.
    method: Option<Method<'s>>,
    mistakes: Vec<Mistake>,
}

#[derive(Default)]
struct BetweenMethods<'s> {
    variables: Vec<Variable<'s>>,
    statements: Vec<Statement<'s>>,
    /// Where the statements are compiled.
    statement_contexts: Contexts,
    remarks: Vec<Mistake>,
}

struct Reader<'s> {
    source: &'s str,
    wants_bodies: bool,
    regions: Vec<Region<'s>>,
    /// The contexts in which such things have been met so far.
    has_methods: Contexts,
    has_statements: Contexts,
    module: Module<'s>,
}

impl<'s> Reader<'s> {
    fn method(&mut self, tokens: &[Token]) {
        let Some(last) = tokens.last() else { return };
        let mut reading = self.read_method(tokens);
        let is_whole = reading
            .method
            .as_ref()
            .is_some_and(|method| method.damage.is_none());
        if !is_whole && tokens.iter().any(|token| token.contexts != last.contexts) {
            reading = self.read_method_variants(tokens);
        }
        let Some(mut method) = reading.method else {
            self.module.mistakes.append(&mut reading.mistakes);
            self.module.has_unread_text = true;
            return;
        };
        method.span.end = last.end;
        method.span.body_end = last.start;
        if !is_end_keyword(last) {
            method.span.body_end = last.end;
            method.body.clear();
            if method.damage != Some(Damage::InHeading) {
                method.damage = Some(Damage::NoEnd);
                let message = format!("the method {} has no end; add one", method.name.text);
                reading.mistakes = vec![mistake_in(method.name, message)];
            }
        }
        self.module.mistakes.append(&mut reading.mistakes);
        method.region = self.region_at(method.span.keyword);
        if self.has_statements.overlaps(method.name.contexts) {
            self.module.mistakes.push(Mistake {
                contexts: self.has_statements & method.name.contexts,
                ..mistake_in(
                    method.name,
                    "a method stands after the module's own statements; move those to the end"
                        .to_owned(),
                )
            });
            self.has_statements = Contexts::NONE;
        }
        self.has_methods = self.has_methods | method.name.contexts;
        self.module.methods.push(method);
    }

    fn region_at(&self, at: u32) -> &'s str {
        let started = self.regions.partition_point(|region| region.start < at);
        match self.regions[..started].last() {
            Some(region) if at < region.end => region.name,
            _ => "",
        }
    }

    fn read_method(&self, tokens: &[Token]) -> MethodReading<'s> {
        let mut parser = Parser::new(self.source, tokens);
        let mut method = match parser.method_start() {
            Ok(method) => method,
            Err(mistake) => {
                return MethodReading {
                    method: None,
                    mistakes: vec![*mistake],
                };
            }
        };
        let outcome = self.finish_method(&mut parser, &mut method);
        let mut mistakes = parser.remarks;
        if let Err(mistake) = outcome {
            mistakes.push(*mistake);
        }
        MethodReading {
            method: Some(method),
            mistakes,
        }
    }

    fn finish_method(&self, parser: &mut Parser<'s, '_>, method: &mut Method<'s>) -> Result<()> {
        parser.signature(method)?;
        method.damage = Some(Damage::InBody);
        let has_second_heading = matches!(
            parser.class(),
            Class::Sign(b'&')
                | Class::Keyword(Keyword::Async | Keyword::Procedure | Keyword::Function)
        );
        if self.wants_bodies || has_second_heading {
            let body = parser.body()?;
            parser.method_end()?;
            method.body = body;
        }
        method.damage = None;
        Ok(())
    }

    fn read_method_variants(&self, tokens: &[Token]) -> MethodReading<'s> {
        let mut united = MethodReading {
            method: None,
            mistakes: Vec::new(),
        };
        for variant in variants(tokens) {
            let mut reading = self.read_method(&variant);
            united.mistakes.append(&mut reading.mistakes);
            let Some(mut method) = reading.method else {
                continue;
            };
            let Some(first) = &mut united.method else {
                united.method = Some(method);
                continue;
            };
            first.name.contexts = first.name.contexts | method.name.contexts;
            first.annotations.append(&mut method.annotations);
            first.body.append(&mut method.body);
            first.damage = first.damage.or(method.damage);
        }
        united
    }

    fn between_methods(&mut self, tokens: &[Token]) {
        if let Ok(read) = self.read_between(tokens) {
            return self.add_between(read);
        }
        for variant in variants(tokens) {
            match self.read_between(&variant) {
                Ok(read) => self.add_between(read),
                Err(mistake) => {
                    self.module.mistakes.push(*mistake);
                    self.module.has_unread_text = true;
                }
            }
        }
    }

    fn read_between(&self, tokens: &[Token]) -> Result<BetweenMethods<'s>> {
        let mut parser = Parser::new(self.source, tokens);
        let mut read = BetweenMethods::default();
        loop {
            let annotations = parser.annotations()?;
            if parser.eat(Keyword::Var) {
                read.variables.append(&mut parser.variables(&annotations)?);
            } else if !parser.eat_sign(b';') {
                break;
            }
        }
        let first_statement = parser.peek().start;
        for token in tokens.iter().filter(|token| token.start >= first_statement) {
            read.statement_contexts = read.statement_contexts | token.contexts;
        }
        read.statements = parser.body()?;
        if parser.class() != Class::End {
            return Err(parser.expected("a statement or a method"));
        }
        read.remarks = parser.remarks;
        Ok(read)
    }

    fn add_between(&mut self, mut read: BetweenMethods<'s>) {
        for variable in &read.variables {
            let name = variable.name;
            if self.has_methods.overlaps(name.contexts) {
                let message = format!(
                    "{} is declared after a method; move it to the top",
                    name.text
                );
                self.module.mistakes.push(Mistake {
                    contexts: self.has_methods & name.contexts,
                    // A form's client and server are compiled apart.
                    is_certain: variable.annotations.is_empty(),
                    ..mistake_in(name, message)
                });
            }
        }
        self.has_statements = self.has_statements | read.statement_contexts;
        self.module.variables.append(&mut read.variables);
        self.module.body.append(&mut read.statements);
        self.module.mistakes.append(&mut read.remarks);
    }
}

fn check_repeated_names(module: &mut Module<'_>) {
    let mut declared: FxHashMap<Caseless<'_>, Contexts> = FxHashMap::default();
    for method in &module.methods {
        let name = method.name;
        let earlier = declared.entry(Caseless(name.text)).or_default();
        if earlier.overlaps(name.contexts) {
            let message = format!("two methods are called {}; rename one", name.text);
            module.mistakes.push(Mistake {
                contexts: *earlier & name.contexts,
                // Directives may keep the two apart, and 1C may tell `ё` from `е`.
                is_certain: method.annotations.is_empty()
                    && !has_twin_with_yo(&module.methods, name.text),
                ..mistake_in(name, message)
            });
        }
        *earlier = *earlier | name.contexts;
    }
}

fn has_twin_with_yo(methods: &[Method<'_>], name: &str) -> bool {
    methods.iter().any(|method| {
        Caseless(method.name.text) == Caseless(name) && method.name.text.contains(['ё', 'Ё'])
    })
}
