//! The arguments that each virtual table takes, in order.

use super::VirtualTable;
use crate::model::{Kind, Node, Property, Script};
use crate::resolve::{Metadata, MetadataExt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Moment,
    Start,
    End,
    Periodicity,
    /// A word that says which periods get a row.
    FillMethod,
    /// A condition on any of the table's fields.
    Condition,
    /// A condition on anything but resources.
    Dimensions,
    /// A condition that may name fields which the result does not have.
    Records,
    /// The same, for a table of totals, so it cannot name a resource.
    Analytics,
    Account,
    /// Which kinds of extra dimensions are meant, and in what order.
    ExtDimensions,
    Order,
    Top,
    Performer,
    /// This argument and those after it are not confirmed, so anything is taken.
    Unknown,
}

impl Slot {
    pub fn may_be_condition(self) -> bool {
        matches!(
            self,
            Slot::Condition
                | Slot::Dimensions
                | Slot::Records
                | Slot::Analytics
                | Slot::Account
                | Slot::Unknown
        )
    }

    pub fn name(self, script: Script) -> &'static str {
        match self {
            Slot::Moment => script.pick("Период", "Period"),
            Slot::Start => script.pick("Начало", "Start"),
            Slot::End => script.pick("Конец", "End"),
            Slot::Periodicity => script.pick("Периодичность", "Periodicity"),
            Slot::FillMethod => script.pick("МетодДополнения", "FillMethod"),
            Slot::Condition | Slot::Dimensions | Slot::Records | Slot::Analytics => {
                script.pick("Условие", "Condition")
            }
            Slot::Account => script.pick("УсловиеСчета", "AccountCondition"),
            Slot::ExtDimensions => script.pick("Субконто", "ExtDimensions"),
            Slot::Order => script.pick("Порядок", "Order"),
            Slot::Top => script.pick("Первые", "Top"),
            Slot::Performer => script.pick("Исполнитель", "Performer"),
            Slot::Unknown => "…",
        }
    }

    pub fn list(slots: &[Slot], script: Script) -> String {
        slots
            .iter()
            .map(|slot| slot.name(script))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

pub fn slots(metadata: &dyn Metadata, node: &Node, table: VirtualTable) -> &'static [Slot] {
    use Slot::*;
    use VirtualTable as Table;
    if node.kind == Kind::AccountingRegister {
        return accounting_slots(metadata, node, table);
    }
    match table {
        Table::SliceLast | Table::SliceFirst => &[Moment, Condition],
        Table::Balance => &[Moment, Dimensions],
        Table::Turnovers => &[Start, End, Periodicity, Dimensions],
        Table::BalanceAndTurnovers => &[Start, End, Periodicity, FillMethod, Dimensions],
        Table::TasksByExecutive => &[Performer, Condition],
        Table::ActualActionPeriod | Table::ScheduleData => &[Records],
        _ => &[Unknown],
    }
}

fn accounting_slots(
    metadata: &dyn Metadata,
    register: &Node,
    table: VirtualTable,
) -> &'static [Slot] {
    use Slot::*;
    use VirtualTable as Table;
    // A register without extra dimensions has no argument for them, which moves the later ones.
    let chart = metadata.node(register.word(Property::ChartOfAccounts));
    let has_ext_dimensions =
        chart.is_some_and(|chart| chart.number(Property::MaxExtDimensionCount) > 0);
    match table {
        Table::RecordsWithExtDimensions => &[Start, End, Records, Order, Top],
        Table::Balance if has_ext_dimensions => &[Moment, Account, ExtDimensions, Analytics],
        Table::Balance => &[Moment, Unknown],
        Table::Turnovers if has_ext_dimensions => &[
            Start,
            End,
            Periodicity,
            Account,
            ExtDimensions,
            Analytics,
            Account,
            ExtDimensions,
        ],
        Table::DrCrTurnovers if has_ext_dimensions => &[
            Start,
            End,
            Periodicity,
            Account,
            ExtDimensions,
            Account,
            ExtDimensions,
            Analytics,
        ],
        Table::Turnovers | Table::DrCrTurnovers => &[Start, End, Periodicity, Unknown],
        Table::BalanceAndTurnovers if has_ext_dimensions => &[
            Start,
            End,
            Periodicity,
            FillMethod,
            Account,
            ExtDimensions,
            Analytics,
        ],
        Table::BalanceAndTurnovers => &[Start, End, Periodicity, FillMethod, Unknown],
        _ => &[Unknown],
    }
}
