//! The Designer's lines about a repository, and its report of versions. Only Russian ones are known.

use onecarta_editor::Address;

use super::request::{ObjectOutcome, ObjectState, Version};
use crate::versions::ROOT;

/// Every real exchange with a repository has this line, in lower case here.
pub const FRAME: &str = "начало операции с хранилищем";
/// A connected base says this when it is opened without the repository's address.
pub const NOT_REACHED: &str = "соединение с хранилищем конфигурации не установлено";

const LINES: [(&str, ObjectState); 8] = [
    ("Объект захвачен для редактирования:", ObjectState::Locked),
    (
        "Объект захвачен для редактирования другим пользователем:",
        ObjectState::LockedByOther,
    ),
    ("Объект получен из хранилища:", ObjectState::Fetched),
    ("Объект удален из конфигурации:", ObjectState::Deleted),
    ("Объект помещен в хранилище:", ObjectState::Committed),
    ("Объект не был изменен:", ObjectState::Unchanged),
    ("Захват объекта отменен:", ObjectState::Unlocked),
    (
        "Объект не захвачен для редактирования:",
        ObjectState::NotLocked,
    ),
];

/// The root goes by the configuration's name, with no dot.
fn in_english(name: &str) -> String {
    match Address::parse(name.trim()) {
        _ if !name.contains('.') => ROOT.to_owned(),
        Some(address) => address.reference(),
        None => name.trim().to_owned(),
    }
}

pub fn outcomes(log: &[String]) -> Vec<ObjectOutcome> {
    let mut all = Vec::new();
    let mut lists_unknown = false;
    for line in log {
        let known = LINES
            .iter()
            .find_map(|(start, state)| Some((line.strip_prefix(start)?, *state)));
        let changed = line
            .strip_prefix("Объект '")
            .and_then(|rest| rest.strip_suffix("' был изменен"));
        lists_unknown &= !line.contains(' ');
        let unknown = lists_unknown.then_some((&**line, ObjectState::Unknown));
        lists_unknown |= line.starts_with("Объекты, отсутствующие в обеих конфигурациях");
        if let Some((rest, state)) = known
            .or(changed.map(|name| (name, ObjectState::Changed)))
            .or(unknown)
        {
            let (name, user) = rest.split_once('(').map_or((rest, None), |(name, user)| {
                (name, user.trim().strip_suffix(')'))
            });
            all.push(ObjectOutcome {
                name: in_english(name),
                state,
                user: user.map(str::to_owned),
            });
        }
    }
    all
}

/// A value may follow its label on the same line, or on the next ones.
pub fn versions(report: &str) -> Vec<Version> {
    const LABELS: [&str; 8] = [
        "Версия",
        "Пользователь",
        "Дата создания",
        "Время создания",
        "Комментарий",
        "Добавлены",
        "Изменены",
        "Удалены",
    ];
    let mut all: Vec<Version> = Vec::new();
    let mut label = "";
    for line in report.lines().map(str::trim) {
        let mut value = line;
        if let Some((start, rest)) = line
            .split_once(':')
            .filter(|(start, _)| LABELS.contains(start))
        {
            (label, value) = (start, rest.trim());
            all.extend((label == "Версия").then(Version::default));
        }
        let Some(version) = all.last_mut().filter(|_| !value.is_empty()) else {
            continue;
        };
        let joined = |old: &str, between: &str| {
            if old.is_empty() {
                value.to_owned()
            } else {
                [old, between, value].concat()
            }
        };
        match label {
            "Версия" => {
                version.number = value
                    .replace([' ', '\u{a0}'], "")
                    .parse()
                    .unwrap_or(version.number)
            }
            "Пользователь" => version.user = joined(&version.user, " "),
            "Дата создания" | "Время создания" => {
                version.date = joined(&version.date, " ")
            }
            "Комментарий" => version.comment = joined(&version.comment, "\n"),
            "Добавлены" => version.added.push(in_english(value)),
            "Изменены" => version.changed.push(in_english(value)),
            _ => version.removed.push(in_english(value)),
        }
    }
    all
}
