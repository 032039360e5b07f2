//! The fields and the parameters that a data set's query gives.

use onecarta_indexer::model::name::{as_title, fold, same};
use onecarta_indexer::model::{DataSet, Kind, Schema, Text};
use onecarta_indexer::resolve::{Column, Fields, Metadata, Typed};
use onecarta_query::Result;

use super::navigation::Part;
use super::properties::Setter;
use crate::tables::{SchemaClass, words};
use crate::write::{Item, bodies};
use crate::xml::Tag;

/// Declares those that the schema lacks. The result has the names of the query's own columns.
pub fn declare_from_query(
    setter: &Setter<'_, '_>,
    root: &mut Tag,
    data_set: &[(String, String)],
) -> Result<Vec<String>> {
    let snapshot = setter.editing.snapshot;
    let query = Part::root(root)
        .follow(data_set)?
        .tag
        .text_of("query")
        .to_owned();
    let schema = Schema {
        data_sets: vec![DataSet {
            query,
            fills_fields: true,
            ..DataSet::default()
        }],
        ..Schema::default()
    };
    let found = Fields::of_schema(snapshot, &schema);
    let columns: Vec<_> = found
        .fields
        .iter()
        .filter(|field| field.uses.select)
        .map(|field| &field.column)
        .collect();
    let mut fields = Part::root(root).follow(data_set)?.list("Field")?;
    for column in &columns {
        if fields
            .items()
            .iter()
            .all(|known| !same(known.text_of("field"), &column.name))
        {
            let names = [
                Tag::leaf("dataPath", &column.name),
                Tag::leaf("field", &column.name),
            ];
            let mut tag = Tag::holding("field", names)
                .typed("DataSetFieldField")
                .with(described(setter, &column.name, &column.value));
            tag.replace_in_order(
                "role",
                Vec::from_iter(role(column, &columns)),
                &SchemaClass::called("Field/Field").order(),
            );
            fields.insert(usize::MAX, tag);
        }
    }
    let mut parameters = Part::root(root).list("Parameter")?;
    for parameter in &found.parameters {
        if parameters.position_of(&parameter.name).is_none() {
            let tag = Tag::holding("parameter", [Tag::leaf("name", &parameter.name)])
                .with(described(setter, &parameter.name, &parameter.value))
                .with([
                    Tag::new("value").attribute("xsi:nil", true),
                    Tag::leaf("useRestriction", "false"),
                ]);
            let is_list = is_compared_as_list(&schema.data_sets[0].query, &parameter.name);
            parameters.insert(
                usize::MAX,
                tag.with(is_list.then(|| Tag::leaf("valueListAllowed", "true"))),
            );
        }
    }
    Ok(columns
        .iter()
        .map(|column| column.name.to_string())
        .collect())
}

/// Its title, and its type if all of that is known.
fn described(setter: &Setter<'_, '_>, name: &str, value: &Typed<'_>) -> Vec<Tag> {
    let synonym = value
        .field
        .filter(|field| same(&field.name, name))
        .map(|field| &field.synonym);
    let mut titles: Vec<Item> = synonym
        .into_iter()
        .flat_map(Text::iter)
        .map(|(language, text)| Item::new(language, text))
        .collect();
    titles.retain(|title| !title.key.is_empty());
    if titles.is_empty() {
        titles.push(Item::new(
            setter.editing.snapshot.language(),
            as_title(name),
        ));
    }
    let types = value.types.as_deref().filter(|_| !value.is_partial);
    let typed =
        types.and_then(|types| Tag::holding("valueType", setter.type_tags(types)).unless_empty());
    [bodies::schema_text("title", &titles)]
        .into_iter()
        .chain(typed)
        .collect()
}

fn is_compared_as_list(query: &str, parameter: &str) -> bool {
    let tight = fold(query).replace(['(', ')'], " ( ");
    let tokens: Vec<&str> = tight.split_whitespace().collect();
    let own = format!("&{}", fold(parameter));
    tokens.windows(4).any(|four| {
        ["в", "in", "иерархии", "hierarchy"].contains(&four[0]) && four[1..] == ["(", &own, "("]
    })
}

/// The resource and the end of the period, if the column is a balance.
fn balance_of<'c>(column: &'c Column<'_>) -> Option<(&'c str, &'static str)> {
    let ends = [
        ("НачальныйОстаток", "OpeningBalance"),
        ("КонечныйОстаток", "ClosingBalance"),
    ];
    ends.into_iter().find_map(|(russian, english)| {
        let resource = column
            .name
            .strip_suffix(russian)
            .or(column.name.strip_suffix(english))?;
        Some((resource, english))
    })
}

/// Opening and closing balances are summed up rightly only if the schema knows them, their
/// dimensions and their periods.
fn role(column: &Column<'_>, all: &[&Column<'_>]) -> Option<Tag> {
    let has_pair = |resource: &str| {
        all.iter()
            .filter(|one| balance_of(one).is_some_and(|(own, _)| own == resource))
            .count()
            == 2
    };
    all.iter()
        .find(|one| balance_of(one).is_some_and(|(resource, _)| has_pair(resource)))?;
    let is_period =
        |period: &str, one: &Column<'_>| period.split('=').any(|name| same(name, &one.name));
    let mut periods = words("schema-periods")
        .iter()
        .filter(|period| all.iter().any(|one| is_period(period, one)));
    let tags = if let Some((resource, end)) =
        balance_of(column).filter(|(resource, _)| has_pair(resource))
    {
        vec![
            Tag::leaf("dcscom:balance", "true"),
            Tag::leaf("dcscom:balanceGroupName", resource),
            Tag::leaf("dcscom:balanceType", end),
        ]
    } else if let Some(position) = periods.position(|period| is_period(period, column)) {
        Tag::leaves(&format!(
            "dcscom:periodNumber={} dcscom:periodType=Main",
            position + 1
        ))
    } else {
        column
            .value
            .field
            .filter(|field| field.kind == Kind::Dimension)?;
        Tag::leaves("dcscom:dimension=true")
    };
    Some(Tag::holding("role", tags))
}
