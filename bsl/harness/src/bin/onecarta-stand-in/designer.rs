//! The Designer in batch mode. Each command gives the lines of its log.

use std::path::Path;

use crate::base::{Base, DATABASE, EXTENSIONS};
use crate::checks;
use crate::files::Files;
use crate::layer::{Layer, Permission};
use crate::line::Line;
use crate::repository;
use crate::script::{Done, Ending, LOCKED, Script};

const BUILD_EXTERNAL: &str = "/LoadExternalDataProcessorOrReportFromFiles";
const DUMP_EXTERNAL: &str = "/DumpExternalDataProcessorOrReportToFiles";

/// Each command, with its own switches. A `=` ends those that take a value.
#[rustfmt::skip]
const COMMANDS: &[(&str, &str)] = &[
    ("/LoadConfigFromFiles=", "-listFile= -partial -Format="),
    ("/DumpConfigToFiles=", "-listFile= -Format= -AllExtensions -configDumpInfoOnly"),
    ("/UpdateDBCfg", "-Dynamic+ -Dynamic- -WarningsAsErrors -SessionTerminate="),
    ("/LoadCfg=", ""),
    ("/DumpCfg=", ""),
    ("/DumpDBCfg=", ""),
    ("/DumpDBCfgList", "-AllExtensions"),
    ("/LoadExternalDataProcessorOrReportFromFiles=", ""),
    ("/DumpExternalDataProcessorOrReportToFiles=", "-Format="),
    ("/CheckModules", "-ThinClient -WebClient -Server -ExternalConnection"),
    ("/CheckConfig", "-ConfigLogIntegrity -IncorrectReferences -HandlersExistence"),
    ("/CheckCanApplyConfigurationExtensions", ""),
    ("/ConfigurationRepositoryCreate", ""),
    ("/ConfigurationRepositoryBindCfg", "-forceReplaceCfg"),
    ("/ConfigurationRepositoryUnbindCfg", "-force"),
    ("/ConfigurationRepositoryLock", "-Objects="),
    ("/ConfigurationRepositoryUnlock", "-Objects= -force"),
    ("/ConfigurationRepositoryCommit", "-Objects= -comment= -keepLocked"),
    ("/ConfigurationRepositoryUpdateCfg", "-Objects= -force"),
    ("/ConfigurationRepositoryReport=", "-NBegin= -ReportFormat="),
];
const OF_EVERY_COMMAND: &str = "/S= /F= /N= /P= /Out= /DumpResult= -Extension= /DisableStartupDialogs /DisableStartupMessages /ConfigurationRepositoryF= /ConfigurationRepositoryN= /ConfigurationRepositoryP=";

/// The command, the line, and the second value of a command that takes two.
fn read(words: &[String]) -> Done<(&'static str, Line, String)> {
    let mut words = words
        .strip_prefix(&["DESIGNER".to_owned()])
        .ok_or("the first argument is not DESIGNER")?
        .to_vec();
    let (command, own) = COMMANDS
        .iter()
        .find(|(name, _)| words.iter().any(|word| word == name.trim_end_matches('=')))
        .ok_or("no known command")?;
    let second = words
        .iter()
        .position(|word| word == BUILD_EXTERNAL || word == DUMP_EXTERNAL)
        .map(|at| at + 2);
    let second = second
        .filter(|at| *at < words.len())
        .map(|at| words.remove(at))
        .unwrap_or_default();
    let switches = [command, own, OF_EVERY_COMMAND]
        .into_iter()
        .flat_map(|list| list.split(' '));
    let (valued, flags): (Vec<&str>, Vec<&str>) = switches.partition(|name| name.ends_with('='));
    let valued: Vec<&str> = valued
        .iter()
        .map(|name| name.trim_end_matches('='))
        .collect();
    Ok((
        command.trim_end_matches('='),
        Line::parse(&words, &flags, &valued, &["/DisableStartupDialogs"])?,
        second,
    ))
}

pub fn run(words: &[String], script: &Script) -> Done {
    x11rb::connect(None)?;
    if let [mode, connection, ..] = words
        && mode == "CREATEINFOBASE"
    {
        script.step("create")?;
        let folder = Path::new(
            connection
                .strip_prefix("File=")
                .ok_or("only a file base")?
                .trim_matches('"'),
        );
        std::fs::create_dir_all(folder)?;
        return Ok(std::fs::File::create_new(folder.join(DATABASE)).map(drop)?);
    }
    let (command, line, second) =
        read(words).map_err(|cause| format!("Ошибка в параметрах командной строки. {cause}"))?;
    script.step("designer")?;
    script.step(&command[1..])?;
    let base = Base::enter(&line, false)?;
    let layer = Layer::of(
        &base,
        line.has("-Extension").then(|| line.get("-Extension")),
    )?;
    let mut log = Vec::new();
    if layer.state.repository.is_some() && !line.has("/ConfigurationRepositoryF") {
        log.push("Соединение с хранилищем конфигурации не установлено".to_owned());
    }
    log.extend(perform(command, &line, Path::new(&second), &base, layer)?);
    Err(Ending::with(0, log.join("\r\n")))
}

fn perform(
    command: &str,
    line: &Line,
    second: &Path,
    base: &Base,
    mut layer: Layer,
) -> Done<Vec<String>> {
    let path = Path::new(line.get(command));
    if line.has("-Format") && line.get("-Format") != "Hierarchical" {
        return Err("a stand-in knows only the hierarchical format".into());
    }
    let list = line
        .has("-listFile")
        .then(|| std::fs::read_to_string(line.get("-listFile")))
        .transpose()?;
    let list: Option<Vec<String>> = list.map(|text| {
        text.trim_start_matches('\u{feff}')
            .split("\r\n")
            .map(str::to_owned)
            .collect()
    });
    match command {
        "/LoadConfigFromFiles" => {
            // Unlike ibcmd, the Designer has been seen to load what a vendor locks.
            return match &list {
                Some(list) if line.has("-partial") => {
                    layer.existing()?.load_some(path, list, false)
                }
                Some(_) => Err("a list goes with -partial".into()),
                None => layer.load_whole(Files::read(path)?),
            };
        }
        "/LoadCfg" => return layer.load_whole(Files::unpack(path)?),
        "/UpdateDBCfg" => return apply(&layer.existing()?, line),
        "/DumpDBCfgList" => return Ok(base.extensions()),
        "/DumpConfigToFiles" if line.has("-AllExtensions") => {
            Files::read(&base.folder.join(EXTENSIONS))?.write(path)?
        }
        "/DumpConfigToFiles" if line.has("-configDumpInfoOnly") => {
            layer.existing()?.write_versions(path)?
        }
        "/DumpConfigToFiles" => layer.existing()?.dump(path, list.as_deref())?,
        "/DumpCfg" => layer.existing()?.files.pack(path)?,
        "/DumpDBCfg" => layer.applied()?.pack(path)?,
        BUILD_EXTERNAL => layer.build_external(path.parent().unwrap_or(path), second)?,
        DUMP_EXTERNAL => layer.dump_external(second, path)?,
        _ if command.starts_with("/Check") => {
            return checks::run(command, line, &layer.existing()?);
        }
        _ => return repository::run(command, line, layer),
    }
    Ok(Vec::new())
}

fn apply(layer: &Layer, line: &Line) -> Done<Vec<String>> {
    if layer.applied()? == layer.files {
        return Ok(Vec::new());
    }
    let losses = layer.losses()?;
    if !losses.is_empty() && line.has("-WarningsAsErrors") {
        // The real words are not on record.
        return Err(format!("a warning about {}", losses.join(", ")).into());
    }
    let permission = Permission {
        ends_sessions: line.get("-SessionTerminate") == "force",
        is_dynamic: !line.has("-Dynamic-"),
    };
    if !layer.apply(permission)? {
        return Err(LOCKED.into());
    }
    Ok(vec!["Обновление конфигурации успешно завершено".to_owned()])
}
