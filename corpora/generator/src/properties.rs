//! Which properties each kind has, in each format's order, and the values of a newly created
//! object.
//!
//! `Tag=word` is a default, `Tag=~` is nil, and a bare `Tag` is empty.

use crate::spec::{Object, Value};

const INPUT: &str = "PasswordMode=false Format EditFormat ToolTip MarkNegatives=false Mask \
                     MultiLine=false ExtendedEdit=false MinValue=~ MaxValue=~";
const FILL: &str = "FillFromFillingValue=false FillValue=~";
const CHOICE: &str = "FillChecking=DontCheck ChoiceFoldersAndItems=Items ChoiceParameterLinks \
                      ChoiceParameters QuickChoice=Auto CreateOnInput=Auto ChoiceForm LinkByType \
                      ChoiceHistoryOnInput=Auto";
const STORED: &str = "Indexing=DontIndex FullTextSearch=Use DataHistory=Use";
const HISTORY: &str = "DataHistory=DontUse UpdateDataHistoryImmediatelyAfterWrite=false \
                       ExecuteAfterWriteDataHistoryVersionProcessing=false";
const BY_STRING: &str = "SearchStringModeOnInputByString=Begin \
                         FullTextSearchOnInputByString=DontUse \
                         ChoiceDataGetModeOnInputByString=Directly";
const OBJECT_TEXTS: &str = "ObjectPresentation ExtendedObjectPresentation";
const LIST_TEXTS: &str = "ListPresentation ExtendedListPresentation Explanation";
const COMMAND_USE: &str = "CommandParameterType ParameterUseMode=Single ModifiesData=false";

/// The Configurator's properties after `Name`, `Synonym` and `Comment`. `owner` is the parent's
/// kind.
#[rustfmt::skip]
pub fn designer(owner: &str, kind: &str) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let parts: &[&str] = match (owner, kind) {
        (_, "Configuration") => &["NamePrefix ConfigurationExtensionCompatibilityMode=Version8_3_27 DefaultRunMode=ManagedApplication UsePurposes \
            ScriptVariant=Russian DefaultRoles Vendor Version UpdateCatalogAddress IncludeHelpInContents=false \
            UseManagedFormInOrdinaryApplication=false UseOrdinaryFormInManagedApplication=false AdditionalFullTextSearchDictionaries \
            CommonSettingsStorage ReportsUserSettingsStorage ReportsVariantsStorage FormDataSettingsStorage DynamicListsUserSettingsStorage \
            URLExternalDataStorage Content DefaultReportForm DefaultReportVariantForm DefaultReportSettingsForm DefaultReportAppearanceTemplate \
            DefaultDynamicListSettingsForm DefaultSearchForm DefaultDataHistoryChangeHistoryForm DefaultDataHistoryVersionDataForm \
            DefaultDataHistoryVersionDifferencesForm DefaultCollaborationSystemUsersChoiceForm RequiredMobileApplicationPermissions \
            UsedMobileApplicationFunctionalities StandaloneConfigurationRestrictionRoles MobileApplicationURLs AllowedIncomingShareRequestTypes \
            MainClientApplicationWindowMode=Normal DefaultInterface DefaultStyle DefaultLanguage BriefInformation DetailedInformation Copyright \
            VendorInformationAddress ConfigurationInformationAddress DataLockControlMode=Managed ObjectAutonumerationMode=NotAutoFree \
            ModalityUseMode=DontUse SynchronousPlatformExtensionAndAddInCallUseMode=DontUse InterfaceCompatibilityMode=Taxi \
            DatabaseTablespacesUseMode=DontUse CompatibilityMode=Version8_3_27 DefaultConstantsForm"],
        (_, "Extension") => &["ConfigurationExtensionPurpose=Customization KeepMappingToExtendedConfigurationObjectsByIDs=true NamePrefix \
            ConfigurationExtensionCompatibilityMode=Version8_3_27 ScriptVariant=Russian Vendor Version DefaultLanguage BriefInformation \
            DetailedInformation Copyright VendorInformationAddress ConfigurationInformationAddress"],
        (_, "Language") => &["LanguageCode"],
        (_, "Subsystem") => &["IncludeHelpInContents=false IncludeInCommandInterface=true UseOneCommand=false Explanation Picture Content"],
        (_, "CommonModule") => &["Global=false ClientManagedApplication=false Server=true ExternalConnection=false ClientOrdinaryApplication=false \
            ServerCall=false Privileged=false ReturnValuesReuse=DontUse"],
        (_, "CommonAttribute") => &["Type", INPUT, FILL, CHOICE, "Content AutoUse=DontUse DataSeparation=DontUse SeparatedDataUse=Independently \
            DataSeparationValue DataSeparationUse ConditionalSeparation UsersSeparation=DontUse AuthenticationSeparation=DontUse \
            ConfigurationExtensionsSeparation=DontUse", STORED],
        (_, "FunctionalOption") => &["Location PrivilegedGetMode=true Content"],
        (_, "DefinedType") => &["Type"],
        (_, "CommonCommand") => &["Group=NavigationPanelOrdinary Representation=Auto ToolTip Picture Shortcut IncludeHelpInContents=false", COMMAND_USE,
            "OnMainServerUnavalableBehavior=Auto"],
        (_, "Command") => &["Group=FormCommandBarImportant", COMMAND_USE, "Representation=Auto ToolTip Picture Shortcut OnMainServerUnavalableBehavior=Auto"],
        (_, "Constant") => &["Type UseStandardCommands=false DefaultForm ExtendedPresentation Explanation", INPUT, "FillChecking=DontCheck \
            ChoiceFoldersAndItems=Items ChoiceParameterLinks ChoiceParameters QuickChoice=Auto ChoiceForm LinkByType ChoiceHistoryOnInput=Auto \
            DataLockControlMode=Managed", HISTORY],
        (_, "CommonForm") => &["FormType=Managed IncludeHelpInContents=false UsePurposes UseStandardCommands=true ExtendedPresentation Explanation"],
        ("Report" | "DataProcessor", "Form") => &["FormType=Managed IncludeHelpInContents=false UsePurposes ExtendedPresentation"],
        (_, "Form") => &["FormType=Managed IncludeHelpInContents=false UsePurposes"],
        (_, "Template") => &["TemplateType=SpreadsheetDocument"],
        (_, "Catalog") => &["Hierarchical=false HierarchyType=HierarchyFoldersAndItems LimitLevelCount=false LevelCount=2 FoldersOnTop=true \
            UseStandardCommands=true Owners SubordinationUse=ToItems CodeLength=9 DescriptionLength=25 CodeType=String CodeAllowedLength=Variable \
            CodeSeries=WholeCatalog CheckUnique=true Autonumbering=true DefaultPresentation=AsDescription Characteristics PredefinedDataUpdate=Auto \
            EditType=InDialog QuickChoice=false ChoiceMode=BothWays InputByString", BY_STRING, "DefaultObjectForm DefaultFolderForm DefaultListForm \
            DefaultChoiceForm DefaultFolderChoiceForm AuxiliaryObjectForm AuxiliaryFolderForm AuxiliaryListForm AuxiliaryChoiceForm \
            AuxiliaryFolderChoiceForm IncludeHelpInContents=false BasedOn DataLockFields DataLockControlMode=Managed FullTextSearch=Use",
            OBJECT_TEXTS, LIST_TEXTS, "CreateOnInput=Use ChoiceHistoryOnInput=Auto", HISTORY],
        (_, "Document") => &["UseStandardCommands=true Numerator NumberType=String NumberLength=9 NumberAllowedLength=Variable \
            NumberPeriodicity=Nonperiodical CheckUnique=true Autonumbering=true Characteristics BasedOn InputByString CreateOnInput=Use", BY_STRING,
            "DefaultObjectForm DefaultListForm DefaultChoiceForm AuxiliaryObjectForm AuxiliaryListForm AuxiliaryChoiceForm Posting=Allow \
            RealTimePosting=Allow RegisterRecordsDeletion=AutoDeleteOnUnpost RegisterRecordsWritingOnPost=WriteSelected SequenceFilling=AutoFill \
            RegisterRecords PostInPrivilegedMode=true UnpostInPrivilegedMode=true IncludeHelpInContents=false DataLockFields \
            DataLockControlMode=Managed FullTextSearch=Use", OBJECT_TEXTS, LIST_TEXTS, "ChoiceHistoryOnInput=Auto", HISTORY],
        (_, "Enum") => &["UseStandardCommands=false Characteristics QuickChoice=true ChoiceMode=BothWays DefaultListForm DefaultChoiceForm \
            AuxiliaryListForm AuxiliaryChoiceForm", LIST_TEXTS, "ChoiceHistoryOnInput=Auto"],
        (_, "Report") => &["UseStandardCommands=true DefaultForm AuxiliaryForm MainDataCompositionSchema DefaultSettingsForm AuxiliarySettingsForm \
            DefaultVariantForm VariantsStorage SettingsStorage IncludeHelpInContents=false ExtendedPresentation Explanation"],
        (_, "DataProcessor") => &["UseStandardCommands=true DefaultForm AuxiliaryForm IncludeHelpInContents=false ExtendedPresentation Explanation"],
        (_, "InformationRegister") => &["UseStandardCommands=true EditType=InDialog DefaultRecordForm DefaultListForm AuxiliaryRecordForm \
            AuxiliaryListForm InformationRegisterPeriodicity=Nonperiodical WriteMode=Independent MainFilterOnPeriod=false IncludeHelpInContents=false \
            DataLockControlMode=Managed FullTextSearch=DontUse EnableTotalsSliceFirst=false EnableTotalsSliceLast=false RecordPresentation \
            ExtendedRecordPresentation", LIST_TEXTS, HISTORY],
        (_, "AccumulationRegister") => &["UseStandardCommands=true DefaultListForm AuxiliaryListForm RegisterType=Balance IncludeHelpInContents=false \
            DataLockControlMode=Managed FullTextSearch=DontUse EnableTotalsSplitting=true", LIST_TEXTS],
        ("Catalog", "TabularSection") => &["ToolTip FillChecking=DontCheck Use=ForItem LineNumberLength=5"],
        (_, "TabularSection") => &["ToolTip FillChecking=DontCheck LineNumberLength=5"],
        ("Catalog", "Attribute") => &["Type", INPUT, FILL, CHOICE, "Use=ForItem", STORED],
        ("TabularSection", "Attribute") => &["Type", INPUT, CHOICE, STORED],
        ("AccumulationRegister", "Dimension") => &["Type", INPUT, CHOICE, "DenyIncompleteValues=false Indexing=DontIndex FullTextSearch=Use UseInTotals=true"],
        ("AccumulationRegister", "Resource") => &["Type", INPUT, CHOICE, "FullTextSearch=Use"],
        (_, "Dimension") => &["Type", INPUT, FILL, CHOICE, "Master=false MainFilter=true DenyIncompleteValues=false", STORED, "TypeReductionMode=TransformValues"],
        (_, "Attribute" | "Resource") => &["Type", INPUT, FILL, CHOICE, STORED],
        _ => &[],
    };
    parts.iter().flat_map(|part| part.split_whitespace()).map(|pair| pair.split_once('=').unwrap_or((pair, "")))
}

/// The properties that EDT may write after `name`, `synonym` and `comment`.
#[rustfmt::skip]
pub fn edt(owner: &str, kind: &str) -> impl Iterator<Item = &'static str> + use<> {
    const OBJECT: &str = "useStandardCommands inputByString fullTextSearchOnInputByString basedOn createOnInput help dataLockControlMode \
        fullTextSearch objectPresentation listPresentation explanation";
    const FIELD: &str = "type toolTip multiLine minValue maxValue fillChecking";
    let parts: &[&str] = match (owner, kind) {
        (_, "Configuration") => &["configurationExtensionCompatibilityMode defaultRunMode usePurposes scriptVariant defaultRoles vendor version \
            defaultLanguage briefInformation dataLockControlMode objectAutonumerationMode modalityUseMode \
            synchronousPlatformExtensionAndAddInCallUseMode compatibilityMode"],
        (_, "Extension") => &["keepMappingToExtendedConfigurationObjectsByIDs namePrefix configurationExtensionCompatibilityMode \
            configurationExtensionPurpose scriptVariant vendor version defaultLanguage"],
        (_, "Language") => &["languageCode"],
        (_, "Subsystem") => &["includeInCommandInterface explanation content"],
        (_, "CommonModule") => &["global clientManagedApplication server externalConnection clientOrdinaryApplication serverCall privileged returnValuesReuse"],
        (_, "CommonAttribute") => &[FIELD, "dataHistory fillValue content autoUse dataSeparation usersSeparation authenticationSeparation \
            configurationExtensionsSeparation fullTextSearch"],
        (_, "FunctionalOption") => &["location privilegedGetMode content"],
        (_, "DefinedType") => &["type"],
        (_, "CommonCommand" | "Command") => &["group commandParameterType modifiesData representation toolTip"],
        (_, "Constant") => &["type useStandardCommands toolTip minValue maxValue dataLockControlMode"],
        (_, "CommonForm") => &["usePurposes useStandardCommands"],
        (_, "Form") => &["usePurposes"],
        (_, "Template") => &["templateType"],
        (_, "Catalog") => &[OBJECT, "hierarchical hierarchyType levelCount foldersOnTop owners codeLength descriptionLength codeType \
            codeAllowedLength checkUnique autonumbering defaultPresentation predefined editType quickChoice choiceMode defaultObjectForm \
            defaultListForm defaultChoiceForm"],
        (_, "Document") => &[OBJECT, "numberType numberLength numberAllowedLength numberPeriodicity checkUnique autonumbering defaultObjectForm \
            defaultListForm defaultChoiceForm posting registerRecords postInPrivilegedMode unpostInPrivilegedMode"],
        (_, "Enum") => &["quickChoice choiceMode"],
        (_, "Report") => &["useStandardCommands defaultForm mainDataCompositionSchema help explanation"],
        (_, "DataProcessor") => &["useStandardCommands defaultForm help explanation"],
        (_, "InformationRegister") => &["useStandardCommands editType defaultRecordForm defaultListForm informationRegisterPeriodicity writeMode \
            mainFilterOnPeriod dataLockControlMode explanation"],
        (_, "AccumulationRegister") => &["useStandardCommands registerType dataLockControlMode enableTotalsSplitting"],
        (_, "TabularSection") => &["toolTip fillChecking"],
        ("TabularSection", "Attribute") => &[FIELD, "dataHistory indexing fullTextSearch"],
        ("AccumulationRegister", "Dimension") => &[FIELD, "indexing fullTextSearch useInTotals"],
        ("AccumulationRegister", "Resource") => &[FIELD, "fullTextSearch"],
        ("InformationRegister", _) => &[FIELD, "indexing fullTextSearch dataHistory fillValue master mainFilter"],
        (_, "Attribute") => &[FIELD, "fillValue indexing fullTextSearch dataHistory"],
        _ => &[],
    };
    parts.iter().flat_map(|part| part.split_whitespace())
}

/// Whether EDT leaves this value out.
pub fn is_omitted_by_edt(tag: &str, word: &str) -> bool {
    const WORDS: &str = "false 0 DontCheck DontIndex HierarchyFoldersAndItems Nonperiodical \
                         Independent Balance Allow SpreadsheetDocument";
    word.is_empty()
        || WORDS.split(' ').any(|omitted| omitted == word)
        || matches!(
            (tag, word),
            ("returnValuesReuse", "DontUse") | ("codeType", "Number")
        )
}

/// The kinds of an object's children, in the order of both formats.
pub fn child_kinds(kind: &str) -> impl Iterator<Item = &'static str> + use<> {
    let kinds = match kind {
        "Configuration" => {
            "Language Subsystem Role CommonModule CommonAttribute FunctionalOption DefinedType \
             CommonCommand Constant CommonForm Catalog Document Enum Report DataProcessor \
             InformationRegister AccumulationRegister"
        }
        "Document" => "Attribute Form TabularSection Template Command",
        "Catalog" | "Report" | "DataProcessor" => "Attribute TabularSection Form Template Command",
        "InformationRegister" | "AccumulationRegister" => "Resource Attribute Dimension Form",
        "TabularSection" => "Attribute",
        "Enum" => "EnumValue",
        "Subsystem" => "Subsystem",
        _ => "",
    };
    kinds.split_whitespace()
}

/// The categories of the types that a kind produces: in the Configurator's order, then in EDT's.
pub fn produced_types(kind: &str) -> [&'static str; 2] {
    match kind {
        "Catalog" | "Document" => ["Object Ref Selection List Manager"; 2],
        "Enum" => ["Ref Manager List", "Ref List Manager"],
        "Report" | "DataProcessor" => ["Object Manager"; 2],
        "Constant" => ["Manager ValueManager ValueKey"; 2],
        "DefinedType" => ["DefinedType"; 2],
        "TabularSection" => ["TabularSection TabularSectionRow"; 2],
        "AccumulationRegister" => [
            "Record Manager Selection List RecordSet RecordKey",
            "Selection List Manager RecordSet RecordKey Record",
        ],
        "InformationRegister" => [
            "Record Manager Selection List RecordSet RecordKey RecordManager",
            "Selection List Manager RecordSet RecordKey Record RecordManager",
        ],
        _ => [""; 2],
    }
}

/// The key of an object's property tables: an extension's root has its own.
pub fn table_of(object: &Object) -> &'static str {
    if object.kind == "Configuration" && object.adopted_from.is_some() {
        "Extension"
    } else {
        object.kind
    }
}

/// The fields by which a new object is looked up as the user types.
pub fn input_by_string(object: &Object) -> Value {
    let has_code =
        !matches!(object.property("CodeLength"), Some(Value::Word(length)) if length == "0");
    let fields: &[&str] = match object.kind {
        "Document" => &["Number"],
        _ if has_code => &["Description", "Code"],
        _ => &["Description"],
    };
    Value::References(
        fields
            .iter()
            .map(|field| format!("{}.{}.StandardAttribute.{field}", object.kind, object.name))
            .collect(),
    )
}
