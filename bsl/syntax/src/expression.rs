//! Expressions.

use crate::cursor::{Parser, Result, mistake};
use crate::keyword::Keyword;
use crate::lexer::{Class, Token};
use crate::tree::{
    Arguments, Call, Chain, Constant, Expression, Operator, Piece, Start, Step, Text,
};

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Lowest,
    Or,
    And,
    Comparison,
    Sum,
    Product,
}

fn operator(class: Class) -> Option<(Operator, Precedence)> {
    Some(match class {
        Class::Keyword(Keyword::Or) => (Operator::Or, Precedence::Or),
        Class::Keyword(Keyword::And) => (Operator::And, Precedence::And),
        Class::Sign(b'=') => (Operator::Equal, Precedence::Comparison),
        Class::Comparison => (Operator::Compare, Precedence::Comparison),
        Class::Sign(b'+') => (Operator::Plus, Precedence::Sum),
        Class::Sign(b'-') => (Operator::Minus, Precedence::Sum),
        Class::Sign(b'*' | b'/' | b'%') => (Operator::Multiply, Precedence::Product),
        _ => return None,
    })
}

impl<'s> Parser<'s, '_> {
    pub fn expression(&mut self) -> Result<Expression<'s>> {
        self.nested(|parser| parser.tighter_than(Precedence::Lowest))
    }

    fn tighter_than(&mut self, outer: Precedence) -> Result<Expression<'s>> {
        let mut left = self.operand()?;
        while let Some((_, level)) = operator(self.class())
            && level > outer
        {
            let mut rest = Vec::new();
            while let Some((operator, precedence)) = operator(self.class())
                && precedence == level
            {
                self.take();
                rest.push((operator, self.nested(|parser| parser.tighter_than(level))?));
            }
            left = Expression::Binary {
                first: Box::new(left),
                rest,
            };
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression<'s>> {
        let constant = match self.class() {
            Class::Number => Constant::Number(self.text_of(self.peek()).parse().ok()),
            Class::Date => Constant::Date,
            Class::Keyword(Keyword::True | Keyword::False) => Constant::Boolean,
            Class::Keyword(Keyword::Undefined) => Constant::Undefined,
            Class::Keyword(Keyword::Null) => Constant::Null,
            Class::Text { opens: true, .. } => return Ok(Expression::Text(self.text()?)),
            Class::Keyword(Keyword::Not) => return self.unary(Precedence::And),
            Class::Sign(b'+' | b'-') => return self.unary(Precedence::Product),
            Class::Keyword(Keyword::Await) if self.is_at_await() => {
                self.check_await();
                return self.unary(Precedence::Product);
            }
            _ => return Ok(Expression::Chain(self.chain("an expression")?)),
        };
        self.take();
        Ok(Expression::Constant(constant))
    }

    fn unary(&mut self, outer: Precedence) -> Result<Expression<'s>> {
        self.take();
        let operand = self.nested(|parser| parser.tighter_than(outer))?;
        Ok(Expression::Unary(Box::new(operand)))
    }

    /// Outside an async method `Ждать` is a name, unless another name follows it.
    pub fn is_at_await(&self) -> bool {
        self.is_async || self.is_name_ahead(1)
    }

    pub fn check_await(&mut self) {
        if !self.is_async {
            let message = "Ждать (Await) needs an async method; add Асинх (Async) to its heading";
            self.remarks.push(mistake(self.peek(), message));
        }
    }

    /// Strings that stand side by side make one.
    pub fn text(&mut self) -> Result<Text<'s>> {
        let first = self.take();
        let mut last = first;
        let mut rest = Vec::new();
        loop {
            let is_closed = matches!(last.class, Class::Text { closes: true, .. });
            match self.class() {
                Class::Text { opens, .. } if opens == is_closed => {
                    last = self.take();
                    rest.push(self.piece(last));
                }
                _ if is_closed => break,
                _ => {
                    let message = "this string has no closing quote; add one, or start the next \
                                   line with |";
                    return Err(Box::new(mistake(last, message)));
                }
            }
        }
        Ok(Text {
            first: self.piece(first),
            rest,
            contexts: first.contexts,
        })
    }

    fn piece(&self, token: Token) -> Piece<'s> {
        let closes = matches!(token.class, Class::Text { closes: true, .. });
        let at = token.start + 1;
        Piece {
            text: &self.source[at as usize..token.end as usize - usize::from(closes)],
            at,
        }
    }

    /// `what` is named in the message if no chain starts here.
    pub fn chain(&mut self, what: &str) -> Result<Chain<'s>> {
        let start = self.start(what)?;
        let mut steps = Vec::new();
        loop {
            if self.eat_sign(b'.') {
                let name = self.name("a name after the dot")?;
                if self.class() == Class::Sign(b'(') {
                    let arguments = self.arguments()?;
                    steps.push(Step::Call(Call { name, arguments }));
                } else {
                    steps.push(Step::Member(name));
                }
            } else if self.eat_sign(b'[') {
                steps.push(Step::Index(Box::new(self.expression()?)));
                self.expect_sign(b']')?;
            } else {
                return Ok(Chain { start, steps });
            }
        }
    }

    fn start(&mut self, what: &str) -> Result<Start<'s>> {
        if self.eat(Keyword::New) {
            return self.construction();
        }
        if self.eat_sign(b'?') {
            return self.choice();
        }
        if self.eat_sign(b'(') {
            let inside = self.expression()?;
            self.expect_sign(b')')?;
            return Ok(Start::Group(Box::new(inside)));
        }
        let name = self.name(what)?;
        if self.class() != Class::Sign(b'(') {
            return Ok(Start::Name(name));
        }
        let arguments = self.arguments()?;
        Ok(Start::Call(Call { name, arguments }))
    }

    fn construction(&mut self) -> Result<Start<'s>> {
        if self.class() == Class::Sign(b'(') {
            return Ok(Start::NewOfType(self.arguments()?));
        }
        let name = self.name("a type")?;
        let mut arguments = Vec::new();
        if self.class() == Class::Sign(b'(') {
            arguments = self.arguments()?;
        }
        Ok(Start::New(Call { name, arguments }))
    }

    fn choice(&mut self) -> Result<Start<'s>> {
        self.expect_sign(b'(')?;
        let condition = self.expression()?;
        self.expect_sign(b',')?;
        let if_true = self.expression()?;
        self.expect_sign(b',')?;
        let if_false = self.expression()?;
        self.expect_sign(b')')?;
        Ok(Start::Choice(Box::new([condition, if_true, if_false])))
    }

    pub fn arguments(&mut self) -> Result<Arguments<'s>> {
        self.expect_sign(b'(')?;
        let mut arguments = Vec::new();
        if self.eat_sign(b')') {
            return Ok(arguments);
        }
        loop {
            if matches!(self.class(), Class::Sign(b',' | b')')) {
                arguments.push(None);
            } else {
                arguments.push(Some(self.expression()?));
            }
            if self.eat_sign(b')') {
                return Ok(arguments);
            }
            if !self.eat_sign(b',') {
                return Err(self.expected("`,` or `)`"));
            }
        }
    }
}
