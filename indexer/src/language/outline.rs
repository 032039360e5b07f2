//! The public outline of a query, made from the parser's tree.

use super::ast;
use super::tree::{Content, Expression, Form, Item, Offer, Path, Query, Select, Statement, Table};

pub fn statement(statement: Statement<'_>) -> ast::Statement<'_> {
    match statement {
        Statement::Query(whole) => ast::Statement::Query(query(whole)),
        Statement::Drop(name) => ast::Statement::Drop(name),
    }
}

fn query(query: Query<'_>) -> ast::Query<'_> {
    let mut ordering: Vec<_> = [query.order, query.index, query.totals, query.totals_by]
        .into_iter()
        .flatten()
        .collect();
    ordering.sort_by_key(|expression| expression.at);
    ast::Query {
        selects: query.selects.into_iter().map(select).collect(),
        ordering: expressions(ordering),
    }
}

fn select(select: Select<'_>) -> ast::Select<'_> {
    let mut sources = Vec::new();
    for source in select.sources {
        sources.push(ast::Source {
            table: table(source.table),
            alias: source.alias,
        });
    }
    ast::Select {
        at: select.at,
        items: items(select.items),
        into: select.into,
        add_to: select.add_to,
        sources,
        conditions: expressions(select.join_conditions.into_iter().chain(select.filter)),
        grouping: expressions(select.group_by.into_iter().chain(select.having)),
        offers: offers(select.offers),
    }
}

fn table(table: Table<'_>) -> ast::Table<'_> {
    match table {
        Table::Parameter(name) => ast::Table::Parameter(name),
        Table::Query(nested) => ast::Table::Query(Box::new(query(*nested))),
        Table::Named(path, given) => {
            let mut arguments = Vec::new();
            for argument in given {
                arguments.push(ast::Argument {
                    expression: argument.expression.map(expression),
                    offers: offers(argument.offers),
                });
            }
            ast::Table::Named(path, arguments)
        }
    }
}

fn items(all: Vec<Item<'_>>) -> Vec<ast::Item<'_>> {
    let mut outlined = Vec::new();
    for item in all {
        let content = match item.content {
            Content::Expression(value) => ast::Content::Expression(expression(value)),
            Content::Star(owner) => ast::Content::Star(owner.map(names), item.at),
            Content::Nested(section, columns) => {
                ast::Content::Nested(names(section), items(columns))
            }
            Content::EmptyTable(columns) => ast::Content::EmptyTable(columns),
        };
        outlined.push(ast::Item {
            content,
            alias: item.alias,
        });
    }
    outlined
}

/// The names that lead to a table; of a cast's section, those after the cast.
fn names(table: Expression<'_>) -> Path<'_> {
    match table.form {
        Form::Path(path) | Form::Members(_, path) => path,
        _ => vec![ast::Name {
            text: "",
            at: table.at,
        }],
    }
}

fn offers(all: Vec<Offer<'_>>) -> Vec<ast::Offer<'_>> {
    let mut outlined = Vec::new();
    for offer in all {
        outlined.push(ast::Offer {
            purpose: offer.purpose,
            expression: expression(offer.expression),
            alias: offer.alias,
        });
    }
    outlined
}

fn expressions<'q>(all: impl IntoIterator<Item = Expression<'q>>) -> Vec<ast::Expression<'q>> {
    all.into_iter().map(expression).collect()
}

pub fn expression(whole: Expression<'_>) -> ast::Expression<'_> {
    match whole.form {
        Form::Path(path) => ast::Expression::Path(path),
        Form::Literal { of, .. } => ast::Expression::Literal(of),
        Form::Parameter(name) => ast::Expression::Parameter(name),
        Form::Logic(operands) => ast::Expression::Logic(expressions(operands)),
        Form::IsNull(value) => ast::Expression::Logic(vec![expression(*value)]),
        Form::Comparison(_, operands) => ast::Expression::Comparison(expressions(operands)),
        Form::Arithmetic {
            operands,
            is_only_sum,
        } => ast::Expression::Arithmetic {
            operands: expressions(operands),
            is_only_sum,
        },
        Form::Case {
            subject,
            conditions,
            results,
        } => {
            let subject = subject.map(|subject| *subject);
            ast::Expression::Case {
                conditions: expressions(subject.into_iter().chain(conditions)),
                results: expressions(results),
            }
        }
        Form::Call(name, arguments) => ast::Expression::Call(name, expressions(arguments)),
        Form::Star => ast::Expression::Star,
        Form::Cast(value, target) => ast::Expression::Cast(Box::new(expression(*value)), target),
        Form::Value(path) => ast::Expression::Value(path),
        Form::Type(path) => ast::Expression::Type(path),
        Form::Refs(value, table) => ast::Expression::Refs(Box::new(expression(*value)), table),
        Form::Members(owner, path) => ast::Expression::Members(Box::new(expression(*owner)), path),
        Form::Tuple(operands) => ast::Expression::Tuple(expressions(operands)),
        Form::Query(nested) => ast::Expression::Query(Box::new(query(*nested))),
    }
}
