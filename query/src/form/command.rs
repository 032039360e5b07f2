//! What a button's command is, and what it does to the data.

use onecarta_indexer::model::name::{as_title, same};
use onecarta_indexer::model::{Form, FormCommand, Node, Script};
use onecarta_indexer::resolve::{Metadata, MetadataExt};

use super::Action;
use crate::view::Viewer;

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    None,
    Writes,
    Posts,
    Deletes,
}

#[rustfmt::skip]
const STANDARD: &[(&str, &str, Effect)] = {
    use Effect::*;
    &[
        ("Write", "Записать", Writes), ("WriteAndClose", "ЗаписатьИЗакрыть", Writes), ("MoveItem", "ПеренестиЭлемент", Writes),
        ("Start", "Старт", Writes), ("StartAndClose", "СтартИЗакрыть", Writes), ("Activate", "Активизировать", Writes),
        ("Execute", "Выполнить", Writes), ("ExecuteAndClose", "ВыполнитьИЗакрыть", Writes), ("SwitchActivity", "ПереключитьАктивность", Writes),
        ("ReadChanges", "ПрочитатьИзменения", Writes), ("WriteChanges", "ЗаписатьИзменения", Writes),
        ("CreateInitialImage", "СоздатьНачальныйОбраз", Writes),
        ("Post", "Провести", Posts), ("PostAndClose", "ПровестиИЗакрыть", Posts), ("UndoPosting", "ОтменаПроведения", Posts),
        ("SetDeletionMark", "УстановитьПометкуУдаления", Deletes), ("Delete", "Удалить", Deletes),

        ("Close", "Закрыть", None), ("Help", "Справка", None), ("CustomizeForm", "ИзменитьФорму", None), ("OK", "ОК", None),
        ("Cancel", "Отмена", None), ("Yes", "Да", None), ("No", "Нет", None), ("SaveValues", "СохранитьЗначения", None),
        ("RestoreValues", "ВосстановитьЗначения", None), ("Reread", "Перечитать", None), ("Copy", "Скопировать", None),
        ("ShowInList", "ПоказатьВСписке", None), ("ChangeHistory", "ИсторияИзменений", None), ("Generate", "Сформировать", None),
        ("Create", "Создать", None), ("CreateFolder", "СоздатьГруппу", None), ("Change", "Изменить", None), ("Choose", "Выбрать", None),
        ("Refresh", "Обновить", None), ("Find", "Найти", None), ("CancelSearch", "ОтменитьПоиск", None),
        ("FindByCurrentValue", "ПоискПоТекущемуЗначению", None), ("SetDateInterval", "УстановитьИнтервал", None),
        ("LevelUp", "УровеньВверх", None), ("LevelDown", "УровеньВниз", None), ("List", "Список", None), ("Tree", "Дерево", None),
        ("HierarchicalList", "ИерархическийСписок", None), ("ListSettings", "НастройкаСписка", None), ("OutputList", "ВывестиСписок", None),
        ("DynamicListStandardSettings", "СтандартныеНастройкиДинамическогоСписка", None),
        ("LoadDynamicListSettings", "ЗагрузитьНастройкиДинамическогоСписка", None),
        ("SaveDynamicListSettings", "СохранитьНастройкиДинамическогоСписка", None),
        ("Add", "Добавить", None), ("MoveUp", "ПереместитьВверх", None), ("MoveDown", "ПереместитьВниз", None),
        ("EndEdit", "ЗакончитьРедактирование", None), ("SortListAsc", "СортироватьСписокПоВозрастанию", None),
        ("SortListDesc", "СортироватьСписокПоУбыванию", None), ("SelectAll", "ВыделитьВсе", None),
        ("CopyToClipboard", "КопироватьВБуферОбмена", None), ("CheckAll", "УстановитьФлажки", None), ("UncheckAll", "СнятьФлажки", None),
        ("Pickup", "Подбор", None), ("AddFilterItem", "ДобавитьЭлементОтбора", None), ("GroupFilterItems", "СгруппироватьУсловия", None),
        ("Ungroup", "Разгруппировать", None), ("AddOrderItem", "ДобавитьЭлементПорядка", None), ("Print", "Печать", None),
        ("Open", "Открыть", None), ("OpenList", "ОткрытьСписок", None), ("CreateBasedOn", "СоздатьНаОсновании", None),
    ]
};

/// A standard command's name in the configuration's language. One that is not in the table keeps
/// its English name.
pub fn standard_name(english: &str, script: Script) -> &str {
    STANDARD
        .iter()
        .find(|(known, ..)| *known == english)
        .map_or(english, |(_, russian, _)| script.pick(russian, english))
}

/// The English and the Russian name of each.
pub fn standard_commands() -> impl Iterator<Item = [&'static str; 2]> {
    STANDARD
        .iter()
        .map(|(english, russian, _)| [*english, *russian])
}

/// The command behind a button.
pub enum Target<'a> {
    Form(&'a FormCommand),
    Metadata(&'a Node),
    /// Of the form, or of an element. `is_on_rows` when it acts on a table in the form's own
    /// memory.
    Standard {
        name: &'a str,
        is_on_rows: bool,
    },
    OfObject {
        object: &'a Node,
        name: &'a str,
    },
}

/// `Ok(None)` for a button that has no command, and `Err` with the reason for one whose command
/// does not exist.
pub fn resolve<'a>(
    metadata: &'a dyn Metadata,
    form: &'a Form,
    command: &'a str,
) -> Result<Option<Target<'a>>, String> {
    let absent = |what: &str| format!("{what} does not exist");
    let Some((owner, standard)) = command.split_once(".StandardCommand.") else {
        return match command.strip_prefix("Form.Command.") {
            _ if command == "0" => Ok(None),
            _ if command.starts_with(|first: char| first.is_ascii_digit()) => Err(
                "the platform wrote an id in place of this command, which it could not resolve"
                    .to_owned(),
            ),
            Some(name) => form
                .command(name)
                .map(|command| Some(Target::Form(command)))
                .ok_or_else(|| format!("the form has no command {name}")),
            None => metadata
                .node(command)
                .map(|command| Some(Target::Metadata(command)))
                .ok_or_else(|| absent(command)),
        };
    };
    let name = standard.split('.').next().unwrap_or(standard);
    Ok(Some(match owner.strip_prefix("Form.Item.") {
        _ if owner == "Form" => Target::Standard {
            name,
            is_on_rows: false,
        },
        Some(element) => {
            let element = form
                .elements()
                .find(|known| same(&known.name, element))
                .ok_or_else(|| format!("the form has no element {element}"))?;
            let is_list = element
                .path
                .as_deref()
                .and_then(|path| form.attribute(path))
                .is_some_and(|attribute| attribute.list.is_some());
            Target::Standard {
                name,
                is_on_rows: !is_list,
            }
        }
        None => Target::OfObject {
            object: metadata.node(owner).ok_or_else(|| absent(owner))?,
            name,
        },
    }))
}

impl Target<'_> {
    pub fn action(&self, form: &Node, script: Script) -> Action {
        let code = |target: String| Action {
            target: Some(target),
            runs_code: true,
            ..Action::default()
        };
        match *self {
            Target::Form(command) => code(format!(
                "{}.{}.{}",
                form.full_name,
                script.pick("Команда", "Command"),
                command.name
            )),
            Target::Metadata(command) => code(command.full_name.clone()),
            Target::OfObject { object, name } => Action {
                target: Some(format!(
                    "{}.{}",
                    object.full_name,
                    standard_name(name, script)
                )),
                ..Action::default()
            },
            Target::Standard { name, is_on_rows } => {
                let effect = STANDARD
                    .iter()
                    .find(|(known, ..)| *known == name && !is_on_rows)
                    .map_or(Effect::None, |(.., effect)| *effect);
                Action {
                    target: Some(standard_name(name, script).to_owned()),
                    writes: effect != Effect::None,
                    posts: effect == Effect::Posts,
                    deletes: effect == Effect::Deletes,
                    runs_code: false,
                }
            }
        }
    }

    /// `None` for a standard command, whose caption is the platform's.
    pub fn title(&self, viewer: Viewer<'_>) -> Option<String> {
        match *self {
            Target::Form(command) => Some(
                viewer
                    .text(&command.title)
                    .unwrap_or_else(|| as_title(&command.name)),
            ),
            Target::Metadata(node) | Target::OfObject { object: node, .. } => {
                Some(viewer.title(node))
            }
            Target::Standard { .. } => None,
        }
    }
}
