//! Type descriptions, and their names in both script languages.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::letters::is_either;
use super::{Kind, Script};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum DateParts {
    Date,
    Time,
    #[default]
    DateTime,
}

/// Which of the types that a metadata object produces is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Facet {
    Ref,
    Object,
    List,
    Selection,
    Manager,
    Record,
    RecordSet,
    RecordKey,
    RecordManager,
    ValueManager,
    ValueKey,
    TabularSection,
    TabularSectionRow,
    RoutePointRef,
    /// The value type of a defined type or of a chart of characteristic types.
    Value,
}

/// Longer suffixes come before those that they end with.
const SUFFIXES: &[(Facet, &str, &str)] = &[
    (Facet::RoutePointRef, "RoutePointRef", "Ссылка"),
    (Facet::Ref, "Ref", "Ссылка"),
    (Facet::Object, "Object", "Объект"),
    (Facet::RecordSet, "RecordSet", "НаборЗаписей"),
    (Facet::RecordManager, "RecordManager", "МенеджерЗаписи"),
    (Facet::ValueManager, "ValueManager", "МенеджерЗначения"),
    (Facet::Manager, "Manager", "Менеджер"),
    (Facet::List, "List", "Список"),
    (Facet::Selection, "Selection", "Выборка"),
    (Facet::Record, "Record", "Запись"),
    (Facet::RecordKey, "RecordKey", "КлючЗаписи"),
    (Facet::ValueKey, "ValueKey", "КлючЗначения"),
    (Facet::TabularSection, "TabularSection", "ТабличнаяЧасть"),
    (
        Facet::TabularSectionRow,
        "TabularSectionRow",
        "ТабличнаяЧастьСтрока",
    ),
];

/// Kinds whose type names start with the kinds of their owners.
const NESTED: &[(Kind, &str, &str)] = &[
    (
        Kind::Table,
        "ExternalDataSourceTable",
        "ВнешнийИсточникДанныхТаблица",
    ),
    (
        Kind::Cube,
        "ExternalDataSourceCube",
        "ВнешнийИсточникДанныхКуб",
    ),
    (
        Kind::DimensionTable,
        "ExternalDataSourceCubeDimensionTable",
        "ВнешнийИсточникДанныхКубТаблицаИзмерения",
    ),
];

#[rustfmt::skip]
const PLATFORM: &[(&str, &str)] = &[
    ("AnyRef", "ЛюбаяСсылка"), ("UUID", "УникальныйИдентификатор"), ("ValueStorage", "ХранилищеЗначения"),
    ("ValueTable", "ТаблицаЗначений"), ("ValueTree", "ДеревоЗначений"), ("ValueList", "СписокЗначений"),
    ("DynamicList", "ДинамическийСписок"), ("ConstantsSet", "КонстантыНабор"), ("TypeDescription", "ОписаниеТипов"),
    ("Type", "Тип"), ("Undefined", "Неопределено"), ("PointInTime", "МоментВремени"),
    ("StandardPeriod", "СтандартныйПериод"), ("StandardPeriodVariant", "ВариантСтандартногоПериода"),
    ("StandardBeginningDate", "СтандартнаяДатаНачала"),
    ("StandardBeginningDateVariant", "ВариантСтандартнойДатыНачала"),
    ("SpreadsheetDocument", "ТабличныйДокумент"), ("TextDocument", "ТекстовыйДокумент"),
    ("FormattedDocument", "ФорматированныйДокумент"), ("FormattedString", "ФорматированнаяСтрока"),
    ("PDFDocument", "ДокументPDF"), ("Picture", "Картинка"), ("Color", "Цвет"), ("Font", "Шрифт"),
    ("Chart", "Диаграмма"), ("GanttChart", "ДиаграммаГанта"), ("Dendrogram", "Дендрограмма"),
    ("Planner", "Планировщик"), ("GraphicalSchema", "ГрафическаяСхема"), ("GeographicalSchema", "ГеографическаяСхема"),
    ("FixedStructure", "ФиксированнаяСтруктура"), ("FixedArray", "ФиксированныйМассив"),
    ("FixedMap", "ФиксированноеСоответствие"), ("Structure", "Структура"), ("Array", "Массив"), ("Map", "Соответствие"),
    ("ReportBuilder", "ПостроительОтчета"), ("FillChecking", "ПроверкаЗаполнения"),
    ("VerticalAlign", "ВертикальноеПоложение"), ("HorizontalAlign", "ГоризонтальноеПоложение"),
    ("AccountType", "ВидСчета"), ("AccumulationRecordType", "ВидДвиженияНакопления"),
    ("AccountingRecordType", "ВидДвиженияБухгалтерии"), ("ComparisonType", "ВидСравнения"),
    ("DataCompositionSettingsComposer", "КомпоновщикНастроекКомпоновкиДанных"),
    ("DataCompositionField", "ПолеКомпоновкиДанных"), ("DataCompositionFilter", "ОтборКомпоновкиДанных"),
    ("DataCompositionSettings", "НастройкиКомпоновкиДанных"),
    ("DataCompositionUserSettings", "ПользовательскиеНастройкиКомпоновкиДанных"),
    ("DataCompositionSelectedFields", "ВыбранныеПоляКомпоновкиДанных"),
    ("DataCompositionGroupFields", "ПоляГруппировкиКомпоновкиДанных"),
    ("DataCompositionAvailableFields", "ДоступныеПоляКомпоновкиДанных"),
    ("DataCompositionOrder", "ПорядокКомпоновкиДанных"),
    ("DataCompositionConditionalAppearance", "УсловноеОформлениеКомпоновкиДанных"),
    ("DataCompositionComparisonType", "ВидСравненияКомпоновкиДанных"),
    ("DataCompositionSortDirection", "НаправлениеСортировкиКомпоновкиДанных"),
    ("DataCompositionGroupType", "ТипГруппировкиКомпоновкиДанных"),
    ("DataCompositionPeriodAdditionType", "ТипДополненияПериодаКомпоновкиДанных"),
    ("DataCompositionFieldPlacement", "РасположениеПоляКомпоновкиДанных"),
];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Type {
    /// A type of one metadata object or, with an empty name, of all objects of the kind.
    Metadata {
        kind: Kind,
        facet: Facet,
        name: String,
    },
    Boolean,
    /// Length 0 is unlimited.
    String {
        length: u32,
        fixed: bool,
    },
    /// 0 digits is any precision.
    Number {
        digits: u32,
        fraction: u32,
        non_negative: bool,
    },
    Date(DateParts),
    Binary {
        length: u32,
        fixed: bool,
    },
    /// Any other type of the platform, by its English name.
    Platform(String),
    /// Known only by its id.
    Id(Uuid),
}

impl Type {
    pub const ANY_STRING: Type = Type::String {
        length: 0,
        fixed: false,
    };
    pub const ANY_NUMBER: Type = Type::Number {
        digits: 0,
        fraction: 0,
        non_negative: false,
    };
    pub const DATE_TIME: Type = Type::Date(DateParts::DateTime);

    pub fn reference(kind: Kind, name: &str) -> Type {
        Type::Metadata {
            kind,
            facet: Facet::Ref,
            name: name.to_owned(),
        }
    }

    pub fn platform(name: &str) -> Type {
        Type::Platform(name.to_owned())
    }

    /// The type with this English name, without qualifiers.
    pub fn from_english(full: &str) -> Type {
        let (head, name) = full.split_once('.').unwrap_or((full, ""));
        let metadata = |kind, facet| Type::Metadata {
            kind,
            facet,
            name: name.to_owned(),
        };
        match head {
            "String" => return Type::ANY_STRING,
            "Boolean" => return Type::Boolean,
            "Number" => return Type::ANY_NUMBER,
            "Date" => return Type::DATE_TIME,
            "BinaryData" => {
                return Type::Binary {
                    length: 0,
                    fixed: false,
                };
            }
            "DefinedType" => return metadata(Kind::DefinedType, Facet::Value),
            "Characteristic" => return metadata(Kind::ChartOfCharacteristicTypes, Facet::Value),
            _ => {}
        }
        let produced = SUFFIXES.iter().find_map(|(facet, suffix, _)| {
            let tag = head.strip_suffix(suffix)?;
            let nested = || {
                NESTED
                    .iter()
                    .find(|(_, english, _)| *english == tag)
                    .map(|(kind, ..)| *kind)
            };
            Some(metadata(Kind::from_tag(tag).or_else(nested)?, *facet))
        });
        produced.unwrap_or_else(|| {
            Uuid::try_parse(full).map_or_else(|_| Type::platform(full), Type::Id)
        })
    }

    /// The platform's type that has this name in either language, in any letter case.
    pub fn platform_named(name: &str) -> Option<Type> {
        let mut known = PLATFORM.iter();
        let (english, _) = known.find(|(english, russian)| is_either(name, russian, english))?;
        Some(Type::platform(english))
    }

    /// `Строка(50)`, `CatalogRef.X`.
    pub fn display(&self, script: Script) -> String {
        let sized = |russian, english, length: u32| match length {
            0 => script.pick::<&str>(russian, english).to_owned(),
            _ => format!("{}({length})", script.pick(russian, english)),
        };
        match self {
            Type::Boolean => script.pick("Булево", "Boolean").to_owned(),
            Type::Date(_) => script.pick("Дата", "Date").to_owned(),
            Type::String { length, .. } => sized("Строка", "String", *length),
            Type::Binary { length, .. } => sized("ДвоичныеДанные", "BinaryData", *length),
            Type::Number { digits: 0, .. } => script.pick("Число", "Number").to_owned(),
            Type::Number {
                digits, fraction, ..
            } => format!("{}({digits},{fraction})", script.pick("Число", "Number")),
            Type::Platform(english) => {
                let russian = PLATFORM
                    .iter()
                    .find(|(known, _)| known == english)
                    .map(|(_, russian)| *russian);
                script.pick(russian.unwrap_or(english), english).to_owned()
            }
            Type::Id(id) => format!("TypeId.{id}"),
            Type::Metadata { kind, facet, name } if name.is_empty() => {
                produced_name(*kind, *facet, script)
            }
            Type::Metadata { kind, facet, name } => {
                format!("{}.{name}", produced_name(*kind, *facet, script))
            }
        }
    }
}

fn produced_name(kind: Kind, facet: Facet, script: Script) -> String {
    match (kind, facet, script) {
        (Kind::ChartOfCharacteristicTypes, Facet::Value, _) => {
            return script.pick("Характеристика", "Characteristic").to_owned();
        }
        (_, Facet::RoutePointRef, Script::Russian) => {
            return "ТочкаМаршрутаБизнесПроцессаСсылка".to_owned();
        }
        _ => {}
    }
    let nested = NESTED.iter().find(|(known, ..)| *known == kind);
    let stem = nested.map_or(kind.word(script), |(_, english, russian)| {
        script.pick(russian, english)
    });
    let suffix = SUFFIXES.iter().find(|(known, ..)| *known == facet);
    format!(
        "{stem}{}",
        suffix.map_or("", |(_, english, russian)| script.pick(russian, english))
    )
}

/// The types that a value may have, sorted. Empty means that none is declared.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TypeSet(Vec<Type>);

impl TypeSet {
    pub const NONE: &TypeSet = &TypeSet(Vec::new());

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Type> {
        self.0.iter()
    }

    pub fn has_platform(&self, name: &str) -> bool {
        self.iter()
            .any(|known| matches!(known, Type::Platform(known) if known == name))
    }

    /// Adds the types of `other`; two strings, numbers or dates become one that holds both.
    pub fn unite(&mut self, other: &TypeSet) {
        if self != other {
            *self = std::mem::take(&mut self.0)
                .into_iter()
                .chain(other.iter().cloned())
                .collect();
        }
    }
}

fn widest(left: &Type, right: &Type) -> Option<Type> {
    Some(match (left, right) {
        _ if left == right => left.clone(),
        (&Type::String { length: left, .. }, &Type::String { length: right, .. }) => Type::String {
            length: if left.min(right) == 0 {
                0
            } else {
                left.max(right)
            },
            fixed: false,
        },
        (Type::Number { digits: 0, .. }, Type::Number { .. }) => Type::ANY_NUMBER,
        (
            &Type::Number {
                digits,
                fraction,
                non_negative,
            },
            &Type::Number {
                digits: other_digits,
                fraction: other_fraction,
                non_negative: other_non_negative,
            },
        ) => {
            let whole = digits
                .saturating_sub(fraction)
                .max(other_digits.saturating_sub(other_fraction));
            let fraction = fraction.max(other_fraction);
            Type::Number {
                digits: whole.saturating_add(fraction),
                fraction,
                non_negative: non_negative && other_non_negative,
            }
        }
        (Type::Date(_), Type::Date(_)) => Type::DATE_TIME,
        _ => return None,
    })
}

impl From<Vec<Type>> for TypeSet {
    fn from(mut types: Vec<Type>) -> TypeSet {
        types.sort();
        types.dedup_by(|later, kept| widest(kept, later).map(|both| *kept = both).is_some());
        types.shrink_to_fit();
        TypeSet(types)
    }
}

impl FromIterator<Type> for TypeSet {
    fn from_iter<I: IntoIterator<Item = Type>>(types: I) -> TypeSet {
        types.into_iter().collect::<Vec<_>>().into()
    }
}

impl From<Type> for TypeSet {
    fn from(single: Type) -> TypeSet {
        TypeSet(vec![single])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_names_round_trip_and_translate() {
        for (english, russian) in [
            ("CatalogRef.X", "СправочникСсылка.X"),
            ("DocumentObject", "ДокументОбъект"),
            (
                "InformationRegisterRecordManager.X",
                "РегистрСведенийМенеджерЗаписи.X",
            ),
            (
                "BusinessProcessRoutePointRef.X",
                "ТочкаМаршрутаБизнесПроцессаСсылка.X",
            ),
            ("Characteristic.X", "Характеристика.X"),
            ("DefinedType.X", "ОпределяемыйТип.X"),
            (
                "ExternalDataSourceTableRef.S.T",
                "ВнешнийИсточникДанныхТаблицаСсылка.S.T",
            ),
            ("ValueList", "СписокЗначений"),
            ("AnyRef", "ЛюбаяСсылка"),
            ("NewerType", "NewerType"),
        ] {
            assert_eq!(
                Type::from_english(english).display(Script::English),
                english
            );
            assert_eq!(
                Type::from_english(english).display(Script::Russian),
                russian
            );
        }
    }

    #[test]
    fn a_union_holds_every_value_of_both() {
        let number = |digits, fraction| Type::Number {
            digits,
            fraction,
            non_negative: false,
        };
        let string = |length| Type::String {
            length,
            fixed: false,
        };
        let united: TypeSet = vec![number(10, 0), string(5), number(5, 3), string(20)].into();
        assert_eq!(united, vec![string(20), number(13, 3)].into());
        assert_eq!(TypeSet::from(vec![string(5), string(0)]), string(0).into());
    }
}
