//! Finding one of a form's attributes or columns without going through all of them for every
//! element.

use rustc_hash::FxHashMap;

use crate::model::FormAttribute;
use crate::model::name::{fold, same};

/// Up to this many, a scan is quicker than folding a name.
const SCANNED: usize = 32;

/// Of several with one name or id, the first is found.
pub struct AttributeIndex<'a> {
    few: Vec<&'a FormAttribute>,
    by_name: FxHashMap<String, &'a FormAttribute>,
    by_id: FxHashMap<i32, &'a FormAttribute>,
}

impl<'a> AttributeIndex<'a> {
    pub fn new(attributes: impl IntoIterator<Item = &'a FormAttribute>) -> AttributeIndex<'a> {
        let mut index = AttributeIndex {
            few: attributes.into_iter().collect(),
            by_name: FxHashMap::default(),
            by_id: FxHashMap::default(),
        };
        if index.few.len() > SCANNED {
            for attribute in std::mem::take(&mut index.few) {
                index
                    .by_name
                    .entry(fold(&attribute.name))
                    .or_insert(attribute);
                index.by_id.entry(attribute.id).or_insert(attribute);
            }
        }
        index
    }

    pub fn named(&self, name: &str) -> Option<&'a FormAttribute> {
        if self.by_name.is_empty() {
            return self
                .few
                .iter()
                .copied()
                .find(|attribute| same(&attribute.name, name));
        }
        self.by_name.get(&fold(name)).copied()
    }

    pub fn with_id(&self, id: i32) -> Option<&'a FormAttribute> {
        self.few
            .iter()
            .copied()
            .find(|attribute| attribute.id == id)
            .or_else(|| self.by_id.get(&id).copied())
    }
}
