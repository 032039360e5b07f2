//! One property's value from its text, by the property's shape.

use onecarta_indexer::model::name::{is_either, is_identifier};
use onecarta_indexer::model::{Kind, Type};
use onecarta_indexer::resolve::path;
use onecarta_query::{Failure, Result};

use super::literals::{flag, is_number, literal, quotable_literal};
use super::looks::{access, border, color, font};
use super::references::Names;
use super::setting::entries;
use crate::address::Address;
use crate::error::invalid;
use crate::tables::{Property, Shape};
use crate::write::{Item, Literal, Value};

fn one_of(key: &str, text: &str, words: &[&'static str]) -> Result<String> {
    match words.iter().find(|word| word.eq_ignore_ascii_case(text)) {
        Some(word) => Ok((*word).to_owned()),
        None => Err(invalid(format!(
            "{key} cannot be {text}; it is one of {}",
            words.join(", ")
        ))),
    }
}

/// For a shape without items, and a text that is not empty. `types` are those of the field.
pub fn single(
    property: &Property,
    typed: &str,
    types: &[Type],
    names: &mut Names<'_>,
) -> Result<Value> {
    let text = typed.trim();
    let key = names.key;
    let wrong = |expected: &str| -> Failure {
        invalid(format!("{key} cannot be {text}; it is {expected}"))
    };
    let words: Vec<_> = property.words().collect();
    let word = match property.shape {
        Shape::Flag => flag(text)
            .ok_or_else(|| wrong("true or false"))?
            .to_string(),
        Shape::Number => {
            let number = text
                .parse::<u32>()
                .ok()
                .filter(|number| *number <= property.greatest());
            number
                .ok_or_else(|| wrong(&format!("a whole number up to {}", property.greatest())))?
                .to_string()
        }
        Shape::Word => one_of(
            key,
            flag(text).map_or(text, |flag| if flag { "true" } else { "false" }),
            &words,
        )?,
        Shape::Group if !text.contains('.') => one_of(key, text, &words)?,
        Shape::Picture
            if text.starts_with("StdPicture.") && is_identifier(&text["StdPicture.".len()..]) =>
        {
            text.to_owned()
        }
        Shape::Reference | Shape::Group | Shape::TypeLink | Shape::Picture | Shape::Object => {
            names.reference(text, &property.kinds())?
        }
        Shape::Method => match text.split('.').collect::<Vec<_>>()[..] {
            [module, method] | [_, module, method] if is_identifier(method) => {
                format!(
                    "{}.{method}",
                    names
                        .expect(Address::object(Kind::CommonModule, module))?
                        .reference()
                )
            }
            _ => return Err(wrong("a method, such as CommonModule.X.Method")),
        },
        Shape::Literal => return literal(typed, types, names).map(Value::Literal),
        Shape::Bound => return Ok(Value::Literal(Literal::String(text.to_owned()))),
        Shape::Code if !matches!(types, [Type::Number { .. }]) => {
            return Ok(Value::Literal(Literal::String(typed.to_owned())));
        }
        Shape::Code if is_number(text) => {
            return Ok(Value::Literal(Literal::Number(text.to_owned())));
        }
        Shape::Code => return Err(wrong("a number, as its object's codes are")),
        Shape::Mode => {
            let mode = text.trim_start_matches("Version").replace('_', ".");
            let is_release =
                mode.starts_with("8.") && mode.split('.').all(|part| part.parse::<u8>().is_ok());
            is_release
                .then_some(mode)
                .ok_or_else(|| wrong("a release, such as 8.3.24"))?
        }
        Shape::XdtoType => text.strip_prefix("xs:").unwrap_or(text).to_owned(),
        Shape::Color if key == "Color" && text.eq_ignore_ascii_case("auto") => "auto".to_owned(),
        Shape::Color => color(text, names)?,
        Shape::Font => return font(text, names).map(Value::Items),
        Shape::Border => return Ok(Value::Items(vec![border(text, key)?])),
        Shape::Roles => return access(text, names).map(Value::Items),
        Shape::Limit => return literal(text, &[], names).map(Value::Literal),
        Shape::Table => main_table(text, names)?,
        Shape::Path | Shape::FormTypeLink => path::parse(text)
            .map(|_| text.to_owned())
            .ok_or_else(|| wrong("a path, such as Объект.Товары.Цена"))?,
        Shape::Command => command(text, names)?,
        _ if key == "Event" => onecarta_query::events::english_event(text)
            .unwrap_or(text)
            .to_owned(),
        _ => typed.to_owned(),
    };
    Ok(Value::Word(word))
}

/// An object, or one of its virtual tables under its English name.
fn main_table(text: &str, names: &mut Names<'_>) -> Result<String> {
    match text.split('.').collect::<Vec<_>>()[..] {
        [kind, name, table] if table.is_ascii() && is_identifier(table) => Ok(format!(
            "{}.{table}",
            names.reference(&format!("{kind}.{name}"), &[])?
        )),
        _ => names.reference(text, &[]),
    }
}

/// `VALUE=TITLE`. A value with `=` in it has quotes around it.
pub fn choice(typed: &str, language: &str, types: &[Type], names: &mut Names<'_>) -> Result<Item> {
    let value_end = typed
        .strip_prefix('"')
        .and_then(|rest| rest.find("\"="))
        .map(|at| at + 2);
    let is_all_quoted = typed.len() > 1 && typed.starts_with('"') && typed.ends_with('"');
    let value_end = value_end.or_else(|| typed.find('=').filter(|_| !is_all_quoted));
    let (value, title) = value_end.map_or((typed, ""), |at| (&typed[..at], &typed[at + 1..]));
    Ok(Item {
        literals: vec![quotable_literal(value, types, names)?],
        titles: Vec::from_iter((!title.is_empty()).then(|| Item::new(language, title))),
        ..Item::new(value.trim_matches('"'), "")
    })
}

/// A form's own command, a standard one, or one of the configuration.
fn command(text: &str, names: &mut Names<'_>) -> Result<String> {
    match text.split('.').collect::<Vec<_>>()[..] {
        // So the platform writes a button that has no command.
        ["0"] => Ok(text.to_owned()),
        [name] => Ok(format!("Form.Command.{name}")),
        [form, word, name]
            if is_either(form, "Форма", "Form") && is_either(word, "Команда", "Command") =>
        {
            Ok(format!("Form.Command.{name}"))
        }
        ["Form", ..] => Ok(text.to_owned()),
        [kind, name, "StandardCommand", standard] => Ok(format!(
            "{}.StandardCommand.{standard}",
            names.reference(&format!("{kind}.{name}"), &[])?
        )),
        _ => names.reference(text, &[Kind::Command, Kind::CommonCommand]),
    }
}

/// The items of a list that one value holds. To remove an item, its key is enough.
pub fn items(
    property: &Property,
    text: &str,
    is_removed: bool,
    names: &mut Names<'_>,
) -> Result<Vec<Item>> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    // A parameter's own values have commas between them.
    let all = if matches!(property.shape, Shape::Parameters | Shape::FormParameters) {
        vec![text.trim()]
    } else {
        entries(text)
    };
    all.into_iter()
        .map(|entry| item(property, entry, is_removed, names))
        .collect()
}

fn item(property: &Property, entry: &str, is_removed: bool, names: &mut Names<'_>) -> Result<Item> {
    let key = names.key;
    let (name, detail) = entry
        .split_once('=')
        .map_or((entry, ""), |(name, detail)| (name.trim(), detail.trim()));
    let either = |words: [&'static str; 2]| {
        if detail.is_empty() {
            Ok(words[0].to_owned())
        } else {
            one_of(key, detail, &words)
        }
    };
    let has_pairs = matches!(
        property.shape,
        Shape::Links | Shape::Parameters | Shape::FormLinks | Shape::FormParameters
    );
    Ok(match property.shape {
        _ if has_pairs && is_removed => Item::new(name, ""),
        _ if has_pairs && detail.is_empty() => {
            return Err(invalid(format!(
                "{key} takes NAME=VALUE, as in {key}=Отбор.Владелец=…"
            )));
        }
        Shape::Links => Item::new(name, names.reference(detail, &property.kinds())?),
        Shape::FormLinks => Item::new(name, detail),
        Shape::Paths | Shape::Commands => Item::new(entry, ""),
        Shape::Parameters | Shape::FormParameters => Item {
            literals: entries(detail)
                .into_iter()
                .map(|one| quotable_literal(one, &[], names))
                .collect::<Result<_>>()?,
            ..Item::new(name, "")
        },
        Shape::Usage => Item::new(names.reference(name, &[])?, either(["Use", "DontUse"])?),
        Shape::Exchange => Item::new(names.reference(name, &[])?, either(["Allow", "Deny"])?),
        Shape::Purposes => Item::new(
            one_of(key, entry, &property.words().collect::<Vec<_>>())?,
            "",
        ),
        Shape::Packages if entry.contains(':') => Item::new(entry, ""),
        _ => Item::new(names.reference(entry, &property.kinds())?, ""),
    })
}
