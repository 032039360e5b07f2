//! The grammar of batches, queries and their clauses.

use super::cursor::Parser;
use super::error::Result;
use super::keyword::Keyword as K;
use super::lexer::Class;
use super::tree::{
    Content, Expression, Form, Item, Name, Offer, Path, Purpose, Query, Select, Statement,
    is_placeholder,
};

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
        let mut merges_rows = false;
        loop {
            query.selects.push(Select {
                merges_rows,
                ..self.select()?
            });
            self.tail(&mut query)?;
            if !self.eat(K::Union) {
                return Ok(query);
            }
            merges_rows = !self.eat(K::All);
        }
    }

    fn select(&mut self) -> Result<Select<'q>> {
        let mut select = Select {
            at: self.peek(0).at,
            ..Select::default()
        };
        self.expect(K::Select)?;
        self.modifiers(&mut select);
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
            select.filter = Some(self.expression()?);
        }
        self.blocks(&mut select)?;
        if self.eat(K::Group) {
            self.expect(K::By)?;
            select.group_by = self.expressions_or_sets(K::Grouping)?;
        }
        self.blocks(&mut select)?;
        if self.eat(K::Having) {
            select.having = Some(self.expression()?);
        }
        Ok(select)
    }

    fn modifiers(&mut self, select: &mut Select<'q>) {
        loop {
            let next = self.peek(1);
            if self.is_at(K::Top) && (next.class == Class::Number || is_placeholder(next.text)) {
                self.take();
                self.take();
                select.has_top = true;
            } else if self.is_at(K::Allowed) {
                select.allowed_at = Some(self.take().at);
            } else if self.eat(K::Distinct) {
                select.is_distinct = true;
            } else {
                return;
            }
        }
    }

    /// The clauses after a select, which real queries give in several orders.
    fn tail(&mut self, query: &mut Query<'q>) -> Result<()> {
        loop {
            if let Some(select) = query.selects.last_mut() {
                self.blocks(select)?;
            }
            if self.eat(K::Order) {
                self.expect(K::By)?;
                query.order.extend(self.list(Self::ordered)?);
            } else if self.eat(K::Index) {
                self.expect(K::By)?;
                query.index.extend(self.expressions_or_sets(K::Sets)?);
            } else if self.is_at(K::Totals) {
                query.totals_at = Some(self.take().at);
                self.totals(query)?;
            } else if self.eat(K::For) {
                self.expect(K::Update)?;
                query.locked.extend(self.tables_for_update()?);
            } else if !self.eat(K::AutoOrder) {
                return Ok(());
            }
        }
    }

    fn tables_for_update(&mut self) -> Result<Vec<Path<'q>>> {
        if !self.is_name_at(0) {
            return Ok(Vec::new());
        }
        // The English form is `FOR UPDATE OF`.
        if self.peek(0).text.eq_ignore_ascii_case("of") {
            self.take();
        }
        self.list(|parser| parser.path("a table"))
    }

    /// A plain list, or `ГРУППИРУЮЩИМ НАБОРАМ ((A, B), (A))` and `НАБОРАМ (…)`, which start with
    /// `opener`.
    fn expressions_or_sets(&mut self, opener: K) -> Result<Vec<Expression<'q>>> {
        let has_sets = self.is_at(opener)
            && (self.keyword_at(1) == Some(K::Sets) || self.is_symbol_at(1, "("));
        if !has_sets {
            let plain = self.list(Self::key)?;
            self.eat(K::Unique);
            return Ok(plain);
        }
        self.take();
        self.eat(K::Sets);
        let set = |parser: &mut Self| {
            let members = parser.in_parentheses(|parser| {
                if parser.is_symbol_at(0, ")") {
                    Ok(Vec::new())
                } else {
                    parser.list(Self::expression)
                }
            });
            parser.eat(K::Unique);
            members
        };
        Ok(self
            .in_parentheses(|parser| parser.list(set))?
            .into_iter()
            .flatten()
            .collect())
    }

    fn ordered(&mut self) -> Result<Expression<'q>> {
        let expression = self.key()?;
        self.eat_direction();
        Ok(expression)
    }

    pub fn eat_direction(&mut self) {
        while self.eat(K::Hierarchy) || self.eat(K::Ascending) || self.eat(K::Descending) {}
    }

    /// What rows are grouped or ordered by. `T.*` and `T.Section.(A, B)` are taken, and not judged.
    fn key(&mut self) -> Result<Expression<'q>> {
        let expression = self.star_or_expression()?;
        if !matches!(expression.form, Form::Path(_)) || !self.eat_symbol(".") {
            return Ok(expression);
        }
        if !self.eat_symbol("*") {
            self.in_parentheses(|parser| parser.list(Self::ordered))?;
        }
        Ok(Expression {
            at: expression.at,
            form: Form::Star,
        })
    }

    fn totals(&mut self, query: &mut Query<'q>) -> Result<()> {
        if !self.is_at(K::By) {
            query.totals.extend(self.list(|parser| {
                parser
                    .expression()
                    .and_then(|total| parser.alias().map(|_| total))
            })?);
        }
        self.expect(K::By)?;
        // The comma after `ОБЩИЕ` may be left out.
        if self.eat(K::Overall) && !self.eat_symbol(",") && !self.is_name_at(0) {
            return Ok(());
        }
        let group = |parser: &mut Self| {
            // Vendor queries also put it after a field.
            if parser.is_at(K::Overall) {
                return Ok(Expression {
                    at: parser.take().at,
                    form: Form::Star,
                });
            }
            let field = parser.expression()?;
            parser.eat(K::Only);
            parser.eat(K::Hierarchy);
            if parser.eat(K::Periods) {
                parser.arguments()?;
            }
            parser.alias().map(|_| field)
        };
        query.totals_by.extend(self.list(group)?);
        Ok(())
    }

    pub fn alias(&mut self) -> Result<Option<Name<'q>>> {
        let is_bare =
            self.is_name_at(0) && !self.is_symbol_at(1, ".") && !self.is_symbol_at(1, "(");
        if !self.eat(K::As) && !is_bare {
            return Ok(None);
        }
        if matches!(
            self.keyword_at(0),
            Some(K::Select | K::As | K::From | K::Where | K::In | K::And | K::Or | K::Not | K::By)
        ) {
            self.doubt(format!(
                "{} is a keyword, which 1C may not take as an alias; choose another",
                self.peek(0).text
            ));
        }
        self.name("an alias").map(Some)
    }

    fn item(&mut self) -> Result<Item<'q>> {
        let at = self.peek(0).at;
        let content = if self.eat_symbol("*") {
            Content::Star(None)
        } else if self.is_at(K::EmptyTable) && self.is_symbol_at(1, ".") {
            self.take();
            self.take();
            let column = |parser: &mut Self| {
                let name = if parser.is_word_at(0) {
                    Some(parser.name("a column")?)
                } else {
                    None
                };
                Ok(parser.alias()?.or(name).unwrap_or(Name { text: "", at }))
            };
            Content::EmptyTable(self.in_parentheses(|parser| parser.list(column))?)
        } else {
            let expression = self.expression()?;
            let may_be_table = matches!(expression.form, Form::Path(_) | Form::Members(..));
            if !may_be_table || !self.eat_symbol(".") {
                Content::Expression(expression)
            } else if self.eat_symbol("*") {
                Content::Star(Some(expression))
            } else {
                Content::Nested(
                    expression,
                    self.in_parentheses(|parser| parser.list(Self::item))?,
                )
            }
        };
        Ok(Item {
            at,
            content,
            alias: self.alias()?,
        })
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
                _ => {
                    return Err(self.expected(
                        "ВЫБРАТЬ, ГДЕ, УПОРЯДОЧИТЬ ПО, ИТОГИ ПО or ХАРАКТЕРИСТИКИ after `{`",
                    ));
                }
            };
            self.take();
            self.eat(K::By);
            select.offers.extend(self.offers(purpose)?);
        }
        Ok(())
    }

    /// Characteristics are rows of a database, so the block names no field that a snapshot could
    /// know.
    fn skip_block(&mut self) -> Result<()> {
        let mut open = 1usize;
        while open > 0 {
            if self.peek(0).class == Class::End {
                return Err(self.expected("`}`"));
            }
            open = open + usize::from(self.is_symbol_at(0, "{"))
                - usize::from(self.is_symbol_at(0, "}"));
            self.take();
        }
        Ok(())
    }

    /// The fields of a block, and its closing brace.
    pub fn offers(&mut self, purpose: Purpose) -> Result<Vec<Offer<'q>>> {
        let was_in_braces = std::mem::replace(&mut self.is_in_braces, true);
        let offers = if self.is_symbol_at(0, "}") {
            Vec::new()
        } else {
            self.list(|parser| parser.offer(purpose))?
        };
        self.is_in_braces = was_in_braces;
        self.expect_symbol("}")?;
        Ok(offers)
    }

    fn offer(&mut self, purpose: Purpose) -> Result<Offer<'q>> {
        let expression = self.star_or_expression()?;
        if self.eat_symbol(".") {
            self.in_parentheses(|parser| parser.list(Self::item))?;
        }
        Ok(Offer {
            purpose,
            expression,
            alias: self.alias()?,
        })
    }
}
