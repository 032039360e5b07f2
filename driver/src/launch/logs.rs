//! The platform's logs: their encodings, and the cause of a failure in them.

use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, IBM866, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};

const TAIL_BYTES: u64 = 64 << 10;
const TAIL_LINES: usize = 8;
const LINE_LETTERS: usize = 400;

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
    (Cause::Login, &["не идентифицирован", "ошибка аутентификации", "неверный пароль", "идентификация пользователя не выполнена", "user is not identified", "authentication failed"]),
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
            Cause::ServerLicence => "the 1C server has no server licence; have its administrator install one",
            Cause::Configuring => "the base is locked for configuring; close the Designer that has it open",
            Cause::Bridge => "it cannot connect to onecarta on 127.0.0.1; let that address past the proxy and the firewall",
            Cause::Licence => "it has no licence; a session needs two client licences, and a file base a local one",
            Cause::Login => "the login was refused; have the user save the right one with `onecarta credentials add`",
            Cause::Lock => "another program has the base locked; close the Designer or the server that holds it",
            Cause::Version => "the base runs on another version of the platform; install that one, and give it as `version`",
            Cause::Module => "a module does not compile",
            Cause::Port => "its port is taken",
        }
    }
}

/// UTF-8 or UTF-16, with or without a mark; else whichever of the two Russian code pages gives more Russian letters.
pub fn decode(bytes: &[u8]) -> String {
    let read = |encoding: &'static Encoding| encoding.decode(bytes).0.into_owned();
    let high_bytes = |start: usize| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0 || byte == 4).count();
    let letters = |text: &String| text.chars().filter(|letter| ('А'..='я').contains(letter)).count();
    match std::str::from_utf8(bytes) {
        _ if Encoding::for_bom(bytes).is_some() => read(UTF_8),
        _ if high_bytes(0).max(high_bytes(1)) > bytes.len() / 4 => {
            read(if high_bytes(1) >= high_bytes(0) { UTF_16LE } else { UTF_16BE })
        }
        // A log that is being written, or the end of a long one, may be cut inside a letter.
        Ok(_) => read(UTF_8),
        Err(_) if read(UTF_8).matches('\u{fffd}').count() <= 2 => read(UTF_8),
        Err(_) => [read(IBM866), read(WINDOWS_1251)].into_iter().max_by_key(letters).unwrap_or_default(),
    }
}

fn tail(file: &Path) -> std::io::Result<String> {
    let (mut file, mut bytes) = (std::fs::File::open(file)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES) & !1))?;
    file.take(TAIL_BYTES + 1).read_to_end(&mut bytes).map(|_| decode(&bytes))
}

/// The lines that matter: the toolkit's warnings are there in a healthy client too.
pub fn lines(files: &[PathBuf]) -> Vec<String> {
    let is_noise = |line: &str| ["GLib", "Gtk", "GTK", "Gdk", "WebKit", "dconf", "dbind"].iter().any(|word| line.contains(word));
    let texts: Vec<String> = files.iter().filter_map(|file| tail(file).ok()).collect();
    texts
        .iter()
        .flat_map(|text| text.lines())
        .map(str::trim)
        .filter(|line| !line.is_empty() && !is_noise(line))
        .map(str::to_owned)
        .collect()
}

pub fn cause(lines: &[String]) -> Option<Cause> {
    let text = lines.join("\n").to_lowercase();
    SIGNS.iter().find(|(_, signs)| signs.iter().any(|sign| text.contains(sign))).map(|(cause, _)| *cause)
}

/// The last lines, for a message. They are scrubbed before they are cut, so that no part of a secret is left.
pub fn excerpt(lines: &[String], scrub: impl Fn(&str) -> String) -> String {
    let last = lines[lines.len().saturating_sub(TAIL_LINES)..]
        .iter()
        .map(|line| scrub(line).chars().take(LINE_LETTERS).collect::<String>());
    if lines.is_empty() { "Its log is empty".to_owned() } else { format!("Its log: {}", last.collect::<Vec<_>>().join(" | ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_is_found_in_every_encoding() {
        let text = "Пользователь ИБ не идентифицирован\r\n";
        let wide =
            |order: fn(u16) -> [u8; 2], mark: &str| format!("{mark}{text}").encode_utf16().flat_map(order).collect::<Vec<_>>();
        let narrow = [UTF_8, WINDOWS_1251, IBM866].map(|encoding| encoding.encode(text).0.into_owned());
        let wide = [
            wide(u16::to_le_bytes, ""),
            wide(u16::to_be_bytes, ""),
            wide(u16::to_le_bytes, "\u{feff}"),
            wide(u16::to_be_bytes, "\u{feff}"),
        ];
        for bytes in narrow.into_iter().chain(wide).chain([format!("\u{feff}{text}").into_bytes()]) {
            assert_eq!(decode(&bytes), text);
        }
        for (line, expected) in [
            ("Не найдена лицензия для запуска сервера", Cause::ServerLicence),
            ("Не найдена лицензия. Не обнаружен ключ защиты программы", Cause::Licence),
            ("Ошибка блокировки информационной базы для конфигурирования", Cause::Configuring),
            ("Error locking infobase for configuration", Cause::Configuring),
        ] {
            assert_eq!(cause(&[line.to_owned()]), Some(expected));
        }
        assert_eq!(cause(&[decode(&text.as_bytes()[1..])]), Some(Cause::Login));
        assert_eq!(
            cause(&["{Модуль(3,1)}: Процедура или функция с указанным именем не определена (А)".to_owned()]),
            Some(Cause::Module)
        );
    }
}
