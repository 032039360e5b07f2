//! A list's filters and order, as its settings hold them.

use super::data::{REF, Row, YES};
use crate::platform::DIRECTIONS;

/// The keys of a setting's row. `KEY` is the field's within a record, and has no column.
pub const FIELD: &str = "поле";

pub const KEY: &str = "ключ";

pub const USED: &str = "использование";

pub const COMPARISON: &str = "сравнение";

pub const VALUE: &str = "значение";

pub const DAY: &str = "день";

pub const DIRECTION: &str = "направление";

/// A list's user settings, as the rows of their dialog.
#[derive(Clone, Default)]
pub struct Arrangement {
    pub filters: Vec<Row>,
    /// `None` is the standard order.
    pub orders: Option<Vec<Row>>,
    pub search: Option<Row>,
}

pub fn row<const N: usize>(cells: [(&str, &str); N]) -> Row {
    cells
        .into_iter()
        .chain([(USED, YES)])
        .map(|(key, text)| (key.to_owned(), text.into()))
        .collect()
}

impl Arrangement {
    /// The standard one leaves nothing for a later one to decide.
    pub fn orders(&self) -> Vec<Row> {
        self.orders.clone().unwrap_or_else(|| {
            vec![row([
                (FIELD, "Ссылка"),
                (KEY, REF),
                (DIRECTION, DIRECTIONS[0][0]),
            ])]
        })
    }
}
