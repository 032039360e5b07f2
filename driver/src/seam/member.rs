//! The types and members of the platform's testing object model that the driver uses. The manager
//! runs no others.

use serde::{Deserialize, Serialize};

macro_rules! object_types {
    ($($one:ident $english:literal $russian:literal $shown:literal)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum ObjectType {
            $(#[serde(rename = $english)] $one,)*
            /// One that is newer than this table.
            #[default]
            #[serde(other)]
            Other,
        }

        impl ObjectType {
            pub const ALL: &[ObjectType] = &[$(ObjectType::$one,)*];

            pub fn english(self) -> &'static str {
                [$($english,)* "Other"][self as usize]
            }

            pub fn russian(self) -> &'static str {
                [$($russian,)* "Другой"][self as usize]
            }

            /// As the Russian client presents the type.
            pub fn shown(self) -> &'static str {
                [$($shown,)* "Тестируемый объект"][self as usize]
            }
        }
    };
}

object_types! {
    Application "TestedApplication" "ТестируемоеПриложение" "Тестируемое приложение"
    Window "TestedClientApplicationWindow" "ТестируемоеОкноКлиентскогоПриложения" "Тестируемое окно клиентского приложения"
    Form "TestedForm" "ТестируемаяФорма" "Тестируемая форма"
    Group "TestedFormGroup" "ТестируемаяГруппаФормы" "Тестируемая группа формы"
    Table "TestedFormTable" "ТестируемаяТаблицаФормы" "Тестируемая таблица формы"
    Field "TestedFormField" "ТестируемоеПолеФормы" "Тестируемое поле формы"
    Button "TestedFormButton" "ТестируемаяКнопкаФормы" "Тестируемая кнопка формы"
    Decoration "TestedFormDecoration" "ТестируемаяДекорацияФормы" "Тестируемая декорация формы"
    Addition "TestedFormItemAddition" "ТестируемоеДополнениеЭлементаФормы" "Тестируемое дополнение элемента формы"
    Interface "TestedWindowCommandInterface" "ТестируемыйКомандныйИнтерфейсОкна" "Тестируемый командный интерфейс окна"
    Panel "TestedCommandInterfaceGroup" "ТестируемаяГруппаКомандногоИнтерфейса" "Тестируемая группа командного интерфейса"
    Command "TestedCommandInterfaceButton" "ТестируемаяКнопкаКомандногоИнтерфейса" "Тестируемая кнопка командного интерфейса"
}

impl ObjectType {
    /// Of an element with this tag of the Configurator's.
    pub fn of_kind(kind: &str) -> ObjectType {
        match kind {
            "Table" => ObjectType::Table,
            "Button" => ObjectType::Button,
            _ if kind.ends_with("Field") => ObjectType::Field,
            _ if kind.ends_with("Decoration") || kind == "ExtendedTooltip" => {
                ObjectType::Decoration
            }
            _ if kind.ends_with("Addition") => ObjectType::Addition,
            _ => ObjectType::Group,
        }
    }

    pub fn is_element(self) -> bool {
        use ObjectType::*;
        matches!(self, Group | Table | Field | Button | Decoration | Addition)
    }

    pub fn is_of_interface(self) -> bool {
        matches!(
            self,
            ObjectType::Interface | ObjectType::Panel | ObjectType::Command
        )
    }

    /// In messages.
    pub fn noun(self) -> &'static str {
        [
            "application",
            "window",
            "form",
            "group",
            "table",
            "field",
            "button",
            "decoration",
            "addition",
            "interface",
            "panel",
            "command",
            "element",
        ][self as usize]
    }
}

pub const INPUT: &str = "InputField";
pub const CHECK_BOX: &str = "CheckBoxField";
pub const RADIO: &str = "RadioButtonField";
pub const LABEL: &str = "LabelField";
pub const PICTURE: &str = "PictureField";
pub const HTML: &str = "HTMLDocumentField";
pub const TEXT_DOCUMENT: &str = "TextDocumentField";
pub const SPREADSHEET: &str = "SpreadSheetDocumentField";

/// The values of `Вид` that the manager tells apart, each with the Configurator's tag under which
/// it reports it.
pub const KINDS: &[(&str, &str)] = &[
    ("ВидПоляФормы.ПолеВвода", INPUT),
    ("ВидПоляФормы.ПолеФлажка", CHECK_BOX),
    ("ВидПоляФормы.ПолеПереключателя", RADIO),
    ("ВидПоляФормы.ПолеНадписи", LABEL),
    ("ВидПоляФормы.ПолеКартинки", PICTURE),
    ("ВидПоляФормы.ПолеТекстовогоДокумента", TEXT_DOCUMENT),
    ("ВидПоляФормы.ПолеТабличногоДокумента", SPREADSHEET),
    ("ВидПоляФормы.ПолеHTMLДокумента", HTML),
    (
        "ВидПоляФормы.ПолеФорматированногоДокумента",
        "FormattedDocumentField",
    ),
    ("ВидГруппыФормы.ОбычнаяГруппа", "UsualGroup"),
    ("ВидГруппыФормы.Страницы", "Pages"),
    ("ВидГруппыФормы.Страница", "Page"),
    ("ВидГруппыФормы.ГруппаКолонок", "ColumnGroup"),
    ("ВидГруппыФормы.КоманднаяПанель", "CommandBar"),
    ("ВидГруппыФормы.ГруппаКнопок", "ButtonGroup"),
    ("ВидГруппыФормы.Подменю", "Popup"),
    ("ВидГруппыФормы.КонтекстноеМеню", "ContextMenu"),
    ("ВидДекорацииФормы.Надпись", "LabelDecoration"),
    ("ВидДекорацииФормы.Картинка", "PictureDecoration"),
];

/// The kind that the client reports for an element with this tag.
pub fn live_kind(tag: &str) -> &'static str {
    let tag = match tag {
        "AutoCommandBar" => "CommandBar",
        "ExtendedTooltip" => "LabelDecoration",
        tag => tag,
    };
    KINDS
        .iter()
        .find(|(_, known)| *known == tag)
        .map_or("", |(_, known)| known)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Reads,
    /// Moves the focus, a cursor or a list; doing it twice does no harm.
    Moves,
    /// May change data or run the configuration's code, so it is never sent twice.
    Changes,
}

pub struct Signature {
    pub russian: &'static str,
    /// Those that we use.
    pub arguments: std::ops::RangeInclusive<usize>,
    pub effect: Effect,
    pub types: &'static [ObjectType],
    /// The kinds of field that have it; none if all do.
    pub kinds: &'static [&'static str],
}

macro_rules! methods {
    ($($method:ident $russian:literal $least:literal..=$most:literal $effect:ident [$($of:ident)*] $(($($kind:ident)*))?;)*) => {
        /// By the platform's English names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Method {
            $($method,)*
        }

        impl Method {
            pub const ALL: &[Method] = &[$(Method::$method,)*];

            pub fn signature(self) -> &'static Signature {
                const ALL: &[Signature] = &[$(Signature {
                    russian: $russian,
                    arguments: $least..=$most,
                    effect: Effect::$effect,
                    types: &[$(ObjectType::$of,)*],
                    kinds: &[$($($kind,)*)?],
                },)*];
                &ALL[self as usize]
            }
        }
    };
}

methods! {
    Connect "УстановитьСоединение" 0..=0 Moves [Application];
    Disconnect "РазорватьСоединение" 0..=0 Moves [Application];
    GetActiveWindow "ПолучитьАктивноеОкно" 0..=0 Reads [Application];
    GetCurrentErrorInfo "ПолучитьТекущуюИнформациюОбОшибке" 0..=0 Reads [Application];
    SetFileDialogResult "УстановитьРезультатДиалогаВыбораФайла" 1..=3 Moves [Application];
    ClearFileDialogResult "ОчиститьРезультатДиалогаВыбораФайла" 0..=0 Moves [Application];
    GetMaxActionExecutionTime "ПолучитьМаксимальноеВремяВыполненияДействия" 0..=0 Reads [Application];
    SetMaxActionExecutionTime "УстановитьМаксимальноеВремяВыполненияДействия" 1..=1 Moves [Application];
    GetAccumulatedPerformanceIndicators "ПолучитьНакопленныеПоказателиПроизводительности" 1..=1 Moves [Application];
    StartUILogRecording "НачатьЗаписьЖурналаДействийПользователя" 0..=0 Moves [Application];
    PauseUILogRecording "ПриостановитьЗаписьЖурналаДействийПользователя" 0..=0 Moves [Application];
    ResumeUILogRecording "ПродолжитьЗаписьЖурналаДействийПользователя" 0..=0 Moves [Application];
    CancelUILogRecording "ПрерватьЗаписьЖурналаДействийПользователя" 0..=0 Moves [Application];
    FinishUILogRecording "ЗавершитьЗаписьЖурналаДействийПользователя" 0..=0 Changes [Application];

    GetChildObjects "ПолучитьПодчиненныеОбъекты" 0..=0 Reads [Interface Panel Application Window Form Group Table Field Decoration Addition];
    FindObject "НайтиОбъект" 0..=4 Reads [Application Window Form Group Table Field Decoration Addition];
    FindObjects "НайтиОбъекты" 0..=4 Reads [Application Window Form Group Table Field Decoration Addition];
    GetParent "ПолучитьРодителя" 0..=0 Reads [Form Group Table Field Decoration Addition];
    GetCommandBar "ПолучитьКоманднуюПанель" 0..=0 Reads [Form Group Table Field Decoration Addition];
    GetToolTipText "ПолучитьТекстПодсказки" 0..=0 Reads [Group Table Field Decoration Addition];
    CurrentVisible "ТекущаяВидимость" 0..=0 Reads [Group Table Field Button Decoration Addition];
    CurrentEnable "ТекущаяДоступность" 0..=0 Reads [Form Group Table Field Button Decoration Addition];
    CurrentReadOnly "ТекущееТолькоПросмотр" 0..=0 Reads [Form Group Table Field Decoration Addition];
    Activate "Активизировать" 0..=0 Moves [Window Form Group Table Field Button Decoration Addition];

    Close "Закрыть" 0..=0 Changes [Window];
    ExecuteCommand "ВыполнитьКоманду" 1..=1 Changes [Window];
    GetUserMessageTexts "ПолучитьТекстыСообщенийПользователю" 0..=0 Reads [Window];
    CloseUserMessagesPanel "ЗакрытьПанельСообщенийПользователю" 0..=0 Moves [Window];
    CurrentModified "ТекущаяМодифицированность" 0..=0 Reads [Form];
    GetCurrentItem "ПолучитьТекущийЭлемент" 0..=0 Reads [Form Table];
    GotoNextItem "ПерейтиКСледующемуЭлементу" 0..=0 Changes [Form Table];
    GetCurrentPage "ПолучитьТекущуюСтраницу" 0..=0 Reads [Group];
    GotoPreviousItem "ПерейтиКПредыдущемуЭлементу" 0..=0 Changes [Form];
    FindDefaultButton "НайтиКнопкуПоУмолчанию" 0..=0 Reads [Form];
    GetCommandInterface "ПолучитьКомандныйИнтерфейс" 0..=0 Reads [Window];
    GotoStartPage "ПерейтиКНачальнойСтранице" 0..=0 Moves [Window];
    GotoNextWindow "ПерейтиКСледующемуОкну" 0..=0 Changes [Window];
    GotoPreviousWindow "ПерейтиКПредыдущемуОкну" 0..=0 Changes [Window];
    GetContextMenu "ПолучитьКонтекстноеМеню" 0..=0 Reads [Group Table Field Decoration];
    Expand "Развернуть" 0..=0 Moves [Group Table];
    Collapse "Свернуть" 0..=0 Moves [Group Table];
    CurrentOpened "ТекущееОткрыта" 0..=0 Reads [Group];
    GetFormattedStringHyperlinksPresentations "ПолучитьПредставленияГиперссылокФорматированнойСтроки" 0..=0 Reads [Decoration Field] (LABEL);
    ClickFormattedStringHyperlink "НажатьНаГиперссылкуВФорматированнойСтроке" 1..=1 Changes [Decoration Field] (LABEL);
    Click "Нажать" 0..=0 Changes [Button Decoration Command Field] (LABEL PICTURE);

    GotoFirstRow "ПерейтиКПервойСтроке" 0..=1 Moves [Table];
    GotoNextRow "ПерейтиКСледующейСтроке" 0..=1 Moves [Table];
    GotoRow "ПерейтиКСтроке" 0..=3 Moves [Table];
    GetCellText "ПолучитьТекстЯчейки" 0..=1 Reads [Table];
    SelectAllRows "ВыделитьВсеСтроки" 0..=0 Moves [Table];
    GetSelectedRows "ПолучитьВыделенныеСтроки" 0..=0 Reads [Table];
    Choose "Выбрать" 0..=0 Changes [Table];
    AddRow "ДобавитьСтроку" 0..=0 Changes [Table];
    ChangeRow "ИзменитьСтроку" 0..=0 Changes [Table];
    DeleteRow "УдалитьСтроку" 0..=0 Changes [Table];
    EndEditRow "ЗакончитьРедактированиеСтроки" 0..=1 Changes [Table];
    CurrentModeIsEdit "ТекущийРежимРедактирование" 0..=0 Reads [Table];
    GotoLastRow "ПерейтиКПоследнейСтроке" 0..=0 Moves [Table];
    GotoPreviousRow "ПерейтиКПредыдущейСтроке" 0..=0 Moves [Table];
    GoOneLevelDown "ПерейтиНаУровеньВниз" 0..=0 Moves [Table];
    GoOneLevelUp "ПерейтиНаУровеньВверх" 0..=0 Moves [Table];
    CanBeExpanded "ВозможноРазвернуть" 0..=0 Reads [Table];
    Expanded "Развернут" 0..=0 Reads [Table];
    CopyRow "СкопироватьСтроку" 0..=0 Changes [Table];
    SwitchRowDeleteMark "ПереключитьПометкуУдаленияСтроки" 0..=0 Changes [Table];
    SetOrder "УстановитьПорядок" 1..=1 Changes [Table];

    GetDataPresentation "ПолучитьПредставлениеДанных" 0..=0 Reads [Field];
    InputText "ВвестиТекст" 1..=1 Changes [Field] (INPUT TEXT_DOCUMENT);
    Clear "Очистить" 0..=0 Changes [Field] (INPUT);
    CancelEdit "ОтменитьРедактирование" 0..=0 Moves [Field] (INPUT);
    StartChoosing "Выбрать" 0..=0 Changes [Field] (INPUT);
    OpenDropList "ОткрытьВыпадающийСписок" 0..=0 Moves [Field] (INPUT);
    CloseDropList "ЗакрытьВыпадающийСписок" 0..=0 Moves [Field] (INPUT);
    DropListIsOpen "ВыпадающийСписокОткрыт" 0..=0 Reads [Field] (INPUT);
    WaitForDropListGeneration "ОжидатьФормированияВыпадающегоСписка" 0..=1 Reads [Field] (INPUT);
    GetChoiceListPresentation "ПолучитьПредставлениеСпискаВыбора" 0..=0 Reads [Field] (INPUT CHECK_BOX RADIO);
    ExecuteChoiceFromChoiceList "ВыполнитьВыборИзСпискаВыбора" 1..=1 Changes [Field] (INPUT);
    SetCheck "УстановитьОтметку" 0..=0 Changes [Field] (CHECK_BOX);
    SelectOption "ВыбратьВариант" 1..=1 Changes [Field] (RADIO);

    GetAreaText "ПолучитьТекстОбласти" 0..=1 Reads [Field] (SPREADSHEET);
    GetDocumentDataAreaVerticalSize "ПолучитьРазмерОбластиДанныхДокументаПоВертикали" 0..=0 Reads [Field] (SPREADSHEET);
    GetDocumentDataAreaHorizontalSize "ПолучитьРазмерОбластиДанныхДокументаПоГоризонтали" 0..=0 Reads [Field] (SPREADSHEET);
    WriteContentToFile "ЗаписатьСодержимоеВФайл" 0..=1 Changes [Field] (SPREADSHEET);
    GetStatePresentation "ПолучитьОтображениеСостояния" 0..=0 Reads [Field] (SPREADSHEET);
    GetDocumentHTML "ПолучитьHTMLДокумента" 2..=2 Reads [Field] (HTML);
    InputDocumentHTML "ВвестиHTMLДокумента" 1..=1 Changes [Field] (HTML);
    ClickHTMLDocumentHyperlink "НажатьНаГиперссылкуВHTMLДокументе" 1..=1 Changes [Field] (HTML);
    GetDisplayedText "ПолучитьОтображаемыйТекст" 0..=0 Reads [Field] (INPUT CHECK_BOX RADIO LABEL);
}

/// Each property by its English name, with its Russian one and the types that have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Property {
    Caption,
    Url,
    IsMain,
    HomePage,
    FormName,
    Name,
    TitleText,
    Type,
}

impl Property {
    pub const ALL: [Property; 8] = {
        use Property::*;
        [
            Caption, Url, IsMain, HomePage, FormName, Name, TitleText, Type,
        ]
    };

    pub fn russian(self) -> &'static str {
        [
            "Заголовок",
            "НавигационнаяСсылка",
            "Основное",
            "НачальнаяСтраница",
            "ИмяФормы",
            "Имя",
            "ТекстЗаголовка",
            "Вид",
        ][self as usize]
    }

    pub fn exists_on(self, of: ObjectType) -> bool {
        match self {
            Property::Url => matches!(of, ObjectType::Window | ObjectType::Command),
            Property::Caption | Property::IsMain | Property::HomePage => of == ObjectType::Window,
            Property::FormName => of == ObjectType::Form,
            Property::Name => of.is_element(),
            Property::TitleText => {
                of.is_element()
                    || matches!(
                        of,
                        ObjectType::Form | ObjectType::Panel | ObjectType::Command
                    )
            }
            Property::Type => of.is_element() && of != ObjectType::Table,
        }
    }
}
