//! Declarations: annotations, variables, and the heading and the end of a method.

use crate::cursor::{Owner, Parser, Result, doubt, mistake_in};
use crate::keyword::Keyword;
use crate::letters::same;
use crate::lexer::Class;
use crate::tree::{Annotation, Damage, Expression, Method, MethodSpan, Parameter, Variable};

impl<'s> Parser<'s, '_> {
    pub fn annotations(&mut self) -> Result<Vec<Annotation<'s>>> {
        let mut annotations = Vec::new();
        while self.eat_sign(b'&') {
            let name = self.name("a directive")?;
            let mut argument = None;
            if self.class() == Class::Sign(b'(')
                && let Some(Some(Expression::Text(text))) = self.arguments()?.into_iter().next()
            {
                argument = Some(text);
            }
            annotations.push(Annotation { name, argument });
        }
        Ok(annotations)
    }

    /// What follows `Перем`.
    pub fn variables(&mut self, annotations: &[Annotation<'s>]) -> Result<Vec<Variable<'s>>> {
        let mut variables = Vec::new();
        loop {
            variables.push(Variable {
                name: self.name("a variable")?,
                is_export: self.eat(Keyword::Export),
                annotations: annotations.to_vec(),
            });
            if !self.eat_sign(b',') {
                break;
            }
        }
        let is_last = matches!(
            self.class(),
            Class::End | Class::Keyword(Keyword::EndProcedure | Keyword::EndFunction)
        );
        if !is_last {
            self.expect_sign(b';')?;
        }
        Ok(variables)
    }

    /// Reads up to the method's name. The rest of the heading is left to `signature`.
    pub fn method_start(&mut self) -> Result<Method<'s>> {
        let start = self.peek().start;
        let annotations = self.annotations()?;
        self.is_async = self.eat(Keyword::Async);
        let keyword = self.peek().start;
        let is_function = self.eat(Keyword::Function);
        if is_function {
            self.owner = Owner::Function;
        } else {
            self.expect(Keyword::Procedure)?;
            self.owner = Owner::Procedure;
        }
        Ok(Method {
            name: self.name("the method's name")?,
            annotations,
            is_function,
            is_async: self.is_async,
            is_export: false,
            parameters: Vec::new(),
            region: "",
            span: MethodSpan {
                start,
                keyword,
                body_start: self.end_of_taken(),
                ..MethodSpan::default()
            },
            body: Vec::new(),
            damage: Some(Damage::InHeading),
        })
    }

    pub fn signature(&mut self, method: &mut Method<'s>) -> Result<()> {
        self.expect_sign(b'(')?;
        while !self.eat_sign(b')') {
            if !method.parameters.is_empty() && !self.eat_sign(b',') {
                return Err(self.expected("`,` or `)`"));
            }
            let parameter = self.parameter()?;
            let name = parameter.name;
            if method
                .parameters
                .iter()
                .any(|earlier| same(earlier.name.text, name.text))
            {
                let message = format!("two parameters are called {}; rename one", name.text);
                self.remarks.push(mistake_in(name, message));
            }
            method.parameters.push(parameter);
        }
        method.is_export = self.eat(Keyword::Export);
        method.span.body_start = self.end_of_taken();
        Ok(())
    }

    fn parameter(&mut self) -> Result<Parameter<'s>> {
        let is_by_value = self.is_name_ahead(1) && self.eat(Keyword::Val);
        let name = self.name("a parameter")?;
        let mut default = None;
        if self.eat_sign(b'=') {
            let first = self.peek();
            if !is_constant(&self.expression()?) {
                let message = format!("the default of {} must be a constant", name.text);
                self.remarks.push(doubt(first, message));
            }
            default = Some(&self.source[first.start as usize..self.end_of_taken() as usize]);
        }
        Ok(Parameter {
            name,
            is_by_value,
            default,
        })
    }

    pub fn method_end(&mut self) -> Result<()> {
        if self.owner == Owner::Function {
            self.expect(Keyword::EndFunction)?;
        } else {
            self.expect(Keyword::EndProcedure)?;
        }
        if self.class() != Class::End {
            return Err(self.expected("the next method"));
        }
        Ok(())
    }
}

fn is_constant(expression: &Expression<'_>) -> bool {
    match expression {
        Expression::Constant(_) | Expression::Text(_) => true,
        Expression::Unary(operand) => is_constant(operand),
        Expression::Chain(_) | Expression::Binary { .. } => false,
    }
}
