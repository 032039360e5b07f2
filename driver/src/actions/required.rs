//! The required fields that are empty. They are reported and never refused, since code may fill
//! them or waive the check.

use onecarta_indexer::non_empty;
use onecarta_query::Result;
use onecarta_query::validate::{KnownForm, ValueType};
use schemars::JsonSchema;
use serde::Serialize;

use crate::seam::{Batch, ObjectType};
use crate::session::{Screen, Session, Target};

const CHECKED_ROWS: usize = 50;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Unfilled {
    pub name: String,
    pub title: String,
    /// For a column: its empty cells' rows, from 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<usize>,
}

impl Unfilled {
    fn of(node: &crate::seam::Node) -> Unfilled {
        Unfilled {
            name: node.name.clone(),
            title: node.title.clone(),
            rows: Vec::new(),
        }
    }
}

/// Reading a table moves its cursor and ends its editing, so only `with_tables` does.
pub fn unfilled(
    session: &mut Session,
    screen: &Screen,
    with_tables: bool,
) -> Result<Vec<Unfilled>> {
    let Some(form) = session.knowledge.form(screen.form_name())? else {
        return Ok(Vec::new());
    };
    let is_asked = |&at: &usize| match ObjectType::of_kind(&form.elements[at].kind) {
        ObjectType::Field => form.elements[at].required && form.table_of(at).is_none(),
        ObjectType::Table => {
            with_tables
                && !form.is_list(at)
                && (form.elements[at].required
                    || form.inside(at).any(|column| form.elements[column].required))
        }
        _ => false,
    };
    // A rehearsal cannot tell which of these the form's code would show.
    let is_rehearsal = session.is_rehearsal();
    let is_certain = |&at: &usize| {
        !is_rehearsal || !(form.elements[at].hidden || form.is_on_alternative_page(at))
    };
    let mut batch = Batch::default();
    let ask = |at: usize| {
        let element = &form.elements[at];
        (
            at,
            Session::ask_by_name(
                &mut batch,
                screen.window.object(),
                ObjectType::of_kind(&element.kind),
                Some(&element.name),
            ),
        )
    };
    let steps: Vec<_> = (0..form.elements.len())
        .filter(is_asked)
        .filter(is_certain)
        .map(ask)
        .collect();
    if steps.is_empty() {
        return Ok(Vec::new());
    }
    let replies = session.send(batch)?;
    let mut found = Vec::new();
    for (at, step) in steps {
        let element = &form.elements[at];
        let is_shown = |one: &Target| {
            let mut line = std::iter::once(&one.node).chain(&one.node.parents);
            line.all(|node| node.visible != Some(false))
                && !(one.is_on_other_page() && form.is_on_alternative_page(at))
        };
        match session
            .targets(screen, &replies, step, Some(&element.name))?
            .into_iter()
            .find(is_shown)
        {
            Some(table) if table.node.of == ObjectType::Table => {
                found.extend(of_table(session, &form, table)?)
            }
            Some(field)
                if field
                    .node
                    .data
                    .as_deref()
                    .is_some_and(|shown| ValueType::is_empty(element.only_type(), shown)) =>
            {
                found.push(Unfilled::of(&field.node));
            }
            None if element.kind == "Table" => {
                let overlooked = session
                    .locate_table(&element.name, "")
                    .ok()
                    .map(|(_, table)| table.target);
                found.extend(
                    overlooked
                        .map(|table| of_table(session, &form, table))
                        .transpose()?
                        .into_iter()
                        .flatten(),
                );
            }
            _ => {}
        }
    }
    Ok(found)
}

/// Nothing for one that is on another page, since reading it would turn to that page.
fn of_table(session: &mut Session, form: &KnownForm, target: Target) -> Result<Vec<Unfilled>> {
    if target.obstacle().is_some() || target.is_on_other_page() {
        return Ok(Vec::new());
    }
    let table = session.with_columns(target)?;
    let element = |at: usize| {
        form.position(&table.columns[at].name)
            .map(|known| &form.elements[known])
    };
    // The first column, a line number as a rule, tells equal rows apart.
    let columns: Vec<usize> = (0..table.columns.len())
        .filter(|&at| at == 0 || element(at).is_some_and(|column| column.required))
        .collect();
    let rows = session
        .read_rows(&table.narrowed(columns.iter().copied()), CHECKED_ROWS)?
        .rows;
    let is_missing = rows.is_empty() && table.target.element().is_some_and(|table| table.required);
    let cells = columns.iter().enumerate().filter_map(|(position, &at)| {
        let column = element(at).filter(|column| column.required)?;
        let empty = (1..)
            .zip(&rows)
            .filter(|(_, row)| ValueType::is_empty(column.only_type(), &row.cells[position]));
        let rows = non_empty(empty.map(|(number, _)| number).collect::<Vec<_>>())?;
        Some(Unfilled {
            rows,
            ..Unfilled::of(&table.columns[at])
        })
    });
    Ok(is_missing
        .then(|| Unfilled::of(&table.target.node))
        .into_iter()
        .chain(cells)
        .collect())
}
