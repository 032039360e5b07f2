//! Virtual tables.

use std::borrow::Cow;

use super::columns::{column_of, provided, route_point};
use crate::model::name::{is_either, same, strip_prefix};
use crate::model::{Kind, Node, Property, Script, Type};
use crate::resolve::{Column, Metadata, MetadataExt, Presence, Table, Typed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VirtualTable {
    SliceLast,
    SliceFirst,
    Balance,
    Turnovers,
    BalanceAndTurnovers,
    DrCrTurnovers,
    RecordsWithExtDimensions,
    ExtDimensions,
    ActualActionPeriod,
    ScheduleData,
    Base,
    TasksByExecutive,
    Points,
    Boundaries,
    Changes,
}

const NAMES: &[(VirtualTable, &str, &str)] = &[
    (VirtualTable::SliceLast, "СрезПоследних", "SliceLast"),
    (VirtualTable::SliceFirst, "СрезПервых", "SliceFirst"),
    (VirtualTable::Balance, "Остатки", "Balance"),
    (VirtualTable::Turnovers, "Обороты", "Turnovers"),
    (
        VirtualTable::BalanceAndTurnovers,
        "ОстаткиИОбороты",
        "BalanceAndTurnovers",
    ),
    (VirtualTable::DrCrTurnovers, "ОборотыДтКт", "DrCrTurnovers"),
    (
        VirtualTable::RecordsWithExtDimensions,
        "ДвиженияССубконто",
        "RecordsWithExtDimensions",
    ),
    (VirtualTable::ExtDimensions, "Субконто", "ExtDimensions"),
    (
        VirtualTable::ActualActionPeriod,
        "ФактическийПериодДействия",
        "ActualActionPeriod",
    ),
    (VirtualTable::ScheduleData, "ДанныеГрафика", "ScheduleData"),
    (VirtualTable::Base, "База", "Base"),
    (
        VirtualTable::TasksByExecutive,
        "ЗадачиПоИсполнителю",
        "TasksByExecutive",
    ),
    (VirtualTable::Points, "Точки", "Points"),
    (VirtualTable::Boundaries, "Границы", "Boundaries"),
    (VirtualTable::Changes, "Изменения", "Changes"),
];

/// How finely a turnover table is split.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Periodicity {
    #[default]
    Whole,
    Calendar,
    Recorder,
    Record,
    Auto,
}

impl Periodicity {
    pub fn named(word: &str) -> Option<Periodicity> {
        let known = [
            (Periodicity::Whole, "Период", "Period"),
            (Periodicity::Recorder, "Регистратор", "Recorder"),
            (Periodicity::Record, "Запись", "Record"),
            (Periodicity::Auto, "Авто", "Auto"),
        ];
        let calendar = CALENDAR
            .iter()
            .map(|&(russian, english)| (Periodicity::Calendar, russian, english));
        known
            .into_iter()
            .chain(calendar)
            .find(|(_, russian, english)| is_either(word, russian, english))
            .map(|(periodicity, ..)| periodicity)
    }
}

#[rustfmt::skip]
const CALENDAR: &[(&str, &str)] = &[
    ("Секунда", "Second"), ("Минута", "Minute"), ("Час", "Hour"), ("День", "Day"), ("Неделя", "Week"), ("Декада", "TenDays"),
    ("Месяц", "Month"), ("Квартал", "Quarter"), ("Полугодие", "HalfYear"), ("Год", "Year"),
];

/// A Russian and an English ending of a field's name.
type Suffix = (&'static str, &'static str);

const PLAIN: Suffix = ("", "");
const SIDES: [Suffix; 2] = [("Дт", "Dr"), ("Кт", "Cr")];
const PLAIN_AND_SIDES: [Suffix; 3] = [PLAIN, SIDES[0], SIDES[1]];
const BALANCE: Suffix = ("Остаток", "Balance");
const TURNOVER: Suffix = ("Оборот", "Turnover");
const OPENING: Suffix = ("Начальный", "Opening");
const CLOSING: Suffix = ("Конечный", "Closing");
const MOVES: [Suffix; 2] = [("Приход", "Receipt"), ("Расход", "Expense")];
const CORRESPONDING: Suffix = ("Кор", "Balanced");

impl VirtualTable {
    pub fn name(self, script: Script) -> &'static str {
        script.pick(NAMES[self as usize].1, NAMES[self as usize].2)
    }

    pub fn all_of(node: &Node) -> impl Iterator<Item = VirtualTable> {
        NAMES
            .iter()
            .map(|(table, ..)| *table)
            .filter(|table| table.exists_for(node))
    }

    pub(super) fn named(node: &Node, name: &str) -> Option<VirtualTable> {
        VirtualTable::all_of(node).find(|&table| {
            let (_, russian, english) = NAMES[table as usize];
            // A base table's name goes on with that of the base register.
            is_either(name, russian, english)
                || table == VirtualTable::TasksByExecutive && same(name, "TasksByPerformer")
                || table == VirtualTable::Base
                    && [russian, english]
                        .iter()
                        .any(|start| strip_prefix(name, start).is_some())
        })
    }

    fn exists_for(self, node: &Node) -> bool {
        use VirtualTable::*;
        let is = |property, word| !node.is_whole() || node.word(property) == word;
        match (self, node.kind) {
            (SliceLast | SliceFirst, Kind::InformationRegister) => {
                !node.is_whole()
                    || node.word(Property::InformationRegisterPeriodicity) != "Nonperiodical"
            }
            (Balance | BalanceAndTurnovers, Kind::AccumulationRegister) => {
                is(Property::RegisterType, "Balance")
            }
            (DrCrTurnovers, Kind::AccountingRegister) => {
                !node.is_whole() || node.flag(Property::Correspondence)
            }
            (Turnovers, Kind::AccumulationRegister)
            | (
                Balance
                | Turnovers
                | BalanceAndTurnovers
                | RecordsWithExtDimensions
                | ExtDimensions,
                Kind::AccountingRegister,
            )
            | (ActualActionPeriod | ScheduleData | Base, Kind::CalculationRegister)
            | (TasksByExecutive, Kind::Task)
            | (Points, Kind::BusinessProcess)
            | (Boundaries, Kind::Sequence) => true,
            (Changes, kind) => {
                kind.has_ref() && kind != Kind::Enum
                    || kind.is_register()
                    || matches!(kind, Kind::Constant | Kind::Sequence)
            }
            _ => false,
        }
    }

    /// `own_table` gives the object's own table, whose columns some virtual tables have.
    pub(super) fn table<'m>(
        self,
        metadata: &'m dyn Metadata,
        node: &'m Node,
        periodicity: Periodicity,
        own_table: impl FnOnce() -> Table<'m>,
    ) -> Table<'m> {
        use VirtualTable::*;
        let mut table = Builder {
            metadata,
            script: metadata.script(),
            node,
            columns: Vec::new(),
        };
        match self {
            SliceLast | SliceFirst | ActualActionPeriod | TasksByExecutive | Boundaries => {
                return own_table();
            }
            // The references do not confirm all the further columns of these.
            ScheduleData | Base => {
                return Table {
                    is_open: true,
                    ..own_table()
                };
            }
            ExtDimensions => {
                table.standard(&["Period", "Recorder", "LineNumber"], Presence::Stored);
                return Table {
                    columns: table.columns,
                    is_open: true,
                };
            }
            Changes => table.changes(),
            Points => {
                table.provide("Ссылка", "Ref", Typed::of(route_point(node)));
                table.provide("Порядок", "Order", Typed::of(Type::ANY_NUMBER));
            }
            RecordsWithExtDimensions => {
                table.columns = accounting_records(metadata, node, true);
                table.provide(
                    "МоментВремени",
                    "PointInTime",
                    Typed::of(Type::platform("PointInTime")),
                );
            }
            _ if node.kind == Kind::AccountingRegister => {
                table.accounting_totals(self, periodicity)
            }
            _ => table.accumulation_totals(self, periodicity),
        }
        Table {
            columns: table.columns,
            is_open: false,
        }
    }
}

/// Under correspondence, a field that is not balanced becomes a debit one and a credit one.
pub(super) fn accounting_records<'m>(
    metadata: &'m dyn Metadata,
    register: &'m Node,
    with_ext_dimensions: bool,
) -> Vec<Column<'m>> {
    let mut table = Builder {
        metadata,
        script: metadata.script(),
        node: register,
        columns: Vec::new(),
    };
    for field in register
        .fields()
        .filter(|field| with_ext_dimensions || !is_ext_dimension(field))
    {
        if matches!(field.kind, Kind::Dimension | Kind::Resource) && table.is_two_sided(field) {
            for side in SIDES {
                table.suffixed(field, &[side]);
            }
        } else {
            table.columns.push(column_of(metadata, register, field));
        }
    }
    table.columns
}

fn english_name(field: &Node) -> &str {
    field
        .other_name
        .as_deref()
        .filter(|other| other.is_ascii())
        .unwrap_or(&field.name)
}

fn is_ext_dimension(field: &Node) -> bool {
    field.kind == Kind::StandardAttribute && english_name(field).starts_with("ExtDimension")
}

struct Builder<'m> {
    metadata: &'m dyn Metadata,
    script: Script,
    node: &'m Node,
    columns: Vec<Column<'m>>,
}

impl<'m> Builder<'m> {
    fn provide(&mut self, russian: &'m str, english: &'m str, value: Typed<'m>) {
        self.columns.push(provided(
            self.script,
            russian,
            english,
            value,
            Presence::Stored,
        ));
    }

    fn add(&mut self, russian: String, english: String, value: Typed<'m>, presence: Presence) {
        let (name, other) = if self.script == Script::Russian {
            (russian, english)
        } else {
            (english, russian)
        };
        self.columns.push(Column {
            name: Cow::Owned(name),
            other_name: Some(Cow::Owned(other)),
            value,
            presence,
        });
    }

    fn suffixed(&mut self, field: &'m Node, suffixes: &[Suffix]) {
        let (russian, english) = suffixes.iter().fold(
            (field.name.clone(), field.name.clone()),
            |(russian, english), suffix| (russian + suffix.0, english + suffix.1),
        );
        self.add(russian, english, Typed::of_field(field), Presence::Stored);
    }

    fn standard(&mut self, english_names: &[&str], presence: Presence) {
        let fields = english_names
            .iter()
            .filter_map(|name| self.node.child(Kind::StandardAttribute, name));
        self.columns.extend(fields.map(|field| Column {
            presence,
            ..column_of(self.metadata, self.node, field)
        }));
    }

    fn keys(&mut self) {
        let is_key = |field: &&Node| {
            field.kind == Kind::Dimension
                || field.kind == Kind::CommonAttribute
                    && field.word(Property::DataSeparation) == "Separate"
        };
        self.columns.extend(
            self.node
                .fields()
                .filter(is_key)
                .map(|field| column_of(self.metadata, self.node, field)),
        );
    }

    fn is_two_sided(&self, field: &Node) -> bool {
        self.node.flag(Property::Correspondence) && !field.flag(Property::Balance)
    }

    /// Those that the periodicity does not bring are doubtful: a list may be given another one as
    /// it runs.
    fn periods(&mut self, periodicity: Periodicity) {
        use Periodicity::*;
        let when = |kinds: &[Periodicity]| {
            if kinds.contains(&periodicity) {
                Presence::Stored
            } else {
                Presence::Doubtful
            }
        };
        self.standard(&["Period"], when(&[Calendar, Recorder, Record]));
        self.standard(&["Recorder"], when(&[Recorder, Record, Auto]));
        self.standard(&["PeriodAdjustment"], Presence::Doubtful);
        self.standard(&["LineNumber"], when(&[Record, Auto]));
        for (russian, english) in CALENDAR {
            self.add(
                format!("Период{russian}"),
                format!("{english}Period"),
                Typed::of(Type::DATE_TIME),
                when(&[Auto]),
            );
        }
    }

    fn changes(&mut self) {
        self.provide(
            "Узел",
            "Node",
            Typed::of(Type::reference(Kind::ExchangePlan, "")),
        );
        self.provide("НомерСообщения", "MessageNo", Typed::of(Type::ANY_NUMBER));
        if self
            .node
            .child(Kind::StandardAttribute, "Recorder")
            .is_some()
        {
            return self.standard(&["Recorder"], Presence::Stored);
        }
        self.standard(&["Ref", "Period"], Presence::Stored);
        self.keys();
    }

    fn accumulation_totals(&mut self, table: VirtualTable, periodicity: Periodicity) {
        let [receipt, expense] = MOVES;
        let endings: &[&[Suffix]] = match table {
            VirtualTable::Balance => &[&[BALANCE]],
            VirtualTable::Turnovers if self.node.word(Property::RegisterType) != "Balance" => {
                &[&[TURNOVER]]
            }
            VirtualTable::Turnovers => &[&[TURNOVER], &[receipt], &[expense]],
            _ => &[
                &[OPENING, BALANCE],
                &[receipt],
                &[expense],
                &[TURNOVER],
                &[CLOSING, BALANCE],
            ],
        };
        if table != VirtualTable::Balance {
            self.periods(periodicity);
        }
        self.keys();
        for resource in self.node.children_of(Kind::Resource) {
            for ending in endings {
                self.suffixed(resource, ending);
            }
        }
    }

    fn accounting_totals(&mut self, table: VirtualTable, periodicity: Periodicity) {
        let register = self.node;
        let has_corresponding =
            table == VirtualTable::Turnovers && register.flag(Property::Correspondence);
        if table != VirtualTable::Balance {
            self.periods(periodicity);
        }
        if table == VirtualTable::DrCrTurnovers {
            for side in SIDES {
                self.accounts(PLAIN, side);
            }
        } else {
            self.accounts(PLAIN, PLAIN);
        }
        if has_corresponding {
            self.accounts(CORRESPONDING, PLAIN);
        }
        self.keys();
        for dimension in register.children_of(Kind::Dimension).filter(|dimension| {
            register.flag(Property::Correspondence) && !dimension.flag(Property::Balance)
        }) {
            if table == VirtualTable::DrCrTurnovers {
                self.columns.retain(|column| column.name != dimension.name);
                for side in SIDES {
                    self.suffixed(dimension, &[side]);
                }
            } else if has_corresponding {
                self.suffixed(dimension, &[CORRESPONDING]);
            }
        }
        for resource in register.children_of(Kind::Resource) {
            let is_two_sided = self.is_two_sided(resource);
            match table {
                VirtualTable::Balance => self.balances(resource, PLAIN),
                VirtualTable::DrCrTurnovers if is_two_sided => {
                    for side in SIDES {
                        self.suffixed(resource, &[TURNOVER, side]);
                    }
                }
                VirtualTable::DrCrTurnovers => self.suffixed(resource, &[TURNOVER]),
                _ => {
                    for side in PLAIN_AND_SIDES {
                        self.suffixed(resource, &[TURNOVER, side]);
                    }
                }
            }
            if has_corresponding && is_two_sided {
                for side in PLAIN_AND_SIDES {
                    self.suffixed(resource, &[CORRESPONDING, TURNOVER, side]);
                }
            }
            if table == VirtualTable::BalanceAndTurnovers {
                for moment in [OPENING, CLOSING] {
                    self.balances(resource, moment);
                }
            }
        }
    }

    fn balances(&mut self, resource: &'m Node, moment: Suffix) {
        for side in PLAIN_AND_SIDES {
            self.suffixed(resource, &[moment, BALANCE, side]);
        }
        for side in SIDES {
            self.suffixed(
                resource,
                &[moment, ("Развернутый", "Splitted"), BALANCE, side],
            );
        }
    }

    /// `Счет` and `Субконто1..N`, with something before or after each.
    fn accounts(&mut self, before: Suffix, after: Suffix) {
        let chart = self
            .metadata
            .node(self.node.word(Property::ChartOfAccounts));
        let account = chart
            .map(|chart| Typed::of(Type::reference(chart.kind, &chart.name)))
            .unwrap_or_default();
        let name = |(russian, english): Suffix, number: &str| {
            (
                format!("{}{russian}{}{number}", before.0, after.0),
                format!("{}{english}{}{number}", before.1, after.1),
            )
        };
        let (russian, english) = name(("Счет", "Account"), "");
        self.add(russian, english, account, Presence::Stored);
        let of_one_side = |field: &'m Node| {
            let number = english_name(field)
                .strip_prefix("ExtDimension")?
                .trim_start_matches("Dr");
            (field.kind == Kind::StandardAttribute
                && number.bytes().all(|digit| digit.is_ascii_digit()))
            .then_some((field, number))
        };
        for (field, number) in self.node.fields().filter_map(of_one_side) {
            let (russian, english) = name(("Субконто", "ExtDimension"), number);
            self.add(
                russian,
                english,
                Typed {
                    field: None,
                    ..Typed::of_field(field)
                },
                Presence::Stored,
            );
        }
    }
}
