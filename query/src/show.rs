//! `show`: an object or a member, with all that it declares.

use std::collections::BTreeMap;

use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::model::{
    Completeness, Form, FormAttribute, Help, Kind, Node, Rights, SupportRule, Vendor,
};
use onecarta_indexer::non_empty;
use onecarta_indexer::resolve::{FormContext, Metadata};
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

use crate::code::{InCode, Method, Module, Modules, is_unindexed};
use crate::link::{Link, links_to};
use crate::lookup::{Thing, reach};
use crate::note::Recalled;
use crate::view::{Problem, Properties, Source, Typing, Viewer, is_false};
use crate::{Answer, Code, Failure, Result};

/// What every declared thing has.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Member {
    /// Full for the thing asked about, short for those inside it.
    pub name: String,
    pub kind: String,
    /// What a field is to its owner.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// By language code, when there is another language than the default one.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub synonyms: BTreeMap<String, String>,
    #[serde(flatten)]
    pub typing: Typing,
    pub origin: String,
    /// The extensions that adopt it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub adopted_by: Vec<String>,
    /// Its descriptor could not be read, or only an extension's stub was: what is absent here is
    /// unknown.
    #[serde(skip_serializing_if = "is_false")]
    pub incomplete: bool,
    #[serde(skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uuid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Standard,
    Attribute,
    Dimension,
    Resource,
    AddressingAttribute,
    AccountingFlag,
    Column,
    CommonAttribute,
    /// A common attribute that separates data, and that records do not expose.
    Separator,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Table {
    #[serde(flatten)]
    pub member: Member,
    pub fields: Vec<Member>,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Description {
    #[serde(flatten)]
    pub member: Member,
    /// The top-level object that a member belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Member>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<Table>,
    /// An enumeration's values, or predefined items.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Member>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forms: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Member>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub templates: Vec<Member>,
    /// The full names of its other members: nested subsystems, operations, external tables and so
    /// on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    /// A role's rights, as each layer's file lists them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rights: Vec<RoleRights>,
    /// For a thing of a base that is on a vendor's support: whether it may be edited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub support: Option<Support>,
    /// Those of extensions and, if it was indexed with its code, of the base.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub modules: Vec<Module>,
    /// When the thing asked about is a method.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<Problem>,
    /// The project's notes on it.
    #[serde(skip_serializing_if = "Recalled::is_empty")]
    pub memory: Recalled,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Support {
    pub status: SupportStatus,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub vendor: String,
    /// The vendor's configuration, and its version.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub configuration: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub version: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SupportStatus {
    /// It may not be edited; change it in an extension.
    Locked,
    /// It may be edited, and the vendor's updates must then be merged into it.
    Editable,
    /// It was taken off support.
    Removed,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RoleRights {
    pub origin: String,
    pub set_for_new_objects: bool,
    pub set_for_attributes_by_default: bool,
    pub independent_rights_of_child_objects: bool,
    pub objects: Vec<ObjectRights>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub restriction_templates: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ObjectRights {
    pub name: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub granted: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub denied: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub restrictions: Vec<Restriction>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Restriction {
    pub right: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<String>,
    pub condition: String,
}

pub fn show(snapshot: &Snapshot, name: &str) -> Result<Answer<Description>> {
    let viewer = Viewer(snapshot);
    Answer::of(snapshot, || {
        let in_metadata =
            reach(snapshot, name, |_| false).and_then(|reached| match &reached.inside_form[..] {
                [] => describe(viewer, &reached.found),
                inside => describe_form_attribute(viewer, &reached.found, inside),
            });
        in_metadata
            .or_else(|failure| describe_code(viewer, &InCode::find(snapshot, name, failure)?))
    })
}

fn describe_code(viewer: Viewer<'_>, found: &InCode<'_>) -> Result<Description> {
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
        memory: Recalled::default(),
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
        method: None,
        help: helps.last().and_then(|(_, help)| viewer.text(&help.text)),
        problems: viewer.problems(|problem| found.is_affected_by(problem))?,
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

/// A form's attribute or a column of one, named as `form` gives it in `binding`, or by its data
/// path.
fn describe_form_attribute(
    viewer: Viewer<'_>,
    found: &Thing<'_>,
    segments: &[&str],
) -> Result<Description> {
    let form: Form = crate::form::stored_content(viewer.0, found)?
        .form
        .unwrap_or_default();
    if let [word, name] = segments
        && (same(word, "Элемент") || same(word, "Element"))
        && form.attribute(word).is_none()
    {
        let message = format!(
            "an element is shown by `onecarta form {} --element {name}`",
            found.node.full_name
        );
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    let is_kind_word = |word: &str| {
        Kind::from_word(word) == Some(Kind::Attribute)
            || same(word, "Колонка")
            || same(word, "Column")
    };
    let is_long = segments.len().is_multiple_of(2)
        && segments.iter().step_by(2).all(|word| is_kind_word(word));
    let path: Vec<&str> = segments
        .iter()
        .copied()
        .skip(usize::from(is_long))
        .step_by(if is_long { 2 } else { 1 })
        .collect();
    let context = FormContext::new(viewer.0, found.object, &form);
    let missing = |reason: String| {
        let attributes = form
            .attributes
            .iter()
            .map(|one| (&one.name, format!("{}.{}", found.node.full_name, one.name)));
        let message = format!(
            "{reason}; `onecarta form {}` lists its attributes and elements",
            found.node.full_name
        );
        Failure::new(Code::NotFound, message).suggesting(if path.len() == 1 {
            nearest(path[0], attributes)
        } else {
            Vec::new()
        })
    };
    let target = context
        .resolve(&path.join("."))
        .map_err(|reason| missing(reason.to_string()))?;
    let name = crate::form::binding(found.node, &target, viewer.0.script())
        .ok_or_else(|| missing("this path has no declaration of its own".to_owned()))?;
    let Some(attribute) = target.attribute else {
        return describe(viewer, &reach(viewer.0, &name, |_| false)?.found);
    };
    let view = |attribute: &FormAttribute, kind: &str| Member {
        name: attribute.name.clone(),
        kind: kind.to_owned(),
        title: viewer.text(&attribute.title),
        synonyms: viewer.translations(&attribute.title),
        typing: viewer.typing(Some(&attribute.types)),
        origin: viewer.origin(attribute.origin),
        source: Source::at(form.file_of(attribute.origin), attribute.line),
        ..Member::default()
    };
    Ok(Description {
        member: Member {
            name,
            ..view(
                attribute,
                if path.len() == 1 {
                    "Attribute"
                } else {
                    "Column"
                },
            )
        },
        object: Some(found.object.full_name.clone()),
        fields: attribute
            .columns
            .iter()
            .map(|column| Member {
                role: Some(Role::Column),
                ..view(column, "Column")
            })
            .collect(),
        ..Description::default()
    })
}
