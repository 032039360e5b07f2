//! The journal of steps, and the faults that a test has planted.

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

pub(crate) type Done<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The argument of a helper process, such as the platform's programs start, that never ends by
/// itself.
pub(crate) const LINGER: &str = "--linger";

/// An end with a status of its own, and the text of its log.
#[derive(Debug)]
pub(crate) struct Ending {
    pub status: u8,
    text: String,
}

impl Ending {
    pub fn with(status: u8, text: String) -> Box<dyn std::error::Error> {
        Box::new(Ending { status, text })
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl std::error::Error for Ending {}

/// Whether to go on at a step, as the faults have it.
pub(crate) struct Script {
    pub(super) folder: PathBuf,
}

pub(crate) fn forever() -> ! {
    loop {
        std::thread::park();
    }
}

impl Script {
    pub(super) fn step(&self, name: &str) -> Done {
        std::fs::File::options()
            .create(true)
            .append(true)
            .open(self.folder.join("journal"))?
            .write_all(format!("{name}\n").as_bytes())?;
        let file = self.folder.join("faults").join(name);
        Err(
            match std::fs::read_to_string(&file).unwrap_or_default().trim() {
                "" => return Ok(()),
                "hang" => {
                    Command::new(std::env::current_exe()?).arg(LINGER).spawn()?;
                    forever()
                }
                "wait" => {
                    while file.exists() {
                        std::thread::sleep(std::time::Duration::from_millis(10));
                    }
                    return Ok(());
                }
                "nothing" => return Err(Ending::with(0, String::new())),
                "port" => std::fs::remove_file(&file).map(|()| "[FATAL] Address already in use")?,
                "licence" => {
                    "Не найдена лицензия. Не обнаружен ключ защиты программы или полученная \
                     программная лицензия!"
                }
                "server-licence" => "Не найдена лицензия для запуска сервера",
                "configuring" => "Ошибка блокировки информационной базы для конфигурирования",
                "lock" => LOCKED,
                "version" => "Различаются версии клиента и сервера",
                "module" => {
                    "{Модуль(1,1)}: Процедура или функция с указанным именем не определена (Нет)"
                }
                _ => "an accident",
            }
            .into(),
        )
    }
}

pub const LOCKED: &str = "[FATAL] Ошибка исключительной блокировки информационной базы";
