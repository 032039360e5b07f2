//! Queries: unions, and the clauses of each select.

use std::rc::Rc;

use super::Checker;
use super::columns::Selected;
use super::scope::{Clause, Place, Read, Scope};
use crate::language::tree::{Expression, Offer, Query, Select};
use crate::model::name::same;
use crate::resolve::{Column, Table, Typed};

/// A checked select.
pub struct Branch<'m> {
    pub selected: Selected<'m>,
    pub scope: Scope<'m>,
    /// The fields that its rows are grouped by; `None` if they are not grouped, or by what is not
    /// known.
    pub keys: Option<Vec<Read>>,
}

impl<'m> Checker<'m> {
    /// Names come from the first branch of a union, and types from all of them.
    pub(super) fn query(&mut self, query: &Query<'_>, place: Place) -> Table<'m> {
        self.check_placement(query, place);
        let first = &query.selects[0];
        let is_stored = first.into.or(first.add_to).is_some();
        let merged = query.selects.iter().rposition(|select| select.merges_rows);
        let mut branches: Vec<Branch<'m>> = Vec::new();
        for (position, select) in query.selects.iter().enumerate() {
            let first_table = branches.first().map(|first| &first.selected.table);
            let branch = self.select(select, first_table, is_stored);
            if select.is_distinct {
                self.check_comparable_columns(&branch.selected, "РАЗЛИЧНЫЕ (DISTINCT)");
            } else if merged.is_some_and(|last| position <= last) {
                self.check_comparable_columns(
                    &branch.selected,
                    "ОБЪЕДИНИТЬ (UNION) without ВСЕ (ALL)",
                );
            }
            branches.push(branch);
        }
        let mut result = self.unite(query, &branches);
        // The rest of the text may name the columns that module code puts in the place of one.
        result.is_open |=
            (is_stored || place == Place::Nested) && !branches[0].selected.has_known_width;
        self.tail(query, &result, branches);
        for table in query.locked.iter().filter(|path| path.len() > 1) {
            self.doubting(true, |checker| checker.find_table(table));
        }
        result
    }

    /// Some words belong only to a whole query of the batch, and to its first branch.
    fn check_placement(&mut self, query: &Query<'_>, place: Place) {
        for (position, select) in query.selects.iter().enumerate() {
            if place == Place::Batch && position == 0 {
                continue;
            }
            if let Some(at) = select.allowed_at {
                self.error(
                    at,
                    "РАЗРЕШЕННЫЕ (ALLOWED) stands only in the first select of a query, and covers \
                     the rest; move it there",
                );
            }
            if let Some(name) = select.into.or(select.add_to) {
                self.error(
                    name.at,
                    "only the first select of a query can fill a temporary table; move the clause \
                     there",
                );
            }
        }
        let first = &query.selects[0];
        let is_result = place == Place::Batch && first.into.or(first.add_to).is_none();
        if let Some(at) = query.totals_at
            && !is_result
        {
            self.error(
                at,
                "a nested query or a temporary table cannot have ИТОГИ (TOTALS); move them to the \
                 query that is read",
            );
        }
        if let Some(field) = query.order.first()
            && !is_result
            && !query.selects.iter().any(|select| select.has_top)
        {
            self.error(
                field.at,
                "a nested query or a temporary table is ordered only with ПЕРВЫЕ (TOP); add it, \
                 or drop the order",
            );
        }
        if let Some(field) = query.index.first()
            && first.into.is_none()
        {
            self.error(
                field.at,
                "only a temporary table has an index; add ПОМЕСТИТЬ (INTO), or drop ИНДЕКСИРОВАТЬ \
                 ПО (INDEX BY)",
            );
        }
    }

    fn unite(&mut self, query: &Query<'_>, branches: &[Branch<'m>]) -> Table<'m> {
        let mut result = branches[0].selected.table.clone();
        if branches.len() == 1 {
            return result;
        }
        for (select, branch) in query.selects.iter().zip(branches) {
            let own = branch.selected.table.columns.len();
            let wanted = result.columns.len();
            if own != wanted
                && branch.selected.has_known_width
                && branches[0].selected.has_known_width
            {
                self.error(
                    select.at,
                    format!(
                        "this branch of the union has {own} columns and the first has {wanted}"
                    ),
                );
            }
        }
        for (position, column) in result.columns.iter_mut().enumerate() {
            for (select, branch) in query.selects.iter().zip(branches) {
                self.check_nested_widths(
                    select.at,
                    column,
                    branch.selected.table.columns.get(position),
                );
            }
            let parts = branches
                .iter()
                .filter_map(|branch| branch.selected.table.columns.get(position));
            column.value = Typed::union(parts.map(|part| part.value.clone()));
        }
        result
    }

    fn check_nested_widths(&mut self, at: usize, first: &Column<'m>, later: Option<&Column<'m>>) {
        let width = |column: &Column<'m>| {
            column
                .value
                .rows
                .as_ref()
                .filter(|rows| !rows.is_open)
                .map(|rows| rows.columns.len())
        };
        if let (Some(wanted), Some(own)) = (width(first), later.and_then(width))
            && own != wanted
        {
            self.warn(
                at,
                format!(
                    "the nested table {} has {wanted} columns in the first branch and {own} in \
                     this one",
                    first.name
                ),
            );
        }
    }

    /// `first` is the result of the union's first branch, for a later one.
    fn select(
        &mut self,
        select: &Select<'_>,
        first: Option<&Table<'m>>,
        is_stored: bool,
    ) -> Branch<'m> {
        let mut scope = Scope {
            takes_tables_from_fields: select.sources.is_empty(),
            ..Scope::default()
        };
        for source in &select.sources {
            if let Some(alias) = source.alias
                && scope
                    .sources
                    .iter()
                    .any(|bound| matches!(&bound.qualifier[..], [known] if same(known, alias.text)))
            {
                self.error(
                    alias.at,
                    format!(
                        "two tables are called {}; give one another alias",
                        alias.text
                    ),
                );
            }
            scope.sources.push(self.source(source));
        }
        scope.clause = if is_stored {
            Clause::StoredColumns
        } else {
            Clause::Columns
        };
        let ((selected, keys), scope) = self.within(scope, |checker| {
            let selected = checker.columns(&select.items, first.is_none());
            checker.conditions(Clause::Join, &select.join_conditions);
            checker.conditions(Clause::Where, select.filter.as_slice());
            let keys = checker.grouping(select, &selected);
            checker.select_offers(&select.offers, &selected.table, first);
            (selected, keys)
        });
        Branch {
            selected,
            scope,
            keys,
        }
    }

    pub(super) fn conditions(&mut self, clause: Clause, conditions: &[Expression<'_>]) {
        self.scope().clause = clause;
        for condition in conditions {
            self.condition(condition);
        }
    }

    /// Blocks may name the select's columns, and those of the union's first branch.
    fn select_offers(&mut self, offers: &[Offer<'_>], own: &Table<'m>, first: Option<&Table<'m>>) {
        if offers.is_empty() {
            return;
        }
        let mut columns = own.clone();
        if let Some(first) = first {
            columns.columns.extend_from_slice(&first.columns);
            columns.is_open |= first.is_open;
        }
        self.scope().columns = Some(Rc::new(columns));
        self.offers(offers);
    }

    pub(super) fn offers(&mut self, offers: &[Offer<'_>]) {
        self.scope().clause = Clause::Composition;
        let was_in_braces = std::mem::replace(&mut self.is_in_braces, true);
        for Offer {
            purpose,
            expression,
            alias,
        } in offers
        {
            let column: Column<'m> = super::columns::aliased(self.value(expression), *alias);
            if alias.is_none() {
                self.note_unaliased(expression, &column);
            }
            if !column.name.is_empty() {
                self.checked.offers.push((*purpose, column));
            }
        }
        self.is_in_braces = was_in_braces;
    }
}
