//! Names and texts of the platform's own windows and errors, as its users report them.

pub const MESSAGE_FORM: &str = "MessageBox";
pub const ERROR_FORM: &str = "ErrorWindow";
pub const TYPE_CHOICE_TITLE: Wording = ["Выбор типа данных", "Select data type"];
/// The usual name first.
pub const TYPE_TABLES: [&str; 2] = ["TypeTree", "ValueList"];

/// A name or a text in Russian and in English.
pub type Wording = [&'static str; 2];

/// The keys under which an item of a choice list may have its text.
pub const ITEM_TEXT: [&str; 3] = ["ОтображаемыйТекст", "DisplayedText", "ShownText"];

fn has_any(text: &str, parts: &[&str]) -> bool {
    let text = text.to_lowercase();
    parts.iter().any(|part| text.contains(part))
}

/// A question or a message of the platform's, or a configuration's own form for one.
pub fn is_dialog(form_name: &str) -> bool {
    let is_common = form_name.starts_with("ОбщаяФорма.") || form_name.starts_with("CommonForm.");
    [MESSAGE_FORM, ERROR_FORM].contains(&form_name)
        || is_common && has_any(form_name, &["вопрос", "question"])
}

pub fn is_type_choice(caption: &str) -> bool {
    has_any(caption, &["выбор типа данных", "select data type"])
}

pub fn is_save_question(text: &str) -> bool {
    has_any(
        text,
        &[
            "данные были изменены",
            "data has been changed",
            "data was changed",
        ],
    )
}

pub fn is_creation_item(text: &str) -> bool {
    text.starts_with("Создать:") || text.starts_with("Create:")
}

pub fn is_connection_lost(error: &str) -> bool {
    has_any(
        error,
        &[
            "ошибка сетевого взаимодействия",
            "network communication error",
            "отсутствует подходящий клиент",
        ],
    )
}

pub fn is_held_by_another(error: &str) -> bool {
    has_any(
        error,
        &["другим менеджером тестирования", "another test manager"],
    )
}

/// The platform refuses an element that is disabled, hidden or covered.
pub fn is_out_of_reach(error: &str) -> bool {
    has_any(
        error,
        &["недоступный пользователю", "невидимый пользователю"],
    )
}

/// An error's text without the lines that point into the manager's module.
pub fn cause(error: &str) -> String {
    let is_cause = |line: &&str| {
        !line.is_empty()
            && !line.starts_with('{')
            && !line.starts_with('[')
            && *line != "по причине:"
    };
    let lines: Vec<_> = error.lines().map(str::trim).filter(is_cause).collect();
    if lines.is_empty() {
        error.trim().to_owned()
    } else {
        lines.join(" ")
    }
}

pub fn is_creation_title(caption: &str) -> bool {
    has_any(caption, &["(создание", "(create"])
}

/// The pages of a list's settings are this with `Элемент` and a number. Their tables and columns
/// add to the page's name.
pub const SETTINGS: Wording = [
    "КомпоновщикНастроекПользовательскиеНастройки",
    "SettingsComposerUserSettings",
];
pub const AVAILABLE_FIELDS: Wording = ["ДоступныеПоляТаблица", "AvailableFieldsTable"];
pub const COMPARISON_COLUMN: Wording = ["ВидСравнения", "ComparisonType"];
pub const VALUE_COLUMN: Wording = ["ПравоеЗначение", "RightValue"];
pub const DATE_COLUMN: Wording = ["Дата", "Date"];
pub const DIRECTION_COLUMN: Wording = ["ТипУпорядочивания", "OrderType"];
pub const FINISH_BUTTON: Wording = ["ФормаЗакончитьРедактирование", "FormEndEdit"];
/// Ascending and descending.
pub const DIRECTIONS: [Wording; 2] = [
    ["По возрастанию", "Ascending"],
    ["По убыванию", "Descending"],
];
pub const SECTIONS_PANELS: [&str; 3] = ["Панель разделов", "Sections panel", "Section panel"];

/// In Russian and in English.
pub fn settings_page(number: usize) -> [String; 2] {
    [
        format!("{}Элемент{number}", SETTINGS[0]),
        format!("{}Item{number}", SETTINGS[1]),
    ]
}

pub fn is_of_settings(element: &str) -> bool {
    SETTINGS.iter().any(|start| element.starts_with(start))
}

pub fn ends_with(element: &str, ending: Wording) -> bool {
    ending.iter().any(|ending| element.ends_with(ending))
}

pub fn is_list_settings(caption: &str) -> bool {
    has_any(
        caption,
        &["настройка списка", "list settings", "list options"],
    )
}
