//! The second half of a build, for one batch of objects: their forms, schemas, rights and help.

use std::collections::BTreeSet;

use uuid::Uuid;

use super::objects::Declared;
use crate::model::name::owner;
use crate::model::{Body, Form, Help, Kind, LayerId, Node, Part, Rights, Schema, Type, TypeSet};
use crate::read::{Log, Place, Source};
use crate::resolve::{Collector, Fields, FormContext, How, Metadata, Tracked, Usage, World};
use crate::store::{Counts, ObjectRow, Resolution, encode};
use crate::text::Document;

/// What is summed up over all objects.
#[derive(Default)]
pub struct Findings {
    pub log: Log,
    pub counts: Counts,
    pub type_ids: BTreeSet<Uuid>,
    /// Each with the id of the object that is used.
    pub usages: Vec<(u32, How, Usage)>,
    /// The roles that grant whatever their files do not deny.
    pub full_roles: Vec<String>,
}

impl Findings {
    pub fn append(&mut self, mut other: Findings) {
        self.log.append(other.log);
        self.counts.add(other.counts);
        self.type_ids.append(&mut other.type_ids);
        self.usages.append(&mut other.usages);
        self.full_roles.append(&mut other.full_roles);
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
                Part::Interface => {
                    drop(self.part(member, row, |source, place, log| source.interface(place, node.kind, member.subject, log)))
                }
                Part::Rights => {
                    let rights = self.part(member, row, |source, place, log| source.rights(place, member.subject, log));
                    self.note_rights(node, &rights);
                }
                Part::Schema => {
                    self.findings.counts.schemas += 1;
                    // An extension's schema replaces the base's.
                    if let Some(schema) =
                        self.part(member, row, |source, place, log| source.schema(place, member.subject, log)).last()
                    {
                        self.resolve_schema(node, schema, row);
                    }
                }
            }
        }
        // A common attribute is among the fields of many objects, but is an object of its own.
        if node.kind != Kind::CommonAttribute || *position == 0 {
            let user = if node.kind == Kind::Subsystem { node } else { row.object };
            collector(self.world, self.world, user, &mut self.findings.usages).declaration(node);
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

    fn note_rights(&mut self, role: &Node, layers: &[Rights]) {
        layers.iter().for_each(|rights| collector(self.world, self.world, role, &mut self.findings.usages).rights(rights));
        if layers.first().is_some_and(|rights| rights.set_for_new_objects) {
            self.findings.full_roles.push(role.full_name.clone());
        }
    }

    fn resolve_form(&mut self, node: &Node, form: &Form, row: &mut ObjectRow<'a>) {
        let tracked = Tracked::new(self.world);
        let mut counts = Counts::default();
        {
            let context = FormContext::new(&tracked, row.object, form);
            let mut usages = collector(self.world, &tracked, node, &mut self.findings.usages);
            for bound in context.elements() {
                bound.target.iter().for_each(|target| counts.paths.count(target.is_ok()));
                usages.element(bound.element, bound.target.and_then(Result::ok).as_ref());
            }
            usages.form(form, &context);
            context.lists().for_each(|(_, fields)| counts.lists.count(fields.is_resolved()));
        }
        for attribute in form.attributes.iter().chain(&form.parameters) {
            attribute.all_columns().chain([attribute]).for_each(|typed| self.findings.note_type_ids(&typed.types));
        }
        form.lists().flat_map(|(_, list)| &list.parameters).for_each(|parameter| self.findings.note_type_ids(&parameter.types));
        self.findings.counts.add(counts);
        row.resolutions.push(Resolution::new(node.name_below_object().to_owned(), counts, &tracked.into_keys()));
    }

    fn resolve_schema(&mut self, template: &Node, schema: &Schema, row: &mut ObjectRow<'a>) {
        let tracked = Tracked::new(self.world);
        let via = template.name_below_object();
        collector(self.world, &tracked, row.object, &mut self.findings.usages).fields(
            &Fields::of_schema(&tracked, schema),
            How::Schema,
            via,
        );
        let fields =
            schema.data_sets.iter().flat_map(|data_set| &data_set.fields).chain(&schema.calculated).map(|field| &field.types);
        fields
            .chain(schema.parameters.iter().map(|parameter| &parameter.types))
            .for_each(|types| self.findings.note_type_ids(types));
        row.resolutions.push(Resolution::new(via.to_owned(), Counts::default(), &tracked.into_keys()));
    }
}

fn collector<'m>(
    world: &World,
    metadata: &'m dyn Metadata,
    user: &'m Node,
    usages: &mut Vec<(u32, How, Usage)>,
) -> Collector<'m, impl FnMut(&str, How, Usage)> {
    let add = move |used: &str, how, usage| {
        usages.extend(owner(used).and_then(|(kind, name)| world.id(kind, name)).map(|id| (id, how, usage)))
    };
    Collector { metadata, user, add }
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
