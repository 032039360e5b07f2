//! How a rehearsal refuses a call, in the platform's words.

use crate::seam::Value;

pub(super) const NOT_FOUND: &str = "Объект не может быть найден";

pub(super) const UNAVAILABLE: &str =
    "Недоступный пользователю элемент управления не может выполнять интерактивные действия";

pub(super) const INVISIBLE: &str =
    "Невидимый пользователю элемент управления не может выполнять интерактивные действия";

pub(super) const WRONG_TYPE: &str = "Неподходящий тип элемента управления для вызванного действия";

pub(super) const WRONG_STATE: &str = "Неподходящее состояние элемента управления";

pub(super) const NOT_HERE: &str = "Метод не может быть вызван для данного объекта";

pub(super) const NO_SUCH_VALUE: &str = "В элементе управления отсутствует указанное значение";

pub const NO_NETWORK: &str = "Ошибка сетевого взаимодействия при вызове";

pub const NO_CLIENT: &str = "Отсутствует подходящий клиент тестирования";

pub(super) const HELD: &str =
    "Тестируемый клиент уже установил соединение с другим менеджером тестирования";

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Refusal {
    /// An exception of the platform's, which code may catch.
    Raised(String),
    /// The type has no such member, or not with so many arguments: a mistake in the caller.
    NoMember(String),
    /// The call never returns.
    Hangs,
}

pub(super) type Done<T = Value> = std::result::Result<T, Refusal>;

pub(super) fn raise<T>(text: &str) -> Done<T> {
    Err(Refusal::Raised(text.to_owned()))
}
