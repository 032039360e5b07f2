//! Where an object's bodies come from: its files, or the snapshot before.

use super::modules::{ModuleFiles, Texts};
use crate::codec::{decode, encode};
use crate::model::{
    Body, Form, Help, Interface, LayerId, LayerRole, Node, Part, Rights, Schema, Support,
};
use crate::read::{Log, Place, Source, Stack};
use crate::store::BodyRow;

/// A member on the way down an object.
pub struct Member<'m> {
    pub node: &'m Node,
    /// Its full name, with English kind words.
    pub subject: &'m str,
    pub file: &'m str,
    /// Where each layer that has it keeps its files.
    pub places: &'m [(LayerId, Place)],
}

/// The bodies of one member that resolving and the text index need, each in layer order.
#[derive(Default)]
pub struct Parts<'t> {
    pub forms: Vec<Form>,
    pub schemas: Vec<Schema>,
    pub rights: Vec<Rights>,
    pub helps: Vec<Help>,
    pub modules: ModuleFiles<'t>,
}

impl<'t> Parts<'t> {
    /// `first_module` is the number of the node's first module within its top-level object.
    pub fn stored(
        rows: &[BodyRow],
        node: &Node,
        first_module: u32,
        texts: &'t Texts,
    ) -> Result<Parts<'t>, String> {
        Ok(Parts {
            forms: stored_bodies(rows, node)?,
            schemas: stored_bodies(rows, node)?,
            rights: stored_bodies(rows, node)?,
            helps: stored_bodies(rows, node)?,
            modules: ModuleFiles::stored(stored_layers(rows, node)?, rows, first_module, texts)?,
        })
    }
}

fn stored_layers<B: Body>(rows: &[BodyRow], node: &Node) -> Result<Vec<(LayerId, B)>, String> {
    let mut layers = Vec::new();
    for row in rows {
        if row.part == B::PART.name() && row.member == node.name_below_object() {
            layers.push((row.layer, decode(&row.data)?));
        }
    }
    Ok(layers)
}

fn stored_bodies<B: Body>(rows: &[BodyRow], node: &Node) -> Result<Vec<B>, String> {
    let layers = stored_layers(rows, node)?;
    Ok(layers.into_iter().map(|(_, body)| body).collect())
}

/// Reads bodies, and adds each to `rows` as it is.
pub struct Reader<'r> {
    pub stack: &'r Stack,
    pub languages: &'r [String],
    pub member: &'r Member<'r>,
    pub rows: &'r mut Vec<BodyRow>,
    pub log: &'r mut Log,
}

impl Reader<'_> {
    pub fn parts(mut self, texts: &Texts) -> Parts<'_> {
        let Member {
            node,
            subject,
            file,
            ..
        } = self.member;
        let languages = self.languages;
        let mut parts = Parts::default();
        for part in Part::of(node) {
            match part {
                Part::Form => {
                    parts.forms = self.read_and_store(|source, place, log| {
                        // An extension may adopt a form without changing it, and then has no body
                        // for it.
                        let is_required = node.is_whole() && source.id == node.origin;
                        source.form(
                            place,
                            subject,
                            is_required.then_some((file, node.line)),
                            log,
                        )
                    });
                }
                Part::Schema => {
                    parts.schemas =
                        self.read_and_store(|source, place, log| source.schema(place, subject, log))
                }
                Part::Rights => {
                    parts.rights =
                        self.read_and_store(|source, place, log| source.rights(place, subject, log))
                }
                Part::Help => {
                    parts.helps = self.read_and_store(|source, place, log| {
                        source.help(place, subject, languages, log)
                    })
                }
                Part::Interface => {
                    self.read_and_store::<Interface>(|source, place, log| {
                        source.interface(place, node.kind, subject, log)
                    });
                }
                Part::Code => {
                    parts.modules = ModuleFiles::read(
                        self.stack,
                        node,
                        self.member.places,
                        subject,
                        texts,
                        self.log,
                    );
                    for (layer, code) in &parts.modules.outlines {
                        self.store(node.name_below_object(), *layer, code);
                    }
                }
                Part::Package => {
                    self.read_and_store(|source, place, log| source.package(place, subject, log));
                }
                Part::Support => self.support(),
            }
        }
        parts
    }

    fn store<B: Body>(&mut self, member: &str, layer: LayerId, body: &B) {
        self.rows.push(BodyRow {
            member: member.to_owned(),
            part: B::PART.name().to_owned(),
            layer,
            data: encode(body),
        });
    }

    fn read_and_store<B: Body>(
        &mut self,
        read: impl Fn(&Source, &Place, &mut Log) -> Option<B>,
    ) -> Vec<B> {
        let mut bodies = Vec::new();
        for (layer, place) in self.member.places {
            if let Some(body) = read(&self.stack.sources[usize::from(*layer)], place, self.log) {
                self.store(self.member.node.name_below_object(), *layer, &body);
                bodies.push(body);
            }
        }
        bodies
    }

    fn support(&mut self) {
        let base = self
            .stack
            .sources
            .first()
            .filter(|source| source.layer.role == LayerRole::Base);
        let support = base.and_then(|base| base.support(self.member.subject, self.log));
        for (shard, rules) in support.into_iter().flat_map(Support::into_shards) {
            self.store(&shard, 0, &rules);
        }
    }
}

pub fn child_places(places: &[(LayerId, Place)], child: &Node) -> Vec<(LayerId, Place)> {
    let spellings = || {
        std::iter::once((child.origin, &child.name)).chain(
            child
                .adoptions
                .iter()
                .map(|adoption| (adoption.layer, &adoption.name)),
        )
    };
    let in_layer = |(layer, place): &(LayerId, Place)| {
        spellings()
            .find(|(known, _)| known == layer)
            .map(|(_, name)| (*layer, place.child(child.kind, name)))
    };
    places.iter().filter_map(in_layer).collect()
}
