//! The grammar of `ИЗ`: tables, their arguments, and joins.

use super::cursor::Parser;
use super::error::{MAX_NESTING, Result};
use super::keyword::Keyword as K;
use super::lexer::Class;
use super::tree::{Argument, Purpose, Select, Source, Table};

impl<'q> Parser<'q> {
    pub fn source_with_joins(&mut self, select: &mut Select<'q>) -> Result<()> {
        let starts_query = (1..=MAX_NESTING)
            .map(|ahead| (self.is_symbol_at(ahead, "("), self.keyword_at(ahead)))
            .find(|(is_open, _)| !is_open);
        if self.is_symbol_at(0, "(")
            && starts_query.is_some_and(|(_, keyword)| keyword != Some(K::Select))
        {
            self.in_parentheses(|parser| parser.source_with_joins(select))?;
        } else {
            let table = self.table()?;
            select.sources.push(Source {
                table,
                alias: self.alias()?,
            });
        }
        self.joins(select)
    }

    fn table(&mut self) -> Result<Table<'q>> {
        if self.is_symbol_at(0, "(") {
            return self.in_parentheses(|parser| {
                if parser.is_symbol_at(0, "(") {
                    parser.table()
                } else {
                    Ok(Table::Query(Box::new(parser.query()?)))
                }
            });
        }
        if self.peek(0).class == Class::Parameter {
            return Ok(Table::Parameter(self.parameter()));
        }
        if !self.is_name_at(0) {
            return Err(self.expected("a table"));
        }
        let path = self.path("a table")?;
        Ok(Table::Named(
            path,
            if self.is_symbol_at(0, "(") {
                self.arguments()?
            } else {
                Vec::new()
            },
        ))
    }

    fn is_join_at(&self, ahead: usize) -> bool {
        matches!(
            self.keyword_at(ahead),
            Some(K::Left | K::Right | K::Full | K::Inner | K::Join)
        )
    }

    /// A join in braces is optional for the platform, but its table is used like any other.
    fn joins(&mut self, select: &mut Select<'q>) -> Result<()> {
        loop {
            // Working vendor queries have a comma before a join.
            if self.is_symbol_at(0, ",") && self.is_join_at(1) {
                self.take();
            }
            if self.is_symbol_at(0, "{") && self.is_join_at(1) {
                self.take();
                self.nested(|parser| parser.joins(select))?;
                self.expect_symbol("}")?;
            } else if self.is_join_at(0) {
                if !self.is_at(K::Join) {
                    if self.is_at(K::Inner) && self.keyword_at(1) == Some(K::Outer) {
                        self.doubt("an inner join is not an outer one; leave out ВНЕШНЕЕ (OUTER)");
                    }
                    self.take();
                    self.eat(K::Outer);
                }
                self.expect(K::Join)?;
                self.nested(|parser| parser.source_with_joins(select))?;
                if !self.eat(K::By) {
                    return Err(self.expected("ПО (ON) and the join's condition"));
                }
                select.join_conditions.push(self.expression()?);
            } else {
                return Ok(());
            }
        }
    }

    pub fn arguments(&mut self) -> Result<Vec<Argument<'q>>> {
        let argument = |parser: &mut Self| {
            let mut argument = Argument::default();
            while ![",", ")"]
                .iter()
                .any(|symbol| parser.is_symbol_at(0, symbol))
            {
                if parser.eat_symbol("{") {
                    argument.offers.extend(parser.offers(Purpose::Filter)?);
                } else if argument.expression.is_none() {
                    argument.expression = Some(parser.expression()?);
                    parser.eat_direction();
                } else {
                    break;
                }
            }
            Ok(argument)
        };
        let was_in_arguments = std::mem::replace(&mut self.is_in_arguments, true);
        let arguments = self.in_parentheses(|parser| parser.list(argument));
        self.is_in_arguments = was_in_arguments;
        arguments
    }
}
