//! `СГРУППИРОВАТЬ ПО` and `ИМЕЮЩИЕ`: where rows are grouped, a field is either a key or inside an
//! aggregate.

use std::rc::Rc;

use super::Checker;
use super::columns::Selected;
use super::scope::{Clause, Read};
use crate::language::tree::{Form, Select};

impl<'m> Checker<'m> {
    /// Returns the fields that the rows are grouped by, if they are grouped and all of those are
    /// known.
    pub(super) fn grouping(
        &mut self,
        select: &Select<'_>,
        selected: &Selected<'m>,
    ) -> Option<Vec<Read>> {
        if select.group_by.is_empty() && select.having.is_none() && !self.scope().has_aggregate {
            return None;
        }
        self.scope().columns = Some(Rc::new(selected.table.clone()));
        self.scope().clause = Clause::GroupBy;
        // A field inside a grouped expression may be selected inside an expression, but not bare.
        let mut keys = Vec::new();
        let mut bare_keys = Vec::new();
        for expression in &select.group_by {
            self.scope().reads.clear();
            let key = self.operand(expression);
            self.check_comparable(&key, "СГРУППИРОВАТЬ ПО (GROUP BY)");
            let reads = std::mem::take(&mut self.scope().reads);
            if matches!(expression.form, Form::Path(_)) {
                bare_keys.extend_from_slice(&reads);
            }
            keys.extend(reads);
        }
        let grouped_columns = std::mem::take(&mut self.scope().named_columns);
        self.scope().reads.clear();
        self.conditions(Clause::Having, select.having.as_slice());
        let in_having = std::mem::take(&mut self.scope().reads);

        let is_grouped = !select.group_by.is_empty() || self.scope().has_aggregate;
        if !is_grouped
            || select
                .group_by
                .iter()
                .any(|key| key.may_be_replaced() || matches!(key.form, Form::Star))
        {
            return None;
        }
        for origin in &selected.origins {
            if grouped_columns
                .iter()
                .any(|name| selected.table.columns[origin.column].name == *name)
            {
                keys.extend_from_slice(&origin.reads);
                bare_keys.extend_from_slice(&origin.reads);
            }
        }
        for origin in &selected.origins {
            self.check_grouped(
                &origin.reads,
                if origin.is_bare_field {
                    &bare_keys
                } else {
                    &keys
                },
            );
        }
        self.check_grouped(&in_having, &keys);
        Some(keys)
    }

    pub(super) fn check_grouped(&mut self, reads: &[Read], keys: &[Read]) {
        for read in reads {
            if self.is_reporting()
                && !read.is_in_section
                && !read.is_aggregated
                && !keys.iter().any(|key| read.follows_from(key))
            {
                let field = read.names.join(".");
                self.error(
                    read.at,
                    format!(
                        "{field} is not grouped; add it to СГРУППИРОВАТЬ ПО (GROUP BY), or put it \
                         in an aggregate"
                    ),
                );
            }
        }
    }
}
