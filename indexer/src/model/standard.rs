//! The table of standard attributes and standard tabular sections.

use std::borrow::Cow;

pub use table::{ATTRIBUTES, SECTIONS};

use super::Kind::*;
use super::standard_member::row;
pub use super::standard_member::{Condition, StandardAttribute, StandardSection, Typed};
use super::{Kind, Property};

#[rustfmt::skip]
mod table {
    use super::Condition::*;
    use super::Typed::*;
    use super::{Kind, Kind::*, Property as P, StandardAttribute, StandardSection, row};

    const OBJECTS: &[Kind] = &[
        Catalog, Document, ChartOfCharacteristicTypes, ChartOfAccounts, ChartOfCalculationTypes, ExchangePlan, BusinessProcess, Task,
    ];
    const WITH_PREDEFINED: &[Kind] = &[Catalog, ChartOfCharacteristicTypes, ChartOfAccounts, ChartOfCalculationTypes];
    const CODED: &[Kind] = &[Catalog, ChartOfCharacteristicTypes, ChartOfAccounts, ChartOfCalculationTypes, ExchangePlan];
    const DATED: &[Kind] = &[Document, BusinessProcess, Task];
    const RECORDED: &[Kind] = &[AccumulationRegister, AccountingRegister, CalculationRegister];
    const SUBORDINATE: &[super::Condition] = &[Is(P::WriteMode, "RecorderSubordinate")];

    pub const ATTRIBUTES: &[StandardAttribute] = &[
        row(OBJECTS, "Ref", "Ссылка", OwnRef, &[]),
        row(&[Enum, DimensionTable], "Ref", "Ссылка", OwnRef, &[]),
        row(&[Table], "Ref", "Ссылка", OwnRef, &[Is(P::TableDataType, "ObjectData")]),
        row(&[DocumentJournal], "Ref", "Ссылка", RefsIn(P::RegisteredDocuments), &[]),
        row(CODED, "Code", "Код", Code, &[Set(P::CodeLength)]),
        row(CODED, "Description", "Наименование", StringOf(P::DescriptionLength), &[Set(P::DescriptionLength)]),
        row(&[Task], "Description", "Наименование", StringOf(P::DescriptionLength), &[Set(P::DescriptionLength)]),
        row(DATED, "Number", "Номер", Number, &[Set(P::NumberLength)]),
        row(&[DocumentJournal], "Number", "Номер", JournalNumber, &[]),
        row(DATED, "Date", "Дата", Date, &[]),
        row(&[DocumentJournal], "Date", "Дата", Date, &[]),
        row(&[Document, DocumentJournal], "Posted", "Проведен", Boolean, &[]),
        row(&[Catalog], "Owner", "Владелец", RefsIn(P::Owners), &[Set(P::Owners)]),
        row(&[Catalog, ChartOfCharacteristicTypes, DimensionTable], "Parent", "Родитель", OwnRef, &[Set(P::Hierarchical)]),
        row(&[Catalog], "IsFolder", "ЭтоГруппа", Boolean, &[Set(P::Hierarchical), Is(P::HierarchyType, "HierarchyFoldersAndItems")]),
        row(&[ChartOfCharacteristicTypes], "IsFolder", "ЭтоГруппа", Boolean, &[Set(P::Hierarchical)]),
        row(&[ChartOfCharacteristicTypes], "ValueType", "ТипЗначения", Platform("TypeDescription"), &[]),
        row(&[ChartOfAccounts], "Parent", "Родитель", OwnRef, &[]),
        row(&[ChartOfAccounts], "Type", "Вид", Platform("AccountType"), &[]),
        row(&[ChartOfAccounts], "OffBalance", "Забалансовый", Boolean, &[]),
        row(&[ChartOfAccounts], "Order", "Порядок", StringOf(P::OrderLength), &[Set(P::OrderLength)]),
        row(&[Enum], "Order", "Порядок", Counter, &[]),
        row(&[ChartOfCalculationTypes], "ActionPeriodIsBasic", "ПериодДействияБазовый", Boolean, &[Set(P::ActionPeriodUse)]),
        row(&[ExchangePlan], "ThisNode", "ЭтотУзел", Boolean, &[]),
        row(&[ExchangePlan], "SentNo", "НомерОтправленного", Counter, &[]),
        row(&[ExchangePlan], "ReceivedNo", "НомерПринятого", Counter, &[]),
        row(&[BusinessProcess], "Started", "Стартован", Boolean, &[]),
        row(&[BusinessProcess], "Completed", "Завершен", Boolean, &[]),
        row(&[BusinessProcess], "HeadTask", "ВедущаяЗадача", RefsIn(P::Task), &[]),
        row(&[Task], "Executed", "Выполнена", Boolean, &[]),
        row(&[Task], "BusinessProcess", "БизнесПроцесс", Processes, &[]),
        row(&[Task], "RoutePoint", "ТочкаМаршрута", RoutePoints, &[]),
        row(&[DocumentJournal], "Type", "Тип", Platform("Type"), &[]),
        row(OBJECTS, "DeletionMark", "ПометкаУдаления", Boolean, &[]),
        row(&[DocumentJournal], "DeletionMark", "ПометкаУдаления", Boolean, &[]),
        row(WITH_PREDEFINED, "Predefined", "Предопределенный", Boolean, &[]),
        row(WITH_PREDEFINED, "PredefinedDataName", "ИмяПредопределенныхДанных", AnyString, &[]),

        row(&[InformationRegister], "Period", "Период", Date, &[IsNot(P::InformationRegisterPeriodicity, "Nonperiodical")]),
        row(&[AccumulationRegister, AccountingRegister, Sequence], "Period", "Период", Date, &[]),
        row(&[InformationRegister], "Recorder", "Регистратор", Recorders, SUBORDINATE),
        row(&[InformationRegister], "LineNumber", "НомерСтроки", Counter, SUBORDINATE),
        row(&[InformationRegister], "Active", "Активность", Boolean, SUBORDINATE),
        row(&[Sequence], "Recorder", "Регистратор", RefsIn(P::Documents), &[]),
        row(RECORDED, "Recorder", "Регистратор", Recorders, &[]),
        row(RECORDED, "LineNumber", "НомерСтроки", Counter, &[]),
        row(RECORDED, "Active", "Активность", Boolean, &[]),
        row(&[AccumulationRegister], "RecordType", "ВидДвижения", Platform("AccumulationRecordType"), &[Is(P::RegisterType, "Balance")]),
        row(&[AccountingRegister], "PeriodAdjustment", "УточнениеПериода", Counter, &[Set(P::PeriodAdjustmentLength)]),
        row(&[AccountingRegister], "RecordType", "ВидДвижения", Platform("AccountingRecordType"), &[Unset(P::Correspondence)]),
        row(&[AccountingRegister], "Account", "Счет", RefsIn(P::ChartOfAccounts), &[Unset(P::Correspondence)]),
        row(&[AccountingRegister], "ExtDimension", "Субконто", ExtDimension, &[Unset(P::Correspondence)]),
        row(&[AccountingRegister], "ExtDimensionType", "ВидСубконто", ExtDimensionType, &[Unset(P::Correspondence)]),
        row(&[AccountingRegister], "AccountDr", "СчетДт", RefsIn(P::ChartOfAccounts), &[Set(P::Correspondence)]),
        row(&[AccountingRegister], "ExtDimensionDr", "СубконтоДт", ExtDimension, &[Set(P::Correspondence)]),
        row(&[AccountingRegister], "ExtDimensionTypeDr", "ВидСубконтоДт", ExtDimensionType, &[Set(P::Correspondence)]),
        row(&[AccountingRegister], "AccountCr", "СчетКт", RefsIn(P::ChartOfAccounts), &[Set(P::Correspondence)]),
        row(&[AccountingRegister], "ExtDimensionCr", "СубконтоКт", ExtDimension, &[Set(P::Correspondence)]),
        row(&[AccountingRegister], "ExtDimensionTypeCr", "ВидСубконтоКт", ExtDimensionType, &[Set(P::Correspondence)]),
        row(&[CalculationRegister], "RegistrationPeriod", "ПериодРегистрации", Date, &[]),
        row(&[CalculationRegister], "CalculationType", "ВидРасчета", RefsIn(P::ChartOfCalculationTypes), &[]),
        row(&[CalculationRegister], "ReversingEntry", "Сторно", Boolean, &[]),
        row(&[CalculationRegister], "ActionPeriod", "ПериодДействия", Date, &[Set(P::ActionPeriod)]),
        row(&[CalculationRegister], "BegOfActionPeriod", "ПериодДействияНачало", Date, &[Set(P::ActionPeriod)]),
        row(&[CalculationRegister], "EndOfActionPeriod", "ПериодДействияКонец", Date, &[Set(P::ActionPeriod)]),
        row(&[CalculationRegister], "BegOfBasePeriod", "БазовыйПериодНачало", Date, &[Set(P::BasePeriod)]),
        row(&[CalculationRegister], "EndOfBasePeriod", "БазовыйПериодКонец", Date, &[Set(P::BasePeriod)]),
        row(&[Recalculation], "RecalculationObject", "ОбъектПерерасчета", Recorders, &[]),
        row(&[Recalculation], "CalculationType", "ВидРасчета", RefsIn(P::ChartOfCalculationTypes), &[]),
        row(&[TabularSection], "LineNumber", "НомерСтроки", Counter, &[]),
    ];

    const CALCULATION_COLUMNS: &[StandardAttribute] = &[
        row(&[], "LineNumber", "НомерСтроки", Counter, &[]),
        row(&[], "CalculationType", "ВидРасчета", CalculationTypes, &[]),
        row(&[], "Predefined", "Предопределенный", Boolean, &[]),
    ];

    pub const SECTIONS: &[StandardSection] = &[
        StandardSection {
            kind: ChartOfAccounts, english: "ExtDimensionTypes", russian: "ВидыСубконто", when: &[Set(P::MaxExtDimensionCount)],
            columns: &[
                row(&[], "LineNumber", "НомерСтроки", Counter, &[]),
                row(&[], "ExtDimensionType", "ВидСубконто", RefsIn(P::ExtDimensionTypes), &[]),
                row(&[], "TurnoversOnly", "ТолькоОбороты", Boolean, &[]),
                row(&[], "Predefined", "Предопределенный", Boolean, &[]),
            ],
        },
        StandardSection {
            kind: ChartOfCalculationTypes, english: "BaseCalculationTypes", russian: "БазовыеВидыРасчета",
            when: &[IsNot(P::DependenceOnCalculationTypes, "DontUse")], columns: CALCULATION_COLUMNS,
        },
        StandardSection {
            kind: ChartOfCalculationTypes, english: "LeadingCalculationTypes", russian: "ВедущиеВидыРасчета",
            when: &[], columns: CALCULATION_COLUMNS,
        },
        StandardSection {
            kind: ChartOfCalculationTypes, english: "DisplacingCalculationTypes", russian: "ВытесняющиеВидыРасчета",
            when: &[Set(P::ActionPeriodUse)], columns: CALCULATION_COLUMNS,
        },
    ];
}

/// Only newer platforms have it, so it exists when the descriptor mentions it.
pub const EXCHANGE_DATE: StandardAttribute = row(
    &[ExchangePlan],
    "ExchangeDate",
    "ДатаОбмена",
    Typed::Date,
    &[],
);

/// The standard attributes that must be filled when a descriptor says nothing of them.
pub fn is_required_by_default(kind: Kind, english: &str) -> bool {
    matches!(
        (kind, english),
        (
            Catalog
                | ChartOfCharacteristicTypes
                | ChartOfAccounts
                | ChartOfCalculationTypes
                | ExchangePlan,
            "Description"
        ) | (Catalog, "Owner")
            | (ChartOfAccounts | ExchangePlan, "Code")
            | (Task, "Description")
            | (Document | BusinessProcess, "Date")
            | (
                CalculationRegister,
                "RegistrationPeriod"
                    | "CalculationType"
                    | "BegOfActionPeriod"
                    | "EndOfActionPeriod"
            )
            | (
                InformationRegister | AccumulationRegister | AccountingRegister,
                "Period"
            )
    )
}

/// The Russian name of a standard member of an object of kind `owner`.
pub fn russian(owner: Kind, english: &str) -> Option<Cow<'static, str>> {
    let stem = english.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let named = || {
        let columns = SECTIONS.iter().flat_map(|section| section.columns);
        ATTRIBUTES
            .iter()
            .chain(columns)
            .chain([&EXCHANGE_DATE])
            .filter(|row| row.english == stem)
    };
    let attribute = named()
        .find(|row| row.kinds.contains(&owner))
        .or_else(|| named().next());
    let section = || {
        SECTIONS
            .iter()
            .find(|section| section.english == english)
            .map(|section| section.russian)
    };
    let russian = attribute.map(|row| row.russian).or_else(section)?;
    Some(match &english[stem.len()..] {
        "" => russian.into(),
        number => format!("{russian}{number}").into(),
    })
}
