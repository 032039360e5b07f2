//! The items of collections, by a loop or by an index.

use onecarta_syntax::tree::{Constant, Expression};

use super::state::Binder;
use super::value::{FormData, FormShape, Known, RowsShape, Value};
use crate::code::outcome::Use;
use crate::model::{Facet, Kind};

impl<'a> Binder<'a> {
    pub fn item_of(&self, collection: &Value<'a>) -> Value<'a> {
        match collection {
            Value::ArrayOf(item) => Value::clone(item),
            Value::Applied(section, Facet::TabularSection) => {
                Value::Applied(section, Facet::TabularSectionRow)
            }
            Value::Applied(register, Facet::RecordSet) => Value::Applied(register, Facet::Record),
            Value::Applied(values, Facet::Manager) if values.kind == Kind::Enum => {
                Value::Applied(values, Facet::Ref)
            }
            Value::FormData(data) if data.shape == FormShape::Collection => {
                Value::FormData(FormData {
                    shape: FormShape::Row,
                    ..*data
                })
            }
            Value::Rows(rows, RowsShape::Table) => Value::Rows(rows.clone(), RowsShape::TableRow),
            _ => Value::Unknown,
        }
    }

    /// `collection[index]`.
    pub fn index(
        &mut self,
        collection: &Known<'a>,
        index: &'a Expression<'a>,
        how: Use,
    ) -> Known<'a> {
        if let Some(name) = index.as_quoted_name() {
            return self.quoted_member(collection, name, how);
        }
        self.expression(index);
        match (&collection.value, index) {
            (Value::Batch(text), Expression::Constant(Constant::Number(Some(position)))) => {
                collection.then(self.rows_of(text, *position as usize))
            }
            (Value::Applied(_, Facet::Manager), _) => Known::default(),
            (value, _) => collection.then(self.item_of(value)),
        }
    }
}
