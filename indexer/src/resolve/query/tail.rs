//! The clauses that belong to a whole query: its order, index and totals.

use std::rc::Rc;

use super::Checker;
use super::columns::Selected;
use super::scope::{Clause, Read};
use super::select::Branch;
use crate::language::tree::{Expression, Query};
use crate::resolve::Table;

impl<'m> Checker<'m> {
    pub(super) fn tail(
        &mut self,
        query: &Query<'_>,
        result: &Table<'m>,
        branches: Vec<Branch<'m>>,
    ) {
        if query.order.is_empty() && query.index.is_empty() && query.totals_at.is_none() {
            return;
        }
        let mut branches = branches.into_iter();
        let Some(Branch {
            selected,
            mut scope,
            keys,
        }) = branches.next()
        else {
            return;
        };
        let is_union = query.selects.len() > 1;
        let first_sources = scope.sources.len();
        let was_grouped = scope.has_aggregate
            || !query.selects[0].group_by.is_empty()
            || query.totals_at.is_some();
        scope
            .sources
            .extend(branches.flat_map(|branch| branch.scope.sources));
        scope.is_union = is_union;
        scope.columns = Some(Rc::new(with_nested_columns(result)));
        self.within(scope, |checker| {
            for expression in &query.order {
                let reads = checker.key(Clause::Order, expression, "УПОРЯДОЧИТЬ ПО (ORDER BY)");
                if is_union {
                    let of_first_branch: Vec<Read> = reads
                        .into_iter()
                        .filter(|read| read.source < first_sources)
                        .collect();
                    let rule = "a union is ordered only by its columns";
                    checker.doubting(true, |checker| {
                        checker.check_selected(&of_first_branch, &selected, rule)
                    });
                } else if !was_grouped && checker.scope().has_aggregate {
                    checker.warn(
                        expression.at,
                        "these rows are not grouped, so an aggregate cannot order them; add \
                         СГРУППИРОВАТЬ ПО (GROUP BY)",
                    );
                } else if query.selects[0].is_distinct {
                    checker.check_selected(
                        &reads,
                        &selected,
                        "with РАЗЛИЧНЫЕ (DISTINCT), rows are ordered only by what is selected",
                    );
                } else if let Some(keys) = &keys {
                    checker.check_grouped(&reads, keys);
                }
            }
            for expression in &query.index {
                let reads = checker.key(Clause::Index, expression, "ИНДЕКСИРОВАТЬ ПО (INDEX BY)");
                if !is_union {
                    checker.check_selected(
                        &reads,
                        &selected,
                        "an index takes only the table's columns",
                    );
                }
            }
            for expression in &query.totals {
                checker.scope().clause = Clause::Totals;
                checker.scope().reads.clear();
                checker.value(expression);
                let reads = std::mem::take(&mut checker.scope().reads);
                if !is_union {
                    checker.check_selected(
                        &reads,
                        &selected,
                        "totals are computed from the result's columns",
                    );
                }
            }
            for expression in &query.totals_by {
                checker.scope().clause = Clause::Totals;
                checker.value(expression);
            }
        });
    }

    /// Checks what rows are sorted by, and returns the fields that it reads.
    fn key(&mut self, clause: Clause, expression: &Expression<'_>, words: &str) -> Vec<Read> {
        self.scope().clause = clause;
        self.scope().reads.clear();
        let key = self.operand(expression);
        self.check_comparable(&key, words);
        std::mem::take(&mut self.scope().reads)
    }

    fn check_selected(&mut self, reads: &[Read], selected: &Selected<'m>, rule: &str) {
        if selected.has_star || !selected.has_known_width {
            return;
        }
        for read in reads {
            let mut all_selected = selected.origins.iter().flat_map(|origin| &origin.reads);
            if self.is_reporting()
                && !read.is_in_section
                && !all_selected.any(|known| read.follows_from(known))
            {
                self.error(
                    read.at,
                    format!("{rule}; select {} too", read.names.join(".")),
                );
            }
        }
    }
}

/// These clauses may name the columns of a nested table as if they were the result's own.
fn with_nested_columns<'m>(result: &Table<'m>) -> Table<'m> {
    let mut all = result.clone();
    for rows in result
        .columns
        .iter()
        .filter_map(|column| column.value.rows.as_deref())
    {
        all.columns.extend_from_slice(&rows.columns);
        all.is_open |= rows.is_open;
    }
    all
}
