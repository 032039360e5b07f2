//! Statements.

use crate::cursor::{Owner, Parser, Result, doubt, mistake, mistake_in};
use crate::keyword::Keyword;
use crate::letters::same;
use crate::lexer::Class;
use crate::tree::{Branch, Expression, Start, Statement, Step};

impl<'s> Parser<'s, '_> {
    /// The statements of a method or of a module, up to whatever closes them.
    pub fn body(&mut self) -> Result<Vec<Statement<'s>>> {
        let mut statements = Vec::new();
        loop {
            if self.eat(Keyword::Var) {
                let variables = self.variables(&[])?;
                let names = variables.iter().map(|variable| variable.name).collect();
                statements.push(Statement::Declare(names));
            } else if !self.eat_sign(b';') {
                break;
            }
        }
        statements.append(&mut self.block()?);
        self.check_jumps();
        Ok(statements)
    }

    fn check_jumps(&mut self) {
        for &jump in &self.jumps {
            if !self.labels.iter().any(|label| same(label.text, jump.text)) {
                let message = format!("there is no label ~{}", jump.text);
                self.remarks.push(mistake_in(jump, message));
            }
        }
    }

    fn is_at_block_end(&self) -> bool {
        use Keyword::{ElsIf, Else, EndDo, EndFunction, EndIf, EndProcedure, EndTry, Except};
        matches!(
            self.class(),
            Class::End
                | Class::Keyword(
                    ElsIf | Else | EndIf | EndDo | Except | EndTry | EndProcedure | EndFunction
                )
        )
    }

    fn is_at_statement_end(&self) -> bool {
        self.class() == Class::Sign(b';') || self.is_at_block_end()
    }

    fn block(&mut self) -> Result<Vec<Statement<'s>>> {
        let mut statements = Vec::new();
        while !self.is_at_block_end() {
            if self.eat_sign(b';') {
                continue;
            }
            let statement = self.nested(Parser::statement)?;
            if !self.is_at_statement_end() && !matches!(statement, Statement::Label(_)) {
                return Err(self.expected("`;`"));
            }
            statements.push(statement);
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Result<Statement<'s>> {
        let is_variable = matches!(self.class_ahead(1), Class::Sign(b'=' | b'.' | b'['));
        match self.class() {
            Class::Keyword(Keyword::If) => self.conditional(),
            Class::Keyword(Keyword::While) => self.while_loop(),
            Class::Keyword(Keyword::For) => self.for_loop(),
            Class::Keyword(Keyword::Try) => self.attempt(),
            Class::Keyword(Keyword::Return) => self.returning(),
            Class::Keyword(Keyword::Raise) => self.raising(),
            Class::Keyword(Keyword::Break) => Ok(self.in_loop(Statement::Break)),
            Class::Keyword(Keyword::Continue) => Ok(self.in_loop(Statement::Continue)),
            Class::Keyword(Keyword::Goto) => self.jump(),
            Class::Sign(b'~') => self.label(),
            Class::Keyword(Keyword::Var) => {
                let message = "Перем (Var) stands only before all statements; move it up";
                Err(Box::new(mistake(self.peek(), message)))
            }
            Class::Keyword(Keyword::Execute) if !is_variable => {
                self.take();
                Ok(Statement::Execute(self.expression()?))
            }
            Class::Keyword(Keyword::Await) if self.is_at_await() => {
                self.check_await();
                self.take();
                Ok(Statement::Await(self.expression()?))
            }
            Class::Keyword(Keyword::AddHandler | Keyword::RemoveHandler)
                if self.is_name_ahead(1) =>
            {
                self.handler()
            }
            _ => self.assignment_or_call(),
        }
    }

    fn assignment_or_call(&mut self) -> Result<Statement<'s>> {
        let chain = self.chain("a statement")?;
        if self.eat_sign(b'=') {
            return Ok(Statement::Assign {
                target: chain,
                value: self.expression()?,
            });
        }
        match (&chain.start, chain.steps.last()) {
            (Start::Call(_), None) | (_, Some(Step::Call(_))) => Ok(Statement::Call(chain)),
            _ => Err(self.expected("`=` or a call")),
        }
    }

    fn conditional(&mut self) -> Result<Statement<'s>> {
        self.take();
        let mut branches = Vec::new();
        loop {
            let condition = self.expression()?;
            self.expect(Keyword::Then)?;
            let body = self.block()?;
            branches.push(Branch { condition, body });
            if !self.eat(Keyword::ElsIf) {
                break;
            }
        }
        let mut otherwise = Vec::new();
        if self.eat(Keyword::Else) {
            otherwise = self.block()?;
        }
        self.expect(Keyword::EndIf)?;
        Ok(Statement::If {
            branches,
            otherwise,
        })
    }

    fn while_loop(&mut self) -> Result<Statement<'s>> {
        self.take();
        let condition = self.expression()?;
        let body = self.loop_body()?;
        Ok(Statement::While(Branch { condition, body }))
    }

    fn for_loop(&mut self) -> Result<Statement<'s>> {
        self.take();
        let is_each = self.class_ahead(1) != Class::Sign(b'=') && self.eat(Keyword::Each);
        let variable = self.name("a variable")?;
        if is_each {
            self.expect(Keyword::In)?;
            return Ok(Statement::ForEach {
                variable,
                collection: self.expression()?,
                body: self.loop_body()?,
            });
        }
        self.expect_sign(b'=')?;
        let from = self.expression()?;
        self.expect(Keyword::To)?;
        Ok(Statement::For {
            variable,
            from,
            to: self.expression()?,
            body: self.loop_body()?,
        })
    }

    fn loop_body(&mut self) -> Result<Vec<Statement<'s>>> {
        self.expect(Keyword::Do)?;
        self.open_loops += 1;
        let body = self.block()?;
        self.open_loops -= 1;
        self.expect(Keyword::EndDo)?;
        Ok(body)
    }

    fn in_loop(&mut self, statement: Statement<'s>) -> Statement<'s> {
        let keyword = self.take();
        if self.open_loops == 0 {
            let message = format!("{} stands outside any loop", self.text_of(keyword));
            self.remarks.push(mistake(keyword, message));
        }
        statement
    }

    fn attempt(&mut self) -> Result<Statement<'s>> {
        self.take();
        let body = self.block()?;
        self.expect(Keyword::Except)?;
        let handler = self.block()?;
        self.expect(Keyword::EndTry)?;
        Ok(Statement::Try { body, handler })
    }

    fn returning(&mut self) -> Result<Statement<'s>> {
        let keyword = self.take();
        let mut value = None;
        if !self.is_at_statement_end() {
            value = Some(self.expression()?);
        }
        let remark = match (self.owner, &value) {
            (Owner::Procedure, Some(_)) => mistake(
                keyword,
                "a procedure cannot return a value; make it a function, or drop the value",
            ),
            (Owner::Function, None) => doubt(keyword, "a function must return a value"),
            (Owner::Module, _) => doubt(keyword, "Возврат (Return) stands outside any method"),
            _ => return Ok(Statement::Return(value)),
        };
        self.remarks.push(remark);
        Ok(Statement::Return(value))
    }

    fn raising(&mut self) -> Result<Statement<'s>> {
        self.take();
        if self.is_at_statement_end() {
            return Ok(Statement::Raise(Vec::new()));
        }
        if self.is_at_several_arguments() {
            let arguments = self.arguments()?;
            return Ok(Statement::Raise(arguments.into_iter().flatten().collect()));
        }
        let value: Expression<'s> = self.expression()?;
        Ok(Statement::Raise(vec![value]))
    }

    /// A parenthesis starts either a list of arguments or one expression. A comma tells which.
    fn is_at_several_arguments(&self) -> bool {
        let mut depth = 0;
        for ahead in 0.. {
            match self.class_ahead(ahead) {
                Class::Sign(b'(') => depth += 1,
                Class::Sign(b')') => depth -= 1,
                Class::Sign(b',') if depth == 1 => return true,
                Class::Sign(b';') | Class::End => break,
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
        false
    }

    fn jump(&mut self) -> Result<Statement<'s>> {
        self.take();
        self.expect_sign(b'~')?;
        let label = self.name("a label")?;
        self.jumps.push(label);
        Ok(Statement::Goto(label))
    }

    fn label(&mut self) -> Result<Statement<'s>> {
        self.take();
        let label = self.name("a label")?;
        self.expect_sign(b':')?;
        self.labels.push(label);
        Ok(Statement::Label(label))
    }

    fn handler(&mut self) -> Result<Statement<'s>> {
        self.take();
        let event = self.chain("an event")?;
        self.expect_sign(b',')?;
        let handler = self.chain("a handler")?;
        Ok(Statement::Handler { event, handler })
    }
}
