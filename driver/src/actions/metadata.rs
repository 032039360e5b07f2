//! Answer42's readers of the configuration. They answer from the session's snapshot, and do not
//! touch the client.

use std::collections::BTreeMap;

use onecarta_indexer::model::{Kind, LayerRole, Node, Property};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_query::link::address;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Found, contains, duration, number};
use crate::session::{Action, Session};

#[derive(Serialize, JsonSchema)]
pub struct Sourced<T> {
    pub source: &'static str,
    pub source_available: bool,
    #[serde(flatten)]
    pub answer: Found<T>,
}

fn read<T>(session: &mut Session, read: impl FnOnce(&Snapshot) -> Result<T>) -> Result<Sourced<T>> {
    session.turn.is_silent = true;
    let snapshot = session.knowledge.snapshot();
    let none = || {
        Failure::new(
            Code::NotFound,
            "the session has no snapshot; rag_session_autoconfigure makes one from the base",
        )
    };
    let answer = Found::of("metadata_source_unavailable", || {
        read(snapshot.ok_or_else(none)?)
    })?;
    Ok(Sourced {
        source: "snapshot",
        source_available: snapshot.is_some(),
        answer,
    })
}

/// Each layer's own root.
fn roots(snapshot: &Snapshot) -> Result<Vec<(Node, bool)>> {
    let roots = snapshot
        .root()?
        .map(|(id, _)| snapshot.declarations(id))
        .transpose()?
        .unwrap_or_default();
    let is_extension = |root: &Node| {
        snapshot.info().layers.iter().any(|layer| {
            layer.name == snapshot.layer_name(root.origin)
                && matches!(layer.role, LayerRole::Extension(_))
        })
    };
    Ok(roots
        .into_iter()
        .map(|root| (root.clone(), is_extension(&root)))
        .collect())
}

/// List the configuration's objects whose name or synonym has a text; metadata_search finds more
#[derive(Deserialize, JsonSchema)]
pub struct MetadataObjectsFromCatalog {
    #[serde(default)]
    pub query: String,
    #[serde(default = "number::<10_000>")]
    pub limit: usize,
    #[serde(default = "number::<200>")]
    pub max_results: usize,
    /// Has no effect: nothing is cached
    #[serde(default)]
    pub refresh_cache: bool,
    /// Also subsystems and roles
    #[serde(default)]
    pub include_groups: bool,
    /// Has no effect
    #[serde(default = "duration::<90>")]
    pub watchdog_timeout: u64,
}

#[derive(Serialize, JsonSchema)]
pub struct Objects {
    pub query: String,
    pub objects: Vec<Object>,
    pub objects_count: usize,
    pub matched_count: usize,
    pub returned_count: usize,
    pub truncated: bool,
    pub type_counts: BTreeMap<String, usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct Object {
    pub presentation: String,
    pub full_name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub synonym: String,
    /// `Да` for a subsystem.
    pub is_group: &'static str,
}

impl Action for MetadataObjectsFromCatalog {
    const NAME: &str = "metadata_objects_from_catalog";
    const GROUP: &str = "metadata";
    type Output = Sourced<Objects>;

    fn run(self, session: &mut Session) -> Result<Sourced<Objects>> {
        let found = read(session, |snapshot| {
            let mut objects = Vec::new();
            let mut type_counts = BTreeMap::new();
            for listing in snapshot.listings()? {
                let node = snapshot.load(listing.id)?;
                let kind = node
                    .full_name
                    .split('.')
                    .next()
                    .unwrap_or_default()
                    .to_owned();
                let synonym = node.synonym.get(snapshot.language()).unwrap_or_default();
                let is_listed = node.kind != Kind::Configuration
                    && (self.include_groups || ![Kind::Subsystem, Kind::Role].contains(&node.kind));
                if is_listed
                    && (contains(&node.full_name, &self.query) || contains(synonym, &self.query))
                {
                    *type_counts.entry(kind.clone()).or_default() += 1;
                    let presentation = format!(
                        "{} ({kind})",
                        if synonym.is_empty() {
                            &node.name
                        } else {
                            synonym
                        }
                    );
                    let is_group = if node.kind == Kind::Subsystem {
                        "Да"
                    } else {
                        "Нет"
                    };
                    objects.push(Object {
                        presentation,
                        full_name: node.full_name.clone(),
                        kind,
                        name: node.name.clone(),
                        synonym: synonym.to_owned(),
                        is_group,
                    });
                }
            }
            let objects_count = snapshot.info().counts.objects as usize;
            let matched_count = objects.len();
            objects.truncate(self.max_results.min(self.limit));
            Ok(Objects {
                query: self.query,
                objects_count,
                matched_count,
                returned_count: objects.len(),
                truncated: objects.len() < matched_count,
                objects,
                type_counts,
            })
        });
        session.knowledge.forget();
        found
    }
}

/// Free what the session has loaded of its snapshot
#[derive(Deserialize, JsonSchema)]
pub struct MetadataObjectsCatalogCacheClear {}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Forgotten {
    pub cleared: bool,
    pub cache_key: Option<String>,
}

impl Action for MetadataObjectsCatalogCacheClear {
    const NAME: &str = "metadata_objects_catalog_cache_clear";
    const GROUP: &str = "metadata";
    type Output = Forgotten;

    fn run(self, session: &mut Session) -> Result<Forgotten> {
        session.turn.is_silent = true;
        session.knowledge.forget();
        Ok(Forgotten {
            cleared: session.knowledge.snapshot().is_some(),
            cache_key: session.knowledge.name(),
        })
    }
}

/// Give the configuration's name and version, as the snapshot has them
#[derive(Deserialize, JsonSchema)]
pub struct ConfigurationNameVersion {
    /// Has no effect: nothing is cached
    #[serde(default)]
    pub refresh_cache: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Configuration {
    pub configuration_name: String,
    pub configuration_version: String,
}

impl Action for ConfigurationNameVersion {
    const NAME: &str = "configuration_name_version_from_subsystems";
    const GROUP: &str = "metadata";
    type Output = Sourced<Configuration>;

    fn run(self, session: &mut Session) -> Result<Sourced<Configuration>> {
        read(session, |snapshot| {
            let base = roots(snapshot)?
                .into_iter()
                .find(|(_, is_extension)| !is_extension);
            let (root, _) = base.ok_or_else(|| {
                Failure::new(Code::NotFound, "the snapshot has no base configuration")
            })?;
            Ok(Configuration {
                configuration_version: root.word(Property::Version).to_owned(),
                configuration_name: root.name,
            })
        })
    }
}

/// List the extensions, as the snapshot has them
#[derive(Deserialize, JsonSchema)]
pub struct InstalledExtensions {
    /// Has no effect: nothing is cached
    #[serde(default)]
    pub refresh_cache: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Extensions {
    pub extensions: Vec<Extension>,
    pub extensions_count: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Extension {
    pub name: String,
    pub version: String,
}

impl Action for InstalledExtensions {
    const NAME: &str = "installed_extensions_from_catalog";
    const GROUP: &str = "metadata";
    type Output = Sourced<Extensions>;

    fn run(self, session: &mut Session) -> Result<Sourced<Extensions>> {
        read(session, |snapshot| {
            let extension = |(root, _): (Node, bool)| Extension {
                name: snapshot.layer_name(root.origin).to_owned(),
                version: root.word(Property::Version).to_owned(),
            };
            let extensions: Vec<_> = roots(snapshot)?
                .into_iter()
                .filter(|(_, is_extension)| *is_extension)
                .map(extension)
                .collect();
            Ok(Extensions {
                extensions_count: extensions.len(),
                extensions,
            })
        })
    }
}

/// Convert among a UUID, the 32 digits of a link's ref, and the link; it needs no session
#[derive(Deserialize, JsonSchema)]
pub struct ConvertGuid {
    pub value: String,
    /// The object, such as Справочник.Номенклатура, for the link
    #[serde(default)]
    pub metadata_name: String,
    /// It matters only for 32 digits, which are a ref unless this starts from a GUID
    #[serde(default)]
    pub direction: Conversion,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Conversion {
    #[default]
    Auto,
    GuidToRef,
    RefToGuid,
    GuidToNavigation,
    NavigationToGuid,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Converted {
    pub input: String,
    pub input_type: &'static str,
    pub metadata_name: String,
    pub guid: String,
    #[serde(rename = "ref")]
    pub reference: String,
    pub navigation_link: Option<String>,
    pub algorithm: &'static str,
}

impl ConvertGuid {
    pub fn run(self) -> Result<Converted> {
        let text = self.value.trim();
        let link = address::parse(self.value.trim());
        let is_guid = text.contains('-')
            || matches!(
                self.direction,
                Conversion::GuidToRef | Conversion::GuidToNavigation
            );
        let (input_type, uuid) = match &link {
            Some(link) => (
                "navigation_link",
                link.parameters
                    .iter()
                    .find(|(name, _)| name == "ref")
                    .and_then(|(_, digits)| address::from_ref(digits)),
            ),
            None if is_guid => ("guid", Uuid::try_parse(text).ok()),
            None => ("ref", address::from_ref(text)),
        };
        let uuid = uuid.ok_or_else(|| {
            Failure::new(
                Code::InvalidArgument,
                "argument `value`: give a UUID, 32 hexadecimal digits, or a link with ?ref=",
            )
        })?;
        let metadata_name = match link {
            Some(link) if self.metadata_name.is_empty() => link.path,
            _ => self.metadata_name,
        };
        let reference = address::to_ref(uuid);
        let navigation_link = (!metadata_name.is_empty())
            .then(|| format!("e1cib/data/{metadata_name}?ref={reference}"));
        Ok(Converted {
            input: self.value,
            input_type,
            metadata_name,
            guid: uuid.to_string(),
            reference,
            navigation_link,
            algorithm: "a ref is the GUID's groups 4, 5, 3, 2, 1",
        })
    }
}
