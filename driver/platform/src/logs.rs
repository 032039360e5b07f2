//! The platform's logs: their lines, and the cause of a failure in them.

use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// Their warnings are there in a healthy client too.
const TOOLKITS: &[&str] = &["GLib", "Gtk", "GTK", "Gdk", "WebKit", "dconf", "dbind"];
const RECENT_BYTES: u64 = 64 << 10;
/// Of a longer log, the end is kept.
const KEPT_BYTES: u64 = 64 << 20;
/// `ibcmd` repeats these for ever when its input has ended.
const ENDLESS_PROMPTS: [&str; 2] = ["Имя пользователя:", "выберите один из вариантов"];
const EXCERPT_LINES: usize = 8;
const LINE_LETTERS: usize = 400;

/// Why a program has failed, as far as its log tells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    ServerLicence,
    Licence,
    Login,
    Configuring,
    Lock,
    Version,
    Module,
    Port,
    Bridge,
}

#[rustfmt::skip]
const SIGNS: &[(Cause, &[&str])] = &[
    // It comes first, since its words hold those of the next.
    (Cause::ServerLicence, &["для запуска сервера", "лицензия на сервер", "серверной лицензии", "server license", "license to run the server"]),
    (Cause::Licence, &["не найдена лицензия", "license not found", "свободной лицензии", "no free licenses", "составом лицензий"]),
    (Cause::Login, &["не идентифицирован", "ошибка аутентификации", "неверный пароль", "идентификация пользователя не выполнена", "user is not identified", "user is not authenticated", "имя пользователя:", "authentication failed"]),
    (Cause::Configuring, &["базы для конфигурирования", "infobase for configuration"]),
    (Cause::Lock, &["исключительной блокировки", "exclusive lock", "монопольн"]),
    (Cause::Version, &["различаются версии", "несоответствие версий", "versions differ", "version mismatch"]),
    (Cause::Module, &["не определена", "ошибка инициализации модуля", "ошибка компиляции", "is not defined"]),
    (Cause::Port, &["ошибка открытия порта", "address already in use", "10048("]),
    (Cause::Bridge, &["no connection to onecarta"]),
];

impl Cause {
    pub fn advice(self) -> &'static str {
        match self {
            Cause::ServerLicence => {
                "the 1C server has no server licence; have its administrator install one"
            }
            Cause::Configuring => {
                "the base is locked for configuring; close the Designer that has it open"
            }
            Cause::Bridge => {
                "it cannot connect to onecarta on 127.0.0.1; let that address past the proxy and \
                 the firewall"
            }
            Cause::Licence => {
                "it has no licence; a session needs two client licences, and a file base a local \
                 one"
            }
            Cause::Login => {
                "the login was refused; have the user save the right one with `onecarta \
                 credentials add`"
            }
            Cause::Lock => {
                "another program has the base locked; close the Designer or the server that holds \
                 it"
            }
            Cause::Version => {
                "the base runs on another version of the platform; install that one, and give it \
                 as `version`"
            }
            Cause::Module => "a module does not compile",
            Cause::Port => "its port is taken",
        }
    }
}

/// The platform writes UTF-8, mostly after a byte order mark. What is malformed, as in a log that
/// is still being written, is replaced.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

fn tail(file: &Path, most_bytes: u64) -> std::io::Result<String> {
    let mut file = std::fs::File::open(file)?;
    file.seek(SeekFrom::Start(
        file.metadata()?.len().saturating_sub(most_bytes),
    ))?;
    let mut bytes = Vec::new();
    file.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(decode(&bytes))
}

/// The last lines of each file, which are enough to tell how a running program is doing.
pub fn recent_lines(files: &[PathBuf]) -> Vec<String> {
    lines(files, RECENT_BYTES)
}

/// Whether a program's output shows that it asks what nobody will answer. A prompt in other words
/// shows by the size of the output.
pub fn is_stuck_at_prompt(output: &Path) -> bool {
    let has_prompt = |text: String| ENDLESS_PROMPTS.iter().any(|prompt| text.contains(prompt));
    output.metadata().is_ok_and(|file| file.len() > KEPT_BYTES)
        || tail(output, RECENT_BYTES).is_ok_and(has_prompt)
}

/// A prompt that loops fills many lines, or one long one.
pub fn without_repeats(mut lines: Vec<String>) -> Vec<String> {
    lines.dedup();
    lines
        .iter()
        .map(|line| line.chars().take(LINE_LETTERS).collect())
        .collect()
}

/// What a program that has ended leaves for its caller.
pub fn all_lines(files: &[PathBuf]) -> Vec<String> {
    lines(files, KEPT_BYTES)
}

fn lines(files: &[PathBuf], most_bytes: u64) -> Vec<String> {
    let mut lines = Vec::new();
    for file in files {
        let text = match tail(file, most_bytes) {
            Ok(text) => text,
            // A program that fails early has not made its log.
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => continue,
            Err(error) => format!("({} cannot be read: {error})", file.display()),
        };
        for line in text.lines().map(str::trim) {
            if !line.is_empty() && !TOOLKITS.iter().any(|toolkit| line.contains(toolkit)) {
                lines.push(line.to_owned());
            }
        }
    }
    lines
}

pub fn cause(lines: &[String]) -> Option<Cause> {
    let text = lines.join("\n").to_lowercase();
    SIGNS
        .iter()
        .find(|(_, signs)| signs.iter().any(|sign| text.contains(sign)))
        .map(|(cause, _)| *cause)
}

/// The last lines, for a message. Scrub them first, since cutting a line could leave a part of a
/// secret.
pub fn excerpt(lines: &[String]) -> String {
    if lines.is_empty() {
        return "Its log is empty".to_owned();
    }
    let last = &lines[lines.len().saturating_sub(EXCERPT_LINES)..];
    let cut: Vec<String> = last
        .iter()
        .map(|line| line.chars().take(LINE_LETTERS).collect())
        .collect();
    format!("Its log: {}", cut.join(" | "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_is_found_in_either_language_and_in_a_log_that_is_cut() {
        let text = "Пользователь ИБ не идентифицирован\r\n";
        assert_eq!(decode(format!("\u{feff}{text}").as_bytes()), text);
        for (line, expected) in [
            (
                "Не найдена лицензия для запуска сервера",
                Cause::ServerLicence,
            ),
            (
                "Не найдена лицензия. Не обнаружен ключ защиты программы",
                Cause::Licence,
            ),
            (
                "Ошибка блокировки информационной базы для конфигурирования",
                Cause::Configuring,
            ),
            (
                "Error locking infobase for configuration",
                Cause::Configuring,
            ),
        ] {
            assert_eq!(cause(&[line.to_owned()]), Some(expected));
        }
        assert_eq!(cause(&[decode(&text.as_bytes()[1..])]), Some(Cause::Login));
        assert_eq!(
            cause(&[
                "{Модуль(3,1)}: Процедура или функция с указанным именем не определена (А)"
                    .to_owned()
            ]),
            Some(Cause::Module)
        );
    }
}
