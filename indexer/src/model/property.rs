//! The table of the metadata properties that a snapshot keeps, and of the kinds that have them.

use serde::{Deserialize, Serialize};

use super::Value;

/// What a property's or a setting's value looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Flag,
    Number,
    /// One of the platform's words, with the one that absence means.
    OneOf(&'static str),
    Plain,
    Reference,
    References,
    Text,
    Type,
}

macro_rules! properties {
    ($($property:ident $(as $tag:literal)?: $shape:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Property {
            $($property,)*
        }

        impl Property {
            /// The Configurator's tag; EDT's differs only in letter case.
            pub fn tag(self) -> &'static str {
                const TAGS: &[&str] = &[$([$($tag,)? stringify!($property)][0],)*];
                TAGS[self as usize]
            }

            pub fn shape(self) -> Shape {
                use Shape::*;
                const SHAPES: &[Shape] = &[$($shape,)*];
                SHAPES[self as usize]
            }
        }
    };
}

// The absent value of each `OneOf` is the one that EDT leaves out.
properties! {
    Comment: Plain, ToolTip: Text, Explanation: Text,
    ObjectPresentation: Text, ExtendedObjectPresentation: Text, RecordPresentation: Text,
    ExtendedRecordPresentation: Text, ListPresentation: Text, ExtendedListPresentation: Text,
    ExtendedPresentation: Text,

    Version: Plain, Vendor: Plain, NamePrefix: Plain, ScriptVariant: OneOf("English"),
    DefaultLanguage: Reference, DefaultRoles: References, CompatibilityMode: Plain,
    ConfigurationExtensionCompatibilityMode: Plain, ConfigurationExtensionPurpose: Plain,
    DefaultRunMode: OneOf("Auto"), BriefInformation: Text, LanguageCode: Plain,

    Hierarchical: Flag, HierarchyType: OneOf("HierarchyFoldersAndItems"), LimitLevelCount: Flag, LevelCount: Number,
    Owners: References, SubordinationUse: OneOf("ToItems"),
    CodeLength: Number, CodeType: OneOf("Number"), CodeAllowedLength: OneOf("Fixed"), DescriptionLength: Number,
    Numerator: Reference, NumberLength: Number, NumberType: OneOf("Number"), NumberAllowedLength: OneOf("Fixed"),
    NumberPeriodicity: OneOf("Nonperiodical"), CheckUnique: Flag, Autonumbering: Flag,
    DefaultPresentation: OneOf("AsCode"), EditType: OneOf("InList"), QuickChoice: Flag,
    ChoiceMode: OneOf("FromForm"), InputByString: References, BasedOn: References, UseStandardCommands: Flag,
    Posting: OneOf("Allow"), RealTimePosting: OneOf("Allow"), RegisterRecordsDeletion: OneOf("AutoDeleteOnUnpost"),
    RegisterRecords: References, RegisteredDocuments: References, Documents: References,
    CharacteristicExtValues: Reference, ExtDimensionTypes: Reference, MaxExtDimensionCount: Number,
    CodeMask: Plain, OrderLength: Number, DependenceOnCalculationTypes: OneOf("DontUse"),
    BaseCalculationTypes: References, ActionPeriodUse: Flag, DistributedInfoBase: Flag,
    Task: Reference, Addressing: Reference, MainAddressingAttribute: Reference, CurrentPerformer: Reference,

    InformationRegisterPeriodicity: OneOf("Nonperiodical"), WriteMode: OneOf("Independent"),
    RegisterType: OneOf("Balance"), ChartOfAccounts: Reference, Correspondence: Flag,
    PeriodAdjustmentLength: Number, ChartOfCalculationTypes: Reference, Periodicity: OneOf("Year"),
    ActionPeriod: Flag, BasePeriod: Flag, Schedule: Reference,

    DefaultForm: Reference, DefaultObjectForm: Reference, DefaultFolderForm: Reference,
    DefaultRecordForm: Reference, DefaultListForm: Reference, DefaultChoiceForm: Reference,
    DefaultFolderChoiceForm: Reference, DefaultSettingsForm: Reference, DefaultVariantForm: Reference,
    DefaultSaveForm: Reference, DefaultLoadForm: Reference, DefaultReportForm: Reference,
    DefaultReportSettingsForm: Reference, DefaultReportVariantForm: Reference, DefaultConstantsForm: Reference,
    MainDataCompositionSchema: Reference, VariantsStorage: Reference, SettingsStorage: Reference,

    FillChecking: OneOf("DontCheck"), Indexing: OneOf("DontIndex"), FieldUse as "Use": OneOf("ForItem"),
    FieldQuickChoice as "QuickChoice": OneOf("Auto"), ChoiceForm: Reference,
    ChoiceFoldersAndItems: OneOf("Items"), PasswordMode: Flag, MultiLine: Flag, Mask: Plain,
    Master: Flag, MainFilter: Flag, DenyIncompleteValues: Flag, Balance: Flag, BaseDimension: Flag,
    AccountingFlag: Reference, ExtDimensionAccountingFlag: Reference, AddressingDimension: Reference,
    RegisterDimension: Reference, References: References, DocumentMap: References,

    Content: References, ExcludedContent: References, AutoRecord: References,
    AutoUse: OneOf("Use"), DataSeparation: OneOf("Separate"), SeparatedDataUse: OneOf("Independently"),
    IncludeInCommandInterface: Flag, Location: Reference, PrivilegedGetMode: Flag, OptionUse as "Use": References,

    FormType: OneOf("Managed"), TemplateType: OneOf("SpreadsheetDocument"),
    Group: Reference, CommandParameterType: Type, ParameterUseMode: OneOf("Single"), ModifiesData: Flag,
    Category: OneOf("NavigationPanel"),

    Global: Flag, Server: Flag, ServerCall: Flag, ClientManagedApplication: Flag, ClientOrdinaryApplication: Flag,
    ExternalConnection: Flag, Privileged: Flag, ReturnValuesReuse: OneOf("DontUse"),
    Source: Type, Event: Plain, Handler: Reference, MethodName: Reference, Key: Plain, Use: Flag,
    Predefined: Flag, RestartCountOnFailure: Number, RestartIntervalOnFailure: Number,

    Namespace: Plain, DescriptorFileName: Plain, ProcedureName: Plain, Transactioned: Flag, Nillable: Flag,
    TransferDirection: OneOf("In"), RootURL: Plain, ReuseSessions: OneOf("DontUse"), Template: Plain,
    HTTPMethod: OneOf("GET"), LocationURL: Plain, ServerURL: Plain, AutoConnect: Flag,
    ExternalIntegrationServiceAddress: Plain, ExternalIntegrationServiceChannelName: Plain,
    MessageDirection: OneOf("Send"), ReceiveMessageProcessing: Plain, StyleType as "Type": OneOf("Color"),

    NameInDataSource: Plain, TableDataType: OneOf("ObjectData"), KeyFields: References,
    PresentationField: Reference, ReadOnly: Flag, AllowNull: Flag, ExpressionInDataSource: Plain,

    Code: Plain, Description: Plain, IsFolder: Flag, Parent: Plain, AccountType: OneOf("Active"),
    OffBalance: Flag, Order: Plain, AccountingFlags: References, ExtDimensions as "ExtDimensionTypes": References,
    ActionPeriodIsBase: Flag,

    FillValue: Plain, ChoiceParameters: Plain, ChoiceParameterLinks: Plain, LinkByType: Plain,
    JobSchedule as "Schedule": Plain,
}

impl Property {
    /// Those that hold values of a field's own type, or a list of `name=value`. Older snapshots
    /// lack them.
    pub const FIELD_VALUES: [Property; 4] = [
        Property::FillValue,
        Property::ChoiceParameters,
        Property::ChoiceParameterLinks,
        Property::LinkByType,
    ];

    /// The value of a property that a complete descriptor leaves out.
    pub fn absent_value(self) -> Option<Value> {
        match self.shape() {
            Shape::Flag => Some(Value::Flag(false)),
            Shape::Number => Some(Value::Number(0)),
            Shape::OneOf(word) => Some(Value::Word(word.to_owned())),
            _ => None,
        }
    }

    pub fn is_absent_value(self, value: &Value) -> bool {
        value.is_blank()
            || matches!((self.shape(), value), (Shape::OneOf(absent), Value::Word(word)) if word == absent)
    }
}

/// The names by which code and links ask for a default form, in Russian and in English.
pub const FORM_ALIASES: [(&str, &str, Property); 9] = [
    ("ФормаОбъекта", "ObjectForm", Property::DefaultObjectForm),
    ("ФормаГруппы", "FolderForm", Property::DefaultFolderForm),
    ("ФормаЗаписи", "RecordForm", Property::DefaultRecordForm),
    ("ФормаСписка", "ListForm", Property::DefaultListForm),
    ("ФормаВыбора", "ChoiceForm", Property::DefaultChoiceForm),
    (
        "ФормаВыбораГруппы",
        "FolderChoiceForm",
        Property::DefaultFolderChoiceForm,
    ),
    ("Форма", "Form", Property::DefaultForm),
    (
        "ФормаНастроек",
        "SettingsForm",
        Property::DefaultSettingsForm,
    ),
    ("ФормаВарианта", "VariantForm", Property::DefaultVariantForm),
];
