//! A configuration repository: a folder with one JSON file, and with `users.txt` as a base has.

use std::collections::BTreeMap;
use std::path::Path;

use onecarta_editor::xml::Document;
use onecarta_indexer::model::Script;
use serde::{Deserialize, Serialize};

use crate::base::admits;
use crate::files::{Files, Owner, ROOT, unit_of};
use crate::layer::Layer;
use crate::line::Line;
use crate::script::{Done, Ending};

const FILE: &str = "repository.json";

#[derive(Default, Serialize, Deserialize)]
struct Repository {
    head: Files,
    /// The user who holds each.
    locks: BTreeMap<String, String>,
    /// Each as a report has it.
    versions: Vec<String>,
}

struct Exchange<'a> {
    repository: Repository,
    layer: Layer,
    line: &'a Line,
    user: &'a str,
    log: Vec<String>,
}

pub fn run(command: &str, line: &Line, layer: Layer) -> Done<Vec<String>> {
    let folder = line.get("/ConfigurationRepositoryF");
    let user = line.get("/ConfigurationRepositoryN");
    let file = Path::new(folder).join(FILE);
    let action = command.trim_start_matches("/ConfigurationRepository");
    if !admits(folder.as_ref(), user, line.get("/ConfigurationRepositoryP")) {
        return Err("Ошибка аутентификации в хранилище конфигурации!".into());
    }
    let repository = if action == "Create" {
        Repository::default()
    } else {
        serde_json::from_slice(&std::fs::read(&file)?)?
    };
    let mut exchange = Exchange {
        repository,
        layer,
        line,
        user,
        log: Vec::new(),
    };
    let is_bound = exchange.layer.state.repository.is_some();
    let mut is_done = true;
    match action {
        "Create" | "BindCfg" => exchange.bind(action == "Create", folder)?,
        "Report" => exchange.report(line.get(command))?,
        // It says nothing of what it has just destroyed.
        "UpdateCfg" if !is_bound => exchange
            .layer
            .put(exchange.repository.head.clone(), |_| true)?,
        _ if !is_bound => return Err("the base is not connected to the repository".into()),
        "UnbindCfg" => exchange.unbind()?,
        _ => is_done = exchange.on_objects(action)?,
    }
    std::fs::create_dir_all(folder)?;
    std::fs::write(file, serde_json::to_vec(&exchange.repository)?)?;
    exchange.layer.save_state()?;
    if is_done {
        Ok(exchange.log)
    } else {
        Err(Ending::with(1, exchange.log.join("\r\n")))
    }
}

impl Exchange<'_> {
    /// A Russian log answers in Russian, and calls the root by the configuration's name.
    fn russian(&self, unit: &str) -> String {
        let path = self
            .layer
            .files
            .0
            .keys()
            .chain(self.repository.head.0.keys())
            .find(|path| unit_of(path) == unit);
        match path.and_then(|path| Owner::of(path)) {
            _ if unit == ROOT => self.layer.files.root_name(),
            Some(owner) => owner.unit(Script::Russian),
            None => unit.to_owned(),
        }
    }

    fn say(&mut self, words: &str, unit: &str) {
        self.log.push(format!("{words}: {}", self.russian(unit)));
    }

    fn differs(&self, unit: &str) -> bool {
        self.layer.files.of_unit(unit) != self.repository.head.of_unit(unit)
    }

    fn bind(&mut self, creates: bool, folder: &str) -> Done {
        if creates {
            self.record(
                &Vec::from_iter(self.layer.files.units()),
                "Создание хранилища конфигурации",
            );
        } else if !self.layer.files.0.is_empty() && !self.line.has("-forceReplaceCfg") {
            return Err("Конфигурация не пустая!".into());
        }
        self.layer.put(self.repository.head.clone(), |_| false)?;
        self.layer.state.repository = Some(folder.to_owned());
        self.log
            .push("Подключение информационной базы к хранилищу успешно завершено".to_owned());
        Ok(())
    }

    fn unbind(&mut self) -> Done {
        if !self.line.has("-force")
            && self
                .layer
                .state
                .locked
                .iter()
                .any(|unit| self.differs(unit))
        {
            return Err("some locked objects have changes".into());
        }
        self.repository
            .locks
            .retain(|_, holder| holder != self.user);
        self.layer.state.locked.clear();
        self.layer.state.repository = None;
        self.log
            .push("Отключение от хранилища конфигурации успешно завершено".to_owned());
        Ok(())
    }

    fn report(&self, file: &str) -> Done {
        let first: usize = self.line.get("-NBegin").parse().unwrap_or(1);
        let versions = self
            .repository
            .versions
            .get(first.saturating_sub(1)..)
            .unwrap_or_default();
        Ok(std::fs::write(
            file,
            format!(
                "\u{feff}Отчет по версиям хранилища\r\n{}",
                versions.concat()
            ),
        )?)
    }

    /// Without a list, everything.
    fn asked(&mut self) -> Done<Vec<String>> {
        let all = &self.layer.files.units() | &self.repository.head.units();
        if !self.line.has("-Objects") {
            return Ok(Vec::from_iter(all));
        }
        let text = std::fs::read_to_string(self.line.get("-Objects"))?;
        let list = Document::parse(&text).map_err(|_| "Ошибка разбора XML")?;
        let names = list.root().children().map(|entry| {
            entry
                .attribute("fullName")
                .map_or(entry.name(), |name| name.raw)
                .to_owned()
        });
        let (known, unknown): (Vec<String>, Vec<String>) =
            names.partition(|name| all.contains(name));
        if !unknown.is_empty() {
            self.log
                .push("Объекты, отсутствующие в обеих конфигурациях:".to_owned());
            self.log.extend(unknown);
        }
        Ok(known)
    }

    /// `false` if the status is a failure.
    fn on_objects(&mut self, action: &str) -> Done<bool> {
        let units = self.asked()?;
        self.log
            .push("---- Начало операции с хранилищем конфигурации ----".to_owned());
        let is_done = match action {
            "Lock" => self.lock(&units)?,
            "Unlock" => self.unlock(&units)?,
            "Commit" => self.commit(&units),
            _ => units
                .iter()
                .try_for_each(|unit| self.fetch(unit))
                .map(|()| true)?,
        };
        self.log
            .push("---- Операция с хранилищем конфигурации завершена ----".to_owned());
        Ok(is_done)
    }

    /// Whatever the repository has that the base lacks, or the reverse.
    fn coming_and_going(&self, unit: &str) -> Vec<String> {
        let all = &self.layer.files.units() ^ &self.repository.head.units();
        let is_listed_by_it = |other: &String| other.rsplitn(3, '.').nth(2).unwrap_or(ROOT) == unit;
        all.into_iter().filter(is_listed_by_it).collect()
    }

    fn fetch(&mut self, unit: &str) -> Done {
        if !self.differs(unit) {
            return Ok(());
        }
        let is_gone = self.repository.head.of_unit(unit).0.is_empty();
        self.say(
            if is_gone {
                "Объект удален из конфигурации"
            } else {
                "Объект получен из хранилища"
            },
            unit,
        );
        let mut files = self.layer.files.clone();
        files.copy_unit(unit, &self.repository.head);
        self.layer.put(files, |_| false)?;
        self.coming_and_going(unit)
            .iter()
            .try_for_each(|child| self.fetch(child))
    }

    /// It is not atomic, and locking one's own again prints nothing.
    fn lock(&mut self, units: &[String]) -> Done<bool> {
        let mut is_done = true;
        for unit in units {
            match self.repository.locks.get(unit) {
                Some(holder) if holder == self.user => {}
                Some(holder) => {
                    self.log.push(format!(
                        "Объект захвачен для редактирования другим пользователем: {} ({holder}) ",
                        self.russian(unit)
                    ));
                    is_done = false;
                }
                None => {
                    self.fetch(unit)?;
                    self.repository
                        .locks
                        .insert(unit.clone(), self.user.to_owned());
                    self.layer.state.locked.insert(unit.clone());
                    self.say("Объект захвачен для редактирования", unit);
                }
            }
        }
        Ok(is_done)
    }

    fn release(&mut self, unit: &str) {
        self.repository.locks.remove(unit);
        self.layer.state.locked.remove(unit);
    }

    /// Another's lock is passed over in silence.
    fn unlock(&mut self, units: &[String]) -> Done<bool> {
        let changed = units
            .iter()
            .find(|unit| self.layer.state.locked.contains(*unit) && self.differs(unit));
        if let Some(unit) = changed.filter(|_| !self.line.has("-force")) {
            self.log
                .push(format!("Объект '{}' был изменен", self.russian(unit)));
            return Ok(false);
        }
        for unit in units {
            if self.layer.state.locked.contains(unit) {
                self.fetch(unit)?;
                self.release(unit);
                self.say("Захват объекта отменен", unit);
            } else if !self.repository.locks.contains_key(unit) {
                self.say("Объект не захвачен для редактирования", unit);
            }
        }
        Ok(true)
    }

    /// It does not log its unlocks.
    fn commit(&mut self, units: &[String]) -> bool {
        let mut changed = Vec::new();
        for unit in units {
            if !self.layer.state.locked.contains(unit) {
                self.say("Объект не захвачен для редактирования", unit);
                continue;
            }
            if self.differs(unit) {
                changed.push(unit.clone());
            } else {
                self.say("Объект не был изменен", unit);
            }
            if !self.line.has("-keepLocked") {
                self.release(unit);
            }
        }
        let mut position = 0;
        while let Some(unit) = changed.get(position).cloned() {
            self.say("Объект помещен в хранилище", &unit);
            changed.extend(self.coming_and_going(&unit));
            position += 1;
        }
        if !changed.is_empty() {
            self.record(&changed, self.line.get("-comment"));
        }
        true
    }

    fn record(&mut self, units: &[String], comment: &str) {
        let number = self.repository.versions.len() + 1;
        let mut text = format!(
            "Версия:\t{number}\r\nПользователь:\t{}\r\nДата создания:\t01.02.2026\r\nВремя создания:\t10:00:00\r\nКомментарий:\t{comment}\r\n",
            self.user
        );
        for unit in units {
            let label = match [&self.repository.head, &self.layer.files]
                .map(|side| side.of_unit(unit).0.is_empty())
            {
                [true, _] => "Добавлены",
                [_, true] => "Удалены",
                _ => "Изменены",
            };
            text += &format!("{label}:\t{}\r\n", self.russian(unit));
            self.repository.head.copy_unit(unit, &self.layer.files);
        }
        self.repository.versions.push(text);
    }
}
