//! What an extension does to one object, sorted by how it can go wrong.

use onecarta_indexer::merge::merge_form;
use onecarta_indexer::model::name::{owner, pairs, same};
use onecarta_indexer::model::{CallType, Form, Handler, Interception, Kind, LayerId};
use onecarta_indexer::resolve::tables::has_table;
use onecarta_indexer::store::Snapshot;
use onecarta_syntax::Marker;

use super::answer::{Change, ChangeKind, Risk, RiskKind};
use crate::Result;
use crate::bound::{layer_texts, modules_of};
use crate::code::{Located, Modules};
use crate::code_name::is_within;
use crate::lookup::Thing;

/// Of one member's changed properties. Beyond this the summary only counts them.
const MOST_PROPERTIES: usize = 3;

/// `changes` are those that the layer makes to the object `id`.
pub fn of_object(
    snapshot: &Snapshot,
    layer: LayerId,
    id: u32,
    changes: &[Change],
) -> Result<Vec<Risk>> {
    let object = Thing::object(id, snapshot.load(id)?);
    let mut risks = Vec::new();
    let mut changes: Vec<&Change> = changes
        .iter()
        .filter(|change| change.kind != Kind::Method.tag())
        .collect();
    for found in object.descendants() {
        let modules = Modules::of(snapshot, id, found.node)?;
        for located in modules.methods().filter(|located| located.layer == layer) {
            risks.extend(of_method(snapshot, &found, &modules, located)?);
        }
        let is_adopted = found.node.origin < layer || !found.node.is_whole();
        if found.node.kind.is_form() && is_adopted {
            risks.append(&mut of_handlers(snapshot, layer, &found, &modules)?);
            let in_form =
                changes.extract_if(.., |change| is_within(&change.name, &found.node.full_name));
            risks.extend(of_form(&found.node.full_name, &in_form.collect::<Vec<_>>()));
        }
    }
    changes.retain(|change| change.change != ChangeKind::Adopted);
    let (of_data, others): (Vec<_>, Vec<_>) =
        changes.into_iter().partition(|change| is_of_data(change));
    let name = &object.node.full_name;
    risks.extend(of_changes(RiskKind::Data, name, &of_data));
    // What is only added does nothing until it is used, unless the platform calls it.
    if object.node.origin < layer
        || matches!(
            object.node.kind,
            Kind::EventSubscription | Kind::ScheduledJob
        )
    {
        risks.extend(of_changes(RiskKind::Other, name, &others));
    }
    Ok(risks)
}

fn of_method(
    snapshot: &Snapshot,
    found: &Thing<'_>,
    modules: &Modules<'_>,
    located: Located<'_>,
) -> Result<Option<Risk>> {
    let Some(target) = modules.view(located).intercepts else {
        return Ok(None);
    };
    let kind = match target.how {
        Interception::Around => RiskKind::Replaced,
        Interception::ChangeAndValidate => RiskKind::Changed,
        Interception::Before | Interception::After => RiskKind::Wrapped,
    };
    let mut risk = Risk {
        by: Some(located.method.name.clone()),
        source: located.source(),
        ..Risk::new(kind, target.name)
    };
    if kind == RiskKind::Wrapped {
        risk.details
            .push(format!("{:?}", target.how).to_lowercase());
        return Ok(Some(risk));
    }
    // A snapshot of an earlier release has no texts.
    let texts = layer_texts(snapshot, &modules_of(snapshot, found)?, located.module.kind)?;
    if let Some(own) = texts.iter().find(|text| text.layer == located.layer) {
        let lines = own.text.lines().take(located.method.end_line as usize);
        let body: Vec<&str> = lines
            .skip(located.method.line as usize)
            .map(str::trim)
            .collect();
        if kind == RiskKind::Changed {
            add_marked_lines(&body, &mut risk);
        } else if proceeds(&body) {
            risk.details.push("calls the original".to_owned());
        } else {
            risk.details.push("never calls the original".to_owned());
        }
    }
    Ok(Some(risk))
}

fn proceeds(body: &[&str]) -> bool {
    let code = body.iter().filter_map(|line| line.split("//").next());
    let mut words =
        code.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    words.any(|word| same(word, "ПродолжитьВызов") || same(word, "ProceedWithCall"))
}

fn add_marked_lines(body: &[&str], risk: &mut Risk) {
    let mut open = None;
    for &line in body.iter().filter(|line| !line.is_empty()) {
        match (Marker::of_line(line), open) {
            (Some(marker), _) => open = Some(marker),
            (None, Some(Marker::Insert)) => risk.inserted.push(line.to_owned()),
            (None, Some(Marker::Delete)) => risk.deleted.push(line.to_owned()),
            (None, _) => {}
        }
    }
}

/// The handlers that the layer attaches to the events and commands of earlier layers.
fn of_handlers(
    snapshot: &Snapshot,
    layer: LayerId,
    found: &Thing<'_>,
    modules: &Modules<'_>,
) -> Result<Vec<Risk>> {
    let mut bodies = snapshot.bodies::<Form>(found.id, found.node)?;
    bodies.retain(|(origin, _)| *origin <= layer);
    let Some(merged) = merge_form(bodies.into_iter().map(|(_, form)| form)) else {
        return Ok(Vec::new());
    };
    let form = &merged.form;
    let mut owners: Vec<(&str, &[Handler])> = vec![("", &form.root.handlers)];
    for element in form.elements().filter(|element| element.origin < layer) {
        owners.push((&element.name, &element.handlers));
    }
    for command in form
        .commands
        .iter()
        .filter(|command| command.origin < layer)
    {
        owners.push((&command.name, &command.actions));
    }
    let mut risks = Vec::new();
    for (owner, handlers) in owners {
        for handler in handlers.iter().filter(|handler| handler.origin == layer) {
            let (kind, when) = match handler.call {
                Some(CallType::Override) => (RiskKind::Replaced, "handler"),
                Some(CallType::Before) => (RiskKind::Wrapped, "before"),
                Some(CallType::After) => (RiskKind::Wrapped, "after"),
                None => continue,
            };
            let mut parts = vec![found.node.full_name.as_str(), owner, &handler.event];
            parts.retain(|part| !part.is_empty());
            risks.push(Risk {
                by: Some(handler.procedure.clone()),
                source: modules
                    .declared(layer, &handler.procedure)
                    .flatten()
                    .and_then(Located::source),
                details: vec![when.to_owned()],
                ..Risk::new(kind, parts.join("."))
            });
        }
    }
    Ok(risks)
}

fn of_form(name: &str, changes: &[&Change]) -> Option<Risk> {
    let mut risk = Risk::new(RiskKind::Form, name.to_owned());
    for (kind, verb) in [
        (ChangeKind::Removed, "removed"),
        (ChangeKind::Changed, "changed"),
        (ChangeKind::Added, "added"),
    ] {
        // Handlers are listed by themselves.
        let is_counted = |change: &&&Change| {
            change.change == kind
                && (kind != ChangeKind::Changed
                    || change
                        .details
                        .iter()
                        .any(|detail| detail.property != "Handlers"))
        };
        let count = changes.iter().filter(is_counted).count();
        if count > 0 {
            risk.details.push(format!("{count} {verb}"));
        }
    }
    (!risk.details.is_empty()).then_some(risk)
}

/// Whether applying or removing the extension may restructure a table.
fn is_of_data(change: &Change) -> bool {
    let holds_data =
        |kind| has_table(kind) || matches!(kind, Kind::DefinedType | Kind::CommonAttribute);
    let is_stored = |kind: Kind| {
        kind.is_top_level()
            || kind.is_field()
            || kind.is_section()
            || matches!(kind, Kind::EnumValue | Kind::Predefined)
    };
    let is_of_looks = |property: &str| {
        ["Synonym", "Comment", "Help", "ToolTip", "Default"]
            .iter()
            .any(|start| property.starts_with(start))
    };
    owner(&change.name).is_some_and(|(kind, _)| holds_data(kind))
        && Kind::from_tag(&change.kind).is_some_and(is_stored)
        && (change.change != ChangeKind::Changed
            || change
                .details
                .iter()
                .any(|detail| !is_of_looks(&detail.property)))
}

fn of_changes(kind: RiskKind, object: &str, changes: &[&Change]) -> Option<Risk> {
    let mut risk = Risk::new(kind, object.to_owned());
    for change in changes {
        let names: Vec<&str> = pairs(&change.name).skip(1).map(|(_, name)| name).collect();
        let member = names.join(".");
        let properties: Vec<&str> = change
            .details
            .iter()
            .map(|detail| detail.property.as_str())
            .collect();
        match (change.change, member.is_empty()) {
            (ChangeKind::Added, true) => risk.details.push("new".to_owned()),
            (ChangeKind::Added, false) => risk.details.push(format!("+ {member}")),
            (_, true) => risk
                .details
                .extend(properties.iter().map(|property| format!("~ {property}"))),
            (_, false) if properties.len() > MOST_PROPERTIES => risk
                .details
                .push(format!("~ {member} ({} properties)", properties.len())),
            (_, false) => risk
                .details
                .push(format!("~ {member} ({})", properties.join(", "))),
        }
    }
    (!risk.details.is_empty()).then_some(risk)
}

/// What the two lists both name. `other` is the extension that has `theirs`.
pub fn shared(ours: &[Risk], theirs: &[Risk], other: &str) -> Vec<Risk> {
    let mut risks: Vec<Risk> = Vec::new();
    for their in theirs {
        if ours.iter().any(|our| {
            same(&our.name, &their.name) && our.risk.is_of_code() == their.risk.is_of_code()
        }) {
            risks.push(Risk {
                by: Some(other.to_owned()),
                details: [vec![their.risk.name().to_owned()], their.details.clone()].concat(),
                ..Risk::new(RiskKind::Shared, their.name.clone())
            });
        }
    }
    risks
}
