//! The fields that a dynamic list or a data-composition schema really has.

use std::borrow::Cow;

use super::members::{Member, member};
use super::query::{Checked, Finding, check, type_of_expression};
use super::tables::{self, Periodicity};
use super::{Column, Metadata, MetadataExt, Presence, Table, Typed};
use crate::language::ast::Purpose;
use crate::model::name::same;
use crate::model::{
    DataSet, DataSetKind, DynamicList, Node, Schema, SchemaField, SchemaParameter, Text, Type,
};
use crate::non_empty;

/// What a field can be used for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uses {
    pub select: bool,
    pub filter: bool,
    pub group: bool,
    pub order: bool,
}

impl Uses {
    const ALL: Uses = Uses {
        select: true,
        filter: true,
        group: true,
        order: true,
    };

    fn add(&mut self, other: Uses) {
        *self = Uses {
            select: self.select | other.select,
            filter: self.filter | other.filter,
            group: self.group | other.group,
            order: self.order | other.order,
        };
    }
}

#[derive(Clone, Debug, Default)]
pub struct DataField<'m> {
    pub column: Column<'m>,
    /// The title that the list or the schema gives it.
    pub title: Option<&'m Text>,
    pub uses: Uses,
    /// The list or the schema has an entry for it.
    pub is_declared: bool,
    /// Present for a calculated field.
    pub expression: Option<&'m str>,
    pub data_set: Option<&'m str>,
}

#[derive(Clone, Debug)]
pub struct DataParameter<'m> {
    pub name: String,
    pub value: Typed<'m>,
    /// `None` for one that only a query names.
    pub declared: Option<&'m SchemaParameter>,
}

/// A finding, with the query that it is about.
#[derive(Clone, Debug)]
pub struct QueryFinding<'m> {
    pub data_set: Option<&'m str>,
    pub query: &'m str,
    pub finding: Finding,
}

#[derive(Default)]
pub struct Fields<'m> {
    pub fields: Vec<DataField<'m>>,
    pub parameters: Vec<DataParameter<'m>>,
    pub findings: Vec<QueryFinding<'m>>,
    /// Why there may be fields that are not listed.
    pub gap: Option<String>,
    /// The tables and fields that are read.
    pub used: Vec<&'m Node>,
    /// A list's main table.
    pub main: Option<&'m Node>,
    /// What looks wrong in its queries, though 1C may accept it.
    pub warnings: Vec<QueryFinding<'m>>,
}

impl<'m> Fields<'m> {
    pub fn of_list(metadata: &'m dyn Metadata, list: &'m DynamicList) -> Fields<'m> {
        let mut all = Fields::declaring(&list.parameters);
        let parts = list.main_table.as_deref().map(|name| {
            name.split('.')
                .filter(|part| *part != "TabularSection")
                .collect::<Vec<_>>()
        });
        let main = parts.map(|parts| tables::find(metadata, &parts));
        all.main = main.as_ref().and_then(|main| main.as_ref().ok()?.node);
        all.used.extend(all.main);
        let (overrides, calculated) = list.fields.split_at(
            list.fields
                .partition_point(|field| field.expression.is_none()),
        );
        let mut fields = match (&list.query, main) {
            (Some(query), _) => {
                all.of_query(metadata, None, query, &list.parameters, list.fills_fields)
            }
            (None, Some(Ok(main))) => {
                let table = main.table(metadata, Periodicity::Whole);
                all.gap = table
                    .is_open
                    .then(|| "its main table is known only in part".to_owned());
                table
                    .columns
                    .into_iter()
                    .map(|column| DataField {
                        column,
                        uses: Uses::ALL,
                        ..DataField::default()
                    })
                    .collect()
            }
            (None, missing) => {
                let reason = missing.and_then(Result::err).map(|unknown| unknown.message);
                all.gap = Some(reason.unwrap_or_else(|| {
                    "it has neither a main table nor a query, so module code must set one"
                        .to_owned()
                }));
                Vec::new()
            }
        };
        apply_overrides(metadata, &mut fields, overrides, all.gap.is_some());
        all.fields = fields;
        all.finish(metadata, calculated, &list.parameters)
    }

    pub fn of_schema(metadata: &'m dyn Metadata, schema: &'m Schema) -> Fields<'m> {
        let mut all = Fields::declaring(&schema.parameters);
        let mut fields = Vec::new();
        for data_set in &schema.data_sets {
            merge_into(
                &mut fields,
                all.of_data_set(metadata, data_set, &schema.parameters),
            );
        }
        all.fields = fields;
        for (_, nested) in &schema.nested {
            let mut nested = Fields::of_schema(metadata, nested);
            all.used.append(&mut nested.used);
            all.findings.append(&mut nested.findings);
            all.warnings.append(&mut nested.warnings);
        }
        all.finish(metadata, &schema.calculated, &schema.parameters)
    }

    /// Whether all of its fields are known, and its queries hold no mistake.
    pub fn is_resolved(&self) -> bool {
        let lacks_table = self
            .warnings
            .iter()
            .any(|warning| warning.finding.is_temporary_table);
        self.gap.is_none() && self.findings.is_empty() && !lacks_table
    }

    /// A field's own name wins over another's translation.
    pub fn field(&self, name: &str) -> Option<&DataField<'m>> {
        self.fields
            .iter()
            .find(|field| field.column.name == name)
            .or_else(|| {
                self.fields
                    .iter()
                    .find(|field| field.column.is_called(name))
            })
    }

    fn declaring(parameters: &'m [SchemaParameter]) -> Fields<'m> {
        let parameter = |declared: &'m SchemaParameter| {
            let types = (!declared.types.is_empty()).then_some(Cow::Borrowed(&declared.types));
            DataParameter {
                name: declared.name.clone(),
                value: Typed {
                    types,
                    ..Typed::default()
                },
                declared: Some(declared),
            }
        };
        Fields {
            parameters: parameters.iter().map(parameter).collect(),
            ..Fields::default()
        }
    }

    fn of_data_set(
        &mut self,
        metadata: &'m dyn Metadata,
        data_set: &'m DataSet,
        parameters: &'m [SchemaParameter],
    ) -> Vec<DataField<'m>> {
        let earlier_gap = self.gap.take();
        let mut fields = Vec::new();
        match data_set.kind {
            DataSetKind::Query if data_set.query.trim().is_empty() => {
                self.gap = Some(format!(
                    "{} has no query, so module code must set one",
                    data_set.name
                ));
            }
            DataSetKind::Query => {
                fields = self.of_query(
                    metadata,
                    Some(&data_set.name),
                    &data_set.query,
                    parameters,
                    data_set.fills_fields,
                );
            }
            DataSetKind::Union => {
                for member in &data_set.members {
                    merge_into(&mut fields, self.of_data_set(metadata, member, parameters));
                }
            }
            DataSetKind::Object => {}
        }
        apply_overrides(
            metadata,
            &mut fields,
            &data_set.fields,
            self.gap.is_some() || data_set.kind == DataSetKind::Object,
        );
        for field in &mut fields {
            field.data_set = Some(&data_set.name);
        }
        self.gap = earlier_gap.or(self.gap.take());
        fields
    }

    fn of_query(
        &mut self,
        metadata: &'m dyn Metadata,
        data_set: Option<&'m str>,
        query: &'m str,
        declared: &'m [SchemaParameter],
        fills: bool,
    ) -> Vec<DataField<'m>> {
        let Checked {
            result,
            offers,
            parameters,
            findings,
            mut used,
            warnings,
        } = check(metadata, query, declared);
        self.used.append(&mut used);
        self.findings
            .extend(findings.into_iter().map(|finding| QueryFinding {
                data_set,
                query,
                finding,
            }));
        self.warnings
            .extend(warnings.into_iter().map(|finding| QueryFinding {
                data_set,
                query,
                finding,
            }));
        for (name, value) in parameters {
            match self
                .parameters
                .iter_mut()
                .find(|known| same(&known.name, &name))
            {
                Some(known) if known.value.types.is_none() => known.value = value,
                Some(_) => {}
                None => self.parameters.push(DataParameter {
                    name,
                    value,
                    declared: None,
                }),
            }
        }
        match &result {
            None => self.gap = Some("its query does not parse, or returns nothing".to_owned()),
            Some(table) if table.is_open => {
                self.gap =
                    Some("its query takes `*` from a table whose columns are not known".to_owned());
            }
            Some(_) => {}
        }
        let automatic = if fills { Uses::ALL } else { Uses::default() };
        let columns = result.unwrap_or_default().columns.into_iter();
        let mut fields: Vec<_> = columns
            .map(|column| DataField {
                column,
                uses: automatic,
                ..DataField::default()
            })
            .collect();
        for (purpose, column) in offers {
            let uses = match purpose {
                Purpose::Select => Uses {
                    filter: false,
                    ..Uses::ALL
                },
                Purpose::Filter => Uses {
                    filter: true,
                    ..Uses::default()
                },
                Purpose::Order => Uses {
                    order: true,
                    ..Uses::default()
                },
            };
            match fields
                .iter_mut()
                .find(|field| field.column.is_called(&column.name))
            {
                Some(field) => field.uses.add(uses),
                None => fields.push(DataField {
                    column: Column {
                        presence: Presence::Stored,
                        ..column
                    },
                    uses,
                    ..DataField::default()
                }),
            }
        }
        fields
    }

    fn finish(
        mut self,
        metadata: &'m dyn Metadata,
        calculated: &'m [SchemaField],
        parameters: &'m [SchemaParameter],
    ) -> Fields<'m> {
        for declared in calculated {
            let expression = declared.expression.as_deref().unwrap_or_default();
            let known = Table {
                columns: self
                    .fields
                    .iter()
                    .map(|field| field.column.clone())
                    .collect(),
                is_open: true,
            };
            let value = Typed {
                field: None,
                ..type_of_expression(metadata, expression, known, parameters)
            };
            let field = DataField {
                column: Column {
                    value,
                    ..Column::default()
                },
                uses: Uses::ALL,
                expression: Some(expression),
                ..DataField::default()
            };
            self.fields
                .retain(|known| !same(&known.column.name, &declared.path));
            self.fields.push(overridden(field, declared));
        }
        for field in &mut self.fields {
            limit_by_type(metadata, field);
        }
        self
    }
}

/// An entry whose column is gone stays in the file and gives no field, unless the columns are not
/// all known.
fn apply_overrides<'m>(
    metadata: &'m dyn Metadata,
    fields: &mut Vec<DataField<'m>>,
    overrides: &'m [SchemaField],
    is_open: bool,
) {
    if overrides.is_empty() {
        return;
    }
    let automatic = std::mem::take(fields);
    let mut is_replaced = vec![false; automatic.len()];
    let mut added = Vec::new();
    for declared in overrides
        .iter()
        .filter(|declared| !declared.is_folder && !declared.path.is_empty())
    {
        let column = if declared.column.is_empty() {
            &declared.path
        } else {
            &declared.column
        };
        let position = |name: &str| {
            automatic
                .iter()
                .position(|field| field.column.is_called(name))
        };
        let dereferenced = || {
            let mut names = column.split('.');
            let first = automatic[position(names.next()?)?].clone();
            let column = names.try_fold(first.column.clone(), |owner, name| {
                match &owner.value.rows {
                    Some(rows) => rows.column(name).cloned(),
                    None => member(metadata, &owner.value, Member::Named(name)).ok(),
                }
            });
            Some(DataField {
                column: column.unwrap_or_default(),
                ..first
            })
        };
        let at = position(column);
        at.inspect(|&at| is_replaced[at] = true);
        let source = at
            .map(|at| automatic[at].clone())
            .or_else(dereferenced)
            .or_else(|| is_open.then(DataField::default));
        added.extend(source.map(|source| (at, overridden(source, declared))));
    }
    // Each takes its column's place; those without one come last.
    let kept = automatic
        .into_iter()
        .enumerate()
        .filter(|(at, _)| !is_replaced[*at])
        .map(|(at, field)| (Some(at), field));
    let mut all: Vec<_> = kept
        .filter(|(_, field)| {
            added
                .iter()
                .all(|(_, known)| !same(&known.column.name, &field.column.name))
        })
        .collect();
    all.append(&mut added);
    all.sort_by_key(|(at, _)| at.unwrap_or(usize::MAX));
    fields.extend(all.into_iter().map(|(_, field)| field));
}

fn overridden<'m>(mut field: DataField<'m>, declared: &'m SchemaField) -> DataField<'m> {
    if !field.column.is_called(&declared.path) {
        field.column.name = Cow::Borrowed(declared.path.as_str());
        field.column.other_name = None;
    }
    if !declared.types.is_empty() {
        field.column.value.types = Some(Cow::Borrowed(&declared.types));
        field.column.value.is_partial = false;
    }
    // Declaring a field makes it available even where the query does not.
    let open = if field.uses == Uses::default() {
        Uses::ALL
    } else {
        field.uses
    };
    let closed = declared.restrictions;
    field.uses = Uses {
        select: open.select && !closed.select,
        filter: open.filter && !closed.filter,
        group: open.group && !closed.group,
        order: open.order && !closed.order,
    };
    field.is_declared = true;
    field.title = non_empty(&declared.title).or(field.title);
    field
}

/// Data sets that give one path give one field.
fn merge_into<'m>(fields: &mut Vec<DataField<'m>>, more: Vec<DataField<'m>>) {
    for field in more {
        match fields
            .iter_mut()
            .find(|known| same(&known.column.name, &field.column.name))
        {
            Some(known) => {
                known.column.value =
                    Typed::union([std::mem::take(&mut known.column.value), field.column.value]);
                known.uses.add(field.uses);
                known.is_declared |= field.is_declared;
                known.title = known.title.or(field.title);
            }
            None => fields.push(field),
        }
    }
}

/// A database can neither sort nor group by a table, a value storage or an unlimited string, nor
/// compare a storage.
fn limit_by_type(metadata: &dyn Metadata, field: &mut DataField<'_>) {
    let value = &field.column.value;
    let types = match value.types.as_deref() {
        Some(types) if value.field.is_some() => metadata.expand(types),
        _ => Default::default(),
    };
    let is_storage = types.has_platform("ValueStorage");
    let is_declared = value.field.is_some_and(|field| field.line > 0);
    if is_storage
        || value.rows.is_some()
        || is_declared
            && types
                .iter()
                .any(|one| matches!(one, Type::String { length: 0, .. }))
    {
        field.uses.order = false;
        field.uses.group = false;
    }
    field.uses.filter &= !is_storage;
}
