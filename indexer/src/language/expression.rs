//! The grammar of expressions, from the loosest operator to the tightest.

use super::cursor::Parser;
use super::error::Result;
use super::keyword::Keyword as K;
use super::lexer::{Class, Quotes, Token};
use super::tree::{CastType, Expression, Form, Name, Operator, Path, is_placeholder};
use crate::model::Type;
use crate::model::name::is_either;

impl<'q> Parser<'q> {
    /// Which of `И` and `ИЛИ` binds tighter changes no name and no type.
    pub fn expression(&mut self) -> Result<Expression<'q>> {
        let first = self.negation()?;
        if !self.is_at(K::And) && !self.is_at(K::Or) {
            return Ok(first);
        }
        let at = first.at;
        let mut operands = vec![first];
        while self.eat(K::And) || self.eat(K::Or) {
            operands.push(self.negation()?);
        }
        Ok(Expression {
            at,
            form: Form::Logic(operands),
        })
    }

    fn negation(&mut self) -> Result<Expression<'q>> {
        let at = self.peek(0).at;
        let is_negated = self.is_at(K::Not);
        while self.eat(K::Not) {}
        let left = self.arithmetic()?;
        let operand = self.compared(left)?;
        Ok(if is_negated {
            Expression {
                at,
                form: Form::Logic(vec![operand]),
            }
        } else {
            operand
        })
    }

    fn compared(&mut self, left: Expression<'q>) -> Result<Expression<'q>> {
        let at = left.at;
        if self.is_at(K::Not)
            && matches!(
                self.keyword_at(1),
                Some(K::In | K::Between | K::Like | K::Refs)
            )
        {
            self.take();
        }
        let form = if ["=", "<>", "<", ">", "<=", ">="]
            .iter()
            .any(|symbol| self.eat_symbol(symbol))
        {
            let right = if self.is_at(K::Not) {
                self.nested(Self::negation)?
            } else {
                self.arithmetic()?
            };
            Form::Comparison(Operator::Compare, vec![left, right])
        } else if self.eat(K::In) {
            let operator = if self.eat(K::Hierarchy) {
                Operator::InHierarchy
            } else {
                Operator::In
            };
            let mut operands = self.in_parentheses(Self::query_or_list)?;
            operands.insert(0, left);
            Form::Comparison(operator, operands)
        } else if self.eat(K::Between) {
            let low = self.arithmetic()?;
            self.expect(K::And)?;
            Form::Comparison(Operator::Compare, vec![left, low, self.arithmetic()?])
        } else if self.eat(K::Like) {
            let mut operands = vec![left, self.arithmetic()?];
            if self.eat(K::Escape) {
                operands.push(self.arithmetic()?);
            }
            Form::Comparison(Operator::Like, operands)
        } else if self.eat(K::Is) {
            self.eat(K::Not);
            if !self.eat(K::Null) {
                return Err(self.expected("NULL"));
            }
            Form::IsNull(Box::new(left))
        } else if self.is_at_refs() {
            self.take();
            Form::Refs(Box::new(left), self.path("a table")?)
        } else {
            return Ok(left);
        };
        // `А ЕСТЬ NULL = ЛОЖЬ` compares a comparison.
        self.nested(|parser| parser.compared(Expression { at, form }))
    }

    /// `Ссылка` is also an alias without `КАК`.
    fn is_at_refs(&self) -> bool {
        self.is_at(K::Refs)
            && self.is_word_at(1)
            && (self.is_symbol_at(2, ".") || is_placeholder(self.peek(1).text))
    }

    fn query_or_list(&mut self) -> Result<Vec<Expression<'q>>> {
        if !self.is_at(K::Select) {
            return self.list(|parser| {
                let expression = parser.expression()?;
                if parser.is_in_arguments {
                    parser.eat_direction();
                }
                Ok(expression)
            });
        }
        let at = self.peek(0).at;
        Ok(vec![Expression {
            at,
            form: Form::Query(Box::new(self.query()?)),
        }])
    }

    fn arithmetic(&mut self) -> Result<Expression<'q>> {
        let at = self.peek(0).at;
        let mut operands = Vec::new();
        let mut is_only_sum = true;
        loop {
            while self.is_symbol_at(0, "-") || self.is_symbol_at(0, "+") {
                is_only_sum &= self.take().text == "+";
            }
            let operand = self.primary()?;
            let has_more = ["+", "-", "*", "/", "%"]
                .iter()
                .any(|symbol| self.is_symbol_at(0, symbol));
            if !has_more
                && operands.is_empty()
                && (is_only_sum || matches!(operand.form, Form::Literal { .. }))
            {
                return Ok(operand);
            }
            operands.push(operand);
            if !has_more {
                return Ok(Expression {
                    at,
                    form: Form::Arithmetic {
                        operands,
                        is_only_sum,
                    },
                });
            }
            if self.is_symbol_at(0, "%") && !self.is_in_braces {
                self.doubt(
                    "only data composition is known to have `%`; compute the remainder with ЦЕЛ \
                     (INT)",
                );
            }
            is_only_sum &= self.take().text == "+";
        }
    }

    pub fn parameter(&mut self) -> Name<'q> {
        let token = self.take();
        Name {
            text: &token.text[1..],
            at: token.at,
        }
    }

    fn primary(&mut self) -> Result<Expression<'q>> {
        let token = self.peek(0);
        let keyword = self.keyword_at(0);
        let is_call = self.is_symbol_at(1, "(");
        if self.is_symbol_at(0, "(") {
            let mut inside = self.in_parentheses(Self::query_or_list)?;
            let inside = if inside.len() == 1 {
                inside.remove(0)
            } else {
                Expression {
                    at: token.at,
                    form: Form::Tuple(inside),
                }
            };
            return self.members(inside);
        }
        let form = match keyword {
            _ if let Some(of) = literal_type(token, keyword, self.quotes) => Form::Literal {
                of,
                text: self.take().text,
            },
            _ if token.class == Class::Parameter => Form::Parameter(self.parameter()),
            Some(K::Case) if self.starts_case() => self.nested(Self::case)?,
            Some(K::Cast) if is_call => self.cast()?,
            Some(K::Value) if is_call => Form::Value(self.quoted_name()?),
            Some(K::Type) if is_call => Form::Type(self.quoted_name()?),
            // `LEFT` and `RIGHT` are functions too.
            Some(K::Left | K::Right) if is_call => self.path_or_call()?,
            _ if self.is_name_at(0) || self.is_reserved_field() => self.path_or_call()?,
            _ => return Err(self.expected("a field, a value or an expression")),
        };
        self.members(Expression { at: token.at, form })
    }

    /// The name in `ЗНАЧЕНИЕ(…)` or `ТИП(…)`.
    fn quoted_name(&mut self) -> Result<Path<'q>> {
        self.take();
        self.in_parentheses(|parser| parser.path("a name such as Справочник.Товары"))
    }

    /// `Order` and `Group` are common names of fields, and start a clause only before `BY`.
    /// `Конец` is one too, and an operand is never wanted where it ends a `ВЫБОР`.
    fn is_reserved_field(&self) -> bool {
        if self.is_at(K::End) {
            return true;
        }
        matches!(self.keyword_at(0), Some(K::Order | K::Group | K::Index))
            && self.keyword_at(1) != Some(K::By)
    }

    fn starts_case(&self) -> bool {
        let next = self.peek(1);
        self.keyword_at(1) == Some(K::When)
            || self.is_name_at(1)
            || self.is_symbol_at(1, "(")
            || matches!(next.class, Class::Parameter | Class::Number | Class::String)
    }

    fn path_or_call(&mut self) -> Result<Form<'q>> {
        let path = self.path("a field")?;
        if !self.is_symbol_at(0, "(") {
            return Ok(Form::Path(path));
        }
        let arguments = self.in_parentheses(|parser| {
            parser.eat(K::Distinct);
            if parser.is_symbol_at(0, "*") {
                Ok(vec![parser.star_or_expression()?])
            } else if parser.is_symbol_at(0, ")") {
                Ok(Vec::new())
            } else {
                parser.list(Self::expression)
            }
        })?;
        Ok(Form::Call(path, arguments))
    }

    pub fn star_or_expression(&mut self) -> Result<Expression<'q>> {
        let at = self.peek(0).at;
        if self.eat_symbol("*") {
            Ok(Expression {
                at,
                form: Form::Star,
            })
        } else {
            self.expression()
        }
    }

    fn members(&mut self, mut owner: Expression<'q>) -> Result<Expression<'q>> {
        if self.is_symbol_at(0, ".") && self.is_word_at(1) {
            self.take();
            owner = Expression {
                at: owner.at,
                form: Form::Members(Box::new(owner), self.path("a field")?),
            };
        }
        // "With child fields" changes no name and no type.
        if self.is_in_braces && self.is_symbol_at(0, ".") && self.is_symbol_at(1, "*") {
            self.take();
            self.take();
        }
        Ok(owner)
    }

    fn case(&mut self) -> Result<Form<'q>> {
        self.take();
        let subject = if self.is_at(K::When) {
            None
        } else {
            Some(Box::new(self.expression()?))
        };
        let mut conditions = Vec::new();
        let mut results = Vec::new();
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
        Ok(Form::Case {
            subject,
            conditions,
            results,
        })
    }

    fn cast(&mut self) -> Result<Form<'q>> {
        self.take();
        self.in_parentheses(|parser| {
            let value = parser.expression()?;
            parser.expect(K::As)?;
            Ok(Form::Cast(Box::new(value), parser.cast_type()?))
        })
    }

    fn cast_type(&mut self) -> Result<CastType<'q>> {
        let path = self.path("a type")?;
        let Some(mut primitive) = primitive(&path) else {
            return Ok(CastType::Reference(path));
        };
        if self.is_symbol_at(0, "(") {
            let size = |parser: &mut Self| {
                parser
                    .peek(0)
                    .text
                    .parse::<u32>()
                    .map_err(|_| parser.expected("a whole number"))
                    .inspect(|_| _ = parser.take())
            };
            let sizes = self.in_parentheses(|parser| parser.list(size))?;
            match &mut primitive {
                Type::String { length, .. } => *length = sizes[0],
                Type::Number {
                    digits, fraction, ..
                } => {
                    *digits = sizes[0];
                    *fraction = sizes.get(1).copied().unwrap_or(0);
                }
                _ => {}
            }
        }
        Ok(CastType::Primitive(primitive))
    }
}

fn literal_type(token: Token<'_>, keyword: Option<K>, quotes: Quotes) -> Option<Type> {
    match (token.class, keyword) {
        (Class::Number, _) => {
            let (whole, fraction) = token.text.split_once('.').unwrap_or((token.text, ""));
            let digits = (whole.len() + fraction.len()) as u32;
            Some(Type::Number {
                digits,
                fraction: fraction.len() as u32,
                non_negative: false,
            })
        }
        (Class::String, _) => {
            let length = quotes.content(token.text).chars().count();
            // Length 0 would mean unlimited.
            Some(Type::String {
                length: length.max(1) as u32,
                fixed: false,
            })
        }
        (_, Some(K::True | K::False)) => Some(Type::Boolean),
        (_, Some(K::Null)) => Some(Type::platform("Null")),
        (_, Some(K::Undefined)) => Some(Type::platform("Undefined")),
        _ => None,
    }
}

/// The primitive type that `path` names, if it names one.
pub fn primitive(path: &[Name<'_>]) -> Option<Type> {
    let [Name { text, .. }] = path else {
        return None;
    };
    let known = [
        ("Строка", "String"),
        ("Число", "Number"),
        ("Дата", "Date"),
        ("Булево", "Boolean"),
        ("УникальныйИдентификатор", "UUID"),
    ];
    known
        .into_iter()
        .find(|(russian, english)| is_either(text, russian, english))
        .map(|(_, english)| Type::from_english(english))
}
