//! `fields`: what a dynamic list or a data-composition schema offers.

use onecarta_indexer::model::name::{as_title, same};
use onecarta_indexer::model::{Form, FormAttribute, Node, Part, Property, Schema};
use onecarta_indexer::resolve::{DataField, Fields, Presence, QueryFinding, Uses};
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

use crate::form::{Data, open, stored_content};
use crate::lookup::{Thing, by_reference, reach};
use crate::query::{Column, QueryProblem, column};
use crate::view::{Viewer, is_false};
use crate::{Answer, Code, Failure, Result};

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct FieldList {
    /// The form, or the schema's template.
    pub name: String,
    /// The form's attribute that is the list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub main_table: Option<String>,
    /// Module code may replace such a query at run time.
    #[serde(skip_serializing_if = "is_false")]
    pub manual_query: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub data_sets: Vec<DataSet>,
    pub fields: Vec<Field>,
    pub parameters: Vec<Parameter>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<Variant>,
    /// Why there may be fields that are not listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incomplete: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<QueryProblem>,
    /// What looks wrong in its queries, though 1C may accept it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<QueryProblem>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct DataSet {
    pub name: String,
    pub kind: onecarta_indexer::model::DataSetKind,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub query: String,
    /// The data sets of a union.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<DataSet>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Field {
    #[serde(flatten)]
    pub column: Column,
    pub title: String,
    pub select: bool,
    pub filter: bool,
    pub order: bool,
    pub group: bool,
    /// Present for a calculated field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expression: Option<String>,
    /// Present for a resource: how it is summed up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resource: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_set: Option<String>,
    #[serde(skip)]
    pub data: Data,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Parameter {
    #[serde(flatten)]
    pub column: Column,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Not offered to the user.
    #[serde(skip_serializing_if = "is_false")]
    pub hidden: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub list_allowed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expression: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Variant {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

/// `name` is a form, a report or a schema's template. `list` is a form's attribute or table, or a
/// report's template.
pub fn fields(snapshot: &Snapshot, name: &str, list: Option<&str>) -> Result<Answer<FieldList>> {
    let viewer = Viewer(snapshot);
    Answer::of(snapshot, || {
        let owner = reach(snapshot, name, |node| {
            Part::of(node).any(|part| part == Part::Schema || part == Part::Form) || is_report(node)
        });
        if let Ok(reached) = &owner
            && (is_report(reached.found.node) || reached.found.node.kind.is_template())
        {
            return of_schema(viewer, &find_schema(snapshot, &reached.found, list)?)?
                .ok_or_else(|| unread_schema(snapshot, &reached.found));
        }
        let opened = open(snapshot, name)?;
        let content = opened.content(snapshot)?;
        let form = content.form.ok_or_else(|| {
            Failure::new(
                Code::NotFound,
                format!("{}: {}", opened.node().full_name, content.notes.join("; ")),
            )
        })?;
        Ok(of_list(
            viewer,
            opened.node(),
            find_list(opened.node(), &form, list)?,
        ))
    })
}

/// Those of every list of a form, or of a template's schema.
pub(crate) fn all_of(viewer: Viewer<'_>, found: &Thing<'_>) -> Result<Vec<FieldList>> {
    if !found.node.kind.is_form() {
        return Ok(of_schema(viewer, found)?.into_iter().collect());
    }
    let form = stored_content(viewer.0, found)?.form.unwrap_or_default();
    Ok(form
        .lists()
        .map(|(attribute, _)| of_list(viewer, found.node, attribute))
        .collect())
}

fn is_report(node: &Node) -> bool {
    node.kind
        .properties()
        .any(|property| property == Property::MainDataCompositionSchema)
}

fn find_list<'f>(node: &Node, form: &'f Form, wanted: Option<&str>) -> Result<&'f FormAttribute> {
    let lists: Vec<_> = form.lists().map(|(attribute, _)| attribute).collect();
    let named = |name: &str| lists.iter().copied().find(|list| same(&list.name, name));
    let by_table = |name: &str| {
        form.elements()
            .filter(|table| same(&table.name, name))
            .find_map(|table| named(table.path.as_deref()?))
    };
    let found = match (wanted, &lists[..]) {
        (Some(name), _) => named(name).or_else(|| by_table(name)),
        (None, [only]) => Some(*only),
        (None, _) => lists.iter().copied().find(|list| list.is_main),
    };
    let (code, message) = match wanted {
        _ if lists.is_empty() => (
            Code::NotFound,
            "has no dynamic list; `onecarta form` gives the columns of its other tables".to_owned(),
        ),
        Some(name) => (Code::NotFound, format!("has no dynamic list {name}")),
        None => (
            Code::Ambiguous,
            "has several dynamic lists; name one after the form".to_owned(),
        ),
    };
    found.ok_or_else(|| {
        Failure::new(code, format!("{} {message}", node.full_name))
            .suggesting(lists.iter().map(|list| list.name.clone()).collect())
    })
}

fn find_schema<'s>(
    snapshot: &'s Snapshot,
    owner: &Thing<'s>,
    wanted: Option<&str>,
) -> Result<Thing<'s>> {
    if owner.node.kind.is_template() {
        return Ok(owner.clone());
    }
    let schemas: Vec<_> = owner
        .node
        .children
        .iter()
        .filter(|child| Part::of(child).any(|part| part == Part::Schema))
        .collect();
    let found = match (wanted, &schemas[..]) {
        (Some(name), _) => schemas
            .iter()
            .find(|schema| schema.is_called(name))
            .map(|schema| owner.child(schema)),
        (None, [only])
            if owner
                .node
                .word(Property::MainDataCompositionSchema)
                .is_empty() =>
        {
            Some(owner.child(only))
        }
        (None, _) => by_reference(
            snapshot,
            owner.node.word(Property::MainDataCompositionSchema),
        )?,
    };
    let message = format!(
        "{} has no {} data-composition schema",
        owner.node.full_name,
        if wanted.is_some() { "such" } else { "main" }
    );
    found.ok_or_else(|| {
        Failure::new(Code::NotFound, message).suggesting(
            schemas
                .iter()
                .map(|schema| schema.full_name.clone())
                .collect(),
        )
    })
}

fn unread_schema(snapshot: &Snapshot, found: &Thing<'_>) -> Failure {
    let problem = snapshot
        .problems()
        .unwrap_or_default()
        .iter()
        .find(|problem| found.is_affected_by(problem));
    let cause = problem.map_or(
        "it is another kind of template, or its body is not in the sources".to_owned(),
        |problem| format!("{}:{}: {}", problem.file, problem.line, problem.message),
    );
    Failure::new(
        Code::NotFound,
        format!(
            "the schema of {} is not known: {cause}",
            found.node.full_name
        ),
    )
}

fn of_list(viewer: Viewer<'_>, form: &Node, attribute: &FormAttribute) -> FieldList {
    let Some(list) = attribute.list.as_deref() else {
        return FieldList::default();
    };
    FieldList {
        name: form.full_name.clone(),
        list: Some(attribute.name.clone()),
        main_table: list
            .main_table
            .as_deref()
            .map(|table| viewer.reference(table)),
        manual_query: list.query.is_some(),
        ..view(viewer, Fields::of_list(viewer.0, list), &Schema::default())
    }
}

/// An extension's schema replaces the base's.
fn of_schema(viewer: Viewer<'_>, template: &Thing<'_>) -> Result<Option<FieldList>> {
    fn data_set(declared: &onecarta_indexer::model::DataSet) -> DataSet {
        DataSet {
            name: declared.name.clone(),
            kind: declared.kind,
            query: declared.query.clone(),
            members: declared.members.iter().map(data_set).collect(),
        }
    }
    let Some((_, schema)) = viewer.0.bodies::<Schema>(template.id, template.node)?.pop() else {
        return Ok(None);
    };
    Ok(Some(FieldList {
        name: template.node.full_name.clone(),
        data_sets: schema.data_sets.iter().map(data_set).collect(),
        variants: schema
            .variants
            .iter()
            .map(|variant| Variant {
                name: variant.name.clone(),
                title: viewer.text(&variant.title),
            })
            .collect(),
        ..view(viewer, Fields::of_schema(viewer.0, &schema), &schema)
    }))
}

fn view(viewer: Viewer<'_>, all: Fields<'_>, schema: &Schema) -> FieldList {
    let field = |field: &DataField<'_>| {
        let name = &*field.column.name;
        let value = &field.column.value;
        let inherited = || {
            value
                .field
                .filter(|source| source.is_called(name))
                .map_or_else(|| as_title(name), |source| viewer.title(source))
        };
        Field {
            column: column(viewer, name, value),
            title: field
                .title
                .and_then(|title| viewer.text(title))
                .unwrap_or_else(inherited),
            select: field.uses.select,
            filter: field.uses.filter,
            order: field.uses.order,
            group: field.uses.group,
            expression: field.expression.map(str::to_owned),
            resource: schema
                .totals
                .iter()
                .find(|total| same(&total.path, name))
                .map(|total| total.expression.clone()),
            data_set: field.data_set.map(str::to_owned),
            data: Data::of(viewer.0, value),
        }
    };
    // Without automatic filling, a column that nothing declares is no field.
    let is_offered = |field: &&DataField<'_>| {
        field.column.presence != Presence::Doubtful
            && (field.uses != Uses::default() || field.is_declared)
    };
    let parameters = all.parameters.iter().map(|parameter| Parameter {
        column: column(viewer, &parameter.name, &parameter.value),
        title: parameter
            .declared
            .and_then(|declared| viewer.text(&declared.title)),
        hidden: parameter
            .declared
            .is_some_and(|declared| declared.is_hidden),
        list_allowed: parameter
            .declared
            .is_some_and(|declared| declared.allows_list),
        expression: parameter
            .declared
            .and_then(|declared| declared.expression.clone()),
    });
    let problem = |QueryFinding {
                       data_set,
                       query,
                       finding,
                   }| QueryProblem {
        data_set: data_set.map(str::to_owned),
        ..QueryProblem::new(query, finding)
    };
    FieldList {
        fields: all.fields.iter().filter(is_offered).map(field).collect(),
        parameters: parameters.collect(),
        incomplete: all.gap,
        problems: all.findings.into_iter().map(problem).collect(),
        warnings: all.warnings.into_iter().map(problem).collect(),
        ..FieldList::default()
    }
}
