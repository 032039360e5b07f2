//! The layers of a snapshot that an infobase holds: the configuration and its extensions.

use onecarta_indexer::model::{LayerId, LayerRole};
use onecarta_indexer::read::{Format, Location};
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use onecarta_query::code_name::layer_named;

use crate::error::invalid;

#[derive(Clone)]
pub struct Layer {
    pub id: LayerId,
    pub name: String,
    /// What the ledger knows it by. A rename does not change it.
    pub key: String,
    pub is_extension: bool,
    pub location: Location,
}

impl Layer {
    /// In the order in which they are loaded. External files are not among them.
    pub fn all_of(snapshot: &Snapshot) -> Result<Vec<Layer>> {
        let root = snapshot.root()?.map(|(_, root)| root);
        let mut layers = Vec::new();
        for ((id, layer), (location, _)) in (0..)
            .zip(&snapshot.info().layers)
            .zip(snapshot.provenance()?.sources)
        {
            let adopted = root.and_then(|root| root.adoptions.iter().find(|one| one.layer == id));
            let uuid = adopted.map_or(root.and_then(|root| root.uuid), |adoption| adoption.uuid);
            let key = match layer.role {
                LayerRole::Base => "main".to_owned(),
                LayerRole::Extension(_) => uuid.unwrap_or_default().to_string(),
                LayerRole::External => continue,
            };
            layers.push(Layer {
                id,
                name: layer.name.clone(),
                key,
                is_extension: layer.role != LayerRole::Base,
                location,
            });
        }
        if layers.is_empty() {
            return Err(invalid(
                "the snapshot has only external files; `onecarta build` makes an .epf or an .erf of one",
            ));
        }
        Ok(layers)
    }

    /// The extension of this name, or else the first layer.
    pub fn named(snapshot: &Snapshot, name: Option<&str>) -> Result<Layer> {
        let id = name.map(|name| layer_named(snapshot, name)).transpose()?;
        let found = Layer::all_of(snapshot)?
            .into_iter()
            .find(|layer| id.is_none_or(|id| id == layer.id));
        found
            .ok_or_else(|| invalid("an external file is no part of an infobase; name an extension"))
    }

    /// What the platform's switch for an extension takes.
    pub fn extension(&self) -> Option<&str> {
        self.is_extension.then_some(&self.name)
    }

    pub fn is_edt(&self) -> bool {
        self.location.format == Format::Edt
    }
}
