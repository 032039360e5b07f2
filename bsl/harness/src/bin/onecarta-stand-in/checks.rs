//! The Designer's checks: the syntax of modules, the handlers of forms, and what an extension adopts.

use onecarta_editor::xml::Document;
use onecarta_indexer::model::{Kind, ModuleKind, Script};

use crate::files::Owner;
use crate::layer::Layer;
use crate::line::Line;
use crate::script::{Done, Ending};

const MODES: [(&str, &str); 4] = [
    ("-ThinClient", "Тонкий клиент"),
    ("-WebClient", "Веб-клиент"),
    ("-Server", "Сервер"),
    ("-ExternalConnection", "Внешнее соединение"),
];

pub fn run(command: &str, line: &Line, layer: &Layer) -> Done<Vec<String>> {
    let mut log = Vec::new();
    for path in layer.files.0.keys() {
        let owner = Owner::of(path).ok_or("a stray file")?;
        match command {
            "/CheckModules" if path.ends_with(".bsl") => {
                log.extend(syntax(layer, path, &owner, line)?)
            }
            "/CheckConfig" if path.ends_with("Ext/Form.xml") && line.has("-HandlersExistence") => {
                log.extend(handlers(layer, path, &owner)?)
            }
            "/CheckCanApplyConfigurationExtensions" if owner.part.is_none() => {
                let is_adopted = layer.files.inspect(path, |thing| {
                    thing
                        .child("Properties")
                        .is_some_and(|all| all.text_of("ObjectBelonging") == "Adopted")
                })?;
                if is_adopted && !layer.main()?.0.contains_key(path) {
                    log.push(format!(
                        "{}: Не найден объект расширяемой конфигурации",
                        owner.name(Script::Russian)
                    ));
                }
            }
            _ => {}
        }
    }
    if !log.is_empty() {
        return Err(Ending::with(101, log.join("\r\n")));
    }
    Ok(vec![
        if command == "/CheckModules" {
            "Синтаксических ошибок не обнаружено!"
        } else {
            "Ошибок не обнаружено"
        }
        .to_owned(),
    ])
}

/// The first fault, once for each mode. With no mode nothing is checked.
fn syntax(layer: &Layer, path: &str, owner: &Owner, line: &Line) -> Done<Vec<String>> {
    let text = layer.files.text(path)?.trim_start_matches('\u{feff}');
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_bsl::LANGUAGE.into())?;
    let tree = parser.parse(text, None).ok_or("the parser gave up")?;
    let mut fault = tree.root_node();
    if !fault.has_error() {
        return Ok(Vec::new());
    }
    while let Some(deeper) = fault
        .children(&mut fault.walk())
        .find(|child| child.has_error())
    {
        fault = deeper;
    }
    let at = fault.start_position();
    let (before, after) = text
        .lines()
        .nth(at.row)
        .unwrap_or_default()
        .split_at_checked(at.column)
        .unwrap_or_default();
    let part = owner.part.as_deref().unwrap_or_default();
    let mut kinds = Kind::ALL.iter().flat_map(|kind| ModuleKind::of(*kind));
    let word = kinds
        .find(|kind| kind.tag() == part)
        .map_or("Форма", |kind| kind.word(Script::Russian));
    let extension = layer
        .extension
        .as_ref()
        .map(|name| format!("{name} "))
        .unwrap_or_default();
    let module = format!("{}.{word}", owner.name(Script::Russian)).replace("Configuration.", "");
    let mut log = Vec::new();
    for (_, mode) in MODES.iter().filter(|(switch, _)| line.has(switch)) {
        log.push(format!(
            "{{{extension}{module}({},{})}}: Неопознанный оператор",
            at.row + 1,
            before.chars().count() + 1
        ));
        log.push(format!("{before}<<?>>{after} (Проверка: {mode})"));
    }
    Ok(log)
}

fn handlers(layer: &Layer, path: &str, owner: &Owner) -> Done<Vec<String>> {
    let module = layer
        .files
        .text(&path.replace("Form.xml", "Form/Module.bsl"))
        .unwrap_or_default();
    let form = Document::parse(layer.files.text(path)?).map_err(|_| "Ошибка разбора XML")?;
    let own = form
        .root()
        .children()
        .filter(|part| !part.is("BaseForm"))
        .flat_map(|part| part.descendants());
    let names = own
        .filter(|element| element.is("Event"))
        .map(|event| event.text());
    let missing = names.filter(|name| !module.contains(&format!(" {name}(")));
    Ok(missing
        .map(|name| {
            format!(
                "{}.Форма Отсутствует обработчик: {name}",
                owner.name(Script::Russian)
            )
        })
        .collect())
}
