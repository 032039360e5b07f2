//! The methods that are running.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::syntax::Module;
use crate::value::Value;

pub type Variables = Rc<RefCell<BTreeMap<String, Value>>>;

#[derive(Clone)]
pub struct Activation {
    pub module: Rc<Module>,
    pub method: String,
    pub line: usize,
    /// The module's.
    pub(crate) variables: Variables,
    pub(crate) locals: Variables,
}
