//! The table of access rights, and of the kinds that have them.

use super::Kind;
use super::letters::is_either;

/// A right that the platform is known to have. Its later releases add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AccessRight {
    /// As a role's file spells it.
    pub tag: &'static str,
    pub russian: &'static str,
}

type Group = &'static [AccessRight];

macro_rules! groups {
    ($($group:ident: $($tag:ident $russian:literal)*;)*) => {
        $(const $group: Group = &[$(AccessRight { tag: stringify!($tag), russian: $russian },)*];)*
        const ALL: &[Group] = &[$($group,)*];
    };
}

groups! {
    READ: Read "Чтение";
    INSERT: Insert "Добавление";
    UPDATE: Update "Изменение";
    DELETE: Delete "Удаление";
    POSTING: Posting "Проведение" UndoPosting "ОтменаПроведения";
    USE: Use "Использование";
    VIEW: View "Просмотр";
    INTERACTIVE_INSERT: InteractiveInsert "ИнтерактивноеДобавление";
    EDIT: Edit "Редактирование";
    INTERACTIVE_DELETE: InteractiveDelete "ИнтерактивноеУдаление";
    DELETION_MARK:
        InteractiveSetDeletionMark "ИнтерактивнаяПометкаУдаления"
        InteractiveClearDeletionMark "ИнтерактивноеСнятиеПометкиУдаления"
        InteractiveDeleteMarked "ИнтерактивноеУдалениеПомеченных";
    INTERACTIVE_POSTING:
        InteractivePosting "ИнтерактивноеПроведение"
        InteractivePostingRegular "ИнтерактивноеПроведениеНеОперативное"
        InteractiveUndoPosting "ИнтерактивнаяОтменаПроведения"
        InteractiveChangeOfPosted "ИнтерактивноеИзменениеПроведенных";
    INPUT: InputByString "ВводПоСтроке";
    ACTIVATE: InteractiveActivate "ИнтерактивнаяАктивация";
    START: Start "Старт" InteractiveStart "ИнтерактивныйСтарт";
    EXECUTE: Execute "Выполнение" InteractiveExecute "ИнтерактивноеВыполнение";
    TOTALS: TotalsControl "УправлениеИтогами";
    PREDEFINED:
        InteractiveDeletePredefinedData "ИнтерактивноеУдалениеПредопределенныхДанных"
        InteractiveSetDeletionMarkPredefinedData "ИнтерактивнаяПометкаУдаленияПредопределенныхДанных"
        InteractiveClearDeletionMarkPredefinedData "ИнтерактивноеСнятиеПометкиУдаленияПредопределенныхДанных"
        InteractiveDeleteMarkedPredefinedData "ИнтерактивноеУдалениеПомеченныхПредопределенныхДанных";
    HISTORY:
        ReadDataHistory "ЧтениеИсторииДанных"
        ViewDataHistory "ПросмотрИсторииДанных"
        UpdateDataHistory "ИзменениеИсторииДанных"
        UpdateDataHistorySettings "ИзменениеНастроекИсторииДанных"
        UpdateDataHistoryVersionComment "ИзменениеКомментарияВерсииИсторииДанных"
        EditDataHistoryVersionComment "РедактированиеКомментарияВерсииИсторииДанных"
        SwitchToDataHistoryVersion "ПереходНаВерсиюИсторииДанных";
    MISSING_HISTORY:
        ReadDataHistoryOfMissingData "ЧтениеИсторииДанныхОтсутствующихДанных"
        UpdateDataHistoryOfMissingData "ИзменениеИсторииДанныхОтсутствующихДанных";
    PARAMETER: Get "Получение" Set "Установка";
    ADMINISTRATION: Administration "Администрирование";
    AUTHENTICATION:
        StandardAuthenticationChange "ИзменениеСтандартнойАутентификации"
        SessionStandardAuthenticationChange "ИзменениеСтандартнойАутентификацииСеанса"
        SessionOSAuthenticationChange "ИзменениеАутентификацииОССеанса";
    ROOT:
        DataAdministration "АдминистрированиеДанных"
        UpdateDataBaseConfiguration "ОбновлениеКонфигурацииБазыДанных"
        ExclusiveMode "МонопольныйРежим"
        ActiveUsers "АктивныеПользователи"
        EventLog "ЖурналРегистрации"
        ThinClient "ТонкийКлиент"
        WebClient "ВебКлиент"
        MobileClient "МобильныйКлиент"
        ThickClient "ТолстыйКлиент"
        ExternalConnection "ВнешнееСоединение"
        Automation "Automation"
        TechnicalSpecialistMode "РежимТехническогоСпециалиста"
        CollaborationSystemInfoBaseRegistration "РегистрацияИнформационнойБазыСистемыВзаимодействия"
        MainWindowModeNormal "РежимОсновногоОкнаОбычный"
        MainWindowModeWorkplace "РежимОсновногоОкнаРабочееМесто"
        MainWindowModeEmbeddedWorkplace "РежимОсновногоОкнаВстроенноеРабочееМесто"
        MainWindowModeFullscreenWorkplace "РежимОсновногоОкнаПолноэкранноеРабочееМесто"
        MainWindowModeKiosk "РежимОсновногоОкнаКиоск"
        AnalyticsSystemClient "КлиентСистемыАналитики"
        SaveUserData "СохранениеДанныхПользователя"
        ConfigurationExtensionsAdministration "АдминистрированиеРасширенийКонфигурации"
        InteractiveOpenExtDataProcessors "ИнтерактивноеОткрытиеВнешнихОбработок"
        InteractiveOpenExtReports "ИнтерактивноеОткрытиеВнешнихОтчетов"
        Output "Вывод";
}

impl AccessRight {
    pub fn all() -> impl Iterator<Item = AccessRight> {
        ALL.iter().copied().flatten().copied()
    }

    /// In either language, and in any letter case.
    pub fn named(word: &str) -> Option<AccessRight> {
        AccessRight::all().find(|right| is_either(word, right.russian, right.tag))
    }
}

impl Kind {
    /// The rights that a role can grant on a thing of this kind.
    pub fn rights(self) -> impl Iterator<Item = AccessRight> {
        self.right_groups().iter().copied().flatten().copied()
    }

    #[rustfmt::skip]
    fn right_groups(self) -> &'static [Group] {
        use Kind::*;
        match self {
            Configuration => &[ADMINISTRATION, ROOT],
            Catalog | ChartOfCharacteristicTypes | ChartOfAccounts | ChartOfCalculationTypes => &[
                READ, INSERT, UPDATE, DELETE, VIEW, INTERACTIVE_INSERT, EDIT, INTERACTIVE_DELETE,
                DELETION_MARK, INPUT, PREDEFINED, HISTORY, MISSING_HISTORY,
            ],
            Document => &[
                READ, INSERT, UPDATE, DELETE, POSTING, VIEW, INTERACTIVE_INSERT, EDIT, INTERACTIVE_DELETE,
                DELETION_MARK, INTERACTIVE_POSTING, INPUT, HISTORY, MISSING_HISTORY,
            ],
            ExchangePlan => &[
                READ, INSERT, UPDATE, DELETE, VIEW, INTERACTIVE_INSERT, EDIT, INTERACTIVE_DELETE,
                DELETION_MARK, INPUT, HISTORY, MISSING_HISTORY,
            ],
            BusinessProcess => &[
                READ, INSERT, UPDATE, DELETE, VIEW, INTERACTIVE_INSERT, EDIT, INTERACTIVE_DELETE,
                DELETION_MARK, INPUT, ACTIVATE, START, HISTORY, MISSING_HISTORY,
            ],
            Task => &[
                READ, INSERT, UPDATE, DELETE, VIEW, INTERACTIVE_INSERT, EDIT, INTERACTIVE_DELETE,
                DELETION_MARK, INPUT, ACTIVATE, EXECUTE, HISTORY, MISSING_HISTORY,
            ],
            InformationRegister => &[READ, UPDATE, VIEW, EDIT, TOTALS, HISTORY, MISSING_HISTORY],
            AccumulationRegister | AccountingRegister => &[READ, UPDATE, VIEW, EDIT, TOTALS],
            CalculationRegister => &[READ, UPDATE, VIEW, EDIT],
            Constant => &[READ, UPDATE, VIEW, EDIT, HISTORY],
            DocumentJournal | Cube | DimensionTable => &[READ, VIEW],
            Sequence | Recalculation => &[READ, UPDATE],
            Table => &[READ, INSERT, UPDATE, DELETE, VIEW, INTERACTIVE_INSERT, EDIT, INTERACTIVE_DELETE, INPUT],
            ExternalDataSource => &[USE, ADMINISTRATION, AUTHENTICATION],
            Report | DataProcessor => &[USE, VIEW],
            Operation | Method | IntegrationServiceChannel => &[USE],
            SessionParameter => &[PARAMETER],
            Subsystem | FilterCriterion | CommonForm | CommonCommand | Command => &[VIEW],
            Column => &[],
            kind if kind.is_field() || kind.is_section() => &[VIEW, EDIT],
            _ => &[],
        }
    }
}
