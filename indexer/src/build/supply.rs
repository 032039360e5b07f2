//! Where an object's bodies come from: its files, or the snapshot before.

use crate::codec::{decode, encode};
use crate::model::name::same;
use crate::model::{
    Body, Code, Form, Help, Interception, Interface, LayerId, LayerRole, Module, ModuleKind, Node,
    Part, Rights, Schema, Support,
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
pub struct Parts {
    pub forms: Vec<Form>,
    pub schemas: Vec<Schema>,
    pub rights: Vec<Rights>,
    pub helps: Vec<Help>,
    pub code: Vec<Code>,
}

impl Parts {
    pub fn stored(rows: &[BodyRow], node: &Node) -> Result<Parts, String> {
        fn all<B: Body>(rows: &[BodyRow], node: &Node) -> Result<Vec<B>, String> {
            let own = rows
                .iter()
                .filter(|row| row.part == B::PART.name() && row.member == node.name_below_object());
            own.map(|row| decode(&row.data)).collect()
        }
        Ok(Parts {
            forms: all(rows, node)?,
            schemas: all(rows, node)?,
            rights: all(rows, node)?,
            helps: all(rows, node)?,
            code: all(rows, node)?,
        })
    }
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
    pub fn parts(mut self) -> Parts {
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
                Part::Code => parts.code = self.code(),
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

    /// From the last layer down, so that each module is read knowing what intercepts it.
    fn code(&mut self) -> Vec<Code> {
        let node = self.member.node;
        let mut layers = Vec::<(LayerId, Code)>::new();
        for (layer, place) in self.member.places.iter().rev() {
            let source = &self.stack.sources[usize::from(*layer)];
            let is_excerpt = source.layer.role == LayerRole::Base && !self.stack.reads_base_code;
            let read = |&kind: &ModuleKind| {
                let above = layers
                    .iter()
                    .filter_map(|(_, code)| code.module(kind))
                    .flat_map(|module| &module.methods);
                let targets: Vec<_> = above
                    .filter_map(|method| method.intercepts.as_ref())
                    .collect();
                if is_excerpt && targets.is_empty() {
                    return None;
                }
                let is_controlled = |name: &str| {
                    targets.iter().any(|(how, target)| {
                        *how == Interception::ChangeAndValidate && same(target, name)
                    })
                };
                let mut module = source.module(
                    place,
                    (node.kind, kind),
                    self.member.subject,
                    &is_controlled,
                    self.log,
                )?;
                if is_excerpt {
                    module.methods.retain(|method| {
                        targets.iter().any(|(_, target)| same(target, &method.name))
                    });
                    module = Module {
                        mentions: Vec::new(),
                        is_excerpt,
                        ..module
                    };
                }
                Some(module)
            };
            let code = Code {
                modules: ModuleKind::of(node.kind).iter().filter_map(read).collect(),
            };
            if !code.modules.is_empty() {
                layers.push((*layer, code));
            }
        }
        layers.reverse();
        for (layer, code) in &layers {
            self.store(node.name_below_object(), *layer, code);
        }
        layers.into_iter().map(|(_, code)| code).collect()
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
