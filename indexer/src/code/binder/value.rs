//! What is known of the type of a value.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::code::platform::PlatformType;
use crate::model::{Element, Facet, FormAttribute, Kind, Node};
use crate::resolve::query::QueryResult;

#[derive(Clone, Default)]
pub enum Value<'a> {
    #[default]
    Unknown,
    /// `Неопределено`, or a variable that has no value yet. It adds no type to another.
    Nothing,
    Platform(&'static PlatformType),
    /// An array of these.
    ArrayOf(Rc<Value<'a>>),

    CommonModule(&'a Node),
    /// `Справочники`, `ПараметрыСеанса`, `БиблиотекаКартинок`.
    Managers(Kind),
    /// A manager, a reference, an object, a record set and so on. For a section or its row, the
    /// node is the section.
    Applied(&'a Node, Facet),
    /// A document's `Движения`.
    Registers(&'a Node),
    /// A record set's `Отбор`.
    Filter(&'a Node),

    /// `Метаданные`.
    Metadata,
    /// `Метаданные.Справочники`, or with an owner, `….Реквизиты`.
    Descriptions(Option<&'a Node>, Kind),
    Description(&'a Node),

    /// The form that the module belongs to.
    Form,
    Elements,
    Element(&'a Element),
    Commands,
    FormData(FormData<'a>),

    /// A string that holds a query.
    QueryText(Rc<QueryText<'a>>),
    Query(Rc<Query<'a>>),
    /// What `ВыполнитьПакет` gives.
    Batch(Rc<QueryText<'a>>),
    Rows(Rows<'a>, RowsShape),
}

/// A value, and whether it can be relied on.
#[derive(Clone, Default)]
pub struct Known<'a> {
    pub value: Value<'a>,
    /// It comes from a doc comment, or other code may have replaced it.
    pub is_guess: bool,
}

#[derive(Clone, Copy)]
pub struct FormData<'a> {
    pub shape: FormShape,
    /// The attribute, or the column of one, that it starts from.
    pub attribute: &'a FormAttribute,
    /// The object, register or section whose fields it has.
    pub node: Option<&'a Node>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormShape {
    Structure,
    Collection,
    Row,
}

/// A query that the module spells out.
pub struct QueryText<'a> {
    /// One for each statement; `None` where it gives no rows of its own.
    pub results: Vec<Option<QueryResult<'a>>>,
    /// It is given to a query as it stands.
    pub is_used: Cell<bool>,
    /// It is only a part, or code may change it before it runs.
    pub is_altered: Cell<bool>,
}

/// A `Запрос` that the method has made.
#[derive(Default)]
pub struct Query<'a> {
    pub text: RefCell<Option<Rc<QueryText<'a>>>>,
    /// The block in which its text was set. Outside that block, the text is not known.
    pub block: Cell<u32>,
    /// The texts that other blocks gave it.
    pub others: RefCell<Vec<Rc<QueryText<'a>>>>,
}

impl Query<'_> {
    /// Whichever text it has may be changed.
    pub fn alter_texts(&self) {
        for text in self.text.borrow().iter().chain(self.others.borrow().iter()) {
            text.is_altered.set(true);
        }
    }
}

/// The rows of one statement of a query.
#[derive(Clone)]
pub struct Rows<'a> {
    pub text: Rc<QueryText<'a>>,
    pub statement: usize,
    /// For a table of values: other code has had it, and may have added columns.
    pub has_escaped: Rc<Cell<bool>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowsShape {
    Result,
    Selection,
    Table,
    TableRow,
}

impl<'a> Known<'a> {
    pub fn certain(value: Value<'a>) -> Known<'a> {
        Known {
            value,
            is_guess: false,
        }
    }

    pub fn guessed(value: Value<'a>) -> Known<'a> {
        Known {
            value,
            is_guess: true,
        }
    }

    /// A value that follows from this one, and is no more certain.
    pub fn then(&self, value: Value<'a>) -> Known<'a> {
        Known {
            value,
            is_guess: self.is_guess,
        }
    }

    /// What is known of a value that is either of the two.
    pub fn or(self, other: Known<'a>) -> Known<'a> {
        let is_guess = self.is_guess || other.is_guess;
        let value = match (self.value, other.value) {
            (Value::Nothing, value) | (value, Value::Nothing) => value,
            (ours, theirs) if ours.is_same_type(&theirs) => ours,
            (ours, theirs) => {
                ours.escape();
                theirs.escape();
                Value::Unknown
            }
        };
        Known { value, is_guess }
    }
}

impl Value<'_> {
    fn is_same_type(&self, other: &Self) -> bool {
        use std::ptr::eq;
        match (self, other) {
            (Value::Platform(ours), Value::Platform(theirs)) => eq(*ours, *theirs),
            (Value::ArrayOf(ours), Value::ArrayOf(theirs)) => ours.is_same_type(theirs),
            (Value::Applied(ours, our_facet), Value::Applied(theirs, their_facet)) => {
                eq(*ours, *theirs) && our_facet == their_facet
            }
            (Value::CommonModule(ours), Value::CommonModule(theirs))
            | (Value::Description(ours), Value::Description(theirs)) => eq(*ours, *theirs),
            (Value::Element(ours), Value::Element(theirs)) => eq(*ours, *theirs),
            (Value::FormData(ours), Value::FormData(theirs)) => {
                ours.shape == theirs.shape
                    && eq(ours.attribute, theirs.attribute)
                    && ours.node.map(std::ptr::from_ref) == theirs.node.map(std::ptr::from_ref)
            }
            (Value::QueryText(ours), Value::QueryText(theirs)) => Rc::ptr_eq(ours, theirs),
            (Value::Query(ours), Value::Query(theirs)) => Rc::ptr_eq(ours, theirs),
            (Value::Rows(ours, our_shape), Value::Rows(theirs, their_shape)) => {
                Rc::ptr_eq(&ours.has_escaped, &theirs.has_escaped) && our_shape == their_shape
            }
            (Value::Form, Value::Form) | (Value::Elements, Value::Elements) => true,
            _ => false,
        }
    }

    /// The value goes where it cannot be followed, and may be changed there.
    pub fn escape(&self) {
        match self {
            Value::QueryText(text) => text.is_altered.set(true),
            Value::Query(query) => {
                query.alter_texts();
                query.text.take();
            }
            Value::Rows(rows, RowsShape::Table) => rows.has_escaped.set(true),
            _ => {}
        }
    }
}
