//! The last step of a build, for one object: its bodies are fetched, resolved and indexed, and then
//! dropped.

use std::hash::{Hash, Hasher};

use super::binding::{Binding, is_bound_anew};
use super::exports::{AllExports, TrackedLibrary};
use super::ledger::Outcome;
use super::modules::Texts;
use super::supply::{Member, Parts, Reader, child_places};
use crate::code::Site;
use crate::merge::merge_form;
use crate::model::{Code, Form, Kind, LayerId, Node, Part, Schema, Type, TypeSet};
use crate::read::{Log, Place, Stack};
use crate::resolve::{Collector, Fields, FormContext, How, Tracked, Usage, World};
use crate::store::BodyRow;
use crate::store::code::PlacesChunk;
use crate::text::{Document, TopicSources};

pub struct Context<'c> {
    pub stack: &'c Stack,
    pub world: &'c World<'c>,
    pub exports: &'c AllExports<'c>,
    pub languages: &'c [String],
    /// Each object's id, by its position.
    pub ids: &'c [u32],
}

pub enum BodySource<'s> {
    Files(&'s [(LayerId, Place)]),
    Stored(Vec<BodyRow>),
}

#[derive(Default)]
pub struct Resolved {
    pub outcome: Outcome,
    pub bodies: Vec<BodyRow>,
    /// Each with the id of the object that is used.
    pub usages: Vec<(u32, How, Usage)>,
    pub places: Vec<PlacesChunk>,
    pub documents: Vec<Document>,
    pub log: Log,
}

struct Walk<'w> {
    context: &'w Context<'w>,
    tracked: &'w Tracked<'w>,
    id: u32,
    object: &'w Node,
    is_stored: bool,
    /// Counts members in the order of `Node::descendants`.
    position: usize,
    /// What is wrong in its lists and schemas.
    query_faults: usize,
    binding: Binding<'w>,
    resolved: Resolved,
}

impl Context<'_> {
    /// Fails only on a stored body that is damaged.
    pub fn resolve(&self, position: u32, supply: BodySource<'_>) -> Result<Resolved, String> {
        let object = self.world.at(position);
        let id = self.ids[position as usize];
        let tracked = Tracked::new(self.world);
        let (places, bodies, is_stored) = match supply {
            BodySource::Files(places) => (places, Vec::new(), false),
            BodySource::Stored(mut bodies) => {
                bodies.retain(|row| !is_bound_anew(row));
                (&[][..], bodies, true)
            }
        };
        let mut walk = Walk {
            context: self,
            tracked: &tracked,
            id,
            object,
            is_stored,
            position: 0,
            query_faults: 0,
            binding: Binding::new(
                TrackedLibrary {
                    tracked: &tracked,
                    exports: self.exports,
                },
                self.ids,
                position,
            ),
            resolved: Resolved {
                bodies,
                ..Resolved::default()
            },
        };
        let subject = format!("{}.{}", object.kind_tag(), object.name);
        walk.visit(&Member {
            node: object,
            subject: &subject,
            file: object.file.as_deref().unwrap_or_default(),
            places,
        })?;

        let mut resolved = walk.resolved;
        let mut digest = xxhash_rust::xxh3::Xxh3Default::new();
        if walk.query_faults > 0 {
            walk.query_faults.hash(&mut digest);
        }
        if walk.binding.has_met_a_change {
            for (_, stamp) in &mut resolved.log.stamps {
                stamp.void();
            }
        }
        resolved.places = walk.binding.places.into_chunks();
        for chunk in &resolved.places {
            (chunk.id, &chunk.records).hash(&mut digest);
        }
        for row in resolved.bodies.iter().filter(|row| is_bound_anew(row)) {
            (&row.member, &row.data).hash(&mut digest);
        }
        for (used, how, usage) in &mut resolved.usages {
            *used = self.ids[*used as usize];
            usage.object = id;
            (
                used,
                how,
                &usage.user,
                &usage.member,
                &usage.via,
                &usage.rights,
            )
                .hash(&mut digest);
        }
        let outcome = &mut resolved.outcome;
        outcome.counts.objects = u32::from(object.kind != Kind::Configuration);
        outcome.type_ids.sort_unstable();
        outcome.type_ids.dedup();
        outcome.usages = digest.finish();
        outcome.needs = tracked.into_needs();
        Ok(resolved)
    }
}

impl Walk<'_> {
    fn visit(&mut self, member: &Member<'_>) -> Result<(), String> {
        let node = member.node;
        let Resolved {
            bodies: rows, log, ..
        } = &mut self.resolved;
        let texts = Texts::new();
        let mut parts = match Part::of(node).next() {
            None => Parts::default(),
            Some(_) if self.is_stored => Parts::stored(rows, node, self.binding.modules, &texts)?,
            Some(_) => Reader {
                stack: self.context.stack,
                languages: self.context.languages,
                member,
                rows,
                log,
            }
            .parts(&texts),
        };
        let code: Vec<Code> = parts
            .modules
            .outlines
            .drain(..)
            .map(|(_, code)| code)
            .collect();
        let documents = &mut self.resolved.documents;
        documents.extend(Document::of(
            self.id,
            self.object,
            self.position,
            node,
            &parts.forms,
            TopicSources {
                helps: &parts.helps,
                schemas: &parts.schemas,
                code: &code,
            },
        ));
        documents.extend(Document::of_methods(
            self.id,
            self.object,
            self.position,
            &code,
        ));
        self.resolve(node, parts);
        self.position += 1;

        for child in &node.children {
            let has_files = Part::of(child).next().is_some()
                || !child.children.is_empty() && !child.kind.is_section();
            let (subject, places) = if has_files {
                (
                    format!("{}.{}.{}", member.subject, child.kind_tag(), child.name),
                    child_places(member.places, child),
                )
            } else {
                Default::default()
            };
            self.visit(&Member {
                node: child,
                subject: &subject,
                file: child.file.as_deref().unwrap_or(member.file),
                places: &places,
            })?;
        }
        Ok(())
    }

    fn collector<'c>(&'c mut self, user: &'c Node) -> Collector<'c> {
        Collector {
            metadata: self.tracked,
            user,
            usages: &mut self.resolved.usages,
        }
    }

    fn resolve(&mut self, node: &Node, parts: Parts<'_>) {
        let counts = &mut self.resolved.outcome.counts;
        counts.fields +=
            u32::from(node.kind.is_field() && node.line > 0 && node.kind != Kind::CommonAttribute);
        counts.sections += u32::from(node.kind == Kind::TabularSection);
        counts.help_pages += parts.helps.len() as u32;
        counts.forms += u32::from(node.kind.is_form());
        counts.schemas +=
            u32::from(node.kind.is_template() && Part::of(node).any(|part| part == Part::Schema));
        for rights in &parts.rights {
            self.collector(node).rights(rights);
        }
        if parts
            .rights
            .first()
            .is_some_and(|rights| rights.set_for_new_objects)
        {
            self.resolved.outcome.full_role = Some(node.full_name.clone());
        }
        // An extension's schema replaces the base's.
        if let Some(schema) = parts.schemas.last() {
            self.schema(node, schema);
        }
        // A common attribute is among the fields of many objects, but is an object of its own.
        if node.kind != Kind::CommonAttribute || self.position == 0 {
            self.collector(if node.kind == Kind::Subsystem {
                node
            } else {
                self.object
            })
            .declaration(node);
        }
        let form = merge_form(parts.forms).map(|merged| merged.form);
        if let Some(form) = &form {
            self.form(node, form);
        }
        let site = Site {
            object: self.object,
            owner: node,
            form: form.as_ref(),
            modules: &parts.modules.parsed,
        };
        if !self.is_stored {
            self.binding
                .keep_sources(site, parts.modules.is_any_unread, &mut self.resolved.bodies);
        }
        self.binding.bind(site, &mut self.resolved.bodies);
        for module in site.modules {
            let counts = &mut self.resolved.outcome.counts;
            counts.modules += 1;
            for method in &module.tree.methods {
                counts.methods += 1;
                counts.broken_methods += u32::from(method.damage.is_some());
            }
        }
        if let Some(types) = &node.types {
            self.note_type_ids(types);
        }
    }

    fn note_type_ids(&mut self, types: &TypeSet) {
        self.resolved
            .outcome
            .type_ids
            .extend(types.iter().filter_map(|one| {
                if let Type::Id(id) = one {
                    Some(*id)
                } else {
                    None
                }
            }));
    }

    fn form(&mut self, node: &Node, form: &Form) {
        let Resolved {
            outcome: Outcome { counts, .. },
            usages,
            ..
        } = &mut self.resolved;
        let context = FormContext::new(self.tracked, self.object, form);
        let mut usages = Collector {
            metadata: self.tracked,
            user: node,
            usages,
        };
        for bound in context.elements() {
            counts.elements += u32::from(!bound.element.is_companion);
            if let Some(target) = &bound.target {
                counts.paths.count(target.is_ok());
            }
            usages.element(bound.element, bound.target.and_then(Result::ok).as_ref());
        }
        usages.form(form, &context);
        for (_, fields) in context.lists() {
            counts.lists.count(fields.is_resolved());
            self.query_faults += fields.findings.len() + fields.warnings.len();
        }
        for attribute in form.attributes.iter().chain(&form.parameters) {
            for typed in attribute.all_columns().chain([attribute]) {
                self.note_type_ids(&typed.types);
            }
        }
        for parameter in form.lists().flat_map(|(_, list)| &list.parameters) {
            self.note_type_ids(&parameter.types);
        }
    }

    fn schema(&mut self, template: &Node, schema: &Schema) {
        let fields = Fields::of_schema(self.tracked, schema);
        self.query_faults += fields.findings.len() + fields.warnings.len();
        self.resolved.outcome.counts.schema_fields += fields.fields.len() as u32;
        self.collector(self.object)
            .fields(&fields, How::Schema, template.name_below_object());
        let declared = schema
            .data_sets
            .iter()
            .flat_map(|data_set| &data_set.fields)
            .chain(&schema.calculated)
            .map(|field| &field.types);
        for types in declared.chain(schema.parameters.iter().map(|parameter| &parameter.types)) {
            self.note_type_ids(types);
        }
    }
}
