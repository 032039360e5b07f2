//! A condition as a developer types it, in the spelling that a snapshot has.

use onecarta_indexer::model::name::same;

use crate::events::english_event;

/// The Configurator's Russian captions of the properties and values that are asked for most.
#[rustfmt::skip]
const WORDS: &[(&str, &str)] = &[
    ("Проведение", "Posting"), ("Движения", "RegisterRecords"), ("ВводитсяНаОсновании", "BasedOn"),
    ("Иерархический", "Hierarchical"), ("Владельцы", "Owners"), ("Использование", "Use"), ("Расписание", "Schedule"),
    ("Источник", "Source"), ("Событие", "Event"), ("Обработчик", "Handler"), ("ИмяМетода", "MethodName"),
    ("Индексировать", "Indexing"), ("ПроверкаЗаполнения", "FillChecking"), ("РежимЗаписи", "WriteMode"),
    ("ВидРегистра", "RegisterType"), ("Привилегированный", "Privileged"), ("Глобальный", "Global"),
    ("Сервер", "Server"), ("ВызовСервера", "ServerCall"), ("Комментарий", "Comment"), ("Состав", "Content"),
    ("Разрешить", "Allow"), ("Запретить", "Deny"), ("Независимый", "Independent"),
    ("ПодчинениеРегистратору", "RecorderSubordinate"), ("Остатки", "Balance"), ("Обороты", "Turnovers"),
    ("ВыдаватьОшибку", "ShowError"), ("НеПроверять", "DontCheck"), ("НеИндексировать", "DontIndex"),
];

/// The tag of a property, of one of its values or of an event.
pub fn in_english(word: &str) -> Option<&'static str> {
    let bare = word.replace(' ', "");
    match WORDS.iter().find(|(russian, _)| same(russian, &bare)) {
        Some((_, english)) => Some(english),
        None => english_event(&bare),
    }
}
