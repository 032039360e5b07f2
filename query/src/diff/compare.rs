//! Two versions of one object, member by member and body by body.

use onecarta_indexer::merge::merge_form;
use onecarta_indexer::model::name::fold;
use onecarta_indexer::model::{
    Body, Code, Completeness, Element, Form, Help, Interface, Kind, LayerId, LayerRole, Node,
    Package, PackagePart, PackagePartKind, Property, Rights, Schema,
};
use onecarta_indexer::resolve::{How, Metadata};
use onecarta_indexer::store::Snapshot;
use rustc_hash::{FxHashMap, FxHashSet};
use uuid::Uuid;

use super::answer::{Change, ChangeKind, Detail};
use super::details::Renames;
use super::facts::Facts;
use crate::Result;
use crate::view::Viewer;

/// An object in one of the two things compared: a snapshot's layers up to `top`.
#[derive(Clone, Copy)]
pub struct Side<'s> {
    pub snapshot: &'s Snapshot,
    pub top: LayerId,
    pub id: u32,
}

impl<'s> Side<'s> {
    fn bodies<B: Body>(self, node: &Node) -> Result<Vec<(LayerId, B)>> {
        Ok(self
            .snapshot
            .bodies(self.id, node)?
            .into_iter()
            .filter(|(layer, _)| *layer <= self.top)
            .collect())
    }

    fn all<B: Body>(self, node: &Node) -> Result<Vec<B>> {
        Ok(self
            .bodies(node)?
            .into_iter()
            .map(|(_, body)| body)
            .collect())
    }

    fn form(self, node: &Node) -> Result<Option<Form>> {
        Ok(merge_form(self.all(node)?).map(|merged| merged.form))
    }

    fn blank(self) -> Facts<'s> {
        Facts::new(Viewer(self.snapshot))
    }

    fn facts(self, node: &Node, form: Option<&Form>) -> Result<Facts<'s>> {
        let mut facts = self.blank().node(node);
        for help in &self.all::<Help>(node)? {
            facts.help(&help.text);
        }
        for interface in &self.all::<Interface>(node)? {
            facts.interface(interface);
        }
        self.all::<Schema>(node)?
            .last()
            .inspect(|schema| facts.schema(schema));
        facts.rights(&self.all::<Rights>(node)?);
        form.inspect(|form| facts.element(&form.root, None));
        Ok(facts)
    }

    /// The forms that show `node`, or anything in it if `is_whole`.
    fn forms_using(self, node: &Node, is_whole: bool) -> Result<Vec<String>> {
        let asked = node.name_below_object();
        let mut forms = Vec::new();
        let is_used = |member: &str| {
            member.strip_prefix(asked).is_some_and(|rest| {
                rest.is_empty() || is_whole && (asked.is_empty() || rest.starts_with('.'))
            })
        };
        for how in [
            How::FormAttribute,
            How::FormElement,
            How::FormCommand,
            How::List,
        ] {
            forms.extend(
                self.snapshot
                    .usages(self.id, how)?
                    .into_iter()
                    .filter(|usage| is_used(&usage.member))
                    .map(|usage| usage.user),
            );
        }
        Ok(forms)
    }
}

/// Pairs things by uuid, then by name. The later list's order comes first, then what only the
/// earlier has.
pub fn pair<T>(
    before: Vec<T>,
    after: Vec<T>,
    identity: impl Fn(&T) -> (String, Option<Uuid>, String),
) -> Vec<(Option<T>, Option<T>)> {
    let mut by_uuid = FxHashMap::default();
    let mut by_name = FxHashMap::<_, Vec<usize>>::default();
    for (at, (kind, uuid, name)) in before.iter().map(&identity).enumerate().rev() {
        by_uuid.extend(uuid.map(|uuid| ((kind.clone(), uuid), at)));
        by_name
            .entry((kind, name.to_lowercase()))
            .or_default()
            .push(at);
    }
    let mut before: Vec<_> = before.into_iter().map(Some).collect();
    let mut by_its_uuid = |one: &T| {
        let (kind, uuid, _) = identity(one);
        before[*by_uuid.get(&(kind, uuid?))?].take()
    };
    let mut pairs: Vec<_> = after
        .into_iter()
        .map(|one| (by_its_uuid(&one), Some(one)))
        .collect();
    for (earlier, later) in pairs.iter_mut().filter(|(earlier, _)| earlier.is_none()) {
        let named = later
            .as_ref()
            .map(&identity)
            .and_then(|(kind, _, name)| by_name.get_mut(&(kind, name.to_lowercase())));
        *earlier = named
            .and_then(|named| std::iter::from_fn(|| named.pop()).find_map(|at| before[at].take()));
    }
    pairs.extend(
        before
            .into_iter()
            .flatten()
            .map(|earlier| (Some(earlier), None)),
    );
    pairs
}

pub struct Comparison<'c> {
    pub before: Side<'c>,
    pub after: Side<'c>,
    pub renames: &'c Renames,
    pub changes: &'c mut Vec<Change>,
}

/// A form's element, attribute or command, or a method.
struct Part<'s> {
    /// The full name of what it is in.
    owner: String,
    name: String,
    kind: String,
    /// What it is matched by, with its name.
    group: String,
    origin: LayerId,
    facts: Facts<'s>,
}

impl<'c> Comparison<'c> {
    pub fn nodes(&mut self, before: Option<&Node>, after: Option<&Node>) -> Result<()> {
        let Some((side, node)) = after
            .map(|node| (self.after, node))
            .or(before.map(|node| (self.before, node)))
        else {
            return Ok(());
        };
        let mut change = Change::new(side.snapshot, &node.full_name, node.kind_tag(), node.origin);
        let (Some(old), Some(new)) = (before, after) else {
            let is_stub = after.is_some() && node.completeness == Completeness::Adopted;
            change.change = if is_stub {
                ChangeKind::Adopted
            } else if after.is_some() {
                ChangeKind::Added
            } else {
                ChangeKind::Removed
            };
            change.details = self.renames.details(side.blank(), side.blank().node(node));
            change.details.retain(|detail| {
                after.is_some() && ["Synonym", "Type"].contains(&detail.property.as_str())
            });
            self.push(change, before, after)?;
            if is_stub {
                // Standard attributes come with the thing itself, so the extension adds none.
                for member in members(node).filter(|member| member.kind != Kind::StandardAttribute)
                {
                    self.nodes(None, Some(member))?;
                }
            }
            return Ok(());
        };
        if [old, new]
            .iter()
            .any(|node| node.completeness == Completeness::Unread)
        {
            let state = |node: &Node| Some((node.completeness != Completeness::Unread).to_string());
            change.details.push(Detail {
                property: "Readable".to_owned(),
                before: state(old),
                after: state(new),
                ..Detail::default()
            });
            return if old.completeness == new.completeness {
                Ok(())
            } else {
                self.push(change, before, after)
            };
        }
        let old_form = self.before.form(old)?;
        let new_form = self.after.form(new)?;
        let forms = old_form.as_ref().zip(new_form.as_ref());
        change.details = self.renames.details(
            self.before.facts(old, forms.map(|(form, _)| form))?,
            self.after.facts(new, forms.map(|(_, form)| form))?,
        );
        change
            .details
            .extend(forms.and_then(|(old, new)| reordering(old, new)));
        self.leave_out_unread(old, new, &mut change.details)?;
        // What an older snapshot does not keep is unknown there, not empty.
        if [self.before, self.after]
            .iter()
            .any(|side| !side.snapshot.info().has_field_values)
        {
            change.details.retain(|detail| {
                Property::FIELD_VALUES
                    .iter()
                    .all(|property| property.tag() != detail.property)
            });
        }
        if new.kind == Kind::ScheduledJob
            && !(self.before.snapshot.info().has_schedules
                && self.after.snapshot.info().has_schedules)
        {
            change
                .details
                .retain(|detail| detail.property != Property::JobSchedule.tag());
        }
        if old.name != new.name {
            change.change = ChangeKind::Renamed;
            change.old_name = Some(old.full_name.clone());
        }
        if change.change == ChangeKind::Renamed || !change.details.is_empty() {
            self.push(change, before, after)?;
        }
        let touched = new.kind.is_form().then_some(&new.full_name);
        if let Some((old_form, new_form)) = forms {
            self.parts(
                form_parts(self.before, new, old_form),
                form_parts(self.after, new, new_form),
                touched,
            );
        }
        self.code(old, new, touched)?;
        // A package that could not be read, or that an older snapshot lacks, has not lost its types.
        if let (Some(before), Some(after)) = (
            self.before.all::<Package>(old)?.pop(),
            self.after.all::<Package>(new)?.pop(),
        ) {
            self.package_parts(new, &new.full_name, &before.parts, &after.parts);
        }
        let identity = |node: &&Node| (node.kind_tag().to_owned(), node.uuid, node.name.clone());
        let are_items_known = !old.has_unread_items && !new.has_unread_items;
        let is_known = |member: &&Node| are_items_known || member.kind != Kind::Predefined;
        for (old, new) in pair(
            members(old).filter(is_known).collect(),
            members(new).filter(is_known).collect(),
            identity,
        ) {
            self.nodes(old, new)?;
        }
        Ok(())
    }

    /// A file that could not be read has not lost its content. Only the descriptors are compared
    /// then.
    fn leave_out_unread(&self, old: &Node, new: &Node, details: &mut Vec<Detail>) -> Result<()> {
        let is_in_own_file = old.file.is_some() && new.file.is_some()
            || old.kind.is_form()
            || old.kind.is_template();
        if !is_in_own_file {
            return Ok(());
        }
        let was_readable = !Viewer(self.before.snapshot).has_damaged_body(old)?;
        let is_readable = !Viewer(self.after.snapshot).has_damaged_body(new)?;
        if !was_readable || !is_readable {
            *details = self
                .renames
                .details(self.before.blank().node(old), self.after.blank().node(new));
        }
        if was_readable != is_readable {
            details.push(Detail {
                property: "FilesReadable".to_owned(),
                before: Some(was_readable.to_string()),
                after: Some(is_readable.to_string()),
                ..Detail::default()
            });
        }
        Ok(())
    }

    fn push(
        &mut self,
        mut change: Change,
        before: Option<&Node>,
        after: Option<&Node>,
    ) -> Result<()> {
        let is_about_data = |detail: &Detail| {
            !["Comment", "Help", "Explanation"]
                .iter()
                .any(|prose| detail.property.starts_with(prose))
        };
        if change.change != ChangeKind::Changed || change.details.iter().any(is_about_data) {
            for (side, node) in [(self.before, before), (self.after, after)]
                .into_iter()
                .filter_map(|(side, node)| Some((side, node?)))
            {
                change
                    .forms
                    .extend(side.forms_using(node, change.change != ChangeKind::Changed)?);
            }
        }
        change.forms.extend(
            after
                .or(before)
                .filter(|node| node.kind.is_form())
                .map(|node| node.full_name.clone()),
        );
        change.forms.sort();
        change.forms.dedup();
        self.changes.push(change);
        Ok(())
    }

    fn parts(&mut self, before: Vec<Part<'_>>, after: Vec<Part<'_>>, form: Option<&String>) {
        for (old, new) in pair(before, after, |part| {
            (part.group.clone(), None, part.name.clone())
        }) {
            let Some((side, part)) = new
                .as_ref()
                .map(|part| (self.after, part))
                .or(old.as_ref().map(|part| (self.before, part)))
            else {
                continue;
            };
            let mut change = Change::new(
                side.snapshot,
                &format!("{}.{}", part.owner, part.name),
                &part.kind,
                part.origin,
            );
            change.forms.extend(form.cloned());
            (change.change, change.details) = match (old, new) {
                (Some(old), Some(new)) => (
                    ChangeKind::Changed,
                    self.renames.details(old.facts, new.facts),
                ),
                (None, Some(new)) => (
                    ChangeKind::Added,
                    self.renames.details(side.blank(), new.facts),
                ),
                _ => (ChangeKind::Removed, Vec::new()),
            };
            if change.change == ChangeKind::Added {
                let telling = [
                    "Parent",
                    "Title",
                    "DataPath",
                    "Command",
                    "Type",
                    "Handlers",
                    "Signature",
                    "Intercepts",
                ];
                change
                    .details
                    .retain(|detail| telling.contains(&detail.property.as_str()));
            }
            if change.change != ChangeKind::Changed || !change.details.is_empty() {
                self.changes.push(change);
            }
        }
    }

    /// A type that is added or removed is one change, whatever its properties.
    fn package_parts(
        &mut self,
        package: &Node,
        owner: &str,
        before: &[PackagePart],
        after: &[PackagePart],
    ) {
        let listed = |side: Side<'c>, parts: &[PackagePart]| -> Vec<Part<'c>> {
            let named = parts.iter().filter(|part| {
                PackagePartKind::NAMED.contains(&part.kind) && !part.label().is_empty()
            });
            let view = |part: &PackagePart| Part {
                owner: format!("{owner}.{}", part.kind.word()),
                name: part.label().to_owned(),
                kind: part.kind.word().to_owned(),
                group: part.kind.word().to_owned(),
                origin: package.origin,
                facts: side.blank().package_part(part),
            };
            named.map(view).collect()
        };
        self.parts(listed(self.before, before), listed(self.after, after), None);
        let identity =
            |part: &&PackagePart| (part.kind.word().to_owned(), None, part.label().to_owned());
        for both in pair(before.iter().collect(), after.iter().collect(), identity) {
            if let (Some(old), Some(new)) = both
                && old != new
            {
                let [before, after] = [old, new].map(|part| &part.own_type().unwrap_or(part).parts);
                self.package_parts(
                    package,
                    &format!("{owner}.{}.{}", new.kind.word(), new.label()),
                    before,
                    after,
                );
            }
        }
    }

    /// A module that could not be read has not lost its methods.
    fn code(&mut self, old: &Node, new: &Node, form: Option<&String>) -> Result<()> {
        let before = self.methods(self.before, old, new)?;
        let after = self.methods(self.after, new, new)?;
        if before.is_empty() && after.is_empty() {
            return Ok(());
        }
        let was_readable = !Viewer(self.before.snapshot).has_damaged_module(old)?;
        let is_readable = !Viewer(self.after.snapshot).has_damaged_module(new)?;
        if was_readable && is_readable {
            self.parts(before, after, form);
        } else if was_readable != is_readable {
            let mut change = Change::new(
                self.after.snapshot,
                &new.full_name,
                new.kind_tag(),
                new.origin,
            );
            change.details.push(Detail {
                property: "ModulesReadable".to_owned(),
                before: Some(was_readable.to_string()),
                after: Some(is_readable.to_string()),
                ..Detail::default()
            });
            change.forms.extend(form.cloned());
            self.changes.push(change);
        }
        Ok(())
    }

    /// The base's are compared only if both sides have them.
    fn methods(&self, side: Side<'c>, node: &Node, named_as: &Node) -> Result<Vec<Part<'c>>> {
        let has_base_code = [self.before, self.after]
            .iter()
            .all(|side| side.snapshot.info().has_base_code);
        let mut parts = Vec::new();
        for (origin, code) in side.bodies::<Code>(node)? {
            let layer = side
                .snapshot
                .info()
                .layers
                .get(usize::from(origin))
                .filter(|layer| layer.role != LayerRole::Base);
            if has_base_code || layer.is_some() {
                for (module, method) in code.indexed() {
                    parts.push(Part {
                        owner: module.kind.full_name(named_as, side.snapshot.script()),
                        name: method.name.clone(),
                        kind: Kind::Method.tag().to_owned(),
                        group: format!(
                            "{} {}",
                            module.kind.tag(),
                            layer.map_or("", |layer| &layer.name)
                        ),
                        origin,
                        facts: side.blank().method(method),
                    });
                }
            }
        }
        Ok(parts)
    }
}

fn members(node: &Node) -> impl Iterator<Item = &Node> {
    node.children
        .iter()
        .filter(|child| child.kind != Kind::CommonAttribute)
}

fn form_parts<'s>(side: Side<'s>, node: &Node, form: &Form) -> Vec<Part<'s>> {
    let script = side.snapshot.script();
    let part = |word: &str, name: &str, kind: &str, origin, facts| Part {
        owner: format!("{}.{word}", node.full_name),
        name: name.to_owned(),
        kind: kind.to_owned(),
        group: word.to_owned(),
        origin,
        facts,
    };
    // A bar or a menu that holds only elements is told by those.
    let is_plain = |element: &Element| {
        element.is_companion && element.title.is_empty() && element.handlers.is_empty()
    };
    let elements = form
        .root
        .descendants()
        .filter(|(element, _)| !is_plain(element))
        .map(|(element, parent)| {
            let mut facts = side.blank();
            facts.element(element, Some(parent));
            part(
                script.pick("Элемент", "Element"),
                &element.name,
                element.kind.tag(),
                element.origin,
                facts,
            )
        });
    let typed = [
        (Kind::Attribute, &form.attributes),
        (Kind::Parameter, &form.parameters),
    ]
    .into_iter()
    .flat_map(|(kind, all)| {
        all.iter().map(move |one| {
            part(
                kind.word(script),
                &one.name,
                kind.tag(),
                one.origin,
                side.blank().attribute(one),
            )
        })
    });
    let commands = form.commands.iter().map(|one| {
        part(
            Kind::Command.word(script),
            &one.name,
            Kind::Command.tag(),
            one.origin,
            side.blank().command(one),
        )
    });
    elements.chain(typed).chain(commands).collect()
}

/// The containers whose elements stand in another order.
fn reordering(before: &Form, after: &Form) -> Option<Detail> {
    let names = |parent: &Element| {
        parent
            .children
            .iter()
            .filter(|child| !child.is_companion)
            .map(|child| fold(&child.name))
            .collect::<Vec<_>>()
    };
    let old: FxHashMap<_, _> = std::iter::once(&before.root)
        .chain(before.elements())
        .map(|parent| (fold(&parent.name), parent))
        .collect();
    let is_reordered = |parent: &&Element| {
        let mut old = old
            .get(&fold(&parent.name))
            .map(|old| names(old))
            .unwrap_or_default();
        let mut new = names(parent);
        let both: FxHashSet<String> = old
            .iter()
            .filter(|name| new.contains(name))
            .cloned()
            .collect();
        for names in [&mut old, &mut new] {
            names.retain(|name| both.contains(name));
        }
        old != new
    };
    let containers = std::iter::once(&after.root)
        .chain(after.elements())
        .filter(|parent| parent.children.len() > 1)
        .filter(is_reordered);
    let containers: Vec<_> = containers
        .map(|parent| {
            if parent.name.is_empty() {
                "the form"
            } else {
                &parent.name
            }
        })
        .collect();
    (!containers.is_empty()).then(|| Detail {
        property: "Order of elements in".to_owned(),
        after: Some(containers.join(", ")),
        ..Detail::default()
    })
}
