//! The events of modules other than those of forms. An extension can intercept one although the
//! base has no handler for it.

use onecarta_indexer::model::name::is_either;

const EVENTS: &[(&str, &str)] = &[
    // Objects, record sets and constants
    ("ПередЗаписью", "BeforeWrite"),
    ("ПриЗаписи", "OnWrite"),
    ("ПередУдалением", "BeforeDelete"),
    ("ПриКопировании", "OnCopy"),
    ("ОбработкаЗаполнения", "Filling"),
    ("ОбработкаПроверкиЗаполнения", "FillCheckProcessing"),
    ("ОбработкаПроведения", "Posting"),
    ("ОбработкаУдаленияПроведения", "UndoPosting"),
    ("ПриУстановкеНовогоКода", "OnSetNewCode"),
    ("ПриУстановкеНовогоНомера", "OnSetNewNumber"),
    ("ПриКомпоновкеРезультата", "OnComposeResult"),
    (
        "ОбработкаФормированияПоВерсииИсторииДанных",
        "GenerateFromDataHistoryVersionProcessing",
    ),
    // Tasks and business processes
    ("ПередВыполнением", "BeforeExecute"),
    ("ПриВыполнении", "OnExecute"),
    ("ОбработкаПроверкиВыполнения", "CheckExecutionProcessing"),
    (
        "ПередИнтерактивнымВыполнением",
        "BeforeExecuteInteractively",
    ),
    (
        "ОбработкаИнтерактивнойАктивации",
        "InteractiveActivationProcessing",
    ),
    // Exchange plans
    ("ПриОтправкеДанныхГлавному", "OnSendDataToMaster"),
    ("ПриОтправкеДанныхПодчиненному", "OnSendDataToSlave"),
    ("ПриПолученииДанныхОтГлавного", "OnReceiveDataFromMaster"),
    ("ПриПолученииДанныхОтПодчиненного", "OnReceiveDataFromSlave"),
    ("ПриОтправкеДанныхУзлаПодчиненному", "OnSendNodeDataToSlave"),
    (
        "ПриПолученииДанныхУзлаОтГлавного",
        "OnReceiveNodeDataFromMaster",
    ),
    ("ПередСозданиемНачальногоОбраза", "BeforeCreateInitialImage"),
    (
        "ПередНачаломОтправкиДанныхГлавному",
        "BeforeBeginSendDataToMaster",
    ),
    (
        "ПередНачаломОтправкиДанныхПодчиненному",
        "BeforeBeginSendDataToSlave",
    ),
    ("ПриАвтоСозданииНовогоУзла", "OnAutoCreateNewNode"),
    // Managers
    ("ОбработкаПолученияФормы", "FormGetProcessing"),
    ("ОбработкаПолученияДанныхВыбора", "ChoiceDataGetProcessing"),
    (
        "ОбработкаПолученияПредставления",
        "PresentationGetProcessing",
    ),
    (
        "ОбработкаПолученияПолейПредставления",
        "PresentationFieldsGetProcessing",
    ),
    (
        "ОбработкаПослеЗаписиВерсийИсторииДанных",
        "AfterWriteDataHistoryVersionsProcessing",
    ),
    // Settings storages
    ("ОбработкаЗагрузки", "LoadProcessing"),
    ("ОбработкаСохранения", "SaveProcessing"),
    ("ОбработкаПолученияОписания", "GetDescriptionProcessing"),
    ("ОбработкаУстановкиОписания", "SetDescriptionProcessing"),
    // Commands and the session
    ("ОбработкаКоманды", "CommandProcessing"),
    ("УстановкаПараметровСеанса", "SessionParametersSetting"),
    // Applications and the external connection
    ("ПередНачаломРаботыСистемы", "BeforeStart"),
    ("ПриНачалеРаботыСистемы", "OnStart"),
    ("ПередЗавершениемРаботыСистемы", "BeforeExit"),
    ("ПриЗавершенииРаботыСистемы", "OnExit"),
    ("ОбработкаВнешнегоСобытия", "ExternEventProcessing"),
    ("ОбработкаОтображенияОшибки", "ErrorDisplayProcessing"),
    (
        "ОбработкаПереходаПоНавигационнойСсылке",
        "NavigationByURLProcessing",
    ),
    ("ПриИзмененииПараметровЭкрана", "OnChangeDisplaySettings"),
    ("ПриГлобальномПоиске", "OnGlobalSearch"),
    (
        "ПриВыбореРезультатаГлобальногоПоиска",
        "OnGlobalSearchResultChoice",
    ),
    (
        "ПриВыбореДействияРезультатаГлобальногоПоиска",
        "OnGlobalSearchResultActionChoice",
    ),
    (
        "ОбработкаПолученияФормыВыбораПользователейСистемыВзаимодействия",
        "CollaborationSystemUsersChoiceFormGetProcessing",
    ),
    (
        "АвтоПодборПользователейСистемыВзаимодействия",
        "CollaborationSystemUsersAutoComplete",
    ),
    (
        "ПриВыбореДействияСообщенияСистемыВзаимодействия",
        "OnCollaborationSystemMessageActionChoice",
    ),
    (
        "ОбработкаВыбораШаблонаСообщенияСистемыВзаимодействия",
        "CollaborationSystemMessageTemplateChoiceProcessing",
    ),
    (
        "ОбработкаНажатияКнопкиПанелиКнопокСообщенияСистемыВзаимодействия",
        "CollaborationSystemMessageButtonPanelButtonClickProcessing",
    ),
    (
        "ОбработкаФормированияКомандСистемыВзаимодействия",
        "CollaborationSystemCommandsGenerationProcessing",
    ),
    (
        "ОбработкаОтключенияВнешнейКомпонентыПриОшибке",
        "AddInDetachmentOnError",
    ),
    (
        "ПриИзмененииДоступностиОсновногоСервера",
        "OnMainServerAvailabilityChange",
    ),
    (
        "ПриЗасыпанииКлиентскогоПриложения",
        "OnClientApplicationSuspend",
    ),
    (
        "ПриПробужденииКлиентскогоПриложения",
        "OnClientApplicationResume",
    ),
    ("ПриВставкеИзБуфераОбмена", "OnPasteFromClipboard"),
];

pub fn is_event(name: &str) -> bool {
    EVENTS
        .iter()
        .any(|(russian, english)| is_either(name, russian, english))
}

pub fn english_event(name: &str) -> Option<&'static str> {
    let mut events = EVENTS.iter();
    let found = events.find(|(russian, english)| is_either(name, russian, english));
    found.map(|(_, english)| *english)
}
