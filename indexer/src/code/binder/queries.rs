//! Queries in module code: their texts, and the way from a text to the rows that it gives.

use std::cell::Cell;
use std::rc::Rc;

use onecarta_syntax::tree::{Call, Constant, Expression, Name, Text};

use super::members::Lookup;
use super::query_text::{Spelled, starts_query};
use super::reporting::Grounds;
use super::state::{Binder, PendingFinding, PendingQuery};
use super::value::{Known, Query, QueryText, Rows, RowsShape, Value};
use crate::code::outcome::{CodeRule, Use};
use crate::code::platform::Member;
use crate::model::name::is_either;
use crate::resolve::query::{QueryResult, UnaliasedColumn, check_in_module};

impl<'a> Binder<'a> {
    pub fn string(&mut self, string: &'a Text<'a>) -> Known<'a> {
        if !starts_query(string) {
            self.plain_string(string);
            return Known::default();
        }
        let mut spelled = Spelled::default();
        spelled.push_string(string);
        self.query(spelled, &[string], false)
    }

    /// `А + Б + …`. From its first string that starts a query, the rest is read as one text.
    pub fn concatenation(&mut self, operands: &[&'a Expression<'a>]) -> Known<'a> {
        let is_start = |operand: &&Expression<'_>| matches!(operand, Expression::Text(string) if starts_query(string));
        let Some(start) = operands.iter().position(is_start) else {
            self.escaping(operands.iter().copied());
            return Known::default();
        };
        self.escaping(operands[..start].iter().copied());
        let mut spelled = Spelled::default();
        let mut strings = Vec::new();
        for &operand in &operands[start..] {
            if let Expression::Text(string) = operand {
                spelled.push_string(string);
                strings.push(string);
            } else {
                self.escaping([operand]);
                spelled.push_placeholder();
            }
        }
        let known = self.query(spelled, &strings, strings.len() < operands.len());
        if start > 0 { Known::default() } else { known }
    }

    fn query(&mut self, spelled: Spelled, strings: &[&'a Text<'a>], is_part: bool) -> Known<'a> {
        let checked = check_in_module(self.library, &spelled.text);
        for &(at, node) in &checked.places {
            self.refer_to_node(node, Use::Read, spelled.module_offset(at));
        }
        for UnaliasedColumn { path, name } in checked.unaliased {
            let start = spelled.module_offset(path.start) as usize;
            let path = start..spelled.module_offset(path.end - 1) as usize + 1;
            self.bound.unaliased.push(UnaliasedColumn { path, name });
        }
        if !checked.is_parsed {
            for string in strings {
                self.plain_string(string);
            }
        }
        let text = Rc::new(QueryText {
            results: checked.results,
            is_used: Cell::new(false),
            is_altered: Cell::new(is_part),
        });
        let is_judged = self.is_compiled(strings[0].contexts) && self.library.facts().has_base;
        if is_judged && !checked.findings.is_empty() {
            let mut findings = Vec::new();
            for found in checked.findings {
                let in_query = found.finding.at;
                let at = spelled.module_offset(in_query);
                let is_error = found.is_certain && !(found.is_of_name && self.is_guarded());
                let mut finding =
                    self.finding_at(CodeRule::Query, is_error, at, found.finding.message);
                finding.suggestions = found.finding.suggestions;
                findings.push(PendingFinding {
                    finding,
                    at: in_query,
                    is_of_name: found.is_of_name,
                });
            }
            self.queries.push(PendingQuery {
                text: text.clone(),
                source: spelled.text,
                findings,
            });
        }
        Known::certain(Value::QueryText(text))
    }

    /// A text that runs as it stands is judged in full. Of any other, only wrong names are told.
    pub fn judge_queries(&mut self) {
        for query in std::mem::take(&mut self.queries) {
            let is_whole = query.text.is_used.get() && !query.text.is_altered.get();
            for PendingFinding {
                mut finding,
                at,
                is_of_name,
            } in query.findings
            {
                finding.is_error &= is_whole;
                if is_whole || is_of_name && !self.is_replaced(&query.source, at) {
                    self.keep(finding);
                }
            }
        }
    }

    /// Whether this module puts other text in the place of the word at this offset, or of a part of
    /// it.
    fn is_replaced(&self, text: &str, at: usize) -> bool {
        let length = text[at..].find(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let end = length.map_or(text.len(), |length| at + length);
        self.replaced.iter().any(|pattern| {
            let mut matches = text.match_indices(pattern);
            matches.any(|(start, _)| start < end && at < start + pattern.len())
        })
    }

    /// `СтрЗаменить` and `СтрШаблон`. A query that goes through them keeps the columns that it has.
    pub fn replacement(&mut self, call: &'a Call<'a>) -> Known<'a> {
        let [Some(text), rest @ ..] = &call.arguments[..] else {
            self.escaping(call.arguments.iter().flatten());
            return Known::default();
        };
        let known = self.expression(text);
        known.value.escape();
        if let [Some(Expression::Text(pattern)), _] = rest
            && is_either(call.name.text, "СтрЗаменить", "StrReplace")
        {
            // The query checker sees through the usual placeholders by itself.
            let pattern = pattern.first.text.trim();
            let is_name =
                pattern.starts_with(char::is_alphabetic) || pattern.starts_with(['_', '.']);
            if is_name {
                self.replaced.push(pattern);
            }
        }
        self.escaping(rest.iter().flatten());
        match known.value {
            Value::QueryText(_) => Known::guessed(known.value),
            _ => Known::default(),
        }
    }

    pub fn new_query(&mut self, call: &'a Call<'a>) -> Known<'a> {
        let query = Rc::new(Query::default());
        for text in call.arguments.iter().flatten() {
            let text = self.expression(text);
            self.set_query_text(&query, &text);
        }
        Known::certain(Value::Query(query))
    }

    /// Whether the property is the query's text.
    pub fn set_query_property(
        &mut self,
        query: &Query<'a>,
        name: Name<'a>,
        value: &Known<'a>,
    ) -> bool {
        let is_text = is_either(name.text, "Текст", "Text");
        if is_text {
            self.set_query_text(query, value);
        }
        is_text
    }

    fn set_query_text(&mut self, query: &Query<'a>, value: &Known<'a>) {
        let mut text = None;
        if let Value::QueryText(known) = &value.value {
            known.is_used.set(true);
            text = Some(known.clone());
        }
        let block = self.open_blocks.last().copied().unwrap_or_default();
        let earlier = query.text.replace(text);
        // Where branches give a query different texts, later code may go on to change any of them.
        if let Some(earlier) = earlier
            && query.block.get() != block
        {
            query.others.borrow_mut().push(earlier);
        }
        query.block.set(block);
    }

    fn current_text(&self, query: &Query<'a>) -> Option<Rc<QueryText<'a>>> {
        let text = query.text.borrow().clone();
        text.filter(|_| self.open_blocks.contains(&query.block.get()))
    }

    pub fn query_property(&self, query: &Query<'a>, name: &str) -> Value<'a> {
        if !is_either(name, "Текст", "Text") {
            return Value::Unknown;
        }
        query.alter_texts();
        self.current_text(query)
            .map_or(Value::Unknown, Value::QueryText)
    }

    pub fn rows_of(&self, text: &Rc<QueryText<'a>>, statement: usize) -> Value<'a> {
        if !matches!(text.results.get(statement), Some(Some(_))) {
            return Value::Unknown;
        }
        let rows = Rows {
            text: text.clone(),
            statement,
            has_escaped: Rc::default(),
        };
        Value::Rows(rows, RowsShape::Result)
    }

    /// What a method of a query, of its result or of its rows gives; `None` for any other.
    pub fn query_method(
        &mut self,
        owner: &Value<'a>,
        method: Member,
        call: &'a Call<'a>,
    ) -> Option<Value<'a>> {
        let reshaped = |rows: &Rows<'a>, shape| Value::Rows(rows.clone(), shape);
        Some(match (owner, method.english) {
            (Value::Query(query), "Execute") => {
                let text = self.current_text(query)?;
                self.rows_of(&text, text.results.len().checked_sub(1)?)
            }
            (Value::Query(query), "ExecuteBatch" | "ExecuteBatchWithIntermediateData") => {
                // A change may add or drop statements.
                Value::Batch(
                    self.current_text(query)
                        .filter(|text| !text.is_altered.get())?,
                )
            }
            (Value::Batch(text), "Get") => match call.arguments[..] {
                [Some(Expression::Constant(Constant::Number(Some(position))))] => {
                    self.rows_of(text, position as usize)
                }
                _ => Value::Unknown,
            },
            (Value::ArrayOf(item), "Get") => Value::clone(item),
            (Value::Rows(rows, RowsShape::Result | RowsShape::Selection), "Select") => {
                reshaped(rows, RowsShape::Selection)
            }
            // With an argument it may be a tree.
            (Value::Rows(rows, RowsShape::Result), "Unload") if call.arguments.is_empty() => {
                let own = Rows {
                    has_escaped: Rc::default(),
                    ..rows.clone()
                };
                Value::Rows(own, RowsShape::Table)
            }
            (Value::Rows(_, RowsShape::Result), "Unload") => Value::Unknown,
            (Value::Rows(rows, RowsShape::Table), "Add" | "Insert" | "Find" | "Get") => {
                reshaped(rows, RowsShape::TableRow)
            }
            (Value::Rows(rows, RowsShape::Table), "FindRows") => {
                Value::ArrayOf(reshaped(rows, RowsShape::TableRow).into())
            }
            _ => return None,
        })
    }

    pub fn find_column(&self, rows: &Rows<'a>, shape: RowsShape, name: &str) -> Lookup<'a> {
        if shape == RowsShape::Table && is_either(name, "Колонки", "Columns") {
            rows.has_escaped.set(true);
        }
        let (Some(result), RowsShape::Selection | RowsShape::TableRow) = (result_of(rows), shape)
        else {
            return Lookup::Unknown;
        };
        let is_altered = rows.text.is_altered.get();
        let Some(column) = result.table.column(name) else {
            if is_altered || result.table.is_open || rows.has_escaped.get() {
                return Lookup::Unknown;
            }
            // The names that 1C gives to columns without an alias are not all confirmed.
            return Lookup::Missing(Grounds::unless(!result.has_only_aliases));
        };
        let mut value = Value::Unknown;
        if !is_altered && !column.value.is_partial {
            value = self.value_of_types(column.value.types.as_deref());
        }
        let is_field_itself = result.unaliased.iter().any(|known| *known == column.name);
        Lookup::Found {
            value,
            node: column.value.field.filter(|_| is_field_itself),
        }
    }

    pub fn column_names(&self, rows: &Rows<'a>) -> Vec<String> {
        let columns = result_of(rows)
            .into_iter()
            .flat_map(|result| &result.table.columns);
        columns.map(|column| column.name.to_string()).collect()
    }
}

fn result_of<'r, 'a>(rows: &'r Rows<'a>) -> Option<&'r QueryResult<'a>> {
    rows.text.results.get(rows.statement)?.as_ref()
}
