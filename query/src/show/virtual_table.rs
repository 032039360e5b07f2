//! `show` for the tables that a query computes, such as a register's balance.

use onecarta_indexer::model::{Node, Script};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::resolve::tables::{self, Named, Periodicity, Slot};

use super::answer::{Description, Member, TableParameter, VirtualTable};
use crate::lookup::reach;
use crate::view::Viewer;

const KIND: &str = "VirtualTable";

pub fn all_of(viewer: Viewer<'_>, object: &Node) -> Vec<VirtualTable> {
    let mut all = Vec::new();
    // Only the members of an exchange plan have a table of changes, and the object does not tell.
    for table in
        tables::VirtualTable::all_of(object).filter(|table| *table != tables::VirtualTable::Changes)
    {
        let named = Named {
            node: Some(object),
            owner: None,
            virtual_table: Some(table),
        };
        all.push(VirtualTable {
            name: format!("{}.{}", object.full_name, table.name(viewer.0.script())),
            parameters: parameters(viewer, &named)
                .iter()
                .map(|one| one.name)
                .collect(),
        });
    }
    all
}

/// `None` if `name` is no virtual table.
pub fn describe(viewer: Viewer<'_>, name: &str) -> Option<Description> {
    let (owner, last) = name.trim().rsplit_once('.')?;
    let object = reach(viewer.0, owner, |node| node.kind.is_register())
        .ok()?
        .found
        .node;
    let named = tables::find(viewer.0, &[object.kind_tag(), &object.name, last.trim()]).ok()?;
    let word = named.virtual_table?.name(viewer.0.script());
    let table = named.table(viewer.0, Periodicity::Whole);
    let mut fields = Vec::new();
    for column in table.certain() {
        let field = column.value.field;
        fields.push(Member {
            name: column.name.to_string(),
            kind: field.map_or("Field", Node::kind_tag).to_owned(),
            typing: viewer.typing(column.value.types.as_deref()),
            origin: viewer.origin(field.unwrap_or(object).origin),
            ..Member::default()
        });
    }
    Some(Description {
        member: Member {
            name: format!("{}.{word}", object.full_name),
            kind: KIND.to_owned(),
            origin: viewer.origin(object.origin),
            incomplete: table.is_open,
            ..Member::default()
        },
        object: Some(object.full_name.clone()),
        fields,
        parameters: parameters(viewer, &named),
        ..Description::default()
    })
}

fn parameters(viewer: Viewer<'_>, named: &Named<'_>) -> Vec<TableParameter> {
    let script = viewer.0.script();
    let slots = named.slots(viewer.0);
    let has_sides = named.virtual_table == Some(tables::VirtualTable::DrCrTurnovers);
    let mut parameters = Vec::new();
    for (position, &slot) in slots.iter().enumerate() {
        let is_second = slots[..position].contains(&slot);
        parameters.push(TableParameter {
            name: name_of(slot, has_sides, is_second, script),
            takes: takes(slot),
        });
    }
    parameters
}

/// As the platform's help calls it. An accounting register's turnovers take an account and its extra dimensions twice.
fn name_of(slot: Slot, has_sides: bool, is_second: bool, script: Script) -> &'static str {
    let (russian, english) = match (slot, has_sides, is_second) {
        (Slot::Start, ..) => ("НачалоПериода", "BeginOfPeriod"),
        (Slot::End, ..) => ("КонецПериода", "EndOfPeriod"),
        (Slot::Account, true, false) => ("УсловиеСчетаДт", "AccountDrCondition"),
        (Slot::Account, true, true) => ("УсловиеСчетаКт", "AccountCrCondition"),
        (Slot::Account, false, true) => ("УсловиеКорСчета", "BalancedAccountCondition"),
        (Slot::ExtDimensions, true, false) => ("СубконтоДт", "ExtDimensionsDr"),
        (Slot::ExtDimensions, true, true) => ("СубконтоКт", "ExtDimensionsCr"),
        (Slot::ExtDimensions, false, true) => ("КорСубконто", "BalancedExtDimensions"),
        _ => return slot.name(script),
    };
    script.pick(russian, english)
}

fn takes(slot: Slot) -> &'static str {
    match slot {
        Slot::Moment | Slot::Start | Slot::End => "a date, a point in time or a boundary",
        Slot::Periodicity => {
            "a word: a calendar unit adds the field Period, Recorder and Record add the recorder too, and Auto adds all"
        }
        Slot::FillMethod => "a word that says which periods get a row",
        Slot::Condition | Slot::Records => "a condition on the records' fields",
        Slot::Dimensions => "a condition on dimensions",
        Slot::Analytics => "a condition on dimensions and extra dimensions",
        Slot::Account => "a condition on the account",
        Slot::ExtDimensions => "the kinds of extra dimensions, in the order wanted",
        Slot::Order => "the fields to order by",
        Slot::Top => "a number of rows",
        Slot::Performer => "a performer",
        Slot::Unknown => "further parameters, which are not known",
    }
}
