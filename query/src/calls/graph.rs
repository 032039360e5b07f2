//! The direct callers and callees of one method.

use onecarta_indexer::code::{Library, MemberUses, Place, Target, Use, method_member};
use onecarta_indexer::model::name::{fold, owner, same};
use onecarta_indexer::model::{Kind, LayerId, Method, ModuleKind, Node};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;

use super::answer::{CallKind, CallSite};
use crate::Result;
use crate::bound::{Headings, Parsed, Rebinding, layer_texts, modules_of};
use crate::code::Modules;
use crate::lookup::Thing;

#[derive(Clone)]
pub struct MethodId {
    pub object: u32,
    /// The full name of the object, form or command that has the module.
    pub owner: String,
    pub module: ModuleKind,
    pub name: String,
    pub full_name: String,
}

impl MethodId {
    pub fn new(
        snapshot: &Snapshot,
        object: u32,
        owner: &Node,
        module: ModuleKind,
        name: &str,
    ) -> MethodId {
        MethodId {
            object,
            owner: owner.full_name.clone(),
            module,
            name: name.to_owned(),
            full_name: format!("{}.{name}", module.full_name(owner, snapshot.script())),
        }
    }

    /// Equal for the spellings of one method.
    pub fn key(&self) -> String {
        fold(&self.full_name)
    }
}

/// A call site, with the method at its other end, if that is one.
pub struct Edge {
    pub site: CallSite,
    pub other: Option<MethodId>,
}

pub struct Graph<'s> {
    pub snapshot: &'s Snapshot,
    headings: Headings<'s>,
}

fn kind_of(how: Use) -> CallKind {
    match how {
        Use::Callback => CallKind::Callback,
        Use::Handler => CallKind::Handler,
        Use::Named => CallKind::String,
        Use::Proceed => CallKind::Proceed,
        _ => CallKind::Call,
    }
}

impl<'s> Graph<'s> {
    pub fn of(snapshot: &'s Snapshot) -> Graph<'s> {
        Graph {
            snapshot,
            headings: Headings::of(snapshot),
        }
    }

    pub fn owner_of(&self, method: &MethodId) -> Result<Thing<'s>> {
        let object = Thing::object(method.object, self.snapshot.load(method.object)?);
        let has_module = |thing: &Thing<'_>| thing.node.full_name == method.owner;
        if has_module(&object) {
            return Ok(object);
        }
        let member = object.descendants().find(has_module);
        Ok(member.ok_or_else(|| self.snapshot.damaged("a module has no owner"))?)
    }

    fn stored_uses(&self, method: &MethodId) -> Result<Vec<MemberUses>> {
        let owner = self.owner_of(method)?.node;
        let member = method_member(owner, method.module, &method.name, self.snapshot.script());
        Ok(self.snapshot.code_uses_of(method.object, &member)?)
    }

    /// The calls in module code that certainly reach it.
    pub fn callers(&mut self, method: &MethodId) -> Result<Vec<Edge>> {
        let mut edges = Vec::new();
        for uses in self.stored_uses(method)? {
            for place in uses
                .places
                .iter()
                .filter(|place| place.how != Use::Possible)
            {
                edges.push(self.edge_from(&uses, place, method, kind_of(place.how))?);
            }
        }
        Ok(edges)
    }

    /// At most `most` of those that may reach it, and how many there are.
    pub fn possible_callers(
        &mut self,
        method: &MethodId,
        declared: &Method,
        most: usize,
    ) -> Result<(Vec<CallSite>, usize)> {
        let required = declared
            .parameters
            .iter()
            .rposition(|parameter| parameter.default.is_none());
        let counts = required.map_or(0, |last| last + 1)..=declared.parameters.len();
        let is_of_form = self.owner_of(method)?.node.kind.is_form();
        let can_reach = |place: &&Place| match place.arguments {
            Some(given) => declared.is_export && counts.contains(&usize::from(given)),
            None => declared.is_export || is_of_form,
        };
        let own = self.stored_uses(method)?;
        let any = self.snapshot.calls_of_any(&method.name)?;
        let mut found: Vec<(&MemberUses, &Place)> = Vec::new();
        for uses in &own {
            let is_also_certain = |place: &Place| {
                let mut certain = uses
                    .places
                    .iter()
                    .filter(|other| other.how != Use::Possible);
                certain.any(|other| (other.line, other.column) == (place.line, place.column))
            };
            found.extend(
                uses.places
                    .iter()
                    .filter(|place| !is_also_certain(place))
                    .map(|place| (uses, place)),
            );
        }
        for uses in &any {
            found.extend(
                uses.places
                    .iter()
                    .filter(can_reach)
                    .map(|place| (uses, place)),
            );
        }
        let mut sites = Vec::new();
        for (uses, place) in found.iter().take(most) {
            let how = if place.arguments.is_some() {
                CallKind::Call
            } else {
                CallKind::String
            };
            sites.push(self.edge_from(uses, place, method, how)?.site);
        }
        Ok((sites, found.len()))
    }

    fn edge_from(
        &mut self,
        uses: &MemberUses,
        place: &Place,
        to: &MethodId,
        how: CallKind,
    ) -> Result<Edge> {
        let heading = self.headings.get(uses.module_id())?;
        let from = heading.name_of(place.method);
        let caller = place
            .method
            .and_then(|position| heading.methods.get(position as usize));
        Ok(Edge {
            other: caller.map(|caller| MethodId {
                object: uses.user,
                owner: heading.owner.clone(),
                module: heading.kind,
                name: caller.name.clone(),
                full_name: from.clone(),
            }),
            site: CallSite {
                column: place.column,
                ..self.site(
                    from,
                    to.full_name.clone(),
                    how,
                    heading.layer,
                    &heading.file,
                    place.line,
                )
            },
        })
    }

    pub fn site(
        &self,
        from: String,
        to: String,
        how: CallKind,
        layer: LayerId,
        file: &str,
        line: u32,
    ) -> CallSite {
        CallSite {
            from,
            to,
            how,
            origin: self.snapshot.layer_name(layer).to_owned(),
            file: file.to_owned(),
            line: line.max(1),
            column: 1,
            depth: 1,
        }
    }

    /// With `is_from`, from the method to those that intercept it; otherwise to it, from the one
    /// that it intercepts.
    pub fn interceptions(&self, method: &MethodId, is_from: bool) -> Result<Vec<Edge>> {
        let owner = self.owner_of(method)?;
        let mut edges = Vec::new();
        if owner.node.origin == 0 && owner.node.adoptions.is_empty() && owner.node.is_whole() {
            return Ok(edges);
        }
        let modules = Modules::of(self.snapshot, owner.id, owner.node)?;
        for located in modules
            .methods()
            .filter(|located| located.module.kind == method.module)
        {
            let Some((_, target)) = &located.method.intercepts else {
                continue;
            };
            let named =
                |name| MethodId::new(self.snapshot, owner.id, owner.node, method.module, name);
            let base = named(target);
            let interceptor = named(&located.method.name);
            let (near, far) = if is_from {
                (&base, &interceptor)
            } else {
                (&interceptor, &base)
            };
            if same(&near.name, &method.name) {
                let (from, to) = (base.full_name.clone(), interceptor.full_name.clone());
                edges.push(Edge {
                    site: self.site(
                        from,
                        to,
                        CallKind::Interceptor,
                        located.layer,
                        &located.module.file,
                        located.method.line,
                    ),
                    other: Some(far.clone()),
                });
            }
        }
        Ok(edges)
    }

    /// What these methods, all of one module, call among the configuration's own.
    pub fn callees(&self, methods: &[MethodId]) -> Result<Vec<Edge>> {
        let Some(first) = methods.first() else {
            return Ok(Vec::new());
        };
        let owner = self.owner_of(first)?;
        let texts = layer_texts(
            self.snapshot,
            &modules_of(self.snapshot, &owner)?,
            first.module,
        )?;
        let rebinding = Rebinding {
            owner: &owner,
            kind: first.module,
            texts: &texts,
        };
        rebinding.run(self.snapshot, |parsed| {
            let mut edges = Vec::new();
            for method in methods {
                edges.append(&mut self.callees_in(parsed, method)?);
                edges.append(&mut self.interceptions(method, true)?);
            }
            Ok(edges)
        })
    }

    fn callees_in(&self, parsed: Parsed<'_>, method: &MethodId) -> Result<Vec<Edge>> {
        let mut edges = Vec::new();
        for module in parsed.site.modules {
            for (position, declared) in (0..).zip(&module.tree.methods) {
                if !same(declared.name.text, &method.name) {
                    continue;
                }
                for reference in parsed.bind(module, Some(position)).references {
                    let Some(callee) = self
                        .callee(parsed, reference.target)?
                        .filter(|_| reference.how != Use::Possible)
                    else {
                        continue;
                    };
                    let (from, to) = (method.full_name.clone(), callee.full_name.clone());
                    let site = self.site(
                        from,
                        to,
                        kind_of(reference.how),
                        module.layer,
                        &module.file,
                        reference.position.line,
                    );
                    edges.push(Edge {
                        site: CallSite {
                            column: reference.position.column,
                            ..site
                        },
                        other: Some(callee),
                    });
                }
            }
        }
        Ok(edges)
    }

    /// `None` for what is no method, or is the platform's.
    fn callee(&self, parsed: Parsed<'_>, target: Target<'_>) -> Result<Option<MethodId>> {
        let Target::Method {
            owner: node,
            module,
            name,
        } = target
        else {
            return Ok(None);
        };
        let mut spelled = None;
        if node.kind.is_top_level() || node.kind == Kind::Configuration {
            let declarations = self.snapshot.exports(node, Some(name)).module(module);
            spelled = declarations
                .and_then(|known| known.method(name))
                .map(|method| method.name.as_str());
        }
        if std::ptr::eq(node, parsed.site.owner) {
            let mut own = parsed
                .site
                .modules
                .iter()
                .flat_map(|module| &module.tree.methods);
            spelled = spelled.or_else(|| {
                own.find(|own| same(own.name.text, name))
                    .map(|own| own.name.text)
            });
        }
        let is_platforms =
            onecarta_indexer::code::platform::has_applied_types(node.kind) && spelled.is_none();
        let Some((kind, object)) = owner(&node.full_name).filter(|_| !is_platforms) else {
            return Ok(None);
        };
        let id = self.snapshot.ids(kind.tag(), object)?.first().copied();
        Ok(id.map(|id| MethodId::new(self.snapshot, id, node, module, spelled.unwrap_or(name))))
    }
}
