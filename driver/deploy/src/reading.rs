//! What a program's status and log say it has done. A status of 0 is not enough.
//!
//! A log is never searched for "error": objects have that word in their names.

use onecarta_platform::{Exit, Finished, excerpt};
use onecarta_query::{Failure, Result};

use crate::error::failed;

pub(crate) const NO_EXTENSION: &str = "с указанным именем не найдено";

/// The platform's words, in lower case, and what they mean for the user.
#[rustfmt::skip]
const CAUSES: &[(&[&str], &str)] = &[
    (&["[y/n]", "будут удалены", "будет удален"], "the platform warns of a change, most likely one that deletes data; read the log, and give --allow-data-loss to accept it"),
    (&["базы данных отменено", "исключительной блокировки", "exclusive lock", "выберите один из вариантов"], "sessions are open; close them, or give --end-sessions or --dynamic"),
    (&["без загрузки родительского объекта"], "the base lacks a new thing's owner or root; name that too, or give --all"),
    (&["не захвачен в хранилище"], "the base is in a repository, where that object is not locked; run `onecarta repository lock` for it"),
    (&["помещена в хранилище", "подключена к хранилищу"], "the base is in a repository, and so takes no whole load; deploy locked objects by name"),
    (&["запрещено", "is forbidden"], "the base has that object locked by its vendor; change the rule, and run `onecarta support sync`"),
    (&["неизвестная версия формата", "необходима версия платформы не меньше"], "the sources are newer than the platform; install a newer one"),
    (&["база не обнаружена", "отсутствует файл базы данных"], "there is no base at that address; correct it, or run `onecarta base create`"),
    (&[NO_EXTENSION], "the base has no such extension; deploy it with --all"),
    (&["аутентификации в хранилище"], "the repository refused the login; save the right one with `onecarta credentials add --url ADDRESS`"),
    (&["конфигурация не пустая"], "connecting would replace the base's configuration; give --replace to allow that"),
    (&["блокировки каталога данных"], "another run of ibcmd holds its data folder; wait for it"),
    (&["ошибка разбора параметра", "некорректное значение параметра", "параметрах командной строки"], "this release of the platform does not take the command line; use 8.3.23 or later, and send the report of `onecarta doctor --live`"),
    (&["файл не обнаружен", "ошибка разбора xml", "ошибка формата потока"], "a source file is missing or damaged; `onecarta check` may say which"),
    (&["проверки корректности метаданных обнаружены"], "the metadata has faults; mend those that the log names"),
    (DROPPED, "the platform dropped or could not resolve a part of the sources; mend what the log names"),
];

/// A load may say one of these and still end with the status 0.
const DROPPED: &[&str] = &[
    "неверное свойство объекта метаданных",
    "не входит в состав объекта метаданных",
    "неизвестное имя типа",
    "неизвестный объект метаданных",
    "необходима версия платформы не меньше",
    "завершен с ошибкой",
];

const APPLIED: [&str; 5] = [
    "обновление конфигурации базы данных успешно завершено",
    "обновление конфигурации успешно завершено",
    "базы данных не требуется",
    "configuration successfully updated",
    "configuration update completed",
];

pub(crate) fn says(finished: &Finished, signs: &[&str]) -> bool {
    finished
        .log
        .iter()
        .map(|line| line.to_lowercase())
        .any(|line| signs.iter().any(|sign| line.contains(sign)))
}

/// With the cause and the next step, as far as the log tells.
pub fn failure(finished: &Finished) -> Failure {
    let known = CAUSES.iter().find(|(signs, _)| says(finished, signs));
    match (known, finished.check()) {
        (Some((_, advice)), _) => failed(format!(
            "{} failed: {advice}. {}",
            finished.name,
            excerpt(&finished.log)
        )),
        (None, Err(error)) => error.failure,
        (None, Ok(())) => failed(format!(
            "{} ended well, but did not do its work. {}",
            finished.name,
            excerpt(&finished.log)
        )),
    }
}

pub fn ensure_ended_well(finished: &Finished) -> Result<()> {
    if finished.exit == Exit::Status(0) {
        Ok(())
    } else {
        Err(failure(finished))
    }
}

pub fn ensure_loaded(finished: &Finished) -> Result<()> {
    ensure_ended_well(finished)?;
    if says(finished, DROPPED) {
        Err(failure(finished))
    } else {
        Ok(())
    }
}

/// `false` if the log tells neither way, as one in another language or an empty one does.
pub fn is_known_applied(finished: &Finished) -> Result<bool> {
    // One release crashes just after it has succeeded, so the words go before the status.
    if says(finished, &APPLIED) {
        return Ok(true);
    }
    ensure_ended_well(finished)?;
    if has_known_cause(finished) {
        Err(failure(finished))
    } else {
        Ok(false)
    }
}

pub(crate) fn says_loaded(finished: &Finished) -> bool {
    says(finished, &["из xml успешно завершен"])
}

pub(crate) fn has_known_cause(finished: &Finished) -> bool {
    CAUSES.iter().any(|(signs, _)| says(finished, signs))
        || finished.check().is_err_and(|error| error.cause.is_some())
}
