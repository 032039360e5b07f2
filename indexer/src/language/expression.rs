//! The grammar of expressions, from the loosest operator to the tightest.

use super::Result;
use super::ast::{CastType, Expression, Name};
use super::cursor::Parser;
use super::keyword::Keyword as K;
use super::lexer::Class;
use crate::model::Type;
use crate::model::name::is_either;

impl<'q> Parser<'q> {
    /// Which of `И` and `ИЛИ` binds tighter changes no name and no type.
    pub fn expression(&mut self) -> Result<Expression<'q>> {
        let first = self.negation()?;
        if !self.is_at(K::And) && !self.is_at(K::Or) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.eat(K::And) || self.eat(K::Or) {
            operands.push(self.negation()?);
        }
        Ok(Expression::Logic(operands))
    }

    fn negation(&mut self) -> Result<Expression<'q>> {
        let is_negated = self.is_at(K::Not);
        while self.eat(K::Not) {}
        let operand = self.comparison()?;
        Ok(if is_negated { Expression::Logic(vec![operand]) } else { operand })
    }

    fn comparison(&mut self) -> Result<Expression<'q>> {
        let left = self.arithmetic()?;
        self.compared(left)
    }

    fn compared(&mut self, left: Expression<'q>) -> Result<Expression<'q>> {
        if self.is_at(K::Not) && matches!(self.keyword_at(1), Some(K::In | K::Between | K::Like)) {
            self.take();
        }
        let comparison = if ["=", "<>", "<", ">", "<=", ">="].iter().any(|symbol| self.eat_symbol(symbol)) {
            let right = if self.is_at(K::Not) { self.nested(Self::negation)? } else { self.arithmetic()? };
            Expression::Comparison(vec![left, right])
        } else if self.eat(K::In) {
            self.eat(K::Hierarchy);
            let mut operands = self.in_parentheses(Self::query_or_list)?;
            operands.insert(0, left);
            Expression::Comparison(operands)
        } else if self.eat(K::Between) {
            let low = self.arithmetic()?;
            self.expect(K::And)?;
            Expression::Comparison(vec![left, low, self.arithmetic()?])
        } else if self.eat(K::Like) {
            let mut operands = vec![left, self.arithmetic()?];
            if self.eat(K::Escape) {
                operands.push(self.arithmetic()?);
            }
            Expression::Comparison(operands)
        } else if self.eat(K::Is) {
            self.eat(K::Not);
            if !self.eat(K::Null) {
                return Err(self.expected("NULL"));
            }
            Expression::Logic(vec![left])
        } else if self.is_at(K::Refs) && self.is_word_at(1) && self.is_symbol_at(2, ".") {
            self.take();
            Expression::Refs(Box::new(left), self.path("a table")?)
        } else {
            return Ok(left);
        };
        // `А ЕСТЬ NULL = ЛОЖЬ` compares a comparison.
        self.nested(|parser| parser.compared(comparison))
    }

    fn query_or_list(&mut self) -> Result<Vec<Expression<'q>>> {
        if self.is_at(K::Select) { Ok(vec![Expression::Query(Box::new(self.query()?))]) } else { self.list(Self::expression) }
    }

    fn arithmetic(&mut self) -> Result<Expression<'q>> {
        let (mut operands, mut is_only_sum) = (Vec::new(), true);
        loop {
            while self.is_symbol_at(0, "-") || self.is_symbol_at(0, "+") {
                is_only_sum &= self.take().text == "+";
            }
            let operand = self.primary()?;
            let has_more = ["+", "-", "*", "/", "%"].iter().any(|symbol| self.is_symbol_at(0, symbol));
            if !has_more && operands.is_empty() && (is_only_sum || matches!(operand, Expression::Literal(_))) {
                return Ok(operand);
            }
            operands.push(operand);
            if !has_more {
                return Ok(Expression::Arithmetic { operands, is_only_sum });
            }
            is_only_sum &= self.take().text == "+";
        }
    }

    pub fn parameter(&mut self) -> Name<'q> {
        let token = self.take();
        Name { text: &token.text[1..], at: token.at }
    }

    fn primary(&mut self) -> Result<Expression<'q>> {
        let token = self.peek(0);
        let is_call = self.is_symbol_at(1, "(");
        let literal = match (token.class, self.keyword_at(0)) {
            (Class::Number, _) => {
                let (whole, fraction) = token.text.split_once('.').unwrap_or((token.text, ""));
                Type::Number {
                    digits: (whole.len() + fraction.len()) as u32,
                    fraction: fraction.len() as u32,
                    non_negative: false,
                }
            }
            (Class::String, _) => {
                let content = &token.text[1..token.text.len() - 1];
                // Length 0 would mean unlimited.
                Type::String { length: (content.chars().count() - content.matches("\"\"").count()).max(1) as u32, fixed: false }
            }
            (_, Some(K::True | K::False)) => Type::Boolean,
            (_, Some(K::Null)) => Type::platform("Null"),
            (_, Some(K::Undefined)) => Type::platform("Undefined"),
            (Class::Parameter, _) => {
                let parameter = Expression::Parameter(self.parameter());
                return self.members(parameter);
            }
            (_, Some(K::Case)) if self.starts_case() => return self.nested(Self::case),
            (_, Some(K::Cast)) if is_call => return self.cast(),
            (_, Some(keyword @ (K::Value | K::Type))) if is_call => {
                self.take();
                let path = self.in_parentheses(|parser| parser.path("a name such as Справочник.Товары"))?;
                return Ok(if keyword == K::Value { Expression::Value(path) } else { Expression::Type(path) });
            }
            _ if self.is_symbol_at(0, "(") => {
                let mut inside = self.in_parentheses(Self::query_or_list)?;
                let inside = if inside.len() == 1 { inside.remove(0) } else { Expression::Tuple(inside) };
                return self.members(inside);
            }
            // `LEFT` and `RIGHT` are functions too.
            (_, Some(K::Left | K::Right)) if is_call => return self.path_or_call(),
            _ if self.is_name_at(0) || self.is_reserved_field() => return self.path_or_call(),
            _ => return Err(self.expected("a field, a value or an expression")),
        };
        self.take();
        Ok(Expression::Literal(literal))
    }

    /// `Order` and `Group` are common names of fields, and start a clause only before `BY`.
    fn is_reserved_field(&self) -> bool {
        matches!(self.keyword_at(0), Some(K::Order | K::Group | K::Index)) && self.keyword_at(1) != Some(K::By)
    }

    fn starts_case(&self) -> bool {
        let next = self.peek(1);
        self.keyword_at(1) == Some(K::When)
            || self.is_name_at(1)
            || self.is_symbol_at(1, "(")
            || matches!(next.class, Class::Parameter | Class::Number | Class::String)
    }

    fn path_or_call(&mut self) -> Result<Expression<'q>> {
        let path = self.path("a field")?;
        if !self.is_symbol_at(0, "(") {
            return Ok(Expression::Path(path));
        }
        let arguments = self.in_parentheses(|parser| {
            parser.eat(K::Distinct);
            if parser.eat_symbol("*") {
                Ok(vec![Expression::Star])
            } else if parser.is_symbol_at(0, ")") {
                Ok(Vec::new())
            } else {
                parser.list(Self::expression)
            }
        })?;
        Ok(Expression::Call(path, arguments))
    }

    fn members(&mut self, owner: Expression<'q>) -> Result<Expression<'q>> {
        if !self.is_symbol_at(0, ".") || !self.is_word_at(1) {
            return Ok(owner);
        }
        self.take();
        Ok(Expression::Members(Box::new(owner), self.path("a field")?))
    }

    fn case(&mut self) -> Result<Expression<'q>> {
        self.take();
        let (mut conditions, mut results) = (Vec::new(), Vec::new());
        if !self.is_at(K::When) {
            conditions.push(self.expression()?);
        }
        while self.eat(K::When) {
            conditions.push(self.expression()?);
            self.expect(K::Then)?;
            results.push(self.expression()?);
        }
        if results.is_empty() {
            self.expect(K::When)?;
        }
        if self.eat(K::Else) {
            results.push(self.expression()?);
        }
        self.expect(K::End)?;
        Ok(Expression::Case { conditions, results })
    }

    fn cast(&mut self) -> Result<Expression<'q>> {
        self.take();
        let cast = self.in_parentheses(|parser| {
            let value = parser.expression()?;
            parser.expect(K::As)?;
            Ok(Expression::Cast(Box::new(value), parser.cast_type()?))
        })?;
        self.members(cast)
    }

    fn cast_type(&mut self) -> Result<CastType<'q>> {
        let path = self.path("a type")?;
        let Some(mut primitive) = primitive(&path) else { return Ok(CastType::Reference(path)) };
        if self.is_symbol_at(0, "(") {
            let size = |parser: &mut Self| {
                parser.peek(0).text.parse::<u32>().map_err(|_| parser.expected("a whole number")).inspect(|_| _ = parser.take())
            };
            let sizes = self.in_parentheses(|parser| parser.list(size))?;
            match &mut primitive {
                Type::String { length, .. } => *length = sizes[0],
                Type::Number { digits, fraction, .. } => (*digits, *fraction) = (sizes[0], sizes.get(1).copied().unwrap_or(0)),
                _ => {}
            }
        }
        Ok(CastType::Primitive(primitive))
    }
}

/// The primitive type that `path` names, if it names one.
pub fn primitive(path: &[Name<'_>]) -> Option<Type> {
    let [Name { text, .. }] = path else { return None };
    let known =
        [("Строка", "String"), ("Число", "Number"), ("Дата", "Date"), ("Булево", "Boolean"), ("УникальныйИдентификатор", "UUID")];
    known.into_iter().find(|(russian, english)| is_either(text, russian, english)).map(|(_, english)| Type::from_english(english))
}
