//! What the client writes on the buttons of standard commands.

use onecarta_indexer::model::Script;
use onecarta_indexer::model::name::as_title;
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;

use super::command::standard_name;

/// Those that are not the command's name in words: the Russian ones, then the English ones. Of
/// several, the first is the usual one, and the others are of other releases or other forms.
#[rustfmt::skip]
const CAPTIONS: &[(&str, &[&str], &[&str])] = &[
    ("Write", &[], &["Save"]),
    ("WriteAndClose", &[], &["Save and close"]),
    ("Choose", &[], &["Select"]),
    ("Change", &[], &["Edit"]),
    ("Generate", &[], &["Generate", "Run report"]),
    ("CreateFolder", &[], &["Create group"]),
    ("UndoPosting", &["Отменить проведение"], &["Cancel posting", "Clear posting"]),
    ("SetDeletionMark", &["Пометить на удаление / Снять пометку"], &["Mark for deletion / Unmark for deletion"]),
    ("ListSettings", &["Настроить список..."], &["Configure list..."]),
    ("OutputList", &["Вывести список..."], &["Output list...", "Export list..."]),
    ("CustomizeForm", &["Изменить форму..."], &["Change form...", "Customize form..."]),
    ("DynamicListStandardSettings", &["Установить стандартные настройки"], &["Restore default settings", "Use standard settings"]),
    ("Find", &["Расширенный поиск", "Найти..."], &["Advanced search", "Find..."]),
    ("SetDateInterval", &["Установить период..."], &["Set period...", "Set date interval..."]),
    ("MoveItem", &["Переместить в группу"], &["Move to group", "Move to folder"]),
    ("EndEdit", &["Завершить редактирование"], &["Finish editing"]),
    ("AddFilterItem", &["Добавить новый элемент"], &["Add new item"]),
    ("StartAndClose", &["Стартовать и закрыть"], &[]),
];

/// The language of the platform's own texts in a client of this configuration.
pub fn client_language(snapshot: &Snapshot) -> Script {
    match snapshot.language() {
        "ru" => Script::Russian,
        "en" => Script::English,
        _ => snapshot.script(),
    }
}

/// The usual one first. Empty if the command has no known name in that language.
pub fn captions(command: &str, language: Script) -> Vec<String> {
    let mut all = Vec::new();
    if let Some((_, russian, english)) = CAPTIONS.iter().find(|(known, ..)| *known == command) {
        let listed = if language == Script::English {
            english
        } else {
            russian
        };
        all.extend(listed.iter().map(|caption| (*caption).to_owned()));
    }
    let name = standard_name(command, language);
    if language == Script::English || name != command {
        all.push(as_title(name));
    }
    all
}
