//! The fields and the parameters that a data set's query gives.

use onecarta_indexer::model::name::{as_title, same};
use onecarta_indexer::model::{DataSet, Schema, Text};
use onecarta_indexer::resolve::{Fields, Metadata, Typed};
use onecarta_query::Result;

use super::navigation::Part;
use super::properties::Setter;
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
            let tag = Tag::holding("field", names).typed("DataSetFieldField");
            fields.insert(
                usize::MAX,
                tag.with(described(setter, &column.name, &column.value)),
            );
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
            parameters.insert(usize::MAX, tag);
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
