//! Which properties each kind of object has.

use super::{Kind, Property};

#[rustfmt::skip]
mod groups {
    use super::Property::{self, *};

    type Group = &'static [Property];

    pub const EVERY: Group = &[Comment];
    pub const LIST: Group = &[UseStandardCommands, Explanation, ListPresentation, ExtendedListPresentation];
    pub const OBJECT: Group = &[
        ObjectPresentation, ExtendedObjectPresentation, InputByString, BasedOn,
        DefaultObjectForm, DefaultListForm, DefaultChoiceForm,
    ];
    pub const RECORD: Group = &[RecordPresentation, ExtendedRecordPresentation, DefaultRecordForm];
    pub const CODED: Group = &[CodeLength, DescriptionLength, DefaultPresentation, EditType, QuickChoice, ChoiceMode];
    pub const FOLDERS: Group = &[Hierarchical, DefaultFolderForm, DefaultFolderChoiceForm, CheckUnique, Autonumbering];
    pub const NUMBER: Group = &[NumberLength, NumberType, NumberAllowedLength, CheckUnique];
    pub const INPUT: Group = &[
        ToolTip, FillChecking, FieldQuickChoice, ChoiceForm, ChoiceFoldersAndItems, PasswordMode, MultiLine, Mask,
        FillValue, ChoiceParameters, ChoiceParameterLinks, LinkByType,
    ];
    pub const TOOL: Group = &[UseStandardCommands, Explanation, ExtendedPresentation];
    pub const REPORT: Group = &[
        DefaultForm, DefaultSettingsForm, DefaultVariantForm, MainDataCompositionSchema, VariantsStorage, SettingsStorage,
    ];
    pub const COMMAND: Group = &[Group, ToolTip, CommandParameterType, ParameterUseMode, ModifiesData];
}

impl Kind {
    /// The properties kept for this kind.
    pub fn properties(self) -> impl Iterator<Item = Property> {
        groups::EVERY
            .iter()
            .chain(self.property_groups().iter().copied().flatten())
            .copied()
    }

    #[rustfmt::skip]
    fn property_groups(self) -> &'static [&'static [Property]] {
        use Property::*;
        use groups::*;
        match self {
            Kind::Configuration => &[&[
                Version, Vendor, NamePrefix, ScriptVariant, DefaultLanguage, DefaultRoles, CompatibilityMode,
                ConfigurationExtensionCompatibilityMode, ConfigurationExtensionPurpose, DefaultRunMode, BriefInformation,
                DefaultReportForm, DefaultReportSettingsForm, DefaultReportVariantForm, DefaultConstantsForm,
            ]],
            Kind::Catalog => &[LIST, OBJECT, CODED, FOLDERS, &[
                HierarchyType, LimitLevelCount, LevelCount, Owners, SubordinationUse, CodeType, CodeAllowedLength,
            ]],
            Kind::Document => &[LIST, OBJECT, NUMBER, &[
                Numerator, NumberPeriodicity, Autonumbering, Posting, RealTimePosting, RegisterRecordsDeletion, RegisterRecords,
            ]],
            Kind::Enum => &[LIST, &[QuickChoice, ChoiceMode, DefaultListForm, DefaultChoiceForm]],
            Kind::ChartOfCharacteristicTypes => &[LIST, OBJECT, CODED, FOLDERS, &[CodeAllowedLength, CharacteristicExtValues]],
            Kind::ChartOfAccounts => &[LIST, OBJECT, CODED, &[ExtDimensionTypes, MaxExtDimensionCount, CodeMask, OrderLength, CheckUnique]],
            Kind::ChartOfCalculationTypes => &[LIST, OBJECT, CODED, &[
                CodeType, CodeAllowedLength, DependenceOnCalculationTypes, BaseCalculationTypes, ActionPeriodUse,
            ]],
            Kind::ExchangePlan => &[LIST, OBJECT, CODED, &[CodeAllowedLength, DistributedInfoBase, Content, AutoRecord]],
            Kind::BusinessProcess => &[LIST, OBJECT, NUMBER, &[NumberPeriodicity, Autonumbering, EditType, Task]],
            Kind::Task => &[LIST, OBJECT, NUMBER, &[
                Autonumbering, DescriptionLength, EditType, Addressing, MainAddressingAttribute, CurrentPerformer,
            ]],
            Kind::InformationRegister => &[LIST, RECORD, &[DefaultListForm, InformationRegisterPeriodicity, WriteMode, EditType]],
            Kind::AccumulationRegister => &[LIST, &[DefaultListForm, RegisterType]],
            Kind::AccountingRegister => &[LIST, &[DefaultListForm, ChartOfAccounts, Correspondence, PeriodAdjustmentLength]],
            Kind::CalculationRegister => &[LIST, &[DefaultListForm, ChartOfCalculationTypes, Periodicity, ActionPeriod, BasePeriod, Schedule]],
            Kind::DocumentJournal => &[LIST, &[DefaultForm, RegisteredDocuments]],
            Kind::Sequence => &[&[Documents, RegisterRecords]],
            Kind::Constant => &[TOOL, INPUT, &[DefaultForm]],
            Kind::FilterCriterion => &[LIST, &[DefaultForm, Content]],
            Kind::Report => &[TOOL, REPORT],
            Kind::ExternalReport => &[REPORT],
            Kind::DataProcessor => &[TOOL, &[DefaultForm]],
            Kind::ExternalDataProcessor => &[&[DefaultForm]],
            Kind::SettingsStorage => &[&[DefaultSaveForm, DefaultLoadForm]],
            Kind::DocumentNumerator => &[NUMBER, &[NumberPeriodicity]],
            Kind::Subsystem => &[&[IncludeInCommandInterface, Explanation, Content]],
            Kind::CommonModule => &[&[
                Global, Server, ServerCall, ClientManagedApplication, ClientOrdinaryApplication, ExternalConnection,
                Privileged, ReturnValuesReuse,
            ]],
            Kind::CommonAttribute => &[INPUT, &[Indexing, Content, ExcludedContent, AutoUse, DataSeparation, SeparatedDataUse]],
            Kind::CommonForm => &[TOOL, &[FormType]],
            Kind::Form => &[&[FormType, ExtendedPresentation]],
            Kind::CommonCommand | Kind::Command => &[COMMAND],
            Kind::CommandGroup => &[&[Category, ToolTip]],
            Kind::CommonTemplate | Kind::Template => &[&[TemplateType]],
            Kind::FunctionalOption => &[&[Location, PrivilegedGetMode, Content]],
            Kind::FunctionalOptionsParameter => &[&[OptionUse]],
            Kind::EventSubscription => &[&[Source, Event, Handler]],
            Kind::ScheduledJob => &[&[
                MethodName, Description, Key, Use, Predefined, RestartCountOnFailure, RestartIntervalOnFailure, JobSchedule,
            ]],
            Kind::XDTOPackage => &[&[Namespace]],
            Kind::WebService => &[&[Namespace, DescriptorFileName, ReuseSessions]],
            Kind::Operation => &[&[ProcedureName, Transactioned, Nillable]],
            Kind::Parameter => &[&[TransferDirection, Nillable]],
            Kind::HTTPService => &[&[RootURL, ReuseSessions]],
            Kind::URLTemplate => &[&[Template]],
            Kind::Method => &[&[HTTPMethod, Handler]],
            Kind::WSReference => &[&[LocationURL]],
            Kind::WebSocketClient => &[&[ServerURL, AutoConnect, Predefined]],
            Kind::IntegrationService => &[&[ExternalIntegrationServiceAddress]],
            Kind::IntegrationServiceChannel => &[&[
                ExternalIntegrationServiceChannelName, MessageDirection, ReceiveMessageProcessing, Transactioned,
            ]],
            Kind::Bot => &[&[Predefined]],
            Kind::Language => &[&[LanguageCode]],
            Kind::StyleItem => &[&[StyleType]],
            Kind::Table => &[LIST, OBJECT, RECORD, &[NameInDataSource, TableDataType, KeyFields, PresentationField, ReadOnly]],
            Kind::Cube => &[LIST, RECORD, &[NameInDataSource, DefaultListForm]],
            Kind::DimensionTable => &[LIST, OBJECT, &[NameInDataSource, PresentationField, Hierarchical]],
            Kind::Function => &[&[ExpressionInDataSource]],
            Kind::Field => &[INPUT, &[NameInDataSource, ReadOnly, AllowNull]],
            Kind::StandardAttribute | Kind::AccountingFlag | Kind::ExtDimensionAccountingFlag => &[INPUT],
            Kind::Attribute => &[INPUT, &[Indexing, FieldUse]],
            Kind::AddressingAttribute => &[INPUT, &[Indexing, AddressingDimension]],
            Kind::Dimension => &[INPUT, &[
                Indexing, Master, MainFilter, DenyIncompleteValues, Balance, BaseDimension, AccountingFlag,
                RegisterDimension, DocumentMap,
            ]],
            Kind::Resource => &[INPUT, &[Indexing, Balance, AccountingFlag, ExtDimensionAccountingFlag, NameInDataSource]],
            Kind::Column => &[&[Indexing, References]],
            Kind::TabularSection | Kind::StandardTabularSection => &[&[ToolTip, FillChecking, FieldUse]],
            Kind::Predefined => &[&[
                Code, Description, IsFolder, Parent, AccountType, OffBalance, Order, AccountingFlags, ExtDimensions,
                ActionPeriodIsBase,
            ]],
            _ => &[],
        }
    }
}
