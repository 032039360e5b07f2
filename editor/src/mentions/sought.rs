//! The thing or the method whose mentions are wanted, and its full names.

use std::ops::Range;

use onecarta_indexer::code::method_member;
use onecarta_indexer::model::kind_words::name_start;
use onecarta_indexer::model::name::{is_either, same};
use onecarta_indexer::model::{Kind, ModuleKind, Node, Script};
use onecarta_query::Result;

use super::words::{Spelling, chain_before};
use crate::address::Address;
use crate::subject::{Declared, Method};

pub struct Sought {
    /// That of its top-level object.
    pub id: u32,
    /// For a method, its owner's.
    pub address: Address,
    /// Present for a method.
    pub module: Option<ModuleKind>,
    pub spelling: Spelling,
    /// What the places in code are stored under.
    pub(super) member: String,
    full_name: String,
}

impl Sought {
    pub fn thing(thing: &Declared<'_>) -> Result<Sought> {
        Ok(Sought {
            id: thing.id,
            address: thing.address.clone(),
            module: None,
            spelling: Spelling::of(&thing.node.name)?,
            member: thing.node.name_below_object().to_owned(),
            full_name: thing.node.full_name.clone(),
        })
    }

    pub fn method(method: &Method<'_>, script: Script) -> Result<Sought> {
        Ok(Sought {
            module: Some(method.module),
            spelling: Spelling::of(&method.name)?,
            member: method_member(method.owner.node, method.module, &method.name, script),
            ..Sought::thing(&method.owner)?
        })
    }

    /// `None` for a method.
    pub(super) fn kind(&self) -> Option<Kind> {
        self.module.is_none().then(|| self.address.kind())
    }

    /// Whether a data path or a query's column can have its name.
    pub(super) fn is_data(&self) -> bool {
        self.kind().is_some_and(|kind| {
            kind.is_field()
                || kind.is_section()
                || matches!(kind, Kind::Constant | Kind::CommonAttribute)
        })
    }

    /// By name, since each thread has its own copy of the snapshot.
    pub(super) fn is(&self, node: &Node) -> bool {
        self.module.is_none() && node.full_name == self.full_name
    }

    /// Whether this word ends its full name, or the name of one of its types.
    pub(super) fn ends_full_name(&self, text: &str, word: &Range<usize>) -> bool {
        let chain = chain_before(text, word.start);
        let Some((first, mut rest)) = chain.split_first() else {
            return false;
        };
        let steps = self.address.steps();
        if self.module.is_some() {
            return self.is_module_of_method(&chain);
        }
        if !self.starts_full_name(first) {
            return false;
        }
        for (position, step) in steps.iter().enumerate() {
            let is_last = position + 1 == steps.len();
            if position > 0 {
                match rest.split_first() {
                    Some((word, after)) if Kind::from_word(word) == Some(step.kind) => rest = after,
                    _ if !can_go_without_word(step.kind) => return false,
                    // In `Catalog.X.Form.F`, a table called `Form` is not meant.
                    _ if is_last
                        && text[word.end..].starts_with('.')
                        && Kind::from_word(&step.name).is_some() =>
                    {
                        return false;
                    }
                    _ => {}
                }
            }
            match rest.split_first() {
                Some((name, after)) if !is_last && same(name, &step.name) => rest = after,
                None => return is_last,
                _ => return false,
            }
        }
        false
    }

    /// A handler's property has `CommonModule.X`, and a schema's expression just `X`.
    fn is_module_of_method(&self, chain: &[&str]) -> bool {
        let is_own = |name: &str| {
            self.address.kind() == Kind::CommonModule && same(name, self.address.name())
        };
        match chain {
            [name] => is_own(name),
            [word, name] => Kind::from_word(word) == Some(Kind::CommonModule) && is_own(name),
            _ => false,
        }
    }

    fn starts_full_name(&self, word: &str) -> bool {
        let top = self.address.top();
        let kind = top.kind();
        // EDT's word for a style's items.
        if kind == Kind::StyleItem && word == "Style" {
            return true;
        }
        if let Some(named) = name_start(word)
            .map(|start| start.kind)
            .or(Kind::from_word(word))
        {
            return named == kind;
        }
        let is_rare_type = match kind {
            Kind::ChartOfCharacteristicTypes => is_either(word, "Характеристика", "Characteristic"),
            Kind::BusinessProcess => same(word, "ТочкаМаршрутаБизнесПроцессаСсылка"),
            Kind::CalculationRegister => word.starts_with("Recalculation"),
            _ => false,
        };
        let generated = top.class().map_or(&[][..], |class| &class.types);
        is_rare_type
            || word.starts_with(kind.tag())
            || generated.iter().any(|one| one.word == Some(word))
    }
}

/// Queries, values and types name these right after their owner.
fn can_go_without_word(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        TabularSection | EnumValue | Predefined | Table | Cube | DimensionTable | Recalculation
    )
}
