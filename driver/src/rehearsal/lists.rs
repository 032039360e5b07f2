//! Which records a list shows, and in what order.

use std::cmp::Ordering;

use onecarta_indexer::model::name::fold;
use onecarta_query::validate::{Comparison, Decimal, Moment, is_blank, truth};

use super::Client;
use super::arrangement::{Arrangement, COMPARISON, DAY, DIRECTION, FIELD, KEY, USED, VALUE, row};
use super::data::{Data, Datum, IS_FOLDER, NO, REF, Row, YES};
use super::refusal::{Done, NO_SUCH_VALUE, WRONG_STATE, raise};
use super::window::Cursor;
use crate::platform::DIRECTIONS;
use crate::seam::{Method, Value};

/// Values are kept as they are shown.
fn compare(left: &str, right: &str) -> Ordering {
    let number = |text: &str| {
        if is_blank(text) {
            Some(0.0)
        } else {
            Decimal::parse(text)?
                .typed()
                .replace(',', ".")
                .parse::<f64>()
                .ok()
        }
    };
    let moment =
        |text: &str| Moment::parse(text).map(|moment| moment.limited_to(Default::default()));
    match (
        number(left).zip(number(right)),
        moment(left).zip(moment(right)),
    ) {
        (Some((left, right)), _) => left.total_cmp(&right),
        (_, Some((left, right))) => left.cmp(&right),
        _ => fold(left).cmp(&fold(right)),
    }
}

/// A total order, which `compare` is not among texts of mixed kinds.
fn rank(text: &str) -> (Option<Moment>, Option<i128>, String) {
    let number = Decimal::parse(text).and_then(|number| {
        number
            .shown(10)
            .replace(|letter: char| letter != '-' && !letter.is_ascii_digit(), "")
            .parse()
            .ok()
    });
    let moment = if number.is_none() {
        Moment::parse(text)
    } else {
        None
    };
    (moment, number, fold(text))
}

fn passes(data: &Data, record: usize, condition: &Row) -> bool {
    let fields = &data.records[record].content.fields;
    let key = data.text(condition, KEY);
    let own = data.get(fields, &key);
    let given = condition.get(DAY).or(condition.get(VALUE));
    let [left, right] =
        [own, given].map(|datum| datum.map(|datum| data.show(datum)).unwrap_or_default());
    let is_equal = || match given {
        Some(Datum::Link(_)) => own == given,
        _ if [YES, NO].contains(&&*right) => truth(&left) == truth(&right),
        _ => compare(&left, &right).is_eq(),
    };
    let is_inside = || {
        let start = if let Some(Datum::Link(own)) = own {
            Some(*own)
        } else {
            None
        };
        std::iter::successors(start, |&inner| data.parent(inner))
            .take(data.records.len())
            .any(|above| given == Some(&Datum::Link(above)))
    };
    match Comparison::parse(&data.text(condition, COMPARISON)).unwrap_or(Comparison::Equal) {
        Comparison::Equal => is_equal(),
        Comparison::NotEqual => !is_equal(),
        Comparison::Greater => compare(&left, &right).is_gt(),
        Comparison::GreaterOrEqual => compare(&left, &right).is_ge(),
        Comparison::Less => compare(&left, &right).is_lt(),
        Comparison::LessOrEqual => compare(&left, &right).is_le(),
        Comparison::Contains => fold(&left).contains(&fold(&right)),
        Comparison::NotContains => !fold(&left).contains(&fold(&right)),
        Comparison::BeginsWith => fold(&left).starts_with(&fold(&right)),
        Comparison::NotBeginsWith => !fold(&left).starts_with(&fold(&right)),
        Comparison::Filled => !is_blank(&left),
        Comparison::NotFilled => is_blank(&left),
        Comparison::InHierarchy => is_inside(),
        Comparison::NotInHierarchy => !is_inside(),
    }
}

/// The way to its folder, and then that folder's records. With a filter or a search it is flat.
pub fn shown(data: &Data, mut all: Vec<usize>, cursor: &Cursor) -> Vec<usize> {
    let Arrangement {
        filters,
        orders,
        search,
    } = &cursor.arrangement;
    let is_used = |setting: &&Row| data.text(setting, USED) == YES;
    for order in orders.iter().flatten().filter(is_used).rev() {
        let key = data.text(order, KEY);
        let value = |&at: &usize| {
            if key == REF {
                (None, Some(at as i128), String::new())
            } else {
                rank(&data.text(&data.records[at].content.fields, &key))
            }
        };
        if DIRECTIONS[1].contains(&data.text(order, DIRECTION).as_str()) {
            all.sort_by_cached_key(|at| std::cmp::Reverse(value(at)));
        } else {
            all.sort_by_cached_key(value);
        }
    }
    let conditions: Vec<_> = filters.iter().chain(search).filter(is_used).collect();
    if !conditions.is_empty() {
        all.retain(|&at| {
            conditions
                .iter()
                .all(|condition| passes(data, at, condition))
        });
        return all;
    }
    let inside = |folder| {
        all.iter().copied().rev().filter(move |&at| {
            data.parent(at)
                .filter(|&parent| data.field(parent, IS_FOLDER) == YES)
                == folder
        })
    };
    let mut records: Vec<_> = std::iter::successors(cursor.folder, |&inner| data.parent(inner))
        .take(all.len())
        .collect();
    records.reverse();
    let mut pending: Vec<_> = inside(cursor.folder).collect();
    while let Some(at) = pending.pop()
        && records.len() < all.len()
    {
        records.push(at);
        pending.extend(
            cursor
                .expanded
                .contains(&at)
                .then(|| inside(Some(at)))
                .into_iter()
                .flatten(),
        );
    }
    records
}

impl Client {
    /// As a click on its heading does: again, and the order turns round.
    pub(super) fn sort_by_column(&mut self, place: usize, table: usize, title: &str) -> Done<()> {
        let window = &mut self.windows[place];
        let Some(column) = window
            .columns(table)
            .into_iter()
            .find(|&at| window.form.elements[at].title.as_deref() == Some(title))
        else {
            return raise(NO_SUCH_VALUE);
        };
        let key = window.key_in_row(table, column);
        let [ascending, descending] = DIRECTIONS.map(|[direction, _]| {
            Some(vec![row([
                (FIELD, title),
                (KEY, &key),
                (DIRECTION, direction),
            ])])
        });
        let orders = &mut window.cursor_mut(table).arrangement.orders;
        *orders = if *orders == ascending {
            descending
        } else {
            ascending
        };
        Ok(())
    }

    pub(super) fn of_folder(&mut self, place: usize, table: usize, method: Method) -> Done {
        let folder = self
            .current_record(place, table)
            .filter(|&record| self.data.field(record, IS_FOLDER) == YES);
        let cursor = self.windows[place].cursor_mut(table);
        match (method, folder, cursor.folder) {
            (Method::CanBeExpanded, ..) => return Ok(Value::Flag(folder.is_some())),
            (Method::Expanded, ..) => {
                return Ok(Value::Flag(
                    folder.is_some_and(|folder| cursor.expanded.contains(&folder)),
                ));
            }
            (Method::Expand, Some(folder), _) => cursor.expanded.push(folder),
            (Method::Collapse, Some(folder), _) => cursor.expanded.retain(|&other| other != folder),
            (Method::GoOneLevelDown, Some(_), _) => {
                cursor.folder = folder;
                cursor.row = 0;
            }
            (Method::GoOneLevelUp, _, Some(entered)) => {
                cursor.folder = self.data.parent(entered);
                cursor.row = 0;
            }
            _ => return raise(WRONG_STATE),
        }
        Ok(Value::Undefined)
    }
}
