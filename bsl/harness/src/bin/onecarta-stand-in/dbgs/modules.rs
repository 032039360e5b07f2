//! The modules that a base has applied, with the ids by which the protocol knows them.

use std::path::Path;

use onecarta_indexer::model::Script;

use crate::base::{APPLIED, CONFIGURATION, EXTENSIONS};
use crate::files::{Files, Owner, ROOT_FILE};
use crate::script::Done;

#[rustfmt::skip]
const PROPERTIES: [(&str, &str, &str); 6] = [
    ("Module", "Модуль", "d5963243-262e-4398-b4d7-fb16d06484f6"),
    ("Form", "Форма", "32e087ab-1491-49b6-aba7-43571b41ac2b"),
    ("ObjectModule", "МодульОбъекта", "a637f77f-3840-441d-a1c3-699c8c5cb7e0"),
    ("ManagerModule", "МодульМенеджера", "d1b64a2c-8078-4982-8190-8f81aefda192"),
    ("CommandModule", "МодульКоманды", "078a6af8-d22c-4248-9c33-7e90075a3d2c"),
    ("ManagedApplicationModule", "МодульУправляемогоПриложения", "d22e852a-cf8a-4f77-8ccb-3548e7792bea"),
];

/// The extension's name or nothing, the object's uuid, and the sort's.
pub type Id = [String; 3];

#[derive(Clone)]
pub struct Source {
    pub id: Id,
    /// In Russian.
    pub owner: String,
    pub word: &'static str,
    pub text: String,
}

pub fn of_base(base: &Path) -> Done<Vec<Source>> {
    let applied = base.join(APPLIED);
    let mut layers = vec![(String::new(), applied.join(CONFIGURATION))];
    for entry in applied
        .join(EXTENSIONS)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
    {
        layers.push((
            entry.file_name().to_string_lossy().into_owned(),
            entry.path(),
        ));
    }
    let mut all = Vec::new();
    for (extension, folder) in layers {
        let files = Files::read(&folder)?;
        for path in files.0.keys().filter(|path| path.ends_with(".bsl")) {
            let owner = Owner::of(path).ok_or("a stray module")?;
            let Some((_, word, property)) = PROPERTIES
                .iter()
                .find(|(part, ..)| owner.part.as_deref() == Some(part))
            else {
                continue;
            };
            let id = [
                extension.clone(),
                uuid_of(&files, path)?,
                (*property).to_owned(),
            ];
            all.push(Source {
                id,
                owner: owner.name(Script::Russian),
                word,
                text: files.text(path)?.to_owned(),
            });
        }
    }
    Ok(all)
}

/// A command has no descriptor, and is described inside its object's.
fn uuid_of(files: &Files, module: &str) -> Done<String> {
    let stem = module.split_once("/Ext/").map(|(stem, _)| stem);
    let (stem, command) = stem.map_or(
        (ROOT_FILE.trim_end_matches(".xml"), None),
        |stem| match stem.split_once("/Commands/") {
            Some((object, command)) => (object, Some(command)),
            None => (stem, None),
        },
    );
    files.inspect(&format!("{stem}.xml"), |thing| {
        let is_meant = |one: &onecarta_editor::xml::Element<'_>| {
            one.is("Command")
                && one
                    .child("Properties")
                    .is_some_and(|all| Some(&*all.text_of("Name")) == command)
        };
        thing
            .descendants()
            .find(is_meant)
            .unwrap_or(thing)
            .attribute("uuid")
            .map(|uuid| uuid.raw.to_owned())
            .unwrap_or_default()
    })
}
