//! The grammar of batches, queries and their clauses.

use super::ast::{Argument, Content, Expression, Item, Name, Offer, Purpose, Query, Select, Source, Statement, Table};
use super::cursor::Parser;
use super::keyword::Keyword as K;
use super::lexer::Class;
use super::{MAX_NESTING, Result};

impl<'q> Parser<'q> {
    pub fn batch(&mut self) -> Result<Vec<Statement<'q>>> {
        let mut statements = Vec::new();
        loop {
            statements.push(if self.eat(K::Drop) {
                Statement::Drop(self.name("a temporary table")?)
            } else {
                Statement::Query(self.query()?)
            });
            let is_separated = self.is_symbol_at(0, ";");
            while self.eat_symbol(";") {}
            if !is_separated || self.peek(0).class == Class::End {
                return self.end().map(|()| statements);
            }
        }
    }

    pub fn query(&mut self) -> Result<Query<'q>> {
        let mut query = Query::default();
        loop {
            query.selects.push(self.select()?);
            self.tail(&mut query)?;
            if !self.eat(K::Union) {
                return Ok(query);
            }
            self.eat(K::All);
        }
    }

    fn select(&mut self) -> Result<Select<'q>> {
        let mut select = Select { at: self.peek(0).at, ..Select::default() };
        self.expect(K::Select)?;
        loop {
            if self.is_at(K::Top) && self.peek(1).class == Class::Number {
                self.take();
                self.take();
            } else if !self.eat(K::Allowed) && !self.eat(K::Distinct) {
                break;
            }
        }
        select.items = self.list(Self::item)?;
        self.blocks(&mut select)?;
        if self.eat(K::Into) {
            select.into = Some(self.name("a name for the temporary table")?);
        } else if self.eat(K::Add) {
            select.add_to = Some(self.name("a temporary table")?);
        }
        self.blocks(&mut select)?;
        if self.eat(K::From) {
            self.list(|parser| parser.source_with_joins(&mut select))?;
        }
        self.blocks(&mut select)?;
        if self.eat(K::Where) {
            select.conditions.push(self.expression()?);
        }
        self.blocks(&mut select)?;
        if self.eat(K::Group) {
            self.expect(K::By)?;
            select.grouping = self.expressions_or_sets(K::Grouping)?;
        }
        self.blocks(&mut select)?;
        if self.eat(K::Having) {
            select.grouping.push(self.expression()?);
        }
        Ok(select)
    }

    /// The clauses after a select, which real queries give in several orders.
    fn tail(&mut self, query: &mut Query<'q>) -> Result<()> {
        loop {
            if let Some(select) = query.selects.last_mut() {
                self.blocks(select)?;
            }
            if self.eat(K::Order) {
                self.expect(K::By)?;
                query.ordering.extend(self.list(Self::ordered)?);
            } else if self.eat(K::Index) {
                self.expect(K::By)?;
                query.ordering.extend(self.expressions_or_sets(K::Sets)?);
            } else if self.eat(K::Totals) {
                self.totals(query)?;
            } else if self.eat(K::For) {
                self.expect(K::Update)?;
                self.tables_for_update()?;
            } else if !self.eat(K::AutoOrder) {
                return Ok(());
            }
        }
    }

    fn tables_for_update(&mut self) -> Result<()> {
        if self.is_name_at(0) {
            // The English form is `FOR UPDATE OF`.
            if self.peek(0).text.eq_ignore_ascii_case("of") {
                self.take();
            }
            self.list(|parser| parser.path("a table"))?;
        }
        Ok(())
    }

    /// A plain list, or `ГРУППИРУЮЩИМ НАБОРАМ ((A, B), (A))` and `НАБОРАМ (…)`, which start with `opener`.
    fn expressions_or_sets(&mut self, opener: K) -> Result<Vec<Expression<'q>>> {
        let has_sets = self.is_at(opener) && (self.keyword_at(1) == Some(K::Sets) || self.is_symbol_at(1, "("));
        if !has_sets {
            let plain = self.list(Self::expression)?;
            self.eat(K::Unique);
            return Ok(plain);
        }
        self.take();
        self.eat(K::Sets);
        let set = |parser: &mut Self| {
            let members =
                parser.in_parentheses(
                    |parser| if parser.is_symbol_at(0, ")") { Ok(Vec::new()) } else { parser.list(Self::expression) },
                );
            parser.eat(K::Unique);
            members
        };
        Ok(self.in_parentheses(|parser| parser.list(set))?.into_iter().flatten().collect())
    }

    fn ordered(&mut self) -> Result<Expression<'q>> {
        let expression = if self.eat_symbol("*") { Expression::Star } else { self.expression()? };
        while self.eat(K::Hierarchy) || self.eat(K::Ascending) || self.eat(K::Descending) {}
        Ok(expression)
    }

    fn totals(&mut self, query: &mut Query<'q>) -> Result<()> {
        if !self.is_at(K::By) {
            query.ordering.extend(self.list(|parser| parser.expression().and_then(|total| parser.alias().map(|_| total)))?);
        }
        self.expect(K::By)?;
        if self.eat(K::Overall) && !self.eat_symbol(",") {
            return Ok(());
        }
        let group = |parser: &mut Self| {
            let field = parser.expression()?;
            parser.eat(K::Only);
            parser.eat(K::Hierarchy);
            if parser.eat(K::Periods) {
                parser.arguments()?;
            }
            parser.alias().map(|_| field)
        };
        query.ordering.extend(self.list(group)?);
        Ok(())
    }

    fn alias(&mut self) -> Result<Option<Name<'q>>> {
        let is_bare = self.is_name_at(0) && !self.is_symbol_at(1, ".") && !self.is_symbol_at(1, "(");
        (self.eat(K::As) || is_bare).then(|| self.name("an alias")).transpose()
    }

    fn item(&mut self) -> Result<Item<'q>> {
        let at = self.peek(0).at;
        let content = if self.eat_symbol("*") {
            Content::Star(None, at)
        } else if self.is_at(K::EmptyTable) && self.is_symbol_at(1, ".") {
            self.take();
            self.take();
            let column = |parser: &mut Self| {
                let name = if parser.is_word_at(0) { Some(parser.name("a column")?) } else { None };
                Ok(parser.alias()?.or(name).unwrap_or(Name { text: "", at }))
            };
            Content::EmptyTable(self.in_parentheses(|parser| parser.list(column))?)
        } else {
            match self.expression()? {
                Expression::Path(path) if self.eat_symbol(".") => {
                    if self.eat_symbol("*") {
                        Content::Star(Some(path), at)
                    } else {
                        Content::Nested(path, self.in_parentheses(|parser| parser.list(Self::item))?)
                    }
                }
                expression => Content::Expression(expression),
            }
        };
        Ok(Item { content, alias: self.alias()? })
    }

    fn source_with_joins(&mut self, select: &mut Select<'q>) -> Result<()> {
        let starts_query =
            (1..=MAX_NESTING).map(|ahead| (self.is_symbol_at(ahead, "("), self.keyword_at(ahead))).find(|(is_open, _)| !is_open);
        if self.is_symbol_at(0, "(") && starts_query.is_some_and(|(_, keyword)| keyword != Some(K::Select)) {
            self.in_parentheses(|parser| parser.source_with_joins(select))?;
        } else {
            let table = self.table()?;
            select.sources.push(Source { table, alias: self.alias()? });
        }
        self.joins(select)
    }

    fn table(&mut self) -> Result<Table<'q>> {
        if self.is_symbol_at(0, "(") {
            return self.in_parentheses(|parser| {
                if parser.is_symbol_at(0, "(") { parser.table() } else { Ok(Table::Query(Box::new(parser.query()?))) }
            });
        }
        if self.peek(0).class == Class::Parameter {
            return Ok(Table::Parameter(self.parameter()));
        }
        if !self.is_name_at(0) {
            return Err(self.expected("a table"));
        }
        let path = self.path("a table")?;
        Ok(Table::Named(path, if self.is_symbol_at(0, "(") { self.arguments()? } else { Vec::new() }))
    }

    fn is_join_at(&self, ahead: usize) -> bool {
        matches!(self.keyword_at(ahead), Some(K::Left | K::Right | K::Full | K::Inner | K::Join))
    }

    /// A join in braces is optional for the platform, but its table is used like any other.
    fn joins(&mut self, select: &mut Select<'q>) -> Result<()> {
        loop {
            if self.is_symbol_at(0, "{") && self.is_join_at(1) {
                self.take();
                self.nested(|parser| parser.joins(select))?;
                self.expect_symbol("}")?;
            } else if self.is_join_at(0) {
                if !self.is_at(K::Join) {
                    self.take();
                    self.eat(K::Outer);
                }
                self.expect(K::Join)?;
                self.nested(|parser| parser.source_with_joins(select))?;
                if !self.eat(K::By) {
                    return Err(self.expected("ПО (ON) and the join's condition"));
                }
                select.conditions.push(self.expression()?);
            } else {
                return Ok(());
            }
        }
    }

    fn arguments(&mut self) -> Result<Vec<Argument<'q>>> {
        let argument = |parser: &mut Self| {
            let mut argument = Argument::default();
            while ![",", ")"].iter().any(|symbol| parser.is_symbol_at(0, symbol)) {
                if parser.eat_symbol("{") {
                    argument.offers.extend(parser.offers(Purpose::Filter)?);
                } else if argument.expression.is_none() {
                    argument.expression = Some(parser.expression()?);
                } else {
                    break;
                }
            }
            Ok(argument)
        };
        self.in_parentheses(|parser| parser.list(argument))
    }

    /// Any `{...}` blocks at this point.
    fn blocks(&mut self, select: &mut Select<'q>) -> Result<()> {
        while self.eat_symbol("{") {
            let purpose = match self.keyword_at(0) {
                Some(K::Select) => Purpose::Select,
                Some(K::Where) => Purpose::Filter,
                Some(K::Order | K::Totals) => Purpose::Order,
                Some(K::Characteristics) => {
                    self.skip_block()?;
                    continue;
                }
                _ => return Err(self.expected("ВЫБРАТЬ, ГДЕ, УПОРЯДОЧИТЬ ПО, ИТОГИ ПО or ХАРАКТЕРИСТИКИ after `{`")),
            };
            self.take();
            self.eat(K::By);
            select.offers.extend(self.offers(purpose)?);
        }
        Ok(())
    }

    /// Characteristics are rows of a database, so the block names no field that a snapshot could know.
    fn skip_block(&mut self) -> Result<()> {
        let mut open = 1usize;
        while open > 0 {
            if self.peek(0).class == Class::End {
                return Err(self.expected("`}`"));
            }
            open = open + usize::from(self.is_symbol_at(0, "{")) - usize::from(self.is_symbol_at(0, "}"));
            self.take();
        }
        Ok(())
    }

    /// The fields of a block, and its closing brace. Here `.*` means "with child fields".
    fn offers(&mut self, purpose: Purpose) -> Result<Vec<Offer<'q>>> {
        let offer = |parser: &mut Self| {
            let expression = if parser.eat_symbol("*") { Expression::Star } else { parser.expression()? };
            if parser.eat_symbol(".") && !parser.eat_symbol("*") {
                parser.in_parentheses(|parser| parser.list(Self::item))?;
            }
            Ok(Offer { purpose, expression, alias: parser.alias()? })
        };
        let offers = if self.is_symbol_at(0, "}") { Vec::new() } else { self.list(offer)? };
        self.expect_symbol("}")?;
        Ok(offers)
    }
}
