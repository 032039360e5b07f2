//! `ibcmd`, with its prompts and its traps.

use std::io::Write;
use std::path::Path;

use crate::base::{Base, DATABASE};
use crate::files::Files;
use crate::layer::{Layer, Permission};
use crate::line::Line;
use crate::script::{Done, Ending, Script};

const PATH: &str = "--db-path=";
const CANCELLED: &str = "Обновление конфигурации базы данных отменено";

struct Request {
    /// The words after `config`.
    command: String,
    line: Line,
    operands: Vec<String>,
}

fn info(text: &str) -> Done {
    Ok(writeln!(std::io::stdout(), "[INFO] {text}")?)
}

fn warn(text: &str) -> Done {
    Ok(writeln!(std::io::stderr(), "[WARN] {text}")?)
}

/// `None` at the end of the input.
fn ask(prompt: &str) -> Done<Option<String>> {
    write!(std::io::stdout(), "{prompt} ")?;
    std::io::stdout().flush()?;
    Ok(std::io::stdin().lines().next().transpose()?)
}

fn ask_for_ever(prompt: &str) -> Done {
    loop {
        ask(prompt)?;
    }
}

fn read(words: &[String]) -> Done<Request> {
    let (command, rest) = words.split_at(
        words
            .iter()
            .take_while(|word| !word.starts_with('-'))
            .count(),
    );
    let command = command
        .join(" ")
        .trim_start_matches("infobase ")
        .trim_start_matches("config ")
        .to_owned();
    let mut switches: Vec<String> = Vec::new();
    let mut operands = Vec::new();
    for word in rest {
        match switches.last_mut() {
            Some(last) if last == "--extension" => *last += &format!("={word}"),
            _ if word.starts_with('-') => switches.push(word.clone()),
            _ => operands.push(word.clone()),
        }
    }
    let (flags, valued): (&[&str], &[&str]) = match &*command {
        "create" => (&["--create-database"], &[]),
        "import" | "export info" | "export objects" => (&[], &["--out="]),
        "import files" => (&["--partial"], &["--base-dir="]),
        "export" => (&["--sync", "--force"], &["--file="]),
        "apply" => (&["--force"], &["--dynamic=", "--session-terminate="]),
        "save" => (&["--db"], &[]),
        _ => (&[], &[]),
    };
    // Without its own --data, one run locks out another.
    let valued = [
        valued,
        &[PATH, "--data=", "--user=", "--password=", "--extension="],
    ]
    .concat();
    let line = Line::parse(&switches, flags, &valued, &[PATH, "--data="])
        .map_err(|cause| Ending::with(2, format!("Ошибка разбора параметра: {cause}")))?;
    Ok(Request {
        command,
        line,
        operands,
    })
}

fn enter(line: &Line) -> Done<Base> {
    let folder = line.get(PATH);
    if !Path::new(folder).join(DATABASE).is_file() {
        std::fs::create_dir_all(folder)?;
        return Err("Отсутствует файл базы данных".into());
    }
    let base = Base::open(folder, false)?;
    if !base.admits(line.get("--user="), line.get("--password=")) {
        if !line.has("--user=") {
            ask_for_ever("Имя пользователя:")?;
        }
        if !line.has("--password=") {
            ask(&format!("Пароль для '{}':", line.get("--user=")))?;
        }
        return Err("Идентификация пользователя не выполнена".into());
    }
    Ok(base)
}

pub fn run(words: &[String], script: &Script) -> Done {
    let Request {
        command,
        line,
        operands,
    } = read(words)?;
    let is_of_extension = line.has("--extension=");
    script.step(&if command == "import" && is_of_extension {
        "import-extension".to_owned()
    } else {
        command.replace(' ', "-")
    })?;
    if command == "create" {
        std::fs::create_dir_all(line.get(PATH))?;
        std::fs::File::create_new(Path::new(line.get(PATH)).join(DATABASE))?;
        return Ok(());
    }
    let base = enter(&line)?;
    let mut layer = Layer::of(&base, is_of_extension.then(|| line.get("--extension=")))?;
    let path = |switch| Path::new(line.get(switch));
    let loaded = |warnings: Vec<String>| {
        warnings.iter().try_for_each(|text| warn(text))?;
        info("Импорт конфигурации из XML успешно завершен")
    };
    match (&*command, &operands[..]) {
        ("import", [folder]) if line.has("--out=") => {
            layer.build_external(folder.as_ref(), path("--out="))
        }
        ("import", [folder]) => loaded(layer.load_whole(Files::read(folder.as_ref())?)?),
        ("import files", [_, ..]) if line.has("--partial") => loaded(layer.existing()?.load_some(
            path("--base-dir="),
            &operands,
            true,
        )?),
        ("load", [file]) => loaded(layer.load_whole(Files::unpack(file.as_ref())?)?),
        ("apply", []) => apply(&layer.existing()?, &line),
        ("export", [folder]) if line.has("--file=") => {
            layer.dump_external(path("--file="), folder.as_ref())
        }
        ("export", [folder]) => export(&layer.existing()?, &line, folder.as_ref()),
        ("export info", []) => layer.existing()?.write_versions(path("--out=")),
        ("export objects", [_, ..]) => layer.existing()?.dump(path("--out="), Some(&operands)),
        ("save", [file]) if line.has("--db") => layer.applied()?.pack(file.as_ref()),
        ("save", [file]) => layer.existing()?.files.pack(file.as_ref()),
        ("extension list", []) => base.extensions().iter().try_for_each(|name| {
            Ok(writeln!(
                std::io::stdout(),
                "name    : \"{name}\"\nactive  : yes\n"
            )?)
        }),
        _ => Err(Ending::with(
            2,
            format!("Ошибка разбора параметра: {command}"),
        )),
    }
}

fn export(layer: &Layer, line: &Line, folder: &Path) -> Done {
    if line.has("--sync") && line.has("--force") {
        std::fs::remove_dir_all(folder)?;
    }
    if !line.has("--sync")
        && folder
            .read_dir()
            .is_ok_and(|mut entries| entries.next().is_some())
    {
        return Err(format!("Каталог {} не пуст.", folder.display()).into());
    }
    layer.dump(folder, None)?;
    info("Экспорт конфигурации в XML успешно завершен")
}

fn apply(layer: &Layer, line: &Line) -> Done {
    info("Обновление конфигурации базы данных...")?;
    info("Проверка корректности метаданных...")?;
    if layer.applied()? == layer.files {
        return info("Обновление конфигурации базы данных не требуется");
    }
    if layer.has_sessions() && !line.has("--dynamic=") && !line.has("--session-terminate=") {
        ask_for_ever("Пожалуйста, выберите один из вариантов:")?;
    }
    let losses = layer.losses()?;
    if !losses.is_empty() && !line.has("--force") {
        warn(&losses.join(", "))?;
        if ask("Принять изменения и продолжить обновление [y/n]")?.as_deref() != Some("y")
        {
            return warn(CANCELLED);
        }
    }
    let permission = Permission {
        ends_sessions: line.get("--session-terminate=") == "force",
        is_dynamic: line.get("--dynamic=") == "force",
    };
    if layer.apply(permission)? {
        info("Обновление конфигурации базы данных успешно завершено")
    } else {
        warn(CANCELLED)
    }
}
