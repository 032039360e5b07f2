//! The table of metadata kinds and their names.

use serde::{Deserialize, Serialize};

use super::letters::{Script, same};

struct Row {
    tag: &'static str,
    plural: &'static str,
    russian: &'static str,
    russian_plural: &'static str,
}

macro_rules! kinds {
    ($($kind:ident $plural:literal $russian:literal $russian_plural:literal)*) => {
        /// What a metadata object or one of its members is. Members sort in this order.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Kind {
            $($kind,)*
            /// Listed by a root file, and newer than this table.
            #[default]
            Unknown,
        }

        const ROWS: &[Row] = &[
            $(Row { tag: stringify!($kind), plural: $plural, russian: $russian, russian_plural: $russian_plural },)*
            Row { tag: "Unknown", plural: "Unknown", russian: "Unknown", russian_plural: "Unknown" },
        ];

        impl Kind {
            pub const ALL: &[Kind] = &[$(Kind::$kind,)*];

            /// The kind with exactly this Configurator tag.
            pub fn from_tag(tag: &str) -> Option<Kind> {
                match tag {
                    $(stringify!($kind) => Some(Kind::$kind),)*
                    _ => None,
                }
            }

            fn from_russian(word: &str) -> Option<Kind> {
                match word {
                    $($russian => Some(Kind::$kind),)*
                    _ => None,
                }
            }
        }
    };
}

kinds! {
    Configuration "Configurations" "Конфигурация" "Конфигурации"

    StandardAttribute "StandardAttributes" "СтандартныйРеквизит" "СтандартныеРеквизиты"
    Dimension "Dimensions" "Измерение" "Измерения"
    Resource "Resources" "Ресурс" "Ресурсы"
    Attribute "Attributes" "Реквизит" "Реквизиты"
    AddressingAttribute "AddressingAttributes" "РеквизитАдресации" "РеквизитыАдресации"
    AccountingFlag "AccountingFlags" "ПризнакУчета" "ПризнакиУчета"
    ExtDimensionAccountingFlag "ExtDimensionAccountingFlags" "ПризнакУчетаСубконто" "ПризнакиУчетаСубконто"
    Column "Columns" "Графа" "Графы"
    Field "Fields" "Поле" "Поля"
    StandardTabularSection "StandardTabularSections" "СтандартнаяТабличнаяЧасть" "СтандартныеТабличныеЧасти"
    TabularSection "TabularSections" "ТабличнаяЧасть" "ТабличныеЧасти"
    EnumValue "EnumValues" "ЗначениеПеречисления" "ЗначенияПеречисления"
    Predefined "PredefinedItems" "Предопределенный" "Предопределенные"
    Recalculation "Recalculations" "Перерасчет" "Перерасчеты"
    Table "Tables" "Таблица" "Таблицы"
    Cube "Cubes" "Куб" "Кубы"
    DimensionTable "DimensionTables" "ТаблицаИзмерения" "ТаблицыИзмерений"
    Function "Functions" "Функция" "Функции"
    Operation "Operations" "Операция" "Операции"
    Parameter "Parameters" "Параметр" "Параметры"
    URLTemplate "URLTemplates" "ШаблонURL" "ШаблоныURL"
    Method "Methods" "Метод" "Методы"
    IntegrationServiceChannel "IntegrationServiceChannels" "КаналСервисаИнтеграции" "КаналыСервисаИнтеграции"
    Form "Forms" "Форма" "Формы"
    Command "Commands" "Команда" "Команды"
    Template "Templates" "Макет" "Макеты"

    Catalog "Catalogs" "Справочник" "Справочники"
    Document "Documents" "Документ" "Документы"
    Enum "Enums" "Перечисление" "Перечисления"
    ChartOfCharacteristicTypes "ChartsOfCharacteristicTypes" "ПланВидовХарактеристик" "ПланыВидовХарактеристик"
    ChartOfAccounts "ChartsOfAccounts" "ПланСчетов" "ПланыСчетов"
    ChartOfCalculationTypes "ChartsOfCalculationTypes" "ПланВидовРасчета" "ПланыВидовРасчета"
    ExchangePlan "ExchangePlans" "ПланОбмена" "ПланыОбмена"
    BusinessProcess "BusinessProcesses" "БизнесПроцесс" "БизнесПроцессы"
    Task "Tasks" "Задача" "Задачи"
    InformationRegister "InformationRegisters" "РегистрСведений" "РегистрыСведений"
    AccumulationRegister "AccumulationRegisters" "РегистрНакопления" "РегистрыНакопления"
    AccountingRegister "AccountingRegisters" "РегистрБухгалтерии" "РегистрыБухгалтерии"
    CalculationRegister "CalculationRegisters" "РегистрРасчета" "РегистрыРасчета"
    DocumentJournal "DocumentJournals" "ЖурналДокументов" "ЖурналыДокументов"
    Sequence "Sequences" "Последовательность" "Последовательности"
    Constant "Constants" "Константа" "Константы"
    FilterCriterion "FilterCriteria" "КритерийОтбора" "КритерииОтбора"
    ExternalDataSource "ExternalDataSources" "ВнешнийИсточникДанных" "ВнешниеИсточникиДанных"
    Report "Reports" "Отчет" "Отчеты"
    DataProcessor "DataProcessors" "Обработка" "Обработки"
    ExternalDataProcessor "ExternalDataProcessors" "ВнешняяОбработка" "ВнешниеОбработки"
    ExternalReport "ExternalReports" "ВнешнийОтчет" "ВнешниеОтчеты"
    DefinedType "DefinedTypes" "ОпределяемыйТип" "ОпределяемыеТипы"
    SettingsStorage "SettingsStorages" "ХранилищеНастроек" "ХранилищаНастроек"
    DocumentNumerator "DocumentNumerators" "НумераторДокументов" "НумераторыДокументов"
    Subsystem "Subsystems" "Подсистема" "Подсистемы"
    Role "Roles" "Роль" "Роли"
    CommonModule "CommonModules" "ОбщийМодуль" "ОбщиеМодули"
    CommonAttribute "CommonAttributes" "ОбщийРеквизит" "ОбщиеРеквизиты"
    CommonForm "CommonForms" "ОбщаяФорма" "ОбщиеФормы"
    CommonCommand "CommonCommands" "ОбщаяКоманда" "ОбщиеКоманды"
    CommandGroup "CommandGroups" "ГруппаКоманд" "ГруппыКоманд"
    CommonTemplate "CommonTemplates" "ОбщийМакет" "ОбщиеМакеты"
    CommonPicture "CommonPictures" "ОбщаяКартинка" "ОбщиеКартинки"
    SessionParameter "SessionParameters" "ПараметрСеанса" "ПараметрыСеанса"
    FunctionalOption "FunctionalOptions" "ФункциональнаяОпция" "ФункциональныеОпции"
    FunctionalOptionsParameter "FunctionalOptionsParameters" "ПараметрФункциональныхОпций" "ПараметрыФункциональныхОпций"
    EventSubscription "EventSubscriptions" "ПодпискаНаСобытие" "ПодпискиНаСобытия"
    ScheduledJob "ScheduledJobs" "РегламентноеЗадание" "РегламентныеЗадания"
    XDTOPackage "XDTOPackages" "ПакетXDTO" "ПакетыXDTO"
    WebService "WebServices" "WebСервис" "WebСервисы"
    HTTPService "HTTPServices" "HTTPСервис" "HTTPСервисы"
    WSReference "WSReferences" "WSСсылка" "WSСсылки"
    WebSocketClient "WebSocketClients" "WebSocketКлиент" "WebSocketКлиенты"
    IntegrationService "IntegrationServices" "СервисИнтеграции" "СервисыИнтеграции"
    Bot "Bots" "Бот" "Боты"
    Language "Languages" "Язык" "Языки"
    Style "Styles" "Стиль" "Стили"
    StyleItem "StyleItems" "ЭлементСтиля" "ЭлементыСтиля"
    PaletteColor "PaletteColors" "ЦветПалитры" "ЦветаПалитры"
    Interface "Interfaces" "Интерфейс" "Интерфейсы"
}

impl Kind {
    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    /// The Configurator's English tag.
    pub fn tag(self) -> &'static str {
        self.row().tag
    }

    /// The English plural, which is also the folder name in both formats.
    pub fn plural(self) -> &'static str {
        self.row().plural
    }

    pub fn word(self, script: Script) -> &'static str {
        script.pick(self.row().russian, self.row().tag)
    }

    /// Singular and plural, in both languages.
    pub fn words(self) -> [&'static str; 4] {
        let row = self.row();
        [row.russian, row.russian_plural, row.tag, row.plural]
    }

    /// The kind that a user means by `word`: either language, either number, any letter case.
    pub fn from_word(word: &str) -> Option<Kind> {
        Kind::from_tag(word)
            .or_else(|| Kind::from_russian(word))
            .or_else(|| {
                Kind::ALL
                    .iter()
                    .copied()
                    .find(|kind| kind.words().iter().any(|known| same(known, word)))
            })
    }

    /// Whether a root file can list this kind.
    pub fn is_top_level(self) -> bool {
        self >= Kind::Catalog
    }

    /// Whether a member of this kind holds a value in its owner's records.
    pub fn is_field(self) -> bool {
        (Kind::StandardAttribute..=Kind::Field).contains(&self) || self == Kind::CommonAttribute
    }

    pub fn is_section(self) -> bool {
        matches!(self, Kind::TabularSection | Kind::StandardTabularSection)
    }

    pub fn is_form(self) -> bool {
        matches!(self, Kind::Form | Kind::CommonForm)
    }

    pub fn is_template(self) -> bool {
        matches!(self, Kind::Template | Kind::CommonTemplate)
    }

    /// Whether its records are identified by a reference.
    pub fn has_ref(self) -> bool {
        (Kind::Catalog..=Kind::Task).contains(&self)
    }

    pub fn is_register(self) -> bool {
        (Kind::InformationRegister..=Kind::CalculationRegister).contains(&self)
    }

    pub fn is_external_file(self) -> bool {
        matches!(self, Kind::ExternalDataProcessor | Kind::ExternalReport)
    }

    pub fn has_predefined_items(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Catalog | ChartOfCharacteristicTypes | ChartOfAccounts | ChartOfCalculationTypes
        )
    }

    pub fn can_have_help(self) -> bool {
        use Kind::*;
        (Catalog..=DocumentJournal).contains(&self) && self != Enum
            || (Report..=ExternalReport).contains(&self)
            || matches!(
                self,
                Configuration | Subsystem | Form | CommonForm | CommonCommand | Table | Cube
            )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_names_its_own_kind() {
        for &kind in Kind::ALL {
            for word in kind.words() {
                assert_eq!(Kind::from_word(&word.to_uppercase()), Some(kind), "{word}");
            }
        }
        assert_eq!(Kind::from_word("отчёты"), Some(Kind::Report));
        assert_eq!(Kind::from_word("Unknown"), None);
    }
}
