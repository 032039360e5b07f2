//! What 1C refuses to load, though every name in it exists.

use onecarta_indexer::model::{Facet, Kind, Node, Property, Rights, Type, TypeSet};
use onecarta_indexer::resolve::{How, Metadata, MetadataExt};
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;

/// Each with its cause and its next step.
pub fn breaches(snapshot: &Snapshot, id: u32) -> Result<Vec<String>> {
    let object = snapshot.load(id)?;
    let name = &object.full_name;
    let mut all = Vec::new();
    if object.kind == Kind::Role {
        all.extend(default_role_on_adopted(snapshot, id, object)?);
    }
    if !object.is_whole() {
        return Ok(all);
    }
    if object.kind.is_register() {
        let is_own_field = |child: &Node| {
            matches!(
                child.kind,
                Kind::Dimension | Kind::Resource | Kind::Attribute
            )
        };
        if !object.children.iter().any(is_own_field) {
            all.push(format!("{name} would have no dimension, resource or attribute; add one in the same `edit apply`"));
        }
        let is_independent = object.kind == Kind::InformationRegister
            && object.word(Property::WriteMode) == "Independent";
        if !is_independent && snapshot.usage_count(id, How::RegisterRecords)? == 0 {
            all.push(format!("no document would write {name}; give one RegisterRecords+={name} in the same `edit apply`"));
        }
    }
    if object.kind == Kind::EventSubscription
        && object
            .properties
            .types(Property::Source)
            .is_none_or(TypeSet::is_empty)
    {
        all.push(format!("{name} would have no source; give it Source=…"));
    }
    if object.kind == Kind::DocumentJournal && object.list(Property::RegisteredDocuments).is_empty()
    {
        all.push(format!(
            "{name} would have no documents; give it RegisteredDocuments=…"
        ));
    }
    for column in object
        .children_of(Kind::Column)
        .filter(|column| column.list(Property::References).is_empty())
    {
        all.push(format!(
            "{} would show no field; give it References=…",
            column.full_name
        ));
    }
    for field in object
        .list(Property::InputByString)
        .iter()
        .filter_map(|reference| snapshot.node(reference))
    {
        let is_reference = |one: &Type| {
            matches!(
                one,
                Type::Metadata {
                    facet: Facet::Ref,
                    ..
                }
            )
        };
        if field
            .types
            .as_ref()
            .is_some_and(|types| snapshot.expand(types).iter().any(is_reference))
        {
            all.push(format!(
                "{} would be a reference, and in InputByString; take it out of that list",
                field.full_name
            ));
        }
    }
    if object.kind == Kind::ChartOfCharacteristicTypes {
        all.extend(types_outside_chart(snapshot, object));
    }
    Ok(all)
}

fn types_outside_chart(snapshot: &Snapshot, chart: &Node) -> Vec<String> {
    let Some(allowed) = chart
        .types
        .as_ref()
        .filter(|types| !types.is_empty())
        .map(|types| snapshot.expand(types))
    else {
        return Vec::new();
    };
    let covers = |wide: &Type, one: &Type| match (wide, one) {
        (Type::Metadata { kind, name, .. }, Type::Metadata { kind: own, .. }) => {
            wide == one || name.is_empty() && kind == own
        }
        (Type::Platform(name), Type::Metadata { .. }) => name == "AnyRef",
        (Type::Platform(_), _) => wide == one,
        _ => std::mem::discriminant(wide) == std::mem::discriminant(one),
    };
    let mut all = Vec::new();
    for item in chart
        .descendants()
        .filter(|node| node.kind == Kind::Predefined)
    {
        let types = snapshot.expand(item.types.as_ref().unwrap_or(TypeSet::NONE));
        for one in types
            .iter()
            .filter(|one| !allowed.iter().any(|wide| covers(wide, one)))
        {
            let shown = one.display(snapshot.script());
            all.push(format!("{} would have the type {shown}, which its chart lacks; give the chart Type+={shown}", item.full_name));
        }
    }
    all
}

/// Every user has an extension's default roles, so they may not reach the base's objects.
fn default_role_on_adopted(snapshot: &Snapshot, id: u32, role: &Node) -> Result<Vec<String>> {
    let mut all = Vec::new();
    let Some((root, _)) = snapshot.root()?.filter(|_| role.origin != 0) else {
        return Ok(all);
    };
    let reference = format!("Role.{}", role.name);
    let lists_it = |root: &Node| {
        root.origin == role.origin && root.list(Property::DefaultRoles).contains(&reference)
    };
    if !snapshot.declarations(root)?.iter().any(lists_it) {
        return Ok(all);
    }
    for (_, rights) in snapshot.bodies::<Rights>(id, role)? {
        for listed in rights
            .objects
            .iter()
            .filter(|listed| listed.rights.iter().any(|right| right.is_granted))
        {
            if let Some(adopted) = snapshot
                .node(&listed.object)
                .filter(|node| node.origin == 0 && node.kind != Kind::Configuration)
            {
                all.push(format!(
                    "{} is its extension's default role, and would have rights on the base's {}; use another role",
                    role.full_name, adopted.full_name
                ));
            }
        }
    }
    Ok(all)
}
