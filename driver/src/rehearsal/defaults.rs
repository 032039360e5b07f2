//! What a new record or row starts with: the fill values of its fields.

use onecarta_indexer::model::name::{owner, same};
use onecarta_indexer::model::{Kind, Node, Property};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_query::validate::ValueType;

use super::data::{Data, Datum, Row, key};
use super::typing::accept;

/// `holder` is an object or a tabular section.
pub fn fill_values(snapshot: &Snapshot, data: &mut Data, holder: &Node) -> Row {
    let mut row = Row::new();
    for field in holder
        .fields()
        .filter(|field| !field.word(Property::FillValue).is_empty())
    {
        row.extend(fill_value(snapshot, data, field).map(|datum| (key(&field.name), datum)));
    }
    row
}

fn fill_value(snapshot: &Snapshot, data: &mut Data, field: &Node) -> Option<Datum> {
    let written = field.word(Property::FillValue);
    let types = ValueType::of_field(snapshot, field);
    let object = owner(written).and_then(|(kind, name)| snapshot.object(kind, name));
    let Some(object) = object else {
        return types
            .iter()
            .find_map(|one| accept(Some(one), &one.read(written).ok()?));
    };
    let name = written.rsplit('.').next()?;
    if object.kind == Kind::Enum {
        return types
            .iter()
            .find_map(|one| accept(Some(one), &one.read(name).ok()?));
    }
    // An object's first records are its predefined items, in their order.
    let position = object
        .children_of(Kind::Predefined)
        .position(|item| same(&item.name, name))?;
    data.of(snapshot, &object.full_name)
        .get(position)
        .copied()
        .map(Datum::Link)
}
