//! The second half of a build, for one batch of objects: their forms, schemas, rights and help.

use std::collections::BTreeSet;

use uuid::Uuid;

use super::objects::Declared;
use crate::model::{Body, Form, Help, Kind, LayerId, Node, Part, Type, TypeSet};
use crate::read::{Log, Place, Source};
use crate::resolve::{FormContext, Tracked, World};
use crate::store::{Counts, ObjectRow, Resolution, encode};
use crate::text::Document;

/// What is summed up over all objects.
#[derive(Default)]
pub struct Findings {
    pub log: Log,
    pub counts: Counts,
    pub type_ids: BTreeSet<Uuid>,
}

impl Findings {
    pub fn append(&mut self, mut other: Findings) {
        self.log.append(other.log);
        self.counts.add(other.counts);
        self.type_ids.append(&mut other.type_ids);
    }

    fn note_type_ids(&mut self, types: &TypeSet) {
        self.type_ids.extend(types.iter().filter_map(|one| if let Type::Id(id) = one { Some(*id) } else { None }));
    }
}

pub struct Bodies<'a> {
    sources: &'a [Source],
    world: &'a World,
    languages: &'a [String],
    pub documents: Vec<Document>,
    pub findings: Findings,
}

/// A member on the way down an object.
struct Member<'m> {
    node: &'m Node,
    /// Its full name, with English kind words.
    subject: &'m str,
    file: &'m str,
    /// Where each layer that has it keeps its files.
    places: &'m [(LayerId, Place)],
}

impl<'a> Bodies<'a> {
    pub fn new(sources: &'a [Source], world: &'a World, languages: &'a [String]) -> Bodies<'a> {
        Bodies { sources, world, languages, documents: Vec::new(), findings: Findings::default() }
    }

    pub fn read(&mut self, declared: &'a Declared) -> ObjectRow<'a> {
        let object = &self.world.objects[declared.id as usize];
        let mut row = ObjectRow {
            id: declared.id,
            object,
            declarations: &declared.blobs,
            links: declared.links.as_deref(),
            bodies: Vec::new(),
            resolutions: Vec::new(),
        };
        self.findings.counts.objects += u32::from(object.kind != Kind::Configuration);
        let subject = format!("{}.{}", object.kind_tag(), object.name);
        let member = Member {
            node: object,
            subject: &subject,
            file: object.file.as_deref().unwrap_or_default(),
            places: &declared.places,
        };
        self.visit(&member, &mut 0, &mut row);
        row
    }

    /// `position` counts members in the order of `Node::descendants`.
    fn visit(&mut self, member: &Member<'_>, position: &mut usize, row: &mut ObjectRow<'a>) {
        let node = member.node;
        let (mut forms, mut helps): (Vec<Form>, Vec<Help>) = Default::default();
        let languages = self.languages;
        for part in Part::of(node) {
            match part {
                Part::Form => {
                    forms = self.part(member, row, |source, place, log| {
                        // An extension may adopt a form without changing it, and then has no body for it.
                        let is_required = node.is_whole() && source.id == node.origin;
                        source.form(place, member.subject, is_required.then_some((member.file, node.line)), log)
                    });
                }
                Part::Help => {
                    helps = self.part(member, row, |source, place, log| source.help(place, member.subject, languages, log))
                }
                Part::Rights => drop(self.part(member, row, |source, place, log| source.rights(place, member.subject, log))),
                Part::Schema => {
                    self.findings.counts.schemas += 1;
                    self.part(member, row, |source, place, log| source.schema(place, member.subject, log));
                }
            }
        }
        self.findings.counts.forms += u32::from(node.kind.is_form());
        if let Some(form) = forms.first() {
            self.resolve_form(node, form, row);
        }
        node.types.iter().for_each(|types| self.findings.note_type_ids(types));
        self.documents.extend(Document::of(row.id, row.object, *position, node, &forms, &helps));
        *position += 1;

        for child in &node.children {
            let has_files = Part::of(child).next().is_some() || !child.children.is_empty() && !child.kind.is_section();
            let (subject, places) = if has_files {
                (format!("{}.{}.{}", member.subject, child.kind_tag(), child.name), child_places(member.places, child))
            } else {
                Default::default()
            };
            self.visit(
                &Member { node: child, subject: &subject, file: child.file.as_deref().unwrap_or(member.file), places: &places },
                position,
                row,
            );
        }
    }

    /// Reads one part in every layer that has the member, and stores each as it is.
    fn part<B: Body>(
        &mut self,
        member: &Member<'_>,
        row: &mut ObjectRow<'a>,
        read: impl Fn(&Source, &Place, &mut Log) -> Option<B>,
    ) -> Vec<B> {
        let mut bodies = Vec::new();
        for (layer, place) in member.places {
            if let Some(body) = read(&self.sources[usize::from(*layer)], place, &mut self.findings.log) {
                row.bodies.push((member.node.name_below_object().to_owned(), B::PART, *layer, encode(&body)));
                bodies.push(body);
            }
        }
        bodies
    }

    fn resolve_form(&mut self, node: &Node, form: &Form, row: &mut ObjectRow<'a>) {
        let tracked = Tracked::new(self.world);
        let context = FormContext::new(&tracked, row.object, form);
        let mut counts = Counts { lists: context.list_tally(), ..Counts::default() };
        for target in context.elements().filter_map(|bound| bound.target) {
            counts.paths.count(target.is_ok());
        }
        for attribute in form.attributes.iter().chain(&form.parameters) {
            attribute.all_columns().chain([attribute]).for_each(|typed| self.findings.note_type_ids(&typed.types));
        }
        drop(context);
        self.findings.counts.add(counts);
        row.resolutions.push(Resolution::new(node.name_below_object().to_owned(), counts, &tracked.into_keys()));
    }
}

fn child_places(places: &[(LayerId, Place)], child: &Node) -> Vec<(LayerId, Place)> {
    let spellings = || {
        std::iter::once((child.origin, &child.name))
            .chain(child.adoptions.iter().map(|adoption| (adoption.layer, &adoption.name)))
    };
    let in_layer = |(layer, place): &(LayerId, Place)| {
        spellings().find(|(known, _)| known == layer).map(|(_, name)| (*layer, place.child(child.kind, name)))
    };
    places.iter().filter_map(in_layer).collect()
}
