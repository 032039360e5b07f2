//! Where a list looks: everywhere, or in an object, a subsystem or an extension.

use onecarta_indexer::model::name::owner;
use onecarta_indexer::model::{Kind, LayerId, Node, Property};
use onecarta_indexer::store::Snapshot;
use rustc_hash::FxHashSet;

use crate::Result;
use crate::code_name::layer_named;
use crate::lookup::reach;

pub enum Area {
    Everywhere,
    /// What is below a node.
    Inside {
        id: u32,
        full_name: String,
    },
    /// The content of a subsystem and of those in it.
    Objects(FxHashSet<u32>),
    /// What an extension adds or adopts.
    Layer(LayerId),
}

impl Area {
    pub fn named(snapshot: &Snapshot, name: Option<&str>, listed: Option<Kind>) -> Result<Area> {
        let Some(name) = name else {
            return Ok(Area::Everywhere);
        };
        if let Ok(layer) = layer_named(snapshot, name) {
            return Ok(Area::Layer(layer));
        }
        let is_subsystem = |node: &Node| node.kind == Kind::Subsystem;
        let found = reach(snapshot, name, is_subsystem)?.found;
        if found.node.kind == Kind::Configuration {
            return Ok(Area::Everywhere);
        }
        if !is_subsystem(found.node) || listed == Some(Kind::Subsystem) {
            return Ok(Area::Inside {
                id: found.id,
                full_name: found.node.full_name.clone(),
            });
        }
        let mut ids = FxHashSet::default();
        for subsystem in found.node.descendants() {
            for (kind, name) in subsystem
                .list(Property::Content)
                .iter()
                .filter_map(|one| owner(one))
            {
                ids.extend(snapshot.ids(kind.tag(), name)?);
            }
        }
        Ok(Area::Objects(ids))
    }
}
