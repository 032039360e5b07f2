//! What an object, a member or a method declares.

use onecarta_indexer::model::{Completeness, Help, Kind, Node, Rights, SupportRule, Vendor};
use onecarta_indexer::non_empty;
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;

use super::answer::{
    Description, Member, ObjectRights, Restriction, Role, RoleRights, Support, SupportStatus, Table,
};
use crate::Result;
use crate::code::{InCode, Modules, is_unindexed};
use crate::link::links_to;
use crate::lookup::Thing;
use crate::view::{Source, Viewer};

pub(super) fn describe_code(viewer: Viewer<'_>, found: &InCode<'_>) -> Result<Description> {
    let mut description = Description {
        object: Some(found.owner.object.full_name.clone()),
        ..Description::default()
    };
    let node = found.owner.node;
    let module = found.module.unwrap_or_default();
    let origin = if let Some(located) = found.method() {
        description.member = Member {
            name: found
                .modules
                .full_name(located.module, &located.method.name),
            kind: Kind::Method.tag().to_owned(),
            title: non_empty(located.method.summary()),
            source: located.source(),
            ..Member::default()
        };
        description.method = Some(found.modules.view(located));
        located.layer
    } else {
        description.member = Member {
            name: module.full_name(node, viewer.0.script()),
            kind: module.tag().to_owned(),
            incomplete: is_unindexed(viewer.0, node),
            ..Member::default()
        };
        description.modules = found.modules.views(Some(module));
        node.origin
    };
    description.member.origin = viewer.origin(origin);
    description.support = if origin == node.origin {
        support(viewer.0, &found.owner)?
    } else {
        None
    };
    Ok(description)
}

/// A standard attribute or a predefined item has no rule of its own, and follows its object.
fn support(snapshot: &Snapshot, found: &Thing<'_>) -> Result<Option<Support>> {
    let own = if found.node.kind != Kind::Predefined {
        found.node.uuid
    } else {
        None
    };
    if found.node.origin != 0 {
        return Ok(None);
    }
    let Some(uuid) = own.or(found.object.uuid) else {
        return Ok(None);
    };
    Ok(snapshot.support(uuid)?.map(|(rule, vendor)| {
        let Vendor {
            name,
            configuration,
            version,
        } = vendor.unwrap_or_default();
        let status = match rule {
            SupportRule::Locked => SupportStatus::Locked,
            SupportRule::Editable => SupportStatus::Editable,
            SupportRule::Removed => SupportStatus::Removed,
        };
        Support {
            status,
            vendor: name,
            configuration,
            version,
        }
    }))
}

pub(crate) fn describe(viewer: Viewer<'_>, found: &Thing<'_>) -> Result<Description> {
    let node = found.node;
    let members = |owner: &Thing<'_>, keep: &dyn Fn(Kind) -> bool| -> Vec<Member> {
        owner
            .node
            .children
            .iter()
            .filter(|child| keep(child.kind))
            .map(|child| member(viewer, child, owner.file, false))
            .collect()
    };
    let table = |section| Table {
        member: member(viewer, section, found.file, false),
        fields: members(&found.child(section), &Kind::is_field),
    };
    let full_names = |keep: &dyn Fn(Kind) -> bool| {
        node.children
            .iter()
            .filter(|child| keep(child.kind))
            .map(|child| child.full_name.clone())
            .collect()
    };
    let helps: Vec<(_, Help)> = viewer.0.bodies(found.id, node)?;
    let is_top_level = std::ptr::eq(node, found.object);
    Ok(Description {
        member: Member {
            name: node.full_name.clone(),
            role: if !is_top_level { role(node) } else { None },
            ..member(viewer, node, found.file, true)
        },
        object: (!is_top_level).then(|| found.object.full_name.clone()),
        fields: members(found, &Kind::is_field),
        tables: node.sections().map(table).collect(),
        values: members(found, &is_value),
        forms: full_names(&Kind::is_form),
        commands: members(found, &|kind| kind == Kind::Command),
        templates: members(found, &Kind::is_template),
        children: full_names(&|kind| {
            !is_listed_in_full(kind) && !kind.is_form() && !kind.is_template()
        }),
        links: links_to(viewer.0.script(), found),
        rights: viewer
            .0
            .bodies(found.id, node)?
            .into_iter()
            .map(|(layer, rights)| role_rights(viewer, viewer.origin(layer), rights))
            .collect(),
        support: support(viewer.0, found)?,
        modules: Modules::of(viewer.0, found.id, node)?.views(None),
        help: helps.last().and_then(|(_, help)| viewer.text(&help.text)),
        problems: viewer.problems(|problem| found.is_affected_by(problem))?,
        ..Description::default()
    })
}

fn is_value(kind: Kind) -> bool {
    matches!(kind, Kind::EnumValue | Kind::Predefined)
}

/// Whether its owner's description says all there is to say of a member of this kind.
pub(crate) fn is_listed_in_full(kind: Kind) -> bool {
    kind.is_field() || kind.is_section() || is_value(kind) || kind == Kind::Command
}

fn member(viewer: Viewer<'_>, node: &Node, outer_file: &str, with_defaults: bool) -> Member {
    let mut properties = viewer.properties(node, with_defaults);
    if node.kind == Kind::CommonAttribute && !with_defaults {
        properties
            .retain(|tag, _| !matches!(*tag, "AutoUse" | "DataSeparation" | "SeparatedDataUse"));
    }
    Member {
        name: node.name.clone(),
        kind: node.kind_tag().to_owned(),
        role: role(node),
        title: viewer.text(&node.synonym),
        synonyms: viewer.translations(&node.synonym),
        typing: viewer.typing(if node.kind.is_section() {
            None
        } else {
            node.types.as_ref()
        }),
        origin: viewer.origin(node.origin),
        adopted_by: node
            .adoptions
            .iter()
            .map(|adoption| viewer.origin(adoption.layer))
            .collect(),
        incomplete: node.completeness != Completeness::Whole,
        properties,
        uuid: node.uuid.map(|uuid| uuid.to_string()),
        source: Source::at(node.file.as_deref().unwrap_or(outer_file), node.line),
    }
}

fn role(node: &Node) -> Option<Role> {
    Some(match node.kind {
        Kind::StandardAttribute => Role::Standard,
        Kind::Attribute | Kind::Field => Role::Attribute,
        Kind::Dimension => Role::Dimension,
        Kind::Resource => Role::Resource,
        Kind::AddressingAttribute => Role::AddressingAttribute,
        Kind::AccountingFlag | Kind::ExtDimensionAccountingFlag => Role::AccountingFlag,
        Kind::Column => Role::Column,
        Kind::CommonAttribute if node.is_hidden_separator() => Role::Separator,
        Kind::CommonAttribute => Role::CommonAttribute,
        _ => return None,
    })
}

fn role_rights(viewer: Viewer<'_>, origin: String, rights: Rights) -> RoleRights {
    let objects = rights.objects.into_iter().map(|object| {
        let mut shown = ObjectRights {
            name: viewer.reference(&object.object),
            granted: Vec::new(),
            denied: Vec::new(),
            restrictions: Vec::new(),
        };
        for right in object.rights {
            let restrictions = right.restrictions.into_iter();
            shown
                .restrictions
                .extend(restrictions.map(|one| Restriction {
                    right: right.name.clone(),
                    fields: one.fields,
                    condition: one.condition,
                }));
            if right.is_granted {
                &mut shown.granted
            } else {
                &mut shown.denied
            }
            .push(right.name);
        }
        shown
    });
    RoleRights {
        origin,
        set_for_new_objects: rights.set_for_new_objects,
        set_for_attributes_by_default: rights.set_for_attributes_by_default,
        independent_rights_of_child_objects: rights.independent_rights_of_child_objects,
        objects: objects.collect(),
        restriction_templates: rights.templates,
    }
}
