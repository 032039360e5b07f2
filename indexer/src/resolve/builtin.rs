//! The members that the platform gives to value lists, periods and settings composers.

use super::Typed;
use crate::model::name::is_either;
use crate::model::{Type, TypeSet};

/// Something whose members come from this table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    ValueList,
    Period,
    BeginningDate,
    DynamicList,
    Report,
    Composer,
    Settings,
    UserSettings,
    Filter,
    Order,
    Selection,
    GroupFields,
    ConditionalAppearance,
    AppearanceFields,
    Parameters,
    UserFields,
    AvailableFields,
}

#[derive(Clone, Copy)]
enum Gives {
    Boolean,
    String,
    Date,
    Platform(&'static str),
    /// A value whose type depends on the data.
    Any,
    Members(Class),
}

const PICTURE: Gives = Gives::Platform("Picture");
const FIELD: Gives = Gives::Platform("DataCompositionField");

type Row = (&'static [Class], &'static str, &'static str, Gives);

#[rustfmt::skip]
const MEMBERS: &[Row] = {
    use Class::*;
    use Gives::{Any, Boolean, Date, Members, Platform, String};
    const ITEMS: &[Class] = &[Settings, UserSettings, Filter, Order, Selection, GroupFields, ConditionalAppearance, AppearanceFields, Parameters];
    const SHOWN: &[Class] = &[Settings, UserSettings, Filter, Order, ConditionalAppearance, Parameters];
    const WITH_FIELD: &[Class] = &[Order, Selection, GroupFields, AppearanceFields, AvailableFields];
    &[
        (&[ValueList], "Значение", "Value", Any), (&[ValueList], "Представление", "Presentation", String),
        (&[ValueList], "Пометка", "Check", Boolean), (&[ValueList], "Картинка", "Picture", PICTURE),
        (&[ValueList], "ТипЗначения", "ValueType", Platform("TypeDescription")),
        (&[Period], "ДатаНачала", "StartDate", Date), (&[Period], "ДатаОкончания", "EndDate", Date),
        (&[Period], "Вариант", "Variant", Platform("StandardPeriodVariant")),
        (&[BeginningDate], "Дата", "Date", Date), (&[BeginningDate], "Вариант", "Variant", Platform("StandardBeginningDateVariant")),

        (&[DynamicList, Report], "КомпоновщикНастроек", "SettingsComposer", Members(Composer)),
        (&[DynamicList], "Параметры", "Parameters", Members(Parameters)), (&[DynamicList], "Группировка", "Group", Members(GroupFields)),
        (&[Composer], "Настройки", "Settings", Members(Settings)), (&[Composer], "ФиксированныеНастройки", "FixedSettings", Members(Settings)),
        (&[Composer], "ПользовательскиеНастройки", "UserSettings", Members(UserSettings)),

        (&[DynamicList, Settings, UserSettings, ConditionalAppearance], "Отбор", "Filter", Members(Filter)),
        (&[DynamicList, Settings, UserSettings], "Порядок", "Order", Members(Order)),
        (&[DynamicList, Settings, UserSettings], "УсловноеОформление", "ConditionalAppearance", Members(ConditionalAppearance)),
        (&[Settings, UserSettings], "Выбор", "Selection", Members(Selection)), (&[UserSettings], "Структура", "Structure", Members(Settings)),
        (&[Settings], "ПараметрыДанных", "DataParameters", Members(Parameters)), (&[Settings], "ПараметрыВывода", "OutputParameters", Members(Parameters)),
        (&[Settings], "ПользовательскиеПоля", "UserFields", Members(UserFields)),
        (&[Settings], "ЭлементОтбор", "ItemFilter", Members(Filter)), (&[Settings], "ЭлементПорядок", "ItemOrder", Members(Order)),
        (&[Settings], "ЭлементВыбор", "ItemSelection", Members(Selection)), (&[Settings], "ЭлементПоляГруппировки", "ItemGroupFields", Members(GroupFields)),
        (&[Settings], "ЭлементУсловноеОформление", "ItemConditionalAppearance", Members(ConditionalAppearance)),
        (&[Settings], "ЭлементПараметрыДанных", "ItemDataParameters", Members(Parameters)),
        (&[Settings], "ЭлементПараметрыВывода", "ItemOutputParameters", Members(Parameters)),
        (&[Settings], "ЭлементПользовательскиеПоля", "ItemUserFields", Members(UserFields)),
        (&[Settings], "СтруктураОтчета", "ReportStructure", String), (&[Settings], "КартинкаСтруктурыОтчета", "ReportStructurePicture", PICTURE),
        (&[Settings], "НаличиеВыбора", "HasSelection", PICTURE), (&[Settings], "НаличиеОтбора", "HasFilter", PICTURE),
        (&[Settings], "НаличиеПорядка", "HasOrder", PICTURE), (&[Settings], "НаличиеУсловногоОформления", "HasConditionalAppearance", PICTURE),
        (&[Settings], "НаличиеПараметровВывода", "HasOutputParameters", PICTURE),

        (ITEMS, "Использование", "Use", Boolean), (SHOWN, "РежимОтображения", "ViewMode", Any), (SHOWN, "Представление", "Presentation", String),
        (WITH_FIELD, "Поле", "Field", FIELD), (WITH_FIELD, "КартинкаПоля", "FieldPicture", PICTURE),
        (&[Selection, UserFields, AvailableFields], "Заголовок", "Title", String),
        (&[UserSettings], "Настройка", "Setting", String), (&[UserSettings], "КартинкаНастройки", "SettingPicture", PICTURE),
        (&[UserSettings], "РедактированиеВФормеОтчета", "EditInReportForm", Any),
        (&[UserSettings, Parameters], "Значение", "Value", Any), (&[UserSettings, Parameters], "КартинкаЗначения", "ValuePicture", PICTURE),
        (&[UserSettings, Filter], "ВидСравнения", "ComparisonType", Platform("DataCompositionComparisonType")),
        (&[UserSettings, Filter, Parameters], "Дата", "Date", Date), (&[Parameters], "Параметр", "Parameter", Any),
        (&[UserSettings, Parameters], "ДатаНачала", "StartDate", Date), (&[UserSettings, Parameters], "ДатаОкончания", "EndDate", Date),
        (&[Filter], "ЛевоеЗначение", "LeftValue", FIELD), (&[Filter], "ПравоеЗначение", "RightValue", Any),
        (&[Filter], "КартинкаЛевогоЗначения", "LeftValuePicture", PICTURE), (&[Filter], "КартинкаПравогоЗначения", "RightValuePicture", PICTURE),
        (&[Filter], "ТипГруппы", "GroupType", Any), (&[Filter], "Применение", "Application", Any),
        (&[Order], "ТипУпорядочивания", "OrderType", Platform("DataCompositionSortDirection")),
        (&[Selection], "КартинкаЗаголовка", "TitlePicture", PICTURE),
        (&[Selection], "Расположение", "Placement", Platform("DataCompositionFieldPlacement")),
        (&[GroupFields], "ТипГруппировки", "GroupType", Platform("DataCompositionGroupType")),
        (&[GroupFields], "ТипДополнения", "AdditionType", Platform("DataCompositionPeriodAdditionType")),
        (&[GroupFields], "НачалоПериода", "BeginOfPeriod", Date), (&[GroupFields], "КонецПериода", "EndOfPeriod", Date),
        (&[ConditionalAppearance], "Оформление", "Appearance", Members(Parameters)), (&[ConditionalAppearance], "Поля", "Fields", Members(AppearanceFields)),
        (&[ConditionalAppearance], "ОбластьИспользования", "UseArea", Any),

        (&[Settings, Filter], "ДоступныеПоляОтбора", "FilterAvailableFields", Members(AvailableFields)),
        (&[Settings, Order], "ДоступныеПоляПорядка", "OrderAvailableFields", Members(AvailableFields)),
        (&[Settings, Selection], "ДоступныеПоляВыбора", "SelectionAvailableFields", Members(AvailableFields)),
        (&[GroupFields], "ДоступныеПоляПолейГруппировок", "GroupFieldsAvailableFields", Members(AvailableFields)),
        (&[Settings], "ДоступныеПоляГруппировок", "GroupAvailableFields", Members(AvailableFields)),
        (&[AppearanceFields], "ДоступныеПоляОформляемыхПолей", "AppearanceFieldsAvailableFields", Members(AvailableFields)),
    ]
};

/// The platform types that are a class.
const TYPES: &[(Class, &str)] = &[
    (Class::ValueList, "ValueList"),
    (Class::Period, "StandardPeriod"),
    (Class::BeginningDate, "StandardBeginningDate"),
    (Class::Composer, "DataCompositionSettingsComposer"),
    (Class::Settings, "DataCompositionSettings"),
    (Class::UserSettings, "DataCompositionUserSettings"),
    (Class::Selection, "DataCompositionSelectedFields"),
    (Class::GroupFields, "DataCompositionGroupFields"),
    (Class::AvailableFields, "DataCompositionAvailableFields"),
    (Class::Filter, "DataCompositionFilter"),
    (Class::Order, "DataCompositionOrder"),
    (
        Class::ConditionalAppearance,
        "DataCompositionConditionalAppearance",
    ),
];

pub struct Builtin {
    pub russian: &'static str,
    pub english: &'static str,
    pub value: Typed<'static>,
    pub class: Option<Class>,
}

impl Class {
    pub fn of(types: &TypeSet) -> Option<Class> {
        TYPES
            .iter()
            .find(|(_, name)| types.has_platform(name))
            .map(|(class, _)| *class)
    }

    pub fn member(self, name: &str) -> Option<Builtin> {
        let &(_, russian, english, gives) =
            MEMBERS.iter().find(|(classes, russian, english, _)| {
                classes.contains(&self) && is_either(name, russian, english)
            })?;
        let (value, class) = match gives {
            Gives::Boolean => (Typed::of(Type::Boolean), None),
            Gives::String => (Typed::of(Type::ANY_STRING), None),
            Gives::Date => (Typed::of(Type::DATE_TIME), None),
            Gives::Platform(name) => (Typed::of(Type::platform(name)), None),
            Gives::Any => (Typed::default(), None),
            Gives::Members(class) => (
                TYPES
                    .iter()
                    .find(|(known, _)| *known == class)
                    .map(|(_, name)| Typed::of(Type::platform(name)))
                    .unwrap_or_default(),
                Some(class),
            ),
        };
        Some(Builtin {
            russian,
            english,
            value,
            class,
        })
    }
}
