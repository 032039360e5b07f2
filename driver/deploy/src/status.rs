//! `status`: what differs between the sources and a base, on each side.

use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Serialize;

use crate::bases::Bases;
use crate::context::Context;
use crate::inventory::Inventory;
use crate::layers::Layer;
use crate::ledger::Ledger;
use crate::session::Session;
use crate::versions::BaseChange;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct BaseStatus {
    pub base: String,
    pub layers: Vec<LayerStatus>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub log: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LayerStatus {
    pub origin: String,
    /// False for an extension that the base lacks.
    pub present: bool,
    /// What has changed there since the last exchange. Absent if there has been none.
    pub in_base: Option<Vec<BaseChange>>,
    /// The files that a deploy would send or drop. Absent if nothing has been deployed whole.
    pub in_sources: Option<Vec<String>>,
    /// Something is loaded, and not applied.
    pub unapplied: bool,
}

pub fn status(context: Context<'_>, base: Option<&str>) -> Result<BaseStatus> {
    let base = Bases::of(context.sources.store)?.choose_one(base, &context.sources.paths.main)?;
    let ledger = Ledger::of(context.sources.store, &base)?;
    let mut session = Session::open(&base, context.workplace)?;
    let layers = Layer::all_of(&context.snapshot(false)?)?
        .iter()
        .map(|layer| of_layer(&mut session, &ledger, layer))
        .collect();
    let (layers, log) = session.finish(&ledger, "status", layers)?;
    Ok(BaseStatus {
        base: base.name,
        layers,
        notes: Vec::new(),
        log,
    })
}

fn of_layer(session: &mut Session<'_>, ledger: &Ledger, layer: &Layer) -> Result<LayerStatus> {
    let found = session.versions(layer.extension())?;
    let known = ledger.known_versions(layer)?;
    let local = |before: Inventory| -> Result<Vec<String>> {
        let now = Inventory::take(&layer.location.root, Some(&before))?;
        Ok(now.since(&before).paths().cloned().collect())
    };
    Ok(LayerStatus {
        origin: layer.name.clone(),
        present: found.is_some(),
        in_base: found.zip(known).map(|(found, known)| found.since(&known)),
        in_sources: ledger.files(layer).read()?.map(local).transpose()?,
        unapplied: ledger.standing(layer).get()?.is_unapplied,
    })
}
